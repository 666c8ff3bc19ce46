import json
import pickle

import numpy as np
import pytest
from numpy.testing import assert_equal
from sklearn.naive_bayes import MultinomialNB

import textbook_lib
from tests.models.examples import LABELS, MODELS, TEXTS
from textbook_lib import BagOfWords, NaiveBayes, Perceptron, TextClassifier, TfIdf
from textbook_lib._files import digest
from textbook_lib.models._base import Classifier

FEATURES = [
    (BagOfWords(), None),
    (BagOfWords("unk", ngrams=2, min_count=2), TfIdf()),
    (BagOfWords(binary=True, max_words=20), TfIdf(sublinear=False, unit_length=False)),
]


@pytest.fixture
def path(tmp_path):
    TextClassifier().fit(TEXTS, LABELS).save(tmp_path / "model.json")
    return tmp_path / "model.json"


def everything(value):
    """Return all that an object holds, in a form that `assert_equal` compares."""
    if hasattr(value, "get_params"):
        return type(value), {name: everything(item) for name, item in vars(value).items()}
    return value.toarray() if hasattr(value, "toarray") else value


def test_the_examples_hold_every_model():
    public = [getattr(textbook_lib, name) for name in textbook_lib.__all__]
    models = {each for each in public if isinstance(each, type) and issubclass(each, Classifier)}
    assert set(map(type, MODELS)) == models


@pytest.mark.parametrize("labels", [LABELS, LABELS == "food"], ids=["three", "two"])
@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_everything_comes_back_exactly(tmp_path, model, labels):
    for bag, weighting in FEATURES:
        saved = TextClassifier(bag, weighting, model).fit(TEXTS, labels)
        saved.save(tmp_path / "model")
        loaded = TextClassifier.load(str(tmp_path / "model"))
        assert_equal(everything(loaded), everything(saved))
        np.testing.assert_allclose(loaded.scores(TEXTS), saved.scores(TEXTS), atol=1e-13)


@pytest.mark.parametrize("names", [(3, 10), (False, True), ("1", 'naïve\n"\ud800'), (1.0, 2.0)])
def test_labels_keep_their_type_in_predictions_and_in_a_prior(path, names):
    model = NaiveBayes(prior=dict(zip(np.array(names), np.array([0.25, 0.75]), strict=True)))
    TextClassifier(model=model).fit(["a", "b"], names).save(path)
    loaded = TextClassifier.load(path)
    assert repr(loaded.predict(["a a", ""]).tolist()) == repr(list(names))
    assert loaded.fit(["a", "b"], names).model_.prior_.tolist() == [0.25, 0.75]


@pytest.mark.parametrize("source", [np.random.PCG64, np.random.MT19937])
def test_a_random_generator_keeps_its_state(path, source):
    saved = TextClassifier(model=Perceptron(rng=np.random.Generator(source(5))))
    saved.fit(TEXTS, LABELS).save(path)
    assert TextClassifier.load(path).model.rng.random() == saved.model.rng.random()


def test_a_foreign_part_is_refused_and_the_old_file_stays(path):
    before = path.read_bytes()
    with pytest.raises(TypeError, match="MultinomialNB cannot be saved"):
        TextClassifier(model=MultinomialNB()).fit(TEXTS, LABELS).save(path)
    assert path.read_bytes() == before


def test_a_folder_is_refused_as_the_path(path):
    with pytest.raises(ValueError, match="is a folder"):
        TextClassifier.load(path).save(path.parent)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_laid_out_again_still_opens(path, encoding):
    laid_out = json.dumps(json.loads(path.read_bytes()), indent=2, ensure_ascii=False)
    path.write_text(laid_out, encoding, newline="\r\n")
    assert TextClassifier.load(path).predict(TEXTS).tolist() == LABELS.tolist()


def test_a_cut_or_a_changed_byte_is_noticed_wherever_it_is(path):
    whole, expected = path.read_bytes(), everything(TextClassifier.load(path))
    for n in range(0, len(whole) - 1, 23):
        path.write_bytes(whole[:n])
        with pytest.raises(ValueError, match=r"model\.json.*damaged"):
            TextClassifier.load(path)
        path.write_bytes(whole[:n] + bytes([whole[n] ^ 1]) + whole[n + 1 :])
        try:
            loaded = TextClassifier.load(path)
        except ValueError as error:
            assert "damaged" in str(error)
        else:  # the last digit of a number can change and leave the same float
            assert_equal(everything(loaded), expected)


def test_a_newer_file_asks_for_an_upgrade(path):
    path.write_text(json.dumps({"format": "textbook_lib.TextClassifier", "version": 2}))
    with pytest.raises(ValueError, match=r"newer release.*Upgrade"):
        TextClassifier.load(path)


@pytest.mark.parametrize(
    "data", [pickle.dumps(NaiveBayes()), b"[1]", b"text,label", b"[" * 10**5], ids=len
)
def test_another_kind_of_file_is_called_that(path, data):
    path.write_bytes(data)
    with pytest.raises(ValueError, match="not a saved TextClassifier"):
        TextClassifier.load(path)


def test_a_file_can_name_only_the_librarys_parts(path):
    stored = json.loads(path.read_bytes())
    stored["classifier"]["model_"]["part"] = "pathlib.Path"
    stored["sha256"] = digest(json.dumps(stored["classifier"], separators=(",", ":")))
    path.write_text(json.dumps(stored))
    with pytest.raises(ValueError, match="damaged"):
        TextClassifier.load(path)
