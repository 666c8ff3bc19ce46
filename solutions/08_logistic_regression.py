"""The rubric of set 8."""

import math

import numpy as np
from scipy.special import expit, log_expit

from textbook_lib import LogisticRegression, Perceptron, losses
from textbook_lib.grading import Rubric, shares
from textbook_lib.models.logistic import LogisticObjective

rubric = Rubric(version=1)


def either_sign(rng, sizes):
    """The numbers in a random order, with at least one positive and one negative."""
    signs = [1, -1, *rng.choice([1, -1], len(sizes) - 2)]
    return rng.permutation(np.array(sizes) * signs)


def moderate(rng, n):
    return either_sign(rng, rng.choice(np.arange(2, 45), n, replace=False) / 10)


def feature_table(rng, n):
    """N x D counts with D < N, some zeros and some repeats."""
    while True:
        features = rng.choice([0, 0, 1, 1, 2, 3], (n, rng.integers(2, 4)))
        if features.max() > 1 and features.any(axis=0).all():
            return features


# 1. sigmoid

question = rubric.question(
    "sigmoid",
    reread="08_logistic_regression#sigmoid-function",
    off_limits=[losses.sigmoid, losses.softmax, expit, log_expit],
)
question.hints(
    """A score is the logarithm of the odds. Exponentiating gives the odds, and odds of a to b mean
    a probability of a out of a + b. You may scale both sides of the odds alike, so choose the form
    in which exp never gets a large positive number.""",
    [
        """For a score of 0 or more, write the odds as 1 to exp(−z). For a negative score, write
        them as exp(z) to 1.""",
        "Divide the first side by the sum of the two sides.",
        """Do this for every entry, and keep the array's shape. Numpy's functions work on all
        entries at once, and those of `math` do not.""",
    ],
)


@question.worked(np.array([-1.0, 2.0, -1000.0]))
def _(z):
    yield "The exponential of minus the size of each score", (small := np.exp(-abs(z)))
    yield "The side of the odds that is for positive", (pro := np.where(z < 0, small, 1))
    yield "The side that is against", (contra := np.where(z < 0, 1, small))
    yield "The first side over their sum", pro / (pro + contra)


@question.cases("moderate scores", points=1)
def _(rng):
    return (moderate(rng, rng.integers(2, 6)),)


@question.cases("whole numbers, and tables", points=1, count=10)
def _(rng):
    scores = either_sign(rng, rng.permutation(7)[:6] + 1)
    scores[rng.integers(4)] = 0
    return (scores.reshape(2, 3) if rng.random() < 0.5 else scores[:4],)


@question.cases("scores up to ±1000", points=1)
def _(rng):
    huge = rng.integers(80, 101, 2) * [10.0, -10.0]
    return (
        rng.permutation([*huge, -rng.integers(11, 15), rng.integers(6, 12), *moderate(rng, 2)]),
    )


@question.mistake(
    "The curve runs backwards",
    """Your probability falls as the score rises: it is σ(−z), the probability of the negative
    class. Look at the sign of the exponent.""",
)
def _(z):
    return expit(-z)


@question.variant
def _(z):
    return np.exp(-z) / (1 + np.exp(-z))


@question.mistake(
    "The exponential overflows",
    """Your formula is right on paper, but for a score far from 0 it asks for `exp` of more than
    709, which no float can hold. The sigmoid can be written in two equal ways. For each sign of
    the score, one of them never has a positive exponent.""",
    reread="08_logistic_regression#stable-nll",
)
def _(z):
    return np.exp(z) / (1 + np.exp(z))


@question.variant
def _(z):
    return np.vectorize(lambda each: 1 / (1 + math.exp(-each)))(z)


@question.variant
def _(z):
    return np.vectorize(lambda each: math.exp(each) / (1 + math.exp(each)))(z)


@question.variant
def _(z):
    return (z >= 0) / (1 + np.exp(-z)) + (z < 0) * np.exp(z) / (1 + np.exp(z))


@question.mistake(
    "The sign of the score is lost",
    """You give z and −z the same probability. They should get probabilities that sum to 1, so
    a formula that works on the size of the score needs a different last step for each sign.""",
)
def _(z):
    return expit(abs(z))


@question.variant
def _(z):
    return expit(-abs(z))


@question.mistake(
    "The denominator has no brackets",
    """Your values are 1 plus an exponential, so none is below 1. Python divides before it adds:
    the whole sum must stand below the line.""",
)
def _(z):
    return 1 + np.exp(-z)


@question.variant
def _(z):
    return 1 + np.exp(z)


@question.mistake(
    "A minus in the denominator",
    """Some of your values are negative and others are above 1. The exponential is added to 1,
    which keeps the denominator above 1 for every score.""",
)
def _(z):
    return 1 / (1 - np.exp(-z))


@question.variant
def _(z):
    return 1 / (1 - np.exp(z))


@question.mistake(
    "Odds instead of a probability",
    """Exponentiating the log odds gives the odds, which can be any positive number. One step
    remains: odds of 3 to 1 are a probability of 3/4.""",
)
def _(z):
    return np.exp(z)


@question.mistake(
    "The scores share one total",
    """Your probabilities sum to 1 over the array. Each score belongs to a different document, so
    its probability must depend on that score alone.""",
)
def _(z):
    return np.exp(z) / np.exp(z).sum()


@question.variant
def _(z):
    return np.exp(z - z.max()) / np.exp(z - z.max()).sum()


@question.variant
def _(z):
    return expit(z) / expit(z).sum()


@question.mistake(
    "The largest score is subtracted",
    """You shift the scores so that the largest is 0, and it always gets one half. That trick is
    safe only where the shift cancels in a ratio. Here it changes every document's log odds.""",
    reread="08_logistic_regression#stable-nll",
)
def _(z):
    return expit(z - z.max())


@question.mistake(
    "Probabilities stored as integers",
    """You are right for floats, but whole-number scores give zeros. An array made from `z` with
    `zeros_like`, `empty_like` or `copy` has the type of `z`, and drops every fraction.""",
)
def _(z):
    return expit(z).astype(z.dtype)


@question.mistake(
    "Extreme values are clipped",
    """Your probabilities stop short of 0 and 1, so a score of −1000 looks no worse than a far
    milder one. Nothing needs clipping if the exponent is never positive.""",
    reread="08_logistic_regression#stable-nll",
)
def _(z):
    return expit(np.clip(z, -10, 10))


@question.variant(limit=[15, 20])
def _(z, limit):
    return expit(np.clip(z, -limit, limit))


@question.variant(tiny=[1e-6, 1e-7, 1e-8])
def _(z, tiny):
    return np.clip(expit(z), tiny, 1 - tiny)


@question.mistake(
    "Large scores are rounded to certainty",
    """Beyond some size of score you return exactly 0 or 1, and you do so too soon. A score of −12
    still has a probability of 6 in a million. No cut-off is needed if the exponent is never
    positive.""",
    limit=[10, 6, 5],
)
def _(z, limit):
    return np.where(abs(z) > limit, z > 0, expit(z))


@question.mistake(
    "A score of 0 is missed",
    """You are right except at a score of exactly 0, which is neither above 0 nor below it. Log
    odds of 0 are a probability of one half.""",
)
def _(z):
    return expit(z) * (z != 0)


@question.mistake(
    "A step instead of a curve",
    "You return only 0 and 1, which are decisions. The sigmoid also says how sure the model is.",
)
def _(z):
    return 1 * (z > 0)


@question.variant
def _(z):
    return 1 * (z >= 0)


@question.mistake(
    "The curve has the wrong steepness",
    """Your curve has the right shape, but a score of 1 should give odds of e to 1, a probability
    of 0.731. Check the base of your power, and any factor on the score.""",
    steepness=[2, np.log(2), np.log(10)],
)
def _(z, steepness):
    return expit(steepness * z)


@question.mistake(
    "The negative branch is wrong",
    """You are right for positive scores and wrong for negative ones. Multiply the top and the
    bottom of the usual formula by the same exponential, and check that z and −z get probabilities
    that sum to 1.""",
)
def _(z):
    return np.where(z >= 0, expit(z), np.exp(z))


@question.variant
def _(z):
    return np.where(z >= 0, expit(z), -expit(-z))


@question.variant
def _(z):
    return np.where(z >= 0, expit(z), np.exp(z) / (1 + np.exp(-z)))


# 2. predict_positive

question = rubric.question(
    "predict_positive",
    reread="08_logistic_regression#sigmoid-function",
    off_limits=[LogisticRegression.predict, LogisticRegression.predict_proba],
)
question.hints(
    """There are three stages: features to a score, the score to a probability, and the probability
    to a decision. The threshold is a probability, so it cannot be compared with a score as it
    stands.""",
    [
        """For each document, multiply each feature by its weight and add up. Then add the bias,
        once.""",
        "Turn each score into a probability with the sigmoid.",
        "Give 1 where the probability is strictly above the threshold, and 0 elsewhere.",
    ],
)


@question.worked(np.array([[1, 2], [4, 2], [2, 1]]), np.array([1.0, -0.5]), -0.5, 0.8)
def _(features, weights, bias, threshold):
    yield "Each feature times its weight", features * weights
    yield "Each row's sum, plus the bias", (scores := features @ weights + bias)
    yield "The sigmoid of each score", expit(scores)
    yield "Is it above the threshold?", (above := expit(scores) > threshold)
    yield "As labels", above.astype(int)


def linear_model(rng):
    """Features, weights and a bias in quarters, so that every score is exact."""
    features = feature_table(rng, rng.integers(4, 7))
    weights = either_sign(rng, rng.integers(1, 7, features.shape[1]) / 4)
    return features, weights, rng.choice([-1.5, -1.0, -0.75, -0.5, 0.5, 0.75, 1.0, 1.5])


def telling_model(rng, threshold, wanted):
    """Draw until both labels are predicted, the bias matters, and the scores are as wanted."""
    while True:
        features, weights, bias = linear_model(rng)
        z = features @ weights + bias
        right = expit(z) > threshold
        without_bias = expit(z - bias) > threshold
        if 0 < right.sum() < len(z) and (right != without_bias).any() and wanted(z, right):
            return features, weights, bias, threshold


@question.cases("a threshold of one half", points=1)
def _(rng):
    return telling_model(rng, 0.5, lambda z, right: z.all() and 0.25 in z)


@question.cases("other thresholds", points=1, count=10)
def _(rng):
    threshold = rng.choice([0.1, 0.2, 0.3, 0.7, 0.8, 0.9])
    return telling_model(
        rng, threshold, lambda z, right: all((right != (z > c)).any() for c in (0, threshold))
    )


@question.cases("probabilities at the threshold, and just either side", points=1)
def _(rng):
    features, weights, bias, _ = telling_model(rng, 0.5, lambda z, right: 0 in z and 0.25 in z)
    level = features[features @ weights + bias == 0][0]
    rows = [*([*row, 0] for row in features), [*level, 1], [*level, -1]]
    return rng.permutation(rows), np.append(weights, 2**-20), bias, 0.5


@question.mistake(
    "A score is compared with a probability",
    """You compare the score z with a probability. The score is a log odds, so it and `threshold`
    must be put on one scale first. A probability of one half is a score of 0.""",
)
def _(features, weights, bias, threshold):
    z = features @ weights + bias
    return 1 * (z > threshold)


@question.variant
def _(features, weights, bias, threshold):
    z = features @ weights + bias
    return 1 * (z >= threshold)


@question.variant
def _(features, weights, bias, threshold):
    z = features @ weights + bias
    return 1 * (z > 0.5)


@question.variant
def _(features, weights, bias, threshold):
    z = features @ weights + bias
    return 1 * (z > expit(threshold))


@question.mistake(
    "The threshold is ignored",
    """You always predict the more probable class. That is right for a threshold of one half, but
    with 0.9 a document that is 70% likely to be positive must get 0.""",
)
def _(features, weights, bias, threshold):
    z = features @ weights + bias
    return 1 * (z > 0)


@question.variant
def _(features, weights, bias, threshold):
    z = features @ weights + bias
    return 1 * (z >= 0)


@question.mistake(
    "A tie counts as positive",
    """You give 1 to a document whose probability equals the threshold. The question asks for a
    probability that is above it, just as the sign rule sends a score of 0 to the negative side.""",
    reread="08_logistic_regression#linear-score",
)
def _(features, weights, bias, threshold):
    z = features @ weights + bias
    return 1 * (expit(z) >= threshold)


@question.mistake(
    "The threshold is converted wrongly",
    """Your labels are those of a cut in the wrong place. If you compare scores, the cut is the
    log odds of `threshold`. If you compare probabilities, it is `threshold` as it stands.""",
)
def _(features, weights, bias, threshold):
    z = features @ weights + bias
    return 1 * (z > np.log(threshold))


@question.variant
def _(features, weights, bias, threshold):
    z = features @ weights + bias
    return 1 * (z > threshold / (1 - threshold))


@question.variant
def _(features, weights, bias, threshold):
    z = features @ weights + bias
    return 1 * (expit(z) > 1 - threshold)


@question.variant
def _(features, weights, bias, threshold):
    z = features @ weights + bias
    return 1 * (expit(z) > np.log(threshold / (1 - threshold)))


@question.mistake(
    "The classes are swapped",
    """You give 1 to the documents with low scores. The sigmoid of the score is the probability of
    the positive class, so it rises with the score.""",
)
def _(features, weights, bias, threshold):
    z = features @ weights + bias
    return 1 * (expit(-z) > threshold)


@question.variant
def _(features, weights, bias, threshold):
    z = features @ weights + bias
    return 1 * (expit(z) < threshold)


@question.variant
def _(features, weights, bias, threshold):
    z = features @ weights + bias
    return 1 * (expit(z) <= threshold)


@question.mistake(
    "Signed labels are returned",
    "You return −1 for a negative document. That is the signed label t; the question asks for y.",
    reread="08_logistic_regression#feature-functions",
)
def _(features, weights, bias, threshold):
    z = features @ weights + bias
    return np.where(expit(z) > threshold, 1, -1)


@question.mistake(
    "No decision is made",
    """You return the scores or their probabilities. The last step is missing: each document gets
    the label 0 or 1.""",
)
def _(features, weights, bias, threshold):
    z = features @ weights + bias
    return expit(z)


@question.variant
def _(features, weights, bias, threshold):
    return features @ weights + bias


@question.mistake(
    "The bias is dropped",
    """Your scores come from the weights alone, so the boundary is forced through the origin. The
    bias is part of every document's score.""",
    reread="08_logistic_regression#linear-score",
)
def _(features, weights, bias, threshold):
    return 1 * (expit(features @ weights) > threshold)


@question.variant
def _(features, weights, bias, threshold):
    return 1 * (expit(features @ weights) >= threshold)


@question.variant
def _(features, weights, bias, threshold):
    return 1 * (features @ weights > threshold)


@question.mistake(
    "The bias enters in the wrong way",
    """Your labels fit a bias that is subtracted, or added for every feature, or added after the
    sigmoid. It is added once, to the weighted sum, and the sigmoid comes last.""",
    reread="08_logistic_regression#linear-score",
)
def _(features, weights, bias, threshold):
    return 1 * (expit(features @ weights - bias) > threshold)


@question.variant
def _(features, weights, bias, threshold):
    return 1 * (expit((features * weights + bias).sum(axis=1)) > threshold)


@question.variant
def _(features, weights, bias, threshold):
    return 1 * (expit(features @ (weights + bias)) > threshold)


@question.variant
def _(features, weights, bias, threshold):
    return 1 * (expit(features @ weights) + bias > threshold)


@question.mistake(
    "The features are not added up",
    """You make a decision for every feature of every document. A document has one score: the sum
    of its weighted features, plus the bias.""",
    reread="08_logistic_regression#linear-score",
)
def _(features, weights, bias, threshold):
    return 1 * (expit(features * weights + bias) > threshold)


@question.mistake(
    "Repeats are ignored",
    """You add a weight once if its feature is present. It is multiplied by the feature's value,
    so a word that occurs three times counts three times.""",
    reread="08_logistic_regression#linear-score",
)
def _(features, weights, bias, threshold):
    return 1 * (expit((features > 0) @ weights + bias) > threshold)


@question.mistake(
    "A small lead is lost",
    """You give 0 to a document whose probability is only just above the threshold. Compare the
    numbers as they are, without rounding and without a tolerance.""",
)
def _(features, weights, bias, threshold):
    z = features @ weights + bias
    return 1 * (expit(z) > threshold + 1e-6)


@question.variant(places=[2, 1])
def _(features, weights, bias, threshold, places):
    z = features @ weights + bias
    return 1 * (expit(z).round(places) > threshold)


# 3. perceptron_epoch

question = rubric.question(
    "perceptron_epoch", reread="08_logistic_regression#perceptron-rule", off_limits=[Perceptron]
)
question.hints(
    """Try the code in your head on three things: a document whose label is 0, the very first
    document when all the weights are 0, and the bias after a mistake. The chapter's rule is written
    for labels of +1 and −1.""",
    [
        "For each document in turn, change its label into a sign, +1 or −1.",
        """Work out its score with the weights and bias as they now stand, and multiply by the sign
        to get the margin.""",
        """Update unless the margin is above 0. Decide on which side that puts a margin of exactly
        0.""",
        """An update adds the sign times the features to the weights. The bias is the weight of a
        feature that is always 1.""",
    ],
)


@question.worked(np.array([[1, 2], [3, 0], [0, 1]]), np.array([0, 1, 0]), np.array([0.0, 0.0]), 0.0)
def _(features, labels, weights, bias):
    yield "The labels as signs", (signs := np.where(labels, 1, -1))
    for n, (row, sign) in enumerate(zip(features, signs, strict=True)):
        yield f"Document {n}: its score", (z := row @ weights + bias)
        if wrong := sign * z <= 0:
            weights, bias = weights + sign * row, bias + sign
        outcome = "not above 0, so update to" if wrong else "above 0, so keep"
        yield f"Its margin is {outcome}", (weights, bias)


def epoch(
    features,
    labels,
    weights,
    bias,
    *,
    wrong=lambda y, z: (2 * y - 1) * z <= 0,
    step=lambda y: 2 * y - 1,
    bias_step=None,
):
    for row, y in zip(features, labels, strict=True):
        if wrong(y, row @ weights + bias):
            weights, bias = weights + step(y) * row, bias + (bias_step or step)(y)
    return weights, bias


def strictly(y, z):
    return (2 * y - 1) * z < 0


def unsigned(y):
    return y


def still(y):
    return 0


def training_run(rng, start, meets_zero):
    """Draw until the bias ends somewhere new, and a margin of 0 matters exactly if asked."""
    while True:
        features = feature_table(rng, rng.integers(4, 7))
        labels = rng.integers(0, 2, len(features))
        case = features, labels, *start(features.shape[1])
        right, strict = np.hstack(epoch(*case)), np.hstack(epoch(*case, wrong=strictly))
        half_signed = np.hstack(epoch(*case, step=unsigned))
        telling = right[-1] != case[3] and (right != half_signed).any() and labels.any()
        if telling and (right != strict).any() == meets_zero:
            return case


@question.cases("margins that are never 0", points=1)
def _(rng):
    return training_run(rng, lambda d: (rng.integers(-5, 6, d) / 2, 0.25), False)


@question.cases("starting from zero", points=1)
def _(rng):
    return training_run(rng, lambda d: (np.zeros(d), 0.0), True)


@question.cases("a margin of 0 on the way", points=1, count=8)
def _(rng):
    return training_run(
        rng, lambda d: (1.0 * rng.integers(-2, 3, d), rng.choice([-2.0, -1.0, 1.0, 2.0])), True
    )


@question.mistake(
    "The labels are not signed",
    """Negative documents never change your weights. Their label is 0, and anything multiplied
    by 0 is 0. The rule needs the signed label t, both in its test and in its update.""",
)
def _(*case):
    return epoch(*case, wrong=lambda y, z: y * z < 0, step=unsigned, bias_step=still)


@question.variant
def _(*case):
    return epoch(*case, wrong=strictly, step=unsigned)


@question.variant(bias_step=[None, still, lambda y: 2 * y - 1])
def _(*case, bias_step):
    return epoch(*case, step=unsigned, bias_step=bias_step)


@question.mistake(
    "The test uses the binary label",
    """Your update is signed, but your test treats every negative document alike, whatever its
    score. With a label of 0 the product is always 0. The margin needs the signed label too.""",
    bias_step=[None, still],
)
def _(*case, bias_step):
    return epoch(*case, wrong=lambda y, z: y * z <= 0, bias_step=bias_step)


@question.mistake(
    "A margin of 0 is let through",
    """Your weights take signed steps now. But a document that lies exactly on the boundary causes
    no update, so from weights and a bias of 0 your perceptron would never start.""",
    bias_step=[None, still, unsigned],
)
def _(*case, bias_step):
    return epoch(*case, wrong=strictly, bias_step=bias_step)


@question.mistake(
    "A margin of 0 counts for one class only",
    """You update when the predicted label is wrong, so a score of exactly 0 passes for one of the
    classes. The rule tests the margin, and a margin of 0 is too small for either class.""",
    bias_step=[None, still],
    wrong=[lambda y, z: (z > 0) != y, lambda y, z: (z >= 0) != y],
)
def _(*case, bias_step, wrong):
    return epoch(*case, wrong=wrong, bias_step=bias_step)


@question.mistake(
    "The bias never learns",
    """Two faults are mended, but the bias comes back as it went in. It is the weight of a feature
    that is always 1, so it changes with every update.""",
)
def _(*case):
    return epoch(*case, bias_step=still)


@question.mistake(
    "The bias takes the wrong step",
    """Your weights follow the rule, but your bias does not. It is the weight of a feature that is
    always 1: up by 1 for a positive document that is wrong, and down by 1 for a negative one.""",
    bias_step=[unsigned, lambda y: 1, lambda y: 1 - 2 * y],
)
def _(*case, bias_step):
    return epoch(*case, bias_step=bias_step)


@question.mistake(
    "The update goes the wrong way",
    """After a mistake you move the score further to the wrong side. A positive document's
    features are added to the weights, and a negative one's are subtracted.""",
)
def _(*case):
    return epoch(*case, step=lambda y: 1 - 2 * y)


@question.mistake(
    "Right answers cause updates",
    """You change the weights for documents whose margin is positive. The perceptron leaves those
    alone, and learns only from the others.""",
    wrong=[lambda y, z: True, lambda y, z: (2 * y - 1) * z >= 0, lambda y, z: (2 * y - 1) * z > 0],
)
def _(*case, wrong):
    return epoch(*case, wrong=wrong)


@question.mistake(
    "The bias moves on every document",
    """Your bias changes even when the margin is positive. Its update belongs under the same test
    as that of the weights.""",
)
def _(features, labels, weights, bias):
    for row, t in zip(features, 2 * labels - 1, strict=True):
        weights, bias = weights + (t * (row @ weights + bias) <= 0) * t * row, bias + t
    return weights, bias


@question.mistake(
    "All documents are scored before any update",
    """You judge every document by the starting weights. The perceptron updates at once, so each
    document meets the weights that the one before it left.""",
)
def _(features, labels, weights, bias):
    t = 2 * labels - 1
    steps = t * (t * (features @ weights + bias) <= 0)
    return weights + steps @ features, bias + steps.sum()


@question.mistake(
    "A small positive margin causes an update",
    """You also update on documents that are on the right side, but close to the boundary. The
    perceptron is content with any margin above 0.""",
    wrong=[lambda y, z: (2 * y - 1) * z < 1, lambda y, z: (2 * y - 1) * z <= 1],
)
def _(*case, wrong):
    return epoch(*case, wrong=wrong)


@question.mistake(
    "The bias is missing from the score",
    """Your bias learns, but you test each document without it, or with the value that it had at
    the start. Every score uses the weights and the bias as they stand at that moment.""",
    kept=[0, 1],
)
def _(features, labels, weights, bias, kept):
    used = kept * bias
    for row, t in zip(features, 2 * labels - 1, strict=True):
        if t * (row @ weights + used) <= 0:
            weights, bias = weights + t * row, bias + t
    return weights, bias


@question.mistake(
    "The epoch ends early",
    """You stop after the first document or the first update. An epoch reads every document, so
    look at where your function returns.""",
)
def _(features, labels, weights, bias):
    first = np.argmax((2 * labels - 1) * (features @ weights + bias) <= 0)
    return epoch(features[: first + 1], labels[: first + 1], weights, bias)


@question.variant
def _(features, labels, weights, bias):
    return epoch(features[:1], labels[:1], weights, bias)


# 4. total_nll

question = rubric.question(
    "total_nll",
    reread="08_logistic_regression#binary-nll",
    off_limits=[losses.binary_nll, losses.multiclass_nll, LogisticObjective],
)
question.hints(
    """A document's loss depends only on its margin m, the score with its sign turned so that
    positive means right: the loss is log(1 + exp(−m)). Do not go by way of the probability, which
    rounds to exactly 0 or 1 for large scores.""",
    [
        "Find each margin: the score if the label is 1, and minus the score if it is 0.",
        """The loss is a log-sum-exp of two numbers, 0 and −m. As in chapter 6, take the larger of
        them out first, so that exp cannot overflow.""",
        "Add up the documents' losses.",
    ],
)


@question.worked(np.array([2.0, 1.0, -800.0]), np.array([1, 0, 1]))
def _(scores, labels):
    yield "The margins", (margins := scores * (2 * labels - 1))
    yield "The larger of 0 and −m", (larger := np.maximum(0, -margins))
    rest = np.exp(-larger) + np.exp(-margins - larger)
    yield "exp(0 − larger) + exp(−m − larger)", rest
    yield "Its logarithm, plus the larger: the losses", (losses := np.log(rest) + larger)
    yield "Their sum", losses.sum()


def labelled(rng, scores):
    """Add labels of both kinds, in unequal numbers."""
    labels = np.arange(len(scores)) < rng.choice([1, len(scores) - 1])
    return scores, 1 * rng.permutation(labels)


def with_extremes(rng, low, high):
    """A confident error of each kind, a confident right answer, and two moderate scores."""
    scores = np.append(rng.integers(low, high, 3) * [1, -1, rng.choice([1, -1])], moderate(rng, 2))
    labels = np.array([0, 1, 1 * (scores[2] > 0), *rng.integers(0, 2, 2)])
    order = rng.permutation(5)
    return scores[order], labels[order]


@question.cases("moderate scores", points=1)
def _(rng):
    return labelled(rng, rng.permutation([0, *moderate(rng, rng.integers(2, 5))]))


@question.cases("scores near 0", points=1, count=4)
def _(rng):
    return labelled(rng, rng.integers(5, 95, rng.integers(3, 5)) / 100)


@question.cases("scores of 40 and more", points=1, count=4)
def _(rng):
    return with_extremes(rng, 40, 100)


@question.cases("scores up to ±1000", points=1, count=4)
def _(rng):
    return with_extremes(rng, 800, 1001)


def stable(scores, labels):
    return np.logaddexp(0, (1 - 2 * labels) * scores)


def literal(scores, labels, log=np.log, clip=0):
    p = np.clip(expit(scores), clip, 1 - clip)
    return -labels * log(p) - (1 - labels) * log(1 - p)


LOSSES = [stable, literal]  # a later slip is the same, however each loss was found


@question.mistake(
    "The log of a saturated sigmoid",
    """You are right for moderate scores, but a score of 40 breaks your loss. Its sigmoid rounds
    to exactly 1, and the logarithm of 1 − 1 is −∞. Go from the score to the loss without
    computing a probability.""",
    reread="08_logistic_regression#stable-nll",
)
def _(scores, labels):
    return literal(scores, labels).sum()


@question.variant
def _(scores, labels):
    return (-np.log(np.where(labels == 1, expit(scores), 1 - expit(scores)))).sum()


@question.variant
def _(scores, labels):
    return literal(scores, labels, log=np.vectorize(math.log)).sum()


@question.mistake(
    "A very wrong score overflows",
    """You survive a score of 40, but not one near 1000: the exponential leaves the range of a
    float before the logarithm can bring it back. Take the large factor out of the logarithm, or
    find the numpy function that does so.""",
    reread="08_logistic_regression#stable-nll",
    exp=[np.exp, np.vectorize(math.exp)],
)
def _(scores, labels, exp):
    return np.log1p(exp((1 - 2 * labels) * scores)).sum()


@question.variant
def _(scores, labels):
    return (labels * np.log1p(np.exp(-scores)) + (1 - labels) * np.log1p(np.exp(scores))).sum()


@question.mistake(
    "A small constant caps the loss",
    """Your loss is finite, but too small for confident errors. Keeping the probability away from
    0 puts a ceiling on the loss, whereas a score that is wrong by 1000 should cost about 1000.
    Go from the score to the loss without computing a probability.""",
    reread="08_logistic_regression#stable-nll",
)
def _(scores, labels):
    return literal(scores, labels, clip=1e-16).sum()


@question.variant(
    tiny=[1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-12, 1e-15, np.finfo(float).eps], clip=[True, False]
)
def _(scores, labels, tiny, clip):
    if clip:
        return literal(scores, labels, clip=tiny).sum()
    return literal(scores, labels, log=lambda p: np.log(p + tiny)).sum()


@question.variant(tiny=[1e-12, 1e-15, 1e-300])
def _(scores, labels, tiny):
    return (-np.log(expit((2 * labels - 1) * scores) + tiny)).sum()


@question.mistake(
    "The scores are clipped",
    """You limit the size of the scores, which also limits the loss. A score that is wrong by 1000
    should cost about 1000, and the loss can be computed safely without changing it.""",
    reread="08_logistic_regression#stable-nll",
    limit=[500, 20, 30, 50, 100, 700, 709],
)
def _(scores, labels, limit):
    return stable(np.clip(scores, -limit, limit), labels).sum()


@question.mistake(
    "A mean instead of a sum",
    """You divide by the number of documents, which gives the log loss. The likelihood of a
    training set is a product, so its NLL is a sum.""",
    loss=LOSSES,
)
def _(scores, labels, loss):
    return loss(scores, labels).mean()


@question.mistake(
    "The losses are not added up",
    "You return each document's loss. The NLL of the whole set is one number, their sum.",
    loss=LOSSES,
)
def _(scores, labels, loss):
    return loss(scores, labels)


@question.mistake(
    "The log likelihood is not negated",
    """Your result is the log likelihood, which is never above 0 and is best when it is highest.
    A loss has the opposite sign.""",
    loss=LOSSES,
)
def _(scores, labels, loss):
    return (-loss(scores, labels)).sum()


@question.mistake(
    "The minus reaches only one term",
    """One class's losses come out negative in your sum. Each of the two terms is minus the log of
    a probability, so look at your brackets.""",
    loss=LOSSES,
)
def _(scores, labels, loss):
    return ((2 * labels - 1) * loss(scores, labels)).sum()


@question.variant
def _(scores, labels):
    return ((1 - 2 * labels) * literal(scores, labels)).sum()


@question.mistake(
    "Right answers are punished",
    """Your loss is large when the score agrees with the label, so it is the loss of the other
    class. It should fall as the margin tz grows: check the sign of the exponent, and which term
    goes with which label.""",
    loss=LOSSES,
)
def _(scores, labels, loss):
    return loss(scores, 1 - labels).sum()


@question.mistake(
    "The margin uses the binary label",
    """Every negative document costs you log 2, whatever its score. The margin is tz, with the
    signed label t, and `labels` holds 0 and 1.""",
    reread="08_logistic_regression#stable-nll",
)
def _(scores, labels):
    return np.logaddexp(0, -labels * scores).sum()


@question.variant
def _(scores, labels):
    return np.log1p(np.exp(-labels * scores)).sum()


@question.mistake(
    "Negative documents cost nothing",
    """Only your positive documents have a loss. A negative one costs minus the log of the
    probability given to the negative class.""",
)
def _(scores, labels):
    return (labels * stable(scores, labels)).sum()


@question.variant
def _(scores, labels):
    return (-labels * np.log(expit(scores))).sum()


@question.mistake(
    "The labels are ignored",
    """Your loss is the same whatever the labels are. It must use the probability of each document's
    true class, which need not be the positive class or the predicted one.""",
    label=[1, 0],
)
def _(scores, labels, label):
    return stable(scores, label).sum()


@question.variant
def _(scores, labels):
    return stable(scores, 1 * (scores > 0)).sum()


@question.mistake(
    "Scores are taken for probabilities",
    """You take logarithms of the scores themselves. A score is a log odds and can be any number.
    The probability in the formula is its sigmoid.""",
)
def _(scores, labels):
    return (-labels * np.log(scores) - (1 - labels) * np.log(1 - scores)).sum()


@question.mistake(
    "Every score meets every label",
    """You add N × N losses, one for each pair of a score and a label. That happens in a double
    loop, or when an array of shape (N, 1) is broadcast against one of shape (N,).""",
    loss=LOSSES,
)
def _(scores, labels, loss):
    return loss(scores[:, None], labels).sum()


@question.mistake(
    "The perceptron's loss",
    """You charge nothing for a document on the right side of 0, and its distance from 0 for one
    on the wrong side. The NLL is close to that far from 0, but it is log 2 at 0 and always
    positive.""",
    reread="08_logistic_regression#two-losses",
)
def _(scores, labels):
    return np.maximum(0, (1 - 2 * labels) * scores).sum()


@question.mistake(
    "A part of the stable formula is lost",
    """You take the large factor out of the logarithm, but do not put it back rightly. A confident
    error should cost about the size of its score, and a confident right answer about 0.""",
)
def _(scores, labels):
    return (np.log1p(np.exp(-abs(scores))) + abs(scores)).sum()


@question.variant
def _(scores, labels):
    return (np.log1p(np.exp(-abs(scores))) + np.maximum(scores, 0) - labels * abs(scores)).sum()


@question.variant
def _(scores, labels):
    return (np.log1p(np.exp(-abs(scores))) - labels * scores).sum()


@question.mistake(
    "No logarithm is taken",
    """You add up probabilities, or their distances from the labels, so no document can cost more
    than 1. The loss is minus the logarithm of the true class's probability, and has no
    ceiling.""",
)
def _(scores, labels):
    return abs(labels - expit(scores)).sum()


@question.variant
def _(scores, labels):
    return ((labels - expit(scores)) ** 2).sum()


@question.variant
def _(scores, labels):
    return (-expit((2 * labels - 1) * scores)).sum()


@question.mistake(
    "One logarithm for all the documents",
    """You add over the documents first, and take one logarithm at the end. Their probabilities
    multiply, so it is their logarithms that add.""",
)
def _(scores, labels):
    return -np.log(expit((2 * labels - 1) * scores).sum())


@question.variant
def _(scores, labels):
    return np.logaddexp(0, ((1 - 2 * labels) * scores).sum())


@question.mistake(
    "Only errors are charged",
    """Documents on the right side of 0 cost you nothing. Their probability is still below 1, so
    each has a loss.""",
)
def _(scores, labels):
    return (stable(scores, labels) * ((scores > 0) != labels)).sum()


@question.variant
def _(scores, labels):
    return (stable(scores, labels) * ((2 * labels - 1) * scores <= 0)).sum()


@question.variant
def _(scores, labels):
    return (stable(scores, labels) * ((2 * labels - 1) * scores < 0)).sum()


# 5. star_probabilities

question = rubric.question("star_probabilities", reread="08_logistic_regression#sigmoid-function")
question.hints(
    """The sigmoid turns each of those log odds into the probability of more than k stars. A review
    has exactly k stars if it has more than k − 1, but not more than k. So the answers are the gaps
    between neighbours.""",
    [
        "For one review, subtract each cut from its score, and take the sigmoid.",
        """Put the two certain cases at the ends: more than 0 stars has probability 1, and more than
        K has probability 0.""",
        "From each of these numbers subtract the next. That gives K probabilities, which sum to 1.",
        "Make such a row for each review.",
    ],
)


@question.worked(np.array([1.0]), np.array([0.0, 1.0, 3.0]))
def _(scores, cuts):
    yield "The score, less each cut", scores[0] - cuts
    yield "The sigmoids: more than 1, 2, … stars", (above := expit(scores[0] - cuts))
    yield "With the certain cases at the ends", (above := np.array([1, *above, 0]))
    yield "Each less the next, as the review's row", [above[:-1] - above[1:]]


def scores_and_cuts(rng, n_cuts):
    cuts = np.sort(rng.choice([-3.0, -2.5, -1.5, -0.5, 0.75, 1.0, 2.0, 3.5], n_cuts, replace=False))
    return moderate(rng, rng.choice([n for n in (2, 3, 4) if n != n_cuts + 1])), cuts


@question.cases("two levels", points=1, count=4)
def _(rng):
    return scores_and_cuts(rng, 1)


@question.cases("three levels", points=1, count=4)
def _(rng):
    return scores_and_cuts(rng, 2)


@question.cases("four or five levels", points=1, count=4)
def _(rng):
    return scores_and_cuts(rng, rng.integers(3, 5))


def above(scores, cuts):
    return expit(scores[:, None] - cuts)


def with_ends(tails):
    """Add the probabilities of more than 0 stars and of more than K."""
    return np.pad(tails, [(0, 0), (1, 1)], constant_values=(1, 0))


def between(tails, first=1, last=0):
    return -np.diff(tails, prepend=first, append=last)


@question.mistake(
    "Every middle level gets all that is left",
    """You give each middle level all the probability that the two ends leave over, which is right
    only when there is one such level. Each level lies between two cuts of its own.""",
)
def _(scores, cuts):
    table = between(above(scores, cuts))
    table[:, 1:-1] = table[:, 1:-1].sum(axis=1, keepdims=True)
    return table


@question.mistake(
    "Probabilities of more than k stars",
    """Your columns hold the sigmoids themselves. Each covers all the levels on one side of a cut.
    A review has exactly k stars if it has more than k − 1, and not more than k.""",
)
def _(scores, cuts):
    return above(scores, cuts)


@question.variant(ends=[(1, 0), (0, 1)])
def _(scores, cuts, ends):
    return np.pad(above(scores, cuts), [(0, 0), ends], constant_values=(1, 0))


@question.variant
def _(scores, cuts):
    return shares(np.insert(above(scores, cuts), 0, 1, axis=1))


@question.variant
def _(scores, cuts):
    return np.hstack([1 - above(scores, cuts[:1]), above(scores, cuts)])


@question.variant
def _(scores, cuts):
    return np.hstack([1 - above(scores, cuts), np.ones((len(scores), 1))])


@question.mistake(
    "An end level is missing",
    """Your levels are right, but there are too few. K − 1 cuts make K levels, with one below the
    first cut and one above the last. What is the probability of more than 0 stars, or than K?""",
)
def _(scores, cuts):
    return between(above(scores, cuts))[:, 1:]


@question.variant
def _(scores, cuts):
    return between(above(scores, cuts))[:, :-1]


@question.variant
def _(scores, cuts):
    return between(above(scores, cuts))[:, 1:-1]


@question.mistake(
    "The differences are taken backwards",
    """Some of your probabilities are negative. More than k stars is less likely than more than
    k − 1, so look at which you subtract from which.""",
)
def _(scores, cuts):
    return -between(above(scores, cuts))


@question.variant
def _(scores, cuts):
    table = between(above(scores, cuts))
    table[:, 1:-1] *= -1
    return table


@question.mistake(
    "More than and at most are confused",
    """Your table mixes up the two sides of a cut. The sigmoid of the score minus the cut is the
    probability of being above it, which is near 1 for a low cut and near 0 for a high one.""",
)
def _(scores, cuts):
    return between(1 - above(scores, cuts))


@question.variant
def _(scores, cuts):
    return -between(above(scores, cuts), 0, 1)


@question.mistake(
    "The levels are in reverse order",
    "Your first column is the highest level. Column 0 is for one star, which low scores favour.",
)
def _(scores, cuts):
    return between(above(scores, cuts))[:, ::-1]


@question.mistake(
    "The cut is added to the score",
    """A higher cut should be harder to pass, and yours is easier. The log odds are the amount by
    which the score exceeds the cut.""",
)
def _(scores, cuts):
    return between(above(scores, -cuts))


@question.mistake(
    "The cuts are treated as independent",
    """You multiply probabilities of passing and of failing cuts, as if each were a new toss of a
    coin. The events lie inside one another: a review with more than 3 stars has more than 2.""",
)
def _(scores, cuts):
    tails = with_ends(above(scores, cuts))
    return tails[:, :-1] * (1 - tails[:, 1:])


@question.variant
def _(scores, cuts):
    tails = with_ends(above(scores, cuts))
    return tails[:, :-1].cumprod(axis=1) * (1 - tails[:, 1:])


@question.mistake(
    "The level is chosen outright",
    """You give all the probability to the level between whose cuts the score falls. A score near
    a cut should leave doubt, and the sigmoid says how much.""",
)
def _(scores, cuts):
    return between(1.0 * (scores[:, None] > cuts))


@question.mistake(
    "Log odds are used as probabilities",
    """You take differences of the log odds, so the middle levels get the gaps between the cuts
    whatever the score. Only probabilities can be subtracted in this way: convert first.""",
)
def _(scores, cuts):
    return between(scores[:, None] - cuts)


def neighbour_only(scores, cuts):
    table = between(above(scores, cuts))
    for k in range(1, len(cuts)):
        table[:, k] = expit(cuts[k] - scores) - table[:, k - 1]
    return table


@question.mistake(
    "Only the neighbouring level is subtracted",
    """You are right for up to three levels. With more, you take just one level away from a
    probability that covers several. To leave exactly k stars, all the other levels that it
    covers must go.""",
)
def _(scores, cuts):
    return neighbour_only(scores, cuts)


@question.variant
def _(scores, cuts):
    return neighbour_only(-scores, -cuts[::-1])[:, ::-1]


@question.mistake(
    "The top level gets the wrong probability",
    """All your levels are right but the last. A review has the top rating exactly when it is
    above the last cut, and the row must sum to 1.""",
)
def _(scores, cuts):
    return np.hstack([between(above(scores, cuts))[:, :-1], 1 - above(scores, cuts[-1:])])


@question.variant
def _(scores, cuts):
    return np.hstack([between(above(scores, cuts))[:, :-1], np.zeros((len(scores), 1))])


@question.mistake(
    "The bottom level gets the wrong probability",
    """All your levels are right but the first. A review has one star exactly when it is not above
    the first cut, and the row must sum to 1.""",
)
def _(scores, cuts):
    return np.hstack([above(scores, cuts[:1]), between(above(scores, cuts))[:, 1:]])


@question.variant
def _(scores, cuts):
    return np.hstack([np.zeros((len(scores), 1)), between(above(scores, cuts))[:, 1:]])


@question.mistake(
    "The cut is subtracted after the sigmoid",
    """You mix the scale of the cuts with that of probabilities. A cut is a score, so it comes off
    the score before the sigmoid is taken.""",
)
def _(scores, cuts):
    return between(expit(scores)[:, None] - cuts)


@question.variant
def _(scores, cuts):
    return between(expit(scores)[:, None] - expit(cuts))


@question.mistake(
    "The log odds are exponentiated and normalised",
    """You exponentiate each log odds and normalise, as if it compared one level with another. It
    compares all the levels above a cut with all those below, so its sigmoid is the probability of
    more than k stars.""",
)
def _(scores, cuts):
    return shares(np.exp(np.insert(scores[:, None] - cuts, 0, 0, axis=1)))


@question.variant
def _(scores, cuts):
    return shares(np.exp(np.insert(scores[:, None] - cuts, len(cuts), 0, axis=1)))


@question.variant
def _(scores, cuts):
    return shares(np.exp(np.insert(scores[:, None] - cuts, 0, 0, axis=1).cumsum(axis=1)))


rubric.written(
    "scaled_weights",
    points=2,
    good_answer=[
        """Dividing by a positive number changes no score's sign, and the decisions use only the
        signs.""",
        """The NLL also depends on the scores' size. The perceptron's are far too large to be log
        odds, so its confident errors cost a great deal. Smaller scores make them cheap, and lose
        little on the right answers.""",
    ],
)
rubric.written(
    "contradictory_reviews",
    points=2,
    good_answer=[
        """The four reviews share one score, which cannot be right for both labels. So every epoch
        has an update, and the perceptron never stops.""",
        """The total NLL is −3 log p − log(1 − p), which is lowest at the relative frequency, p =
        3/4. The score is its log odds, log 3, about 1.1.""",
    ],
)
