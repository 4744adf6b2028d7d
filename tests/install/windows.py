"""A Windows user's desktop under Wine, with one command prompt open. See "Testing the installer" in docs/install.md."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
WINE = Path(os.environ.get("WINE_FOLDER", CHECKOUT / "build" / "wine"))
USER = "Łucja Żółć"
HOME = WINE / "root" / "root" / ".wine" / "drive_c" / "users" / USER
PATIENCE = 1200  # seconds: on Arm, Wine runs in an emulator
DONE = "exit-status"


def runner(*command):
    return [Path(os.environ["WINDOWS_RUNNER"]).resolve(), WINE, *command]


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.5)
    return found


def move_in(here):
    """Gives the user's folders Polish letters, and a browser that only notes which links it was asked to open."""
    subprocess.run(runner("cmd", "/c", "ver"), cwd=here, check=True)  # the first call sets Wine up
    # With no locale, Wine takes file names for ASCII.
    shutil.copytree("/usr/lib/locale/C.utf8", WINE / "root/usr/lib/locale/C.utf8", dirs_exist_ok=True)
    home = f"C:\\\\users\\\\{USER}"
    folders = {
        "Local AppData": "AppData/Local",
        "AppData": "AppData/Roaming",
        "Desktop": "Desktop",
        "Programs": "AppData/Roaming/Programs",
    }
    for folder in (*folders.values(), "Temp"):
        (HOME / folder).mkdir(parents=True, exist_ok=True)
    lines = [
        "Windows Registry Editor Version 5.00",
        r"[HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion\Explorer\User Shell Folders]",
        *(f'"{name}"="{home}/{folder}"'.replace("/", "\\\\") for name, folder in folders.items()),
        r"[HKEY_CURRENT_USER\Environment]",
        *(f'"{name}"="{home}\\\\Temp"' for name in ("TEMP", "TMP")),
        r"[HKEY_CLASSES_ROOT\http\shell\open\command]",
        r'@="cmd.exe /c echo %1 >> Z:\\here\\opened.txt"',
        r"[-HKEY_CLASSES_ROOT\http\shell\open\ddeexec]",
    ]
    (here / "user.reg").write_text("\n".join(lines) + "\n", encoding="utf-16")
    subprocess.run(runner("reg", "import", "user.reg"), cwd=here, check=True)


@contextmanager
def command_prompt(here):
    """Yields a function that types a command, and returns its exit status. All programs end with the block."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8", "errors": "replace"}
    with subprocess.Popen(runner("cmd", "/q", "/v:on"), cwd=here, **pipes) as prompt:

        def run(command):
            print(f"{command}& echo {DONE} !errorlevel!", end="\r\n", file=prompt.stdin, flush=True)
            for line in prompt.stdout:
                if DONE in line:
                    return int(line.split()[-1])
                print(line, end="")
            raise AssertionError("Wine has ended")

        # Wine sets these from the user's name, which the runner fixes.
        run(r'set "LOCALAPPDATA=%TEMP:\Temp=%\AppData\Local"')
        yield run
