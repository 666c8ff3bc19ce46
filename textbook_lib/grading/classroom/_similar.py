"""Work that is more alike than a question explains. It is evidence for a person, and no verdict.

Each kind is found through an index, and what many students share is dropped, so the time grows
with the class and not with its pairs.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations

from ..cases import Judgement, QuestionResult
from ..record import Item, Score
from ._passages import Units, given_phrases, shared, symbols, words

_WORDS_PHRASE, _LEAST_WORDS = 8, 30
_CODE_PHRASE, _LEAST_WRONG_CODE, _LEAST_RIGHT_CODE = 25, 70, 120
_WORDS_TO_BE_IDENTICAL, _CODE_TO_BE_IDENTICAL = 20, 50


@dataclass(frozen=True)
class SharedPassage:
    question: str
    size: int
    is_code: bool
    excerpts: list[tuple[Score, str]]


@dataclass
class Likeness:
    """All the evidence about one group of students."""

    scores: list[Score]
    identical: str = ""  # in what way, if they are
    passages: list[SharedPassage] = field(default_factory=list)
    results: list[tuple[QuestionResult, int]] = field(default_factory=list)  # with how many have it


def similar_work(scores: Sequence[Score], questions: Sequence[Item]) -> list[Likeness]:
    """Return the groups whose work is alike, those with most evidence first."""
    judged = [score for score in scores if score.judgement]
    work = {i: score.judgement for i, score in enumerate(judged) if score.judgement}
    few = max(5, min(len(work) // 10, 15))
    prose = {item.name: _own_words(item, work) for item in questions}
    code = {item.name: _own_code(item, work) for item in questions if not item.written}
    found: dict[tuple[int, ...], Likeness] = {}

    def about(group: Iterable[int]) -> Likeness:
        key = tuple(sorted(group))
        return found.setdefault(key, Likeness([judged[i] for i in key]))

    for group, how in list(_identical(judged, work, prose, code)):
        about(group).identical = how
        for copy in group[1:]:  # the first stands for them all from here on
            del work[copy]

    for name, answers in prose.items():
        kinds = [(answers, False, _WORDS_PHRASE, _LEAST_WORDS, few)]
        if name in code:
            right = {i for i, each in work.items() if _result(each, name).passed}
            wrong = {i: units for i, units in code[name].items() if i not in right}
            kinds.append((wrong, True, _CODE_PHRASE, _LEAST_WRONG_CODE, few))
            kinds.append(
                (code[name], True, _CODE_PHRASE, _LEAST_RIGHT_CODE, min(few, len(work) // 2))
            )
        listed = set()
        for units, is_code, *limits in kinds:
            for passage in shared({i: units[i] for i in units if i in work}, *limits):
                if (key := (is_code, *passage.excerpts)) not in listed:
                    listed.add(key)
                    excerpts = [(judged[i], text) for i, text in passage.excerpts.items()]
                    evidence = SharedPassage(name, passage.size, is_code, excerpts)
                    about(passage.excerpts).passages.append(evidence)

    for students, results in _same_wrong_results(work):
        about(students).results = results
    return sorted(
        found.values(),
        key=lambda each: (not each.identical, -len(each.passages) - len(each.results)),
    )


def _result(judgement: Judgement, name: str) -> QuestionResult:
    return next(result for result in judgement.questions if result.name == name)


def _own_words(item: Item, work: Mapping[int, Judgement]) -> dict[int, Units]:
    given = given_phrases([words(text) for text in (item.starter, item.prompt, item.model_answer)])
    return _own(item, work, lambda text: words(text, is_code=not item.written).without(given))


def _own_code(item: Item, work: Mapping[int, Judgement]) -> dict[int, Units]:
    given = given_phrases([symbols(item.starter)])
    return _own(item, work, lambda text: symbols(text).without(given))


def _own(
    item: Item, work: Mapping[int, Judgement], cut: Callable[[str], Units]
) -> dict[int, Units]:
    once = cache(cut)
    if item.written:
        return {i: once(each.written.get(item.name, "")) for i, each in work.items()}
    results = {i: _result(each, item.name) for i, each in work.items()}
    return {i: once(result.code) for i, result in results.items() if result.attempted}


def _identical(
    scores: Sequence[Score],
    work: Mapping[int, Judgement],
    prose: Mapping[str, Mapping[int, Units]],
    code: Mapping[str, Mapping[int, Units]],
) -> Iterator[tuple[list[int], str]]:
    """Yield those with the same answers throughout, unless there is too little of their own."""

    def size(kind: Mapping[str, Mapping[int, Units]], student: int) -> int:
        return sum(len(answers[student].units) for answers in kind.values() if student in answers)

    groups = defaultdict(list)
    for i, each in work.items():
        answers = (*(result.code for result in each.questions), *each.written.values())
        if size(prose, i) >= _WORDS_TO_BE_IDENTICAL:
            groups[answers].append(i)
        elif size(prose, i) or size(code, i) >= _CODE_TO_BE_IDENTICAL:
            groups[(scores[i].attempt.digest,)].append(i)
    for group in groups.values():
        if len(group) > 1:
            one_file = len({scores[i].attempt.digest for i in group}) == 1
            yield group, "The same file, byte for byte" if one_file else "Every answer is the same"


def _same_wrong_results(
    work: Mapping[int, Judgement],
) -> Iterator[tuple[set[int], list[tuple[QuestionResult, int]]]]:
    """Yield those who share two rare wrong results.

    People make the rubric's known mistakes unaided, so those must be rarer, and count for less.
    """
    holders: dict[tuple[str, str], set[int]] = defaultdict(set)
    examples = {}
    for i, each in work.items():
        for result in each.questions:
            if result.wrong_results and result.diagnosis:
                holders[key := (result.name, result.wrong_results)].add(i)
                examples[key] = result, result.diagnosis.known

    pairs = defaultdict(list)
    for key, students in holders.items():
        if len(students) <= (3 if examples[key][1] else 5):
            for pair in combinations(sorted(students), 2):
                pairs[pair].append(key)
    for keys in dict.fromkeys(map(tuple, pairs.values())):
        if sum(2 if examples[key][1] else 3 for key in keys) >= 6:
            students = set.intersection(*(holders[key] for key in keys))
            yield students, [(examples[key][0], len(holders[key])) for key in keys]
