import numpy as np


def descent_path__growing_table(gradient, start, step_size, steps):
    table = np.array([start], dtype=float)
    while len(table) != steps + 1:
        here = table[len(table) - 1].copy()
        table = np.vstack([table, here + (-step_size) * gradient(here)])
    return table


def measure_gradient__mean_of_two_sides(function, point, h):
    middle = function(point * 1.0)
    out = []
    for nudge in h * np.identity(len(point)):
        ahead = (function(point + nudge) - middle) / h
        behind = (middle - function(point - nudge)) / h
        out.append((ahead + behind) / 2)
    return out


def l1_step__median_of_three(weights, slopes, step_size, l1):
    out = []
    for w, g in zip(weights, slopes):
        out.append(sorted([w - step_size * (g + l1), 0.0, w - step_size * (g - l1)])[1])
    return out
