"""The rubric of set 7."""

from collections import Counter

import numpy as np

from textbook_lib import BagOfWords, Categorical, NaiveBayes
from textbook_lib.evaluation import k_folds, split_indices
from textbook_lib.grading import OneOf, Partition, Rubric, row_totals
from textbook_lib.probability import smooth

rubric = Rubric(version=1)
WORDS = ["good", "bad", "plot", "fun", "dull", "cast", "film", "funny", "not"]


def count_table(rng):
    """K x V counts with K < V, unequal row totals, and some zeros."""
    k = rng.integers(2, 4)
    while True:
        counts = rng.integers(0, 9, (k, k + rng.integers(1, 3)))
        counts[rng.random(counts.shape) < 0.25] = 0
        totals = counts.sum(axis=1)
        if totals.all() and len(set(totals)) == k and not counts.all():
            return counts


# 1. smooth_counts

question = rubric.question(
    "smooth_counts",
    reread="07_smoothing#add-alpha",
    off_limits=[smooth, NaiveBayes, Categorical.estimate],
)
question.hints(
    """Pretend that every class has seen every word α more times than it did. Then count and divide
    as usual. The pretended tokens belong in the total too, or the row would not sum to 1.""",
    [
        "Make a new table, with α added to every count, zero or not.",
        "Add up each row of the new table, so that each class has its own total.",
        "Divide every entry by the total of its own row. Check that each row now sums to 1.",
    ],
)


@question.worked(np.array([[3, 0, 1], [0, 2, 0]]), 2.0)
def _(counts, alpha):
    yield "Each count, with α added", (pretended := counts + alpha)
    yield "The new total of each row", pretended.sum(axis=1)
    yield "Each entry over its row's total", pretended / row_totals(pretended)


@question.cases("α = 1", points=1)
def _(rng):
    return count_table(rng), 1.0


@question.cases("other values of α", points=2)
def _(rng):
    counts = count_table(rng)
    if rng.random() < 0.5:  # a word that no class has seen
        counts = np.insert(counts, rng.integers(3), 0, axis=1)
    return counts, rng.choice([0.1, 0.25, 0.5, 2.0, 3.0, 10.0])


@question.cases("α = 0, and classes with no tokens", points=1)
def _(rng):
    counts = count_table(rng)
    if rng.random() < 0.4:
        return counts, 0.0
    counts[rng.integers(len(counts))] = 0
    return counts, rng.choice([0.2, 0.5, 4.0])


@question.mistake(
    "αV is missing from the denominator",
    """Each row sums to more than 1. You add α to all V counts above the line, but the total
    below the line is still the unsmoothed one. It has to grow by as much as the counts did.""",
)
def _(counts, alpha):
    return (counts + alpha) / row_totals(counts)


@question.mistake(
    "α where αV belongs",
    """Each row sums to more than 1: α is added V times above the line, once for each word, but
    only once below it.""",
)
def _(counts, alpha):
    return (counts + alpha) / (row_totals(counts) + alpha)


@question.mistake(
    "V where αV belongs",
    """Your rows sum to 1 only when α = 1. The denominator grows by V, but each of the V words
    was given α extra occurrences, not one.""",
)
def _(counts, alpha):
    return (counts + alpha) / (row_totals(counts) + counts.shape[1])


@question.mistake(
    "Classes counted instead of words",
    """The denominator grows by α for each class. A row is a distribution over words, so it has
    gained α for each word. V is the number of columns.""",
)
def _(counts, alpha):
    return (counts + alpha) / (row_totals(counts) + alpha * len(counts))


@question.mistake(
    "A vocabulary per class",
    """Your V counts only the words that the class has seen. All classes share one vocabulary,
    and the unseen words get α too: they are what smoothing is for.""",
)
def _(counts, alpha):
    return (counts + alpha) / (row_totals(counts) + alpha * row_totals(counts > 0))


@question.mistake(
    "Unseen words are left out of V",
    """Your V counts only the words that some class has seen. Every column is a word of the
    vocabulary and gets its α, even one that is all zeros, as UNK's can be.""",
)
def _(counts, alpha):
    return (counts + alpha) / (row_totals(counts) + alpha * counts.any(axis=0).sum())


@question.mistake(
    "Always adds one",
    "This is add-one smoothing whatever `alpha` is. The amount added to each count is α.",
)
def _(counts, alpha):
    return (counts + 1) / row_totals(counts + 1)


@question.mistake(
    "Only the zeros are smoothed",
    """You give α to the unseen words alone. Add-α gives it to every word, so that a word seen
    once always stays ahead of a word never seen.""",
)
def _(counts, alpha):
    patched = np.where(counts == 0, alpha, counts)
    return patched / row_totals(patched)


@question.variant
def _(counts, alpha):
    return np.where(counts == 0, alpha, counts) / row_totals(counts + alpha)


@question.mistake(
    "Totals taken over classes",
    """You divide by each word's total over the classes. P(v | k) is a share of the tokens of
    class k, so the total runs along that class's row.""",
)
def _(counts, alpha):
    return (counts + alpha) / (counts + alpha).sum(axis=0)


@question.variant
def _(counts, alpha):
    return (counts + alpha) / (counts.sum(axis=0) + alpha * counts.shape[1])


@question.mistake(
    "One total for all classes",
    """You divide by the tokens of all classes together. Each class has a distribution of its
    own, so each row is divided by its own total.""",
)
def _(counts, alpha):
    return (counts + alpha) / (counts + alpha).sum()


@question.variant
def _(counts, alpha):
    return (counts + alpha) / (counts.sum() + alpha * counts.shape[1])


@question.mistake(
    "α added after dividing",
    """You add α to the probabilities. It is a number of imagined occurrences, so it belongs
    with the counts, before they are divided.""",
)
def _(counts, alpha):
    return counts / row_totals(counts) + alpha


@question.variant
def _(counts, alpha):
    shifted = counts / row_totals(counts) + alpha
    return shifted / row_totals(shifted)


@question.mistake(
    "α is missing from the numerator",
    """The total grows by αV, but no count is given its α. So a zero stays zero, and each row
    sums to less than 1.""",
)
def _(counts, alpha):
    return counts / row_totals(counts + alpha)


@question.mistake(
    "αV added twice",
    """Each row sums to less than 1. The total of the smoothed counts already holds αV, and you
    add it again.""",
)
def _(counts, alpha):
    return (counts + alpha) / row_totals(counts + 2 * alpha)


@question.mistake(
    "A share kept for UNK",
    """Your denominator allows for V + 1 words, so each row sums to less than 1. If a vocabulary
    has UNK, that is one of the table's V columns already.""",
    reread="07_smoothing#unknown-words",
)
def _(counts, alpha):
    return (counts + alpha) / (row_totals(counts + alpha) + alpha)


# 2. replace_rare

question = rubric.question(
    "replace_rare", reread="07_smoothing#unknown-words", off_limits=[BagOfWords]
)
question.hints(
    """There are two separate jobs. The training documents alone decide which words are known. The
    test documents are then rewritten by that decision, and keep their shape.""",
    [
        "Count each word's tokens over all the training documents together.",
        """A word is known if its count is at least `min_count`. One that training never showed has
        the count 0.""",
        """Build a new list for each test document. Copy each known token, and put `"<unk>"` in the
        place of any other.""",
    ],
)


@question.worked(
    [["fun", "fun", "cast"], ["plot"], ["plot"]], [["cast", "fun"], ["plot", "yawn", "yawn"]], 2
)
def _(train, test, min_count):
    yield "The counts in training", (seen := Counter(word for each in train for word in each))
    yield "The known words", (often := {word for word, n in seen.items() if n >= min_count})
    yield "Is each test token known?", [[word in often for word in each] for each in test]
    yield "The new documents", [[w if w in often else "<unk>" for w in each] for each in test]


def documents(rng, words, n, lengths=(2, 6)):
    return [rng.choice(words, rng.integers(*lengths)).tolist() for _ in range(n)]


@question.cases("min_count = 1", points=1)
def _(rng):
    words = rng.permutation(WORDS)
    return documents(rng, words[:4], 3), documents(rng, words[:7], 2), 1


@question.cases("higher thresholds", points=2, count=8)
def _(rng):
    words = rng.permutation(WORDS)
    return documents(rng, words[:5], 4), documents(rng, words[:6], 3), rng.integers(2, 4)


@question.cases("empty documents and repeats", points=1)
def _(rng):
    words = rng.permutation(WORDS).tolist()
    train = [[words[0]] * 3, [], *documents(rng, words[1:4], 2)]
    test = [[words[5], words[0], words[5]], [], *documents(rng, words[:5], 1)]
    return train, test, rng.integers(2, 4)


def keep(test, is_known, other="<unk>"):
    return [[word if is_known(word) else other for word in document] for document in test]


def occurrences(collection):
    return Counter(word for document in collection for word in document)


@question.mistake(
    "The test documents shape the vocabulary",
    """You count words in `test`. Which words are known is part of the model, so it must be
    settled by the training documents alone, before any test document is seen.""",
)
def _(train, test, min_count):
    return keep(test, lambda word: occurrences(test)[word] >= min_count)


@question.variant
def _(train, test, min_count):
    return keep(test, lambda word: occurrences(train + test)[word] >= min_count)


@question.mistake(
    "Documents counted instead of tokens",
    """You count the training documents that hold a word. The threshold is on its occurrences,
    so a word that stands three times in one document counts three times.""",
)
def _(train, test, min_count):
    return keep(test, lambda word: sum(word in document for document in train) >= min_count)


@question.mistake(
    "The threshold itself is left out",
    """A word that occurs exactly `min_count` times is known, and you replace it. With
    `min_count` 1, every training word must survive.""",
)
def _(train, test, min_count):
    return keep(test, lambda word: occurrences(train)[word] > min_count)


@question.mistake(
    "Unknown words are dropped",
    """You remove the unknown tokens. That is the other rule, ignoring them. Under the UNK rule
    each becomes `"<unk>"`, and a document keeps its length.""",
)
def _(train, test, min_count):
    known = occurrences(train)
    return [[word for word in document if known[word] >= min_count] for document in test]


@question.mistake(
    "Rare words are kept",
    """You replace only the words that training never showed, whatever `min_count` is. Rare
    training words must go too: they are where UNK gets its counts from.""",
    reread="07_smoothing#unk-counts",
)
def _(train, test, min_count):
    return keep(test, lambda word: word in occurrences(train))


@question.mistake(
    "Unseen words are kept",
    """You replace the words that are rare in training, but keep those that it never showed.
    Their count is 0, which is below every threshold.""",
)
def _(train, test, min_count):
    return keep(test, lambda word: not 0 < occurrences(train)[word] < min_count)


@question.mistake(
    "Counts are not added up over documents",
    """You judge a word by its count in a single training document. Its count is the total over
    all of them.""",
)
def _(train, test, min_count):
    return keep(test, lambda word: any(each.count(word) >= min_count for each in train))


@question.variant
def _(train, test, min_count):
    return keep(test, lambda word: train[-1].count(word) >= min_count)


@question.mistake(
    "The training documents are returned",
    "You replace words in `train`. It only decides which words are known; return those of `test`.",
)
def _(train, test, min_count):
    return keep(train, lambda word: occurrences(train)[word] >= min_count)


@question.mistake(
    "UNK is spelt differently",
    """The right tokens are replaced, but the model would not recognise your replacement. It is
    exactly `"<unk>"`, in lower case and with the angle brackets.""",
)
def _(train, test, min_count):
    spellings = ["UNK", "<UNK>", "unk"]
    known = occurrences(train)
    return OneOf(keep(test, lambda word: known[word] >= min_count, each) for each in spellings)


# 3. make_folds

question = rubric.question(
    "make_folds", reread="07_smoothing#cross-validation", off_limits=[k_folds, split_indices]
)
question.hints(
    """Deal the positions out like cards round a table. Nobody is then more than one card ahead of
    anybody else, and no card is left over, whether or not the numbers divide.""",
    [
        "Make `n_folds` empty lists, each a separate list.",
        """Give position 0 to the first, position 1 to the second, and so on. After the last fold,
        go back to the first: the remainder of a division tells you whose turn it is.""",
        "Carry on up to position `n - 1`, and return all the lists.",
    ],
)


@question.worked(5, 3)
def _(n, n_folds):
    yield "The positions", (positions := np.arange(n))
    yield "The remainder of each, on division by `n_folds`", (turns := positions % n_folds)
    yield "The size of each fold", np.bincount(turns)
    yield "The positions with each remainder", [positions[turns == f] for f in range(n_folds)]


def even_sizes(n, n_folds):
    return [n // n_folds + (f < n % n_folds) for f in range(n_folds)]


@question.accept
def _(n, n_folds):
    return Partition(range(n), even_sizes(n, n_folds))


@question.cases("n is a multiple of the folds", points=1)
def _(rng):
    n_folds = rng.integers(2, 8)
    return n_folds * rng.integers(2, 9), n_folds


@question.cases("positions left over", points=2, count=8)
def _(rng):
    n_folds = rng.integers(3, 8)
    return n_folds * rng.integers(2, 6) + rng.integers(1, n_folds), n_folds


@question.cases("nearly as many folds as positions", points=1)
def _(rng):
    n_folds = rng.integers(3, 13)
    return n_folds + rng.integers(0, 3), n_folds


@question.mistake(
    "The remainder is lost",
    """When `n_folds` does not divide `n`, the positions left over are in no fold, so those
    documents are never held out. Some folds must take one more.""",
)
def _(n, n_folds):
    return Partition(range(n), [n // n_folds] * n_folds)


@question.mistake(
    "One fold takes the whole remainder",
    """All the positions left over go into one fold, which can then be much larger than the
    rest. Share them out, one to a fold.""",
)
def _(n, n_folds):
    return Partition(range(n), [n // n_folds] * (n_folds - 1) + [n // n_folds + n % n_folds])


def chunks(n, size):
    return [min(size, n - start) for start in range(0, n, size)]


@question.mistake(
    "The size is rounded up for every fold",
    """You fill each fold to the larger size, so too few positions remain for the last ones. Only
    as many folds as there are positions left over take the larger size.""",
)
def _(n, n_folds):
    return Partition(range(n), chunks(n, -(-n // n_folds)))


@question.variant
def _(n, n_folds):
    return Partition(range(n), (chunks(n, -(-n // n_folds)) + [0] * n_folds)[:n_folds])


@question.mistake(
    "The remainder makes extra folds",
    """You cut off folds of the smaller size until the positions run out, which gives more than
    `n_folds` of them. The positions left over must join the existing folds.""",
)
def _(n, n_folds):
    return Partition(range(n), chunks(n, n // n_folds))


@question.mistake(
    "The number of folds is taken for their size",
    "Your folds hold `n_folds` positions each. `n_folds` says how many folds there are.",
)
def _(n, n_folds):
    return Partition(range(n), chunks(n, n_folds))


@question.mistake(
    "Positions start at 1",
    """Your positions run from 1 to `n`. They index a Python list, so the first document would
    never be held out, and the last position does not exist.""",
)
def _(n, n_folds):
    return Partition(range(1, n + 1), even_sizes(n, n_folds))


# 4. choose_alpha

question = rubric.question("choose_alpha", reread="07_smoothing#choosing-alpha")
question.hints(
    """Ask two things. Is a good log loss large or small? And is the mean of the folds' means the
    mean over all documents, when one fold has many more documents than another?""",
    [
        "Turn each fold's mean loss back into that fold's total loss, with its size.",
        """For each candidate, add the totals over the folds, and divide by the number of all
        documents.""",
        "Find the position of the best of these, and return the candidate at that position.",
    ],
)


@question.worked(
    [5.0, 0.5, 2.0], np.array([[0.6, 0.5], [0.2, 1.0], [0.7, 0.9]]), np.array([40, 10])
)
def _(alphas, losses, fold_sizes):
    yield "Each mean, times its fold's size", (totals := losses * fold_sizes)
    yield "Each candidate's total loss", totals.sum(axis=1)
    yield "Divided by all the documents", (means := totals.sum(axis=1) / fold_sizes.sum())
    yield "The position of the lowest", means.argmin()
    yield "The candidate there", alphas[means.argmin()]


def candidates(rng, sizes, count=5):
    alphas = rng.choice([0.01, 0.03, 0.1, 0.3, 0.5, 1.5, 2.5, 10.0, 30.0], count, replace=False)
    hundredths = rng.choice([30, 130, 410]) + rng.integers(0, 69, (count, len(sizes)))
    return alphas.tolist(), hundredths / 100, np.array(sizes)


def lowest(alphas, scores):
    return OneOf(np.array(alphas)[np.isclose(scores, min(scores))])


@question.accept
def _(alphas, losses, fold_sizes):
    return lowest(alphas, losses @ fold_sizes)


@question.cases("folds of equal size", points=2, count=8)
def _(rng):
    return candidates(rng, [rng.integers(20, 90)] * rng.integers(2, 5))


@question.cases("folds of unequal size", points=2, count=10)
def _(rng):
    while True:  # until the sizes change the choice
        alphas, losses, sizes = candidates(
            rng, rng.choice([5, 12, 40, 90, 200], 3, replace=False), 4
        )
        if np.argmin(losses @ sizes) not in np.flatnonzero(
            losses.sum(1) < losses.sum(1).min() + 1e-6
        ):
            return alphas, losses, sizes


@question.mistake(
    "Both faults are still there",
    """This behaves like the code that you were given. Ask whether a good log loss is high or
    low, and whether a fold of 5 documents should have as much say as one of 200.""",
)
def _(alphas, losses, fold_sizes):
    return lowest(alphas, -losses.mean(axis=1))


@question.mistake(
    "Every fold has the same say",
    """You now look for the lowest loss, which mends one fault. But a plain mean of the folds'
    means lets a document in a small fold count for more than one in a large fold.""",
    reread="07_smoothing#cross-validation",
)
def _(alphas, losses, fold_sizes):
    return lowest(alphas, losses.mean(axis=1))


@question.mistake(
    "The highest loss is chosen",
    """Your mean over documents is right, which mends one fault. But log loss measures surprise,
    so, unlike accuracy, it is best when it is lowest.""",
)
def _(alphas, losses, fold_sizes):
    return lowest(alphas, -losses @ fold_sizes)


@question.mistake(
    "Losses divided by the fold sizes",
    """Each entry of `losses` is a mean per document already. Dividing it by the fold's size gives
    the small folds even more say. What turns a fold's mean back into its total?""",
    reread="07_smoothing#cross-validation",
)
def _(alphas, losses, fold_sizes):
    return lowest(alphas, losses @ (1 / fold_sizes))


@question.mistake(
    "The luckiest fold decides",
    """You pick the α with the lowest loss on any single fold. One fold is a noisy sample, which
    is why cross-validation averages over all of them.""",
    reread="07_smoothing#cross-validation",
)
def _(alphas, losses, fold_sizes):
    return lowest(alphas, losses.min(axis=1))


@question.mistake(
    "The folds vote",
    """You let each fold choose its favourite α, and count the votes. That forgets by how much a
    candidate wins or loses on each fold. Compare the candidates' mean losses.""",
    reread="07_smoothing#cross-validation",
)
def _(alphas, losses, fold_sizes):
    return lowest(alphas, -np.bincount(losses.argmin(axis=0), fold_sizes, len(alphas)))


@question.variant
def _(alphas, losses, fold_sizes):
    return lowest(alphas, -np.bincount(losses.argmin(axis=0), minlength=len(alphas)))


@question.mistake(
    "Log loss is taken to be below 1",
    """You are right until every candidate's loss is above 1. Unlike an error rate, log loss has no
    upper bound, so a search for the lowest cannot start from 1.""",
)
def _(alphas, losses, fold_sizes):
    means = losses @ fold_sizes / fold_sizes.sum()
    return lowest(alphas, means) if min(means) < 1 else OneOf([alphas[0], None, 0])


@question.mistake(
    "A position instead of an α",
    "You find the best candidate, but return its position in `alphas` and not its value.",
)
def _(alphas, losses, fold_sizes):
    return lowest(range(len(alphas)), losses @ fold_sizes)


@question.mistake(
    "The loss instead of an α",
    "You return the best mean loss. The question asks for the α that achieves it.",
)
def _(alphas, losses, fold_sizes):
    return min(losses @ fold_sizes) / fold_sizes.sum()


# 5. interpolate

question = rubric.question("interpolate", reread="07_smoothing#smoothing-as-mixture")
question.hints(
    """Count and divide twice: once within each class, and once with all the classes poured
    together. Then mix the two distributions. Mix probabilities, and not counts.""",
    [
        "Divide each row by its own total, to get the class's own estimate.",
        """Add up each word's counts over the classes, and divide by all the tokens, to get one
        background row.""",
        "Multiply the background by `weight`, and each class's own row by what is left of 1.",
        "Add the weighted background to every weighted row.",
    ],
)


@question.worked(np.array([[3, 0, 1], [1, 4, 1]]), 0.25)
def _(counts, weight):
    yield "Each class's own estimate", (alone := counts / row_totals(counts))
    yield "The counts, pooled over the classes", (pooled := counts.sum(axis=0))
    yield "Over all the tokens: the background", (common := pooled / pooled.sum())
    yield "The background, times its share", weight * common
    yield "The own estimates, times the rest", (1 - weight) * alone
    yield "Added", weight * common + (1 - weight) * alone


@question.cases("classes with equal totals", points=1)
def _(rng):
    counts = rng.multinomial(rng.integers(8, 20), [0.45, 0.3, 0.15, 0.1], rng.integers(2, 4))
    return counts, rng.choice([0.1, 0.25, 0.4, 0.7])


@question.cases("classes with unequal totals", points=2)
def _(rng):
    return count_table(rng), rng.choice([0.1, 0.25, 0.4, 0.7])


@question.cases("weights at and near 0 and 1", points=1)
def _(rng):
    return count_table(rng), rng.choice([0.0, 0.01, 0.99, 1.0])


def mix(counts, weight, fallback):
    return (1 - weight) * counts / row_totals(counts) + weight * fallback


def pooled(counts):
    return counts.sum(axis=0) / counts.sum()


@question.mistake(
    "The shares are swapped",
    """You give `weight` to the class's own estimate. It is the background's share: with weight 0
    there is no smoothing at all.""",
)
def _(counts, weight):
    return mix(counts, 1 - weight, pooled(counts))


@question.mistake(
    "The background averages the classes",
    """Your background is the mean of the classes' distributions, so a class with few tokens
    shapes it as much as a class with many. Pool the counts first, and divide afterwards.""",
)
def _(counts, weight):
    return mix(counts, weight, (counts / row_totals(counts)).mean(axis=0))


@question.mistake(
    "The background is uniform",
    """You mix with 1/V for every word, which is what add-α does. Here a word's fallback is its
    share of all the tokens in the corpus.""",
)
def _(counts, weight):
    return mix(counts, weight, 1 / counts.shape[1])


@question.mistake(
    "Counts are mixed instead of distributions",
    """You mix counts and then normalise, so the share that the background really gets depends on
    how many tokens the class has. Make each of the two a distribution first.""",
)
def _(counts, weight):
    mixed = (1 - weight) * counts + weight * counts.sum(axis=0)
    return mixed / row_totals(mixed)


@question.variant
def _(counts, weight):
    mixed = (1 - weight) * counts + weight * pooled(counts)
    return mixed / row_totals(mixed)


@question.mistake(
    "The class's own estimate keeps its full share",
    """You add the background on top of the whole of the class's estimate. In a weighted average
    the two shares sum to 1, so the class must give up what the background gets.""",
)
def _(counts, weight):
    return counts / row_totals(counts) + weight * pooled(counts)


@question.variant
def _(counts, weight):
    return (counts / row_totals(counts) + weight * pooled(counts)) / (1 + weight)


@question.mistake(
    "The background is not a distribution",
    """Your background does not sum to 1, and so neither do your rows. A word's background
    probability is its count in all the classes together, as a share of all the tokens in the
    corpus.""",
)
def _(counts, weight):
    return mix(counts, weight, counts.sum(axis=0))


@question.variant
def _(counts, weight):
    return mix(counts, weight, counts.mean(axis=0))


@question.variant
def _(counts, weight):
    return mix(counts, weight, counts.sum(axis=0) / row_totals(counts))


@question.variant
def _(counts, weight):
    return mix(counts, weight, counts / counts.sum())


@question.mistake(
    "Only the unseen words use the background",
    """You turn to the background only where a class's count is 0. In a weighted average every
    word gets its share of both distributions, which is what keeps each row's sum at 1.""",
)
def _(counts, weight):
    return np.where(counts == 0, weight * pooled(counts), counts / row_totals(counts))


@question.variant
def _(counts, weight):
    patched = np.where(counts == 0, weight * pooled(counts), mix(counts, weight, 0))
    return patched / row_totals(patched)


@question.variant
def _(counts, weight):
    return np.where(counts == 0, weight * pooled(counts), mix(counts, weight, 0))


@question.mistake(
    "The background is over classes",
    """Your background is each class's share of the tokens. It must be a distribution over words:
    add the counts down each column.""",
)
def _(counts, weight):
    return mix(counts, weight, row_totals(counts) / counts.sum())


rubric.written(
    "why_held_out",
    points=2,
    good_answer=[
        """They get α = 0, or the smallest candidate, because the unsmoothed tables are by
        definition those that make the training data most probable.""",
        """The zeros cost nothing in training. In a new document, one word that a class has not seen
        gives that class probability 0, whatever the other words say.""",
    ],
)
rubric.written(
    "loss_and_accuracy",
    points=2,
    good_answer=[
        """A tiny α makes many posteriors extreme. Accuracy asks only which class wins, so a
        confident error costs no more than a hesitant one.""",
        """Log loss charges −log P(true class), which has no upper bound, so a few confident errors
        dominate the mean.""",
    ],
)
