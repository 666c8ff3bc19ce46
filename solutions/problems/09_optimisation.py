"""Problems for chapter 9."""

from fractions import Fraction as F
from math import log

import numpy as np

from textbook_lib import losses, optimization
from textbook_lib.models.logistic import LogisticObjective
from textbook_lib.problems import (
    Number,
    Question,
    Wrong,
    dec,
    par,
    plus,
    problem,
    row,
    table,
    times,
)


@problem("Two steps downhill", reread="gradient-descent")
def two_steps(draw):
    a, centre, start = draw.randint(2, 5), draw.randint(1, 5), draw.randint(-4, 9)
    eta = draw.fraction("1/20 1/10 1/5 1/4")
    shrink, gap = 1 - 2 * a * eta, start - centre
    draw.require(0 < abs(shrink) < 1)
    first, second = (centre + gap * shrink**n for n in (1, 2))
    return Question(
        rf"""Gradient descent minimises $J(\theta) = {a}(\theta - {centre})^2$. It starts at
        $\theta = {start}$, with the step size $\eta = {dec(eta)}$.""",
        Number(
            r"$\theta$ after two steps",
            second,
            Wrong(centre + gap * (2 - shrink) ** 2, "That climbs. Descent subtracts the slope."),
            Wrong(
                centre + gap * (1 - a * eta) ** 2, "The derivative of a square has a factor of 2."
            ),
            Wrong(2 * first - start, "Work out the slope afresh at the new point."),
        ),
        Number(
            "The step size below which descent converges, and above which it diverges",
            F(1, a),
            Wrong(
                F(2, a),
                f"The limit is 2 over the curvature, and the curvature is {2 * a}.",
                "step-size",
            ),
            Wrong(
                F(1, 2 * a),
                "That step lands on the minimum. Longer ones overshoot, but may still converge.",
                "step-size",
            ),
        ),
        solution=rf"""The slope is ${2 * a}(\theta - {centre})$. The steps lead to
        $${start} - {times([dec(eta), 2 * a * gap])} = {dec(first)},$$
        $${dec(first)} - {times([dec(eta), dec(2 * a * gap * shrink)])} = {dec(second)}.$$
        Each step multiplies the distance from {centre} by $1 - {2 * a}\eta$. The distance shrinks
        while that is above $-1$, that is, for $\eta < {F(1, a)}$.""",
        library=lambda: [
            optimization.gradient_descent(
                lambda x: a * (x[0] - centre) ** 2,
                lambda x: 2 * a * (x - centre),
                [start],
                step_size=float(eta),
                steps=2,
            ).point[0]
        ],
    )


@problem("One step of logistic regression", reread="l2-penalty")
def penalised_step(draw):
    beta, bias, f, y = (
        draw.signed(1, 2),
        draw.signed(1, 3),
        draw.distinct(2, 1, 4),
        draw.distinct(2, 0, 1),
    )
    eta, l2 = draw.fraction("1/10 1/5 1/2"), draw.fraction("1/2 2 3")
    sigma = {-2: F(1, 10), -1: F(3, 10), 0: F(1, 2), 1: F(7, 10), 2: F(9, 10)}
    z = [beta * x + bias for x in f]
    draw.require(all(score in sigma for score in z))
    residuals = [sigma[z[n]] - y[n] for n in (0, 1)]

    def step(r, weight_penalty=l2, bias_penalty=0):
        return [
            beta - eta * (r[0] * f[0] + r[1] * f[1] + weight_penalty * beta),
            bias - eta * (r[0] + r[1] + bias_penalty * bias),
        ]

    new = step(residuals)
    return Question(
        rf"""Logistic regression has one feature, with $\beta = {beta}$ and $b = {bias}$. Its
        objective is the NLL, summed over these two documents, plus $\frac\lambda2 \beta^2$.
        {table(["Feature $f$", "Label $y$"], *zip(f, y, strict=True))}
        Take one step of gradient descent with $\eta = {dec(eta)}$ and $\lambda = {dec(l2)}$. Use
        these rounded values of the sigmoid.
        {table(["$z$", *sigma], ["Sigmoid", *sigma.values()])}""",
        *row(
            [r"The new $\beta$", "The new $b$"],
            new,
            Wrong(
                step([-r for r in residuals]),
                "The residual is $p - y$, not $y - p$.",
                "nll-gradient",
            ),
            Wrong(
                step([r / 2 for r in residuals]),
                "The objective is a sum over documents, not a mean.",
            ),
            Wrong(step(residuals, bias_penalty=l2), "The bias is not penalised."),
            Wrong(
                step(residuals, 2 * l2), r"The slope of $\frac\lambda2 \beta^2$ is $\lambda\beta$."
            ),
            Wrong(
                step([-log(1 - abs(r)) for r in residuals]),
                "The gradient holds each document's residual, not its loss.",
                "gradient-meaning",
            ),
        ),
        solution=rf"""The scores are ${z[0]}$ and ${z[1]}$, so the residuals $\sigma(z) - y$ are
        ${dec(residuals[0])}$ and ${dec(residuals[1])}$. The slope in $\beta$ is
        $${plus(times([dec(residuals[n]), f[n]]) for n in (0, 1))} + {times([dec(l2), beta])} =
        {dec((beta - new[0]) / eta)}.$$
        The slope in $b$ is the sum of the residuals, ${dec(sum(residuals))}$. Subtract
        ${dec(eta)}$ times each slope, to get $\beta = {dec(new[0])}$ and $b = {dec(new[1])}$.""",
        library=lambda: (
            [beta, bias]
            - float(eta)
            * (
                LogisticObjective([[x] for x in f], y, float(l2)).gradient([beta, bias])
                + [f, [1, 1]]
                @ (np.float64([sigma[s] for s in z]) - losses.sigmoid(z))  # the rounding
            )
        ),
    )


@problem("A central difference", reread="gradient-check")
def central_difference(draw):
    a, b, point, h = (
        draw.randint(2, 4),
        draw.signed(2, 6),
        draw.signed(1, 3),
        draw.fraction("1/2 1 2"),
    )

    def cubic(theta):
        return a * theta**3 + b * theta

    above, below, slope = cubic(point + h), cubic(point - h), 3 * a * point**2 + b
    answer = (above - below) / (2 * h)
    return Question(
        rf"""Let $J(\theta) = {a}\theta^3 {b:+}\theta$. Estimate its slope at $\theta = {point}$
        by a central difference, with the nudge $h = {dec(h)}$ to each side.""",
        Number(
            "The estimate",
            answer,
            Wrong(2 * answer, "The two points are $2h$ apart."),
            Wrong(
                (above - cubic(point)) / h,
                "That is one-sided. A central difference nudges both ways.",
            ),
            Wrong(
                slope,
                "That is the exact slope. With so large a nudge, the estimate differs from it.",
            ),
        ),
        solution=rf"""$J({dec(point + h)}) = {dec(above)}$ and
        $J({dec(point - h)}) = {dec(below)}$, so the estimate is
        $({dec(above)} - {par(dec(below))}) \div {2 * h} = {dec(answer)}$. The exact slope is
        ${slope}$, and the error ${a}h^2$ vanishes quickly as $h$ shrinks.""",
        library=lambda: optimization.finite_differences(lambda x: cubic(x[0]), [point], float(h)),
    )


@problem("A minibatch's gradient", reread="sgd")
def minibatch(draw):
    documents, l2, beta = draw.choice([12, 15, 30, 60]), draw.randint(2, 6), draw.signed(1, 3)
    residuals, f = [F(draw.signed(1, 9), 10) for _ in range(3)], draw.integers(3, 1, 3)
    data = sum(r * x for r, x in zip(residuals, f, strict=True))
    penalty = F(3, documents) * l2 * beta
    return Question(
        rf"""The objective is the NLL summed over $N = {documents}$ documents, plus
        $\frac\lambda2 \lVert \boldsymbol\beta \rVert^2$ with $\lambda = {l2}$. At fixed weights,
        the gradients of one epoch's minibatches must add up to the objective's gradient. Each takes
        a share of the penalty in proportion to its size. Here is a minibatch of three, and
        $\beta_j = {beta}$.
        {table(["Document", 1, 2, 3], ["Residual $p - y$", *residuals], ["Feature $f_j$", *f])}""",
        Number(
            "Entry $j$ of this minibatch's gradient",
            data + penalty,
            Wrong(data + l2 * beta, "A minibatch carries only its share, $B / N$, of the penalty."),
            Wrong(
                data + penalty / 3,
                "That is one document's share of the penalty. The batch has three.",
            ),
            Wrong(data / 3 + penalty, "The documents' terms are summed, not averaged."),
        ),
        solution=rf"""The documents give
        ${plus(times([dec(r), x]) for r, x in zip(residuals, f, strict=True))} = {dec(data)}$. The
        batch's share of the penalty gives $3/{documents} \times {times([l2, beta])} =
        {dec(penalty)}$. The total
        is ${dec(data + penalty)}$.""",
    )
