"""What each live figure is given by the library, and the picture that stands in for it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ... import plots
from ...corpora import load_corpus
from ...decisions import distance_loss, expected_loss, least_expected_loss, mode
from ...explanation import explain
from ...features import BagOfWords
from ...losses import binary_nll, binary_nll_gradient, sigmoid
from ...models.naive_bayes import NaiveBayes
from ...optimization import gradient_descent
from ...text import tokenize


@dataclass(frozen=True)
class Live:
    """`data` goes to the figure's script. `figure`, from matplotlib, is shown without scripts."""

    data: dict[str, Any]
    figure: Any
    alt: str
    caption: str


def classifier() -> Live:
    corpus, bag = load_corpus("movie_sentences"), BagOfWords(unknown="ignore")
    model = NaiveBayes(alpha=1.0).fit(bag.fit_transform(corpus.tokenized()), corpus.labels)
    examples = [
        "A warm, engrossing film with a dull ending.",
        "A tedious mess, despite a gorgeous score.",
        "Not bad, and never boring.",
    ]
    explanation = explain(model, bag, tokenize(examples[0]), "positive")
    ax = plots.panels(height=3.2)
    plots.word_evidence(explanation, ax=ax)
    data = {
        "words": bag.words_,
        "counts": model.word_counts_.astype(int).tolist(),
        "prior": float(model.prior_[1]),
        "sentences": len(corpus),
        "examples": examples,
    }
    return Live(
        data,
        ax.figure,
        "A bar for each word of a review, pointing left for negative and right for positive.",
        f"What each word of “{examples[0]}” tells naive Bayes, with α = 1. Together they give "
        f"“positive” a probability of {float(sigmoid(explanation.log_odds)):.0%}.",
    )


def descent() -> Live:
    corpus, bag = load_corpus("movie_sentences"), BagOfWords()
    words, l2, start, steps, tolerance = ["dull", "best"], 4.0, [1.5, -2.0], 60, 0.01
    step_sizes = {"Crawl": 0.001, "Converge": 0.02, "Oscillate": 0.05, "Diverge": 0.6}
    counts = bag.fit_transform(corpus.tokenized())[:, [bag.vocabulary_[word] for word in words]]
    table = np.column_stack([counts.toarray(), np.array(corpus.labels) == "positive"])
    # A sentence with neither word adds log 2 whatever the weights. Equal rows are counted once.
    rows, repeats = np.unique(table[table[:, :2].any(axis=1)], axis=0, return_counts=True)
    features, labels = rows[:, :2], rows[:, 2]

    def objective(weights: Any) -> float:
        return repeats @ binary_nll(features @ weights, labels) + l2 / 2 * weights @ weights

    def gradient(weights: Any) -> Any:
        return repeats * binary_nll_gradient(features @ weights, labels) @ features + l2 * weights

    def walk(step_size: float, steps: int) -> Any:
        return gradient_descent(objective, gradient, start, step_size=step_size, steps=steps)

    best = walk(step_sizes["Converge"], 500)
    box = [-5.0, 3.0, -3.0, 3.5]
    xs, ys = np.linspace(box[0], box[1], 65), np.linspace(box[2], box[3], 53)
    surface = np.array([[objective(np.array([x, y])) for x in xs] for y in ys])
    heights = best.value + 2 * np.arange(1, 16) ** 2
    axes = plots.panels(2, 2, height=2.7, sharex=True, sharey=True)
    for ax, (name, step_size) in zip(axes, step_sizes.items(), strict=True):
        contours = ax.contour(xs, ys, surface, heights, colors="#BBBBBB", linewidths=0.7)
        ax.plot(*walk(step_size, steps).points.T, "o-", linewidth=1, markersize=3)
        ax.plot(*best.point, "k*", markersize=9)
        ax.set(xlim=box[:2], ylim=box[2:], title=f"{name}: η = {step_size}")
        ax.set(xlabel=f"Weight of “{words[0]}”", ylabel=f"Weight of “{words[1]}”")
        ax.label_outer()
    data = {
        "words": words,
        "rows": np.column_stack([rows, repeats]).astype(int).tolist(),
        "l2": l2,
        "start": start,
        "steps": steps,
        "tolerance": tolerance,
        "stepSizes": step_sizes,
        "box": box,
        "minimum": {"point": best.point.tolist(), "value": float(best.value)},
        "contours": [line.round(3).tolist() for level in contours.allsegs for line in level],
    }
    return Live(
        data,
        axes[0].figure,
        "Four paths on one contour map: a short one, one that reaches the minimum, a zigzag, and "
        "one that leaves the map.",
        f"{steps} steps of gradient descent with four step sizes, on the {repeats.sum()} review "
        f"sentences that hold “{words[0]}” or “{words[1]}”, with λ = {l2:g}. The star is the "
        "minimum.",
    )


def decisions() -> Live:
    levels, probabilities = [1, 2, 3, 4, 5], [0.05, 0.30, 0.10, 0.15, 0.40]
    loss = distance_loss(len(levels))
    commonest, best = mode(probabilities, levels), least_expected_loss(probabilities, loss, levels)
    left, right = plots.panels(2, height=2.8)
    plots.bars(
        levels, probabilities, xlabel="Level", ylabel="Probability", highlight=commonest, ax=left
    )
    risks = expected_loss(probabilities, loss)
    plots.bars(levels, risks, xlabel="Decision", ylabel="Expected loss", highlight=best, ax=right)
    return Live(
        {"probabilities": probabilities},
        left.figure,
        "Bar charts of the probability of five levels, and of the expected loss of each decision.",
        f"The mode is level {commonest}. When an error costs its distance, the decision with the "
        f"least expected loss is level {best}.",
    )


FIGURES: dict[str, Callable[[], Live]] = {
    "classifier": classifier,
    "descent": descent,
    "decisions": decisions,
}
