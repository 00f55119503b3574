"""The page for a visitor's own table: what it reports, what it remembers and what it refuses."""

import re
from html import unescape
from pathlib import Path

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from logit_lab.core import separation
from logit_lab.dashboard.your_data.sources import edited_choices
from logit_lab.data import Dataset
from logit_lab.data.catalogue import load
from logit_lab.engine.words import Words
from logit_lab.export import own_table
from logit_lab.export.script import as_script
from logit_lab.export.spreadsheet import as_csv
from logit_lab.your_data import figures, loaded_table, workspace
from logit_lab.your_data.memory import costs
from logit_lab.your_data.read_result import ReadingChoices, Source, try_reading
from logit_lab.your_data.statistics.analysis import analyse
from logit_lab.your_data.statistics.optimum import optimum

ROOT = Path(__file__).parents[2]
INPUTS = ROOT / "tests" / "inputs"
WORDS = Words("en", ("your_data", "statistics"))
TABLES = ROOT / "tests" / "tables"
BASE_WEIGHTS = ["−10.657", "0.808", "0.958"]


@pytest.fixture
def app():
    return (
        AppTest.from_file(str(ROOT / "dashboard_only.py"), default_timeout=60)
        .run()
        .switch_page("pages/your_data.py")
        .run()
    )


def widget(kind, name):
    return next(widget for widget in kind if widget.key.startswith(f"{name}-"))


def choose(app, name, value):
    """In the folded controls for how the table is read."""
    app.session_state["read"] = True
    widget(app.run().selectbox, name).set_value(value)
    app.session_state["read"] = True
    assert not app.run().exception


def upload(app, name, content=None):
    content = (INPUTS / name).read_bytes() if content is None else content
    app.file_uploader[0].set_value((name, content, "text/csv")).run()
    assert not app.exception
    return app


def open_section(app, name):
    app.session_state[f"report_{name}"] = True
    assert not app.run().exception


def html(app):
    return "".join(element.proto.body for element in app.get("html"))


def column(app, table, index):
    body = re.search(
        rf'<div class="sheet" data-testid="{table}".*?<tbody>(.*?)</tbody>', html(app), re.DOTALL
    )[1]
    rows = (re.findall(r"<t[hd] [^>]*>(.*?)</t[hd]>", row, re.DOTALL) for row in body.split("</tr>"))
    return [unescape(cells[index]) for cells in rows if len(cells) > 1]


def invented(rows, features, classes, strength=1.0, seed=0):
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, features))
    y = (strength * X @ random.normal(size=(features, classes)) + random.gumbel(size=(rows, classes))).argmax(
        1
    )
    y[:classes] = range(classes)
    return Dataset(X, y, tuple(f"x{j}" for j in range(features)), tuple(f"c{k}" for k in range(classes)))


def test_the_example_stays_on_this_page(app):
    assert column(app, "coefficients", 0) == ["Bias b", "First exam", "Second exam"]
    choose(app, "read_positive_2", "fail")
    assert "upload" not in app.session_state


@pytest.mark.slow
def test_every_awkward_file_is_shown_or_refused_with_its_names_intact(app):
    for path in sorted(INPUTS.iterdir()):
        upload(app, path.name)
        assert bool(app.error) == (path.name in ("num_single_class.csv", "fmt_header_only.csv")), path.name
        if not app.error:
            dataset = app.session_state["upload"].dataset
            assert column(app, "coefficients", 0)[1 : 1 + dataset.X.shape[1]] == list(dataset.feature_names)
            assert all(name in unescape(html(app)) for name in dataset.class_names)


def test_a_failed_upload_leaves_the_previous_data_with_its_controls_and_can_be_dismissed(app):
    before = upload(app, "base.csv").session_state["upload"]
    upload(app, "num_single_class.csv")
    assert "only one class" in app.error[0].value
    assert app.session_state["upload"] is before
    assert column(app, "coefficients", 1) == BASE_WEIGHTS
    assert "Positive class" in html(app)
    assert not app.button(key="dismiss").click().run().error


def test_an_override_mends_a_failed_upload(app):
    upload(app, "first.csv", b"g,x\n" + b"".join(b"%d,%d.5\n" % (i % 3, i) for i in range(30)))
    choose(app, "read_role_1", "label")
    assert "looks continuous" in app.error[0].value
    choose(app, "read_role_0", "label")
    assert not app.error
    assert app.session_state["upload"].dataset.feature_names == ("x",)


def test_overrides_change_the_data_and_can_be_undone(app):
    first = upload(app, "base.csv").session_state["upload"].digest
    choose(app, "read_positive_2", "0")
    assert column(app, "coefficients", 1) == ["10.657", "−0.808", "−0.958"]
    assert app.session_state["upload"].digest != first
    for role, terms in (("unused", 2), ("number", 3)):
        choose(app, "read_role_1", role)
        assert len(column(app, "coefficients", 1)) == terms
    choose(app, "read_step_0", 10.0)
    assert column(app, "coefficients", 1)[1] == "−8.078"
    choose(app, "read_separator", ";")
    assert "Only one column" in app.error[0].value
    app.button(key="read_again").click().run()
    assert column(app, "coefficients", 1) == BASE_WEIGHTS
    assert app.session_state["upload"].digest == first


def test_a_column_becomes_categories_with_a_chosen_baseline(app):
    upload(app, "ranks.csv", (TABLES / "codes_as_factor.csv").read_bytes())
    number = app.session_state["workspace"].loaded.result.table.names.index("rank")
    choose(app, f"read_role_{number}", "categories")
    choose(app, f"read_baseline_{number}", "4")
    assert {"rank = 1", "rank = 2", "rank = 3"} < set(app.session_state["upload"].dataset.feature_names)


def test_a_guess_is_shown_with_its_reason_and_one_click_undoes_it(app):
    upload(app, "study.csv", (TABLES / "positive_control.csv").read_bytes())
    assert app.session_state["upload"].dataset.class_names[1] == "case"
    (guess,) = app.session_state["workspace"].loaded.result.guesses
    assert WORDS.message(guess.reason) in [text.value for text in app.markdown]
    app.button(key=f"undo_{guess.id}").click().run()
    assert app.session_state["upload"].dataset.class_names[1] == "control"


def test_the_positive_class_keeps_the_penalty_and_the_axes_which_training_takes_over(app):
    rows = invented(80, 4, 2)
    upload(app, "four.csv", as_csv([*zip(rows.feature_names, rows.X.T, strict=True), ("y", rows.y)]))
    widget(app.select_slider, "control_l2").set_value(0.1).run()
    widget(app.selectbox, "axis_1").set_value(3).run()
    choose(app, "read_positive_4", "0")
    assert (widget(app.select_slider, "control_l2").value, widget(app.selectbox, "axis_1").value) == (0.1, 3)
    assert "features=0%2C3" in app.get("page_link")[0].proto.query_string
    assert app.session_state["state"].memory["generative/compare"]["features"] == "0,3"


def test_the_page_survives_a_switch_and_redoes_nothing(app, monkeypatch):
    upload(app, "base.csv")
    for module, name in (
        (workspace, "try_reading"),
        (loaded_table, "analyse_design"),
        (loaded_table, "make_picture"),
    ):
        monkeypatch.setattr(module, name, lambda *arguments: pytest.fail("The work was done again."))
    app.switch_page("pages/binary.py").run()
    app.switch_page("pages/your_data.py").run()
    assert not app.exception
    assert column(app, "coefficients", 1) == BASE_WEIGHTS


def test_edits_keep_the_decimal_mark_and_the_roles():
    source = Source.of("file", (INPUTS / "fmt_semicolon_decimal_comma.csv").read_bytes())
    other = try_reading(ReadingChoices(source)).reading.dataset.class_names[0]
    first = try_reading(ReadingChoices(source).choosing(positive=other))
    rows = [list(first.table.names), *first.table.cells.to_numpy().tolist()]
    rows[1][0] = "1,250"
    edited = try_reading(edited_choices(rows, first, "edited")).reading
    assert edited.dataset.X[0, 0] == 1.25
    assert edited.positive == other


def test_the_short_cuts_agree_with_the_exact_test_of_separation():
    cases = [invented(12 + seed % 30, 1 + seed % 4, 2 + seed % 3, 3, seed) for seed in range(120)]
    cases += [Dataset(case.X.round(), case.y, case.feature_names, case.class_names) for case in cases]
    cases += [load(name) for name in ("iris", "wine", "breast_cancer")]
    exact = [separation(case.X, case.y) for case in cases]
    assert set(exact) == {"overlap", "quasi", "complete"}
    assert [optimum(case)[1] or "overlap" for case in cases] == exact


def test_one_separable_row_among_many_is_noticed_without_the_exact_test(monkeypatch):
    monkeypatch.setattr(costs, "MOST_SEPARATION_SECONDS", 0)
    dataset = invented(20_000, 3, 2)
    assert optimum(dataset)[1] is None
    dataset.X[:, 2] = np.arange(20_000) == 7
    assert optimum(dataset)[1] == "unsettled"


def test_a_singular_class_is_named(app):
    open_section(upload(app, "num_class_with_one_row.csv"), "test")
    assert column(app, "metrics", 1)[2:4] == [figures.NOTHING] * 2
    assert any("class maybe has only one training row" in caption.value for caption in app.caption)


def test_a_feature_too_small_to_compute_with_is_named(app):
    upload(app, "tiny.csv", b"speck,y\n1e-310,a\n2e-310,b\n3e-310,a\n4e-310,b\n")
    assert "speck" in app.error[0].value
    assert "upload" not in app.session_state


def test_two_rows_leave_nothing_to_test(app):
    open_section(upload(app, "two.csv", b"x,y\n1,a\n2,b\n"), "test")
    assert WORDS("test.none") in [text.value for text in app.markdown]


def test_a_fit_that_is_too_large_is_refused_but_the_data_is_kept(app):
    wide = invented(300, 60, 20)
    upload(app, "wide.csv", as_csv([*zip(wide.feature_names, wide.X.T, strict=True), ("y", wide.y)]))
    assert "was not tried" in app.warning[0].value
    assert app.session_state["upload"].dataset.X.shape == (300, 60)


def test_the_exports_match_the_page(capsys):
    reading = try_reading(
        ReadingChoices(Source.of("file", (INPUTS / "fmt_missing_marks.csv").read_bytes()))
    ).reading
    results = own_table.results(reading, analyse(reading), WORDS)
    weights = results.tables["coefficients"]["weight"]
    np.testing.assert_allclose(weights, [-10.65655404, 0.8077648526, 0.9580851504])
    assert len(results.tables["left_out"]["row_in_file"]) == 6
    exec(as_script(results.rows, results.fits["all_rows"]), {"__name__": "__main__"})
    output = capsys.readouterr().out
    assert [float(text) for text in re.findall(r"weight of .*: (.*)", output)] == pytest.approx(weights)
    assert "test accuracy" not in output


def test_the_column_to_predict_is_changed_beside_the_picture(app):
    def box():
        return next(box for box in app.selectbox if box.label == WORDS("reading.predict"))

    rows = "".join(f"{k % 3 // 2},{k * 7 % 11}.{k},{k % 2}\n" for k in range(30))
    upload(app, "jobs.csv", f"remote,pay,hired\n{rows}".encode())
    box().set_value("pay").run()
    assert app.error[0].value.startswith("**That change was not made.**")
    assert "looks continuous" in app.error[0].value
    assert box().value == "hired"
    box().set_value("remote").run()
    assert not app.error
    assert "Predicts remote" in html(app)


def test_the_odds_of_success_say_what_was_counted(app):
    upload(app, "doses.csv", b"dose,n,dead\n1,50,5\n2,50,20\n4,50,45\n")
    assert any("success (dead)" in text.value.replace("\\", "") for text in app.markdown)


def test_a_refused_change_leaves_no_trace_in_the_next(app):
    rows = "M,yes,30\nM,no,70\nF,yes,18\nF,no,62\nX,yes,9\nX,no,141\n"
    upload(app, "cells.csv", f"Sex,Disease,Count\n{rows}".encode())
    widget(app.selectbox, "beside_label").set_value("Count").run()
    assert "was not made" in app.error[0].value
    widget(app.selectbox, "beside_label").set_value("Sex").run()
    assert "Predicts Sex · Observations: 330" in html(app)
    widget(app.selectbox, "beside_label").set_value("Count").run()
    app.button(key="undo_counts").click().run()
    assert not app.error
    assert "Predicts Sex · Rows: 6" in html(app)


def test_the_first_picture_is_not_of_two_yes_or_no_columns(app):
    rows = "".join(f"{k},{k % 3 // 2},{k % 5 // 3},{k * 7 % 11}.{k},{k % 2}\n" for k in range(30))
    upload(app, "jobs.csv", f"id,remote,degree,pay,hired\n{rows}".encode())
    assert [widget(app.selectbox, f"axis_{axis}").value for axis in (0, 1)] == [0, 2]
    assert "Columns left out: 1" in html(app) and "Rows left out" not in html(app)
