"""Anyone's Markdown as HTML that runs nothing, fetches nothing, and hides none of their words."""

import re
from functools import cache
from typing import Any

import nh3
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from math_core import LatexError, LatexToMathML

from ..notebook import PICTURE

_HTML = {
    *["p", "br", "hr", "div", "span", "center", "font", "blockquote", "pre", "code", "img"],
    *["b", "strong", "i", "em", "u", "s", "del", "mark", "sub", "sup", "small", "kbd"],
    *["ul", "ol", "li", "table", "caption", "thead", "tbody", "tr", "th", "td"],
    *["h1", "h2", "h3", "h4", "h5", "h6"],
}
_MATHML = {
    *["math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mfrac", "msqrt", "mroot", "mstyle"],
    *["msub", "msup", "msubsup", "munder", "mover", "munderover", "mmultiscripts", "mprescripts"],
    *["mtable", "mtr", "mtd", "mpadded", "mphantom", "menclose"],
}
_OF_MATHML = {
    *["display", "displaystyle", "scriptlevel", "mathvariant", "linethickness", "notation"],
    *["stretchy", "symmetric", "largeop", "movablelimits", "form", "accent", "accentunder"],
    *["lspace", "rspace", "minsize", "maxsize", "width", "style", "alttext"],
}
_STYLES = {"text-align", "justify-items", "padding-left", "padding-right"}
_CELL = {"colspan", "rowspan", "style"}
_ATTRIBUTES = {"img": {"src", "alt"}, "ol": {"start"}, "th": _CELL, "td": _CELL}
# A tag with no attributes, or with values for them all: "a<b and c>d" is not bold.
_TAG = re.compile(r"""</?(\w+)(?:\s+[\w-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]+))*\s*/?>""")
_STAND_IN = "data:image/png;base64,"  # and a picture's number
_FORMULA = re.compile("\ue000(\\d+)\ue001")
# As in Jupyter, mathematics is taken out first, so that its * and _ and | are not Markdown's.
_CODE_OR_MATHEMATICS = re.compile(
    r"""
      ^\ {0,3}(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+) .*? (?:^\ {0,3}(?P=fence)[`~]*\ *$|\Z)
    | (?P<ticks>`++) (?:[^`\n]|(?!(?P=ticks))`){1,999}+ (?P=ticks)
    | `+ | \\[$\\`]
    | \$\$ (?P<display>(?:[^$]|\$(?!\$)){1,4000}+) \$\$
    | \$ (?P<inline>(?:[^$`\\\n]|\\.|\n(?!\n)){1,2000}+) \$(?!\d)
    | \\\[ (?P<bracketed>(?:[^\\]|\\\\|\\[^][]){1,4000}+) \\\]
    | \\\( (?P<parenthesised>(?:[^\\]|\\[^()]){1,2000}+) \\\)
    | (?P<environment>
        \\begin(?P<name>\{\w{1,20}\*?\}) (?:(?!\\(?:begin|end)(?P=name)).){0,4000}+ \\end(?P=name)
      )
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_MOST_FORMULAS = 2_000
_DEEPEST_FORMULA = 400  # commands and scripts, each of which may take a frame of the native stack
_MOST_TABLE_CELLS = 100_000
_MOST_SIGNS = 3_000
_SIGNS = {"link": "[", "image": "!", "emphasis": "*_", "strikethrough": "~"}


def safe_html(text: str) -> Markup:
    """Return Markdown as HTML, with mathematics as MathML. Only pictures in data: URIs show."""
    pictures: list[str] = []
    formulas: list[str] = []

    def take_picture(match: re.Match[str]) -> str:  # the parser would crawl through its letters
        pictures.append(match[0])
        return f"{_STAND_IN}{len(pictures) - 1}"

    def take_formula(match: re.Match[str]) -> str:
        inline = match["inline"] or match["parenthesised"]
        latex = inline or match["display"] or match["bracketed"] or match["environment"]
        if not latex or _STAND_IN in latex or len(formulas) == _MOST_FORMULAS:
            return match[0]
        formulas.append(_mathml(latex, not inline) or f"<code>{escape(match[0])}</code>")
        return f"\ue000{len(formulas) - 1}\ue001"

    def put_picture(tag: str, attribute: str, value: str) -> str | None:
        if attribute != "src":
            return value
        number = value.removeprefix(_STAND_IN)
        return unused.pop(number, None)  # once, or a short text could make a vast page

    text = PICTURE.sub(take_picture, text.replace("\ue000", "\ufffd"))
    text = _CODE_OR_MATHEMATICS.sub(take_formula, text)
    unused = {str(number): picture for number, picture in enumerate(pictures)}
    typeset = {str(number): formula for number, formula in enumerate(formulas)}
    html = _FORMULA.sub(
        lambda match: typeset.pop(match[1], ""), _parser(_too_slow(text)).render(text)
    )
    return Markup(
        nh3.clean(
            html,
            tags=_HTML | _MATHML,
            attributes={"*": set()} | _ATTRIBUTES | dict.fromkeys(_MATHML, _OF_MATHML),
            attribute_filter=put_picture,
            url_schemes={"data"},
            filter_style_properties=_STYLES,
            set_tag_attribute_values={"img": {"loading": "lazy"}},
        )
    )


def _mathml(latex: str, display: bool) -> str:
    """Return a formula typeset, or "" if it cannot be. MathJax is more lenient than LaTeX."""
    if len(re.findall(r"[\\^_]", latex)) > _DEEPEST_FORMULA:
        return ""
    latex = re.sub(r"(?<!\\)%", r"\\%", latex)  # a percentage, far more often than a comment
    latex = re.sub(r"(\\(?:begin|end))\{(?:align|eqnarray|equation)\*?\}", r"\1{align*}", latex)
    if display and r"\begin" not in latex and re.search(r"\\\\|\\tag", latex):
        latex = rf"\begin{{align*}}{latex}\end{{align*}}"
    try:
        converter = LatexToMathML(allow_unreliable_rendering=True, max_expansions=0)
        mathml = converter.convert_with_local_state(latex, displaystyle=display)
    except (LatexError, UnicodeError):
        return ""
    return mathml.replace("<math", f'<math alttext="{escape(latex)}"', 1)


def _too_slow(text: str) -> tuple[str, ...]:
    """Name the rules of Markdown that would take many seconds over this text."""
    rules = [rule for rule, signs in _SIGNS.items() if sum(map(text.count, signs)) > _MOST_SIGNS]
    lines = text.split("\n")
    if len(lines) * max(line.count("|") for line in lines) > _MOST_TABLE_CELLS:
        rules.append("table")
    return tuple(rules)


@cache
def _parser(without: tuple[str, ...]) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["strikethrough", "table"])
    # A block of HTML would not be read as Markdown, and "[a]: b" would not be shown at all.
    parser.disable(["html_block", "reference", *without])
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # none becomes a link
    for name, rule in {"html_inline": _tag, "image": _image, "link_close": _address}.items():
        parser.add_render_rule(name, rule)
    parser.add_render_rule("link_open", lambda *_: "")
    parser.add_render_rule("heading_open", lambda *_: "<p><strong>")  # the outline is the page's
    parser.add_render_rule("heading_close", lambda *_: "</strong></p>")
    return parser


def _tag(renderer: Any, tokens: Any, i: int, *_: Any) -> str:
    """Keep harmless HTML, and show the rest as it was typed: `<unk>` is a word in this course."""
    typed = tokens[i].content
    tag = _TAG.fullmatch(typed)
    name = tag[1].lower() if tag else ""
    if name == "img" and (picture := PICTURE.search(typed)):
        return f'<img src="{picture[0]}" alt="A picture">'
    return typed if name in _HTML and name != "img" else str(escape(typed))


def _image(renderer: Any, tokens: Any, i: int, *_: Any) -> str:
    address, words = tokens[i].attrs["src"], _FORMULA.sub("", tokens[i].content)
    if address.startswith(_STAND_IN):
        return str(Markup('<img src="{}" alt="{}">').format(address, words or "A picture"))
    return str(Markup("<em>[A picture that cannot be shown: {} {}]</em>").format(words, address))


def _address(renderer: Any, tokens: Any, i: int, *_: Any) -> str:
    if tokens[i].markup == "autolink":
        return ""
    opening = next(tokens[j] for j in range(i, -1, -1) if tokens[j].type == "link_open")
    return f" ({escape(opening.attrs['href'])})"
