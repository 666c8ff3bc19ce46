"""A label, a space and a text on each line, as in TREC, the Stanford treebank and fastText."""

import re
from collections import Counter

from ._columns import looks_like_labels
from ._names import names_both_columns
from ._table import Notes, Row, Table

_FASTTEXT = re.compile(r"(?<!\S)__label__([^\s,;|]+)(?: +(?![ ,])|$)")
_CODE = re.compile(r"[-+]?\d+(\.\d+)?|\w+:\w+")  # a first word that no sentence would have
_OPENERS = "a an the i it we you he she they this my what how who why when where which is do can"


def read_labelled_lines(
    text: str, delimiter: str | None, tabular: bool, notes: Notes
) -> Table | None:
    """Return the table, if the lines have this form. `tabular`: they could be read as CSV too."""
    asked = delimiter == " "
    if not asked and (delimiter or (tabular and not _FASTTEXT.match(text))):
        return None
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    if 2 * sum(bool(_FASTTEXT.search(line)) for _, line in lines) > len(lines):
        return Table([_fasttext(*line) for line in lines], ["label", "text"])
    top = lines[0][1].split() if lines else []
    if _has_columns(top, [line for _, line in lines]):
        return None
    if len(top) == 2 and names_both_columns(top):
        notes.add("skipped, as the header", [lines.pop(0)[0]])

    rows = [Row(n, line.split(maxsplit=1)) for n, line in lines]
    first = [row.cells[0] for row in rows]
    last = [line.rsplit(maxsplit=1)[-1] for _, line in lines] if asked else []
    if looks_like_labels(last) and len(set(last)) < len(set(first)) and not _are_codes(first):
        rows = [Row(n, line.rsplit(maxsplit=1)[::-1]) for n, line in lines]
    elif not (asked or _are_codes(first)):
        if not _are_class_names(first):
            return None
        notes.add("The first word of each line was taken as its label")
    return Table(rows, ["label", "text"])


def _fasttext(number: int, line: str) -> Row:
    labels = _FASTTEXT.findall(line)
    if len(set(labels)) > 1:
        raise ValueError(f"Line {number} has several labels. Give each text one.")
    return Row(number, ["".join(labels[:1]), _FASTTEXT.sub("", line)])


def _has_columns(top: list[str], lines: list[str]) -> bool:
    """Whether spaces part the cells of a table: its texts are in quotes, or it has more columns."""
    quoted = sum(bool(re.search(r'(^|\s)"[^"]+"(\s\S+)?$', line)) for line in lines)
    return quoted > len(lines) / 2 or (2 < len(top) < 10 and {"text", "label"} <= set(top))


def _are_codes(words: list[str]) -> bool:
    """Whether words are such as DESC:manner, or a few numbers again and again."""
    numbers = not any(":" in word for word in words)
    return (
        bool(words)
        and all(map(_CODE.fullmatch, words))
        and (looks_like_labels(words) if numbers else not any(w[0].isdigit() for w in words))
    )


def _are_class_names(words: list[str]) -> bool:
    """Whether a few words start all the lines, and are not those that start any sentence."""
    counts = Counter(word.lower() for word in words)
    few = 1 < len(counts) <= len(words) ** 0.5
    plain = all(re.fullmatch(r"[\w.:/-]+", word) for word in counts)
    return few and plain and not counts.keys() & set(_OPENERS.split())
