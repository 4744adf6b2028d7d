"""Reduces a PNG or HEIC photo of up to 200 megapixels piece by piece, so that it is never in memory whole.

A JPEG needs none of this: its decoder reduces as it goes.
"""

import io
import struct
import zlib
from collections.abc import Iterator
from itertools import product
from math import ceil

from PIL import Image

PNG_START = b"\x89PNG\r\n\x1a\n"
PNG_CHANNELS = {0: 1, 2: 3, 4: 2, 6: 4}  # by colour type
STRIP_BYTES = 4_000_000  # chosen: decoded at once
HIDDEN_ITEM, SHOWN_ITEM = b"infe\x02\0\0\x01", b"infe\x02\0\0\0"  # a HEIF item's box: name, version and flags


def reduced_png(data: bytes, factor: int) -> Image.Image | None:
    """None for the rare kinds that cannot be read in strips: interlaced, with a palette, or not of eight bits.

    Each strip is decoded as a PNG of its own. Its first row is the last of the strip before, which its filters need.
    """
    width, height, depth, colour_type, _, _, interlaced = struct.unpack_from(">IIBBBBB", data, 16)
    if depth != 8 or interlaced or colour_type not in PNG_CHANNELS:
        return None
    row_bytes = 1 + width * PNG_CHANNELS[colour_type]  # with the filter's number
    strip_rows = factor * max(1, STRIP_BYTES // row_bytes // factor)
    row_above, reduced, top = bytes(row_bytes), None, 0
    for filtered in _inflated(data, strip_rows * row_bytes):
        rows = min(len(filtered) // row_bytes, height - top)
        header = struct.pack(">IIBBBBB", width, rows + 1, depth, colour_type, 0, 0, 0)
        chunks = _chunk(b"IHDR", header) + _chunk(b"IDAT", zlib.compress(row_above + filtered, 0)) + _chunk(b"IEND")
        with Image.open(io.BytesIO(PNG_START + chunks), formats=["PNG"]) as strip:
            reduced = reduced or Image.new(strip.mode, (ceil(width / factor), ceil(height / factor)))
            reduced.paste(strip.reduce(factor, (0, 1, width, rows + 1)), (0, top // factor))
            row_above = b"\0" + strip.crop((0, rows, width, rows + 1)).tobytes()
        if (top := top + rows) == height:
            return reduced
    raise EOFError("the PNG is cut short")


def _inflated(png: bytes, size: int) -> Iterator[bytes]:
    """The picture's filtered rows, `size` bytes at a time."""
    inflater, piece, at = zlib.decompressobj(), bytearray(), len(PNG_START)
    while at + 8 <= len(png):
        length, name = struct.unpack_from(">I4s", png, at)
        packed = png[at + 8 : at + 8 + length] if name == b"IDAT" else b""
        while packed and not inflater.eof:
            piece += inflater.decompress(packed, size - len(piece))
            packed = inflater.unconsumed_tail
            if len(piece) == size:
                yield bytes(piece)
                piece.clear()
        at += length + 12
    yield bytes(piece + inflater.flush())


def _chunk(name: bytes, content: bytes = b"") -> bytes:
    return struct.pack(">I", len(content)) + name + content + struct.pack(">I", zlib.crc32(name + content))


def reduced_heic(data: bytes, factor: int) -> Image.Image | None:
    """Phones store a HEIC photo as a grid of hidden tiles, which decode one by one once they are shown.

    None for a photo that is not in tiles.
    """
    import pillow_heif

    file = pillow_heif.open_heif(data.replace(HIDDEN_ITEM, SHOWN_ITEM))
    if not (grid := file.info.get("tiling")):
        return None
    # The grid is described as it is shown, and the tiles are stored as the camera lay.
    degrees = sum(step[1] for step in file[file.primary_index]._c_image.transformations if step[0] == "irot")
    sizes = ("num_columns", "num_rows"), ("tile_width", "tile_height"), ("image_width", "image_height")
    (columns, rows), tile_size, size = ((grid[b], grid[a]) if degrees % 180 else (grid[a], grid[b]) for a, b in sizes)
    tiles = [image for image in file if image.size == tile_size and not image.info["primary"]]
    del file  # it would keep each decoded tile
    if len(tiles) < columns * rows:
        return None
    width, height = (side // factor for side in tile_size)
    reduced = Image.new("RGB", (width * columns, height * rows))
    for row, column in product(range(rows), range(columns)):
        tile = tiles.pop(0).to_pillow().resize((width, height), Image.Resampling.BOX)
        reduced.paste(tile, (column * width, row * height))
    shown = reduced.crop((0, 0, size[0] * width // tile_size[0], size[1] * height // tile_size[1]))
    return shown.rotate(degrees, expand=True)
