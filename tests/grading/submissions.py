"""Notebooks for set 7, as students might hand them in."""

import json
from functools import cache
from pathlib import Path

from textbook_lib.course import Course
from textbook_lib.grading.authoring import ExerciseSet, student_notebook
from textbook_lib.grading.notebook import Cell, read_notebook

COURSE = Course(Path(__file__).parents[2])
SET = "07_smoothing"
SMOOTH = "return (counts + alpha) / (counts + alpha).sum(axis=1, keepdims=True)"


@cache
def source():
    return ExerciseSet.load(COURSE, SET)


@cache
def secret_suite():
    return source().suite(987654321)


@cache
def blank():
    return tuple(read_notebook(student_notebook(COURSE, SET).encode()))


def smooth_counts(body):
    lines = "".join(f"    {line}\n" for line in body.strip("\n").split("\n"))
    return f"def smooth_counts(counts, alpha):\n{lines}"


def answered(body=None, *, before=(), after=()):
    """Every answer right, but `smooth_counts` has `body`, between more code cells."""
    answers = [source().solution[i].source for i in source().blanked.answer_cells]
    if body is not None:
        answers[0] = smooth_counts(body)
    answers[:1] = [*before, answers[0], *after]
    first = 1 + len(before) + len(after)
    replacements = iter([answers[:first], *([each] for each in answers[first:])])
    cells = []
    for cell in blank():
        if cell.source.startswith(tuple(source().blanked.starters.values())):
            cells += [Cell("code", code) for code in next(replacements)]
        else:
            cells.append(cell)
    return cells


def as_json(cells):
    def one(i, cell):
        extra = {"outputs": [], "execution_count": None} if cell.kind == "code" else {}
        return {
            "cell_type": cell.kind,
            "id": f"c{i}",
            "metadata": {},
            "source": cell.source,
            **extra,
        }

    listed = [one(i, cell) for i, cell in enumerate(cells)]
    return json.dumps({"cells": listed, "metadata": {}, "nbformat": 4, "nbformat_minor": 5})


def save(cells, path):
    path.write_text(as_json(cells), encoding="utf-8")
    return path
