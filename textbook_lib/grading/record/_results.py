"""The grader's results, a file for each: they are large, and can be made again."""

import dataclasses
import json
import sys
from functools import cache
from pathlib import Path

import msgspec
import numpy as np
from msgspec.structs import replace

from ..._files import digest, write
from ..._machine import PACKAGE
from ..cases import WRONG_FORM, Judgement, QuestionResult
from ..judge import MAY_BE_THE_GRADERS, undefined
from ..notebook import PICTURE
from ._entries import Attempt
from ._log import VERSION

_NO_EFFECT_ON_POINTS = {"cli", "site", "plots", "classroom", "lms", "record", "marking"}


def result_name(key: str, inputs: dict[str, str]) -> str:
    """Name a student's result after all that it depends on, so that none replaces another."""
    return digest(repr([key, *sorted(inputs.items())]), 24)


def read_result(folder: Path, name: str) -> Judgement | None:
    """Return a stored result, or None if it is missing or damaged."""
    try:
        stored = json.loads(_path(folder, name).read_bytes())
        return msgspec.convert(stored["judgement"], Judgement)
    except (OSError, ValueError, LookupError, TypeError):
        return None


def write_result(folder: Path, name: str, judgement: Judgement) -> None:
    # Unlike msgspec's own encoder, json takes the lone surrogates that a student's text may hold.
    stored = {"version": VERSION, "judgement": msgspec.to_builtins(judgement)}
    write(_path(folder, name), json.dumps(stored))


def _path(folder: Path, name: str) -> Path:
    return folder / "results" / Path(f"{name}.json").name


def without_pictures(judgement: Judgement) -> Judgement:
    """Return a result that is small enough to hold for a whole class. Equal pictures stay equal."""
    written = {
        name: PICTURE.sub(lambda found: f"data:{found[1]};base64,{digest(found[2], 16)}", text)
        for name, text in judgement.written.items()
    }
    return dataclasses.replace(judgement, written=written, above={})


def with_result(attempt: Attempt, name: str, judgement: Judgement) -> Attempt:
    """Return an attempt with as much of its result as a score needs."""
    results = judgement.questions
    points = {result.name: float(result.points) for result in results}
    points |= {question: 0.0 for question, text in judgement.written.items() if not text}
    looks = [(each.name, why) for each in results if not each.doubt and (why := _unusual(each))]
    tried = [each.attempted or each.doubt for each in results] or judgement.written.values()
    if not any(tried):
        what = (
            "No function was" if {each.kind for each in results} == {"function"} else "Nothing was"
        )
        looks.insert(0, ("", f"{what} attempted. It may be the blank notebook."))
    looks += [("", note) for note in judgement.notes[:3]]
    doubts = {result.name: result.doubt for result in results if result.doubt}
    return replace(attempt, result=name, points=points, doubts=doubts, looks=looks)


def _unusual(result: QuestionResult) -> str:
    """Say why a person might give this answer more than the grader did, if there is a reason."""
    if (why := result.diagnosis) is None:
        return ""
    if why.title in MAY_BE_THE_GRADERS or why.title == WRONG_FORM:
        return f"{why.title}."
    if not result.attempted and result.code:
        return "Changed, but it still raises NotImplementedError."
    if why == undefined(result.name, result.kind):
        return "Missing. It may have been renamed, or put in a text cell."
    return ""


def installed() -> str:
    """Changes with Python and its packages, the lack of which may be the cause of a doubt."""
    packages = sorted(path.name for folder in sys.path for path in Path(folder).glob("*-info"))
    return digest(repr([sys.version, packages]))


@cache
def grader_fingerprint() -> str:
    """Changes with the judge, and with the library that rubrics and answers may call."""
    sources = [
        path.read_bytes()
        for path in sorted(PACKAGE.rglob("*.py"))
        if _NO_EFFECT_ON_POINTS.isdisjoint(path.relative_to(PACKAGE).parts)
    ]
    return digest(b"\0".join([np.__version__.encode(), *sources]))
