"""A script that labelled.py runs in a child process.

In: a request as one line of JSON, then the file. Out, as lines of JSON: the table's height and width,
the codes that were replaced by labels, the names, then the rows.
"""

import io
import json
import os
import sys
from collections.abc import Iterator
from functools import partial
from typing import Any


def as_text(value: object, is_single: bool) -> str:
    if not isinstance(value, float):
        return "" if value is None else str(value)
    # Stata's usual float holds 7 digits, so its 0.1 comes as 0.10000000149.
    text = repr(float(f"{value:.7g}") if is_single and not value.is_integer() else value)
    return "" if text == "nan" else text.removesuffix(".0")


def names_every_value(labels: dict[Any, str], column: list[Any]) -> bool:
    """A few labels, as on the two ends of a scale, leave a column numeric."""
    values = {value for value in column if as_text(value, False)}
    return bool(values) and len({labels.get(value) for value in values} - {None, ""}) == len(values)


def answer(request: dict[str, Any], content: bytes) -> Iterator[object]:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy would reserve memory for every core
    import pyreadstat

    read: Any = pyreadstat.read_dta if request["program"] == "Stata" else pyreadstat.read_sav
    read = partial(read, encoding="ISO-8859-1" if request["as_bytes"] else None)  # a letter for each byte
    _, about = read(io.BytesIO(content), metadataonly=True, output_format="dict")
    width = about.number_columns
    yield max(about.number_rows or 0, 0), width
    # A file need not state its height. One row too many is enough for a refusal.
    most_rows = min(request["max_rows"], request["max_cells"] // width) + 1
    columns, about = read(io.BytesIO(content), row_limit=most_rows, output_format="dict")
    labels = about.variable_value_labels
    labelled = [name for name in columns if name in labels and names_every_value(labels[name], columns[name])]
    for name in labelled:
        columns[name] = [labels[name].get(value) for value in columns[name]]
    yield {name: [pair for pair in labels[name].items() if not isinstance(pair[0], str)] for name in labelled}
    yield list(columns)
    singles = [about.readstat_variable_types[name] == "float" for name in columns]
    yield from (list(map(as_text, row, singles)) for row in zip(*columns.values(), strict=True))


if __name__ == "__main__":
    for line in answer(json.loads(sys.stdin.buffer.readline()), sys.stdin.buffer.read()):
        print(json.dumps(line, separators=(",", ":")), flush=True)
