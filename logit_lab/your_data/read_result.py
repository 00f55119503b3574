"""One try at turning a file into a data set. It keeps whatever was understood before any failure."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from logit_lab.data.messages import DataError, Message
from logit_lab.data.reader import (
    COUNTING,
    Guess,
    Reading,
    Table,
    build_dataset,
    default_label,
    encoding_question,
    guess,
    list_sheets,
    merged,
    read_table,
)
from logit_lab.data.reader.columns import read_column
from logit_lab.data.reader.features import reason_to_skip
from logit_lab.engine.cache import digest
from logit_lab.engine.words import DEFAULT_LANGUAGE, Problem
from logit_lab.your_data.memory import costs

# A weight grows as its feature's range shrinks, and its square must stay finite.
SMALLEST_RANGE = 1e-100
MOST_EDITED_CELLS = 20_000
PREVIEW_ROWS = 5
# The options that belong to the column that is predicted.
OUTCOME = ("label", "positive", "percent", *COUNTING)

Options = Mapping[str, Any]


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


@dataclass(frozen=True)
class ReadingChoices:
    source: Source
    format: Format = Format()
    # The visitor's own options for `build_dataset`, and the ids of the guesses that they have overruled.
    chosen: Options = field(default_factory=dict)
    declined: tuple[str, ...] = ()
    # Whether a column is in the model, whenever it is not the one predicted.
    ticks: Mapping[str, bool] = field(default_factory=dict)
    # For each column that was predicted earlier, the options that went with it.
    outcomes: Mapping[str, Options] = field(default_factory=dict)

    def choosing(self, **options: Any) -> Self:
        return replace(self, chosen={**self.chosen, **options})


@dataclass(frozen=True, eq=False)
class ReadResult:
    """It has a reading, an error or a question."""

    choices: ReadingChoices
    sheets: tuple[str, ...] = ()
    # Its cells take more memory than the numbers do, so a table too large to edit keeps only its first rows.
    table: Table | None = None
    rows: int = 0
    guesses: tuple[Guess, ...] = ()
    options: Options = field(default_factory=dict)
    reading: Reading | None = None
    # The message alone: an exception would keep the reader's frames, and all that they hold, alive.
    error: Message | Problem | None = None

    @property
    def question(self) -> Guess | None:
        return next((guess for guess in self.guesses if guess.alternatives), None)

    @property
    def is_editable(self) -> bool:
        return self.table is not None and len(self.table.cells) == self.rows


def try_reading(choices: ReadingChoices, language: str = DEFAULT_LANGUAGE) -> ReadResult:
    content = choices.source.content
    try:
        if choices.format.encoding is None and (question := encoding_question(content, language)):
            return ReadResult(choices, guesses=(question,))
        table = read_table(content, **vars(choices.format))
    except DataError as error:
        return ReadResult(choices, list_sheets(content), error=error.message)
    del content
    found = ReadResult(choices, table.sheets, _worth_keeping(table), len(table.cells))
    chosen = _for_table(choices, table)
    found = _interpreted(found, table, chosen)
    # An edit, or rows that have come back, can leave the chosen class without a meaning.
    if found.error and found.error.key in ("unknown_class", "positive_needs_two"):
        return _interpreted(found, table, {name: chosen[name] for name in chosen.keys() - {"positive"}})
    return found


def _for_table(choices: ReadingChoices, table: Table) -> dict[str, Any]:
    """The choices about columns that this table has. The others wait for their header row to come back."""
    chosen, names = dict(choices.chosen), set(table.names)
    outcomes = (
        {name: chosen.pop(name) for name in OUTCOME if name in chosen},
        *[*choices.outcomes.values()][::-1],
    )
    chosen |= next((one for one in outcomes if {one.get("label"), *_counted_by(one)} <= {None, *names}), {})
    for name, value in chosen.items():
        if isinstance(value, Mapping):
            chosen[name] = {column: value[column] for column in value if column in names}
        elif isinstance(value, list):
            chosen[name] = [column for column in value if column in names]
    # A column that is given a kind is not left out as an ID or for its gaps.
    filled = {*chosen.get("blanks", ()), *chosen.get("fill_down", ())}
    wanted = (read_column(table, name) for name in names - filled if choices.ticks.get(name))
    kinds = {
        one.name: "number" if one.is_numeric else "categories" for one in wanted if reason_to_skip(one, table)
    }
    kinds |= chosen.get("kinds", {})
    return chosen | {"kinds": {name: kinds[name] for name in kinds if name != chosen.get("label")}}


def _interpreted(found: ReadResult, table: Table, chosen: Options) -> ReadResult:
    ticks = found.choices.ticks
    try:
        # The guesses are not told what is ticked out, so that no other column comes in to replace it.
        guesses = guess(table, chosen, found.choices.declined)
        options = merged(guesses, chosen)
        options["label"] = options.get("label") or default_label(table, _counted_by(options))
        taken = {options["label"], *_counted_by(options)}
        left_out = options.get("leave_out", ())
        options["leave_out"] = [name for name in table.names if not ticks.get(name, name not in left_out)]
        if listed := options.get("features"):
            free = (name for name in table.names if name not in taken)
            options["features"] = [name for name in free if ticks.get(name, name in listed)]
        out = {name for name in ticks if not ticks[name]} - taken
        guesses = tuple(
            one
            for one in guesses
            if one.reason.values.get("column") not in out
            and ticks.keys().isdisjoint(one.options.get("leave_out", ()))
        )
        found = replace(found, guesses=guesses, options=options, error=None)
        if found.question:
            return found
        reading = build_dataset(table, **options)
    except DataError as error:
        return replace(found, error=error.message)
    ranges = np.ptp(reading.dataset.X, axis=0)
    if ranges.min() < SMALLEST_RANGE:
        feature = reading.dataset.feature_names[ranges.argmin()]
        return replace(found, error=Problem("tiny", feature=feature, limit=SMALLEST_RANGE))
    return replace(found, reading=reading)


def _counted_by(options: Options) -> list[str]:
    return [options[role] for role in COUNTING if options.get(role)]


def _worth_keeping(table: Table) -> Table:
    if table.cells.size <= MOST_EDITED_CELLS:
        return table
    # Through Python's own strings, because a slice would keep all of the cells alive.
    return replace(table, cells=table.cells.head(PREVIEW_ROWS).astype(object))
