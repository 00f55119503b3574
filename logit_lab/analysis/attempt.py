"""One try at turning a file into a data set. It keeps whatever was understood before any failure."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from logit_lab.data.messages import DataError, Message
from logit_lab.data.reader import Reading, Table, build_dataset, list_sheets, read_table
from logit_lab.engine.cache import digest
from logit_lab.engine.words import Problem

# A weight grows as its feature's range shrinks, and its square must stay finite.
SMALLEST_RANGE = 1e-100


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    content: bytes

    @cached_property
    def digest(self) -> str:
        return digest(self.content)


@dataclass(frozen=True)
class Format:
    """How to find the cells. None leaves a choice to the reader, here and in `Roles`."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header_row: int | None = None


@dataclass(frozen=True)
class Roles:
    label: str | None = None
    features: tuple[str, ...] | None = None
    positive: str | None = None


@dataclass(frozen=True, eq=False)
class Request:
    source: Source
    format: Format = Format()
    roles: Roles = Roles()

    @property
    def digest(self) -> str:
        return digest((self.source.digest, self.format, self.roles))


@dataclass(frozen=True, eq=False)
class Attempt:
    request: Request
    sheets: tuple[str, ...]
    table: Table | None
    reading: Reading | None = None
    # The message alone: an exception would keep the reader's frames, and all that they hold, alive.
    error: Message | Problem | None = None


def attempt(request: Request, table: Table | None = None) -> Attempt:
    """`table` saves finding the cells again, when only the roles have changed."""
    try:
        table = table or read_table(request.source.content, **vars(request.format))
        reading = build_dataset(table, **vars(request.roles))
    except DataError as error:
        return Attempt(
            request, table.sheets if table else _sheets(request.source), table, error=error.message
        )
    ranges = np.ptp(reading.dataset.X, axis=0)
    if ranges.min() < SMALLEST_RANGE:
        feature = reading.dataset.feature_names[ranges.argmin()]
        return Attempt(
            request, table.sheets, table, error=Problem("tiny", feature=feature, limit=SMALLEST_RANGE)
        )
    return Attempt(request, table.sheets, table, reading)


def _sheets(source: Source) -> tuple[str, ...]:
    try:
        return tuple(list_sheets(source.content))
    except DataError:
        return ()
