"""Python and the browser meet by bare names. Every name that one side uses, the other must supply.

contract.mjs plays the films under Node, with the stage's own reader, words, painters and followers. A view
is never given the language, so each film is made once and read in every language.
"""

import json
import random
import shutil
import subprocess
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import pytest

import logit_lab
from logit_lab import views
from logit_lab.data import read_dataset
from logit_lab.data.catalogue import load
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.scene import Upload
from logit_lab.engine.words import Problem, Words, languages
from logit_lab.lecture.built_in import NAMES, built_in
from logit_lab.stage.film import encode
from logit_lab.views import everyones_line, new_penguin
from logit_lab.your_data.picture import view as own_model
from tests.films import VIEW_IDS, film_request, random_query

pytestmark = pytest.mark.usefixtures("node")

INPUTS = Path(__file__).parents[1] / "inputs"
PICTURES = [*VIEW_IDS, "home", "everyones_line", "own_model"]
RANDOM_QUERIES = 3

# Every name that may be absent, as the harness reports it, by the pictures that it may be absent from.
OPTIONAL = {
    "*": [
        "caption formula",
        "words title",
        "words y under a title",
        # The layers have defaults for these.
        *(f"signal {name}" for name in ("largest", "lift", "xFormat", "yFormat")),
        *(f"column *.{name}" for name in ("colour", "opacity", "width", "dashed", "size", "series", "test")),
        *(f"column *.{name}" for name in ("align", "bare", "bold", "dx", "dy", "room")),
        # The score at the threshold, where it is not 0.
        "painter level",
    ],
    # The path shows once it is trained, and the slope's arrow until then.
    "loss_comparison/surface": ["table *.lines", "table *.dots", "table *.arrows"],
    # Only generated data has a known Bayes error.
    "generative/sample_size": ["table errors.rules", "table errors.labels"],
}

# Branches that no exercise and no moment of the lecture reaches.
PENGUIN = [[name, None, 1] for name in "abcd"]
RARE = {
    "own_model": [
        urlencode({"model": json.dumps({"label": "y", "columns": PENGUIN, **more})})
        for more in ({"split": "a"}, {"products": [["a", "b"]]})
    ],
    "binary/function": ["w1=0&w2=0", "data=iris&pair=0,1", "panels=examples"],
    "binary/gradient": ["panels=hill", "panels=hill&ball=900&lr=300"],
    "binary/likelihood": ["factors=10000", "turn_a=40&shift_b=900", "panels=charge"],
    "binary/train": ["lr=1000&l2=10", "optimiser=mini_batch&lr=30", "optimiser=newton", "steps=1"],
    "statistics/adjusting": ["swap=0.5", "split=0.5&swap=1&interaction=on"],
    "statistics/tests": ["models=flat_line", "data=iris&pair=0,1"],
    "generative/compare": ["prior=0", "ridge=0.1"],
    "generative/naive_bayes": [
        "vote=1",
        "reveal=on&smoothing=1",
        "reveal=on&prior=0",
        "reveal=on&counts=0,1,0,0,0,4,0,4",
    ],
}


@dataclass(frozen=True)
class Case:
    """What the stage is given, with the words of every language, and the names that it may save."""

    picture: str
    label: str
    film: bytes
    words: dict
    live: dict
    settings: list


def stage_words(picture):
    return {language: Words(language, (picture,)).under("stage.") for language in languages()}


def case_of(request, film):
    view, label = (
        request.view,
        f"{urlencode(request.query)} {request.upload.digest if request.upload else ''}",
    )
    return Case(view.id, label, film, stage_words(view.id), request.live, [s.name for s in view.settings])


def tables():
    """One feature and two, by two classes and three, and some that leave no ordinary boundary."""
    penguins = load("penguins")
    found = {
        f"{len(columns)} features, {len(classes)} classes": penguins.with_features(columns).with_classes(
            classes
        )
        for columns in ((0,), (0, 1))
        for classes in ((0, 1), (0, 1, 2))
    }
    awkward = ("sep_complete", "num_xor_no_boundary", "num_vertical_boundary")
    return found | {name: read_dataset(INPUTS / f"{name}.csv") for name in awkward}


def requests_for(view, uploads):
    exercises = [exercise.query for exercise in view.exercises]
    queries = [{}, *(dict(parse_qsl(query)) for query in (*exercises, *RARE.get(view.id, ())))]
    for moment in (moment for name in NAMES for moment in built_in(name, "en").moments):
        if moment.view is view:
            queries += [step.query for step in moment.steps()]
    if view.slow:
        # Each of these films takes a second or so.
        queries = [{}, *(dict(parse_qsl(query)) for query in exercises[-1:])]
    else:
        seeded = random.Random(view.id)
        queries += [random_query(view, seeded, junk=0) for _ in range(RANDOM_QUERIES)]
    yield from (FilmRequest(view, query, "en") for query in queries)
    if view.data_options and "upload" in view.data_options.sets and not view.slow:
        yield from (FilmRequest(view, {"data": "upload"}, "en", upload) for upload in uploads)


def every_case():
    uploads = [Upload(dataset, name) for name, dataset in tables().items()]
    films, cases = {}, {}
    for view in [*views.every_view(), new_penguin.VIEW, everyones_line.VIEW, own_model.VIEW]:
        for request in requests_for(view, uploads):
            try:
                if request.identity not in films:
                    films[request.identity] = encode(request.result().film)
            except Problem:
                continue  # test_sweep.py judges the refusals.
            cases.setdefault(
                (request.identity, *request.live.values()), case_of(request, films[request.identity])
            )
    yield from cases.values()


def copy_scripts(folder):
    """Node takes .js files for modules only where a package.json says so."""
    package = Path(logit_lab.__file__).parent
    for part in ("stage", "views", "web"):
        shutil.copytree(package / part, folder / part, ignore=shutil.ignore_patterns("*.py", "__pycache__"))
    for script in Path(__file__).parent.glob("*.mjs"):
        shutil.copy(script, folder)
    (folder / "package.json").write_text('{"type": "module"}')
    return folder


def play(cases, folder, script="contract.mjs"):
    """Each case with the script's report: by default, the names that were `missing` and `supplied`."""
    messages = (
        json.dumps({"words": case.words, "live": case.live, "settings": case.settings}).encode()
        + b"\n"
        + case.film
        for case in cases
    )
    (folder / "films").write_bytes(b"\n".join(messages))
    done = subprocess.run(
        ["node", script, "films"], cwd=folder, capture_output=True, encoding="utf-8", timeout=300
    )
    assert done.returncode == 0, done.stderr
    return list(zip(cases, json.loads(done.stdout), strict=True))


def faults(case, report):
    optional = [*OPTIONAL["*"], *OPTIONAL.get(case.picture, ())]
    return [name for name in report["missing"] if not any(fnmatchcase(name, one) for one in optional)]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return play(list(every_case()), copy_scripts(tmp_path_factory.mktemp("contract")))


@pytest.mark.parametrize("picture", PICTURES)
def test_every_name_that_is_used_is_there(played, picture):
    own = [(case, report) for case, report in played if case.picture == picture]
    assert own
    found = {fault: case.label for case, report in reversed(own) for fault in faults(case, report)}
    assert not found, "\n".join(f"{fault}  (with {label})" for fault, label in found.items())


@pytest.mark.parametrize("picture", OPTIONAL)
def test_an_optional_name_is_sometimes_there_and_sometimes_not(played, picture):
    """So the list can neither hide a name that nobody supplies, nor outlive its reasons."""
    reports = [report for case, report in played if fnmatchcase(case.picture, picture)]
    for state in ("supplied", "missing"):
        names = {name for report in reports for name in report[state]}
        assert [one for one in OPTIONAL[picture] if not any(fnmatchcase(n, one) for n in names)] == [], state


# Each break: a view, the part to spoil, a text in it, what replaces that text, and the fault to expect.
BREAKS = {
    "say": (
        "binary/train",
        "film",
        '"status.running"',
        '"status.runing"',
        'en: No words for "status.runing"',
    ),
    "say in a follower": ("binary/gradient", "script", '"minimum"', '"least"', 'en: No words for "least"'),
    "key": ("binary/train", "film", '"key.wrong"', '"key.bad"', 'en: No words for "key.bad"'),
    "one language": ("binary/train", "vi", '"plane.alt"', '"plain.alt"', 'vi: No words for "plane.alt"'),
    "placeholder": ("binary/train", "zh", "[[step]]", "[[stp]]", "zh: No value for [[stp]]"),
    "placeholder's value": ("binary/evaluate", "film", '"auc":', '"area":', "en: No value for [[auc]]"),
    "placeholder in a row": (
        "multiclass/softmax",
        "script",
        "y, format,",
        "y,",
        "en: No value for [[format]]",
    ),
    "follower": ("binary/function", "film", '"separable":', '"apart":', "follower separable"),
    "follower, deep": ("generative/priors", "film", '"theta":', '"weights":', "follower theta"),
    "follower, from a copy": (
        "binary/gradient",
        "script",
        "lr * slopes",
        "values.r * slopes",
        "result next1",
    ),
    "follower's panel": ("multiclass/train", "script", "plane: {", "plain: {", "panel plain"),
    "drag": ("binary/function", "script", "values.limit", "values.most", "drag most"),
    "table": ("binary/train", "film", '"trails":', '"trail":', "table loss.trails"),
    "table from a follower": ("binary/gradient", "script", "lines: trail", "line: trail", "table bowl.lines"),
    "column": ("binary/train", "film", '"label":', '"class":', "column points.label"),
    "signal": ("binary/train", "film", '"until":', '"till":', "signal until"),
    "axis title": ("binary/train", "film", '"xTitle":', '"title":', 'en: No words for "plane.x"'),
    "painter": ("binary/train", "film", '"model":"model"', '"model":"line"', "painter line"),
    "handle": ("multiclass/train", "film", '"x":"probe_x"', '"x":"across"', "handle's value across"),
    "handle's words": (
        "binary/function",
        "film",
        '"name":"turn"',
        '"name":"spin"',
        'en: No words for "handle.spin"',
    ),
    "saves": ("multiclass/train", "film", '"saves":["probe_x"', '"saves":["crowd"', "setting crowd"),
    "saved value": ("multiclass/train", "film", '"saves":["probe_x"', '"saves":["seed"', "saved value seed"),
    "clock": ("binary/train", "film", '"over":"step"', '"over":"time"', "clock's track time"),
    "clock's length": ("binary/evaluate", "film", '"frames":99', '"frames":98', "frames of threshold"),
    "dial": ("binary/gradient", "film", '"name":"lr"', '"name":"eta"', "live setting eta"),
}


def spoiled(text, old, new):
    assert old in text, f"{old} is gone, so this break needs rewriting"
    return text.replace(old, new)


@pytest.fixture(scope="module")
def broken(tmp_path_factory):
    folder, cases = copy_scripts(tmp_path_factory.mktemp("broken")), []
    for number, (view_id, part, old, new, _) in enumerate(BREAKS.values()):
        request = film_request(view_id)
        film = request.result().film
        if part == "script":
            source = (folder / "views" / f"{film.follower}.js").read_text("utf-8")
            film = replace(film, follower=f"{film.follower}_{number}")
            (folder / "views" / f"{film.follower}.js").write_text(spoiled(source, old, new), "utf-8")
        case = case_of(request, encode(film))
        if part == "film":
            case = replace(case, film=spoiled(case.film.decode(), old, new).encode())
        elif part != "script":
            case.words[part] = json.loads(spoiled(json.dumps(case.words[part]), old, new))
        cases.append(case)
    return dict(zip(BREAKS, play(cases, folder), strict=True))


@pytest.mark.parametrize("kind", BREAKS)
def test_a_broken_name_is_caught(broken, kind):
    assert BREAKS[kind][-1] in faults(*broken[kind])
