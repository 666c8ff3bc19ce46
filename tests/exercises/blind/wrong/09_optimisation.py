import math

import numpy as np


def sig(z):
    return 1 / (1 + np.exp(-z))


def descent_path__same_array(gradient, start, step_size, steps):
    """Appends one array that is updated in place, so all later points equal the last."""
    point = start.astype(float)
    path = [start]
    for _ in range(steps):
        point -= step_size * gradient(point)
        path.append(point)
    return path


def descent_path__gradient_at_start(gradient, start, step_size, steps):
    """Computes the gradient once, and walks in a straight line."""
    g = gradient(start)
    return [start - i * step_size * g for i in range(steps + 1)]


def descent_path__one_coordinate_at_a_time(gradient, start, step_size, steps):
    """Recomputes the gradient after each coordinate rather than moving all at once."""
    point = np.array(start, dtype=float)
    path = [point.copy()]
    for _ in range(steps):
        for j in range(len(point)):
            point[j] = point[j] - step_size * gradient(point)[j]
        path.append(point.copy())
    return path


def measure_gradient__integer_copy(function, point, h):
    """Nudges copies of a whole-number array, which truncates the nudge."""
    result = []
    for j in range(len(point)):
        up, down = point.copy(), point.copy()
        up[j] += h
        down[j] -= h
        result.append((function(up) - function(down)) / (2 * h))
    return result


def measure_gradient__half_nudges(function, point, h):
    """Takes h as the whole width, nudging by h / 2 each way."""
    return [(function(point + e / 2) - function(point - e / 2)) / h for e in h * np.eye(len(point))]


def measure_gradient__parameter_alone(function, point, h):
    """Passes each parameter on its own to the function, dropping the others."""
    return np.array([function(np.array([x + h])) - function(np.array([x - h])) for x in point]) / (
        2 * h
    )


def nll_gradient__extra_sigmoid_slope(features, labels, weights, bias):
    """Multiplies the residual by the sigmoid's derivative, as for squared error."""
    p = sig(features @ weights + bias)
    delta = (p - labels) * p * (1 - p)
    return features.T @ delta, delta.sum()


def nll_gradient__likelihood_sign(features, labels, weights, bias):
    """Uses y - p, the gradient of the log likelihood rather than of the NLL."""
    gw, gb = np.zeros(len(weights)), 0
    for x, y in zip(features, labels):
        error = y - sig(np.dot(x, weights) + bias)
        gw += error * x
        gb += error
    return gw, gb


def nll_gradient__hard_predictions(features, labels, weights, bias):
    """Uses the predicted label in place of the probability in the residual."""
    predicted = (sig(features @ weights + bias) > 0.5).astype(int)
    return (predicted - labels) @ features, np.sum(predicted - labels)


def minibatch_step__scales_data_up(
    weights, bias, weight_slopes, bias_slope, step_size, l2, batch_size, n_documents
):
    """Scales the data gradient up by N / B rather than the penalty down, so steps are too long."""
    scale = n_documents / batch_size
    return weights - step_size * (
        scale * weight_slopes + l2 * weights
    ), bias - step_size * scale * bias_slope


def minibatch_step__decay_afterwards(
    weights, bias, weight_slopes, bias_slope, step_size, l2, batch_size, n_documents
):
    """Applies the penalty to the already updated weights."""
    moved = weights - step_size * weight_slopes
    moved = moved - step_size * l2 * batch_size / n_documents * moved
    return moved, bias - step_size * bias_slope


def minibatch_step__whole_batches(
    weights, bias, weight_slopes, bias_slope, step_size, l2, batch_size, n_documents
):
    """Shares the penalty among N // B batches, which is wrong when B does not divide N."""
    n_batches = n_documents // batch_size
    new_weights = weights - step_size * (weight_slopes + l2 / n_batches * weights)
    return new_weights, bias - step_size * bias_slope


def l1_step__old_sign(weights, slopes, step_size, l1):
    """Takes the penalty's slope at the old weights, not after the first move."""
    moved = weights - step_size * slopes
    new = moved - step_size * l1 * np.sign(weights)
    new[new * moved < 0] = 0
    return new


def l1_step__hard_threshold(weights, slopes, step_size, l1):
    """Zeroes the small weights but does not shrink the others."""
    moved = weights - step_size * slopes
    return np.where(np.abs(moved) <= step_size * l1, 0, moved)


def l1_step__first_move_stops_too(weights, slopes, step_size, l1):
    """Stops a weight at 0 even when it is the NLL move that carries it across."""
    out = []
    for w, g in zip(weights, slopes):
        v = w - step_size * g
        v = max(0, v - step_size * l1) if v > 0 else min(0, v + step_size * l1)
        out.append(0.0 if v * w < 0 else v)
    return out


def descent_path__same_array_appended(gradient, start, step_size, steps):
    """Appends one array that it keeps changing, so all later points equal the last."""
    point = start.astype(float)
    path = [point.copy()]
    for _ in range(steps):
        point -= step_size * gradient(point)
        path.append(point)
    return path


def descent_path__coordinate_at_a_time(gradient, start, step_size, steps):
    """Recomputes the gradient after moving each parameter, not once per step."""
    path = [np.array(start, dtype=float)]
    for _ in range(steps):
        new = path[-1].copy()
        for j in range(len(new)):
            new[j] -= step_size * gradient(new)[j]
        path.append(new)
    return path


def measure_gradient__one_parameter_alone(function, point, h):
    """Passes only the nudged parameter to the function, dropping all the others."""
    return [(function(np.array([x + h])) - function(np.array([x - h]))) / (2 * h) for x in point]


def measure_gradient__nudge_not_undone(function, point, h):
    """Leaves each parameter nudged down while it measures the later ones."""
    x = point.astype(float)
    slopes = []
    for j in range(len(x)):
        x[j] += h
        up = function(x)
        x[j] -= 2 * h
        slopes.append((up - function(x)) / (2 * h))
    return np.array(slopes)


def nll_gradient__extra_sigmoid_slope_too(features, labels, weights, bias):
    """Multiplies the residual by p(1 - p), as for squared error."""
    p = 1 / (1 + np.exp(-(features @ weights + bias)))
    delta = (p - labels) * p * (1 - p)
    return features.T @ delta, delta.sum()


def nll_gradient__presence_not_count(features, labels, weights, bias):
    """Adds the residual once for each feature present, ignoring the feature's value."""
    slopes, bias_slope = [0.0] * len(weights), 0.0
    for row, y in zip(features, labels):
        error = 1 / (1 + math.exp(-(row @ weights + bias))) - y
        bias_slope += error
        for j, count in enumerate(row):
            if count != 0:
                slopes[j] += error
    return slopes, bias_slope


def minibatch_step__whole_number_of_batches(
    weights, bias, weight_slopes, bias_slope, step_size, l2, batch_size, n_documents
):
    """Shares the penalty among a rounded-up number of batches, not by batch size."""
    n_batches = math.ceil(n_documents / batch_size)
    return weights - step_size * (
        weight_slopes + l2 / n_batches * weights
    ), bias - step_size * bias_slope


def minibatch_step__bias_still_penalised(
    weights, bias, weight_slopes, bias_slope, step_size, l2, batch_size, n_documents
):
    """Mends the sign and the strength, but still penalises the bias."""
    strength = l2 * batch_size / n_documents
    new_weights = weights - step_size * (weight_slopes + strength * weights)
    new_bias = bias - step_size * (bias_slope + strength * bias)
    return new_weights, new_bias


def l1_step__sign_of_old_weight(weights, slopes, step_size, l1):
    """Takes the penalty's direction from the weight before the first move."""
    moved = weights - step_size * slopes
    result = moved - step_size * l1 * np.sign(weights)
    result[result * moved <= 0] = 0
    return result


def l1_step__hard_threshold_too(weights, slopes, step_size, l1):
    """Zeroes the small weights but does not shrink the others."""
    moved = [w - step_size * g for w, g in zip(weights, slopes)]
    return [w if abs(w) > step_size * l1 else 0.0 for w in moved]
