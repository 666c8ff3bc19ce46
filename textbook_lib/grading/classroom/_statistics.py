"""The figures of the class report."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median

from ..cases import Diagnosis
from ..record import Item, Score

_MOST_BARS = 25


@dataclass(frozen=True)
class Distribution:
    """The class's totals or, while any written answer is unmarked, its automatic points."""

    automatic: bool
    maximum: float
    count: int
    median: float
    mean: float
    step: int
    bars: list[int]  # bar i counts the scores from i × step, up to the next bar's


@dataclass(frozen=True)
class Success:
    """How the class did on one question."""

    question: Item
    counts: Counter[str]  # "full", "part", "none", "blank" and "unmarked"
    mean: float | None


@dataclass(frozen=True)
class Finding:
    """One diagnosis of one question, with everyone who got it."""

    question: str
    diagnosis: Diagnosis
    scores: list[Score]


def distribution(scores: Sequence[Score]) -> Distribution | None:
    automatic = any(score.total is not None and not score.final for score in scores)
    maximum = scores[0].automatic_maximum if automatic else scores[0].maximum
    values = [v for s in scores if (v := s.automatic if automatic else s.total) is not None]
    if not values or not maximum:
        return None
    step = math.ceil(maximum / _MOST_BARS)
    counts = Counter(int(round(min(value, maximum), 6) // step) for value in values)
    bars = [counts[i] for i in range(int(round(maximum, 6) // step) + 1)]
    return Distribution(automatic, maximum, len(values), median(values), fmean(values), step, bars)


def success(scores: Sequence[Score], question: Item) -> Success:
    counts: Counter[str] = Counter()
    earned = []
    for score in scores:
        if not (judgement := score.judgement):
            continue
        points = score.points[question.name]
        if points is None:
            counts["unmarked"] += 1
            continue
        earned.append(points)
        if points > 0:
            counts["full" if math.isclose(points, question.points) else "part"] += 1
        else:
            tried = [result.name for result in judgement.questions if result.attempted]
            answered = question.name in tried or judgement.written.get(question.name)
            counts["none" if answered else "blank"] += 1
    return Success(question, counts, fmean(earned) if earned and not counts["unmarked"] else None)


def findings(scores: Sequence[Score]) -> list[Finding]:
    """Return every diagnosis of an attempted answer, the commonest first."""
    groups: dict[tuple[str, str, bool, bool], list[Score]] = defaultdict(list)
    examples: dict[tuple[str, str, bool, bool], Diagnosis] = {}
    for score in scores:
        for result in score.judgement.questions if score.judgement else []:
            if result.diagnosis and result.attempted:
                why = result.diagnosis
                key = result.name, why.title, why.known, bool(why.lines) and not why.known
                groups[key].append(score)
                # The words for one of two faults are not those for the whole class.
                examples[key] = min(examples.get(key, why), why, key=lambda each: len(each.text))
    ranked = sorted(groups, key=lambda key: (-len(groups[key]), key))
    return [Finding(key[0], examples[key], groups[key]) for key in ranked]
