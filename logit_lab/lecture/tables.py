"""A lecturer's own data, inside the lecture's file."""

import csv
import io

import numpy as np

from logit_lab.data import Dataset
from logit_lab.engine.cache import digest
from logit_lab.engine.scene import Upload
from logit_lab.lecture.faults import BadLecture, fault

MOST_FEATURES = 30
MOST_CLASSES = 20
LONGEST_NAME = 200
LARGEST_NUMBER = 1e30


def read_table(name: str, table: object) -> Upload:
    """Nothing is guessed here, so that a table is the same in every version."""

    def bad(kind: str, /, **values: object) -> BadLecture:
        return BadLecture(fault(f"table.{kind}", name=name[:60], **values))

    match table:
        case {"classes": list(classes), "csv": str(text), **others} if others.keys() <= {"baselines"}:
            baselines = others.get("baselines", {})
        case _:
            raise bad("keys")
    if not (isinstance(baselines, dict) and all(map(_is_a_name, baselines.values()))):
        raise bad("keys")
    if not (all(map(_is_a_name, classes)) and 2 <= len(set(classes)) == len(classes) <= MOST_CLASSES):
        raise bad("classes", limit=MOST_CLASSES)
    try:
        header, *rows = [row for row in csv.reader(io.StringIO(text), skipinitialspace=True) if any(row)]
    except (ValueError, csv.Error):
        raise bad("header", limit=MOST_FEATURES) from None
    if not 2 <= len(header) <= MOST_FEATURES + 1 or max(map(len, header)) > LONGEST_NAME:
        raise bad("header", limit=MOST_FEATURES)
    X, y = np.empty((len(rows), len(header) - 1)), np.empty(len(rows), np.int64)
    for i, (*numbers, label) in enumerate(rows):
        try:
            X[i], y[i] = np.array(numbers, float).reshape(X.shape[1]), classes.index(label)
            if not np.all(np.abs(X[i]) < LARGEST_NUMBER):
                raise ValueError(numbers)
        except ValueError:
            raise bad("row", row=i + 1, numbers=X.shape[1], classes=", ".join(classes)) from None
    dataset = Dataset(X, y, tuple(header[:-1]), tuple(classes), baselines=baselines)
    if not dataset.counts.all():
        raise bad("empty_class", label=classes[dataset.counts.argmin()])
    return Upload(dataset, digest(X.tobytes(), y.tobytes(), header, classes, *baselines.items()))


def _is_a_name(name: object) -> bool:
    return isinstance(name, str) and 0 < len(name) <= LONGEST_NAME


def written_table(dataset: Dataset) -> dict[str, object]:
    text = io.StringIO()
    rows = ([*x, dataset.class_names[k]] for x, k in zip(dataset.X.tolist(), dataset.y, strict=True))
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([[*dataset.feature_names, "class"], *rows])
    columns = {name.partition(" = ")[0] for name in dataset.feature_names}
    baselines = {
        column: name[:LONGEST_NAME] for column, name in dataset.baselines.items() if column in columns
    }
    table: dict[str, object] = {"classes": list(dataset.class_names), "csv": text.getvalue()}
    return table | ({"baselines": baselines} if baselines else {})
