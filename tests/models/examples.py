"""One of each model, with settings off their defaults, and a few texts for them to learn."""

import numpy as np

from textbook_lib import (
    BernoulliNaiveBayes,
    KernelPerceptron,
    LinearSVM,
    LogisticRegression,
    NaiveBayes,
    NearestNeighbors,
    NeuralNetwork,
    Perceptron,
    SemiSupervisedNaiveBayes,
)

MODELS = [
    NaiveBayes(0.5),
    BernoulliNaiveBayes(2),
    SemiSupervisedNaiveBayes(unlabeled_weight=0.1),
    LogisticRegression(0.1),
    Perceptron(3, rng=1),
    LinearSVM(2),
    KernelPerceptron("rbf", gamma=0.5),
    NearestNeighbors(1, metric="euclidean"),
    NeuralNetwork(2, l2=0.1),
]
TEXTS = np.array(
    [
        *["Hot soup, hot bread", "Soup and a café crème", "Bread and soup", "Bake the bread"],
        *["A late goal, a great match", "The match had no goal", "Goal! Goal!", "What a match"],
        *["Rain and wind", "Wind, then more wind", "A day of rain", "Hot sun, no rain"],
    ]
)
LABELS = np.repeat(["food", "sport", "weather"], 4)
