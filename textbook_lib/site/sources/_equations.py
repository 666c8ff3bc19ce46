"""The `{equation-index}`, made from the comment that follows each numbered equation."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ._api import documented_name
from ._myst import escape, prose
from ._pages import Page

AZIZ = (
    *("3.1", "3.2", "3.3a", "3.3b", "3.4a", "3.4b", "3.4c", "3.4d", "3.4e", "3.5a", "3.5b"),
    *("3.6a", "3.6b", "3.7a", "3.7b", "3.8", "3.9", "3.10a", "3.10b", "3.10c", "3.10d", "3.10e"),
    *("3.11a", "3.11b", "3.11c", "3.12"),
)
_LINE = re.compile(
    r"^#{1,3} +(?P<heading>.+)|\$\$ *\((?P<label>[^\s()]+)\)"
    r"|^ *[`:]{3,}\{math\}\s+(?::\w+:.*\s+)*?:label: *(?P<directive_label>\S+)",
    re.MULTILINE,
)
_NUMBERS = re.compile(r"(\d+\.\d+[a-z]*)(?:\s*(?:-|–|to)\s*(?:A )?(\d+\.\d+[a-z]*))?")


@dataclass(frozen=True)
class Equation:
    """A numbered equation. Without its comment it has no `functions`, and `notes` is empty.

    Its `name` is that of its section, unless the comment gives one.
    """

    label: str
    name: str
    functions: list[str]
    notes: str

    def slides(self) -> list[str]:
        return re.findall(r'"([^"]+)"', self.notes)

    def aziz(self) -> list[str]:
        """Return its numbers in Aziz's notes, with ranges and groups such as 3.5 spelt out."""
        numbers: list[str] = []
        for first, last in _NUMBERS.findall(re.sub(r'"[^"]*"', "", self.notes)):
            starts, ends = _positions(first), _positions(last or first)
            spanned = AZIZ[starts[0] : ends[-1] + 1] if starts and ends else ()
            numbers += spanned or ["-".join(filter(None, (first, last)))]
        return numbers


def _positions(number: str) -> list[int]:
    return [i for i, known in enumerate(AZIZ) if number in (known, known.rstrip("abcde"))]


def comments(markdown: str) -> dict[str, list[str]]:
    """Return the three parts of each comment `% label: functions | place in the notes | name`."""
    found = re.findall(r"(?m)^ *% *([^\s:]+): *([^|\n]*)\|([^|\n]*)\|?(.*)", prose(markdown))
    return {label: [part.strip() for part in parts] for label, *parts in found}


def equations(markdown: str) -> list[Equation]:
    entries, section, found = comments(markdown), "", []
    for line in _LINE.finditer(prose(markdown)):
        section = line["heading"] or section
        if label := line["label"] or line["directive_label"]:
            functions, notes, name = entries.get(label, ["", "", ""])
            listed = [each.strip() for each in functions.split(",") if each.strip()]
            found.append(Equation(label, name or section, listed, notes))
    return found


def equation_index(pages: Iterable[Page]) -> str:
    """Return MyST: a table for each page with equations, then one in the order of the notes."""
    lines: list[str] = []
    places: dict[str, list[str]] = {number: [] for number in AZIZ}
    for page in pages:
        if found := equations(page.markdown()):
            lines += [f"\n## {page.title()}\n", "| Equation | Computed by | In the notes |"]
            lines.append("|---|---|---|")
        for equation in found:
            link = f"{{eq}}`{equation.label}`"
            functions = ", ".join(map(_function_link, equation.functions))
            name = equation.name.replace("|", r"\|")
            lines.append(f"| {link} {name} | {functions} | {_notes(equation)} |")
            for number in equation.aziz():
                places.get(number, []).append(link)
    if any(places.values()):
        lines += ["\n## From Aziz's numbers to the book's\n", "| Aziz | This book |", "|---|---|"]
        lines += [f"| {n} | {', '.join(links)} |" for n, links in places.items() if links]
    return "\n".join(lines) + "\n"


def _function_link(name: str) -> str:
    target = documented_name(name)
    short = re.sub(r"^([a-z_]+\.)+", "", target or name)  # without its modules
    return f"{{py:obj}}`{short} <{target}>`" if target else f"`{short}`"


def _notes(equation: Equation) -> str:
    parts = [f"Vlachos, “{escape(title)}”" for title in equation.slides()]
    if numbers := equation.aziz():
        parts.insert(0, f"Aziz {', '.join(numbers)}")
    return "; ".join(parts) or "–"
