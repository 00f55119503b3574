"""The statistics of a visitor's own table, held against statsmodels, and the report that shows them."""

import gc
import re
import tracemalloc
from html import unescape
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from streamlit.testing.v1 import AppTest

from logit_lab.core import fit_logistic
from logit_lab.dashboard.your_data.report import FOLDED
from logit_lab.data.reader import build_dataset, read_table
from logit_lab.engine.words import Words, languages
from logit_lab.export import own_table
from logit_lab.export.script import as_script
from logit_lab.your_data import figures
from logit_lab.your_data.loaded_table import LoadedTable
from logit_lab.your_data.model import ModelChoices
from logit_lab.your_data.read_result import ReadingChoices, ReadResult, Source
from logit_lab.your_data.statistics import goodness
from logit_lab.your_data.statistics.calibration import calibrate
from logit_lab.your_data.statistics.prediction import predict
from tests.own_tables import analyse

TABLES, INPUTS = (Path(__file__).parents[1] / name for name in ("tables", "inputs"))
WORDS = Words("en", ("your_data", "statistics"))
BEETLES = pd.DataFrame(
    {
        "dose": [1.6907, 1.7242, 1.7552, 1.7842, 1.8113, 1.8369, 1.8610, 1.8839],
        "beetles": [59, 60, 62, 56, 63, 59, 62, 60],
        "killed": [6, 13, 18, 28, 52, 53, 61, 60],
    }
)
DAMAGED = [53, 57, 58, 63, 70, 70, 75]
SOUND = [66, 67, 67, 67, 68, 69, 70, 70, 72, 73, 75, 76, 76, 78, 79, 81]
CHALLENGER = pd.DataFrame({"temperature": DAMAGED + SOUND, "damage": [1] * 7 + [0] * 16})


@pytest.fixture(scope="module")
def sm():
    return pytest.importorskip("statsmodels.api", reason="statsmodels is the oracle")


def read(source, **options):
    content = source.read_bytes() if isinstance(source, Path) else source.to_csv(index=False).encode()
    return build_dataset(read_table(content), **options)


def invented(classes=2, rows=400):
    random = np.random.default_rng(1)
    X, group = random.normal(size=(rows, 2)), random.integers(0, 4, rows)
    z = X @ random.normal(size=(2, classes)) + 0.5 * random.normal(size=(4, classes))[group]
    y = (z + random.gumbel(size=z.shape)).argmax(axis=1)
    return pd.DataFrame(
        {"age": 40 + 9 * X[:, 0], "town": np.array([*"abcd"])[group], "dose": X[:, 1], "y": y}
    ).round(4)


def mnlogit(sm, X, y):
    return sm.MNLogit(y, np.column_stack([np.ones(len(y)), X])).fit(disp=False)


@pytest.mark.parametrize("classes", [2, 3])
def test_weights_and_tests_agree_with_statsmodels(sm, classes):
    chi2 = pytest.importorskip("scipy.stats").chi2
    reading = read(invented(classes))
    X, y, analysis = reading.dataset.X, reading.dataset.y, analyse(reading)
    theirs, found, fit = mnlogit(sm, X, y), analysis.coefficients, analysis.goodness
    assert_allclose([found.weights, found.errors], [theirs.params, theirs.bse], rtol=1e-7)
    assert_allclose(found.p, theirs.pvalues, rtol=1e-6)
    assert_allclose(np.array(found.interval).T, theirs.conf_int(), rtol=1e-6)
    assert_allclose(
        [fit.deviance, fit.aic, fit.mcfadden, fit.test.chi_squared, fit.test.degrees, fit.test.p],
        [-2 * theirs.llf, theirs.aic, theirs.prsquared, theirs.llr, theirs.df_model, theirs.llr_pvalue],
        rtol=1e-5,
    )
    for term in reading.terms:
        smaller, test = mnlogit(sm, np.delete(X, term.indices, axis=1), y), analysis.term_tests[term.column]
        rise, degrees = 2 * (theirs.llf - smaller.llf), theirs.df_model - smaller.df_model
        assert_allclose(
            [test.chi_squared, test.degrees, test.p], [rise, degrees, chi2.sf(rise, degrees)], 1e-6
        )


def test_the_challenger_flights():
    analysis = analyse(read(CHALLENGER))
    assert_allclose(analysis.coefficients.errors[:, 0], [7.3786, 0.1082], atol=1e-4)
    assert analysis.term_tests["temperature"].chi_squared == pytest.approx(7.952, abs=1e-3)
    assert analysis.goodness.nagelkerke == pytest.approx(0.413, abs=1e-3)
    cold = predict(analysis, [31])
    assert (round(cold.probabilities[1], 4), round(cold.low[1], 2)) == (0.9996, 0.80)
    assert cold.method == "profile"
    assert (cold.outside, predict(analysis, [60]).outside) == (("temperature",), ())


def test_successes_out_of_trials_get_the_grouped_deviance(sm):
    analysis = analyse(read(BEETLES, label="killed", trials="beetles"))
    outcomes = np.column_stack([BEETLES.killed, BEETLES.beetles - BEETLES.killed])
    theirs = sm.GLM(outcomes, sm.add_constant(BEETLES.dose), sm.families.Binomial()).fit(tol=1e-13)
    found, fit = analysis.coefficients, analysis.goodness
    assert_allclose([found.weights[:, 0], found.errors[:, 0]], [theirs.params, theirs.bse], rtol=1e-6)
    assert_allclose(
        [fit.deviance, fit.degrees, fit.null_deviance, fit.aic],
        [theirs.deviance, theirs.df_resid, theirs.null_deviance, theirs.aic],
    )
    assert (fit.groups, round(fit.deviance, 3), found.effects[0].step) == (8, 11.232, 0.01)


@pytest.mark.parametrize("l2", [0, 0.1])
def test_a_column_of_counts_equals_its_rows_written_out(l2):
    table = pd.read_csv(TABLES / "counts_freq.csv")
    counted = analyse(read(table, label="Passed", count="Freq"), l2)
    written = analyse(
        read(table.loc[table.index.repeat(table.Freq)].drop(columns="Freq"), label="Passed"), l2
    )
    assert_allclose(counted.coefficients.weights, written.coefficients.weights, rtol=1e-8)
    if not l2:
        assert_allclose(counted.coefficients.errors, written.coefficients.errors, rtol=1e-8)
        assert vars(counted.goodness) == pytest.approx(vars(written.goodness))
        assert vars(counted.term_tests["Course"]) == pytest.approx(vars(written.term_tests["Course"]))


@pytest.mark.parametrize(("town", "outcome"), [("a", 0), ("a", 1), ("c", 0), ("d", 1)])
def test_a_separating_category_leaves_the_rest_alone(sm, town, outcome):
    table = invented()
    table.loc[table.town == town, "y"] = outcome
    analysis, rest = analyse(read(table)), read(table[table.town != town]).dataset
    found, theirs = analysis.coefficients, mnlogit(sm, rest.X, rest.y)
    finite, names = np.isfinite(found.weights[:, 0]), ["bias", *(effect.name for effect in found.effects)]
    assert [category.name for category in analysis.separating] == [f"town = {town}"]
    assert found.weights[names.index(f"town = {town}"), 0] == (np.inf if outcome else -np.inf)
    assert tuple(np.array(names)[finite][1:]) == rest.feature_names
    assert_allclose([found.weights[finite], found.errors[finite]], [theirs.params, theirs.bse], rtol=1e-7)
    assert analysis.goodness.deviance == pytest.approx(-2 * theirs.llf)
    inside, outside = predict(analysis, [40, town, 0]), predict(analysis, [40, "b", 0])
    assert inside.probabilities[outcome] == 1
    assert (np.isnan(inside.low).all(), np.isnan(outside.low).any()) == (True, False)


def test_one_separating_row_among_many(sm):
    table = invented(rows=30_000).assign(flag=lambda table: (table.index == 7) * 1)
    found, rest = (
        analyse(read(table, label="y")).coefficients,
        read(table.drop(7).drop(columns="flag")).dataset,
    )
    theirs = mnlogit(sm, rest.X, rest.y)
    assert np.isinf(found.weights[-1, 0])
    assert_allclose([found.weights[:-1], found.errors[:-1]], [theirs.params, theirs.bse], rtol=1e-6)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("absent", "infinite"), [(2, 1), (0, 2)])
def test_a_category_that_lacks_one_of_three_classes(sm, absent, infinite):
    table = invented(3)
    reading = read(table[(table.town != "c") | (table.y != absent)])
    found = analyse(reading).coefficients
    # statsmodels heads for the same limit, and stops on the way.
    theirs = sm.MNLogit(reading.dataset.y, sm.add_constant(reading.dataset.X)).fit(disp=False, maxiter=20)
    finite = np.isfinite(found.weights)
    assert (~finite).sum() == infinite
    assert_allclose(found.weights[finite], theirs.params[finite], rtol=1e-5)
    assert_allclose(found.errors[finite], theirs.bse[finite], rtol=1e-4)


@pytest.mark.parametrize(
    ("name", "l2", "reason"),
    [
        ("sep_complete.csv", 0, "complete"),
        ("sep_quasi.csv", 0, "quasi"),
        ("sep_softmax_one_class.csv", 0, "quasi"),
        ("sep_near_but_overlapping.csv", 0, None),
        ("num_collinear.csv", 0, "collinear"),
        ("num_unscaled.csv", 0, None),
        ("base.csv", 0.1, "penalty"),
    ],
)
def test_standard_errors_are_withheld_with_the_reason(name, l2, reason):
    found = analyse(read(INPUTS / name), l2).coefficients
    assert (found.withheld, np.isnan(found.errors).all()) == (reason, reason is not None)


def test_a_redundant_column_adds_no_degree_of_freedom():
    table = invented()
    plain, doubled = analyse(read(table)), analyse(read(table.assign(twice=2 * table.age), label="y"))
    assert vars(doubled.goodness) == pytest.approx(vars(plain.goodness))
    assert doubled.term_tests["twice"].degrees == 0


def test_a_new_row_agrees_with_statsmodels(sm):
    reading = read(invented(), steps={"age": 10})
    X, y = reading.dataset.X, reading.dataset.y
    fit = sm.GLM(y, sm.add_constant(X), sm.families.Binomial()).fit(tol=1e-13)
    theirs, ours = fit.get_prediction([1, 5.2, 0, 1, 0, -0.4]), predict(analyse(reading), ["52", "c", -0.4])
    assert_allclose(ours.probabilities[1], theirs.predicted, rtol=1e-7)
    assert_allclose([ours.low[1], ours.high[1]], theirs.conf_int()[0], rtol=1e-6)


def test_a_new_row_of_three_classes_agrees_with_statsmodels(sm):
    reading, numdiff = read(invented(3)), pytest.importorskip("statsmodels.tools.numdiff")
    fit = mnlogit(sm, reading.dataset.X, reading.dataset.y)
    ours, flat = predict(analyse(reading), [52, "c", -0.4]), fit.params.ravel(order="F")

    def log_odds(parameters):
        f = fit.model.predict(parameters.reshape(2, -1).T, np.array([[1, 52, 0, 1, 0, -0.4]]))[0]
        return np.log(f / (1 - f))

    slopes = numdiff.approx_fprime(flat, log_odds, centered=True)
    reach = 1.959964 * np.sqrt(np.diag(slopes @ fit.cov_params() @ slopes.T))
    for f, side in ((ours.low, -1), (ours.probabilities, 0), (ours.high, 1)):
        assert_allclose(np.log(f / (1 - f)), log_odds(flat) + side * reach, rtol=1e-5)


@pytest.mark.parametrize("held_out", [True, False])
def test_metrics_agree_with_scikit_learn(held_out):
    metrics, bayes = (pytest.importorskip(f"sklearn.{name}") for name in ("metrics", "naive_bayes"))
    reading = read(TABLES / "naive_bayes_blank.csv")
    analysis, train, test = analyse(reading), reading.dataset, reading.dataset
    if held_out:
        train, test = train.with_rows(~analysis.test), test.with_rows(analysis.test)
    found = analysis.on_held_out_rows if held_out else analysis.on_all_rows
    numbers = bayes.GaussianNB(var_smoothing=0).fit(train.X[:, :2], train.y).predict_proba(test.X[:, :2])
    joint = (
        numbers * bayes.BernoulliNB().fit(train.X[:, 2:], train.y).predict_proba(test.X[:, 2:]) / train.counts
    )
    centre, scale = train.X.mean(axis=0), train.X.std(axis=0)
    logistic = fit_logistic((train.X - centre) / scale, train.y, l2=found.l2)
    for name, f in {
        "naive_bayes": joint[:, 1] / joint.sum(axis=1),
        "logistic": logistic.predict_proba((test.X - centre) / scale)[:, 1],
    }.items():
        scores = metrics.accuracy_score(test.y, f >= 0.5), metrics.log_loss(test.y, f)
        assert tuple(vars(found.results[name]).values()) == pytest.approx(
            (
                *scores,
                metrics.roc_auc_score(test.y, f),
                *metrics.recall_score(test.y, f >= 0.5, average=None)[::-1],
            )
        )


def test_calibration_agrees_with_scikit_learn_and_statsmodels(sm):
    random = np.random.default_rng(0)
    f = random.random(500) ** 3
    happened = random.random(500) < f
    ours, curve = calibrate(happened, f), pytest.importorskip("sklearn.calibration").calibration_curve
    assert_allclose([ours.observed, ours.predicted], curve(happened, f, n_bins=10, strategy="quantile"))
    wilson = sm.stats.proportion_confint(ours.observed * ours.rows, ours.rows, method="wilson")
    assert_allclose(ours.interval, wilson, atol=1e-12)


def test_an_analysis_keeps_no_copy_of_the_rows():
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(8000, 12)).round(3), columns=[*"abcdefghijkl"])
    reading = read(table.assign(y=random.integers(0, 2, 8000)))
    tracemalloc.start()
    analysis = analyse(reading)
    results = own_table.results(reading, analysis, WORDS)
    assert analysis.term_tests
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < reading.dataset.X.nbytes / 4
    assert len(results.fits["shared"].rows.y) == (~analysis.test).sum()


def test_the_exports_hold_the_new_numbers(capsys):
    reading = read(TABLES / "rare_category_separates.csv")
    results = own_table.results(reading, analysis := analyse(reading), WORDS)
    table = pd.DataFrame(results.tables["coefficients"]).set_index("term")
    assert_allclose(table.standard_error[:3], [1.66504, 0.0361813, 0.0992749], rtol=1e-5)
    assert table.note["purpose = wedding"] == "no finite weight"
    assert table.p_value["income"] == pytest.approx(3.62e-5, rel=1e-2)
    assert set(results.tables["test_metrics"]["rows"]) == {"all", "held_out"}
    tests = pd.DataFrame(own_table.model_tests(analysis.goodness, analysis.term_tests))
    assert tests.set_index(["statistic", "term"]).value["degrees_of_freedom", "purpose"] == 3
    for fit in reversed(list(results.fits.values())):
        capsys.readouterr()
        exec(as_script(results.rows, fit), {"__name__": "__main__"})
    printed = [float(text) for text in re.findall(r"weight of .*: (.*)", capsys.readouterr().out)]
    assert_allclose(printed[:-1], table.weight[:-1], rtol=1e-5)


def report_script(loaded, first, pinned, words):
    import streamlit as st

    from logit_lab.dashboard.your_data import report

    def change(**fields):
        st.session_state["model"] = st.session_state["model"].changed(**fields)

    model = st.session_state.setdefault("model", first)
    report.draw_lead(loaded, model, change, words)
    report.draw_comparison(loaded, model, pinned, words)
    report.draw(loaded, model, change, words)


def shown(reading, *opened, language="en", table=None, pinned=None, **choices):
    loaded = LoadedTable(ReadResult(ReadingChoices(Source.of("file", b"")), table=table), reading)
    arguments = (loaded, ModelChoices(**choices), pinned, Words(language, WORDS.files))
    app = AppTest.from_function(report_script, args=arguments, default_timeout=60)
    for name in opened:
        app.session_state[f"report_{name}"] = True
    assert not app.run().exception
    return app


def text(app):
    elements = [*app.markdown, *app.caption, *app.info, *app.warning]
    html = "".join(element.proto.body for element in app.get("html"))
    return " ".join(element.value for element in elements).replace("\\", "") + unescape(html)


def test_a_tiny_unit_gets_enough_digits_and_a_round_step():
    page = text(shown(read(TABLES / "odds_ratio_reads_one.csv")))
    for part in ("1.000082", "1.000045 to 1.000120", "per 10,000: 2.276", "1.561 to 3.319"):
        assert part in page
    assert "**income** is higher by 10,000, the odds are **2.28** times" in page


def test_a_chosen_step_is_spoken_in_the_units_of_the_file():
    page = text(shown(read(TABLES / "odds_ratio_reads_one.csv", steps={"income": 5000})))
    assert "**income** is higher by 5,000, the odds are **1.51** times" in page


def test_a_separating_baseline_is_named_and_replaced():
    page = text(shown(read(TABLES / "rare_category_separates.csv", baselines={"purpose": "wedding"})))
    assert "**purpose = wedding separates the classes:**" in page
    assert "The baseline of purpose is therefore car" in page


def test_folded_work_waits_until_it_is_opened_and_can_be_declined(monkeypatch):
    reading = read(invented())
    assert 'data-testid="metrics"' not in text(shown(reading))
    monkeypatch.setattr(goodness, "MOST_REFIT_WORK", 0)
    page = text(shown(reading, "goodness"))
    assert "too much for the server" in page
    assert "McFadden" in page


def test_a_typed_row_is_answered_or_refused():
    app = shown(read(CHALLENGER), "predict")
    app.session_state["report_predict"] = True
    assert "99.96%" in text(app.text_input[0].set_value("31").run())
    app.session_state["report_predict"] = True
    assert "cold" in app.text_input[0].set_value("cold").run().warning[0].value


@pytest.mark.parametrize("language", languages())
def test_every_section_is_drawn_in_every_language(language):
    shown(read(BEETLES, label="killed", trials="beetles"), *FOLDED, language=language)
    shown(read(invented(3)), *FOLDED, language=language, l2=0.1)


@pytest.mark.slow
def test_every_awkward_file_gets_a_whole_report():
    refused = ("num_single_class.csv",)
    for path in INPUTS.iterdir():
        if path.name.startswith(("names_", "num_", "sep_")) and path.name not in refused:
            reading = read(path)
            page = text(shown(reading, *FOLDED))
            assert all(name in page for name in reading.dataset.class_names), path.name
            assert not re.search(r"\b(nan|inf)\b", page), path.name


@pytest.mark.parametrize(
    ("weight", "written"),
    [(np.log(2), "2.000"), (-3e-4, "0.99970"), (2e-14, "1 + 2.00e−14"), (1000, "1.97e434"), (0, "1.000")],
)
def test_an_odds_ratio_of_any_size_is_written(weight, written):
    assert figures.odds_ratio(weight) == written
