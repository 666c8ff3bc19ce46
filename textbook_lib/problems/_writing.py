"""Putting drawn numbers into Markdown and TeX, and that into HTML for MathJax."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape
from typing import Any

from markdown_it import MarkdownIt

from ._question import PRECISION, Choice, Number

_MATH = re.compile(r"(?<!\\)(\$\$?)(.+?)(?<!\\)\1", re.DOTALL)
_FRACTION = re.compile(r"(?<![\d.^_])(\d+)/(\d+)(?!\.?\d|\^)")
_HELD = "\ue000"  # stands for a formula while Markdown reads the rest
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def dec(value: Fraction | int) -> str:
    """Write a number as a decimal if that is exact, and otherwise as a fraction."""
    text = f"{float(value):.6f}".rstrip("0").rstrip(".")
    return text if Fraction(text) == value else str(value)


def par(value: object) -> str:
    """Bracket a negative number, as it needs after an operator."""
    return f"({value})" if str(value).startswith("-") else str(value)


def power(base: object, exponent: object) -> str:
    plain = re.fullmatch(r"[\d.]+", str(base))
    return f"{base}^{{{exponent}}}" if plain else rf"\left({base}\right)^{{{exponent}}}"


def plus(terms: Iterable[object]) -> str:
    return " + ".join(map(str, terms)).replace("+ -", "- ")


def times(factors: Iterable[object]) -> str:
    return r" \times ".join(map(par, factors))


def vec(entries: Iterable[object]) -> str:
    return rf"\left({', '.join(map(str, entries))}\right)"


def quote(tokens: Iterable[str]) -> str:
    return f"“{' '.join(tokens)}”"


def table(header: Sequence[object], *rows: Sequence[object]) -> str:
    """Write a table, in which numbers are typeset, as decimals where that is exact."""

    def line(cells: Sequence[object]) -> str:
        shown = (f"${dec(cell)}$" if isinstance(cell, Fraction | int) else cell for cell in cells)
        return f"| {' | '.join(map(str, shown))} |"

    return "\n".join(["", line(header), "|---" * len(header) + "|", *map(line, rows), ""])


def answer_text(part: Number | Choice, value: Any = None) -> str:
    """Write an answer to a part, by default the right one. A fraction comes with its decimal."""
    value = part.value if value is None else value
    if isinstance(part, Choice):
        return value
    if value == round(value):
        return f"${round(value)}$"
    rounded = format(float(value), ".1f" if abs(value) >= 100 else "#.3g")
    if isinstance(value, float):
        return f"${rounded}$"
    return rf"${value} \approx {rounded}$" if "/" in dec(value) else f"${value} = {dec(value)}$"


def as_html(text: str, *, inline: bool = False) -> str:
    """Return HTML whose formulas MathJax will typeset. In one, 3/8 is set as a fraction."""
    formulas = []

    def hold(match: re.Match[str]) -> str:
        tex = escape(_FRACTION.sub(r"\\frac{\1}{\2}", " ".join(match[2].split())), quote=False)
        formulas.append(rf"\[{tex}\]" if match[1] == "$$" else rf"\({tex}\)")
        return _HELD

    html = (_MARKDOWN.renderInline if inline else _MARKDOWN.render)(_MATH.sub(hold, text))
    return re.sub(_HELD, lambda _: formulas.pop(0), html)


def lms_html(text: str) -> str:
    """Return HTML whose tables need no style sheet."""
    return as_html(text).replace("<table>", '<table border="1" cellpadding="6">')


def lms_form(part: Number | Choice) -> str:
    """Say what to type. Neither LMS reads a fraction."""
    return "a decimal to 3 significant figures" if part.form == PRECISION else part.form


def plain(value: Fraction | float) -> str:
    """Write a number for a machine, with no exponent."""
    return f"{float(value):.12f}".rstrip("0").rstrip(".")
