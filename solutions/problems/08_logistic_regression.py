"""Problems for chapter 8."""

from fractions import Fraction as F
from math import exp, log, log10

import numpy as np

from textbook_lib import NaiveBayes, Perceptron, losses
from textbook_lib.problems import Number, Question, Wrong, dec, power, problem, row, table


@problem("One epoch of the perceptron", reread="perceptron-rule")
def perceptron_epoch(draw):
    features, labels = [draw.integers(2, 0, 3) for _ in range(4)], draw.integers(4, 0, 1)
    draw.require(
        len(set(labels)) == 2 and len(set(map(tuple, features))) == 4 and all(map(any, features))
    )
    signs = [2 * y - 1 for y in labels]

    def epoch(targets, stale=False):
        weights, steps = [0, 0, 0], []
        for f, t in zip(features, targets, strict=True):
            z = 0 if stale else weights[0] * f[0] + weights[1] * f[1] + weights[2]
            if t * z <= 0:
                weights = [w + t * x for w, x in zip(weights, [*f, 1], strict=True)]
            steps.append([t, z, "yes" if t * z <= 0 else "no", *weights])
        return weights, steps

    weights, steps = epoch(signs)
    names = [r"$\beta_1$", r"$\beta_2$", "$b$"]
    return Question(
        f"""A perceptron starts with both weights and its bias at 0. It visits these documents once,
        from the top, and a score of 0 counts as a mistake. Give its parameters afterwards.
        {
            table(
                ["$f_1$", "$f_2$", "Label $y$"],
                *([*f, y] for f, y in zip(features, labels, strict=True)),
            )
        }""",
        *row(
            names[:2],
            weights[:2],
            Wrong([0, 0], r"A score of 0 counts as a mistake: the test is $tz \le 0$."),
            Wrong(epoch(labels)[0][:2], "The update uses the signed label $t = 2y - 1$, not $y$."),
            Wrong(
                epoch(signs, stale=True)[0][:2],
                "Score each document with the newest weights, and update only on a mistake.",
            ),
            whole=True,
        ),
        Number("$b$", weights[2], Wrong(0, "Each update also adds $t$ to the bias."), whole=True),
        solution=rf"""With $t = 2y - 1$, whenever $tz \le 0$ add $t\,\mathbf f$ to the weights and
        $t$ to the bias. Each row shows the parameters after one document.
        {table(["$t$", "$z$", "Update?", *names], *steps)}""",
        library=lambda: np.append(
            (model := Perceptron(1, shuffle=False).fit(features, labels)).linear_weights()[0][1],
            model.linear_weights()[1][1],
        ),
    )


@problem("From a score to a loss", reread="binary-nll")
def score_to_loss(draw):
    odds, label = F(*draw.distinct(2, 1, 15)), draw.randint(0, 1)
    p = odds / (1 + odds)
    given = p if label else 1 - p
    return Question(
        rf"""Logistic regression gives a document the score $z = \log {odds}$. Its true label is
        $y = {label}$.""",
        Number(
            r"$P(y = 1 \mid x)$",
            p,
            Wrong(
                1 - p,
                r"That is $\sigma(-z)$. The sigmoid has $e^{-z}$ below the line.",
                "sigmoid-function",
            ),
            Wrong(
                1 / (1 + exp(-log10(odds))),
                r"Here $\log$ is the natural logarithm, so $e^{\log m} = m$.",
                "sigmoid-function",
            ),
        ),
        Number(
            r"The number $r$ for which the document's NLL is $\log r$",
            1 / given,
            Wrong(
                1 / (1 - given),
                "The loss uses the probability of the true label, whichever class that is.",
            ),
            Wrong(given, r"The NLL has a minus sign, and $-\log p = \log(1 / p)$."),
        ),
        solution=rf"""Since $e^{{-z}} = {1 / odds}$, the sigmoid gives
        $p = 1 \div (1 + {1 / odds}) = {p}$. The true label has the probability
        ${"p" if label else "1 - p"} = {given}$, so the NLL is
        $-\log {given} = \log {1 / given}$.""",
        library=lambda: [
            losses.sigmoid(log(odds)),
            np.exp(losses.binary_nll([log(odds)], [label])[0]),
        ],
    )


@problem("What a weight does", reread="sigmoid-function")
def more_copies(draw):
    p, copies = F(draw.randint(1, 9), draw.choice([5, 8, 10, 12])), draw.randint(2, 3)
    factor = draw.fraction("1/3 1/2 2/3 3/2 2 3 4 5")
    draw.require(p < 1)
    start = p / (1 - p)
    odds, linear = start * factor**copies, start * factor * copies
    return Question(
        rf"""Logistic regression on word counts gives a document $P(y = 1 \mid x) = {p}$. The word
        *twist* has the weight $\log {factor}$. You add {copies} more copies of it.""",
        Number(
            r"The new $P(y = 1 \mid x)$",
            odds / (1 + odds),
            Wrong(p * factor**copies, "A weight multiplies the odds, not the probability."),
            Wrong(
                linear / (1 + linear),
                "Each copy multiplies the odds again, so the count is an exponent.",
            ),
            Wrong(odds, "Those are the odds. Turn them back into a probability."),
        ),
        solution=rf"""The odds start at ${p} \div {1 - p} = {start}$. Each copy adds
        $\log {factor}$ to the score, and so multiplies the odds by ${factor}$. They become
        ${start} \times {power(factor, copies)} = {odds}$, which is the probability
        ${odds / (1 + odds)}$.""",
        library=lambda: [losses.sigmoid(log(start) + copies * log(factor))],
    )


@problem("Naive Bayes as weights", reread="naive-bayes-is-linear")
def naive_bayes_weights(draw):
    weight, bias = draw.signed(1, 3), draw.signed(1, 3)
    ratio, odds, base = F(2) ** weight, F(2) ** bias, F(draw.randint(1, 9), 100)
    pi = [base * ratio.denominator, base * ratio.numerator]
    phi = [1 / (1 + odds), odds / (1 + odds)]
    no_log, swapped = (
        "That is the ratio itself. Take its logarithm.",
        "Class 1 goes above the line.",
    )
    return Question(
        rf"""Multinomial naive Bayes has two classes, with this prior and these entries for the
        word $v$.
        {
            table(
                ["Class", "Prior", "Probability of $v$"],
                *([k, f"${phi[k]}$", pi[k]] for k in (0, 1)),
            )
        }
        Its log odds of class 1 against class 0 are $b + \sum_u \beta_u c_u$, for word counts
        $c_u$.""",
        Number(
            r"The number $m$ for which $\beta_v = m \log 2$",
            weight,
            Wrong(ratio, no_log),
            Wrong(-weight, swapped),
            Wrong(
                pi[1] - pi[0],
                "Subtract the logarithms of the probabilities, not the probabilities.",
            ),
        ),
        Number(
            r"The number $n$ for which $b = n \log 2$",
            bias,
            Wrong(odds, no_log),
            Wrong(-bias, swapped),
            Wrong(phi[1] - phi[0], "Subtract the logarithms of the priors, not the priors."),
        ),
        solution=rf"""A weight is the logarithm of a ratio, with class 1 on top.
        $$\beta_v = \log({dec(pi[1])} \div {dec(pi[0])}) = \log {ratio} = {weight} \log 2$$
        $$b = \log\left({phi[1]} \div {phi[0]}\right) = \log {odds} = {bias} \log 2$$""",
        library=lambda: [
            np.diff(each, axis=0).flat[0] / log(2)
            for each in NaiveBayes(0, prior={0: float(phi[0]), 1: float(phi[1])})
            .fit(np.float64([[p, 1 - p] for p in pi]), [0, 1])
            .linear_weights()
        ],
    )
