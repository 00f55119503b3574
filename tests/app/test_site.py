"""The static site's films, folder, pages and command."""

import gzip
import json
import os
import signal
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import psutil
import pytest

from logit_lab import views
from logit_lab.engine.cache import ByteCache
from logit_lab.engine.film_request import FilmRequest
from logit_lab.export.output import CannotWrite
from logit_lab.launcher import commands
from logit_lab.lecture.file import read_lecture
from logit_lab.practice import screens
from logit_lab.practice.path import UNITS
from logit_lab.site.combinations import combinations, control_keys, filmed_controls
from logit_lab.site.folder import Folder
from logit_lab.site.pages import Pages, script_files
from logit_lab.site.shelf import shelf
from logit_lab.viewer.delivery import delivery
from tests.quickjs import calls

ROOT = Path(__file__).parents[2]
HOSTILE = "</script><b>week</b> 4"


@pytest.fixture(scope="module", params=["multiclass/softmax", "binary/function"])
def shelved(request):
    """The app's request for each film, and that film as the browser rebuilds it."""
    view = views.find(*request.param.split("/"))
    files = {name: json.loads(gzip.decompress(file)) for name, file in shelf(view, "en").items()}
    films = files["index.bin"]["films"]
    pairs = [[files[f"{number}.bin"], files[f"{film['first']}.bin"]] for number, film in enumerate(films)]
    rebuilt = calls("site/web/shelf.js", "filledIn", pairs)
    return list(zip((FilmRequest(view, film["query"], "en") for film in films), rebuilt, strict=True))


def test_a_film_rebuilt_from_its_difference_is_the_apps(shelved):
    for request, found in shelved:
        expected = json.loads(json.dumps(delivery(request, control_keys(request), ByteCache(0))))
        for panel in expected["film"]["panels"]:
            panel["editor"] = None
        assert (found["film"], found["header"]) == (expected["film"], expected["header"])
        assert [c["value"] for c in found["controls"]] == [c["value"] for c in expected["controls"]]


def test_every_notch_leads_to_its_own_film_on_the_same_data(shelved):
    for request, found in shelved:
        leading = [control for control in found["controls"] if "leads" in control]
        assert len(leading) == len(filmed_controls(request)) > 0
        for control in leading:
            for notch, lead in zip(control["notches"], control["leads"], strict=True):
                led, _ = shelved[lead]
                assert {c.key: c.value for c in filmed_controls(led)}[control["key"]] == notch
                assert led.settings.get("data") == request.settings.get("data")


@pytest.mark.parametrize("page", ["binary", "multiclass", "loss_comparison", "generative"])
def test_a_main_slider_has_every_notch_and_every_data_set_is_there(page):
    view = views.find(page, views.PAGES[page][0])
    queries = list(combinations(view, "en"))
    for control in filmed_controls(FilmRequest(view, {}, "en")):
        if control.key in ("lr", "steps", "prior"):
            alone = [query[control.key].split(",") for query in queries if list(query) == [control.key]]
            assert {control.value, *(parts[control.place] for parts in alone)} >= set(control.notches)
    sets = {query.get("data", view.data_options.default) for query in queries}
    assert sets == set(view.data_options.sets) - {"upload"}


def contents(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_a_site_replaces_an_earlier_one_whole(tmp_path):
    Folder(tmp_path / "site").write([{"old/a": b"1"}])
    assert Folder(tmp_path / "site").write([{"b": b"22"}]) == 2
    assert set(contents(tmp_path)) == {"site/b", "site/.logit-lab-site"}


@pytest.mark.parametrize(
    ("name", "cause"), [("site", "holds old/CNAME"), ("site/old/a", "is a file"), (".", "that you are in")]
)
def test_what_is_not_ours_is_left_alone(name, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Folder(Path("site")).write([{"old/a": b"1"}])
    Path("site/old/CNAME").write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(CannotWrite, match=cause):
        Folder(Path(name))
    assert contents(tmp_path) == before


def test_a_file_that_arrives_during_the_build_is_kept(tmp_path):
    def parts():
        (tmp_path / "site").mkdir()
        (tmp_path / "site/mine").write_bytes(b"1")
        yield {"a": b""}

    with pytest.raises(CannotWrite, match="holds mine"):
        Folder(tmp_path / "site").write(parts())
    assert contents(tmp_path) == {"site/mine": b"1"}


class Read(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.ids = set(), [], set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.tags.add(tag)
        self.ids.add(found.get("id"))
        self.links += [found["href"]] if tag == "a" else []


@pytest.fixture(scope="module")
def pages():
    own = {"mine": read_lecture(f"format = 3\ntitle = '{HOSTILE}'\n[[moment]]\nquestion = 'Why?'".encode())}
    folders = {"en": "", "zh": "zh/"}
    files = (Pages(language, folders, "assets").files(own) for language in folders)
    return {name: html.decode() for some in files for name, html in some.items()}


def test_every_link_stays_under_the_prefix_and_leads_somewhere(pages):
    read = {f"/prefix/{name.removesuffix('index.html')}": Read(html) for name, html in pages.items()}
    for path, page in read.items():
        for link in (urlsplit(urljoin(path, href)) for href in page.links):
            assert not link.netloc
            assert not link.fragment or link.fragment in read[link.path].ids, (path, link)
            assert link.path in read, (path, link)


def test_the_course_is_in_the_html_and_a_title_stays_text(pages):
    for unit in UNITS:
        for passage in screens.unit(unit, "zh")["passages"]:
            assert passage["text"].partition("<a ")[0] in pages["zh/practice/text/index.html"]
    assert "b" not in Read(pages["lecture/index.html"]).tags
    assert HOSTILE not in pages["lecture/index.html"]


def test_a_page_and_its_scripts_leave_room_for_a_picture_in_500_kb(pages):
    scripts = {name: len(file) for name, file in script_files().items()}
    for page, script in {"binary": "views", "practice": "course", "lecture": "lecture"}.items():
        assert (
            len(pages[f"{page}/index.html"]) + scripts[f"{script}_page.bin"] + scripts["vega.bin"] < 440_000
        )


def test_a_lectures_faults_are_named_before_the_work(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("w.toml").write_text("format = 3\nslides = 'lost.pdf'\n[[moment]]\npage = 1\n")
    with pytest.raises(SystemExit):
        commands.run(["site", "-o", "site", "--lecture", "w.toml"])
    assert "lost.pdf" in capsys.readouterr().out
    assert list(Path().iterdir()) == [Path("w.toml")]


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a process group")
def test_ctrl_c_leaves_no_file_no_worker_and_no_traceback(tmp_path):
    code = "from logit_lab.launcher import main; main()"
    with subprocess.Popen(
        [sys.executable, "-c", code, "site", "-o", "site", "--lang", "en"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as build:
        assert build.stderr.readline().startswith(b"Building")
        workers = psutil.Process(build.pid).children()
        os.killpg(build.pid, signal.SIGINT)
        said = build.communicate(timeout=60)[1]
    assert all(line.startswith(b"Building") for line in said.splitlines())
    assert (build.returncode, list(tmp_path.iterdir())) == (130, [])
    assert workers
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in psutil.wait_procs(workers, timeout=5)[1])
