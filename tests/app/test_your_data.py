"""The page for a visitor's own table: what it reports, what it remembers and what it refuses."""

import re
from html import unescape
from pathlib import Path

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from logit_lab.core import separation
from logit_lab.dashboard.your_data.sources import editing
from logit_lab.data import Dataset, read_dataset
from logit_lab.data.catalogue import load
from logit_lab.engine.words import Words
from logit_lab.export import own_table
from logit_lab.export.script import as_script
from logit_lab.export.spreadsheet import as_csv
from logit_lab.your_data import figures, loaded_table, workspace
from logit_lab.your_data.choices import Choices, step
from logit_lab.your_data.memory import costs
from logit_lab.your_data.read_result import ReadingChoices, Source, try_reading
from logit_lab.your_data.statistics.optimum import optimum
from tests.app.test_choices import CODED, DOSES, STAFF, staff
from tests.own_tables import analyse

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
    app.session_state["read_panel"] = True
    widget(app.run().selectbox, name).set_value(value)
    app.session_state["read_panel"] = True
    assert not app.run().exception


def pick(app, part, name):
    """In the sentence."""
    assert not app.menu_button(key=f"top_{part}").click(name).run().exception


def tick(app, name, is_in):
    assert not widget(app.checkbox, f"terms_tick_{name}").set_value(is_in).run().exception


def asked(app):
    return unescape(re.search("<h1.*?>(.*?)</h1>", html(app))[1])


def upload(app, name, content=None, answers=True):
    content = (INPUTS / name).read_bytes() if content is None else content
    app.file_uploader[0].set_value((name, content, "text/csv")).run()
    while answers and (buttons := [one for one in app.button if "_answer_" in (one.key or "")]):
        buttons[0].click().run()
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
    pick(app, "positive", "fail")
    assert asked(app) == "The chance that Result is fail, from First exam and Second exam, in 60 rows."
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


def test_a_refused_file_is_mended_beside_its_refusal(app):
    upload(app, "ids.csv", staff()[["id", "outcome"]].to_csv(index=False).encode())
    assert "No feature is left" in app.error[0].value
    app.session_state["mend_menu"] = True
    assert not widget(app.run().checkbox, "mend_tick_id").check().run().error
    assert app.session_state["upload"].dataset.feature_names == ("id",)


def test_overrides_change_the_data_and_can_be_undone(app):
    first = upload(app, "base.csv").session_state["upload"].digest
    pick(app, "positive", "0")
    assert column(app, "coefficients", 1) == ["10.657", "−0.808", "−0.958"]
    assert app.session_state["upload"].digest != first
    one, other = read_dataset(INPUTS / "base.csv").feature_names
    for is_in, terms in ((False, 2), (True, 3)):
        tick(app, other, is_in)
        assert len(column(app, "coefficients", 1)) == terms
    choose(app, f"read_steps_{one}", 10.0)
    assert column(app, "coefficients", 1)[1] == "−8.078"
    choose(app, "read_separator", ";")
    assert "Only one column" in app.error[0].value
    app.button(key="read_again").click().run()
    assert column(app, "coefficients", 1) == BASE_WEIGHTS
    assert app.session_state["upload"].digest == first


def test_a_column_becomes_categories_with_a_chosen_baseline(app):
    upload(app, "ranks.csv", (TABLES / "codes_as_factor.csv").read_bytes())
    choose(app, "read_kinds_rank", "categories")
    choose(app, "read_baselines_rank", "4")
    assert {"rank = 1", "rank = 2", "rank = 3"} < set(app.session_state["upload"].dataset.feature_names)


def test_what_was_lost_or_assumed_stands_beside_the_question_and_can_be_undone(app):
    table = staff().drop(columns="id")
    table.loc[:15, ["team", "grade"]] = "east", None
    table.loc[20:22, "pay"] = 999
    upload(app, "gaps.csv", table.to_csv(index=False).encode(), answers=False)
    assert "east" in asked(app) and "upload" not in app.session_state
    next(button for button in app.button if button.label.startswith("Keep")).click().run()
    assert asked(app).endswith("in 61 of 80 rows.")
    assert "east" in re.search('<p class="lost">(.*?)</p>', html(app))[1]
    app.button(key="top_undo_missing:pay").click().run()
    assert asked(app).endswith("in 64 of 80 rows.")


def test_a_question_can_be_left_for_the_earlier_table(app):
    before = asked(upload(app, "base.csv"))
    assert asked(upload(app, "coded.csv", CODED, answers=False)).endswith("is the event?")
    assert asked(app.button(key="cancel").click().run()) == before


@pytest.mark.parametrize(
    ("content", "sentence"),
    [
        (STAFF, "The chance that outcome is yes, from remote, team, grade and pay, in 80 rows."),
        (DOSES, "The chance of dead out of total, from sex and dose, in 6 rows."),
        (
            b"drug,dead,alive\na,5,45\nb,20,30\nc,9,8\n",
            "The chance of dead rather than alive, from drug, in 3 rows.",
        ),
        (
            b"<b>*x*,[[rows]]\n1.5,a\n2,b\n3,c\n4,a\n,b\n",
            "The chance of each class of [[rows]], from <b>*x*, in 4 of 5 rows.",
        ),
    ],
)
def test_the_sentence_states_the_model(app, content, sentence):
    assert asked(upload(app, "table.csv", content)) == sentence


def test_successes_and_their_trials_are_chosen_together(app):
    upload(app, "doses.csv", DOSES)
    for kind, number, value in (("radio", 0, "one"), ("radio", 0, "failures"), ("selectbox", 0, "dose")):
        app.session_state["rows_menu"] = True
        getattr(app.run(), kind)[number].set_value(value)
    app.session_state["rows_menu"] = True
    app.run().selectbox[1].set_value("dead")
    app.session_state["rows_menu"] = True
    app.run().button(key="rows_count").click().run()
    assert asked(app).startswith("The chance of dose rather than dead")


def test_a_baseline_and_a_refused_file_keep_the_penalty_and_the_axes_which_training_takes_over(app):
    upload(app, "staff.csv", STAFF)
    widget(app.select_slider, "control_l2").set_value(0.1).run()
    for name, value in (("top_along", "grade"), ("top_split", "pay")):
        app.session_state["picture_menu"] = True
        widget(app.run().selectbox, name).set_value(value).run()
    choose(app, "read_baselines_team", "west")
    upload(app, "fmt_header_only.csv")
    assert widget(app.select_slider, "control_l2").value == 0.1
    assert "features=3%2C4" in app.get("page_link")[0].proto.query_string


def test_a_square_is_ticked_in_and_out_and_a_pin_outlasts_that(app):
    upload(app, "doses.csv", DOSES).button(key="pin").click().run()
    app.session_state["add_term"] = True
    app.run().selectbox(key="product_of").set_value("dose")
    app.session_state["add_term"] = True
    app.run().button(key="terms_add_dose").click().run()
    assert "from sex, dose and dose²" in asked(app)
    next(box for box in app.checkbox if box.label == "dose²").uncheck().run()
    assert "from sex and dose," in asked(app)
    assert app.button(key="pin").label == "Unpin"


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
    edited = try_reading(step(Choices(first.choices), editing(rows, ",", "edited"), first).reading).reading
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


def test_a_refused_change_says_so_and_leaves_the_sentence_as_it_was(app):
    before = asked(upload(app, "staff.csv", STAFF))
    pick(app, "label", "pay")
    assert app.error[0].value.startswith("**That change was not made.**")
    assert "looks continuous" in app.error[0].value
    assert asked(app) == before
    pick(app, "label", "remote")
    assert not app.error
    assert asked(app).startswith("The chance that remote is yes")


def test_the_odds_of_success_say_what_was_counted(app):
    upload(app, "doses.csv", b"dose,n,dead\n1,50,5\n2,50,20\n4,50,45\n")
    assert any("success (dead)" in text.value.replace("\\", "") for text in app.markdown)


def test_the_counts_outlast_a_change_of_the_outcome(app):
    rows = "M,yes,30\nM,no,70\nF,yes,18\nF,no,62\nX,yes,9\nX,no,141\n"
    upload(app, "cells.csv", f"Sex,Disease,Count\n{rows}".encode())
    pick(app, "label", "Count")
    assert "was not made" in app.error[0].value
    pick(app, "label", "Sex")
    assert asked(app) == "The chance of each class of Sex, from Disease, in 6 rows, each counted Count times."
