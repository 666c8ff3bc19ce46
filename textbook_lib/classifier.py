"""The whole way from strings to labels, as one object that can be saved."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Set
from copy import deepcopy
from typing import TYPE_CHECKING, Any, Self

from . import _saving
from ._checks import Floats, Labels, check_fitted, check_labels, check_same_length
from ._estimator import Predictor
from .explanation import Explanation, explain
from .features import BagOfWords, TfIdf
from .models.naive_bayes import NaiveBayes
from .models.semi_supervised import SemiSupervisedNaiveBayes
from .models.tabular import TabularCPD
from .text import tokenize

if TYPE_CHECKING:
    from scipy.sparse import csr_array

__all__ = ["TextClassifier"]


class TextClassifier(Predictor):
    """Tokenises texts, counts their words, weights the counts if asked, and classifies them.

    >>> classifier = TextClassifier().fit(["Great fun!", "Dull, dull."], ["good", "bad"])
    >>> classifier.predict(["Such fun"]).tolist()
    ['good']

    In a scikit-learn search, its parts' settings have names such as `model__alpha`.

    Args:
        bag: How words are counted. The default is `BagOfWords()`.
        weighting: A `TfIdf`, or None to leave the counts as they are.
        model: Any model that learns from counts. The default is `NaiveBayes()`.

    Attributes:
        bag_, weighting_, model_: The fitted parts. They are copies: those passed in do not change.
    """

    def __init__(
        self, bag: BagOfWords | None = None, weighting: TfIdf | None = None, model: Any = None
    ) -> None:
        self.bag = BagOfWords() if bag is None else bag
        self.weighting = weighting
        self.model: Any = NaiveBayes() if model is None else model
        for name, part, suits in [
            ("bag", bag, isinstance(self.bag, BagOfWords)),
            ("weighting", weighting, isinstance(weighting, TfIdf | None)),
            ("model", model, hasattr(self.model, "predict") and not isinstance(model, type)),
        ]:
            if not suits:
                raise TypeError(
                    f"{name} cannot be {part!r}. Name each part, with its brackets, as in "
                    "TextClassifier(bag=BagOfWords(), weighting=TfIdf(), model=NaiveBayes())."
                )
        if isinstance(model, TabularCPD):
            raise TypeError("TabularCPD looks up whole texts, and takes no counts. Use it alone.")

    def __repr__(self) -> str:
        parts = {name: repr(part) for name, part in self.get_params(deep=False).items()}
        shown = [f"{name}={part}" for name, part in parts.items() if part not in _UNSAID]
        return f"{type(self).__name__}({', '.join(shown)})"

    def fit(
        self, texts: Iterable[str], labels: Iterable[Any], unlabeled: Iterable[str] | None = None
    ) -> Self:
        """Learn from N strings and N labels. `unlabeled` is for `SemiSupervisedNaiveBayes`."""
        texts, labels = check_texts(texts), check_labels(labels)
        check_same_length(texts=texts, labels=labels)
        if not texts:
            raise ValueError("texts is empty. Fit on some texts.")
        if unlabeled is not None and not isinstance(self.model, SemiSupervisedNaiveBayes):
            raise ValueError("To learn from unlabeled texts, use model=SemiSupervisedNaiveBayes().")
        others = [] if unlabeled is None else check_texts(unlabeled, "unlabeled")

        bag, weighting, model = deepcopy((self.bag, self.weighting, self.model))
        features = bag.fit_transform(map(tokenize, texts + others))
        if weighting is not None:
            features = weighting.fit_transform(features)
        if others:
            model.fit(features[: len(texts)], labels, features[len(texts) :])
        else:
            model.fit(features, labels)
        self.bag_, self.weighting_, self.model_ = bag, weighting, model
        return self

    @property
    def classes_(self) -> Labels:
        """The K labels, sorted."""
        return self.model_.classes_

    def features(self, texts: Iterable[str]) -> csr_array:
        """Return the N x V counts or weights that the model sees."""
        check_fitted(self, "model_")
        counts = self.bag_.transform(map(tokenize, check_texts(texts)))
        return counts if self.weighting_ is None else self.weighting_.transform(counts)

    def predict(self, texts: Iterable[str]) -> Labels:
        """Return the best label for each text."""
        return self._ask("predict", texts)

    def predict_proba(self, texts: Iterable[str]) -> Floats:
        """Return P(y | x), N x K, with columns in the order of `classes_`."""
        return self._ask("predict_proba", texts)

    def predict_log_proba(self, texts: Iterable[str]) -> Floats:
        """Return log P(y | x), N x K, with columns in the order of `classes_`."""
        return self._ask("predict_log_proba", texts)

    def scores(self, texts: Iterable[str]) -> Floats:
        """Return the model's N x K scores, of which `predict` takes the highest."""
        return self._ask("scores", texts)

    def decision_function(self, texts: Iterable[str]) -> Floats:
        """Return the second class's score less the first's. With more classes, return `scores`."""
        scores = self.scores(texts)
        return scores[:, 1] - scores[:, 0] if scores.shape[1] == 2 else scores

    def explain(self, text: str, label: Any = None, against: Any = None) -> Explanation:
        """Take one text's log odds apart word by word, as `explain` does for a linear model."""
        check_fitted(self, "model_")
        if not isinstance(text, str):
            raise TypeError(f"text must be one string, not {type(text).__name__}.")
        tokens = tokenize(text)
        return explain(self.model_, self.bag_, tokens, label, against, weighting=self.weighting_)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the settings and all that was learnt to a JSON file, which later releases open.

        The file lists the words of the training texts. With `NearestNeighbors` or
        `KernelPerceptron` it holds the word counts of single texts too.
        """
        check_fitted(self, "model_")
        _saving.save(vars(self), path)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a file that `save` wrote. It is plain data, so opening it runs no code."""
        classifier = cls()
        vars(classifier).update(_saving.load(path))
        return classifier

    def _ask(self, method: str, texts: Iterable[str]) -> Any:
        features = self.features(texts)
        if not hasattr(self.model_, method):
            raise TypeError(
                f"{type(self.model_).__name__} has no {method}(). "
                "Use a model that gives probabilities, such as model=LogisticRegression()."
            )
        return getattr(self.model_, method)(features)


_UNSAID = ("BagOfWords()", "None")


def check_texts(texts: Iterable[Any], name: str = "texts") -> list[str]:
    """Return the texts as a list of strings."""
    if isinstance(texts, str):
        raise TypeError(f"{name} is one string. Put it in a list: [text].")
    is_table = isinstance(texts, Mapping) or getattr(texts, "ndim", 1) != 1
    if is_table or isinstance(texts, Set) or not isinstance(texts, Iterable):
        raise TypeError(
            f"{name} must be a list of strings, not a {type(texts).__name__}. "
            'Pass the texts alone, as in corpus.texts or frame["text"].'
        )
    texts = list(texts)
    for n, text in enumerate(texts):
        if not isinstance(text, str):
            cure = "Remove the rows whose text is missing, and turn the rest into strings."
            if isinstance(text, list | tuple):
                cure = "Pass each text whole: TextClassifier tokenises it."
            raise TypeError(f"{name} holds {text!r:.40} at position {n}, not a string. {cure}")
    return texts
