"""`read_corpus` on the quirks of real exports: each is mended or reported, never passed over."""

import json

import openpyxl
import pytest

from textbook_lib import read_corpus

pytestmark = pytest.mark.filterwarnings("ignore:Read .* texts from")

ROWS = [(f"Ticket number {n}", ["billing", "tech"][n % 2]) for n in range(12)]


def lines(rows, form="{},{}", header=("text", "label")):
    return "".join(form.format(*row) + "\n" for row in ([header, *rows] if header else rows))


def read(path, **options):
    corpus = read_corpus(path, **options)
    return list(zip(corpus.texts, corpus.labels, strict=True)), " ".join(corpus.notes)


@pytest.mark.parametrize("text", ['"Best service ever"', '"Superb"', '"Good, and quick"'])
def test_a_text_does_not_lose_its_outer_quotes_in_silence(save, text):
    rows = [(text, "tech"), ("Slow, and rude", "tech"), *ROWS]
    path = save(lines(rows, "{}\t{}"))
    assert read(path)[1].startswith("Line 2: a cell's outer quotes were removed")
    assert read(path, quotes=False) == (rows, "")


def test_quotes_that_excel_puts_around_a_comma_in_tsv_need_no_note(save):
    path = save(lines([('"Good, and quick"', "tech"), *ROWS], "{}\t{}"))
    assert read(path) == ([("Good, and quick", "tech"), *ROWS], "")


@pytest.mark.parametrize(
    ("cell", "text", "note"),
    [
        (r"He said \"no\", then left", 'He said "no", then left', "backslash"),
        (r"A 12\" screen in C:\\", 'A 12" screen in C:\\', "backslash"),
    ],
)
def test_inner_quotes_that_a_backslash_escapes(save, cell, text, note):
    rows, notes = read(save(lines([(cell, "tech"), *ROWS], '"{}","{}"')))
    assert rows == [(text, "tech"), *ROWS]
    assert note in notes


def test_stray_quotes_do_not_swallow_a_rare_label_in_silence(save):
    rows = [('"It opens here', "other"), ('and closes here"', "tech"), *ROWS]
    path = save(lines(rows))
    assert read(path)[1].startswith("Lines 2 to 3: read as one text")
    assert read(path, quotes=False)[0] == rows


def test_files_joined_with_their_marks_and_a_final_ctrl_z(save):
    parts = [lines(part, '"{}",{}', None).encode("utf-8-sig") for part in (ROWS[:6], ROWS[6:])]
    assert read(save(b"".join(parts).rstrip() + b"\x1a")) == (ROWS, "")


def test_semicolons_after_every_row(save):
    rows, notes = read(save(lines(ROWS, "{},{};;")))
    assert rows == ROWS
    assert "semicolons" in notes


def test_whole_rows_in_single_cells_are_explained(save, tmp_path):
    book = openpyxl.Workbook()
    for line in ["", *lines(ROWS).splitlines()]:
        book.active.append([line])
    book.save(tmp_path / "data.xlsx")
    for path in [tmp_path / "data.xlsx", save("\n" + lines(ROWS, '"{},{}"'))]:
        with pytest.raises(ValueError, match="Each whole row stands in a single cell"):
            read_corpus(path)


def test_a_timestamp_is_no_rival_to_the_text(save):
    rows = [(f"2024/05/{n} 10:31:00 AM GMT+1", *row) for n, row in enumerate(ROWS, 10)]
    header = ("Timestamp", "What went wrong?", "Who should see it?")
    assert read(save(lines(rows, "{},{},{}", header)))[0] == ROWS


def test_a_row_with_a_cell_missing_is_reported(save):
    content = lines(ROWS, "{1},ann,{0},seen", None) + "tech,Who wrote this,seen\n"
    assert read(save("label,user,text,state\n" + content))[1].startswith("Line 14: fewer cells")


@pytest.mark.parametrize(
    ("row", "note"),
    [(("A cafÃ© voucher", "tech"), "letters seem"), (("Who knows", "NULL"), "the label may stand")],
)
def test_damage_from_an_earlier_program_is_kept_and_reported(save, row, note):
    rows, notes = read(save(lines([*ROWS, row])))
    assert rows == [*ROWS, row]
    assert f"Line 14: {note}" in notes


@pytest.mark.parametrize(
    "table",
    [
        {"version": 1, "data": [{"text": text, "label": label} for text, label in ROWS]},
        {"text": ["a b", "c d"], "label": ["x", "y"]},
        {"text": {"0": "a b", "1": "c d"}, "label": {"0": "x", "1": "y"}},
    ],
)
def test_a_table_inside_one_json_object_is_explained(save, table):
    with pytest.raises(ValueError, match="inside one JSON object"):
        read_corpus(save(json.dumps(table), "data.json"))
