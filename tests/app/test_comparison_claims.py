"""The views `adjusting` and `tests` and their units, against published figures and statsmodels."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy.stats import binom, chi2, kstest

from logit_lab.data import Dataset, read_dataset
from logit_lab.engine.scene import Upload
from logit_lab.engine.words import CONTENT, Problem
from logit_lab.stage.film import encode
from tests.app.test_contract import case_of, copy_scripts, faults, play
from tests.app.test_statistics_claims import needs_node, one_column, printed
from tests.films import film_request, said, values_at

ADJUSTING, TESTS = "statistics/adjusting", "statistics/tests"


def counted(counts):
    """An upload from counts by group, side and class."""
    rows = np.repeat(list(np.ndindex(np.shape(counts))), np.ravel(counts), axis=0)
    return Upload(Dataset(rows[:, [1, 0]].astype(float), rows[:, 2], ("x", "g"), ("no", "yes")), str(counts))


def glm(formula, counts):
    cells = [(g, x, *counts[g, x]) for g, x in np.ndindex(counts.shape[:2]) if counts[g, x].any()]
    table = pd.DataFrame(cells, columns=["g", "x", "no", "yes"])
    return smf.glm(f"yes + no ~ {formula}", table, family=sm.families.Binomial()).fit(tol=1e-12)


def test_the_published_figures_for_berkeley():
    result = film_request(ADJUSTING, "interaction=on").result()
    found, values = result.tables["odds_ratios"], result.film.values
    rows = np.column_stack([found[name] for name in ("odds_ratio", "wald_95_low", "wald_95_high")])
    assert rows[:2].ravel() == pytest.approx([1.841, 1.624, 2.087, 0.905, 0.772, 1.060], abs=5e-4)
    assert (rows[2, 0], values["drop"], values["degrees"]) == pytest.approx((0.349, 20.204, 5), abs=5e-4)
    assert [low < 1 < high for _, low, high in rows[2:]] == [False, *[True] * 5]
    assert values["tables"][0].sum() == 4526


@pytest.mark.parametrize("notch", [0, 13, 25, 50])
@pytest.mark.parametrize("language", ["en", "zh", "vi"])
def test_swapping_keeps_each_share_and_has_the_odds_ratios_of_statsmodels(notch, language):
    values = film_request(ADJUSTING, language=language).result().film.values
    real, counts = values["tables"][[0, notch]]
    assert counts.sum(axis=(0, 2)) == pytest.approx(real.sum(axis=(0, 2)))
    assert counts[..., 1] / counts[..., 0] == pytest.approx(real[..., 1] / real[..., 0])
    expected = [np.exp(glm(formula, counts).params["x"]) for formula in ("x", "x + C(g)")]
    assert values["ratios"][notch] == pytest.approx(expected)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seed", range(40))
def test_sparse_tables_agree_with_statsmodels_or_have_no_finite_answer(seed):
    random = np.random.default_rng(seed)
    counts = random.integers(1, 9, (3, 2, 2)) * (random.random((3, 2, 2)) < 0.6)
    counts[range(3), [0, 1, 0], [0, 1, 1]] += 1
    values = values_at(ADJUSTING, "data=upload", counted(counts))
    for ratio, interval, formula in zip(
        values["ratios"][0], values["intervals"], ("x", "x + C(g)"), strict=True
    ):
        fit = glm(formula, counts)
        if interval:
            assert [ratio, *interval] == pytest.approx(
                np.exp([fit.params["x"], *fit.conf_int().loc["x"]]), 1e-4
            )
        elif ratio == "–":
            assert glm("C(g)", counts).deviance == pytest.approx(fit.deviance, abs=1e-6)
        else:
            assert fit.params["x"] * {0: -1, "∞": 1}[ratio] > 10
    assert values["drop"] == pytest.approx(fit.deviance, abs=1e-5)
    assert values["degrees"] == fit.df_resid


def test_text_columns_of_an_upload_are_found_and_can_be_chosen(tmp_path):
    random = np.random.default_rng(0)
    levels = {"ward": list("abcd"), "drug": ["new", "old"], "smoker": [0, 1], "cured": ["no", "yes"]}
    table = pd.DataFrame(
        {"age": random.normal(size=300)} | {k: random.choice(v, 300) for k, v in levels.items()}
    )
    table.to_csv(tmp_path / "trial.csv", index=False)
    upload = Upload(read_dataset(tmp_path / "trial.csv", label="cured"), "trial")
    table["y"] = 1 * (table.cured == "yes")
    for query, side, group in (("", "drug", "ward"), ("features=5,4", "smoker", "drug")):
        values = values_at(ADJUSTING, f"data=upload&{query}", upload)
        x = 1 * (table[side].astype(str) == values["sides"][1].removeprefix(f"{side} = "))
        fit = smf.logit(f"y ~ x + {group}", table.assign(x=x)).fit(disp=0)
        assert (values["column"], values["ratios"][0][1]) == (group, pytest.approx(np.exp(fit.params["x"])))
        assert values["sides"] == [f"{side} = {level}" for level in levels[side]]
        assert values["groups"] == levels[group]


def test_an_upload_with_one_column_of_groups_is_refused():
    with pytest.raises(Problem, match="no_groups"):
        film_request(ADJUSTING, "data=upload", one_column([0, 1, 0, 1], [0, 0, 1, 1])).result()


@needs_node
def test_what_is_printed_as_the_choices_are_swapped(tmp_path):
    shown = printed(tmp_path, ADJUSTING, "", [f"swap={k / 50}" for k in range(51)])
    for k, screen in enumerate(shown):
        top, bottom, ratio = map(float, re.findall(r"[\d.]+", screen["formula"][0]))
        assert f"{top / bottom:.2f}" == f"{ratio:.2f}"
        assert ("Imagined" in screen["reading"], "alike" in screen["reading"]) == (k > 0, k == 25)
    assert "**0.86** overall" in shown[25]["reading"]


@needs_node
def test_empty_cells_leave_every_name_and_number_in_place(tmp_path):
    tables = [
        [[[3, 0], [0, 4]], [[2, 0], [0, 1]]],
        [[[3, 2], [0, 0]], [[0, 0], [1, 4]]],
        [[[0, 2], [3, 0]]] * 2,
    ]
    queries = [f"data=upload&{more}" for more in ("", "swap=0.5&split=0", "interaction=on")]
    requests = [film_request(ADJUSTING, query, counted(counts)) for counts in tables for query in queries]
    cases = [case_of(request, encode(request.result().film)) for request in requests]
    assert [fault for played in play(cases, copy_scripts(tmp_path)) for fault in faults(*played)] == []


def test_the_published_figures_for_the_beetles():
    values = values_at(TESTS)
    assert (values["small_deviance"], values["big_deviance"]) == pytest.approx((11.232, 3.195), abs=5e-4)


@pytest.mark.parametrize("data", ["beetles", "challenger", "breast_cancer"])
@pytest.mark.parametrize(
    ("models", "degrees"), [("flat_line", (0, 1)), ("line_curve", (1, 2)), ("line_cubic", (1, 3))]
)
def test_the_test_and_the_residuals_are_those_of_statsmodels(data, models, degrees):
    request = film_request(TESTS, f"data={data}&models={models}")
    result, rows = request.result(), request.scene.train
    counts = pd.crosstab(rows.X[:, 0], rows.y)
    x = ((counts.index - rows.X.mean()) / rows.X.std()).to_numpy()
    small, big = (
        sm.GLM(counts[[1, 0]].to_numpy(), np.vander(x, d + 1), sm.families.Binomial()).fit() for d in degrees
    )
    drop, added = small.deviance - big.deviance, degrees[1] - degrees[0]
    found = [column[0] for column in result.tables["goodness"].values()]
    assert found == pytest.approx([small.deviance, big.deviance, drop, added, chi2.sf(drop, added)], 1e-5)
    if data == "beetles":
        assert result.tables["residuals"]["pearson_smaller"] == pytest.approx(small.resid_pearson, 1e-5)
        assert result.tables["residuals"]["pearson_bigger"] == pytest.approx(big.resid_pearson, 1e-5)
        assert kstest(result.film.values["drops"], chi2(added).cdf).statistic < 0.06


def test_a_separable_sample_gets_no_chi_squared_p_value():
    hump = one_column(range(9), [0, 0, 0, 1, 1, 1, 0, 0, 0])
    for models, last in (("flat_line", "chi_squared"), ("line_curve", "separable")):
        assert (
            said(values_at(TESTS, f"data=upload&models={models}", hump)["reading"])[-1] == f"reading.{last}"
        )


def test_the_units_quote_their_pictures():
    def quotes(unit, *figures):
        text = (CONTENT / "en" / "course" / f"{unit}.md").read_text("utf-8")
        assert [figure for figure in figures if figure not in text] == []

    values = values_at(ADJUSTING, "interaction=on")
    counts, (crude, adjusted, a, *others) = values["tables"][0], values["ratios"][0]
    odds = counts[..., 1].sum(axis=0) / counts[..., 0].sum(axis=0)
    figures = (*odds, adjusted, np.log(crude), np.log(adjusted), a, min(others), max(others))
    quotes("adjusting", *(f"{figure:.2f}" for figure in figures))
    assert counts[:2].sum(axis=(0, 2)) / counts.sum(axis=(0, 2)) == pytest.approx([0.07, 0.5], abs=0.02)
    values = values_at(TESTS)
    beyond = np.sum(values["drops"] >= values["drop"])
    quotes("tests", f"{values['small_deviance']:.1f}", f"{values['big_deviance']:.1f}", f"{values['p']:.4f}")
    quotes("tests", f"Only {beyond} of the 1,000", f"the p-value is {binom.sf(8, 10, 0.5):.2f}")
    assert np.median(values["drops"]) < 1
