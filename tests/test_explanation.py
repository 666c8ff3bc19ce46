import numpy as np
import pytest

from textbook_lib import (
    BagOfWords,
    BernoulliNaiveBayes,
    LogisticRegression,
    NaiveBayes,
    TfIdf,
    explain,
    load_corpus,
)
from textbook_lib.explanation import Explanation

pytestmark = pytest.mark.filterwarnings("error")


def trained(name, model):
    corpus, bag = load_corpus(name), BagOfWords()
    return model.fit(bag.fit_transform(corpus.tokenized()), corpus.labels), bag


def test_the_parts_by_hand_with_repeats_and_the_strongest_first():
    model, bag = trained("small_reviews", NaiveBayes(alpha=0))
    found = explain(model, bag, ["fun", "dull", "zzz", "dull"])
    assert (found.label, found.against) == ("negative", "positive")
    assert list(found.evidence) == ["dull", "fun"]
    assert found.evidence == pytest.approx({"dull": 2 * np.log(60 / 11), "fun": np.log(15 / 44)})
    assert found.bias == pytest.approx(np.log(3 / 5))
    assert found.log_odds == pytest.approx(np.log(8100 / 1331))


def test_the_parts_add_up_to_the_log_odds_of_any_two_classes():
    model, bag = trained("five_level_reviews", NaiveBayes(alpha=0.5))
    rng = np.random.default_rng(0)
    for _ in range(30):
        tokens = rng.choice(bag.words_, 12).tolist()
        first, second = rng.choice(5, 2, replace=False)
        [log_posterior] = model.predict_log_proba(bag.transform([tokens]))
        found = explain(model, bag, tokens, label=first + 1, against=second + 1)
        assert found.log_odds == pytest.approx(log_posterior[first] - log_posterior[second])


def test_the_default_is_the_winner_against_the_runner_up():
    model, bag = trained("five_level_reviews", NaiveBayes())
    tokens = ["a", "great", "cast"]
    ranked = model.classes_[np.argsort(-model.predict_proba(bag.transform([tokens]))[0])]
    found = explain(model, bag, tokens)
    assert (found.label, found.against) == (ranked[0], ranked[1])
    assert type(found.label) is int
    assert explain(model, bag, tokens, label=ranked[-1]).against == ranked[0]


def test_naming_only_the_rival_never_sets_a_class_against_itself():
    model, bag = trained("small_reviews", NaiveBayes())
    found = explain(model, bag, ["dull"], against="negative")
    assert (found.label, found.against) == ("positive", "negative")
    assert found.log_odds < 0


def test_an_empty_document_has_only_the_prior():
    found = explain(*trained("small_reviews", NaiveBayes()), [])
    assert found.evidence == {}
    assert found.log_odds == pytest.approx(np.log(5 / 3))


def test_a_word_that_vetoes_a_class_is_infinite_evidence():
    found = explain(*trained("tiny_reviews", NaiveBayes(alpha=0)), ["fun", "good"])
    assert found.evidence == pytest.approx({"good": np.inf, "fun": np.log(2)})


def test_two_impossible_classes_have_no_odds():
    model, bag = trained("five_level_reviews", NaiveBayes(alpha=0))
    with pytest.raises(ValueError, match=r"0/0.*alpha > 0"):
        explain(model, bag, ["wonderful"], label=1, against=2)


def test_the_printed_form_sums_up_all_but_ten_words():
    lines = str(Explanation("a", "b", -0.5, {f"w{i}": 1.0 for i in range(13)})).splitlines()
    assert lines[0] == "Log odds of a against b: +12.50"
    assert lines[10:] == ["   +1.00  w9", "   +3.00  (3 more)", "   -0.50  (bias)"]


def test_the_parts_add_up_to_the_log_odds_on_weighted_counts():
    corpus, bag, weighting = load_corpus("small_reviews"), BagOfWords(), TfIdf()
    weights = weighting.fit_transform(bag.fit_transform(corpus.tokenized()))
    model = LogisticRegression().fit(weights, corpus.labels)
    for tokens, z in zip(corpus.tokenized(), model.decision_function(weights), strict=True):
        found = explain(model, bag, tokens, model.classes_[1], weighting=weighting)
        assert found.log_odds == pytest.approx(z)


def test_errors():
    model, bag = trained("small_reviews", NaiveBayes())
    with pytest.raises(TypeError, match="Tokenise"):
        explain(model, bag, "good fun")
    with pytest.raises(ValueError, match="against holds 'neutral'"):
        explain(model, bag, ["good"], against="neutral")
    with pytest.raises(ValueError, match="one class"):
        explain(NaiveBayes().fit([[1] * 6], ["only"]), bag, ["good"])
    with pytest.raises(TypeError, match="no weight for each word"):
        explain(*trained("small_reviews", BernoulliNaiveBayes()), ["good"])
