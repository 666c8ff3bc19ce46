import numpy as np


def valid_rows__range_only(table):
    """Takes a distribution to be any numbers between 0 and 1 whose total does not exceed 1, so
    totals below 1 pass.
    Faulty:
        total_ok = table.sum(axis=1) <= 1 + 1e-6
    """
    in_range = (table >= 0).all(axis=1)
    total_ok = table.sum(axis=1) <= 1 + 1e-6
    return in_range & total_ok


def cheapest_decision__loss_of_the_mode(distribution, loss, decisions):
    """Treats the most probable class as certain and minimises its loss, instead of the
    expected loss.
    Faulty:
        risks = loss[np.argmax(distribution)]
    """
    risks = loss[np.argmax(distribution)]
    return decisions[int(np.argmin(risks))]


def shortlist__stays_under_target(distribution, classes, target):
    """Treats the target as a budget that may not be exceeded, so the class that carries the
    total past it is left out.
    Faulty:
        size = max(1, int(np.sum(mass <= target)))
    """
    order = np.argsort(-distribution)
    mass = np.cumsum(distribution[order])
    size = max(1, int(np.sum(mass <= target)))
    return [classes[k] for k in order[:size]]
