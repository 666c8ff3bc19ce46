"""The rubric of set 3."""

import math

import numpy as np

from textbook_lib import NaiveBayes
from textbook_lib.grading import OneOf, Rubric, shares, unequal_parts

rubric = Rubric(version=1)
SMALL = (1e-6, 1e-8, 1e-9, 1e-10, 1e-12, 1e-15)  # what people add to keep clear of 0


def distribution(rng, n):
    """n different probabilities above 0, in twentieths or, if n is large, in fiftieths."""
    total = 20 if n < 5 else 50
    return unequal_parts(rng, n, total) / total


def tables(rng, zeros=False):
    """A prior and a word table of any shape. Zeros, if wanted, are in one class only."""
    k, v = [(2, 3), (2, 3), (3, 4), (3, 3), (4, 3)][rng.integers(5)]
    word_table = np.array([distribution(rng, v) for _ in range(k)])
    if zeros:
        word_table[rng.integers(k)] = rng.permutation([0, *distribution(rng, v - 1)])
    return distribution(rng, k), word_table


def with_repeats(rng, word_table):
    tokens = rng.integers(word_table.shape[1], size=rng.integers(2, 5)).tolist()
    return [*tokens, tokens[0]]


def short_or_long(rng, word_table):
    """A document with repeats, which is often long enough for a tiny likelihood."""
    return with_repeats(rng, word_table) * rng.choice([1, 12])


def product(document, word_table):
    return word_table[:, document].prod(axis=1)


# 1. naive_bayes_size

question = rubric.question("naive_bayes_size", reread="03_naive_bayes#nb-parameter-counts")
question.hints(
    """Draw the two tables. The prior is one distribution over the classes, and the word table is
    one distribution over the words for each class. Every position of a document uses the same word
    table.""",
    [
        """Count the entries of the prior and of the word table, and add them. Ask whether `length`
        changes either table.""",
        "Count the distributions in the two tables.",
        """Each distribution sums to 1, which fixes one of its entries. Take those away to get the
        free parameters.""",
    ],
)


@question.worked(2, 5, 7)
def _(n_classes, n_words, length):
    yield "Entries in the prior", n_classes
    yield "Entries in the word table", n_classes * n_words
    yield "Numbers held", (held := n_classes * (n_words + 1))
    yield "Distributions: the prior, and a row for each class", (rows := n_classes + 1)
    yield "Numbers held, and those that are free", (held, held - rows)


@question.cases("two classes", points=1)
def _(rng):
    return 2, rng.integers(10, 60), rng.integers(3, 7)


@question.cases("more classes", points=1)
def _(rng):
    return rng.integers(3, 9), rng.choice([2, rng.integers(10, 200)]), rng.integers(2, 5)


@question.mistake(
    "The prior is left out",
    """One of your counts, or both, covers the word tables alone. The model also has a distribution
    over the classes.""",
    reread="03_naive_bayes#nb-two-tables",
)
def _(k, v, length):
    return OneOf([(k * v, k * (v - 1)), (k * v, k * v - 1), (k + k * v, k * (v - 1))])


@question.mistake(
    "One word table for all classes",
    """You count a single distribution over the words. Each class has its own, or the words could
    say nothing about the class.""",
    reread="03_naive_bayes#nb-two-tables",
)
def _(k, v, length):
    return k + v, k + v - 2


@question.mistake(
    "A word table for each position",
    """Your counts grow with the length of the document. All positions draw from the same word
    table, so a longer document needs no more parameters.""",
    reread="03_naive_bayes#nb-assumption",
)
def _(k, v, length):
    return k + k * v * length, k - 1 + k * (v - 1) * length


@question.variant
def _(k, v, length):
    return k * v * length, k * (v - 1) * length


@question.mistake(
    "The size of the tabular CPD",
    """You count a parameter for every possible document. That is the table which naive Bayes
    replaces: its own parameters are about single words.""",
)
def _(k, v, length):
    rows = v**length
    return OneOf([(k * rows, (k - 1) * rows), (k + k * rows, k - 1 + k * (rows - 1))])


@question.mistake(
    "Too few constraints",
    """The stored count is right, but too many parameters are left free. Every distribution sums
    to 1 and so loses one. How many separate distributions does the model hold?""",
)
def _(k, v, length):
    return OneOf((k + k * v, k + k * v - lost) for lost in (1, 2, 0))


@question.mistake(
    "The prior is not constrained",
    "You have one free parameter too many. The prior sums to 1, just as each word table does.",
)
def _(k, v, length):
    return k + k * v, k + k * (v - 1)


@question.mistake(
    "Columns are taken to sum to 1",
    """The stored count is right, but you lose a parameter for each word. It is each class's
    row that sums to 1. A word's column need not sum to anything.""",
    reread="03_naive_bayes#nb-two-tables",
)
def _(k, v, length):
    return OneOf([(k + k * v, k - 1 + (k - 1) * v), (k + k * v, k - 1 + (k - 1) * (v - 1))])


@question.variant
def _(k, v, length):
    return k + k * v, (k - 1) * (v - 1)


@question.mistake(
    "A length model is counted",
    """Your counts include a distribution over lengths. This model has none, so `length` changes
    nothing.""",
)
def _(k, v, length):
    return OneOf(
        (k + k * v + n, k * v - 1 + n - lost)
        for n, lost in [(length, 1), (length + 1, 1), (k * length, k)]
    )


@question.mistake(
    "Part of the prior is not stored",
    """The free count is right. But the tables hold all K entries of the prior and all K × V of the
    word table, free or not.""",
)
def _(k, v, length):
    return OneOf([(k * v + k - 1, k * v - 1), (k * v + 1, k * v - 1)])


# 2. document_likelihoods

question = rubric.question(
    "document_likelihoods",
    reread="03_naive_bayes#nb-likelihood",
    off_limits=[NaiveBayes],
    absolute=0,
)
question.hints(
    """Given the class, the tokens are independent, so the probability of the document is the
    product of its tokens' probabilities. A word that occurs twice is two tokens, and gives two
    factors.""",
    [
        """Give each class a running product that starts at 1, which is also the answer for an empty
        document.""",
        """For each token, take the word's column of the table: it has one probability for each
        class.""",
        """Multiply each class's product by its own entry, and return the products after the last
        token.""",
    ],
)


@question.worked([1, 0, 1], np.array([[0.8, 0.2], [0.5, 0.5]]))
def _(document, word_table):
    yield "Each class's product, before any token", (products := np.ones(len(word_table)))
    for v in document:
        yield f"The next token is word {v}, whose column is", word_table[:, v]
        yield "The products become", (products := products * word_table[:, v])


@question.cases("no word is repeated", points=1)
def _(rng):
    _, word_table = tables(rng)
    return rng.permutation(word_table.shape[1])[: rng.integers(1, 4)].tolist(), word_table


@question.cases("repeated words", points=1)
def _(rng):
    _, word_table = tables(rng)
    return short_or_long(rng, word_table), word_table


@question.cases("empty documents and zeros", points=1, count=10)
def _(rng):
    _, word_table = tables(rng, zeros=True)
    return [] if rng.random() < 0.35 else with_repeats(rng, word_table), word_table


@question.mistake(
    "Probabilities are added",
    """You add the tokens' probabilities. The document needs its first token and its second and
    so on, and independent events that must all happen multiply.""",
    reread="03_naive_bayes#nb-assumption",
)
def _(document, word_table):
    return word_table[:, document].sum(axis=1)


@question.variant
def _(document, word_table):
    return word_table[:, document].mean(axis=1)


@question.variant
def _(document, word_table):
    return 1 + word_table[:, document].sum(axis=1)


@question.mistake(
    "Repeats are ignored",
    """A repeated word gives you only one factor. The product runs over positions, so each
    occurrence is another roll of the die.""",
    reread="03_naive_bayes#nb-assumption",
)
def _(document, word_table):
    return product(list(set(document)), word_table)


@question.mistake(
    "A repeated word is multiplied by its count",
    """For a word that occurs three times you use three times its probability. It is a factor
    three times over, which makes the product smaller.""",
)
def _(document, word_table):
    words, times = np.unique(np.array(document, dtype=int), return_counts=True)
    return (word_table[:, words] * times).prod(axis=1)


@question.mistake(
    "The likelihoods are normalised",
    """You make the K values sum to 1. Each comes from a different class's distribution, so they
    need not. Normalising belongs to the last step, after the prior.""",
)
def _(document, word_table):
    return shares(product(document, word_table))


@question.mistake(
    "Only one token counts",
    """Your result is the probability of a single token, the first or the last. Each token must
    multiply what you have so far, and the result is ready only when all have done so.""",
)
def _(document, word_table):
    return product(document[-1:], word_table)


@question.variant
def _(document, word_table):
    return product(document[:1], word_table)


@question.mistake(
    "The product runs over the classes",
    """You multiply different classes' probabilities together. A document is written by one class,
    so each product stays within that class's row.""",
)
def _(document, word_table):
    return word_table[:, document].prod(axis=0)


@question.variant
def _(document, word_table):
    return word_table[:, document].prod()


@question.mistake(
    "The product starts at 0",
    "All your likelihoods are 0. A sum starts from 0, but a product must start from 1.",
)
def _(document, word_table):
    return np.zeros(len(word_table))


@question.mistake(
    "The empty document is impossible",
    """You give the empty document probability 0. It has no factors, and an empty product is 1: it
    is the only document of its length.""",
    reread="03_naive_bayes#nb-normalising",
)
def _(document, word_table):
    return product(document, word_table) * bool(document)


@question.mistake(
    "Zeros are skipped",
    """You leave out a factor that is 0. If a class never produces a word, it cannot produce a
    document that holds it, and the likelihood is 0.""",
)
def _(document, word_table):
    return product(document, np.where(word_table == 0, 1, word_table))


@question.mistake(
    "The empty document cannot be used as an index",
    """You are right except on the empty document. An array made from an empty list holds
    floats, which numpy refuses as positions. Index with the list itself, or ask for an array of
    integers.""",
)
def _(document, word_table):
    return product(np.array(document), word_table)


@question.mistake(
    "The wrong columns are looked up",
    """Your factors do not come from the tokens' own columns. Each entry of `document` is a column
    number, counted from 0, and it is that entry which picks the probability.""",
)
def _(document, word_table):
    return product(list(range(len(document))), word_table)


@question.variant
def _(document, word_table):
    return product([v - 1 for v in document], word_table)


@question.variant
def _(document, word_table):
    return word_table.prod(axis=1)


@question.mistake(
    "A zero goes into a logarithm",
    """You are right until the table holds a 0, whose logarithm gives an error, or NaN when it is
    multiplied by a count of 0. A word that is not in the document is no factor at all. Here you can
    multiply directly.""",
)
def _(document, word_table):
    counts = [document.count(v) for v in range(word_table.shape[1])]
    return np.exp((counts * np.log(word_table)).sum(axis=1))


@question.variant
def _(document, word_table):
    return [math.exp(sum(math.log(row[v]) for v in document)) for row in word_table]


@question.mistake(
    "A small number stands in for 0",
    """An impossible document gets a tiny likelihood from you. Use the table as it is: one factor of
    0 makes the product exactly 0.""",
)
def _(document, word_table):
    return OneOf(product(document, np.maximum(word_table, small)) for small in SMALL)


@question.variant
def _(document, word_table):
    return OneOf(product(document, word_table + small) for small in SMALL)


@question.mistake(
    "The orderings are counted",
    """You multiply by the number of ways to order the tokens. A document is one particular
    sequence, so its likelihood is the plain product.""",
)
def _(document, word_table):
    repeats = math.prod(math.factorial(document.count(v)) for v in set(document))
    return product(document, word_table) * (math.factorial(len(document)) / repeats)


@question.mistake(
    "Absent words give factors",
    """You multiply by 1 − π for each word that is not in the document. This model rolls a die for
    each token, so only tokens give factors.""",
)
def _(document, word_table):
    return product(document, word_table) * np.delete(1 - word_table, document, axis=1).prod(axis=1)


@question.mistake(
    "Word number 0 is skipped",
    """Tokens in column 0 give you no factor. That is a word like any other, although Python treats
    0 as false in an `if`.""",
)
def _(document, word_table):
    return product([v for v in document if v], word_table)


@question.mistake(
    "Any zero rules the class out",
    """You return 0 whenever a class's row holds a 0. That matters only if the word is in the
    document.""",
)
def _(document, word_table):
    return product(document, word_table) * word_table.all(axis=1)


@question.mistake(
    "Normalised by the length",
    """You take a root of the product, which gives a probability per token. The likelihood is that
    of the whole document, and falls as the document gets longer.""",
)
def _(document, word_table):
    return product(document, word_table) ** (1 / max(1, len(document)))


# 3. joint_table

question = rubric.question(
    "joint_table", reread="03_naive_bayes#nb-joint", off_limits=[NaiveBayes.log_joint], absolute=0
)
question.hints(
    """By the chain rule, the joint is the probability of the class times the probability of the
    document given that class. Each column belongs to a class, so a whole column gets the same
    factor.""",
    [
        "Take one document's row, which has a likelihood for each class.",
        "Multiply each entry by the prior of its own class.",
        "Do so for every row. Divide by nothing: joints need not sum to 1 along a row.",
    ],
)


@question.worked(np.array([[0.5, 0.1], [0.2, 0.4]]), np.array([0.2, 0.8]))
def _(likelihoods, prior):
    for k, column in enumerate(likelihoods.T):
        yield f"Column {k}: the likelihoods of class {k}", column
        yield f"Times that class's prior, {prior[k]}", column * prior[k]
    yield "The two columns, side by side", prior * likelihoods


@question.cases("more or fewer documents than classes", points=2, count=8)
def _(rng):
    n, k = [(3, 2), (4, 2), (2, 3), (4, 3), (1, 3)][rng.integers(5)]
    likelihoods = rng.integers(1, 30, (n, k)) / rng.choice([100, 100, 1e20])
    likelihoods[rng.integers(n), rng.integers(k)] *= rng.integers(2)
    return likelihoods, distribution(rng, k)


@question.cases("as many documents as classes", points=1)
def _(rng):
    k = rng.integers(2, 4)
    return rng.integers(1, 30, (k, k)) / 100, distribution(rng, k)


@question.mistake(
    "The prior is left out",
    """Your result does not depend on `prior`. The joint is the probability that the class is
    chosen, and that it then produces the document.""",
)
def _(likelihoods, prior):
    return likelihoods


@question.variant
def _(likelihoods, prior):
    return likelihoods / len(prior)


@question.variant
def _(likelihoods, prior):
    return shares(likelihoods)


@question.mistake(
    "The prior is added",
    "You add the prior to the likelihood. The chain rule joins its two steps by multiplying.",
    reread="03_naive_bayes#nb-bayes-rule",
)
def _(likelihoods, prior):
    return likelihoods + prior


@question.mistake(
    "Divided by the prior",
    """You divide by the prior, so a rarer class gains. That is the way back from a joint to a
    conditional probability, and here we are going forwards.""",
    reread="03_naive_bayes#nb-bayes-rule",
)
def _(likelihoods, prior):
    return likelihoods / prior


@question.mistake(
    "The posterior instead of the joint",
    """Your rows sum to 1, so you have gone on to the posterior. A row of joints sums to the
    probability of its document, which is usually small.""",
)
def _(likelihoods, prior):
    return shares(likelihoods * prior)


@question.mistake(
    "The joints are rescaled over documents",
    """You divide by a total that runs over the documents. These are only some of all possible
    documents, and one's joint does not depend on which others are in the table.""",
    axis=[None, 0],
)
def _(likelihoods, prior, axis):
    return shares(likelihoods * prior, axis)


@question.mistake(
    "The prior weights the documents",
    """You multiply row n by entry n of the prior. The prior belongs to the classes, which are the
    columns. On a square table this raises no error.""",
)
def _(likelihoods, prior):
    return likelihoods * prior[:, np.newaxis]


@question.variant
def _(likelihoods, prior):
    square = len(likelihoods) == len(prior)
    return likelihoods * (prior[:, np.newaxis] if square else prior)


@question.variant
def _(likelihoods, prior):
    return [row * prior[n] for n, row in enumerate(likelihoods)]


@question.mistake(
    "The classes are summed out",
    """You return one number for each document, the sum of its joints, as a matrix product does.
    That is the marginal P(x). Keep the K terms apart.""",
    reread="03_naive_bayes#nb-normalising",
)
def _(likelihoods, prior):
    return likelihoods @ prior


@question.mistake(
    "One entry of the prior serves every class",
    """You multiply all the columns by the same number. Each class has its own prior, and column k
    needs entry k.""",
)
def _(likelihoods, prior):
    return OneOf(likelihoods * p for p in (prior[0], prior[-1], prior.max(), prior.prod()))


@question.mistake(
    "Tiny joints are rounded away",
    """You round the joints, so tiny ones become 0. Real joints are tiny, and the posterior depends
    on their proportions. Return them in full.""",
)
def _(likelihoods, prior):
    return OneOf((likelihoods * prior).round(places) for places in (3, 4, 6))


# 4. class_posterior

question = rubric.question(
    "class_posterior",
    reread="03_naive_bayes#nb-normalising",
    off_limits=[NaiveBayes, NaiveBayes.log_joint, NaiveBayes.predict_proba],
    absolute=0,
)
question.hints(
    """The model picks a class once, and then writes every token from it. So ask how many times the
    prior should enter the joint. The denominator is P(x), and tokens are independent only given the
    class, so P(x) is not a product over the tokens.""",
    [
        "Multiply the tokens' probabilities, to get each class's likelihood.",
        "Multiply by the prior, to get each class's joint. Count how often the code does that.",
        "Add up the finished joints, to get P(x). Compare that with how the code makes `below`.",
        """Divide the joints by P(x). The result must sum to 1, and equal the prior for an empty
        document.""",
    ],
)


@question.worked([0, 0], np.array([0.2, 0.8]), np.array([[0.5, 0.5], [0.2, 0.8]]))
def _(document, prior, word_table):
    yield "Each class's probability for each token", (factors := word_table[:, document])
    yield "Multiplied: the likelihoods", factors.prod(axis=1)
    yield "Times the prior: the joints", (joints := prior * factors.prod(axis=1))
    yield "Their sum, P(x)", joints.sum()
    yield "Each joint's share of it", joints / joints.sum()


@question.cases("equal priors", points=1)
def _(rng):
    prior, word_table = tables(rng)
    return with_repeats(rng, word_table), shares(np.ones_like(prior)), word_table


@question.cases("unequal priors", points=2)
def _(rng):
    prior, word_table = tables(rng)
    return short_or_long(rng, word_table), prior, word_table


@question.cases("empty documents and zeros", points=1, count=8)
def _(rng):
    prior, word_table = tables(rng, zeros=True)
    return [] if rng.random() < 0.4 else with_repeats(rng, word_table), prior, word_table


def token_by_token(document, prior, word_table):
    """The faulty denominator: a product of the tokens' own marginals."""
    return (prior @ word_table)[document].prod()


@question.mistake(
    "Both faults are still there",
    """This behaves like the code that you were given. Ask how many times the class is chosen for
    one document, and what the denominator must be for the results to sum to 1.""",
)
def _(document, prior, word_table):
    above = prior ** len(document) * product(document, word_table)
    return above / token_by_token(document, prior, word_table)


@question.mistake(
    "The prior enters for every token",
    """The prior is still multiplied in with each token, so it grows stronger with the length. The
    class is chosen once for the whole document.""",
    reread="03_naive_bayes#nb-joint",
)
def _(document, prior, word_table):
    return shares(prior ** len(document) * product(document, word_table))


@question.variant
def _(document, prior, word_table):
    return shares(prior ** (len(document) + 1) * product(document, word_table))


@question.variant
def _(document, prior, word_table):
    return prior ** len(document) * product(document, word_table)


@question.mistake(
    "The denominator takes the tokens one by one",
    """Your joints are right, which mends one fault. But your denominator sums over the classes
    afresh for each token, as if each token had a class of its own. The sum stands outside the
    product.""",
)
def _(document, prior, word_table):
    return prior * product(document, word_table) / token_by_token(document, prior, word_table)


@question.variant
def _(document, prior, word_table):
    return prior * product(document, word_table) / word_table.sum(axis=0)[document].prod()


@question.variant
def _(document, prior, word_table):
    return prior * product(document, word_table) / (prior @ word_table)[document].sum()


@question.mistake(
    "The prior is left out",
    """Your result does not depend on the prior, so it is right only when the classes are equally
    common. The prior belongs in each joint, exactly once.""",
    reread="03_naive_bayes#nb-joint",
)
def _(document, prior, word_table):
    return shares(product(document, word_table))


@question.mistake(
    "The prior is missing from the numerator",
    "Above the line you have the likelihood alone. The prior belongs there too, exactly once.",
    reread="03_naive_bayes#nb-joint",
)
def _(document, prior, word_table):
    return product(document, word_table) / (prior @ product(document, word_table))


@question.variant
def _(document, prior, word_table):
    return product(document, word_table) / token_by_token(document, prior, word_table)


@question.mistake(
    "The prior is missing from the denominator",
    """You divide the joints by the sum of the likelihoods, so the results do not sum to 1. P(x) is
    the sum of the joints themselves.""",
)
def _(document, prior, word_table):
    return prior * shares(product(document, word_table))


@question.mistake(
    "The joint is returned as the posterior",
    "These are the joints P(x, k). One step is left, which makes them sum to 1.",
)
def _(document, prior, word_table):
    return prior * product(document, word_table)


@question.mistake(
    "Repeats are ignored",
    "A repeated word gives you only one factor. The product has one for each position.",
    reread="03_naive_bayes#nb-assumption",
)
def _(document, prior, word_table):
    return shares(prior * product(list(set(document)), word_table))


@question.mistake(
    "The empty document is not handled",
    """You are right except on the empty document, for which a loop over the tokens never runs. Its
    likelihood is 1 in every class. What does that leave for the joints, and for their sum?""",
)
def _(document, prior, word_table):
    return (
        prior
        * product(document, word_table)
        / (prior @ product(document, word_table) * bool(document))
    )


@question.variant
def _(document, prior, word_table):
    right = shares(prior * product(document, word_table))
    return right if document else OneOf([shares(prior**0), prior**0, 0 * prior, None])


@question.mistake(
    "A small number is added to the denominator",
    """You are right on short documents. A longer one has joints far below the constant that you
    add, so the results no longer sum to 1. The sum of the joints is above 0 and needs no guard.""",
)
def _(document, prior, word_table):
    joints = prior * product(document, word_table)
    return OneOf(joints / (joints.sum() + small) for small in SMALL)


@question.mistake(
    "The tokens' probabilities are added",
    """You add over the tokens. Given the class they are independent, so their probabilities
    multiply.""",
)
def _(document, prior, word_table):
    return shares(prior * word_table[:, document].sum(axis=1))


@question.mistake(
    "Zeros are skipped",
    """You leave out a factor that is 0. A class that never produces a word cannot have produced the
    document, and its posterior is 0.""",
)
def _(document, prior, word_table):
    return shares(prior * product(document, np.where(word_table == 0, 1, word_table)))


@question.mistake(
    "A small number stands in for 0",
    """A class that cannot produce the document gets a small posterior from you. Use the table as it
    is: one factor of 0 makes the joint exactly 0.""",
)
def _(document, prior, word_table):
    return OneOf(shares(prior * product(document, word_table + small)) for small in SMALL)


@question.variant
def _(document, prior, word_table):
    return OneOf(shares(prior * product(document, word_table.clip(small))) for small in SMALL)


# 5. next_word_distribution

question = rubric.question(
    "next_word_distribution", reread="03_naive_bayes#nb-conditional-independence"
)
question.hints(
    """If you knew the class, the next word would come from that class's row, whatever came before.
    You do not know it, so average the rows, and trust each as far as you now believe in its
    class.""",
    [
        "Turn the joints into the posterior over the classes.",
        "Multiply each class's row of the word table by that class's posterior.",
        "Add up over the classes, to get one number for each word. These should sum to 1.",
    ],
)


@question.worked(np.array([0.002, 0.008]), np.array([[0.5, 0.3, 0.2], [0.1, 0.2, 0.7]]))
def _(joints, word_table):
    yield "The sum of the joints", joints.sum()
    yield "The posterior", (belief := joints / joints.sum())
    yield "Each row, times its class's posterior", (parts := belief[:, None] * word_table)
    yield "Added over the classes", parts.sum(axis=0)


@question.cases("nothing has been read, so the joints are the prior", points=1)
def _(rng):
    return tables(rng)


@question.cases("some tokens have been read", points=2, count=8)
def _(rng):
    prior, word_table = tables(rng)
    return (prior * rng.integers(1, 20)).round(2) / rng.choice([100, 1e30]), word_table


@question.cases("a class or a word is ruled out", points=1)
def _(rng):
    _, word_table = tables(rng, zeros=True)
    joints = rng.permutation([0, *rng.choice(np.arange(1, 40), len(word_table) - 1, replace=False)])
    return joints / 1000, word_table


@question.mistake(
    "Not conditioned on the tokens so far",
    """Your values sum to P(x): each is the joint probability of the tokens so far and a next word.
    Those tokens are given, which calls for a division.""",
    reread="03_naive_bayes#nb-bayes-rule",
)
def _(joints, word_table):
    return joints @ word_table


@question.mistake(
    "The most probable class is taken for the truth",
    """You return the word table of the most probable class. The other classes may still be true,
    and each has a say in proportion to its probability.""",
    reread="03_naive_bayes#nb-normalising",
)
def _(joints, word_table):
    return word_table[joints.argmax()]


@question.mistake(
    "Every class has the same say",
    """Your result does not depend on `joints`. Tokens are independent only given the class. Those
    read so far say which class is likely, and so which word table to trust.""",
)
def _(joints, word_table):
    return word_table.mean(axis=0)


@question.variant
def _(joints, word_table):
    return word_table.sum(axis=0)


@question.mistake(
    "The class is not summed out",
    """You return a row for each class. We do not know the class, and the word can come from any
    one of them, so marginalise over it.""",
    reread="03_naive_bayes#nb-normalising",
)
def _(joints, word_table):
    return shares(joints)[:, np.newaxis] * word_table


@question.variant
def _(joints, word_table):
    return joints[:, np.newaxis] * word_table


@question.mistake(
    "The words are summed out",
    """You return a number for each class, and the words have gone. The sum must run over the
    classes, and leave a number for each word.""",
)
def _(joints, word_table):
    return shares(joints)


@question.variant
def _(joints, word_table):
    return joints


@question.mistake(
    "The classes are multiplied together",
    """You multiply the classes' terms. Exactly one class is true, so they are alternatives, and the
    probabilities of alternatives add.""",
    reread="03_naive_bayes#nb-normalising",
)
def _(joints, word_table):
    return shares(word_table.prod(axis=0))


@question.variant
def _(joints, word_table):
    return (shares(joints)[:, np.newaxis] * word_table).prod(axis=0)


@question.mistake(
    "A weighted average is averaged again",
    """You divide by the number of classes, so your values sum to less than 1. The weights of the
    classes need to sum to 1, and after that nothing more is divided.""",
)
def _(joints, word_table):
    return shares(joints) @ word_table / len(joints)


@question.variant
def _(joints, word_table):
    return joints @ word_table / len(joints)


@question.mistake(
    "A word instead of a distribution",
    "You return the most probable word. The question asks for the probability of every word.",
)
def _(joints, word_table):
    return (joints @ word_table).argmax()


@question.mistake(
    "The word table is normalised over the classes",
    """You make each word's column sum to 1, which turns P(v | k) into something like P(k | v). The
    next token is drawn from a class's row, as it stands.""",
)
def _(joints, word_table):
    return shares(joints @ shares(word_table, 0))


@question.variant
def _(joints, word_table):
    return shares(joints) @ shares(word_table, 0)


@question.variant
def _(joints, word_table):
    return shares(joints[:, np.newaxis] * word_table, 0)


@question.mistake(
    "Each word takes its best class",
    """For each word you keep only the largest of the classes' terms. The word can come from any
    class, so all the terms add.""",
)
def _(joints, word_table):
    best = (shares(joints)[:, np.newaxis] * word_table).max(axis=0)
    return OneOf([best, shares(best)])


@question.mistake(
    "The joints are treated as logarithms",
    """You exponentiate the joints, which makes the classes' weights nearly equal. They are
    probabilities already, and only need dividing by their sum.""",
)
def _(joints, word_table):
    return shares(np.exp(joints)) @ word_table


@question.mistake(
    "Tiny joints are treated as 0",
    """You are right until the joints are tiny, as they are after a few tokens. Adding a small
    constant, rounding, or comparing with a tolerance then wipes them out. Only their proportions
    matter, and their sum is above 0, so it needs no guard.""",
)
def _(joints, word_table):
    return OneOf(joints @ word_table / (joints.sum() + small) for small in SMALL)


@question.variant
def _(joints, word_table):
    return OneOf(shares(joints + small) @ word_table for small in SMALL)


@question.mistake(
    "Only two classes have a say",
    "You are right with two classes. With more, you leave some out. The sum runs over all K.",
)
def _(joints, word_table):
    return shares(joints[:2] @ word_table[:2])


rubric.written(
    "independent_or_not",
    points=2,
    good_answer=[
        """Tokens are independent only given the class, and here the class is unknown. Earlier
        tokens shift the posterior, and with it the weight of each class's word table.""",
        """We would have to know the class. The next token would then come from its table, whatever
        came before.""",
    ],
)
rubric.written(
    "special_effects",
    points=2,
    good_answer=[
        """The bet is an average of the word's probabilities in the classes, so it stays between the
        smallest and the largest. The class is the only link between tokens.""",
        """The model takes the second word for fresh evidence. One clue is counted twice, which
        tends to make the posterior too extreme.""",
    ],
)
