"""Each kind of guess, in other words, languages and layouts, and the tables that must be left alone."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from data import DataError, read_dataset, suggest_options
from data.reader import guess, merged, read_table

N = 60
RNG = np.random.default_rng(0)
X, AGES = RNG.normal(size=N).round(2), RNG.integers(18, 70, N)
Y, FLAG = RNG.integers(0, 2, (2, N))
THREE = RNG.integers(0, 3, N)
TESTS = Path(__file__).parents[1]


def csv(columns):
    return pd.DataFrame(columns).to_csv(index=False).encode()


def suggested(columns):
    options = suggest_options(csv(columns), encoding="utf_8")
    read_dataset(csv(columns), **options)
    del options["encoding"]
    return options


def guessed(columns, *choices):
    return guess(read_table(csv(columns), encoding="utf_8"), *choices)


def words(names, codes):
    return np.array(names.split("/"))[codes]


@pytest.mark.parametrize(
    "name",
    ["Outcome", "hasDisease", "is_fraud", "是否违约", "Überlebt", "song_sot", "zzz"],
)
@pytest.mark.parametrize("last", [X, words("a/b/c", THREE)], ids=["number", "categories"])
def test_the_label_is_found_before_the_last_column(name, last):
    expected = {"label": "port" if name == "zzz" and last is not X else name}
    assert suggested({"x": AGES, name: Y, "sex": words("F/M", FLAG), "port": last}) == expected


def test_a_likely_last_column_stays_the_label():
    assert guessed({"default": FLAG, "x": X, "y": Y}) == ()
    assert guessed({"smoker": FLAG, "x": X, "species": words("a/b/c", THREE)}) == ()


def test_equally_likely_labels_are_asked_about():
    (found,) = guessed({"x": X, "a": Y, "b": FLAG, "age": AGES})
    assert found.alternatives == (("b", {"label": "b"}), ("a", {"label": "a"}))
    assert found.options == {"label": "b"}
    (found,) = guessed({"switch": words("no/yes", Y), "x": X, "member": FLAG})
    assert [name for name, _ in found.alternatives] == ["member", "switch"]


def test_a_first_column_of_two_values_is_offered_when_the_last_is_no_label():
    flags = {name: np.roll(FLAG, shift) for shift, name in enumerate("abcde")}
    for middle in (flags, {"class": THREE}):
        (found,) = guessed({"brand": words("P/Q", Y), **middle, "x": X})
        assert "brand" in dict(found.alternatives)


@pytest.mark.parametrize(
    "classes",
    [
        *("No/Yes", "Non/Oui", "Nee/Ja", "Nie/Tak", "Нет/Да", "Hayır/Evet", "Tidak/Ya", "لا/نعم", "नहीं/हाँ"),
        *(
            "なし/あり",
            "음성/양성",
            "对照/病例",
            "Khong/Co",
            "témoin/cas",
            "Reprobado/Aprobado",
            "N/J",
            "-/+",
        ),
        *("not spam/Spam", "unemployed/employed", "未复发/复发", "normal/abnormal", "healthy/unhealthy"),
        *("No disease/Asthma", "Control group/Autism", "Tidak Lulus/Lulus", "<=50K/>50K", "Retained/Churned"),
    ],
)
def test_the_event_is_the_positive_class(classes):
    content = csv({"x": X, "status": words(classes, Y)})
    dataset = read_dataset(content, **suggest_options(content, encoding="utf_8"))
    assert "/".join(dataset.class_names) == classes


def test_two_events_are_asked_about_unless_the_name_decides():
    (found,) = guessed({"x": X, "fate": words("died/survived", Y)})
    assert [name for name, _ in found.alternatives] == ["survived", "died"]
    assert suggested({"x": X, "Died": words("died/survived", Y)}) == {"positive": "died"}


DOSES, SIZES, HITS = [1.5, 2.5, 3.5, 4.5, 5.5, 6.5], [59, 60, 62, 56, 63, 59], [0, 13, 18, 28, 52, 59]
MISSES = np.subtract(SIZES, HITS)


@pytest.mark.parametrize(
    ("columns", "options"),
    [
        ({"dose": DOSES, "n": SIZES, "y": HITS}, {"label": "y", "trials": "n"}),
        ({"killed": HITS, "exposed": SIZES, "dose": DOSES}, {"label": "killed", "trials": "exposed"}),
        ({"dose": DOSES, "beetles": SIZES, "dead": HITS}, {"label": "dead", "trials": "beetles"}),
        ({"age": DOSES, "Total": SIZES, "Menarche": HITS}, {"label": "Menarche", "trials": "Total"}),
        ({"剂量": DOSES, "死亡数": HITS, "总数": SIZES}, {"label": "死亡数", "trials": "总数"}),
        ({"dose": DOSES, "agree": HITS, "disagree": MISSES}, {"label": "agree", "failures": "disagree"}),
        (
            {"intakt": HITS, "nicht intakt": MISSES, "x": DOSES},
            {"label": "intakt", "failures": "nicht intakt"},
        ),
        ({"dosis": DOSES, "muertos": HITS, "vivos": MISSES}, {"label": "muertos", "failures": "vivos"}),
        ({"dose": DOSES, "Died": HITS, "Survived": MISSES}, {"label": "Died", "failures": "Survived"}),
        (
            {"dose": DOSES, "n": SIZES, "dead": HITS, "% dead": np.round(np.divide(HITS, SIZES) * 100)},
            {"label": "dead", "trials": "n", "leave_out": ["% dead"]},
        ),
        (
            {"dose": DOSES, "dead": HITS, "alive": MISSES, "rate": np.divide(MISSES, SIZES).round(2)},
            {"label": "dead", "failures": "alive", "leave_out": ["rate"]},
        ),
        (
            {"dose": DOSES, "yes": HITS, "absent": MISSES, "total": SIZES},
            {"label": "yes", "trials": "total", "leave_out": ["absent"]},
        ),
    ],
)
def test_successes_out_of_trials(columns, options):
    assert suggested(columns) == options
    assert read_dataset(csv(columns), encoding="utf_8", **options).counts.tolist() == [189, 170]


@pytest.mark.parametrize("size", ["n", "Total", "beetles"])
@pytest.mark.parametrize("groups", [{"dose": DOSES}, {"sex": list("MMMFFF"), "dose": [1, 2, 4] * 2}])
def test_groups_that_are_all_of_one_size(groups, size):
    columns = {**groups, size: [60] * 6, "dead": HITS}
    assert suggested(columns) == {"label": "dead", "trials": size}
    assert read_dataset(csv(columns), label="dead", trials=size).counts.tolist() == [190, 170]


@pytest.mark.parametrize(
    ("event", "other", "role"),
    [("Improved", "Not improved", "failures"), ("Yes", "No", "failures"), ("Died", "Total", "trials")],
)
def test_a_two_by_two_table(event, other, role):
    columns = {"group": ["drug", "placebo"], event: [30, 15], other: [50, 35]}
    assert suggested(columns) == {"label": event, role: other}


@pytest.mark.parametrize("name", ["n", "Count", "Häufigkeit", "人数", "số lượng", "students"])
def test_a_table_of_frequencies(name):
    cells = {"admit": words("no/yes", [0, 1] * 3), "dept": list("aabbcc"), name: SIZES}
    assert suggested(cells) == {"count": name, "label": "admit"}


def test_a_mistyped_count_costs_one_row():
    cells = {"admit": words("no/yes", [0, 1] * 3), "dept": list("aabbcc"), "Freq": ["about 59", *SIZES[1:]]}
    assert suggested(cells) == {"count": "Freq", "label": "admit"}


def test_a_few_fractions_in_the_last_column_are_a_measurement():
    assert suggested({"x": X, "origin": words("P/Q", Y), "length": 30 + AGES // 8 / 2}) == {"label": "origin"}


def test_an_outcome_without_values_is_not_replaced():
    with pytest.raises(DataError, match="“passed” has no values"):
        suggested({"x": X, "absences": THREE, "passed": [""] * N})


def test_a_feature_named_like_a_class_does_not_hide_the_counts():
    columns = {"Species": list("ABABAB"), "dose": DOSES, "Deaths": HITS, "N": SIZES}
    assert suggested(columns) == {"label": "Deaths", "trials": "N"}


def test_counts_that_describe_one_observation_are_features():
    assert suggested({"recency": AGES, "frequency": THREE + 1, "spend": X, "churn": Y}) == {}
    assert suggested({"total": AGES, "passed": AGES // 2, "graduated": Y}) == {}


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (AGES, [999]),
        (AGES, [998, 999]),
        (AGES, [-1]),
        (X, [-999]),
        (X, [99.9]),
        (THREE + 1, [9]),
        (Y, [-9, 99]),
    ],
)
def test_codes_for_missing(values, codes):
    assert suggested({"x": [*values[: -2 * len(codes)], *codes, *codes], "y": FLAG}) == {
        "missing": {"x": codes}
    }


@pytest.mark.parametrize("values", [THREE - 1, [*AGES[2:] + 25, 99, 99], [*AGES[1:] * 14, 999], AGES - 27])
def test_real_values_are_not_codes(values):
    assert suggested({"x": values, "y": Y}) == {}


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("when", words("01.02.2024/15.03.2024/2.4.2024", THREE)),
        ("when", words("3 Jan 2024/5 Feb 2024/Mar 7, 2024", THREE)),
        ("日期", words("2024年1月2日/2024年1月3日/2024年1月4日", THREE)),
        ("when", 20240101 + THREE),
        ("Kundennummer", RNG.integers(10**5, 10**6, N)),
        ("número de paciente", RNG.integers(10**5, 10**6, N)),
        ("obs", np.arange(N) + 1),
        ("child ID", [f"X{k // 3}" for k in range(N)]),
        ("alive", words("no/yes", Y)),
    ],
)
def test_columns_that_are_no_features(name, values):
    assert suggested({"x": X, name: values, "y": Y}) == {"leave_out": [name]}


def test_large_whole_numbers_are_features():
    assert suggested({"income": RNG.integers(10**4, 10**5, N), "number of visits": AGES, "y": Y}) == {}


def test_each_full_set_of_indicators_loses_its_first():
    indicators = pd.get_dummies(pd.DataFrame({"a": words("p/q/r", THREE), "b": words("s/t", FLAG)}))
    assert suggested({**indicators, "y": Y}) == {"leave_out": ["a_p", "b_s"]}
    assert suggested({**indicators[["a_q", "a_r", "b_t"]], "y": Y}) == {}


TABLE = {"Outcome": words("Nein/Ja", Y), "when": 20240101 + THREE, "age": [*AGES[1:], 999], "b": FLAG, "x": X}


def test_the_users_options_are_built_on_and_never_guessed_against():
    assert [found.id for found in guessed(TABLE)] == [
        "label",
        "positive:Outcome",
        "leave_out:when",
        "missing:age",
    ]
    assert guessed(TABLE, {"label": "B", "kinds": {"when": "number"}, "missing": {"age": []}}) == ()
    assert guessed(TABLE, {"label": "b", "features": ["x"]}) == ()
    assert guessed(TABLE, {"label": "no such column"}) == ()
    options = merged(guessed(TABLE), {"leave_out": ["b"], "missing": {"x": [0]}})
    assert (options["leave_out"], options["missing"]) == (["when", "b"], {"age": [999], "x": [0]})


def test_a_declined_guess_takes_those_that_follow_from_it_along():
    assert [found.id for found in guessed(TABLE, {}, {"label", "missing:age"})] == ["leave_out:when"]


def test_a_rare_class_in_a_large_table_stays_the_label():
    rows = np.arange(30_000)
    assert guessed({"a": rows % 2, "x": rows % 17 / 2, "y": (rows == 12_345).astype(int)}) == ()


@pytest.mark.parametrize("path", sorted((TESTS / "inputs").glob("*.*")), ids=lambda path: path.name)
def test_suggestions_change_no_awkward_input_but_for_its_positive_class(path):
    options = suggest_options(path)
    assert set(options) <= {"positive"}
    if options:
        assert read_dataset(path, **options).counts.tolist() == [10, 6]


def test_a_file_that_is_no_table_is_refused():
    with pytest.raises(DataError):
        suggest_options(b"")
