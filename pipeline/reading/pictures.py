"""A photo or a scan in, a picture for each page out, no larger than the reader needs."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from pipeline.intake.files import is_pdf
from pipeline.limits import MAX_PAGES, MAX_PIXELS, MAX_PIXELS_AT_ONCE
from pipeline.reading.large_pictures import reduced_heic, reduced_png
from pipeline.reading.pixels import Picture, in_grey
from pipeline.refusal import Refusal

# All chosen.
# The long side, in pixels. A picture is reduced by a whole factor where it can be, which is nearly free for a JPEG.
LEAST, USUAL, MOST = 1900, 2400, 2600
TOO_SMALL = 100  # the short side of an icon or a thumbnail
IN_PIECES = 30_000_000  # pixels; a larger picture, decoded whole, would take more memory than the reader itself
LAST_PIXELS = 0.75  # of a JPEG's width, from which its last row shows whether the file is whole

BLACK, MID_GREY = 0, 128
JPEG_END = b"\xff\xd9"
FORMATS = ["JPEG", "PNG", "WEBP", "TIFF", "BMP"]
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

_pdfium_lock = threading.Lock()  # PDFium is not thread-safe

Image.MAX_IMAGE_PIXELS = None  # Pillow's own limit is under 200 megapixels; every picture is checked against ours
# Pillow warns of broken metadata, which does not matter here.
warnings.filterwarnings("ignore", module=r"PIL\.")


def page_count(data: bytes) -> int:
    """Reads headers only."""
    if is_pdf(data):
        with _pdf(data) as document:
            return _checked_count(len(document))
    with _image(data) as image:
        count = 1
        # The further frames of an MPO, HEIC or WebP are previews, depth maps or motion, never other sheets.
        with suppress(EOFError):
            while image.format == "TIFF" and count <= MAX_PAGES:
                image.seek(count)
                count += 1
        return _checked_count(count)


def open_page(data: bytes, page: int = 0, colour: bool = True, detail: int = 1) -> Picture:
    """The reader needs no colour, and a JPEG opens in half the time without.

    A `detail` of 2 keeps twice the pixels each way, for a photo of several sheets.
    """
    if is_pdf(data):
        picture = _render(data, page, USUAL * detail)
        return picture if colour else in_grey(picture)
    mode = "RGB" if colour else "L"
    with _image(data) as image:
        if page:
            image.seek(page)
        if min(image.size) < TOO_SMALL:
            raise Refusal("files.too-small", width=image.width, height=image.height)
        small = _opaque(_decoded(image, data, mode, _factor(image, detail)))
        if _factor(small, detail) > 1:
            small = small.reduce(_factor(small, detail))
        if (turn := _turn(image)) is not None:
            small = small.transpose(turn)
        picture = np.array(small if small.mode == mode else small.convert(mode))
    return at_usual_size(picture, detail)


def at_usual_size(picture: Picture, detail: int = 1) -> Picture:
    if max(picture.shape) <= MOST * detail:
        return picture
    scale = USUAL * detail / max(picture.shape)
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_LINEAR)


def _decoded(image: Image.Image, data: bytes, mode: str, factor: int) -> Image.Image:
    """Reduced by up to `factor`, where that saves time or memory."""
    if image.info.get("progressive"):  # the decoder keeps all of such a JPEG, however it is reduced
        _check_pixels(*image.size, MAX_PIXELS_AT_ONCE)
    size = max(1, image.width // factor), max(1, image.height // factor)
    image.draft(mode, size)
    in_pieces = {"PNG": reduced_png, "HEIF": reduced_heic}.get(image.format or "")
    if in_pieces and image.width * image.height > IN_PIECES and (reduced := in_pieces(data, factor)):
        return reduced
    _check_pixels(*image.size, MAX_PIXELS_AT_ONCE)
    if image.format in ("JPEG", "MPO") and not data.endswith(JPEG_END):
        return _decoded_without_end(data, mode, size)
    image.load()
    return image


def _decoded_without_end(data: bytes, mode: str, size: tuple[int, int]) -> Image.Image:
    """Some phones put a trailer after a JPEG's end marker, or in its place. Such a file is whole if its last row is.

    The decoder leaves black what it gave up on, and mid-grey what the file lacks.
    """
    jpeg = JpegImageFile(io.BytesIO(data + JPEG_END))
    jpeg.draft(mode, size)
    undecoded = [MID_GREY]
    try:
        jpeg.load()
    except OSError:
        jpeg.tile, undecoded = [], [BLACK, MID_GREY]
    last_pixels = np.asarray(jpeg.crop((int(LAST_PIXELS * jpeg.width), jpeg.height - 1, jpeg.width, jpeg.height)))
    if np.isin(last_pixels, undecoded).all():
        raise Refusal("files.damaged")
    return jpeg


@contextmanager
def _image(data: bytes) -> Iterator[Image.Image]:
    formats = FORMATS
    if data[4:8] == b"ftyp":
        import pillow_heif

        pillow_heif.register_heif_opener()
        formats = ["AVIF", "HEIF"]
    try:
        with Image.open(io.BytesIO(data), formats=formats) as image:
            _check_pixels(*image.size, MAX_PIXELS)
            yield image
    except Refusal:
        raise
    except UnidentifiedImageError as error:
        raise Refusal("files.not-a-picture") from error
    except Exception as error:  # each decoder has its own errors for a broken file
        raise Refusal("files.damaged") from error


@contextmanager
def _pdf(data: bytes) -> Iterator[Any]:
    import pypdfium2 as pdfium

    with _pdfium_lock:
        try:
            with closing(pdfium.PdfDocument(data)) as document:
                yield document
        except pdfium.PdfiumError as error:
            locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
            raise Refusal("files.locked-pdf" if locked else "files.damaged") from error


def _render(data: bytes, number: int, long_side: int) -> Picture:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    with _pdf(data) as document:
        page = document[number]
        for scan in page.get_objects(filter=[FPDF_PAGEOBJ_IMAGE]):
            width, height = scan.get_px_size()
            _check_pixels(width, height, MAX_PIXELS_AT_ONCE)
        with closing(page.render(scale=long_side / max(page.get_size()), rev_byteorder=True)) as bitmap:
            return np.array(bitmap.to_numpy()[..., :3])


def _factor(image: Image.Image, detail: int) -> int:
    return max(1, max(image.size) // (LEAST * detail))


def _opaque(image: Image.Image) -> Image.Image:
    """Eight bits a channel, on white where it is transparent."""
    if image.mode.startswith(("I", "F")):  # Pillow would clip these to 255 instead of scaling them
        levels = np.asarray(image)
        levels = levels.astype(levels.dtype.newbyteorder("="), copy=False)
        return Image.fromarray(cv2.convertScaleAbs(levels, alpha=255 / (float(levels.max()) or 1)))
    if image.has_transparency_data:
        ink = image if image.mode == "RGBA" else image.convert("RGBA")
        paper = Image.new("RGB", image.size, "white")
        paper.paste(ink, mask=ink)
        return paper
    return image if image.mode in ("RGB", "L") else image.convert("RGB")


def _turn(image: Image.Image) -> Image.Transpose | None:
    """What the metadata asks for. It may be stale or broken, so the reader has the last word."""
    try:
        exif = Image.Image.getexif(image)  # a PNG's own method would decode all of it first
        return TURNS.get(exif.get(ExifTags.Base.Orientation, 1))
    except Exception:
        return None


def _check_pixels(width: int, height: int, limit: int) -> None:
    if width * height > limit:
        raise Refusal("files.too-many-pixels", limit=limit // 1_000_000)


def _checked_count(pages: int) -> int:
    if pages > MAX_PAGES:
        raise Refusal("files.too-many-pages", limit=MAX_PAGES)
    return pages
