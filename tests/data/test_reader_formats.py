"""Encodings, the files of other programs, and our own export."""

import gzip
import io
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from core import fit_logistic
from data import DataError, read_dataset
from data.reader import limits, list_sheets, read_table
from logit_lab.export.spreadsheet import as_csv

TABLES = Path(__file__).parents[1] / "tables"
PICNIC = ("temp", "humidity"), "1", (3.31033, 0.104129, -0.073423)


@pytest.mark.parametrize(
    ("name", "features", "positive", "fit"),
    [
        ("encoding_gbk_short.csv", ("年龄", "血糖"), "阳性", (-14.7678, 0.0984103, 1.70859)),
        ("encoding_utf8_subscripts.csv", ("x₁", "x₂"), "1", (0.35575, 0.0658081, -1.31975)),
        ("encoding_cp1258.csv", ("Tuổi", "Điểm"), "Có", (-4.67205, 0.0465551, 0.658123)),
        ("header_units_row.csv", ("height", "weight"), "1", (-5.87079, 0.0807278, -0.112881)),
        ("header_survey_export.csv", ("Q1", "Q2"), "Yes", (2.9609, -0.11984, 0.187807)),
        ("format_spss.sav", *PICNIC),
        ("format_stata.dta", *PICNIC),
    ],
)
def test_fits_equal_those_of_statsmodels(name, features, positive, fit):
    dataset = read_dataset(TABLES / name, positive=positive)
    model = fit_logistic(dataset.X, dataset.y)
    assert dataset.feature_names == features
    np.testing.assert_allclose([*model.b, *model.w[:, 0]], fit, rtol=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize(("encoding", "word"), [("utf_8", "đậu"), ("cp1252", "niño")])
def test_the_first_letter_beyond_ascii_may_be_in_the_last_row(encoding, word):
    content = (f"x,y\n{f'1,{chr(97) * 1000}{chr(10)}' * 20_000}2,{word}").encode(encoding)
    table = read_table(content)
    assert (table.encoding, table.cells.iloc[-1, -1]) == (encoding, word)


def saved(program, frame, folder, labels=None):
    write = pyreadstat.write_dta if program == "Stata" else pyreadstat.write_sav
    write(frame, folder / "table", variable_value_labels=labels)
    return (folder / "table").read_bytes()


@pytest.mark.parametrize("program", ["Stata", "SPSS"])
def test_labels_replace_codes_only_where_every_code_has_one(program, tmp_path):
    frame = pd.DataFrame({"mood": [1, 2, 3], "dose": [1.234, None, 3], "y": [1, 2, None]})
    labels = {"mood": {1: "low", 3: "high"}, "y": {1: "khỏe", 2: "ill"}}
    table = read_table(saved(program, frame, tmp_path, labels))
    assert table.cells.to_numpy().tolist() == [["1", "1.234", "khỏe"], ["2", "", "ill"], ["3", "3", ""]]
    assert [(note.key, note.values["columns"]) for note in table.notes] == [("value_labels", "y")]


@pytest.mark.parametrize("version", [114, 117, 118])
def test_stata_floats_keep_the_digits_that_were_typed(version):
    frame = pd.DataFrame({"x": np.float32([0.1, 2.7]), "y": ["a", "b"]})
    frame.to_stata(file := io.BytesIO(), write_index=False, version=version)
    assert read_table(file.getvalue()).cells["x"].tolist() == ["0.1", "2.7"]


@pytest.mark.parametrize("program", ["Stata", "SPSS"])
def test_limits_and_damage_in_labelled_files(program, tmp_path):
    content = saved(program, pd.DataFrame({"x": np.zeros(limits.MAX_ROWS + 1)}), tmp_path)
    with pytest.raises(DataError, match=f"limit of {limits.MAX_ROWS:,}"):
        read_table(content)
    with pytest.raises(DataError, match=f"{program} file is damaged"):
        read_table(content[:150])


def archive(member):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as zipped:
        zipped.writestr(member, "x,y")
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ((TABLES / "format_weka.arff").read_bytes(), "ARFF"),
        (b"% Remarks\r\n%\r\n\r\n@RELATION iris\r\n", "ARFF"),
        (bytes(12) + b"\xc2\xea\x81\x60\xb3\x14\x11\xcf", "SAS"),
        (b"HEADER RECORD*******LIBRARY HEADER RECORD", "SAS"),
        (b"RDX3\nX\n", "the R format"),
        (gzip.compress(b"X\n\0\0\0\3"), "from R"),
        (pd.DataFrame({"x": [1]}).to_parquet(), "Parquet"),
        (pickle.dumps({"x": [1, 2]}), "pickle"),
        (archive("Index/Document.iwa"), "Numbers"),
        (archive("word/document.xml"), "document"),
        (archive("table.csv"), "Unpack"),
        (b"%PDF-1.7\n", "document"),
        (b"\x89PNG\r\n\x1a\n" + bytes(40), "picture"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF" + bytes(40), "picture"),
        (b'<?xml version="1.0"?>\n<svg/>', "picture"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_formats_are_named(content, named):
    with pytest.raises(DataError, match=named):
        read_table(content)
    assert list_sheets(content) == ()


@pytest.mark.parametrize("name", ["BMI", "PAR1", "MZ", "RDX2", "%fat"])
def test_a_name_is_not_taken_for_a_signature(name):
    assert read_table(f"{name},y\n1,0\n2,1\n".encode()).names == (name, "y")


def test_our_export_comes_back_as_it_was():
    cells = ["+ve", "-ve", "=1+1", "@home", "a;=b", "'tis", "-1"]
    table = read_table(as_csv([("+dose", range(len(cells))), ("=result", cells)]))
    assert (table.names, table.cells["=result"].tolist()) == (("+dose", "=result"), cells)
