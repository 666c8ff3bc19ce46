"""Problems for chapter 13."""

from fractions import Fraction as F
from math import prod

import numpy as np

from textbook_lib import NaiveBayes, probability
from textbook_lib.problems import (
    Number,
    Question,
    Wrong,
    dec,
    par,
    plus,
    power,
    problem,
    quote,
    table,
    times,
)

WORDS = ["good", "dull"]


@problem("The E step", reread="e-step")
def e_step(draw):
    prior, tables = (
        draw.distribution(2),
        [draw.distribution(2, draw.choice([4, 5, 10])) for _ in "12"],
    )
    text = draw.sample([0, 1, draw.randrange(2)], 3)
    factors = [[prior[k], *(tables[k][v] for v in text)] for k in (0, 1)]
    joints, likelihoods = [prod(each) for each in factors], [prod(each[1:]) for each in factors]
    answer = joints[0] / sum(joints)
    return Question(
        f"""EM has reached this prior and these word tables.
        {
            table(
                ["Class", "Prior", *WORDS],
                ["pos", prior[0], *tables[0]],
                ["neg", prior[1], *tables[1]],
            )
        }""",
        Number(
            f"The responsibility of pos for the unlabelled document "
            f"{quote(WORDS[v] for v in text)}",
            answer,
            Wrong(
                1 - draw.best(joints),
                "The E step shares a document out. It does not choose one class.",
            ),
            Wrong(
                likelihoods[0] / sum(likelihoods),
                "A responsibility is a posterior, so it includes the prior.",
            ),
            Wrong(joints[0], "That is the joint. A document's responsibilities sum to 1."),
        ),
        solution=rf"""A responsibility is a posterior. The joints are
        $$P(x, \text{{pos}}) = {times(map(dec, factors[0]))} = {joints[0]},$$
        $$P(x, \text{{neg}}) = {times(map(dec, factors[1]))} = {joints[1]}.$$
        The first is ${answer}$ of their total.""",
        library=lambda: (
            NaiveBayes(0, prior={0: float(prior[0]), 1: float(prior[1])})
            .fit(np.float64(tables), [0, 1])
            .predict_proba([[text.count(0), text.count(1)]])[:, 0]
        ),
    )


@problem("The M step", reread="m-step")
def m_step(draw):
    counts, alpha = [draw.integers(2, 0, 4) for _ in range(4)], draw.fraction("1/2 2")
    r = [1, 0, *(F(n, 4) for n in draw.integers(2, 1, 3))]
    draw.require(all(map(any, counts)))

    def expected(shares, rows=counts):
        return [sum(share * c[v] for share, c in zip(shares, rows, strict=True)) for v in (0, 1)]

    def smoothed(good, dull):
        return (alpha + good) / (2 * alpha + good + dull)

    documents, (good, dull) = sum(r), expected(r)
    kinds = ["labelled pos", "labelled neg", "unlabelled", "unlabelled"]
    omitted = "The labelled documents count too, each wholly for its own class."
    return Question(
        rf"""The vocabulary has two words, and an E step has given these responsibilities. Do the
        M step, smoothing the word tables with $\alpha = {alpha}$.
        {
            table(
                ["Document", "Count of *good*", "Count of *dull*", "Responsibility of pos"],
                *([kinds[n], *counts[n], r[n] if n > 1 else ""] for n in range(4)),
            )
        }""",
        Number(
            r"The new prior $\phi_\text{pos}$",
            documents / 4,
            Wrong((documents - 1) / 2, omitted),
            Wrong(
                (alpha + documents) / (2 * alpha + 4),
                "Only the word tables are smoothed, not the prior.",
            ),
        ),
        Number(
            r"The new $\pi_\text{pos,good}$",
            smoothed(good, dull),
            Wrong(smoothed(*expected([0, *r[1:]])), omitted),
            Wrong(
                smoothed(*expected(r, [[min(c, 1) for c in each] for each in counts])),
                "Multiply each responsibility by the word's count in that document.",
            ),
            Wrong(
                (alpha + good) / (2 * alpha + documents),
                "Divide by the expected tokens $T_k$, not documents $N_k$.",
            ),
        ),
        solution=rf"""A labelled document has the responsibility 1 for its own class. So pos expects
        $N_k = {plus(map(dec, r))} = {dec(documents)}$ of the 4 documents, and
        $\phi_\text{{pos}} = {documents / 4}$. Its expected count of *good* is
        $${plus(times([dec(r[n]), counts[n][0]]) for n in (0, 2, 3))} = {dec(good)},$$
        and that of *dull* is ${dec(dull)}$. So
        $$\pi_\text{{pos,good}} = \frac{{{dec(alpha)} + {dec(good)}}}{{2 \times {dec(alpha)} +
            {dec(good + dull)}}} = {smoothed(good, dull)}.$$""",
        library=lambda: [
            np.float64(r).mean(),
            probability.smooth(np.float64(r) @ counts, float(alpha))[0],
        ],
    )


@problem("Weighting the unlabelled documents", reread="em-weight")
def weighted_prior(draw):
    (pos, neg), unlabelled = draw.distinct(2, 1, 6), draw.choice([20, 40, 60, 100])
    shared, omega = 5 * draw.randint(1, unlabelled // 5 - 1), draw.fraction("1/10 1/5 1/4 1/2")
    top, bottom = pos + omega * shared, pos + neg + omega * unlabelled
    return Question(
        rf"""The labelled documents are {pos} pos and {neg} neg. There are also {unlabelled}
        unlabelled ones, whose responsibilities for pos add up to {shared}. Each unlabelled
        document has the weight $\omega = {dec(omega)}$.""",
        Number(
            r"The prior $\phi_\text{pos}$ after the M step, with no smoothing",
            top / bottom,
            Wrong(
                top / (pos + neg + unlabelled),
                "The total must be weighted too, or the prior will not sum to 1.",
            ),
            Wrong(
                F(pos + shared, pos + neg + unlabelled),
                "That gives all documents the same weight. Only the unlabelled ones are weighted "
                "down.",
            ),
        ),
        solution=rf"""Weight the unlabelled documents above the line and below it:
        $$\phi_\text{{pos}} = \frac{{{pos} + {dec(omega)} \times {shared}}}{{{pos + neg} +
            {dec(omega)} \times {unlabelled}}} = {top / bottom}.$$""",
    )


@problem("The lower bound and its gap", reread="em-lower-bound")
def lower_bound(draw):
    # Minus the logarithms, in units of log 2, of the marginal, the posterior and the trial shares.
    marginal, posterior = draw.randint(2, 5), draw.sample([1, 2, 3, 3], 4)
    trial = draw.sample(draw.choice([[1, 2, 3, 3], [2, 2, 2, 2]]), 4)
    r, joint = [F(1, 2**n) for n in trial], [marginal + n for n in posterior]
    bound = sum(r[k] * (trial[k] - joint[k]) for k in range(4))
    gap = -marginal - bound
    return Question(
        rf"""An unlabelled document has these joint probabilities with four classes. It is shared
        out by the trial shares $r_k$, which give a lower bound on $\log P(x)$.
        {
            table(
                ["Class $k$", 1, 2, 3, 4],
                ["$P(x, k)$", *(f"${power(2, -n)}$" for n in joint)],
                ["$r_k$", *(f"${s}$" for s in r)],
            )
        }""",
        Number(
            r"The number $c$ for which the bound is $c \log 2$",
            bound,
            Wrong(
                -sum(r[k] * joint[k] for k in range(4)),
                r"The bound also has the term $-\sum_k r_k \log r_k$.",
            ),
        ),
        Number(
            r"The number $g$ for which $\log P(x)$ minus the bound is $g \log 2$",
            gap,
            Wrong(
                sum(F(trial[k] - posterior[k], 2 ** posterior[k]) for k in range(4)),
                "The gap weights each log ratio by the trial share, not by the posterior.",
            ),
            Wrong(-gap, "The bound lies below the log marginal, so the gap cannot be negative."),
        ),
        solution=rf"""The bound is $\sum_k r_k \log\big(P(x, k) / r_k\big)$. In units of $\log 2$
        it is
        $${plus(times([r[k], trial[k] - joint[k]]) for k in range(4))} = {bound}.$$
        The joints add up to ${power(2, -marginal)}$, so the gap is
        $-{marginal} - {par(bound)} = {gap}$. It would be 0 if the shares were the posterior.""",
    )
