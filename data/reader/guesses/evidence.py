"""What the guesses look at: a sample of the table, read with the options settled so far."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..build import column_name, column_names
from ..columns import Categories, Column, read_column
from ..features import reason_to_skip
from ..gaps import with_blanks_filled
from ..label import default_label
from ..limits import MAX_CLASSES
from ..table import Table
from .record import Options

COUNTING = ("count", "trials", "failures")

_SAMPLE_ROWS = 3_000
_MOST_SPELLINGS = 3 * MAX_CLASSES


class Evidence:
    def __init__(self, table: Table, chosen: Options, options: Options) -> None:
        table = with_blanks_filled(table, options.get("fill_down", ()), options.get("blanks", {}))
        self.table, self.chosen, self.options = _sample(table), chosen, options
        self._columns: dict[tuple[object, ...], Column] = {}
        self.categories: dict[Column, Categories] = {}  # behind `values`

    def column(self, name: str) -> Column:
        kind, codes = self.options.get("kinds", {}).get(name), self.options.get("missing", {}).get(name, ())
        key = (name, kind, str(codes))
        if key not in self._columns:
            self._columns[key] = read_column(self.table, name, kind, codes)
        return self._columns[key]

    def values(self, name: str) -> list[str]:
        """Those in the usable rows, unless there are too many for classes."""
        column = self.column(name)
        if column not in self.categories and 0 < column.cells[column.usable].nunique() <= _MOST_SPELLINGS:
            self.categories[column] = column.categories(column.usable)
        return self.categories[column].names if column in self.categories else []

    @property
    def tallies(self) -> list[str]:
        return [self.options[key] for key in COUNTING if key in self.options]

    @property
    def label(self) -> str:
        return self.options.get("label") or default_label(self.table, self.tallies)

    @property
    def has_trials(self) -> bool:
        return "trials" in self.options or "failures" in self.options

    def is_free(self, name: str) -> bool:
        """No role has been given to this column, by the user or by a guess."""
        roles = (self.options.get(key, ()) for key in ("features", "leave_out", "baselines", "steps"))
        is_taken = name == self.options.get("label") or name in self.tallies
        return not is_taken and not any(name in names for names in roles)

    def is_skipped(self, name: str) -> bool:
        """Reading leaves this column out by itself."""
        column = self.column(name)
        return name not in self.options.get("kinds", ()) and bool(reason_to_skip(column, self.table))

    def uses(self, name: str) -> bool:
        if name == self.label or name in self.tallies:
            return True
        if "features" in self.options:
            return name in self.options["features"]
        return name not in self.options.get("leave_out", ()) and not self.is_skipped(name)


def with_exact_names(table: Table, key: str, value: Any) -> Any:
    if value is None:
        return None
    if key == "label" or key in COUNTING:
        return column_name(table, value)
    if key in ("features", "leave_out", "fill_down"):
        return column_names(table, value)
    return {column_name(table, name): v for name, v in value.items()} if isinstance(value, Mapping) else value


def _sample(table: Table) -> Table:
    cells = table.cells
    if len(cells) <= _SAMPLE_ROWS:
        return table
    rows = cells.index[np.random.default_rng(0).choice(len(cells), _SAMPLE_ROWS, replace=False)]
    for name, distinct in cells.loc[rows].nunique().items():
        if distinct <= 2:  # a rare class must not be missed
            rows = rows.union(cells[name].drop_duplicates().index[:_MOST_SPELLINGS])
    return replace(table, cells=cells.loc[rows.sort_values()])
