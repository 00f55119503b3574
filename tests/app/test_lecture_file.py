"""A lecture's file: what it means, and how each fault is told."""

import random
import re
import tracemalloc
from html import escape
from pathlib import Path

import pytest

from logit_lab.dashboard.share import reach
from logit_lab.launcher import commands
from logit_lab.lecture.check import faults_of_pictures
from logit_lab.lecture.deck import deck
from logit_lab.lecture.document import write
from logit_lab.lecture.faults import BadLecture, sentences
from logit_lab.lecture.file import read_lecture

FIRST, SECOND = (Path(__file__).with_name(f"lecture_format_{number}.toml") for number in (1, 2))
GOOD = 'format = 2\n[[moment]]\nquestion = "One?"\nview = "binary/train"\n'
TWO = GOOD + '[[moment]]\nquestion = "Two?"\nview = "binary/train"\n'


def faults(source, language="en"):
    try:
        problems = faults_of_pictures(read_lecture(source.encode() if isinstance(source, str) else source))
    except BadLecture as bad:
        problems = bad.problems
    return sentences(problems, language)


def command(*arguments):
    commands.run([*map(str, arguments)])


def test_a_format_1_file_opens_whole():
    lecture = read_lecture(FIRST.read_bytes())
    first, second = lecture.moments
    words = (lecture.title, first.section, first.takeaway.typed, first.notes.typed)
    assert words == ("Kept", "Part", "Because.", "Ask.")
    settings = {"data": "iris", "pair": "0,1", "lr": "0.25", "scaling": "off", "panels": "all"}
    assert (first.asked, first.revealed) == (settings | {"hide": "reading"}, settings | {"l2": "0.1"})
    assert (first.controls, first.play, second.view.id) == (("lr", "l2"), True, "generative/compare")


def in_format_1(**keys):
    moment = {"question": "Q", "view": "binary/train"} | keys
    return read_lecture(write({"format": 1, "moment": [moment]})).moments[0]


def test_format_1_text_is_shown_as_typed():
    seeded, marks = random.Random(0), [*"\\*_`$|-+:.)<>&#[]!~= \t\n\r1a", "$$", "1. ", "\n\n", "&lt;"]
    for text in ["".join(seeded.choices(marks, k=12)) for _ in range(2000)]:
        moment = in_format_1(takeaway=text, notes=text)
        for html in (moment.takeaway.html, moment.notes.html):
            assert re.sub(r"</?p>|<br>", " ", html).split() == escape(text).split()
    assert in_format_1(question="*" * 90, notes="|" * 2000).question.html == "*" * 90


def test_format_1_keeps_its_framing_its_controls_and_its_upload():
    settings, controls = (
        {"data": "upload", "panels": "loss", "hide": "points"},
        ["lr", "steps", "l2", "degree"],
    )
    moment = in_format_1(settings=settings, controls=[*controls, "scaling"])
    assert (moment.asked, moment.revealed) == (settings | {"hide": "points,reading"}, settings)
    assert moment.controls == (*controls, "scaling")


def test_a_format_2_file_opens_whole():
    lecture = read_lecture(SECOND.read_bytes())
    weights, listed, derived, trained, drawn = deck(lecture, "en")["moments"]
    assert faults_of_pictures(lecture) == []
    assert [step["phase"] for step in weights["steps"]] == ["ask", "vote", "discuss", "revote", "reveal"]
    assert [step["phase"] for step in drawn["steps"]] == ["ask", "vote", "compare", "reveal"]
    assert [step["lines"] for step in listed["steps"]] == [0, 1, 2, 3]
    assert (weights["answer"], weights["minutes"], trained["play"]) == (1, 2.5, True)
    assert "<math" in weights["question"] and "<strong>four</strong>" in weights["question"]
    assert len(derived["lines"]) > 2 and all(line["reason"] for line in derived["lines"])
    before, after = weights["steps"][0]["query"], weights["steps"][-1]["query"]
    assert (before["w1"], before["panels"], after["w1"], after["panels"]) == ("1", "plane", "4", "all")
    assert "shading" in before["hide"] and "shading" not in after["hide"]
    scene = lecture.moments[3].request(lecture.moments[3].asked, "en").scene
    assert (scene.class_names, scene.dataset.X.sum()) == (("dormant", "sprouted"), 280)


def test_the_manuals_example_has_no_fault():
    manual = (Path(__file__).parents[2] / "docs" / "lectures.md").read_text("utf-8")
    lecture = read_lecture(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1].encode())
    assert (len(lecture.moments), faults_of_pictures(lecture)) == (2, [])


def test_the_deck_has_no_notes():
    assert "Only for the lecturer" not in str(deck(read_lecture(SECOND.read_bytes()), "en"))


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("colour = 1", "colour"),
        ("settings = { lr = -1 }", "settings.lr"),
        ("settings = { rate = 1 }", "settings.rate"),
        ("reveal = { data = 'dogs' }", "reveal.data"),
        ("settings = 3", "settings"),
        ("controls = 'lr'", "controls"),
        ("controls = [['lr']]", "controls"),
        ("play = 'yes'", "play"),
        (f"takeaway = '{'x' * 300}'", "takeaway"),
        ("settings = { data = 'iris', features = [0, 9] }", "settings.features"),
        ("settings = { data = 'iris', pair = [0, 7] }", "settings.pair"),
        ("settings = { prior = [1, 2, 3, 4] }", "settings.prior"),
        ("settings = { edits = 'abc~x9999' }", "settings.edits"),
        ("before = { panels = ['nope'] }", "before.panels"),
        ("after = { hide = ['nope'] }", "after.hide"),
        ("number = 3", "number"),
        ("number = { answer = 3, low = 0 }", "number.high"),
        ("number = { answer = '3,2', low = 0, high = 5 }", "number.answer"),
        ("number = { answer = nan, low = 0, high = 5 }", "number.answer"),
        ("number = { answer = 6, low = 0, high = 5 }", "number.answer"),
        ("number = { answer = 5, low = 5, high = 5 }", "number.high"),
        ("number = { answer = 3, low = 0, high = 5 }\nchoices = ['a', 'b']", "choices"),
        ("choices = ['a', 'b']\nanswer = 'C'", "answer"),
        ("choices = ['a', { reason = 'b' }]\nanswer = 'A'", "choices.2.text"),
        ("answer = 'A'", "choices"),
        ("minutes = nan", "minutes"),
        ("id = '7'", "id"),
        ("derivation = 'calculus'", "derivation"),
        ("table = 'absent'", "table"),
        ("draw = true", "draw"),
        (r"text = '$\frac{1}$'", "text"),
    ],
)
def test_a_fault_names_the_moment_and_the_key(line, key):
    assert any(fault.startswith("Moment 2") and key in fault for fault in faults(TWO + line))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (GOOD.replace("= 2", "= 4"), "format = 3"),
        (GOOD.replace("binary/train", "binary/nope"), "binary/function"),
        (GOOD.replace('question = "One?"', ""), "needs the key question"),
        (GOOD + "oops", "not valid TOML"),
        ("format = 1\nmoment = [1]", "[[moment]]"),
        (GOOD.encode("utf-16"), "UTF-8"),
        (GOOD + "#" * 1_000_000, "larger than"),
        (TWO.replace("view", "id = 'a'\nview"), "an earlier moment"),
        (SECOND.read_text().replace("14,6,", "14,six,"), "row 2"),
        (SECOND.read_text().replace('"sprouted"]', '"sprouted", "rotten"]'), "rotten"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_names_the_cause(source, cause):
    assert cause in faults(source)[0]


@pytest.mark.parametrize(
    "line",
    [
        "a" + ".a" * 10_000 + " = 1",
        "a" + ' . "a"' * 1200 + " = 1",
        "a = " + "[" * 5000,
        "a = " + "{a=" * 5000,
    ],
)
def test_deep_nesting_is_refused_before_it_is_parsed(line):
    tracemalloc.start()
    (fault,) = faults(GOOD + line)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "more than 8 deep" in fault and peak < 5_000_000


@pytest.mark.parametrize(
    "number", ["0x" + "f" * 5000, "0o" + "7" * 5000, "0b" + "1" * 20_000, "9" * 400], ids=len
)
@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("minutes = N", "minutes"),
        ("answer = N", "answer"),
        ("controls = [N]", "controls.1"),
        ("settings = { pair = [0, N] }", "settings.pair.2"),
        ("before = { hide = N }", "before.hide"),
        ("choices = ['a', { text = N }]", "choices.2.text"),
    ],
)
def test_a_huge_integer_is_named(line, key, number):
    assert faults(TWO + line.replace("N", number)) == [
        f"Moment 2: {key} is a number of more than 100 digits. Write a smaller one."
    ]


@pytest.mark.parametrize(
    "source", [f"{GOOD}minutes = -{'9' * 5000}", f"title = 0x{'f' * 5000}\n{GOOD}"], ids=len
)
def test_a_huge_integer_that_has_no_moment_is_refused_too(source):
    assert "more than 100 digits" in faults(source)[0]


def test_a_huge_number_in_quotes_gets_a_short_fault():
    (fault,) = faults(f"{GOOD}settings = {{ data = 'iris', features = '0,{'9' * 4000}' }}")
    assert "settings.features" in fault and len(fault) < 400


def test_dots_and_brackets_in_text_are_no_nesting():
    assert read_lecture(f"{GOOD}notes = '{'a.' * 30}{'[' * 30}' # {'[' * 30}".encode()).moments


@pytest.mark.parametrize("version", "12")
def test_a_file_with_a_wrong_column_is_told_and_still_exports(version, tmp_path, capsys):
    source = GOOD.replace("2", version) + "settings = { data = 'iris', features = [0, 9] }"
    (path := tmp_path / "week.toml").write_text(source)
    command("export", path, "-o", tmp_path / "week.html")
    assert re.fullmatch(r"Moment 1: settings.features.*\nWrote .*\n", capsys.readouterr().out)


def test_a_damaged_file_opens_or_is_told_in_every_language():
    seeded, lines, refused = random.Random(0), SECOND.read_text().splitlines(), 0
    values = ["1", "true", "''", "'x'", "[]", "[1]", "[[]]", "[{}]", "{}", "{ a = {} }", "inf", "1979-05-27"]
    for _ in range(400):
        damaged = list(lines)
        for place in seeded.sample(range(len(lines)), 2):
            damaged[place] = re.sub(r"= .*", f"= {seeded.choice(values)}", lines[place], count=1)
        try:
            deck(read_lecture("\n".join(damaged).encode()), "en")
        except BadLecture as bad:
            refused += 1
            assert all(sentences(bad.problems, language) for language in ("en", "zh", "vi"))
    assert 100 < refused < 400


def test_check_takes_a_built_in_lectures_name(capsys):
    command("check", "odds")
    assert capsys.readouterr().out.startswith("No faults. Moments: 18.")


def test_check_names_every_fault_and_exits_with_1(tmp_path, capsys):
    command("check", SECOND)
    assert capsys.readouterr().out == "No faults. Moments: 5. Minutes: 3.5.\n"
    (bad := tmp_path / "bad.toml").write_text(TWO.replace("view", "play = 3\nview"))
    with pytest.raises(SystemExit, match="1"):
        command("check", bad)
    assert [line[:14] for line in capsys.readouterr().out.splitlines()] == [
        "Moment 1: play",
        "Moment 2: play",
    ]
    with pytest.raises(SystemExit, match="No such file"):
        command("check", tmp_path / "absent.toml")


@pytest.mark.parametrize(
    ("host", "scope"),
    [
        ("localhost", "this_computer"),
        ("[::1]", "this_computer"),
        ("192.168.1.5", "this_network"),
        ("laptop.local", "this_network"),
        ("lab.example.org", None),
    ],
)
def test_who_can_open_a_link(host, scope):
    assert reach(f"http://{host}:8501/lecture") == scope
