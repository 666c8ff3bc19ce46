"""What an output folder remembers between runs: the seed, and each finished result."""

import json
import secrets
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from ..._files import digest, write
from ..._machine import PACKAGE
from ...course import CourseError
from ..cases import Judgement

VERSION = 1
_GENERATED = ("grades.csv", "report.html", "feedback", "feedback.zip", "gradebook.csv")
_NO_EFFECT_ON_POINTS = {"cli", "site", "plots", "classroom", "lms"}


class Store:
    """The record of one set's grading in a folder. Lock the folder first."""

    def __init__(self, folder: Path, set_name: str) -> None:
        self._folder, self._path = folder, folder / "run.json"
        if self._path.exists():
            self._run = self._read(set_name)
            return
        if present := [name for name in _GENERATED if (folder / name).exists()]:
            raise CourseError(
                f"{folder} already holds {present[0]}, and no run.json to show that this command "
                "wrote it. Move it away, or choose another folder with --out."
            )
        self._run = {"version": VERSION, "set": set_name, "seed": secrets.randbits(63), "pages": {}}
        self._write()

    @property
    def seed(self) -> int:
        return self._run["seed"]

    @property
    def pages(self) -> dict[str, str]:
        """The feedback pages that the last run wrote, with the student of each."""
        return self._run["pages"]

    @pages.setter
    def pages(self, pages: dict[str, str]) -> None:
        self._run["pages"] = pages
        self._write()

    def load(self, key: str, inputs: dict[str, str]) -> Judgement | None:
        """Return a student's stored result, if it came from exactly these inputs."""
        try:
            stored = json.loads(self._result_path(key).read_bytes())
            if stored["version"] == VERSION and stored["inputs"] == inputs:
                return msgspec.convert(stored["judgement"], Judgement)
        except (OSError, ValueError, LookupError, TypeError):
            pass  # a missing or damaged result is made again
        return None

    def save(self, key: str, inputs: dict[str, str], judgement: Judgement) -> None:
        data = {"version": VERSION, "key": key, "inputs": inputs, "judgement": judgement}
        write(self._result_path(key), msgspec.json.encode(data))

    def _result_path(self, key: str) -> Path:
        return self._folder / "results" / f"{digest(key, 12)}.json"

    def _write(self) -> None:
        write(self._path, json.dumps(self._run, indent=1) + "\n", durable=True)

    def _read(self, set_name: str) -> dict[str, Any]:
        try:
            run = json.loads(self._path.read_bytes())
            if run["version"] > VERSION:
                raise CourseError(f"{self._path} is from a later textbook-lib. Upgrade it.")
            if run["set"] != set_name:
                raise CourseError(
                    f"{self._folder} holds the grades of {run['set']}. Give {set_name} a folder of "
                    "its own with --out."
                )
            if type(run["seed"]) is int and run["seed"] >= 0:
                return {**run, "pages": dict(run.get("pages", {}))}
        except (OSError, ValueError, LookupError, TypeError):
            pass
        raise CourseError(
            f"{self._path} is damaged, and it held the seed. Restore it, or start a new folder "
            "with --out and copy marks.csv there."
        )


@cache
def grader_fingerprint() -> str:
    """Changes with the judge, and with the library that rubrics and answers may call."""
    sources = [
        path.read_bytes()
        for path in sorted(PACKAGE.rglob("*.py"))
        if _NO_EFFECT_ON_POINTS.isdisjoint(path.relative_to(PACKAGE).parts)
    ]
    return digest(b"\0".join([np.__version__.encode(), *sources]))
