"""Imports run one way, and what the README and the guide show is what happens."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path

import pytest

from tests.grading.submissions import answered, blank
from textbook_lib.grading.authoring import carried_suite
from textbook_lib.grading.diagnosis import as_text
from textbook_lib.grading.judge import Plain, judge

ROOT = Path(__file__).parents[1]
# A part may import only from the parts before it.
MATHEMATICS = [
    *[
        "_checks",
        "_estimator",
        "text",
        "probability",
        "decisions",
        "features",
        "losses",
        "optimization",
    ],
    *[
        "kernels",
        "models",
        "explanation",
        "_saving",
        "classifier",
        "evaluation",
        "corpora",
        "plots",
    ],
]
BASICS = ["course", "_machine", "_files", "_runtime", "_printing", "_tables"]
ORDER = [*BASICS, *MATHEMATICS, "grading", "problems", "site", "cli", "__init__", "__main__"]
FOLDERS = {
    "grading": [
        *["cases", "notebook", "diagnosis", "judge", "authoring", "student", "lms", "record"],
        "classroom",
        "marking",
    ],
    "site": ["sources", "execute", "extension", "browser"],
}


def imports():
    for path in (ROOT / "textbook_lib").rglob("*.py*"):
        if path.suffix not in (".py", ".pyi"):
            continue
        parts = path.relative_to(ROOT).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_bytes())):
            names = []
            if isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), ".".join(parts[:-1]))
                names = [f"{module}.{each.name}" for each in node.names]
            elif isinstance(node, ast.Import):
                names = [each.name for each in node.names]
            for name in names:
                yield parts, name.split(".")


def test_imports_run_one_way():
    inside = {(path[1], name[1]) for path, name in imports() if name[0] == "textbook_lib"}
    assert ("models", "probability") in inside
    assert [(a, b) for a, b in inside if ORDER.index(a) < ORDER.index(b)] == []
    assert [b for a, b in inside if a == "grading" and b in MATHEMATICS] == []
    assert [a for a, b in inside if a in MATHEMATICS and b in ("course", "_files")] == ["_saving"]


def test_no_module_imports_itself_by_way_of_others():
    edges = [(tuple(part for part in path if part != "__init__"), name) for path, name in imports()]
    modules = {module for module, _ in edges}
    needs = {module: set() for module in modules}
    for module, name in edges:
        needs[module].update([m for m in (tuple(name), tuple(name[:-1])) if m in modules][:1])
    order = list(TopologicalSorter(needs).static_order())  # raises on a cycle, and names it
    worker, session = (("textbook_lib", "grading", "judge", m) for m in ("_worker", "_session"))
    assert order.index(worker) < order.index(session)


def face(*folder):
    """Return the names that a folder offers to the others."""
    return import_module(".".join(["textbook_lib", *folder])).__all__


def crossings(part):
    """Yield each import that reaches into one of a part's folders from outside that folder."""
    for path, name in imports():
        into = name[1:2] == [part] and name[2] in FOLDERS[part]
        if into and list(path[1:3]) != name[1:3]:
            yield path, name


@pytest.mark.parametrize("part", FOLDERS)
def test_a_folder_imports_only_the_folders_before_it(part):
    order = FOLDERS[part]
    present = {path.parent.name for path in (ROOT / "textbook_lib" / part).glob("*/__init__.py")}
    assert present == set(order)
    pairs = {(path[2], name[2]) for path, name in crossings(part) if path[1] == part}
    pairs = {(a, b) for a, b in pairs if a in order}
    assert pairs and [(a, b) for a, b in pairs if order.index(a) < order.index(b)] == []


@pytest.mark.parametrize("part", FOLDERS)
def test_a_folder_is_used_through_its_face_and_offers_nothing_idle(part):
    used = {tuple(name[2:]) for _, name in crossings(part)}
    assert used == {(folder, name) for folder in FOLDERS[part] for name in face(part, folder)}


def test_scikit_learn_is_only_an_oracle():
    assert [path for path, name in imports() if name[0] == "sklearn"] == []


def block(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.search(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)[1]


def test_the_readmes_example_runs(tmp_path):
    command = [sys.executable, "-c", block("README.md", "python")]
    assert "Log odds of" in subprocess.check_output(command, cwd=tmp_path, text=True)


@pytest.mark.parametrize(("page", "extra"), [("README.md", "alpha"), ("book/how_to_use.md", "0")])
def test_a_diagnosis_that_is_quoted_is_real(page, extra):
    cells = answered(f"return (counts + alpha) / (counts.sum(axis=1, keepdims=True) + {extra})")
    result = judge(cells, carried_suite(blank()), Plain()).questions[0]
    assert block(page, "text").split() == as_text(result).split()
