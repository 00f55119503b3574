"""What cells mean, and the options that say so column by column."""

import pytest

from data import DataError, read_dataset
from data.reader import build_dataset, read_table

MANY = [f"{k}.5" for k in range(1, 13)]
GROUPS = b"dose,n,dead,alive\n1,3,1,2\n2,0,0,0\n3,2,2,0\n"


def reading(cells, **options):
    """Each cell comes twice, once in each class."""
    rows = [f"{cell};{i}.25;{y}" for i, cell in enumerate(cells) for y in (0, 1)]
    content = "\n".join(["v;w;y", *rows]).encode()
    return build_dataset(read_table(content, encoding="utf_8", header_row=1), **options)


def keys(found):
    return {note.key for note in found.dataset.notes}


@pytest.mark.parametrize(
    ("cells", "categories"),
    [
        ("EMEA/NA/APAC", "APAC/EMEA/NA"),
        ("ZA/NA/BW", "BW/NA/ZA"),
        ("K/Na/Ca", "Ca/K/Na"),
        ("M/F/NA", "F/M"),
        ("SI/NO/NA", "NO/SI"),
        ("own/rent/NA/./#WERT!/#####", "own/rent"),
        ("rr/Rr/RR", "RR/Rr/rr"),
        ("AaBb/aabb/AABB", "AABB/AaBb/aabb"),
        ("M/m/F/f", "F/M"),
        ("10 mg/2,5 mg/5 mg", "2,5 mg/5 mg/10 mg"),
        ("第10组/第2组", "第2组/第10组"),
        (">20/5-9/10-20/<5", "<5/5-9/10-20/>20"),
        ("2/>2/0/1", "0/1/2/>2"),
        ("08:00/16:00", "08:00/16:00"),
    ],
)
def test_categories_and_their_order(cells, categories):
    assert "/".join(reading(cells.split("/"), features=["v"]).terms[0].categories) == categories


def test_na_is_missing_where_the_numbers_use_it_too():
    content = b"state,x,y\n" + b"CA,1,0\nNY,2,1\nNA,3,0\nNY,NA,1\nCA,4,1\n" * 2
    assert read_dataset(content).feature_names == ("state = NY", "x")


@pytest.mark.parametrize("mark", [".b", "######", "#¡VALOR!", "#Н/Д", "k.A.", "缺失", "không rõ", "--"])
def test_marks_among_few_numbers(mark):
    found = reading(["0", "1", "2", mark])
    assert (found.terms[0].categories, len(found.dataset.y)) == (None, 6)


@pytest.mark.parametrize(("cell", "value"), [("<0.5", 0.5), ("< 0,1", 0.1), ("≥200", 200)])
def test_a_limit_stands_for_its_value(cell, value):
    found = reading([cell, *MANY])
    assert found.dataset.X[0, 0] == value
    assert "bounds_read" in keys(found)


def test_losing_values_below_an_unstated_limit_is_warned_of():
    assert "rows_below_limit" in keys(reading(["<LOD", *MANY]))


@pytest.mark.parametrize(
    ("cell", "hours"), [("9:30", 9.5), ("12:15 AM", 0.25), ("3:00:36 pm", 15.01), ("7h45", 7.75)]
)
def test_times_are_hours(cell, hours):
    found = reading([cell, "01:00"], kinds={"v": "number"})
    assert found.dataset.X[0, 0] == found.terms[0].encode(cell)[0] == pytest.approx(hours)


def test_a_column_of_codes_costs_no_rows():
    found = reading([*map(str, range(1000, 1012)), "PC 17599", "C.A. 3", "12-345"])
    assert len(found.dataset.y) == 30


def test_terms_encode_a_row_as_the_table_was():
    found = reading(["1", "2", "3"], kinds={"V": "categories"}, baselines={"v": 2}, steps={"w": 10_000})
    assert found.dataset.feature_names == ("v = 1", "v = 3", "w (per 10,000)")
    v, w = found.terms
    assert (v.indices, v.categories, w.indices) == ((0, 1), ("2", "1", "3"), (2,))
    assert [*v.encode("3"), *w.encode(2.25)] == found.dataset.X[-1].tolist()
    for term in found.terms:
        with pytest.raises(DataError):
            term.encode("other")


def test_the_users_codes_are_missing_and_features_win_over_leave_out():
    assert len(reading(["1", "2", "999.0"], missing={"v": [999]}).dataset.y) == 4
    assert len(reading(["a", "b", "Other"], missing={"v": ["other"]}).dataset.y) == 4
    assert reading("ab", leave_out=["v"]).features == ("w",)
    assert reading("ab", leave_out=["v"], features=["v"]).features == ("v",)


@pytest.mark.parametrize("option", [{"trials": "n"}, {"failures": "alive"}])
def test_each_trial_becomes_a_row(option):
    found = build_dataset(read_table(GROUPS), label="dead", features=["dose"], **option)
    assert (found.grouped, found.row_numbers.tolist()) == ("trials", [2, 2, 2, 4, 4])
    assert (found.dataset.y.tolist(), found.dataset.X[:, 0].tolist()) == ([0, 0, 1, 1, 1], [1, 1, 1, 3, 3])


def test_a_count_repeats_its_row_and_is_not_the_default_label():
    found = build_dataset(read_table(b"g,y,n\na,no,2\nb,yes,1\nc,maybe,0\n"), count="n")
    assert (found.grouped, found.label, found.dataset.y.tolist()) == ("count", "y", [0, 0, 1])
    assert found.dataset.feature_names == ("g = b",)


@pytest.mark.parametrize(
    ("content", "options", "key"),
    [
        (GROUPS, {"label": "n", "trials": "dead"}, "too_many_successes"),
        (GROUPS, {"trials": "n", "count": "dead"}, "several_counts"),
        (GROUPS, {"label": "n", "count": "n"}, "count_has_role"),
        (GROUPS, {"kinds": {"n": "date"}}, "wrong_kind"),
        (GROUPS, {"steps": {"n": 0}}, "wrong_step"),
        (GROUPS, {"steps": {"m": 1}}, "unknown_column"),
        (b"x,y,n\n1,0,1.5\n2,1,1\n", {"count": "n"}, "not_a_count"),
        (b"x,y,n\n1,0,0\n2,1,0\n", {"count": "n"}, "no_observations"),
        (b"x,y,n\n1,0,1e30\n2,1,1\n", {"count": "n"}, "too_many_observations"),
        (b"x,y\na,0\nb,1\n", {"kinds": {"x": "number"}}, "no_numbers"),
        (b"x,y\na,0\nb,1\n", {"baselines": {"x": "c"}}, "unknown_category"),
    ],
)
def test_options_that_do_not_fit_are_refused(content, options, key):
    with pytest.raises(DataError) as refusal:
        read_dataset(content, **options)
    assert refusal.value.message.key == key
