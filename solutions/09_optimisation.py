"""The rubric of set 9."""

import numpy as np
from scipy.optimize import approx_fprime
from scipy.special import expit

from textbook_lib.grading import Provided, Rubric
from textbook_lib.models.logistic import LogisticObjective
from textbook_lib.optimization import (
    finite_differences,
    gradient_descent,
    stochastic_gradient_descent,
)

rubric = Rubric(version=1)


def vector(rng, size, largest=2.5):
    """Different numbers in tenths, none of them 0, and of both signs if there are several."""
    sizes = rng.choice(np.arange(2, 10 * largest), size, replace=False) / 10
    return sizes * rng.permutation([1, -1, *rng.choice([1, -1], size)][:size])


def whole_vector(rng):
    return rng.choice([-4, -3, -2, 2, 3, 4], rng.integers(2, 4), replace=False)


# 1. descent_path

question = rubric.question(
    "descent_path",
    reread="09_optimisation#gradient-descent",
    off_limits=[gradient_descent, stochastic_gradient_descent],
)
question.hints(
    """The gradient points uphill, so each step goes the other way. The slope changes as you move,
    so ask for it afresh at every point. Each recorded point must be an array of its own, or later
    steps will overwrite it.""",
    [
        "Begin the path with the start.",
        "Call `gradient` on the latest point.",
        "Make a new point: the latest, less the step size times that gradient. Add it to the path.",
        "Repeat until you have taken `steps` steps, and return the whole path.",
    ],
)


@question.worked(Provided("bowl_gradient"), np.array([5, -10]), 0.1, 2)
def _(gradient, start, step_size, steps):
    path = [start]
    for step in range(1, steps + 1):
        yield f"Step {step}: the gradient at the latest point", (slopes := gradient(path[-1]))
        yield "Times the step size", step_size * slopes
        path.append(path[-1] - step_size * slopes)
        yield "The path, with that subtracted for a new point", path


@question.cases("one parameter", points=1, count=10)
def _(rng):
    step_size = rng.choice([0.25, 0.5, 1.1])  # crawls, lands on the minimum, diverges
    return Provided("bowl_gradient"), vector(rng, 1), step_size, rng.integers(2, 5)


@question.cases("several parameters", points=1, count=5)
def _(rng):
    start = vector(rng, rng.integers(2, 4))
    return Provided("ripple_gradient"), start, rng.choice([0.05, 0.1, 0.2]), rng.integers(1, 4)


@question.cases("starts with whole numbers", points=1, count=8)
def _(rng):
    steps = rng.choice([0, 2, 3], p=[0.3, 0.4, 0.3])
    return Provided("ripple_gradient"), whole_vector(rng), rng.choice([0.05, 0.1, 0.2]), steps


def walk(start, steps, move):
    """The path on which `move` makes each point from the one before."""
    path = [start]
    for _ in range(steps):
        path.append(move(path[-1]))
    return path


def descent(gradient, start, step_size, steps):
    return walk(start, steps, lambda point: point - step_size * gradient(point))


@question.mistake(
    "The steps go uphill",
    """You move with the gradient. It points the way in which the function rises fastest, so
    descent moves against it.""",
)
def _(gradient, start, step_size, steps):
    return descent(gradient, start, -step_size, steps)


@question.variant
def _(gradient, start, step_size, steps):
    return descent(gradient, start, -step_size, steps)[1:]


@question.mistake(
    "The gradient is taken only at the start",
    """All your moves are the same. A gradient describes the slope at one point, so it must be
    computed afresh wherever a step lands.""",
)
def _(gradient, start, step_size, steps):
    return walk(start, steps, lambda point: point - step_size * gradient(start))


@question.mistake(
    "Every step leaves from the start",
    """Your first step is right, and then the path goes nowhere. Each step must leave from the
    point that the last one reached.""",
)
def _(gradient, start, step_size, steps):
    return walk(start, steps, lambda point: start - step_size * gradient(start))


@question.mistake(
    "The step size is not used",
    """You move by the whole gradient. It gives a direction and a steepness, and `step_size` says
    what multiple of it to take.""",
    reread="09_optimisation#step-size",
)
def _(gradient, start, step_size, steps):
    return descent(gradient, start, 1, steps)


@question.mistake(
    "Every move has the same length",
    """You use only the gradient's direction. The move is `step_size` times the gradient itself,
    so that it shrinks as the slope flattens.""",
)
def _(gradient, start, step_size, steps):
    return descent(lambda x: gradient(x) / np.linalg.norm(gradient(x)), start, step_size, steps)


@question.variant
def _(gradient, start, step_size, steps):
    return descent(lambda x: np.sign(gradient(x)), start, step_size, steps)


@question.mistake(
    "The move replaces the point",
    """Your new point is just a multiple of the gradient. That is the move, and it has to be made
    from where you stand.""",
)
def _(gradient, start, step_size, steps):
    return walk(start, steps, lambda point: -step_size * gradient(point))


@question.variant
def _(gradient, start, step_size, steps):
    return walk(start, steps, lambda x: step_size * gradient(x))


@question.mistake(
    "One array fills the whole path",
    """Your path repeats the last point. `-=` changes an array in place, and a list holds the
    array itself, so all its entries change together. Each point must be a new array.""",
)
def _(gradient, start, step_size, steps):
    return descent(gradient, start, step_size, steps)[-1:] * (steps + 1)


@question.variant
def _(gradient, start, step_size, steps):
    return [start, *descent(gradient, start, step_size, steps)[-1:] * steps]


@question.mistake(
    "The start is overwritten",
    """All your points are right but the first, which has become the last. The array that you
    stored for the start is the one that you go on changing in place.""",
)
def _(gradient, start, step_size, steps):
    path = descent(gradient, start, step_size, steps)
    return [path[-1], *path[1:]]


@question.mistake(
    "The given gradient is not used",
    """You always descend the sum of squares, whose gradient is twice the point. The function to
    follow is the one that arrives as `gradient`.""",
)
def _(gradient, start, step_size, steps):
    return descent(lambda point: 2 * point, start, step_size, steps)


@question.mistake(
    "The start is left out",
    "Your steps are right, but the path begins after the first one. Its first point is `start`.",
)
def _(gradient, start, step_size, steps):
    return descent(gradient, start, step_size, steps)[1:]


@question.variant
def _(gradient, start, step_size, steps):
    return descent(gradient, start, step_size, steps + 1)[1:]


@question.mistake(
    "The path has the wrong number of steps",
    """Your points are right, but the path ends one too early or too late. A walk of `steps` moves
    visits `steps + 1` points.""",
)
def _(gradient, start, step_size, steps):
    return descent(gradient, start, step_size, steps)[:-1]


@question.variant
def _(gradient, start, step_size, steps):
    return descent(gradient, start, step_size, steps - 1)


@question.variant
def _(gradient, start, step_size, steps):
    return descent(gradient, start, step_size, steps + 1)


@question.mistake(
    "Only the last point is returned",
    "You arrive at the right place. The question asks for all the points on the way there too.",
)
def _(gradient, start, step_size, steps):
    return descent(gradient, start, step_size, steps)[-1]


@question.mistake(
    "Points stored as integers",
    """You are right when `start` holds floats. When it holds whole numbers, an array that is copied
    from it or made like it holds integers too, and drops the fraction of every point that you
    store.""",
)
def _(gradient, start, step_size, steps):
    return walk(start, steps, lambda x: (x - step_size * gradient(x)).astype(start.dtype))


@question.variant
def _(gradient, start, step_size, steps):
    return np.array(descent(gradient, start, step_size, steps)).astype(start.dtype)


@question.mistake(
    "The parameters move one at a time",
    """You compute a new gradient after moving each parameter. One step of gradient descent takes
    all the slopes at the same point, and then moves all the parameters together.""",
)
def _(gradient, start, step_size, steps):
    def sweep(point):
        point = point.astype(float)
        for j in range(len(point)):
            point[j] -= step_size * gradient(point)[j]
        return point

    return walk(start, steps, sweep)


@question.mistake(
    "The walk stops early",
    """Your path ends once the gradient vanishes or the point stops moving. Take all the steps
    that are asked for, even if they go nowhere.""",
    extra=[0, 1],
)
def _(gradient, start, step_size, steps, extra):
    path = descent(gradient, start, step_size, steps)
    flat = [i for i, point in enumerate(path) if not gradient(point).any()]
    return path[: flat[0] + 1 + extra] if flat else path


@question.mistake(
    "The step size shrinks",
    "Your steps get shorter than they should. Plain gradient descent keeps `step_size` fixed.",
    divisor=[lambda t: t, np.sqrt, lambda t: 2 ** (t - 1)],
)
def _(gradient, start, step_size, steps, divisor):
    sizes = (step_size / divisor(t) for t in range(1, steps + 1))
    return walk(start, steps, lambda point: point - next(sizes) * gradient(point))


@question.mistake(
    "A walk of no steps goes wrong",
    "You are right unless `steps` is 0. The path then holds one point, the start.",
)
def _(gradient, start, step_size, steps):
    return descent(gradient, start, step_size, max(steps, 1))


@question.variant
def _(gradient, start, step_size, steps):
    return descent(gradient, start, step_size, steps) if steps else []


@question.variant
def _(gradient, start, step_size, steps):
    return descent(gradient, start, step_size, steps) if steps else start


# 2. measure_gradient

question = rubric.question(
    "measure_gradient",
    reread="09_optimisation#gradient-check",
    off_limits=[finite_differences, approx_fprime],
    absolute=1e-7,
)
question.hints(
    """A slope is a rise over a run. A partial derivative moves one parameter and holds the others
    still, so each parameter needs its own two points. They lie on either side of `point`: how far
    apart are they?""",
    [
        """For each parameter, make two copies of the point, as floats: an array of whole numbers
        would lose the nudge.""",
        "Add `h` to that parameter in one copy, and subtract it in the other.",
        """Call the function on both, and subtract the value at the lower point from that at the
        upper.""",
        "Divide by the distance between the two points, and collect the results.",
    ],
)


@question.worked(Provided("cubes"), np.array([1, 3]), 0.5)
def _(function, point, h):
    slopes = []
    for j, unit in enumerate(np.eye(len(point))):
        up, down = point + h * unit, point - h * unit
        yield f"Parameter {j}, nudged up and down", (up, down)
        yield "The function at those two points", (function(up), function(down))
        slopes.append((function(up) - function(down)) / (up[j] - down[j]))
        yield f"The slopes so far: each rise over a run of {2 * h:g}", slopes


NUDGES = [0.5, 0.2, 0.1, 0.05]


@question.cases("one parameter", points=1, count=4)
def _(rng):
    return Provided("cubes"), vector(rng, 1), rng.choice(NUDGES)


@question.cases("parameters that interact", points=1)
def _(rng):
    return Provided("ripple"), vector(rng, rng.integers(2, 5)), rng.choice([*NUDGES, 0.001])


@question.cases("points with whole numbers", points=1, count=4)
def _(rng):
    twice, once = whole_vector(rng)[:2]
    point = rng.permutation([twice, twice, once, 0])
    return Provided(str(rng.choice(["cubes", "ripple"]))), point, rng.choice(NUDGES)


def rises(function, point, up, down, cast=False):
    """For each parameter, the rise of the function between two nudges of it.

    With `cast` the nudged point keeps the type of `point`, so an integer loses its nudge.
    """

    def at(nudged):
        return function(nudged.astype(point.dtype) if cast else nudged)

    return np.array([at(point + up * e) - at(point + down * e) for e in np.eye(len(point))])


@question.mistake(
    "A one-sided difference",
    """You compare one nudged point with the point itself. That estimate is thrown off by the
    curvature. The central difference nudges both ways, so that the curvature cancels.""",
    cast=[False, True],
)
def _(function, point, h, cast):
    return rises(function, point, h, 0, cast) / h


@question.variant
def _(function, point, h):
    return rises(function, point, 0, -h) / h


@question.mistake(
    "The second nudge only undoes the first",
    """Your two points are h apart, and one of them is the original point, yet you divide by 2h.
    After a nudge up by h, a nudge down by h only returns to the middle.""",
    cast=[False, True],
)
def _(function, point, h, cast):
    return rises(function, point, h, 0, cast) / (2 * h)


@question.variant
def _(function, point, h):
    return rises(function, point, 0, -h) / (2 * h)


@question.mistake(
    "Divided by h instead of 2h",
    """Your slopes are twice as large as they should be. A slope is the rise over the distance
    between the two points, and they lie on opposite sides of `point`.""",
    cast=[False, True],
)
def _(function, point, h, cast):
    return rises(function, point, h, -h, cast) / h


@question.mistake(
    "The rise is not divided by the distance",
    """You take the rise between the two points, but do not divide it by 2h. Mind the
    brackets: Python reads `a / 2 * h` as `(a / 2) * h`.""",
    cast=[False, True],
)
def _(function, point, h, cast):
    return rises(function, point, h, -h, cast) / 2 * h


@question.variant
def _(function, point, h):
    return rises(function, point, h, -h)


@question.variant
def _(function, point, h):
    return rises(function, point, h, -h) / 2


@question.mistake(
    "All parameters are nudged at once",
    """You add h to the whole vector, which measures one slope along the diagonal. A partial
    derivative moves one parameter while the others stand still.""",
)
def _(function, point, h):
    return (function(point + h) - function(point - h)) / (2 * h)


@question.variant
def _(function, point, h):
    return [(function(point + h) - function(point - h)) / (2 * h)] * len(point)


@question.mistake(
    "A nudge is never undone",
    """Your first slope is right, but the later ones are measured with earlier parameters still
    nudged. Every slope must start from the original point.""",
    cast=[False, True],
)
def _(function, point, h, cast):
    def seen(x):
        return function(x.astype(point.dtype) if cast else x)

    behind = np.tri(len(point), k=-1)
    return [rises(seen, point - h * row, h, -h)[j] / (2 * h) for j, row in enumerate(behind)]


@question.variant
def _(function, point, h):
    return [(function(point + e) - function(point - e)) / (2 * h) for e in h * np.tri(len(point))]


@question.mistake(
    "Both sides are the same point",
    """Every slope is 0, so your two values are taken at the same point. Writing `a = b` does not
    copy an array: a change through either name shows through both.""",
)
def _(function, point, h):
    return np.zeros(len(point))


@question.mistake(
    "The nudge is lost in an integer array",
    """You are right when `point` holds floats. A copy of an integer array, or one made with
    `zeros_like`, is an integer array too, and cuts off the fraction of whatever you store.""",
)
def _(function, point, h):
    return rises(lambda x: function(x.astype(point.dtype)), point, h, -h) / (2 * h)


@question.variant
def _(function, point, h):
    slopes = rises(lambda x: function(x.astype(point.dtype)), point, h, -h) / (2 * h)
    return slopes.astype(point.dtype)


@question.variant
def _(function, point, h):
    return (rises(function, point, h, -h) / (2 * h)).astype(point.dtype)


@question.variant
def _(function, point, h):
    stored = point.dtype.type(h)
    return rises(function, point, stored, -stored) / (2 * h)


@question.mistake(
    "The nudge is not h",
    """You take a central difference, but over a shorter stretch than the one asked for. Each
    parameter moves by the argument `h`, in each direction.""",
)
def _(function, point, h):
    return rises(function, point, 1e-5, -1e-5) / 2e-5


@question.variant
def _(function, point, h):
    return rises(function, point, h / 2, -h / 2) / h


@question.mistake(
    "The function is given one parameter",
    """You call `function` on a single entry of the point. It needs the whole vector, with that
    one entry nudged, because a slope can depend on where the other parameters stand.""",
)
def _(function, point, h):
    return [rises(function, np.array([each]), h, -h)[0] / (2 * h) for each in point]


@question.mistake(
    "Equal parameters are nudged together",
    """You go wrong when two parameters have the same value, because you pick the one to nudge by
    its value. Pick it by its position.""",
)
def _(function, point, h):
    nudges = h * (point[:, None] == point)
    return [(function(point + e) - function(point - e)) / (2 * h) for e in nudges]


@question.mistake(
    "The nudge is in proportion to the parameter",
    "You multiply a parameter by 1 ± h. The nudge adds or subtracts h, whatever the parameter is.",
)
def _(function, point, h):
    return rises(function, point, h * point, -h * point) / (2 * h)


@question.variant
def _(function, point, h):
    return rises(function, point, h * point, -h * point) / (2 * h * point)


# 3. nll_gradient

question = rubric.question(
    "nll_gradient", reread="09_optimisation#nll-gradient", off_limits=[LogisticObjective]
)
question.hints(
    """Everything comes from the residuals: each document's predicted probability less its label. A
    document adds to a weight's slope its residual times its own value of that feature. The bias is
    the weight of a feature that is always 1.""",
    [
        "Work out each document's score, bias included, and its sigmoid.",
        "Subtract the labels, to get the residuals.",
        """Multiply each document's features by its residual, and add up over the documents, for the
        weights' slopes.""",
        "Add up the residuals themselves for the bias's slope. Take no means.",
    ],
)


@question.worked(np.array([[1, 2], [3, 0]]), np.array([1, 0]), np.array([0.5, 0.0]), -0.5)
def _(features, labels, weights, bias):
    yield "The scores", (scores := features @ weights + bias)
    yield "The probabilities", expit(scores)
    yield "Less the labels: the residuals", (errors := expit(scores) - labels)
    yield "Each document's features, times its residual", (pulls := features * errors[:, None])
    yield "The columns' sums, and the residuals' sum", (pulls.sum(axis=0), errors.sum())


def training_set(rng):
    """N x D counts with D < N and some repeats, and labels of both kinds in unequal numbers."""
    while True:
        features = rng.choice([0, 0, 1, 1, 2, 3], (rng.integers(4, 6), rng.integers(2, 4)))
        labels = rng.integers(0, 2, len(features))
        mixed = 0 < labels.sum() < len(labels) != 2 * labels.sum()
        if mixed and features.max() > 1 and features.any(axis=0).all():
            return features, labels


@question.cases("all parameters 0", points=1, count=4)
def _(rng):
    features, labels = training_set(rng)
    return features, labels, np.zeros(features.shape[1]), 0.0


@question.cases("weights, and a bias of 0", points=1, count=4)
def _(rng):
    features, labels = training_set(rng)
    return features, labels, vector(rng, features.shape[1], 1.5), 0.0


@question.cases("weights and a bias", points=2)
def _(rng):
    features, labels = training_set(rng)
    return features, labels, vector(rng, features.shape[1], 1.5), rng.choice([-1.2, -0.4, 0.7, 1.5])


def slopes(
    features,
    labels,
    weights,
    bias,
    *,
    pull=lambda z, y: expit(z) - y,
    finish=lambda f, r: (r @ f, r.sum()),
):
    """`pull` gives each document's residual, and `finish` combines those with the features."""
    return finish(features, pull(features @ weights + bias, labels))


@question.mistake(
    "The residual is backwards",
    """Every slope has the wrong sign: this is the gradient of the log likelihood. The residual of
    the loss is prediction minus label, and the step supplies the minus.""",
)
def _(*case):
    return slopes(*case, pull=lambda z, y: y - expit(z))


@question.variant
def _(*case):
    return slopes(*case, finish=lambda f, r: (-r @ f / len(r), -r.mean()))


@question.mistake(
    "A mean instead of a sum",
    """You divide one or both parts by the number of documents. The objective is a sum over
    documents, so its slopes are sums too.""",
    finish=[
        lambda f, r: (r @ f / len(r), r.mean()),
        lambda f, r: (r @ f, r.mean()),
        lambda f, r: (r @ f / len(r), r.sum()),
    ],
)
def _(*case, finish):
    return slopes(*case, finish=finish)


@question.mistake(
    "The score stands in for the probability",
    """Your residual is the score minus the label. It should compare the label with a probability,
    so the score must pass through the sigmoid first.""",
)
def _(*case):
    return slopes(*case, pull=lambda z, y: z - y)


@question.mistake(
    "The probability is rounded",
    """Your residuals are −1, 0 or 1, as the perceptron's are. In logistic regression every
    document pulls, by the gap between its probability and its label.""",
    reread="09_optimisation#gradient-meaning",
    pull=[lambda z, y: (z > 0) - y, lambda z, y: (z >= 0) - y],
)
def _(*case, pull):
    return slopes(*case, pull=pull)


@question.mistake(
    "The residual uses the signed label",
    """You compare the probability with −1 for a negative document, so even a perfect prediction
    pulls. The residual uses the binary label, 0 or 1.""",
)
def _(*case):
    return slopes(*case, pull=lambda z, y: expit(z) - (2 * y - 1))


@question.mistake(
    "The sigmoid's slope is counted again",
    """You multiply the residual by p(1 − p). That link of the chain has been used already: it
    cancelled against the slope of the logarithm, and the residual is what was left.""",
)
def _(*case):
    return slopes(*case, pull=lambda z, y: (expit(z) - y) * expit(z) * expit(-z))


@question.mistake(
    "The label is inside the sigmoid",
    """You subtract the label from the score, and then take the sigmoid. The residual compares the
    label with a probability, so the sigmoid comes first.""",
)
def _(*case):
    return slopes(*case, pull=lambda z, y: expit(z - y))


@question.mistake(
    "The residual loses its sign",
    """All your documents pull the same way. The sign of a residual says whether the probability is
    too high or too low, and so which way the score should move.""",
    reread="09_optimisation#gradient-meaning",
    pull=[lambda z, y: abs(expit(z) - y), lambda z, y: (expit(z) - y) ** 2],
)
def _(*case, pull):
    return slopes(*case, pull=pull)


@question.mistake(
    "The two parts are swapped",
    "Your slopes are right. Return those for the weights first, and that for the bias second.",
)
def _(*case):
    return slopes(*case, finish=lambda f, r: (r.sum(), r @ f))


@question.mistake(
    "A link of the chain is missing",
    """You use the slope of the loss in the probability, and skip the link from score to
    probability. With that link multiplied in, nearly everything cancels.""",
)
def _(*case):
    return slopes(*case, pull=lambda z, y: -y / expit(z) + (1 - y) / expit(-z))


@question.mistake(
    "The loss stands in for the residual",
    """Your documents pull in proportion to their loss. They should pull by the loss's slope in
    the score, which is never larger than 1 in size.""",
    reread="09_optimisation#gradient-meaning",
    pull=[
        lambda z, y: np.logaddexp(0, (1 - 2 * y) * z),
        lambda z, y: (1 - 2 * y) * np.logaddexp(0, (1 - 2 * y) * z),
    ],
)
def _(*case, pull):
    return slopes(*case, pull=pull)


@question.mistake(
    "The sigmoid runs backwards",
    """Your residual starts from σ(−z), the probability of the negative class. The label 1 is to
    be compared with the probability of the positive class.""",
)
def _(*case):
    return slopes(*case, pull=lambda z, y: expit(-z) - y)


@question.mistake(
    "The bias has no proper slope",
    """Your slopes for the weights are right, but that for the bias is not. The bias is the weight
    of a feature that is 1 in every document, so the same formula gives it one number.""",
    finish=[
        lambda f, r: (r @ f, 0),
        lambda f, r: (r @ f, 1),
        lambda f, r: (r @ f, r),
        lambda f, r: (r @ f, r[-1]),
        lambda f, r: (r @ f, (r @ f).sum()),
        lambda f, r: r @ f,
    ],
)
def _(*case, finish):
    return slopes(*case, finish=finish)


@question.mistake(
    "Every residual meets every document",
    """You multiply the total of the residuals by the totals of the features, so you add up too
    early. Each residual belongs with its own document's features.""",
)
def _(*case):
    return slopes(*case, finish=lambda f, r: (r.sum() * f.sum(axis=0), r.sum()))


@question.mistake(
    "A column is broadcast against a row",
    """You have N × N residuals, one for each pair of a probability and a label. That is what numpy
    makes of shape (N, 1) minus shape (N,). Keep both as flat vectors.""",
    pull=[lambda z, y: expit(z)[:, None] - y, lambda z, y: expit(z) - y[:, None]],
)
def _(*case, pull):
    return slopes(*case, pull=pull, finish=lambda f, r: (f.T @ r, r.sum()))


@question.mistake(
    "The sum runs over the wrong axis",
    """Your first part is not one number for each feature. Residual times features is an N × D
    table, and a weight's slope is the sum of its column, over the documents.""",
    finish=[
        lambda f, r: (r * f.sum(axis=1), r.sum()),
        lambda f, r: ((r @ f).sum(), r.sum()),
        lambda f, r: (r[:, None] * f, r.sum()),
    ],
)
def _(*case, finish):
    return slopes(*case, finish=finish)


@question.mistake(
    "Repeats are ignored",
    """You add a residual once for each word that is present. A word that occurs three times moves
    the score three times as fast, so the residual is multiplied by the feature's value.""",
)
def _(*case):
    return slopes(*case, finish=lambda f, r: (r @ (f > 0), r.sum()))


@question.mistake(
    "The bias is missing from the score",
    """You are right only when the bias is 0. It is part of every score, and so affects every
    probability and every residual.""",
)
def _(features, labels, weights, bias):
    return slopes(features, labels, weights, 0)


@question.mistake(
    "A penalty is added",
    """Your slopes for the weights include the weights themselves, which is the slope of an L2
    penalty. This question asks for the NLL alone.""",
)
def _(features, labels, weights, bias):
    return slopes(features, labels, weights, bias, finish=lambda f, r: (r @ f + weights, r.sum()))


@question.variant
def _(features, labels, weights, bias):
    return slopes(
        features, labels, weights, bias, finish=lambda f, r: (r @ f + 2 * weights, r.sum())
    )


@question.mistake(
    "The bias enters the score in the wrong way",
    """You are right only when the bias is 0. It is added once to each document's weighted sum,
    and the sigmoid comes after that.""",
)
def _(features, labels, weights, bias):
    return slopes(features, labels, weights, -bias)


@question.variant
def _(features, labels, weights, bias):
    return slopes(features, labels, weights, len(weights) * bias)


@question.variant
def _(features, labels, weights, bias):
    return slopes(features, labels - bias, weights, 0)


@question.mistake(
    "Only some documents pull",
    """You leave out the documents of one class, or those that are classified rightly. Every
    document has a residual, and adds to the gradient.""",
    pull=[
        lambda z, y: (expit(z) - y) * y,
        lambda z, y: (expit(z) - y) * ((z > 0) != y),
        lambda z, y: (expit(z) - y) * ((z >= 0) != y),
        lambda z, y: (expit(z) - y) * ((2 * y - 1) * z <= 0),
    ],
)
def _(*case, pull):
    return slopes(*case, pull=pull)


@question.mistake(
    "The residual has the wrong multiplier",
    """Your slopes for the weights leave out the features, or have the weights as a factor. The
    slope of a score in a weight is that feature's value, and only that multiplies the residual.""",
)
def _(*case):
    return slopes(*case, finish=lambda f, r: (np.full(f.shape[1], r.sum()), r.sum()))


@question.variant
def _(features, labels, weights, bias):
    return slopes(features, labels, weights, bias, finish=lambda f, r: (r.sum() * weights, r.sum()))


@question.variant
def _(features, labels, weights, bias):
    return slopes(features, labels, weights, bias, finish=lambda f, r: (r @ f * weights, r.sum()))


# 4. minibatch_step

question = rubric.question("minibatch_step", reread="09_optimisation#l2-penalty")
question.hints(
    """All three faults are in the penalty. Ask which way it should move a weight, which parameters
    it covers, and how much of it one minibatch should carry if an epoch is to apply it exactly
    once.""",
    [
        "Find the minibatch's share of the training documents. It carries that share of λ.",
        """The penalty's slope in a weight is that strength times the weight. It is part of the
        objective, so combine it with the NLL's slope accordingly.""",
        "Look at the objective to see whether the penalty has any slope in the bias.",
        """From each parameter subtract the step size times its whole slope. With no slope from the
        NLL, the weights should shrink.""",
    ],
)


@question.worked(np.array([2.0, -1.0]), 1.0, np.array([1.0, 0.0]), -2.0, 0.1, 5.0, 4, 10)
def _(weights, bias, weight_slopes, bias_slope, step_size, l2, batch_size, n_documents):
    yield "The minibatch's share of the documents", (share := batch_size / n_documents)
    yield "Its share of λ", share * l2
    yield "The penalty's slopes in the weights", (pull := share * l2 * weights)
    yield "The weights' whole slopes", (slopes := weight_slopes + pull)
    yield "The bias's whole slope", bias_slope
    yield "After the step", (weights - step_size * slopes, bias - step_size * bias_slope)


def minibatch(rng, batch_size, n_documents):
    size = rng.integers(2, 4)
    parameters = vector(rng, size), rng.choice([-2.0, -0.5, 1.0, 1.5])
    gradient = vector(rng, size), rng.choice([-1.5, -0.4, 0.3, 0.8])
    step_size, l2 = rng.choice([0.05, 0.1, 0.2]), rng.choice([0.5, 1.5, 3.0])
    return *parameters, *gradient, step_size, l2, batch_size, n_documents


@question.cases("minibatches of one document", points=1)
def _(rng):
    return minibatch(rng, 1, rng.choice([4, 5, 10, 20]))


@question.cases("larger minibatches", points=2)
def _(rng):
    return minibatch(rng, rng.choice([4, 8, 16]), rng.choice([21, 30, 50]))


def step(*case, share=lambda b, n: b / n, sign=1, on_bias=0, outside=False):
    weights, bias, weight_slopes, bias_slope, step_size, l2, batch_size, n_documents = case
    decay = sign * l2 * share(batch_size, n_documents) * (1 if outside else step_size)
    return (
        weights - step_size * weight_slopes - decay * weights,
        bias - step_size * bias_slope - on_bias * decay * bias,
    )


def one_document(b, n):
    return 1 / n


@question.mistake(
    "The penalty makes the weights grow",
    """With no pull from the data, your step would move the weights away from 0. The penalty is
    added to the objective, so its slope is added to the gradient, and the step goes against
    both.""",
    on_bias=[1, 0],
)
def _(*case, on_bias):
    return step(*case, sign=-1, share=one_document, on_bias=on_bias)


@question.variant(on_bias=[1, 0])
def _(*case, on_bias):
    return step(*case, sign=-1, on_bias=on_bias)


@question.variant
def _(*case):
    return step(*case, sign=-1, share=one_document, on_bias=-1)


@question.mistake(
    "The bias is penalised",
    """Your weights now shrink, but the penalty acts on the bias too. The bias sets the overall
    share of positive predictions, and there is no reason to pull that towards one half.""",
    on_bias=[1, -1],
)
def _(*case, on_bias):
    return step(*case, on_bias=on_bias)


@question.variant(on_bias=[1, -1])
def _(*case, on_bias):
    return step(*case, on_bias=on_bias, share=one_document)


@question.mistake(
    "One document's share of the penalty",
    """Two faults are mended, and you are right for minibatches of one document. A larger
    minibatch must carry more of the penalty, so that an epoch applies all of it once.""",
    reread="09_optimisation#sgd",
)
def _(*case):
    return step(*case, share=one_document)


@question.mistake(
    "Every minibatch carries the whole penalty",
    """You apply all of λ at every step. An epoch sees each document's loss once, so its
    minibatches must share one penalty between them.""",
    reread="09_optimisation#sgd",
    on_bias=[0, 1],
)
def _(*case, on_bias):
    return step(*case, share=lambda b, n: 1, on_bias=on_bias)


@question.mistake(
    "The shares of the penalty do not sum to 1",
    """Your weights shrink, but at the wrong rate. Count the minibatches in an epoch, and add up
    the shares of λ that they apply: the total must be exactly one penalty.""",
    reread="09_optimisation#sgd",
    share=[lambda b, n: 1 / b, lambda b, n: n / b, lambda b, n: b, lambda b, n: 1 / (b * n)],
)
def _(*case, share):
    return step(*case, share=share)


@question.mistake(
    "The penalty's slope is out by a factor of 2",
    """The penalty is half of λ times the sum of squares. Differentiating a square brings down a
    2, which cancels the half exactly.""",
    share=[lambda b, n: 2 * b / n, lambda b, n: b / n / 2],
)
def _(*case, share):
    return step(*case, share=share)


@question.mistake(
    "The step size is not applied to the penalty",
    """Your weights decay by the same amount whatever `step_size` is. The penalty's slope is part
    of the gradient, and the step size multiplies all of it.""",
)
def _(*case):
    return step(*case, outside=True)


@question.mistake(
    "The penalty is gone",
    """Your result does not depend on `l2`, or rounds its share down to 0. The weights must still
    decay: only the bias goes free.""",
)
def _(*case):
    return step(*case, sign=0)


@question.mistake(
    "The minibatch's slopes are averaged",
    """You divide the slopes of the NLL by the size of the minibatch. Our objective sums over
    documents, so they are used as they come.""",
    reread="09_optimisation#sgd",
)
def _(weights, bias, weight_slopes, bias_slope, step_size, l2, batch_size, n_documents):
    means = weight_slopes / batch_size, bias_slope / batch_size
    return step(weights, bias, *means, step_size, l2, 1, n_documents)


@question.variant
def _(weights, bias, weight_slopes, bias_slope, step_size, l2, batch_size, n_documents):
    means = weight_slopes / batch_size, bias_slope / batch_size
    return step(weights, bias, *means, step_size, l2, batch_size, n_documents)


def rescaled(*case, power=-1, bias_too=True, **penalty):
    weights, bias, weight_slopes, bias_slope, *rest = case
    scale = (rest[-2] / rest[-1]) ** power
    return step(
        weights, bias, scale * weight_slopes, scale**bias_too * bias_slope, *rest, **penalty
    )


@question.mistake(
    "The minibatch's slopes are rescaled",
    """You multiply the NLL's slopes by a ratio of the minibatch to the training set. They are used
    as they come. It is the penalty that is scaled, down to the minibatch's share.""",
    reread="09_optimisation#sgd",
)
def _(*case):
    return rescaled(*case)


@question.variant(bias_too=[True, False], slip=[{"share": lambda b, n: 1}, {"power": 1}])
def _(*case, bias_too, slip):
    return rescaled(*case, bias_too=bias_too, **slip)


@question.mistake(
    "The penalty acts after the move",
    """You move by the NLL's slopes, and then shrink the weights that result. This is one step, so
    the penalty's slope is taken at the old weights too.""",
)
def _(weights, bias, weight_slopes, bias_slope, step_size, *rest):
    return step(weights - step_size * weight_slopes, bias, 0, bias_slope, step_size, *rest)


@question.mistake(
    "The number of minibatches is rounded",
    """You share the penalty among a whole number of minibatches, which is wrong when `batch_size`
    does not divide `n_documents`. A minibatch's share is its exact fraction of the documents.""",
    reread="09_optimisation#sgd",
    share=[
        lambda b, n: 1 / (n // b),
        lambda b, n: 1 / np.ceil(n / b),
        lambda b, n: 1 / round(n / b),
    ],
)
def _(*case, share):
    return step(*case, share=share)


@question.mistake(
    "The bias stands still",
    """Your weights are right, but the bias comes back unchanged. It is free of the penalty, and
    still follows its own slope.""",
)
def _(*case):
    return step(*case)[0], case[1]


@question.mistake(
    "The NLL is climbed",
    "You move with the NLL's slopes, for the weights or for the bias. Descent moves against them.",
    reread="09_optimisation#gradient-descent",
)
def _(weights, bias, weight_slopes, bias_slope, *rest):
    return step(weights, bias, -weight_slopes, -bias_slope, *rest)


@question.variant
def _(weights, bias, weight_slopes, bias_slope, *rest):
    return step(weights, bias, -weight_slopes, -bias_slope, *rest, sign=-1)


@question.variant
def _(weights, bias, weight_slopes, bias_slope, *rest):
    return step(weights, bias, weight_slopes, -bias_slope, *rest)


# 5. l1_step

question = rubric.question("l1_step", reread="09_optimisation#l2-penalty")
question.hints(
    """The slope of λ|β| is λ to the right of 0 and −λ to the left. So the second move takes every
    weight the same distance towards 0, whatever its size, but never past it.""",
    [
        "Make the ordinary step, with the NLL's slopes alone.",
        "Work out the distance of the second move, from the step size and λ.",
        """Take that distance off the size of each moved weight. A size that would be negative
        becomes 0.""",
        "Give each its sign back: the sign that it had after the first move.",
    ],
)


@question.worked(np.array([2.0, -1.0, 0.25]), np.array([1.0, 1.0, 1.0]), 0.5, 1.0)
def _(weights, slopes, step_size, l1):
    yield "After the first move", (halfway := weights - step_size * slopes)
    yield "The distance of the second", (distance := step_size * l1)
    yield "Each size, less that distance", (sizes := abs(halfway) - distance)
    yield "With none below 0", sizes.clip(0)
    yield "With their signs back", np.where(sizes > 0, np.copysign(sizes, halfway), 0)


def landing(rng, reach):
    """A case in which the first move lands at these multiples of the second move's length."""
    step_size, l1 = rng.choice([0.1, 0.2, 0.5]), rng.choice([0.5, 1.5, 3.0])
    weights = vector(rng, len(reach))
    landed = rng.permutation(reach) * step_size * l1
    far = abs(landed).argmax()
    weights[far] = np.copysign(weights[far], -landed[far])  # this one crosses 0
    return weights, ((weights - landed) / step_size).round(2), step_size, l1


@question.cases("weights that stay clear of 0", points=1)
def _(rng):
    return landing(rng, rng.integers(12, 60, 3) / 10 * [1, -1, rng.choice([1, -1])])


@question.cases("weights that reach 0", points=1)
def _(rng):
    return landing(rng, [*rng.integers(2, 9, 2) / [10, -10], 0, rng.choice([-4, -2.5, 1.5, 3])])


@question.cases("weights that start at 0", points=1)
def _(rng):
    step_size, l1 = rng.choice([0.1, 0.2, 0.5]), rng.choice([0.5, 1.5, 3.0])
    pulls = np.array([*rng.integers(12, 40, 2), rng.integers(2, 9)]) / [10, -10, 10]
    return np.zeros(3), (rng.permutation(pulls) * l1).round(2), step_size, l1


def shrink(values, by):
    return np.sign(values) * np.maximum(abs(values) - by, 0)


@question.mistake(
    "Weights overshoot 0",
    """A small weight is carried across 0 and out on the other side, so none ever becomes exactly
    0. The penalty's slope changes sign there: the move must stop at 0.""",
)
def _(weights, slopes, step_size, l1):
    moved = weights - step_size * slopes
    return moved - step_size * l1 * np.sign(moved)


@question.mistake(
    "This is the L2 penalty",
    """You shrink each weight in proportion to its size, which is the slope of a square. The graph
    of |β| is equally steep near 0 and far from it.""",
)
def _(weights, slopes, step_size, l1):
    moved = weights - step_size * slopes
    return moved * (1 - step_size * l1)


@question.variant
def _(weights, slopes, step_size, l1):
    return weights - step_size * (slopes + l1 * weights)


@question.variant
def _(weights, slopes, step_size, l1):
    moved = weights - step_size * slopes
    return shrink(moved, step_size * l1 * abs(moved))


@question.mistake(
    "Negative weights are mishandled",
    """Your positive weights shrink properly, but the negative ones do not. The penalty charges
    for size, so a negative weight keeps its sign and moves up towards 0.""",
)
def _(weights, slopes, step_size, l1):
    moved = weights - step_size * slopes
    return np.maximum(moved - step_size * l1, 0)


@question.variant
def _(weights, slopes, step_size, l1):
    moved = weights - step_size * slopes
    return np.maximum(abs(moved) - step_size * l1, 0)


@question.variant
def _(weights, slopes, step_size, l1):
    moved = weights - step_size * slopes
    return np.where(abs(moved) > step_size * l1, moved - step_size * l1, 0)


@question.variant
def _(weights, slopes, step_size, l1):
    moved = weights - step_size * slopes
    return np.where(moved > 0, shrink(moved, step_size * l1), moved)


@question.mistake(
    "Every weight moves down",
    """You subtract the same amount from all weights, which takes a negative one further from 0.
    The slope of |β| depends on which side of 0 the weight is on.""",
)
def _(weights, slopes, step_size, l1):
    moved = weights - step_size * slopes
    return moved - step_size * l1


@question.mistake(
    "The step size is not applied to the penalty",
    """Your second move is as long as λ, whatever `step_size` is. It is a step of descent too: the
    step size times the slope.""",
)
def _(weights, slopes, step_size, l1):
    moved = weights - step_size * slopes
    return shrink(moved, l1)


@question.mistake(
    "The penalty has the wrong strength",
    """Your second move has the right form and the wrong length. The penalty is λ|β|, with no half
    and no square. Find its slope for a positive weight, and multiply by the step size.""",
)
def _(weights, slopes, step_size, l1):
    moved = weights - step_size * slopes
    return shrink(moved, step_size * l1 / 2)


@question.variant
def _(weights, slopes, step_size, l1):
    moved = weights - step_size * slopes
    return shrink(moved, 2 * step_size * l1)


@question.variant
def _(weights, slopes, step_size, l1):
    moved = weights - step_size * slopes
    return shrink(moved, step_size)


@question.mistake(
    "Large weights pay nothing",
    """You leave the large weights where the first move put them. The penalty has a slope at every
    weight but 0, so all of them move towards 0.""",
)
def _(weights, slopes, step_size, l1):
    moved = weights - step_size * slopes
    return np.where(abs(moved) > step_size * l1, moved, 0)


@question.variant
def _(weights, slopes, step_size, l1):
    moved = weights - step_size * slopes
    return np.where(abs(moved) >= step_size * l1, moved, 0)


@question.variant
def _(weights, slopes, step_size, l1):
    return weights - step_size * slopes


@question.mistake(
    "The penalty makes the weights grow",
    "Your second move goes away from 0. Descent moves against the slope of the penalty.",
)
def _(weights, slopes, step_size, l1):
    moved = weights - step_size * slopes
    return moved + step_size * l1 * np.sign(moved)


@question.mistake(
    "The penalty looks at the old weights",
    """You take the penalty's direction from the weights as they came in. The second move starts
    where the first one ended, which may be on the other side of 0, or have only just left it.""",
)
def _(weights, slopes, step_size, l1):
    return weights - step_size * (slopes + l1 * np.sign(weights))


@question.variant
def _(weights, slopes, step_size, l1):
    moved = weights - step_size * slopes
    result = moved - step_size * l1 * np.sign(weights)
    return np.where(result * moved > 0, result, 0)


@question.variant
def _(weights, slopes, step_size, l1):
    return shrink(weights, step_size * l1) - step_size * slopes


@question.variant
def _(weights, slopes, step_size, l1):
    return np.sign(weights) * abs(shrink(weights - step_size * slopes, step_size * l1))


@question.variant
def _(weights, slopes, step_size, l1):
    moved = weights - step_size * slopes
    new = moved - step_size * l1 * np.sign(weights)
    return np.where(new * moved < 0, 0, new)


@question.mistake(
    "The first move may not pass 0",
    """You stop or hold a weight at 0 according to where it began. Only the second move stops at
    0. The data are free to pull a weight across 0, or away from it.""",
)
def _(weights, slopes, step_size, l1):
    return shrink(weights - step_size * slopes, step_size * l1) * (weights != 0)


@question.variant
def _(weights, slopes, step_size, l1):
    moved = weights - step_size * slopes
    new = moved - step_size * l1 * np.sign(moved)
    return np.where(np.sign(new) == np.sign(weights), new, 0)


@question.variant
def _(weights, slopes, step_size, l1):
    moved = weights - step_size * slopes
    new = moved - step_size * l1 * np.sign(moved)
    return np.where(new * weights < 0, 0, new)


@question.variant
def _(weights, slopes, step_size, l1):
    new = shrink(weights - step_size * slopes, step_size * l1)
    return np.where(new * weights < 0, 0, new)


@question.variant
def _(weights, slopes, step_size, l1):
    new = shrink(weights - step_size * slopes, step_size * l1)
    return np.where(new * weights > 0, new, 0)


@question.mistake(
    "The first move goes uphill",
    "Your second move is right, but your first goes with the slopes. Descent moves against them.",
    reread="09_optimisation#gradient-descent",
)
def _(weights, slopes, step_size, l1):
    return shrink(weights + step_size * slopes, step_size * l1)


@question.mistake(
    "The first move is missing",
    "You only shrink the weights. First they take an ordinary step against `slopes`.",
    reread="09_optimisation#gradient-descent",
)
def _(weights, slopes, step_size, l1):
    return shrink(weights, step_size * l1)


@question.mistake(
    "The step size is not applied to the first move",
    "Your first move is the whole of `slopes`. Both moves are multiplied by the step size.",
    reread="09_optimisation#gradient-descent",
)
def _(weights, slopes, step_size, l1):
    return shrink(weights - slopes, step_size * l1)


@question.mistake(
    "Small weights are left where they are",
    """When the second move would cross 0, you skip it. The weight should go as far as 0, and stop
    there.""",
)
def _(weights, slopes, step_size, l1):
    moved = weights - step_size * slopes
    return np.where(abs(moved) > step_size * l1, shrink(moved, step_size * l1), moved)


rubric.written(
    "one_sided_word",
    points=2,
    good_answer=[
        """Only those three documents add to the slope, and their residuals p − 1 are always
        negative, since a sigmoid never reaches 1. So the weight rises for ever, more and more
        slowly.""",
        """The penalty adds λβ to the slope, which grows as the residuals shrink. Descent stops
        where the two cancel.""",
    ],
)
rubric.written(
    "why_exact_zeros",
    points=2,
    good_answer=[
        """The first move goes to −ηg and the second comes back by up to ηλ, so the weight stays at
        0 exactly when |g| ≤ λ.""",
        """The L2 penalty has no slope at 0, so any g moves the weight. Its pull fades near 0, while
        that of L1 keeps its full strength, which is why only L1 removes words.""",
    ],
)
