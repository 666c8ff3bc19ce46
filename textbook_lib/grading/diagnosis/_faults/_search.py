"""The search for one or two edits that make an answer right, or make it a known mistake."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, islice
from typing import Any

from ...cases import NOT_NUMERIC, Mistake, Outcome, concrete, decode, is_empty
from .._assess import Trial, in_order_of_showing
from ._bench import BUDGET, RIGHT, Bench, Version
from ._expression_edits import expression_edits
from ._listing import LIKELY, POSSIBLE, REMOTE, TELLING, Edit, Listing, spliced
from ._measures import exactly, gist, nearness
from ._slips import OVERRULING, Slip
from ._statement_edits import statement_edits
from ._step_edits import places, step_edits
from ._uncovering import Vetting, shown_in_part

_LEADS = 4  # first edits that are followed up by a second
_MOST_PAIRS = 70
_MOST_TEXT = 2 * BUDGET  # characters in one round of versions, of which no more could be compiled
_UNREADABLE = ("SyntaxError", "IndentationError")
_LEAST_GAIN = 3  # cases that an edit must put right, to count as mending one of several faults
# Slips that are often made alike in several places.
_REPEATED = (Slip.PRECISION, Slip.GLOBAL, Slip.UNDEFINED, Slip.WHOLE, Slip.VARIABLE)


@dataclass
class Found:
    """What the search proved. Each list holds alternatives.

    Attributes:
        mends: Versions that pass every case.
        mistake: What the answer becomes by each of the edits in `partial`, if it is known.
        partial: Versions with one fault mended, which still fail.
        shown_by: The cases on which the answer gives the results of `mistake`, with no edit.
    """

    mends: list[Version] = field(default_factory=list)
    mistake: Mistake | None = None
    partial: list[Version] = field(default_factory=list)
    shown_by: list[int] = field(default_factory=list)


def edits_of(code: Listing, error: str, data: Collection[str]) -> list[Edit]:
    return [*statement_edits(code, error), *expression_edits(code, error, data)]


class Search:
    """The single edits of one version of an answer, which must have been tried on every case."""

    def __init__(
        self, bench: Bench, start: Version, data: Collection[str], code: Listing | None = None
    ) -> None:
        self._bench, self._start, self._data = bench, start, data
        self._passed = bench.passed(start)
        shown = in_order_of_showing(bench.question, start.outcomes)
        # First a case on which the answer is like nothing, since few edits will survive that.
        self._order = sorted(
            shown, key=lambda i: (i in self._passed, bool(bench.like(i, start.outcomes[i])))
        )
        self._case, self._outcome = self._order[0], start.outcomes[self._order[0]]
        self._gives_nothing = self._outcome == Outcome(changed=self._outcome.changed)
        self._code = code or Listing(start.text)
        self._edits = sorted(self._all_edits(self._code), key=lambda edit: edit.rank)
        self._tried: list[Version] = []
        self._mistaken: list[Version] = []

    def lookalikes(self) -> Found:
        """Try only what would overrule the known mistake that the answer behaves like."""
        every = self._edits
        self._edits = [edit for edit in every if edit.slip in OVERRULING]
        if not (mends := self._singles(TELLING, LIKELY)):
            return Found(partial=self._evident())
        if all(mend.rank > TELLING for mend in mends):  # the reason may be another, and plainer
            self._edits = every
            mends += self._singles(TELLING)
        return Found(mends)

    def thorough(self) -> Found:
        for ranks in ((TELLING, LIKELY), (POSSIBLE,), (REMOTE,)):
            if mends := self._singles(*ranks, mistakes=True):
                return Found(mends)
        evident, known = self._evident(), self._known()
        # Two known mistakes: each edit leaves the other mistake, and together they leave none.
        for one, other in islice(combinations(known, 2), _MOST_PAIRS):
            if known[one] is not known[other]:
                both = self._versions([one.edits + other.edits])
                if mends := self._bench.sift(both, self._order, {RIGHT}):
                    alike = [v for v in known if known[v] is known[one] and v.rank == one.rank]
                    return Found(mends, known[one], alike)
        likeliest = [*sorted(known, key=self._gain, reverse=True)[:1], *list(known)[:2]]
        leads = _distinct([*evident, *likeliest, *self._nearer()], self._case)[:_LEADS]
        leads = [lead for lead in self._bench.complete(leads) if self._loses_nothing(lead)]
        mends = self._follow(leads, [*evident, *known])
        sure = self._confirmed(known, mends) if mends else self._vetting().best(known)
        if sure:
            return Found(mends, known[sure[0]], sure)
        gains = [v for v in leads if v.rank == TELLING and self._gains_variously(v)]
        gains = [v for v in gains if v.edits[0].slip is not Slip.OVERWRITES]  # it may wipe all out
        partial = evident or ([] if self._outcome.error else gains)
        if not (mends or partial) and (shown := shown_in_part(self._bench, self._start)):
            return Found(mistake=shown[0], shown_by=shown[1])
        return Found(mends, partial=partial)

    def _confirmed(self, known: dict[Version, Mistake], mends: list[Version]) -> list[Version]:
        """Return the first edits after which a second one mends a single known mistake."""
        own = set(map(_what, self._edits + self._steps))

        def uncovers(version: Version) -> bool:  # the second must not be left by the first
            [edit] = version.edits
            others = [v.edits[0] for v in known if known[v] is not known[version]]
            mending = {(each.slip, each.line) for each in others if each.rank <= LIKELY}
            seconds = [mend.edits[1] for mend in mends if mend.edits[0] == edit]
            return any(
                (edit.rank < REMOTE and _what(second) in own)
                or (edit.rank <= LIKELY and (second.slip, second.line) in mending)
                for second in seconds
            )

        sure = list(filter(uncovers, known))
        sure = [version for version in sure if version.rank == sure[0].rank]
        return sure if len({known[version].title for version in sure}) == 1 else []

    def _vetting(self) -> Vetting:
        sound = (v for v in self._tried if not v.outcomes[self._case].error and self._changes(v))
        probes = {version.edits[0].splices[0][:2]: version.edits[0] for version in sound}
        return Vetting(self._bench, self._start, self._case, list(probes.values()))

    def _all_edits(self, code: Listing) -> Iterator[Edit]:
        edits = edits_of(code, self._outcome.error, self._data)
        for edit in edits:  # a function that ran off its end did not return too early
            late = self._gives_nothing and edit.slip is Slip.RETURN_IN_LOOP and not edit.evident
            yield edit._replace(rank=POSSIBLE) if late else edit
        alike: dict[Any, list[Edit]] = defaultdict(list)
        for edit in (edit for edit in edits if edit.slip in _REPEATED):
            start, end, new = edit.splices[0]
            renaming = edit.slip not in (Slip.PRECISION, Slip.WHOLE) and (code.text[start:end], new)
            alike[edit.slip, renaming, edit.slip is Slip.VARIABLE and edit.line].append(edit)
        for group in (group for group in alike.values() if len(group) > 1):
            first = min(group, key=lambda edit: edit.line)
            yield first._replace(splices=tuple(edit.splices[0] for edit in group), repeated=True)
        arguments = decode(self._bench.question.cases[self._case].arguments)
        line = int(self._outcome.line.rpartition("#")[2] or 0)
        for name, argument in zip(code.parameters, arguments, strict=False):
            if is_empty(argument):
                for result in ("0", "1", "[]", "{}", "None"):
                    guard = f"if not len({name}): #{line}\n    return {result} #{line}\n"
                    splice = code.before(code.function.body[0], guard)
                    yield Edit(Slip.EMPTY, TELLING if line else REMOTE, line, (splice,))

    @cached_property
    def _steps(self) -> list[Edit]:
        """List the steps that may be missing. No arithmetic is tried on what proves to be text."""
        code, nodes = self._code, places(self._code)
        probes = [code.replace(n, f"_numeric({code.code(n)})", Slip.UNSURE, REMOTE) for n in nodes]
        rows = self._bench.run([spliced(code.text, probe) or "" for probe in probes], [self._case])
        return [
            edit
            for node, [outcome] in zip(nodes, rows, strict=False)
            for edit in step_edits(code, node, numeric=outcome.error != NOT_NUMERIC)
        ]

    def _versions(self, edits: Iterable[tuple[Edit, ...]]) -> list[Version]:
        versions: dict[str, Version] = {}
        for some in islice(edits, _MOST_TEXT // len(self._start.text)):
            if text := spliced(self._start.text, *some):
                versions.setdefault(text, Version(text, self._start.edits + some))
        return list(versions.values())

    def _singles(self, *ranks: int, mistakes: bool = False) -> list[Version]:
        edits = self._edits + (self._steps if max(ranks) > LIKELY else [])
        versions = self._versions((edit,) for edit in edits if edit.rank in ranks)
        wanted = {RIGHT, *range(len(self._bench.variants) if mistakes else 0)}
        kept = self._bench.sift(versions, self._order, wanted)
        self._tried += [version for version in versions if version.outcomes]
        self._mistaken += [version for version in kept if RIGHT not in version.like]
        return [version for version in kept if RIGHT in version.like]

    def _loses_nothing(self, version: Version) -> bool:
        return self._passed <= self._bench.passed(version)

    def _gain(self, version: Version) -> int:
        return len(self._bench.passed(version) - self._passed)

    def _gains_variously(self, version: Version) -> bool:
        """Any wreck may give the commonest result, so that counts once."""
        gained = self._bench.passed(version) - self._passed
        return len({gist(version.outcomes[i]) for i in gained}) >= _LEAST_GAIN

    def _changes(self, version: Version) -> bool:
        return gist(version.outcomes[self._case]) != gist(self._outcome)

    def _known(self) -> dict[Version, Mistake]:
        """Return the known mistakes that edits make of the answer, the likeliest first."""
        known = {}
        for version in filter(self._loses_nothing, self._mistaken):
            trial = Trial(self._bench.question, [o for _, o in sorted(version.outcomes.items())])
            # Any wreck gives the same value for every input, or none.
            if (trial.wrong_results() or self._gain(version)) and (found := trial.known_mistake()):
                known[version] = found
        return known

    def _evident(self) -> list[Version]:
        """Return the edits of what is a fault whenever it makes a difference, as it does here."""
        unused = "method" in self._outcome.message or "a function" in repr(self._outcome.value)

        def is_evident(edit: Edit) -> bool:
            if edit.slip is Slip.NO_RETURN:
                return self._gives_nothing and edit.splices[0][2].strip().startswith("return 0 ")
            return edit.evident or (unused and edit.slip is Slip.NOT_CALLED)

        return [v for v in self._tried if is_evident(v.edits[-1]) and self._changes(v)]

    def _nearer(self) -> list[Version]:
        """Return the versions that come nearer to the right results, the nearest first."""
        expected = concrete(self._bench.question.cases[self._case].expected)

        def progress(outcome: Outcome) -> float:
            if outcome.error:  # it may at least get past the line that raised
                return 0.5 * (outcome.line != self._outcome.line and bool(self._outcome.error))
            return 1 + nearness(expected, outcome.value, exactly)

        outcomes = {id(each): each for v in self._tried for each in [v.outcomes[self._case]]}
        before = progress(self._outcome)
        nearer = {key: progress(outcome) - before for key, outcome in outcomes.items()}

        def promise(version: Version) -> float:
            at_fault = self._outcome.line.endswith(f"#{version.edits[-1].line}")
            gain = self._gain(version) + nearer[id(version.outcomes[self._case])]
            return (gain + 0.5 * at_fault) / (1 + version.rank) ** 2 if gain > 0 else 0

        parsing = (v for v in self._tried if v.outcomes[self._case].error not in _UNREADABLE)
        promises = {version: promise(version) for version in parsing}
        return sorted(filter(promises.get, promises), key=lambda version: -promises[version])

    def _follow(self, leads: list[Version], telling: list[Version]) -> list[Version]:
        """Try second edits. The less likely ones follow only a first that clearly did some good."""
        leads = [lead for lead in leads if len(self._bench.passed(lead)) < len(self._order)]
        good = [v for v in leads[:2] if v in telling or self._gain(v) or self._outcome.error]
        searches: dict[Version, Search] = {}
        for ranks, some in (((TELLING, LIKELY), leads), ((POSSIBLE,), good)):
            for lead in some:
                if self._bench.left > 0:
                    search = searches.get(lead) or Search(self._bench, lead, self._data)
                    if mends := searches.setdefault(lead, search)._singles(*ranks):
                        return mends
        return []


def _what(edit: Edit) -> tuple[int, str]:
    """Identify an edit, wherever others have moved its place to."""
    return edit.line, edit.slip.name if len(edit.splices) > 1 else edit.splices[0][2]


def _distinct(versions: Iterable[Version], case: int) -> list[Version]:
    """Keep the first of the versions that edit one line to the same effect."""
    kept: dict[tuple[int, str], Version] = {}
    for version in versions:
        kept.setdefault((version.edits[-1].line, gist(version.outcomes[case])), version)
    return list(kept.values())
