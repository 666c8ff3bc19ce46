import math

import numpy as np


def descent_path__recursive(gradient, start, step_size, steps):
    """Builds the path by recursion."""
    here = np.array(start, dtype=float)
    if steps == 0:
        return [here]
    return [here] + descent_path__recursive(
        gradient, here - step_size * gradient(here), step_size, steps - 1
    )


def descent_path__summed_slopes(gradient, start, step_size, steps):
    """Keeps the sum of the slopes so far, and fills a table."""
    table, total = np.tile(start * 1.0, (steps + 1, 1)), 0
    for i in range(steps):
        total = total + gradient(table[i])
        table[i + 1] -= step_size * total
    return table


def measure_gradient__mean_of_sides(function, point, h):
    """Averages the forward and backward differences."""
    here = function(point)
    return tuple(
        ((function(point + e) - here) / h + (here - function(point - e)) / h) / 2
        for e in h * np.eye(len(point))
    )


def measure_gradient__nudge_and_restore(function, point, h):
    """Nudges one float copy, and restores it."""
    x, out = point.astype(float), []
    for j, old in enumerate(point):
        x[j] = old - h
        low = function(x)
        x[j] = old + h
        out.append(0.5 * (function(x) - low) / h)
        x[j] = old
    return out


def nll_gradient__signed_loops(features, labels, weights, bias):
    """Differentiates the margin form, in plain loops."""
    gw, gb = [0.0] * len(weights), 0.0
    for row, y in zip(features.tolist(), labels):
        t = 1 if y else -1
        pull = -t / (1 + math.exp(t * (bias + sum(f * w for f, w in zip(row, weights)))))
        gw = [g + pull * f for g, f in zip(gw, row)]
        gb += pull
    return [gw, gb]


def nll_gradient__expected_minus_observed(features, labels, weights, bias):
    """Expected counts minus observed counts, with a constant feature."""
    x = np.c_[features, np.ones(len(labels))]
    g = (1 + np.tanh(x @ np.r_[weights, bias] / 2)) / 2 @ x - x[labels == 1].sum(axis=0)
    return g[:-1], g[-1]


def minibatch_step__decay_first(
    weights, bias, weight_slopes, bias_slope, step_size, l2, batch_size, n_documents
):
    """Weight decay, then the data step, on lists."""
    keep = 1 - step_size * l2 * batch_size / n_documents
    return [
        [keep * w - step_size * g for w, g in zip(weights, weight_slopes)],
        bias - step_size * bias_slope,
    ]


def minibatch_step__per_document(
    weights, bias, weight_slopes, bias_slope, step_size, l2, batch_size, n_documents
):
    """Adds each document's share of the penalty to one joint gradient."""
    g = np.append(weight_slopes, bias_slope).astype(float)
    for _ in range(batch_size):
        g[:-1] += l2 * weights / n_documents
    theta = np.append(weights, bias) - step_size * g
    return theta[:-1], theta[-1]


def l1_step__subtract_clip(weights, slopes, step_size, l1):
    """Subtracts the clipped weight."""
    moved = weights - step_size * slopes
    return moved - np.clip(moved, -step_size * l1, step_size * l1)


def l1_step__median(weights, slopes, step_size, l1):
    """Takes the middle of 0 and the two possible steps."""
    return tuple(
        sorted([w - step_size * (g + l1), 0, w - step_size * (g - l1)])[1]
        for w, g in zip(weights, slopes)
    )


def descent_path__running_total(gradient, start, step_size, steps):
    """Finds each point from the start and the total of all the gradients so far."""
    total = np.zeros(len(start))
    path = [tuple(start.tolist())]
    while len(path) <= steps:
        total = total + gradient(np.array(path[-1], dtype=float))
        path.append(tuple(start - step_size * total))
    return tuple(path)


def measure_gradient__mean_of_one_sided(function, point, h):
    """Averages the forward and the backward differences."""
    here = function(point.astype(float))

    def slope(j, move):
        moved = [float(x) + (move if i == j else 0) for i, x in enumerate(point)]
        return (function(np.array(moved)) - here) / move

    return tuple((slope(j, h) + slope(j, -h)) / 2 for j in range(len(point)))


def nll_gradient__signed_margins(features, labels, weights, bias):
    """Differentiates the loss in its signed-margin form, with plain loops."""
    pulls = []
    for row, y in zip(features, labels):
        t = 1 if y else -1
        pulls.append(-t / (1 + math.exp(t * (bias + sum(row * weights)))))
    return [[sum(p * f for p, f in zip(pulls, col)) for col in features.T], sum(pulls)]


def minibatch_step__decay_factor(
    weights, bias, weight_slopes, bias_slope, step_size, l2, batch_size, n_documents
):
    """Shrinks each old weight by a factor and then subtracts the NLL's step."""
    keep = (n_documents - step_size * l2 * batch_size) / n_documents
    return [
        [keep * w - step_size * g for w, g in zip(weights, weight_slopes)],
        bias - bias_slope * step_size,
    ]


def l1_step__median_of_three(weights, slopes, step_size, l1):
    """Takes the middle one of zero and the two possible penalised steps."""
    return [
        sorted([w - step_size * (g + l1), 0, w - step_size * (g - l1)])[1]
        for w, g in zip(weights, slopes)
    ]
