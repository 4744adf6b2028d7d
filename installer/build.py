"""`python -m installer.build` leaves dist/Scoresheet-Setup-VERSION.exe. It needs Debian, micromamba and NSIS."""

import json
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

from PIL import Image, ImageDraw

HERE = Path(__file__).parent
CHECKOUT = HERE.parent
WORK = CHECKOUT / "build" / "windows"
MEGABYTE = 1_000_000
MOST_BYTES = 250 * MEGABYTE

LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|/OFL|/METADATA$", re.IGNORECASE)
UNUSED = (  # patterns within the Python folder
    "Library", "Scripts", "Tools", "bin", "conda-meta", "etc", "include", "libs", "share", "*.pdb",
    "DLLs/_test*", "DLLs/_tkinter.pyd", "Lib/ensurepip", "Lib/site-packages/pip*",
    "tcl*.dll", "tk*.dll", "Lib/idlelib", "Lib/test", "Lib/tkinter", "Lib/turtledemo",
)  # fmt: skip
UNUSED_OF_PACKAGES = (
    "bin", "share", "etc", "**/*.lib", "**/*.pyi", "**/*.pxd", "**/*.pyx",
    "numpy/**/tests", "pandas/tests", "pyarrow/tests", "pyarrow/include", "pyarrow/src", "pydeck/nbextension",
    "cv2/data/*.xml",
    "cv2/opencv_videoio_ffmpeg*.dll",  # video only, and under the LGPL
    "reportlab/fonts/DarkGarden*",  # a font under the GPL
    "_polars_runtime_32", "polars_runtime_32-*",  # needs AVX2; Polars then takes the build that runs on any processor
)  # fmt: skip


def run(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True)


def pinned(name: str) -> list[str]:
    return [line for line in (HERE / name).read_text().splitlines() if not line.startswith("#")]


def create_environment(folder: Path, *arguments: str) -> None:
    run("micromamba", "create", "-qy", "--prefix", folder, "--override-channels", "-c", "conda-forge", *arguments)


def remove(folder: Path, patterns: tuple[str, ...]) -> None:
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def add_python(python: Path, licences: Path) -> None:
    create_environment(python, "--platform", "win-64", *pinned("python.txt"))
    for record in (python / "conda-meta").glob("*.json"):
        texts = Path(json.loads(record.read_text())["extracted_package_dir"]) / "info" / "licenses"
        if texts.is_dir():
            shutil.copytree(texts, licences / record.stem)
    for library in (python / "Library" / "bin").glob("*.dll"):  # found there only in an activated environment
        library.replace(python / library.name)
    remove(python, UNUSED)
    # With this file Python heeds no variable and no registry key, so no other Python on the laptop can disturb it.
    (python / "python._pth").write_text("Lib\nDLLs\nLib\\site-packages\n")
    shutil.copy(python / "python._pth", python / "pythonw._pth")


def add_packages(packages: Path, licences: Path, own_python: Path) -> None:
    """`own_python` runs here, and has the version of the one for Windows."""
    pip = (own_python, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "--root-user-action=ignore")
    run(*pip, "--target", packages, "--platform", "win_amd64", "--only-binary=:all:", "-r", HERE / "requirements.txt")
    run(*pip, "--target", packages, "--upgrade", CHECKOUT)
    remove(packages, (*UNUSED_OF_PACKAGES, "*/direct_url.json"))
    for path in packages.rglob("*"):
        if path.is_file() and LICENCE_FILE.search(path.relative_to(packages).as_posix()):
            (copy := licences / path.relative_to(packages)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)


def draw_icon(path: Path) -> None:
    """As `dashboard/assets/icon.svg`."""
    picture = Image.new("RGBA", (256, 256))
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((0, 0, 255, 255), 48, "#14593c")
    pen.line([(56, 136), (104, 184), (200, 72)], "white", 32, "curve")
    picture.save(path)


def main() -> None:
    if not shutil.which("micromamba"):
        raise SystemExit("The installer's Python comes from conda-forge: install micromamba, and try again.")
    version = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    shutil.rmtree(WORK, ignore_errors=True)
    files = WORK / "files"
    python, licences = files / "python", files / "licences"
    python_version = next(line for line in pinned("python.txt") if line.startswith("python=")).rpartition("=")[0]
    create_environment(WORK / "own-python", python_version, "pip")
    own_python = WORK / "own-python" / "bin" / "python"

    add_python(python, licences)
    add_packages(python / "Lib" / "site-packages", licences, own_python)
    remove(python, ("**/__pycache__",))
    # Or the first start would compile thousands of modules. Unchecked, since installing changes the files' times.
    run(own_python, "-m", "compileall", "-qq", "-s", files, "--invalidation-mode", "unchecked-hash", python / "Lib")
    shutil.copy(CHECKOUT / "docs" / "licences.md", licences / "README.txt")
    for name in ("GPL-2", "GPL-3", "LGPL-3"):  # pillow-heif's wheel only links to their texts
        shutil.copy(Path("/usr/share/common-licenses") / name, licences / f"{name}.txt")
    shutil.copy(HERE / "user_path.py", python)
    (files / "bin").mkdir()
    (files / "bin" / "scoresheet.cmd").write_bytes(b'@"%~dp0..\\python\\python.exe" -m pipeline.cli %*\r\n')
    draw_icon(files / "scoresheet.ico")

    setup = CHECKOUT / "dist" / f"Scoresheet-Setup-{version}.exe"
    setup.parent.mkdir(exist_ok=True)
    definitions = (f"-DVERSION={version}", f"-DFILES={files}", f"-DSETUP={setup}")
    run("makensis", "-V2", "-INPUTCHARSET", "UTF8", *definitions, HERE / "scoresheet.nsi")
    print(f"{setup}: {setup.stat().st_size // MEGABYTE} MB")
    if setup.stat().st_size > MOST_BYTES:
        raise SystemExit(f"That is more than {MOST_BYTES // MEGABYTE} MB.")


if __name__ == "__main__":
    main()
