"""The rubric of set 12."""

from collections import Counter
from itertools import combinations, pairwise

import numpy as np

from textbook_lib import BagOfWords, KernelPerceptron, NearestNeighbors
from textbook_lib.grading import OneOf, Rubric
from textbook_lib.kernels import Kernel
from textbook_lib.text import ngrams

rubric = Rubric(version=1)
CHAPTER = "12_beyond_linear"
WORDS = ["not", "good", "bad", "very", "plot", "fun", "dull", "too"]


# 1. count_bigrams

question = rubric.question(
    "count_bigrams", reread=f"{CHAPTER}#better-features", off_limits=[ngrams, BagOfWords]
)
question.hints(
    """Slide a window two tokens wide along a document, one token at a time. The windows overlap, so
    a document has one bigram fewer than it has tokens. The window never reaches from one document
    into the next.""",
    [
        "Start one empty tally for the whole corpus.",
        "In each document, go through the positions that have a token after them.",
        "Join that token and the next with a space, and add 1 to that string's count.",
    ],
)


@question.worked([["so", "so", "good"], ["fun"], ["so", "good"]])
def _(documents):
    tally = Counter()
    for tokens in documents:
        bigrams = [" ".join(pair) for pair in pairwise(tokens)]
        yield f"The bigrams of “{' '.join(tokens)}”", bigrams
        tally.update(bigrams)
    yield "Counted together", tally


def repetitive(rng):
    """A document in which a bigram occurs twice, and its reverse once."""
    a, b, c = rng.permutation(WORDS)[:3].tolist()
    return [[a, b, a, b, c], [c, c, a, b, a, b], [a, b, b, a, b]][rng.integers(3)]


@question.cases("one document", points=1, count=4)
def _(rng):
    return ([repetitive(rng)],)


@question.cases("several documents, some very short", points=1, count=4)
def _(rng):
    long = repetitive(rng)
    documents = [long, [*long[1:3], str(rng.choice(WORDS))], [], [str(rng.choice(WORDS))]]
    documents += [[long[0].upper(), *[long[1]] * 3, "!"], long[1:3]]
    return ([documents[i] for i in rng.permutation(6)],)


def tally(documents, *, pairs=pairwise, name=" ".join, select=lambda documents: documents):
    return Counter(name(pair) for tokens in select(documents) for pair in pairs(tokens))


@question.mistake(
    "Bigrams cross from one document to the next",
    """You pair the last token of a document with the first of the next, as if the corpus were one
    text. The order of the documents is an accident, so those tokens are not neighbours.""",
)
def _(documents):
    return tally(
        documents, select=lambda documents: [[token for tokens in documents for token in tokens]]
    )


@question.mistake(
    "Bigrams are counted as substrings",
    """You search for a bigram in the joined text. That misses occurrences which overlap, as in a
    word that stands three times in a row, and matches parts of words. Count pairs of tokens.""",
)
def _(documents):
    texts = [" ".join(tokens) for tokens in documents]
    return {bigram: sum(text.count(bigram) for text in texts) for bigram in tally(documents)}


@question.mistake(
    "Bigrams do not overlap",
    """You cut a document into separate pairs, and lose every second bigram. A token in the middle
    belongs to two: it ends one and begins the next.""",
)
def _(documents):
    return tally(documents, pairs=lambda tokens: list(pairwise(tokens))[::2])


@question.mistake(
    "A bigram at one end is lost",
    """Each document loses its first or its last bigram. A document of ℓ tokens has ℓ − 1 bigrams:
    check where your loop starts and stops.""",
    pairs=[lambda tokens: pairwise(tokens[:-1]), lambda tokens: pairwise(tokens[1:])],
)
def _(documents, pairs):
    return tally(documents, pairs=pairs)


@question.mistake(
    "The ends of a document are joined",
    """You pair a document's last token with its first. In Python, position −1 is the end of the
    list, but the first token has no neighbour before it.""",
)
def _(documents):
    return tally(documents, pairs=lambda tokens: pairwise(tokens[-1:] + tokens))


@question.mistake(
    "Single tokens are counted",
    """Some of your keys are single tokens. Only pairs are wanted here, and the last token of a
    document begins none.""",
    pairs=[
        lambda tokens: [tokens[i : i + 2] for i in range(len(tokens))],
        lambda tokens: [*pairwise(tokens), *zip(tokens)],
        lambda tokens: [tokens] if len(tokens) == 1 else pairwise(tokens),
    ],
)
def _(documents, pairs):
    return tally(documents, pairs=pairs)


@question.mistake(
    "Every pair of tokens is counted",
    "You also pair tokens that stand apart. A bigram is two tokens that are next to each other.",
)
def _(documents):
    return tally(documents, pairs=lambda tokens: combinations(tokens, 2))


@question.mistake(
    "Word order is lost",
    """Your bigrams do not keep their tokens in the order of the text. That order is what tells
    "not good" from "good not".""",
    name=[lambda pair: " ".join(sorted(pair)), lambda pair: " ".join(pair[::-1])],
)
def _(documents, name):
    return tally(documents, name=name)


@question.mistake(
    "Bigrams are written differently",
    """The counts are right. Each key should be one string, with a single space between its two
    tokens.""",
    name=[tuple, "".join, "_".join],
)
def _(documents, name):
    return tally(documents, name=name)


@question.mistake(
    "Only one document is counted",
    """Your result is that of the first or the last document alone. Look for a `return`, or a
    fresh dict, inside the loop over documents.""",
    select=[lambda documents: documents[:1], lambda documents: documents[-1:]],
)
def _(documents, select):
    return tally(documents, select=select)


@question.mistake(
    "Repeats are not added up",
    """You find the right bigrams, but your counts are too low where one recurs. Every occurrence
    adds 1, within a document and across documents. A set loses repeats, and assigning to a dict
    replaces what was there.""",
)
def _(documents):
    return dict.fromkeys(tally(documents), 1)


@question.variant
def _(documents):
    return tally(documents, pairs=lambda tokens: dict.fromkeys(pairwise(tokens)))


@question.variant
def _(documents):
    return {pair: n for tokens in documents for pair, n in tally([tokens]).items()}


@question.mistake(
    "Tokens are changed or dropped",
    "You change the case of tokens, or drop some. They have been tokenised already: keep them.",
)
def _(documents):
    return tally(documents, name=lambda pair: " ".join(pair).lower())


@question.variant
def _(documents):
    return tally(documents, pairs=lambda tokens: pairwise(filter(str.isalpha, tokens)))


@question.mistake(
    "A token is not paired with its repeat",
    """You miss bigrams whose two tokens are the same. Any two neighbours make a bigram, so a token
    that stands three times in a row gives two.""",
)
def _(documents):
    return tally(documents, pairs=lambda tokens: [(a, b) for a, b in pairwise(tokens) if a != b])


@question.mistake(
    "Markers are added at the ends",
    "You pad each document with start or end markers. Here a bigram is two of its own tokens.",
    pairs=[
        lambda tokens: pairwise(["<s>", *tokens, "</s>"]),
        lambda tokens: pairwise(["<s>", *tokens]),
    ],
)
def _(documents, pairs):
    return tally(documents, pairs=pairs)


@question.mistake(
    "A document of two tokens is skipped",
    "You pass over documents with exactly two tokens. Each of those holds one bigram.",
)
def _(documents):
    return tally(
        documents, select=lambda documents: [tokens for tokens in documents if len(tokens) > 2]
    )


# 2. rbf_table

question = rubric.question("rbf_table", reread=f"{CHAPTER}#kernel-trick", off_limits=[Kernel])
question.hints(
    """The kernel turns a distance into a similarity: 1 for identical documents, and falling towards
    0 as they move apart. It uses the squared distance, so no square root is needed.""",
    [
        "Take one row of `first` and one row of `second`, and subtract them feature by feature.",
        "Square the differences, and add them up.",
        "Multiply by −γ, and exponentiate.",
        "Do so for every pair, with a row of the result for each row of `first`.",
    ],
)


@question.worked(np.array([[1, 2]]), np.array([[1, 2], [0, 0], [3, 2]]), 0.5)
def _(first, second, gamma):
    yield "The one row of `first`, less each of `second`", (gaps := first[0] - second)
    yield "Squared", gaps**2
    yield "Added over the features", (squared := (gaps**2).sum(axis=1))
    yield "Times −γ", 0 - gamma * squared
    yield "Exponentiated, as that document's row", [np.exp(-gamma * squared)]


def collections(rng, m, n, d):
    gamma = rng.choice([0.05, 0.1, 0.2, 0.3])
    return rng.integers(0, 4, (m, d)), rng.integers(0, 4, (n, d)), gamma


@question.cases("collections of the same size", points=1, count=4)
def _(rng):
    size, d = rng.permutation([2, 3])
    first, second, gamma = collections(rng, size, size, d)
    return first / 2 - 1, second - 1.25, gamma


@question.cases("collections of different sizes", points=2)
def _(rng):
    return collections(rng, *rng.permutation([1, 2, 3, 4])[:2], rng.integers(2, 5))


def squared(gaps):
    return (gaps**2).sum(axis=-1)


def rbf(first, second, gamma, *, distance=squared, fade=lambda d, gamma: np.exp(-gamma * d)):
    return fade(distance(first[:, np.newaxis] - second), gamma)


@question.mistake(
    "The distance is not squared",
    """Your exponent holds the Euclidean distance itself. The RBF kernel uses its square, so no
    square root is needed.""",
)
def _(*case):
    return rbf(*case, distance=lambda gaps: np.sqrt(squared(gaps)))


@question.mistake(
    "Differences are added before they are squared",
    """You add up the features' differences, or their sizes, without squaring each. A squared
    distance is the sum of the squares of the differences.""",
    distance=[
        lambda gaps: gaps.sum(axis=-1) ** 2,
        lambda gaps: gaps.sum(axis=-1),
        lambda gaps: abs(gaps).sum(axis=-1),
        lambda gaps: abs(gaps).sum(axis=-1) ** 2,
    ],
)
def _(*case, distance):
    return rbf(*case, distance=distance)


@question.mistake(
    "Squared once too often",
    """Your exponent is squared twice, or γ is squared along with the distance. A sum of squared
    differences is the squared distance already, and γ simply multiplies it.""",
)
def _(*case):
    return rbf(*case, distance=lambda gaps: squared(gaps) ** 2)


@question.variant
def _(*case):
    return rbf(*case, fade=lambda d, gamma: np.exp(-(gamma**2) * d))


@question.mistake(
    "A mean over the features",
    "You average the squared differences over the features. A squared distance is their sum.",
)
def _(*case):
    return rbf(*case, distance=lambda gaps: (gaps**2).mean(axis=-1))


@question.mistake(
    "The kernel grows with distance",
    """Your values are 1 or more, and largest for the least alike documents. The kernel is a
    similarity: 1 for identical vectors, fading towards 0. Check the sign of the exponent.""",
)
def _(*case):
    return rbf(*case, fade=lambda d, gamma: np.exp(gamma * d))


@question.mistake(
    "γ is used as a width",
    """You divide by γ or halve it, as in the formula of a normal distribution. Here the squared
    distance is simply multiplied by γ, so that a larger γ fades faster.""",
    fade=[
        lambda d, gamma: np.exp(-d / gamma),
        lambda d, gamma: np.exp(-d / (2 * gamma**2)),
        lambda d, gamma: np.exp(-gamma * d / 2),
    ],
)
def _(*case, fade):
    return rbf(*case, fade=fade)


@question.mistake(
    "γ or the distance is not in the exponent",
    """In your kernel γ has no effect on how fast similarity fades. The exponential must cover the
    whole product of γ and the squared distance.""",
    fade=[
        lambda d, gamma: np.exp(-d),
        lambda d, gamma: gamma * np.exp(-d),
        lambda d, gamma: np.exp(-gamma) * d,
    ],
)
def _(*case, fade):
    return rbf(*case, fade=fade)


@question.mistake(
    "The table holds whole numbers",
    """Your values are rounded down to 0 or 1. An array made like an array of whole numbers can
    hold only whole numbers, so give the result a floating-point type.""",
    fade=[
        lambda d, gamma: np.exp(-gamma * d).astype(int),
        lambda d, gamma: np.exp(-gamma * d).astype(d.dtype),
    ],
)
def _(*case, fade):
    return rbf(*case, fade=fade)


def expanded(first, second, gamma, *, middle=-2, lengths=lambda f, s: f[:, np.newaxis] + s):
    return np.exp(-gamma * (lengths(squared(first), squared(second)) + middle * first @ second.T))


@question.mistake(
    "The middle term is wrong",
    """You multiply out the squared distance, but the dot product has the wrong factor or sign.
    Try (a − b)² with numbers. A vector's distance from itself must come to 0.""",
    middle=[-1, 2],
)
def _(*case, middle):
    return expanded(*case, middle=middle)


@question.mistake(
    "The lengths run the wrong way",
    """The squared lengths of `first` must vary down the table, and those of `second` across it.
    Yours do not. numpy treats a flat array as a row, unless you make it a column.""",
    lengths=[
        lambda f, s: f + s,
        lambda f, s: f + s[:, np.newaxis],
        lambda f, s: (f + s)[:, np.newaxis],
    ],
)
def _(*case, lengths):
    return expanded(*case, lengths=lengths)


@question.mistake(
    "A dot product instead of a distance",
    """Your exponent holds the dot product of the two vectors. The RBF kernel depends on how far
    apart they are.""",
)
def _(first, second, gamma):
    return np.exp(-gamma * first @ second.T)


@question.mistake(
    "Rows are compared in step",
    """You compare the first row with the first, the second with the second, and so on. The table
    needs every row of `first` with every row of `second`.""",
)
def _(first, second, gamma):
    return np.exp(-gamma * squared(first - second))


@question.variant
def _(first, second, gamma):
    return [np.exp(-gamma * squared(f - s)) for f, s in zip(first, second, strict=False)]


@question.mistake(
    "The middle term is missing",
    """You use only the two vectors' lengths. Their distance also depends on their directions,
    which is what the dot product brings in when you multiply out.""",
)
def _(*case):
    return expanded(*case, middle=0)


@question.variant
def _(first, second, gamma):
    return np.exp(-gamma * (squared(first)[:, None] ** 0.5 - squared(second) ** 0.5) ** 2)


@question.variant
def _(first, second, gamma):
    return np.exp(-gamma * (squared(first)[:, None] - squared(second)))


@question.mistake(
    "The exponential is taken for each feature",
    """You exponentiate each feature's squared difference and add the results. The sum over
    features belongs inside the exponent.""",
)
def _(first, second, gamma):
    return np.exp(-gamma * (first[:, None] - second) ** 2).sum(axis=-1)


# 3. leave_one_out

question = rubric.question(
    "leave_one_out", reread=f"{CHAPTER}#nearest-neighbours", off_limits=[NearestNeighbors]
)
question.hints(
    """Look at who gets to vote. Sorting puts the smallest first: are those the most alike? And a
    row holds the document's similarity to itself, which may stand anywhere in the order.""",
    [
        "For each document, keep track of its own position as well as its row.",
        "Order the positions from most to least similar.",
        "Remove the document's own position, wherever it stands, and only then keep the first `m`.",
        "Take the commonest label among those.",
    ],
)


@question.worked(
    np.array([[2.0, 5.0, 1.0], [5.0, 9.0, 3.0], [1.0, 3.0, 4.0]]), ["ham", "spam", "news"], 1
)
def _(similarities, labels, m):
    yield "Each row's positions, most alike first", (orders := (-similarities).argsort(axis=1))
    others = [order[order != n] for n, order in enumerate(orders)]
    yield "Without the document's own", others
    yield "The labels of the first `m`", (voters := [[labels[n] for n in o[:m]] for o in others])
    yield "The commonest in each vote", [max(each, key=each.count) for each in voters]


def ranked(row):
    return np.argsort(-row).tolist()


def others(own, row):
    return [n for n in ranked(row) if n != own]


def winners(votes):
    tally = Counter(votes)
    return [label for label in tally if tally[label] == max(tally.values())]


def vote(similarities, labels, m, *, order=others, decide=winners, extra=0):
    voters = [order(own, row)[: m + extra] for own, row in enumerate(similarities)]
    return [OneOf(decide([labels[n] for n in each])) for each in voters]


def zeroed(own, row):
    return ranked(np.where(np.arange(len(row)) == own, 0, row))


def first_dropped(own, row):
    return ranked(row)[1:]


def with_itself(own, row):
    return ranked(row)


def conflict(case, order):
    """Whether these neighbours give some document a wrong label, however ties are broken."""
    pairs = zip(vote(*case), vote(*case, order=order), strict=True)
    return any(not set(right.options) & set(wrong.options) for right, wrong in pairs)


def neighbourhood(rng, n, m, *, exposing, diagonal=0, shift=0):
    while True:
        table = np.triu(rng.permutation(n * n).reshape(n, n) + 1.0)
        table = table + np.triu(table, 1).T + diagonal * np.eye(n) + shift
        labels = rng.choice(["spam", "ham", "news"][: 3 if m in (1, 4) else 2], n).tolist()
        if all(conflict((table, labels, m), order) for order in exposing):
            return table, labels, m


@question.accept
def _(similarities, labels, m):
    return vote(similarities, labels, m)


@question.cases("each document is most like itself", points=1)
def _(rng):
    n, m = [(4, 1), (5, 2), (6, 3), (6, 3)][rng.integers(4)]
    return neighbourhood(rng, n, m, diagonal=50, exposing=[with_itself] * (m != 2))


@question.cases("any similarities", points=1)
def _(rng):
    n, m = [(4, 1), (6, 3), (6, 4), (4, 3)][rng.integers(4)]
    return neighbourhood(rng, n, m, exposing=[with_itself, first_dropped])


@question.cases("negative similarities", points=1, count=4)
def _(rng):
    n, m = [(4, 1), (6, 3)][rng.integers(2)]
    return neighbourhood(rng, n, m, shift=-40, exposing=[with_itself, zeroed])


@question.mistake(
    "Both faults are still there",
    """This behaves like the code that you were given. Ask which end of a sorted row holds the
    most similar documents, and which document must not be allowed to vote.""",
)
def _(*case):
    return vote(*case, order=lambda own, row: ranked(-row))


@question.mistake(
    "A document is its own neighbour",
    """You now take the most similar documents, which mends one fault. But a document can still
    vote for its own label, so the test gives away the answer that it is asking for.""",
)
def _(*case):
    return vote(*case, order=with_itself)


@question.mistake(
    "The farthest documents vote",
    """Your voters come from the least similar end of the row. `argsort` puts the smallest values
    first, which suits distances, but these are similarities.""",
    order=[
        lambda own, row: others(own, -row),
        lambda own, row: ranked(-row)[1:],
        lambda own, row: [own, *others(own, -row)],
    ],
)
def _(*case, order):
    return vote(*case, order=order)


@question.mistake(
    "The top document is assumed to be the document itself",
    """You skip the most similar document, on the assumption that it is the one being classified.
    When it is not, you lose the best neighbour and may keep the document itself. Leave it out by
    its position.""",
)
def _(*case):
    return vote(*case, order=first_dropped)


@question.mistake(
    "A similarity of 0 is assumed to be the lowest",
    """You set a document's similarity with itself to 0 or −1. Where the other similarities are
    lower still, that makes it its own nearest neighbour.""",
)
def _(*case):
    return vote(*case, order=zeroed)


@question.mistake(
    "Positions shift when the document is removed",
    """You delete the document's own entry from its row, and look up the remaining positions in
    the full list of labels. Every position after the deleted one is then out by 1.""",
)
def _(*case):
    return vote(*case, order=lambda own, row: ranked(np.delete(row, own)))


@question.mistake(
    "Too few or too many documents vote",
    """You take a fixed number from the top, and only then remove the document itself. It may or
    may not have been among them, so the number of voters is not always `m`.""",
    extra=[0, 1],
)
def _(similarities, labels, m, extra):
    def order(own, row):
        return [n for n in ranked(row)[: m + extra] if n != own]

    votes = vote(similarities, labels, m + extra, order=order)
    if not all(each.options for each in votes):
        raise IndexError("nobody votes")
    return votes


@question.mistake(
    "The vote is not counted",
    """You find the right neighbours, but take the nearest one's label, or the label that comes
    first or last in the alphabet. The winner is the label with the most votes.""",
    decide=[lambda votes: votes[:1], lambda votes: [max(votes)], lambda votes: [min(votes)]],
)
def _(*case, decide):
    return vote(*case, decide=decide)


@question.mistake(
    "The sign of a similarity is ignored",
    "You rank by size alone. A very negative similarity means that two documents are very unlike.",
)
def _(*case):
    return vote(*case, order=lambda own, row: others(own, abs(row)))


@question.mistake(
    "One voter too many",
    "You leave the document itself out, and still take `m + 1` neighbours. Exactly `m` vote.",
)
def _(*case):
    return vote(*case, extra=1)


# 4. dual_scores

question = rubric.question(
    "dual_scores", reread=f"{CHAPTER}#dual-perceptron", off_limits=[KernelPerceptron]
)
question.hints(
    """Each update added a training document's features to the weights, with its sign, and added
    that sign to the bias. So a score is a vote of the training documents, each counted as often as
    it caused an update, and the bias is those votes without the kernel.""",
    [
        "For each training document, multiply its number of updates by its sign.",
        "Add those products up, to get the bias.",
        """For each new document, multiply each product by the kernel value with that training
        document, and add up.""",
        "Add the bias to each of these sums.",
    ],
)


@question.worked(np.array([[2.0, 1.0, 0.5]]), np.array([2, 1, 4]), np.array([1, 1, -1]))
def _(kernel_values, updates, signs):
    yield "Updates times signs", (votes := updates * signs)
    yield "Their sum: the bias", votes.sum()
    yield "Each, times its kernel value", kernel_values * votes
    yield "The row's sum, plus the bias", (kernel_values * votes).sum(axis=1) + votes.sum()


def trained(rng, m, n):
    while True:
        updates, signs = rng.integers(0, 5, n), rng.choice([-1, 1], n)
        if updates.max() > 1 and updates @ signs and len(set(signs[updates > 0])) == 2:
            return rng.integers(-3, 10, (m, n)) / 2, updates, signs


@question.cases("as many new documents as old", points=1, count=4)
def _(rng):
    return trained(rng, 3, 3)


@question.cases("any number of new documents", points=2)
def _(rng):
    return trained(rng, rng.integers(1, 4), rng.integers(4, 6))


def score(table, updates, signs, *, pull=np.multiply, bias=None, total=np.matmul, then=np.array):
    pulls = pull(updates, signs)
    return then(total(table, pulls) + (bias(updates, signs) if bias else pulls.sum()))


def no_bias(updates, signs):
    return 0


@question.mistake(
    "The bias is dropped",
    """Your sum over the training documents is right, but there is no bias. Each update added its
    document's label to the bias, so `updates` and `signs` are enough to recover it.""",
)
def _(*case):
    return score(*case, bias=no_bias)


@question.mistake(
    "The bias is miscounted",
    """Your sum over the training documents is right, but the bias is not. Every update changed it
    by that document's label, so it depends on both how often a document caused one and which
    sign it has.""",
    bias=[
        lambda a, t: t.sum(),
        lambda a, t: a.sum(),
        lambda a, t: t[a > 0].sum(),
        lambda a, t: (a * t).mean(),
        lambda a, t: -a @ t,
        lambda a, t: 1,
    ],
)
def _(*case, bias):
    return score(*case, bias=bias)


@question.mistake(
    "The bias is added for every training document",
    "Your scores hold the bias N times. It is added once, after the sum over training documents.",
)
def _(*case):
    return score(*case, bias=lambda a, t: len(a) * (a @ t))


@question.mistake(
    "The labels are ignored",
    """Every training document pushes your score upwards. An update on a negative document
    subtracted its features, so resembling that document must lower the score.""",
    bias=[None, np.dot, no_bias],
)
def _(*case, bias):
    return score(*case, pull=lambda a, t: a, bias=bias)


@question.mistake(
    "The number of updates is ignored",
    """Training documents count once each in your sum, however many updates they caused. One that
    caused three was added to the weights three times, and one that caused none is not in them.""",
    pull=[lambda a, t: t, lambda a, t: t * (a > 0)],
    bias=[None, np.dot, no_bias],
)
def _(*case, pull, bias):
    return score(*case, pull=pull, bias=bias)


@question.mistake(
    "Labels of 0 and 1",
    """The negative training documents have no effect on your scores. With signed labels they pull
    as hard as the positive ones, in the other direction.""",
    bias=[None, np.dot, no_bias],
)
def _(*case, bias):
    return score(*case, pull=lambda a, t: a * (t > 0), bias=bias)


@question.mistake(
    "Summed over the new documents",
    """Your sum runs down the columns of `kernel_values`. A new document's score is a sum over the
    training documents, which run along its row.""",
    total=[lambda table, pulls: pulls @ table, lambda table, pulls: (table * pulls).sum(axis=0)],
)
def _(*case, total):
    return score(*case, total=total)


@question.mistake(
    "A mean instead of a sum",
    "You average over the training documents. The weights were the sum of all the updates.",
)
def _(*case):
    return score(*case, total=lambda table, pulls: table @ pulls / len(pulls))


@question.variant
def _(*case):
    return score(*case, total=lambda table, pulls: (table + 1) @ pulls / len(pulls), bias=no_bias)


@question.mistake(
    "Decisions instead of scores",
    "You return the sign of each score. The question asks for the scores themselves.",
    then=[np.sign, lambda z: np.where(z > 0, 1, -1), lambda z: np.where(z >= 0, 1, -1)],
)
def _(*case, then):
    return score(*case, then=then)


@question.mistake(
    "Kernel values are changed",
    """You square the kernel values, or drop their signs. They are dot products in the feature
    space already, so use them as they are.""",
)
def _(kernel_values, updates, signs):
    return score(kernel_values**2, updates, signs)


@question.variant
def _(kernel_values, updates, signs):
    return score((1 + kernel_values) ** 2, updates, signs)


@question.variant
def _(kernel_values, updates, signs):
    return score(abs(kernel_values), updates, signs)


# 5. train_dual

question = rubric.question(
    "train_dual", reread=f"{CHAPTER}#dual-perceptron", off_limits=[KernelPerceptron]
)
question.hints(
    """This is the ordinary perceptron with different bookkeeping. Where that would add a document
    to the weights, you note that the document has caused one more update. Its row of the Gram
    matrix is all that you need to score it.""",
    [
        "Start a count of 0 for each training document, once, before the first epoch.",
        """In each epoch, take the documents in order. Score each from its row of `gram` and the
        present counts, bias included.""",
        """Multiply the score by the document's sign. If that is 0 or less, add 1 to its count at
        once, so that the next document sees it.""",
        "Return the counts after the last epoch.",
    ],
)


@question.worked(np.array([[1.0, 2.0], [2.0, 4.0]]), np.array([1, -1]), 2)
def _(gram, signs, epochs):
    a = np.zeros(len(signs), int)
    for epoch in range(1, epochs + 1):
        for n, sign in enumerate(signs):
            kernel_part, bias = gram[n] @ (a * signs), a @ signs
            yield f"Epoch {epoch}, document {n}: kernel sum and bias", (kernel_part, bias)
            a[n] += sign * (kernel_part + bias) <= 0
            yield f"Score {kernel_part + bias:g} and sign {sign:+}, so the counts are", a


RULE = "08_logistic_regression#perceptron-rule"


def train(
    gram,
    signs,
    epochs,
    *,
    wrong=lambda t, z: t * z <= 0,
    pull=np.multiply,
    bias=np.dot,
    step=lambda a, t: a + 1,
    passes=lambda epochs: epochs,
    stale=False,
    hasty=False,
    forgetful=False,
    stale_bias=False,
    own_sign=False,
):
    updates = np.zeros(len(signs), dtype=int)
    for _ in range(passes(epochs)):
        seen = updates.copy() if stale else updates
        forgotten = forgetful * bias(updates, signs)
        for_bias = updates.copy() if stale_bias else seen
        for n, t in enumerate(signs):
            used = np.full(len(signs), t) if own_sign else signs
            if wrong(t, gram[n] @ pull(seen, used) + bias(for_bias, used) - forgotten):
                updates[n] = step(updates[n], t)
                if hasty:
                    break
    return updates


def training_set(rng, epochs, *slips):
    """Kernel values in halves, so that a score of 0 is exact. Each slip changes the result."""
    while True:
        points = rng.integers(-1, 3, (rng.integers(4, 6), 2))
        case = 0.5 * points @ points.T, rng.choice([-1, 1], len(points)), epochs
        if all((train(*case) != train(*case, **slip)).any() for slip in slips):
            return case


@question.cases("one pass", points=1)
def _(rng):
    return training_set(rng, 1, {"bias": no_bias}, {"stale": True})


@question.cases("several passes", points=2, count=8)
def _(rng):
    epochs = rng.integers(2, 5)
    slips = {"bias": no_bias}, {"passes": lambda epochs: epochs - 1}, {"forgetful": True}
    return training_set(rng, epochs, *slips)


@question.mistake(
    "A score of 0 counts as right",
    """Your perceptron never makes an update. Every score starts at 0, so if 0 is not treated as a
    mistake, learning cannot begin.""",
    reread=RULE,
)
def _(*case):
    return train(*case, wrong=lambda t, z: t * z < 0)


@question.mistake(
    "A score of 0 is given a class",
    """You turn a score of 0 into a prediction, and make no update if that happens to be right. A
    document on the boundary causes an update, whichever label it has.""",
    reread=RULE,
    wrong=[lambda t, z: (z > 0) != (t > 0), lambda t, z: (z >= 0) != (t > 0)],
)
def _(*case, wrong):
    return train(*case, wrong=wrong)


@question.mistake(
    "The test ignores the label, or is reversed",
    """You update on the wrong documents. A mistake is a score that fails to have the sign of the
    document's own label, so the test needs both.""",
    reread=RULE,
    wrong=[lambda t, z: z <= 0, lambda t, z: t * z >= 0],
)
def _(*case, wrong):
    return train(*case, wrong=wrong)


@question.mistake(
    "The bias is dropped",
    """Your scores have no bias during training. Each update moves the bias as well, and the next
    document is scored with it.""",
)
def _(*case):
    return train(*case, bias=no_bias)


@question.mistake(
    "The bias is miscounted",
    """Your bias is not the sum of the changes that the updates have made. It starts at 0, and each
    update adds that document's label to it.""",
    bias=[lambda a, t: a.sum(), lambda a, t: t.sum(), lambda a, t: -a @ t],
)
def _(*case, bias):
    return train(*case, bias=bias)


@question.mistake(
    "The bias lags behind",
    """You compute the bias once for each pass. It changes with every update, and the very next
    document is scored with the new value.""",
)
def _(*case):
    return train(*case, stale_bias=True)


@question.mistake(
    "The scored document's label is used in the sum",
    """You weight every kernel value by the label of the document that is being scored. Each
    training document pulls towards its own label, and a score must not depend on the answer.""",
)
def _(*case):
    return train(*case, own_sign=True)


@question.mistake(
    "The label is added to the count",
    """You add a document's label to its value, so negative documents get negative values. Each
    value is a count of updates, and rises by 1. The sign comes in when you compute a score.""",
)
def _(*case):
    return train(*case, step=np.add)


@question.variant
def _(*case):
    return train(*case, step=np.add, pull=lambda a, t: a, bias=lambda a, t: a.sum())


@question.mistake(
    "The labels are missing from the score",
    """In your scores every earlier update pushes upwards. One on a negative document must lower
    the scores of the documents that resemble it.""",
    bias=[np.dot, lambda a, t: a.sum(), no_bias],
)
def _(*case, bias):
    return train(*case, pull=lambda a, t: a, bias=bias)


@question.mistake(
    "Updates wait for the end of the pass",
    """You score all the documents with the values from the start of the pass. The perceptron
    updates at once, so each document is scored with what the one before it changed.""",
    reread=RULE,
)
def _(*case):
    return train(*case, stale=True)


@question.mistake(
    "The wrong number of passes",
    """Your result is that of a different number of passes. Check the range of the outer loop, and
    that you neither return nor reset the counts inside it.""",
    passes=[lambda epochs: 1, lambda epochs: epochs - 1, lambda epochs: epochs + 1],
)
def _(*case, passes):
    return train(*case, passes=passes)


@question.mistake(
    "A document counts at most once",
    "You set a document's value to 1. It can cause an update in every pass, and each one adds 1.",
)
def _(*case):
    return train(*case, step=lambda a, t: 1)


@question.mistake(
    "A pass ends at its first mistake",
    "You leave the pass after one update. A pass visits every document, and may update many.",
    reread=RULE,
)
def _(*case):
    return train(*case, hasty=True)


@question.mistake(
    "A small positive margin causes an update",
    """You also update on documents that are on the right side, but close to the boundary. The
    perceptron is content with any margin above 0.""",
    reread=RULE,
    wrong=[lambda t, z: t * z < 1, lambda t, z: t * z <= 1],
)
def _(*case, wrong):
    return train(*case, wrong=wrong)


@question.mistake(
    "Repeated updates are missing from the score",
    """A document counts once in your scores or your bias, however many updates it has caused. Each
    update adds it again.""",
    bias=[np.dot, lambda a, t: (a > 0) @ t],
)
def _(*case, bias):
    return train(*case, pull=lambda a, t: (a > 0) * t, bias=bias)


@question.variant
def _(*case):
    return train(*case, bias=lambda a, t: (a > 0) @ t)


@question.mistake(
    "Some training documents are missing from the score",
    """You leave a document's own term, or those of the later documents, out of its score. From
    the second pass on they may have caused updates too, so the sum runs over all N.""",
)
def _(gram, signs, epochs):
    return train(gram - np.diag(np.diag(gram)), signs, epochs)


@question.variant
def _(gram, signs, epochs):
    return train(np.tril(gram, -1), signs, epochs)


@question.variant
def _(gram, signs, epochs):
    return train(np.tril(gram), signs, epochs)


# 6. distances_to_mean

question = rubric.question("distances_to_mean", reread=f"{CHAPTER}#kernel-trick")
question.hints(
    """For a document x and a mean μ, the squared distance multiplies out to x·x − 2 x·μ + μ·μ. A
    dot product with a mean is the mean of the dot products, and each dot product of two documents
    is a kernel value that you are given.""",
    [
        "Find x·x for each new document among the arguments.",
        "For x·μ, average the new document's kernel values with the training documents.",
        """For μ·μ, both sides are means, so average over all pairs of training documents, each with
        itself included.""",
        "Combine the three terms. Take no square root.",
    ],
)


@question.worked(
    np.array([[4.0, 8.0], [8.0, 16.0]]), np.array([[2.0, 4.0], [12.0, 24.0]]), np.array([1.0, 36.0])
)
def _(gram, kernel_values, own):
    yield "x·x, for each new document", own
    yield "x·μ: the mean of its row of kernel values", (between := kernel_values.mean(axis=1))
    yield "μ·μ: the mean of the whole Gram matrix", gram.mean()
    yield "The three terms, combined", own + gram.mean() - 2 * between


def kernel_tables(rng, m, n, kernel):
    while True:
        points = rng.integers(0, 4, (n + m, 2))
        if len(np.unique(points, axis=0)) == n + m:
            table = kernel(1.0 * points @ points.T)
            return table[:n, :n], table[n:, :n], np.diag(table)[n:]


@question.cases("the linear kernel", points=1)
def _(rng):
    return kernel_tables(rng, *[(3, 3), (2, 3), (4, 3)][rng.integers(3)], lambda dots: dots)


@question.cases("the polynomial kernel", points=2)
def _(rng):
    return kernel_tables(rng, *rng.permutation([2, 3, 4])[:2], lambda dots: (1 + dots) ** 2)


def distances(gram, table, own, *, first=1, middle=-2, axis=1, last=np.mean, total=np.mean):
    return first * own + middle * total(table, axis=axis) + last(gram)


@question.mistake(
    "The mean's own length is left out",
    """Multiplying out gives three terms, and you lack the dot product of the mean with itself. It
    is the same for every new document, but differs between classes, so it affects the decision.""",
)
def _(*case):
    return distances(*case, last=lambda gram: 0)


@question.mistake(
    "The document's own length is left out",
    """Multiplying out gives three terms, and you lack the dot product of the new document with
    itself, or take it to be 1. That is what `own` holds.""",
    last=[np.mean, lambda gram: gram.mean() + 1],
)
def _(*case, last):
    return distances(*case, first=0, last=last)


@question.mistake(
    "The mean of the distances",
    """You get the mean squared distance to the training documents, which exceeds the squared
    distance to their mean. The dot product of a sum with itself has a term for every pair of
    documents, and you use only the diagonal of `gram`.""",
)
def _(*case):
    return distances(*case, last=lambda gram: np.diag(gram).mean())


@question.mistake(
    "Some pairs of training documents are missing",
    """Your last term uses only a part of `gram`. The dot product of a sum with itself has N²
    terms: each document with itself, and each pair in both orders.""",
    last=[
        lambda gram: np.trace(gram) / gram.size,
        lambda gram: np.triu(gram).sum() / gram.size,
        lambda gram: (gram.sum() - np.trace(gram)) / gram.size,
    ],
)
def _(*case, last):
    return distances(*case, last=last)


@question.mistake(
    "The factors of 1 / N are wrong",
    """You have the right three terms, but they are not all divided by the right numbers. The mean
    brings a factor of 1 / N each time that it appears in a dot product, and in the last term it
    appears twice.""",
    power=[0, 1],
)
def _(gram, table, own, power):
    return distances(gram, table, own, last=lambda gram: gram.sum() / len(gram) ** power)


@question.variant(power=[0, 1, 2])
def _(gram, table, own, power):
    last = gram.sum() / len(gram) ** power
    return distances(gram, table, own, total=np.sum, last=lambda gram: last)


@question.mistake(
    "The middle term is wrong",
    """The dot product of the document with the mean has the wrong factor or sign. Multiply out
    (a − b)² with numbers, and compare.""",
    middle=[-1, 1, 2],
)
def _(gram, table, own, middle):
    return distances(gram, table, own, middle=middle)


@question.mistake(
    "The last term is subtracted",
    """You subtract the dot product of the mean with itself. When you multiply out, that term comes
    from two minus signs. A squared distance can never be negative.""",
)
def _(*case):
    return distances(*case, last=lambda gram: -gram.mean())


@question.mistake(
    "Averaged over the new documents",
    """Your middle term mixes different new documents. Each one's distance depends on its own row
    of `kernel_values` alone.""",
    axis=[0, None],
)
def _(*case, axis):
    return distances(*case, axis=axis)


@question.mistake(
    "Kernel values are squared",
    """You square a kernel value, or a mean of them. The kernel of a vector with itself is its
    squared length already.""",
)
def _(gram, table, own):
    return distances(gram, table, own**2, last=lambda gram: gram.mean() ** 2)


@question.variant
def _(gram, table, own):
    return distances(gram, table, own, last=lambda gram: gram.mean() ** 2)


@question.variant
def _(gram, table, own):
    return distances(gram, table, own**2)


@question.mistake(
    "The distance is not squared",
    "Your derivation is right, but you take the square root. The squared distance is wanted.",
)
def _(*case):
    return np.sqrt(np.maximum(distances(*case), 0))


@question.mistake(
    "Only the lengths are compared",
    """Your result does not use `kernel_values`, so it knows how long the two vectors are, but not
    which way they point. Multiplying out gives a middle term, with the dot product of the
    document and the mean.""",
)
def _(gram, table, own):
    return (np.sqrt(own) - np.sqrt(gram.mean())) ** 2


@question.variant
def _(gram, table, own):
    return own + gram.mean()


@question.variant
def _(gram, table, own):
    return own - gram.mean()


@question.variant
def _(gram, table, own):
    return (own - gram.mean()) ** 2


@question.mistake(
    "Rows of kernel values are taken for feature vectors",
    """You measure the distance between rows of the kernel tables. Their entries are dot products
    of feature vectors, and are not the features themselves. Multiply out the squared distance
    first.""",
)
def _(gram, table, own):
    return squared(table - gram.mean(axis=0))


@question.mistake(
    "The distance to the nearest document",
    """You measure to the nearest training document. The question asks for the distance to their
    mean, which is usually none of them.""",
)
def _(gram, table, own):
    return (own[:, None] - 2 * table + np.diag(gram)).min(axis=1)


rubric.written(
    "power_and_cost",
    points=2,
    good_answer=[
        """A pair's weight can be learnt only from sentences that hold the pair, and most
        development bigrams never occur in training. Even single words overfit so few sentences, and
        a small gap on so few may be luck.""",
        """A prediction needs a kernel value for every training sentence that caused an update,
        which grows with the data. With the linear kernel that sum can be done once, to give a
        weight for each word.""",
    ],
)
