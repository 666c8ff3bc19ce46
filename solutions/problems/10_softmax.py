"""Problems for chapter 10."""

from fractions import Fraction as F
from math import exp, log, prod

import numpy as np
from scipy.special import logit

from textbook_lib import losses
from textbook_lib.problems import Number, Question, Wrong, dec, plus, problem, row, table, vec


@problem("Softmax and its loss", reread="softmax-function")
def softmax_loss(draw):
    shift, sizes, label = draw.randint(2, 9), draw.distinct(3, 2, 9), draw.randint(1, 3)
    p, z = [F(size, sum(sizes)) for size in sizes], [shift + log(size) for size in sizes]
    given = p[label - 1]
    return Question(
        rf"""Three classes have the scores $z_1 = {shift} + \log {sizes[0]}$,
        $z_2 = {shift} + \log {sizes[1]}$ and $z_3 = {shift} + \log {sizes[2]}$. The true class is
        {label}. Find the softmax probabilities and the cross-entropy loss.""",
        *row(
            ["$p_1$", "$p_2$", "$p_3$"],
            p,
            Wrong(
                [each / sum(z) for each in z],
                "Exponentiate the scores before dividing by the total.",
            ),
            Wrong(
                [1 / (1 + exp(-each)) for each in z],
                "Separate sigmoids do not sum to 1. The classes share one denominator.",
            ),
        ),
        Number(
            r"The number $r$ for which the loss is $\log r$",
            1 / given,
            Wrong(
                1 / prod(p), "Only the true class's probability enters the loss.", "cross-entropy"
            ),
            Wrong(
                given, r"The loss has a minus sign, and $-\log p = \log(1 / p)$.", "cross-entropy"
            ),
        ),
        solution=rf"""The common term {shift} cancels, and exponentiating the rest gives
        ${plus(sizes)} = {sum(sizes)}$. So $\mathbf p = {vec(p)}$. The loss is
        $-\log p_{label} = \log {1 / given}$.""",
        library=lambda: [*losses.softmax(z), np.exp(losses.multiclass_nll([z], [label - 1])[0])],
    )


@problem("The softmax gradient", reread="softmax-gradient")
def gradient(draw):
    p, f, (true, other) = draw.distribution(3), draw.randint(2, 5), draw.distinct(2, 1, 3)
    own, rival = (p[true - 1] - 1) * f, p[other - 1] * f
    sign = "The sign is reversed. The residual is the probability minus the bracket $[y = k]$."
    return Question(
        rf"""Softmax regression gives a document the probabilities
        $\mathbf p = {vec(map(dec, p))}$ for classes 1, 2 and 3. Its true class is {true}, and its
        feature $j$ is $f_j = {f}$. Find the derivative of its NLL with respect to each of these
        weights.""",
        Number(
            rf"$\beta_{{{true}j}}$",
            own,
            Wrong(-own, sign),
            Wrong(own / f, "That is the derivative at the score. Multiply it by the feature."),
        ),
        Number(
            rf"$\beta_{{{other}j}}$",
            rival,
            Wrong(0, "Every class is in the denominator, so every class has a gradient."),
            Wrong(rival - f, "Subtract 1 for the true class only."),
            Wrong(-rival, sign),
        ),
        solution=rf"""The derivative is $(p_k - [y = k])\,f_j$. For the true class that is
        $({dec(p[true - 1])} - 1) \times {f} = {dec(own)}$, and for class {other} it is
        ${dec(p[other - 1])} \times {f} = {dec(rival)}$.""",
        library=lambda: (
            f
            * losses.multiclass_nll_gradient([list(map(log, p))], [true - 1])[
                0, [true - 1, other - 1]
            ]
        ),
    )


@problem("Two classes give the sigmoid", reread="softmax-two-classes")
def as_sigmoid(draw):
    zero, one = ([draw.signed(1, 5) for _ in range(3)] for _ in "01")
    answer = [b - a for a, b in zip(zero, one, strict=True)]
    return Question(
        rf"""A softmax over two classes has these parameters.
        {table(["Class", "Weight of $f_1$", "Weight of $f_2$", "Bias"], [0, *zero], [1, *one])}
        Write the same model as $P(y = 1 \mid x) = \sigma(\beta_1 f_1 + \beta_2 f_2 + b)$.""",
        *row(
            [r"$\beta_1$", r"$\beta_2$", "$b$"],
            answer,
            Wrong(one, "Class 0 has a score too. Only the difference of the scores matters."),
            Wrong(
                [a + b for a, b in zip(zero, one, strict=True)],
                "Subtract the rows, and do not add them.",
            ),
            Wrong(
                [-each for each in answer],
                "That gives the probability of class 0. Subtract the other way.",
            ),
            whole=True,
        ),
        solution=rf"""Dividing above and below by $e^{{z_1}}$ turns the softmax into
        $\sigma(z_1 - z_0)$. So subtract the row of class 0 from that of class 1:
        $${vec(one)} - {vec(zero)} = {vec(answer)}.$$""",
        library=lambda: logit(losses.softmax(np.transpose([zero, one]))[:, 1]),
    )


@problem("Maximum entropy", reread="maximum-entropy")
def maximum_entropy(draw):
    classes, mass = draw.randint(5, 10), F(draw.randint(1, 9), 10)
    inside = draw.randint(2, classes - 2)
    first, last = mass / inside, (1 - mass) / (classes - inside)
    uniform = Wrong(F(1, classes), "The uniform distribution breaks the constraint.")
    return Question(
        f"""There are {classes} classes. All that is known is that the first {inside} have the total
        probability ${dec(mass)}$. Find the distribution of greatest entropy that agrees with
        this.""",
        Number(
            "The probability of the first class",
            first,
            uniform,
            Wrong(mass / classes, f"Only {inside} classes share that total."),
        ),
        Number(
            "The probability of the last class",
            last,
            uniform,
            Wrong((1 - mass) / classes, "Only the classes outside the group share the rest."),
        ),
        solution=rf"""Nothing tells the classes of a group apart, so entropy is greatest when they
        share its total evenly. The first {inside} get ${dec(mass)} \div {inside} = {first}$ each,
        and the others get ${dec(1 - mass)} \div {classes - inside} = {last}$.""",
    )
