"""What can be taken away from the page."""

from typing import Any

import numpy as np

from logit_lab.analysis.statistics import Analysis
from logit_lab.data.reader import Reading
from logit_lab.engine.words import Words
from logit_lab.export.results import Results, Rows


def results(reading: Reading, analysis: Analysis | None, words: Words) -> Results:
    test = analysis.test if analysis else np.zeros(len(reading.row_numbers), dtype=bool)
    rows = Rows(reading.dataset, test, reading.label, reading.row_numbers)
    tables = {"left_out": _left_out(reading, words)} if reading.left_out_rows else {}
    if analysis is None:
        return Results(rows, tables=tables)
    tables["coefficients"] = _coefficients(analysis)
    if analysis.metrics:
        tables["test_metrics"] = _metrics(analysis)
    return Results(rows, {"all_rows": analysis.best, **analysis.fits}, tables)


def _coefficients(analysis: Analysis) -> dict[str, Any]:
    dataset, found = analysis.best.rows, analysis.coefficients
    terms, (first, *others) = ["bias", *dataset.feature_names], dataset.class_names
    numbers = {"weight": found.weights}
    powers = {"odds_ratio": found.weights}
    if found.errors is not None and found.interval:
        low, high = found.interval
        numbers |= {"standard_error": found.errors, "weight_low": low, "weight_high": high}
        powers |= {"odds_ratio_low": low, "odds_ratio_high": high}
    for name, power in powers.items():
        with np.errstate(over="ignore"):
            numbers[name] = np.exp(power)
        numbers[name][0] = np.nan
    if found.generative is not None:
        numbers["gaussian_weight"] = found.generative
    return {
        "class": [name for name in others for _ in terms],
        "against": [first] * found.weights.size,
        "term": terms * len(others),
        **{name: values.T.ravel() for name, values in numbers.items()},
        "penalty": [analysis.best.l2] * found.weights.size,
    }


def _metrics(analysis: Analysis) -> dict[str, Any]:
    rows = [{"model": model, **vars(metrics)} for model, metrics in analysis.metrics.items()]
    return {name: [row[name] for row in rows] for name in rows[0]}


def _left_out(reading: Reading, words: Words) -> dict[str, Any]:
    """Every row: the notes on the page quote only the first few."""
    groups, reasons = reading.left_out_rows, list[str]()
    for group in groups:
        reasons += [words.sentence(group.reason)] * len(group.rows)
    return {"row_in_file": [number for group in groups for number in group.rows], "reason": reasons}
