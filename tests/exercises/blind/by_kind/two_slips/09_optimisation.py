import math

import numpy as np


def descent_path__short_and_stale(gradient, start, step_size, steps):
    """Slip 1: Takes one step too few.
    Faulty:
        for i in range(1, steps):
    Slip 2: Always takes the gradient at the start.
    Faulty:
        x = x - step_size * gradient(start)
    """
    pts = [start * 1.0]
    x = start * 1.0
    for i in range(1, steps):
        x = x - step_size * gradient(start)
        pts.append(x)
    return pts


def measure_gradient__integers_and_one_h(function, point, h):
    """Slip 1: Nudges copies that keep an integer point's type, which truncates the nudge.
    Faulty:
        up, down = point.copy(), point.copy()
    Slip 2: Divides by h instead of 2h.
    Faulty:
        slopes[j] = (function(up) - function(down)) / h
    """
    slopes = np.zeros(len(point))
    for j in range(len(point)):
        up, down = point.copy(), point.copy()
        up[j] += h
        down[j] -= h
        slopes[j] = (function(up) - function(down)) / h
    return slopes


def nll_gradient__sign_and_last_bias(features, labels, weights, bias):
    """Slip 1: The residual has the wrong sign.
    Faulty:
        err = labels[n] - p
    Slip 2: The bias slope is overwritten, so only the last document counts.
    Faulty:
        gb = err
    """
    gw = [0] * len(weights)
    gb = 0
    for n in range(len(labels)):
        p = 1 / (1 + math.exp(-(np.dot(features[n], weights) + bias)))
        err = labels[n] - p
        for j in range(len(weights)):
            gw[j] += err * features[n][j]
        gb = err
    return gw, gb


def minibatch_step__whole_batches_and_bias(
    weights, bias, weight_slopes, bias_slope, step_size, l2, batch_size, n_documents
):
    """Slip 1: Counts the minibatches with floor division.
    Faulty:
        strength = l2 / (n_documents // batch_size)
    Slip 2: Penalises the bias.
    Faulty:
        new_bias = bias - step_size * (bias_slope + strength * bias)
    """
    strength = l2 / (n_documents // batch_size)
    new_weights = weights - step_size * (weight_slopes + strength * weights)
    new_bias = bias - step_size * (bias_slope + strength * bias)
    return new_weights, new_bias
