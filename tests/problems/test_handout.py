import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader


def test_without_chromium_it_says_how_to_get_it(definition, textbook, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "apt install chromium" in textbook("handout midterm --out paper", status=2)
    assert not Path("paper").exists()


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
def test_sheets_show_their_version_and_only_the_key_has_solutions(definition, textbook):
    textbook("handout midterm --versions 2 --out paper --title", "Test <b>1</b>")
    pages = {
        path.stem: [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]
        for path in Path("paper").glob("*.pdf")
    }
    assert sorted(pages) == ["key", "version-1", "version-2"]
    for number, key in enumerate(pages["key"], 1):
        [sheet] = pages[f"version-{number}"]
        assert f"Version {number}, paper" in sheet and "Test <b>1</b>" in sheet
        assert f"Key to version {number}, paper" in key
        for secret in ("the share that is spam", "That is the recall"):
            assert secret in key and secret not in sheet
        assert "\\div" not in key
