"""`read_corpus` on CSV and TSV as people save and type them."""

import csv
import io

import pytest
from hypothesis import given, settings, strategies as st

from textbook_lib import read_corpus
from textbook_lib.corpora._reading import _limits

pytestmark = pytest.mark.filterwarnings("ignore:Read .* texts from")

ROWS = [
    ("Great fun, and a café scene I loved", "pos"),
    ('He said "never again" and left', "neg"),
    ("Dull; slow; far too long", "neg"),
    ("Worth the £8 ticket – it’s that good", "pos"),
    ("Two parts:\n\nboth of them bad", "neg"),
    ('"Superb" is the word', "pos"),
    ("NA", "neg"),
    ("I loved every minute", "pos"),
]


def written(rows=ROWS, header=("text", "label"), **dialect):
    file = io.StringIO()
    csv.writer(file, lineterminator="\n", **dialect).writerows([header, *rows] if header else rows)
    return file.getvalue()


def pairs(corpus):
    return list(zip(corpus.texts, corpus.labels, strict=True))


CLEAN = written()
NOTHING_TO_REPORT = {
    "clean": CLEAN,
    "semicolons": written(delimiter=";"),
    "tabs": written(delimiter="\t"),
    "bars": written(delimiter="|"),
    "all quoted": written(quoting=csv.QUOTE_ALL),
    "sep line": "sep=;\n" + written(delimiter=";"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 LE, no mark": CLEAN.encode("utf-16-le"),
    "UTF-16 BE, no mark": CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "no header": written(header=None),
    "no header, label first": written([row[::-1] for row in ROWS], None, delimiter=";"),
    "empty rows": "\n" + CLEAN.replace("pos\n", "pos\n\n  \n,\n"),
    "other names": written(header=(" Review Text", "SENTIMENT ")),
    "an index": written([(n, *row) for n, row in enumerate(ROWS)], ("", "text", "label")),
    "row numbers from R": written([(n, *row) for n, row in enumerate(ROWS, 1)]),
    "empty last column": written([(*row, "") for row in ROWS], ("text", "label", "")),
    "trailing commas": written([(*row, "") for row in ROWS]),
    "space after comma": CLEAN.replace(",pos", ", pos").replace(",neg", ", neg"),
}
REPORTED = {
    "Windows-1252": (CLEAN.encode("cp1252"), "read as Windows-1252"),
    "title": ("Film reviews\n\n" + CLEAN, "Line 1: skipped"),
    "title with a comma": ("Reviews, May\n" + written(delimiter=";"), "Line 1: skipped"),
    "export details": ("By,me\nOn,Friday\n" + CLEAN, "Lines 1, 2: skipped"),
    "title, no header": ("Film reviews\n" + written(header=None), "Line 1: skipped"),
    "unusual names": (written(header=("v1", "v2")), "Line 1: taken as the header"),
    "numbers for names": (written(header=(0, 1)), "Line 1: taken as the header"),
    "questions for names": (
        written(header=("What did you make of it?", "Did you like it at all?")),
        "Line 1: taken as the header",
    ),
    "two files in one": (written(ROWS[:2]) + written(ROWS[2:]), "Line 4: skipped, as a repeat"),
    "comma not quoted": (
        CLEAN.replace('"Great', "Great").replace('loved"', "loved"),
        "Line 2: more",
    ),
}


@pytest.mark.parametrize("form", NOTHING_TO_REPORT)
@pytest.mark.filterwarnings("error")
def test_reads_as_the_clean_file_does(save, form):
    corpus = read_corpus(save(NOTHING_TO_REPORT[form]))
    assert (pairs(corpus), corpus.notes) == (ROWS, ())


@pytest.mark.parametrize("form", REPORTED)
def test_reads_as_the_clean_file_does_and_says_what_it_did(save, form):
    content, note = REPORTED[form]
    with pytest.warns(UserWarning, match=note) as caught:
        corpus = read_corpus(save(content))
    assert pairs(corpus) == ROWS
    assert note in " ".join(corpus.notes)
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("order", [1, -1], ids=["text first", "label first"])
@pytest.mark.parametrize(
    "texts",
    [
        ['"It never closes', "in between", "more of it", "the end"],
        ['"It opens here', 'a 12" record', '"So does this', 'and closes here"'],
        ["the start", '"It opens here', 'a 12" record', 'He said "no" twice'],
        ['"Good" it is not', '"So it begins', '"And again', '"All in quotes"'],
    ],
)
def test_stray_quotes_swallow_no_row(save, texts, order, delimiter):
    rows = list(zip([*texts, "one more", "and another"], ["pos", "neg"] * 3, strict=True))
    lines = [delimiter.join(row[::order]) for row in [("text", "label"), *rows]]
    assert pairs(read_corpus(save("\n".join(lines)))) == rows


@pytest.mark.parametrize("line", ["{0},{1}", "{1};{0}", "{0}\t{1}"])
def test_two_stray_quotes_that_pair_up_are_refused(save, line):
    texts = ['"It opens here', "in between", 'and closes here"', "the end", "one more", "another"]
    rows = list(zip(texts, ["pos", "neg"] * 3, strict=True))
    path = save("\n".join(line.format(*row) for row in [("text", "label"), *rows]))
    with pytest.raises(ValueError, match="Lines 2 to 4 look like separate rows"):
        read_corpus(path)
    assert pairs(read_corpus(path, quotes=False)) == rows


def test_windows_and_mac_accents_are_told_apart(save):
    rows = [
        ("Ça ne vaut rien", "neg"),
        ("Très bon", "pos"),
        ("Übel, öde", "neg"),
        ("È così", "pos"),
    ]
    for count in (2, 3, 4):
        assert pairs(read_corpus(save(written(rows[:count]).encode("cp1252")))) == rows[:count]
    corpus = read_corpus(save(written(rows).encode("mac_roman")))
    assert pairs(corpus) == rows
    assert "read as Mac Roman" in corpus.notes[0]


def test_a_stray_quote_among_real_ones(save):
    corpus = read_corpus(save(CLEAN.replace("Dull;", '"Dull;')))
    assert pairs(corpus) == [*ROWS[:2], ('"Dull; slow; far too long', "neg"), *ROWS[3:]]
    assert corpus.notes[0].startswith("Line 4: a quote opens and never closes")


def test_quotes_that_could_be_either_are_refused_and_can_be_settled(save):
    path = save(written([*ROWS, ("as in this row,neg\nsee", "pos")]))
    with pytest.raises(ValueError, match="Lines 12 to 13 look like separate rows"):
        read_corpus(path)
    assert pairs(read_corpus(path, quotes=True))[-1] == ("as in this row,neg\nsee", "pos")
    assert read_corpus(save('text,label\n"a b",x\nc d,y'), quotes=False).texts == ['"a b"', "c d"]


def test_line_breaks_between_a_date_and_a_label_are_no_stray_quotes(save):
    rows = [("May", "good, long\nand, fun", "pos"), ("May", "dull", "neg")] * 6
    corpus = read_corpus(save(written(rows, ("month", "text", "label"))))
    assert (pairs(corpus), corpus.notes) == ([row[1:] for row in rows], ())


def test_commas_that_were_not_quoted_make_no_column(save):
    rows = [("good, long film", "pos"), ("bad", "neg"), ("yes, yes, yes", "pos"), ("no, no", "neg")]
    assert pairs(read_corpus(save("".join(f"{label},{text}\n" for text, label in rows)))) == rows


def test_commas_that_were_not_quoted_move_no_label(save):
    lines = ["id,text,label,note", "1,Good,pos,", "2,Bad, sad, long,neg,", "3,Dull,neg,x"]
    corpus = read_corpus(save("\n".join([*lines, "4,Yes, fun,pos,y", "5,Fine,pos,z,seen"])))
    assert corpus.texts == ["Good", "Bad, sad, long", "Dull", "Yes, fun", "Fine"]
    assert corpus.labels == ["pos", "neg", "neg", "pos", "pos"]
    assert [note.split(":")[0] for note in corpus.notes] == ["Lines 3, 5", "Line 6"]


def test_very_long_fields_and_unicode_line_breaks(save):
    rows = [("word, " * 200_000 + "end", "pos"), ("a\x85b\u2028c\x0bd\x00e", "neg"), *ROWS]
    assert pairs(read_corpus(save(written(rows).replace("\n", "\r\n")))) == rows


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(
    texts=st.lists(st.text('ab é,;|\t\n"\\', max_size=12), min_size=1, max_size=12),
    delimiter=st.sampled_from(",;\t"),
    order=st.sampled_from([1, -1]),
)
def test_whatever_csv_writes_is_read_back_or_refused(tmp_path_factory, texts, delimiter, order):
    rows = [(f"{text}z".strip(), "xy"[n % 2]) for n, text in enumerate(texts)] + ROWS
    path = tmp_path_factory.getbasetemp() / "written.csv"
    content = written(
        [row[::order] for row in rows], ("text", "label")[::order], delimiter=delimiter
    )
    path.write_bytes(content.encode())
    try:
        assert pairs(read_corpus(path)) == rows
    except ValueError as error:
        assert "look like separate rows" in str(error)
    assert pairs(read_corpus(path, quotes=True)) == rows


def test_missing_values_are_reported_by_their_line_in_the_file(save):
    corpus = read_corpus(save(CLEAN + "no label,\n\n ,pos\nno delimiter\n#NAME?,neg\n"))
    assert pairs(corpus) == ROWS
    assert [note.split(", so")[0] for note in corpus.notes] == [
        "Lines 12, 15: no label",
        "Line 14: no text",
        "Line 16: a spreadsheet's error stands for the text or label",
    ]


def test_the_warning_is_short_and_the_notes_are_complete(save):
    with pytest.warns(UserWarning, match="20, 21 and 490 more: no label"):
        corpus = read_corpus(save(CLEAN + "no label,\n" * 500))
    assert corpus.notes[0].startswith(f"Lines {', '.join(map(str, range(12, 512)))}: ")


def test_spellings_of_one_label_are_joined_and_reported(save):
    corpus = read_corpus(save(CLEAN + "a,Pos\nb,neg \nc,Pos\nd,neg.\n"))
    assert corpus.labels[8:] == ["pos", "neg", "pos", "neg."]
    assert corpus.notes == (
        "Lines 12, 14: the label 'Pos' was read as 'pos'.",
        "Line 13: the label 'neg ' was read as 'neg'.",
        "Line 15: the label 'neg.' was kept apart from 'neg', which it resembles.",
        "Line 15: no other text has this label, so check it for a slip.",
    )


def test_a_label_that_occurs_once_is_pointed_out(save):
    [note] = read_corpus(save(written([("fine", "pso"), *ROWS * 3]))).notes
    assert note.startswith("Line 2: no other text has this label")


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        (["10", "2.0", "-1"], [10, 2, -1]),
        (["TRUE", "FALSE"], [True, False]),
        (["007", "7"], ["007", "7"]),
        (["1", "1.5", "None", "NA"], ["1", "1.5", "None", "NA"]),
    ],
)
def test_labels_get_one_type(save, cells, labels):
    read = read_corpus(save(written([("some words", cell) for cell in cells]))).labels
    assert list(map(repr, read)) == list(map(repr, labels))


def test_unclear_columns_are_listed_and_can_be_chosen(save):
    rows = [(f"Title {n}", text, label, n % 3) for n, (text, label) in enumerate(ROWS)]
    path = save(written(rows, ("heading", "opinion", "mood", "cinema")))
    with pytest.raises(ValueError, match=r"(?s)1: 'opinion', such as 'Great.*text= and label="):
        read_corpus(path)
    assert pairs(read_corpus(path, text="Opinion", label="mood")) == ROWS
    assert pairs(read_corpus(path, text=1, label=2)) == ROWS
    with pytest.raises(ValueError, match=r"(?s)text='words' fits none.*'opinion'"):
        read_corpus(path, text="words", label="mood")


def test_a_choice_by_a_likely_name_mentions_its_rivals(save):
    rows = [(*row, n % 2) for n, row in enumerate(ROWS)]
    corpus = read_corpus(save(written(rows, ("review", "sentiment", "seen twice"))))
    assert pairs(corpus) == ROWS
    assert "to use 'seen twice', pass label=" in corpus.notes[0]


def test_a_first_row_that_could_be_either_is_reported_and_can_be_settled(save):
    short = save(written([("so so", "mixed"), *ROWS], None), "short.csv")
    assert "header=False" in read_corpus(short).notes[0]
    assert len(read_corpus(short, header=False)) == 9
    long = save(written([("neither good nor very bad", "mixed"), *ROWS], None), "long.csv")
    assert len(read_corpus(long)) == 9
    assert "header=1" in read_corpus(long).notes[0]
    assert pairs(read_corpus(long, header=1)) == ROWS


def test_a_first_row_of_usual_names_can_be_data(save):
    rows = [("Nice post", "spam"), ("See you at six", "ham"), ("Win a prize", "spam")] * 2
    assert pairs(read_corpus(save(written(rows, None)))) == rows


def test_another_alphabet_is_not_taken_for_accents(save):
    rows = [("очень хороший фильм", "pos"), ("скучный и длинный фильм", "neg")]
    path = save(written(rows).encode("cp1251"))
    with pytest.raises(ValueError, match="encoding="):
        read_corpus(path)
    assert pairs(read_corpus(path, encoding="cp1251")) == rows


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "no rows of data"),
        ("text,label\n", {}, "no rows of data"),
        ("one text\nanother text\n", {}, "only one column"),
        ("id,label\n1,a\n2,b\n3,a\n", {}, "which column holds the texts"),
        ("id,text\n1,a b\n2,c d\n3,e f\n", {}, "which column holds the labels"),
        ("text,label,label\na b,x,y\n", {}, "which column holds the labels"),
        ("text,label\na b,\n", {}, "Nothing has both"),
        ("<!DOCTYPE html>\n<p>a,b", {}, "web page"),
        (b"\xd0\xcf\x11\xe0\xa1", {}, "old or password-protected Excel"),
        (CLEAN.encode("utf-16")[:-1], {}, "not text, or is damaged"),
        (CLEAN.encode().replace("é".encode(), b"\xe9"), {}, "Line 2 is not UTF-8, although"),
        ('"text","label"\n"a b","x"\n"He said "no" twice","y"', {}, "Line 3 has quotes inside"),
        (CLEAN, {"encoding": "klingon"}, "encoding is 'klingon'"),
        (CLEAN, {"delimiter": "::"}, "one character"),
        (CLEAN, {"header": 99}, "header is 99"),
        (CLEAN, {"text": 5}, "text=5 fits none"),
    ],
)
def test_what_cannot_be_read_is_explained(save, content, options, message):
    with pytest.raises(ValueError, match=message):
        read_corpus(save(content), **options)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent\.csv"):
        read_corpus(tmp_path / "absent.csv")


def test_a_file_above_the_limit_is_refused_unread(save, monkeypatch):
    path = save(CLEAN)
    with path.open("r+b") as file:
        file.truncate(_limits.MOST_BYTES + 1)
    monkeypatch.setattr("pathlib.Path.read_bytes", lambda _: pytest.fail("it was read"))
    with pytest.raises(ValueError, match="limit of 200 MB"):
        read_corpus(path)


def test_too_many_lines_are_refused(save):
    with pytest.raises(ValueError, match="limit of 2,000,000"):
        read_corpus(save("a,b\n" * 2_000_001))
