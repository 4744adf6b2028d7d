"""The most that one file may hold. Each is well above real use, and anything past it is refused unread."""

MEGABYTE = 1_000_000

MAX_FILE_BYTES = 200 * MEGABYTE  # a whole round, scanned into one PDF
MAX_ZIP_BYTES = 1_000 * MEGABYTE  # packed and unpacked
MAX_FILES = 10_000  # in a folder or a ZIP
MAX_PIXELS = 210_000_000  # the largest phone cameras have 200 megapixels
MAX_PIXELS_AT_ONCE = 70_000_000  # of a picture that can only be decoded whole
MAX_PAGES = 500
MAX_TYPED_BYTES = 5 * MEGABYTE
MAX_WORKBOOK_BYTES = 20 * MEGABYTE  # unpacked
MAX_ROWS = 25_000  # a line for each of 4,000 players in each of six rounds
MAX_COLUMNS = 100
MAX_SHEET_ROWS = 400  # of one score sheet
