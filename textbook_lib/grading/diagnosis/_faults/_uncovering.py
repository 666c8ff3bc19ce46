"""Telling an edit that uncovers a known mistake from one that puts the mistake there.

Nearly any formula can be wrecked into some known mistake. An edit that mends another fault
differs from that: it brings the results nearer to the right ones, and the other lines still matter.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ...cases import Mistake, concrete
from ._bench import Bench, Version
from ._listing import LIKELY, POSSIBLE, REMOTE, TELLING, Edit, spliced
from ._measures import gist, is_distinctive, nearness, roughly
from ._slips import OVERRULING, Slip

_MOST_VETTED, _MOST_PROBES = 4, 16
_SEVERAL = 3  # cases put right, or lines made idle: too many for chance


@dataclass(frozen=True)
class Vetting:
    """Judges single edits of `start`.

    Attributes:
        case: A case that it fails, on which all its edits were tried.
        probes: Edits that change its result on that case.
    """

    bench: Bench
    start: Version
    case: int
    probes: Sequence[Edit]

    def best(self, known: dict[Version, Mistake]) -> list[Version]:
        """Return the edits with the best claim to uncover their mistake, if it is one mistake."""
        claims = {version: self._claim(version) for version in known if self._mends(version)}
        ranked = sorted(claims, key=claims.__getitem__, reverse=True)[:_MOST_VETTED]
        sound = [version for version in ranked if not self._wipes_out(version)]
        best = [version for version in sound if claims[version] == claims[sound[0]]]
        return best if len({known[version].title for version in best}) == 1 else []

    def _claim(self, version: Version) -> tuple[bool, int, bool, int]:
        dormant, gain = self._dormant(version) > 1, self._gain(version)
        return version.rank < REMOTE, gain if gain >= _SEVERAL else 0, dormant, -version.rank

    def _mends(self, version: Version) -> bool:
        [edit], before = version.edits, self.start.outcomes[self.case]
        if before.error and edit.slip is not Slip.EXTRA and edit.rank < REMOTE:
            return before.line.endswith(f"#{edit.line}") or edit.rank == TELLING
        if self._dormant(version) > 1:
            return True
        if edit.slip is Slip.EXTRA or not self._is_nearer(version):
            return False
        gain = self._gain(version)
        if edit.rank > LIKELY:
            return edit.rank == POSSIBLE and gain >= _SEVERAL
        distinctive = any(is_distinctive(each.value) for each in version.outcomes.values())
        return distinctive or gain > 0 or edit.slip in OVERRULING - {Slip.OVERWRITES}

    def _gain(self, version: Version) -> int:
        return len(self.bench.passed(version) - self.bench.passed(self.start))

    def _dormant(self, version: Version) -> int:
        """Count the cases on which the answer already shows the mistake, with no edit."""
        passed = self.bench.passed(self.start)
        return sum(
            bool(version.like & self.bench.like(i, outcome)) and is_distinctive(outcome.value)
            for i, outcome in self.start.outcomes.items()
            if not outcome.error and i not in passed
        )

    def _is_nearer(self, version: Version) -> bool:
        def score(each: Version) -> float:
            cases = self.bench.question.cases
            return sum(
                nearness(concrete(cases[i].expected), outcome.value, roughly)
                for i, outcome in each.outcomes.items()
            )

        gain = score(version) - score(self.start)
        return gain > 0 or (gain == 0 and version.edits[0].slip in OVERRULING)

    def _wipes_out(self, version: Version) -> bool:
        """Say whether much of the code no longer matters, so a fault there may just be hidden."""
        both = {probe: spliced(self.start.text, version.edits[0], probe) for probe in self.probes}
        texts = [(probe.line, text) for probe, text in both.items() if text]
        texts = texts[:: len(texts) // _MOST_PROBES + 1]
        rows = self.bench.run([text for _, text in texts], [self.case])
        same = [gist(outcome) == gist(version.outcomes[self.case]) for [outcome] in rows]
        if self._gain(version) >= _SEVERAL:
            return sum(same) > 0.5 * len(same)
        live = {line for (line, _), idle in zip(texts, same, strict=False) if not idle}
        return sum(same) > 0.4 * len(same) or len({line for line, _ in texts} - live) >= _SEVERAL


def shown_in_part(bench: Bench, start: Version) -> tuple[Mistake, list[int]] | None:
    """Return the one mistake whose very results the answer gives on many of the cases it fails."""
    failed = sorted(start.outcomes.keys() - bench.passed(start))
    telling = [i for i in failed if is_distinctive(start.outcomes[i].value)]
    likes = {i: bench.like(i, start.outcomes[i]) for i in telling}
    counts = Counter(number for like in likes.values() for number in like).most_common()
    if not counts or counts[0][1] < max(_SEVERAL, len(failed) / 3):
        return None
    number, most = counts[0]
    mistake = bench.variants[number][0]
    if any(count == most and bench.variants[n][0] is not mistake for n, count in counts):
        return None
    return mistake, [i for i in telling if number in likes[i]]
