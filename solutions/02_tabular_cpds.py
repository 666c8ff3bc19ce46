"""The rubric of set 2."""

from collections import Counter
from itertools import groupby, product
from math import comb, perm

import numpy as np

from textbook_lib import Categorical, TabularCPD
from textbook_lib.grading import OneOf, Rubric

rubric = Rubric(version=1)
WORDS = ["good", "bad", "plot", "fun", "dull", "cast", "not"]
TEXTS = ["not bad", "bad", "great fun", "fun", "too long", "not fun"]


def unsorted_classes(rng):
    names = ["pos", "neg", "mixed"] if rng.random() < 0.5 else [0, 1, 4, 10]
    while True:
        classes = rng.permutation(names).tolist()
        if classes != sorted(classes):
            return classes


def shuffled(rng, items):
    return [items[n] for n in rng.permutation(len(items))]


def pairs(contexts, labels):
    return list(zip(contexts, labels, strict=True))


# 1. count_pairs

question = rubric.question(
    "count_pairs",
    reread="02_tabular_cpds#iverson-bracket",
    off_limits=[TabularCPD],
    ignore_zeros=True,
)
question.hints(
    """The product of the two brackets is 1 only when an example has both that context and that
    label. So the sum is a tally: each example adds 1 to exactly one pair.""",
    [
        "Start an empty tally, whose keys will be pairs.",
        "Go through the two lists side by side, so that each context meets its own label.",
        """Make a tuple of the context and the label, and add 1 to its count. A pair that is new
        starts from 0.""",
    ],
)


@question.worked(["fun", "so so", "fun", "fun"], [5, 3, 4, 5])
def _(contexts, labels):
    tally = Counter()
    for pair in zip(contexts, labels, strict=True):
        tally[pair] += 1
        yield f"The tally after `{pair}`", tally


def examples(rng, chosen):
    contexts, labels = zip(*shuffled(rng, chosen), strict=True)
    return list(contexts), list(labels)


@question.cases("each context has one label", points=1)
def _(rng):
    a, b, c = rng.choice(TEXTS, 3, replace=False).tolist()
    first, second, *_ = unsorted_classes(rng)
    return examples(rng, [(a, first)] * rng.integers(2, 4) + [(b, second), (c, first)])


@question.cases("a context has several labels", points=2, count=8)
def _(rng):
    a = str(rng.choice(["not bad", "great fun", "too long"]))
    b = str(rng.choice([a.split()[1], " ".join(a.split()[::-1]), a.title()]))
    first, second, third, *_ = unsorted_classes(rng)
    repeated = [(a, first)] * rng.integers(2, 5) + [(b, second)] * rng.integers(1, 3)
    return examples(rng, [*repeated, (a, second), (b, third)])


@question.mistake(
    "A pair never counts more than once",
    """Every count is 1, however often the pair occurs. Each example adds 1 to what its pair had
    before, so repeats must be neither removed nor overwritten.""",
)
def _(contexts, labels):
    return dict.fromkeys(pairs(contexts, labels), 1)


@question.mistake(
    "The first occurrence is not counted",
    "Every count is 1 too small. The example at which you first meet a pair is an occurrence too.",
)
def _(contexts, labels):
    return {pair: n - 1 for pair, n in Counter(pairs(contexts, labels)).items()}


@question.mistake(
    "The first occurrence is counted twice",
    "Every count is 1 too large. Before you have met a pair, its count is 0.",
)
def _(contexts, labels):
    return {pair: n + 1 for pair, n in Counter(pairs(contexts, labels)).items()}


@question.mistake(
    "Every context is paired with every label",
    """You pair each context with the labels of all the examples. Both brackets have the same n:
    a context goes only with the label at its own position.""",
)
def _(contexts, labels):
    return Counter(product(contexts, labels))


@question.variant
def _(contexts, labels):
    return {(x, y): contexts.count(x) * labels.count(y) for x, y in pairs(contexts, labels)}


@question.mistake(
    "Only one of the two brackets is used",
    """Your counts are those of the context alone, or of the label alone. A product of brackets
    means "and": an example counts only if both match.""",
)
def _(contexts, labels):
    return {(x, y): contexts.count(x) for x, y in pairs(contexts, labels)}


@question.variant
def _(contexts, labels):
    return {(x, y): labels.count(y) for x, y in pairs(contexts, labels)}


@question.variant
def _(contexts, labels):
    return Counter(contexts)


@question.mistake(
    "A context keeps only one label",
    """All the examples of a context end up with a single label, as happens with `index` or with
    a dict from context to label. The same text can have different labels, and each one counts.""",
)
def _(contexts, labels):
    return Counter((x, labels[contexts.index(x)]) for x in contexts)


@question.variant
def _(contexts, labels):
    return Counter((x, dict(pairs(contexts, labels))[x]) for x in contexts)


@question.variant
def _(contexts, labels):
    return Counter(dict(pairs(contexts, labels)).items())


@question.mistake(
    "The keys are the wrong way round",
    "Your counts are right, but each key has the label first. The key is `(context, label)`.",
)
def _(contexts, labels):
    return Counter(pairs(labels, contexts))


@question.mistake(
    "A dict of dicts",
    "Your counts are right, but nested by context. Return one dict whose keys are pairs.",
)
def _(contexts, labels):
    return {x: Counter(y for each, y in pairs(contexts, labels) if each == x) for x in contexts}


@question.mistake(
    "Words instead of whole contexts",
    "You count single words. This table has a row for each whole text, and never takes one apart.",
    reread="02_tabular_cpds#tabular-cpd",
)
def _(contexts, labels):
    return Counter((word, y) for x, y in pairs(contexts, labels) for word in x.split())


@question.mistake(
    "Shares instead of counts",
    "You divide the counts by a total. That is the next question: here, return the counts.",
)
def _(contexts, labels):
    return {pair: n / len(labels) for pair, n in Counter(pairs(contexts, labels)).items()}


@question.variant
def _(contexts, labels):
    return {(x, y): n / contexts.count(x) for (x, y), n in Counter(pairs(contexts, labels)).items()}


@question.mistake(
    "Different texts are merged",
    """You count together texts that only resemble each other: one is inside the other, or they
    differ in capitals or word order. A context matches only an equal string.""",
)
def _(contexts, labels):
    examples = pairs(contexts, labels)
    return {(x, y): sum(x in other and y == k for other, k in examples) for x, y in examples}


@question.variant
def _(contexts, labels):
    return Counter(pairs([x.lower() for x in contexts], labels))


@question.mistake(
    "Labels are turned into strings",
    """Your numbered labels come back as strings, as happens when texts and numbers share a numpy
    array. A key must hold the label as it was given.""",
)
def _(contexts, labels):
    return Counter(pairs(contexts, map(str, labels)))


@question.mistake(
    "Only neighbouring repeats are counted",
    """A pair's count starts again whenever another pair comes between, as with `groupby` on
    unsorted data. Equal pairs count together wherever they stand.""",
)
def _(contexts, labels):
    return {pair: len(list(run)) for pair, run in groupby(pairs(contexts, labels))}


@question.mistake(
    "One example is left out",
    """Your counts add up to one less than N: the first or the last example is skipped. Check the
    ends of your loop.""",
)
def _(contexts, labels):
    return Counter(pairs(contexts, labels)[:-1])


@question.variant
def _(contexts, labels):
    return Counter(pairs(contexts, labels)[1:])


@question.mistake(
    "The label 0 is dropped",
    """Examples with the label 0 are missing. It is a label like any other, although Python treats
    it as false in an `if`.""",
)
def _(contexts, labels):
    return Counter((x, y) for x, y in pairs(contexts, labels) if y)


# 2. estimate_row

question = rubric.question(
    "estimate_row",
    reread="02_tabular_cpds#tabular-estimate",
    off_limits=[TabularCPD, Categorical.estimate],
)
question.hints(
    """Count and divide, within one context. Of the examples that have this context, what share has
    each label? Other contexts play no part, and with no examples there is nothing to divide by.""",
    [
        """For each class in the order given, look up how often it occurred with this context. A
        pair that is missing counts as 0.""",
        "Add up those counts, to get the number of examples with this context.",
        "If there are none, the estimate is undefined. Otherwise divide each count by that number.",
    ],
)


@question.worked({("fun", 5): 3, ("slow", 1): 4, ("fun", 3): 2}, "fun", [3, 1, 5])
def _(pair_counts, context, classes):
    yield "The pairs to look up", (pairs := [(context, label) for label in classes])
    yield "Their counts", (found := np.array([pair_counts.get(pair, 0) for pair in pairs]))
    yield "The examples with this context", found.sum()
    yield "Each count, divided by that", found / found.sum()


def small_table(rng, missing):
    """Counts for two contexts, of which the first lacks `missing` of the classes."""
    classes = unsorted_classes(rng)
    context = str(rng.choice(TEXTS))
    other = str(rng.choice([f"{context} film", f"not {context}", context[:-1], context.title()]))
    keys = [(context, classes[k]) for k in rng.permutation(len(classes))[missing:]]
    keys += [(other, classes[k]) for k in rng.permutation(len(classes))[:2]]
    counts = rng.choice(np.arange(1, 10), len(keys), replace=False).tolist()
    return {keys[i]: counts[i] for i in rng.permutation(len(keys))}, context, classes


@question.cases("every label was seen", points=1)
def _(rng):
    return small_table(rng, 0)


@question.cases("some labels were not seen", points=1)
def _(rng):
    return small_table(rng, rng.integers(1, 3))


@question.cases("contexts that may be unseen", points=1, count=12)
def _(rng):
    return small_table(rng, rng.choice([1, 4, 4]))


def tallies(pair_counts, context, classes):
    return np.array([pair_counts.get((context, label), 0) for label in classes])


def row_or(fallback, counts, total=None):
    """Counts over their total, or over another one; the fallback if there are none."""
    return counts / (counts.sum() if total is None else total) if counts.any() else fallback


def label_totals(pair_counts, classes):
    return np.array([sum(n for (_, y), n in pair_counts.items() if y == k) for k in classes])


@question.mistake(
    "Divided by all the examples",
    """Your denominator takes in the examples of other contexts. Dividing by all examples estimates
    P(x, k). A row is conditional on its context, so only examples with exactly that text count.""",
)
def _(pair_counts, context, classes):
    return row_or(None, tallies(pair_counts, context, classes), sum(pair_counts.values()))


@question.variant
def _(pair_counts, context, classes):
    return tallies(pair_counts, context, classes) / sum(pair_counts.values())


@question.mistake(
    "Divided by the examples of the label",
    """You divide by how often each label occurs. That estimates P(x | k), which conditions the
    other way round. For P(k | x) the whole row shares one denominator.""",
)
def _(pair_counts, context, classes):
    totals = np.maximum(1, label_totals(pair_counts, classes))
    return row_or(None, tallies(pair_counts, context, classes), totals)


@question.mistake(
    "Divided by a number of entries",
    """You divide by how many labels or pairs there are. The denominator is the number of times
    that the context occurred, and one entry can stand for many occurrences.""",
)
def _(pair_counts, context, classes):
    counts = tallies(pair_counts, context, classes)
    return row_or(None, counts, sum(counts > 0))


@question.variant
def _(pair_counts, context, classes):
    return row_or(None, tallies(pair_counts, context, classes), len(classes))


@question.variant
def _(pair_counts, context, classes):
    return row_or(None, tallies(pair_counts, context, classes), len(pair_counts))


@question.mistake(
    "Counts instead of probabilities",
    "You find the right counts, and do not divide them. A row must sum to 1.",
)
def _(pair_counts, context, classes):
    return row_or(None, tallies(pair_counts, context, classes), 1)


@question.mistake(
    "An unseen context gets zeros",
    """For a context that never occurred you return a row of zeros, which is no distribution. The
    estimate there is 0/0: it is undefined, and the answer is `None`.""",
    reread="02_tabular_cpds#tabular-unseen",
)
def _(pair_counts, context, classes):
    return row_or([0] * len(classes), tallies(pair_counts, context, classes))


@question.mistake(
    "An unseen context gets a guess",
    """For a context that never occurred you make up a distribution. That can be sensible, but
    counting and dividing gives 0/0 there, and the answer is `None`.""",
    reread="02_tabular_cpds#tabular-unseen",
)
def _(pair_counts, context, classes):
    return row_or([1 / len(classes)] * len(classes), tallies(pair_counts, context, classes))


@question.variant
def _(pair_counts, context, classes):
    overall = row_or(None, label_totals(pair_counts, classes))
    return row_or(overall, tallies(pair_counts, context, classes))


@question.mistake(
    "An unseen context is divided by zero",
    """Seen contexts are right. For one that never occurred the total is 0, and you divide by it.
    The table has no answer there, and must say so with `None`.""",
    reread="02_tabular_cpds#tabular-unseen",
)
def _(pair_counts, context, classes):
    counts = tallies(pair_counts, context, classes)
    return counts / counts.sum()


@question.mistake(
    "An unseen label is taken for an unseen context",
    """You give no row when the context lacks just one of the labels. That pair is not in the dict
    because its count is 0, and the row exists as long as the context occurred at all.""",
    reread="02_tabular_cpds#tabular-unseen",
)
def _(pair_counts, context, classes):
    counts = tallies(pair_counts, context, classes)
    return counts / counts.sum() if counts.all() else None


@question.variant
def _(pair_counts, context, classes):
    return row_or(None, np.array([pair_counts[context, label] for label in classes]))


@question.variant
def _(pair_counts, context, classes):
    total = tallies(pair_counts, context, classes).sum()
    return [pair_counts[context, label] / total for label in classes] if total else None


@question.mistake(
    "The row does not follow the classes",
    """Your shares are right, but they do not line up with `classes`. A row has one entry for each
    class, in the order given, with a 0 for a label that the context never had.""",
    reread="02_tabular_cpds#tabular-cpd",
)
def _(pair_counts, context, classes):
    return row_or(None, tallies(pair_counts, context, sorted(classes)))


@question.variant
def _(pair_counts, context, classes):
    return row_or(None, np.array([n for (x, _), n in pair_counts.items() if x == context]))


@question.variant
def _(pair_counts, context, classes):
    counts = tallies(pair_counts, context, classes)
    return row_or(None, counts[counts > 0])


@question.mistake(
    "Other contexts are counted too",
    """Your row takes in the examples of other contexts. It is estimated from the examples with
    exactly this text and no others, however similar they are.""",
)
def _(pair_counts, context, classes):
    return row_or(None, label_totals(pair_counts, classes))


@question.mistake(
    "Contexts are matched by substring",
    """Your counts take in contexts that contain this one, or are contained in it. Between strings,
    `in` looks for a part. A row uses only the examples whose text is equal to the context.""",
)
def _(pair_counts, context, classes):
    total = sum(n for (x, _), n in pair_counts.items() if context in x)
    return tallies(pair_counts, context, classes) / total if total else None


@question.variant
def _(pair_counts, context, classes):
    return row_or(
        None, label_totals({p: n for p, n in pair_counts.items() if context in p[0]}, classes)
    )


@question.variant
def _(pair_counts, context, classes):
    return row_or(
        None, label_totals({p: n for p, n in pair_counts.items() if p[0] in context}, classes)
    )


@question.variant
def _(pair_counts, context, classes):
    alike = {p: n for p, n in pair_counts.items() if p[0].startswith(context)}
    return row_or(None, label_totals(alike, classes))


@question.mistake(
    "The counts are smoothed",
    """You add 1 to every count, so no label gets 0. The maximum likelihood estimate uses the counts
    as they are.""",
)
def _(pair_counts, context, classes):
    counts = tallies(pair_counts, context, classes)
    return row_or(None, counts + counts.any())


@question.variant
def _(pair_counts, context, classes):
    return row_or(None, tallies(pair_counts, context, classes) + 1)


@question.mistake(
    "Each pair counts once",
    """All the labels that were seen get equal shares. The dict's values say how often each pair
    occurred, and the shares must follow them.""",
)
def _(pair_counts, context, classes):
    return row_or(None, np.sign(tallies(pair_counts, context, classes)))


@question.mistake(
    "The total is still growing",
    """You divide each count by the total so far, so the row does not sum to 1. Finish the total
    before dividing anything by it.""",
)
def _(pair_counts, context, classes):
    counts = tallies(pair_counts, context, classes)
    return row_or(None, counts, np.maximum(1, counts.cumsum()))


@question.mistake(
    "Capitals are ignored",
    """You count contexts that differ from this one in their capitals. Only an equal string is the
    same context.""",
)
def _(pair_counts, context, classes):
    alike = {p: n for p, n in pair_counts.items() if p[0].lower() == context}
    return row_or(None, label_totals(alike, classes))


@question.mistake(
    "The shares are rounded",
    "Your shares are right to a few places. Return them in full, and round only for printing.",
)
def _(pair_counts, context, classes):
    row = row_or(None, tallies(pair_counts, context, classes))
    return None if row is None else OneOf(row.round(places) for places in (2, 3, 4))


# 3. free_table_parameters

question = rubric.question("free_table_parameters", reread="02_tabular_cpds#tabular-storage")
question.hints(
    """Count the rows, and then the free numbers in one row. Each position of a document can hold
    any word, so every extra token multiplies the number of documents by V. A row sums to 1, so its
    last entry is fixed by the others.""",
    [
        """For each length from 0 up to and including `max_length`, count the documents of exactly
        that length.""",
        "Add those counts up, to get the number of rows.",
        "Multiply by the number of entries in a row that can be chosen freely.",
        """Use Python's own whole numbers throughout. Numpy's overflow, and `/` makes a float, which
        loses digits.""",
    ],
)


@question.worked(2, 3, 3)
def _(n_words, n_classes, max_length):
    lengths = range(max_length + 1)
    yield "The possible lengths", lengths
    yield "The documents of each length", (documents := [n_words**n for n in lengths])
    yield "The rows of the table", sum(documents)
    yield "The free numbers in a row", n_classes - 1
    yield "Rows times free numbers", sum(documents) * (n_classes - 1)


@question.cases("documents of at most one token", points=1)
def _(rng):
    return rng.integers(7, 40), rng.integers(2, 7), rng.integers(0, 2)


@question.cases("longer documents", points=1, count=8)
def _(rng):
    return rng.integers(2, 10), rng.integers(2, 6), rng.integers(2, 5)


@question.cases("very large tables", points=1, count=3)
def _(rng):
    return rng.integers(60, 150), rng.integers(2, 6), rng.integers(12, 15)


def documents_of(n_words, lengths):
    return sum(n_words**length for length in lengths)


@question.mistake(
    "All entries are counted as free",
    """You count every number in the table. Each row sums to 1, so its last entry follows from the
    others and is not free.""",
    reread="02_tabular_cpds#probability-simplex",
)
def _(n_words, n_classes, max_length):
    return documents_of(n_words, range(max_length + 1)) * n_classes


@question.mistake(
    "One constraint for the whole table",
    """You take off one parameter in all. Every row is a distribution of its own, so each loses
    one.""",
    reread="02_tabular_cpds#probability-simplex",
)
def _(n_words, n_classes, max_length):
    return documents_of(n_words, range(max_length + 1)) * n_classes - 1


@question.mistake(
    "Only the longest documents",
    """You count documents of exactly `max_length` tokens, and skip shorter ones. Each length from
    0 upwards needs rows of its own.""",
)
def _(n_words, n_classes, max_length):
    return n_words**max_length * (n_classes - 1)


@question.variant
def _(n_words, n_classes, max_length):
    return n_words**max_length * n_classes


@question.variant
def _(n_words, n_classes, max_length):
    return (n_words**max_length + 1) * (n_classes - 1)


@question.mistake(
    "The empty document is left out",
    "Your lengths start at 1. There is exactly one document of no tokens, and it has a row too.",
    reread="01_task#task-all-documents",
)
def _(n_words, n_classes, max_length):
    return documents_of(n_words, range(1, max_length + 1)) * (n_classes - 1)


@question.variant
def _(n_words, n_classes, max_length):
    return documents_of(n_words, range(1, max_length + 1)) * n_classes


@question.mistake(
    "The longest documents are left out",
    "You stop one length too soon. Documents of exactly `max_length` tokens are included.",
)
def _(n_words, n_classes, max_length):
    return documents_of(n_words, range(max_length)) * (n_classes - 1)


@question.variant
def _(n_words, n_classes, max_length):
    return documents_of(n_words, range(max_length)) * n_classes


@question.variant
def _(n_words, n_classes, max_length):
    return documents_of(n_words, range(1, max_length)) * (n_classes - 1)


@question.mistake(
    "Rows instead of parameters",
    "You return the number of rows. Each row is a distribution with parameters of its own.",
    reread="02_tabular_cpds#tabular-cpd",
)
def _(n_words, n_classes, max_length):
    return documents_of(n_words, range(max_length + 1))


@question.mistake(
    "Documents are not counted as sequences",
    """Your number of documents of each length is wrong. Every position can hold any of the V
    words, whatever the others hold, so one more token multiplies the number by V.""",
    reread="01_task#task-all-documents",
)
def _(n_words, n_classes, max_length):
    return sum(n**n_words for n in range(max_length + 1)) * (n_classes - 1)


@question.variant
def _(n_words, n_classes, max_length):
    return comb(n_words + max_length, max_length) * (n_classes - 1)


@question.variant
def _(n_words, n_classes, max_length):
    return sum(n_words * n for n in range(max_length + 1)) * (n_classes - 1)


@question.variant
def _(n_words, n_classes, max_length):
    return sum(n_words * n or 1 for n in range(max_length + 1)) * (n_classes - 1)


@question.variant(count=[comb, perm])
def _(n_words, n_classes, max_length, count):
    return sum(count(n_words, n) for n in range(max_length + 1)) * (n_classes - 1)


@question.variant
def _(n_words, n_classes, max_length):
    return n_words * max_length * (n_classes - 1)


@question.mistake(
    "^ used for a power",
    "Your results are those of `^`, which in Python combines bits. A power is written `**`.",
)
def _(n_words, n_classes, max_length):
    return sum(n_words ^ length for length in range(max_length + 1)) * (n_classes - 1)


@question.mistake(
    "Shorter documents are padded with a blank",
    """You count as if a blank were one more word. A blank could then stand anywhere, so "good _"
    and "_ good" would be two rows for one document. Count each length separately.""",
)
def _(n_words, n_classes, max_length):
    return (n_words + 1) ** max_length * (n_classes - 1)


@question.variant
def _(n_words, n_classes, max_length):
    return (n_words + 1) ** max_length * n_classes


@question.mistake(
    "Floats lose the last digits",
    """Your formula is right, but a float keeps only about 16 digits, and `/` always makes one.
    Python's integers are exact at any size.""",
)
def _(n_words, n_classes, max_length):
    return float(documents_of(n_words, range(max_length + 1)) * (n_classes - 1))


@question.mistake(
    "The count overflows",
    """You are right on small tables. numpy's integers have 64 bits, and wrap round without warning
    above about 9 × 10¹⁸. Python's own integers have no limit.""",
)
def _(n_words, n_classes, max_length):
    rows = (n_words ** np.arange(max_length + 1)).sum(keepdims=True)
    return OneOf([int(rows[0]) * (n_classes - 1), (rows * (n_classes - 1))[0]])


@question.variant
def _(n_words, n_classes, max_length):
    return sum((n_words ** np.arange(max_length + 1)).tolist()) * (n_classes - 1)


@question.mistake(
    "The constraint is put on the words",
    """You take 1 off the number of words. What sums to 1 is each row, over its K classes, and all V
    words can stand at every position.""",
)
def _(n_words, n_classes, max_length):
    return documents_of(n_words - 1, range(max_length + 1)) * (n_classes - 1)


@question.variant
def _(n_words, n_classes, max_length):
    return documents_of(n_words - 1, range(max_length + 1)) * n_classes


@question.mistake(
    "One constraint for each length",
    """You take off one parameter for each length, as for a joint distribution. It is each row that
    sums to 1, and there is a row for every document.""",
)
def _(n_words, n_classes, max_length):
    return documents_of(n_words, range(max_length + 1)) * n_classes - (max_length + 1)


# 4. table_coverage

question = rubric.question(
    "table_coverage", reread="02_tabular_cpds#tabular-coverage", off_limits=[TabularCPD]
)
question.hints(
    """A set forgets order and repeats. This code uses sets at two levels: for the tokens of a
    document, and for the collection of held-out documents. At each level, ask whether what is
    forgotten matters.""",
    [
        "Keep each training document in a form that remembers its tokens' order and repeats.",
        """Go through every entry of `held_out`, even one that has come before, and ask whether it
        is among the training documents.""",
        "Divide the number that are by the number of entries in `held_out`.",
    ],
)


@question.worked(
    [["so", "good"], ["dull"]], [["dull"], ["good", "so"], ["dull"], ["so", "so", "good"]]
)
def _(train, held_out):
    for document in held_out:
        yield f"Is “{' '.join(document)}” a training document?", document in train
    yield "The entries that are covered", (covered := sum(each in train for each in held_out))
    yield "All the entries", len(held_out)
    yield "The share", covered / len(held_out)


@question.cases("documents that occur several times", points=1)
def _(rng):
    a, b, c, d = rng.choice(WORDS, 4, replace=False).tolist()
    held_out = [[a, b]] * rng.integers(3, 6) + [[d]] * rng.integers(1, 3)
    return shuffled(rng, [[a, b], [c], [a, b]]), shuffled(rng, held_out)


@question.cases("the same words in another document", points=2, count=10)
def _(rng):
    a, b, c, d = rng.choice(WORDS, 4, replace=False).tolist()
    others = shuffled(rng, [[c], [a], [a, b, d], [], [a + b], [a.title(), b]])[: rng.integers(2, 7)]
    train = [[a, b], [c], [d, c], []][: rng.integers(3, 5)]
    others += [[c, c]] * rng.integers(1, 3)
    return shuffled(rng, train), shuffled(rng, [[a, b], [b, a], *others])


def covered(train, held_out, key=tuple):
    rows = set(map(key, train))
    return np.mean([key(document) in rows for document in held_out])


def distinct(documents, key=tuple):
    return set(map(key, documents))


@question.mistake(
    "Both faults are still there",
    """This behaves like the code that you were given. A set forgets order and repeats. Ask what
    is lost by making a set of one document's tokens, and what by making a set of documents.""",
)
def _(train, held_out):
    return covered(train, distinct(held_out, frozenset), frozenset)


@question.mistake(
    "Documents are compared as sets of words",
    """Every held-out document now counts, which mends one fault. But you take "not bad", "bad not"
    and "not bad bad" for one context. The whole sequence of tokens must match.""",
)
def _(train, held_out):
    return covered(train, held_out, frozenset)


@question.mistake(
    "The order of the tokens is ignored",
    'You take "not bad" and "bad not" for one context. The tokens must match in their order.',
)
def _(train, held_out):
    return covered(train, held_out, lambda document: tuple(sorted(document)))


@question.variant
def _(train, held_out):
    rows = [sorted(document) for document in train]
    return np.mean([list(x) in rows for x in {tuple(sorted(each)) for each in held_out}])


@question.mistake(
    "Repeated documents count once",
    """You compare whole sequences, which mends one fault. But a held-out document that occurs
    five times is five occasions on which we need an answer, and you count it once.""",
)
def _(train, held_out):
    return covered(train, distinct(held_out))


@question.mistake(
    "Repeats count on one side of the division only",
    """One part of your fraction counts different documents, and the other counts all of them.
    Every held-out document counts, repeats included, both above and below the line.""",
)
def _(train, held_out):
    return len(distinct(train) & distinct(held_out)) / len(held_out)


@question.variant
def _(train, held_out):
    return sum(document in train for document in held_out) / len(distinct(held_out))


@question.variant
def _(train, held_out):
    return len(distinct(train, frozenset) & distinct(held_out, frozenset)) / len(held_out)


@question.mistake(
    "A share of the training documents",
    """You measure against the training documents. Coverage asks how often the table can answer,
    so it is a share of the held-out ones.""",
)
def _(train, held_out):
    return covered(held_out, train)


@question.variant
def _(train, held_out):
    return sum(document in train for document in held_out) / len(train)


@question.mistake(
    "Every match is counted",
    """A held-out document counts once for each copy of it in `train`. The bracket is 1 or 0: the
    table has a row for the document or it has none.""",
)
def _(train, held_out):
    return np.mean([train.count(document) for document in held_out])


@question.mistake(
    "Words instead of documents",
    """You ask whether the words were seen in training. The table needs the whole document, and
    familiar words in a new arrangement have no row.""",
    reread="02_tabular_cpds#tabular-way-out",
)
def _(train, held_out):
    return np.mean([any(word in x for x in train) for document in held_out for word in document])


@question.variant
def _(train, held_out):
    return np.mean([set(document) <= set().union(*train) for document in held_out])


@question.mistake(
    "A count instead of a share",
    "You return how many held-out documents have a row. Coverage is their share of all of them.",
)
def _(train, held_out):
    return sum(document in train for document in held_out)


@question.mistake(
    "Tokens are run together",
    """You join the tokens with nothing between them, so the documents "not able" and "no table"
    become one context. Keep the tokens apart.""",
)
def _(train, held_out):
    return covered(train, held_out, "".join)


@question.mistake(
    "Part of a document is enough",
    """You count a held-out document that is only part of a training document, or that agrees with
    one until the shorter ends. The two must be equal from end to end.""",
)
def _(train, held_out):
    return np.mean([any(" ".join(x) in " ".join(row) for row in train) for x in held_out])


@question.variant
def _(train, held_out):
    return np.mean([any(x[: len(row)] == row[: len(x)] for row in train) for x in held_out])


@question.variant
def _(train, held_out):
    return np.mean([any(x == row[: len(x)] for row in train) for x in held_out])


@question.mistake(
    "The share that is not covered",
    """You return the share of held-out documents that have no row. Coverage is the share that have
    one.""",
)
def _(train, held_out):
    return 1 - covered(train, held_out)


@question.mistake(
    "Empty documents are treated apart",
    """You skip empty documents, or never count them as covered. The empty document is a context
    like any other.""",
)
def _(train, held_out):
    return covered(train, [x for x in held_out if x])


@question.variant
def _(train, held_out):
    return covered([x for x in train if x], held_out)


@question.mistake(
    "Documents are compared by position",
    """You compare each held-out document only with the training document at the same position. It
    is covered if it equals any of them.""",
)
def _(train, held_out):
    return sum(a == b for a, b in zip(train, held_out, strict=False)) / len(held_out)


@question.mistake(
    "Repeated tokens are dropped",
    """You take "fun fun" and "fun" for one context. The whole sequence of tokens must match,
    repeats included.""",
)
def _(train, held_out):
    return covered(train, held_out, lambda document: tuple(dict.fromkeys(document)))


# 5. back_off_row

question = rubric.question("back_off_row", reread="02_tabular_cpds#tabular-dilemma")
question.hints(
    """There are two jobs: choose the opening, and then count and divide as in question 2. A longer
    opening can only lose training documents, so the longest one that still has enough is well
    defined.""",
    [
        "Start with the whole document as the opening.",
        "Collect the labels of the training documents whose first tokens are exactly that opening.",
        """If there are fewer than `min_count`, drop the opening's last token and collect again. The
        empty opening matches everything.""",
        """For each class in the order given, divide its number among the collected labels by the
        number collected.""",
    ],
)


@question.worked(
    [["so", "good"], ["so", "dull"], ["so"], ["good"]],
    ["pos", "neg", "pos", "pos"],
    ["so", "good"],
    ["neg", "pos"],
    2,
)
def _(train, labels, document, classes, min_count):
    for end in range(len(document), -1, -1):
        opening = document[:end]
        found = [y for x, y in zip(train, labels, strict=True) if x[:end] == opening]
        yield f"The labels of those that begin “{' '.join(opening)}”", found
        yield "Are there enough?", len(found) >= min_count
        if len(found) >= min_count:
            break
    yield "How many of them each class has", [found.count(k) for k in classes]
    yield "As shares", [found.count(k) / len(found) for k in classes]


def family(rng):
    """Eight documents, of which 5, 3 and 2 begin with the first 1, 2 and 3 of four words.

    The fourth word is a longer form of one of the others.
    """
    a, b, c = rng.choice(WORDS, 3, replace=False).tolist()
    d = f"{rng.choice([a, b, c])}s"
    train = shuffled(rng, [[a, b, c], [a, b, c], [a, b, d], [a], [a, d, c], [d, a, b], [c, b], []])
    classes = unsorted_classes(rng)[: rng.integers(2, 5)]
    labels = shuffled(rng, [*classes[:2], *rng.choice(classes, 6).tolist()])
    return train, labels, [a, b, c, d], classes


@question.cases("part of the document is used", points=2, count=8)
def _(rng):
    train, labels, words, classes = family(rng)
    document = [words[:3], words, [*words[:3], words[0]]][rng.integers(3)]
    return train, labels, document, classes, rng.integers(3, 6)


@question.cases("all of the document is used", points=1)
def _(rng):
    train, labels, words, classes = family(rng)
    return train, labels, words[: rng.integers(1, 4)], classes, rng.integers(1, 3)


@question.cases("only the empty opening is common enough", points=1)
def _(rng):
    train, labels, words, classes = family(rng)
    return (
        train,
        labels,
        *[(words[1:], classes, 2), (words, classes, 8), ([], classes, 2)][rng.integers(3)],
    )


def begins(x, opening):
    return x[: len(opening)] == opening


def voters(train, labels, document, min_count, lengths=None, matches=begins):
    """The labels behind the first of these lengths of opening that has enough of them."""
    for length in range(len(document), -1, -1) if lengths is None else lengths:
        found = [y for x, y in pairs(train, labels) if matches(x, document[:length])]
        if len(found) >= min_count:
            return found
    return labels


def row(found, classes, total=None):
    return [found.count(label) / (total or len(found)) for label in classes]


@question.mistake(
    "The shortest opening is used",
    """You take the first opening that is common enough, starting from the short end. Short ones
    nearly always are, and say least. The search is for the longest.""",
)
def _(train, labels, document, classes, min_count):
    return row(voters(train, labels, document, min_count, [1]), classes)


@question.variant
def _(train, labels, document, classes, min_count):
    return row(labels, classes)


@question.mistake(
    "min_count is ignored",
    """You use the longest opening that was seen at all. A row that rests on too few examples is
    unreliable, so keep shortening until `min_count` documents share the opening.""",
    reread="02_tabular_cpds#tabular-few-examples",
)
def _(train, labels, document, classes, min_count):
    return row(voters(train, labels, document, 1), classes)


@question.mistake(
    "Exactly min_count is not enough",
    "You pass over an opening that exactly `min_count` documents share. That many will do.",
)
def _(train, labels, document, classes, min_count):
    return row(voters(train, labels, document, min_count + 1), classes)


@question.mistake(
    "The threshold is applied to one class",
    """You wait until a single class has `min_count` documents. A row rests on all the documents
    that share the opening, whatever their labels.""",
)
def _(train, labels, document, classes, min_count):
    for length in range(len(document), 0, -1):
        found = [y for x, y in pairs(train, labels) if begins(x, document[:length])]
        if any(found.count(label) >= min_count for label in classes):
            return row(found, classes)
    return row(labels, classes)


@question.mistake(
    "The whole document is never tried",
    "Your longest opening leaves out the last token. The whole document is an opening too.",
)
def _(train, labels, document, classes, min_count):
    return row(voters(train, labels, document[:-1], min_count), classes)


@question.mistake(
    "The empty opening is never tried",
    """You have no row when even the first token is too rare. One opening is left, the empty one,
    and every training document begins with it.""",
)
def _(train, labels, document, classes, min_count):
    found = voters(train, labels, document, min_count)
    if len(found) < len(labels):
        return row(found, classes)
    return OneOf([None, [0] * len(classes), [1 / len(classes)] * len(classes)])


@question.mistake(
    "Training documents must equal the opening",
    """You count only the training documents that end where the opening ends. Any document that
    begins with it counts, however it goes on.""",
)
def _(train, labels, document, classes, min_count):
    return row(voters(train, labels, document, min_count, matches=list.__eq__), classes)


@question.variant
def _(train, labels, document, classes, min_count):
    found = voters(train, labels, document, min_count, matches=list.__eq__)
    return row(found, classes) if len(found) < len(labels) else None


@question.mistake(
    "The opening may stand anywhere",
    """You count training documents that hold the opening's words in any place. They must begin
    with those words, in that order.""",
)
def _(train, labels, document, classes, min_count):
    def holds(x, opening):
        return set(opening) <= set(x)

    return row(voters(train, labels, document, min_count, matches=holds), classes)


@question.variant
def _(train, labels, document, classes, min_count):
    def holds(x, opening):
        return " ".join(opening) in " ".join(x)

    return row(voters(train, labels, document, min_count, matches=holds), classes)


@question.mistake(
    "Short training documents match long openings",
    """You count a training document that agrees with the opening and then ends too soon, as `zip`
    would. To begin with an opening, a document must hold all of it.""",
)
def _(train, labels, document, classes, min_count):
    def agrees(x, opening):
        return begins(x, opening) or begins(opening, x)

    return row(voters(train, labels, document, min_count, matches=agrees), classes)


@question.mistake(
    "The wrong denominator",
    """You find the right documents and count their labels, but the row does not sum to 1. Divide
    by the number of training documents that begin with the opening.""",
    reread="02_tabular_cpds#tabular-estimate",
)
def _(train, labels, document, classes, min_count):
    return row(voters(train, labels, document, min_count), classes, len(labels))


@question.variant
def _(train, labels, document, classes, min_count):
    return row(voters(train, labels, document, min_count), classes, min_count)


@question.variant
def _(train, labels, document, classes, min_count):
    return row(voters(train, labels, document, min_count), classes, 1)


@question.mistake(
    "The classes are sorted",
    "Your shares are right, but in the sorted order of the labels. Keep the order of `classes`.",
    reread="02_tabular_cpds#tabular-cpd",
)
def _(train, labels, document, classes, min_count):
    return row(voters(train, labels, document, min_count), sorted(classes))


@question.mistake(
    "Openings are compared as strings",
    """You join the tokens and compare characters, so a document that begins with "nothing" is taken
    to begin with "not". Compare whole tokens.""",
)
def _(train, labels, document, classes, min_count):
    def starts(x, opening):
        return " ".join(x).startswith(" ".join(opening))

    return row(voters(train, labels, document, min_count, matches=starts), classes)


@question.mistake(
    "Only the opening's last token is compared",
    """You count training documents that have the right token at one position, whatever comes before
    it. All the tokens of the opening must match.""",
)
def _(train, labels, document, classes, min_count):
    def agrees(x, opening):
        return not opening or x[len(opening) - 1 : len(opening)] == opening[-1:]

    return row(voters(train, labels, document, min_count, matches=agrees), classes)


@question.mistake(
    "Copies of a document count once",
    """You keep one label for each different training document, as a dict from document to label
    does. A document that occurs twice counts twice.""",
)
def _(train, labels, document, classes, min_count):
    label_of = dict(pairs(map(tuple, train), labels))
    return row(
        voters(list(map(list, label_of)), [*label_of.values()], document, min_count), classes
    )


@question.mistake(
    "The document is shortened from the front",
    """You back off by dropping the first tokens, which leaves an ending. An opening keeps the first
    tokens and loses the last.""",
)
def _(train, labels, document, classes, min_count):
    endings = [document[start:] for start in range(len(document) + 1)]
    found = ([y for x, y in pairs(train, labels) if begins(x, ending)] for ending in endings)
    return row(next(each for each in found if len(each) >= min_count), classes)


@question.mistake(
    "Backing off takes a single step",
    """When the whole document is too rare, you go straight to all the training data. Try each
    shorter opening on the way.""",
)
def _(train, labels, document, classes, min_count):
    return row(voters(train, labels, document, min_count, [len(document)]), classes)


@question.mistake(
    "Labels that were not found have no entry",
    """Your shares are right, but there are too few. The row has an entry for every class, with a 0
    where none of the documents has that label.""",
)
def _(train, labels, document, classes, min_count):
    return [share for share in row(voters(train, labels, document, min_count), classes) if share]


rubric.written(
    "two_kinds_of_nothing",
    points=2,
    good_answer=[
        """The seen context gives 0/6, a true 0 in a valid row. The unseen one gives 0/0, which is
        undefined: the data says nothing.""",
        """Calling it 0 makes every level 0, so the row sums to 0. That is no distribution, and no
        decision can rest on it.""",
    ],
)
rubric.written(
    "limits_of_backing_off",
    points=2,
    good_answer=[
        """A row from very few examples often holds one label by chance, and gives the other
        probability 0. More examples for each row make that rare.""",
        """Only very short openings are common enough to be used. They say little about the label,
        and the telling words later in the sentence are ignored.""",
    ],
)
