"""What scikit-learn's pipelines and searches ask of a model. Nothing here bears on learning."""

import inspect
from collections.abc import Iterable
from copy import deepcopy
from types import SimpleNamespace
from typing import Any, ClassVar, Self

from ._checks import check_predictions


class Estimator:
    """Keeps each argument of its constructor under the same name, and learns in `fit`."""

    _always_shown: ClassVar[int] = 0  # how many settings `repr` shows even at their defaults

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the settings by name, for scikit-learn."""
        settings = {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}
        for name, part in list(settings.items()):
            if deep and hasattr(part, "get_params"):
                settings |= {f"{name}__{key}": value for key, value in part.get_params().items()}
        return settings

    def set_params(self, **changes: Any) -> Self:
        """Change settings, and forget what was learnt under the old ones."""
        settings = self.get_params(deep=False)
        of_parts: dict[str, dict[str, Any]] = {}
        for key in sorted(changes):  # a new "model" comes before its "model__alpha"
            name, _, inner = key.partition("__")
            if name not in settings or (inner and not hasattr(settings[name], "set_params")):
                raise ValueError(
                    f"{self!r} has no setting {key!r}. Choose from {list(self.get_params())}."
                )
            if inner:
                of_parts.setdefault(name, {})[inner] = changes[key]
            else:
                settings[name] = changes[key]
        for name, own in of_parts.items():  # on a copy, since others may share the part
            settings[name] = deepcopy(settings[name]).set_params(**own)
        self.__dict__ = vars(type(self)(**settings))  # the constructor checks them
        return self

    def __repr__(self) -> str:
        shown = [
            f"{name}={getattr(self, name)!r}"
            for i, (name, each) in enumerate(inspect.signature(type(self)).parameters.items())
            if hasattr(self, name)
            and (i < self._always_shown or repr(getattr(self, name)) != repr(each.default))
        ]
        return f"{type(self).__name__}({', '.join(shown)})"

    def __sklearn_tags__(self) -> SimpleNamespace:
        """Return the fields of `sklearn.utils.Tags`, so that scikit-learn need not be imported."""
        predicts = isinstance(self, Predictor)
        return _flags(
            "array_api_support no_validation non_deterministic _skip_test",
            estimator_type="classifier" if predicts else None,
            requires_fit=True,
            input_tags=_flags(
                "one_d_array three_d_array categorical string dict",
                "positive_only allow_nan pairwise",
                two_d_array=True,
                sparse=True,
            ),
            target_tags=_flags(
                "one_d_labels two_d_labels positive_only multi_output",
                required=predicts,
                single_output=True,
            ),
            classifier_tags=_flags("poor_score multi_label", multi_class=True)
            if predicts
            else None,
            transformer_tags=None if predicts else SimpleNamespace(preserves_dtype=[]),
            regressor_tags=None,
        )


class Predictor(Estimator):
    """An estimator that predicts labels."""

    predict: Any

    def score(self, inputs: Any, labels: Iterable[Any]) -> float:
        """Return the accuracy of `predict(inputs)`, which scikit-learn's searches maximise."""
        labels, predictions = check_predictions(labels, self.predict(inputs))
        return float((labels == predictions).mean())


def _flags(*false: str, **others: Any) -> SimpleNamespace:
    return SimpleNamespace(**dict.fromkeys(" ".join(false).split(), False), **others)
