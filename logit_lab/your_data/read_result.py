"""One try at turning a file into a data set. It keeps whatever was understood before any failure."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from logit_lab.data.messages import DataError, Message
from logit_lab.data.reader import Guess, Reading, Table, build_dataset, guess, list_sheets, merged, read_table
from logit_lab.engine.cache import digest
from logit_lab.engine.words import Problem
from logit_lab.your_data.memory import costs

# A weight grows as its feature's range shrinks, and its square must stay finite.
SMALLEST_RANGE = 1e-100
MOST_EDITED_CELLS = 20_000
PREVIEW_ROWS = 5


@dataclass(frozen=True, eq=False)
class Source:
    """A file. It is kept zipped, since it is needed again only when it is to be read in another way."""

    name: str
    zipped: bytes
    size: int
    digest: str
    # Estimates: the memory that its numbers will take, and that reading it takes for a moment.
    numbers_bytes: float
    reading_bytes: float

    @classmethod
    def of(cls, name: str, content: bytes) -> Self:
        return cls(name, zlib.compress(content, 1), len(content), digest(content), *costs.foresee(content))

    @property
    def content(self) -> bytes:
        return zlib.decompress(self.zipped, bufsize=max(1, self.size))


@dataclass(frozen=True)
class Format:
    """How to find the cells. None leaves a choice to the reader."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header_row: int | None = None


@dataclass(frozen=True, eq=False)
class ReadingChoices:
    source: Source
    format: Format = Format()
    # The visitor's own options for `build_dataset`, and the ids of the guesses that they have undone.
    chosen: Mapping[str, Any] = field(default_factory=dict)
    declined: tuple[str, ...] = ()

    @property
    def is_untouched(self) -> bool:
        return self.format == Format() and not self.chosen and not self.declined

    def choosing(self, **options: Any) -> Self:
        return replace(self, chosen={**self.chosen, **options})


@dataclass(frozen=True, eq=False)
class ReadResult:
    choices: ReadingChoices
    sheets: tuple[str, ...] = ()
    # Its cells take more memory than the numbers do, so a table too large to edit keeps only its first rows.
    table: Table | None = None
    rows: int = 0
    guesses: tuple[Guess, ...] = ()
    reading: Reading | None = None
    # The message alone: an exception would keep the reader's frames, and all that they hold, alive.
    error: Message | Problem | None = None

    @property
    def options(self) -> dict[str, Any]:
        return merged(self.guesses, self.choices.chosen)

    @property
    def is_editable(self) -> bool:
        return self.table is not None and len(self.table.cells) == self.rows


def try_reading(choices: ReadingChoices) -> ReadResult:
    content = choices.source.content
    try:
        table = read_table(content, **vars(choices.format))
    except DataError as error:
        return ReadResult(choices, list_sheets(content), error=error.message)
    del content
    found = ReadResult(choices, table.sheets, _worth_keeping(table), len(table.cells))
    try:
        found = replace(found, guesses=guess(table, choices.chosen, choices.declined))
        reading = build_dataset(table, **found.options)
    except DataError as error:
        return replace(found, error=error.message)
    ranges = np.ptp(reading.dataset.X, axis=0)
    if ranges.min() < SMALLEST_RANGE:
        feature = reading.dataset.feature_names[ranges.argmin()]
        return replace(found, error=Problem("tiny", feature=feature, limit=SMALLEST_RANGE))
    return replace(found, reading=reading)


def _worth_keeping(table: Table) -> Table:
    if table.cells.size <= MOST_EDITED_CELLS:
        return table
    # Through Python's own strings, because a slice would keep all of the cells alive.
    return replace(table, cells=table.cells.head(PREVIEW_ROWS).astype(object))
