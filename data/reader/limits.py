"""How much the reader accepts. Together these keep the server within its memory."""

MEGABYTE = 2**20

MAX_FILE_MB = 20
MAX_UNPACKED_MB = 100  # a workbook is a zip archive
MAX_WORKBOOK_MEMORY_MB = 300
MAX_WORKBOOK_SECONDS = 60
MAX_ROWS = 200_000
MAX_LINES = 2**20  # empty rows included: a spreadsheet may export all that it has
MAX_TABLE_COLUMNS = 1_000  # before features are chosen
MAX_FEATURES = 200  # after one-hot encoding
MAX_CLASSES = 20
MAX_CELLS = 5_000_000  # rows × columns, both of the table and of X
MAX_MAGNITUDE = 1e100  # sums of squares must stay finite
