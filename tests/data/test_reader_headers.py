"""Titles, units and headers of several rows."""

from pathlib import Path

import pytest

from data.reader import read_table

TABLES = Path(__file__).parents[1] / "tables"
BODY = "".join(f"{170 + i},{60.5 + i},{('no', 'yes')[i % 2]}\n" for i in range(8))
NAMES = ("height", "weight", "chosen")
HEADER = "height,weight,chosen\n"


def notes(table):
    return {note.key: note.values.get("rows") for note in table.notes}


@pytest.mark.parametrize(
    ("name", "names", "height", "under"),
    [
        ("header_units_row.csv", ("height", "weight", "selected"), 40, "2"),
        ("header_survey_export.csv", ("Q1", "Q2", "Q3"), 45, "2, 3"),
    ],
)
@pytest.mark.parametrize("header_row", [None, 1])
def test_rows_below_the_names_are_noted_and_are_not_lost_data(name, names, height, under, header_row):
    table = read_table((TABLES / name).read_bytes(), header_row=header_row)
    assert (table.names, len(table.cells), table.left_out_rows) == (names, height, ())
    assert notes(table) == {"rows_under_header": under}


@pytest.mark.parametrize(
    ("top", "names"),
    [
        (HEADER + "cm,kg,\n", NAMES),
        (HEADER + "Zentimeter,Kilogramm,ja/nein\n", NAMES),
        (HEADER + "in metres,in pounds,outcome\n", NAMES),
        (HEADER + "numeric,numeric,factor\n", NAMES),
        (HEADER + "How tall are you?,How much do you weigh?,Were you chosen?\ncm,kg,-\n", NAMES),
        (HEADER + "---,---,---\n", NAMES),
        ("Trial\n\n" + HEADER + "cm,kg,yes/no\n\n", NAMES),
        ("身高,体重,入选\n厘米,千克,是/否\n", ("身高", "体重", "入选")),
        ("рост,вес,отбор\nсм,кг,да/нет\n", ("рост", "вес", "отбор")),
        ("cao,nặng,đậu\nxentimét,kilôgam,có hay không\n", ("cao", "nặng", "đậu")),
        (HEADER + "senttimetriä,kilogrammaa,0/1\n", NAMES),
        ("Body height,weight,chosen\ncm,kg,yes/no\n", ("Body height", "weight", "chosen")),
        ("Body,,chosen\nheight,weight,\n", NAMES),
        ("Before,After,After\nweight,weight,chosen\n", ("Before weight", "After weight", "chosen")),
        ("Trial of rowers, spring term, group B\nm,g,y\n", ("m", "g", "y")),
        ("Trial of rowers, spring term, group B\nhours,days,chosen\n", ("hours", "days", "chosen")),
    ],
)
def test_layouts(top, names):
    table = read_table((top + BODY).encode())
    assert (table.names, len(table.cells), table.left_out_rows) == (names, 8, ())


def test_tags_below_a_header_in_a_table_of_words():
    text = 'Q1,Q2\nWhere?,Why?\n"{""Id"":1}","{""Id"":2}"\n' + "home,fun\nwork,duty\n" * 3
    table = read_table(text.encode())
    assert (table.names, len(table.cells)) == (("Q1", "Q2"), 6)


def test_a_first_row_with_words_for_numbers_is_still_data():
    table = read_table((HEADER + "tall,heavy,yes\n" + BODY).encode())
    assert (table.names, len(table.cells)) == (NAMES, 9)


def test_titles_and_repeated_headers_are_not_counted_as_left_out():
    table = read_table(("Trial\n" + HEADER + BODY + HEADER + BODY + "Total,1,\n").encode())
    assert notes(table) == {"rows_above": "1", "rows_header": "11"}
    assert [group.rows for group in table.left_out_rows] == [(20,)]


def test_names_above_words_beside_the_rows_numbers():
    rows = "".join(f"{i},{('sun', 'rain')[i % 2]},{('no', 'yes')[i % 3 > 0]}\n" for i in range(9))
    assert read_table(f",sky,play\n{rows}".encode()).names == ("x1", "sky", "play")
