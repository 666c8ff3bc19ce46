"""Every model and transformer in scikit-learn's tools."""

import dataclasses
import subprocess
import sys

import numpy as np
import pytest
from sklearn.base import clone, is_classifier
from sklearn.calibration import CalibratedClassifierCV
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.utils import get_tags

from tests.models.examples import LABELS, MODELS, TEXTS
from textbook_lib import (
    BagOfWords,
    LinearSVM,
    LogisticRegression,
    NaiveBayes,
    TabularCPD,
    TextClassifier,
    TfIdf,
    tokenize,
)

pytestmark = pytest.mark.filterwarnings("error")
DOCUMENTS = [tokenize(text) for text in TEXTS]
OTHERS = [BagOfWords("unk", max_words=9), TfIdf(sublinear=False), TabularCPD(), TextClassifier()]


@pytest.mark.parametrize("estimator", [*MODELS, *OTHERS], ids=repr)
def test_a_clone_has_the_same_settings(estimator):
    copy = clone(estimator)
    assert copy is not estimator and repr(copy) == repr(estimator)
    assert is_classifier(copy) == hasattr(copy, "predict")


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_cross_val_score_of_a_pipeline_equals_a_loop_over_stratified_folds(model):
    expected = []
    for train, test in StratifiedKFold(2).split(TEXTS, LABELS):
        fitted = TextClassifier(None, TfIdf(), model).fit(TEXTS[train], LABELS[train])
        expected.append(np.mean(fitted.predict(TEXTS[test]) == LABELS[test]))
    pipeline = make_pipeline(BagOfWords(), TfIdf(), model)
    assert cross_val_score(pipeline, DOCUMENTS, LABELS, cv=2).tolist() == expected


def test_a_search_over_every_step_scores_as_with_scikit_learns_own_parts():
    ours = Pipeline([("bag", BagOfWords()), ("weighting", TfIdf()), ("model", NaiveBayes())])
    grid = {"bag__binary": [False, True], "model__alpha": [0.1, 1, np.float64(10)]}
    peer = Pipeline(
        [("bag", TfidfVectorizer(analyzer=tokenize, sublinear_tf=True)), ("model", MultinomialNB())]
    )
    searches = [
        GridSearchCV(estimator, grid, cv=2, scoring="neg_log_loss").fit(inputs, LABELS)
        for estimator, inputs in [
            (peer, TEXTS),
            (ours, DOCUMENTS),
            (TextClassifier(weighting=TfIdf()), TEXTS),
        ]
    ]
    expected, *found = (search.cv_results_["mean_test_score"] for search in searches)
    np.testing.assert_allclose(found, [expected, expected])
    assert searches[1].predict(DOCUMENTS).tolist() == searches[0].predict(TEXTS).tolist()
    assert "NaiveBayes" in searches[1]._repr_html_()


def test_parts_mix_with_scikit_learns():
    for pipeline, inputs in [
        (
            make_pipeline(CountVectorizer(), TfIdf(), CalibratedClassifierCV(LinearSVM(), cv=2)),
            TEXTS,
        ),
        (make_pipeline(BagOfWords(), MultinomialNB()), DOCUMENTS),
        (TextClassifier(model=MultinomialNB()), TEXTS),
        (make_pipeline(TabularCPD()), DOCUMENTS),
    ]:
        assert pipeline.fit(inputs, LABELS).score(inputs, LABELS) > 0.9
    weights = make_pipeline(BagOfWords(), TfIdf()).fit(DOCUMENTS).transform(DOCUMENTS)
    np.testing.assert_allclose(weights.power(2).sum(axis=1), 1)


@pytest.mark.parametrize("model", [NaiveBayes(), LinearSVM()])
def test_scorers_that_rank_seek_the_right_class(model):
    areas = cross_val_score(
        TextClassifier(model=model), TEXTS, LABELS == "sport", scoring="roc_auc", cv=2
    )
    assert areas.min() > 0.7


def test_the_tags_have_every_field_of_scikit_learns():
    def compare(ours, theirs):
        for field in dataclasses.fields(theirs):
            value = getattr(ours, field.name)
            if dataclasses.is_dataclass(inner := getattr(theirs, field.name)):
                compare(value, inner)

    compare(get_tags(NaiveBayes()), get_tags(MultinomialNB()))
    compare(get_tags(TfIdf()), get_tags(make_pipeline(TfidfVectorizer())))


def test_new_settings_are_checked_and_forget_the_fit():
    model = NaiveBayes().fit([[1]], ["a"])
    with pytest.raises(ValueError, match="alpha is -1"):
        model.set_params(alpha=-1)
    with pytest.raises(ValueError, match=r"no setting 'C'.*alpha"):
        model.set_params(C=1)
    assert model.predict([[1]]).tolist() == ["a"]
    with pytest.raises(ValueError, match="not fitted"):
        model.set_params(alpha=2).predict([[1]])


def test_a_part_and_its_settings_change_together_and_the_original_does_not():
    model = LogisticRegression()
    changes = {"model__step_size": 0.1, "model__solver": "sgd", "model": model}
    changed = TextClassifier().set_params(**changes).model
    assert (changed.solver, changed.step_size, model.solver) == ("sgd", 0.1, "lbfgs")
    with pytest.raises(ValueError, match="no setting 'weighting__sublinear'"):
        TextClassifier().set_params(weighting__sublinear=False)


def test_scikit_learn_is_never_loaded():
    code = (
        "import sys; from textbook_lib import TextClassifier\n"
        "TextClassifier().fit(['a'], [1]).__sklearn_tags__(); print('sklearn' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
