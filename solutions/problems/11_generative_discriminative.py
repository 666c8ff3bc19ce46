"""Problems for chapter 11."""

from fractions import Fraction as F
from math import isqrt, log, sqrt

import numpy as np

from textbook_lib import evaluation, losses
from textbook_lib.problems import (
    Number,
    Question,
    Wrong,
    dec,
    plus,
    power,
    problem,
    table,
    times,
    vec,
)


def chance(odds):
    return odds / (1 + odds)


@problem("Copied features and a temperature", reread="duplicated-features")
def copies_and_temperature(draw):
    cooled, ratio = F(*draw.distinct(2, 1, 6)), F(*draw.distinct(2, 1, 6))
    copies, tau = draw.randint(2, 4), draw.randint(2, 3)
    odds = cooled**tau
    prior = odds / ratio**copies
    draw.require(prior != 1 and max(prior.numerator, prior.denominator) <= 100)
    return Question(
        rf"""Naive Bayes has two classes, with the prior odds ${prior}$ for pos against neg. A
        one-word review has the likelihood ratio ${ratio}$, also for pos against neg. By mistake
        every column of counts is recorded in {copies} copies, so the model takes the review for
        {copies} such words.""",
        Number(
            "The model's posterior probability of pos",
            chance(odds),
            Wrong(
                chance((prior * ratio) ** copies),
                "The features are copied, but the prior enters once.",
            ),
            Wrong(
                chance(prior * ratio * copies),
                "Each copy multiplies the odds, so their number is an exponent.",
            ),
        ),
        Number(
            rf"The same after scaling with the temperature $\tau = {tau}$",
            chance(cooled),
            Wrong(
                chance(prior * ratio ** (copies / tau)),
                "The temperature divides the whole score, the prior's part too.",
                "temperature-scaling",
            ),
            Wrong(
                chance(odds / tau),
                "The temperature divides the log odds, not the odds.",
                "temperature-scaling",
            ),
        ),
        solution=rf"""The odds are ${prior} \times {power(ratio, copies)} = {odds}$, so the
        probability is ${chance(odds)}$. Dividing the log odds by {tau} takes a root of the odds:
        $\sqrt[{tau}]{{{odds}}} = {cooled}$. That is the probability ${chance(cooled)}$.""",
        library=lambda: [
            np.exp(evaluation.apply_temperature([[0, log(prior) + copies * log(ratio)]], t))[0, 1]
            for t in (1, tau)
        ],
    )


@problem("Calibration error", reread="calibration-error")
def calibration(draw):
    sizes, confidence = [10 * n for n in draw.split(10, 3)], [F(n, 100) for n in (55, 75, 95)]
    accuracy = [F(draw.randint(low, low + 4), 10) for low in (4, 5, 6)]
    right = [int(n * a) for n, a in zip(sizes, accuracy, strict=True)]
    gaps = [a - c for a, c in zip(accuracy, confidence, strict=True)]
    signed = sum(n * gap for n, gap in zip(sizes, gaps, strict=True)) / 100
    answer = sum(n * abs(gap) for n, gap in zip(sizes, gaps, strict=True)) / 100
    draw.require(signed < 0)
    return Question(
        f"""A model's predictions for 100 documents fall into three bins.
        {
            table(
                ["Bin", 1, 2, 3],
                ["Documents", *sizes],
                ["Mean confidence", *confidence],
                ["Right predictions", *right],
            )
        }""",
        Number(
            "The expected calibration error",
            answer,
            Wrong(sum(map(abs, gaps)) / 3, "Weight each bin by its share of the documents."),
            Wrong(signed, "Take each gap's absolute value, so that gaps cannot cancel."),
            Wrong(
                -signed, "That is the overall gap, in which the bins' errors cancel. Go bin by bin."
            ),
        ),
        solution=rf"""The accuracies are ${vec(map(dec, accuracy))}$. Weight each one's distance
        from the confidence by the bin's share:
        $${plus(times([dec(F(n, 100)), dec(abs(g))]) for n, g in zip(sizes, gaps, strict=True))} =
        {dec(answer)}.$$""",
        library=lambda: [
            evaluation.calibration_error(
                [int(i < r) for n, r in zip(sizes, right, strict=True) for i in range(n)],
                np.log(np.repeat(np.float64([[1 - c, c] for c in confidence]), sizes, axis=0)),
                [0, 1],
            )
        ],
    )


@problem("Is the lead real?", reread="paired-comparison")
def paired_lead(draw):
    only_a, only_b = draw.distinct(2, 1, 32)
    square = 100 * (only_a + only_b) - (only_a - only_b) ** 2
    draw.require(isqrt(square) ** 2 == square)
    neither = draw.randint(3, 25)
    both = 100 - only_a - only_b - neither
    lead, error, variance = F(only_a - only_b, 100), F(isqrt(square), 1000), F(square, 100**2)
    a, b = F(both + only_a, 100), F(both + only_b, 100)
    return Question(
        rf"""Two models are tested on the same 100 documents.
        {
            table(
                ["Documents", "B is right", "B is wrong"],
                ["A is right", both, only_a],
                ["A is wrong", only_b, neither],
            )
        }
        Mark each document $+1$ if only A is right, $-1$ if only B is, and 0 otherwise. The standard
        error of a mean of 100 marks is $\sqrt{{s^2 / 100}}$, where $s^2$ is the mean of their
        squares minus the square of their mean.""",
        Number(
            "A's accuracy minus B's",
            lead,
            Wrong(
                F(only_a - only_b, only_a + only_b),
                "Divide by all the documents, not only the disagreements.",
            ),
        ),
        Number(
            "The standard error of that difference",
            error,
            Wrong(
                sqrt((a * (1 - a) + b * (1 - b)) / 100),
                "That treats the two accuracies as independent. Use the marks, which pair them.",
            ),
            Wrong(error**2, "That is the variance of the mean. Take its square root."),
        ),
        solution=rf"""The mean mark is $({only_a} - {only_b}) \div 100 = {dec(lead)}$. A square is
        1 where the models disagree, so $s^2 = {dec(F(only_a + only_b, 100))} -
        {power(dec(lead), 2)} = {dec(variance)}$.
        Then $s = {dec(10 * error)}$, and the standard error is a tenth of that, ${dec(error)}$.""",
        library=lambda: [
            (marks := np.repeat([1, -1, 0], [only_a, only_b, both + neither])).mean(),
            marks.std() / 10,
        ],
    )


@problem("The SVM's objective", reread="linear-svm")
def svm_objective(draw):
    beta, bias, l2 = [draw.signed(1, 2) for _ in "12"], draw.signed(1, 2), draw.fraction("1/2 2 3")
    margins = draw.sample(
        [F(-draw.randint(1, 4), 2), F(draw.randint(1, 3), 4), F(draw.randint(3, 6), 2)], 3
    )
    hinges, square = [max(0, 1 - m) for m in margins], beta[0] ** 2 + beta[1] ** 2
    penalty = l2 / 2 * square
    answer = sum(hinges) + penalty
    return Question(
        rf"""A linear SVM has $\boldsymbol\beta = {vec(beta)}$, $b = {bias}$ and
        $\lambda = {dec(l2)}$. Its three training documents have the margins
        $tz = {dec(margins[0])}$, ${dec(margins[1])}$ and ${dec(margins[2])}$.""",
        Number(
            "The objective $J$: the summed hinge loss plus the L2 penalty",
            answer,
            Wrong(
                penalty - min(margins),
                "That is the perceptron's loss. The hinge asks for a margin of 1.",
            ),
            Wrong(
                3 - sum(margins) + penalty, "A margin above 1 has a loss of 0, not a negative one."
            ),
            Wrong(
                answer + penalty,
                r"The penalty is $\frac\lambda2 \lVert \boldsymbol\beta \rVert^2$, with a half.",
            ),
            Wrong(answer + l2 / 2 * bias**2, "The bias is not penalised."),
        ),
        solution=rf"""The hinge losses $\max(0, 1 - tz)$ are
        ${plus(map(dec, hinges))} = {dec(sum(hinges))}$. The penalty is
        $\frac\lambda2 \lVert \boldsymbol\beta \rVert^2 = {dec(l2 / 2)} \times {square} =
        {dec(penalty)}$. So $J = {dec(answer)}$.""",
        library=lambda: [
            losses.hinge_loss(np.float64(margins), [1, 1, 1]).sum() + l2 / 2 * np.dot(beta, beta)
        ],
    )
