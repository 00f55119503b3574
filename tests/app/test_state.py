"""The visitor's state, one action at a time, with no Streamlit."""

from functools import reduce
from urllib.parse import parse_qsl

import pytest

from logit_lab.data.generators import generate
from logit_lab.engine.scene import Upload
from logit_lab.state.changes import ApplyPreset, Set, SetPart
from logit_lab.state.visit import Adjust, FollowLink, ForgetEdits, OpenPage, SetKeys, State, UseUpload, step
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
        ["binary?edits=a~1", "binary/likelihood", "binary/train"],
        "view=train&edits=a~1",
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
        ["your_data?", UseUpload(), "generative/naive_bayes", {"data": "votes"}, "binary"],
        "view=train&data=upload",
    ),
    "a new upload has no columns chosen": (
        ["binary?data=upload&features=2,3&lr=3", "your_data", UseUpload(), "binary"],
        "view=train&data=upload&lr=3",
    ),
    "Back restores the language": (["binary?", SetKeys({"lang": "zh"}), "binary?"], ""),
}


@pytest.mark.parametrize(("actions", "expected"), CASES.values(), ids=CASES)
def test_the_query_after_some_actions(actions, expected):
    assert after(*actions).query == query(expected)


def test_edits_stay_in_the_link_and_each_set_is_offered_back_until_it_is_given_up():
    first = ["binary?", {"edits": "a~1"}, {"edits": "a~1~2"}, {"prior": "0.51"}]
    assert after(*first).query == query("edits=a~1~2&prior=0.51")
    both = [*first, {"edits": "b~3"}, "binary/function"]
    assert [link.query for link in after(*both).edited] == [
        query("edits=a~1~2"),
        query("prior=0.51&edits=b~3"),
    ]
    state = after(*both, ForgetEdits("b"), "binary/train")
    assert ([link.stamp for link in state.edited], state.query) == (
        ["a"],
        query("view=train&prior=0.51"),
    )
    assert after("binary?edits=a~1", {"edits": None}).edited == ()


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
