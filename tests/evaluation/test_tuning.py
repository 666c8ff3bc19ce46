from functools import partial

import numpy as np
import pytest
from sklearn import metrics

from textbook_lib import BagOfWords, LinearSVM, NaiveBayes, TextClassifier, load_corpus
from textbook_lib.evaluation import (
    accuracy,
    calibration_error,
    log_loss,
    macro_f1,
    precision_recall_f1,
    roc_auc,
    tune,
    tuning_table,
)

CANDIDATES = [NaiveBayes(alpha) for alpha in (0.05, 1, 5, 1000)]
TINY = [[2, 0], [0, 2]], ["a", "b"]


@pytest.fixture(scope="module")
def parts():
    return load_corpus("movie_sentences").split(0.05, 0.03, 0.92)[:2]


@pytest.fixture(scope="module")
def data(parts):
    bag = BagOfWords().fit(parts[0].tokenized())
    return [(bag.transform(part.tokenized()), part.labels) for part in parts]


def errors(labels, predictions):
    return np.sum(labels != predictions)


@pytest.mark.parametrize(
    ("options", "peer", "pick"),
    [
        ({}, "accuracy", np.argmax),
        ({"measure": macro_f1}, "f1_macro", np.argmax),
        ({"measure": log_loss}, "neg_log_loss", np.argmin),
        ({"measure": roc_auc}, "roc_auc", np.argmax),
        ({"measure": metrics.matthews_corrcoef}, "matthews_corrcoef", np.argmax),
        ({"measure": metrics.roc_auc_score, "given": "scores"}, "roc_auc", np.argmax),
    ],
)
def test_each_measure_gets_what_it_needs_and_points_the_right_way(data, options, peer, pick):
    train, dev = data
    fitted = [NaiveBayes(each.alpha).fit(*train) for each in CANDIDATES]
    expected = [abs(metrics.get_scorer(peer)(model, *dev)) for model in fitted]
    table = tuning_table(CANDIDATES, train, dev, **options)
    np.testing.assert_allclose(table.scores, expected, rtol=1e-4)
    assert table.chosen == pick(expected)
    assert tune(CANDIDATES, train, dev, **options).alpha == CANDIDATES[table.chosen].alpha


def test_a_cost_is_minimised(data):
    table = tuning_table(CANDIDATES, *data, measure=errors, lower_is_better=True)
    assert table.chosen == tuning_table(CANDIDATES, *data).chosen != table.scores.argmax()
    table = tuning_table(CANDIDATES, *data, measure=partial(calibration_error, bins=3))
    assert (table.measure, table.chosen) == ("calibration_error", table.scores.argmin())


def test_text_classifiers_are_tuned_on_texts(parts, data):
    candidates = [TextClassifier(model=model) for model in CANDIDATES]
    table = tuning_table(candidates, *[(part.texts, part.labels) for part in parts])
    assert table.scores.tolist() == tuning_table(CANDIDATES, *data).scores.tolist()
    assert accuracy(parts[1].labels, table.best.predict(parts[1].texts)) == table.scores.max()


def test_the_table_names_each_candidate_and_marks_the_best():
    assert str(tuning_table([NaiveBayes(2), NaiveBayes(1)], TINY, TINY, measure=log_loss)) == (
        "log_loss   candidate\n"
        f"  {-np.log(4 / 5):.4f}   NaiveBayes(alpha=2.0)\n"
        f"  {-np.log(9 / 10):.4f} * NaiveBayes(alpha=1.0)"
    )


def test_copies_are_fitted_and_a_tie_goes_to_the_first():
    candidates = [NaiveBayes(2), NaiveBayes(3)]
    assert tune(candidates, TINY, TINY).alpha == 2
    assert not hasattr(candidates[0], "classes_")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"measure": "f1"}, "Pass a function"),
        ({"measure": precision_recall_f1}, "one number"),
        ({"measure": lambda labels, predictions: np.nan}, "one number"),
        ({"measure": log_loss}, "gives no probabilities"),
        ({"given": "odds"}, "given is 'odds'"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        tune([LinearSVM()], TINY, TINY, **options)
