from functools import cache

import pytest

from tests.site.miniature import Miniature
from textbook_lib.site import _build
from textbook_lib.site.browser import _bundles

_environment = cache(_build.of_environment)


@pytest.fixture(autouse=True)
def installed_packages_are_read_once(monkeypatch):
    monkeypatch.setattr(_build, "of_environment", _environment)


@pytest.fixture(autouse=True, scope="module")
def without_the_runtime():
    """These builds need no registry. tests/browser runs the real files."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_bundles, "bundles", dict)
        yield


@pytest.fixture
def course(tmp_path):
    return Miniature(tmp_path / "my course")
