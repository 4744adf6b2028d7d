"""Files past each stated limit, and how soon they are refused: `python -m benchmarks.oversized`."""

import io
import struct
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import xlsxwriter
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from pipeline import limits
from pipeline.intake.files import files_at, is_typed
from pipeline.intake.typed.sheets import read_sheets
from pipeline.reading.pictures import open_page, page_count
from pipeline.refusal import Refusal


def write_oversized(folder: Path) -> Iterator[tuple[Path, str]]:
    """Each file with the refusal that it should get."""
    with (folder / "bytes.jpg").open("wb") as sparse:
        sparse.truncate(2 * limits.MAX_ZIP_BYTES)
    yield folder / "bytes.jpg", "files.too-big"

    for name, side in (("pixels.png", 15_000), ("pixel-bomb.png", 60_000)):
        (folder / name).write_bytes(_png_claiming(side))
        yield folder / name, "files.too-many-pixels"

    Image.new("1", (9_000, 9_000)).save(folder / "pixels.pdf")
    yield folder / "pixels.pdf", "files.too-many-pixels"

    canvas = Canvas(str(folder / "pages.pdf"))
    for _ in range(limits.MAX_PAGES + 1):
        canvas.showPage()
    canvas.save()
    yield folder / "pages.pdf", "files.too-many-pages"

    page = Image.new("1", (100, 100))
    page.save(folder / "pages.tiff", save_all=True, append_images=[page] * limits.MAX_PAGES)
    yield folder / "pages.tiff", "files.too-many-pages"

    for name, member, size, key in (
        ("unpacked.zip", "a.jpg", 2 * limits.MAX_ZIP_BYTES, "files.zip-too-big"),
        ("member.zip", "a.jpg", 2 * limits.MAX_FILE_BYTES, "files.too-big"),
        ("unpacked.xlsx", "xl/workbook.xml", 2 * limits.MAX_ZIP_BYTES, "typed.too-big"),
    ):
        with zipfile.ZipFile(folder / name, "w") as archive:
            archive.writestr(member, b"x")
            archive.getinfo(member).file_size = size
            if name.endswith(".xlsx"):
                archive.writestr("[Content_Types].xml", b"x")
        yield folder / name, key

    with zipfile.ZipFile(folder / "files.zip", "w") as archive:
        for number in range(limits.MAX_FILES + 1):
            archive.writestr(f"{number}.jpg", b"x")
    yield folder / "files.zip", "files.too-many-files"

    for name, text, key in (
        ("bytes.csv", "1,2,0\n" * limits.MAX_TYPED_BYTES, "typed.too-big"),
        ("rows.csv", "1,2,0\n" * (limits.MAX_TYPED_BYTES // 6), "typed.too-many-rows"),
        ("empty-rows.csv", "1,2,0" + "\n" * (limits.MAX_TYPED_BYTES - 10) + "2,2,0", "typed.too-many-rows"),
        ("columns.csv", "1," * (limits.MAX_TYPED_BYTES // 2), "typed.too-many-columns"),
    ):
        (folder / name).write_text(text, encoding="utf-8", newline="")
        yield folder / name, key

    with xlsxwriter.Workbook(folder / "far-cell.xlsx") as workbook:
        worksheet = workbook.add_worksheet()
        worksheet.write("A1", 1)
        worksheet.write("XFD1048576", 1)
    yield folder / "far-cell.xlsx", "typed.too-many-rows"


def refusal_of(path: Path) -> str:
    try:
        for file in files_at(path):
            data = file.read()
            if is_typed(data):
                read_sheets(data)
            else:
                open_page(data, page_count(data) - 1)
    except Refusal as refusal:
        return refusal.key
    return "not refused"


def _png_claiming(side: int) -> bytes:
    stream = io.BytesIO()
    Image.new("RGB", (1, 1)).save(stream, "PNG")
    data = stream.getvalue()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def main() -> None:
    print("| File past a limit | Refusal | Seconds |\n| --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        for path, _ in write_oversized(Path(folder)):
            start = time.perf_counter()
            key = refusal_of(path)
            print(f"| {path.name} | {key} | {time.perf_counter() - start:.2f} |")


if __name__ == "__main__":
    main()
