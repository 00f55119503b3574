"""Workbooks, made here in memory."""

import io
import sys
import zipfile

import pytest

from data import DataError, read_dataset
from data.reader import build_dataset, child_process, limits, list_sheets, read_table

openpyxl = pytest.importorskip("openpyxl", reason="openpyxl, of .[test], writes these workbooks")

TABLE = [["x", "y"], [1.234, True], [2, False], [3.5, True], [4, False]]


def workbook(sheets, **cells_of_first_sheet):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for address, value in cells_of_first_sheet.items():
        book.worksheets[0][address] = value
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_the_first_sheet_with_data_is_read_unless_another_is_chosen():
    content = workbook({"Empty": [], "Notes": [["By", "us"]], "A": TABLE, "B": [["z", "y"], *TABLE[1:]]})
    assert read_dataset(content).feature_names == ("x",)
    assert read_dataset(content, sheet="B").feature_names == ("z",)
    with pytest.raises(DataError, match="nothing in this"):
        read_dataset(content, sheet="Empty")
    with pytest.raises(DataError, match="Empty, Notes, A, B"):
        read_dataset(content, sheet="C")


def test_rows_keep_their_numbers_and_a_remark_is_not_the_label():
    reading = build_dataset(read_table(workbook({"A": [[], *([None, *row] for row in TABLE)]}, F4="check")))
    assert (reading.label, reading.features) == ("y", ("x",))
    assert reading.row_numbers.tolist() == [3, 4, 5, 6]
    assert reading.dataset.class_names == ("FALSE", "TRUE")


def test_stored_numbers_do_not_depend_on_the_decimal_mark():
    dataset = read_dataset(workbook({"A": [*TABLE, ["5,125", True]]}), decimal=",")
    assert dataset.X[:, 0].tolist() == [1.234, 2, 3.5, 4, 5.125]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit")
@pytest.mark.parametrize("address", ["ZZ100000", "ZZ25000"], ids=["reserved", "used"])
def test_a_far_off_cell_is_refused_and_other_sheets_stay_readable(address):
    content = workbook({"A": TABLE, "B": TABLE}, **{address: "stray"})
    with pytest.raises(DataError, match="stray cell"):
        read_dataset(content)
    assert list_sheets(content) == ("A", "B")
    assert len(read_dataset(content, sheet="B").y) == 4


def with_rows(rows):
    """Writes the XML itself, which takes openpyxl minutes for a large sheet."""
    small = zipfile.ZipFile(io.BytesIO(workbook({"A": TABLE})))
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in small.namelist():
            is_sheet = name.endswith("sheet1.xml")
            xml = b"<worksheet><sheetData>%b</sheetData></worksheet>" % rows if is_sheet else small.read(name)
            archive.writestr(name, xml)
    return file.getvalue()


@pytest.mark.slow
def test_a_clean_workbook_near_the_limits_is_read():
    row = b"<row>" + b"<c><v>7</v></c>" * 24 + b"</row>"
    assert read_table(with_rows(row * limits.MAX_ROWS)).cells.shape == (limits.MAX_ROWS, 24)


def test_too_many_rows_are_refused_as_such():
    with pytest.raises(DataError, match="more rows than"):
        read_table(with_rows(b"<row><c><v>7</v></c></row>" * (limits.MAX_ROWS + 1000)))


@pytest.mark.parametrize(
    ("limit", "key"),
    [
        ("MAX_WORKBOOK_SECONDS", "workbook_too_slow"),
        ("MAX_TEXT_MB", "too_much_text"),
    ],
)
def test_the_child_process_is_stopped_at_its_limits(monkeypatch, limit, key):
    monkeypatch.setattr(child_process, limit, 0)
    with pytest.raises(DataError) as caught:
        read_table(workbook({"A": TABLE}))
    assert caught.value.message.key == key


def test_a_workbook_too_large_to_unpack_is_refused():
    file = io.BytesIO(workbook({"A": TABLE}))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive, archive.open("padding", "w") as member:
        for _ in range(limits.MAX_UNPACKED_MB):
            member.write(bytes(2**20))
    with pytest.raises(DataError, match=f"limit of {limits.MAX_UNPACKED_MB} MB"):
        read_dataset(file.getvalue())


@pytest.mark.parametrize("content", [workbook({"A": TABLE})[:500], b"\xd0\xcf\x11\xe0 and no more"], ids=len)
def test_a_damaged_workbook_is_refused(content):
    with pytest.raises(DataError, match="damaged"):
        read_dataset(content)
