"""The steps of help with a function, and the points of a good written answer."""

import textwrap
from dataclasses import dataclass, field

from ..cases import EXAMPLE, Question, Written, concrete, show, show_call
from ._render import _CODE, _WAITING, _WRAPPED, _box, _html, _words, printable

_WIDTH = 92


@dataclass(frozen=True)
class Hint:
    """One step of help. Its words have code between backticks.

    Attributes:
        items: A numbered list.
        values: Pairs of a label and a value, in the order in which they are worked out.
    """

    title: str
    text: str = ""
    items: list[str] = field(default_factory=list)
    values: list[list[str]] = field(default_factory=list)


@dataclass(frozen=True)
class Advice:
    """The first few of the `total` steps of help with a question."""

    heading: str
    steps: list[Hint]
    total: int

    @property
    def text(self) -> str:
        lines = []
        for step in self.steps:
            lines += textwrap.wrap(f"{step.title}. {step.text}", _WIDTH)
            for number, item in enumerate(step.items, 1):
                lines += textwrap.wrap(f"  {number}. {item}", _WIDTH, subsequent_indent=" " * 5)
            for label, value in step.values:
                fits = len(label + value) < _WIDTH - 4
                lines += [f"  {label}: {value}"] if fits else [f"  {label}:", f"      {value}"]
        return printable("\n".join([self.heading, *(f"    {line}" for line in lines)]))

    @property
    def html(self) -> str:
        parts = [f"<div><b>{_html(self.heading)}</b></div>"]
        for step in self.steps:
            lead = f"<b>{_html(step.title)}.</b> {_words(step.text)}"
            parts.append(f'<div style="margin-top:.5em">{lead}</div>')
            if items := "".join(f"<li>{_words(item)}</li>" for item in step.items):
                parts.append(f'<ol style="margin:.2em 0;list-style:decimal">{items}</ol>')
            parts += [
                '<div style="display:flex;flex-wrap:wrap;align-items:baseline;gap:0 1em;'
                f'margin:.25em 0 0 1em"><span style="flex:0 1 24em">{_words(label)}</span>'
                f'<span style="{_CODE};{_WRAPPED}">{_html(value)}</span></div>'
                for label, value in step.values
            ]
        return _box(_WAITING, "".join(parts))


def hints_for(question: Question, count: int) -> Advice:
    """Return a question's first `count` steps. Any that its author left out come from its cases."""
    steps = [_idea(question), _plan(question)]
    if question.hints.worked or question.has_results:
        steps.append(_worked_case(question))
    shown = steps[: max(count, 1)]
    return Advice(f"{question.name}: hint {len(shown)} of {len(steps)}", shown, len(steps))


def good_answer(written: Written) -> Advice:
    """Return the points that the rubric lets a student see."""
    text = "Write your own answer first. Then count the points that it makes, in any words."
    step = Hint("What a good answer says", text, written.good_answer)
    return Advice(f"{written.name}: worth {written.points:g}", [step], 1)


def _idea(question: Question) -> Hint:
    if question.hints.idea:
        return Hint("The idea", question.hints.idea)
    given = ", ".join(f"`{name}`" for name in question.parameters)
    text = "Say in one sentence, with no Python, what the result stands for."
    if given:
        text += f" Then say what it needs from each thing that you are given: {given}."
    if question.reading.title:
        text += f" If you cannot, reread {question.reading.title}."
    return Hint("Where to start", text)


def _plan(question: Question) -> Hint:
    kinds = "; ".join(group.title for group in question.groups)
    general = [
        "Work out one small case on paper, and note every value that you need on the way.",
        "Write one line of code for each of those values, and print it to compare with your paper.",
        f"Ask whether your steps hold for each kind of case that is checked: {kinds}.",
    ]
    if question.kind != "function":
        general = [
            "List what the question gives you, and name the quantity or claim that it asks about.",
            "Write down the definition that links them, and work through it one step at a time.",
        ]
    return Hint("A plan", items=question.hints.plan or general)


def _worked_case(question: Question) -> Hint:
    if question.hints.worked:
        return Hint("A small case", f"`{question.hints.call}`", values=question.hints.worked)
    # The statement's example has been seen already, and the very smallest cases are often empty.
    drawn = [case for case in question.cases if case.group != EXAMPLE]
    case = sorted(drawn, key=lambda each: len(str(each.arguments)))[len(drawn) // 4]
    text = f"Work out `{show_call(question.name, case.arguments)}` by hand."
    return Hint("A small case", text, values=[["You should get", show(concrete(case.expected))]])
