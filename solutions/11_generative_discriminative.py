"""The rubric of set 11."""

import math
from itertools import product

import numpy as np
from scipy import special, stats

from textbook_lib import LinearSVM, NaiveBayes, losses
from textbook_lib.evaluation import apply_temperature, calibration_error, reliability_table
from textbook_lib.grading import Rubric, shares
from textbook_lib.probability import log_normalize

rubric = Rubric(version=1)
CHAPTER = "11_generative_discriminative"


# 1. weights_from_tables

question = rubric.question(
    "weights_from_tables",
    reread=f"{CHAPTER}#same-form-different-weights",
    off_limits=[NaiveBayes],
)
question.hints(
    """The sigmoid's argument is the log odds of class 1 against class 0. Write those out for naive
    Bayes: one term comes from the prior, and every token adds a term of its own. Then read off what
    multiplies each count, and what is left.""",
    [
        "For each word, divide its probability in class 1 by its probability in class 0.",
        """Take natural logarithms, to get the weights. A word that favours class 1 should come out
        positive.""",
        "Do the same with the two priors, to get the bias: the log odds of an empty document.",
    ],
)


@question.worked(np.array([0.2, 0.8]), np.array([[0.25, 0.75], [0.5, 0.5]]))
def _(prior, word_table):
    yield "Each word's ratio, class 1 over class 0", (ratios := word_table[1] / word_table[0])
    yield "The logarithms: the weights", np.log(ratios)
    yield "The prior odds of class 1", (odds := prior[1] / prior[0])
    yield "The weights, and the logarithm of those odds", (np.log(ratios), np.log(odds))


def word_table(rng):
    v = rng.integers(3, 6)
    while True:
        table = (1 + rng.multinomial(20 - v, rng.dirichlet(np.ones(v), 2))) / 20
        if (table[0] != table[1]).sum() >= 3:
            return table


@question.cases("an even prior", points=1, count=4)
def _(rng):
    return np.array([0.5, 0.5]), word_table(rng)


@question.cases("an uneven prior", points=1)
def _(rng):
    share = rng.choice([1, 2, 3, 4, 6, 7, 8, 9])
    return np.array([10 - share, share]) / 10, word_table(rng)


def log_ratio(pair):
    return np.log(pair[1] / pair[0])


@question.mistake(
    "The classes are swapped",
    """Your weights and bias give the log odds of class 0. The sigmoid of the score is the
    probability of class 1, so a word that class 1 uses more must have a positive weight.""",
)
def _(prior, table):
    return -log_ratio(table), -log_ratio(prior)


@question.mistake(
    "The weights and the bias favour different classes",
    """One of the two compares class 1 with class 0, and the other compares them the other way
    round. They are added into one score, so both must be positive when they favour class 1.""",
)
def _(prior, table):
    return log_ratio(table), -log_ratio(prior)


@question.variant
def _(prior, table):
    return -log_ratio(table), log_ratio(prior)


@question.mistake(
    "A ratio without its logarithm",
    """You return a ratio of probabilities as it is. Ratios multiply to give the odds, whereas a
    linear model adds its terms. What turns a product into a sum?""",
)
def _(prior, table):
    return table[1] / table[0], prior[1] / prior[0]


@question.variant
def _(prior, table):
    return log_ratio(table), prior[1] / prior[0]


@question.variant
def _(prior, table):
    return table[1] / table[0], log_ratio(prior)


@question.mistake(
    "Probabilities are subtracted",
    """You take the difference of two probabilities. Evidence is a matter of how many times more
    probable something is in one class, so it is their logarithms that are subtracted.""",
)
def _(prior, table):
    return table[1] - table[0], prior[1] - prior[0]


@question.variant
def _(prior, table):
    return table[1] - table[0], log_ratio(prior)


@question.variant
def _(prior, table):
    return log_ratio(table), prior[1] - prior[0]


@question.mistake(
    "A ratio of logarithms",
    """You divide one logarithm by another. The logarithm of a ratio is a different thing: it is
    0 for a word that both classes use equally.""",
)
def _(prior, table):
    return np.log(table[1]) / np.log(table[0]), np.log(prior[1]) / np.log(prior[0])


@question.mistake(
    "Class 0 is left out",
    """Your weights or your bias come from class 1 alone, so they belong to its log joint
    probability. The sigmoid needs the log odds, which compare class 1 with class 0.""",
)
def _(prior, table):
    return np.log(table[1]), np.log(prior[1])


@question.variant
def _(prior, table):
    return log_ratio(table), np.log(prior[1])


@question.variant
def _(prior, table):
    return np.log(table[1]), log_ratio(prior)


@question.mistake(
    "A score for each class",
    """You return a row of weights and a bias for each class, as a softmax would need. The
    sigmoid takes one score, which says how far class 1 is ahead of class 0.""",
)
def _(prior, table):
    return np.log(table), np.log(prior)


@question.mistake(
    "The prior is ignored",
    """Your weights are right, but your bias is always 0. An empty document is scored by the bias
    alone, and its posterior must be the prior.""",
)
def _(prior, table):
    return log_ratio(table), 0.0


@question.mistake(
    "The prior is in every weight",
    """Your weights include the log odds of the prior, which would then count once for every
    token. The prior counts once for the whole document.""",
)
def _(prior, table):
    return log_ratio(table) + log_ratio(prior), log_ratio(prior)


@question.mistake(
    "The weights are those of Bernoulli naive Bayes",
    """Your weights compare the odds of a word, p / (1 − p), as a model of presence and absence
    would. The multinomial model has a factor for each token, and none for absent words.""",
)
def _(prior, table):
    return log_ratio(table / (1 - table)), log_ratio(prior)


@question.variant
def _(prior, table):
    return log_ratio(table / (1 - table)), log_ratio(prior) + log_ratio(1 - table).sum()


@question.mistake(
    "Logarithms to another base",
    """Your logarithms are to base 2 or 10. The sigmoid is built on e, so only natural logarithms
    give back the posterior.""",
    base=[2, 10],
)
def _(prior, table, base):
    return log_ratio(table) / np.log(base), log_ratio(prior) / np.log(base)


@question.mistake("The pair is reversed", "Both parts are right. Return the weights first.")
def _(prior, table):
    return log_ratio(prior), log_ratio(table)


# 2. temper

question = rubric.question(
    "temper",
    reread=f"{CHAPTER}#temperature-scaling",
    off_limits=[
        apply_temperature,
        log_normalize,
        losses.softmax,
        special.softmax,
        special.log_softmax,
    ],
)
question.hints(
    """The temperature acts on the scores, before the softmax: it shrinks or stretches the gaps
    between them. After that it is the softmax of chapter 10, with the same need to shift each
    row.""",
    [
        "Divide all the scores by the temperature, in a new array.",
        "Subtract from each row its own highest entry, and exponentiate.",
        "Divide each row by its own total.",
    ],
)


@question.worked(np.array([[-3000.0, -3008.0], [2.0, 6.0]]), 4.0)
def _(scores, temperature):
    yield "The scores over the temperature", (scaled := scores / temperature)
    yield "Each row, less its highest", (shifted := scaled - scaled.max(axis=1)[:, None])
    yield "Exponentiated", (sizes := np.exp(shifted))
    yield "Each row over its total", sizes / sizes.sum(axis=1)[:, None]


LOG_SPACE = "06_text_analysis#posterior-from-log-joint"


def score_table(rng):
    """Whole numbers, with no tie in a row."""
    n, k = rng.permutation([2, 3, 4])[:2]
    return np.array([rng.choice(7, k, replace=False) + rng.integers(-6, 2) for _ in range(n)])


@question.cases("temperatures above 1", points=1, count=4)
def _(rng):
    return score_table(rng) / 2, rng.choice([1.5, 2.0, 3.0, 5.0])


@question.cases("whole scores, and temperatures below 1", points=1, count=4)
def _(rng):
    return score_table(rng), rng.choice([0.4, 0.6, 0.8])


@question.cases("scores in the thousands", points=0.5, count=4)
def _(rng):
    scores = score_table(rng).astype(float)
    scores[0, scores[0].argmin()] -= 7000
    scores[1, scores[1].argmin()] = scores[1].max()
    levels = rng.permutation([-9000, 4000, *rng.choice([-6000, -3000], len(scores) - 2)])
    return scores + levels[:, np.newaxis], rng.choice([0.5, 1.5, 2.0])


@question.cases("scores far apart, at a high temperature", points=0.5, count=4)
def _(rng):
    return 900.0 * score_table(rng), rng.choice([800.0, 1500.0, 4000.0])


def shifted(scores):
    return scores - scores.max(axis=1, keepdims=True)


def softmax(scores):
    return shares(np.exp(shifted(scores)))


@question.mistake(
    "Multiplied by the temperature",
    """A high temperature makes your model surer of itself, because you multiply the scores by τ. It
    should make the model less sure, by taking back evidence that was counted τ times over.""",
)
def _(scores, temperature):
    return softmax(scores * temperature)


@question.variant
def _(scores, temperature):
    return shares(np.exp(scores * temperature))


@question.mistake(
    "The temperature has no effect",
    """This is the plain softmax, whatever τ is. It has to divide each score. If it divides only
    the shift (mind the brackets), or the exponentials, it cancels when you normalise.""",
)
def _(scores, temperature):
    return softmax(scores)


@question.variant
def _(scores, temperature):
    return shares(np.exp(scores))


@question.mistake(
    "The probabilities are divided",
    """Your rows sum to 1 / τ, because you divide after the softmax. The temperature acts on the
    scores, before they become probabilities.""",
)
def _(scores, temperature):
    return softmax(scores) / temperature


@question.mistake(
    "The softmax is taken twice",
    """You turn the scores into probabilities, and then treat those as scores. The temperature
    divides the scores that you are given, and one softmax follows.""",
)
def _(scores, temperature):
    return softmax(softmax(scores) / temperature)


@question.mistake(
    "The temperature is missing below the line",
    """Your rows do not sum to 1: the numerators use the scaled scores, but the denominator adds
    up the unscaled ones. It must be the sum of the numerators.""",
)
def _(scores, temperature):
    scores = shifted(scores)
    return np.exp(scores / temperature) / np.exp(scores).sum(axis=1, keepdims=True)


@question.variant
def _(scores, temperature):
    return np.exp(scores / temperature) / np.exp(scores).sum(axis=1, keepdims=True)


@question.mistake(
    "Large scores break the exponential",
    """Your formula is right, but exp of a number in the thousands is 0 or infinite in floating
    point. Only the differences within a row matter, so bring each row's largest score to 0
    first. One shift for the whole table is not enough.""",
    reread=LOG_SPACE,
)
def _(scores, temperature):
    return shares(np.exp(scores / temperature))


@question.variant
def _(scores, temperature):
    return shares(np.exp((scores - scores.max()) / temperature))


@question.variant
def _(scores, temperature):
    return shares(np.exp(scores / temperature - scores.max(axis=1, keepdims=True)))


@question.mistake(
    "Normalised over the documents",
    """Your total runs down a column or over the whole table, so one document's probabilities
    depend on the others. Each row is a distribution over the classes, and sums to 1.""",
)
def _(scores, temperature):
    return softmax(scores.T / temperature).T


@question.variant(axis=[0, None])
def _(scores, temperature, axis):
    return shares(np.exp(shifted(scores) / temperature), axis)


@question.variant
def _(scores, temperature):
    return shares(np.exp((scores - scores.max()) / temperature), None)


@question.mistake(
    "The scaled scores are returned",
    "You divide by the temperature and stop. A softmax must still turn each row into a posterior.",
)
def _(scores, temperature):
    return scores / temperature


@question.mistake(
    "Scores divided by their sum",
    """You normalise the scores themselves, and τ cancels. Scores are on the scale of logarithms,
    so they have to be exponentiated before they are shared out.""",
    reread=LOG_SPACE,
)
def _(scores, temperature):
    return shares(scores)


@question.mistake(
    "The temperature comes after the exponential",
    """You exponentiate first and bring in τ as a power. That is right on paper, but a class that
    is far behind has become exactly 0 by then, and no temperature brings it back. Divide while
    you still have scores.""",
)
def _(scores, temperature):
    return shares(np.exp(shifted(scores)) ** (1 / temperature))


@question.variant
def _(scores, temperature):
    return shares(np.exp(scores) ** (1 / temperature))


@question.mistake(
    "The shift leaves a large exponent",
    """Your shift works while a row's scores are close together, but when they are far apart one
    exponent is still huge. Which number, subtracted from a row, leaves none above 0?""",
    reread="10_softmax#softmax-shift",
)
def _(scores, temperature):
    return shares(np.exp((scores - scores.min(axis=1, keepdims=True)) / temperature))


@question.variant
def _(scores, temperature):
    return shares(np.exp((scores - scores.mean(axis=1, keepdims=True)) / temperature))


@question.mistake(
    "The scores are clipped",
    """You cut large scores down to a limit, which loses the differences between them. Shift each
    row instead, in a way that keeps its differences.""",
    reread="10_softmax#softmax-shift",
    limit=[500, 700],
)
def _(scores, temperature, limit):
    return softmax((scores / temperature).clip(-limit, limit))


@question.mistake(
    "Fractions are lost in an integer array",
    """You are right for floats, but not for whole-number scores. An array made from `scores` with
    `zeros_like` or `copy` has the type of `scores`, and drops every fraction.""",
)
def _(scores, temperature):
    return softmax(scores / temperature).astype(scores.dtype)


@question.variant
def _(scores, temperature):
    return softmax((scores / temperature).astype(scores.dtype))


@question.mistake(
    "A sigmoid for each class",
    """You pass each score through the sigmoid, as if the classes were separate yes-or-no
    questions. They share one total, so each row needs a softmax.""",
)
def _(scores, temperature):
    return special.expit(scores / temperature)


@question.variant
def _(scores, temperature):
    return shares(special.expit(scores / temperature))


# 3. svm_objective

question = rubric.question(
    "svm_objective", reread=f"{CHAPTER}#linear-svm", off_limits=[losses.hinge_loss, LinearSVM]
)
question.hints(
    """Put the chapter's formula beside the code, and compare them piece by piece. Which values does
    a label take in the formula? How are the documents' losses combined? Which parameters are in the
    penalty?""",
    [
        """Work out each document's score, and turn its label into a sign, +1 or −1. Their product
        is the margin.""",
        "A document's hinge loss is how far its margin falls short of 1, or 0 if it does not.",
        "Add up the losses over the documents.",
        "Add half of λ times the sum of the squared weights. The bias is not a weight.",
    ],
)


@question.worked(
    np.array([[3, 0], [0, 1], [1, 0]]), np.array([1, 0, 0]), np.array([1.0, -1.0]), 0.5, 4.0
)
def _(features, labels, weights, bias, l2):
    yield "The scores", (z := features @ weights + bias)
    yield "The labels as signs", (signs := np.where(labels, 1, -1))
    yield "The margins", signs * z
    yield "The hinge losses", (hinges := (1 - signs * z).clip(0))
    yield "The penalty", (cost := l2 * sum(weights**2) / 2)
    yield "The losses' sum, plus the penalty", hinges.sum() + cost


def svm_case(rng, l2, bias):
    """Both classes, with margins below 0, between 0 and 1, and above 1."""
    while True:
        features, labels = rng.integers(0, 4, (rng.integers(4, 6), 2)), rng.integers(0, 2, 5)
        labels, weights = labels[: len(features)], rng.choice([-1.5, -0.75, -0.5, 0.25, 2.0], 2)
        margins = (2 * labels - 1) * (features @ weights + bias)
        varied = margins.min() < 0 and margins.max() > 1 and ((margins > 0) & (margins < 1)).any()
        if varied and 0 < labels.sum() < len(labels) and margins[labels == 0].sum() != 0:
            return features, labels, weights, bias, l2


@question.cases("no penalty", points=1)
def _(rng):
    return svm_case(rng, 0.0, rng.choice([-0.5, 0.25, 1.5]))


@question.cases("a penalty, and a bias of 0", points=1, count=4)
def _(rng):
    return svm_case(rng, rng.choice([0.5, 3.0, 10.0]), 0.0)


@question.cases("a penalty and a bias", points=1)
def _(rng):
    return svm_case(rng, rng.choice([0.5, 3.0, 10.0]), rng.choice([-2.0, -0.5, 0.25, 1.5]))


def objective(
    features,
    labels,
    weights,
    bias,
    l2,
    *,
    unsigned=False,
    mean=False,
    taxed=False,
    loss=lambda margins: np.maximum(0, 1 - margins),
    size=lambda weights: weights @ weights / 2,
):
    each = loss((labels if unsigned else 2 * labels - 1) * (features @ weights + bias))
    return (each.mean() if mean else each.sum()) + l2 * (size(weights) + taxed * bias**2 / 2)


FAULTS = {
    "unsigned": (
        "labels of 0 and 1",
        "A document of class 0 costs 1 whatever its score is. The margin needs the signed label t.",
    ),
    "mean": (
        "a mean loss",
        """The losses are averaged, so the penalty weighs N times too much against them. In the
        chapter's objective every document adds its whole loss.""",
    ),
    "taxed": (
        "a penalised bias",
        """The bias is penalised. It only says where the boundary lies, and has no part in the
        width of the margin, so the penalty leaves it free.""",
    ),
}
PROGRESS = {1: "Two faults are mended.", 2: "One fault is mended.", 3: "All three faults remain."}

for present in product([True, False], repeat=len(FAULTS)):
    left = [fault for fault, is_there in zip(FAULTS, present, strict=True) if is_there]
    if left:

        @question.mistake(
            "Still there: " + ", ".join(FAULTS[fault][0] for fault in left),
            " ".join([PROGRESS[len(left)], *(FAULTS[fault][1] for fault in left)]),
        )
        def _(*case, left=left):
            return objective(*case, **dict.fromkeys(left, True))


@question.mistake(
    "The perceptron's loss",
    """You charge nothing for any positive margin, as the perceptron does. The hinge loss also
    charges a document that is on the right side by less than 1.""",
)
def _(*case):
    return objective(*case, loss=lambda margins: np.maximum(0, -margins))


@question.mistake(
    "The margin has the wrong sign",
    """You charge the documents for being on the right side. The signed label is +1 for class 1
    and −1 for class 0, and the loss falls as the margin grows.""",
)
def _(*case):
    return objective(*case, loss=lambda margins: np.maximum(0, 1 + margins))


@question.mistake(
    "Safe documents earn a reward",
    """A margin above 1 gives you a negative loss, which pays for other documents' errors. Each
    document's loss stops at 0.""",
)
def _(*case):
    return objective(*case, loss=lambda margins: 1 - margins)


@question.mistake(
    "The penalty has changed",
    """Your hinge losses are right, but the penalty is not λ / 2 times the sum of the squared
    weights. That part of the code that you were given was sound.""",
)
def _(*case):
    return objective(*case, size=lambda weights: weights @ weights)


@question.variant(size=[lambda w: 0, lambda w: np.linalg.norm(w) / 2, lambda w: w.sum() ** 2 / 2])
def _(*case, size):
    return objective(*case, size=size)


@question.mistake(
    "The bias is dropped from the scores",
    "The bias stays out of the penalty, but it is still a part of every document's score.",
)
def _(features, labels, weights, bias, l2):
    return objective(features, labels, weights, 0, l2)


@question.mistake(
    "Only errors are charged",
    """A document on the right side costs you nothing, however close it is to the boundary. The
    hinge loss charges every margin below 1, by the amount that it falls short.""",
    loss=[lambda m: (1 - m) * (m <= 0), lambda m: (1 - m) * (m < 0)],
)
def _(*case, loss):
    return objective(*case, loss=loss)


@question.mistake(
    "A loss other than the hinge",
    """Your penalty is right, but a document's loss is not the amount by which its margin falls
    short of 1. That amount is not squared, smoothed or rounded, and is 0 for a margin above 1.""",
    loss=[
        lambda m: np.maximum(0, 1 - m) ** 2,
        lambda m: abs(1 - m),
        lambda m: np.logaddexp(0, -m),
        lambda m: m < 1,
        lambda m: m <= 0,
        lambda m: 1 - np.sign(m),
    ],
)
def _(*case, loss):
    return objective(*case, loss=loss)


@question.mistake(
    "One hinge for all the documents",
    """You add up the shortfalls and only then cut the total off at 0, so safe documents pay for
    errors. Each document's loss stops at 0 by itself.""",
    loss=[lambda m: np.maximum(0, (1 - m).sum()), lambda m: np.maximum(0, 1 - m.sum())],
)
def _(*case, loss):
    return objective(*case, loss=loss)


@question.mistake(
    "The penalty depends on the number of documents",
    """You add the penalty for every document, or divide it among them. The objective holds it
    exactly once.""",
)
def _(features, labels, weights, bias, l2):
    return objective(features, labels, weights, bias, l2 * len(features))


@question.variant
def _(features, labels, weights, bias, l2):
    return objective(features, labels, weights, bias, l2 / len(features))


@question.mistake(
    "The label does not multiply the bias",
    """You are right only when the bias is 0. The signed label multiplies the whole score, bias
    included, so look at your brackets.""",
)
def _(features, labels, weights, bias, l2):
    return objective(features, labels, weights, bias * (2 * labels - 1), l2)


# 4. expected_calibration_error

question = rubric.question(
    "expected_calibration_error",
    reread=f"{CHAPTER}#calibration-error",
    off_limits=[calibration_error, reliability_table],
)
question.hints(
    """Of the documents on which a calibrated model is 80% sure, it gets 80% right. So group the
    documents by how sure the model is, and in each group compare what it claimed with what it
    achieved.""",
    [
        "For each document, find its confidence, and whether its predicted class is the true one.",
        """For each bin, pick out the documents whose confidence is above the lower edge and at most
        the upper edge. Skip a bin that has none.""",
        """Find the bin's accuracy and its mean confidence, and only then the size of their
        difference.""",
        "Multiply each gap by the bin's share of all the documents, and add up.",
    ],
)


@question.worked(
    np.array([[0.75, 0.25], [0.35, 0.65], [0.1, 0.9], [0.3, 0.7]]), np.array([0, 1, 0, 1]), 4
)
def _(probabilities, targets, n_bins):
    yield "The confidences", (claimed := probabilities.max(axis=1))
    yield "Is the prediction right?", (right := probabilities.argmax(axis=1) == targets)
    yield "Each document's bin, counted from 1", (bins := np.ceil(claimed * n_bins).astype(int))
    terms = []
    for j in np.unique(bins):
        accuracy, confidence = right[bins == j].mean(), claimed[bins == j].mean()
        yield f"Bin {j}: its accuracy and mean confidence", (accuracy, confidence)
        gap, share = abs(accuracy - confidence), np.mean(bins == j)
        yield "Its gap, and its share of the documents", (gap, share)
        terms.append(gap * share)
    yield "Gap times share, added over the bins", sum(terms)


def upper(confidence, n_bins):
    return np.ceil(confidence * n_bins)


def lower(confidence, n_bins):
    return np.minimum(np.floor(confidence * n_bins), n_bins - 1)


def ece(table, targets, n_bins, *, place=upper, total=lambda gap, share: abs(gap) @ share, of=None):
    """`place` gives each confidence a bin, or −1 for none. `of` replaces confidence and hits."""
    confidence, hits = of or (table.max(axis=1), table.argmax(axis=1) == targets)
    bins = place(confidence, n_bins)
    members = [bins == j for j in np.unique(bins) if j >= 0]
    gaps = np.array([hits[each].mean() - confidence[each].mean() for each in members])
    return total(gaps, np.array([each.mean() for each in members]))


def plain_mean(gap, share):
    return abs(gap).mean()


def signed(gap, share):
    return abs(gap @ share)


def own_bins(confidence, n_bins):
    return np.arange(len(confidence))


def differ(case, *settings):
    return all(abs(ece(*case) - ece(*case, **each)) > 1e-3 for each in settings)


def predictions(rng, k, bins=(3, 4, 5, 10)):
    """Posteriors in hundredths, off the edges, whose bins have unequal sizes and gaps."""
    while True:
        n_bins = rng.choice(bins)
        table = rng.multinomial(100, rng.dirichlet(np.ones(k), rng.integers(6, 9)))
        ranked = np.sort(table)
        if (ranked[:, -1] > ranked[:, -2]).all() and (ranked[:, -1] * n_bins % 100).all():
            case = table / 100, rng.integers(0, k, len(table)), n_bins
            if differ(case, {"total": plain_mean}, {"total": signed}, {"place": own_bins}):
                return case


@question.cases("two classes", points=2)
def _(rng):
    return predictions(rng, 2)


@question.cases("more classes", points=0.5, count=4)
def _(rng):
    return predictions(rng, rng.integers(3, 5))


@question.cases("two bins, both in use", points=0.5, count=3)
def _(rng):
    return predictions(rng, 4, bins=[2])


@question.cases("confidences on an edge, and of 1", points=1, count=4)
def _(rng):
    while True:  # sixteenths and these edges are exact in floating point
        confidence = rng.permutation([16, 12, *rng.integers(9, 16, 4)]) / 16
        table = rng.permuted(np.column_stack([confidence, 1 - confidence]), axis=1)
        case = table, rng.integers(0, 2, 6), rng.choice([4, 8])
        if differ(case, {"place": lower}, {"place": below_one}, {"place": open_ended}):
            return case


def below_one(confidence, n_bins):
    return np.where(confidence < 1, lower(confidence, n_bins), -1)


def open_ended(confidence, n_bins):
    return np.floor(confidence * n_bins)


BINNINGS = [upper, lower, below_one]  # the usual rules for the edges


@question.mistake(
    "Every bin has the same say",
    """You add or average the bins' gaps as they are, so a bin with one document counts as much
    as a bin with a thousand. Weight each gap by the bin's share of the documents.""",
    total=[plain_mean, lambda gap, share: abs(gap).sum()],
    place=BINNINGS,
)
def _(*case, total, place):
    return ece(*case, total=total, place=place)


@question.variant
def _(table, targets, n_bins):
    return ece(table, targets, n_bins, total=lambda gap, share: abs(gap).sum() / n_bins)


@question.mistake(
    "Gaps cancel between bins",
    """Your result is the gap between the overall accuracy and the mean confidence, so too much
    confidence in one bin makes up for too little in another. Each bin's gap counts as an error,
    whichever its sign.""",
    total=[signed, lambda gap, share: gap @ share, lambda gap, share: -gap @ share],
    place=BINNINGS,
)
def _(*case, total, place):
    return ece(*case, total=total, place=place)


@question.mistake(
    "The gaps are squared",
    "You square each bin's gap. The ECE takes its absolute value, and so is a mean gap.",
    place=BINNINGS,
)
def _(*case, place):
    return ece(*case, total=lambda gap, share: gap**2 @ share, place=place)


@question.mistake(
    "Divided by the wrong number",
    """You weight each gap by the size of its bin, but then the weights do not sum to 1. Divide
    by the number of documents, once, and by nothing else.""",
)
def _(table, targets, n_bins):
    return ece(table, targets, n_bins) * len(targets)


@question.variant
def _(table, targets, n_bins):
    return ece(table, targets, n_bins) / n_bins


@question.variant
def _(table, targets, n_bins):
    return ece(table, targets, n_bins) * len(targets) / n_bins


@question.variant
def _(*case):
    return ece(*case, total=lambda gap, share: (abs(gap) * share).mean())


@question.mistake(
    "A gap for each document",
    """You compare each confidence with that document's own 0 or 1. A model that is 80% sure and
    right 80% of the time would then seem miscalibrated. Average within a bin first, and take
    the absolute gap afterwards.""",
)
def _(*case):
    return ece(*case, place=own_bins)


def with_zero(confidence, n_bins):
    return np.maximum(upper(confidence, n_bins), 1)


def edge_by_edge(confidence, n_bins):
    return np.searchsorted(np.linspace(0, 1, n_bins + 1), confidence) - 1


@question.mistake(
    "Confidence is read from the true class",
    """You take the probability of the true class. Confidence is the probability of the class
    that the model predicts, and is known without the label.""",
    reread=f"{CHAPTER}#calibration",
    place=[upper, lower, with_zero, edge_by_edge],
)
def _(table, targets, n_bins, place):
    of = table[np.arange(len(table)), targets], table.argmax(axis=1) == targets
    return ece(table, targets, n_bins, of=of, place=place)


@question.mistake(
    "Confidence is read from one column",
    """You take the probability of class 1 for every document. Confidence is the probability of
    the predicted class, whichever column that is in.""",
    reread=f"{CHAPTER}#calibration",
    place=[upper, edge_by_edge],
    frequency=[False, True],
)
def _(table, targets, n_bins, place, frequency):
    hits = targets == (1 if frequency else table.argmax(axis=1))
    return ece(table, targets, n_bins, of=(table[:, 1], hits), place=place)


@question.mistake(
    "The mean label instead of the accuracy",
    """You compare a bin's confidence with the mean of its labels. Its accuracy is the share of
    its documents whose predicted class is the true one.""",
)
def _(table, targets, n_bins):
    return ece(table, targets, n_bins, of=(table.max(axis=1), targets))


@question.mistake(
    "An edge goes to the bin above",
    """You are right except when a confidence lies exactly on an edge, where you count it in the
    bin above. A bin includes its upper edge, which also gives a confidence of 1 a bin.""",
)
def _(*case):
    return ece(*case, place=lower)


@question.variant(place=[below_one, open_ended])
def _(*case, place):
    return ece(*case, place=place)


@question.mistake(
    "An edge is in two bins, or in none",
    """You are right except when a confidence lies exactly on an edge, where it is counted twice
    or not at all. Each bin includes one of its edges, the upper one.""",
    inside=[np.less_equal, np.less],
)
def _(table, targets, n_bins, inside):
    confidence = table.max(axis=1)
    gaps, scaled = (table.argmax(axis=1) == targets) - confidence, confidence * n_bins
    bins = [inside(j, scaled) & inside(scaled, j + 1) for j in range(n_bins)]
    return sum(abs(gaps[each].sum()) for each in bins) / len(table)


@question.mistake(
    "The bins are in the wrong places",
    """Your method is right, but your bins are not the `n_bins` equal parts of the range from 0
    to 1. Print your edges: there should be one more of them than there are bins.""",
)
def _(table, targets, n_bins):
    return ece(table, targets, n_bins - 1)


@question.variant(
    place=[
        lambda confidence, _: edge_by_edge(confidence, 10),
        lambda confidence, n: np.round(confidence * n),
    ]
)
def _(*case, place):
    return ece(*case, place=place)


@question.mistake(
    "The top bin is left out",
    """The most confident documents are missing from your sum. The last bin runs up to 1 and
    includes it: check where your edges or your loop stop.""",
)
def _(*case):
    return ece(*case, place=lambda c, n: np.where(upper(c, n) < n, upper(c, n), -1))


@question.mistake(
    "An empty bin has no mean",
    """You take the mean of a bin with no documents, which is undefined and spoils the whole sum.
    An empty bin has a weight of 0, so pass over it.""",
)
def _(table, targets, n_bins):
    full = len(set(upper(table.max(axis=1), n_bins))) == n_bins
    return ece(table, targets, n_bins) if full else np.nan


@question.mistake(
    "The bins are fitted to the confidences",
    """Your bins cover only a part of the range from 0 to 1, or hold equal numbers of documents.
    They have equal widths and run from 0 to 1, even though the lowest may stay empty.""",
    span=[lambda c: (c.min(), c.max()), lambda c: (0.5, 1)],
)
def _(table, targets, n_bins, span):
    def place(confidence, n):
        low, high = span(confidence)
        return np.ceil((confidence - low) / (high - low) * n).clip(1)

    return ece(table, targets, n_bins, place=place)


@question.variant
def _(table, targets, n_bins):
    def place(confidence, n):
        sizes = [len(part) for part in np.array_split(confidence, n)]
        return np.repeat(np.arange(n), sizes)[confidence.argsort().argsort()]

    return ece(table, targets, n_bins, place=place)


@question.mistake(
    "A bin's position stands in for its confidence",
    """You compare a bin's accuracy with its middle or its edge. Compare it with the mean
    confidence of the documents that are in it.""",
    below=[0.5, 0],
)
def _(table, targets, n_bins, below):
    bins, hits = upper(table.max(axis=1), n_bins), table.argmax(axis=1) == targets
    return ece(table, targets, n_bins, of=((bins - below) / n_bins, hits), place=lambda *_: bins)


@question.mistake(
    "Only some gaps count",
    """You keep just the largest gap, or just the gaps in one direction. Every bin counts, whether
    it is too sure or too modest.""",
    total=[lambda gap, share: abs(gap).max(), lambda gap, share: np.maximum(-gap, 0) @ share],
    place=BINNINGS,
)
def _(*case, total, place):
    return ece(*case, total=total, place=place)


# 5. sign_test

question = rubric.question(
    "sign_test", reread=f"{CHAPTER}#paired-comparison", off_limits=[stats.binomtest]
)
question.hints(
    """Documents on which the models agree say nothing about which is better, so only the wins
    count. With a fair coin all sequences of tosses are equally probable, so the p-value is a count
    of sequences over the number of them all.""",
    [
        """Count each model's wins, as Python's own whole numbers. Their sum is the number of
        tosses, and the size of their difference is the lead.""",
        """For each possible number of heads, from none to all, find the lead that it would give to
        either side.""",
        """Where that is at least the real lead, count the ways to get so many heads. Count each
        number of heads only once.""",
        "Divide the total by the number of all sequences of that many tosses.",
    ],
)


@question.worked(
    np.array([True, True, True, False, True]), np.array([False, False, False, True, True])
)
def _(right_a, right_b):
    yield "The wins of each model", (wins := [sum(right_a > right_b), sum(right_b > right_a)])
    n = sum(wins)
    yield "The possible numbers of heads", (heads := np.arange(n + 1))
    yield "The lead that each gives", (leads := abs(heads - (n - heads)))
    yield "The ways to get each", (ways := np.array([math.comb(n, k) for k in heads]))
    yield "Those with at least the real lead", (uneven := ways[leads >= max(wins) - min(wins)])
    yield f"Their sum, over all {ways.sum()} sequences", uneven.sum() / ways.sum()


def results(rng, wins_a, wins_b):
    kinds = [(True, False), (False, True), (True, True), (False, False)]
    rows = rng.permutation(np.repeat(kinds, [wins_a, wins_b, *rng.integers(1, 4, 2)], axis=0))
    return rows[:, 0], rows[:, 1]


@question.cases("the first model leads", points=1, count=8)
def _(rng):
    behind = rng.integers(1, 4)
    return results(rng, behind + rng.integers(1, 6), behind)


@question.cases("the second model leads", points=1)
def _(rng):
    behind = rng.integers(0, 4)
    return results(rng, behind, behind + rng.integers(2, 6))


@question.cases("even splits, clean sweeps and no wins", points=1, count=12)
def _(rng):
    wins = rng.integers(1, 4)
    return results(rng, *[(0, 0), (wins, wins), (wins, wins), (wins + 2, 0)][rng.integers(4)])


@question.cases("many wins", points=1, count=2)
def _(rng):
    return results(rng, *rng.permutation([rng.integers(76, 84), rng.integers(96, 104)]))


def wins(a, b):
    return int(np.sum(a & ~b)), int(np.sum(b & ~a))


def chance(tosses, heads):
    return sum(math.comb(tosses, k) for k in heads) / 2**tosses


def tail(first, second):
    return chance(first + second, range(min(first, second) + 1))


def both_tails(first, second):
    return min(1, 2 * tail(first, second))


@question.mistake(
    "Only one model's lead counts",
    """You give the chance that one particular model does this well, or this badly. Luck could
    have favoured either, so splits that are as uneven the other way round count too.""",
)
def _(a, b):
    return tail(*wins(a, b))


@question.variant
def _(a, b):
    return 1 if len(set(wins(a, b))) == 1 else tail(*wins(a, b))


@question.variant(side=[0, 1])
def _(a, b, side):
    return chance(sum(wins(a, b)), range(wins(a, b)[side] + 1))


def exactly(a, b, sides=1, cap=1, level=False):
    first, second = wins(a, b)
    if level and first == second:
        return 1
    return min(cap, sides * chance(first + second, [first]))


@question.mistake(
    "Only this exact split counts",
    """You give the chance of exactly the split that happened. With many tosses every single
    split is improbable, even the level one. Add the splits that are more uneven still.""",
    level=[False, True],
)
def _(a, b, level):
    return exactly(a, b, level=level)


@question.variant(cap=[1, 2])
def _(a, b, cap):
    return exactly(a, b, sides=2, cap=cap)


@question.variant
def _(a, b):
    return exactly(a, b, sides=2, level=True)


@question.mistake(
    "The real split is left out",
    """You count only the splits that are more uneven than the real one. "At least as uneven"
    includes the real split, so even a clean sweep has a p-value above 0.""",
    sure=[lambda x, y: False, lambda x, y: x == y, lambda x, y: x + y == 0],
)
def _(a, b, sure):
    first, second = wins(a, b)
    return 1 if sure(first, second) else 2 * chance(first + second, range(min(first, second)))


@question.mistake(
    "The even split is counted twice",
    """Your probability is above 1 when the models have equally many wins. The two tails then
    share their middle outcome, and doubling counts it twice.""",
)
def _(a, b):
    return 2 * tail(*wins(a, b))


@question.variant
def _(a, b):
    return 2 * tail(*wins(a, b)) if any(wins(a, b)) else 1


@question.mistake(
    "One model is assumed to lead",
    """You are right when one of the models leads and wrong when the other does, because you
    then add up the larger tail. Swapping the two models must not change the p-value.""",
    cap=[1, 2],
    side=[0, 1],
)
def _(a, b, cap, side):
    tosses = sum(wins(a, b))
    return min(cap, 2 * chance(tosses, range(wins(a, b)[side] + 1))) if tosses else 1


@question.mistake(
    "Agreements are counted as tosses",
    """Your tosses include documents that both models get right, or both get wrong. Those say
    nothing about which is better. The coin is tossed only where exactly one model is right.""",
)
def _(a, b):
    return both_tails(int(a.sum()), int(b.sum()))


@question.variant
def _(a, b):
    return min(1, 2 * chance(len(a), range(min(wins(a, b)) + 1)))


@question.variant
def _(a, b):
    return min(1, 2 * chance(len(a), range(min(wins(a, b)) + 1))) if any(wins(a, b)) else 1


@question.variant
def _(a, b):
    return min(1, 2 * chance(len(a), range(max(wins(a, b)), len(a) + 1)))


@question.mistake(
    "The chance of a more even split",
    """You give the chance of the opposite event, so your number grows with the lead. A large
    lead is rare under luck alone, and has a small p-value.""",
)
def _(a, b):
    return 1 - both_tails(*wins(a, b))


@question.mistake(
    "A numpy integer overflows",
    """You are right for few wins and wrong for many. A count from numpy is a 64-bit integer, and
    2 to the power of it overflows from 63 on. Python's own `int` has no such limit.""",
    beyond=[1, np.inf],
)
def _(a, b, beyond):
    return both_tails(*wins(a, b)) if sum(wins(a, b)) < 63 else beyond


@question.mistake(
    "No wins gives 0",
    """When the models agree on every document you return 0, which would be the strongest evidence
    of a difference. There is no evidence at all: with no tosses, a split of 0 to 0 is certain.""",
)
def _(a, b):
    return both_tails(*wins(a, b)) if any(wins(a, b)) else 0


@question.mistake(
    "A normal approximation",
    """You approximate the coin's distribution by a bell curve, which is poor for a few tosses. The
    sign test is exact: count the outcomes.""",
    correction=[0, 1],
)
def _(a, b, correction):
    first, second = wins(a, b)
    lead = max(abs(first - second) - correction, 0)
    return math.erfc(lead / math.sqrt(2 * (first + second))) if lead else 1


@question.mistake(
    "Every split is equally likely",
    """You count the splits that are as uneven, and give each the same chance. A level split can
    come about in far more ways than a lopsided one, and `math.comb` counts them.""",
)
def _(a, b):
    return min(1, 2 * (min(wins(a, b)) + 1) / (sum(wins(a, b)) + 1))


@question.variant
def _(a, b):
    return min(1, 2 * (min(wins(a, b)) + 1) / 2 ** sum(wins(a, b)))


rubric.written(
    "copies_and_temperature",
    points=2,
    good_answer=[
        """With an even prior the bias is 0, so four copies multiply every log odds by 4. No sign
        changes, so accuracy stays, but confidence and the ECE rise. Four times the temperature
        undoes it exactly.""",
        """No. Copies of some words can outvote the others and change decisions, and a temperature
        never changes a decision.""",
    ],
)
rubric.written(
    "what_was_shown",
    points=2,
    good_answer=[
        """Any two of these reasons, for half a point each: the lead may be luck, as the p-value
        shows; neither α nor λ was tuned; there was one training sample; the result is for a few
        thousand short texts, and the winner depends on length, amount and features.""",
        """Instead, fit both models to the friend's own reviews, tune each on development data, and
        compare them once on the same test documents, with a paired test or interval.""",
    ],
)
