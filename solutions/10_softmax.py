"""The rubric of set 10."""

import math

import numpy as np
from scipy import special

from textbook_lib import LogisticRegression, losses
from textbook_lib.grading import OneOf, Rubric, row_totals, shares
from textbook_lib.models.logistic import LogisticObjective
from textbook_lib.probability import log_normalize

rubric = Rubric(version=1)
TOPICS = ["sport", "arts", "world", "money", "science"]


def row_maxima(table):
    return table.max(axis=1, keepdims=True)


def stable(scores):
    return shares(np.exp(scores - row_maxima(scores)))


def one_hot(targets, k):
    return np.eye(k)[targets]


def feature_table(rng, n, d):
    """Counts with some zeros and some repeats, and no empty document."""
    while True:
        features = rng.choice([0, 0, 1, 1, 2, 3], (n, d))
        if features.max() > 1 and features.any(axis=0).all() and features.any(axis=1).all():
            return features


def score_table(rng, n=None, least=3):
    """Different moderate scores, with fewer rows than columns unless `n` is given."""
    k = rng.integers(least, 5)
    return rng.choice(np.arange(-35, 36), (n or k - 1, k), replace=False) / 10


def with_tie(scores):
    """Make the lowest score of the last row equal to its highest."""
    scores[-1, scores[-1].argmin()] = scores[-1].max()
    return scores


def distributions(rng, n, k):
    """Rows in twentieths, with no zero and no two entries alike."""
    rows = []
    while len(rows) < n:
        row = rng.multinomial(20 - k, rng.dirichlet(np.ones(k))) + 1
        if len(set(row)) == k:
            rows.append(row / 20)
    return np.array(rows)


# 1. classify_by_score

question = rubric.question(
    "classify_by_score",
    reread="10_softmax#softmax-still-linear",
    off_limits=[LogisticRegression.predict],
)
question.hints(
    """The softmax keeps the order of the scores, so the class with the highest score is the most
    probable. You need no probabilities at all, and so no exponential that could overflow.""",
    [
        """For each document and each class, take the dot product of the features with that class's
        row of weights.""",
        """Add each class's own bias. You now have a table with a row for each document and a column
        for each class.""",
        "Find the column of the highest score in each row, and look up its label in `classes`.",
    ],
)


@question.worked(
    np.array([[2, 0], [1, 3]]),
    np.array([[1, 0], [0, 1], [1, -1]]),
    np.array([0, -1, 0.5]),
    ["news", "arts", "sport"],
)
def _(features, weights, biases, classes):
    yield "Each document's dot product with each class", (dots := features @ weights.T)
    yield "With the biases: the scores", dots + biases
    yield "The column of each row's highest", (columns := (dots + biases).argmax(axis=1))
    yield "Their labels", [classes[k] for k in columns]


def winners(scores, classes):
    return [OneOf(np.array(classes)[np.isclose(row, row.max())]) for row in scores]


@question.accept
def _(features, weights, biases, classes):
    return winners(features @ weights.T + biases, classes)


def linear_model(rng, bias_size, offset=0):
    """Draw until no scores tie, the winners differ, and any biases change one of them."""
    while True:
        k = rng.integers(2, 5)
        features, weights = feature_table(rng, k + 1, 2), rng.integers(-6, 7, (k, 2)) / 2
        biases = bias_size * rng.integers(-6, 7, k) / 2 + offset
        scores = features @ weights.T + biases
        best, classes = scores.argmax(axis=1), rng.permutation(TOPICS)[:k].tolist()
        clear = (scores == row_maxima(scores)).sum() == len(scores) and len(set(best)) > 1
        unbiased = (scores - biases)[np.arange(len(best)), best] == (scores - biases).max(axis=1)
        if clear and classes != sorted(classes) and unbiased.all() == (bias_size == 0):
            return features, weights, biases, classes


@question.cases("biases of 0, and a tie", points=1)
def _(rng):
    features, *model = linear_model(rng, 0)
    return np.insert(features, rng.integers(len(features)), 0, axis=0), *model


@question.cases("biases that change the winner", points=1)
def _(rng):
    return linear_model(rng, 1)


@question.cases("scores that are all negative", points=0.5)
def _(rng):
    return linear_model(rng, 1, offset=rng.choice([-25, -975]))


@question.cases("scores near 1000", points=0.5, count=4)
def _(rng):
    return linear_model(rng, 1, offset=975)


@question.mistake(
    "A position instead of a label",
    "You find the best class, but return its row number in `weights`. Look it up in `classes`.",
)
def _(features, weights, biases, classes):
    z = features @ weights.T + biases
    return winners(z, range(len(classes)))


@question.mistake(
    "The score instead of a label",
    """You return each document's highest score or probability. The question asks for the class
    that achieves it: the arg max.""",
)
def _(features, weights, biases, classes):
    z = features @ weights.T + biases
    return z.max(axis=1)


@question.variant
def _(features, weights, biases, classes):
    z = features @ weights.T + biases
    return stable(z).max(axis=1)


@question.mistake(
    "The lowest score wins",
    """You pick the least probable class. We minimise losses, but a score is higher for a more
    probable class.""",
)
def _(features, weights, biases, classes):
    z = features @ weights.T + biases
    return winners(-z, classes)


@question.mistake(
    "The sign of a score is ignored",
    """You pick the score that is furthest from 0. A very negative score means a very improbable
    class, so compare the scores as they are.""",
)
def _(features, weights, biases, classes):
    z = features @ weights.T + biases
    return winners(abs(z), classes)


@question.mistake(
    "The classes are sorted",
    """You find the right row of `weights`, but name it from the classes in alphabetical order.
    Row k belongs to `classes[k]`, in the order given.""",
    reread="10_softmax#class-scores",
)
def _(features, weights, biases, classes):
    z = features @ weights.T + biases
    return winners(z, sorted(classes))


@question.mistake(
    "A winner must score above 0",
    """You go wrong when all of a document's scores are negative. Only differences between scores
    matter, so a search for the best one cannot start from 0.""",
    reread="10_softmax#softmax-shift",
)
def _(features, weights, biases, classes):
    z = features @ weights.T + biases
    return [classes[row.argmax()] if row.max() > 0 else None for row in z]


@question.variant
def _(features, weights, biases, classes):
    z = features @ weights.T + biases
    return [classes[row.argmax() * (row.max() > 0)] for row in z]


@question.mistake(
    "The maximum is taken over documents",
    """You compare a class's scores across documents. In the N × K table each row is one document,
    and its classes compete along that row.""",
    reread="10_softmax#class-scores",
)
def _(features, weights, biases, classes):
    z = features @ weights.T + biases
    return [classes[n] for n in z.argmax(axis=0)]


@question.variant
def _(features, weights, biases, classes):
    z = features @ weights.T + biases
    return np.array(classes)[z.argmax(axis=0)]


@question.variant
def _(features, weights, biases, classes):
    z = features @ weights.T + biases
    return z.argmax(axis=0)


@question.variant
def _(features, weights, biases, classes):
    z = features @ weights.T + biases
    return [classes[k] for k in stable(z.T).argmax(axis=0)]


@question.mistake(
    "Scores are divided by their sum",
    """You normalise the raw scores, and a negative total then reverses their order. The highest
    score has the highest probability, so there is nothing to normalise.""",
)
def _(features, weights, biases, classes):
    z = features @ weights.T + biases
    return [classes[k] for k in shares(z).argmax(axis=1)]


@question.mistake(
    "The biases are dropped",
    """You rank the classes by their weights alone. Each class has a bias of its own, so the
    biases do not cancel and can change the winner.""",
    reread="10_softmax#class-scores",
)
def _(features, weights, biases, classes):
    return winners(features @ weights.T, classes)


@question.mistake(
    "The biases enter in the wrong way",
    """Your labels fit biases that are subtracted, or added for every feature. A class's bias is
    added once, after its weighted features have been summed.""",
    reread="10_softmax#class-scores",
)
def _(features, weights, biases, classes):
    return winners(features @ weights.T - biases, classes)


@question.variant
def _(features, weights, biases, classes):
    return winners(features @ weights.T + features.shape[1] * biases, classes)


@question.variant
def _(features, weights, biases, classes):
    return winners(features @ (weights.T + biases), classes)


@question.mistake(
    "Repeats are ignored",
    """You add a weight once if its feature is present. It is multiplied by the feature's value,
    so a word that occurs three times counts three times.""",
    reread="10_softmax#class-scores",
)
def _(features, weights, biases, classes):
    return winners((features > 0) @ weights.T + biases, classes)


@question.mistake(
    "Large scores break the exponential",
    """You are right for moderate scores, but far from 0 your classes all look alike, as they do
    once an exponential overflows or a sigmoid rounds off. Exponentiating keeps the order of the
    scores, so the winner can be found without it.""",
    transform=[
        lambda z: shares(np.exp(z)),
        np.exp,
        special.expit,
        lambda z: shares(special.expit(z)),
        np.vectorize(math.exp),
    ],
)
def _(features, weights, biases, classes, transform):
    z = features @ weights.T + biases
    return [classes[k] for k in transform(z).argmax(axis=1)]


@question.mistake(
    "The search starts too high",
    """You go wrong when all of a document's scores are far below 0. A search for the best score
    must start below any that can occur, or from the first class's own.""",
)
def _(features, weights, biases, classes):
    z = features @ weights.T + biases
    return [classes[k] for k in np.maximum(z, -100).argmax(axis=1)]


@question.variant
def _(features, weights, biases, classes):
    z = features @ weights.T + biases
    return [classes[r.argmax()] if r.max() > -100 else None for r in z]


@question.mistake(
    "A tie gives several labels",
    """When classes tie you return all of them, so there are more labels than documents. Each
    document gets one.""",
)
def _(features, weights, biases, classes):
    z = features @ weights.T + biases
    return [classes[k] for k in np.nonzero(z == row_maxima(z))[1]]


# 2. softmax

question = rubric.question(
    "softmax",
    reread="10_softmax#softmax-function",
    off_limits=[losses.softmax, log_normalize, special.softmax, special.log_softmax],
)
question.hints(
    """Exponentiating makes the scores positive, and dividing by the total makes them sum to 1.
    Adding one number to a whole row cancels in that division, so you are free to shift each row to
    where exp cannot overflow.""",
    [
        """Find the highest score of each row. One number for the whole table will not do, since
        rows can be far apart.""",
        "Subtract it from its row, in a new array, and exponentiate.",
        "Divide each row by its own total.",
    ],
)


@question.worked(np.array([[1, 3, 2], [900, 900, 0]]))
def _(scores):
    yield "The highest of each row", (highest := scores.max(axis=1))
    yield "Each row, less its highest", (shifted := scores - highest[:, None])
    yield "Exponentiated", (sizes := np.exp(shifted))
    yield "Each row's total", sizes.sum(axis=1)
    yield "Each row over its total", sizes / sizes.sum(axis=1)[:, None]


@question.cases("moderate scores, whole or not", points=1, count=8)
def _(rng):
    if rng.random() < 0.4:
        return (rng.permutation(np.arange(-4, 5)).reshape(3, 3),)
    return (score_table(rng, least=2),)


@question.cases("scores near ±1000", points=1, count=4)
def _(rng):
    return (with_tie(score_table(rng)) + rng.choice([-990, 990]),)


@question.cases("rows far apart, and scores far apart", points=1, count=4)
def _(rng):
    scores = score_table(rng, 2) + rng.permutation([[900], [-900]])
    scores[np.argmax(scores[:, 0]), rng.permutation(3)[:2]] -= 1800
    return (scores.round(1),)


@question.mistake(
    "The scores are not shifted",
    """Your formula is right on paper, but `exp` overflows above about 709 and gives 0 below about
    −745. Only differences between scores matter, so you are free to move a row to where `exp` is
    safe.""",
    reread="10_softmax#softmax-shift",
)
def _(scores):
    return shares(np.exp(scores))


@question.variant
def _(scores):
    return [[math.exp(a) / sum(map(math.exp, row)) for a in row] for row in scores]


@question.mistake(
    "One shift for the whole table",
    """You shift all rows by the same number. A row whose scores lie far below another's then has
    nothing but zeros to divide. Each row needs its own maximum.""",
    reread="10_softmax#softmax-shift",
)
def _(scores):
    return shares(np.exp(scores - scores.max()))


@question.mistake(
    "The shift leaves a large exponent",
    """Your shift works while a row's scores are close together, but when they are far apart one
    exponent is still huge. Which number, subtracted from a row, leaves none above 0?""",
    reread="10_softmax#softmax-shift",
)
def _(scores):
    return shares(np.exp(scores - scores.min(axis=1, keepdims=True)))


@question.variant
def _(scores):
    return shares(np.exp(scores - scores.mean(axis=1, keepdims=True)))


@question.mistake(
    "The shift differs within a row",
    """You subtract a different number from each column, which changes the differences within a
    row. A document's scores must all move by the same amount: look at the axis of your maximum,
    and at its shape.""",
    reread="10_softmax#softmax-shift",
    axis=[0, 1],
)
def _(scores, axis):
    return shares(np.exp(scores - scores.max(axis=axis)))


@question.mistake(
    "The totals line up with the columns",
    """You compute one total for each row, but numpy matches an array of shape (N,) with the
    columns. That is an error unless N = K, and silently wrong if it is. The totals need the
    shape (N, 1).""",
    reread="10_softmax#softmax-shift",
)
def _(scores):
    powers = np.exp(scores - row_maxima(scores))
    return powers / powers.sum(axis=1)


@question.variant
def _(scores):
    return np.exp(scores) / np.exp(scores).sum(axis=1)


@question.variant
def _(scores):
    return np.exp(scores - scores.max(axis=1)) / np.exp(scores - scores.max(axis=1)).sum(axis=1)


@question.mistake(
    "Documents compete instead of classes",
    """Your columns sum to 1. It is the classes of one document that share its probability, so
    each row is divided by its own total.""",
)
def _(scores):
    return stable(scores.T).T


@question.variant
def _(scores):
    return shares(np.exp(scores).T).T


@question.variant
def _(scores):
    return shares(np.exp(scores - scores.max()).T).T


@question.variant
def _(scores):
    return shares(np.exp(scores - row_maxima(scores)).T).T


@question.mistake(
    "One total for the whole table",
    """Your whole table sums to 1, so a document's probabilities depend on the other documents.
    Each row is a distribution of its own.""",
)
def _(scores):
    return special.softmax(scores)


@question.variant
def _(scores):
    return np.exp(scores) / np.exp(scores).sum()


@question.variant
def _(scores):
    return np.exp(scores - row_maxima(scores)) / np.exp(scores - row_maxima(scores)).sum()


@question.mistake(
    "Scores are divided by their sum",
    """You normalise the scores without exponentiating them. Scores are on the scale of log odds,
    and may be negative. It is their exponentials that are in proportion to the probabilities.""",
)
def _(scores):
    return shares(scores)


@question.variant
def _(scores):
    return shares(scores - row_maxima(scores))


@question.variant
def _(scores):
    return shares(scores - scores.min(axis=1, keepdims=True))


@question.mistake(
    "A sigmoid for each class",
    """You pass each score through the sigmoid. That treats the classes as separate yes-or-no
    questions, and even after normalising, a difference of scores is no longer the log odds.""",
)
def _(scores):
    return special.expit(scores)


@question.variant
def _(scores):
    return shares(special.expit(scores))


@question.mistake(
    "A row is not divided by its own total",
    """Your rows have the right proportions, but do not sum to 1. Divide by the total of the very
    exponentials that stand above the line, with the same shift.""",
    reread="10_softmax#softmax-shift",
)
def _(scores):
    return np.exp(scores - row_maxima(scores)) / row_totals(np.exp(scores))


@question.variant
def _(scores):
    return np.exp(scores) / row_totals(np.exp(scores - row_maxima(scores)))


@question.variant
def _(scores):
    return np.exp(scores) / np.exp(row_totals(scores))


@question.variant
def _(scores):
    return np.exp(scores) / row_totals(scores)


@question.variant
def _(scores):
    return np.exp(scores - row_maxima(scores))


@question.mistake(
    "The scores are scaled instead of shifted",
    """You divide the scores by their maximum. Adding a number to a row changes nothing, but
    multiplying it makes the distribution sharper or flatter.""",
    reread="10_softmax#softmax-simplex",
)
def _(scores):
    return shares(np.exp(scores / row_maxima(scores)))


@question.variant
def _(scores):
    return shares(np.exp(scores / scores.max()))


@question.mistake(
    "The scores are clipped",
    """You cut large scores down to a limit, so 1002 and 1000 become equal, although one class is
    seven times as probable as the other. Move the scores in a way that keeps their differences.""",
    reread="10_softmax#softmax-shift",
)
def _(scores):
    return shares(np.exp(np.clip(scores, -500, 500)))


@question.mistake(
    "The lowest score is the most probable",
    """Your exponents have the wrong sign. Unlike the usual form of the sigmoid, the softmax
    exponentiates the scores as they are, so the highest gets the most.""",
)
def _(scores):
    return stable(-scores)


@question.variant
def _(scores):
    return shares(np.exp(row_maxima(scores) - scores))


@question.variant
def _(scores):
    return shares(np.exp(-scores))


@question.mistake(
    "Probabilities stored as integers",
    """You are right for floats, but whole-number scores give zeros. An array made from `scores`
    with `zeros_like` or `copy` has the type of `scores`, and drops every fraction.""",
)
def _(scores):
    return stable(scores).astype(scores.dtype)


# 3. cross_entropies

question = rubric.question(
    "cross_entropies",
    reread="10_softmax#cross-entropy",
    off_limits=[losses.multiclass_nll, LogisticObjective, log_normalize, special.log_softmax],
)
question.hints(
    """Take the logarithm of the softmax on paper first. The loss is the log-sum-exp of the row,
    less the true class's score. In that form the tiny probability is never computed, so it cannot
    round to 0.""",
    [
        """Find each row's log-sum-exp: subtract its highest score, exponentiate, add up, take the
        logarithm, and add the highest back.""",
        "From each row pick one score, the one in that document's target column.",
        "Subtract it from the row's log-sum-exp. Return all N losses, with no sum.",
    ],
)


@question.worked(np.array([[1.0, 3.0, 2.0], [0.0, -800.0, 0.0]]), np.array([2, 1]))
def _(scores, targets):
    yield "The highest of each row", (highest := scores.max(axis=1))
    yield "Each row less its highest, exponentiated", (sizes := np.exp(scores - highest[:, None]))
    yield "The log-sum-exp of each row", (log_totals := np.log(sizes.sum(axis=1)) + highest)
    true = [row[k] for row, k in zip(scores, targets, strict=True)]
    yield "The true class's score", true
    yield "The difference", log_totals - true


def with_targets(rng, scores):
    """Add targets, of which the first has its row's lowest score and the last its highest."""
    targets = rng.integers(0, scores.shape[1], len(scores))
    targets[[0, -1]] = scores[0].argmin(), scores[-1].argmax()
    order = rng.permutation(len(scores))
    return scores[order].round(1), targets[order]


@question.cases("moderate scores", points=2, count=8)
def _(rng):
    return with_targets(rng, score_table(rng, rng.integers(1, 4), least=2))


@question.cases("scores near ±1000", points=1, count=4)
def _(rng):
    return with_targets(rng, with_tie(score_table(rng, 2)) + rng.permutation([[990], [-990]]))


@question.cases("true classes that are all but ruled out", points=1, count=4)
def _(rng):
    scores = score_table(rng, 2)
    scores[0, rng.integers(3)] -= rng.integers(800, 990)
    return with_targets(rng, scores)


def true_entries(table, targets):
    return table[np.arange(len(targets)), targets]


def safe_logs(scores):
    return special.log_softmax(scores, axis=1)


def literal_logs(scores):
    return np.log(stable(scores))


LOGS = [safe_logs, literal_logs]  # a later slip is the same, however the logarithms were found


@question.mistake(
    "The log of a probability that has underflowed",
    """You compute the probability first. For a class that is about 750 or more behind, it rounds
    to 0 and its logarithm is lost. Take the logarithm of the softmax on paper, and compute what
    remains.""",
)
def _(scores, targets):
    return -true_entries(literal_logs(scores), targets)


@question.variant
def _(scores, targets):
    return [-math.log(p) for p in true_entries(stable(scores), targets)]


@question.variant
def _(scores, targets):
    return -(one_hot(targets, scores.shape[1]) * literal_logs(scores)).sum(axis=1)


@question.mistake(
    "The exponentials are not shifted row by row",
    """You are right for moderate scores, but near ±1000 a sum of exponentials overflows or becomes
    0. Take each row's own maximum out before you exponentiate.""",
    reread="10_softmax#softmax-shift",
)
def _(scores, targets):
    return np.log(np.exp(scores).sum(axis=1)) - true_entries(scores, targets)


@question.variant
def _(scores, targets):
    return -np.log(true_entries(shares(np.exp(scores)), targets))


@question.variant
def _(scores, targets):
    return np.log(np.exp(scores - scores.max()).sum(axis=1)) - true_entries(
        scores - scores.max(), targets
    )


@question.mistake(
    "A small constant caps the loss",
    """Your loss is finite, but far too small for a class that is all but ruled out. Keeping the
    probability away from 0 puts a ceiling on the loss. Take the logarithm of the softmax on
    paper, and there is no probability to protect.""",
)
def _(scores, targets):
    return -np.log(true_entries(stable(scores), targets) + 1e-300)


@question.variant(
    tiny=[1e-7, 1e-8, 1e-9, 1e-10, 1e-12, 1e-15, 1e-16, np.finfo(float).eps],
    protect=[np.add, np.maximum],
)
def _(scores, targets, tiny, protect):
    return -np.log(protect(true_entries(stable(scores), targets), tiny))


@question.mistake(
    "Only one of the two terms is shifted",
    """Each of your losses is out by its row's maximum. If you subtract that inside the sum of
    exponentials, it must come off the true class's score too, or be added back.""",
    reread="10_softmax#softmax-shift",
)
def _(scores, targets):
    return -true_entries(safe_logs(scores) + row_maxima(scores), targets)


@question.variant
def _(scores, targets):
    return -true_entries(safe_logs(scores) - row_maxima(scores), targets)


@question.mistake(
    "The log probability is not negated",
    """You return the log probability of the true class, which is never above 0. A loss has the
    opposite sign, so that lower is better.""",
    logs=LOGS,
)
def _(scores, targets, logs):
    return true_entries(logs(scores), targets)


@question.mistake(
    "The losses are combined",
    """You return the sum or the mean of the right losses. This question asks for one loss for
    each document.""",
    logs=LOGS,
)
def _(scores, targets, logs):
    return -true_entries(logs(scores), targets).sum()


@question.variant(logs=LOGS)
def _(scores, targets, logs):
    return -true_entries(logs(scores), targets).mean()


@question.mistake(
    "Every document meets every target",
    """Your result is N × N, but row n needs only `targets[n]`. That can come from indexing with
    `[:, targets]`, which takes all those columns from every row, or from shape (N, 1) against
    (N,).""",
    logs=LOGS,
)
def _(scores, targets, logs):
    return -logs(scores)[:, targets]


@question.variant
def _(scores, targets):
    return special.logsumexp(scores, axis=1, keepdims=True) - true_entries(scores, targets)


@question.variant
def _(scores, targets):
    return special.logsumexp(scores, axis=1) - scores[:, targets]


@question.mistake(
    "The predicted class stands in for the true one",
    """You charge for the class with the highest score, so a confident error costs almost nothing.
    The loss looks at the probability of the class in `targets`.""",
    logs=LOGS,
)
def _(scores, targets, logs):
    return -logs(scores).max(axis=1)


@question.mistake(
    "The wrong classes are charged too",
    """You add a term for every class. The one-hot label keeps only the true class's term. The
    other classes already count, through the softmax's denominator.""",
    logs=LOGS,
)
def _(scores, targets, logs):
    return -logs(scores).sum(axis=1)


@question.variant
def _(scores, targets):
    p, true = stable(scores), one_hot(targets, scores.shape[1])
    return -np.log(np.where(true, p, 1 - p)).sum(axis=1)


@question.mistake(
    "Targets are counted from 1",
    "You read the column before the true one. `targets` holds positions, which start at 0.",
    logs=LOGS,
)
def _(scores, targets, logs):
    return -true_entries(logs(scores), targets - 1)


@question.mistake(
    "No logarithm is taken",
    """You return the true class's probability p, or −p, or 1 − p. The loss is minus the logarithm
    of p, which has no upper limit.""",
)
def _(scores, targets):
    return true_entries(stable(scores), targets)


@question.variant
def _(scores, targets):
    return -true_entries(stable(scores), targets)


@question.variant
def _(scores, targets):
    return 1 - true_entries(stable(scores), targets)


@question.mistake(
    "The softmax is applied twice",
    """You feed probabilities into a formula that expects scores, so every loss comes out within 1
    of log K. The log of the sum of exponentials has the softmax built in.""",
)
def _(scores, targets):
    return -true_entries(safe_logs(stable(scores)), targets)


@question.mistake(
    "The sum runs over the wrong scores",
    """Your denominator takes in other documents' scores. A document's loss depends on its own row
    alone, so the sum of exponentials runs along that row.""",
)
def _(scores, targets):
    return special.logsumexp(scores) - true_entries(scores, targets)


@question.variant
def _(scores, targets):
    return -true_entries(special.log_softmax(scores, axis=0), targets)


@question.mistake(
    "Scores are taken for probabilities",
    """You use the true class's score as if it were a probability, or the logarithm of one. Its
    probability depends on the other scores too, through the softmax's denominator.""",
)
def _(scores, targets):
    return -true_entries(scores, targets)


@question.variant
def _(scores, targets):
    return -np.log(true_entries(scores, targets))


@question.mistake(
    "The logarithm is pushed through the sum",
    """You replace the log of the sum of exponentials by the sum of the scores, or by the largest.
    A logarithm undoes one exponential, but not a sum of them.""",
)
def _(scores, targets):
    return scores.sum(axis=1) - true_entries(scores, targets)


@question.variant
def _(scores, targets):
    return scores.max(axis=1) - true_entries(scores, targets)


@question.mistake(
    "The true class is missing from the sum",
    """You compare the true class with its rivals alone, so a loss can be negative. The softmax's
    denominator holds every class, the true one included.""",
)
def _(scores, targets):
    rivals = np.where(one_hot(targets, scores.shape[1]), -np.inf, scores)
    return special.logsumexp(rivals, axis=1) - true_entries(scores, targets)


@question.mistake(
    "A sigmoid instead of the softmax",
    """You use the loss of a yes-or-no question about each score. Here the classes share one
    total, so the true class's probability depends on how its score compares with the others.""",
)
def _(scores, targets):
    return np.logaddexp(0, -true_entries(scores, targets))


@question.variant
def _(scores, targets):
    return np.logaddexp(0, scores).sum(axis=1) - true_entries(scores, targets)


@question.mistake(
    "The losses are divided by a count",
    """You divide each loss by the number of documents or of classes. A document's loss is minus
    the log probability of its true class, and nothing is averaged.""",
)
def _(scores, targets):
    return -true_entries(safe_logs(scores), targets) / len(scores)


@question.variant
def _(scores, targets):
    return -true_entries(safe_logs(scores), targets) / scores.shape[1]


@question.mistake(
    "The scores are clipped",
    """You limit the scores, or how far one may fall behind, which also limits the loss. A class
    that is 900 behind should cost about 900.""",
    limit=[500, 700],
)
def _(scores, targets, limit):
    return -true_entries(safe_logs(scores.clip(-limit, limit)), targets)


@question.variant(limit=[700, 500])
def _(scores, targets, limit):
    return -true_entries(safe_logs((scores - row_maxima(scores)).clip(-limit)), targets)


# 4. softmax_gradient

question = rubric.question(
    "softmax_gradient", reread="10_softmax#softmax-gradient", off_limits=[LogisticObjective]
)
question.hints(
    """A residual is a probability, less 1 if that class is the document's own. With two documents,
    count how many cells should lose 1, and how many do. Then ask whether the objective is a sum or
    a mean, and whether `=` makes a new array.""",
    [
        """Make a table of residuals that is separate from `probabilities`, so that the caller's
        table stays as it was.""",
        "In each row, subtract 1 in one cell only: that document's target column.",
        """For each class and feature, add up residual times feature over the documents. Then add λ
        times the weight.""",
        """For each class's bias, combine its residuals over the documents in the same way, with no
        penalty.""",
    ],
)


@question.worked(
    np.array([[1], [3]]),
    np.array([0, 1]),
    np.array([[0.6, 0.4], [0.2, 0.8]]),
    np.array([[1.0], [-2.0]]),
    0.5,
)
def _(features, targets, probabilities, weights, l2):
    yield "A 1 for each document's true class", (truth := np.eye(len(weights))[targets])
    yield "The probabilities less that: the residuals", (errors := probabilities - truth)
    yield "Residual times feature, summed for each class", (pulls := errors.T @ features)
    yield "The penalty's slopes", l2 * weights
    yield "Each class's residuals, summed", errors.sum(axis=0)
    yield "The slopes in the weights, and in the biases", (pulls + l2 * weights, errors.sum(axis=0))


def batch(rng, n, l2):
    k = 3 if n == 4 else rng.integers(3, 5)
    targets = rng.permutation([*rng.permutation(k)[:2], *rng.integers(0, k, n - 2)])
    weights = rng.choice([-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2], (k, 2))
    return feature_table(rng, n, 2), targets, distributions(rng, n, k), weights, l2


@question.cases("a single document", points=1, count=4)
def _(rng):
    features, targets, probabilities, weights, l2 = batch(rng, 5, rng.choice([0.0, 0.5]))
    return features[:1], targets[:1], probabilities[:1], weights, l2


@question.cases("no penalty", points=1)
def _(rng):
    return batch(rng, rng.integers(4, 6), 0.0)


@question.cases("with a penalty", points=1)
def _(rng):
    return batch(rng, rng.integers(4, 6), rng.choice([0.1, 0.5, 3.0]))


def every_target(targets, k):
    return one_hot(targets, k).max(axis=0)


def slopes(*case, truth=one_hot, mean=(False, False), penalty=lambda w, l2: l2 * w, sign=1):
    features, targets, probabilities, weights, l2 = case
    residuals = sign * (probabilities - truth(targets, len(weights)))
    by = np.where(mean, len(features), 1)
    return residuals.T @ features / by[0] + penalty(weights, l2), residuals.sum(axis=0) / by[1]


@question.mistake(
    "Every document is given every label",
    """Your residuals do not sum to 0 along a row, because 1 comes off every class that is true of
    any document. Row n has one true class, so it needs only its own entry of `targets`.""",
    mean=[(False, True), (False, False), (True, True)],
)
def _(*case, mean):
    return slopes(*case, truth=every_target, mean=mean)


@question.mistake(
    "The biases get a mean",
    """Your slopes for the weights are right now. Those for the biases are N times too small: they
    belong to the same objective, which sums over documents.""",
)
def _(*case):
    return slopes(*case, mean=(False, True))


@question.mistake(
    "The weights get a mean",
    """You divide the weights' slopes by the number of documents. The objective sums the losses,
    so both parts of its gradient are sums.""",
    mean=[(True, True), (True, False)],
)
def _(*case, mean):
    return slopes(*case, mean=mean)


@question.mistake(
    "The residual is backwards",
    """You use truth minus prediction, which is the way downhill. The gradient points uphill, and
    the step supplies the minus.""",
    mean=[(False, False), (False, True)],
)
def _(*case, mean):
    return slopes(*case, sign=-1, mean=mean)


@question.mistake(
    "The truth is never subtracted",
    """Your residuals are just the probabilities. The true class's entry must lose 1. If you
    meant it to, note that `table[rows][columns] -= 1` changes only a copy.""",
    mean=[(False, False), (False, True)],
)
def _(*case, mean):
    return slopes(*case, truth=lambda targets, k: 0, mean=mean)


@question.mistake(
    "The target's number is subtracted",
    """You subtract the position of the true class from the probabilities. A position is only a
    name. The truth is a one-hot row: 1 for the true class, and 0 for the others.""",
)
def _(*case):
    return slopes(*case, truth=lambda targets, k: targets[:, None])


@question.mistake(
    "The penalty's slope is wrong",
    """You are right without a penalty. Its slope was right in the code that you were given: half
    of λ times a square has the slope λ times the weight, added once for the whole training set.""",
)
def _(*case):
    return slopes(*case, penalty=lambda w, l2: 0)


@question.variant(factor=[-1, 2, 0.5])
def _(*case, factor):
    return slopes(*case, penalty=lambda w, l2: factor * l2 * w)


@question.mistake(
    "The biases' sum runs over the classes",
    """Your slopes for the biases are all 0, because each document's residuals sum to 0. A bias
    belongs to a class, so add that class's residuals over the documents.""",
)
def _(features, targets, probabilities, weights, l2):
    return slopes(features, targets, probabilities, weights, l2)[0], np.zeros(len(features))


@question.variant
def _(features, targets, probabilities, weights, l2):
    return slopes(features, targets, probabilities, weights, l2)[0], 0


@question.mistake(
    "Only the true class is moved",
    """Your residual is 0 for the wrong classes. Their scores stand in the softmax's denominator,
    so each has a slope too: the probability that it took.""",
)
def _(features, targets, probabilities, weights, l2):
    return slopes(features, targets, probabilities * one_hot(targets, len(weights)), weights, l2)


@question.mistake(
    "The penalty depends on the number of documents",
    """You add the penalty's slope for every document, or divide it among them. The objective
    holds the penalty exactly once, however many documents there are.""",
)
def _(features, targets, probabilities, weights, l2):
    return slopes(features, targets, probabilities, weights, l2 * len(features))


@question.variant
def _(features, targets, probabilities, weights, l2):
    return slopes(features, targets, probabilities, weights, l2 / len(features))


@question.mistake(
    "The penalty reaches the biases",
    "Your slopes for the biases change with λ. The penalty is on the weights alone.",
)
def _(features, targets, probabilities, weights, l2):
    return (
        slopes(features, targets, probabilities, weights, l2)[0],
        slopes(features, targets, probabilities, weights, l2)[1] + l2 * weights.sum(axis=1),
    )


@question.variant
def _(features, targets, probabilities, weights, l2):
    return (
        slopes(features, targets, probabilities, weights, l2)[0],
        slopes(features, targets, probabilities, weights, l2)[1] + l2,
    )


@question.mistake(
    "The prediction is rounded to one class",
    """You put all of a document's probability on one class, as a perceptron would. The residual
    uses the probabilities as they are, so even a right prediction pulls a little.""",
)
def _(features, targets, probabilities, weights, l2):
    return slopes(
        features, targets, one_hot(probabilities.argmax(axis=1), len(weights)), weights, l2
    )


@question.mistake(
    "The predicted class stands in for the true one",
    "You subtract the 1 from the most probable class. It comes off the class in `targets`.",
)
def _(features, targets, probabilities, weights, l2):
    return slopes(features, probabilities.argmax(axis=1), probabilities, weights, l2)


@question.mistake(
    "The softmax is applied again",
    """You treat `probabilities` as scores, or compute your own without the biases. Take the table
    as given.""",
)
def _(features, targets, probabilities, weights, l2):
    return slopes(features, targets, stable(probabilities), weights, l2)


@question.variant
def _(features, targets, probabilities, weights, l2):
    return slopes(features, targets, stable(features @ weights.T), weights, l2)


# 5. vague_residuals

question = rubric.question("vague_residuals", reread="10_softmax#softmax-gradient")
question.hints(
    """The loss is the log-sum-exp of all the scores, less the log-sum-exp of the allowed ones. The
    slope of a log-sum-exp is the softmax of the scores in it. So the slope is the prediction less a
    target, which is the model's own belief once it is told that the class is allowed.""",
    [
        "In each row, keep the probabilities of the allowed classes, and put 0 for the others.",
        "Divide by their total, so that the row sums to 1 again. This is the target.",
        "Subtract the target from the probabilities. Each row of the result should sum to 0.",
    ],
)


@question.worked(np.array([[0.5, 0.1, 0.4]]), np.array([[False, True, True]]))
def _(probabilities, allowed):
    yield "The allowed probabilities", (kept := np.where(allowed, probabilities, 0))
    yield "Their total", kept.sum(axis=1)
    yield "Divided by it: the target", (target := kept / kept.sum(axis=1)[:, None])
    yield "The probabilities, less the target", probabilities - target


def vague_labels(rng, sizes):
    k = rng.integers(4, 6)
    allowed = [rng.permutation(k) < min(size, k) for size in rng.permutation(sizes)]
    return distributions(rng, len(sizes), k), np.array(allowed)


@question.cases("one class, or all of them", points=1, count=4)
def _(rng):
    probabilities, allowed = vague_labels(rng, [1, 1, 5])
    row = allowed.sum(axis=1).argmin()  # its one allowed class is all but ruled out
    probabilities[row, allowed[row].argmin()] += probabilities[row] @ allowed[row]
    probabilities[row, allowed[row]] = 1e-14
    return probabilities, allowed


@question.cases("two or three classes", points=2)
def _(rng):
    return vague_labels(rng, [2, rng.integers(2, 4)])


@question.mistake(
    "A small constant swamps a tiny probability",
    """You add a small number to avoid dividing by 0. The allowed classes can have a probability
    far smaller still, and that is when the model most needs its push. The total is never 0.""",
)
def _(probabilities, allowed):
    kept = probabilities * allowed
    return probabilities - kept / (row_totals(kept) + 1e-12)


@question.mistake(
    "Each allowed class loses a whole 1",
    """You treat every allowed class as true, so a row with two of them sums to −1. Shifting all
    scores changes no loss, so the slopes must sum to 0: the allowed classes share a single 1.""",
)
def _(probabilities, allowed):
    return probabilities - allowed


@question.mistake(
    "The allowed classes share equally",
    """Your slopes are those of a label that is split evenly, which pushes the allowed classes to
    be equally probable. This loss asks only for their total. Differentiate the log of their sum
    of exponentials, and see what share each gets.""",
)
def _(probabilities, allowed):
    return probabilities - shares(allowed)


@question.mistake(
    "One allowed class takes all",
    """You treat one allowed class as the true one. Every allowed score is in the sum that the
    loss takes the logarithm of, so each gets a share.""",
)
def _(probabilities, allowed):
    return probabilities - one_hot((probabilities * allowed).argmax(axis=1), allowed.shape[1])


@question.variant
def _(probabilities, allowed):
    return probabilities - one_hot(allowed.argmax(axis=1), allowed.shape[1])


@question.mistake(
    "The allowed share is not renormalised",
    """Your slope is 0 for every allowed class, even when there is only one. The derivative of
    log u is 1/u, so their probabilities must be divided by their total.""",
)
def _(probabilities, allowed):
    return probabilities - probabilities * allowed


@question.mistake(
    "The slopes are backwards",
    """Every slope has the wrong sign. Raising an allowed class's score lowers the loss, so its
    slope is negative, as the true class's residual is in the chapter.""",
)
def _(probabilities, allowed):
    return shares(probabilities * allowed) - probabilities


@question.mistake(
    "The softmax's denominator is forgotten",
    """Your slope is 0 for the classes that are ruled out. Raising one of their scores takes
    probability from the allowed ones, so it raises the loss. The loss has a second term, the log
    of the sum over all classes.""",
)
def _(probabilities, allowed):
    return -shares(probabilities * allowed)


@question.variant
def _(probabilities, allowed):
    return shares(probabilities * allowed)


@question.variant
def _(probabilities, allowed):
    return probabilities * allowed - shares(probabilities * allowed)


@question.mistake(
    "Slopes in the probabilities",
    """You differentiate with respect to each probability. The question asks for the slopes in the
    scores, and one score moves all of a row's probabilities.""",
)
def _(probabilities, allowed):
    return -1 / row_totals(probabilities * allowed) * allowed


@question.variant
def _(probabilities, allowed):
    return probabilities - allowed / row_totals(probabilities * allowed)


@question.mistake(
    "One total for all documents",
    """You divide by the allowed probability of all rows together. Each document
    has a loss of its own, and so a total of its own.""",
)
def _(probabilities, allowed):
    return probabilities - probabilities * allowed / (probabilities * allowed).sum()


@question.mistake(
    "Each allowed class gets the residual of the whole set",
    """You give every allowed class the residual of the whole set. They share that between them,
    and a row's slopes sum to 0.""",
)
def _(probabilities, allowed):
    return np.where(allowed, row_totals(probabilities * allowed) - 1, probabilities)


@question.mistake(
    "Probabilities are exponentiated again",
    """You take a softmax of the allowed probabilities, as if they were scores. They are in
    proportion to the exponentials of the scores already.""",
    reread="10_softmax#softmax-function",
)
def _(probabilities, allowed):
    return probabilities - shares(np.exp(probabilities) * allowed)


@question.variant
def _(probabilities, allowed):
    return stable(probabilities) - shares(np.exp(probabilities) * allowed)


@question.mistake(
    "A loss for each allowed class",
    """You add up the ordinary residuals of all the allowed classes, which is the slope of a sum
    of logarithms. This loss is the logarithm of a sum.""",
)
def _(probabilities, allowed):
    return row_totals(allowed) * probabilities - allowed


@question.mistake(
    "The logarithm is forgotten",
    """Your slopes are those of minus the allowed probability itself. The loss is minus its
    logarithm, whose derivative divides by that probability.""",
)
def _(probabilities, allowed):
    return probabilities * (row_totals(probabilities * allowed) - allowed)


@question.mistake(
    "Classes that are ruled out get a share",
    """You divide every class's probability by the allowed total. The sum over the allowed classes
    does not depend on the other scores, so for those that term has no slope.""",
)
def _(probabilities, allowed):
    return probabilities - probabilities / row_totals(probabilities * allowed)


rubric.written(
    "same_model",
    points=2,
    good_answer=[
        """The second set is the first plus 5, and a common shift cancels in the softmax, so the
        predictions are the same. Only differences between classes mean anything, and no word can
        raise every probability.""",
        "The penalty prefers the shift at which the weights sum to 0: (5/3, −1/3, −4/3).",
    ],
)
rubric.written(
    "vague_labels",
    points=2,
    good_answer=[
        """The true era is always allowed and each other era only sometimes, so over many paragraphs
        the pulls towards the truth add up while the others scatter.""",
        """For a paragraph that is already right, the derived residuals are near 0. With a third
        each they are about 2/3 for the true era and −1/3 for the other two, which pulls the model
        back to timid probabilities, and those cost log loss.""",
    ],
)
