"""Problems for chapter 3."""

from fractions import Fraction as F
from math import prod

import numpy as np

from textbook_lib import NaiveBayes
from textbook_lib.problems import Number, Question, Wrong, dec, problem, quote, table, times, vec

WORDS = ["good", "fun", "dull"]


def model(draw):
    """Return a prior and two word tables, with pos first, and the same as a table to show."""
    prior = draw.distribution(2)
    pos, neg = (dict(zip(WORDS, draw.distribution(3), strict=True)) for _ in prior)
    rows = ["pos", prior[0], *pos.values()], ["neg", prior[1], *neg.values()]
    return prior, (pos, neg), table(["Class", "Prior", *WORDS], *rows)


@problem("From the tables to the posterior", reread="nb-posterior")
def posterior(draw):
    prior, tables, shown = model(draw)
    twice, once = draw.sample(WORDS, 2)
    text = [twice, once, twice]
    factors = [[prior[k], *(tables[k][word] for word in text)] for k in (0, 1)]
    pos, neg = map(prod, factors)

    def share(tokens, priors):
        first, second = (prior[k] ** priors * prod(tables[k][w] for w in tokens) for k in (0, 1))
        return first / (first + second)

    return Question(
        f"""Naive Bayes has this prior and these word tables.
        {shown}""",
        Number(
            f"The posterior probability of pos, given {quote(text)}",
            pos / (pos + neg),
            Wrong(
                pos, "That is the joint. Divide it by the total of both joints.", "nb-normalising"
            ),
            Wrong(share(text, 0), "The prior is missing from the joints.", "nb-joint"),
            Wrong(share(text, 3), "The prior enters once, not once for each token.", "nb-joint"),
            Wrong(share(text[:2], 1), "A repeated word gives a factor each time.", "nb-likelihood"),
        ),
        solution=rf"""Each joint is the prior times a factor for each token.
        $$P(x, \text{{pos}}) = {times(map(dec, factors[0]))} = {dec(pos)}$$
        $$P(x, \text{{neg}}) = {times(map(dec, factors[1]))} = {dec(neg)}$$
        The posterior is the first over their total:
        ${dec(pos)} \div {dec(pos + neg)} = {pos / (pos + neg)}$.""",
        library=lambda: (
            NaiveBayes(0, prior={0: float(prior[0]), 1: float(prior[1])})
            .fit([[int(10 * each[word]) for word in WORDS] for each in tables], [0, 1])
            .predict_proba([[text.count(word) for word in WORDS]])[:, 0]
        ),
    )


@problem("Independent only given the class", reread="nb-conditional-independence")
def next_token(draw):
    prior, (pos, neg), shown = model(draw)
    first, second = draw.sample(WORDS, 2)
    joints = [prior[0] * pos[first], prior[1] * neg[first]]
    belief = joints[0] / sum(joints)
    answer = belief * pos[second] + (1 - belief) * neg[second]
    return Question(
        f"""Naive Bayes has this prior and these word tables.
        {shown}
        It generates a document of two tokens. You do not see the class, but you see that the first
        token is *{first}*.""",
        Number(
            f"The probability that the second token is *{second}*",
            answer,
            Wrong(
                prior[0] * pos[second] + prior[1] * neg[second],
                "The first token is evidence about the class. Weight by the posterior, not the "
                "prior.",
            ),
            Wrong(
                (pos, neg)[draw.best(joints)][second],
                "The less probable class is still possible. Average over both.",
            ),
        ),
        solution=rf"""The joints of *{first}* are ${dec(joints[0])}$ with pos and ${dec(joints[1])}$
        with neg, so the posterior is ${vec([belief, 1 - belief])}$. Given the class, the second
        token is independent of the first, so its probability is
        $${belief} \times {dec(pos[second])} + {1 - belief} \times {dec(neg[second])} =
        {answer}.$$""",
        library=lambda: np.exp(
            np.diff(
                NaiveBayes(0, prior={0: float(prior[0]), 1: float(prior[1])})
                .fit([[int(10 * each[word]) for word in WORDS] for each in (pos, neg)], [0, 1])
                .log_marginal(
                    [[text.count(w) for w in WORDS] for text in ([first], [first, second])]
                )
            )
        ),
    )


@problem("Counting parameters", reread="nb-parameter-counts")
def parameters(draw):
    classes, words, length = draw.randint(3, 9), 10 * draw.randint(2, 30), draw.randint(4, 12)
    stored, free = classes + classes * words, classes - 1 + classes * (words - 1)
    no_prior = "The prior has parameters too."
    shared = "All positions share one word table, so the length does not matter."
    return Question(
        f"""Multinomial naive Bayes has $K = {classes}$ classes and $V = {words}$ words. Every
        document has {length} tokens.""",
        Number(
            "The number of probabilities that it stores",
            stored,
            Wrong(classes * words, no_prior),
            Wrong(free, "That is the number of free parameters. The tables store every entry."),
            Wrong(classes + classes * words * length, shared),
            whole=True,
        ),
        Number(
            "The number of free parameters",
            free,
            Wrong(classes * (words - 1), no_prior),
            Wrong(stored - 1, "Each word table sums to 1, as well as the prior."),
            Wrong(classes - 1 + classes * (words - 1) * length, shared),
            whole=True,
        ),
        solution=rf"""The prior has {classes} entries, and each class has a table of {words}:
        ${classes} + {classes} \times {words} = {stored}$. Each of these {classes + 1} distributions
        sums to 1, which fixes one entry, so ${stored} - {classes + 1} = {free}$ are free.""",
    )


@problem("The prior that makes a tie", reread="nb-bayes-rule")
def tying_prior(draw):
    pos, neg = (F(n, 100) for n in draw.distinct(2, 1, 20))
    answer = neg / (pos + neg)
    return Question(
        rf"""There are two classes. A document has the likelihoods
        $P(x \mid \text{{pos}}) = {dec(pos)}$ and $P(x \mid \text{{neg}}) = {dec(neg)}$.""",
        Number(
            "The prior probability of pos at which the two posteriors are equal",
            answer,
            Wrong(F(1, 2), "With equal priors, the class with the higher likelihood wins."),
            Wrong(
                1 - answer, "That is the prior of neg. The lower likelihood needs the higher prior."
            ),
            Wrong(neg / pos, "Those are the prior odds. Turn them into a probability."),
        ),
        solution=rf"""The posteriors are equal when the joints are. With $\phi$ for the prior of
        pos, ${dec(pos)}\,\phi = {dec(neg)}\,(1 - \phi)$. So
        $\phi = {dec(neg)} \div {dec(pos + neg)} = {answer}$.""",
    )
