import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from tests.models.examples import LABELS, TEXTS
from textbook_lib import (
    BagOfWords,
    LinearSVM,
    LogisticRegression,
    NaiveBayes,
    SemiSupervisedNaiveBayes,
    TabularCPD,
    TextClassifier,
    TfIdf,
    load_corpus,
    tokenize,
)
from textbook_lib.evaluation import cross_validate, learning_curve

NEW = ["Soup in the rain, more soup", "", "unheard-of words"]


@pytest.mark.parametrize(
    ("weighting", "peer"),
    [
        (None, CountVectorizer(analyzer=tokenize)),
        (TfIdf(), TfidfVectorizer(analyzer=tokenize, sublinear_tf=True)),
    ],
)
def test_equals_scikit_learns_pipeline(weighting, peer):
    ours = TextClassifier(weighting=weighting).fit(TEXTS, LABELS)
    peer = make_pipeline(peer, MultinomialNB()).fit(TEXTS, LABELS)
    assert_allclose(ours.predict_proba(NEW), peer.predict_proba(NEW))
    assert_allclose(ours.predict_log_proba(NEW), peer.predict_log_proba(NEW))
    assert ours.predict(NEW).tolist() == peer.predict(NEW).tolist()
    assert ours.classes_.tolist() == ["food", "sport", "weather"]
    assert ours.predict([]).shape == (0,)


@pytest.mark.parametrize("form", [list, tuple, iter, lambda x: pd.Series(x, range(len(x))[::-1])])
def test_texts_and_labels_go_by_position_in_any_container(form):
    classifier = TextClassifier().fit(form(TEXTS.tolist()), form(LABELS.tolist()))
    assert classifier.predict(form(TEXTS.tolist())).tolist() == LABELS.tolist()


def test_an_explanation_adds_up_to_the_log_odds():
    classifier = TextClassifier(BagOfWords(ngrams=2), TfIdf(), LogisticRegression())
    found = classifier.fit(TEXTS, LABELS).explain("Hot soup!", against="weather")
    [[food, _, weather]] = classifier.predict_log_proba(["Hot soup!"])
    assert (found.label, set(found.evidence)) == ("food", {"hot", "soup", "hot soup"})
    assert found.log_odds == pytest.approx(food - weather)


def test_parts_can_be_shared_and_a_failed_fit_changes_nothing():
    bag, model = BagOfWords(), LogisticRegression()
    first = TextClassifier(bag, model=model).fit(TEXTS, LABELS)
    before = first.scores(NEW)
    TextClassifier(bag, model=model).fit(["x", "y"], [1, 2])
    with pytest.raises(ValueError, match="only one class"):
        first.fit(["other words"], ["a"])
    assert first.scores(NEW).tolist() == before.tolist()


def test_a_word_of_the_unlabelled_texts_takes_the_class_of_its_neighbours():
    classifier = TextClassifier(model=SemiSupervisedNaiveBayes())
    classifier.fit(TEXTS, LABELS, unlabeled=["wind rain hail"] * 3)
    assert classifier.predict(["hail"]).tolist() == ["weather"]


def test_cross_validation_takes_it_with_strings():
    bag, weighting, model = BagOfWords(ngrams=2), TfIdf(), NaiveBayes(0.1)
    found = cross_validate(TextClassifier(bag, weighting, model), TEXTS, LABELS, k=2)
    expected = cross_validate(
        model, map(tokenize, TEXTS), LABELS, bag=bag, weighting=weighting, k=2
    )
    assert found.log_probabilities.tolist() == expected.log_probabilities.tolist()
    with pytest.raises(ValueError, match="to the TextClassifier"):
        cross_validate(TextClassifier(), TEXTS, LABELS, bag=bag)


def test_it_prints_as_the_code_that_makes_it():
    code = "TextClassifier(bag=BagOfWords(ngrams=2), weighting=TfIdf(), model=LinearSVM(l2=3.0))"
    assert repr(eval(code)) == code
    assert repr(TextClassifier()) == "TextClassifier(model=NaiveBayes(alpha=1.0))"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda _: TextClassifier(NaiveBayes()), "bag cannot be NaiveBayes.*model="),
        (lambda _: TextClassifier(weighting="tfidf"), r"weighting=TfIdf\(\)"),
        (lambda _: TextClassifier(model=NaiveBayes), "with its brackets"),
        (lambda _: TextClassifier(model=TabularCPD()), "takes no counts"),
        (lambda _: TextClassifier().predict(NEW), "Call fit"),
        (lambda _: TextClassifier().explain("a"), "Call fit"),
        (lambda _: TextClassifier().save("never.json"), "Call fit"),
        (lambda fitted: fitted.predict("one text"), "Put it in a list"),
        (lambda fitted: fitted.predict(["a", np.nan]), "nan at position 1.*missing"),
        (lambda fitted: fitted.predict([["a", "b"]]), "each text whole"),
        (lambda fitted: fitted.predict(pd.DataFrame({"text": NEW})), "not a DataFrame"),
        (lambda fitted: fitted.predict(load_corpus("small_reviews")), "corpus.texts"),
        (lambda fitted: fitted.predict_proba(NEW), "LinearSVM has no predict_proba"),
        (lambda fitted: fitted.explain(NEW), "one string"),
        (lambda fitted: fitted.fit(NEW, ["a"]), "texts has length 3"),
        (lambda fitted: fitted.fit([], []), "texts is empty"),
        (lambda fitted: fitted.fit(TEXTS, LABELS, NEW), "SemiSupervisedNaiveBayes"),
    ],
)
def test_errors_name_the_cause_and_the_cure(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call(TextClassifier(model=LinearSVM()).fit(["a", "b"], [0, 1]))


def test_a_learning_curve_on_strings_equals_one_on_counts():
    parts = load_corpus("movie_sentences").split(0.01, 0.01, 0.01, 0.97)[:3]
    bag = BagOfWords().fit(parts[0].tokenized())
    texts = [(part.texts, part.labels) for part in parts]
    counts = [(bag.transform(part.tokenized()), part.labels) for part in parts]
    options = {"sizes": [20, 80], "repeats": 2}
    found = learning_curve({"m": [TextClassifier(weighting=TfIdf())]}, *texts, **options)
    expected = learning_curve({"m": [NaiveBayes()]}, *counts, weighting=TfIdf(), **options)
    assert found.correct["m"].tolist() == expected.correct["m"].tolist()
