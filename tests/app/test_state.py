"""The visitor's state, one action at a time, with no Streamlit."""

import json
from functools import reduce
from urllib.parse import parse_qsl

import pytest

from logit_lab.data.generators import generate
from logit_lab.engine.scene import Upload
from logit_lab.state.changes import ApplyPreset, Set, SetPart
from logit_lab.state.kept import as_kept, from_kept
from logit_lab.state.visit import (
    Adjust,
    FollowLink,
    ForgetEdits,
    OpenPage,
    Resume,
    SetKeys,
    State,
    UseUpload,
    step,
)
from tests.films import film_request


def query(text):
    return dict(parse_qsl(text))


def after(*actions):
    """A string is a link ("binary?lr=3") or a view to open ("binary/train"). A dict is a change."""

    def take(state, action):
        if isinstance(action, str) and "?" in action:
            action = FollowLink(action.partition("?")[0], query(action.partition("?")[2]))
        elif isinstance(action, str):
            action = OpenPage(*action.split("/"))
        elif isinstance(action, dict | SetPart | ApplyPreset):
            action = Adjust(state.view, Set(action) if isinstance(action, dict) else action, state.visit)
        return step(state, action)

    return reduce(take, actions, State())


def stamp(view, text=""):
    return film_request(view, text).scene.stamp


EXAMS, SKEWED = stamp("binary/train"), stamp("binary/train", "prior=0.6")
PENGUINS = stamp("binary/train", "data=penguins")
COUNTS = (1, 0, 0, 0, 0, 4, 4, 4)
CASES = {
    "a dragged point goes with its data": (
        ["binary?view=likelihood&point_x=50&point_y=73&factors=24", {"data": "penguins"}],
        "view=likelihood&factors=24&data=penguins",
    ),
    "so does a probe, in a view that is not on screen": (
        ["binary?view=function&probe_x=5&w1=1", "binary/train", {"data": "iris"}, "binary/function"],
        "view=function&w1=1&data=iris",
    ),
    "and with other columns": (
        ["multiclass?data=iris&probe_x=5", SetPart("features", 0, 3, (2, 3), distinct=True)],
        "data=iris&features=3,2",
    ),
    "but it stays while the class mix moves": (
        ["multiclass?probe_x=1", SetPart("prior", 1, 0.5, (0.25,) * 4)],
        "probe_x=1&prior=0.25,0.5,0.25,0.25",
    ),
    "columns and classes belong to one set": (
        ["binary?data=iris&features=0,1&pair=0,2", {"data": "wine"}],
        "data=wine",
    ),
    "two quick changes to one list both count": (
        ["generative?view=naive_bayes", SetPart("counts", 0, 2, COUNTS), SetPart("counts", 7, 5, COUNTS)],
        "view=naive_bayes&counts=2,0,0,0,0,4,4,5",
    ),
    "the true class is one of the classes": (
        ["multiclass?view=softmax&k=5&truth=5", {"k": "3"}],
        "view=softmax&k=3&truth=3",
    ),
    "a new film opens at its end": (["binary?step=7", {"lr": "3"}], "lr=3"),
    "a drag leaves the film paused": (["multiclass?step=7", {"probe_x": "1"}], "step=7&probe_x=1"),
    "an exercise outlives a slider": (
        ["binary?data=xor&exercise=1", {"degree": "2"}],
        "data=xor&exercise=1&degree=2",
    ),
    "but not its data": (["binary?data=xor&exercise=1", {"data": "moons"}], "data=moons"),
    "a preset replaces every setting": (
        ["generative?view=noise&gap=5&lang=zh", ApplyPreset("size=200"), {"dimensions": "3"}],
        "view=noise&lang=zh&size=200&dimensions=3",
    ),
    "rows survive a view that has fewer": (
        ["binary?rows=600", "binary/function", {"noise": "2"}, "binary/train"],
        "view=train&rows=600&noise=2",
    ),
    "edits survive it too": (
        [f"binary?edits={EXAMS}~1", "binary/likelihood", "binary/train"],
        f"view=train&edits={EXAMS}~1",
    ),
    "a class mix keeps to its page": (["binary?", {"prior": "0.8"}, "multiclass"], "view=train"),
    "where it takes its data along": (
        ["binary?", {"prior": "0.8"}, "binary/evaluate"],
        "view=evaluate&data=exams&prior=0.8",
    ),
    "two classes do not open Multiclass": (["binary?data=xor", "multiclass"], "view=train"),
    "three do": (["binary?data=penguins&lang=vi", "multiclass"], "view=train&data=penguins&lang=vi"),
    "the mix changes its key on the generative page": (
        ["binary?data=xor&prior=0.2", "generative"],
        "view=compare&data=xor&mix=0.2",
    ),
    "the votes leave Binary on the upload": (
        ["your_data?", UseUpload("table"), "generative/naive_bayes", {"data": "votes"}, "binary"],
        "view=train&data=upload",
    ),
    "a new upload has no columns chosen": (
        ["binary?data=upload&features=2,3&lr=3", "your_data", UseUpload("table"), "binary"],
        "view=train&data=upload&lr=3",
    ),
    "Back restores the language": (["binary?", SetKeys({"lang": "zh"}), "binary?"], ""),
}


@pytest.mark.parametrize(("actions", "expected"), CASES.values(), ids=CASES)
def test_the_query_after_some_actions(actions, expected):
    assert after(*actions).query == query(expected)


THREE = f"{EXAMS}~200_1_30_30~201_1_40_40~202_0_90_90"


def offered(state):
    return [(one.text, one.undone) for one in state.edited]


def test_edits_return_with_their_data_whatever_was_edited_in_between():
    away = ["binary?", {"edits": THREE}, {"prior": "0.6"}]
    assert after(*away).query == query("prior=0.6")
    back = [*away, {"edits": f"{SKEWED}~3"}, {"prior": "0.5"}]
    assert after(*back).query["edits"] == THREE
    assert after(*back, {"edits": f"{THREE}~7"}, {"prior": "0.6"}).query["edits"] == f"{SKEWED}~3"
    assert offered(after(*back, {"edits": None})) == [(f"{SKEWED}~3", False)]


@pytest.mark.parametrize("view", ["binary/evaluate", "binary/optimisers"])
def test_real_data_is_the_same_data_in_a_view_with_another_noise(view):
    state = after("binary?data=penguins", {"edits": f"{PENGUINS}~3"}, view)
    assert list(state.scene(None).edited) == [3]


def test_back_undoes_edits_and_they_are_offered_as_one_set_even_after_new_ones():
    steps = [THREE.rsplit("~", 2)[0], THREE.rsplit("~", 1)[0], THREE]
    back = [
        "binary?",
        *({"edits": text} for text in steps),
        *(f"binary?edits={t}" for t in steps[1::-1]),
        "binary?",
    ]
    state = after(*back, {"lr": "3"})
    assert (state.query, offered(state)) == (query("lr=3"), [(THREE, True)])
    assert offered(after(*back, {"edits": f"{EXAMS}~9"})) == [(THREE, True), (f"{EXAMS}~9", False)]
    assert offered(after(*back, f"binary?edits={THREE}")) == [(THREE, False)]
    assert step(state, ForgetEdits(state.edited[0])).edited == ()


def resumed(state, *actions):
    return after(*actions, Resume(from_kept(json.loads(json.dumps(as_kept(state))))))


def test_a_new_session_takes_up_the_whole_visit():
    before = after("binary?", {"edits": THREE}, {"lr": "3"}, "generative/noise", {"gap": "5"}, "multiclass")
    state = resumed(before, "multiclass?view=train")
    assert step(state, OpenPage("binary")).query == query(f"view=train&lr=3&edits={THREE}")
    assert step(state, OpenPage("generative")).query == query("view=noise&gap=5")


def test_a_table_that_comes_back_leaves_the_data_that_was_chosen_after_it():
    before = after("your_data?", UseUpload("table"), "binary", {"data": "iris"}, "practice")
    for state in (
        resumed(before, "practice?", UseUpload("table")),
        step(resumed(before, "practice?"), UseUpload("table")),
    ):
        assert step(state, OpenPage("binary")).query["data"] == "iris"


@pytest.mark.parametrize(
    "kept", [None, [], {}, as_kept(State()) | {"edited": [1]}, as_kept(State()) | {"memory": 3}]
)
def test_a_damaged_visit_is_not_taken_up(kept):
    assert from_kept(kept) is None


def test_edits_do_not_apply_to_another_upload_of_the_same_shape():
    rows = generate("xor", rows=20)
    edits = (
        f"data=upload&edits={film_request('binary/train', 'data=upload', Upload(rows, 'one')).scene.stamp}~1"
    )
    assert [
        bool(film_request("binary/train", edits, Upload(rows, name)).scene.edited) for name in ("one", "two")
    ] == [True, False]


def test_a_control_of_an_earlier_screen_changes_nothing():
    before = after("binary?")
    state = step(before, OpenPage("binary", "gradient"))
    assert step(state, Adjust(before.view, Set({"steps": "50"}), before.visit)) == state
