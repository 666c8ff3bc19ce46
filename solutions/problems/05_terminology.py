"""Problems for chapter 5."""

from fractions import Fraction as F
from math import factorial, log, prod

import numpy as np

from textbook_lib import BernoulliNaiveBayes, NaiveBayes, losses
from textbook_lib.problems import (
    Number,
    Question,
    Wrong,
    dec,
    power,
    problem,
    quote,
    table,
    times,
    vec,
)

WORDS = ["good", "fun", "dull"]


@problem("Evidence and posterior", reread="four-quantities")
def four_quantities(draw):
    prior, (pos, neg) = draw.distribution(2), [F(n, 100) for n in draw.distinct(2, 1, 12)]
    joint = prior[0] * pos
    evidence = joint + prior[1] * neg
    return Question(
        rf"""There are two classes, and $P(\text{{pos}}) = {dec(prior[0])}$. A document has
        $P(x \mid \text{{pos}}) = {dec(pos)}$ and $P(x \mid \text{{neg}}) = {dec(neg)}$.""",
        Number(
            "The evidence",
            evidence,
            Wrong(pos + neg, "Weight each likelihood by its prior before adding.", "evidence"),
        ),
        Number(
            "The posterior probability of pos",
            joint / evidence,
            Wrong(
                pos / (pos + neg),
                "That normalises the likelihoods, and leaves out the prior.",
                "posterior",
            ),
            Wrong(joint, "That is the joint. Divide it by the evidence.", "posterior"),
        ),
        solution=rf"""The evidence is the total of the joints:
        $$P(x) = {dec(prior[0])} \times {dec(pos)} + {dec(prior[1])} \times {dec(neg)} =
        {dec(evidence)}.$$
        The posterior of pos is its joint's share:
        ${dec(joint)} \div {dec(evidence)} = {joint / evidence}$.""",
    )


@problem("Revising the odds", reread="belief-revision")
def revising(draw):
    prior = draw.fraction("1/4 1/3 1/2 2/3 3/2 2 3")
    ratios = [draw.fraction("1/4 1/3 1/2 3/2 2 3 4 5") for _ in range(3)]
    odds, added = prior * prod(ratios), prior * sum(ratios)
    return Question(
        rf"""Naive Bayes has two classes, and the prior odds of pos against neg are ${prior}$. The
        three tokens of a document have the likelihood ratios ${ratios[0]}$, ${ratios[1]}$ and
        ${ratios[2]}$, each for pos against neg.""",
        Number(
            "The posterior probability of pos",
            odds / (1 + odds),
            Wrong(odds, "Those are the odds. Divide them by 1 plus the odds."),
            Wrong(added / (1 + added), "Likelihood ratios multiply. It is their logs that add."),
            Wrong(
                prior / (1 + prior) * prod(ratios),
                "A ratio multiplies the odds, not the probability.",
            ),
        ),
        solution=rf"""Each token multiplies the odds: ${times([prior, *ratios])} = {odds}$. The
        probability is ${odds} \div (1 + {odds}) = {odds / (1 + odds)}$.""",
        library=lambda: [losses.sigmoid(sum(map(log, [prior, *ratios])))],
    )


@problem("A Bernoulli likelihood", reread="bernoulli-naive-bayes")
def bernoulli(draw):
    documents, alpha = draw.randint(3, 6), draw.fraction("1/2 2")
    holding = draw.integers(3, 0, documents)
    twice, once, absent = draw.sample(range(3), 3)
    text = [WORDS[v] for v in (twice, once, twice)]
    rho, narrow = ([(alpha + m) / (n * alpha + documents) for m in holding] for n in (2, 3))
    answer = rho[twice] * rho[once] * (1 - rho[absent])
    return Question(
        rf"""The vocabulary has three words, and the class pos has {documents} training documents.
        {table(["Word", *WORDS], ["Documents of pos that contain it", *holding])}
        Bernoulli naive Bayes is trained with add-$\alpha$ smoothing and $\alpha = {alpha}$.""",
        Number(
            f"The likelihood of pos for the document {quote(text)}",
            answer,
            Wrong(rho[twice] * rho[once], r"An absent word gives a factor too, $1 - \rho_{kv}$."),
            Wrong(
                narrow[twice] * narrow[once] * (1 - narrow[absent]),
                r"A word is present or absent, so the denominator gains $2\alpha$, not $V\alpha$.",
                "bernoulli-estimate",
            ),
            Wrong(
                answer * rho[twice], "This model sees only whether a word occurs, not how often."
            ),
        ),
        solution=rf"""Each word has two outcomes, so
        $\rho_{{kv}} = (\alpha + M_{{kv}}) / (2\alpha + N_k)$, which gives ${vec(rho)}$. The
        document has *{text[0]}* and *{text[1]}*, and lacks *{WORDS[absent]}*. Its likelihood is
        $${rho[twice]} \times {rho[once]} \times \left(1 - {rho[absent]}\right) = {answer}.$$""",
        library=lambda: np.exp(
            BernoulliNaiveBayes(float(alpha))
            .fit([[int(n < m) for m in holding] for n in range(documents)], [0] * documents)
            .log_likelihood([[text.count(word) for word in WORDS]])[0]
        ),
    )


@problem("A sequence and its bag", reread="likelihood-from-counts")
def sequence_and_bag(draw):
    pi, counts = draw.distribution(3, draw.choice([4, 5, 6, 8, 10])), draw.integers(3, 0, 3)
    length, used = sum(counts), [(p, c) for p, c in zip(pi, counts, strict=True) if c]
    draw.require(3 <= length <= 5 and len(used) > 1)
    sequence = prod(p**c for p, c in used)
    orders = factorial(length) // prod(map(factorial, counts))
    return Question(
        f"""A class of multinomial naive Bayes has this word table, and a document has these counts.
        Take its length, {length}, as given.
        {table(["Word", *WORDS], ["Probability", *(f"${p}$" for p in pi)], ["Count", *counts])}""",
        Number(
            "The probability, in this class, of one particular sequence with these counts",
            sequence,
            Wrong(prod(p * c for p, c in used), "A count is an exponent, not a multiplier."),
        ),
        Number(
            "The probability, in this class, of getting these counts in any order",
            orders * sequence,
            Wrong(sequence, "That is one order. Multiply by the number of different orders."),
            Wrong(
                factorial(length) * sequence,
                "Swapping two copies of a word makes no new sequence. Divide by each count's "
                "factorial.",
            ),
        ),
        solution=rf"""One sequence has the probability
        ${times(power(p, c) for p, c in used)} = {sequence}$. The number of different orders is
        ${length}! \div ({times(f"{c}!" for _, c in used)}) = {orders}$. All are equally probable,
        so the bag has ${orders} \times {sequence} = {orders * sequence}$.""",
        library=lambda: [
            np.exp(NaiveBayes(0).fit([np.float64(pi)], [0]).log_likelihood([counts])[0, 0])
        ],
    )
