"""Text files as people save them, the overrides, and the refusals."""

from pathlib import Path

import numpy as np
import pytest

from data import DataError, read_dataset
from data.reader import build_dataset, limits, read_table

CLEAN = (Path(__file__).parents[1] / "inputs" / "base.csv").read_text()
HEADER, BODY = CLEAN.split("\n", 1)
ROWS = [line.split(",") for line in BODY.splitlines()]
BASE = read_dataset(CLEAN.encode())


def read(text, **options):
    return read_dataset(text.encode(), **options)


def keys(dataset):
    return [note.key for note in dataset.notes]


def rewritten(header, row, classes=("0", "1")):
    """The clean table, with each row in this format."""
    lines = [row.format(i=i, a=a, b=b, y=classes[int(y)]) for i, (a, b, y) in enumerate(ROWS, start=1)]
    return "\n".join([header, *lines]) + "\n"


def with_column(name, values):
    lines = [f"{value},{','.join(row)}" for value, row in zip(values, ROWS, strict=True)]
    return "\n".join([f"{name},{HEADER}", *lines])


def refusal(content, **options):
    with pytest.raises(DataError) as caught:
        read_dataset(content.encode() if isinstance(content, str) else content, **options)
    return caught.value.message


SAME_TABLE = {
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "empty rows": CLEAN.replace("\n", "\n\n , ,\n"),
    "separator line": "sep=:\n" + CLEAN.replace(",", ":"),
    "tabs and decimal commas": CLEAN.replace(",", "\t").replace(".", ","),
    "spaces and decimal commas": CLEAN.replace(",", "  ").replace(".", ","),
    "quoted decimal commas": rewritten(HEADER, '"{a}","{b}",{y}').replace(".", ","),
    "spaces after commas": CLEAN.replace(",", ", "),
    "Markdown": rewritten("| hours | sleep | passed |\n|---|---|---|", "| {a} | {b} | {y} |"),
    "code fence": f"```csv\n{CLEAN}```",
    "NumPy": "# " + CLEAN.replace(",", " "),
    "R with row names": rewritten('"hours" "sleep" "passed"', '"{i}" {a} {b} {y}'),
    "margins": rewritten(f",{HEADER},", ",{a},{b},{y},"),
    "title with commas": "Survey, spring term, group B\n\n" + CLEAN,
    "title with commas and no gap": "Survey of study habits, spring term, group B\n" + CLEAN,
    "export details": "Rows,16\nYear,2024\n" + CLEAN,
    "many comments": "# a remark\n" * 30 + CLEAN,
    "group names": "Habits,Habits,Result\n" + CLEAN,
    "units": f"{HEADER}\nh,h,0/1\n{BODY}",
    "units in brackets": f"{HEADER}\n(per week),(per night),(yes or no)\n{BODY}",
    "repeated header": CLEAN.replace("\n3.0", f"\n{HEADER}\n3.0"),
    "footnote and total": CLEAN + "Total,100,6\nSource: our survey\n",
    "currency and percent": rewritten(HEADER, "${a},{b} %,{y}"),
    "full-width digits": CLEAN.replace("5", "５"),
    "labels as decimals": CLEAN.replace(",1\n", ",1.0\n", 2),
    "non-finite cells": CLEAN + "inf,1,0\n1,-Infinity,1\n1e999,1,0\nNaN,1,1\n1,1,-\n",
    "a stray word": CLEAN + "about 3,5,1\n",
    "a row with an extra cell": CLEAN + "1,5,6.5,0\n",
    "names of people": rewritten(f"name,{HEADER}", "Student {i},{a},{b},{y}"),
    "a column with no values": rewritten(f"remark,{HEADER}", ",{a},{b},{y}"),
}


@pytest.mark.parametrize("text", SAME_TABLE.values(), ids=SAME_TABLE)
def test_the_same_table_saved_another_way(text):
    dataset = read(text)
    assert (dataset.feature_names, dataset.class_names) == (BASE.feature_names, BASE.class_names)
    np.testing.assert_array_equal(dataset.X, BASE.X)
    np.testing.assert_array_equal(dataset.y, BASE.y)


@pytest.mark.parametrize(
    ("encoding", "header", "classes"),
    [
        ("utf_8", HEADER, ("échoué", "réussi")),
        ("utf_8", "Größe,µg/m³,y", ("0", "1")),
        ("utf_8", HEADER, ("❌", "✅")),
        ("utf_16_le", HEADER, ("no", "yes")),
        ("cp1251", "часы,сон,результат", ("нет", "да")),
        ("cp932", "勉強時間,睡眠,結果", ("不合格", "合格")),
        ("cp949", "공부시간,수면,결과", ("불합격", "합격")),
        ("cp950", "學習時間,睡眠,結果", ("不及格", "及格")),
    ],
)
def test_encodings(encoding, header, classes):
    dataset = read_dataset(rewritten(header, "{a},{b},{y}", classes).encode(encoding))
    assert dataset.feature_names == tuple(header.split(",")[:2])
    assert set(dataset.class_names) == set(classes)


def test_a_guess_other_than_unicode_is_noted_until_it_is_confirmed():
    content = rewritten(HEADER, "{a},{b},{y}", ("não", "sim")).encode("cp1252")
    assert keys(read_dataset(content)) == ["encoding_guessed"]
    assert keys(read_dataset(content, encoding="cp1252")) == []


def test_a_mistyped_first_row_is_not_the_header():
    dataset = read(CLEAN.replace("1.5", "about 1.5"))
    assert (dataset.feature_names, keys(dataset)) == (BASE.feature_names, ["rows_not_number"])
    assert keys(read(BODY.replace("1.5", "about 1.5"))) == ["header_doubtful"]


def test_overrides():
    text = "Wyniki\n" + rewritten("2023~2024~2025", "{a}~{b}~{y}", ("błąd", "zdał"))
    dataset = read_dataset(
        text.encode("cp1250"), encoding="cp1250", separator="~", header_row=2, positive="błąd"
    )
    assert (dataset.feature_names, dataset.class_names) == (("2023", "2024"), ("zdał", "błąd"))
    np.testing.assert_array_equal(dataset.y, 1 - BASE.y)


def test_columns_are_found_in_any_letter_case_and_kept_in_the_order_asked():
    reading = build_dataset(
        read_table(rewritten("passed,hours,sleep,n", "{y},{a},{b},{i}").encode()),
        label="Passed",
        features=["SLEEP", "hours"],
    )
    assert (reading.label, reading.features, reading.positive) == ("passed", ("sleep", "hours"), "1")
    assert list(reading.left_out_columns) == ["n"]
    np.testing.assert_array_equal(reading.dataset.X, BASE.X[:, ::-1])


def test_text_labels_do_not_make_the_first_row_a_header():
    assert len(read(rewritten("", "{a},{b},{y}", ("no", "yes"))).y) == 16


def test_years_can_be_names():
    dataset = read(rewritten("2023,2024,result", "{a},{b},{y}", ("no", "yes")))
    assert dataset.feature_names == ("2023", "2024")
    assert keys(dataset) == ["header_doubtful"]


@pytest.mark.parametrize("header", ["", "sky,wind,play\n", "Weather\nsky,wind,play\n"])
def test_a_table_of_words(header):
    dataset = read(header + "sun,weak,no\nrain,strong,no\nsun,strong,yes\nrain,weak,yes\nsun,weak,yes\n")
    assert dataset.X.tolist() == [[1, 1], [0, 0], [1, 0], [0, 1], [1, 1]]


def test_numbers_that_could_be_read_either_way_are_noted():
    dataset = read("x;y\n1,500;0\n2,250;1\n")
    assert dataset.X.tolist() == [[1.5], [2.25]]
    assert "decimal_doubtful" in keys(dataset)


def test_thousands_beside_decimal_commas():
    dataset = read("x;y\n1.500,25;0\n2.250;1\n−3 000;1\n", encoding="utf_8")
    assert dataset.X.tolist() == [[1500.25], [2250], [-3000]]


def test_classes_are_ordered_naturally():
    assert read("x,y\n1,10\n2,9\n3,-1\n4,9\n").class_names == ("-1", "9", "10")
    assert read("x,y\n1,Yes\n2,no\n3,Yes.\n4,Yes\n").class_names == ("no", "Yes")


def test_a_positive_number_is_found_by_value():
    assert read("x,y\n1,0.0\n2,1.0\n", positive="0").class_names == ("1.0", "0.0")


def test_text_features_are_one_hot_encoded_against_a_baseline():
    colours = ["red", "green", "Blue", "Red"] * 4
    reading = build_dataset(read_table(with_column("colour", colours).encode()))
    assert reading.baselines == {"colour": "Blue"}
    assert reading.dataset.feature_names == ("colour = green", "colour = red", "hours", "sleep")
    assert reading.dataset.X[:4, :2].tolist() == [[0, 1], [1, 0], [0, 0], [0, 1]]


def test_a_recurring_word_among_few_numbers_is_a_category():
    dataset = read(with_column("children", ["0", "1", "2", "3+"] * 4))
    assert dataset.feature_names[:3] == ("children = 1", "children = 2", "children = 3+")
    assert len(dataset.y) == 16


def test_a_column_with_many_gaps_costs_no_rows_unless_asked_for():
    text = with_column("age", [20, "", 31, ""] * 4)
    assert (len(read(text).y), keys(read(text))) == (16, ["column_gaps"])
    assert len(read(text, features=["age", "hours"]).y) == 8


def test_a_count_from_one_is_a_feature_in_a_small_table():
    assert read(with_column("dose", range(1, 17))).feature_names[0] == "dose"


def test_a_made_up_name_gives_way_to_a_real_one():
    assert read(rewritten(",x1,x2,y", "{i},{a},{b},{y}")).feature_names == ("x1", "x2")


def test_the_names_are_known_even_if_the_label_is_refused():
    table = read_table(rewritten("passed,sleep,hours", "{y},{b},{a}").encode())
    with pytest.raises(DataError, match="“hours” looks continuous"):
        build_dataset(table)
    assert build_dataset(table, label=table.names[0]).dataset.counts.tolist() == [10, 6]


@pytest.mark.parametrize(
    ("content", "options", "key"),
    [
        ("", {}, "empty_file"),
        (bytes(range(256)) * 4, {}, "not_text"),
        ('[{"x": 1, "y": 0}]', {}, "other_format"),
        ("x\n1\n2\n", {}, "one_column"),
        (CLEAN.replace("2.5,5.5,0", '2.5,5.5,"0'), {}, "open_quote"),
        (CLEAN.replace(".", ","), {}, "header_too_short"),
        ("x,y\n1,\n2,\n", {}, "label_empty"),
        ("x,y\n1,0.5\n2,1.7\n3,2.9\n", {}, "label_continuous"),
        ("x,y\n1,a\n1,b\n", {}, "no_features"),
        ("x,y\n1,a\n2,a\n?,b\n", {}, "single_class_left"),
        ("u,v,y\n1,,a\n2,,b\n,1,a\n,2,b\n", {"features": ["u", "v"]}, "no_complete_rows"),
        ("x,y\n1,a\n2,b\n3,c\n", {"positive": "a"}, "positive_needs_two"),
        (CLEAN, {"positive": "2"}, "unknown_class"),
        (CLEAN, {"label": "grade"}, "unknown_column"),
        (CLEAN, {"features": ["passed"]}, "label_is_feature"),
        (CLEAN, {"features": []}, "no_features_chosen"),
        (CLEAN, {"encoding": "no such thing"}, "wrong_encoding"),
        (CLEAN, {"separator": "::"}, "wrong_separator"),
        (CLEAN, {"decimal": ";"}, "wrong_decimal"),
        (CLEAN, {"header_row": 99}, "wrong_header_row"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isidentifier() else "",
)
def test_refusals(content, options, key):
    assert refusal(content, **options).key == key


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(DataError, match="cannot be opened"):
        read_dataset(tmp_path / "absent.csv")


def categories(rows, count):
    return "kind,y\n" + "".join(f"k{i % count},{i % 2}\n" for i in range(rows))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "options", "key", "limit"),
    [
        (lambda: b"0" * (limits.MAX_FILE_MB * 2**20 + 1), {}, "file_too_large", limits.MAX_FILE_MB),
        (lambda: categories(limits.MAX_ROWS + 1, 3), {}, "too_many_rows", limits.MAX_ROWS),
        (lambda: CLEAN + "\n" * limits.MAX_LINES, {}, "too_many_lines", limits.MAX_LINES),
        (lambda: ("1," * 1000 + "1\n") * 2, {}, "too_many_columns", limits.MAX_TABLE_COLUMNS),
        (lambda: ("1," * 999 + "1\n") * 5001, {}, "too_many_cells", limits.MAX_CELLS),
        (lambda: categories(606, 202), {"features": ["kind"]}, "too_many_features", limits.MAX_FEATURES),
        (lambda: categories(30_000, 199), {}, "matrix_too_large", limits.MAX_CELLS),
        (lambda: categories(84, 21), {"label": "kind"}, "too_many_classes", limits.MAX_CLASSES),
    ],
)
def test_past_a_limit_the_refusal_names_it(make, options, key, limit):
    message = refusal(make(), **options)
    assert message.key == key
    assert f"{limit:,}" in message


@pytest.mark.slow
def test_the_limits_themselves_are_allowed():
    assert read(categories(limits.MAX_ROWS, 3)).X.shape == (limits.MAX_ROWS, 2)
    assert read(categories(603, 201), features=["kind"]).X.shape == (603, limits.MAX_FEATURES)
    assert len(read(categories(80, 20), label="kind").class_names) == limits.MAX_CLASSES
