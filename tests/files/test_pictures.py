"""Every way of saving one picture opens as that picture."""

import io
import random

import numpy as np
import pillow_heif
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from pipeline.intake.files import is_typed
from pipeline.reading import large_pictures, pictures
from pipeline.reading.pictures import open_page, page_count
from pipeline.refusal import Refusal

pillow_heif.register_heif_opener()
pytestmark = pytest.mark.filterwarnings("ignore:::PIL.*")


def page(width=320, height=240, ink=60):
    """Grey paper with one dark corner, so that any turn, mirror or inversion shows."""
    pixels = np.full((height, width, 3), 255, np.uint8)
    pixels[: height // 2, : width // 4] = ink
    return Image.fromarray(pixels)


def saved(image, format, **options):
    stream = io.BytesIO()
    image.save(stream, format, **options)
    return stream.getvalue()


def turned(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return exif.tobytes()


def transparent():
    pixels = np.zeros((240, 320, 4), np.uint8)
    pixels[:120, :80] = (60, 60, 60, 255)
    return Image.fromarray(pixels)


def pdf(images, **options):
    stream = io.BytesIO()
    canvas = Canvas(stream, pagesize=(320, 240), **options)
    for image in images:
        canvas.drawImage(ImageReader(image), 0, 0, 320, 240)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def sixteen_bits(order):
    return Image.fromarray((np.asarray(page().convert("L")).astype(int) * 257).astype(f"{order}u2"))


WAYS = {
    "jpeg": lambda: saved(page(), "JPEG"),
    "progressive": lambda: saved(page(), "JPEG", progressive=True),
    "no-end-marker": lambda: saved(page(), "JPEG")[:-2],
    "trailer-for-end-marker": lambda: saved(page(), "JPEG")[:-2] + random.Random(1).randbytes(9000) + b"SEFT",
    "cmyk": lambda: saved(page().convert("CMYK"), "JPEG"),
    "grey": lambda: saved(page().convert("L"), "JPEG"),
    "mpo": lambda: saved(page(), "MPO", save_all=True, append_images=[page(ink=255)]),
    "exif-6": lambda: saved(page().rotate(90, expand=True), "JPEG", exif=turned(6)),
    "exif-mirrored": lambda: saved(page().transpose(Image.Transpose.FLIP_LEFT_RIGHT), "JPEG", exif=turned(2)),
    "exif-invalid": lambda: saved(page(), "JPEG", exif=turned(77)),
    "exif-broken": lambda: saved(page(), "JPEG", exif=b"Exif\0\0MM\0*\xff\xff\xff\xff broken"),
    "heic": lambda: saved(page(), "HEIF"),
    "heic-turned": lambda: saved(page().rotate(90, expand=True), "HEIF", exif=turned(6)),
    "avif": lambda: saved(page(), "AVIF"),
    "png-alpha": lambda: saved(transparent(), "PNG"),
    "png-grey-alpha": lambda: saved(transparent().convert("LA"), "PNG"),
    "png-palette": lambda: saved(page().quantize(4), "PNG"),
    "png-palette-alpha": lambda: saved(transparent().quantize(4), "PNG"),
    "png-16": lambda: saved(sixteen_bits("<"), "PNG"),
    "tiff-16": lambda: saved(sixteen_bits(">"), "TIFF"),
    "tiff-turned": lambda: saved(page().rotate(90, expand=True), "TIFF", exif=turned(6), compression="tiff_lzw"),
    "webp": lambda: saved(page(), "WEBP"),
    "webp-alpha": lambda: saved(transparent(), "WEBP"),
    "bmp": lambda: saved(page(), "BMP"),
    "pdf": lambda: pdf([page()]),
}


@pytest.mark.parametrize("way", WAYS)
def test_every_format_opens_as_the_same_picture(way):
    data = WAYS[way]()
    picture = open_page(data)
    assert (is_typed(data), page_count(data), picture.dtype) == (False, 1, np.uint8)
    assert picture.shape[1] / picture.shape[0] == pytest.approx(4 / 3, abs=0.01)
    difference = np.asarray(Image.fromarray(picture).resize((320, 240)), int) - np.asarray(page())
    assert np.abs(difference).mean() < 2
    assert np.abs(open_page(data, colour=False) - picture @ (0.299, 0.587, 0.114)).mean() < 1


@pytest.mark.parametrize(
    ("format", "size", "opened"),
    [
        ("JPEG", (4000, 3000), (2000, 1500)),
        ("JPEG", (3264, 2448), (2400, 1800)),
        ("JPEG", (2560, 1440), (2560, 1440)),
        ("JPEG", (8160, 6120), (2040, 1530)),
        ("JPEG", (12000, 9000), (2400, 1800)),
        ("JPEG", (16320, 12240), (2040, 1530)),
        ("JPEG", (6000, 400), (2400, 160)),
        ("TIFF", (4000, 3000), (2000, 1500)),
    ],
)
def test_no_more_pixels_are_kept_than_the_reader_needs(format, size, opened):
    assert open_page(saved(Image.new("L", size), format)).shape[1::-1] == opened


@pytest.mark.parametrize("scan", [pdf, lambda pages: saved(pages[0], "TIFF", save_all=True, append_images=pages[1:])])
def test_a_scan_opens_page_by_page(scan):
    data = scan([page(ink=ink) for ink in (0, 100, 200)])
    assert page_count(data) == 3
    assert [open_page(data, number)[20, 20, 0] for number in (2, 0, 1)] == [200, 0, 100]


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"\0\1\2 not a picture", "not-a-picture"),
        (lambda: WAYS["jpeg"]()[:-600], "damaged"),
        (lambda: WAYS["jpeg"]()[:-600] + b"\xff\x02 a trailer" * 20, "damaged"),
        (lambda: WAYS["png-alpha"]()[:-200], "damaged"),
        (lambda: WAYS["pdf"]()[:300], "damaged"),
        (lambda: pdf([page()], encrypt="secret"), "locked-pdf"),
        (lambda: saved(page(64, 48), "PNG"), "too-small"),
    ],
)
def test_a_bad_picture_is_refused_with_its_reason(make, reason):
    with pytest.raises(Refusal, match=f"files.{reason}"):
        open_page(make())


def test_a_mangled_file_opens_or_is_refused():
    rng = random.Random(1)
    outcomes = set()
    for way in sorted(WAYS.keys() - {"pdf"}):
        whole = WAYS[way]()
        for _ in range(8):
            data = bytearray(whole[: rng.choice([len(whole), rng.randrange(20, len(whole))])])
            data[rng.randrange(min(len(data), 300))] = rng.randrange(256)
            try:
                outcomes.add(open_page(bytes(data), page_count(bytes(data)) - 1).shape[2])
            except Refusal:
                outcomes.add("refused")
    assert outcomes == {3, "refused"}


@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA"])
def test_a_png_in_strips_is_the_png_decoded_whole(mode, monkeypatch):
    monkeypatch.setattr(large_pictures, "STRIP_BYTES", 9000)
    grain = np.random.default_rng(1).integers(0, 40, (241, 323, 3), np.uint8)
    image = Image.fromarray(np.asarray(page(323, 241)) - grain).convert(mode)
    assert large_pictures.reduced_png(saved(image, "PNG"), 3).tobytes() == image.reduce(3).tobytes()
    with pytest.raises((EOFError, OSError)):
        large_pictures.reduced_png(saved(image, "PNG")[:-3000], 3)


@pytest.mark.parametrize("orientation", [1, 3, 6, 8])
def test_a_large_heic_opens_tile_by_tile(orientation, monkeypatch):
    monkeypatch.setattr(pictures, "IN_PIECES", 0)
    monkeypatch.setattr(pictures, "MAX_PIXELS_AT_ONCE", 0)
    data = saved(page(), "HEIF", tile_size=128, exif=turned(orientation))
    assert np.abs(open_page(data).astype(int) - np.asarray(Image.open(io.BytesIO(data)))).mean() < 2
