"""From the bytes of a text file to rows of cells."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, tee

import chardet

from ..messages import DataError, Message
from .numerals import are_numbers

# In order of preference. A space stands for any run of spaces and tabs.
SEPARATORS = ("\t", ";", ",", "|", " ")

# For a menu. Any of Python's codecs can be read.
ENCODINGS = (
    *("utf_8", "ascii", "utf_16", "utf_16_le", "utf_16_be", "utf_32", *(f"cp{n}" for n in range(1250, 1259))),
    *("cp874", "gb18030", "cp950", "cp932", "euc_jp", "cp949", "mac_roman"),
)

_SAMPLE_LENGTH = 100_000
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")
_SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n])"?[,;\t ]*[\r\n]', re.IGNORECASE)
_INVISIBLE = re.compile("[\x00\x1a\ufeff\u200b\ud800-\udfff]")
_OTHER_FORMAT = re.compile(r'\s*(?:<(?:!doctype|html|table|\?xml)|%PDF|\{\\rtf|\[?\s*\{\s*")', re.IGNORECASE)
# The apostrophe with which an export, ours included, keeps a spreadsheet from running a cell.
_FORMULA_GUARD = re.compile(r"""(?:^|(?<=[;\t\r\n]))'(?=[\s"]*[=+\-@＝＋－＠])""")
_BADLY_SPLIT = re.compile(r"[\t;,|]|  ")


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text and its encoding."""
    if encoding is None:
        # The first letter beyond ASCII may be in the last row.
        guess = chardet.detect(content, max_bytes=len(content) + 1, compat_names=False)
        if guess["encoding"] is None:
            is_picture = str(guess["mime_type"]).startswith("image/")
            raise DataError(Message("picture" if is_picture else "not_text"))
        encoding = codec_name(guess["encoding"])
    text = decoded(content, encoding)
    if _OTHER_FORMAT.match(text[:1000]):
        raise DataError(Message("other_format"))
    return _INVISIBLE.sub("", text), encoding


def decoded(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except (LookupError, ValueError) as error:
        raise DataError(Message("wrong_encoding", encoding=encoding)) from error


def codec_name(encoding: str) -> str:
    return codecs.lookup(encoding).name.replace("-", "_").removesuffix("_sig")


def declared_separator(text: str) -> str | None:
    """Excel takes a first line such as sep=; as an instruction."""
    match = _SEPARATOR_LINE.match(text)
    return match[1] if match else None


def detect_separator(text: str) -> str:
    scores = {separator: _tidiness(text[:_SAMPLE_LENGTH], separator) for separator in SEPARATORS}
    return max(scores, key=scores.__getitem__) if any(scores.values()) else ","


def split_rows(text: str, separator: str) -> Iterator[list[str]]:
    if len(separator) != 1 or separator in '"\r\n':
        raise DataError(Message("wrong_separator", separator=separator))
    lines, lines_again = tee(_lines(text, separator))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    lines_read = 0
    try:
        for row in reader:
            source = list(islice(lines_again, reader.line_num - lines_read))
            if len(source) > 1:
                # A quote that is never closed swallows the rows below it. Only strict parsing objects.
                next(csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True))
            lines_read = reader.line_num
            yield [_FORMULA_GUARD.sub("", cell) for cell in row] if "'" in "".join(source) else row
    except csv.Error as error:
        raise DataError(Message("open_quote", line=lines_read + 1)) from error


def _lines(text: str, separator: str) -> Iterator[str]:
    longest = csv.field_size_limit()
    for number, match in enumerate(_LINE.finditer(text), start=1):
        line = match[0]
        if len(line) > longest:
            raise DataError(Message("long_line", line=number, limit=longest))
        yield line.replace("\t", " ").strip() + "\n" if separator == " " else line


def _tidiness(text: str, separator: str) -> float:
    """From 0 to 1: how far this separator gives rows of one width, and cells free of other separators."""
    rows = []
    try:
        for row in islice(filter(any, split_rows(text, separator)), 100):
            if not row[0].startswith("#"):  # comments have separators of their own
                rows.append(row)
    except DataError:
        pass  # The rows so far are enough to judge by. A real fault is reported when the file is read.
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0.0
    width, count = widths.most_common(1)[0]
    cells = [cell.strip() for row in rows if len(row) == width for cell in row[:50]]
    numbers = are_numbers(cells)
    tidy = sum(number or not _BADLY_SPLIT.search(cell) for cell, number in zip(cells, numbers, strict=True))
    # Even a separator that leaves every cell untidy is better than none.
    return count / len(rows) * (tidy + 1) / (len(cells) + 1)
