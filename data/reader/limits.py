"""How much the reader accepts. Together these keep the server within its memory."""

from ..messages import DataError, Message

MEGABYTE = 2**20

MAX_FILE_MB = 20
MAX_UNPACKED_MB = 250  # a workbook is a zip archive, with 30 to 50 bytes of XML for each cell
MAX_TEXT_MB = 100  # of the cells of a workbook, Stata or SPSS file
MAX_WORKBOOK_MEMORY_MB = 380  # calamine needs 72 bytes for each cell
MAX_WORKBOOK_SECONDS = 60
MAX_ROWS = 200_000
HEAD_ROWS = 200  # the header is looked for among these
MAX_LINES = 2**20  # empty rows included: a spreadsheet may export all that it has
MAX_TABLE_COLUMNS = 1_000  # before features are chosen
MAX_FEATURES = 200  # after one-hot encoding
MAX_CLASSES = 20
MAX_CELLS = 5_000_000  # rows × columns, both of the table and of X
MAX_MAGNITUDE = 1e100  # sums of squares must stay finite


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise DataError(Message("too_many_rows", limit=MAX_ROWS))
    if rows * columns > MAX_CELLS:
        raise DataError(Message("too_many_cells", columns=columns, limit=MAX_CELLS))
