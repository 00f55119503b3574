"""Building and comparing models of a visitor's table, and their picture, held against statsmodels."""

import json
import random
import re
from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from logit_lab.core.features import polynomial
from logit_lab.data.reader import build_dataset, read_table
from logit_lab.engine.cache import ByteCache
from logit_lab.engine.words import Problem, languages
from logit_lab.export import own_table
from logit_lab.export.script import as_script
from logit_lab.lecture.check import faults_of_pictures
from logit_lab.lecture.editing import file_of, with_view
from logit_lab.lecture.file import read_lecture
from logit_lab.stage.film import Say
from logit_lab.your_data.loaded_table import LoadedTable
from logit_lab.your_data.model import ModelChoices, Pinned, pin
from logit_lab.your_data.picture import make_picture
from logit_lab.your_data.picture.view import request_for
from logit_lab.your_data.read_result import ReadingChoices, ReadResult, Source
from logit_lab.your_data.statistics.forest import forest_of
from logit_lab.your_data.statistics.prediction import predict
from logit_lab.your_data.verdict import compare
from tests.app.test_statistics import BEETLES, CHALLENGER, INPUTS, TABLES, WORDS, invented, read, shown, text
from tests.own_tables import analyse

smf = pytest.importorskip("statsmodels.formula.api", reason="statsmodels is the oracle")
sm = pytest.importorskip("statsmodels.api")
PRODUCTS = (("age", "town"), ("dose", "dose"))
FORMULA = "y ~ age * town + dose + I(dose**2)"


def logit(formula, table):
    return smf.logit(formula, table).fit(disp=False, tol=1e-12)


def drawn(reading, **choices):
    model = ModelChoices(**choices)
    picture = make_picture(analyse(reading, model.l2, model.products), model)
    panel = picture.made.panels[0]
    return picture, picture.made.values | panel.values


def smoking():
    cities = sm.datasets.china_smoking.load_pandas().data
    cells = [(city, *name.split("_")[1::2], n) for city, row in cities.iterrows() for name, n in row.items()]
    return pd.DataFrame(cells, columns=["city", "smoking", "cancer", "n"])


def test_products_agree_with_statsmodels_in_weights_tests_and_stated_effects():
    table = invented()
    analysis = analyse(
        read(table, steps={"age": 10}), products=(*PRODUCTS, ("town", "town"), ("age", "gone"))
    )
    theirs = logit(FORMULA, table)
    assert analysis.products == PRODUCTS
    assert_allclose(analysis.goodness.aic, theirs.aic)
    assert_allclose(np.sort(analysis.coefficients.z[:, 0]), np.sort(theirs.tvalues), rtol=1e-6)
    for name, smaller in (("age, age × town", "town + dose + I(dose**2)"), ("dose²", "age * town + dose")):
        rise = 2 * (theirs.llf - logit(f"y ~ {smaller}", table).llf)
        assert analysis.term_tests[name].chi_squared == pytest.approx(rise)
    found = analysis.ratios
    assert len(found.effects) == 4 + 3 * 2 + 2
    for j, effect in enumerate(found.effects, start=1):
        row = {"age": 0.0, "town": "a", "dose": 0.0} | dict(effect.at)
        before = effect.baseline or row[effect.column]
        after = effect.category or before + effect.step * effect.unit
        pair = pd.DataFrame([row | {effect.column: value} for value in (before, after)])
        test = theirs.t_test(np.diff(theirs._transform_predict_exog(pair)[0], axis=0))
        ours = np.array([found.weights[j, 0], found.errors[j, 0]]) * effect.step
        assert_allclose(ours, [test.effect.item(), test.sd.item()], rtol=1e-6)
    new = pd.DataFrame({"age": [52], "town": ["c"], "dose": [-0.4]})
    assert_allclose(predict(analysis, [52, "c", -0.4]).probabilities[1], theirs.predict(new))


def test_with_a_product_the_sentences_state_their_values():
    page = text(shown(read(invented()), products=PRODUCTS))
    assert "held equal" not in page
    assert re.search(r"At town = \w: Where \*\*age\*\* is higher", page)


def test_crude_odds_ratios_are_those_of_each_column_alone():
    table = invented(rows=3000)
    forest = forest_of(analyse(read(table)))
    assert forest.method == "wald"
    for tree in forest.trees:
        theirs, effect = logit(f"y ~ {tree.effect.column}", table), tree.effect
        name = f"town[T.{effect.category}]" if effect.category else effect.column
        expected = np.array([theirs.params[name], *theirs.conf_int().loc[name]]) * effect.step
        assert_allclose(list(vars(tree.crude).values()), expected, rtol=1e-6)


@pytest.mark.parametrize("rows", [30, 45, 400])
def test_each_end_of_a_profile_interval_raises_the_deviance_by_3_84(rows):
    reading = read(invented(rows=rows), features=["age", "dose"])
    analysis, X, y = analyse(reading, products=[("age", "dose")]), reading.dataset.X, reading.dataset.y
    inputs = np.column_stack([np.ones(rows), X, X.prod(axis=1)])
    for ends in analysis.weights_profile:
        for j, end in enumerate(ends[:, 0]):
            fixed = sm.GLM(y, np.delete(inputs, j, 1), sm.families.Binomial(), offset=end * inputs[:, j])
            assert fixed.fit().deviance - analysis.goodness.deviance == pytest.approx(3.8415, abs=2e-3)


def test_the_profile_is_named_where_it_differs_and_only_there():
    page = text(shown(read(CHALLENGER)))
    assert all(part in page for part in ("0.641 to 0.980", "0.597 to 0.941", "profile-likelihood"))
    assert drawn(read(CHALLENGER))[0].forest.method == "profile"
    assert "profile" not in text(shown(read(BEETLES, label="killed", trials="beetles", steps={"dose": 0.01})))


def test_the_curves_are_the_reported_model_at_the_stated_values():
    table = invented(rows=2000)
    picture, values = drawn(read(table), products=PRODUCTS, along="age", held={"dose": 0.7, "town": "z"})
    assert (picture.split, picture.held) == ("town", {"dose": 0.7})
    lines = values["fitted"].columns
    rows = pd.DataFrame({"age": lines["x"], "town": np.array([*"abcd"])[lines["series"]], "dose": 0.7})
    assert_allclose(lines["y"], logit(FORMULA, table).predict(rows), rtol=1e-6)


def test_smoking_in_china_is_drawn_by_city_and_split_by_smoking():
    table = smoking()
    picture, values = drawn(read(table, label="cancer", count="n"))
    assert (picture.along, picture.split) == ("city", "smoking")
    assert "smoking" in values["sum"]
    cells = table.pivot_table("n", ["smoking", "city"], "cancer").reset_index()
    theirs = smf.glm("yes + no ~ city + smoking", cells, family=sm.families.Binomial()).fit()
    assert_allclose(np.sort(values["fitted"].columns["y"]), np.sort(theirs.fittedvalues), rtol=1e-6)
    assert_allclose(np.sort(values["shares"].columns["y"]), np.sort(cells.yes / (cells.yes + cells.no)))


def test_each_of_several_classes_has_a_curve():
    table = invented(3)
    picture, values = drawn(read(table), along="dose")
    lines, theirs = values["fitted"].columns, smf.mnlogit("y ~ age + town + dose", table).fit(disp=False)
    rows = pd.DataFrame({"dose": lines["x"][lines["series"] == 0], **picture.held})
    assert_allclose(lines["y"].reshape(3, -1).T, theirs.predict(rows), rtol=1e-6)


def test_the_plane_has_the_model_of_every_row_and_draws_a_sample():
    table = invented(rows=3000)
    picture, values = drawn(read(table), products=[("age", "dose")], along="dose", split="age")
    model, theirs = values["model"], logit("y ~ age * dose + town", table)
    spots = (table[["dose", "age"]].to_numpy() - model["centre"]) / model["scale"]
    z = polynomial(spots, model["powers"]) @ model["weights"]
    assert_allclose(1 / (1 + np.exp(-z[:, 0])), theirs.predict(table.assign(**picture.held)), rtol=1e-6)
    assert (values["crowd"], Say("sampled") in values["reading"]) == (600, True)
    assert f"{theirs.params['town[T.d]']:.3f} [town = d]" in values["sum"].replace("\u00a0", " ")


def test_the_plane_says_where_the_boundary_is_or_that_there_is_none():
    upright = drawn(read(INPUTS / "num_vertical_boundary.csv"))[1]
    assert (upright["feature"], upright["crossing"]) == ("x1", pytest.approx(3.5))
    assert Say("no_boundary") in drawn(read(INPUTS / "num_xor_no_boundary.csv"))[1]["reading"]
    square = pd.DataFrame([(a, b, int(a * b > 0)) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2)])
    assert drawn(read(square.set_axis([*"aby"], axis=1)))[1]["reading"] == [Say("no_boundary")]


@pytest.mark.parametrize("products", [(), (("age", "dose"),), (("age", "town"),)])
def test_the_script_equals_the_page_when_a_separating_baseline_moves(capsys, products):
    table = invented()
    table.loc[table.town == "a", "y"] = 0
    results = own_table.results(reading := read(table), analyse(reading, products=products), WORDS)
    exec(as_script(results.rows, results.fits["all_rows"]), {"__name__": "__main__"})
    printed = dict(re.findall(r"weight of '(.*)': (.*)", capsys.readouterr().out))
    page = pd.DataFrame(results.tables["coefficients"]).set_index("term").weight
    assert list(printed) == list(page.index)
    finite = np.isfinite(page)
    assert all("town = a" in term for term in page.index[~finite])
    assert_allclose(pd.Series(printed).astype(float)[finite], page[finite], rtol=1e-5)


@pytest.mark.parametrize("classes", [2, 3])
def test_nested_models_get_their_likelihood_ratio_test(classes):
    table = invented(classes)
    small = analyse(read(table, features=["age", "town"], baselines={"town": "c"}, steps={"age": 3}))
    large = analyse(read(table), products=PRODUCTS)
    fits = [smf.mnlogit(formula, table).fit(disp=False) for formula in ("y ~ age + town", FORMULA)]
    for first, second in ((small, large), (large, small)):
        stored = Pinned.from_json(json.loads(json.dumps(asdict(pin(first)), allow_nan=False)))
        test = compare(stored, second).test
        assert stored == pin(first)
        assert_allclose(
            [test.chi_squared, test.degrees], [2 * (fits[1].llf - fits[0].llf), 5 * (classes - 1)]
        )
    assert_allclose([pin(small).aic, pin(small).log_likelihood], [fits[0].aic, fits[0].llf])


def test_a_column_with_gaps_is_tested_on_the_rows_that_are_left():
    table = invented().assign(dose=lambda table: table.dose.where(table.index % 9 > 0))
    small, large = analyse(read(table, features=["age"])), analyse(read(table, features=["age", "dose"]))
    fits, verdict = (
        [logit(f, table.dropna()) for f in ("y ~ age", "y ~ age + dose")],
        compare(pin(small), large),
    )
    assert verdict.kind == "refitted"
    assert_allclose(
        [verdict.test.chi_squared, verdict.pinned.aic], [2 * (fits[1].llf - fits[0].llf), fits[0].aic]
    )
    assert compare(pin(large), small).kind == "rows"


@pytest.mark.parametrize("language", languages())
def test_other_pairs_of_models_say_why_they_have_no_test(language):
    table = invented()
    pinned = pin(analyse(read(table, features=["age"])))
    for kind, reading, l2 in (
        ("same", read(table, features=["age"]), 0),
        ("not_nested", read(table, features=["dose", "town"]), 0),
        ("not_nested", read(table.assign(age=table.age**3)), 0),
        ("penalised", read(table), 0.1),
        ("outcome", read(table, label="town"), 0),
    ):
        verdict = compare(pinned, analyse(reading, l2))
        assert (verdict.kind, verdict.test) == (kind, None)
        assert "χ²" not in text(shown(reading, pinned=pinned, l2=l2, language=language))
    assert "χ²(4)" in text(shown(read(table), pinned=pinned, language=language))


def test_a_pinned_odds_ratio_is_given_for_the_present_models_step():
    table = invented()
    present = pin(analyse(read(table, features=["age"])))
    pinned = pin(analyse(read(table, features=["age"], steps={"age": 7})))
    (before,), (now,) = pinned.in_steps_of(present).ratios, present.ratios
    assert pinned.ratios[0][1] == "age +7" != before[1] == now[1]
    assert before[2:] == pytest.approx(now[2:])


def test_no_step_is_longer_than_its_whole_column():
    random = np.random.default_rng(0)
    table = pd.DataFrame({"discount": random.uniform(0, 0.25, 4000), "left": random.integers(2, size=4000)})
    assert pin(analyse(read(table, label="left"))).ratios[0][1] == "discount +0.01"


def test_a_new_row_outlasts_its_fold_and_uses_the_decimal_mark_of_the_table():
    table = read_table(invented().to_csv(index=False, sep=";", decimal=",").encode())
    reading = build_dataset(table)
    app = shown(reading, "predict", table=table)
    assert all("," in box.value for box in app.text_input)
    app.session_state["report_predict"] = False
    assert not app.text_input[1].set_value("1,250").run().text_input
    app.session_state["report_predict"] = True
    assert app.run().text_input[1].value == "1,250"
    analysis = analyse(reading)
    expected = predict(analysis, list((analysis.usual | {"dose": 1.25}).values()))
    assert f"{expected.probabilities[1]:.1%}" in text(app)


def test_a_lecture_holds_the_picture_and_the_forest_plot():
    reading = read(TABLES / "rare_category_separates.csv", baselines={"purpose": "wedding"})
    model = ModelChoices(products=(("income", "income"),), split="purpose")
    lecture = read_lecture(file_of(with_view(None, request_for(reading, model, "en"), "Mine")))
    (moment,) = lecture.moments
    assert not faults_of_pictures(lecture)
    film = moment.request(moment.revealed, "en").film(ByteCache(0))
    assert film == make_picture(analyse(reading, products=model.products), model).film
    with pytest.raises(Problem, match="other_columns"):
        moment.request(moment.revealed | {"model": '{"label": "y", "columns": []}'}, "en").result()


@pytest.mark.slow
def test_every_awkward_file_has_a_picture_whatever_is_chosen():
    for path in sorted(INPUTS.iterdir()):
        if path.name.startswith(("names_", "num_", "sep_")) and path.name != "num_single_class.csv":
            reading, seeded = read(path), random.Random(path.name)
            loaded = LoadedTable(ReadResult(ReadingChoices(Source.of("file", b""))), reading)
            for count in (0, 0, 1, 2):
                along, split, *names = seeded.choices(reading.features, k=2 + 2 * count)
                products = tuple(zip(names[::2], names[1::2], strict=True))
                model = ModelChoices(products, seeded.choice([0, 0, 0.1]), along, split)
                if picture := loaded.picture(model):
                    assert (picture.along, json.loads(picture.film)["panels"][1]["name"]) == (along, "forest")
                    assert json.dumps(asdict(pin(loaded.analysis(model))), allow_nan=False)
                assert picture or products, path.name


def test_a_copy_of_the_rows_is_made_only_if_the_budget_has_room():
    reading, asked = read(invented()), []
    loaded = LoadedTable(ReadResult(ReadingChoices(Source.of("file", b""))), reading)
    loaded.claim = lambda held, working: asked.append(held) or held == 0
    assert loaded.analysis(ModelChoices(PRODUCTS)) is None
    assert loaded.analysis(ModelChoices()).best.rows is reading.dataset
    assert asked == [analyse(reading, products=PRODUCTS).best.rows.X.nbytes, 0]
