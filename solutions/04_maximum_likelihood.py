"""The rubric of set 4."""

import math
from collections import Counter

import numpy as np

from textbook_lib import BagOfWords, BernoulliNaiveBayes, NaiveBayes
from textbook_lib.grading import OneOf, Rubric, shares, unsorted_choice

rubric = Rubric(version=1)
WORDS = ["good", "bad", "plot", "fun", "dull", "cast", "film", "not"]
SMALL = (1e-8, 1e-9, 1e-10, 1e-12, 1e-15)  # what people add to keep clear of 0


def some_classes(rng, k):
    names = ["pos", "neg", "spam", "not spam"] if rng.random() < 0.6 else [0, 1, 2, 10]
    return unsorted_choice(rng, names, k)


def unbalanced(rng, classes, least=1):
    """Shuffled labels, with a different number of each class."""
    sizes = least + rng.permutation(len(classes))
    return rng.permutation(np.repeat(classes, sizes)).tolist()


# 1. count_classes

question = rubric.question(
    "count_classes",
    reread="04_maximum_likelihood#mle-class-counts",
    off_limits=[NaiveBayes, BernoulliNaiveBayes],
)
question.hints(
    """Let `classes` lead, and not the labels. The result has one place for each class, in that
    order, whether or not any document has it.""",
    [
        "Go through `classes` in order.",
        "For each, count the labels that equal it. That may be 0.",
        "Collect the counts in a list. They should add up to the number of documents.",
    ],
)


@question.worked(["ham", "spam", "ham"], ["spam", "news", "ham"])
def _(labels, classes):
    for k in classes:
        yield f"Which labels are “{k}”?", [label == k for label in labels]
    yield "How many, for each class", [labels.count(k) for k in classes]


@question.cases("every class occurs", points=1)
def _(rng):
    classes = some_classes(rng, rng.integers(2, 5))
    return unbalanced(rng, classes, rng.integers(1, 3)), classes


@question.cases("some classes have no documents", points=1, count=8)
def _(rng):
    classes = some_classes(rng, 4)
    present = [[1, 2], [0, 3], [0, 1, 2], [1, 2, 3], [1]][rng.integers(5)]
    return unbalanced(rng, [classes[k] for k in present]), classes


def tally(labels, classes):
    return np.array([labels.count(label) for label in classes])


@question.mistake(
    "The counts are in sorted order",
    """Your counts follow the sorted labels, as those of `np.unique` do. Entry k belongs to
    `classes[k]`, in the order given, and a class with no documents has an entry too.""",
)
def _(labels, classes):
    return tally(labels, sorted(set(labels)))


@question.variant
def _(labels, classes):
    return tally(labels, sorted(classes))


@question.mistake(
    "The data decides the order",
    """Your counts are in an order that comes from `labels`, as a `Counter`'s are. Shuffling the
    documents must change nothing, so take the order from `classes`.""",
)
def _(labels, classes):
    return list(Counter(labels).values())


@question.variant
def _(labels, classes):
    return [n for _, n in Counter(labels).most_common()]


@question.mistake(
    "A class with no documents is not handled",
    """You are right when every class occurs. A class that does not occur still has its place in
    the result, with a count of 0.""",
)
def _(labels, classes):
    return tally(labels, [label for label in classes if label in labels])


@question.variant
def _(labels, classes):
    return np.maximum(1, tally(labels, classes))


@question.variant
def _(labels, classes):
    return [dict(Counter(labels))[label] for label in classes]


@question.variant
def _(labels, classes):
    return [Counter(labels).get(label) for label in classes]


@question.mistake(
    "Shares instead of counts",
    "You divide by the number of documents, which gives the prior. Here, return the counts.",
)
def _(labels, classes):
    return shares(tally(labels, classes))


@question.mistake(
    "A class never counts more than once",
    "You record only whether each class occurs. The sum adds 1 for every document with that label.",
)
def _(labels, classes):
    return np.minimum(1, tally(labels, classes))


@question.mistake(
    "A dict instead of a list",
    "Your counts are right, but they are in a dict. Return K numbers, in the order of `classes`.",
)
def _(labels, classes):
    return OneOf([Counter(labels), {label: labels.count(label) for label in classes}])


@question.mistake(
    "Positions are counted instead of labels",
    """You count how often the numbers 0, 1, 2 and so on occur among the labels. Those are
    positions in `classes`. The labels to look for are its entries.""",
)
def _(labels, classes):
    return tally(labels, range(len(classes)))


@question.mistake(
    "Empty classes at the end are lost",
    """Your result stops at the last class that occurs, as that of `np.bincount` does unless you
    give it a length. There must be K counts, even if the last are 0.""",
)
def _(labels, classes):
    return np.trim_zeros(tally(labels, classes), "b")


@question.mistake(
    "Labels are matched by substring",
    """You find "spam" inside "not spam", or 1 inside 10. Compare whole labels for equality.""",
)
def _(labels, classes):
    return [sum(str(label) in str(y) for y in labels) for label in classes]


@question.mistake(
    "Every count is off by one",
    """Every class that occurs has 1 too many or too few. A count starts at 0, and the first
    document of a class adds 1 like any other.""",
)
def _(labels, classes):
    return tally(labels, classes) + 1


@question.variant
def _(labels, classes):
    return np.maximum(0, tally(labels, classes) - 1)


# 2. count_words

question = rubric.question(
    "count_words",
    reread="04_maximum_likelihood#mle-word-counts",
    off_limits=[BagOfWords, NaiveBayes, BernoulliNaiveBayes],
)
question.hints(
    """Every token adds 1 to exactly one cell of the table. Its document's label picks the row, and
    the word picks the column.""",
    [
        "Make a table of zeros, with a separate row for each class and a column for each word.",
        "Go through the documents and their labels side by side, and find the label's row.",
        """For each token of the document, repeats included, find the word's column and add 1 to
        that cell.""",
    ],
)


@question.worked(
    [["fun", "fun"], ["dull", "fun"], ["fun"]],
    ["pos", "neg", "pos"],
    ["neg", "pos"],
    ["fun", "cast", "dull"],
)
def _(documents, labels, classes, vocabulary):
    yield "The table at the start", (table := np.zeros((len(classes), len(vocabulary)), int))
    for tokens, label in zip(documents, labels, strict=True):
        row = classes.index(label)
        table[row] += [tokens.count(word) for word in vocabulary]
        yield f"After “{' '.join(tokens)}” is added to row {row}", table


@question.cases("no word is repeated within a document", points=1, count=5)
def _(rng):
    word = str(rng.choice(WORDS))
    classes, vocabulary = (
        some_classes(rng, 2),
        unsorted_choice(rng, [word, f"{word}s", f"un{word}"], 3),
    )
    labels = unbalanced(rng, classes)
    return [unsorted_choice(rng, vocabulary, 2) for _ in labels], labels, classes, vocabulary


@question.cases("repeated words", points=2, count=5)
def _(rng):
    classes, vocabulary = some_classes(rng, 2), unsorted_choice(rng, WORDS, rng.integers(3, 5))
    labels = unbalanced(rng, classes, rng.integers(1, 3))
    documents = [rng.choice(vocabulary, rng.integers(1, 4)).tolist() for _ in labels]
    return [[*x, x[0]] for x in documents], labels, classes, vocabulary


@question.cases("empty documents and classes, copies and unused words", points=1)
def _(rng):
    classes, vocabulary = some_classes(rng, rng.integers(3, 5)), unsorted_choice(rng, WORDS, 4)
    a, b, c, _ = rng.permutation(vocabulary).tolist()
    labels = [classes[k] for k in rng.permutation(len(classes))[[0, 1, 2, 0, 0]]]
    return [[a, b], [a, b], [], [c, a, c], [a, b]], labels, classes, vocabulary


def by_class(items, labels, classes):
    return [[x for x, y in zip(items, labels, strict=True) if y == label] for label in classes]


def table(documents, labels, classes, vocabulary, count=list.count, combine=sum):
    groups = by_class(documents, labels, classes)
    return np.array([[combine([count(x, v) for x in xs]) for v in vocabulary] for xs in groups])


@question.mistake(
    "Documents are counted instead of tokens",
    """A word adds only 1 for each document that holds it. The inner sum runs over positions, so a
    word that stands there twice adds 2.""",
)
def _(documents, labels, classes, vocabulary):
    return table(documents, labels, classes, vocabulary, count=list.__contains__)


@question.mistake(
    "Repeats are counted too often",
    """A word that stands twice in a document adds 4. You visit every token, and add its word's
    whole count each time. Each token adds 1.""",
)
def _(documents, labels, classes, vocabulary):
    return table(documents, labels, classes, vocabulary, count=lambda x, v: x.count(v) ** 2)


@question.mistake(
    "Counts are overwritten",
    """Each entry holds what a single document or token put there. A count is the total over all
    the documents of the class, so each must add to what is there already.""",
)
def _(documents, labels, classes, vocabulary):
    return table(documents, labels, classes, vocabulary, combine=lambda ns: sum(ns[-1:]))


@question.variant
def _(documents, labels, classes, vocabulary):
    def last_seen(ns):
        return next((n for n in ns[::-1] if n), 0)

    return table(documents, labels, classes, vocabulary, combine=last_seen)


@question.variant
def _(documents, labels, classes, vocabulary):
    return table(documents, labels, classes, vocabulary, combine=any)


@question.mistake(
    "All classes share one row",
    """Every row holds the counts of the whole corpus. Either the label is not looked at, or the
    rows are one object, as in `[[0] * V] * K`. A token counts only for its document's class.""",
)
def _(documents, labels, classes, vocabulary):
    return [table(documents, labels, classes, vocabulary).sum(axis=0)] * len(classes)


@question.mistake(
    "Counts are carried from class to class",
    "Your first row is right, and each later one includes those before it. Start each class at 0.",
)
def _(documents, labels, classes, vocabulary):
    return table(documents, labels, classes, vocabulary).cumsum(axis=0)


@question.mistake(
    "A vocabulary per class",
    """A row holds only the words that its class has seen. All classes share one vocabulary, so
    that a column means the same word in every row. A missing word has the count 0.""",
    reread="04_maximum_likelihood#mle-worked-example",
)
def _(documents, labels, classes, vocabulary):
    return [row[row > 0] for row in table(documents, labels, classes, vocabulary)]


@question.variant
def _(documents, labels, classes, vocabulary):
    groups = by_class(documents, labels, classes)
    return [list(Counter(word for x in xs for word in x).values()) for xs in groups]


@question.mistake(
    "Rows or columns are in another order",
    """You count correctly, but arrange the table in an order of your own. The rows must follow
    `classes` and the columns `vocabulary`, as they were given.""",
)
def _(documents, labels, classes, vocabulary):
    return OneOf(
        table(documents, labels, rows, columns)
        for rows, columns in [
            (sorted(classes), vocabulary),
            (classes, sorted(vocabulary)),
            (sorted(classes), sorted(vocabulary)),
        ]
    )


@question.variant
def _(documents, labels, classes, vocabulary):
    return table(documents, labels, list(dict.fromkeys(labels)), vocabulary)


@question.mistake(
    "Copies of a document share a label",
    """When a document occurs twice, you give both copies the label of the first, as `index` would.
    Each document goes with the label at its own position.""",
)
def _(documents, labels, classes, vocabulary):
    first = [labels[documents.index(x)] for x in documents]
    return table(documents, first, classes, vocabulary)


@question.mistake(
    "A row for each document",
    "You stop after the first stage, with a row for each document. Add up the rows of each class.",
    reread="04_maximum_likelihood#mle-worked-example",
)
def _(documents, labels, classes, vocabulary):
    return [[x.count(word) for word in vocabulary] for x in documents]


@question.mistake(
    "Probabilities instead of counts",
    "You divide each row by its total. That is the next question: here, return the counts.",
)
def _(documents, labels, classes, vocabulary):
    return shares(table(documents, labels, classes, vocabulary))


@question.mistake(
    "Parts of words are counted",
    """You search within strings, and so find "fun" inside "unfunny". Compare whole tokens.""",
)
def _(documents, labels, classes, vocabulary):
    return table(documents, labels, classes, vocabulary, count=lambda x, v: " ".join(x).count(v))


@question.mistake(
    "A class with no tokens has no row",
    """You are right when every class has some tokens. One that has none still has its place in the
    table, as a row of zeros.""",
)
def _(documents, labels, classes, vocabulary):
    return table(documents, labels, [k for k in classes if k in labels], vocabulary)


@question.variant
def _(documents, labels, classes, vocabulary):
    return [row for row in table(documents, labels, classes, vocabulary) if row.any()]


@question.mistake(
    "Unused words have no column",
    """You take the columns from the documents. Every word of `vocabulary` has one, even if it never
    occurs.""",
)
def _(documents, labels, classes, vocabulary):
    return table(
        documents, labels, classes, [v for v in vocabulary if any(v in x for x in documents)]
    )


@question.variant
def _(documents, labels, classes, vocabulary):
    return table(documents, labels, classes, sorted(set().union(*documents)))


@question.mistake(
    "Copies of a document count once",
    """A document that occurs twice is counted only once, as happens with a set or a dict of
    documents. Every entry of `documents` counts.""",
)
def _(documents, labels, classes, vocabulary):
    label_of = dict(zip(map(tuple, documents), labels, strict=True))
    return table(list(map(list, label_of)), list(label_of.values()), classes, vocabulary)


@question.variant
def _(documents, labels, classes, vocabulary):
    kept = set(zip(map(tuple, documents), labels, strict=True))
    return table([list(x) for x, _ in kept], [y for _, y in kept], classes, vocabulary)


@question.mistake(
    "The counts start at 1",
    """Every entry is 1 too large. These are the plain counts, so a word that a class never uses has
    0.""",
)
def _(documents, labels, classes, vocabulary):
    return table(documents, labels, classes, vocabulary) + 1


# 3. estimate_tables

question = rubric.question(
    "estimate_tables",
    reread="04_maximum_likelihood#mle-word-tables",
    off_limits=[NaiveBayes, BernoulliNaiveBayes],
)
question.hints(
    """Each estimate is a count over the number of chances that the thing had to happen. A class is
    drawn once for each document, and a word once for each token. With one-word documents those
    numbers are the same, which hid both faults.""",
    [
        """For the prior, divide each class's documents by all the documents. See what the code
        counts there.""",
        "Find the number of tokens in each class, from its row of `word_counts`.",
        """For the word tables, divide each row by that number. See what the code divides by: do its
        rows sum to 1?""",
    ],
)


@question.worked(np.array([1, 3]), np.array([[6, 4], [1, 4]]))
def _(class_counts, word_counts):
    yield "All the documents", class_counts.sum()
    yield "Each class's share of them", (prior := class_counts / class_counts.sum())
    yield "The tokens of each class", (tokens := word_counts.sum(axis=1))
    yield "Each row, divided by its tokens", (table := word_counts / tokens[:, None])
    yield "The pair", (prior, table)


def counts(rng, k, v, zeros=False):
    """Class and word counts, in which the classes differ in size and in mean length."""
    while True:
        class_counts = rng.choice(np.arange(1, 8), k, replace=False)
        word_counts = rng.integers(1, 10, (k, v))
        if zeros:
            word_counts[range(k), rng.permutation(v)[:k]] = 0
        totals = word_counts.sum(axis=1)
        if len(set(totals)) == len(set(totals / class_counts)) == k:
            return class_counts, word_counts


@question.cases("more words than classes", points=2, count=5)
def _(rng):
    return counts(rng, 2, rng.integers(3, 5), zeros=True)


@question.cases("as many classes as words, or more", points=1)
def _(rng):
    k, v = [(2, 2), (3, 3), (3, 3), (4, 3)][rng.integers(4)]
    class_counts, word_counts = counts(rng, k, v)
    word_counts[:, rng.integers(v)] *= v == 2 or rng.integers(2)  # a word that no class uses
    return class_counts, word_counts


def token_shares(word_counts):
    return shares(word_counts.sum(axis=1))


@question.mistake(
    "Both faults are still there",
    """This behaves like the code that you were given. The model draws a class once for each
    document, and a word once for each token. Which of the two should each table count?""",
)
def _(class_counts, word_counts):
    return token_shares(word_counts), word_counts / class_counts[:, np.newaxis]


@question.mistake(
    "The prior counts tokens",
    """Your word tables are right, which mends one fault. But your prior is each class's share of
    the tokens, so a class gains by having wordy writers. A class is drawn once per document.""",
    reread="04_maximum_likelihood#mle-prior",
)
def _(class_counts, word_counts):
    return token_shares(word_counts), shares(word_counts)


@question.mistake(
    "Word counts are divided by documents",
    """Your prior is right, which mends one fault. But you divide the word counts by a number of
    documents, so the rows do not sum to 1. A word is drawn once per token.""",
)
def _(class_counts, word_counts):
    return shares(class_counts), word_counts / class_counts[:, np.newaxis]


@question.variant
def _(class_counts, word_counts):
    return shares(class_counts), word_counts / class_counts


@question.variant
def _(class_counts, word_counts):
    return shares(class_counts), word_counts / class_counts.sum()


def with_either_prior(class_counts, word_counts, word_table):
    return [OneOf([shares(class_counts), token_shares(word_counts)]), word_table]


@question.mistake(
    "Totals taken over classes",
    """You divide by each word's total over the classes, which conditions the wrong way round. A
    word table is a distribution over words, so it is each row that must sum to 1.""",
)
def _(class_counts, word_counts):
    return with_either_prior(class_counts, word_counts, shares(word_counts, 0))


@question.mistake(
    "One total for all classes",
    """You divide by the tokens of all classes together. Each class has a distribution of its own,
    so each row is divided by its own total.""",
)
def _(class_counts, word_counts):
    return with_either_prior(class_counts, word_counts, shares(word_counts, None))


@question.mistake(
    "The row totals are laid along the columns",
    """You have the right totals, but numpy matches a flat array with the columns, so column k is
    divided by the total of row k. Give the totals the shape K × 1.""",
)
def _(class_counts, word_counts):
    return with_either_prior(class_counts, word_counts, word_counts / word_counts.sum(axis=1))


@question.mistake(
    "Word counts are divided by types",
    """You divide by a number of different words. The total of a class counts its tokens, repeats
    included.""",
)
def _(class_counts, word_counts):
    return shares(class_counts), word_counts / (word_counts > 0).sum(axis=1, keepdims=True)


@question.variant
def _(class_counts, word_counts):
    return shares(class_counts), word_counts / word_counts.shape[1]


@question.mistake(
    "The prior is not divided by the documents",
    """Your word tables are right. Your prior starts from the right counts but does not sum to 1:
    they must be divided by their own total, the number of documents.""",
    reread="04_maximum_likelihood#mle-prior",
)
def _(class_counts, word_counts):
    totals = [word_counts.sum(), len(class_counts), word_counts.sum(axis=1), 1]
    return [OneOf(class_counts / total for total in totals), shares(word_counts)]


@question.mistake(
    "The counts are smoothed",
    """You add 1 to every word count. That is a good idea, which chapter 7 takes up, but the result
    is no longer the maximum likelihood estimate.""",
    reread="04_maximum_likelihood#mle-limits",
)
def _(class_counts, word_counts):
    return shares(class_counts), shares(word_counts + 1)


@question.variant
def _(class_counts, word_counts):
    return shares(class_counts + 1), shares(word_counts + 1)


@question.mistake(
    "Probabilities are cut to whole numbers",
    """Your probabilities have lost their fractions, so nearly all are 0. An array made like the
    counts, or copied from them, holds integers, and `//` rounds down too.""",
)
def _(class_counts, word_counts):
    return with_either_prior(class_counts, word_counts, shares(word_counts).astype(int))


@question.variant
def _(class_counts, word_counts):
    return shares(class_counts).astype(int), OneOf(
        [shares(word_counts), shares(word_counts).astype(int)]
    )


@question.mistake(
    "The prior is uniform",
    """Your word tables are right, but you give every class the same prior. Its estimate is the
    class's share of the documents.""",
    reread="04_maximum_likelihood#mle-prior",
)
def _(class_counts, word_counts):
    return shares(np.ones(len(class_counts))), shares(word_counts)


# 4. data_log_likelihood

question = rubric.question(
    "data_log_likelihood", reread="04_maximum_likelihood#mle-separate-problems"
)
question.hints(
    """The corpus's probability is one long product, with a prior for each document and a word
    probability for each token. Its logarithm is a sum, in which each parameter's logarithm occurs
    as many times as its count says.""",
    [
        "For each class, multiply its number of documents by the logarithm of its prior.",
        """For each cell of `word_counts` above 0, multiply the count by the logarithm of that
        word's probability in that class.""",
        """Leave out the cells whose count is 0, before you take any logarithm: 0 × log 0 would give
        NaN. A count above 0 with probability 0 makes the answer −∞.""",
        "Add everything up.",
    ],
)


@question.worked(
    np.array([1, 2]),
    np.array([[2, 0], [1, 3]]),
    np.array([0.4, 0.6]),
    np.array([[1.0, 0.0], [0.2, 0.8]]),
)
def _(class_counts, word_counts, prior, word_table):
    yield "The logarithm of the prior", np.log(prior)
    yield "Times the numbers of documents", (for_labels := class_counts * np.log(prior))
    yield "The word counts that are above 0", (seen := word_counts[word_counts > 0])
    yield "The logarithms of their probabilities", (logs := np.log(word_table[word_counts > 0]))
    yield "Counts times logarithms", seen * logs
    yield "Both sets of products, added up", for_labels.sum() + seen @ logs


def corpus_and_model(rng, zeros=False):
    class_counts, word_counts = counts(rng, 2, 3, zeros)
    word_table = (rng.multinomial(7, [0.5, 0.3, 0.2], 2) + 1) / 10
    prior = rng.permutation([[0.2, 0.8], [0.35, 0.65], [0.1, 0.9]][rng.integers(3)])
    return class_counts, word_counts, prior, word_table


@question.cases("no probability is 0", points=1, count=8)
def _(rng):
    class_counts, word_counts, prior, word_table = corpus_and_model(rng, zeros=rng.random() < 0.5)
    if rng.random() < 0.4:
        word_table[rng.integers(2)] = rng.permutation([0.25, 0.75, 1e-20])
    if rng.random() < 0.4:  # a third class, which may have no documents
        size = rng.integers(2)
        class_counts = np.append(class_counts, size)
        word_counts = np.vstack([word_counts, size * rng.integers(1, 5, 3)])
        prior, word_table = np.append(prior / 2, 0.5), np.vstack([word_table, [0.2, 0.5, 0.3]])
    return class_counts, word_counts, prior, word_table


@question.cases("thousands of tokens", points=1, count=4)
def _(rng):
    class_counts, word_counts, prior, word_table = corpus_and_model(rng)
    return 10 * class_counts, 200 * word_counts, prior, word_table


@question.cases("probabilities of 0", points=1, count=10)
def _(rng):
    class_counts, word_counts, prior, word_table = corpus_and_model(rng, zeros=True)
    ruled_out = word_counts[0].argmin() if rng.random() < 0.6 else word_counts[0].argmax()
    word_table[0] = np.insert(rng.permutation([0.3, 0.7]), ruled_out, 0)
    order = rng.permutation(2)
    return class_counts[order], word_counts[order], prior[order], word_table[order]


def weighted_logs(counts, probabilities):
    """Σ count × log probability, over the counts above 0."""
    return counts[counts > 0] @ np.log(probabilities[counts > 0])


def naive_logs(counts, probabilities):
    """The same over all counts, which is NaN if one of them is 0 × log 0."""
    return (counts * np.log(probabilities)).sum()


def total(class_counts, word_counts, prior, word_table):
    return weighted_logs(class_counts, prior) + weighted_logs(word_counts, word_table)


@question.mistake(
    "0 × log 0",
    """You are right until a word has both count 0 and probability 0. Then 0 × log 0 gives NaN or an
    error. That word was never a factor of the likelihood, so it must not be a term of the sum.""",
    reread="04_maximum_likelihood#mle-proof",
)
def _(class_counts, word_counts, prior, word_table):
    return naive_logs(class_counts, prior) + naive_logs(word_counts, word_table)


@question.variant
def _(class_counts, word_counts, prior, word_table):
    terms = zip(word_counts.flat, word_table.flat, strict=True)
    return weighted_logs(class_counts, prior) + sum(n * math.log(p) for n, p in terms)


@question.mistake(
    "The logarithm of 0 raises an error",
    """You are right until the corpus is impossible. `math.log` refuses 0, so a word that occurs
    with probability 0 needs a case of its own, whose result is −∞.""",
)
def _(class_counts, word_counts, prior, word_table):
    terms = zip(word_counts.flat, word_table.flat, strict=True)
    return weighted_logs(class_counts, prior) + sum(n * math.log(p) for n, p in terms if n)


@question.mistake(
    "Any zero makes the corpus impossible",
    """You return −∞ whenever the table holds a 0. That is right only if the word occurs in that
    class. A probability that is never used does no harm.""",
    reread="04_maximum_likelihood#mle-proof",
)
def _(class_counts, word_counts, prior, word_table):
    return total(class_counts, word_counts, prior, word_table) if word_table.all() else -np.inf


@question.mistake(
    "An impossible corpus gets a finite score",
    """When a word occurs in a class that gives it probability 0, you still return a finite number,
    as happens if the term is skipped or replaced. One factor of 0 makes the whole likelihood 0, and
    its logarithm −∞.""",
    reread="04_maximum_likelihood#mle-proof",
)
def _(class_counts, word_counts, prior, word_table):
    return OneOf(
        total(class_counts, word_counts, prior, np.where(word_table == 0, patch, word_table))
        for patch in (1, 1e-9, 1e-10, 1e-12, 1e-15, 1e-300)
    )


@question.variant
def _(class_counts, word_counts, prior, word_table):
    return max(-1.797693e308, total(class_counts, word_counts, prior, word_table))


@question.variant
def _(class_counts, word_counts, prior, word_table):
    score = total(class_counts, word_counts, prior, word_table)
    return score if np.isfinite(score) else 0


@question.mistake(
    "The labels are left out",
    """You score the words alone. The model also chose a class for each document, and each of those
    choices is a factor of the likelihood.""",
)
def _(class_counts, word_counts, prior, word_table):
    return weighted_logs(word_counts, word_table)


@question.mistake(
    "The prior enters once for each class",
    """You add each log prior once. The corpus has a factor from the prior for every document, so
    a class's entry appears as often as the class does.""",
    reread="04_maximum_likelihood#mle-class-counts",
    once=[np.sign, np.ones_like],
)
def _(class_counts, word_counts, prior, word_table, once):
    return total(once(class_counts), word_counts, prior, word_table)


@question.mistake(
    "The prior enters once for each token",
    "You weight each log prior by its class's tokens. A class is drawn once for each document.",
    reread="04_maximum_likelihood#mle-class-counts",
)
def _(class_counts, word_counts, prior, word_table):
    return total(word_counts.sum(axis=1), word_counts, prior, word_table)


@question.mistake(
    "Each word enters only once",
    """You add a word's log probability once, however often it occurs. Every token is a factor, so
    the entry appears as many times as its count says.""",
    reread="04_maximum_likelihood#mle-word-counts",
)
def _(class_counts, word_counts, prior, word_table):
    return total(class_counts, np.sign(word_counts), prior, word_table)


@question.variant
def _(class_counts, word_counts, prior, word_table):
    return np.log(prior).sum() + np.log(word_table).sum()


@question.variant
def _(class_counts, word_counts, prior, word_table):
    return total(np.sign(class_counts), np.sign(word_counts), prior, word_table)


@question.mistake(
    "The product is taken before the logarithm",
    """You are right on small corpora. On a large one the product is too small for the computer and
    becomes 0. Take logarithms of the factors, so that the product is never formed.""",
    reread="04_maximum_likelihood#mle-log-likelihood",
)
def _(class_counts, word_counts, prior, word_table):
    return np.log((prior**class_counts).prod() * (word_table**word_counts).prod())


@question.variant
def _(class_counts, word_counts, prior, word_table):
    return class_counts @ np.log(prior) + np.log(word_table**word_counts).sum()


@question.mistake(
    "The logarithms are missing or misplaced",
    """You multiply probabilities by their counts. A probability that is a factor C times is raised
    to the power C, and it is its logarithm that is multiplied by C.""",
    reread="04_maximum_likelihood#mle-categorical",
)
def _(class_counts, word_counts, prior, word_table):
    return class_counts @ prior + (word_counts * word_table).sum()


@question.variant
def _(class_counts, word_counts, prior, word_table):
    return (
        np.log(class_counts * prior).sum() + np.log(word_counts * word_table)[word_counts > 0].sum()
    )


@question.mistake(
    "The two parts are multiplied",
    """You multiply the labels' part by the words' part. Their probabilities multiply, so their
    logarithms add.""",
)
def _(class_counts, word_counts, prior, word_table):
    return weighted_logs(class_counts, prior) * weighted_logs(word_counts, word_table)


@question.mistake(
    "A mean instead of a sum",
    "You divide by the size of the corpus. The log-likelihood is the total over all the examples.",
)
def _(class_counts, word_counts, prior, word_table):
    score = total(class_counts, word_counts, prior, word_table)
    return OneOf([score / class_counts.sum(), score / word_counts.sum()])


@question.mistake(
    "A small number is put under every logarithm",
    """You add a small constant to the probabilities, or clip them at a small value. That changes
    the score of a tiny probability, and gives an impossible corpus a finite one. Use the table as
    it is.""",
)
def _(class_counts, word_counts, prior, word_table):
    return OneOf(total(class_counts, word_counts, prior, word_table + small) for small in SMALL)


@question.variant
def _(class_counts, word_counts, prior, word_table):
    return OneOf(
        total(class_counts, word_counts, prior, np.maximum(word_table, small)) for small in SMALL
    )


@question.mistake(
    "The given parameters are not used",
    """You score the corpus under its own maximum likelihood estimates. The question asks for its
    score under the `prior` and `word_table` that you are given.""",
)
def _(class_counts, word_counts, prior, word_table):
    return total(class_counts, word_counts, shares(class_counts), shares(word_counts))


@question.mistake(
    "The orderings are counted",
    """You add a multinomial coefficient. The corpus is one particular sequence of labels and
    tokens, so its likelihood is the plain product.""",
)
def _(class_counts, word_counts, prior, word_table):
    orderings = sum(
        math.lgamma(sum(row) + 1) - sum(map(math.lgamma, row + 1)) for row in word_counts
    )
    return total(class_counts, word_counts, prior, word_table) + orderings


@question.mistake(
    "The words' part is weighted by the class",
    """You multiply each class's words by its number of documents or its prior. The word counts
    already cover all the documents of the class, so each log probability needs only its count.""",
)
def _(class_counts, word_counts, prior, word_table):
    return total(class_counts, word_counts * class_counts[:, np.newaxis], prior, word_table)


@question.variant
def _(class_counts, word_counts, prior, word_table):
    return total(class_counts, word_counts * prior[:, np.newaxis], prior, word_table)


# 5. estimate_stopping

question = rubric.question("estimate_stopping", reread="04_maximum_likelihood#mle-categorical")
question.hints(
    """Forget the documents and look at the coin. Each toss has two outcomes, stop and go on, so
    this is a categorical distribution, and the chapter's theorem applies: count and divide.""",
    [
        "For each class, count the stops. How many does one document have?",
        "Count the decisions to go on, which the lengths of that class's documents tell you.",
        "Divide the stops by all the tosses, of both kinds.",
    ],
)


@question.worked([3, 0, 5, 1], ["pos", "neg", "pos", "neg"], ["neg", "pos"])
def _(lengths, labels, classes):
    pairs = list(zip(lengths, labels, strict=True))
    yield "The lengths in each class", (own := [[n for n, y in pairs if y == k] for k in classes])
    yield "Tosses that said stop", (stops := np.array([len(each) for each in own]))
    yield "Tosses that said go on", (goes := np.array([sum(each) for each in own]))
    yield "All tosses", stops + goes
    yield "The share that said stop", stops / (stops + goes)


@question.cases("a class's documents are equally long", points=1)
def _(rng):
    classes = some_classes(rng, 2)
    labels, lengths = unbalanced(rng, classes), unsorted_choice(rng, range(1, 12), 2)
    return [lengths[classes.index(label)] for label in labels], labels, classes


@question.cases("lengths vary", points=2)
def _(rng):
    classes = some_classes(rng, rng.integers(2, 4))
    labels = unbalanced(rng, classes, 2)
    return rng.integers(1, 15, len(labels)).tolist(), labels, classes


@question.cases("empty documents", points=1, count=8)
def _(rng):
    classes = some_classes(rng, 2)
    labels = unbalanced(rng, classes, rng.integers(1, 3))
    lengths = rng.permutation([0, 0, *rng.integers(1, 9, len(labels) - 2)])
    if rng.random() < 0.3:
        lengths[np.array(labels) == labels[0]] = 0
    return lengths.tolist(), labels, classes


def each_class(estimate, lengths, labels, classes):
    return np.array([estimate(np.array(own)) for own in by_class(lengths, labels, classes)])


def stops_among_tosses(own):
    return len(own) / (len(own) + own.sum())


@question.mistake(
    "The stops are not counted among the tosses",
    """You divide the stops by the tokens, which can even exceed 1. The denominator counts every
    toss of the coin, and the one that ends a document is a toss too.""",
    estimate=[lambda own: 1 / own.mean(), lambda own: 1 / max(1, own.mean())],
)
def _(lengths, labels, classes, estimate):
    return each_class(estimate, lengths, labels, classes)


@question.mistake(
    "One stop for a whole class",
    """Your formula counts a single stop, above or below the line, as if the documents of a class
    were one long text. Every document ends with a stop of its own.""",
    estimate=[
        lambda own: 1 / (1 + own.sum()),
        lambda own: len(own) / (1 + own.sum()),
        lambda own: 1 / (len(own) + own.sum()),
    ],
)
def _(lengths, labels, classes, estimate):
    return each_class(estimate, lengths, labels, classes)


@question.mistake(
    "The documents' own estimates are averaged",
    """You estimate from each document and take the mean, which gives a short document as much say
    as a long one. The likelihood depends only on the counts: pool them, and divide once.""",
)
def _(lengths, labels, classes):
    return each_class(lambda own: (1 / (own + 1)).mean(), lengths, labels, classes)


@question.mistake(
    "The probability of going on",
    "You return the share of tosses that said to go on. The question asks about stopping.",
)
def _(lengths, labels, classes):
    return 1 - each_class(stops_among_tosses, lengths, labels, classes)


@question.mistake(
    "One coin for all classes",
    """You pool the documents of all classes. Each class has its own parameter, and only its own
    documents have factors that hold it.""",
    reread="04_maximum_likelihood#mle-separate-problems",
)
def _(lengths, labels, classes):
    pooled = stops_among_tosses(np.array(lengths))
    return OneOf([[pooled] * len(classes), pooled])


@question.mistake(
    "Empty documents are skipped",
    "You leave out documents of length 0. Each is one toss, and it said to stop.",
)
def _(lengths, labels, classes):
    def estimate(own):
        return stops_among_tosses(own[own > 0]) if own.any() else 1

    return each_class(estimate, lengths, labels, classes)


@question.mistake(
    "The mean length",
    """You return each class's mean length. The parameter is a probability, and it is small when
    documents are long. Which two outcomes does the coin have, and how often did each occur?""",
)
def _(lengths, labels, classes):
    return each_class(np.mean, lengths, labels, classes)


@question.mistake(
    "The estimates are normalised over the classes",
    """You make the K estimates sum to 1. They belong to separate coins: for each class, it is
    stopping and going on that sum to 1.""",
    reread="04_maximum_likelihood#mle-separate-problems",
)
def _(lengths, labels, classes):
    return shares(each_class(stops_among_tosses, lengths, labels, classes))


@question.mistake(
    "The classes are in another order",
    "Your estimates are right, but they do not follow the order of `classes`.",
)
def _(lengths, labels, classes):
    return each_class(stops_among_tosses, lengths, labels, sorted(classes))


@question.variant
def _(lengths, labels, classes):
    return each_class(stops_among_tosses, lengths, labels, dict.fromkeys(labels))


@question.mistake(
    "The share of empty documents",
    """You count only the documents that stop at once. Every document ends with a stop, and every
    token is a toss that said to go on.""",
)
def _(lengths, labels, classes):
    return each_class(lambda own: (own == 0).mean(), lengths, labels, classes)


@question.mistake(
    "Documents of equal length count once",
    """You use each length once in a class, as a set or a dict of lengths would. Every document has
    its own tosses.""",
)
def _(lengths, labels, classes):
    return each_class(lambda own: stops_among_tosses(np.unique(own)), lengths, labels, classes)


@question.mistake(
    "One length stands for the class",
    """You are right when a class's documents are equally long. Otherwise you use a single length:
    the last, the longest or the median. The likelihood has a factor for every document.""",
    estimate=[
        lambda own: 1 / (1 + own[-1]),
        lambda own: 1 / (1 + own.max()),
        lambda own: 1 / (1 + np.median(own)),
    ],
)
def _(lengths, labels, classes, estimate):
    return each_class(estimate, lengths, labels, classes)


@question.mistake(
    "The counts are smoothed",
    """You add 1 to the count of each outcome. The maximum likelihood estimate uses the counts as
    they are.""",
)
def _(lengths, labels, classes):
    return each_class(
        lambda own: (len(own) + 1) / (len(own) + own.sum() + 2), lengths, labels, classes
    )


@question.mistake(
    "Other classes' documents are in the total",
    """Your denominator takes in the stops or the tokens of all classes. A class's coin is tossed
    only for its own documents.""",
)
def _(lengths, labels, classes):
    return each_class(lambda own: len(own) / (len(lengths) + own.sum()), lengths, labels, classes)


@question.variant
def _(lengths, labels, classes):
    return each_class(lambda own: len(own) / (len(own) + sum(lengths)), lengths, labels, classes)


@question.variant
def _(lengths, labels, classes):
    return tally(labels, classes) / (len(lengths) + sum(lengths))


rubric.written(
    "stopping_derivation",
    points=2,
    good_answer=[
        """Each document gives one factor s and each token one factor 1 − s, so the log-likelihood
        is N log s + T log(1 − s), for a class with N documents and T tokens.""",
        """Its peak is at s = N / (N + T), shown by setting the slope to 0, or by counting and
        dividing over the two outcomes.""",
    ],
)
rubric.written(
    "best_tables_lose",
    points=2,
    good_answer=[
        """No other tables could win on the training data, since these are the peak of its
        likelihood. That promises nothing about other data.""",
        """A held-out word was never seen in its era, so one factor is 0 and the log-likelihood is
        −∞. The last rival gives every word some probability in every era.""",
    ],
)
