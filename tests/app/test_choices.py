"""A visitor's choices about their table: none is lost, and one that is refused changes nothing."""

import io
import json
import random
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pytest

from logit_lab.data import DataError, read_dataset, readings
from logit_lab.your_data import kept_table
from logit_lab.your_data.choices import ChangeModel, Choices, Choose, DetectAgain, OpenSheet, Tick
from logit_lab.your_data.read_result import ReadingChoices, Source
from logit_lab.your_data.workspace import Request, Workspace

TABLES = Path(__file__).parents[1] / "tables"


def staff(rows=80):
    pick = random.Random(1)
    return pd.DataFrame(
        {
            "id": range(rows),
            "remote": [pick.choice(["no", "yes"]) for _ in range(rows)],
            "team": [pick.choice(["north", "south", "west"]) for _ in range(rows)],
            "grade": [pick.choice([1, 2, 3]) for _ in range(rows)],
            "pay": [round(pick.uniform(20, 90), 2) for _ in range(rows)],
            "outcome": [pick.choice(["no", "yes"]) for _ in range(rows)],
        }
    )


STAFF = staff().to_csv(index=False).encode()
DOSES = b"sex,dose,total,dead\nf,1,50,5\nf,2,50,20\nf,4,50,45\nm,1,50,9\nm,2,50,28\nm,4,50,47\n"
CODED = (
    staff().assign(outcome=lambda table: table.outcome.map({"yes": 1, "no": 2})).to_csv(index=False).encode()
)


def opened(content, space=None):
    space = space or Workspace()
    space.pending.append(Choices(ReadingChoices(Source.of("table", content))))
    space.catch_up()
    return space


def do(space, *actions, mends=False):
    source = (space.attempt.choices if mends else space.choices).reading.source
    space.pending.extend(Request(action, source, mends) for action in actions)
    space.catch_up()
    return space


def answer(space, number=0):
    question = space.attempt.result.question
    return do(space, Choose(question.alternatives[number][1], question.id), mends=True)


def answered(space):
    """With what Python assumes, where nobody can be asked."""
    while space.attempt and (question := space.attempt.result.question):
        do(space, Choose(question.options or question.alternatives[0][1], question.id), mends=True)
    return space


def facts(rows):
    return rows.feature_names, rows.class_names, rows.X.tolist(), rows.y.tolist()


def shown(space):
    return facts(space.loaded.reading.dataset), space.choices.model


def tuned():
    choices = Choose({"baselines": {"team": "west"}}), Choose({"positive": "no"}), ChangeModel({"l2": 0.1})
    return do(answered(opened(STAFF)), *choices)


@pytest.mark.parametrize("content", [b"x,y\n", b"x,y\n1.5,a\n2.5,a\n", CODED])
def test_a_file_that_is_refused_or_waits_for_an_answer_costs_nothing(content):
    before = (space := tuned()).choices, space.loaded
    assert opened(content, space).attempt
    assert (space.choices, space.loaded) == before


@pytest.mark.parametrize("name", ["outcome", "recovered", "flew"])
@pytest.mark.parametrize("other", ["sex", "drug"])
def test_an_outcome_with_one_class_is_not_replaced_by_another_column(name, other):
    table = staff()[["pay", "remote"]].rename(columns={"remote": other}).assign(**{name: "yes"})
    space = opened(table.to_csv(index=False).encode())
    assert not space.loaded
    assert space.attempt.result.question.reason.values == {"column": name}


def test_a_refused_change_leaves_no_trace_in_those_made_just_after_it():
    space = do(tuned(), Choose({"label": "pay"}), Tick({"grade": False}), ChangeModel({"l2": 1.0}))
    assert shown(space) == shown(do(tuned(), Tick({"grade": False}), ChangeModel({"l2": 1.0})))


def test_each_sheet_keeps_its_own_choices():
    with pd.ExcelWriter(file := io.BytesIO()) as book:
        for name, table in {"staff": staff(), "few": staff(50), "notes": staff(0)}.items():
            table.to_excel(book, sheet_name=name, index=False)
    space = do(answered(opened(file.getvalue())), Choose({"baselines": {"team": "west"}}))
    before = shown(space)
    assert do(space, OpenSheet("notes")).attempt.result.error
    assert shown(space) == before
    assert len(answered(do(space, OpenSheet("few"))).loaded.reading.dataset.y) == 50
    assert shown(do(space, OpenSheet("staff"))) == before


@pytest.mark.parametrize(
    ("change", "back"),
    [
        ({"label": "remote"}, {"label": "outcome"}),
        ({"label": "team"}, {"label": "outcome"}),
        ({"label": "grade"}, {"label": "outcome"}),
        ({"header_row": 0}, {"header_row": 1}),
        ({"kinds": {"grade": "number"}}, {"kinds": {"grade": "categories"}}),
        ({"count": "grade"}, {"count": None}),
    ],
)
@pytest.mark.slow
def test_a_change_and_its_reverse_restore_everything(change, back):
    roles = (
        Choose({"kinds": {"grade": "categories"}}),
        Choose({"baselines": {"grade": "3"}}),
        Tick({"id": True}),
    )
    before = shown(space := do(tuned(), *roles))
    assert "id" in before[0][0]
    assert shown(answered(do(space, Choose(change)))) != before
    assert shown(do(space, Choose(back))) == before
    assert not space.attempt


def test_trials_belong_to_their_successes():
    before = shown(space := answered(opened(DOSES)))
    assert len(space.loaded.reading.dataset.y) == 300
    assert len(answered(do(space, Choose({"label": "sex"}))).loaded.reading.dataset.y) == 6
    assert shown(do(space, Choose({"label": "dead"}))) == before


def test_a_column_that_is_ticked_out_brings_no_other_in():
    table = pd.get_dummies(staff().drop(columns="id"), columns=["team"], dtype=int)
    space = answered(opened(table.to_csv(index=False).encode()))
    before = space.loaded.reading.features
    assert before[-2:] == ("team_south", "team_west") and "team_north" not in before
    assert do(space, Tick({"team_west": False})).loaded.reading.features == before[:-1]


def test_an_answer_is_kept_until_everything_is_detected_again():
    space = answered(opened(CODED))
    assert not do(space, Tick({"pay": False})).attempt
    assert do(space, DetectAgain()).attempt.result.question


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(TABLES.glob("*.*sv")), ids=lambda path: path.name)
def test_the_page_offers_the_readings_that_python_gets(path):
    first = opened(content := path.read_bytes())
    question = first.attempt and first.attempt.result.question
    # Of the dozens of encodings, the first few are enough.
    numbers = range(len(question.alternatives[:4]) if question else 0)
    offered = [answered(answer(Workspace(attempt=first.attempt), k)) for k in numbers] or [first]
    expected = []
    for options in readings(content):
        with suppress(DataError):  # the first may be the refusal of an empty outcome
            expected.append(facts(read_dataset(content, **options)))
    for space in (space for space in offered if space.loaded):
        assert shown(space)[0] in expected


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_the_browsers_copy_gives_back_what_any_actions_led_to(seed):
    pick, space, names = random.Random(seed), tuned(), list(staff())
    for _ in range(12):
        column = pick.choice(names)
        kind = Choose({"kinds": {column: pick.choice(["number", "categories"])}})
        model = ChangeModel({"products": (("pay", column),), "along": column, "new_row": {column: "1,5"}})
        answered(
            do(
                space,
                pick.choice([Choose({"label": column}), Tick({column: pick.random() < 0.5}), kind, model]),
            )
        )
        stored = json.loads(json.dumps(kept_table.as_kept(space.choices)))
        again = Workspace()
        again.pending.append(kept_table.restore(stored, kept_table.content_of(space.choices.reading.source)))
        again.catch_up()
        assert shown(again) == shown(space)
