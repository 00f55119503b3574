"""A homework package in an LMS, whose every call scorm-again judges."""

import io
import json
import re
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import parse_qs
from zipfile import ZipFile

import pytest

from logit_lab.practice.calculations import calculation
from logit_lab.practice.exercises import exercises
from logit_lab.practice.path import UNITS
from logit_lab.site.course import VARIANTS
from logit_lab.site.homework import homework
from tests.browser.test_practice import (
    PHONE,
    answer,
    choose,
    guess,
    load,
    press,
    reach_the_check,
    reach_the_goal,
    scroll_to,
    told,
)

expect = pytest.importorskip("playwright.sync_api", reason="needs the development extras: .[dev]").expect

HERE = Path(__file__).parent
RUNTIME = HERE.parents[1] / "node_modules/scorm-again/dist/scorm12.min.js"
# A calculation, a goal and a choice.
SET = ("logarithm", "threshold", "regions")
SCORE, STATUS, SUSPENDED = "cmi.core.score.raw", "cmi.core.lesson_status", "cmi.suspend_data"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if not RUNTIME.exists():
        pytest.skip("needs npm install")
    folder = tmp_path_factory.mktemp("lms")
    for file in (RUNTIME, HERE / "lms.html"):
        shutil.copy(file, folder)
    ZipFile(io.BytesIO(homework(SET, "en"))).extractall(folder / "set")
    return folder


@pytest.fixture(scope="module")
def address(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


class Visit:
    """`lms` is the LMS's page, and `page` the homework's."""

    def __init__(self, lms, address, saved=(), *, student="1", package="set", popup=False, fault=""):
        self.lms = lms
        lms.goto(f"{address}/lms.html")
        saved = {"cmi.core.student_id": student} | dict(saved)
        given = {"saved": saved, "url": f"{package}/index.html", "isPopup": popup, "startingFault": fault}
        with lms.expect_event("popup" if popup else "frameattached") as opened:
            lms.evaluate("(given) => launch(given)", given)
        self.page = opened.value
        self.notice = self.page.get_by_role("alert").first
        expect(self.page.get_by_test_id("question")).to_be_visible()

    def record(self, once="true"):
        self.lms.wait_for_function(f"() => {once}")
        assert self.lms.evaluate("refused") == []
        return self.lms.evaluate("record")

    def scored(self, score):
        return self.record(f"record['{SCORE}'] === '{score}'")

    def first_answer(self, number):
        name = f"cmi.interactions.{number}."
        record = self.record(f"record['{name}result']")
        return [
            record[name + end] for end in ("id", "student_response", "correct_responses.0.pattern", "result")
        ]

    def fail(self, fault):
        self.lms.evaluate("(given) => { fault = given }", fault)

    def leave(self):
        self.page.goto("about:blank")
        return self.record("window.isFinished")

    def open_unit(self, number):
        if self.page.locator(".back").count():
            self.page.locator(".back").click()
        self.page.locator(".chapters .entry").nth(number).click()
        guess(self.page, 0)
        expect(self.page.locator("[data-key=check]")).to_be_attached()


def asked(page, name="charge"):
    """The calculation on screen, known by its numbers."""
    numbers = partial(re.findall, r"\d+\.\d+|passed|failed")
    shown = numbers(page.locator("[data-key=check]").text_content())
    every = (calculation(name, seed) for seed in range(VARIANTS))
    return next(one for one in every if numbers(one.task("en")) == shown)


def done(visit, count):
    if visit.page.locator(".back").count():
        visit.page.locator(".back").click()
    expect(visit.page.get_by_text(f"{count} of {len(SET)} done")).to_be_visible()


@pytest.mark.parametrize(("screen", "popup"), [({}, True), (PHONE, False)], ids=["popup", "phone"])
def test_a_student_leaves_resumes_and_finishes_and_the_teacher_reads_it(open_page, address, screen, popup):
    lms = open_page(**screen)
    visit = Visit(lms, address, popup=popup)
    assert visit.scored(0)[STATUS] == "incomplete"
    # Out of order, and each unit still has its own number in the report.
    visit.open_unit(2)
    choose(visit.page, 1)
    assert visit.first_answer(2) == ["regions", "Chose “A's region grows”.", "A's region shrinks", "wrong"]
    press(visit.page, "Try another question")
    expect(visit.page.get_by_label("Your answer")).to_be_visible()
    retry = visit.page.locator("[data-key=check]").text_content()
    visit.open_unit(0)
    question = asked(visit.page)
    for unreadable in ("9" * 5000, "<b>\N{GRINNING FACE}"):
        answer(visit.page, unreadable)
        told(visit.page, "not a number")
    answer(visit.page, f"=cmd|'x': {question.slips['base_10']:.4g}")
    unit, response, expected, result = visit.first_answer(0)
    assert (unit, result) == ("logarithm", "wrong")
    assert response.startswith(
        f"Answered {question.slips['base_10']:.4g}. Slip “base 10”: That uses the calc"
    )
    assert float(expected) == pytest.approx(question.answer, rel=1e-3)
    saved = visit.leave()
    assert re.fullmatch(r"0000:0\d:\d\d", saved["cmi.core.session_time"])
    assert saved["cmi.core.exit"] == "suspend"

    # Another device has only what the LMS has.
    visit = Visit(open_page(**screen), address, saved, popup=popup)
    expect(visit.page.get_by_test_id("question")).to_contain_text("1. ")
    assert asked(visit.page).task("en") == question.task("en")
    expect(visit.page.get_by_label("Your answer")).to_be_in_viewport()
    answer(visit.page, f"{question.answer:.3f}")
    assert visit.scored(33)[STATUS] == "incomplete"
    assert visit.first_answer(0) == [unit, response, expected, result]

    visit.open_unit(1)
    reach_the_check(visit.page)
    press(visit.page, "Check")
    assert re.fullmatch(r"Missed the goal\. The recall is [\d.]+%, and .*%\.", visit.first_answer(1)[1])
    reach_the_goal(visit.page, UNITS["threshold"].check)
    visit.scored(67)
    press(visit.page, "Next")
    expect(visit.page.locator("[data-key=check]")).to_have_text(retry)
    seed = int(parse_qs(saved[SUSPENDED])["regions"][0].split(".")[6]) % VARIANTS
    answer(visit.page, f"{calculation(exercises()[UNITS['regions'].check].check.retry, seed).answer:.3f}")
    assert visit.scored(100)[STATUS] == "completed"


def test_looking_first_is_no_right_first_answer(page, address):
    visit = Visit(page, address)
    visit.open_unit(1)
    reach_the_check(visit.page)
    for button in ("Hint", "Show me"):
        press(visit.page, button)
    expect(visit.page.get_by_role("button", name="Check", exact=True)).to_have_count(0)
    press(visit.page, "Try again")
    press(visit.page, "Check")
    told(visit.page, "Not yet.")
    reach_the_goal(visit.page, UNITS["threshold"].check)
    visit.scored(33)
    _, response, expected, result = visit.first_answer(1)
    assert (response, result) == ("Looked at the answer first.", "wrong")
    assert expected.startswith("Reach a recall of at least 95%")


@pytest.mark.parametrize("fault", ["refuses", "throws"])
def test_a_save_that_fails_is_told_and_sent_again(page, address, fault):
    page.clock.install(time=0)
    visit = Visit(page, address)
    visit.open_unit(2)
    page.clock.pause_at(3600)
    visit.fail(fault)
    visit.page.locator("[data-key=response] [data-place='0']").dispatch_event("click")
    page.clock.run_for(100)
    expect(visit.notice).to_contain_text("did not take the last save")
    page.clock.resume()
    scroll_to(visit.page.get_by_test_id("feedback"))
    expect(visit.notice).to_be_in_viewport()
    visit.fail("")
    page.clock.fast_forward(16_000)
    expect(visit.page.get_by_text("did not take the last save")).to_have_count(0)
    assert visit.scored(33)[STATUS] == "incomplete"
    assert visit.first_answer(2) == [
        "regions",
        "Chose “A's region shrinks”.",
        "A's region shrinks",
        "correct",
    ]


def test_unsent_work_waits_for_its_own_student_and_attempt(page, address):
    visit = Visit(page, address)
    visit.open_unit(2)
    visit.fail("refuses")
    choose(visit.page, 0)
    expect(visit.notice).to_contain_text("did not take")
    saved = visit.leave()
    assert saved[SCORE] == "0"
    browser = page.evaluate("({ ...localStorage })")
    done(Visit(page, address, student="2"), 0)

    visit = Visit(page, address, saved)
    visit.scored(33)
    assert visit.first_answer(2)[3] == "correct"

    page.goto(f"{address}/lms.html")
    page.evaluate("(kept) => Object.assign(localStorage, kept)", browser)
    new_attempt = Visit(page, address)
    done(new_attempt, 0)
    assert new_attempt.leave()[SCORE] == "0"


@pytest.mark.parametrize(
    ("saved", "fault", "message"),
    [
        ({"cmi.core.lesson_mode": "review"}, "", "review"),
        ({SUSPENDED: "v=2"}, "", "newer version"),
        ({SUSPENDED: "v=1&regions=x"}, "", "cannot be read"),
        ({SUSPENDED: "v=1&attempt=a"}, "throws", "cannot reach"),
    ],
)
def test_nothing_is_written_in_a_review_or_over_what_was_not_read(page, address, saved, fault, message):
    visit = Visit(page, address, saved, fault=fault)
    expect(visit.notice).to_contain_text(message)
    visit.fail("")
    visit.open_unit(2)
    choose(visit.page, 0)
    done(visit, 1)
    assert visit.leave() == saved | {"cmi.core.student_id": "1"}


def test_work_without_an_lms_is_kept_and_handed_in_by_file(page, address):
    page.goto(f"{address}/set/index.html")
    expect(page.get_by_role("alert").first).to_contain_text("nothing is reported")
    page.locator(".chapters .entry").last.click()
    guess(page, 0)
    choose(page, 0)
    page.reload()
    with page.expect_download() as file:
        press(page, "Save to a file")
    visit = Visit(page, address)
    done(visit, 0)
    progress = json.loads(file.value.path().read_text("utf-8"))
    progress["checks"][UNITS["regions"].check]["first"]["expected"] = "x" + "\N{GRINNING FACE}" * 300
    load(visit.page, json.dumps(progress))
    visit.scored(33)
    assert visit.first_answer(2)[2:] == ["x" + "\N{GRINNING FACE}" * 126 + "…", "correct"]


def test_the_whole_course_fits_in_the_suspend_data(open_page, address, folder):
    ZipFile(io.BytesIO(homework(UNITS, "en"))).extractall(folder / "all")
    first = {"response": "Answered 1.", "expected": "1", "isRight": True}
    dragged = {"w1": "-1.2345", "w2": "-1.2345", "b": "-1.2345", "probe_x": "84.468", "probe_y": "53.773"}
    record = {"solved": True, "passed": True, "misses": 999, "help": 2, "seed": 10**9 - 1, "first": first}
    progress = {
        "kind": "logit-lab progress",
        "version": 1,
        "units": {unit: {"guess": 2, "step": 1, "paragraph": 30} for unit in UNITS},
        "checks": {
            unit.check: record | {"changes": dragged if unit.check in exercises() else {}}
            for unit in UNITS.values()
        },
    }
    visit = Visit(open_page(), address, package="all")
    load(visit.page, json.dumps(progress))
    saved = visit.scored(100)
    assert len(saved[SUSPENDED]) <= 4096
    assert saved[SUSPENDED].count("84.468") == sum(unit.check in exercises() for unit in UNITS.values())
    assert visit.first_answer(len(UNITS) - 1)[0] == list(UNITS)[-1]
    visit = Visit(open_page(), address, saved, package="all")
    expect(visit.page.get_by_text(f"{len(UNITS)} of {len(UNITS)} done")).to_be_visible()


def test_a_lecturer_ticks_units_and_gets_them_in_the_courses_order(page, address, folder):
    page.goto("/practice")
    page.get_by_text("set units as homework").click()
    for number in (5, 2, 1, 2):
        page.get_by_role("checkbox").nth(number - 1).click()
    with page.expect_download(timeout=120_000) as file:
        press(page, "Download the package")
    titles = [page.locator(".ticks label").nth(i).text_content().split(". ", 1)[1] for i in (0, 4)]
    ZipFile(file.value.path()).extractall(folder / "ticked")
    visit = Visit(page, address, package="ticked")
    expect(visit.page.locator(".chapters .entry")).to_have_text([f"1. {titles[0]}", f"2. {titles[1]}"])
