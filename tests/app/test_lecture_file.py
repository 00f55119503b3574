import re
from pathlib import Path

import pytest

from logit_lab.dashboard.share import reach
from logit_lab.engine.words import Problem, Words
from logit_lab.lecture.file import built_in, moment_text, read_lecture
from tests.films import film_request

GOOD = 'format = 1\n[[moment]]\nquestion = "One?"\nview = "binary/train"\n'
SECOND = GOOD + '[[moment]]\nquestion = "Two?"\nview = "binary/train"\n'


def message(source):
    with pytest.raises(Problem) as caught:
        read_lecture(source.encode() if isinstance(source, str) else source)
    return Words("en").plain(caught.value.key, **caught.value.values)


def test_the_built_in_lecture_lasts_about_fifty_minutes():
    moments = built_in("en").moments
    assert len(moments) >= 24
    assert 45 <= sum(int(re.match(r"\d+", moment.notes)[0]) for moment in moments) <= 55


def test_a_format_1_file_opens_whole():
    lecture = read_lecture(Path(__file__).with_name("lecture_format_1.toml").read_bytes())
    first, second = lecture.moments
    assert (lecture.title, first.section, first.takeaway, first.notes) == ("Kept", "Part", "Because.", "Ask.")
    assert first.settings == {"data": "iris", "pair": "0,1", "lr": "0.25", "scaling": "off"}
    assert (first.reveal, first.controls, first.play) == ({"l2": "0.1"}, ("lr", "l2"), True)
    assert second.view.id == "generative/compare"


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
    ],
)
def test_a_fault_names_the_moment_and_the_key(line, key):
    assert message(SECOND + line).startswith("Moment 2")
    assert key in message(SECOND + line)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (GOOD.replace("= 1", "= 2"), "format = 1"),
        (GOOD.replace("binary/train", "binary/nope"), "binary/function"),
        (GOOD.replace('question = "One?"', ""), "needs the key question"),
        (GOOD + "oops", "not valid TOML"),
        ("format = 1\nmoment = [1]", "[[moment]]"),
        (GOOD.encode("utf-16"), "UTF-8"),
        (GOOD + "#" * 300_000, "larger than"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_names_the_cause(source, cause):
    assert cause in message(source)


def test_a_views_state_can_be_pasted_as_a_moment():
    request = film_request("binary/train", "data=moons&degree=4&prior=0.3&junk=1&lr=nan")
    text = moment_text(request.view, request.own_query, 'Why "this"?')
    (moment,) = read_lecture(b"\xef\xbb\xbfformat = 1\r\n" + text.encode()).moments
    assert (moment.question, moment.settings) == (
        'Why "this"?',
        {"data": "moons", "degree": "4", "prior": "0.3"},
    )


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
