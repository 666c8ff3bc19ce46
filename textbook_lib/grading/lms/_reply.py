"""A feedback page as a file that the LMS takes, and that the student can open."""

import html
import json
import re

from ..._files import zipped
from ._uploads import CANVAS

_FORMULA = re.compile(r'<math alttext="([^"]*)".*?</math>', re.DOTALL)
_KERNEL = {"name": "python3", "display_name": "Python 3"}  # or Jupyter starts by asking for one


def reply(layout: str, prefix: str, sent: str, page: str) -> tuple[str, bytes] | None:
    """Return a name and contents for the feedback zip, or None if the LMS cannot deliver it.

    Canvas renames feedback after the file that the student `sent`, so it must be of that kind.
    """
    if not prefix:
        return None
    if layout != CANVAS:
        return f"{prefix}feedback.html", page.encode()
    ending = sent[sent.rfind(".") :].lower()
    if ending == ".ipynb":
        data = _as_notebook(page)
    elif ending == ".zip":
        data = zipped({"feedback.html": page.encode()})
    elif ending in (".html", ".htm"):
        data = page.encode()
    else:
        return None
    return f"{prefix}feedback{ending}", data


def _as_notebook(page: str) -> bytes:
    """Return the page's body as one text cell, without the styles that Jupyter would remove."""
    body = page.partition("<main>")[2].rpartition("</main>")[0]
    # Jupyter removes MathML, and typesets TeX.
    body = _FORMULA.sub(_as_tex, body.replace("$", "&#36;"))
    body = re.sub(r"(</(?:span|h2)>)(<span)", r"\1 \2", body)
    # On one line it is one block of HTML, so Markdown leaves the student's text alone.
    line = re.sub(r">\s*\n\s*<", "> <", body.strip()).replace("\r", "").replace("\n", "&#10;")
    cell = {
        "cell_type": "markdown",
        "id": "feedback",
        "metadata": {},
        "source": f"<div>{line}</div>",
    }
    notebook = {
        "cells": [cell],
        "metadata": {"kernelspec": _KERNEL},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1).encode()


def _as_tex(formula: re.Match[str]) -> str:
    tex = " ".join(html.unescape(formula[1]).replace("<", r"\lt ").replace(">", r"\gt ").split())
    return f"${tex}$"
