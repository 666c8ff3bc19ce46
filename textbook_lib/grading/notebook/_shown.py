"""What a cell shows in Jupyter, as Markdown that needs nothing outside itself."""

import base64
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any
from urllib.parse import quote

from ._cells import Cell
from ._pictures import data_uri

PICTURE = re.compile(r"data:(image/[\w.+-]+);base64,([A-Za-z0-9+/=]*)")
CUT_SHORT = "*[Too long to show in full. The rest is in the notebook.]*"
_NOT_SHOWN = "*[A picture or file that cannot be shown here. It is in the notebook.]*"
_LONGEST = 100_000  # characters, without the pictures
_LONGEST_OUTPUT = 10_000
_MOST_PICTURES = 30
_ALL_PICTURES = 8_000_000  # characters
_FORMAT_3 = {
    "text": "text/plain",
    "html": "text/html",
    "latex": "text/latex",
    "png": "image/png",
    "jpeg": "image/jpeg",
    "svg": "image/svg+xml",
}
_FENCE = re.compile(r"^ {0,3}(`{3,}(?=[^`\n]*$)|~{3,})", re.MULTILINE)


def fenced(text: str, language: str = "") -> str:
    """Return Markdown that shows `text` just as it is."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.strip(chr(10))}\n{fence}"


def mentions(text: str, attachment: str) -> bool:
    return bool(_reference(attachment).search(text))


def _reference(attachment: str) -> re.Pattern[str]:
    name = attachment[:300]
    forms = "|".join(map(re.escape, [name, quote(name, errors="replace")]))
    return re.compile(rf"attachment:(?:{forms})(?=[)\"'>\s]|$)")


def text_as_markdown(cell: Cell, text: str) -> str:
    """Return `text`, which is all or part of the cell's source, with its pictures inside it."""
    if cell.kind == "code":
        return fenced(text, "python")
    text = PICTURE.sub(lambda m: data_uri(m[1], m[2]) or "(too-large)", text, _MOST_PICTURES)
    for name, picture in list(cell.attachments.items())[:_MOST_PICTURES]:
        if mentions(text, name) and (uri := data_uri(*picture)):
            text = _reference(name).sub(uri, text, 2)
    opened = ""  # a block of code that is left open must not swallow the next cell
    for fence in _FENCE.findall(text):
        opened = "" if opened and fence.startswith(opened) else opened or fence
    return f"{text}\n{opened}".strip()


def saved_with(cell: Cell) -> Iterator[str]:
    """Yield what a cell holds besides its text: outputs, and pictures that it does not place."""
    for name, picture in list(cell.attachments.items())[:_MOST_PICTURES]:
        if cell.kind == "code" or not mentions(cell.source, name):
            yield _picture(*picture)
    for is_stream, run in groupby(cell.outputs(), lambda o: o.get("output_type") == "stream"):
        if is_stream:
            shown: Iterable[str] = [_printed("".join(_text(each.get("text")) for each in run))]
        else:
            shown = map(_displayed, run)
        yield from filter(None, shown)


def joined(parts: Iterable[str]) -> str:
    """Return the parts as one text, which says so if it had to stop at a limit."""
    kept, letters, pictures, size = [], 0, 0, 0
    for part in parts:
        found = [match.span() for match in PICTURE.finditer(part)]
        in_pictures = sum(end - start for start, end in found)
        room = _LONGEST - letters
        letters += len(part) - in_pictures
        pictures, size = pictures + len(found), size + in_pictures
        if letters > _LONGEST or pictures > _MOST_PICTURES or size > _ALL_PICTURES:
            kept += [fenced(PICTURE.sub("(picture)", part)[:room]), CUT_SHORT]
            break
        kept.append(part)
    return "\n\n".join(kept).encode(errors="replace").decode()  # without lone surrogates


def _text(stored: Any) -> str:
    return "".join(map(str, stored)) if isinstance(stored, list) else str(stored or "")


def _picture(media_type: str, data: str) -> str:
    uri = data_uri(media_type, data)
    return f"![A picture from the notebook]({uri})" if uri else _NOT_SHOWN


def _printed(text: str) -> str:
    shown = re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", text[:_LONGEST_OUTPUT]).rstrip()
    return shown and fenced(shown) + f"\n\n{CUT_SHORT}" * (len(text) > _LONGEST_OUTPUT)


def _displayed(output: dict[str, Any]) -> str:
    """Choose the richest form of an output that can be shown without running anything."""
    data = output.get("data")
    if not isinstance(data, dict):
        data = {kind: output[key] for key, kind in _FORMAT_3.items() if key in output}
    forms = {kind: _text(value) for kind, value in data.items()}
    for kind, content in sorted(forms.items()):
        if kind == "image/svg+xml":
            content = base64.b64encode(content.encode(errors="replace")).decode()
        if kind.startswith("image/"):
            return _picture(kind, content)
    if text := forms.get("text/markdown") or forms.get("text/latex"):
        return text_as_markdown(Cell("markdown", text), text)
    plain, html = forms.get("text/plain", ""), forms.get("text/html", "")
    if html and (not plain or plain.startswith("<")):  # as in "<IPython.core.display.HTML object>"
        html = " ".join(re.sub(r"(?is)<(style|script)\b.*?(</\1>|\Z)", "", html).split())
        return text_as_markdown(Cell("markdown", html), html) or _NOT_SHOWN
    return _printed(plain) or _NOT_SHOWN * bool(forms)
