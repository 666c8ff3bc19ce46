"""The rubric of set 5."""

from collections import Counter
from itertools import accumulate, takewhile

import numpy as np

from textbook_lib import BagOfWords, BernoulliNaiveBayes, NaiveBayes
from textbook_lib.grading import OneOf, Rubric, shares

rubric = Rubric(version=1)
WORDS = ["good", "bad", "plot", "fun", "dull", "cast", "film", "funny", "not"]
SMALL = (1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-12, 1e-15)  # what people add to keep clear of 0


# 1. count_vector

question = rubric.question(
    "count_vector", reread="05_terminology#count-vector", off_limits=[BagOfWords]
)
question.hints(
    """A bag of words keeps how often each word occurs, and forgets where. The vector has one place
    for each word of the vocabulary, however long the document is.""",
    [
        "Go through the vocabulary in order, and not through the document.",
        "For each word, count the tokens that equal it. That may be 0.",
        "Collect the counts. A token outside the vocabulary is never asked about, so it drops out.",
    ],
)


@question.worked(["fun", "yawn", "fun", "cast"], ["cast", "slow", "fun"])
def _(tokens, vocabulary):
    for word in vocabulary:
        yield f"Which tokens are “{word}”?", [token == word for token in tokens]
    yield "How many, for each word", [tokens.count(word) for word in vocabulary]


@question.cases("known words", points=1)
def _(rng):
    vocabulary = rng.choice(WORDS, rng.integers(4, 7), replace=False).tolist()
    a, b, *others = rng.permutation(vocabulary).tolist()
    return rng.permutation([a] * rng.integers(2, 5) + [b, others[0]]).tolist(), vocabulary


@question.cases("unknown words and empty documents", points=1, count=8)
def _(rng):
    vocabulary = rng.permutation(["fun", *rng.choice(WORDS[:3], 2, replace=False)]).tolist()
    tokens = ["funny", str(rng.choice(["un", "Fun"])), *rng.choice(vocabulary, rng.integers(2, 5))]
    return [] if rng.random() < 0.15 else rng.permutation(tokens).tolist(), vocabulary


def tally(tokens, words):
    return np.array([tokens.count(word) for word in words], dtype=int)


@question.mistake(
    "Presence instead of counts",
    "No entry of yours exceeds 1. A bag of words forgets the order, but it keeps the repeats.",
)
def _(tokens, vocabulary):
    return np.minimum(1, tally(tokens, vocabulary))


@question.mistake(
    "Absent words have no entry",
    """You give counts only for words that occur. A count vector has an entry for each word of the
    vocabulary, zeros included, so that a position means the same in every document.""",
)
def _(tokens, vocabulary):
    return tally(tokens, [word for word in vocabulary if word in tokens])


@question.variant
def _(tokens, vocabulary):
    return list(Counter(tokens).values())


@question.variant
def _(tokens, vocabulary):
    return list(Counter(token for token in tokens if token in vocabulary).values())


@question.variant
def _(tokens, vocabulary):
    return np.trim_zeros(tally(tokens, vocabulary), "b")


@question.mistake(
    "An entry for each token",
    """Your result goes through the document, with a number for each token. A count vector goes
    through the vocabulary, so it has V entries whatever the document's length.""",
)
def _(tokens, vocabulary):
    return [vocabulary.index(token) for token in tokens if token in vocabulary]


@question.variant
def _(tokens, vocabulary):
    return tally(tokens, [token for token in tokens if token in vocabulary])


@question.variant
def _(tokens, vocabulary):
    return tally(tokens, tokens)


@question.mistake(
    "The vocabulary is sorted first",
    "Your counts are in alphabetical order. Entry v belongs to `vocabulary[v]`, as it was given.",
)
def _(tokens, vocabulary):
    return tally(tokens, sorted(vocabulary))


@question.mistake(
    "Unknown words are not ignored",
    """You are right while every token is in the vocabulary. Any other token has no entry of its
    own, and must be passed over without affecting the rest.""",
)
def _(tokens, vocabulary):
    return tally([vocabulary.index(token) for token in tokens], range(len(vocabulary)))


@question.variant
def _(tokens, vocabulary):
    return [*tally(tokens, vocabulary), sum(token not in vocabulary for token in tokens)]


@question.variant
def _(tokens, vocabulary):
    return tally(tokens, dict.fromkeys([*vocabulary, *tokens]))


@question.variant
def _(tokens, vocabulary):
    return tally(list(takewhile(vocabulary.__contains__, tokens)), vocabulary)


@question.variant
def _(tokens, vocabulary):
    column = {word: v for v, word in enumerate(vocabulary)}
    return tally([column[token] for token in tokens], range(len(vocabulary)))


@question.variant
def _(tokens, vocabulary):
    return OneOf(
        tally([token if token in vocabulary else other for token in tokens], vocabulary)
        for other in (vocabulary[0], vocabulary[-1])
    )


@question.mistake(
    "Parts of words are counted",
    'You find "fun" inside "funny". Compare whole tokens, and do not search within strings.',
)
def _(tokens, vocabulary):
    return tally(" ".join(tokens), vocabulary)


@question.variant
def _(tokens, vocabulary):
    return [sum(token in word for token in tokens) for word in vocabulary]


@question.mistake(
    "Repeats are counted too often",
    "A word that occurs twice gets 4. Each token adds 1 to its word's entry, and no more.",
)
def _(tokens, vocabulary):
    return tally(tokens, vocabulary) ** 2


@question.mistake(
    "A dict instead of a vector",
    "You return a dict. A count vector holds V numbers, and the position says which word is meant.",
)
def _(tokens, vocabulary):
    return OneOf([Counter(tokens), {word: tokens.count(word) for word in vocabulary}])


@question.mistake(
    "Capitals are ignored",
    """You count "Fun" as "fun". That is for the tokeniser to decide: here only an equal string is
    the same word.""",
)
def _(tokens, vocabulary):
    return tally([token.lower() for token in tokens], vocabulary)


@question.mistake(
    "The first word is never counted",
    """Entry 0 of your vector is always 0. Position 0 is a position like any other, although Python
    treats it as false in an `if`.""",
)
def _(tokens, vocabulary):
    return [0, *tally(tokens, vocabulary)[1:]]


@question.mistake(
    "Shares instead of counts",
    "You divide by the document's length. A count vector holds the whole numbers themselves.",
)
def _(tokens, vocabulary):
    return tally(tokens, vocabulary) / max(1, len(tokens))


@question.variant
def _(tokens, vocabulary):
    return tally(tokens, vocabulary) / max(1, tally(tokens, vocabulary).sum())


# 2. bayes_quantities

question = rubric.question("bayes_quantities", reread="05_terminology#four-quantities")
question.hints(
    """All four come from the observed column and two kinds of total. Adding up removes a variable,
    and dividing by a total conditions on one. The likelihood and the posterior share a numerator,
    and differ in what is taken as given.""",
    [
        "Add up each row, over all documents, to get the prior.",
        """Take the observed column. Divide each entry by its own row's total, to get the
        likelihoods.""",
        "Add up that column, over the classes, to get the evidence.",
        """Divide the column by the evidence, to get the posterior. Return the four in the order
        asked for.""",
    ],
)


@question.worked(np.array([[0.1, 0.3], [0.4, 0.2]]), 1)
def _(joint, observed):
    yield "The rows' totals: the prior", (prior := joint.sum(axis=1))
    yield "The observed column", (seen := joint[:, observed])
    yield "Divided by the prior: the likelihoods", seen / prior
    yield "The column's total: the evidence", seen.sum()
    yield "The column over its total: the posterior", seen / seen.sum()
    yield "All four", (prior, seen / prior, seen.sum(), seen / seen.sum())


def joint_distribution(rng, k, n_documents):
    while True:
        cells = rng.multinomial(100, rng.dirichlet(np.full(k * n_documents, 2))).reshape(k, -1)
        if cells.all() and len(set(cells.sum(axis=1))) == k:
            return cells / 100, rng.integers(n_documents)


@question.cases("two classes", points=2, count=5)
def _(rng):
    return joint_distribution(rng, 2, rng.integers(3, 5))


@question.cases("three classes, and zeros", points=1)
def _(rng):
    joint, observed = joint_distribution(rng, 3, rng.choice([2, 3, 3]))
    if rng.random() < 0.5:  # one class cannot produce the document
        row = joint[rng.integers(3)]
        row[observed - 1], row[observed] = round(row[observed - 1] + row[observed], 2), 0
    return joint, observed


def parts(joint, observed, **changed):
    """The four right quantities, apart from those that are given."""
    column, prior = joint[:, observed], joint.sum(axis=1)
    right = {"prior": prior, "likelihood": column / prior, "evidence": column.sum()}
    return list({**right, "posterior": shares(column), **changed}.values())


@question.mistake(
    "The joint is taken for the likelihood",
    """Your likelihoods are the table's own entries, P(x, k), which still hold the prior. The
    likelihood P(x | k) is the document's share within its class.""",
    reread="05_terminology#likelihood",
)
def _(joint, observed):
    return parts(joint, observed, likelihood=joint[:, observed])


@question.variant
def _(joint, observed):
    column, twice = joint[:, observed], joint[:, observed] * joint.sum(axis=1)
    return parts(joint, observed, likelihood=column, evidence=twice.sum(), posterior=shares(twice))


@question.variant
def _(joint, observed):
    column, twice = joint[:, observed], joint[:, observed] * joint.sum(axis=1)
    return parts(joint, observed, likelihood=column, posterior=twice / column.sum())


@question.mistake(
    "The likelihoods are made to sum to 1",
    """Your likelihoods sum to 1 over the classes. P(x | k) is a distribution over documents, so
    read as a function of the class it need not sum to anything in particular.""",
    reread="05_terminology#likelihood-of-the-class",
)
def _(joint, observed):
    return parts(joint, observed, likelihood=shares(shares(joint)[:, observed]))


@question.variant
def _(joint, observed):
    return parts(joint, observed, likelihood=shares(joint[:, observed]))


@question.mistake(
    "Likelihood and posterior are swapped",
    """You have P(k | x) as the likelihood and P(x | k) as the posterior. The posterior is the
    belief about the class after reading, so it is the one that sums to 1 over the classes.""",
    reread="05_terminology#likelihood-of-the-class",
)
def _(joint, observed):
    prior, likelihood, evidence, posterior = parts(joint, observed)
    return prior, posterior, evidence, likelihood


@question.mistake(
    "The evidence leaves out the prior",
    """Your evidence is the plain sum or mean of the likelihoods. Each class must count in
    proportion to its prior, which the joints have built in.""",
    reread="05_terminology#evidence",
)
def _(joint, observed):
    likelihood = shares(joint)[:, observed]
    return OneOf(
        parts(joint, observed, evidence=evidence, posterior=above / below)
        for evidence in (likelihood.sum(), likelihood.mean())
        for above, below in [
            (joint[:, observed], joint[:, observed].sum()),
            (joint[:, observed], evidence),
            (likelihood, likelihood.sum()),
        ]
    )


@question.mistake(
    "The evidence is not that of the document",
    """Your evidence does not depend on which document was read. It is one number, the probability
    of that document whatever its class.""",
    reread="05_terminology#evidence",
)
def _(joint, observed):
    return parts(joint, observed, evidence=1, posterior=joint[:, observed])


@question.variant
def _(joint, observed):
    return parts(joint, observed, evidence=joint.sum(axis=0))


@question.mistake(
    "Evidence and posterior are swapped",
    """Your third and fourth results have changed places. The evidence is the single number
    P(x), and the posterior is the distribution over classes.""",
)
def _(joint, observed):
    prior, likelihood, evidence, posterior = parts(joint, observed)
    return prior, likelihood, posterior, evidence


@question.mistake(
    "The joint is returned as the posterior",
    """Your posterior is the document's column as it stands, which sums to the evidence. The
    posterior is each class's share of that.""",
    reread="05_terminology#posterior",
)
def _(joint, observed):
    return parts(joint, observed, posterior=joint[:, observed])


@question.mistake(
    "The posterior leaves out the prior",
    """Your posterior is made from the likelihoods without the prior. The class that accounts best
    for a document need not be the most probable, if that class is rare.""",
    reread="05_terminology#posterior",
)
def _(joint, observed):
    _, likelihood, evidence, _ = parts(joint, observed)
    return parts(joint, observed, posterior=OneOf([shares(likelihood), likelihood / evidence]))


@question.mistake(
    "The prior is taken to be uniform",
    """You give every class the same prior. The table says how probable each class is: the class
    can come with any one of the documents.""",
    reread="05_terminology#prior",
)
def _(joint, observed):
    uniform = np.full(len(joint), 1 / len(joint))
    return parts(joint, observed, prior=uniform, likelihood=joint[:, observed] / uniform)


@question.variant
def _(joint, observed):
    return parts(joint, observed, prior=np.full(len(joint), 1 / len(joint)))


@question.mistake(
    "The prior is summed the wrong way",
    """Your prior adds up each column, which gives the probabilities of the documents. A class is a
    row, and its prior is the total over all the documents.""",
    reread="05_terminology#prior",
)
def _(joint, observed):
    prior = joint.sum(axis=0)
    return parts(joint, observed, prior=prior, likelihood=joint[:, observed] / prior)


@question.variant
def _(joint, observed):
    return parts(joint.T, observed)


@question.mistake(
    "The prior is taken from the observed column",
    """Your prior depends on the document that was read. The prior is the belief before reading, so
    it takes in every column of the class's row.""",
)
def _(joint, observed):
    return parts(joint, observed, prior=joint[:, observed])


@question.variant
def _(joint, observed):
    return parts(joint, observed, prior=shares(joint[:, observed]))


@question.variant
def _(joint, observed):
    prior = shares(joint[:, observed])
    return parts(joint, observed, prior=prior, likelihood=joint[:, observed] / prior)


@question.mistake(
    "The prior is a mean",
    """You average each row, so your prior does not sum to 1. The documents are alternatives, and
    their probabilities add.""",
)
def _(joint, observed):
    return parts(joint, observed, prior=joint.mean(axis=1))


@question.variant
def _(joint, observed):
    prior = joint.mean(axis=1)
    return parts(joint, observed, prior=prior, likelihood=joint[:, observed] / prior)


@question.mistake(
    "The prior is applied twice",
    "You multiply the table's entries by the prior. They are joints, and hold it already.",
)
def _(joint, observed):
    twice = joint[:, observed] * joint.sum(axis=1)
    return parts(joint, observed, evidence=twice.sum(), posterior=shares(twice))


@question.variant
def _(joint, observed):
    twice = joint[:, observed] * joint.sum(axis=1)
    return parts(
        joint, observed, posterior=OneOf([shares(twice), twice / joint[:, observed].sum()])
    )


@question.variant
def _(joint, observed):
    return parts(joint, observed, likelihood=joint[:, observed] * joint.sum(axis=1))


@question.mistake(
    "Likelihoods for every document",
    """You return the whole table of P(x | k). The likelihood is that of the observed document: one
    number for each class.""",
)
def _(joint, observed):
    return parts(joint, observed, likelihood=shares(joint))


@question.mistake(
    "The wrong column is read",
    "Your quantities belong to another document. `observed` is a column number, counted from 0.",
)
def _(joint, observed):
    return parts(joint, observed - 1)


@question.variant
def _(joint, observed):
    return parts(joint, 0)


# 3. belief_path

question = rubric.question("belief_path", reread="05_terminology#belief-revision")
question.hints(
    """A likelihood ratio multiplies the odds, and not the probability. So work in odds, and turn
    them back into a probability only to report it.""",
    [
        "Turn the prior into odds: the probability of positive over that of negative.",
        "Start the result with the prior itself.",
        """For each ratio, multiply the current odds by it, and keep the new odds for the next
        token.""",
        "After each, add a probability to the result. Odds of a to 1 mean a chances out of a + 1.",
    ],
)


@question.worked(0.25, [6.0, 2.0, 0.25])
def _(prior_positive, ratios):
    odds = [prior_positive / (1 - prior_positive)]
    yield "The prior odds", odds[0]
    for ratio in ratios:
        odds.append(odds[-1] * ratio)
        yield f"The odds after a ratio of {ratio:g}", odds[-1]
    yield "Each of those odds, as a probability", [each / (each + 1) for each in odds]


RATIOS = [0.1, 0.25, 0.4, 0.8, 1.0, 1.5, 2.0, 3.0, 6.0]


@question.cases("an even prior", points=1)
def _(rng):
    return 0.5, rng.choice(RATIOS, rng.integers(2, 5)).tolist()


@question.cases("other priors, strong words and empty documents", points=1, count=10)
def _(rng):
    prior = rng.choice([0.05, 0.1, 0.25, 0.4, 0.7, 0.9])
    if rng.random() < 0.3:  # nearly to certainty, and back
        return prior, [[1000.0, 500.0, 0.001, 0.01], [0.001, 0.002, 1000.0, 100.0]][rng.integers(2)]
    return prior, rng.choice(RATIOS, rng.choice([0, 1, 3, 4, 5])).tolist()


def odds(probability):
    return probability / (1 - probability)


def chance(odds):
    return odds / (1 + odds)


def running(ratios):
    return np.cumprod([1, *ratios])


@question.mistake(
    "Odds instead of probabilities",
    """You return the odds, which can exceed 1. They are right, and each must be turned back into
    a probability.""",
)
def _(prior, ratios):
    return odds(prior) * running(ratios)


@question.variant
def _(prior, ratios):
    return [prior, *(odds(prior) * running(ratios))[1:]]


@question.mistake(
    "The ratio multiplies the probability",
    """You multiply the probability itself by each ratio, which can take it past 1. A likelihood
    ratio multiplies the odds.""",
)
def _(prior, ratios):
    return prior * running(ratios)


@question.variant
def _(prior, ratios):
    return np.minimum(1, prior * running(ratios))


@question.variant
def _(prior, ratios):
    return list(accumulate(ratios, lambda before, ratio: min(1, before * ratio), initial=prior))


@question.mistake(
    "The prior probability is used as odds",
    """You start the odds at `prior_positive`. That is a probability: one half, for example, means
    odds of 1. Convert it first.""",
)
def _(prior, ratios):
    return chance(prior * running(ratios))


@question.variant
def _(prior, ratios):
    return list(accumulate(ratios, lambda before, ratio: chance(before * ratio), initial=prior))


@question.variant
def _(prior, ratios):
    return [prior, *chance(prior * running(ratios))[1:]]


@question.mistake(
    "Earlier tokens are counted again",
    """You update each belief with the ratios of all the tokens so far. The belief already holds
    the earlier ones, so only the new token's ratio is news.""",
)
def _(prior, ratios):
    return chance(odds(prior) * np.cumprod(running(ratios)))


@question.mistake(
    "Each token starts again from the prior",
    """Each of your beliefs uses one token and forgets those before it. The posterior after a word
    is the prior for the next.""",
)
def _(prior, ratios):
    return chance(odds(prior) * np.array([1, *ratios]))


@question.mistake(
    "The prior is ignored",
    "Your updates start from even odds whatever `prior_positive` is. Start from the prior's odds.",
)
def _(prior, ratios):
    return chance(running(ratios))


@question.variant
def _(prior, ratios):
    return [prior, *chance(running(ratios))[1:]]


@question.mistake(
    "The prior enters with every token",
    "You multiply the prior odds in again at each token. They enter once, at the start.",
)
def _(prior, ratios):
    return [prior, *chance(running(odds(prior) * np.array(ratios)))[1:]]


@question.mistake(
    "The ratios are added",
    """You add the ratios to the odds, so even a word that favours the negative class raises the
    belief. Each ratio is a factor.""",
)
def _(prior, ratios):
    return chance(odds(prior) + np.cumsum([0, *ratios]))


@question.mistake(
    "The ratios are upside down",
    "A ratio above 1 lowers your belief. It says that the word favours the positive class.",
)
def _(prior, ratios):
    return chance(odds(prior) / running(ratios))


@question.mistake(
    "Part of the path is missing",
    "Your beliefs are right, but there are too few. Give the prior, and then one for every token.",
)
def _(prior, ratios):
    path = chance(odds(prior) * running(ratios))
    return OneOf([path[1:], path[:-1], path[-1]])


@question.mistake(
    "Beliefs are rounded",
    """You round the beliefs. One that is rounded to 0 or 1 can never move again, whatever is read
    next. Keep the full values, and round only for printing.""",
)
def _(prior, ratios):
    def path(places):
        beliefs = [prior]
        for ratio in ratios:
            p = beliefs[-1]
            beliefs.append(round(p * ratio / (p * ratio + 1 - p), places))
        return beliefs

    return OneOf(map(path, (2, 3, 4)))


@question.variant
def _(prior, ratios):
    return OneOf(chance(odds(prior) * running(ratios)).round(places) for places in (2, 3, 4))


@question.mistake(
    "A belief is fed back in as odds",
    """After a token you turn the odds into a probability, and then multiply that by the next ratio.
    It is the odds that carry on from token to token.""",
)
def _(prior, ratios):
    beliefs = accumulate(ratios, lambda before, ratio: chance(before * ratio), initial=odds(prior))
    return [prior, *list(beliefs)[1:]]


@question.mistake(
    "The denominator keeps the first prior",
    """Your first update is right. After that you mix the latest belief with the negative class's
    original prior. Both classes' probabilities move with every token.""",
)
def _(prior, ratios):
    return list(
        accumulate(ratios, lambda p, ratio: p * ratio / (p * ratio + 1 - prior), initial=prior)
    )


# 4. estimate_presence

question = rubric.question(
    "estimate_presence",
    reread="05_terminology#bernoulli-estimate",
    off_limits=[BernoulliNaiveBayes, NaiveBayes],
)
question.hints(
    """Each class has a coin for each word, tossed once for each document: present or absent. So you
    count documents and not tokens. A coin has two outcomes, and each gets one extra count.""",
    [
        "Reduce the counts to present or absent.",
        "For each class from 0 to `n_classes - 1`, pick out its documents, and count them.",
        "For each word, count how many of those documents contain it, and add the extra count.",
        "Divide by the class's documents plus the extra counts of both outcomes.",
    ],
)


@question.worked(np.array([[4, 0], [0, 1], [2, 0], [1, 3]]), np.array([0, 1, 0, 0]), 2)
def _(counts, targets, n_classes):
    yield "Present or absent", (present := np.minimum(counts, 1))
    having = np.array([present[targets == k].sum(axis=0) for k in range(n_classes)])
    yield "Each class's documents that have each word", having
    yield "Each class's documents", (sizes := np.bincount(targets, minlength=n_classes))
    yield "The numerators, with the extra count", having + 1
    yield "The denominators, with both extra counts", sizes + 2
    yield "Each row over its denominator", (having + 1) / (sizes + 2)[:, None]


def labelled_counts(rng, sizes, values):
    targets = rng.permutation(np.repeat(range(len(sizes)), rng.permutation(sizes)))
    return rng.choice(values, (len(targets), rng.integers(3, 5))), targets, len(sizes)


@question.cases("no word is repeated", points=1, count=4)
def _(rng):
    return labelled_counts(rng, [2, 3], [0, 1])


@question.cases("repeated words", points=1, count=5)
def _(rng):
    return labelled_counts(rng, [1, 4], [0, 0, 1, 2, 3])


@question.cases("three classes, of which one is empty", points=1, count=8)
def _(rng):
    return labelled_counts(rng, [0, 2, 3], [0, 0, 1, 2])


def by_class(values, targets, k):
    return np.array([values[targets == each].sum(axis=0) for each in range(k)])


def sizes(targets, k):
    return np.bincount(targets, minlength=k)[:, np.newaxis]


def holding(counts, targets, k):
    return by_class(counts > 0, targets, k)


@question.mistake(
    "Tokens are counted instead of documents",
    """A document that repeats a word adds more than 1 to its count, so an estimate can exceed 1.
    Each document is one toss of the word's coin: it contains the word or it does not.""",
)
def _(counts, targets, k):
    return (1 + by_class(counts, targets, k)) / (2 + sizes(targets, k))


@question.mistake(
    "A repeated word counts as absent",
    "You count a document only if it has the word exactly once. Any count above 0 is presence.",
)
def _(counts, targets, k):
    return (1 + by_class(counts == 1, targets, k)) / (2 + sizes(targets, k))


@question.mistake(
    "Presence is asked of the whole class",
    """A word adds at most 1 for a whole class. Ask of each document whether it holds the word,
    and only then add up the documents.""",
)
def _(counts, targets, k):
    return (1 + (by_class(counts, targets, k) > 0)) / (2 + sizes(targets, k))


@question.mistake(
    "The multinomial estimate",
    """Your rows sum to 1, as word tables do. Here every word has a coin of its own, tossed once
    for each document, so the total to divide by counts documents.""",
    reread="05_terminology#multinomial-against-bernoulli",
    count=[by_class, holding],
)
def _(counts, targets, k, count):
    return shares(1 + count(counts, targets, k))


@question.mistake(
    "Divided by tokens",
    """Your denominator counts the words in a class. A coin is tossed once for each document, so it
    is the class's documents that make up the total.""",
)
def _(counts, targets, k):
    return OneOf(
        (1 + holding(counts, targets, k)) / (2 + total.sum(axis=1, keepdims=True))
        for total in (by_class(counts, targets, k), holding(counts, targets, k))
    )


@question.variant
def _(counts, targets, k):
    tokens = by_class(counts, targets, k)
    return (1 + tokens) / (2 + tokens.sum(axis=1, keepdims=True))


@question.mistake(
    "V is added to the total",
    """You add the size of the vocabulary below the line, as for a word table. The total grows by 1
    for each outcome of the distribution. How many outcomes has a coin?""",
)
def _(counts, targets, k):
    return (1 + holding(counts, targets, k)) / (counts.shape[1] + sizes(targets, k))


@question.mistake(
    "K is added to the total",
    """You add the number of classes below the line, which happens to be right for two. What counts
    is the number of outcomes of a coin: present and absent.""",
)
def _(counts, targets, k):
    return (1 + holding(counts, targets, k)) / (k + sizes(targets, k))


@question.mistake(
    "Absence gets no extra count",
    """Your total grows by too little, so a word that is in every document gets probability 1 or
    more. Both outcomes, present and absent, get an extra count, and the total holds both.""",
)
def _(counts, targets, k):
    return (1 + holding(counts, targets, k)) / (1 + sizes(targets, k))


@question.variant
def _(counts, targets, k):
    return (1 + holding(counts, targets, k)) / sizes(targets, k)


@question.mistake(
    "Nothing is added",
    """These are the plain shares of documents, which can be 0 or 1 and so rule documents out. Add
    1 to the count of each outcome first.""",
)
def _(counts, targets, k):
    return holding(counts, targets, k) / sizes(targets, k)


@question.mistake(
    "Divided by all the documents",
    "You divide by the documents of all classes. A class's coins are tossed only for its own.",
)
def _(counts, targets, k):
    return (1 + holding(counts, targets, k)) / (2 + len(targets))


@question.mistake(
    "A class with no documents has no row",
    """You take the classes from `targets`, so one that does not occur is lost. There are
    `n_classes` rows, and the added counts give even an empty class an estimate.""",
)
def _(counts, targets, k):
    return ((1 + holding(counts, targets, k)) / (2 + sizes(targets, k)))[np.unique(targets)]


@question.variant
def _(counts, targets, k):
    return ((1 + holding(counts, targets, k)) / (2 + sizes(targets, k)))[: targets.max() + 1]


@question.mistake(
    "Tokens are counted and then capped",
    """You add up a word's tokens, and cap the total afterwards. A document that repeats the word
    then makes up for one that lacks it. Ask about presence in each document first.""",
)
def _(counts, targets, k):
    return (1 + np.minimum(by_class(counts, targets, k), sizes(targets, k))) / (
        2 + sizes(targets, k)
    )


@question.variant
def _(counts, targets, k):
    return np.minimum(1, (1 + by_class(counts, targets, k)) / (2 + sizes(targets, k)))


@question.mistake(
    "A class with no documents is not smoothed",
    """You are right for classes that have documents. An empty class has the added counts alone, one
    for each outcome, and those give it an estimate too.""",
)
def _(counts, targets, k):
    return (sizes(targets, k) > 0) * (1 + holding(counts, targets, k)) / (2 + sizes(targets, k))


@question.variant
def _(counts, targets, k):
    shares_seen = holding(counts, targets, k) / sizes(targets, k)
    return (1 + shares_seen * sizes(targets, k)) / (2 + sizes(targets, k))


@question.mistake(
    "Empty documents are not counted",
    """You leave out documents that hold no word. Such a document tosses every coin too, and each
    says absent.""",
)
def _(counts, targets, k):
    return (1 + holding(counts, targets, k)) / (2 + sizes(targets[counts.any(axis=1)], k))


@question.mistake(
    "Presence gets no extra count",
    """Your total has room for both added counts, but the count of presence does not get its own. A
    word that a class never showed then has probability 0.""",
)
def _(counts, targets, k):
    return holding(counts, targets, k) / (2 + sizes(targets, k))


# 5. bernoulli_likelihoods

question = rubric.question(
    "bernoulli_likelihoods",
    reread="05_terminology#bernoulli-naive-bayes",
    off_limits=[BernoulliNaiveBayes],
    absolute=0,
)
question.hints(
    """The Bernoulli model tosses one coin for every word of the vocabulary, exactly once. Ask what
    the code does with a word that occurs three times, and with one that does not occur.""",
    [
        "Go through every word of the vocabulary, whether or not the document has it.",
        """If the word is present, its factor is the probability of presence, however often it
        occurs.""",
        "If it is absent, its factor is the probability of the coin's other side.",
        "Multiply all V factors, for each class.",
    ],
)


@question.worked(np.array([3, 0]), np.array([[0.5, 0.2], [0.1, 0.6]]))
def _(counts, presence):
    factors = [rho if n else 1 - rho for n, rho in zip(counts, presence.T, strict=True)]
    for v, factor in enumerate(factors):
        yield f"Word {v} is {'present' if counts[v] else 'absent'}: each class's factor", factor
    yield "Each class's factors, multiplied", np.prod(factors, axis=0)


def document_and_coins(rng, counts):
    shape = rng.integers(2, 4), len(counts)
    return rng.permutation(counts), rng.choice([0.001, 0.1, 0.2, 0.3, 0.4, 0.7, 0.9], shape)


@question.cases("some words are absent", points=1)
def _(rng):
    return document_and_coins(rng, [0, *rng.integers(0, 2, rng.integers(2, 4))])


@question.cases("some words are repeated", points=1, count=4)
def _(rng):
    return document_and_coins(rng, [1, *rng.integers(2, 5, 2)])


@question.cases("both at once", points=1, count=4)
def _(rng):
    counts, presence = document_and_coins(rng, [0, 0, 1, rng.integers(2, 4)])
    if rng.random() < 0.5:  # a very rare word is present
        presence[0, counts.argmax()] = 2.0**-50  # a power of 2, so that even 1 − (1 − ρ) is exact
    return counts, presence


def tosses(counts, if_present, if_absent):
    return np.where(counts > 0, if_present, if_absent)


@question.mistake(
    "Both faults are still there",
    """This behaves like the code that you were given, which is the multinomial formula. Ask what
    the Bernoulli model does with a word that occurs twice, and with one that does not occur.""",
    reread="05_terminology#multinomial-against-bernoulli",
)
def _(counts, presence):
    return (presence**counts).prod(axis=1)


@question.mistake(
    "Absent words are ignored",
    """A repeated word now counts once, which mends one fault. But the model tosses a coin for every
    word of the vocabulary, and a toss that says "absent" has a probability too.""",
)
def _(counts, presence):
    return tosses(counts, presence, 1).prod(axis=1)


@question.mistake(
    "Repeats count every time",
    """Absent words now have their factor, which mends one fault. But a word's factor still changes
    with how often it occurs. Its coin is tossed once, and only says whether the word occurs.""",
)
def _(counts, presence):
    return tosses(counts, presence**counts, 1 - presence).prod(axis=1)


@question.variant
def _(counts, presence):
    return tosses(counts, presence * counts, 1 - presence).prod(axis=1)


@question.mistake(
    "Counts are used as the switches",
    """You put the counts where the formula has features that are 0 or 1. With a count of 3, the
    switch for absence, 1 − f, is then −2 when it should be 0.""",
)
def _(counts, presence):
    return (presence**counts * (1 - presence) ** (1 - counts)).prod(axis=1)


@question.variant
def _(counts, presence):
    return (presence * counts + (1 - presence) * (1 - counts)).prod(axis=1)


@question.mistake(
    "A repeated word is not treated as present",
    "You give the factor for presence only when the count is exactly 1. Any count above 0 will do.",
)
def _(counts, presence):
    return tosses(counts == 1, presence, 1 - presence).prod(axis=1)


@question.mistake(
    "Present and absent are swapped",
    "You give a present word the probability of its absence. The table holds that of presence.",
)
def _(counts, presence):
    return tosses(counts, 1 - presence, presence).prod(axis=1)


@question.mistake(
    "The factor for absence is misplaced",
    """Present words get a factor for being absent too. A coin comes down one way, so each word has
    exactly one factor.""",
)
def _(counts, presence):
    return (tosses(counts, presence, 1) * (1 - presence)).prod(axis=1)


@question.mistake(
    "The document is ignored",
    """Every word gets the factor for presence, whatever its count. An absent word needs the
    probability of the coin's other side.""",
)
def _(counts, presence):
    return presence.prod(axis=1)


@question.mistake(
    "The factors are added",
    "You have the right factors, and add them. The coins are independent, so they multiply.",
)
def _(counts, presence):
    return tosses(counts, presence, 1 - presence).sum(axis=1)


@question.mistake(
    "The likelihoods are normalised",
    "You make the K values sum to 1. Likelihoods need not, since each is from a different class.",
    reread="05_terminology#likelihood-of-the-class",
)
def _(counts, presence):
    return shares(tosses(counts, presence, 1 - presence).prod(axis=1))


@question.mistake(
    "The absent words share one factor",
    """You use 1 minus the product, or the sum, of the absent words' probabilities. Each word has a
    coin of its own, so each absent word has its own factor, and these multiply.""",
)
def _(counts, presence):
    absent = 1 - tosses(counts, 1, presence).prod(axis=1) * (counts == 0).any()
    return tosses(counts, presence, 1).prod(axis=1) * absent


@question.variant
def _(counts, presence):
    return tosses(counts, presence, 1).prod(axis=1) * (1 - tosses(counts, 0, presence).sum(axis=1))


@question.mistake(
    "The empty document is treated apart",
    """You are right until no word is present. Even then every coin is tossed, and each has a factor
    for saying absent.""",
)
def _(counts, presence):
    return (
        tosses(counts, presence, 1 - presence).prod(axis=1)
        if counts.any()
        else OneOf([[1] * len(presence), [0] * len(presence)])
    )


@question.mistake(
    "The product runs over the classes",
    """You multiply different classes' factors together. Each class has a likelihood of its own, the
    product along its row.""",
)
def _(counts, presence):
    return tosses(counts, presence, 1 - presence).prod(axis=0)


@question.variant
def _(counts, presence):
    return tosses(counts, presence, 1 - presence).prod()


@question.mistake(
    "The likelihoods are rounded",
    "You round the likelihoods, so small ones lose their digits or become 0. Return them in full.",
)
def _(counts, presence):
    likelihoods = tosses(counts, presence, 1 - presence).prod(axis=1)
    return OneOf(likelihoods.round(places) for places in (3, 4, 5, 6))


@question.mistake(
    "Tiny probabilities are kept away from 0",
    """You clip at a small value, or add a small constant, which makes a document with a very rare
    word far too probable. Every entry of `presence` is above 0 and below 1, so no guard is
    needed.""",
)
def _(counts, presence):
    factors = tosses(counts, presence, 1 - presence)
    return OneOf(factors.clip(small).prod(axis=1) for small in SMALL)


@question.variant
def _(counts, presence):
    factors = tosses(counts, presence, 1 - presence)
    return OneOf((factors + small).prod(axis=1) for small in SMALL)


@question.variant
def _(counts, presence):
    factors = tosses(counts, presence, 1 - presence)
    return OneOf(factors.prod(axis=1).clip(small) for small in SMALL)


# 6. implied_presence

question = rubric.question(
    "implied_presence", reread="05_terminology#multinomial-against-bernoulli"
)
question.hints(
    """“At least once” is the opposite of “never”, and never is easy: every token, independently,
    has to be some other word. The length is unknown, so average over it last.""",
    [
        "Find the probability that one token is not the word.",
        "For one length, find the probability that all of that many tokens are not the word.",
        "Take the opposite, to get the probability that the word is present at that length.",
        """Average those probabilities over the entries of `lengths`. Averaging the lengths first
        gives something else.""",
    ],
)


@question.worked(np.array([[0.2, 0.8], [0.5, 0.5]]), np.array([1, 2]))
def _(word_table, lengths):
    yield "One token is not the word", (other := 1 - word_table)
    for n in lengths:
        yield f"Length {n}: no token is the word", other**n
        yield f"Length {n}: at least one is", 1 - other**n
    yield "The mean over the lengths", sum(1 - other**n for n in lengths) / len(lengths)


def word_tables(rng):
    return (rng.multinomial(17, rng.dirichlet([2, 2, 2]), rng.integers(2, 4)) + 1) / 20


@question.cases("a single length", points=1, count=4)
def _(rng):
    return word_tables(rng), rng.choice([1, 2, 3, 4, 6, 40], 1)


@question.cases("several lengths", points=1, count=4)
def _(rng):
    return word_tables(rng), rng.choice(np.arange(1, 9), rng.integers(2, 5), replace=False)


@question.cases("lengths that repeat, or are 0", points=1, count=4)
def _(rng):
    a, b = rng.choice(np.arange(1, 7), 2, replace=False)
    return word_tables(rng), rng.permutation([0, a, a, a, b])


def at_least_once(word_table, length):
    return 1 - (1 - word_table) ** length


def over(lengths, formula, word_table):
    return np.mean([formula(word_table, length) for length in lengths], axis=0)


@question.mistake(
    "The expected count instead of a probability",
    """You multiply by the length, which gives the mean number of occurrences and can exceed 1. A
    document that has the word twice is counted twice. Try the opposite event: no token is v.""",
)
def _(word_table, lengths):
    return word_table * lengths.mean()


@question.variant
def _(word_table, lengths):
    return over(lengths, lambda p, n: np.minimum(1, p * n), word_table)


@question.mistake(
    "Every token is the word",
    """You use the probability that all the tokens are v. The opposite of "at least once" is
    "never", in which every token is some other word.""",
    reread="05_terminology#likelihood-from-counts",
)
def _(word_table, lengths):
    return over(lengths, lambda p, n: p**n, word_table)


@question.variant
def _(word_table, lengths):
    return 1 - word_table ** lengths.mean()


@question.variant
def _(word_table, lengths):
    return over(lengths, lambda p, n: 1 - p**n, word_table)


@question.mistake(
    "The probability of absence",
    "You return the probability that the word never occurs. One step is left.",
)
def _(word_table, lengths):
    return 1 - over(lengths, at_least_once, word_table)


@question.mistake(
    "Exactly once instead of at least once",
    """You count only documents that hold the word exactly once. A document that holds it twice
    contains it too.""",
    formula=[lambda p, n: n * p * (1 - p) ** (n - 1), lambda p, n: p * (1 - p) ** (n - 1)],
)
def _(word_table, lengths, formula):
    return over(lengths, formula, word_table)


@question.mistake(
    "The mean length is put into the formula",
    """You are right for a single length. But the formula is curved, so its value at the mean length
    is not the mean of its values. Marginalise: each length has its own probability of presence.""",
    reread="05_terminology#evidence",
)
def _(word_table, lengths):
    return at_least_once(word_table, lengths.mean())


@question.variant
def _(word_table, lengths):
    return at_least_once(word_table, int(lengths.mean()))


@question.mistake(
    "The lengths are joined into one document",
    """You give the probability for a document as long as all the lengths added together. The
    document has just one of those lengths, picked at random.""",
)
def _(word_table, lengths):
    return at_least_once(word_table, lengths.sum())


@question.mistake(
    "The lengths are not weighted",
    """You add over the lengths, so your results can leave the range from 0 to 1. Each term must be
    weighted by the probability that its length is picked.""",
    reread="05_terminology#evidence",
)
def _(word_table, lengths):
    return len(lengths) * over(lengths, at_least_once, word_table)


@question.variant
def _(word_table, lengths):
    return 1 - len(lengths) * (1 - over(lengths, at_least_once, word_table))


@question.mistake(
    "Some entries of lengths are left out",
    """You are right for a single length, but your mean does not run over all of `lengths`. Every
    entry is equally likely to be picked, repeats and zeros included.""",
)
def _(word_table, lengths):
    return at_least_once(word_table, lengths[0])


@question.variant
def _(word_table, lengths):
    return 1 - sum((1 - word_table) ** n for n in set(lengths)) / len(lengths)


@question.variant
def _(word_table, lengths):
    return sum(at_least_once(word_table, n) for n in set(lengths)) / len(lengths)


@question.variant
def _(word_table, lengths):
    return at_least_once(word_table, lengths.max())


@question.variant
def _(word_table, lengths):
    return at_least_once(word_table, lengths[-1])


@question.variant
def _(word_table, lengths):
    return over(set(lengths), at_least_once, word_table)


@question.variant
def _(word_table, lengths):
    return over(lengths[lengths > 0], at_least_once, word_table)


@question.mistake(
    "The rows are normalised",
    "You make each row sum to 1. A document contains many words at once, so these rows need not.",
)
def _(word_table, lengths):
    return shares(over(lengths, at_least_once, word_table))


@question.mistake(
    "An approximation for rare words",
    """You use 1 − exp(−length × π), which is close only when π is small. The exact probability that
    a token is some other word is 1 − π.""",
)
def _(word_table, lengths):
    return over(lengths, lambda p, n: 1 - np.exp(-p * n), word_table)


@question.mistake(
    "Longer documents weigh more",
    "You weight each length by its size. Every entry of `lengths` is equally likely to be picked.",
)
def _(word_table, lengths):
    return np.average([at_least_once(word_table, n) for n in lengths], axis=0, weights=lengths)


@question.mistake(
    "The exponent is off by one",
    """You use one token too many or too few. A document of length ℓ has exactly ℓ chances to
    produce the word.""",
)
def _(word_table, lengths):
    return over(lengths + 1, at_least_once, word_table)


@question.variant
def _(word_table, lengths):
    return over(lengths - 1, at_least_once, word_table)


@question.mistake(
    "The lengths are ignored",
    """Your result is the probability that a single token is the word. A longer document has more
    chances.""",
)
def _(word_table, lengths):
    return word_table


@question.mistake(
    "An empty document contains words",
    """You treat a length of 0 as 1. A document with no tokens contains no word, and the formula
    says so without help.""",
)
def _(word_table, lengths):
    return over(np.maximum(1, lengths), at_least_once, word_table)


rubric.written(
    "words_in_bursts",
    points=2,
    good_answer=[
        """The model scatters a word's tokens independently, but real words come in bursts. The same
        total then falls in fewer documents.""",
        """The Bernoulli model is misled less. It counts a word once in a document, where the
        multinomial model takes each repeat for new evidence.""",
    ],
)
rubric.written(
    "say_it_properly",
    points=2,
    good_answer=[
        """The likelihood P(x | spam) was taken for the posterior P(spam | x). Likelihoods do not
        sum to 1 over the classes, so 0.997 says nothing about being genuine.""",
        """You also need P(x | genuine) and the prior. They give the two joints, and the posterior
        is the genuine joint's share of their sum.""",
    ],
)
