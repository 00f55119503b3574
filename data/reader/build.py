"""The second stage: from a table of text to a data set."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..dataset import Dataset
from ..messages import DataError, Message
from .columns import Categories, Column, find_categories, read_column
from .counts import as_successes, checked_repeats, failures_among, outcomes, whole_numbers
from .features import collinearity_notes, reason_to_skip
from .gaps import with_blanks_filled
from .label import check_label, default_label, find_classes, with_positive
from .notes import cell_notes, lone_class_notes, lost_groups, spelling_notes
from .numerals import matches
from .report import LeftOutRows, listed, shortened
from .spelling import find_name
from .table import Table
from .terms import Term, Values, encode, find_terms

T = TypeVar("T")
Names = Sequence[str] | None
Rows = NDArray[np.bool_]

_BELOW_DETECTION = r"(?i:[<≤＜].*|bdl|bql|blq|l?lo[dq]|not detected|未检出)"


@dataclass(frozen=True, eq=False)
class Reading:
    """A data set and the choices that led to it. `dataset.notes` says the same in sentences."""

    dataset: Dataset
    label: str
    features: tuple[str, ...]  # columns of the table, before encoding
    positive: str | None  # None with more than two classes
    row_numbers: NDArray[np.int64]  # where each row of X is in the file; with counts, these repeat
    left_out_rows: tuple[LeftOutRows, ...]
    left_out_columns: dict[str, Message]
    terms: tuple[Term, ...]
    grouped: Literal["count", "trials"] | None

    @property
    def baselines(self) -> Mapping[str, str]:
        return self.dataset.baselines


def build_dataset(
    table: Table,
    *,
    label: str | None = None,
    features: Names = None,
    positive: str | None = None,
    count: str | None = None,
    trials: str | None = None,
    failures: str | None = None,
    percent: str | None = None,
    kinds: Mapping[str, str] | None = None,
    baselines: Mapping[str, str] | None = None,
    steps: Mapping[str, float] | None = None,
    missing: Mapping[str, Sequence[float | str]] | None = None,
    leave_out: Names = None,
    fill_down: Names = None,
    blanks: Mapping[str, str] | None = None,
) -> Reading:
    """By default the label is the last column, and the features are all the others that can serve."""
    if table.cells.empty:
        raise DataError(Message("no_rows"))
    if len(table.names) == 1:
        raise DataError(Message("one_column"))
    table = with_blanks_filled(table, column_names(table, fill_down), _by_column(table, blanks))
    kinds, baselines = _by_column(table, kinds), _by_column(table, baselines)
    steps, missing = _by_column(table, steps), _by_column(table, missing)

    def read(name: str, kind: str | None = None) -> Column:
        return read_column(table, name, kind or kinds.get(name), missing.get(name, ()))

    tallied = [column_name(table, name) for name in (count, trials, failures) if name is not None]
    if len(tallied) > 1:
        raise DataError(Message("several_counts"))
    label = default_label(table, tallied) if label is None else column_name(table, label)
    if label in tallied:
        raise DataError(Message("count_has_role", column=label))
    has_trials = trials is not None or failures is not None
    target, tallies = read(label, "number" if has_trials else None), [read(n, "number") for n in tallied]
    if not has_trials:
        check_label(target)
    elif trials is not None:
        target = as_successes(target, tallies[0], label in column_names(table, percent))

    wanted, skipped = _wanted_features(table, label, tallied, features, leave_out)
    columns = []
    for column in map(read, wanted):
        if features is None and column.name not in kinds and (reason := reason_to_skip(column, table)):
            skipped[column.name] = reason
        elif _is_constant(column, column.usable):
            # Found now, so that its gaps cost no rows.
            skipped[column.name] = Message("column_constant", column=column.name)
        else:
            columns.append(column)

    rows, left_out_rows = _complete_rows([target, *tallies, *columns])
    left_out_rows = _naming_groups(left_out_rows, columns if has_trials else [target, *columns], rows)
    rows, repeats, classes = _observations(target, tallies, rows, trials is not None, failures is not None)
    classes = with_positive(classes, positive, target)

    values: dict[str, Values] = {}
    for column in columns:
        if _is_constant(column, rows):
            skipped[column.name] = Message("column_constant", column=column.name)
        else:
            values[column.name] = _values(column, rows, baselines.get(column.name))
    if not values:
        raise DataError(Message("no_features", columns=listed(list(skipped))))
    terms = find_terms(values, steps)
    X, feature_names = encode(terms, values, repeats)

    categorical = {name: value for name, value in values.items() if isinstance(value, Categories)}
    baselines = {name: categories.names[0] for name, categories in categorical.items()}
    left_out = (*table.left_out_rows, *left_out_rows)
    notes = (
        *table.notes,
        *(Message("counts_expanded", column=name, rows=len(repeats), count=len(X)) for name in tallied),
        *(group.reason for group in left_out),
        *(reason for reason in skipped.values() if reason.key != "column_not_chosen"),
        *([target.note] if target.note else []),
        *cell_notes(columns, rows),
        *spelling_notes({label: classes, **categorical}),
        *(Message("one_hot", column=name, baseline=baseline) for name, baseline in baselines.items()),
        *lone_class_notes(classes),
        *collinearity_notes(X, feature_names),
    )
    return Reading(
        dataset=Dataset(X, classes.codes, tuple(feature_names), tuple(classes.names), notes, baselines),
        label=label,
        features=tuple(values),
        positive=classes.names[1] if len(classes.names) == 2 else None,
        row_numbers=np.repeat(table.cells.index.to_numpy()[rows], repeats),
        left_out_rows=left_out,
        left_out_columns=skipped,
        terms=terms,
        grouped="trials" if has_trials else "count" if tallied else None,
    )


def column_name(table: Table, wanted: str) -> str:
    return table.names[find_name(wanted, table.names, "unknown_column")]


def column_names(table: Table, wanted: Names) -> list[str]:
    names = [wanted] if isinstance(wanted, str) else () if wanted is None else wanted
    return list(dict.fromkeys(column_name(table, name) for name in names))


def _by_column(table: Table, option: Mapping[str, T] | None) -> dict[str, T]:
    return {column_name(table, name): value for name, value in (option or {}).items()}


def _wanted_features(
    table: Table, label: str, tallied: list[str], features: Names, leave_out: Names
) -> tuple[list[str], dict[str, Message]]:
    """The columns to consider as features, and the reason against each of the others."""
    others = [name for name in table.names if name != label and name not in tallied]
    if features is None:
        dropped = column_names(table, leave_out)
        wanted, key = [name for name in others if name not in dropped], "column_left_out"
    else:
        wanted, key = column_names(table, features), "column_not_chosen"
    if label in wanted:
        raise DataError(Message("label_is_feature", column=label))
    if tallied and tallied[0] in wanted:
        raise DataError(Message("count_has_role", column=tallied[0]))
    if not wanted:
        raise DataError(Message("no_features_chosen"))
    return wanted, {name: Message(key, column=name) for name in others if name not in wanted}


def _observations(
    target: Column, tallies: list[Column], rows: Rows, has_trials: bool, has_failures: bool
) -> tuple[Rows, NDArray[np.int64], Categories]:
    """The rows that occurred, how often each did, and the class of every observation."""
    if not tallies:
        return rows, np.ones(rows.sum(), dtype=np.int64), find_classes(target, rows)
    (tally,) = tallies
    counts = [failures_among(tally, target, rows) if has_trials else whole_numbers(tally, rows)]
    if has_trials or has_failures:
        counts.append(whole_numbers(target, rows))
    repeats = checked_repeats(np.column_stack(counts), tally.name)
    occurred = rows.copy()
    occurred[rows] = repeats.any(axis=1)
    repeats = repeats[repeats.any(axis=1)]
    if len(counts) == 2:
        return occurred, repeats.sum(axis=1), outcomes(repeats, target.name)
    classes = find_classes(target, occurred)
    return occurred, repeats[:, 0], Categories(np.repeat(classes.codes, repeats[:, 0]), classes.spellings)


def _values(column: Column, rows: Rows, baseline: str | None) -> Values:
    if column.is_numeric:
        return column.numbers if rows.all() else column.numbers[rows]
    categories = column.categories(rows, is_natural=True)
    if baseline is None:
        return categories
    return categories.starting_with(categories.position(str(baseline), column.decimal, "unknown_category"))


def _is_constant(column: Column, rows: Rows) -> bool:
    # Compared exactly: the computed deviation of 0.1, 0.1, 0.1 is not 0.
    if column.is_numeric:
        return bool(np.ptp(column.numbers[rows]) == 0)
    spellings = column.cells[rows].drop_duplicates().head(100)
    return len(find_categories(spellings, column.decimal).names) == 1


def _complete_rows(columns: list[Column]) -> tuple[Rows, list[LeftOutRows]]:
    """The rows with a value in every column. Each other row is reported under its first fault."""
    complete = np.ones(len(columns[0].cells), dtype=bool)
    left_out = []
    for column in columns:
        for key, faulty in (("rows_missing", column.missing), ("rows_not_number", ~column.usable)):
            cells = column.cells[complete & faulty]
            if not cells.empty:
                example = shortened(cells.iloc[0])
                rows = cells.index.tolist()
                if key == "rows_not_number" and matches(cells, _BELOW_DETECTION).any():
                    key = "rows_below_limit"
                left_out.append(LeftOutRows.because(key, rows, column=column.name, cell=example))
            complete &= ~faulty
        if not complete.any():
            raise DataError(Message("no_complete_rows", column=column.name))
    return complete, left_out


def _naming_groups(left_out: list[LeftOutRows], columns: list[Column], kept: Rows) -> list[LeftOutRows]:
    """A class or category that is lost is named by the reason that cost it most rows."""
    named = {}
    for column in reversed(columns if left_out else []):  # the label has the last word
        names, rows = lost_groups(column, kept, share=0.5)
        if names:
            numbers = column.cells.index[rows]
            cause = max(left_out, key=lambda group: numbers.isin(group.rows).sum())
            lost = {"names": listed(names), "lost": int((rows & ~kept).sum()), "size": len(numbers)}
            reason = Message("rows_of_group", **cause.reason.values, group=column.name, **lost)
            named[cause] = LeftOutRows(cause.rows, reason)
    return [named.get(group, group) for group in left_out]
