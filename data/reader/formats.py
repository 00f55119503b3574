"""What kind of file this is, judged by its content. Kinds that are not read are refused by name."""

import io
import re
import zipfile

from ..messages import DataError, Message
from .limits import MAX_UNPACKED_MB, MEGABYTE

WORKBOOK, STATA, SPSS, TEXT = "workbook", "Stata", "SPSS", "text"

_ZIP = b"PK\x03\x04"
_READ = {
    WORKBOOK: rb"\xd0\xcf\x11\xe0",
    STATA: rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01",  # before version 13: release, byte order, 1
    SPSS: rb"\$FL[23]@\(#\)",
}
_PICTURE, _DOCUMENT = Message("picture"), Message("other_format")


def _named(name: str, how: str) -> Message:
    return Message("format_not_read", format=name, how=how)


_REFUSED = {
    rb"\x00{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}LIB": _named("SAS", "PROC EXPORT DBMS=CSV"),
    rb"RD[ABX][23]\n|[ABX]\n\x00\x00\x00[\x02\x03]": _named("R", "write.csv()"),
    rb"PAR1\x15": _named("Parquet", "pandas.read_parquet(…).to_csv(…)"),
    rb"ARROW1\x00|FEA1\x00": _named("Feather", "pandas.read_feather(…).to_csv(…)"),
    rb"MATLAB \d\.\d MAT-file": _named("MATLAB", "writetable()"),
    rb"\x93NUMPY": _named("NumPy", 'numpy.savetxt(…, delimiter=",")'),
    rb"\x80[\x04\x05]\x95": _named("pickle", "DataFrame.to_csv()"),
    rb"SQLite format 3\x00": _named("SQLite", "sqlite3 -header -csv"),
    rb"(?s:.{40,300})SPSS PORT FILE": _named("SPSS Portable", "SAVE TRANSLATE /TYPE=CSV"),
    rb"(?i:(?:\xef\xbb\xbf)?(?:\s|%[^\r\n]*+)*+@relation\s)": _named("ARFF", "Weka Explorer → Save… → CSV"),
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd": Message("compressed"),
    rb"\s*+(?:<\?xml[^>]*+>\s*+)?(?:<!--[^>]*+>\s*+)*+<(?:!DOCTYPE )?svg\b": _PICTURE,
    rb"%PDF-": _DOCUMENT,
}
# Many programs save a zip archive. The name of one member tells which.
_REFUSED_ARCHIVES = {
    r"Index/Document\.iwa|Index\.zip": _named("Apple Numbers", "File → Export To → CSV"),
    r"xdata\.json": _named("jamovi / JASP", "☰ → Export"),
    r"internal\.sqlite": _named("JASP", "☰ → Export Data"),
    r"word/document\.xml|ppt/presentation\.xml": _DOCUMENT,
}
_WORKBOOK_MEMBER = r"(?i:xl[/\\]workbook\.(?:xml|bin))|content\.xml"


def format_of(content: bytes) -> str:
    """Other pictures and binary files pass for text here, and are told apart when they are decoded."""
    if content.startswith(_ZIP):
        _check_archive(content)
        return WORKBOOK
    start = content[:100_000]
    for name, signature in _READ.items():
        if re.match(signature, start):
            return name
    for signature, refusal in _REFUSED.items():
        if re.match(signature, start):
            raise DataError(refusal)
    return TEXT


def unpacked_size(content: bytes) -> int:
    """0 unless the file is a whole zip archive."""
    return sum(member.file_size for member in _members(content) or ())


def _members(content: bytes) -> list[zipfile.ZipInfo] | None:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return None


def _check_archive(content: bytes) -> None:
    if (members := _members(content)) is None:
        raise DataError(Message("broken_workbook"))

    def holds(pattern: str) -> bool:
        return any(re.fullmatch(pattern, member.filename) for member in members)

    if not holds(_WORKBOOK_MEMBER):
        refusals = (refusal for pattern, refusal in _REFUSED_ARCHIVES.items() if holds(pattern))
        raise DataError(next(refusals, Message("compressed")))
    if unpacked_size(content) > MAX_UNPACKED_MB * MEGABYTE:
        raise DataError(Message("unpacked_too_large", limit=MAX_UNPACKED_MB))
