import numpy as np


def descent_path__same_array_appended(gradient, start, step_size, steps):
    """Updates one array in place and appends it each time, so all points after the start are
    the last one.
    Faulty:
        points.append(cur)
    """
    cur = np.array(start, dtype=float)
    points = [list(start)]
    for i in range(steps):
        g = gradient(cur)
        cur -= step_size * g
        points.append(cur)
    return points


def measure_gradient__divide_then_multiply(function, point, h):
    """Leaves out the brackets round 2 * h, so it multiplies by h.
    Faulty:
        grads.append(diff / 2 * h)
    """
    grads = []
    for i in range(len(point)):
        p1 = np.array(point, dtype=float)
        p2 = np.array(point, dtype=float)
        p1[i] = p1[i] + h
        p2[i] = p2[i] - h
        diff = function(p1) - function(p2)
        grads.append(diff / 2 * h)
    return grads


def l1_step__if_for_elif(weights, slopes, step_size, l1):
    """Uses a second if instead of elif, so a weight just shrunk by the first branch can fall
    into the else and be zeroed.
    Faulty:
        if w < -cut:
    """
    neww = []
    cut = step_size * l1
    for i in range(len(weights)):
        w = weights[i] - step_size * slopes[i]
        if w > cut:
            w = w - cut
        if w < -cut:
            w = w + cut
        else:
            w = 0.0
        neww.append(w)
    return neww
