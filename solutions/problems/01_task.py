"""Problems for chapter 1."""

from fractions import Fraction as F
from itertools import product

import numpy as np
from scipy.optimize import brentq

from textbook_lib import BagOfWords, decisions
from textbook_lib.problems import Number, Question, Wrong, dec, plus, problem, quote, table, times


@problem("The least expected loss", reread="task-expected-loss")
def least_loss(draw):
    levels, counts = range(1, 6), [n - 1 for n in draw.split(25, 5)]  # in twentieths
    totals = [sum(counts[k - 1] * abs(k - d) for k in levels) for d in levels]
    best, mode = draw.best([-total for total in totals]) + 1, draw.best(counts) + 1
    mean = sum(k * counts[k - 1] for k in levels) / 20
    draw.require(mean % 1 != 0.5 and len({best, mode, round(mean)}) == 3)
    p, risk = [F(n, 20) for n in counts], {d: F(totals[d - 1], 20) for d in levels}
    not_mode = "That belongs to the mode, which is best only when all errors cost the same."
    not_mean = "That belongs to the level nearest the mean, which suits a squared distance."
    return Question(
        rf"""A model gives a review $x$ this distribution over five levels of sentiment.
        {table(["Level", *levels], ["Probability", *p])}
        Deciding on level $d$ when the truth is $k$ costs $L(k, d) = |k - d|$.""",
        Number(
            "The decision of least expected loss",
            best,
            Wrong(mode, not_mode, "task-zero-one-loss"),
            Wrong(round(mean), not_mean),
            whole=True,
        ),
        Number(
            "Its expected loss",
            risk[best],
            Wrong(risk[mode], not_mode, "task-zero-one-loss"),
            Wrong(risk[round(mean)], not_mean),
            Wrong(
                sum(abs(k - best) for k in levels), "Weight each loss by its level's probability."
            ),
        ),
        solution=rf"""Weight each distance by its probability. For $d = {best}$,
        $$R = {plus(times([dec(p[k - 1]), abs(k - best)]) for k in levels if k != best)}.$$
        The same sum for every decision gives
        {table(["Decision", *levels], ["Expected loss", *risk.values()])}
        The least is ${dec(risk[best])}$, at level {best}, although the mode is {mode}.""",
        library=lambda: [
            decisions.least_expected_loss(np.float64(p), decisions.distance_loss(5), levels),
            decisions.expected_loss(np.float64(p), decisions.distance_loss(5)).min(),
        ],
    )


@problem("A threshold from two costs", reread="task-thresholds")
def threshold(draw):
    alarm, miss = draw.distinct(2, 1, 20)
    answer = F(alarm, alarm + miss)
    return Question(
        rf"""Discarding a genuine message costs {alarm}, and delivering a spam costs {miss}. Right
        decisions cost nothing. Let $p = P(\text{{spam}} \mid x)$. The filter that minimises
        expected loss discards a message when $p$ is above a threshold.""",
        Number(
            "The threshold",
            answer,
            Wrong(1 - answer, "The costs are swapped. A dearer false alarm raises the threshold."),
            Wrong(F(1, 2), "One half is the threshold only when the two errors cost the same."),
            Wrong(F(alarm, miss), "That is the threshold on the odds $p / (1 - p)$, not on $p$."),
        ),
        solution=rf"""Discarding has expected loss ${alarm}(1 - p)$, and delivering has
        ${miss} \times p$. Discarding is better when ${alarm} < ({alarm} + {miss})\,p$, that is,
        when $p > {answer}$.""",
        library=lambda: [
            brentq(
                lambda p: decisions.expected_loss([1 - p, p], [[0, alarm], [miss, 0]]) @ [1, -1],
                0,
                1,
            )
        ],
    )


@problem("When to ask", reread="task-thresholds")
def asking(draw):
    (alarm, miss), ask = draw.distinct(2, 3, 16), draw.randint(1, 4)
    low, high = F(ask, miss), 1 - F(ask, alarm)
    draw.require(low < high)
    loss = [[0, alarm, ask], [miss, 0, ask]]
    mirror = "The range is symmetric about one half only when the two errors cost the same."
    return Question(
        rf"""A mail filter has three decisions, with these costs.
        {
            table(
                ["True class", "Deliver", "Discard", "Ask"],
                ["genuine", *loss[0]],
                ["spam", *loss[1]],
            )
        }
        For which values of $p = P(\text{{spam}} \mid x)$ does asking have the least expected
        loss?""",
        Number(
            "The lower end of the range",
            low,
            Wrong(1 - high, f"That is 1 minus the upper end. {mirror}"),
        ),
        Number(
            "The upper end of the range",
            high,
            Wrong(1 - low, f"That is 1 minus the lower end. {mirror}"),
            Wrong(1 - high, "That is the bound on $1 - p$. Turn it into a bound on $p$."),
        ),
        solution=rf"""The expected losses are ${miss}p$ for delivering, ${alarm}(1 - p)$ for
        discarding and ${ask}$ for asking. Asking beats delivering when $p > {low}$. It beats
        discarding when $1 - p > {1 - high}$, that is, when $p < {high}$.""",
        library=lambda: [
            brentq(lambda p, pair=pair: decisions.expected_loss([1 - p, p], loss) @ pair, 0, 1)
            for pair in ([1, 0, -1], [0, 1, -1])
        ],
    )


@problem("Tokens, words and documents", reread="task-documents")
def counting_documents(draw):
    first, second = (draw.text(["good", "bad", "fun", "dull", "very", "not"], 3, 5) for _ in "12")
    tokens, words, length = len(first + second), sorted({*first, *second}), draw.randint(2, 4)
    size = len(words)
    return Question(
        f"""A corpus has two documents, {quote(first)} and {quote(second)}. The vocabulary is the
        set of words that occur in them.""",
        Number(
            "The number of tokens in the corpus",
            tokens,
            Wrong(size, "That counts each word once. Every occurrence is a token."),
            whole=True,
        ),
        Number(
            "The size $V$ of the vocabulary",
            size,
            Wrong(tokens, "That counts tokens. The vocabulary holds each word once."),
            whole=True,
        ),
        Number(
            f"The number of possible documents of exactly {length} tokens",
            size**length,
            Wrong(
                tokens**length, "Each position takes one of the $V$ words, not one of the tokens."
            ),
            Wrong(length**size, "The base and the exponent are swapped.", "task-all-documents"),
            Wrong(
                size * length, "Each position multiplies the number by $V$.", "task-all-documents"
            ),
            whole=True,
        ),
        solution=f"""There are ${len(first)} + {len(second)} = {tokens}$ tokens. The different words
        are *{", ".join(words)}*, so $V = {size}$. Each of {length} positions can hold any of
        them, which makes ${size}^{length} = {size**length}$ documents.""",
        library=lambda: [
            (counts := BagOfWords().fit_transform([first, second])).sum(),
            counts.shape[1],
            len(list(product(words, repeat=length))),
        ],
    )
