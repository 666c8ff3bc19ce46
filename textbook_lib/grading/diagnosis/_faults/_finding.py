"""From what was noticed and proved to a diagnosis, which says no more than that."""

import ast
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...cases import (
    LOOK_AT,
    NOT_RUN,
    TOO_SLOW,
    Diagnosis,
    Outcome,
    Question,
    Runner,
    show,
)
from ...notebook import parsed
from .._assess import Trial, in_order_of_showing
from .._symptoms import RAISES, WRONG_RESULT
from ._bench import Bench, Version
from ._listing import LIKELY, REMOTE, TELLING, Edit, Listing, listing_of
from ._notice import lasting_state, outside_data, unread
from ._search import Found, Search, edits_of
from ._slips import OVERRULING, VAGUE, Slip

_MOST_LINES = 3  # any more would point at nothing
_ENDLESS = (TOO_SLOW, NOT_RUN, "RecursionError", "MemoryError")
_UNREAD = "A parameter is never read"
_MORE = "That may not be all, so check again once it is mended."


def sharpened(
    question: Question, why: Diagnosis, outcomes: Sequence[Outcome], source: str, run: Runner
) -> Diagnosis:
    if not (code := listing_of(source, question.name)):
        return why
    return _Answer(Trial(question, outcomes), why, source, code, Bench(question, run)).diagnosis()


def _likeliest(versions: Iterable[Version]) -> list[Version]:
    versions = list(versions)
    return [each for each in versions if each.rank == min(v.rank for v in versions)]


def _slip(edits: Iterable[Edit]) -> Slip:
    """Return the slip on which some edits agree. One that says little yields to the others."""
    edits = list(edits)
    slips = [slip for slip in Slip if any(edit.slip is slip for edit in edits)]
    slips = [slip for slip in slips if slip not in VAGUE] or slips
    telling = all(edit.rank == TELLING for edit in edits) and len({e.line for e in edits}) == 1
    return slips[0] if len(slips) == 1 or telling else Slip.UNSURE


class _Answer:
    """One wrong answer, and the diagnosis that its outcomes alone gave it."""

    def __init__(
        self, trial: Trial, why: Diagnosis, source: str, code: Listing, bench: Bench
    ) -> None:
        self._trial, self._why, self._code, self._bench = trial, why, code, bench
        self._source = textwrap.dedent(source)
        self._data = outside_data(code, bench)
        self._unread = unread(code, trial.question.parameters)
        failed = {i: trial.outcomes[i] for i in trial.failed if trial.outcomes[i].error != NOT_RUN}
        self._shown = in_order_of_showing(trial.question, failed)

    def diagnosis(self) -> Diagnosis:
        if stateful := self._stateful():
            return stateful
        found = self._search()
        mends = _likeliest(found.mends)
        if mends and len(mends[0].edits) == 1:
            return self._one_fault([version.edits[0] for version in mends])
        if self._unread and (variables := [n for n, fixed in self._data.items() if not fixed]):
            return self._outside_instead(variables)
        if found.mistake:
            return self._known_and_more(found)
        if mends:
            return self._two_faults(mends)
        if found.partial:
            edit = min((v.edits[0] for v in found.partial), key=lambda e: (e.rank, e.line))
            return self._with_slip(edit.slip, [edit.line], _MORE)
        return self._why if self._why.known else self._unproved()

    def _search(self) -> Found:
        """Search, if a copy of the function fails as the function itself does."""
        if self._why.known:
            edits = edits_of(self._code, "", self._data)
            if not any(edit.slip in OVERRULING for edit in edits):
                return Found()
        start = Version(self._code.text)
        if not self._bench.complete([start]):
            return Found()
        real = self._trial.outcomes
        faithful = any(outcome.error in _ENDLESS for outcome in real) or all(
            outcome.error == real[i].error for i, outcome in start.outcomes.items()
        )
        if not faithful or self._bench.passed(start) >= set(self._shown):
            return Found()
        search = Search(self._bench, start, self._data, self._code)
        return search.lookalikes() if self._why.known else search.thorough()

    def _stateful(self) -> Diagnosis | None:
        case = self._shown[0]
        if not (state := lasting_state(self._code, self._bench, self._data, case)):
            return None
        evidence = self._trial.evidence(case)
        evidence.pop("Yours", None)
        for label, outcome in (("At first", state.first), ("Later", state.later)):
            evidence[label] = outcome.error or show(outcome.value)
        self._why = replace(self._why, evidence=evidence)
        return self._new(Slip.STATE.title, Slip.STATE.text, [state.line])

    def _one_fault(self, edits: list[Edit]) -> Diagnosis:
        lines = sorted({edit.line for edit in edits})
        raised = self._why.evidence.get("Your line")
        lines = [line for line in lines if self._quote(line) == raised][:1] or lines
        slip = _slip(edit for edit in edits if edit.line in lines)
        lines = sorted({e.line for e in edits if e.slip is slip and e.line in lines}) or lines
        if slip is Slip.GLOBAL and self._unread:
            return self._outside_instead(list(self._data), lines)
        if len(lines) > _MOST_LINES or lines == [0]:
            return self._with_slip(slip, [], "") if slip is Slip.EMPTY else self._why
        where = "the line" if len(lines) == 1 else "any one of the lines"
        proof = f"A small change to {where} shown makes every case pass."
        if slip is Slip.EMPTY:
            proof = "With that seen to, every case passes."
        elif all(edit.repeated for edit in edits):
            proof = "Mending that here, and wherever else it stands, makes every case pass."
        return self._with_slip(slip, lines, proof)

    def _two_faults(self, mends: list[Version]) -> Diagnosis:
        """Show the lines that every pair of edits has in common."""
        places = [{edit.line for edit in version.edits} for version in mends]
        lines = sorted(set.intersection(*places) - {0})
        if not lines:
            return self._unproved()
        edits = [edit for version in mends for edit in version.edits]
        if places[0] == {*lines} and len(lines) == 1:
            slips = [_slip(version.edits[i] for version in mends) for i in (0, 1)]
            slip = next((each for each in slips if each in OVERRULING), Slip.UNSURE)
            others = [each.text for each in dict.fromkeys(slips) if each not in {slip, Slip.EXTRA}]
            text = " ".join(["The line shown needs more than one change.", *filter(None, others)])
            return self._with_slip(slip, lines, text)
        slips = [_slip(edit for edit in edits if edit.line == line) for line in lines]
        if len(lines) == 1:
            return self._with_slip(slips[0], lines, "Another line needs a change as well.")
        text = "Small changes to both of the lines shown make every case pass."
        for place, slip in zip(("First", "Second"), slips, strict=True):
            text += f" {place} line: {slip.text[0].lower()}{slip.text[1:]}" if slip.text else ""
        slip = min(slips, key=list(Slip).index)
        return self._new(slip.title, text, lines)

    def _known_and_more(self, found: Found) -> Diagnosis:
        mistake = found.mistake
        assert mistake
        if found.shown_by:
            text = f"On some cases your results are those of this mistake. {mistake.hint} {_MORE}"
            case = in_order_of_showing(self._trial.question, found.shown_by)[0]
            return Diagnosis(mistake.title, text, True, mistake.reading, self._trial.evidence(case))
        edits = [version.edits[0] for version in found.partial]
        lines = sorted({edit.line for edit in edits} - {0})
        # An unlikely step that is added may just make up for a fault on an earlier line.
        slip = _slip(edits)
        sure = edits[0].rank <= LIKELY or (edits[0].rank < REMOTE and slip is not Slip.MISSING)
        lines = lines if sure and len(lines) <= _MOST_LINES else []
        kind = "" if slip in VAGUE else slip.text
        where = "the line" if len(lines) == 1 else "one of the lines"
        first = f"One needs a small change on {where} shown. {kind}".strip()
        rest = f"{first} With that mended, this one remains:" if lines else "This is one of them:"
        text = f"There is more than one fault. {rest} {mistake.hint}"
        why = Diagnosis(mistake.title, text, True, mistake.reading, self._why.evidence)
        return self._pointing(why, lines)

    def _outside_instead(self, variables: list[str], lines: Sequence[int] = ()) -> Diagnosis:
        first = min(self._code.line(node) for node in self._code.names if node.id in variables)
        text = f"Your function never reads {self._unread_names()}. " + Slip.GLOBAL.text.replace(
            "Your function", "It"
        )
        return self._new(_UNREAD, text, lines or [first])

    def _unread_names(self) -> str:
        return " or ".join(f"`{name}`" for name in self._unread)

    def _unproved(self) -> Diagnosis:
        """Add what is plain to see, where no edit has shown it to be the cause."""
        why, trial = self._why, self._trial
        if self._unread and any(outcome.value is not None for outcome in trial.outcomes):
            fact = (
                f"Your function never reads {self._unread_names()}. See in the question whether "
                "the result depends on it."
            )
            title = _UNREAD if why.title == WRONG_RESULT else why.title
            return replace(why, title=title, text=f"{why.text} {fact}")
        return why

    def _with_slip(self, slip: Slip, lines: list[int], proof: str) -> Diagnosis:
        """Name a slip. A symptom that says more than a vague slip keeps its title and words."""
        why = self._why
        if slip is Slip.NO_RETURN and self._trial.outcomes[self._shown[0]].error in _ENDLESS:
            slip = Slip.UNSURE  # a `return` would end the loop, but the function never ends
        blank = why.title == WRONG_RESULT or (why.title == RAISES and slip is not Slip.UNSURE)
        particular = slip not in VAGUE and not (slip is Slip.NO_RETURN and "Prints" in why.title)
        if blank or why.known or particular:
            text = " ".join(filter(None, [slip.text, proof, self._trial.only_one_kind()]))
            return self._new(slip.title, text, lines)
        text = " ".join(filter(None, [why.text, slip.text, proof]))
        return self._pointing(replace(why, text=text), lines)

    def _new(self, title: str, text: str, lines: Sequence[int]) -> Diagnosis:
        why = Diagnosis(title, text, False, self._trial.question.reading, self._why.evidence)
        return self._pointing(why, lines)

    def _pointing(self, why: Diagnosis, lines: Sequence[int]) -> Diagnosis:
        if not (quotes := list(map(self._quote, lines))):
            return why
        rest = {k: v for k, v in why.evidence.items() if k != "Your line" or v not in quotes}
        shown = "\n".join(f"line {n}: {quote}" for n, quote in zip(lines, quotes, strict=True))
        return replace(why, evidence={LOOK_AT: shown, **rest}, lines=list(lines))

    def _quote(self, line: int) -> str:
        """Return the student's statement that starts on a line, without the body that it heads."""
        nodes = (n for n in ast.walk(parsed(self._source)) if isinstance(n, ast.stmt))
        ends = [n.end_lineno for n in nodes if n.lineno == line and not hasattr(n, "body")]
        rows = self._source.split("\n")[line - 1 : ends[0] if ends else line]
        return " ".join(row.strip() for row in rows)[:300]
