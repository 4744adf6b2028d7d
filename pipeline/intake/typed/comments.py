"""The comments that are attached to a workbook's cells, which no reader of cell values sees."""

import io
import re
import zipfile
from xml.etree import ElementTree

from pipeline.intake.files import ZIP_ERRORS, ZIP_START
from pipeline.refusal import Refusal

PARTS = re.compile(r"xl/(comments/)?comments?[0-9]*\.xml|content\.xml")  # of XLSX, and of ODS
TAGS = ("comment", "annotation")


def cell_comments(data: bytes) -> list[str]:
    """The workbook's size has been checked by reading its cells."""
    if not data.startswith(ZIP_START):
        return []
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            trees = [ElementTree.fromstring(archive.read(name)) for name in archive.namelist() if PARTS.fullmatch(name)]
    except (ElementTree.ParseError, LookupError, *ZIP_ERRORS) as error:
        raise Refusal("typed.not-a-table") from error
    comments = [element for tree in trees for element in tree.iter() if element.tag.rpartition("}")[2] in TAGS]
    return [" ".join(" ".join([comment.get("ref", ""), *comment.itertext()]).split()) for comment in comments]
