"""A paper: versions of some problems, from a secret seed that is saved beside them."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from .._files import digest, write
from ..course import CourseError
from ._problem import Problem
from ._question import Question


class _Saved(msgspec.Struct):
    version: Literal[1]
    seed: str
    # For each problem, a digest of each version's answers.
    answers: Annotated[dict[str, list[str]], msgspec.Meta(min_length=1)]


@dataclass(frozen=True)
class Paper:
    """`questions` has, for each problem, a question for each version."""

    questions: dict[Problem, list[Question]]
    seed: str
    seed_file: Path
    is_new: bool

    def answers(self) -> dict[str, list[str]]:
        return {
            problem.id: [digest(str([str(p.value) for p in each.parts]), 12) for each in versions]
            for problem, versions in self.questions.items()
        }

    def save(self, files: dict[Path, bytes]) -> None:
        """Write the seed, and then what was made from it."""
        if self.is_new and (taken := [path for path in files if path.exists()]):
            raise CourseError(
                f"{taken[0]} exists, and there is no {self.seed_file.name} to make it again. "
                "Nothing was changed. Move it away, or give another --out."
            )
        saved = msgspec.json.encode(_Saved(1, self.seed, self.answers()))
        write(self.seed_file, msgspec.json.format(saved), durable=True)
        for path, content in files.items():
            write(path, content)


def draw_paper(problems: Sequence[Problem], versions: int, seed_file: Path) -> Paper:
    """Draw a new paper, or the one that `seed_file` records, with any further versions.

    A key must go on fitting sheets that were handed out, so any other change is refused.
    """
    is_new = not seed_file.exists()
    saved = _Saved(1, secrets.token_hex(16), {}) if is_new else _read(seed_file)
    cure = "Nothing was changed. For a new paper, give another --out."
    if not is_new and list(saved.answers) != [problem.id for problem in problems]:
        raise CourseError(
            f"{seed_file} belongs to a paper of other problems: {' '.join(saved.answers)}. {cure}"
        )
    versions = max([versions, *map(len, saved.answers.values())])
    questions = {problem: problem.versions(saved.seed, versions) for problem in problems}
    paper = Paper(questions, saved.seed, seed_file, is_new)
    answers = paper.answers()
    for name, before in saved.answers.items():
        if answers[name][: len(before)] != before:
            raise CourseError(
                f"The definition of {name} has changed since {seed_file} was saved, and now gives "
                f"other answers. {cure}"
            )
    return paper


def _read(seed_file: Path) -> _Saved:
    try:
        return msgspec.json.decode(seed_file.read_text(encoding="utf-8-sig"), type=_Saved)
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise CourseError(
            f"{seed_file} is damaged, or from a later release ({error}). Restore it or upgrade, "
            "or give another --out for a new paper."
        ) from None
