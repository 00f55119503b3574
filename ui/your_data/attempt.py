"""One try at turning a file into a data set. It keeps whatever was understood before any failure."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b

from data.messages import DataError, Message
from data.reader import Reading, Table, build_dataset, list_sheets, read_table


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    content: bytes

    @cached_property
    def digest(self) -> str:
        return blake2b(self.content, digest_size=16).hexdigest()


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
        recipe = ascii((self.source.digest, self.format, self.roles))
        return blake2b(recipe.encode(), digest_size=16).hexdigest()


@dataclass(frozen=True, eq=False)
class Attempt:
    request: Request
    sheets: tuple[str, ...]
    table: Table | None
    reading: Reading | None = None
    # The message alone: an exception would keep the reader's frames, and all that they hold, alive.
    error: Message | None = None


def attempt(request: Request, last: Attempt | None = None) -> Attempt:
    """The last attempt's cells are used again if only the roles have changed."""
    table = None
    if last and last.request.source is request.source and last.request.format == request.format:
        table = last.table
    try:
        table = table or read_table(request.source.content, **vars(request.format))
        return Attempt(request, table.sheets, table, build_dataset(table, **vars(request.roles)))
    except DataError as error:
        return Attempt(
            request, table.sheets if table else _sheets(request.source), table, error=error.message
        )


def _sheets(source: Source) -> tuple[str, ...]:
    try:
        return tuple(list_sheets(source.content))
    except DataError:
        return ()
