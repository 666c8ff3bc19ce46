import csv
import io

import pytest
from hypothesis import given, settings, strategies as st

from textbook_lib.grading.lms import cell_name, csv_line, read_table

CELLS = st.lists(st.sampled_from([*'a;"\n é', ", "]), max_size=5).map(
    lambda parts: "".join(["x", *parts])
)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.lists(CELLS, min_size=2, max_size=2), min_size=1))
def test_tables_agree_with_the_csv_module(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "table.csv"
    with path.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows([["one", "two"], *rows])
    table = read_table(path, lambda row: row == ["one", "two"])
    assert table.rows[1:] == [[cell.strip() for cell in row] for row in rows]
    edited = table.edited({(1, 1): "1,5"}).decode()
    assert list(csv.reader(io.StringIO(edited, newline="")))[1:] == [[rows[0][0], "1,5"], *rows[1:]]


def test_formulas_are_written_as_text():
    assert csv_line(["=1+1", " @a", "-x", "2"]) == "'=1+1,' @a,'-x,2"
    assert csv_line(["a;=b"]) == '"a;=b"'  # for a spreadsheet that expects semicolons


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1250", "Dvořák"), ("cp1254", "Işık"), ("cp932", "山田太郎"), ("mac-roman", "Zoë")],
)
def test_a_students_name_settles_the_code_page(tmp_path, encoding, name):
    path = tmp_path / "marks.csv"
    path.write_bytes(f"student;id\nAda;1\n{name};2\n".encode(encoding))
    assert read_table(path, lambda row: "id" in row, ["Ada", name]).rows[2] == [name, "2"]


def test_cell_names():
    assert [cell_name(0, 0), cell_name(6, 25), cell_name(9, 26)] == ["A1", "Z7", "AA10"]
