"""A set's cases with their right and wrong outcomes: data only, with no solution code in it.

The suite of the public seed travels in the student's notebook. The judge draws another.
"""

import base64
import hashlib
import json
import re
import zlib
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any, Literal

from ._bans import from_version_1
from ._calls import Outcome
from ._compare import Comparison
from ._values import decode, encode, is_empty

VERSION = 2
_LARGEST = 32 * 1024**2  # unpacked, since a notebook from anyone may carry one
PUBLIC_SEED = 0
EXAMPLE = -1  # the group of the statement's worked examples, which carry no points
PACKED = re.compile(r"""(?<=load_check\()\s*["'](\d+:[A-Za-z0-9+/=]*)["']""")
Kind = Literal["function", "number", "choice", "choices"]  # the last has any number of options


class SuiteError(Exception):
    """The data in a notebook's first code cell cannot be used."""


@dataclass(frozen=True)
class Reading:
    """A place in the book to read again. `url` is empty until the site has an address."""

    title: str = ""
    url: str = ""


@dataclass(frozen=True)
class Group:
    """Cases that earn their points together."""

    title: str
    points: float


@dataclass(frozen=True)
class Case:
    group: int
    arguments: list[Any]  # encoded, so that each call gets a copy of its own
    expected: Any  # may hold patterns

    @cached_property
    def size(self) -> int:
        return len(str(self.arguments))

    @cached_property
    def has_empty_argument(self) -> bool:
        return any(map(is_empty, decode(self.arguments)))


@dataclass(frozen=True)
class Mistake:
    """A known misconception. Each variant is one way to write it, with its outcome per case.

    An outcome is None where the variant happens to be right.
    """

    title: str
    hint: str
    reading: Reading
    variants: list[list[Outcome | None]]


@dataclass(frozen=True)
class Hints:
    """What a question's author wrote for `check.hint`. Any part may be empty."""

    idea: str = ""
    plan: list[str] = field(default_factory=list)
    call: str = ""
    worked: list[list[str]] = field(default_factory=list)  # that call's values, each with a label


@dataclass(frozen=True)
class Question:
    """A function to write, or a variable to set: that has one case, with no arguments.

    Attributes:
        options: What a choice is made from.
        test: The source of the author's test, which judges results in place of `Case.expected`.
        sealed: It is in an exam's notebook, and knows of its results only their `form`.
    """

    name: str
    parameters: list[str]
    starter: str
    reading: Reading
    comparison: Comparison
    off_limits: list[str]
    groups: list[Group]
    cases: list[Case]
    mistakes: list[Mistake]
    hints: Hints = field(default_factory=Hints)
    kind: Kind = "function"
    options: list[str] = field(default_factory=list)
    test: str = ""
    sealed: bool = False
    form: dict[str, Any] = field(default_factory=dict)

    @property
    def has_results(self) -> bool:
        """Whether it is a function whose right results are known here."""
        return self.kind == "function" and not (self.test or self.sealed)

    @property
    def points(self) -> float:
        return sum(group.points for group in self.groups)

    @property
    def calls(self) -> list[tuple[int, list[Any]]]:
        """All that an answer is told of the cases."""
        return [(case.group, case.arguments) for case in self.cases]


@dataclass(frozen=True)
class Written:
    """A question that the instructor scores."""

    name: str
    points: float
    prompt: str
    good_answer: list[str] = field(default_factory=list)  # the points that students may see


@dataclass(frozen=True)
class Suite:
    name: str
    title: str
    questions: list[Question]
    written: list[Written]
    provided: list[str]  # the code cells that answers may rely on
    worked: list[str]  # the code cells that show answers at work
    released: list[str]  # the `cell_digest` of every cell, as students received it
    exam: bool = False

    def to_data(self) -> dict[str, Any]:
        questions = [_question_to_data(question) for question in self.questions]
        return {**vars(self), "questions": questions, "written": list(map(asdict, self.written))}

    def pack(self) -> str:
        """Return the suite as one line of text, which starts with the format's version."""
        data = json.dumps(self.to_data(), separators=(",", ":")).encode()
        return f"{VERSION}:{base64.b64encode(zlib.compress(data, 9)).decode()}"

    @classmethod
    def unpack(cls, packed: str) -> "Suite":
        try:
            version, _, body = packed.partition(":")
            if int(version) > VERSION:
                raise SuiteError(
                    "This notebook needs a newer textbook-lib. Install the wheel that came with it."
                )
            data = json.loads(zlib.decompressobj().decompress(base64.b64decode(body), _LARGEST))
            if int(version) == 1:
                _from_version_1(data)
            data["questions"] = [_question_from_data(each) for each in data["questions"]]
            data["written"] = [Written(**each) for each in data["written"]]
            return cls(**data)
        except (ValueError, zlib.error, KeyError, TypeError, AttributeError):
            raise SuiteError(
                "The long line in this notebook's first code cell is damaged. "
                "Copy that cell from a fresh download of the notebook."
            ) from None


def cell_digest(source: str) -> str:
    """Identify a cell by its text, whatever the spacing and whatever suite it carries."""
    words = " ".join(PACKED.sub("", source)[:200_000].split())
    return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:12]


def _from_version_1(data: dict[str, Any]) -> None:
    for question in data["questions"]:
        question["off_limits"] = [n for ban in question["off_limits"] for n in from_version_1(ban)]


def _question_to_data(question: Question) -> dict[str, Any]:
    return {
        **vars(question),
        "reading": asdict(question.reading),
        "comparison": asdict(question.comparison),
        "hints": asdict(question.hints),
        "groups": [asdict(group) for group in question.groups],
        "cases": [
            [case.group, case.arguments, encode(case.expected, 12)] for case in question.cases
        ],
        "mistakes": [
            {
                **vars(mistake),
                "reading": asdict(mistake.reading),
                "variants": [
                    [outcome and outcome.to_data(digits=8) for outcome in variant]
                    for variant in mistake.variants
                ],
            }
            for mistake in question.mistakes
        ],
    }


def _question_from_data(data: dict[str, Any]) -> Question:
    for mistake in data["mistakes"]:
        mistake["reading"] = Reading(**mistake["reading"])
        mistake["variants"] = [
            [outcome and Outcome.from_data(outcome) for outcome in variant]
            for variant in mistake["variants"]
        ]
    data["reading"] = Reading(**data["reading"])
    data["comparison"] = Comparison(**data["comparison"])
    data["hints"] = Hints(**data.get("hints", {}))
    data["groups"] = [Group(**group) for group in data["groups"]]
    data["cases"] = [Case(group, given, decode(result)) for group, given, result in data["cases"]]
    data["mistakes"] = [Mistake(**mistake) for mistake in data["mistakes"]]
    return Question(**data)
