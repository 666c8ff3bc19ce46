"""The rubric of set 13."""

import numpy as np
from scipy.special import gammaln

from textbook_lib import NaiveBayes, SemiSupervisedNaiveBayes
from textbook_lib.grading import Rubric, row_totals, shares

rubric = Rubric(version=1)
CHAPTER = "13_unlabelled_text"
LOG_SPACE = "06_text_analysis#posterior-from-log-joint"
MODELS = [NaiveBayes, SemiSupervisedNaiveBayes]


def posterior(log_joint):
    return shares(np.exp(log_joint - log_joint.max(axis=1, keepdims=True)))


def unshifted(log_joint):
    return shares(np.exp(log_joint))


def one_shift(log_joint):
    return unshifted(log_joint - log_joint.max())


def hardened(table):
    return np.eye(table.shape[1])[table.argmax(axis=1)]


def distributions(rng, rows, size, parts=10):
    """Rows of multiples of 1 / parts, none of them 0, and no row uniform or like another."""
    while True:
        table = 1 + rng.multinomial(parts - size, rng.dirichlet(np.ones(size), rows))
        if np.ptp(table, axis=1).all() and len(np.unique(table, axis=0)) == rows:
            return table / parts


def log_joints(rng, n, k, *, long=False):
    table = -1 - np.array([rng.choice(8, k, replace=False) for _ in range(n)]) / 2
    return table - long * 1000 * (1 + rng.permutation(n))[:, np.newaxis]


def mixed_targets(rng, k):
    """Unlabelled documents among labelled ones, of which one has class 0 and one another."""
    return rng.permutation([0, rng.integers(1, k), -1, -1])


# 1. e_step

question = rubric.question("e_step", reread=f"{CHAPTER}#e-step", off_limits=MODELS)
question.hints(
    """A responsibility is your belief about a document's class. For an unlabelled document that is
    the posterior. For a labelled one there is nothing to infer, whatever the model thinks.""",
    [
        """Turn each row of log joints into a posterior: subtract its largest entry, exponentiate,
        and divide by the total.""",
        "Find the documents that have a label. Class 0 is a label, and −1 is not.",
        "Replace each of their rows with a 1 in the label's column and 0 elsewhere.",
    ],
)


@question.worked(np.array([[-900.0, -901.0], [-2.0, -5.0]]), np.array([-1, 1]))
def _(log_joint, targets):
    yield "Each row, less its largest", (shifted := log_joint - log_joint.max(axis=1)[:, None])
    yield "Exponentiated", (sizes := np.exp(shifted))
    yield "Each row over its total", (beliefs := sizes / sizes.sum(axis=1)[:, None])
    yield "Is the document labelled?", (known := targets != -1)
    certain = np.eye(log_joint.shape[1])[targets]
    yield "With the labelled rows replaced", np.where(known[:, None], certain, beliefs)


@question.cases("no labels", points=1, count=3)
def _(rng):
    n, k = rng.permutation([2, 3])
    return log_joints(rng, n, k), np.full(n, -1)


@question.cases("one label, some, or all", points=1, count=9)
def _(rng):
    k = rng.integers(2, 4)
    first_alone = np.array([rng.integers(k), -1, -1, -1])
    kinds = [mixed_targets(rng, k), rng.integers(0, k, 4), first_alone]
    targets = kinds[rng.choice(3, p=[0.55, 0.15, 0.3])]
    return log_joints(rng, 4, k), targets


@question.cases("long documents", points=1, count=3)
def _(rng):
    k = rng.integers(2, 4)
    table, targets = log_joints(rng, 4, k, long=True), mixed_targets(rng, k)
    table[targets.argmin(), rng.integers(k)] -= 3000
    table[targets.argmax(), targets.max()] -= 3000  # a label that the model all but rules out
    return table, targets


def expect(log_joint, targets, *, guess=posterior, fixed=lambda t: t >= 0, row=None):
    guessed, marks = guess(log_joint), np.eye(log_joint.shape[1])[targets]
    known = row(guessed, marks) if row else marks
    return np.where(fixed(targets)[:, np.newaxis], known, guessed)


@question.mistake(
    "Labelled documents are guessed too",
    """You give every document its posterior. A labelled document's class was observed, so it
    belongs wholly to that class, whatever the model thinks. Otherwise EM forgets the labels.""",
    guess=[posterior, unshifted],
)
def _(log_joint, targets, guess):
    return expect(log_joint, targets, fixed=lambda t: t < -1, guess=guess)


@question.mistake(
    "−1 is taken for the last class",
    """Your unlabelled documents go wholly to the last class. As an index, −1 means the last
    position, so those documents have to be told apart before their target is used.""",
)
def _(log_joint, targets):
    return expect(log_joint, targets, fixed=lambda t: t >= -1)


@question.mistake(
    "Class 0 is taken for no label",
    "You guess the documents that are labelled with class 0. Only −1 means that there is no label.",
    guess=[posterior, unshifted],
)
def _(log_joint, targets, guess):
    return expect(log_joint, targets, fixed=lambda t: t > 0, guess=guess)


@question.mistake(
    "A lone label in the first row is missed",
    """You are right unless the only labelled document is the first. Its position is 0, which counts
    as false, so `any` on a list of positions does not say whether the list is empty.""",
)
def _(log_joint, targets):
    return expect(log_joint, targets, fixed=lambda t: (t >= 0) & (t[1:] >= 0).any())


@question.mistake(
    "A labelled row is only partly replaced",
    """The rows of labelled documents do not sum to 1, because a part of the posterior is left in
    them, or their 1 is missing. The observed class gets 1, and every other class 0.""",
    row=[np.maximum, np.multiply, np.add, lambda guessed, marks: 0 * marks],
)
def _(log_joint, targets, row):
    return expect(log_joint, targets, row=row)


@question.mistake(
    "Hard assignments",
    """You give each unlabelled document wholly to its most probable class. EM shares it out in
    proportion to the posterior, so that a doubtful document counts as doubtful.""",
)
def _(log_joint, targets):
    return expect(log_joint, targets, guess=hardened)


@question.mistake(
    "The joint instead of the posterior",
    """The rows of unlabelled documents are in proportion to the joint probabilities, but do not sum
    to 1. A whole document is to be shared out, so divide each row by its total.""",
    guess=[np.exp, lambda table: np.exp(table - table.max(axis=1, keepdims=True))],
)
def _(log_joint, targets, guess):
    return expect(log_joint, targets, guess=guess)


@question.mistake(
    "Logarithms divided by their sum",
    """You normalise the logarithms themselves, which gives the least probable class the largest
    share. It is the probabilities that are divided by their sum.""",
    reread=LOG_SPACE,
)
def _(log_joint, targets):
    return expect(log_joint, targets, guess=shares)


@question.mistake(
    "Normalised over the documents",
    """Your totals run down the columns, or over the whole table. Each document is shared among the
    classes, so each row sums to 1.""",
    guess=[
        lambda table: posterior(table.T).T,
        lambda table: shares(np.exp(table), 0),
        lambda table: shares(np.exp(table), None),
    ],
)
def _(log_joint, targets, guess):
    return expect(log_joint, targets, guess=guess)


@question.mistake(
    "Long documents underflow",
    """Your formula is right, but exp of a log joint in the minus thousands is 0, and you divide 0
    by 0. Normalise each row in log space before you exponentiate.""",
    reread=LOG_SPACE,
    guess=[unshifted, one_shift],
)
def _(log_joint, targets, guess):
    return expect(log_joint, targets, guess=guess)


@question.mistake(
    "Labelled documents are left out",
    """You return rows for the unlabelled documents only. The M step counts all the documents, so
    the labelled ones need their rows too.""",
)
def _(log_joint, targets):
    return posterior(log_joint)[targets < 0]


@question.mistake(
    "The shift leaves a large exponent",
    """Your shift works while a row's log joints are close together, but when they are far apart one
    exponent is still huge. Which number, subtracted from a row, leaves none above 0?""",
    reread=LOG_SPACE,
    guess=[
        lambda table: unshifted(table - table.min(axis=1, keepdims=True)),
        lambda table: unshifted(table - table.mean(axis=1, keepdims=True)),
    ],
)
def _(log_joint, targets, guess):
    return expect(log_joint, targets, guess=guess)


@question.mistake(
    "A label depends on the model's opinion",
    """You build a labelled row from the posterior, so it goes wrong when the model disagrees with
    the label. The observed class gets 1 whatever the model thinks, so the row needs no
    posterior.""",
    row=[
        lambda guessed, marks: shares(guessed * marks),
        lambda guessed, marks: shares(guessed + marks),
        lambda guessed, marks: shares(np.maximum(guessed, marks)),
        lambda guessed, marks: hardened(guessed),
    ],
)
def _(log_joint, targets, row):
    return expect(log_joint, targets, row=row)


@question.mistake(
    "Unlabelled documents are shared without looking",
    """Your unlabelled rows are the same whatever the text is. Each document is shared in proportion
    to its own joint probabilities.""",
    guess=[lambda table: shares(np.ones(table.shape)), np.zeros_like],
)
def _(log_joint, targets, guess):
    return expect(log_joint, targets, guess=guess)


# 2. m_step

question = rubric.question("m_step", reread=f"{CHAPTER}#m-step", off_limits=MODELS)
question.hints(
    """This is counting and dividing, with fractions of documents. A document with a responsibility
    of a quarter for a class counts there as a quarter of a document, and gives it a quarter of each
    of its tokens.""",
    [
        """Add up each class's responsibilities, and divide by the number of documents, to get the
        prior. It gets no α.""",
        """For each class, multiply every document's counts by its responsibility for that class,
        and add up over the documents.""",
        "Add α to each of those counts, and divide each class's row by its new total.",
    ],
)


@question.worked(np.array([[2, 0], [4, 4]]), np.array([[1.0, 0.0], [0.25, 0.75]]), 1.0)
def _(counts, responsibilities, alpha):
    yield "Each class's documents", (sizes := responsibilities.sum(axis=0))
    yield "Over all the documents: the prior", (prior := sizes / len(counts))
    yield "Each class's share of the word counts", (tokens := responsibilities.T @ counts)
    yield "With α added", (tokens := tokens + alpha)
    yield "The prior, and each row over its total", (prior, tokens / tokens.sum(axis=1)[:, None])


def shared_documents(rng, alpha, *, labelled=False):
    n, k, v = [(3, 2, 4), (4, 2, 3), (4, 3, 2), (5, 3, 4)][rng.integers(3 + labelled)]
    while True:
        counts, table = rng.integers(0, 5, (n, v)), distributions(rng, n, k)
        certain = slice(None) if labelled else rng.integers(n)
        table[certain] = hardened(table)[certain]
        lengths, untied = counts.sum(axis=1), (np.diff(np.sort(table))[:, -1] > 0).all()
        if lengths.all() and np.ptp(lengths) and untied and hardened(table).any(axis=0).all():
            return counts, table, alpha


@question.cases("every document is labelled", points=1, count=4)
def _(rng):
    return shared_documents(rng, rng.choice([0.5, 1.0, 2.0]), labelled=True)


@question.cases("shared documents, α = 0", points=1, count=4)
def _(rng):
    return shared_documents(rng, 0.0)


@question.cases("shared documents, with smoothing", points=1, count=4)
def _(rng):
    return shared_documents(rng, rng.choice([0.1, 0.5, 3.0]))


def maximise(
    counts,
    table,
    alpha,
    *,
    sizes=lambda counts, table, alpha: table.mean(axis=0),
    expected=lambda counts, table: table.T @ counts,
    divide=lambda words, documents, alpha: shares(words + alpha),
):
    documents = table.sum(axis=0)[:, np.newaxis]
    return sizes(counts, table, alpha), divide(expected(counts, table), documents, alpha)


def hard_prior(counts, table, alpha):
    return hardened(table).mean(axis=0)


def hard_counts(counts, table):
    return hardened(table).T @ counts


@question.mistake(
    "Hard assignments",
    """You count each document wholly in its most probable class, for the prior or for the words.
    It counts in every class, by its responsibility, so expected counts need not be whole.""",
)
def _(*case):
    return maximise(*case, sizes=hard_prior, expected=hard_counts)


@question.variant
def _(*case):
    return maximise(*case, sizes=hard_prior)


@question.variant
def _(*case):
    return maximise(*case, expected=hard_counts)


@question.mistake(
    "Expected counts are rounded down",
    """The fractions of your expected word counts are lost. An array of whole numbers cuts off
    whatever is stored in it, so collect them in floating point.""",
    expected=[
        lambda counts, table: np.floor(table.T @ counts),
        lambda counts, table: np.floor(table[:, :, None] * counts[:, None]).sum(axis=0),
    ],
)
def _(*case, expected):
    return maximise(*case, expected=expected)


@question.mistake(
    "A prior from tokens",
    """Your prior is each class's share of the tokens, so a long document counts for more than a
    short one. A class is drawn once for each document.""",
)
def _(*case):
    return maximise(*case, sizes=lambda counts, table, alpha: shares(counts.sum(axis=1) @ table))


@question.mistake(
    "The prior is smoothed",
    "Your word table is right, but you add α to the classes' sizes too. It smooths the words only.",
)
def _(*case):
    return maximise(*case, sizes=lambda counts, table, alpha: shares(table.sum(axis=0) + alpha))


@question.mistake(
    "The prior is not a share of the documents",
    """Your word table is right, and so are the classes' expected sizes, but your prior does not
    sum to 1. Divide the sizes by the number of documents.""",
    sizes=[
        lambda counts, table, alpha: table.sum(axis=0),
        lambda counts, table, alpha: table.sum(axis=0) / table.shape[1],
        lambda counts, table, alpha: table.sum(axis=0) / counts.sum(),
    ],
)
def _(*case, sizes):
    return maximise(*case, sizes=sizes)


@question.mistake(
    "The prior is summed over the classes",
    """Your prior has an entry for each document. A class's expected size is the total of its
    column of responsibilities.""",
    sizes=[
        lambda counts, table, alpha: table.mean(axis=1),
        lambda counts, table, alpha: table.sum(axis=1) / len(table),
    ],
)
def _(*case, sizes):
    return maximise(*case, sizes=sizes)


@question.mistake(
    "Divided by documents instead of tokens",
    """You divide a class's word counts by its expected number of documents. P(v | k) is a share of
    the class's expected tokens.""",
    divide=[
        lambda words, n, alpha: (words + alpha) / (n + alpha * words.shape[1]),
        lambda words, n, alpha: (words + alpha) / n,
    ],
)
def _(*case, divide):
    return maximise(*case, divide=divide)


@question.mistake(
    "The denominator does not grow by αV",
    """Your expected counts are right, but with smoothing your rows do not sum to 1. Each of the V
    words gains α, and the total must gain as much as they do together.""",
    reread="07_smoothing#add-alpha",
    divide=[
        lambda words, n, alpha: (words + alpha) / row_totals(words),
        lambda words, n, alpha: (words + alpha) / (row_totals(words) + alpha),
        lambda words, n, alpha: (words + alpha) / (row_totals(words) + words.shape[1]),
        lambda words, n, alpha: (words + alpha) / (row_totals(words) + alpha * len(words)),
    ],
)
def _(*case, divide):
    return maximise(*case, divide=divide)


@question.mistake(
    "α is ignored",
    "Your word table is the same whatever `alpha` is. Add α to each expected count.",
    divide=[lambda words, n, alpha: shares(words), lambda words, n, alpha: shares(words + 1)],
)
def _(*case, divide):
    return maximise(*case, divide=divide)


@question.mistake(
    "Each document is smoothed",
    """You add α to the counts of every document, so a class with more documents is smoothed more.
    It is added once, to the class's expected counts.""",
)
def _(counts, table, alpha):
    return maximise(counts + alpha, table, 0)


@question.mistake(
    "Normalised over the classes",
    """Your word table is divided by totals that run down its columns, or over all of it. Each
    class has its own distribution over the words, so each row sums to 1.""",
    divide=[
        lambda words, n, alpha: shares(words + alpha, 0),
        lambda words, n, alpha: shares(words + alpha, None),
        lambda words, n, alpha: (words + alpha) / (words.sum() + alpha * words.shape[1]),
    ],
)
def _(*case, divide):
    return maximise(*case, divide=divide)


@question.mistake(
    "Repeats are ignored",
    "You count a word once in each document that holds it. Every occurrence is shared out.",
)
def _(*case):
    return maximise(*case, expected=lambda counts, table: table.T @ (counts > 0))


@question.mistake("The pair is reversed", "Both parts are right. Return the prior first.")
def _(*case):
    return maximise(*case)[::-1]


@question.mistake(
    "α is added after dividing",
    """You turn the expected counts into probabilities, and then add α. It is a number of
    pretended tokens, so it is added to the counts.""",
    divide=[
        lambda words, n, alpha: shares(shares(words) + alpha),
        lambda words, n, alpha: shares(words) + alpha,
    ],
)
def _(*case, divide):
    return maximise(*case, divide=divide)


@question.mistake(
    "Every document has the same say in the words",
    """You turn each document's counts into frequencies before sharing them out. A long document
    holds more tokens, and so counts for more in the word table.""",
)
def _(counts, table, alpha):
    return maximise(shares(counts), table, alpha)


@question.mistake(
    "The words are not shared out",
    """Every class gets all the tokens, so your rows are alike. A class gets each document's
    counts multiplied by its responsibility for that document.""",
)
def _(*case):
    return maximise(*case, expected=lambda counts, table: np.ones(table.T.shape) @ counts)


# 3. em_objective

question = rubric.question("em_objective", reread=f"{CHAPTER}#em-objective", off_limits=MODELS)
question.hints(
    """Each document contributes the log probability of what was observed about it. With a label,
    that is one entry of its row of log joints. Without, the class could be any, so the joints are
    added, which in log space is a log-sum-exp.""",
    [
        "Make the table of log joints, as in chapter 6.",
        "For each labelled document, take the entry in its label's column.",
        """For each unlabelled document, take the log-sum-exp of its row, with the largest entry
        taken out first.""",
        "Add these up. Then add α times the sum of the logarithms of the whole word table, once.",
    ],
)


@question.worked(
    np.array([[1, 0], [0, 2]]),
    np.array([1, -1]),
    np.array([0.5, 0.5]),
    np.array([[0.2, 0.8], [0.6, 0.4]]),
    2.0,
)
def _(counts, targets, prior, word_table, alpha):
    yield "The log joints", (table := counts @ np.log(word_table.T) + np.log(prior))
    known = targets >= 0
    yield "Labelled: the entry of its class", (labelled := table[known, targets[known]])
    yield "Unlabelled: the log-sum-exp", (others := np.logaddexp.reduce(table[~known], axis=1))
    yield "The logarithms of the word table, summed", (logs := np.log(word_table).sum())
    yield "Times α", alpha * logs
    yield "The three parts, added", labelled.sum() + others.sum() + alpha * logs


def model_and_data(rng, alpha, *, labels="some", scale=1):
    k, v = rng.permutation([2, 3])
    targets = {
        "some": mixed_targets(rng, k),
        "all": rng.permutation([0, 1, k - 1, 0]),
        "none": np.full(4, -1),
    }[labels]
    counts = scale * rng.multinomial(rng.integers(1, 6, 4), np.full(v, 1 / v))
    counts += (scale > 1) * rng.integers(0, 9, counts.shape)
    return counts, targets, distributions(rng, 1, k)[0], distributions(rng, k, v), alpha


@question.cases("all labelled, α = 0", points=1, count=3)
def _(rng):
    return model_and_data(rng, 0.0, labels="all")


@question.cases("unlabelled documents, α = 0", points=1, count=4)
def _(rng):
    return model_and_data(rng, 0.0, labels=rng.choice(["some", "some", "none"]))


@question.cases("with smoothing", points=1, count=4)
def _(rng):
    return model_and_data(rng, rng.choice([0.1, 0.5, 2.0]))


@question.cases("long documents", points=1, count=3)
def _(rng):
    return model_and_data(rng, rng.choice([0.5, 2.0]), scale=3000)


def marginal(joints):
    return np.logaddexp.reduce(joints, axis=1)


def fragile(joints):
    return np.log(np.exp(joints).sum(axis=1))


def objective(
    counts,
    targets,
    prior,
    table,
    alpha,
    *,
    joint=lambda counts, prior, table: counts @ np.log(table).T + np.log(prior),
    hidden=marginal,
    seen=lambda own, joints: own,
    labelled=lambda targets: targets >= 0,
    total=np.sum,
    smoothing=lambda prior, table, alpha: alpha * np.log(table).sum(),
):
    joints = joint(counts, prior, table)
    own = seen(joints[np.arange(len(joints)), targets], joints)
    return total(np.where(labelled(targets), own, hidden(joints))) + smoothing(prior, table, alpha)


@question.mistake(
    "The classes are mixed word by word",
    """You sum over the classes for each token of an unlabelled document, as if each token had a
    class of its own. One class writes the whole document, so the sum goes outside the product.""",
)
def _(counts, targets, prior, table, alpha):
    mixed = counts @ np.log(prior @ table)
    return objective(counts, targets, prior, table, alpha, hidden=lambda joints: mixed)


@question.mistake(
    "The smoothing term is missing",
    """You are right when α = 0, but leave out the third part of J. The smoothed M step climbs the
    whole of J, and without that part the number that you watch can fall.""",
    hidden=[marginal, fragile],
)
def _(*case, hidden):
    return objective(*case, smoothing=lambda prior, table, alpha: 0, hidden=hidden)


@question.mistake(
    "The smoothing term has the wrong sign",
    """You subtract the smoothing term, as one would a penalty. It is the log probability of
    pretended tokens, so it is negative already, and is added like the other parts.""",
    hidden=[marginal, fragile],
)
def _(*case, hidden):
    return objective(
        *case, smoothing=lambda prior, table, alpha: -alpha * np.log(table).sum(), hidden=hidden
    )


@question.mistake(
    "The smoothing term is wrong",
    """The parts for the documents are right. The third part is the log probability of α extra
    occurrences of every word in every class, counted once. The prior has no place in it.""",
    smoothing=[
        lambda prior, table, alpha: np.log(table).sum(),
        lambda prior, table, alpha: alpha * table.sum(),
        lambda prior, table, alpha: alpha * np.log(table.sum()),
        lambda prior, table, alpha: alpha * np.log(np.append(table, prior)).sum(),
    ],
    hidden=[marginal, fragile],
)
def _(*case, smoothing, hidden):
    return objective(*case, smoothing=smoothing, hidden=hidden)


@question.mistake(
    "The best class instead of the marginal",
    """For an unlabelled document you take its largest joint probability. Its class is unknown, so
    the probability of what was observed adds up all the classes.""",
    reread=f"{CHAPTER}#unlabelled-marginal",
)
def _(*case):
    return objective(*case, hidden=lambda joints: joints.max(axis=1))


@question.mistake(
    "A sum of logarithms for the logarithm of a sum",
    """For an unlabelled document you add up or average its log joints. Adding logarithms
    multiplies the probabilities, and the marginal is their sum.""",
    reread=f"{CHAPTER}#unlabelled-marginal",
    hidden=[lambda joints: joints.sum(axis=1), lambda joints: joints.mean(axis=1)],
)
def _(*case, hidden):
    return objective(*case, hidden=hidden)


@question.mistake(
    "The expected log joint instead of the marginal",
    """You weight an unlabelled document's log joints by its responsibilities. That is the part of
    the lower bound which the M step maximises. J itself holds the log marginal.""",
    reread=f"{CHAPTER}#em-lower-bound",
)
def _(*case):
    return objective(*case, hidden=lambda joints: (posterior(joints) * joints).sum(axis=1))


@question.mistake(
    "Unlabelled documents are left out",
    """The unlabelled documents add nothing to your J. Their text was observed, and each adds its
    log marginal probability.""",
)
def _(*case):
    return objective(*case, hidden=lambda joints: 0)


@question.mistake(
    "−1 is taken for the last class",
    """You score the unlabelled documents as members of the last class. As an index, −1 means the
    last position, so they have to be told apart before their target is used.""",
)
def _(*case):
    return objective(*case, labelled=lambda targets: targets >= -1)


@question.mistake(
    "A labelled document gets the marginal",
    """You use the marginal for documents that have a label. Every target from 0 upwards is an
    observed class, and such a document adds its log joint with that class alone.""",
    labelled=[lambda targets: targets < -1, lambda targets: targets > 0],
    hidden=[marginal, fragile],
)
def _(*case, labelled, hidden):
    return objective(*case, labelled=labelled, hidden=hidden)


@question.variant(hidden=[marginal, fragile])
def _(*case, hidden):
    return objective(*case, seen=lambda own, joints: own + marginal(joints), hidden=hidden)


@question.mistake(
    "The posterior instead of the joint",
    """For a labelled document you take log P(y | x), as logistic regression does. Naive Bayes must
    explain the text as well as the label.""",
)
def _(*case):
    return objective(*case, seen=lambda own, joints: own - marginal(joints))


@question.mistake(
    "The prior is left out",
    "Your terms are likelihoods, P(x | k). The joint also holds the prior of the class.",
    hidden=[marginal, fragile],
)
def _(*case, hidden):
    return objective(
        *case, joint=lambda counts, prior, table: counts @ np.log(table).T, hidden=hidden
    )


@question.mistake(
    "The prior is misplaced",
    """Your log joint holds the prior without its logarithm, or once for every token. It is one
    factor of the joint, so its logarithm is added once for each document.""",
    joint=[
        lambda counts, prior, table: counts @ np.log(table).T + prior,
        lambda counts, prior, table: counts @ np.log(table.T * prior),
    ],
    hidden=[marginal, fragile],
)
def _(*case, joint, hidden):
    return objective(*case, joint=joint, hidden=hidden)


@question.mistake(
    "A mean over the documents",
    """You average over the documents, which makes the smoothing term N times too strong. The log
    probabilities of independent documents add.""",
    hidden=[marginal, fragile],
)
def _(*case, hidden):
    return objective(*case, total=np.mean, hidden=hidden)


@question.mistake(
    "Long documents underflow",
    """Your formula is right, but a long document's probability is 0 in floating point, and its
    logarithm is then −inf. Stay in log space, for the marginal too.""",
    reread="06_text_analysis#log-sum-exp",
)
def _(*case):
    return objective(*case, hidden=fragile)


@question.mistake(
    "A multinomial coefficient is added",
    """You count all the orders in which a document's words could come. Here a document is one
    sequence of tokens, and its probability is a plain product.""",
)
def _(counts, *rest):
    return (
        objective(counts, *rest) + gammaln(counts.sum(axis=1) + 1).sum() - gammaln(counts + 1).sum()
    )


@question.mistake(
    "Repeats are ignored",
    """You count a word once in each document that holds it. Every occurrence is a factor of the
    joint.""",
)
def _(counts, targets, prior, table, alpha):
    return objective(counts > 0, targets, prior, table, alpha)


@question.mistake(
    "The smoothing term is counted for each document",
    """You add the smoothing term inside the loop over documents. It belongs to the word table,
    and is counted once.""",
)
def _(counts, targets, prior, table, alpha):
    return objective(counts, targets, prior, table, alpha * len(counts))


# 4. learn_prior

question = rubric.question(
    "learn_prior", reread=f"{CHAPTER}#expectation-maximisation", off_limits=MODELS
)
question.hints(
    """Follow `prior` and `sizes` through two rounds. The E step should use what the last round
    learnt: does anything in the loop read the prior? And each round should count every document
    once: what does `sizes` still hold from the round before?""",
    [
        "Start with the labelled documents' shares as the prior.",
        """In each round, find each unlabelled document's posterior, from its likelihoods and the
        current prior.""",
        """Count the classes afresh: the labelled documents, plus this round's posteriors and no
        earlier ones.""",
        "Divide by the total, to get the prior for the next round.",
    ],
)


@question.worked(np.array([[0.1, 0.4]]), np.array([2, 1]), 2)
def _(likelihoods, labelled, rounds):
    yield "The prior at the start", (belief := labelled / labelled.sum())
    for number in range(1, rounds + 1):
        yield f"Round {number}: likelihoods times the prior", (both := likelihoods * belief)
        yield "As posteriors", (posteriors := both / both.sum(axis=1)[:, None])
        yield "Added to the labelled counts", (counted := labelled + posteriors.sum(axis=0))
        yield "Over their total: the new prior", (belief := counted / counted.sum())


def heap(rng, rounds):
    n, k = [(3, 2), (4, 2), (2, 3), (4, 3)][rng.integers(4)]
    likelihoods = np.array([rng.choice(np.arange(1, 30), k, replace=False) for _ in range(n)])
    scales = rng.permutation([1e32, *[100] * (n - 1)])[:, np.newaxis]
    return likelihoods / scales, rng.choice([1, 2, 3, 5], k, replace=False), rounds


@question.cases("one round", points=1, count=4)
def _(rng):
    return heap(rng, 1)


@question.cases("several rounds", points=2)
def _(rng):
    return heap(rng, rng.integers(2, 5))


def afresh(labelled, sizes):
    return labelled


def climb(
    likelihoods,
    labelled,
    rounds,
    *,
    guess=lambda likelihoods, prior, first: shares(likelihoods * prior),
    base=afresh,
    start=shares,
):
    sizes, prior = labelled, start(labelled)
    for _ in range(rounds):
        sizes = base(labelled, sizes) + guess(likelihoods, prior, shares(labelled)).sum(axis=0)
        prior = shares(sizes)
    return prior


def no_prior(likelihoods, prior, first):
    return shares(likelihoods)


def piled_up(labelled, sizes):
    return sizes


@question.mistake(
    "Both faults are still there",
    """This behaves like the code that you were given. Ask how the E step gets to hear of the new
    prior, and how many documents the sizes add up to after ten rounds.""",
)
def _(*case):
    return climb(*case, guess=no_prior, base=piled_up)


@question.mistake(
    "The E step ignores the prior",
    """Each round now counts afresh, which mends one fault. But your shares come from the
    likelihoods alone, so every round repeats the first. A responsibility is a posterior.""",
    reread=f"{CHAPTER}#e-step",
)
def _(*case):
    return climb(*case, guess=no_prior)


@question.mistake(
    "Counts pile up over the rounds",
    """Your E step is right, which mends one fault. But each round adds its expected counts to those
    of the rounds before, so an unlabelled document is counted again and again, and old guesses
    never go away.""",
    reread=f"{CHAPTER}#m-step",
)
def _(*case):
    return climb(*case, base=piled_up)


@question.mistake(
    "The labelled documents are forgotten",
    """Your sizes now hold only the unlabelled documents. The labelled ones count in every M step,
    each wholly in its own class.""",
    reread=f"{CHAPTER}#m-step",
)
def _(*case):
    return climb(*case, base=lambda labelled, sizes: 0)


@question.variant
def _(*case):
    return climb(*case, base=lambda labelled, sizes: 0, guess=no_prior)


@question.mistake(
    "The old prior stands in for the labelled documents",
    """You add the expected counts to a prior, which sums to 1, so all the labelled documents
    together count as one. Add them to the numbers of labelled documents.""",
    reread=f"{CHAPTER}#m-step",
    base=[lambda labelled, sizes: shares(sizes), lambda labelled, sizes: shares(labelled)],
)
def _(*case, base):
    return climb(*case, base=base)


@question.mistake(
    "The shares do not sum to 1",
    """You bring in the prior, but do not divide by the total of the products. A document's
    responsibilities are its joint probabilities divided by their own sum.""",
    reread=f"{CHAPTER}#e-step",
    guess=[
        lambda likelihoods, prior, first: shares(likelihoods) * prior,
        lambda likelihoods, prior, first: likelihoods * prior,
    ],
    base=[afresh, piled_up],
)
def _(*case, guess, base):
    return climb(*case, guess=guess, base=base)


@question.mistake(
    "The E step keeps the first prior",
    """Your first round is right, but the later ones use the starting prior again, or never run.
    Each E step uses what the last M step found, and you return only after the last round.""",
    base=[afresh, piled_up],
)
def _(*case, base):
    return climb(
        *case, guess=lambda likelihoods, prior, first: shares(likelihoods * first), base=base
    )


@question.mistake(
    "The start is uniform",
    """Your rounds are right, but they start from an even prior. Start from the classes' shares of
    the labelled documents.""",
)
def _(*case):
    return climb(*case, start=lambda labelled: shares(np.ones(len(labelled))))


@question.mistake(
    "The likelihoods are overwritten",
    """You multiply the prior into the table that the next round starts from, so every earlier
    prior stays in it. The likelihoods are fixed, and each round weights them afresh.""",
    reread=f"{CHAPTER}#e-step",
)
def _(likelihoods, labelled, rounds):
    prior = shares(labelled)
    for _ in range(rounds):
        likelihoods = shares(likelihoods * prior)
        prior = shares(labelled + likelihoods.sum(axis=0))
    return prior


@question.mistake(
    "Hard assignments",
    """You give each unlabelled document wholly to its most probable class. EM shares it out in
    proportion to the posterior.""",
    reread=f"{CHAPTER}#e-step",
    base=[afresh, piled_up],
)
def _(*case, base):
    return climb(
        *case, guess=lambda likelihoods, prior, first: hardened(likelihoods * prior), base=base
    )


@question.mistake(
    "A small constant swamps a tiny likelihood",
    """You add a small number to avoid dividing by 0. A long document's probabilities are far
    smaller still, so it loses its say. No total is 0, and none needs protecting.""",
    guess=[
        lambda table, prior, first: table * prior / (row_totals(table * prior) + 1e-12),
        lambda table, prior, first: shares(table * prior + 1e-12),
    ],
)
def _(*case, guess):
    return climb(*case, guess=guess)


@question.mistake(
    "The wrong number of rounds",
    "Each of your rounds is right, but you make too few or too many. Check your loop's range.",
)
def _(likelihoods, labelled, rounds):
    return climb(likelihoods, labelled, rounds - 1)


@question.variant
def _(likelihoods, labelled, rounds):
    return climb(likelihoods, labelled, rounds + 1)


# 5. noisy_e_step

question = rubric.question("noisy_e_step", reread=f"{CHAPTER}#e-step", off_limits=MODELS)
question.hints(
    """Treat the report as one more token. Given the true class it is independent of the text, so it
    multiplies each class's joint by the probability that this class would be reported in that
    way.""",
    [
        """For each document, take from `noise` the probability of its report under every true
        class. Is that a row or a column?""",
        "Take logarithms, and add them to the document's log joints. Let a 0 become −∞.",
        "Only then subtract the row's largest entry, exponentiate, and divide by the total.",
    ],
)


@question.worked(np.array([[-900.0, -901.0]]), np.array([1]), np.array([[0.8, 0.2], [0.4, 0.6]]))
def _(log_joint, reported, noise):
    yield "The report's probability under each true class", (chances := noise.T[reported])
    yield "Their logarithms", np.log(chances)
    yield "Added to the log joints", (both := log_joint + np.log(chances))
    yield "Less the largest, and exponentiated", (sizes := np.exp(both - both.max()))
    yield "Over their total", sizes / sizes.sum()


def reports(rng, k, *, long=False):
    return log_joints(rng, 4, k, long=long), rng.permutation([0, 1, *rng.integers(0, k, 2)])


def lopsided_noise(rng, k):
    while True:
        noise = distributions(rng, k, k)
        if np.ptp(noise.sum(axis=0)) > 0.05 and np.ptp(noise, axis=0).all():
            return noise


@question.cases("the same error rate in both classes", points=1, count=3)
def _(rng):
    error = rng.integers(1, 5)
    return *reports(rng, 2), np.array([[10 - error, error], [error, 10 - error]]) / 10


@question.cases("any errors", points=2, count=5)
def _(rng):
    k = rng.integers(2, 4)
    return *reports(rng, k), lopsided_noise(rng, k)


@question.cases("long documents, and errors that never happen", points=1, count=3)
def _(rng):
    noise, sure = lopsided_noise(rng, 3), rng.integers(3)
    noise[sure] = np.eye(3)[sure]
    log_joint, reported = reports(rng, 3, long=True)
    log_joint[np.argmax(reported != sure), sure] += 900  # the report rules out this favourite
    return log_joint, reported, noise


def column(noise, reported):
    return noise[:, reported].T


def row(noise, reported):
    return noise[reported]


def bayes(log_joint, evidence):
    return posterior(log_joint + np.log(evidence))


def text_first(log_joint, evidence):
    return shares(posterior(log_joint) * evidence)


def naive(log_joint, evidence):
    return shares(np.exp(log_joint) * evidence)


def revise(log_joint, reported, noise, *, evidence=column, combine=bayes):
    return combine(log_joint, evidence(noise, reported))


@question.mistake(
    "The noise table is read the wrong way",
    """You use the row of the reported label, which treats the report as the true class. The report
    is what you observed: you need its probability under each possible true class.""",
    combine=[bayes, naive, text_first],
)
def _(*case, combine):
    return revise(*case, evidence=row, combine=combine)


@question.mistake(
    "The report is ignored",
    """This is the posterior given the text alone. If you multiply a whole row by one number, it
    cancels. The report is more probable under some true classes than under others.""",
)
def _(*case):
    return revise(*case, combine=lambda log_joint, evidence: posterior(log_joint))


@question.mistake(
    "The text is ignored",
    """Your result depends only on the report. The text is evidence about the true class as well,
    and is what lets EM overrule the annotator.""",
    evidence=[column, row],
)
def _(*case, evidence):
    return revise(*case, combine=lambda log_joint, evidence: shares(evidence), evidence=evidence)


@question.variant
def _(*case):
    return revise(*case, combine=lambda log_joint, evidence: evidence)


@question.variant
def _(*case):
    return revise(
        *case, evidence=lambda noise, reported: np.eye(len(noise))[reported], combine=lambda _, e: e
    )


@question.mistake(
    "Not normalised after the report",
    """You multiply by the probability of the report, and stop, so your rows do not sum to 1. Each
    new piece of evidence calls for dividing by a new total.""",
    combine=[
        lambda log_joint, evidence: posterior(log_joint) * evidence,
        lambda log_joint, evidence: np.exp(log_joint) * evidence,
    ],
    evidence=[column, row],
)
def _(*case, combine, evidence):
    return revise(*case, combine=combine, evidence=evidence)


@question.mistake(
    "Probabilities are mixed with logarithms",
    """You combine the log joint with entries of `noise`, which are plain probabilities. Bring both
    to one scale: multiply probabilities, or add logarithms.""",
    reread="06_text_analysis#log-joint",
    combine=[
        lambda log_joint, evidence: posterior(log_joint + evidence),
        lambda log_joint, evidence: posterior(log_joint * evidence),
    ],
    evidence=[column, row],
)
def _(*case, combine, evidence):
    return revise(*case, combine=combine, evidence=evidence)


@question.mistake(
    "The two pieces of evidence are averaged",
    """You add what the text says to what the report says. Given the true class they are
    independent, so their probabilities multiply, and either can rule a class out.""",
    evidence=[column, row],
)
def _(*case, evidence):
    return revise(
        *case,
        combine=lambda log_joint, evidence: shares(posterior(log_joint) + evidence),
        evidence=evidence,
    )


@question.mistake(
    "Only the diagonal is used",
    """You weight each class by the chance that it is reported rightly, whatever was reported. For a
    class other than the reported one, you need the chance of that particular error.""",
)
def _(*case):
    return revise(*case, evidence=lambda noise, reported: np.diag(noise))


@question.mistake(
    "Long documents underflow",
    """Your formula is right, but exp of a log joint in the minus thousands is 0, and you divide 0
    by 0. Normalise each row in log space before you exponentiate.""",
    reread=LOG_SPACE,
)
def _(*case):
    return revise(*case, combine=naive)


@question.mistake(
    "The report is predicted instead of used",
    """You pass the posterior through the noise table, and never look at `reported`. That says what
    an annotator might report. Here the report is known, and the true class is not.""",
)
def _(log_joint, reported, noise):
    return posterior(log_joint) @ noise


@question.mistake(
    "Log space is left before the report is used",
    """You turn the text's evidence into probabilities first, and classes that are far behind become
    exactly 0. If the report then rules out the favourite, nothing is left to share. Combine the
    two while they are logarithms.""",
    reread=LOG_SPACE,
)
def _(*case):
    return revise(*case, combine=text_first)


@question.mistake(
    "An impossible class is let back in",
    """You replace a 0 in `noise` by a small number, and a long text can outweigh that. A class that
    never gives this report has probability 0: its logarithm is −inf, which numpy can work with.""",
    tiny=[1e-9, 1e-12, 1e-300],
)
def _(log_joint, reported, noise, tiny):
    return bayes(log_joint, column(noise, reported) + tiny)


@question.mistake(
    "A probability of 0 is skipped",
    """Where `noise` holds a 0 you add nothing to the log joint, which treats the report as certain
    under that class. It is impossible, so the class gets no share.""",
)
def _(*case):
    return revise(
        *case, combine=lambda log_joint, evidence: bayes(log_joint, np.where(evidence, evidence, 1))
    )


@question.mistake(
    "Hard assignments",
    """You give each document wholly to its most probable class. The E step shares it out in
    proportion to the posterior.""",
)
def _(*case):
    return revise(*case, combine=lambda log_joint, evidence: hardened(bayes(log_joint, evidence)))


rubric.written(
    "what_j_promises",
    points=2,
    good_answer=[
        """Nothing shows a bug. EM promises that J never falls, and nothing about accuracy: with so
        few labels, J rewards whichever division explains the words best, which may be genre and not
        sentiment.""",
        """Each α defines a different J, which measures fit to the training text and favours the
        smallest α. They should choose on held-out labels, with plain naive Bayes among the
        candidates.""",
    ],
)
rubric.written(
    "why_generative",
    points=2,
    good_answer=[
        """An unlabelled document contributes a sum over its possible labels. For naive Bayes that
        is the marginal P(x), which depends on the parameters, and so pulls on them.""",
        """For logistic regression it is the sum of P(k | x), which is 1 whatever the weights are,
        so it has no gradient.""",
    ],
)
