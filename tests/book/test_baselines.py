"""Results that a chapter quotes from scikit-learn, which its own code does not use."""

from itertools import product
from pathlib import Path

import pytest
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from textbook_lib import BagOfWords, LogisticRegression, TextClassifier, TfIdf, load_corpus

CHAPTER = Path(__file__).parents[2] / "book" / "12_beyond_linear.md"


@pytest.mark.slow
def test_an_svm_with_the_rbf_kernel_is_level_with_logistic_regression_on_counts():
    train, dev, test = load_corpus("movie_sentences").split(0.6, 0.2, 0.2)
    presence = TextClassifier(BagOfWords(binary=True), TfIdf()).fit(train.texts, train.labels)
    known = presence.features(train.texts)

    def kernel(part, gamma):
        return rbf_kernel(presence.features(part.texts), known, gamma)

    def dev_and_test_accuracy(gamma, cost):
        svm = SVC(kernel="precomputed", C=cost).fit(kernel(train, gamma), train.labels)
        return [svm.score(kernel(part, gamma), part.labels) for part in (dev, test)]

    found = [dev_and_test_accuracy(*setting) for setting in product([0.3, 1], [1, 5])]
    _, accuracy = max(found, key=lambda pair: pair[0])
    assert f"and got {accuracy:.1%}." in CHAPTER.read_text(encoding="utf-8")

    linear = TextClassifier(weighting=TfIdf(), model=LogisticRegression(l2=0.1))
    linear.fit(train.texts, train.labels)
    assert linear.score(test.texts, test.labels) == pytest.approx(accuracy, abs=0.003)
