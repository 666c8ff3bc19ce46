"""Problems for chapter 12."""

from fractions import Fraction as F
from math import atanh, hypot

import numpy as np

from textbook_lib import kernels, losses, optimization
from textbook_lib.problems import (
    Choice,
    Number,
    Question,
    Wrong,
    dec,
    plus,
    problem,
    table,
    times,
    vec,
)


def dot(first, second):
    return sum(a * b for a, b in zip(first, second, strict=True))


@problem("What does “near” mean?", reread="cosine-distance")
def nearest(draw):
    names, query = list("ABCD"), draw.distinct(2, 1, 3)
    points = [draw.integers(2, 0, 6) for _ in names]
    draw.require(all(map(any, points)) and query not in points)
    dots, lengths = [dot(query, p) for p in points], [dot(p, p) for p in points]
    angles = [F(d * d, length) for d, length in zip(dots, lengths, strict=True)]
    squares = [dot(query, query) - 2 * d + length for d, length in zip(dots, lengths, strict=True)]
    cosine, euclid = names[draw.best(angles)], names[draw.best([-s for s in squares])]
    farthest = "That is the farthest. The nearest has the smallest distance."
    return Question(
        f"""A new document has the count vector ${vec(query)}$. Find its nearest neighbour among
        these.
        {table(["Document", *names], ["Counts", *(f"${vec(p)}$" for p in points)])}""",
        Choice(
            "By cosine distance",
            names,
            cosine,
            Wrong(
                names[draw.best(dots)], "That has the largest dot product. Divide by the lengths."
            ),
            Wrong(names[draw.best([-a for a in angles])], farthest),
            Wrong(
                euclid,
                "That is nearest in a straight line. Cosine distance looks only at direction.",
            ),
        ),
        Choice(
            "By Euclidean distance",
            names,
            euclid,
            Wrong(
                cosine, "That is nearest in direction. Euclidean distance also depends on length."
            ),
            Wrong(names[draw.best(squares)], farthest),
        ),
        solution=f"""The new document's length is the same in every cosine, and no dot product is
        negative. So the largest cosine has the largest squared dot product over squared length.
        {
            table(
                ["Document", *names],
                ["Dot product", *dots],
                ["Squared length", *lengths],
                ["Squared dot product over it", *angles],
                ["Squared Euclidean distance", *squares],
            )
        }
        {cosine} is nearest by cosine, and {euclid} by Euclidean distance.""",
        library=lambda: [
            names[distances(np.array([query]), np.array(points)).argmin()]
            for distances in (kernels.cosine_distances, kernels.euclidean_distances)
        ],
    )


@problem("A kernel perceptron's score", reread="kernel-trick")
def kernel_score(draw):
    points, query = [draw.integers(2, 0, 2) for _ in range(3)], draw.integers(2, 1, 2)
    updates, signs = draw.integers(3, 1, 3), draw.sample([1, -1, draw.signed(1, 1)], 3)
    weights = [a * t for a, t in zip(updates, signs, strict=True)]
    bias, dots = sum(weights), [dot(p, query) for p in points]
    draw.require(len(set(map(tuple, points))) == 3)
    kernel = [(1 + d) ** 2 for d in dots]
    answer = dot(weights, kernel) + bias
    return Question(
        rf"""A kernel perceptron has $\kappa = (1 + \mathbf f \cdot \mathbf f')^2$, the bias
        $b = {bias}$ and these training documents.
        {
            table(
                ["Features", "Signed label $t$", "Updates $a_n$"],
                *([f"${vec(points[n])}$", signs[n], updates[n]] for n in range(3)),
            )
        }""",
        Number(
            f"The score $z$ of a document with the features ${vec(query)}$",
            answer,
            Wrong(dot(weights, [d**2 for d in dots]) + bias, "The kernel adds 1 before squaring."),
            Wrong(
                dot(updates, kernel) + bias,
                "Each term takes the sign of its label.",
                "dual-perceptron",
            ),
            Wrong(answer - bias, "Add the bias.", "dual-perceptron"),
            Wrong(
                dot(weights, [1 + d for d in dots]) ** 2 + bias,
                "Square inside each kernel, not the whole sum.",
            ),
            whole=True,
        ),
        solution=rf"""The dot products with the new document are ${vec(dots)}$, so the kernel's
        values are ${vec(kernel)}$. Weight each by $a_n t^{{(n)}}$, and add the bias:
        $$z = {plus([*map(times, zip(weights, kernel, strict=True)), bias])} = {answer}.$$""",
        library=lambda: (
            kernels.Kernel("polynomial", degree=2)(np.array([query]), np.array(points)) @ weights
            + bias
        ),
    )


@problem("The geometric margin", reread="maximum-margin")
def geometric_margin(draw):
    *sides, length = draw.choice([(3, 4, 5), (4, 3, 5), (6, 8, 10), (5, 12, 13), (12, 5, 13)])
    beta, bias = [sides[0], -sides[1]], draw.signed(1, 6)
    points = [draw.integers(2, 0, 4) for _ in range(3)]
    z = [dot(beta, p) + bias for p in points]
    draw.require(min(z) < 0 < max(z) and all(z) and len(set(z)) == 3)
    signs, least = [1 if score > 0 else -1 for score in z], min(map(abs, z))
    return Question(
        rf"""A linear classifier has $\boldsymbol\beta = {vec(beta)}$ and $b = {bias}$.
        {table(["Features", *(f"${vec(p)}$" for p in points)], ["Signed label $t$", *signs])}""",
        Number(
            "The least geometric margin of these three documents",
            F(least, length),
            Wrong(least, "That is $tz$. Divide by the length of the weights to get a distance."),
            Wrong(F(least, length**2), "Divide by the length of the weights, not by its square."),
            Wrong(least / hypot(length, bias), "The bias is no part of that length."),
            Wrong(
                F(2 * least, length),
                "That is the width of the whole band, on both sides of the boundary.",
            ),
        ),
        solution=rf"""The scores are ${vec(z)}$, so the margins $tz$ are ${vec(map(abs, z))}$. The
        weights have the length $\sqrt{{{sides[0]}^2 + {sides[1]}^2}} = {length}$, so the nearest
        document is ${F(least, length)}$ from the boundary.""",
    )


@problem("Backpropagation", reread="backpropagation")
def backpropagation(draw):
    h, f, true = F(draw.signed(1, 4), 5), draw.randint(2, 4), draw.randrange(3)
    p, beta = draw.distribution(3), [draw.signed(1, 3) for _ in range(3)]
    errors = [p[k] - (k == true) for k in range(3)]
    back, slope = dot(errors, beta), 1 - h**2
    wrong = [
        (h * (1 - h) * back, "That is the sigmoid's slope. The slope of tanh is $1 - h_j^2$."),
        (back, "The error passes back through tanh, so multiply by its slope."),
        (
            slope * errors[true] * beta[true],
            "The unit feeds every class's score. Sum over all of them.",
        ),
    ]
    return Question(
        rf"""A network has one hidden layer of tanh units and a softmax output. For one document,
        hidden unit $j$ has the output $h_j = {dec(h)}$, input feature $v$ is $f_v = {f}$, and the
        true class is {true + 1}.
        {
            table(
                ["Class $k$", 1, 2, 3], ["Probability $p_k$", *p], ["Weight from unit $j$", *beta]
            )
        }""",
        Number(
            "$g_j$, the derivative of the NLL at the input of unit $j$",
            slope * back,
            *(Wrong(value, hint) for value, hint in wrong),
        ),
        Number(
            "The derivative of the NLL with respect to the hidden weight $U_{jv}$",
            slope * back * f,
            *(Wrong(value * f, hint) for value, hint in wrong),
        ),
        solution=rf"""The derivatives at the scores are $e_k = p_k - [y = k]$, or
        ${vec(map(dec, errors))}$. They reach the unit through its weights:
        $${plus(times([dec(e), b]) for e, b in zip(errors, beta, strict=True))} = {dec(back)}.$$
        The slope of tanh is $1 - h_j^2 = {dec(slope)}$, so $g_j = {dec(slope * back)}$.
        Multiplying by $f_v = {f}$ gives ${dec(slope * back * f)}$.""",
        library=lambda: optimization.finite_differences(
            lambda move: losses.multiclass_nll(
                [
                    np.log(np.float64(p))
                    + np.multiply(beta, np.tanh(atanh(h) + move @ [1, f]) - float(h))
                ],
                [true],
            )[0],
            [0, 0],
        ),
    )
