"""The rubric of set 6."""

import numpy as np
from scipy import special

from textbook_lib import NaiveBayes
from textbook_lib.grading import OneOf, Rubric, shares, unequal_parts
from textbook_lib.probability import log_normalize, logsumexp

rubric = Rubric(version=1)
SMALL = (1e-8, 1e-9, 1e-10, 1e-12, 1e-15)  # what people add to keep clear of 0


def distribution(rng, n):
    """n different probabilities above 0, in twentieths."""
    return unequal_parts(rng, n, 20) / 20


def distributions(rng, rows, n):
    return np.array([distribution(rng, n) for _ in range(rows)])


# 1. log_joint_table

question = rubric.question(
    "log_joint_table",
    reread="06_text_analysis#log-joint",
    off_limits=[NaiveBayes, NaiveBayes.log_joint],
)
question.hints(
    """The logarithm turns the product of the prior and the tokens' probabilities into a sum. A word
    that occurs c times adds its logarithm c times. Take logarithms first: the product itself would
    round to 0.""",
    [
        "Take the logarithm of the prior, and of the word table.",
        """For one document and one class, multiply each word's count by its log probability in that
        class, and add up.""",
        "Add the class's log prior, once.",
        """Do so for every document and class. The sums for all of them are one matrix product, if
        the words' axes meet.""",
    ],
)


@question.worked(np.array([[1, 3]]), np.array([0.4, 0.6]), np.array([[0.5, 0.5], [0.9, 0.1]]))
def _(counts, prior, word_table):
    yield "The logarithm of the word table", (logs := np.log(word_table))
    yield "Each class's row, times the counts", counts[0] * logs
    yield "Added over the words", logs @ counts[0]
    yield "The logarithm of the prior", np.log(prior)
    yield "The two added, as the document's row", [logs @ counts[0] + np.log(prior)]


def with_model(rng, counts, k=2):
    return counts, distribution(rng, k), distributions(rng, k, counts.shape[1])


@question.cases("short documents", points=1, count=5)
def _(rng):
    counts = rng.permuted([[0, 1, 2, 0], [3, 0, 1, 1], [0, 0, 0, 1]], axis=1)
    counts, prior, word_table = with_model(rng, counts)
    if rng.random() < 0.4:
        word_table[rng.integers(2)] = rng.permutation([1e-20, *distribution(rng, 3)])
    return counts, prior, word_table


@question.cases("empty documents, and square tables", points=1, count=4)
def _(rng):
    return with_model(rng, rng.permutation([[0, 0, 0], *rng.integers(1, 4, (2, 3))]), k=3)


@question.cases("long documents", points=1, count=4)
def _(rng):
    return with_model(rng, 100 * rng.integers(8, 30, (rng.integers(1, 3), 3)))


def from_words(counts, word_table):
    return counts @ np.log(word_table).T


@question.mistake(
    "The prior is left out",
    "These are the log likelihoods. The joint also includes the choice of the class.",
)
def _(counts, prior, word_table):
    return from_words(counts, word_table)


@question.mistake(
    "The prior is not in log space",
    """The words' part is right, but you use the prior itself. Every factor of the joint becomes a
    logarithm, the prior included, and the logarithms are added.""",
)
def _(counts, prior, word_table):
    return from_words(counts, word_table) + prior


@question.variant
def _(counts, prior, word_table):
    return from_words(counts, word_table) * prior


@question.mistake(
    "Logarithms are multiplied",
    """You multiply the log prior by the log likelihood, which gives a positive number. Where
    probabilities multiply, their logarithms add.""",
)
def _(counts, prior, word_table):
    return from_words(counts, word_table) * np.log(prior)


@question.mistake(
    "The prior enters more than once",
    """You add the log prior with every token or every word. The class is chosen once for the whole
    document.""",
)
def _(counts, prior, word_table):
    times = [counts.sum(axis=1), (counts > 0).sum(axis=1), np.full(len(counts), counts.shape[1])]
    return OneOf(from_words(counts, word_table) + np.outer(n, np.log(prior)) for n in times)


@question.mistake(
    "The prior is added along the documents",
    """You add entry n of the log prior to row n. The prior belongs to the classes, which are the
    columns. On a square table this raises no error.""",
)
def _(counts, prior, word_table):
    return from_words(counts, word_table) + np.log(prior)[:, np.newaxis]


@question.mistake(
    "Repeats are ignored",
    "Each word that occurs adds its log probability once. It must add it once for each occurrence.",
)
def _(counts, prior, word_table):
    return from_words(counts > 0, word_table) + np.log(prior)


@question.mistake(
    "The product is taken before the logarithm",
    """You are right on short documents. On long ones the probabilities underflow to 0 before you
    take their logarithm. Take logarithms of the table's entries, and form no product or power.""",
    reread="06_text_analysis#underflow",
)
def _(counts, prior, word_table):
    return np.log(prior * (word_table ** counts[:, np.newaxis]).prod(axis=2))


@question.variant
def _(counts, prior, word_table):
    return np.log(prior) + np.log(word_table ** counts[:, np.newaxis]).sum(axis=2)


@question.mistake(
    "The logarithm is outside the sum",
    """You add up probabilities and then take the logarithm. The logarithm of a product is the sum
    of the logarithms, so each table entry needs its own, before the adding.""",
)
def _(counts, prior, word_table):
    return np.log(counts @ word_table.T) + np.log(prior)


@question.mistake(
    "The count is inside the logarithm",
    """You take the logarithm of a count times a probability. A word that occurs c times is a factor
    c times, so c multiplies the logarithm.""",
)
def _(counts, prior, word_table):
    terms = np.log(counts[:, np.newaxis] * word_table)
    return np.where(counts[:, np.newaxis] > 0, terms, 0).sum(axis=2) + np.log(prior)


@question.mistake(
    "The word table is not in log space",
    "You add up the words' probabilities. `word_table` holds probabilities, so take logarithms.",
)
def _(counts, prior, word_table):
    return counts @ word_table.T + np.log(prior)


@question.variant
def _(counts, prior, word_table):
    return counts @ word_table.T + prior


@question.mistake(
    "The word table is not transposed",
    """Your product pairs the words of a document with the rows of `word_table`, which are classes.
    The shapes fit only when K = V. The sum must run over the words of both tables.""",
)
def _(counts, prior, word_table):
    return counts @ np.log(word_table) + np.log(prior)


@question.mistake(
    "A small number is put under the logarithm",
    """You add a small constant to the probabilities, or clip them at a small value, which changes
    the score of a very rare word. All are above 0, so their logarithms need no guard.""",
)
def _(counts, prior, word_table):
    return OneOf(from_words(counts, word_table + small) + np.log(prior) for small in SMALL)


@question.variant
def _(counts, prior, word_table):
    return OneOf(
        from_words(counts, np.maximum(word_table, small)) + np.log(prior) for small in SMALL
    )


@question.mistake(
    "The log posterior instead of the log joint",
    "You normalise each row. The joints of a document sum to P(x), and that is needed later.",
)
def _(counts, prior, word_table):
    return log_normalize(from_words(counts, word_table) + np.log(prior))


@question.mistake(
    "The counts are divided by the length",
    """You use each word's share of the document. Every token is a factor, so a longer document has
    a lower log joint.""",
)
def _(counts, prior, word_table):
    return from_words(
        counts / np.maximum(1, counts.sum(axis=1, keepdims=True)), word_table
    ) + np.log(prior)


@question.mistake(
    "The empty document loses its prior",
    """You are right except on an empty document. It has no factors from words, but its class was
    still chosen.""",
)
def _(counts, prior, word_table):
    return from_words(counts, word_table) + np.outer(counts.any(axis=1), np.log(prior))


@question.mistake(
    "The scores are cut to whole numbers",
    """Your log joints have lost their fractions. An array that starts from whole numbers, such as
    a copy of `counts` or a table of 0s with no decimal point, can hold nothing else.""",
)
def _(counts, prior, word_table):
    return (from_words(counts, word_table) + np.log(prior)).astype(int)


@question.mistake(
    "Absent words add to the score",
    """You add a term for words that are not in the document. In the multinomial model only tokens
    are factors.""",
)
def _(counts, prior, word_table):
    return from_words(counts, word_table) + from_words(counts == 0, 1 - word_table) + np.log(prior)


@question.variant
def _(counts, prior, word_table):
    return from_words(np.ones_like(counts), word_table) + np.log(prior)


# 2. log_marginals

question = rubric.question(
    "log_marginals",
    reread="06_text_analysis#log-sum-exp",
    off_limits=[logsumexp, special.logsumexp, np.logaddexp, NaiveBayes.log_marginal],
    relative=1e-9,
    absolute=1e-6,
)
question.hints(
    """P(x) is the sum of the joints, so you must leave log space to add. But exp(−1000) rounds to
    0. Take a common factor out first, so that the largest term becomes exactly 1, and put it back
    at the end.""",
    [
        "Find the largest entry of each row. Each row needs its own.",
        "Subtract it from every entry of that row, and exponentiate.",
        "Add up the row, and take the logarithm.",
        "Add back what you subtracted.",
    ],
)


@question.worked(np.array([[-801.0, -800.0], [-2.0, -5.0]]))
def _(log_joint):
    yield "The largest of each row", (largest := log_joint.max(axis=1))
    yield "Each row, less its largest", (shifted := log_joint - largest[:, None])
    yield "Exponentiated", np.exp(shifted)
    yield "Each row's sum", (sums := np.exp(shifted).sum(axis=1))
    yield "Its logarithm", np.log(sums)
    yield "With the largest added back", np.log(sums) + largest


def moderate(rng):
    """A table of any shape, in which one row often has its largest entry twice."""
    n, k = [(2, 3), (3, 2), (2, 2), (3, 3), (1, 4)][rng.integers(5)]
    table = -rng.choice(np.arange(4, 24), (n, k), replace=False) / 4
    if rng.random() < 0.5:
        row = table[rng.integers(n)]
        row[row.argmin()] = row.max()
    return table


def mixed_documents(rng):
    """Rows that lie far apart. The last has a far lower entry, which may be −∞."""
    table = -rng.choice(np.arange(4, 24), (2, 3), replace=False) / 4
    table[rng.integers(2)] -= 1000 * rng.integers(1, 6)
    table[-1, rng.integers(3)] -= rng.choice([3000, np.inf])
    return (table,)


@question.cases("short documents", points=1)
def _(rng):
    return (moderate(rng),)


@question.cases("long documents", points=1, count=4)
def _(rng):
    return (moderate(rng) - 100 * rng.integers(10, 60),)


@question.cases("values far apart, and impossible classes", points=1, count=10)
def _(rng):
    return mixed_documents(rng)


def largest(table, axis=1):
    return table.max(axis=axis, keepdims=True)


def finite_mean(log_joint):
    return np.mean(log_joint, axis=1, keepdims=True, where=np.isfinite(log_joint))


def shifted_by(table, shift):
    """The log-sum-exp identity with any shift, as a column."""
    return shift + np.log(np.exp(table - shift).sum(axis=1, keepdims=True))


@question.mistake(
    "Exponentiated without a shift",
    """You are right on short documents. On long ones every joint underflows to 0 when you leave
    log space. Take out a common factor first, so that the largest term is 1.""",
)
def _(log_joint):
    return np.log(np.exp(log_joint).sum(axis=1))


@question.mistake(
    "A small number hides the underflow",
    """Long documents all get the same value, the logarithm of a small constant. Their joints have
    underflowed, and adding something to 0 cannot bring them back. Shift before exponentiating.""",
)
def _(log_joint):
    return OneOf(np.log(np.exp(log_joint).sum(axis=1) + tiny) for tiny in (1e-10, 1e-12, 1e-300))


@question.variant
def _(log_joint):
    return logsumexp(np.maximum(log_joint, -700))


@question.variant
def _(log_joint):
    return np.log(np.maximum(np.exp(log_joint).sum(axis=1), 1e-300))


@question.mistake(
    "One shift for the whole table",
    """You are right until documents differ greatly in length. The table's largest entry protects
    only its own row, and a row far below it still underflows. Each row needs its own shift.""",
    reread="06_text_analysis#posterior-from-log-joint",
)
def _(log_joint):
    return shifted_by(log_joint, log_joint.max())[:, 0]


@question.mistake(
    "Shifted by something other than the largest",
    """You are right until the entries of a row lie far apart, when your shift leaves a large
    positive exponent, which overflows. After the shift no entry may be above 0.""",
)
def _(log_joint):
    return shifted_by(log_joint, -largest(-log_joint))[:, 0]


@question.variant
def _(log_joint):
    return shifted_by(log_joint, finite_mean(log_joint))[:, 0]


@question.variant
def _(log_joint):
    return shifted_by(log_joint, log_joint[:, :1])[:, 0]


@question.variant
def _(log_joint):
    return shifted_by(log_joint, log_joint[:, -1:])[:, 0]


@question.variant
def _(log_joint):
    lowest = np.min(log_joint, axis=1, keepdims=True, where=np.isfinite(log_joint), initial=0)
    return shifted_by(log_joint, lowest)[:, 0]


@question.variant
def _(log_joint):
    return shifted_by(log_joint, log_joint.mean(axis=1, keepdims=True))[:, 0]


@question.mistake(
    "The shift is not undone",
    """You do not add the row's largest log joint back. Subtracting it divided every joint by a
    common factor, and the marginal needs that factor back.""",
)
def _(log_joint):
    return logsumexp(log_joint - largest(log_joint))


@question.variant
def _(log_joint):
    return logsumexp(log_joint) - 2 * log_joint.max(axis=1)


@question.mistake(
    "The logarithms are added",
    """You add the log joints, which multiplies the joints. The marginal is their sum, and the
    logarithm of a sum is not the sum of the logarithms.""",
)
def _(log_joint):
    return log_joint.sum(axis=1)


@question.variant
def _(log_joint):
    return log_joint.mean(axis=1)


@question.mistake(
    "Only the best class counts",
    """You return the largest log joint. That is close when one class dominates, but the document
    could have come from any class, and all of them add to its probability.""",
    reread="06_text_analysis#marginal-probability",
)
def _(log_joint):
    return log_joint.max(axis=1)


@question.mistake(
    "The joints are averaged",
    """Your values are too low by log K, because you take the mean of the joints. They hold the
    prior already, so they are simply added.""",
    reread="06_text_analysis#marginal-probability",
)
def _(log_joint):
    return logsumexp(log_joint) - np.log(log_joint.shape[1])


@question.mistake(
    "The sum is left outside log space",
    "You add the shifted sum itself to the largest log joint. Take the sum's logarithm first.",
)
def _(log_joint):
    return log_joint.max(axis=1) + np.exp(log_joint - largest(log_joint)).sum(axis=1)


@question.mistake(
    "The sum runs over documents",
    """Your sum takes in several documents. Each document has a marginal of its own, which sums over
    the classes, along its row.""",
    reread="06_text_analysis#marginal-probability",
)
def _(log_joint):
    return logsumexp(log_joint.T)


@question.variant
def _(log_joint):
    return logsumexp(log_joint.ravel())


@question.variant
def _(log_joint):
    return log_joint.max(axis=1) + logsumexp((log_joint - largest(log_joint)).ravel())


@question.mistake(
    "A column is added to a flat array",
    """Your result is N × N. Adding an N × 1 column to a flat array of N values pairs each with
    every other. Give the shifts and the sums the same shape before you add them.""",
)
def _(log_joint):
    return largest(log_joint) + logsumexp(log_joint - largest(log_joint))


@question.variant
def _(log_joint):
    return (largest(log_joint) + logsumexp(log_joint - largest(log_joint))).T


@question.mistake(
    "The shifts are laid along the columns",
    """You have each row's largest entry, but numpy matches a flat array with the columns, so column
    k is shifted by the largest of row k. Give the shifts the shape N × 1.""",
)
def _(log_joint):
    peaks = log_joint.max(axis=1)
    return peaks + np.log(np.exp(log_joint - peaks).sum(axis=1))


@question.mistake(
    "Equal entries count once",
    """You are right until two classes have the same log joint, when you count only one of them.
    Every class adds a term. To set the largest aside, go by its position and not by its value.""",
)
def _(log_joint):
    return [logsumexp(np.unique(row)) for row in log_joint]


@question.mistake(
    "Only two classes are added",
    """You are right with two classes. With more, you leave some out. The marginal has a term for
    every class.""",
)
def _(log_joint):
    return logsumexp(log_joint[:, :2])


@question.variant
def _(log_joint):
    return logsumexp(np.sort(log_joint)[:, -2:])


@question.mistake(
    "The largest is counted twice",
    """You add 1 for the largest entry, and then add it again with the others. After the shift its
    own term is that 1.""",
)
def _(log_joint):
    return logsumexp(np.hstack([log_joint, largest(log_joint)]))


@question.mistake(
    "An impossible class is given log joint 0",
    """You replace −∞ by 0, which in log space is a probability of 1. It needs no special care,
    since its exponential is 0.""",
)
def _(log_joint):
    return logsumexp(np.where(np.isfinite(log_joint), log_joint, 0))


@question.mistake(
    "An impossible class spoils its row",
    """You return −∞ as soon as one class is impossible. That class adds 0 to the sum, and the
    others can still produce the document.""",
)
def _(log_joint):
    return np.where(np.isfinite(log_joint).all(axis=1), logsumexp(log_joint), -np.inf)


@question.mistake(
    "One fixed shift",
    """You shift every row by the same constant. That suits documents of one length, and others
    overflow or underflow. Each row needs its own shift.""",
)
def _(log_joint):
    return OneOf(shifted_by(log_joint, shift)[:, 0] for shift in (-1000, -700, -500))


# 3. posterior_from_log_joint

question = rubric.question(
    "posterior_from_log_joint",
    reread="06_text_analysis#posterior-from-log-joint",
    off_limits=[log_normalize, special.softmax, special.log_softmax, NaiveBayes.predict_proba],
)
question.hints(
    """The posterior is each joint's share of its row's total. Shares do not change when a whole row
    is multiplied by one number, which in log space is a shift. So shift each row to where exp is
    safe.""",
    [
        "Subtract each row's largest entry from that row.",
        "Exponentiate. These numbers are in the same proportions as the joints.",
        "Divide each row by its own total, so that it sums to 1.",
    ],
)


@question.worked(np.array([[-801.0, -800.0], [-2.0, -5.0]]))
def _(log_joint):
    yield "The largest of each row", (largest := log_joint.max(axis=1))
    yield "Each row, less its largest", (shifted := log_joint - largest[:, None])
    yield "Exponentiated", (sizes := np.exp(shifted))
    yield "Each row's total", sizes.sum(axis=1)
    yield "Each row over its total", sizes / sizes.sum(axis=1)[:, None]


@question.cases("short documents", points=1)
def _(rng):
    return (moderate(rng),)


@question.cases("long documents", points=1, count=4)
def _(rng):
    return (moderate(rng) - 100 * rng.integers(10, 60),)


@question.cases("values far apart, and impossible classes", points=1, count=10)
def _(rng):
    return mixed_documents(rng)


def proportions(log_joint):
    return np.exp(log_joint - largest(log_joint))


@question.mistake(
    "Exponentiated before normalising",
    """You are right on short documents. On long ones every joint underflows to 0, and the row is
    0/0. Only the differences within a row matter, so shift it before you exponentiate.""",
    reread="06_text_analysis#log-sum-exp",
)
def _(log_joint):
    return shares(np.exp(log_joint))


@question.variant
def _(log_joint):
    return np.exp(log_joint - np.log(np.exp(log_joint).sum(axis=1, keepdims=True)))


@question.mistake(
    "A small number hides the underflow",
    """Long documents get zeros or equal shares, whatever their log joints. The joints have
    underflowed, and a small constant only hides the 0/0. Shift before exponentiating.""",
    reread="06_text_analysis#log-sum-exp",
)
def _(log_joint):
    joints = np.exp(log_joint)
    totals = joints.sum(axis=1, keepdims=True)
    return OneOf(joints / (totals + tiny) for tiny in (1e-12, 1e-9, 1e-8))


@question.variant
def _(log_joint):
    return shares(np.exp(log_joint) + 1e-300)


@question.mistake(
    "Logarithms are divided by their sum",
    """You normalise the logarithms themselves. The results sum to 1, but the least probable class
    gets the most. It is the joints that must be divided by their sum.""",
)
def _(log_joint):
    return shares(log_joint)


@question.mistake(
    "One shift for the whole table",
    """You are right until documents differ greatly in length. The table's largest entry protects
    only its own row, and a row far below it still underflows. Each row needs its own shift.""",
)
def _(log_joint):
    return shares(np.exp(log_joint - log_joint.max()))


@question.mistake(
    "Shifted by something other than the largest",
    """You are right until the entries of a row lie far apart, when your shift leaves a large
    positive exponent, which overflows. After the shift no entry may be above 0.""",
    reread="06_text_analysis#log-sum-exp",
)
def _(log_joint):
    return shares(np.exp(log_joint + largest(-log_joint)))


@question.variant
def _(log_joint):
    return shares(np.exp(log_joint - finite_mean(log_joint)))


@question.variant
def _(log_joint):
    return shares(np.exp(log_joint - log_joint[:, :1]))


@question.variant
def _(log_joint):
    return shares(np.exp(log_joint - log_joint[:, -1:]))


@question.variant
def _(log_joint):
    return shares(np.exp(log_joint - log_joint.mean(axis=1, keepdims=True)))


@question.mistake(
    "The joint is returned as the posterior",
    """You only undo the logarithm, which gives P(x, k). The posterior is each joint's share of
    P(x).""",
)
def _(log_joint):
    return np.exp(log_joint)


@question.mistake(
    "Shifted but not normalised",
    """The largest entry of each of your rows is 1. The shift gives the right proportions, and they
    still have to be divided by their sum.""",
)
def _(log_joint):
    return proportions(log_joint)


@question.mistake(
    "Divided in log space",
    "You divide the log joint by the log marginal. Dividing probabilities subtracts logarithms.",
)
def _(log_joint):
    return log_joint / logsumexp(log_joint)[:, np.newaxis]


@question.variant
def _(log_joint):
    return np.exp(log_joint / logsumexp(log_joint)[:, np.newaxis])


@question.mistake(
    "The total runs over documents",
    """Your total takes in several documents, so a row does not sum to 1. Each document has a
    posterior of its own, over the classes in its row.""",
)
def _(log_joint):
    return shares(proportions(log_joint.T)).T


@question.variant(axis=[0, None])
def _(log_joint, axis):
    return shares(proportions(log_joint), axis)


@question.variant
def _(log_joint):
    return shares(np.exp(log_joint - log_joint.max()), None)


@question.variant(axis=[None, 0])
def _(log_joint, axis):
    return shares(np.exp(log_joint), axis)


@question.mistake(
    "Each column has its own shift",
    """You subtract a different number from each class, which changes the proportions within a row.
    The shift is the row's largest entry, the same for all its classes, and has the shape N × 1.""",
)
def _(log_joint):
    return shares(np.exp(log_joint - largest(log_joint, 0)))


@question.variant
def _(log_joint):
    return shares(np.exp(log_joint - log_joint.max(axis=1)))


@question.mistake(
    "The row totals are laid along the columns",
    """You have a value for each row, but numpy matches a flat array with the columns, so column k
    gets that of row k. On a square table this raises no error. Give them the shape N × 1.""",
)
def _(log_joint):
    return proportions(log_joint) / proportions(log_joint).sum(axis=1)


@question.variant
def _(log_joint):
    return np.exp(log_joint - logsumexp(log_joint))


@question.variant
def _(log_joint):
    shifted = np.exp(log_joint - log_joint.max(axis=1))
    return shifted / shifted.sum(axis=1)


@question.variant
def _(log_joint):
    return np.exp(log_joint) / np.exp(log_joint).sum(axis=1)


@question.mistake(
    "Only one side of the division is shifted",
    """You shift on one side of the division only. The common factor cancels when it is taken out
    of the numerator and the denominator alike.""",
)
def _(log_joint):
    return proportions(log_joint) / np.exp(log_joint).sum(axis=1, keepdims=True)


@question.variant
def _(log_joint):
    return np.exp(log_joint) / proportions(log_joint).sum(axis=1, keepdims=True)


@question.mistake(
    "The best class takes everything",
    """You give the most probable class probability 1. That is a decision. The posterior gives each
    class its share of P(x).""",
)
def _(log_joint):
    return np.eye(log_joint.shape[1])[log_joint.argmax(axis=1)]


@question.variant
def _(log_joint):
    return shares(log_joint == largest(log_joint))


@question.mistake(
    "An impossible class is given log joint 0",
    """You replace −∞ by 0, which in log space is a probability of 1. It needs no special care,
    since its exponential is 0.""",
)
def _(log_joint):
    return shares(proportions(np.where(np.isfinite(log_joint), log_joint, 0)))


@question.mistake(
    "The log joints are rescaled",
    """You divide the log joints by a number to bring them into range, which changes the ratios of
    the joints. Only subtracting the same number from a whole row leaves them alone.""",
)
def _(log_joint):
    return shares(np.exp(log_joint / abs(largest(log_joint))))


@question.mistake(
    "The sign is turned round",
    """The least probable class gets the most from you. Subtract the largest entry from each log
    joint, so that no exponent is above 0.""",
)
def _(log_joint):
    return shares(np.exp(largest(log_joint) - log_joint))


@question.variant
def _(log_joint):
    return shares(proportions(-log_joint))


@question.mistake(
    "Small posteriors are raised to a floor",
    """You clip the shifted values, or add a constant, so a hopeless class keeps some probability.
    After the shift, an underflow to 0 does no harm.""",
)
def _(log_joint):
    return OneOf(
        shares(np.maximum(proportions(log_joint), floor)) for floor in (np.exp(-10), 1e-6, 1e-8)
    )


# 4. shift_prior

question = rubric.question("shift_prior", reread="06_text_analysis#prior-shift", absolute=1e-14)
question.hints(
    """A posterior already has a prior multiplied into it, and that one has to come out before
    another goes in. An even old prior hides this, and a single document hides which entries should
    sum to 1.""",
    [
        "Take the old prior out of each row. What is left is in proportion to the likelihoods.",
        "Multiply by the new prior.",
        "Make each document's row sum to 1. See which total the code divides by.",
    ],
)


@question.worked(np.array([[0.6, 0.4], [0.3, 0.7]]), np.array([0.75, 0.25]), np.array([0.5, 0.5]))
def _(posteriors, old_prior, new_prior):
    yield "With the old prior divided out", (bare := posteriors / old_prior)
    yield "Times the new prior", (joints := bare * new_prior)
    yield "Each row's total", joints.sum(axis=1)
    yield "Each row over its total", joints / joints.sum(axis=1)[:, None]


def two_priors(rng, k):
    while True:
        old, new = distributions(rng, 2, k)
        if (old != new).all():
            return old, new


@question.cases("one document", points=1, count=4)
def _(rng):
    k = rng.integers(2, 4)
    return distributions(rng, 1, k), *two_priors(rng, k)


@question.cases("an even old prior", points=1, count=4)
def _(rng):
    return distributions(rng, 3, 2), np.array([0.5, 0.5]), distribution(rng, 2)


@question.cases("several documents, any priors, and zeros", points=1)
def _(rng):
    posteriors = distributions(rng, rng.integers(2, 5), 3)
    if rng.random() < 0.5:
        posteriors[0] = rng.permutation([0, *distribution(rng, 2)])
    return posteriors, *two_priors(rng, 3)


@question.mistake(
    "Both faults are still there",
    """This behaves like the code that you were given. Ask which prior the posteriors hold already,
    and which numbers have to sum to 1.""",
)
def _(posteriors, old, new):
    return shares(posteriors * new, None)


@question.mistake(
    "The old prior stays in",
    """Each row sums to 1, which mends one fault. But the posteriors still hold the old prior, so
    your result has two. If the new prior equals the old, nothing should change.""",
)
def _(posteriors, old, new):
    return shares(posteriors * new)


@question.mistake(
    "The table is normalised as a whole",
    """You exchange the priors correctly, which mends one fault. But your whole table sums to 1.
    Each document has a posterior of its own.""",
)
def _(posteriors, old, new):
    return shares(posteriors * new / old, None)


@question.mistake(
    "The rows are not normalised",
    """You exchange the priors correctly, but the rows no longer sum to 1. A new prior also changes
    P(x), so the result is only proportional to the posterior.""",
)
def _(posteriors, old, new):
    return posteriors * new / old


@question.mistake(
    "The totals do not belong to the rows",
    """You exchange the priors correctly, but then divide each column by a number. It is each row
    that needs its own total, and numpy lines those up only if they have the shape N × 1.""",
)
def _(posteriors, old, new):
    return shares(posteriors * new / old, 0)


@question.variant
def _(posteriors, old, new):
    adjusted = posteriors * new / old
    return adjusted / adjusted.sum(axis=1)


@question.mistake(
    "The priors are swapped",
    """You take the new prior out and put the old one in, which penalises a class for having become
    commoner. It is the old prior that the posteriors hold.""",
)
def _(posteriors, old, new):
    return shares(posteriors * old / new)


@question.mistake(
    "The old prior is multiplied in again",
    """You multiply by both priors. The posteriors hold the old one as a factor, so it must come
    out.""",
)
def _(posteriors, old, new):
    return shares(posteriors * old * new)


@question.mistake(
    "The new prior never comes in",
    """You take the old prior out, which leaves numbers in proportion to the likelihoods. The new
    one must take its place.""",
)
def _(posteriors, old, new):
    return shares(posteriors / old)


@question.mistake(
    "The difference of the priors is used",
    """You work with the difference between the priors. A prior is a factor of the posterior, so
    adding and subtracting exchange it only in log space.""",
)
def _(posteriors, old, new):
    return posteriors + new - old


@question.variant
def _(posteriors, old, new):
    return shares(np.maximum(0, posteriors + new - old))


@question.variant
def _(posteriors, old, new):
    return shares(posteriors * (1 + new - old))


@question.mistake(
    "Each class is corrected against the rest",
    """You are right with two classes. With more, you correct each class's odds as if the others
    were one class, although their shares change too. Exchange the prior in every entry, and
    normalise the row.""",
)
def _(posteriors, old, new):
    raised = posteriors * new / old
    return shares(raised / (raised + (1 - posteriors) * (1 - new) / (1 - old)))


@question.variant
def _(posteriors, old, new):
    raised = posteriors * new / old
    return raised / (raised + (1 - posteriors) * (1 - new) / (1 - old))


@question.mistake(
    "The rows are exponentiated before normalising",
    """You exponentiate numbers that are not logarithms, which flattens the rows. They are
    proportional to the posterior already, so divide them by their sum.""",
)
def _(posteriors, old, new):
    return shares(np.exp(posteriors * new / old))


@question.mistake(
    "Divided by the wrong total",
    """You exchange the priors correctly, but divide by the total of some other numbers. Each row
    must be divided by its own sum, as it stands at the end.""",
)
def _(posteriors, old, new):
    return posteriors * new / old / (posteriors @ new)[:, np.newaxis]


@question.variant
def _(posteriors, old, new):
    return posteriors * new / old / (new / old).sum()


@question.mistake(
    "A small number stands in for 0",
    """An impossible class gets a small posterior from you. No change of prior can bring it back,
    and nothing here divides by a posterior, so no guard is needed.""",
)
def _(posteriors, old, new):
    return OneOf(shares((posteriors + small) * new / old) for small in SMALL)


# 5. fewest_deletions

question = rubric.question("fewest_deletions", reread="06_text_analysis#word-evidence")
question.hints(
    """The log odds are a sum, so deleting a token takes away exactly its evidence, whatever else is
    deleted. To get down to 0 with the fewest deletions, take the tokens with the most positive
    evidence first.""",
    [
        "Work out the document's log odds. If they are 0 or less, you need no deletions.",
        """List the evidence of every token, so that a word appears as often as it occurs, from
        largest to smallest.""",
        """Subtract them one at a time, counting as you go, and stop as soon as the log odds are 0
        or less.""",
        "If the tokens with positive evidence run out first, it cannot be done.",
    ],
)


@question.worked(np.array([2, 1, 0, 1]), np.array([1.0, 3.0, 9.0, -2.0]), 0.5)
def _(counts, evidence, prior_log_odds):
    yield "Each word's count times its evidence", counts * evidence
    yield "Added to the prior: the log odds", (log_odds := prior_log_odds + counts @ evidence)
    yield "The tokens' evidence, largest first", (tokens := sorted(evidence.repeat(counts))[::-1])
    deleted = 0
    while log_odds > 0:
        log_odds, deleted = log_odds - tokens[deleted], deleted + 1
        yield f"The log odds after deletion {deleted}", log_odds
    yield "The deletions that it took", deleted


def document(rng):
    """Counts and evidence in quarters, which add up exactly. The strongest word is absent."""
    weak, medium, strong = np.sort(rng.choice(np.arange(2, 12), 3))  # two may be equal
    evidence = np.array([weak, medium, strong, 14, rng.choice([0, -4, -7, -12, -15])]) / 4
    counts = np.array([rng.integers(4, 8), rng.integers(1, 4), rng.integers(1, 4), 0, 1])
    order = rng.permutation(5)
    return counts[order], evidence[order]


def strongest_first(counts, evidence):
    return np.sort(np.repeat(evidence, counts))[::-1]


def with_log_odds(counts, evidence, log_odds):
    return counts, evidence, log_odds - counts @ evidence


@question.cases("several tokens must go", points=2, count=12)
def _(rng):
    counts, evidence = document(rng)
    removed = strongest_first(counts, evidence)[: rng.integers(2, 7)].sum()
    return with_log_odds(counts, evidence, removed - 0.125)


@question.cases("the log odds reach exactly 0, or just miss it", points=1, count=10)
def _(rng):
    counts, evidence = document(rng)
    n_tokens = rng.choice([0, 1, 2, 4, counts[evidence > 0].sum()])
    removed = strongest_first(counts, evidence)[:n_tokens].sum()
    return with_log_odds(counts, evidence, removed + rng.choice([0, 0, 0, 2**-12]))


@question.cases("none need go, all that help must go, or nothing helps", points=1, count=12)
def _(rng):
    counts, evidence = document(rng)
    counts = counts * (rng.random() < 0.85)  # sometimes the empty document
    most = counts @ np.maximum(evidence, 0)
    return with_log_odds(counts, evidence, rng.choice([-1.5, most - 0.125, most + 0.5]))


def log_odds(counts, evidence, prior):
    return prior + counts @ evidence


def steps(start, removed):
    """How many of these amounts must be taken off, in order, to reach 0 or less."""
    reached = start - np.cumsum([0, *removed]) <= 0
    return int(reached.argmax()) if reached.any() else None


def fewest(counts, evidence, prior):
    return steps(log_odds(counts, evidence, prior), strongest_first(counts, evidence))


@question.mistake(
    "Words are deleted instead of tokens",
    """You delete all the occurrences of a word in one step. Each token is a deletion of its own,
    and the last word may need to lose only some of them.""",
)
def _(counts, evidence, prior):
    return steps(log_odds(counts, evidence, prior), np.sort(counts * evidence)[::-1])


@question.variant
def _(counts, evidence, prior):
    order = [v for v in np.argsort(-evidence) if counts[v]]
    return steps(log_odds(counts, evidence, prior), (counts * evidence)[order])


@question.variant
def _(counts, evidence, prior):
    order = np.argsort(-evidence)
    n_words = steps(log_odds(counts, evidence, prior), (counts * evidence)[order])
    return n_words and counts[order[:n_words]].sum()


@question.mistake(
    "Words are ranked by their total evidence",
    """You start with the word whose tokens have most evidence together. Each deletion removes only
    one token, so what matters is the evidence of a single occurrence.""",
)
def _(counts, evidence, prior):
    order = np.argsort(-counts * evidence)
    return steps(log_odds(counts, evidence, prior), np.repeat(evidence[order], counts[order]))


@question.mistake(
    "Repeats are ignored",
    """You let each word be deleted only once. A word with count c is in the log odds c times, and
    each of its tokens can be deleted.""",
)
def _(counts, evidence, prior):
    return steps(log_odds(counts, evidence, prior), strongest_first(np.sign(counts), evidence))


@question.variant
def _(counts, evidence, prior):
    return fewest(np.sign(counts), evidence, prior)


@question.mistake(
    "Tokens that are not there are deleted",
    """You take off the evidence of a word more often than it occurs in this document. `evidence`
    covers the whole vocabulary, and `counts` says what there is to delete.""",
)
def _(counts, evidence, prior):
    return steps(log_odds(counts, evidence, prior), np.sort(evidence)[::-1])


@question.variant
def _(counts, evidence, prior):
    return steps(log_odds(counts, evidence, prior), [evidence[counts > 0].max()] * 100)


@question.mistake(
    "The prior is left out",
    """Your log odds come from the words alone. The prior's share is there too, and cannot be
    deleted.""",
)
def _(counts, evidence, prior):
    return fewest(counts, evidence, 0)


@question.mistake(
    "Tokens are ranked by the size of their evidence",
    """You also delete tokens with strong negative evidence. That raises the log odds: only a token
    that favours the positive class is worth deleting.""",
)
def _(counts, evidence, prior):
    tokens = sorted(strongest_first(counts, evidence), key=abs, reverse=True)
    return steps(log_odds(counts, evidence, prior), tokens)


@question.mistake(
    "The strongest tokens do not go first",
    """You delete tokens in the order of the vocabulary, or from the weakest up, which can take more
    deletions than are needed. Which single deletion lowers the log odds most?""",
)
def _(counts, evidence, prior):
    return steps(log_odds(counts, evidence, prior), np.repeat(evidence, counts))


@question.variant
def _(counts, evidence, prior):
    return steps(log_odds(counts, evidence, prior), np.repeat(evidence, counts * (evidence > 0)))


@question.variant
def _(counts, evidence, prior):
    return steps(log_odds(counts, evidence, prior), strongest_first(counts, evidence)[::-1])


@question.variant
def _(counts, evidence, prior):
    return steps(
        log_odds(counts, evidence, prior), strongest_first(counts * (evidence > 0), evidence)[::-1]
    )


@question.mistake(
    "Log odds of 0 are not enough",
    """You go on when the log odds are exactly 0. That is an even chance, which favours neither
    class.""",
)
def _(counts, evidence, prior):
    return fewest(counts, evidence, prior + 1e-9)


@question.mistake(
    "The log odds are compared with one half",
    "You stop at log odds of 0.5. An even chance is a probability of 0.5, and log odds of 0.",
)
def _(counts, evidence, prior):
    return fewest(counts, evidence, prior - 0.5)


@question.mistake(
    "The last deletion is not counted",
    "Your counts are 1 too small. The deletion that takes the log odds to 0 or below counts too.",
)
def _(counts, evidence, prior):
    needed = fewest(counts, evidence, prior)
    return needed and needed - 1


@question.mistake(
    "A token is deleted before looking",
    "You delete a token even when the log odds are 0 or less at the start. Then none need go.",
)
def _(counts, evidence, prior):
    needed = fewest(counts, evidence, prior)
    return 1 if needed == 0 else needed


@question.mistake(
    "A number when nothing helps",
    """You return a number even when the log odds stay above 0 after every useful deletion. A strong
    prior can do that, and the answer is then `None`.""",
)
def _(counts, evidence, prior):
    needed = fewest(counts, evidence, prior)
    return OneOf([counts[evidence > 0].sum(), counts.sum(), 0, -1]) if needed is None else needed


@question.mistake(
    "A positive prior is taken to be unbeatable",
    """You return `None` whenever the prior favours the positive class. But tokens with negative
    evidence can stay, and they may outweigh the prior.""",
)
def _(counts, evidence, prior):
    needed = fewest(counts, evidence, prior)
    return None if prior > 0 and needed else needed


@question.mistake(
    "The last deletion is never tested",
    """You return `None` when it takes every token with positive evidence. Look at the log odds once
    more after the last deletion.""",
)
def _(counts, evidence, prior):
    needed = fewest(counts, evidence, prior)
    return None if needed and needed == counts[evidence > 0].sum() else needed


@question.variant
def _(counts, evidence, prior):
    needed = fewest(counts, evidence, prior)
    return None if needed == counts[evidence > 0].sum() else needed


@question.mistake(
    "Log odds just above 0 are accepted",
    """You stop when the log odds are small but still above 0, as happens if they are rounded. They
    must be 0 or less.""",
)
def _(counts, evidence, prior):
    return fewest(counts, evidence, prior - 1e-3)


@question.mistake(
    "None when no deletion is needed",
    """You return `None` when the log odds are 0 or less from the start. Then the answer is 0, and
    `None` is for documents that no deletions can turn.""",
)
def _(counts, evidence, prior):
    return fewest(counts, evidence, prior) or None


@question.mistake(
    "Negative evidence is left out of the log odds",
    """Your log odds add up only the tokens that favour the positive class. The others are not worth
    deleting, but they still count.""",
)
def _(counts, evidence, prior):
    return fewest(counts, np.maximum(evidence, 0), prior)


@question.mistake(
    "The prior has the wrong sign",
    "You subtract the prior's log odds. They are added to the words' evidence.",
)
def _(counts, evidence, prior):
    return fewest(counts, evidence, -prior)


rubric.written(
    "why_the_largest",
    points=2,
    good_answer=[
        """Subtracting the largest gives 0 and −2000, and so the terms 1 and 0. The term that
        underflows is too small to matter, and the result, −1000, is right.""",
        """Subtracting the smallest gives 2000, whose exponential overflows, so the result is
        infinite. The largest term dominates the sum, so it is the one to keep in range.""",
    ],
)
rubric.written(
    "what_a_prior_can_do",
    points=2,
    good_answer=[
        """The log odds of late fall by log 9, about 2.2. Only texts with log odds between 0
        and 2.2 change class: a posterior between 0.5 and 0.9.""",
        """The prior enters once, while every token adds evidence. Long texts have far more widely
        spread log odds, so fewer lie in that band.""",
    ],
)
