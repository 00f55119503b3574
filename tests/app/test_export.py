"""Exported files hold the numbers on screen, and a visitor's names stay harmless text in them."""

import csv
import io
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import pytest

from logit_lab import views
from logit_lab.dashboard import export_menu
from logit_lab.data import read_dataset
from logit_lab.data.reader import build_dataset, read_table
from logit_lab.engine import diagnosis, work_queue
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.scene import Upload
from logit_lab.engine.words import Words
from logit_lab.export import files, own_table, spreadsheet, tables
from logit_lab.export.files import model_files, screen_files
from logit_lab.export.results import results_of
from logit_lab.export.script import as_script
from logit_lab.export.spreadsheet import as_csv
from logit_lab.views.parts.training import Training
from logit_lab.your_data.memory import costs
from tests.films import values_at
from tests.own_tables import analyse

INPUTS = Path(__file__).parents[1] / "inputs"


def results(link, dataset=None):
    path, _, query = link.partition("?")
    upload = dataset and Upload(dataset, "digest")
    return results_of(FilmRequest(views.find(*path.split("/")), dict(parse_qsl(query)), "en", upload))


def parsed(columns):
    return list(csv.DictReader(io.StringIO(as_csv(columns).decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-1+1", "@SUM(A1)", " =1", "\t=1", "＝1", "-inf"])
def test_a_formula_becomes_text(text):
    (row,) = parsed([(text, [text])])
    assert [cell[0] for cell in (*row, *row.values())] == ["'", "'"]


def test_numbers_and_ordinary_text_are_left_alone():
    cells = ["-1", "+1", "-2.5e-3", "a-b", 'say "so", twice', "年龄"]
    assert [row["a"] for row in parsed([("a", cells)])] == cells
    numbers = np.array([-1.0, 0.1 + 0.2, np.nan, -np.inf])
    assert [row["a"] for row in parsed([("a", numbers)])] == ["-1", "0.30000000000000004", "", ""]


def test_a_semicolon_cannot_start_a_formula():
    assert parsed([("a", ["x;=1+1"])]) == [{"a": "x;'=1+1"}]


def test_no_file_of_an_upload_holds_a_formula():
    found = results("binary/train?data=upload&steps=5", read_dataset(INPUTS / "names_formula_cells.csv"))
    fit = found.fits["logistic"]
    files = [tables.data(found.rows), tables.predictions(found.rows, fit, 0.5), tables.history(fit)]
    cells = {cell for file in files for row in parsed(file) for cell in (*row, *row.values())}
    assert {"'=1+1", "'=2+3", "-1"} <= cells
    assert not any(cell.startswith("=") for cell in cells)


def test_exported_data_reads_back_the_same():
    rows = results("multiclass/train?data=penguins").rows
    again = read_dataset(as_csv(tables.data(rows)))
    np.testing.assert_array_equal(again.X, rows.dataset.X)
    np.testing.assert_array_equal(again.y, rows.dataset.y)
    assert again.feature_names == rows.dataset.feature_names


@pytest.mark.parametrize("percent", [10, 50, 90])
def test_predictions_follow_the_threshold(percent):
    found = results(f"binary/evaluate?threshold={percent / 100}")
    rows = parsed(tables.predictions(found.rows, found.fits["logistic"], found.threshold))
    positive, swept = found.rows.dataset.class_names[1], found.tables["thresholds"]
    called = sum(row["split"] == "test" and row["predicted"] == positive for row in rows)
    assert called == (swept["found"] + swept["false_alarms"])[percent - 1]


def test_the_history_has_every_step_and_agrees_with_the_film():
    descent = results("binary/train?steps=300").fits["logistic"]
    rows, film = parsed(tables.history(descent)), Training(descent).table
    assert len(rows) == 301
    for name, column in film.items():
        np.testing.assert_allclose([float(rows[step][name]) for step in film["step"]], column)
    assert float(rows[-1]["b"]) == descent.design.inner.in_original_units(descent.run.model).b[0]


@pytest.mark.parametrize("view", views.every_view(), ids=lambda view: view.id)
def test_whatever_a_view_offers_has_a_name_and_can_be_written(view):
    found, words = results(f"{view.id}?reveal=on&steps=10"), Words("en", ("export",))
    assert found.fits.keys() <= words.under("fit.").keys()
    assert found.tables.keys() <= words.under("table.").keys()
    for table in found.tables.values():
        assert list(parsed(table.items())[0]) == list(table)
    for fit in found.fits.values():
        assert len(parsed(tables.predictions(found.rows, fit, 0.5))) == len(found.rows.dataset.y)


def test_a_view_with_a_problem_still_offers_its_data():
    lone = read_dataset(INPUTS / "num_class_with_one_row.csv")
    found = results("generative/compare?data=upload&covariance=separate", lone)
    assert not found.fits
    assert not found.has_picture
    assert len(parsed(tables.data(found.rows))) == len(lone.y)


def test_the_outlier_is_in_the_exported_data():
    shown = values_at("loss_comparison/outlier", "distance=5")
    *others, last = parsed(tables.data(results("loss_comparison/outlier?distance=5").rows))
    assert len(others) == 30
    assert [float(last["x₁"]), float(last["x₂"]), last["class"]] == [shown["stray_x"], shown["stray_y"], "A"]


def test_the_history_of_the_balls_is_in_the_units_of_the_contours():
    last = parsed(tables.history(results("loss_comparison/surface").fits["cross_entropy"]))[-1]
    ball = values_at("loss_comparison/surface")["cross_entropy_ball"]
    assert [float(text) for name, text in last.items() if name.startswith("w(")] == list(ball)


def test_the_models_of_a_new_prior_are_those_on_screen_and_the_script_says_what_differs(capsys):
    found, shown = results("generative/priors?prior=0.1"), values_at("generative/priors", "prior=0.1")
    test = found.rows.dataset.with_rows(found.rows.test)
    for fit, name in (("corrected", "corrected"), ("swapped", "swapped"), ("logistic", "untouched")):
        right = found.fits[fit].predict_proba(test.X).argmax(axis=1) == test.y
        weighted = 0.9 * right[test.y == 0].mean() + 0.1 * right[test.y == 1].mean()
        assert weighted == pytest.approx(shown[f"{name}_accuracy"])
    caveat = Words("en", ("export",)).plain(f"caveat.{found.caveat}")
    exec(as_script(found.rows, found.fits["corrected"], caveat=caveat), script := {"__name__": "__main__"})
    assert "weights the classes" in " ".join(script["__doc__"].split())
    assert float(capsys.readouterr().out.partition("'bias':")[2].split()[0]) == pytest.approx(shown["new_b"])


def test_a_paused_film_says_that_its_exports_are_for_the_end():
    assert [results(f"binary/train?{query}").caveat for query in ("step=3", "step=500", "")] == [
        "paused",
        None,
        None,
    ]


def test_a_busy_server_is_not_taken_for_a_view_with_nothing_to_export(monkeypatch):
    monkeypatch.setattr(work_queue, "LONGEST_WAIT_SECONDS", work_queue.WAIT_SECONDS)
    with work_queue.turn(), pytest.raises(work_queue.Busy):
        results("generative/noise")


def files_of(found):
    return [
        *screen_files(found, "x"),
        *(file for name in found.fits for file in model_files(found, name, "x")),
    ]


def test_the_script_of_the_digits_looks_for_no_optimum_and_tests_no_separation(monkeypatch):
    found = results("multiclass/digits")
    monkeypatch.delattr(diagnosis, "separation")
    monkeypatch.delattr(diagnosis, "fit_stack")
    assert b"its loss is still falling" in as_script(found.rows, found.fits["softmax"])


def test_every_table_and_script_of_a_view_is_made_during_a_turn(monkeypatch):
    found, queued = results("loss_comparison/race?steps=5"), []
    for maker in ("as_csv", "as_script"):
        monkeypatch.setattr(files, maker, lambda *_: queued.append(len(work_queue._quick)))
    for file in files_of(replace(found, html=None)):
        file.make()
    assert queued == [1] * 7


def test_a_whole_table_is_exported_in_the_tables_turn_and_holds_up_no_film(monkeypatch):
    turns, reading = [], build_dataset(read_table((INPUTS / "base.csv").read_bytes()))
    analysis = analyse(reading)

    @contextmanager
    def turn(size):
        turns.append(len(work_queue._quick))
        yield

    monkeypatch.setattr(costs, "turn", turn)
    offered = files_of(own_table.results(reading, analysis, Words("en")))
    turns.clear()
    assert all(file.make() for file in offered)
    assert turns == [0] * len(offered)


def test_an_export_ends_once_its_tab_has_closed(monkeypatch):
    answers, written = iter([True, True, False]), []
    monkeypatch.setattr(export_menu.private, "is_connected", lambda session: next(answers))
    monkeypatch.setattr(spreadsheet, "CELLS_AT_A_TIME", 1)
    assert export_menu._while_wanted(lambda: written.extend(spreadsheet.text_rows([range(9)])))() == b""
    assert written == [("0",), ("1",)]


def test_only_the_page_of_an_upload_is_said_to_hold_the_users_rows():
    rows = read_dataset(INPUTS / "base.csv")
    labels = [files_of(results(f"binary/train?data={data}", rows))[0].label for data in ("upload", "exams")]
    assert labels == ["html_with_rows", "html"]
