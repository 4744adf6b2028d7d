"""Reading what was published, as its readers would."""

import io
from html.parser import HTMLParser
from posixpath import dirname, join, normpath

import pypdfium2
from python_calamine import CalamineWorkbook


class Page(HTMLParser):
    def __init__(self, content):
        super().__init__()
        self.tags, self.links, self.rows, self.text = set(), [], [], ""
        self.in_cell = False
        self.feed(content.decode())

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name in ("href", "src")]
        self.rows += [[]] * (tag == "tr")
        self.in_cell = tag in ("td", "th") or (tag in ("a", "b", "span") and self.in_cell)

    def handle_data(self, data):
        self.text += data
        if self.rows and self.in_cell and data.strip():
            self.rows[-1] = [*self.rows[-1], data.strip()]


def pdf_text(content):
    return "\n".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(content))


def worksheets(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return {name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names}


def linked(files):
    """Every file that a page links to."""
    return {
        normpath(join(dirname(name), link))
        for name in files
        if name.endswith(".html")
        for link in Page(files[name]).links
        if link != "data:," and link[0] != "#"
    }
