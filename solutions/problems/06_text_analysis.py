"""Problems for chapter 6."""

from fractions import Fraction as F
from math import isqrt, log, log2, prod

import numpy as np

from textbook_lib import NaiveBayes, probability
from textbook_lib.problems import Number, Question, Wrong, dec, plus, problem, table, times

WORDS = ["good", "fun", "dull"]


@problem("Log joints near −1000", reread="log-sum-exp")
def log_sum_exp(draw):
    shift, bits = draw.randint(1400, 1480), draw.randint(3, 5)
    sizes = draw.split(2**bits, 3)
    draw.require(min(sizes) > 1)
    scores = [log(size) - shift * log(2) for size in sizes]
    return Question(
        rf"""A long document has these log joints $z_k = \log P(x, k)$ with the three classes.
        $$z_1 = -{shift} \log 2 + \log {sizes[0]}$$
        $$z_2 = -{shift} \log 2 + \log {sizes[1]}$$
        $$z_3 = -{shift} \log 2 + \log {sizes[2]}$$""",
        Number(
            "The posterior probability of class 1",
            F(sizes[0], 2**bits),
            Wrong(
                scores[0] / sum(scores),
                "That normalises the logs. Shift them, exponentiate, and then normalise.",
                "posterior-from-log-joint",
            ),
        ),
        Number(
            r"The number $c$ for which $\log P(x) = c \log 2$",
            bits - shift,
            Wrong(bits, "Add back what you subtracted from the log joints."),
            Wrong(bits - log2(max(sizes)), "Add back the largest log joint, which you subtracted."),
            Wrong(
                log2(max(sizes)) - shift,
                "That is the largest joint alone. The marginal is the sum of all three.",
            ),
            whole=True,
        ),
        solution=rf"""Subtract the common term $-{shift} \log 2$ and exponentiate, to get
        ${plus(sizes)} = {2**bits}$. The shift cancels in the posterior, which is
        ${F(sizes[0], 2**bits)}$. The marginal needs it back:
        $$\log P(x) = -{shift} \log 2 + \log {2**bits} = {bits - shift} \log 2.$$""",
        library=lambda: [
            np.exp(probability.log_normalize(scores))[0],
            probability.logsumexp(scores) / log(2),
        ],
    )


@problem("A new prior", reread="prior-shift")
def prior_shift(draw):
    posterior, old, new = (draw.distribution(2) for _ in range(3))
    pos, neg = (posterior[k] * new[k] / old[k] for k in (0, 1))

    def share(factors):
        return posterior[0] * factors[0] / (posterior[0] * factors[0] + posterior[1] * factors[1])

    return Question(
        rf"""A spam filter with two classes was trained with the prior
        $P(\text{{spam}}) = {dec(old[0])}$. It gives a message
        $P(\text{{spam}} \mid x) = {dec(posterior[0])}$. In your inbox the likelihoods are the
        same, but the prior of spam is ${dec(new[0])}$.""",
        Number(
            "The posterior probability of spam in your inbox",
            pos / (pos + neg),
            Wrong(share(new), "The old prior is still inside the posterior. Divide it out."),
            Wrong(
                share([old[k] / new[k] for k in (0, 1)]),
                "Multiply by the new prior over the old, not the reverse.",
            ),
            Wrong(pos, "Correct the other class too, and then normalise."),
        ),
        solution=rf"""Multiply each posterior by the new prior over the old. Spam gets
        ${dec(posterior[0])} \times {dec(new[0])} \div {dec(old[0])} = {pos}$, and the other class
        ${dec(posterior[1])} \times {dec(new[1])} \div {dec(old[1])} = {neg}$. Normalising gives
        ${pos} \div {pos + neg} = {pos / (pos + neg)}$.""",
    )


@problem("Flipping a decision", reread="word-evidence")
def flipping(draw):
    prior, text, word = draw.randint(4, 10), draw.randint(11, 40), draw.randint(3, 5)
    draw.require(all(total % word for total in (text + prior, text, text - prior)))
    copies = (text + prior) // word + 1
    return Question(
        rf"""In naive Bayes with two classes, the prior log odds of pos against neg are
        $-{prior} \log 2$. The evidence of a review's words adds up to $-{text} \log 2$, and each
        copy of *superb* has the evidence $+{word} \log 2$.""",
        Number(
            "The fewest copies of *superb* that, added to the review, make pos the mode",
            copies,
            Wrong(text // word + 1, "The copies must outweigh the prior as well as the words."),
            Wrong(copies - 1, "With that many the log odds are still negative. Round up."),
            Wrong(
                (text - prior) // word + 1,
                "The prior's log odds are negative, so they count against pos.",
            ),
            whole=True,
        ),
        solution=rf"""With $c$ copies the log odds are $(-{prior} - {text} + {word}c) \log 2$.
        They are positive when $c > {F(text + prior, word)}$, and the least such whole number is
        {copies}.""",
    )


@problem("The marginal, per token", reread="marginal-probability")
def marginal(draw):
    prior, size = draw.distribution(2, draw.randint(3, 5)), draw.choice([5, 6, 8, 10])
    tables, (u, v) = [draw.distribution(3, size) for _ in "12"], draw.sample(range(3), 2)
    factors = [[prior[k], tables[k][u], tables[k][v]] for k in (0, 1)]
    joints = [prod(each) for each in factors]
    total = sum(joints)
    root = F(isqrt(total.numerator), isqrt(total.denominator))
    draw.require(root**2 == total)
    rows = [[f"${p}$" for p in (prior[k], *tables[k])] for k in (0, 1)]
    return Question(
        f"""Naive Bayes has this prior and these word tables.
        {table(["Class", "Prior", *WORDS], ["pos", *rows[0]], ["neg", *rows[1]])}
        The document $x$ is “{WORDS[u]} {WORDS[v]}”. Take its length as given.""",
        Number(
            "The marginal probability $P(x)$",
            total,
            Wrong(
                prod(sum(prior[k] * tables[k][w] for k in (0, 1)) for w in (u, v)),
                "Both tokens come from one class. Multiply within each class, and then add.",
            ),
            Wrong(max(joints), "That is the larger joint. The marginal adds both."),
        ),
        Number(
            r"The number $r$ for which the log marginal per token is $\log r$",
            root,
            Wrong(
                total / 2,
                "Take the logarithm first, and then divide by the length.",
                "marginal-per-token",
            ),
            Wrong(total, "That is for the whole document, not per token.", "marginal-per-token"),
        ),
        solution=rf"""Add the two joints:
        $$P(x) = {plus(map(times, factors))} = {total}.$$
        There are two tokens, and half a logarithm is the logarithm of a square root. So
        $1/2 \log {total} = \log {root}$.""",
        library=lambda: np.exp(
            NaiveBayes(0, prior={0: float(prior[0]), 1: float(prior[1])})
            .fit(np.float64(tables), [0, 1])
            .log_marginal([[int(w in (u, v)) for w in range(3)]])
            / [1, 2]
        ),
    )
