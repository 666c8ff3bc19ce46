import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.marks import quick_only
from textbook_lib.cli import main
from textbook_lib.course import Course
from textbook_lib.grading.authoring import ExerciseSet, student_notebook
from textbook_lib.grading.classroom._sample import sample_notebook, sample_students
from textbook_lib.grading.judge import Plain, judge
from textbook_lib.grading.notebook import read_notebook

COURSE = Course(Path(__file__).parents[3])


def test_the_printed_command_grades_the_sample_class(room):
    command = ["sample-class", "01_averages", "--students", "8"]
    command += ["--out", str(room.root), "--course", str(room.root)]
    printed = CliRunner().invoke(main, command).output.splitlines()[-1]
    result = CliRunner().invoke(main, [*shlex.split(printed)[1:], "--no-sandbox"])
    assert result.exit_code == 0, result.output

    rows = {row["student"]: row for row in room.rows()}
    assert len(rows) == 9
    assert (rows["sample1"]["total"], rows["sample1"]["status"]) == ("7", "awaiting marks")
    assert rows["sample2"]["late"] == "yes"
    assert rows["sample3"]["status"] == "no notebook"
    assert "Did not finish" in room.read("feedback/sample4.html")
    assert "mean: Did not finish" in room.read("report.html")
    assert rows["sample5"]["total"] == "0"
    assert "2 notebooks" in rows["sample6"]["notes"]
    assert rows["sample7"]["status"] == "unreadable"
    assert "not handed in: Sample, 9" in result.output
    assert "exists already" in CliRunner().invoke(main, command).output


@pytest.mark.parametrize("name", quick_only(COURSE.set_names(), "07_smoothing"))
def test_sample_answers_are_right_blank_or_known_mistakes(name):
    exercises = ExerciseSet.load(COURSE, name)
    suite, blank = exercises.suite(1), student_notebook(COURSE, name)
    best, *others = [
        judge(read_notebook(sample_notebook(blank, student).encode()), suite, Plain())
        for student in sample_students(exercises, 4)
    ]
    assert best.points == best.max_points
    for judgement in others:
        assert judgement.notes == []
        for result in judgement.questions:
            assert result.passed or not result.attempted or result.diagnosis.known, result
