"""The second stage: from a table of text to a data set."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..dataset import Dataset
from ..messages import DataError, Message
from .columns import Categories, Column, find_categories, read_column
from .features import collinearity_notes, encode, reason_to_skip
from .label import check_label, default_label, find_classes
from .numerals import PLAIN, matches
from .report import LeftOutRows, listed, shortened
from .spelling import find_name
from .table import Table


@dataclass(frozen=True, eq=False)
class Reading:
    """A data set and the choices that led to it. `dataset.notes` says the same in sentences."""

    dataset: Dataset
    label: str
    features: tuple[str, ...]  # columns of the table, before encoding
    baselines: dict[str, str]  # for each text feature, the category that has no column in X
    positive: str | None  # None with more than two classes
    row_numbers: NDArray[np.int64]  # where each row of X is in the file
    left_out_rows: tuple[LeftOutRows, ...]
    left_out_columns: dict[str, Message]


def build_dataset(
    table: Table,
    *,
    label: str | None = None,
    features: Sequence[str] | None = None,
    positive: str | None = None,
) -> Reading:
    """By default the label is the last column, and the features are all the others that can serve."""
    if table.cells.empty:
        raise DataError(Message("no_rows"))
    if len(table.names) == 1:
        raise DataError(Message("one_column"))
    target = _column(table, default_label(table) if label is None else label)
    check_label(target)

    columns, skipped = _choose_columns(table, target.name, features)
    rows, left_out_rows = _complete_rows([target, *columns])
    classes = find_classes(target, rows, table.decimal, positive)

    values: dict[str, NDArray[np.float64] | Categories] = {}
    for column in columns:
        if _is_constant(column, rows, table.decimal):
            skipped[column.name] = Message("column_constant", column=column.name)
        elif column.is_numeric:
            values[column.name] = column.numbers if rows.all() else column.numbers[rows]
        else:
            values[column.name] = find_categories(column.cells[rows], table.decimal)
    if not values:
        raise DataError(Message("no_features", columns=listed(list(skipped))))
    X, feature_names = encode(values)

    categorical = {name: value for name, value in values.items() if isinstance(value, Categories)}
    baselines = {name: categories.names[0] for name, categories in categorical.items()}
    left_out = (*table.left_out_rows, *left_out_rows)
    notes = (
        *table.notes,
        *(group.reason for group in left_out),
        *(reason for reason in skipped.values() if reason.key != "column_not_chosen"),
        *_number_notes([column for column in columns if column.is_numeric], rows, table.decimal),
        *_spelling_notes({target.name: classes, **categorical}),
        *(Message("one_hot", column=name, baseline=baseline) for name, baseline in baselines.items()),
        *_lone_class_notes(classes),
        *collinearity_notes(X, feature_names),
    )
    return Reading(
        dataset=Dataset(X, classes.codes, tuple(feature_names), tuple(classes.names), notes),
        label=target.name,
        features=tuple(values),
        baselines=baselines,
        positive=classes.names[1] if len(classes.names) == 2 else None,
        row_numbers=table.cells.index.to_numpy()[rows],
        left_out_rows=left_out,
        left_out_columns=skipped,
    )


def _column(table: Table, wanted: str) -> Column:
    name = table.names[find_name(wanted, table.names, "unknown_column")]
    return read_column(name, table.cells[name], table.decimal)


def _choose_columns(
    table: Table, label: str, features: Sequence[str] | None
) -> tuple[list[Column], dict[str, Message]]:
    """The feature columns, and the reason against each of the others."""
    others = [name for name in table.names if name != label]
    wanted = others if features is None else [features] if isinstance(features, str) else features
    columns = {column.name: column for column in (_column(table, name) for name in wanted)}
    if label in columns:
        raise DataError(Message("label_is_feature", column=label))
    if not columns:
        raise DataError(Message("no_features_chosen"))

    skipped = {name: Message("column_not_chosen", column=name) for name in others if name not in columns}
    for name, column in columns.items():
        if features is None and (reason := reason_to_skip(column, table)):
            skipped[name] = reason
        elif _is_constant(column, column.usable, table.decimal):
            # Found now, so that its gaps cost no rows.
            skipped[name] = Message("column_constant", column=name)
    return [column for name, column in columns.items() if name not in skipped], skipped


def _is_constant(column: Column, rows: NDArray[np.bool_], decimal: str) -> bool:
    # Compared exactly: the computed deviation of 0.1, 0.1, 0.1 is not 0.
    if column.is_numeric:
        return bool(np.ptp(column.numbers[rows]) == 0)
    spellings = column.cells[rows].drop_duplicates().head(100)
    return len(find_categories(spellings, decimal).names) == 1


def _complete_rows(columns: list[Column]) -> tuple[NDArray[np.bool_], list[LeftOutRows]]:
    """The rows with a value in every column. Each other row is reported under its first fault."""
    complete = np.ones(len(columns[0].cells), dtype=bool)
    left_out = []
    for column in columns:
        for key, faulty in (("rows_missing", column.missing), ("rows_not_number", ~column.usable)):
            cells = column.cells[complete & faulty]
            if not cells.empty:
                example = shortened(cells.iloc[0])
                rows = cells.index.tolist()
                left_out.append(LeftOutRows.because(key, rows, column=column.name, cell=example))
            complete &= ~faulty
        if not complete.any():
            raise DataError(Message("no_complete_rows", column=column.name))
    return complete, left_out


def _number_notes(columns: list[Column], rows: NDArray[np.bool_], decimal: str) -> Iterator[Message]:
    """One example from each column that has more in its numbers than digits and the decimal mark."""
    for column in columns:
        unusual = np.flatnonzero(rows & ~matches(column.cells, PLAIN.replace(r"\.", f"[{decimal}]")))
        if len(unusual):
            cell, value = column.cells.iloc[unusual[0]], float(column.numbers[unusual[0]])
            yield Message("number_read_as", column=column.name, cell=shortened(cell), value=value)


def _spelling_notes(columns: dict[str, Categories]) -> Iterator[Message]:
    for column, categories in columns.items():
        for name, (_, *others) in zip(categories.names, categories.spellings, strict=True):
            if others:
                yield Message("spellings_merged", column=column, name=name, others=listed(others))


def _lone_class_notes(classes: Categories) -> Iterator[Message]:
    for name, count in zip(classes.names, np.bincount(classes.codes), strict=True):
        if count == 1:
            yield Message("lone_class", name=name)
