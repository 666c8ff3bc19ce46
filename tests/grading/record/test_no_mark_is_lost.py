"""Random edits, sorts, stale saves, resubmissions, merges and kills, in two copies of a folder.

Every mark that is typed has a value of its own, so it can be traced wherever it turns up. What its
marker could see at the time is noted here, apart from the record.
"""

import copy
import itertools
import random
import shutil
import subprocess
import sys
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.grading.record.desk import Desk, attempt
from textbook_lib.grading.record import Item, Score, merge

QUESTIONS = [Item("smooth", 5000), Item("why", 5000, written=True)]
STUDENTS = ["ada", "bob", "tom", "zoe"]
COLUMNS = ["why", "why", "smooth", "total"]


class Killed(BaseException):
    pass


@dataclass
class Typed:
    cell: tuple[str, str]
    saw: set[int]


class Term:
    def __init__(self, root, seed, monkeypatch):
        self.random, self.monkeypatch = random.Random(seed), monkeypatch
        self.values = itertools.count(1)
        self.typed = {}  # by value
        self.read = set()  # the values that a run has read to its end, or that a page has saved
        self.withdrawable = set()  # the values that stood somewhere when `withdraw` was typed
        self.notebooks = dict.fromkeys(STUDENTS, 0)
        self.open_sheets = []
        self.on_disk = defaultdict(dict)  # each folder's sheets, by name
        first = Desk(root / "first")
        self.grade(first)
        self.desks = [first, Desk(shutil.copytree(first.folder, root / "second"))]

    def grade(self, desk):
        attempts = [attempt(name, f"{name} {n}") for name, n in self.notebooks.items()]
        desk.grade(attempts, QUESTIONS)
        self.note_read(desk)

    def run(self, desk):
        before, sheets = desk.record, self.on_disk[desk.folder]
        desk.run()
        after = desk.record
        stood, stands = self.all_standing(before), self.all_standing(after)
        if all(sheet.home == desk.folder for sheet in sheets.values()):
            known = {
                before.worth(e) for e in before.entries.values() if e.kind == "mark" and e.value
            }
            assert not (known - stood) & stands, "an old copy brought a mark back"
        seen = {old for value in stands - stood for old in self.seen_by(value)}
        assert stood - stands <= seen | self.withdrawable, "an old copy replaced a mark"
        self.note_read(desk)

    def all_standing(self, record):
        return {value for one in self.typed.values() for value in self.standing(record, one.cell)}

    def note_read(self, desk):
        for sheet in self.on_disk.pop(desk.folder, {}).values():
            self.read |= {value for row in sheet.rows for text in row for value in numbers(text)}

    def open(self, desk):
        sheet, unread = desk.open(), self.on_disk[desk.folder].get("marks.csv")
        sheet.home = unread.home if unread else desk.folder
        return sheet

    def save(self, desk, sheet, name="marks.csv"):
        sheet.path = desk.sheet
        self.on_disk[desk.folder][name] = copy.deepcopy(sheet.save(name))

    def any_cell(self, sheet):
        rows = [row[sheet.column("id")] for row in sheet.rows if "student" not in row]
        return self.random.choice(rows), self.random.choice(COLUMNS)

    def type_in(self, sheet):
        cell, value = self.any_cell(sheet), next(self.values)
        self.typed[value] = Typed(cell, numbers(sheet[cell]))
        sheet.type(*cell, str(value))
        return cell, value

    def standing(self, record, cell):
        return {record.worth(entry) for entry in record.marks(*cell)}

    # What may happen

    def edit(self, desk):
        """In a sheet that is up to date, what is typed counts at once."""
        self.run(desk)
        sheet = self.open(desk)
        cell, value = self.type_in(sheet)
        self.save(desk, sheet)
        self.run(desk)
        assert self.standing(desk.record, cell) == {value}

    def withdraw(self, desk):
        self.run(desk)
        sheet = self.open(desk)
        cell = self.any_cell(sheet)
        self.withdrawable |= numbers(sheet[cell])
        self.save(desk, sheet.type(*cell, "withdraw"))
        self.run(desk)
        assert self.standing(desk.record, cell) == set()

    def edit_without_running(self, desk):
        if desk.sheet.exists():
            sheet = self.open(desk)
            self.type_in(sheet)
            self.save(desk, sheet)

    def leave_a_sheet_open(self, desk):
        if desk.sheet.exists():
            self.open_sheets.append(self.open(desk))

    def save_an_old_copy(self, desk):
        if self.open_sheets:
            number = self.random.randrange(len(self.open_sheets))
            sheet = self.open_sheets[number]
            for _ in range(self.random.randrange(3)):
                self.type_in(sheet)
            self.save(desk, sheet, self.random.choice(["marks.csv", f"marks-{number}.csv"]))

    def sort(self, desk):
        if desk.sheet.exists():
            sheet = self.open(desk)
            column = self.random.randrange(len(sheet.header))
            sheet.rows.sort(key=lambda row: row[column], reverse=self.random.random() < 0.5)
            self.save(desk, sheet)

    def erase(self, desk):
        if desk.sheet.exists():
            sheet = self.open(desk)
            cell = self.any_cell(sheet)
            sheet.type(*cell, "")
            if self.random.random() < 0.3 and len(sheet.rows) > 2:
                sheet.rows.remove(sheet.row(cell[0]))
            self.save(desk, sheet)

    def lose_the_sheet(self, desk):
        desk.sheet.unlink(missing_ok=True)
        self.on_disk[desk.folder].pop("marks.csv", None)

    def mark_on_the_page(self, desk):
        record, marker = desk.record, self.random.choice(["ann", "ben"])
        cell = self.random.choice(record.graded.attempts).row, self.random.choice(COLUMNS)
        settles = self.random.random() < 0.5
        seen = [entry for entry in record.marks(*cell) if settles or entry.by == marker]
        value = next(self.values)
        record.mark(*cell, marker, value, over=[entry.id for entry in seen] if settles else [])
        self.typed[value] = Typed(cell, set(map(record.worth, seen)))
        self.read.add(value)

    def resubmit(self, desk):
        self.notebooks[self.random.choice(STUDENTS)] += 1
        self.grade(desk)

    def merge_the_other(self, desk):
        (other,) = (each for each in self.desks if each is not desk)
        if self.random.random() < 0.5:
            shutil.copytree(other.folder / "record", desk.folder / "record", dirs_exist_ok=True)
        else:
            self.run(desk)
            merge(desk.record, other.folder)
            self.note_read(other)

    def kill_a_run(self, desk):
        moments, fatal = itertools.count(), self.random.randrange(6)
        replace = Path.replace

        def replace_or_die(draft, path):
            if next(moments) == fatal:
                raise Killed
            replace(draft, path)
            if next(moments) == fatal:
                raise Killed

        with self.monkeypatch.context() as patch, suppress(Killed):
            patch.setattr(Path, "replace", replace_or_die)
            self.run(desk)

    def step(self):
        acts = [self.edit, self.withdraw, self.sort, self.erase, self.lose_the_sheet, self.resubmit]
        acts += [self.edit_without_running, self.leave_a_sheet_open, self.mark_on_the_page] * 2
        acts += [self.save_an_old_copy, self.run, self.kill_a_run] * 3 + [self.merge_the_other]
        self.random.choice(acts)(self.random.choice(self.desks))

    # What must hold

    def check(self):
        for desk in self.desks:
            self.run(desk)
        for desk, other in itertools.permutations(self.desks):
            merge(desk.record, other.folder)
            self.run(desk)
        record, other = (desk.record for desk in self.desks)
        history = defaultdict(set)
        for entry in record.entries.values():
            if entry.kind == "mark" and entry.value:
                history[record.worth(entry)].add((entry.row, entry.name))

        for value, cells in history.items():
            assert cells == {self.typed[value].cell}, "invented or moved"
        assert self.read <= history.keys(), "lost from the history"
        overruled = {old for value in history for old in self.seen_by(value)}
        overruled |= self.withdrawable
        for value in self.read - overruled:
            assert value in self.standing(record, self.typed[value].cell), "lost"
        for cell in {typed.cell for typed in self.typed.values()}:
            standing = self.standing(record, cell)
            assert standing == self.standing(other, cell), "the copies differ"
            score = Score(record, record.attempt(cell[0]))
            assert score.entered.get(cell[1]) == (min(standing) if len(standing) == 1 else None)
            assert (cell[1] in score.disputes) == (len(standing) > 1)

    def seen_by(self, value):
        saw = self.typed[value].saw
        return saw.union(*map(self.seen_by, saw))


def numbers(text):
    return {int(word) for word in text.rstrip("?").split(" or ") if word.isdigit()}


@pytest.mark.parametrize(
    "seed", [*range(2), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 40))]
)
def test_no_mark_is_lost_invented_or_moved(tmp_path, monkeypatch, seed):
    term = Term(tmp_path, seed, monkeypatch)
    for _ in range(80):
        term.step()
    term.check()
    assert len(term.read) > 5


@pytest.mark.slow
def test_a_mark_that_was_reported_saved_survives_kill_9(desk):
    program = (
        "import itertools, pathlib, sys\n"
        "from textbook_lib.grading.record import open_folder, sync_sheet\n"
        "record = open_folder(pathlib.Path(sys.argv[1]))\n"
        "for n in itertools.count():\n"
        "    print(record.mark(sys.argv[2], 'why', 'ann', n % 5)[0].id, flush=True)\n"
        "    sync_sheet(record)\n"
    )
    command = [sys.executable, "-c", program, desk.folder, desk.row("Ada")]
    for count in (1, 4, 9, 16):
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            saved = [process.stdout.readline().strip() for _ in range(count)]
            process.kill()
            saved += process.stdout.read().split()
        assert desk.run() == "" and set(saved) <= desk.record.entries.keys()
        assert [entry.by for entry in desk.record.marks(desk.row("Ada"), "why")] == ["ann"]
