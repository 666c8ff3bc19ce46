"""A small private course, and a way to grade a class on it."""

import csv
import json
import zipfile

import pytest
from click.testing import CliRunner

from textbook_lib.cli import main
from textbook_lib.course import Course
from textbook_lib.grading.authoring import student_notebook
from textbook_lib.grading.classroom._sample import SampleStudent, sample_notebook

SOLUTION = [
    ("markdown", "# Exercises 1: Averages"),
    (
        "code",
        "def mean(values):\n    # BEGIN SOLUTION\n    secret_sum = sum(values)\n"
        "    return secret_sum / len(values)\n    # END SOLUTION",
    ),
    (
        "code",
        "def spread(values):\n    # BEGIN SOLUTION\n    return max(values) - min(values)\n"
        "    # END SOLUTION",
    ),
    ("markdown", "## Written\n\nWhy divide by the *count*?"),
    (
        "markdown",
        "**Your answer (why):**\n\n<!-- BEGIN SOLUTION -->\nThe secret reason.\n"
        "<!-- END SOLUTION -->",
    ),
]
RUBRIC = """
from textbook_lib.grading import Rubric

rubric = Rubric(version=1)

def numbers(rng):
    return (rng.integers(1, 999, rng.integers(3, 7)).tolist(),)

question = rubric.question("mean")
question.cases("any numbers", points=4)(numbers)

@question.mistake("Not divided", "You return the sum of `values`.")
def _(values):
    return sum(values)

question = rubric.question("spread")
question.cases("any numbers", points=3)(numbers)

@question.mistake("The largest alone", "You leave out the smallest.")
def _(values):
    return max(values)

rubric.written("why", points=3)
"""


class Classroom:
    def __init__(self, root):
        self.root, self.out = root, root / "grades"
        self.encodings = dict.fromkeys(["grades.csv", "marks.csv", "gradebook.csv"], "utf-8-sig")
        self.rubric = root / "solutions" / "01_averages.py"
        self.rubric.parent.mkdir()
        self.rubric.write_text(RUBRIC)
        cells = [{"cell_type": kind, "source": source} for kind, source in SOLUTION]
        self.rubric.with_suffix(".ipynb").write_text(json.dumps({"cells": cells}))
        self.blank = student_notebook(Course(root), "01_averages")

    def notebook(self, mean="sum(v) / len(v)", why=""):
        code = {
            "mean": f"def mean(v):\n    return {mean}",
            "spread": "def spread(v):\n    return sorted(v)[-1] - min(v)",
        }
        return sample_notebook(self.blank, SampleStudent(1, code, {"why": why} if why else {}))

    def hand_in(self, files):
        with zipfile.ZipFile(self.root / "download.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in files.items():
                archive.writestr(name, text)

    def arguments(self, *more, sandbox=False):
        paths = [self.root / "download.zip", "--out", self.out, "--course", self.root]
        flags = [] if sandbox else ["--no-sandbox"]
        return ["grade", "01_averages", *map(str, [*paths, *flags, *more])]

    def grade(self, *more, sandbox=False, status=0):
        arguments = self.arguments(*more, sandbox=sandbox)
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    def rows(self, name="grades.csv"):
        with (self.out / name).open(encoding=self.encodings[name], newline="") as file:
            delimiter = ";" if "student;" in file.readline() else ","
            file.seek(0)
            return list(csv.DictReader(file, delimiter=delimiter))

    def column(self, name):
        return {row["student"]: row[name] for row in self.rows()}

    def exported(self):
        """The first and the last cell of each row of gradebook.csv."""
        rows = [list(row.values()) for row in self.rows("gradebook.csv")]
        return {row[0]: row[-1] for row in rows}

    def mark(self, student, **marks):
        """Fill in the student's last row, and save the sheet as Excel does in Germany."""
        rows = self.rows("marks.csv")
        row = [row for row in rows if row["student"] == student][-1]
        row.update({title: marks[title.split()[0]] for title in row if title.split()[0] in marks})
        self.encodings["marks.csv"] = "cp1252"
        with (self.out / "marks.csv").open("w", encoding="cp1252", newline="") as file:
            writer = csv.DictWriter(file, list(row), delimiter=";")
            writer.writeheader()
            writer.writerows(rows)

    def read(self, name):
        return (self.out / name).read_text(encoding="utf-8")


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)
