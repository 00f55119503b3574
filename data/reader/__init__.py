"""Users' files as data sets: `read_table` finds the cells, and `build_dataset` interprets them."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

from ..dataset import Dataset
from ..messages import DataError, Message
from . import limits
from .build import Reading, build_dataset
from .encoding import encoding_question
from .guesses import Guess, guess, merged
from .guesses.evidence import COUNTING
from .header import NO_HEADER
from .label import default_label
from .numerals import DECIMAL_MARKS
from .table import FORMAT_OPTIONS, Table, read_table
from .terms import Term
from .text import ENCODINGS, SEPARATORS
from .workbook import list_sheets

__all__ = [
    "COUNTING",
    "DECIMAL_MARKS",
    "ENCODINGS",
    "NO_HEADER",
    "SEPARATORS",
    "Guess",
    "Reading",
    "Table",
    "Term",
    "build_dataset",
    "default_label",
    "encoding_question",
    "guess",
    "limits",
    "list_sheets",
    "merged",
    "read_dataset",
    "read_table",
    "readings",
    "suggest_options",
]

Source = str | PathLike[str] | bytes


def read_dataset(path_or_bytes: Source, **options: Any) -> Dataset:
    """Read a table with the options of `read_table` and `build_dataset`, or raise a DataError.

    The label defaults to the last column. `dataset.notes` tells what was assumed or left out.
    """
    format_options = {key: options.pop(key) for key in FORMAT_OPTIONS if key in options}
    return build_dataset(read_table(_content(path_or_bytes), **format_options), **options).dataset


def suggest_options(source: Source, **format_options: Any) -> dict[str, Any]:
    """Options for `read_dataset` that read the file as its owner probably means it.

    `format_options` are those of `read_table`. They are part of the result, which therefore stands alone.
    """
    content = _content(source)
    if not format_options.get("encoding") and (letters := encoding_question(content)):
        format_options |= letters.options
    return _suggested(content, format_options)


def readings(source: Source) -> list[dict[str, Any]]:
    """Options for `read_dataset`: those of `suggest_options`, then each that is one answer away."""
    content = _content(source)
    letters = encoding_question(content)
    encoding = letters.options if letters else {}
    guesses = guess(read_table(content, **encoding))
    found = [merged(guesses, encoding)]
    for question in filter(None, (letters, *guesses)):
        for _, answer in question.alternatives:
            with suppress(DataError):  # an answer that is refused is no reading
                if (options := _suggested(content, encoding | answer, [question.id])) not in found:
                    read_dataset(content, **options)
                    found.append(options)
    return found


def _suggested(content: bytes, chosen: Mapping[str, Any], declined: Collection[str] = ()) -> dict[str, Any]:
    table = read_table(content, **{key: chosen[key] for key in FORMAT_OPTIONS if key in chosen})
    return merged(guess(table, chosen, declined), chosen)


def _content(source: Source) -> bytes:
    if not isinstance(source, str | PathLike):
        return bytes(source)
    try:
        with Path(source).open("rb") as file:
            return file.read(limits.MAX_FILE_MB * limits.MEGABYTE + 1)  # enough to tell that it is too large
    except (OSError, ValueError) as error:
        raise DataError(Message("cannot_open", path=str(source))) from error
