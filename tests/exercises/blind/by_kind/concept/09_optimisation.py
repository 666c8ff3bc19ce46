import numpy as np


def descent_path__unit_direction(gradient, start, step_size, steps):
    """Takes the step size to be the length of the step, and so normalises the gradient.
    Faulty:
        path.append(path[-1] - step_size * slope / (np.linalg.norm(slope) or 1.0))
    """
    path = [start.astype(float)]
    for _ in range(steps):
        slope = gradient(path[-1])
        path.append(path[-1] - step_size * slope / (np.linalg.norm(slope) or 1.0))
    return np.array(path)


def nll_gradient__extra_sigmoid_slope(features, labels, weights, bias):
    """Applies the chain rule through the sigmoid a second time, multiplying the residual by
    p(1 - p).
    Faulty:
        residuals = (p - labels) * p * (1 - p)
    """
    p = 1 / (1 + np.exp(-(features @ weights + bias)))
    residuals = (p - labels) * p * (1 - p)
    return features.T @ residuals, residuals.sum()


def minibatch_step__penalty_per_batch_member(
    weights, bias, weight_slopes, bias_slope, step_size, l2, batch_size, n_documents
):
    """Shares the penalty out by the size of a minibatch instead of by its share of the
    documents.
    Faulty:
        strength = l2 / batch_size
    """
    strength = l2 / batch_size
    return weights - step_size * (weight_slopes + strength * weights), bias - step_size * bias_slope


def l1_step__old_sign(weights, slopes, step_size, l1):
    """Takes the penalty's slope at the old weights instead of at the point after the first
    move.
    Faulty:
        result = moved - step_size * l1 * np.sign(weights)
    """
    moved = weights - step_size * slopes
    result = moved - step_size * l1 * np.sign(weights)
    return np.where(result * moved > 0, result, 0.0)
