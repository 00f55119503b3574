"""All that a visitor has chosen about their table, and every action that can change it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from logit_lab.data.reader import COUNTING, merged
from logit_lab.your_data.model import ModelChoices, Pinned
from logit_lab.your_data.read_result import (
    OUTCOME,
    Format,
    Options,
    ReadingChoices,
    ReadResult,
    Source,
)


@dataclass(frozen=True)
class Choices:
    reading: ReadingChoices
    model: ModelChoices = field(default_factory=ModelChoices)
    pinned: Pinned | None = None
    other_sheets: Mapping[str, ReadingChoices] = field(default_factory=dict)
    # The language of the example. It is empty for a table of the visitor's own.
    example_in: str = ""


@dataclass(frozen=True)
class Choose:
    """Options of the reader, or of the format. Those that name columns change only in those columns."""

    options: Options
    # The guess that this answers or undoes.
    instead_of: str | None = None


@dataclass(frozen=True)
class Tick:
    """Columns go into the model or out of it."""

    columns: Mapping[str, bool]


@dataclass(frozen=True)
class OpenSheet:
    name: str


@dataclass(frozen=True)
class Edit:
    """The same table with other cells."""

    source: Source
    format: Format


@dataclass(frozen=True)
class DetectAgain:
    pass


@dataclass(frozen=True)
class ChangeModel:
    fields: Mapping[str, Any]


@dataclass(frozen=True)
class Pin:
    pinned: Pinned | None


Action = Choose | Tick | OpenSheet | Edit | DetectAgain | ChangeModel | Pin


def step(choices: Choices, action: Action, shown: ReadResult) -> Choices:
    """`shown` is what came of reading the file with `choices`."""
    reading = _settled(choices.reading, shown)
    match action:
        case ChangeModel(fields):
            return replace(choices, model=choices.model.changed(**fields))
        case Pin(pinned):
            return replace(choices, pinned=pinned)
        case OpenSheet(name):
            sheets = {**choices.other_sheets, **({shown.table.sheet or "": reading} if shown.table else {})}
            reading = sheets.pop(name, ReadingChoices(reading.source, Format(sheet=name)))
            return replace(choices, reading=reading, other_sheets=sheets)
        case Edit(source, layout):
            # Text has no codes to put its classes in order, as a file from SPSS had.
            if shown.reading and shown.reading.grouped != "trials":
                reading = reading.choosing(positive=shown.reading.positive)
            reading = replace(reading, source=source, format=layout)
            return replace(choices, reading=reading, other_sheets={}, example_in="")
        case DetectAgain():
            reading = ReadingChoices(reading.source, Format(sheet=reading.format.sheet))
        case Tick(columns):
            reading = replace(reading, ticks={**reading.ticks, **columns})
        case Choose(options, guess):
            reading = _with_options(reading, options)
            reading = replace(reading, declined=(*reading.declined, guess)) if guess else reading
    return replace(choices, reading=reading)


def _settled(reading: ReadingChoices, shown: ReadResult) -> ReadingChoices:
    """Once a result is shown, its outcome is no longer guessed, so that no other change can move it."""
    if not shown.reading:
        return reading
    reading = _predicting(reading, shown.reading.label)
    guesses = (guess for guess in shown.guesses if guess.options.keys() & {"label", *COUNTING})
    counting = {name: shown.options.get(name) for name in COUNTING}
    return replace(reading, chosen=merged(guesses, reading.chosen) | counting)


def _predicting(reading: ReadingChoices, label: str) -> ReadingChoices:
    """The last outcome is set aside with its options, and this one is taken up as it was left."""
    if reading.chosen.get("label") in (None, label):
        return reading.choosing(label=label)
    chosen = dict(reading.chosen)
    left = {name: chosen.pop(name) for name in OUTCOME if name in chosen}
    outcomes = {**reading.outcomes, left["label"]: left}
    # How often a row occurred does not depend on what is predicted.
    counted = {"count": left["count"]} if left.get("count") not in (None, label) else {}
    chosen |= outcomes.pop(label, counted | {"label": label})
    return replace(reading, chosen=chosen, outcomes=outcomes)


def _with_options(reading: ReadingChoices, options: Options) -> ReadingChoices:
    reading = _predicting(reading, options["label"]) if "label" in options else reading
    chosen, layout, ticks = dict(reading.chosen), dict(vars(reading.format)), dict(reading.ticks)
    if options.keys() & COUNTING:
        chosen |= dict.fromkeys(COUNTING)
        chosen.pop("percent", None)
    for name, value in options.items():
        if name in layout:
            layout[name] = value
        elif name == "leave_out":
            ticks |= dict.fromkeys(value, False)
        else:
            chosen[name] = {**chosen.get(name, {}), **value} if isinstance(value, Mapping) else value
    return replace(reading, format=Format(**layout), chosen=chosen, ticks=ticks)
