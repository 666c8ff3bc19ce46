"""A formula as a line of plain text, for places where nothing can be typeset."""

import re
import unicodedata
from xml.etree import ElementTree

from math_core import LatexError, LatexToMathML

_LOW = dict(zip("0123456789+−=aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
_HIGH = dict(zip("0123456789+−()ijkmnt′⊤", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱʲᵏᵐⁿᵗ′ᵀ", strict=True))
_ACCENTS = {
    "^": "\u0302",
    "ˆ": "\u0302",
    "~": "\u0303",
    "˜": "\u0303",
    "¯": "\u0304",
    "‾": "\u0304",
}
_SPACED = set("=≠≈<>≤≥∝∈→←+×∣")


def in_a_line(tex: str) -> str:
    r"""Turn `\frac{C_{kv} + \alpha}{2}` into "(Cₖᵥ + α)/2", and what cannot be read into "…"."""
    try:
        mathml = LatexToMathML(allow_unreliable_rendering=True).convert_with_local_state(
            tex, displaystyle=False
        )
        # XML lacks the names of MathML's invisible operators.
        mathml = re.sub(r"&[A-Z]\w+;", "", mathml)
        return " ".join(_text(ElementTree.fromstring(mathml)).split())
    except (LatexError, ElementTree.ParseError):
        return "…"


def _text(node: ElementTree.Element) -> str:
    match node.tag, [_text(child) for child in node]:
        case "mfrac", [above, below]:
            return f"{_grouped(above)}/{_grouped(below)}"
        case "msqrt", parts:
            return f"√{_grouped(''.join(parts))}"
        case "mover", [base, mark] if mark in _ACCENTS or unicodedata.combining(mark[:1] or " "):
            return base + _ACCENTS.get(mark, mark)
        case "msub" | "munder", [base, low]:
            return base.rstrip() + _script(low, _LOW, "_")
        case "msup" | "mover", [base, high]:
            return base.rstrip() + _script(high, _HIGH, "^")
        case "msubsup" | "munderover", [base, low, high]:
            return base.rstrip() + _script(low, _LOW, "_") + _script(high, _HIGH, "^")
        case "mspace" | "mtd", parts:
            return "".join(parts) + " "
        case _, [_, *_] as parts:
            return "".join(parts)
    text = re.sub("[\ufe00-\ufe0f]", "", node.text or "")  # these only choose a typeface
    text = "".join(unicodedata.normalize("NFKC", c) if c > "\uffff" else c for c in text)  # bold
    if text in _SPACED or (len(text) > 1 and text.isalpha()):
        return f" {text} "
    return ", " if text == "," else text


def _grouped(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[\w.]+", text) else f"({text})"


def _script(text: str, small: dict[str, str], sign: str) -> str:
    tight = text.replace(" ", "")
    if all(character in small for character in tight):
        return "".join(small[character] for character in tight)
    return sign + _grouped(text)
