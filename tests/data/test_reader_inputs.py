"""Each awkward file in tests/inputs gives its right answer."""

import csv
from pathlib import Path

import numpy as np
import pytest

from core import fit_logistic
from data import DataError, read_dataset
from data.reader import NO_HEADER, build_dataset, read_table

INPUTS = Path(__file__).parents[1] / "inputs"
BASE_FIT = np.array([-10.65655404, 0.8077648526, 0.9580851504])


def weights(dataset):
    model = fit_logistic(dataset.X, dataset.y)
    return np.concatenate([model.b, model.w[:, 0]])


def notes(dataset, key):
    return [note.values for note in dataset.notes if note.key == key]


@pytest.mark.parametrize(
    ("name", "features", "classes", "sign"),
    [
        ("base.csv", ("hours", "sleep"), ("0", "1"), 1),
        ("fmt_no_header.csv", ("x1", "x2"), ("0", "1"), 1),
        ("fmt_whitespace.data", ("x1", "x2"), ("1", "2"), 1),
        ("fmt_semicolon_decimal_comma.csv", ("hours", "sleep"), ("0", "1"), 1),
        ("fmt_utf8_bom.csv", ("hours", "sleep"), ("0", "1"), 1),
        ("fmt_utf16_tab.txt", ("hours", "sleep"), ("0", "1"), 1),
        ("fmt_gbk.csv", ("学习时间", "睡眠"), ("不及格", "及格"), 1),
        ("fmt_cp1252.csv", ("durée", "sommeil"), ("réussi", "échoué"), -1),
        ("fmt_title_rows.csv", ("hours", "sleep"), ("0", "1"), 1),
        ("fmt_trailing_comma.csv", ("hours", "sleep"), ("0", "1"), 1),
        ("fmt_missing_marks.csv", ("hours", "sleep"), ("0", "1"), 1),
        ("fmt_id_column.csv", ("hours", "sleep"), ("0", "1"), 1),
        ("fmt_second_sheet_title.xlsx", ("hours", "sleep"), ("Mild", "None"), -1),
        ("fmt_numeric_header.csv", ("0", "1"), ("0", "1"), 1),
        ("label_none.csv", ("hours", "sleep"), ("Mild", "None"), -1),
        ("label_minus1_plus1.csv", ("hours", "sleep"), ("-1", "+1"), 1),
        ("label_case_and_spaces.csv", ("hours", "sleep"), ("no", "yes"), 1),
        ("label_unicode_two_forms.csv", ("hours", "sleep"), ("Trượt", "Đậu"), 1),
        ("names_duplicate_and_blank.csv", ("score", "score (2)"), ("0", "1"), 1),
        ("names_formula_cells.csv", ("hours", "=1+1"), ("-1", "=2+3"), 1),
    ],
)
def test_gives_the_fit_of_the_clean_file(name, features, classes, sign):
    dataset = read_dataset(INPUTS / name)
    assert (len(dataset.y), dataset.feature_names, dataset.class_names) == (16, features, classes)
    np.testing.assert_allclose(weights(dataset), sign * BASE_FIT, rtol=1e-7)


@pytest.mark.parametrize(
    ("name", "understood"),
    [
        ("base.csv", ("ascii", ",", ".", 1, (), None)),
        ("fmt_semicolon_decimal_comma.csv", ("ascii", ";", ",", 1, (), None)),
        ("fmt_utf16_tab.txt", ("utf_16", "\t", ".", 1, (), None)),
        ("fmt_whitespace.data", ("ascii", " ", ".", NO_HEADER, (), None)),
        ("fmt_title_rows.csv", ("ascii", ",", ".", 4, (), None)),
        ("fmt_second_sheet_title.xlsx", (None, None, ".", 3, ("Notes", "Data"), "Data")),
    ],
)
def test_the_table_tells_what_was_understood(name, understood):
    t = read_table((INPUTS / name).read_bytes())
    assert (t.encoding, t.separator, t.decimal, t.header_row, t.sheets, t.sheet) == understood


@pytest.mark.parametrize("name", ["base.csv", "num_unscaled.csv", "sep_near_but_overlapping.csv"])
def test_a_clean_file_is_read_exactly_and_without_comment(name):
    dataset = read_dataset(INPUTS / name)
    np.testing.assert_array_equal(dataset.X, np.loadtxt(INPUTS / name, delimiter=",", skiprows=1)[:, :-1])
    assert dataset.notes == ()


def test_every_row_is_either_kept_or_reported():
    reading = build_dataset(read_table((INPUTS / "fmt_missing_marks.csv").read_bytes()))
    assert reading.row_numbers.tolist() == list(range(2, 18))
    by_column = {group.reason.values["column"]: group.rows for group in reading.left_out_rows}
    assert by_column == {"hours": (18, 20), "sleep": (19, 21, 22), "passed": (23,)}


def test_an_id_column_is_left_out_unless_asked_for():
    path = INPUTS / "fmt_id_column.csv"
    assert notes(read_dataset(path), "column_id") == [{"column": "id"}]
    assert read_dataset(path, features=["id", "sleep"]).X[0].tolist() == [101, 6.5]


@pytest.mark.parametrize("name", ["label_case_and_spaces.csv", "label_unicode_two_forms.csv"])
def test_merged_spellings_are_reported(name):
    dataset = read_dataset(INPUTS / name)
    assert tuple(note["name"] for note in notes(dataset, "spellings_merged")) == dataset.class_names


def test_a_numeric_header_is_noted_and_can_be_overridden():
    path = INPUTS / "fmt_numeric_header.csv"
    assert notes(read_dataset(path), "header_doubtful") == [{"row": 1}]
    assert read_dataset(path, header_row=NO_HEADER).counts.tolist() == [10, 6, 1]


def test_thousands_are_noted_and_can_be_overridden():
    dataset = read_dataset(INPUTS / "fmt_thousands.csv")
    assert notes(dataset, "number_read_as") == [{"column": "income", "cell": "1,500", "value": 1500}]
    assert weights(dataset)[1] == pytest.approx(0.0008077649)
    np.testing.assert_allclose(weights(read_dataset(INPUTS / "fmt_thousands.csv", decimal=",")), BASE_FIT)


def test_collinear_columns_are_both_named_and_kept():
    dataset = read_dataset(INPUTS / "num_collinear.csv")
    assert notes(dataset, "collinear") == [{"column": "minutes", "others": "hours"}]
    assert dataset.feature_names == ("hours", "sleep", "minutes")


def test_a_constant_column_is_left_out():
    dataset = read_dataset(INPUTS / "num_constant_column.csv")
    assert notes(dataset, "column_constant") == [{"column": "rate"}]
    np.testing.assert_allclose(weights(dataset), [-9.972281327, 0.7870082978, 0.891227017])


def test_a_class_with_one_row_is_kept_and_named():
    dataset = read_dataset(INPUTS / "num_class_with_one_row.csv")
    assert dataset.counts.tolist() == [1, 10, 6]
    assert notes(dataset, "lone_class") == [{"name": "maybe"}]


@pytest.mark.parametrize(
    ("name", "cause"), [("num_single_class.csv", "only one class"), ("fmt_header_only.csv", "no rows")]
)
def test_refusals_name_the_cause(name, cause):
    with pytest.raises(DataError, match=cause):
        read_dataset(INPUTS / name)


@pytest.mark.parametrize(
    "name",
    [
        *("names_line_break_and_backslash.csv", "names_markdown_classes.csv", "names_special_columns.csv"),
        *("num_nb_zero_count.csv", "num_roc_ties.csv", "num_vertical_boundary.csv"),
        *("num_xor_no_boundary.csv", "num_zero_variance_in_class.csv"),
        *("sep_complete.csv", "sep_quasi.csv", "sep_softmax_one_class.csv"),
    ],
)
def test_names_and_values_stay_literal(name):
    with (INPUTS / name).open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    dataset = read_dataset(INPUTS / name)
    assert dataset.feature_names == tuple(header[:-1])
    assert [dataset.class_names[k] for k in dataset.y] == [row[-1] for row in rows]
    assert dataset.X.tolist() == [[float(cell) for cell in row[:-1]] for row in rows]
