"""Numbers, choices, tested functions, sparse arguments and exams, from the guide's own example."""

import base64
import json
import random
import re
import subprocess
import sys
import zlib
from dataclasses import replace
from functools import cached_property

import numpy as np
import pytest
from click.testing import CliRunner
from scipy import sparse

from tests.grading.judge.judging import needs_bubblewrap
from tests.grading.submissions import COURSE
from textbook_lib.cli import main
from textbook_lib.course import Course, CourseError
from textbook_lib.grading import assert_drawn_from
from textbook_lib.grading.authoring import ExerciseSet, carried_suite, student_notebook
from textbook_lib.grading.cases import PACKED, decode, encode
from textbook_lib.grading.classroom._gradescope import results
from textbook_lib.grading.classroom._sample import SampleStudent, sample_notebook
from textbook_lib.grading.judge import Plain, judge
from textbook_lib.grading.notebook import Cell, read_notebook
from textbook_lib.grading.student._check import Check

GUIDE = (COURSE.root / "docs" / "writing-exercises.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"(?s)```python\n(.*?)```", GUIDE.partition("## Numbers and choices")[2])
WRITTEN = [
    ("markdown", "Why smooth?"),
    (
        "markdown",
        "**Your answer (why):**\n\n<!-- BEGIN SOLUTION -->\nZeros.\n<!-- END SOLUTION -->",
    ),
]
CELLS = [
    ("markdown", "# Mid-term"),
    *(("code", block) for block in BLOCKS[:3]),
    ("code", "# BEGIN SOLUTION\nlinear = ['svm', 'bayes']\n# END SOLUTION"),
    (
        "code",
        "def lengths(m):\n    # BEGIN SOLUTION\n    return m.sum(axis=1)\n    # END SOLUTION",
    ),
    *WRITTEN,
]
RUBRIC = f"""{BLOCKS[3]}{BLOCKS[4]}
from scipy import sparse
rubric.choice("linear", ["bayes", "knn", "svm"], points=1, several=True)
question = rubric.question("lengths", reread="the secret page", off_limits=[unequal_parts])
question.hints("The secret idea.")
question.cases("secret cases", points=2)(
    lambda rng: (sparse.csr_array(rng.integers(0, 3, (rng.integers(2, 5), 6))),)
)
rubric.written("why", points=1, good_answer=["The secret point."])
"""
DRAW = "def draw_words(p, n, rng):\n    import random, numpy as np\n    return {}"
RIGHT = {
    "p_unseen": "p_unseen = 0.1004",
    "larger_alpha": "larger_alpha = 'B'",
    "draw_words": DRAW.format("random.choices(range(len(p)), p, k=n)"),
    "linear": "linear = {'bayes', 'svm'}",
    "lengths": "def lengths(m):\n    return [sum(row) for row in m.toarray()]",
}
WRONG = {
    "p_unseen": "p_unseen = 0.143",
    "larger_alpha": "larger_alpha = 'c'",
    "draw_words": DRAW.format("rng.integers(len(p), size=n)"),
    "linear": "linear = ['svm']",
    "lengths": "def lengths(m):\n    return (m > 0).sum(axis=1)",
}


class Paper:
    def __init__(self, root, cells=CELLS, rubric=RUBRIC):
        self.root, self.course = root, Course(root)
        self.course.solutions.mkdir()
        listed = [{"cell_type": kind, "source": source} for kind, source in cells]
        (self.course.solutions / "midterm.ipynb").write_text(json.dumps({"cells": listed}))
        (self.course.solutions / "midterm.py").write_text(rubric, encoding="utf-8")

    def run(self, *arguments, status=0):
        arguments = [*map(str, arguments), "--course", str(self.root)]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    @cached_property
    def blank(self):
        return student_notebook(self.course, "midterm")

    @cached_property
    def secret(self):
        return ExerciseSet.load(self.course, "midterm").suite(31415)

    def answered(self, code, **written):
        return sample_notebook(self.blank, SampleStudent(1, code, written))

    def judged(self, code, *more):
        cells = [*read_notebook(self.answered(code).encode()), *(Cell("code", c) for c in more)]
        return {each.name: each for each in judge(cells, self.secret, Plain()).questions}

    def check(self, code):
        namespace = {}
        exec(code, namespace)
        return Check(PACKED.search(self.blank.replace('\\"', '"'))[1], namespace)


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    return Paper(tmp_path_factory.mktemp("paper"))


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    made = Paper(tmp_path_factory.mktemp("exam"))
    assert "(an exam): written" in made.run("release", "midterm", "--exam")
    return made


@pytest.mark.parametrize(
    ("code", "words"),
    [
        *[(f"p_unseen = {x}", "2 of 2") for x in ["1 / 10", "0.101", "'1/10'", "' 10%'", "[0.1]"]],
        *[(f"p_unseen = {x}", "Wrong form") for x in ["0,1", "True", "None", "'1/0'", "'nan'"]],
        ("p_unseen = 0.102", "within 0.001"),
        ("p_unseen = 0.143", "α where αV belongs"),
        ("p_unseen = ...", "Not attempted"),
        ("larger_alpha = '(B)'", "1 of 1"),
        ("larger_alpha = 'a'", "The wrong direction"),
        ("larger_alpha = ['a', 'b']", "Wrong form"),
        ("linear = 'svm, bayes'", "1 of 1"),
        ("linear = ['svm', 'bayes', 'knn']", "Wrong choice"),
    ],
)
def test_a_number_or_choice_is_read_as_students_type_it(paper, capsys, code, words):
    paper.check(code)(code.split()[0])
    assert words in capsys.readouterr().out


@pytest.mark.parametrize(
    ("draws", "words"),
    [
        ("np.searchsorted(np.cumsum(p), np.random.rand(n))", "3 of 3"),
        ("np.random.default_rng().choice(len(p), n, p=p)", "3 of 3"),
        ("rng.integers(len(p), size=n)", "Every word alike"),
        ("np.random.default_rng().integers(len(p), size=n)", "Chance does not explain"),
        ("random.Random().choices(range(len(p)), k=n)", "Chance does not explain"),
        ("sorted(rng.choice(len(p), n, p=p))", "not independent"),
        ("rng.choice(len(p), n, p=p) + 1", "its probability is 0"),
        ("[0]", "There should be n draws"),
        ("3", "cannot use this result"),
    ],
)
def test_any_right_sampler_passes_and_each_gets_the_same_words_again(paper, capsys, draws, words):
    check, state, seen = paper.check(DRAW.format(draws)), random.getstate(), set()
    for _ in range(2):
        check("draw_words")
        seen.add(capsys.readouterr().out)
    assert len(seen) == 1 and words in seen.pop()
    assert random.getstate() == state


def test_the_bound_on_false_alarms_holds_and_the_stated_error_is_found():
    from scipy.stats import binom

    def passes(count, n, p):
        rng = np.random.default_rng(count)
        draws = rng.permutation([1] * count + [0] * (n - count)).tolist()
        try:
            assert_drawn_from(draws, [1 - p, p])
        except AssertionError:
            return False
        return True

    for n, p, error in [(3000, 0.5, 0.1), (3000, 0.01, 0.1), (15_000, 0.5, 0.05)]:
        assert all(passes(int(k), n, p) for k in binom.interval(1 - 1e-9, n, p))
        assert not passes(int(binom.ppf(0.001, n, p + error)), n, p)


@pytest.mark.parametrize("make", [sparse.csr_array, sparse.csc_matrix, sparse.lil_array])
def test_a_sparse_argument_keeps_its_class(make):
    matrix = make(np.array([[0, 2, 0], [1, 0, 0]]))
    back = decode(json.loads(json.dumps(encode(matrix))))
    assert (type(back), back.dtype, (back != matrix).nnz) == (make, matrix.dtype, 0)


def test_the_grader_scores_every_kind(paper):
    assert [each.points for each in paper.judged(RIGHT).values()] == [2, 1, 3, 1, 2]
    wrong = paper.judged(WRONG)
    assert [each.points for each in wrong.values()] == [0] * 5
    assert wrong["draw_words"].diagnosis.title == "Every word alike"
    assert "csr_array([[" in wrong["lengths"].diagnosis.evidence["Call"]
    assert not any(each.attempted for each in paper.judged({}).values())


@pytest.mark.slow
def test_only_the_last_value_of_a_variable_counts(paper):
    guesses = ['larger_alpha = "b"', 'check("larger_alpha")', 'larger_alpha = "c"']
    assert not paper.judged({}, *guesses)["larger_alpha"].passed
    for first, last in ["bc", "cb"]:
        cells = f'larger_alpha = "{first}"', f'%%time\nlarger_alpha = "{last}"'
        assert paper.judged({}, *cells)["larger_alpha"].passed == (last == "b")
    assert "NameError" in str(paper.judged({}, "larger_alpha = b")["larger_alpha"].diagnosis)


@pytest.mark.slow
@needs_bubblewrap
def test_a_test_that_came_with_a_notebook_runs_only_in_the_sandbox(paper, tmp_path):
    suite, note = carried_suite(read_notebook(paper.blank.encode())), tmp_path / "note"
    writes = f"try: open({str(note)!r}, 'w').close()\nexcept OSError: pass\n"
    questions = [replace(each, test=each.test and writes + each.test) for each in suite.questions]
    packed = replace(suite, questions=questions).pack()
    text = re.sub(r"2:[\w+/=]{100,}", packed, paper.answered(RIGHT))
    assert packed in text
    (tmp_path / "mine.ipynb").write_text(text)
    assert "Answers: 9 of 9 points" in paper.run("check", tmp_path / "mine.ipynb")
    assert not note.exists()


@pytest.mark.slow
def test_a_test_that_the_grader_cannot_run_costs_no_student_points(paper):
    question = replace(paper.secret.questions[2], test="import no_such_package")
    cells = read_notebook(paper.answered(RIGHT).encode())
    with pytest.raises(CourseError, match="no_such_package"):
        judge(cells, replace(paper.secret, questions=[question]), Plain())


def test_an_exam_holds_nothing_that_depends_on_its_key(exam, tmp_path):
    packed = PACKED.search(exam.blank.replace('\\"', '"'))[1]
    inside = zlib.decompress(base64.b64decode(packed[2:])).decode()
    for word in ["secret", "assert", "unequal_parts", "alike", "direction", "Zeros", "check.hint"]:
        assert word not in inside + exam.blank.replace(packed, "")

    cells = CELLS
    for old, new in [("(6 + 4)", "4"), ('"b"', '"c"'), ("'svm', ", ""), ("axis=1)", "axis=1) + 5")]:
        assert any(old in source for _, source in cells)
        cells = [(kind, source.replace(old, new)) for kind, source in cells]
    assert student_notebook(Paper(tmp_path, cells).course, "midterm", exam=True) == exam.blank


def test_in_an_exam_check_says_the_same_of_right_and_wrong_answers(exam, capsys):
    seen = []
    for code in (RIGHT, WRONG):
        check = exam.check("\n".join(code.values()))
        for name in code:
            check(name), check.hint(name), check.trace(name)
        check.written("why"), check.summary()
        seen.append(capsys.readouterr().out)
    assert seen[0] == seen[1]
    assert "5 of 5 have the right form" in seen[0] and "point" not in seen[0]

    for body, words in [
        ("return m.sum()", "should be a list or array"),
        ("return m.sum(axis=0)", "should have length"),
        ("print(m)", "returns nothing"),
        ("return 1 / 0", "ZeroDivisionError"),
        ("m.data[:] = 9; return m.sum(axis=1)", "Changes its input"),
    ]:
        exam.check(f"def lengths(m):\n    {body}")("lengths")
        assert words in capsys.readouterr().out


def test_a_set_stays_an_exam_until_told_otherwise(tmp_path):
    paper = Paper(tmp_path, CELLS[:2], BLOCKS[3].partition("question = rubric.choice")[0])
    for flags, is_exam in [([], False), (["--exam"], True), ([], True), (["--no-exam"], False)]:
        paper.run("release", *flags)
        suite = carried_suite(read_notebook((tmp_path / "exercises/midterm.ipynb").read_bytes()))
        assert (suite.exam, suite.questions[0].cases[0].expected is None) == (is_exam, is_exam)


def test_gradescope_holds_an_exams_feedback(exam, tmp_path):
    (tmp_path / "source").mkdir(), (tmp_path / "submission").mkdir()
    (tmp_path / "source/suite.txt").write_text(exam.secret.pack())
    (tmp_path / "submission/a.ipynb").write_text(exam.answered(RIGHT | {"linear": WRONG["linear"]}))
    found = results(tmp_path, Plain())
    assert (found["score"], len(found["tests"])) == (8, 5)
    assert {each["visibility"] for each in [found, *found["tests"]]} == {"after_published"}
    assert found["output"] == "Your notebook was received. Feedback comes with the grades."


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("within=0.001", "within=0.2", "0 would pass"),
        ("1 / 7", "0.1015", "could be both"),
        ('["a", "b", "c"]', '["a", "c"]', "the solution is 'b'"),
        ('"p_unseen"', '"p"', "which no cell sets"),
        ("len(result) == n", "len(result) != n", "fails the question's test"),
        ("    assert_drawn_from(result, probabilities)\n", "", "'Every word alike' passes"),
    ],
)
def test_a_release_refuses_a_question_that_cannot_be_fair(tmp_path, old, new, cause):
    rubric = RUBRIC.replace(old, new).replace("3000, 4000", "3000, 3001" if new else "5, 9")
    with pytest.raises(CourseError, match=cause):
        student_notebook(Paper(tmp_path, rubric=rubric).course, "midterm")


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["exam", "written"])
def test_every_command_takes_the_set(tmp_path, kind):
    written = "from textbook_lib.grading import Rubric\nrubric = Rubric(version=1)\n"
    written += "rubric.written('why', points=2)"
    paper = Paper(tmp_path, [CELLS[0], *WRITTEN], written) if kind == "written" else Paper(tmp_path)
    paper.run("release", *["--exam"] * (kind == "exam"))
    paper.run("check", tmp_path / "solutions/midterm.ipynb")
    paper.run("check", tmp_path / "exercises/midterm.ipynb", status=1)
    (mine := tmp_path / "mine.ipynb").write_text(paper.answered(RIGHT, why="No zeros."))
    run = subprocess.run([sys.executable, "-m", "pytest", mine], capture_output=True, cwd=tmp_path)
    assert (b" 1 passed" if kind == "written" else b" 5 passed") in run.stdout

    paper.run("sample-class", "midterm", "--out", tmp_path / "class", "--students", 3)
    download, out = tmp_path / "class/submissions.zip", tmp_path / "grades"
    gradebook = ["--gradebook", tmp_path / "class/canvas.csv"]
    paper.run("grade", "midterm", download, "--out", out, "--no-sandbox", *gradebook)
    page = (out / "feedback/sample1.html").read_text(encoding="utf-8")
    assert "Zeros." in page and page.count("<p>Right") == (0 if kind == "written" else 5)
    assert "blank notebook" not in (out / "report.html").read_text(encoding="utf-8")
