"""A grading folder with made-up results, and a spreadsheet program to edit its sheets in."""

import csv
import io
import re

import openpyxl

from textbook_lib._files import digest
from textbook_lib.grading.record import Graded, Item, Score, _folder, sync_sheet

QUESTIONS = [Item("smooth", 20), Item("why", 4, written=True)]
NAMES = ["Ada", "Bob", "Cy", "Zoë Müller"]


class Spreadsheet:
    """An open file, which may be saved much later and under another name."""

    def __init__(self, path):
        self.path = path
        text = path.read_text(encoding="utf-8-sig")
        self.rows = list(csv.reader(io.StringIO(text, newline="")))

    @property
    def header(self):
        return next(row for row in self.rows if "student" in row)

    def column(self, name):
        return next(i for i, title in enumerate(self.header) if title.split(" (")[0] == name)

    def row(self, label):
        """Return the last row with this name or id."""
        return [row for row in self.rows if label in row][-1]

    def __getitem__(self, cell):
        return self.row(cell[0])[self.column(cell[1])]

    def type(self, label, column, text):
        self.row(label)[self.column(column)] = text
        return self

    def add_column(self, title, text):
        for row in self.rows:
            row.append(title if "student" in row else text)
        return self

    def save(self, name=None, encoding="utf-8-sig", delimiter=","):
        path = self.path.with_name(name or self.path.name)
        if path.suffix == ".xlsx":
            workbook = openpyxl.Workbook()
            for row in self.rows:
                workbook.active.append([float(c) if c.isdigit() else c or None for c in row])
            workbook.save(path)
        else:
            with path.open("w", newline="", encoding=encoding, errors="replace") as file:
                csv.writer(file, delimiter=delimiter).writerows(self.rows)
        return self


def unstamped(sheet):
    """Return a sheet's bytes without its last column, which must be `seen`."""
    assert sheet.splitlines()[0].endswith(b"seen")
    return re.sub(rb"[,;|\t](seen|s[0-9a-f]{10}|)(?=\r?\n)", b"", sheet)


def attempt(name, notebook="first", smooth=10.0, **more):
    points = {"smooth": smooth}
    return _folder.new_attempt(f"plain:{name}", name, digest(notebook), points=points, **more)


class Desk:
    def __init__(self, folder):
        self.folder, self.sheet = folder, folder / "marks.csv"

    @property
    def record(self):
        """The record, as a command that starts now would find it."""
        return _folder.start_folder(self.folder, "set")

    def grade(self, attempts=None, questions=QUESTIONS):
        attempts = attempts or list(map(attempt, NAMES))
        self.record.set_graded(Graded("Set", "plain", questions, attempts), "test")
        return self.run()

    def run(self):
        return " ".join(sync_sheet(self.record)[0])

    def open(self):
        return Spreadsheet(self.sheet)

    def enter(self, name, column, text):
        self.open().type(name, column, text).save()
        return self.run()

    def row(self, name):
        return self.score(name).attempt.row

    def score(self, name):
        record = self.record
        return next(Score(record, one) for one in record.graded.attempts if one.student == name)

    def why(self):
        return [self.score(name).points["why"] for name in NAMES]
