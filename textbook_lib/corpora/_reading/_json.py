"""JSON Lines, and the same records inside one JSON array."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ._table import Compound, Row, Table

_BETWEEN = re.compile(r"[\s,\ufeff]*")
_MOST_KEYS = 1000


def looks_like_json(text: str) -> bool:
    return re.match(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:', text) is not None


def read_json(text: str) -> Table:
    """Make a row of each record. A nested key becomes a column with a name such as "a.b"."""
    records = list(_records(text))
    if all(isinstance(record, list) for _, record in records):
        rows = [Row(line, [as_cell(value) for value in record]) for line, record in records]
        return Table([row for row in rows if row.width])
    if len(records) == 1 and _holds_a_table(records[0][1]):
        raise ValueError(
            "The whole table is inside one JSON object. Write one record for each text. From "
            'pandas: to_json(path, orient="records", lines=True).'
        )
    names: dict[str, None] = {}
    rows = []
    for line, record in records:
        if not isinstance(record, dict):
            raise ValueError(f'Line {line} is not a record like {{"text": "...", "label": "..."}}.')
        cells = dict(_flatten(record))
        names |= dict.fromkeys(cells)
        if len(names) > _MOST_KEYS:
            raise ValueError(
                f"By line {line} there are over {_MOST_KEYS:,} different keys. Write one record "
                'for each text. From pandas: to_json(path, orient="records", lines=True).'
            )
        rows.append(Row(line, [cells.get(name, "") for name in names]))
    return Table(rows, list(names))


def _holds_a_table(record: Any) -> bool:
    """Whether an object has a list of records in it, or nothing but columns of one length."""
    values = list(record.values()) if isinstance(record, dict) else []
    if any(isinstance(v, list) and len(v) > 1 and isinstance(v[0], dict) for v in values):
        return True
    sizes = {len(value) if isinstance(value, list | dict) else 0 for value in values}
    return len(values) > 1 and len(sizes) == 1 and min(sizes) > 1


def _records(text: str) -> Iterator[tuple[int, Any]]:
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats, strict=False)
    position, end = 0, len(text.rstrip())
    if (array := re.match(r"\s*\[(?=\s*[\[{])", text)) and text[end - 1] == "]":
        position, end = array.end(), end - 1
    line, counted = 1, 0
    while (gap := _BETWEEN.match(text, position)) and gap.end() < end:
        line, counted = line + text.count("\n", counted, gap.end()), gap.end()
        try:
            record, position = decoder.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            raise ValueError(
                f"The record at line {line} is not valid JSON ({error}). Mend or remove it."
            ) from None
        yield line, record


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        raise ValueError("a key stands twice, so one of its values would be lost")
    return record


def _flatten(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", as_cell(value)


def as_cell(value: Any) -> str:
    """Return a value as the text that a table would hold for it."""
    if isinstance(value, list) and len(value) <= 1:  # annotation tools write ["positive"]
        value = value[0] if value else None
    if isinstance(value, list | dict):
        return Compound(json.dumps(value, ensure_ascii=False, default=str))
    if value is None or value != value:  # NaN differs from itself
        return ""
    return str(value)
