"""What can be taken away from the page."""

from collections.abc import Iterator, Mapping
from dataclasses import astuple, dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from logit_lab.data.reader import Reading
from logit_lab.engine.fits import Fit
from logit_lab.engine.words import Words
from logit_lab.export.results import Results, Rows
from logit_lab.your_data import figures
from logit_lab.your_data.memory import costs
from logit_lab.your_data.statistics.analysis import Analysis
from logit_lab.your_data.statistics.comparison import Comparison, Metrics, Model
from logit_lab.your_data.statistics.forest import Ratio, forest_of
from logit_lab.your_data.statistics.goodness import Goodness, RatioTest


@dataclass(frozen=True, eq=False)
class Fits(Mapping[str, Fit]):
    """A held-out model gets its copy of the training rows only when it is chosen."""

    analysis: Analysis
    held_out: dict[str, Model]

    def __getitem__(self, name: str) -> Fit:
        best = self.analysis.best
        if name == "all_rows":
            return best
        return replace(self.held_out[name], rows=best.rows.with_rows(~self.analysis.test))

    def __iter__(self) -> Iterator[str]:
        return iter(["all_rows", *self.held_out])

    def __len__(self) -> int:
        return 1 + len(self.held_out)


def results(reading: Reading, analysis: Analysis | None, words: Words) -> Results:
    reading = analysis.reading if analysis else reading
    test = analysis.test if analysis else np.zeros(len(reading.row_numbers), dtype=bool)
    rows = Rows(reading.dataset, test, reading.label, reading.row_numbers)
    tables = {"left_out": _left_out(reading, words)} if reading.left_out_rows else {}
    turn = partial(costs.turn, costs.fit_bytes(reading.dataset))
    if analysis is None:
        return Results(rows, tables=tables, is_private=True, turn=turn)
    held_out = analysis.on_held_out_rows
    tables["coefficients"] = _coefficients(analysis)
    tables["odds_ratios"] = _odds_ratios(analysis)
    tables["test_metrics"] = _metrics({"held_out": held_out, "all": analysis.on_all_rows})
    fits = Fits(analysis, held_out.models if held_out else {})
    return Results(rows, fits, tables, is_private=True, turn=turn)


def model_tests(goodness: Goodness, terms: Mapping[str, RatioTest]) -> dict[str, Any]:
    """One number a row. Those of the whole model have no term."""
    kind = "grouped_" if goodness.groups else ""
    numbers = [
        (f"{kind}deviance", "", goodness.deviance),
        ("residual_degrees_of_freedom", "", goodness.degrees),
        (f"{kind}null_deviance", "", goodness.null_deviance),
        ("null_degrees_of_freedom", "", goodness.null_degrees),
        (f"{kind}aic", "", goodness.aic),
        ("mcfadden_r2", "", goodness.mcfadden),
        ("nagelkerke_r2", "", goodness.nagelkerke),
    ]
    for term, test in [("", goodness.test), *terms.items()]:
        numbers += [
            ("likelihood_ratio", term, test.chi_squared),
            ("degrees_of_freedom", term, test.degrees),
            ("p_value", term, test.p),
        ]
    return dict(zip(("statistic", "term", "value"), map(list, zip(*numbers, strict=True)), strict=True))


def _coefficients(analysis: Analysis) -> dict[str, Any]:
    found, (first, *others) = analysis.coefficients, analysis.best.rows.class_names
    terms = ["bias", *(effect.name for effect in found.effects)]
    numbers: dict[str, Any] = {"weight": found.weights}
    powers = {"odds_ratio": found.weights}
    if not found.withheld:
        low, high = found.interval
        numbers |= {"standard_error": found.errors, "z": found.z, "p_value": found.p}
        numbers |= {"weight_low": low, "weight_high": high}
        powers |= {"odds_ratio_low": low, "odds_ratio_high": high}
    if profile := analysis.weights_profile:
        powers |= {"odds_ratio_profile_low": profile[0], "odds_ratio_profile_high": profile[1]}
    if (found.steps != 1).any():
        numbers["step"] = np.broadcast_to(found.steps, found.weights.shape)
        powers |= {f"step_{name}": power * found.steps for name, power in powers.items()}
    for name, power in powers.items():
        with np.errstate(over="ignore"):
            numbers[name] = np.where(np.isfinite(power), np.exp(power), np.nan)
        numbers[name][0] = np.nan
    if analysis.generative is not None:
        numbers["gaussian_weight"] = analysis.generative
    return {
        "class": [name for name in others for _ in terms],
        "against": [first] * found.weights.size,
        "term": terms * len(others),
        "baseline": ["", *(effect.baseline or "" for effect in found.effects)] * len(others),
        **{name: values.T.ravel() for name, values in numbers.items()},
        "penalty": [analysis.best.l2] * found.weights.size,
        "note": ["" if finite else "no finite weight" for finite in np.isfinite(found.weights).T.flat],
    }


def _odds_ratios(analysis: Analysis) -> dict[str, Any]:
    """The forest plot of each class."""
    rows = []
    for k, name in enumerate(analysis.best.rows.class_names[1:]):
        forest = forest_of(analysis, k)
        for tree in forest.trees:
            row: dict[str, Any] = {"class": name, "effect": figures.compared(tree.effect)}
            for kind, ratio in (("adjusted", tree.adjusted), ("crude", tree.crude or Ratio(np.nan))):
                with np.errstate(over="ignore"):
                    ends = np.where(np.isfinite(astuple(ratio)), np.exp(astuple(ratio)), np.nan)
                row |= dict(zip((kind, f"{kind}_low", f"{kind}_high"), ends, strict=True))
            rows.append(row | {"interval": forest.method or ""})
    return {name: [row[name] for row in rows] for name in rows[0]}


def _metrics(comparisons: Mapping[str, Comparison | None]) -> dict[str, Any]:
    rows = [
        {"model": model, "rows": which, **vars(metrics)}
        for which, comparison in comparisons.items()
        if comparison
        for model, metrics in comparison.results.items()
        if isinstance(metrics, Metrics)
    ]
    return {name: [row[name] for row in rows] for name in rows[0]}


def _left_out(reading: Reading, words: Words) -> dict[str, Any]:
    """Every row: the notes on the page quote only the first few."""
    groups, reasons = reading.left_out_rows, list[str]()
    for group in groups:
        reasons += [words.sentence(group.reason)] * len(group.rows)
    return {"row_in_file": [number for group in groups for number in group.rows], "reason": reasons}
