"""Putting drawn numbers into Markdown and TeX, and that into HTML for MathJax."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape

from markdown_it import MarkdownIt

from ._question import Choice, Number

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


def answer_text(part: Number | Choice) -> str:
    """Write a part's right answer, with its decimal if it is a fraction."""
    if isinstance(part, Choice):
        return part.value
    if part.value.denominator == 1:
        return f"${part.value}$"
    decimal = dec(part.value)
    if "/" in decimal:
        return rf"${part.value} \approx {float(part.value):#.3g}$"
    return f"${part.value} = {decimal}$"


def as_html(text: str, *, inline: bool = False) -> str:
    """Return HTML with formulas in \\( \\) and \\[ \\]. In a formula, 3/8 is set as a fraction."""
    formulas = []

    def hold(match: re.Match[str]) -> str:
        tex = escape(_FRACTION.sub(r"\\frac{\1}{\2}", " ".join(match[2].split())), quote=False)
        formulas.append(rf"\[{tex}\]" if match[1] == "$$" else rf"\({tex}\)")
        return _HELD

    html = (_MARKDOWN.renderInline if inline else _MARKDOWN.render)(_MATH.sub(hold, text))
    return re.sub(_HELD, lambda _: formulas.pop(0), html)
