from functools import cache

import pytest

from tests.site.miniature import Miniature
from textbook_lib.site import _build

_environment = cache(_build.of_environment)


@pytest.fixture(autouse=True)
def installed_packages_are_read_once(monkeypatch):
    monkeypatch.setattr(_build, "of_environment", _environment)


@pytest.fixture
def course(tmp_path):
    return Miniature(tmp_path / "my course")
