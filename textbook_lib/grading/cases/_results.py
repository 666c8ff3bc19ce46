"""What a student is told about one question, and about a whole notebook."""

from collections.abc import Collection
from dataclasses import dataclass, field

from ._suite import Kind, Question, Reading

NOT_ATTEMPTED = "Not attempted"
WRONG_FORM = "Wrong form"
EXPECTED = "Expected"  # labels the line of evidence that gives a right result away
LOOK_AT = "Look at"  # labels the student's own faulty line
Words = tuple[str, str]  # a diagnosis's title and text


@dataclass(frozen=True)
class Diagnosis:
    """Why an answer lost points.

    Attributes:
        title: The same for everyone with this problem, so that a class's can be counted.
        text: The course's own words, with code between backticks.
        known: Whether it is one of the rubric's misconceptions, and not a general diagnosis.
        evidence: Labelled lines to show as they are. Students' text goes only here.
        lines: Where the fault is, counted from 1 in the function's source. `LOOK_AT` quotes them.
    """

    title: str
    text: str
    known: bool = False
    reading: Reading = field(default_factory=Reading)
    evidence: dict[str, str] = field(default_factory=dict)
    lines: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class GroupResult:
    title: str
    points: float
    passed: bool


@dataclass(frozen=True)
class QuestionResult:
    name: str
    groups: list[GroupResult]
    diagnosis: Diagnosis | None  # None if the answer is right
    code: str = ""  # the definition that counted
    notes: list[str] = field(default_factory=list)
    doubt: str = ""  # why the grader may be the cause of lost points, such as a package it lacks
    wrong_results: str = ""  # a digest, equal for answers that go wrong in just the same way
    kind: Kind = "function"
    form_only: bool = False  # as in an exam's notebook, where to pass is not to be right

    @classmethod
    def of(
        cls, question: Question, lost: Collection[int], diagnosis: Diagnosis | None
    ) -> "QuestionResult":
        """Return the result of an answer that earns all but the `lost` groups."""
        groups = [
            GroupResult(group.title, group.points, i not in lost)
            for i, group in enumerate(question.groups)
        ]
        return cls(question.name, groups, diagnosis, kind=question.kind, form_only=question.sealed)

    @classmethod
    def nothing_earned(cls, question: Question, diagnosis: Diagnosis) -> "QuestionResult":
        return cls.of(question, range(len(question.groups)), diagnosis)

    @property
    def points(self) -> float:
        return sum(group.points for group in self.groups if group.passed)

    @property
    def max_points(self) -> float:
        return sum(group.points for group in self.groups)

    @property
    def passed(self) -> bool:
        return self.diagnosis is None

    @property
    def attempted(self) -> bool:
        return self.diagnosis is None or self.diagnosis.title != NOT_ATTEMPTED


@dataclass(frozen=True)
class Judgement:
    """The result of one notebook.

    Attributes:
        notes: What went wrong outside the answers, as plain text that quotes the student's code.
        written: Each written answer as self-contained Markdown, empty if there is none.
        above: The saved outputs that each written question may refer to, in the same form.
    """

    questions: list[QuestionResult]
    notes: list[str]
    written: dict[str, str]
    above: dict[str, str] = field(default_factory=dict)

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)

    @property
    def max_points(self) -> float:
        """The points of all but the written questions."""
        return sum(question.max_points for question in self.questions)
