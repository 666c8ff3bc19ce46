"""The rubric of set 1."""

from itertools import groupby, permutations

import numpy as np

from textbook_lib.decisions import expected_loss, least_expected_loss, mode
from textbook_lib.grading import OneOf, Rubric, unequal_parts, unsorted_choice
from textbook_lib.probability import is_distribution

rubric = Rubric(version=1)
WORDS = ["good", "bad", "plot", "fun", "dull", "cast", "film", "long", "not"]
TOPICS = ["sport", "arts", "news", "money", "travel", "food"]


# 1. encode_document

question = rubric.question("encode_document", reread="01_task#task-encoding")
question.hints(
    """The vocabulary is a code book: a word's number is the place at which it stands. You translate
    the document token by token, so the result follows the document's order and keeps its
    repeats.""",
    [
        "Start an empty list for the result.",
        "Go through the tokens in order. For each, ask whether it is in the vocabulary.",
        "If it is, add its position in the vocabulary to the result. If it is not, add nothing.",
        "Give back the list once all the tokens have been read.",
    ],
)


@question.worked(["fun", "yawn", "cast", "fun"], ["cast", "slow", "fun"])
def _(tokens, vocabulary):
    yield "Each word's number", {word: v for v, word in enumerate(vocabulary)}
    numbers = []
    for token in tokens:
        numbers += [vocabulary.index(token)] if token in vocabulary else []
        yield f"The result after reading “{token}”", numbers


@question.cases("known words, some repeated", points=2)
def _(rng):
    vocabulary = unsorted_choice(rng, WORDS, rng.integers(4, 7))
    tokens = rng.choice(vocabulary, rng.integers(2, 6)).tolist()
    return [*tokens, tokens[0]], vocabulary


@question.cases("unknown words and empty documents", points=1, count=10)
def _(rng):
    words = unsorted_choice(rng, WORDS, 5)
    alike = rng.choice([words[1][:-1], words[2] + "s", words[3].title(), words[1] + "!"])
    tokens = rng.permutation([words[0], words[0], words[4], alike, *rng.choice(words, 2)]).tolist()
    return tokens[: rng.choice([0, 1, 6, 6, 6, 6])], words[:4]


def numbers(tokens, vocabulary):
    return [vocabulary.index(token) for token in tokens if token in vocabulary]


@question.mistake(
    "Types instead of tokens",
    """Each word appears only once in your result. An encoded document has a number for every
    token, so a word that is repeated in the text is repeated in the result.""",
    reread="01_task#task-documents",
)
def _(tokens, vocabulary):
    return OneOf(permutations(dict.fromkeys(numbers(tokens, vocabulary))))  # a set has any order


@question.variant
def _(tokens, vocabulary):
    return sorted(set(numbers(tokens, vocabulary)))


@question.mistake(
    "The order of the document is lost",
    """You have the right numbers, in the order of the vocabulary. A document is a sequence, so
    the first number must stand for its first token, and so on.""",
)
def _(tokens, vocabulary):
    return sorted(numbers(tokens, vocabulary))


@question.mistake(
    "Words instead of numbers",
    """You keep the right tokens, but they are still words. Replace each by its position in the
    vocabulary.""",
)
def _(tokens, vocabulary):
    return [token for token in tokens if token in vocabulary]


@question.mistake(
    "The words are numbered from 1",
    "Every number is 1 too large. Formulas count words from 1, but Python counts positions from 0.",
)
def _(tokens, vocabulary):
    return numbers(tokens, [None, *vocabulary])


@question.mistake(
    "The vocabulary is sorted first",
    """You number the words alphabetically. The vocabulary's own order fixes the numbers, and
    everything else that uses it relies on that order.""",
)
def _(tokens, vocabulary):
    return numbers(tokens, sorted(vocabulary))


@question.mistake(
    "The document numbers its own words",
    """Your numbers come from the document itself, so one word would get different numbers in
    different documents. A word's number is its position in `vocabulary`.""",
)
def _(tokens, vocabulary):
    return [tokens.index(token) for token in tokens if token in vocabulary]


@question.variant
def _(tokens, vocabulary):
    return [i for i, token in enumerate(tokens) if token in vocabulary]


@question.variant
def _(tokens, vocabulary):
    return numbers(tokens, list(dict.fromkeys(tokens)))


@question.mistake(
    "Unknown words get a place",
    """You put something in the place of each token that is not in the vocabulary. Here such a
    token is left out, so the result can be shorter than the document.""",
)
def _(tokens, vocabulary):
    return OneOf(
        [vocabulary.index(token) if token in vocabulary else filler for token in tokens]
        for filler in (-1, None, 0, len(vocabulary))
    )


@question.mistake(
    "Unknown words are looked up",
    """Known words are encoded correctly, but your function fails on a token that is not in the
    vocabulary. Such a token has no number to look up, and must be left out.""",
)
def _(tokens, vocabulary):
    return [vocabulary.index(token) for token in tokens]


@question.variant
def _(tokens, vocabulary):
    return [{word: v for v, word in enumerate(vocabulary)}[token] for token in tokens]


@question.mistake(
    "Encoding stops at an unknown word",
    "Everything after the first unknown token is missing. Skip that token alone, and carry on.",
)
def _(tokens, vocabulary):
    end = next((i for i, token in enumerate(tokens) if token not in vocabulary), None)
    return numbers(tokens[:end], vocabulary)


@question.mistake(
    "Word number 0 is dropped",
    """The first word of the vocabulary never appears in your result. Its number is 0, which is a
    number like any other, although Python treats it as false in an `if`.""",
)
def _(tokens, vocabulary):
    return [v for v in numbers(tokens, vocabulary) if v]


@question.mistake(
    "An entry for each word of the vocabulary",
    """Your result goes through the vocabulary and records which words occur. An encoded document
    goes through the tokens, and gives the number of each.""",
)
def _(tokens, vocabulary):
    return [tokens.count(word) for word in vocabulary]


@question.variant
def _(tokens, vocabulary):
    return [word in tokens for word in vocabulary]


@question.mistake(
    "Tokens are not compared exactly",
    """You give a number to a token that only resembles a word of the vocabulary: part of it, a
    longer form, or the same letters with a capital. Only an equal string is the same word.""",
)
def _(tokens, vocabulary):
    return numbers([token.lower() for token in tokens], vocabulary)


@question.variant
def _(tokens, vocabulary):
    return numbers([token.strip("!") for token in tokens], vocabulary)


@question.variant
def _(tokens, vocabulary):
    return [v for token in tokens for v, word in enumerate(vocabulary) if token in word]


@question.variant
def _(tokens, vocabulary):
    return [v for token in tokens for v, word in enumerate(vocabulary) if word in token]


@question.mistake(
    "Unknown words get new numbers",
    """You number the unknown words from V upwards, as if the vocabulary grew. It is fixed, and the
    model has nothing stored under those numbers. Leave such tokens out.""",
)
def _(tokens, vocabulary):
    return numbers(tokens, list(dict.fromkeys([*vocabulary, *tokens])))


@question.mistake(
    "An unknown word repeats the number before it",
    """For an unknown token you add the previous token's number again. When the search finds
    nothing, nothing is to be added.""",
)
def _(tokens, vocabulary):
    found = [numbers(tokens[: i + 1], vocabulary) for i in range(len(tokens))]
    return [so_far[-1] for so_far in found if so_far]


@question.mistake(
    "A word repeated straight away counts once",
    """When a token is the same as the one before it, you leave it out. Every known token gets a
    number.""",
)
def _(tokens, vocabulary):
    return numbers([token for token, _ in groupby(tokens)], vocabulary)


# 2. valid_rows

question = rubric.question(
    "valid_rows", reread="01_task#task-valid-distribution", off_limits=[is_distribution]
)
question.hints(
    """A distribution keeps two rules: no entry is negative, and the entries add up to 1. A row can
    keep either rule and break the other, so test them separately and demand both.""",
    [
        "Add up each row.",
        """Find how far each total is from 1, in either direction, and compare that with the
        tolerance.""",
        "For each row, find whether every entry is 0 or more. This test has no tolerance.",
        "A row is valid when it passes both tests. Give one answer for each row.",
    ],
)


@question.worked(np.array([[0.25, 0.75], [1.5, -0.5], [0.5, 0.25]]))
def _(table):
    yield "The total of each row", table.sum(axis=1)
    yield "Its distance from 1", (distance := abs(table.sum(axis=1) - 1))
    yield "Is that within the tolerance?", (close := distance <= 1e-6)
    yield "Is the row free of negative entries?", (signs := table.min(axis=1) >= 0)
    yield "Does it pass both?", close & signs


def table_of(rng, changes, k=3):
    """Valid rows in sixteenths, whose sums are exact, with one of the changes made to each."""
    rows = [change(unequal_parts(rng, k, 16) / 16) for change in [*changes, lambda row: row]]
    return (np.array([rng.permutation(row) for row in rng.permutation(rows)]),)


def off_by(amount):
    return lambda row: np.array([*row[:-1], row[-1] + amount])


def with_first(value):
    """Set the first entry, and keep the total."""
    return lambda row: np.array([value, row[1] + row[0] / 2 - value, row[2] + row[0] / 2])


@question.cases("totals above and below 1", points=1, count=8)
def _(rng):
    changes = [off_by(0.25), off_by(-0.0625), rng.choice([off_by(0), off_by(1), np.zeros_like])]
    return table_of(rng, changes[: rng.choice([0, 2, 3, 3])], rng.integers(2, 5))


@question.cases("zeros and negative entries", points=1)
def _(rng):
    others = [lambda _: np.array([0, 0, 1.0]), lambda row: row * [-1, 1, 1]]
    others += [lambda _: np.array([-0.25, -0.5, 1.75])] * rng.integers(2)
    return table_of(rng, [with_first(0), with_first(-0.0625), with_first(-1e-10), *others])


@question.cases("totals that are nearly 1", points=1)
def _(rng):
    signs = rng.permutation([-1, -1, 1, 1])
    return table_of(rng, map(off_by, signs * [1e-10, 8e-7, 1.5e-6, 2e-4]))


def total_is_right(table, tolerance=1e-6):
    return abs(table.sum(axis=1) - 1) <= tolerance


def none_negative(table):
    return (table >= 0).all(axis=1)


@question.mistake(
    "Negative entries pass",
    """You accept rows that hold a negative entry when their total is 1. A probability is a share,
    so being valid has a second condition, which every single entry must meet.""",
)
def _(table):
    return total_is_right(table)


@question.variant
def _(table):
    return total_is_right(table) & (table.prod(axis=1) >= 0)


@question.variant
def _(table):
    return total_is_right(table) & (table <= 1).all(axis=1)


@question.variant
def _(table):
    return total_is_right(table) & (table[:, 1] >= 0)


@question.variant
def _(table):
    return total_is_right(table, 0)


@question.variant(column=[-1, 0])
def _(table, column):
    return total_is_right(table) & (table[:, column] >= 0)


@question.mistake(
    "The total is not checked",
    """You accept any row whose entries could each be a probability. A document has exactly one
    class, so the entries must also add up to the whole.""",
)
def _(table):
    return none_negative(table)


@question.variant
def _(table):
    return none_negative(table) & (table <= 1).all(axis=1)


@question.mistake(
    "Signs are dropped before adding",
    """You add the sizes of the entries, so a negative entry can pass for a positive one. Check
    the signs and the total separately.""",
)
def _(table):
    return total_is_right(abs(table))


@question.mistake(
    "The total must be exactly 1",
    """You refuse totals that miss 1 by a rounding error. In floating point even 0.7 + 0.2 + 0.1
    is not quite 1, so ask how far the total is from 1.""",
    tolerance=[0, 1e-12],
)
def _(table, tolerance):
    return none_negative(table) & total_is_right(table, tolerance)


@question.mistake(
    "The tolerance is too wide",
    """You accept totals that miss 1 by more than `1e-6`. Rounding the total can do that, and so can
    `np.isclose`, which adds a relative tolerance of its own to the one that you give it.""",
    tolerance=[0.01, 1.1e-5, 0.49],
)
def _(table, tolerance):
    return none_negative(table) & total_is_right(table, tolerance)


@question.mistake(
    "Zeros are refused",
    "You refuse a row that holds a 0. That is allowed: it says that a class is impossible.",
)
def _(table):
    return (table > 0).all(axis=1) & total_is_right(table)


@question.mistake(
    "Certainty is refused",
    "You refuse a row that gives one class probability 1. A model is allowed to be certain.",
)
def _(table):
    return none_negative(table) & (table < 1).all(axis=1) & total_is_right(table)


@question.mistake(
    "The total is checked on one side only",
    """You refuse totals on one side of 1, and accept those on the other however far off they are.
    It is the size of the difference that must be small, whatever its sign.""",
)
def _(table):
    return none_negative(table) & (table.sum(axis=1) - 1 <= 1e-6)


@question.variant
def _(table):
    return none_negative(table) & (1 - table.sum(axis=1) <= 1e-6)


@question.mistake(
    "Either condition is enough",
    "You accept a row that has the right total or has no negative entry. It needs both.",
)
def _(table):
    return none_negative(table) | total_is_right(table)


@question.mistake(
    "One bad row spoils the others",
    """A negative entry in one row makes you refuse other rows too. Each row belongs to a different
    document, and is judged by its own entries alone.""",
)
def _(table):
    return (table >= 0).all() & total_is_right(table)


@question.variant
def _(table):
    return np.logical_and.accumulate(none_negative(table)) & total_is_right(table)


@question.mistake(
    "Columns instead of rows",
    """You give a verdict for each column. A distribution runs over the classes for one document,
    which is a row. A total over different documents means nothing.""",
)
def _(table):
    return none_negative(table.T) & total_is_right(table.T)


@question.mistake(
    "One verdict for the whole table",
    "You return a single `True` or `False`. The question asks for one for each row.",
)
def _(table):
    return (none_negative(table) & total_is_right(table)).all()


@question.variant
def _(table):
    return (none_negative(table) & total_is_right(table))[0]


@question.mistake(
    "The tolerance is too narrow",
    """You allow for some rounding, but refuse totals that are within `1e-6` of 1. Rounding the
    total to six places does that, and so does `math.isclose` with its default tolerance.""",
)
def _(table):
    return none_negative(table) & total_is_right(table, 5e-7)


@question.mistake(
    "Slightly negative entries pass",
    """You accept an entry that is just below 0. The tolerance is for the total, in which rounding
    errors gather. A single entry may not be negative at all.""",
)
def _(table):
    return (table >= -1e-6).all(axis=1) & total_is_right(table)


@question.mistake(
    "Positions or rows instead of verdicts",
    """You pick out the valid rows. Return `True` or `False` for every row, the invalid ones
    included.""",
)
def _(table):
    return np.flatnonzero(none_negative(table) & total_is_right(table))


@question.variant
def _(table):
    return table[none_negative(table) & total_is_right(table)]


# 3. most_probable_labels

question = rubric.question("most_probable_labels", reread="01_task#task-mode", off_limits=[mode])
question.hints(
    """The mode is the class with the largest probability. You need to know where in the row that
    probability stands, and not how large it is: its column tells you the label.""",
    [
        "Take one row at a time, since each is a document.",
        """Find the column of its largest entry. If several are equal, keep the one furthest to the
        left.""",
        "Look up the label at that position in `classes`, and collect these labels in order.",
    ],
)


@question.worked(np.array([[0.1, 0.6, 0.3], [0.4, 0.2, 0.4]]), ["news", "arts", "money"])
def _(probabilities, classes):
    yield "The largest entry of each row", probabilities.max(axis=1)
    yield "The first column that holds it", (columns := probabilities.argmax(axis=1))
    yield "The label of that column", [classes[k] for k in columns]


def distributions(rng, k):
    return np.array([unequal_parts(rng, k, 20) for _ in range(k + rng.integers(-1, 2))]) / 20


@question.cases("named classes", points=1, count=8)
def _(rng):
    k = rng.integers(2, 5)
    return distributions(rng, k), unsorted_choice(rng, TOPICS, k)


@question.cases("numbered classes", points=1)
def _(rng):
    k = rng.integers(3, 6)
    return distributions(rng, k), unsorted_choice(rng, range(k + 1), k)


@question.cases("ties and near ties", points=1)
def _(rng):
    near = [0.4000001, 0.3999999, 0.2, 0.0]
    rows = [[0.4, 0.4, 0.15, 0.05], [0.3, 0.3, 0.3, 0.1], [0.5, 0.5, 0.0, 0.0], [0.25] * 4, near]
    return rng.permuted(rng.permutation(rows)[:4], axis=1), unsorted_choice(rng, TOPICS, 4)


@question.mistake(
    "Positions instead of labels",
    """You find the right column, but return its position. A prediction is a label, and even
    numbered labels need not be the same as their positions.""",
)
def _(probabilities, classes):
    return probabilities.argmax(axis=1)


@question.variant
def _(probabilities, classes):
    return probabilities.argmax(axis=1) + 1


@question.mistake(
    "The max instead of the arg max",
    "You return the highest probability. The arg max is the class at which it is reached.",
)
def _(probabilities, classes):
    return probabilities.max(axis=1)


@question.mistake(
    "A tie does not go to the first class",
    """You are right except on ties. Sorting, comparing with `>=`, or letting the labels settle it
    can all pick a later class. Only the one that comes first in `classes` is to be returned.""",
    reread="01_task#task-ties",
)
def _(probabilities, classes):
    tied = [np.flatnonzero(row == row.max()) for row in probabilities]
    return [OneOf(classes[k] for k in columns[::-1]) for columns in tied]


@question.variant
def _(probabilities, classes):
    return [classes[k] for row in probabilities for k in np.flatnonzero(row == row.max())]


@question.mistake(
    "The least probable class",
    "You choose the class with the lowest probability. The mode has the highest.",
)
def _(probabilities, classes):
    return [classes[k] for k in probabilities.argmin(axis=1)]


@question.mistake(
    "Documents are compared instead of classes",
    """You search down each column, which finds the best document for a class. The mode compares
    the classes of one document, and those lie along a row.""",
)
def _(probabilities, classes):
    return [classes[n] for n in probabilities.argmax(axis=0)]


@question.mistake(
    "The classes are sorted first",
    """You find the right column, but name it from a sorted list of labels. The columns are in the
    order of `classes` as it was given.""",
)
def _(probabilities, classes):
    return [sorted(classes)[k] for k in probabilities.argmax(axis=1)]


@question.mistake(
    "The best so far is carried between documents",
    """A document gets a new label only when it beats the highest probability of the documents
    before it. Each row needs a search of its own, from a fresh start.""",
)
def _(probabilities, classes):
    ends = range(1, len(probabilities) + 1)
    return [classes[probabilities[:end].argmax() % len(classes)] for end in ends]


@question.mistake(
    "Only the first document is labelled",
    "You return the label of the first row alone. Is `return` inside the loop over the rows?",
)
def _(probabilities, classes):
    first = classes[probabilities[0].argmax()]
    return OneOf([first, [first]])


@question.mistake(
    "The mode must have a majority",
    """You are right only when some class has more than half of the probability. With three classes
    or more there may be none. The mode only has to beat each of the others.""",
)
def _(probabilities, classes):
    return [
        OneOf([classes[row.argmax()]] if row.max() > 0.5 else [classes[0], classes[-1], None])
        for row in probabilities
    ]


@question.variant
def _(probabilities, classes):
    return [
        OneOf([classes[row.argmax()]] if row.max() >= 0.5 else [None, classes[0], classes[-1]])
        for row in probabilities
    ]


@question.mistake(
    "Classes are not compared with the best so far",
    """You take the last class that beats the first one, or that beats its neighbour. A class must
    beat the highest probability so far, so that value has to be updated along with the label.""",
)
def _(probabilities, classes):
    return [classes[max(np.flatnonzero(row > row[0]), default=0)] for row in probabilities]


@question.variant
def _(probabilities, classes):
    return [classes[max(np.flatnonzero(np.diff(row) > 0) + 1, default=0)] for row in probabilities]


@question.mistake(
    "Close probabilities are taken for a tie",
    """You round the probabilities, or compare them with a tolerance. A class that is ahead by any
    amount is the mode.""",
)
def _(probabilities, classes):
    return [classes[k] for k in probabilities.round(5).argmax(axis=1)]


# 4. cheapest_decision

question = rubric.question(
    "cheapest_decision",
    reread="01_task#task-expected-loss",
    off_limits=[expected_loss, least_expected_loss],
)
question.hints(
    """The expected loss belongs to a decision: it is that decision's cost under each class,
    weighted by the class's probability. The zero-one table looks the same by rows and by columns,
    and decisions called 0, 1 and 2 look like positions. Ask what each of those coincidences
    hides.""",
    [
        """Find where one decision's costs stand in `loss`: along a row, or down a column? Compare
        that with what the loop takes out.""",
        "For each decision, multiply its costs by the classes' probabilities, and add up.",
        "Find the position of the smallest of these sums.",
        "Reread what the question wants returned, and compare it with the last line.",
    ],
)


@question.worked(
    np.array([0.25, 0.75]), np.array([[0, 8, 1], [4, 0, 1]]), ["deliver", "discard", "ask"]
)
def _(distribution, loss, decisions):
    for name, costs in zip(decisions, loss.T, strict=True):
        yield f"“{name}”: its costs, times the probabilities", costs * distribution
    yield "The expected loss of each decision", (risks := loss.T @ distribution)
    yield "The position of the least", risks.argmin()
    yield "The decision at that position", decisions[risks.argmin()]


ACTIONS = ["keep", "bin", "ask", "flag", "wait"]


def lowest(risks, decisions):
    return OneOf(decisions[d] for d in np.flatnonzero(np.isclose(risks, min(risks))))


def coarse(values):
    return values.astype(int), values.round(), values.round(1), values.round(2)


def decision_problem(rng, k, n_decisions):
    """A problem with one best decision, which the commonest shortcuts do not find."""
    while True:
        distribution, loss = unequal_parts(rng, k, 20) / 20, rng.integers(0, 10, (k, n_decisions))
        shortcuts = [loss.sum(axis=0), loss[distribution.argmax()]]
        if k == n_decisions:
            shortcuts[rng.integers(2)] = loss @ distribution
        risks = distribution @ loss
        if np.diff(np.sort(risks))[0] > 0.01 and risks.argmin() not in np.argmin(shortcuts, axis=1):
            scaled = [loss, loss, loss / 1000, loss * 1000][rng.integers(4)]
            return distribution, scaled, unsorted_choice(rng, ACTIONS, n_decisions)


@question.accept
def _(distribution, loss, decisions):
    return lowest(distribution @ loss, decisions)


@question.cases("square tables that are not symmetric", points=2, count=10)
def _(rng):
    k = rng.integers(2, 5)
    return decision_problem(rng, k, k)


@question.cases("more or fewer decisions than classes", points=1, count=8)
def _(rng):
    return decision_problem(rng, *[(2, 3), (3, 4), (4, 3), (3, 2)][rng.integers(4)])


@question.mistake(
    "Both faults are still there",
    """This behaves like the code that you were given. Ask where in the table the costs of one
    decision lie, and what the caller expects to get back.""",
)
def _(distribution, loss, decisions):
    return lowest(loss @ distribution, range(len(loss)))


@question.mistake(
    "The loss table is read along its rows",
    """You return a name, which mends one fault. But a row of `loss` holds the costs of different
    decisions for one true class. An expected loss fixes the decision and varies the class.""",
)
def _(distribution, loss, decisions):
    return lowest(loss @ distribution, decisions)


@question.variant
def _(distribution, loss, decisions):
    k, n_decisions = loss.shape
    return lowest(
        [sum(distribution[c] * loss[d, c] for c in range(k)) for d in range(n_decisions)], decisions
    )


@question.mistake(
    "A position instead of a name",
    """Your expected losses pick the right column, which mends one fault. But you return its
    position, and the caller wants the decision's name.""",
)
def _(distribution, loss, decisions):
    return lowest(distribution @ loss, range(len(decisions)))


@question.mistake(
    "The loss instead of the decision",
    "You return the least expected loss. The arg min is the decision that achieves it.",
)
def _(distribution, loss, decisions):
    return min(distribution @ loss)


@question.mistake(
    "The dearest decision",
    "You choose the highest of the totals. Unlike a probability, a loss is best when it is lowest.",
)
def _(distribution, loss, decisions):
    return lowest(-distribution @ loss, decisions)


@question.variant
def _(distribution, loss, decisions):
    return lowest(-loss @ distribution, decisions)


@question.mistake(
    "The probabilities are ignored",
    """You choose the decision whose costs have the lowest plain total, as if all classes were
    equally probable. Each cost is weighted by the probability of having to pay it.""",
)
def _(distribution, loss, decisions):
    return lowest(loss.sum(axis=0), decisions)


@question.mistake(
    "The mode is taken for the truth",
    """Your decision follows from the most probable class alone. The other classes may be true as
    well, and an unlikely one can decide the matter if its cost is high.""",
    reread="01_task#task-thresholds",
)
def _(distribution, loss, decisions):
    return lowest(loss[distribution.argmax()], decisions)


@question.variant
def _(distribution, loss, decisions):
    return decisions[distribution.argmax()]


@question.mistake(
    "The probabilities weight the decisions",
    """You multiply the costs in column d by the probability of class d. The probabilities belong to
    the true classes, which are the rows, so weight each cost by the probability of its row.""",
)
def _(distribution, loss, decisions):
    return lowest((distribution * loss).sum(axis=0), decisions)


@question.mistake(
    "As many decisions as classes are assumed",
    """You are right on square tables. But decisions need not be classes: there is an expected loss
    for each column of `loss`, however many rows it has.""",
    reread="01_task#task-thresholds",
)
def _(distribution, loss, decisions):
    return lowest([distribution @ loss[:, d] for d in range(len(loss))], decisions)


@question.variant
def _(distribution, loss, decisions):
    return lowest((distribution @ loss)[: len(loss)], decisions)


@question.mistake(
    "The worst case decides",
    """You judge a decision by its single largest cost, weighted or not. An expected loss adds up
    the costs under all the classes, each weighted by its probability.""",
)
def _(distribution, loss, decisions):
    return lowest(loss.max(axis=0), decisions)


@question.variant
def _(distribution, loss, decisions):
    return lowest((distribution * loss.T).max(axis=1), decisions)


@question.mistake(
    "One class decides",
    """You judge a decision by a single term: its smallest, or that of the last class. The expected
    loss is the sum of the terms of all the classes.""",
)
def _(distribution, loss, decisions):
    return lowest(loss[-1], decisions)


@question.variant
def _(distribution, loss, decisions):
    return lowest((distribution * loss.T).min(axis=1), decisions)


@question.mistake(
    "Always the first decision",
    """You always choose the first decision, as happens when each total includes those before it.
    Every decision's expected loss starts from 0.""",
)
def _(distribution, loss, decisions):
    return decisions[0]


@question.mistake(
    "Expected losses are rounded",
    """You round the expected losses, or store them in an array of integers, so small ones all look
    equal. Compare them in full.""",
)
def _(distribution, loss, decisions):
    return OneOf(decisions[risks.argmin()] for risks in coarse(distribution @ loss))


@question.mistake(
    "Large losses are never chosen",
    """You are right until all the expected losses are large. Your search starts from a best so far
    that none of them beats. Start from infinity, or from the first decision's own loss.""",
    start=[100, 1],
)
def _(distribution, loss, decisions, start):
    risks = distribution @ loss
    return lowest(risks, decisions) if min(risks) < start else OneOf([decisions[0], None])


@question.mistake(
    "Every error costs the same",
    """You choose the decision that is least likely to cost anything. That is the zero-one loss.
    Each cost counts by its size.""",
    reread="01_task#task-zero-one-loss",
)
def _(distribution, loss, decisions):
    return lowest(distribution @ (loss > 0), decisions)


# 5. shortlist

question = rubric.question("shortlist", reread="01_task#task-two-tasks")
question.hints(
    """The probability that the true class is on a list is the sum of the listed classes'
    probabilities. To reach the target with the fewest classes, always add the most probable one
    that is left.""",
    [
        "Order the classes from most to least probable, keeping each label with its probability.",
        "Go down that order, adding each label to the list and its probability to a running total.",
        """Stop as soon as the total is at least the target. The class that got it there stays on
        the list.""",
    ],
)


@question.worked(np.array([0.2, 0.1, 0.4, 0.3]), ["arts", "money", "news", "sport"], 0.6)
def _(distribution, classes, target):
    order = distribution.argsort()[::-1]
    yield "The classes, most probable first", (ranked := [classes[k] for k in order])
    yield "Their probabilities", distribution[order]
    yield "The running total", (totals := distribution[order].cumsum())
    yield "Has it reached the target?", (reached := totals >= target)
    yield "The labels, up to and including the first that has", ranked[: reached.argmax() + 1]


def ranked(distribution, classes):
    """The labels from most to least probable, and their running total."""
    order = np.argsort(-distribution)
    return [classes[k] for k in order], distribution[order].cumsum()


def enough(labels, totals, target):
    return labels[: np.sum(totals < target) + 1]


@question.cases("several classes are needed", points=2, count=8)
def _(rng):
    k = rng.integers(4, 7)
    parts = unequal_parts(rng, k, 50)
    target = (2 * rng.integers(parts.max(), 50) + 1) / 100  # odd, so that no total equals it
    return parts / 50, unsorted_choice(rng, TOPICS, k), target


@question.cases("one class is enough, or all are needed", points=1, count=8)
def _(rng):
    k = rng.integers(2, 4)
    parts = unequal_parts(rng, k, 20)
    target = rng.choice([5 * parts.max() - 2, 102 - 5 * parts.min(), 1]) / 100
    return parts / 20, unsorted_choice(rng, range(5), k), target


@question.cases("the target is met exactly, or just missed", points=1, count=10)
def _(rng):
    parts = rng.permutation([0, *unequal_parts(rng, 4, 16)])  # sixteenths add up without rounding
    total = np.sort(parts)[rng.integers(2, 5) :].sum() / 16
    return parts / 16, unsorted_choice(rng, TOPICS, 5), total + rng.choice([0, 0, 1e-5])


@question.mistake(
    "The list stops one class short",
    """You leave out the class that takes the total past the target, so your list is less likely
    to hold the true class than was promised. That class is needed too.""",
)
def _(distribution, classes, target):
    labels, totals = ranked(distribution, classes)
    return labels[: np.sum(totals < target)]


@question.variant
def _(distribution, classes, target):
    labels, totals = ranked(distribution, classes)
    return labels[: np.sum(totals <= target)]


@question.variant
def _(distribution, classes, target):
    labels, totals = ranked(distribution, classes)
    return labels[: max(1, np.sum(totals <= target))]


@question.mistake(
    "Meeting the target is not enough",
    "When the total equals the target exactly, you add another class. At least `target` will do.",
)
def _(distribution, classes, target):
    return enough(*ranked(distribution, classes), target + 1e-9)


@question.mistake(
    "Each class is compared with the target",
    """You keep classes by their own probability. The target is for the list as a whole, whose
    probability is the total over the classes in it.""",
    reread="01_task#task-valid-distribution",
)
def _(distribution, classes, target):
    return ranked(distribution, classes)[0][: np.sum(distribution >= target)]


@question.variant
def _(distribution, classes, target):
    return ranked(distribution, classes)[0][: max(1, np.sum(distribution >= target))]


@question.variant
def _(distribution, classes, target):
    return ranked(distribution, classes)[0][: np.sum(distribution >= 1 - target)]


@question.mistake(
    "Classes are taken in the order given",
    """You add classes in the order of `classes`, so improbable ones take up places. Which class
    adds most to the total for the one place that it takes?""",
)
def _(distribution, classes, target):
    return enough(classes, distribution.cumsum(), target)


@question.mistake(
    "The least probable classes come first",
    """You start from the least probable class, which makes the list as long as it can be. Sorting
    puts the smallest first unless you ask otherwise.""",
)
def _(distribution, classes, target):
    return enough(ranked(-distribution, classes)[0], np.sort(distribution).cumsum(), target)


@question.mistake(
    "Labels and probabilities are sorted apart",
    """Your labels are not paired with their own probabilities: one of the two was put in order
    and the other was not. They have to be reordered together.""",
)
def _(distribution, classes, target):
    return enough(classes, ranked(distribution, classes)[1], target)


@question.variant
def _(distribution, classes, target):
    return enough(ranked(distribution, classes)[0], distribution.cumsum(), target)


@question.mistake(
    "The right classes in another order",
    "You choose the right classes. List them from the most probable to the least.",
)
def _(distribution, classes, target):
    return sorted(enough(*ranked(distribution, classes), target), key=classes.index)


@question.variant
def _(distribution, classes, target):
    return sorted(enough(*ranked(distribution, classes), target))


@question.variant
def _(distribution, classes, target):
    return enough(*ranked(distribution, classes), target)[::-1]


@question.mistake(
    "Positions instead of labels",
    "You choose the right classes, but return their positions in `classes`. Return their labels.",
)
def _(distribution, classes, target):
    return enough(*ranked(distribution, range(len(classes))), target)


@question.mistake(
    "Nearly reaching the target is enough",
    """You stop when the total is just short of the target, as happens if it is rounded. The list
    must reach the target.""",
)
def _(distribution, classes, target):
    return enough(*ranked(distribution, classes), target - 1e-4)


@question.mistake(
    "The list runs one class too long",
    """You add another class after the target has been reached. Stop as soon as the total is
    enough.""",
)
def _(distribution, classes, target):
    labels, totals = ranked(distribution, classes)
    return labels[: np.sum(totals < target) + 2]


@question.mistake(
    "The target is a share of the classes",
    """The length of your list depends on the target and the number of classes alone. The target is
    a probability, so a confident model needs fewer classes to reach it.""",
)
def _(distribution, classes, target):
    return ranked(distribution, classes)[0][: int(np.ceil(target * len(classes)))]


@question.variant
def _(distribution, classes, target):
    return ranked(distribution, classes)[0][: int(target * len(classes))]


rubric.written(
    "broken_promise",
    points=2,
    good_answer=[
        """The fault is in the probabilities and not in the rule. The model is overconfident, so the
        target is reached too soon and the lists are too short.""",
        """Accuracy would not show it. The mode depends only on which class comes first, and not on
        how sure the model is.""",
    ],
)
rubric.written(
    "impossible_class",
    points=2,
    good_answer=[
        "The expected loss is 8 for deciding 1, and 4 for deciding 3.",
        """The squared loss punishes a large error so hard that a certain moderate error is cheaper
        on average. Under the zero-one loss, where all errors cost the same, it would not be.""",
    ],
)
