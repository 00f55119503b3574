"""logit_lab.figure, its widget and the Vega that they ship, as far as no browser is needed."""

import errno
import json
import os
import re
from base64 import b64decode
from html import unescape
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest

from data import Dataset, read_dataset
from logit_lab import figure
from logit_lab.stage import vega
from tests.films import film_request, unpacked, values_at

BASE = Path(__file__).parents[1] / "inputs" / "base.csv"
ROWS = read_dataset(BASE)


@pytest.mark.parametrize(
    ("view", "settings", "listed"),
    [
        ("binary/trian", {}, "binary/train, binary/function"),
        ("binary/train", {"rate": 1}, "no setting 'rate'.* lr, steps"),
        ("binary/train", {"lr": -1}, "0.0001 … 1000"),
        ("binary/train", {"degree": 2.5}, "1, 2 … 8"),
        ("binary/train", {"optimiser": "sgd"}, "batch, mini_batch"),
        ("binary/train", {"title": 4}, "any text"),
        ("binary/train", {"lang": "fr"}, "en, vi, zh"),
        ("binary/train", {"data": "titanic"}, "penguins.*Dataset"),
        ("binary/train", {"data": "upload"}, "Dataset"),
        ("binary/train", {"data": ROWS.X}, "ndarray.*Dataset"),
        ("multiclass/digits", {"data": ROWS}, "can be: digits"),
        ("loss_comparison/slope", {"data": ROWS}, "no setting 'data'"),
        ("binary/train", {"data": "iris", "features": [0, 9]}, r"3 \(Petal width"),
        ("binary/train", {"data": "iris", "features": ["a", "b"]}, r"3 \(Petal width"),
        ("binary/train", {"data": "iris", "pair": [0, 3]}, r"2 \(virginica"),
        ("multiclass/train", {"prior": [0.5, 0.5]}, "4 weights"),
        ("binary/train", {"edits": "abc~1"}, "this very data"),
        ("binary/function", {"data": ROWS.with_features([0])}, "two features"),
        ("binary/train", {"data": Dataset(ROWS.X * np.nan, ROWS.y, ("a", "b"), ("c", "d"))}, "NaN"),
        ("generative/compare", {"data": "gaussians", "noise": 0}, "^Σ is singular"),
    ],
)
def test_a_wrong_argument_is_told_what_would_do(view, settings, listed):
    with pytest.raises(ValueError, match=listed):
        figure(view, **settings)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("view", "settings"),
    [
        ("binary/train", {"rows": 600, "degree": 8, "steps": 10_000, "data": "moons", "lang": "vi"}),
        ("multiclass/digits", {"steps": 1000}),
        ("loss_comparison/surface", {"steps": 10_000, "rows": 200, "lang": "zh"}),
    ],
)
def test_the_largest_files_are_under_600_kb_and_carry_the_licences(view, settings):
    html = figure(view, **settings).to_html()
    assert len(html.encode()) < 600_000
    assert "University of Washington Interactive Data Lab" in html


def test_a_notebook_gets_the_page_in_a_sandbox():
    shown, tags = figure("binary/train", data="penguins"), []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(shown._repr_html_())
    ((tag, attributes),) = tags
    assert (tag, attributes["sandbox"], attributes["srcdoc"]) == ("iframe", "allow-scripts", shown.to_html())
    assert "Palmer Station" in unpacked(attributes["srcdoc"])[0]["footer"]


@pytest.mark.parametrize(
    ("title", "expected"), [(None, "Can the machine find the line?"), ('</title><b>"$x$" &lt;',) * 2]
)
def test_a_title_replaces_the_question_and_stays_text(title, expected):
    shown = figure("binary/train", title=title)
    assert unescape(re.search("<title>([^<]*)</title>", shown.to_html())[1]) == expected
    assert unescape(re.match('<iframe title="([^"]*)" sandbox', shown._repr_html_())[1]) == expected


@pytest.mark.parametrize(("language", "hint"), [("en", "not trusted"), ("zh", "信任"), ("vi", "tin cậy")])
def test_an_untrusted_notebook_is_left_with_a_hint(language, hint):
    """JupyterLab's sanitiser drops the tags of an iframe, and keeps the text between them."""
    assert hint in re.sub(r"</?iframe[^>]*>", "", figure("binary/train", lang=language)._repr_html_())


def test_a_save_that_fails_leaves_the_older_page_whole(monkeypatch, tmp_path):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "figure.html").write_text("older")
    with monkeypatch.context() as patched, pytest.raises(OSError, match=r"figure\.html: No space"):
        patched.setattr(os, "fsync", full_disk)
        figure("binary/train").save(path)
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "older")]
    figure("binary/train").save(path)
    assert unpacked(path.read_text("utf-8"))


def test_a_figure_is_not_saved_over_a_table(tmp_path):
    (path := tmp_path / "rows.csv").write_text("x,y")
    with pytest.raises(OSError, match="not an HTML file"):
        figure("binary/train").save(path)
    assert path.read_text() == "x,y"


def sent_to_browser(widget):
    """The header and the film."""
    return [json.loads(line) for line in bytes(widget.get_state()["_message"]).split(b"\n")]


def last_loss(widget):
    track = sent_to_browser(widget)[1]["values"]["train_loss"]["track"]
    return np.frombuffer(b64decode(track["floats"]))[-1]


@pytest.mark.slow
def test_the_widget_trains_again_for_python_and_for_the_picture():
    pytest.importorskip("anywidget", reason="needs the development extras: .[dev]")
    widget = figure("binary/train", data="xor").widget()
    widget.degree = 2
    assert last_loss(widget) == values_at("binary/train", "data=xor&degree=2")["train_loss"]
    widget.update(data=None, degree=1, lr=0.1)
    assert (widget.data, widget.lr) == ("exams", 0.1)

    edits = f"{film_request('binary/train').scene.stamp}~200_1_30_30"
    report = {"id": "1", "scene_id": sent_to_browser(widget)[0]["scene_id"], "settings": {"edits": edits}}
    widget.comm.handle_msg({"content": {"data": {"method": "custom", "content": report}}, "buffers": []})
    edited = values_at("binary/train", f"lr=0.1&edits={edits}")["train_loss"]
    assert (widget.edits, last_loss(widget)) == (edits, edited)
    with pytest.raises(ValueError, match="1000"):
        widget.lr = "fast"
    assert "1000" in widget.get_state()["_refusal"]
    with pytest.raises(ValueError, match="degree"):
        widget.degre = 2
    with pytest.raises(ValueError, match="None to drop them"):
        widget.data = "moons"
    assert (widget.lr, widget.data, last_loss(widget)) == (0.1, "exams", edited)


@pytest.mark.slow
@pytest.mark.parametrize("kept", [0, 400_000])
def test_a_vega_file_that_was_cut_short_is_made_again(monkeypatch, tmp_path, kept):
    whole = vega.function_body()
    saved = max((Path.home() / ".cache" / "logit-lab").glob("vega-*.js"))
    cut = tmp_path / ".cache" / "logit-lab" / saved.name
    cut.parent.mkdir(parents=True)
    cut.write_bytes(saved.read_bytes()[:kept])
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert vega.function_body() == whole
    assert cut.read_bytes() == saved.read_bytes()
    assert whole.startswith("/*! Logit Lab draws")
