"""Writing and releasing a private set, by the steps of docs/writing-exercises.md."""

import base64
import csv
import re
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner

from tests.grading.pictures import picture
from tests.grading.submissions import COURSE, save
from textbook_lib.cli import main
from textbook_lib.grading.authoring import carried_suite
from textbook_lib.grading.authoring._blanking import blank
from textbook_lib.grading.notebook import Cell, read_notebook_file

GUIDE = (COURSE.root / "docs" / "writing-exercises.md").read_text(encoding="utf-8")
GUIDE = GUIDE.partition("## The notebook")[0]  # the first set
*CELLS, (_, RUBRIC), (_, COMMANDS) = [
    ("code" if language == "python" else language, text)
    for _, language, text in re.findall(
        r"^(`{3,4})(\w+)\n(.*?)\n\1$", GUIDE, re.DOTALL | re.MULTILINE
    )
]
ANSWER = "return len(set(tokens)) / len(tokens)"


@pytest.fixture
def private(tmp_path, monkeypatch):
    """Write the guide's set into an empty folder, with one piece of its text replaced."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "solutions").mkdir()

    def write(old="", new="", more=()):
        assert any(old in text for text in [RUBRIC, *dict(CELLS).values(), CELLS[0][1]])
        cells = [Cell(kind, text.replace(old, new)) for kind, text in CELLS]
        save([*cells, *more], tmp_path / "solutions" / "extra.ipynb")
        (tmp_path / "solutions" / "extra.py").write_text(RUBRIC.replace(old, new), encoding="utf-8")
        return tmp_path / "exercises" / "extra.ipynb"

    return write


def textbook(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def answer(path, code):
    text = path.read_text(encoding="utf-8").replace("raise NotImplementedError", code)
    path.write_text(text, encoding="utf-8")


def test_the_guides_steps_give_a_set_that_checks_itself_and_can_be_graded(private, tmp_path):
    notebook = private()
    for line in COMMANDS.split("\n"):
        result = textbook(*line.split()[1:])
        assert result.exit_code == 0, result.output
    nbformat.validate(nbformat.read(notebook, as_version=4))
    assert "set(tokens)" not in notebook.read_text(encoding="utf-8")
    assert "keep coming back" not in notebook.read_text(encoding="utf-8")

    answer(notebook, "return len(tokens) / len(set(tokens))")
    assert "upside down" in textbook("check", notebook).output
    graded = textbook("grade", "extra", notebook.parent, "--out", "grades", "--no-sandbox")
    assert graded.exit_code == 0, graded.output
    with (tmp_path / "grades" / "grades.csv").open(encoding="utf-8-sig") as file:
        [row] = csv.DictReader(file)
    assert float(row["type_token_ratio"]) == 0
    assert "upside down" in (tmp_path / "grades" / "report.html").read_text(encoding="utf-8")


def test_check_reports_drift_and_writes_nothing(private):
    notebook = private()
    assert textbook("release", "--check").exit_code == 1
    assert not notebook.exists()
    textbook("release")
    assert textbook("release", "--check").exit_code == 0

    before = notebook.read_bytes()
    for old, new in [
        ("Extra exercises", "More"),
        ("average word", "mean word"),
        ("(2, 8)", "(3, 8)"),
    ]:
        private(old, new)
        result = textbook("release", "--check")
        assert (result.exit_code, "out of date" in result.output) == (1, True)
    assert notebook.read_bytes() == before
    assert textbook("release").exit_code == 0
    assert notebook.read_bytes() != before


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("raise NotImplementedError", ANSWER),
        ("Double-click", "Because"),
        ("check.summary()", "check.summary()  # my note"),
        ('"cells"', "damaged"),
    ],
)
def test_a_notebook_that_holds_work_is_never_overwritten(private, old, new):
    notebook = private()
    textbook("release")
    work = notebook.read_text(encoding="utf-8").replace(old, new)
    notebook.write_text(work, encoding="utf-8")
    private("Extra exercises", "More")
    result = textbook("release")
    assert (result.exit_code, "Move it away" in result.output) == (1, True)
    assert notebook.read_text(encoding="utf-8") == work


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("    # END SOLUTION", "", "has no partner"),
        ("    # BEGIN SOLUTION\n", "", "has no partner"),
        ("# END SOLUTION", "# BEGIN SOLUTION", "has no partner"),
        ("# BEGIN SOLUTION", "x = 1  # BEGIN SOLUTION", "not quite a marker"),
        (f"    # BEGIN SOLUTION\n    {ANSWER}\n    # END SOLUTION", f"    {ANSWER}", "would earn"),
        (
            "    # BEGIN SOLUTION",
            f"    if len(tokens) > 9: {ANSWER}\n    # BEGIN SOLUTION",
            "would earn",
        ),
        ("0.667", "0.666", "the solution gives 0.6667"),
        (ANSWER, f"assert len(tokens) < 9\n    {ANSWER}", "the solution raises AssertionError"),
        (ANSWER, f"tokens.sort()\n    {ANSWER}", "changes its input"),
        ("rng.integers(2, 8)", "1", "a constant would earn"),
        ("len(tokens) / len(set(tokens))", ANSWER[7:], "loses no points"),
        ("len(tokens) / len(set(tokens))", "1 / 0", "must give a result"),
        ("8)).tolist(),)", "8)).tolist())", "must return a tuple"),
        ("version=1", "version=2", "extra.py, line 3"),
        ('question("type_token_ratio"', 'question("ratio"', "which no cell defines"),
        ('written("why_it_falls"', 'written("why"', "needs both"),
        ("the handout of week 2", "01_task#nowhere", "no heading"),
    ],
)
def test_a_faulty_set_is_refused_with_its_cause(private, old, new, complaint):
    notebook = private(old, new)
    result = textbook("release")
    assert result.exit_code == 2, result.output
    assert complaint in result.output
    assert not notebook.exists()


def test_a_section_becomes_a_link_once_the_site_has_an_address(private, tmp_path):
    notebook = private("the handout of week 2", "02_words#types")
    (tmp_path / "book").mkdir()
    (tmp_path / "book" / "02_words.md").write_text("# Words\n\n(types)=\n## Types and *tokens*\n")

    def reading():
        assert textbook("release").exit_code == 0
        return carried_suite(read_notebook_file(notebook)).questions[0].mistakes[0].reading

    assert (reading().title, reading().url) == ("chapter 2, “Types and tokens”", "")
    (tmp_path / "_config.yml").write_text("html:\n  baseurl: https://example.org/course")
    assert reading().url == "https://example.org/course/book/02_words.html#types"


def test_a_provided_function_is_the_authors_whatever_the_student_does_to_it(private, tmp_path):
    twice = "def twice(f, x):\n    # BEGIN SOLUTION\n    return f(f(x))\n    # END SOLUTION"
    notebook = private(more=[Cell("code", "def grow(x):\n    return 3 * x"), Cell("code", twice)])
    with (tmp_path / "solutions" / "extra.py").open("a") as rubric:
        rubric.write(
            "\nfrom textbook_lib.grading import Provided\n"
            "rubric.question('twice').cases('any', points=1)("
            "lambda r: (Provided('grow'), r.random()))"
        )
    assert textbook("release").exit_code == 0
    answer(notebook, "return f(f(x))")
    notebook.write_text(notebook.read_text("utf-8").replace("3 * x", "x"), encoding="utf-8")
    assert "✓ twice" in textbook("check", notebook).output


def test_a_loop_variable_does_not_tie_a_cell_to_an_answer(private):
    code = ["for n in [1]:\n    print(n, type_token_ratio(['a']))", "for n in [2]:\n    print(n)"]
    notebook = private(more=[Cell("code", each) for each in code])
    textbook("release")
    assert read_notebook_file(notebook)[-3].source == code[1]


def test_cells_that_depend_on_an_answer_are_guarded_and_no_others(private):
    code = [
        "ratio = type_token_ratio(['a'])",
        "print([n for n in [ratio]])",
        "ratio = 2",
        "print([n for n in [ratio]])",
    ]
    notebook = private(more=[Cell("code", each) for each in code])
    textbook("release")
    released = [cell.source for cell in read_notebook_file(notebook)][-6:-2]
    guard = 'if check.ready("type_token_ratio"):\n    '
    assert released == [guard + code[0], guard + code[1], code[2], code[3]]


@pytest.mark.parametrize(
    ("cell", "guarded"),
    [
        ("for n in range(3):\n    score = n\n    print(score)", False),
        ("for n in range(3):\n    for score in range(n):\n        print(score)", False),
        ("for n in range(3):\n    print(score)\n    score = n", True),
        ("for score in range(score):\n    print(score)", True),
        ("for n in range(3):\n    score += n", True),
        ("score += 1", True),
    ],
)
def test_a_cell_waits_for_an_answer_only_if_it_reads_what_the_answer_made(cell, guarded):
    answer = "def one():\n    # BEGIN SOLUTION\n    return 1\n    # END SOLUTION"
    cells = [Cell("code", source) for source in (answer, "score = one()", cell)]
    assert (cell in blank(cells, ["one"], {}).worked) == guarded


def test_a_questions_pictures_are_released_and_the_model_answers_are_not(private, tmp_path):
    notebook, path = private(), tmp_path / "solutions" / "extra.ipynb"
    given, on_disk, secret = picture(20), picture(21), picture(22)
    (path.parent / "my plot.png").write_bytes(base64.b64decode(on_disk))
    solution = nbformat.read(path, 4)
    *_, prompt, model = solution.cells
    prompt.source += "\n\n![a](attachment:a.png) ![b](my%20plot.png)"
    prompt.attachments = {"a.png": {"image/png": given}}
    model.source = model.source.replace("<!-- END", "![](attachment:s.png)\n<!-- END")
    model.attachments = {"s.png": {"image/png": secret}}
    nbformat.write(solution, path)

    assert textbook("release").exit_code == 0
    released = nbformat.read(notebook, 4)
    nbformat.validate(released)
    [cell] = [cell for cell in released.cells if "attachments" in cell]
    names = re.findall(r"\(attachment:(.+?)\)", cell.source)
    assert [cell.attachments[name]["image/png"] for name in names] == [given, on_disk]
    assert secret not in notebook.read_text(encoding="utf-8")

    assert textbook("grade", "extra", "exercises", "--out", "out", "--no-sandbox").exit_code == 0
    report, page = (
        Path("out", n).read_text("utf-8") for n in ("report.html", "feedback/extra.html")
    )
    assert given in report and secret in report and on_disk in page and secret not in page

    assert "up to date" in textbook("release", "--check").output
    (path.parent / "my plot.png").write_bytes(base64.b64decode(given))
    assert "out of date" in textbook("release", "--check").output
