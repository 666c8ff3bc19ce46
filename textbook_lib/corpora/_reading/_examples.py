"""From rows to texts and labels, with a note for each that is mended or left out."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from ._table import Compound, Example, Notes, Table, glimpse, spelling

_EXCEL_ERRORS = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}
_MISSING = {"na", "n/a", "nan", "null", "\\n"}  # how programs write that a value is missing
_MISREAD = re.compile("Ã[\xa0-\xbf]|â€")  # UTF-8 that was once opened as Windows-1252
_ENOUGH = 10  # examples, from which a label that occurs once is worth a note


def table_examples(table: Table, text: int, label: int, notes: Notes) -> Iterator[Example]:
    """Take each row's text and label. A text that unquoted delimiters cut up is joined again."""
    width = len(table.names or [])
    lengths = Counter(len(row.cells) for row in table.rows if row.width <= width)
    usual = max(lengths, key=lengths.__getitem__, default=0)
    length = max(width, usual)
    regular = [row.width <= width and len(row.cells) <= length for row in table.rows]
    known = {row.cell(label).strip() for row, ok in zip(table.rows, regular, strict=True) if ok}

    for row, ok in zip(table.rows, regular, strict=True):
        for role, column in [("text", text), ("label", label)]:
            if isinstance(row.cell(column), Compound):
                raise ValueError(
                    f"{notes.unit.capitalize()} {row.line} has a list as its {role}: "
                    f"{glimpse(row.cell(column))}. Give each record one text and one label, or "
                    "choose others with text= and label=."
                )
        surplus = 0
        if not ok and table.delimiter:
            surplus = max(row.width - width, len(row.cells) - length if text < width - 1 else 0)
            if label > text:  # the label shows how far the cells have moved
                fits = (
                    n for n in range(surplus + 1) if row.cell(label + n).strip() in known - {""}
                )
                surplus = next(fits, max(row.width - width, 0))
        if surplus:
            notes.add("more cells than columns, so the text was joined up again", [row.line])
        if row.width > width + surplus:
            notes.add("cells beyond the last column were not read", [row.line])
        if table.delimiter and max(text, label) < len(row.cells) < width <= usual:
            notes.add("fewer cells than columns, so check that none has moved", [row.line])
        pieces = row.cells[text : text + surplus + 1]
        moved = label + surplus if label > text else label
        yield Example(row.line, (table.delimiter or "").join(pieces), row.cell(moved))


def clean(examples: list[Example], notes: Notes) -> tuple[list[str], list[Any]]:
    """Return the texts and labels of the examples that have both."""
    kept = []
    for example in examples:
        parts = {"text": example.text.strip(), "label": example.label.strip()}
        if missing := [role for role, value in parts.items() if not value]:
            notes.add(f"no {' and no '.join(missing)}, so left out", [example.place])
        elif _EXCEL_ERRORS.intersection(parts.values()):
            notes.add(
                "a spreadsheet's error stands for the text or label, so left out", [example.place]
            )
        else:
            kept.append(example)
    if not kept:
        problems = " ".join(notes.sentences(5))
        raise ValueError(f"Nothing has both a text and a label. {problems} Fill them in.")
    damaged = (example.place for example in kept if "\ufffd" in example.text)
    notes.add("the text holds \ufffd, so letters were lost before it was saved", damaged)
    misread = (example.place for example in kept if _MISREAD.search(example.text))
    notes.add("letters seem to have been garbled before the text was saved, as é to Ã©", misread)
    blank = (example.place for example in kept if example.label.strip().lower() in _MISSING)
    notes.add("the label may stand for a missing value, but was kept as a label", blank)
    texts = [example.text.strip().replace("\r\n", "\n").replace("\r", "\n") for example in kept]
    return texts, _typed(_one_spelling(kept, notes))


def _one_spelling(examples: list[Example], notes: Notes) -> list[str]:
    """Give labels that differ only in case or spaces their commonest spelling."""
    written = [unicodedata.normalize("NFC", example.label) for example in examples]
    places = defaultdict(list)
    for label, example in zip(written, examples, strict=True):
        places[label].append(example.place)
    usual: dict[str, str] = {}
    for label in sorted(places, key=lambda label: (-len(places[label]), label != label.strip())):
        chosen = usual.setdefault(spelling(label), label)
        if label != chosen:
            notes.add(f"the label {label!r} was read as {chosen.strip()!r}", places[label])
    final = {label: usual[spelling(label)].strip() for label in places}

    for key, label in usual.items():
        if key != (bare := key.strip(".,;:!\"'")) and bare in usual:
            similar = f"{label!r} was kept apart from {usual[bare]!r}, which it resembles"
            notes.add(f"the label {similar}", places[label])
    labels = [final[label] for label in written]
    sizes = Counter(labels)
    if len(sizes) == 1:
        notes.add(f"Every text has the label {glimpse(labels[0])}, and a classifier needs two")
    elif len(labels) >= _ENOUGH:
        alone = (e.place for e, label in zip(examples, labels, strict=True) if sizes[label] == 1)
        notes.add("no other text has this label, so check it for a slip", alone)
    return labels


def _typed(labels: list[str]) -> list[Any]:
    """Return whole numbers or booleans if all labels are such, whatever the file's format."""
    distinct = set(labels)
    if all(re.fullmatch(r"[-+]?(0|[1-9][0-9]{0,14})(\.0+)?", label) for label in distinct):
        return [int(float(label)) for label in labels]
    if {label.lower() for label in distinct} <= {"true", "false"}:
        return [label.lower() == "true" for label in labels]
    return labels
