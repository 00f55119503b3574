"""The recipe "Add a view", followed in a copy of the project."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from logit_lab import views

ROOT = Path(__file__).parents[2]
# The same picture with no exercise, derivation or source.
BARE = """
from logit_lab.views.binary.penalty import VIEW as FULL, View

VIEW = View("binary/bare", FULL.compute, FULL.data_options, dragged=FULL.dragged)
"""
USE_BOTH = """
from streamlit.testing.v1 import AppTest

from logit_lab import figure, views
from logit_lab.engine.cache import ByteCache
from logit_lab.engine.film_request import FilmRequest
from logit_lab.export.files import screen_files
from logit_lab.export.results import results_of
from logit_lab.lecture.file import read_lecture
from logit_lab.lecture.portable import as_handout, as_slides
from logit_lab.practice import screens
from logit_lab.practice.checks import check

assert views.PAGES["binary"][-2:] == ("bare", "penalty")
for name, exercises in (("penalty", 1), ("bare", 0)):
    app = AppTest.from_file("dashboard_only.py", default_timeout=120).run().switch_page("pages/binary.py")
    app.query_params.update(view=name, lang="zh")
    app.run()
    app.session_state["lesson"] = app.session_state["export_menu"] = True
    app.run()
    assert not app.exception, app.exception
    assert name.title() in app.segmented_control[0].options
    sources = [code for code in app.code if code.value.startswith("# core/")]
    assert (len(app.page_link), len(sources)) == (2 * exercises + 2, exercises)

    files = screen_files(results_of(FilmRequest(views.find("binary", name), {}, "vi")), name)
    assert [file.name for file in files if file.make()] == [f"{name}.html", f"{name}-data.csv"]
    assert "What does the penalty do?" in figure(f"binary/{name}", l2=1, lang="vi").to_html()
    file = f"format = 2\\ntitle = 'T'\\n[[moment]]\\nview = 'binary/{name}'\\nquestion = 'Q'"
    lecture = read_lecture(file.encode())
    assert as_slides(lecture, "zh", False).html and as_handout(lecture, "zh", True).html

name = "binary/penalty/1"
lessons = screens.course("zh")["lessons"]
assert [lesson["checks"] for lesson in lessons if lesson["title"] == "What does the penalty do?"] == [[name]]
assert "film" in screens.film("binary/penalty", (), {}, "zh", ByteCache(0))
assert check(name, 0, "zh")["most"] == {"length": 0.5}
"""


def recipe():
    texts = [
        path.read_text("utf-8") for path in (*ROOT.glob("CONTRIBUTING.md"), ROOT / "docs/architecture.md")
    ]
    section = "".join(texts).split("\n## Add a view\n")[1]
    return [re.search(rf"```{kind}\n(.*?)```", section, re.DOTALL)[1] for kind in ("python", "toml")]


@pytest.mark.slow
def test_one_python_file_and_one_english_text_make_a_view(tmp_path):
    for folder in ("content", "core", "data", "logit_lab", "pages"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "dashboard_only.py", tmp_path)
    code, text = recipe()
    bare_text = 'tab = "Bare"\nquestion = "What does the penalty do?"\n' + text[text.index("[stage]") :]
    for name, python, toml in (("penalty", code, text), ("bare", BARE, bare_text)):
        (tmp_path / f"logit_lab/views/binary/{name}.py").write_text(python, "utf-8")
        (tmp_path / f"content/en/binary/{name}.toml").write_text(toml, "utf-8")
    (tmp_path / "use_both.py").write_text(USE_BOTH, "utf-8")
    run = subprocess.run([sys.executable, "use_both.py"], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


def test_no_view_lacks_its_text():
    folder = ROOT / "logit_lab/views"
    defined = [path for path in folder.glob("*/*.py") if "\nVIEW = " in path.read_text("utf-8")]
    assert {f"{path.parent.name}/{path.stem}" for path in defined} == set(views.IDS)
