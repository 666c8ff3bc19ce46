"""Finding roles, labels and directives in MyST text, while leaving literal code alone."""

import re
from collections.abc import Callable, Iterator

_FENCE = re.compile(r"[ >]*(?:(`{3,})([^`]*)|([~:]{3,})(.*))")
_LITERAL_DIRECTIVES = ("{code", "{sourcecode", "{raw", "{eval-rst")
# A code span, which is a role if a name in braces comes before it.
_SPAN = re.compile(
    r"(?:\{(?P<role>[\w:-]+)\})?(?<![`\\])(?P<ticks>`+)(?!`)"
    r"(?P<body>(?:(?!\n\s*\n).)+?)(?<!`)(?P=ticks)(?!`)",
    re.DOTALL,
)


def _stretches(text: str) -> Iterator[tuple[str, bool]]:
    """Cut the text at its fences. Yield each stretch, and whether MyST reads it as Markdown."""
    open_fences: list[tuple[str, bool]] = []
    lines: list[str] = []
    for line in text.splitlines(keepends=True):
        marker, in_prose = open_fences[-1] if open_fences else ("", True)
        found = _FENCE.fullmatch(line.rstrip())
        fence, info = (found[1] or found[3], found[2] or found[4] or "") if found else ("", "")
        closes = bool(marker) and fence.startswith(marker) and not info
        if not (closes or (fence and in_prose)):
            lines.append(line)
            continue
        yield "".join(lines), in_prose
        lines = []
        yield line, True
        if closes:
            open_fences.pop()
        else:
            info = info.strip()
            is_prose = info.startswith("{") and not info.startswith(_LITERAL_DIRECTIVES)
            open_fences.append((fence, is_prose))
    yield "".join(lines), open_fences[-1][1] if open_fences else True


def prose(text: str) -> str:
    """Return the text with the inside of its code blocks blanked. Line numbers stay the same."""
    return "".join(part if keep else "\n" * part.count("\n") for part, keep in _stretches(text))


def replace_roles(text: str, replace: Callable[[str, str, int], str | None]) -> str:
    """Replace each role by `replace(name, content, lines before it)`, unless that is None."""
    parts, lines_before = [], 0

    def replace_span(span: re.Match[str]) -> str:
        if not span["role"]:
            return span[0]
        line = lines_before + span.string.count("\n", 0, span.start())
        new = replace(span["role"], re.sub(r"\s*\n[\s>]*", " ", span["body"]).strip(), line)
        return span[0] if new is None else new

    for part, is_prose in _stretches(text):
        parts.append(_SPAN.sub(replace_span, part) if is_prose else part)
        lines_before += part.count("\n")
    return "".join(parts)


def has_directive(text: str, name: str) -> bool:
    return bool(re.search(rf"^ *[`:~]{{3,}} *\{{{re.escape(name)}\}}", prose(text), re.MULTILINE))


def escape(text: str) -> str:
    """Return Markdown that shows `text` as it is, on one line."""
    return re.sub(r"[\\`*_\[\]<>|$&~{}#]|^%", r"\\\g<0>", text.replace("\n", " "))


def expand_directive(text: str, name: str, expansion: Callable[[], str]) -> str:
    """Replace a directive that has no content by the MyST that `expansion` returns."""
    if not has_directive(text, name):
        return text
    pattern = rf"(?m)^([`:~]{{3,}}) *\{{{re.escape(name)}\}}\s*\n\1 *$"
    return re.sub(pattern, lambda _: expansion(), text)
