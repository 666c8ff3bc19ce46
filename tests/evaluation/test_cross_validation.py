import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.model_selection import cross_val_predict, cross_val_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from textbook_lib import (
    BagOfWords,
    Corpus,
    KernelPerceptron,
    LinearSVM,
    LogisticRegression,
    NaiveBayes,
    NearestNeighbors,
    NeuralNetwork,
    Perceptron,
    TextClassifier,
    TfIdf,
    load_corpus,
)
from textbook_lib.evaluation import cross_validate, k_folds

REVIEWS = load_corpus("five_level_reviews")
DOCUMENTS, LABELS = REVIEWS.tokenized(), REVIEWS.labels


@pytest.mark.parametrize("binary", [False, True])
def test_results_equal_a_scikit_learn_pipeline_with_a_vocabulary_for_each_fold(binary):
    found = cross_validate(
        NaiveBayes(0.3), iter(DOCUMENTS), LABELS, bag=BagOfWords(binary=binary), k=3, rng=4
    )
    peer = make_pipeline(CountVectorizer(analyzer=list, binary=binary), MultinomialNB(alpha=0.3))
    folds = k_folds(LABELS, 3, rng=4)
    expected = cross_val_predict(peer, DOCUMENTS, LABELS, cv=folds, method="predict_log_proba")
    assert_allclose(found.log_probabilities, expected, atol=1e-9)
    assert_allclose(found.accuracies, cross_val_score(peer, DOCUMENTS, LABELS, cv=folds))
    assert found.predictions.tolist() == (expected.argmax(axis=1) + 1).tolist()
    assert found.accuracy == np.mean(expected.argmax(axis=1) + 1 == LABELS)


@pytest.mark.parametrize("unknown", ["ignore", "unk"])
@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize("limit", [{}, {"min_count": 3}, {"max_words": 20, "ngrams": 2}])
def test_results_equal_those_of_a_bag_fitted_afresh_on_each_fold(unknown, binary, limit):
    bag, documents = BagOfWords(unknown, binary=binary, **limit), [["<unk>"], [], *DOCUMENTS[2:]]
    found = cross_validate(NaiveBayes(), documents, LABELS, bag=bag, k=3)
    peer, folds = make_pipeline(bag, NaiveBayes()), k_folds(LABELS, 3)
    expected = cross_val_predict(peer, documents, LABELS, cv=folds, method="predict_log_proba")
    assert_allclose(found.log_probabilities, expected, atol=1e-9)


def test_the_weighting_learns_only_from_each_folds_training_part():
    found = cross_validate(NaiveBayes(), DOCUMENTS, LABELS, weighting=TfIdf())
    peer = make_pipeline(TfidfVectorizer(analyzer=list, sublinear_tf=True), MultinomialNB())
    folds = k_folds(LABELS)
    expected = cross_val_predict(peer, DOCUMENTS, LABELS, cv=folds, method="predict_log_proba")
    assert_allclose(found.log_probabilities, expected, atol=1e-9)


def test_a_class_absent_from_a_fold_keeps_its_column():
    documents = [["x"], ["y"], ["y"], ["z"], ["z"]]
    found = cross_validate(NaiveBayes(), documents, list("abbcc"), k=5)
    assert found.classes.tolist() == ["a", "b", "c"]
    assert_allclose(np.exp(found.log_probabilities[0]), [0, 1 / 2, 1 / 2])
    assert np.isfinite(found.log_probabilities[1:]).all()


@pytest.mark.parametrize(
    "model",
    [
        Perceptron(),
        LogisticRegression(),
        LinearSVM(),
        NearestNeighbors(1),
        KernelPerceptron(),
        NeuralNetwork(l2=0.1),
    ],
    ids=repr,
)
def test_only_the_document_of_an_absent_class_is_missed(model):
    documents = [["good"]] * 4 + [["bad"]] * 4 + [["odd"]]
    result = cross_validate(model, documents, ["p"] * 4 + ["n"] * 4 + ["a"], k=2)
    assert result.classes.tolist() == ["a", "n", "p"]
    assert result.correct.tolist() == [True] * 8 + [False]


def test_groups_keep_copies_of_a_document_from_leaking():
    documents = [[f"w{n}"] for n in range(20) for _ in range(4)]
    labels, groups = np.repeat(np.arange(20) % 2, 4), np.repeat(np.arange(20), 4)
    assert cross_validate(NaiveBayes(), documents, labels).accuracy > 0.9
    assert cross_validate(NaiveBayes(), documents, labels, groups=groups).accuracy == 0.5
    corpus = Corpus("copies", [word for [word] in documents], list(labels), list(groups))
    assert cross_validate(NaiveBayes(), corpus.tokenized(), corpus.labels).accuracy == 0.5
    assert cross_validate(TextClassifier(), corpus.texts, corpus.labels).accuracy <= 0.5


def test_the_model_and_the_bag_are_left_unfitted():
    model, bag = NaiveBayes(), BagOfWords()
    cross_validate(model, DOCUMENTS, LABELS, bag=bag)
    assert not hasattr(model, "classes_")
    assert not hasattr(bag, "words_")


def test_a_model_without_probabilities_still_predicts():
    found = cross_validate(Perceptron(), [["good"], ["bad"]] * 5, [True, False] * 5)
    assert found.log_probabilities is None
    assert found.predictions.tolist() == [True, False] * 5


def test_errors():
    with pytest.raises(TypeError, match="Tokenise"):
        cross_validate(NaiveBayes(), REVIEWS.texts, LABELS)
    with pytest.raises(ValueError, match="documents has length 39 and labels has length 40"):
        cross_validate(NaiveBayes(), DOCUMENTS[1:], LABELS)
