"""Doubts about the cells themselves: the header, the decimal mark, and what a blank stands for."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ...messages import Message
from ..header import NO_HEADER
from ..numerals import DECIMAL_MARKS, are_numbers, as_cells, parse_numbers
from ..report import listed, shortened
from ..table import Table
from .record import Guess, Options, ask, question

BLANK = "(blank)"


def ask_about_format(table: Table) -> Iterator[Guess]:
    notes = {note.key: note for note in table.notes}
    if "header_doubtful" in notes:
        words = Message("ask_header", row=(row := table.header_row), cells=shortened(listed(table.names)))
        yield ask("header", words, answer_names={"header_row": row}, answer_data={"header_row": NO_HEADER})
    if "decimal_doubtful" in notes:
        cell, answers = str(notes["decimal_doubtful"].values["cell"]), dict[str, Options]()
        for mark in sorted(DECIMAL_MARKS, key=lambda mark: mark != table.decimal):
            key = "answer_fraction" if mark in cell else "answer_thousands"
            answers[Message(key, value=int(parse_numbers(as_cells([cell]), mark)[0]))] = {"decimal": mark}
        yield question("decimal", Message("ask_decimal", cell=cell), answers)


def ask_about_blanks(table: Table, chosen: Options) -> Iterator[Guess]:
    headings, marks = list[str](), dict[str, str]()
    for position, name in enumerate(table.names):
        cells = table.cells[name]
        filled = cells[cells != ""]
        if min(len(filled), len(cells) - len(filled)) < 2 or (position and name in table.unnamed):
            continue
        if filled.nunique() <= 2 and filled.str.casefold().nunique() == 1:
            if 0.05 <= len(filled) / len(cells) <= 0.95:
                marks[name] = filled.iloc[0]
        elif _heads_blocks(cells, table.cells[headings], position == len(headings)):
            headings.append(name)
    if headings and "fill_down" not in chosen:
        words = Message("ask_fill_down", columns=listed(headings))
        yield ask("fill_down", words, answer_above={"fill_down": headings}, answer_missing={"fill_down": []})
    if marks and "blanks" not in chosen:
        words = Message("ask_blanks", columns=listed(list(marks)), mark=shortened(next(iter(marks.values()))))
        blanks = {name: "0" if are_numbers([mark])[0] else BLANK for name, mark in marks.items()}
        yield ask("blanks", words, answer_no={"blanks": blanks}, answer_missing={"blanks": {}})


def _heads_blocks(cells: pd.Series, outer: pd.DataFrame, is_leading: bool) -> bool:
    """Each value stands above a run of blanks, and is written again only where an outer block begins."""
    is_filled = (cells != "").to_numpy()
    filled = cells[is_filled]
    repeats = (filled == filled.shift()) & ~(outer[is_filled] != "").any(axis=1)
    has_runs = np.mean(~is_filled[1:][is_filled[:-1]]) >= (0.6 if is_leading else 0.9)
    return bool(is_filled[0] and has_runs and not repeats.any())
