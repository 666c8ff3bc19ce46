"""Classifiers that were saved in version 1 of the format give the results that they gave then."""

import json
from pathlib import Path

import numpy as np
import pytest

from textbook_lib import TextClassifier

HERE = Path(__file__).parent
THEN = json.loads((HERE / "classifiers_v1_results.json").read_bytes())


@pytest.mark.parametrize(("name", "result"), THEN["results"].items(), ids=THEN["results"])
def test_settings_and_scores_are_as_they_were(name, result):
    classifier = TextClassifier.load(HERE / "classifiers_v1" / f"{name}.json")
    assert repr(classifier) == result["repr"]
    assert classifier.predict(THEN["texts"]).tolist() == result["labels"]
    np.testing.assert_allclose(classifier.scores(THEN["texts"]), result["scores"], atol=1e-9)
