"""Results as plain text and as HTML. Colours come from the page, so both themes are legible."""

import re
import textwrap
from collections.abc import Sequence
from html import escape

from ..cases import Diagnosis, QuestionResult, Written

_PASSED, _FAILED, _WAITING = "#009E73", "#D55E00", "#888888"  # only ever the colour of a border
_WRAPPED = "white-space:pre-wrap;overflow-wrap:anywhere"
_CODE = "font-family:monospace;background:rgba(128,128,128,.15);color:inherit;padding:0 .2em"


def printable(text: str) -> str:
    """Spell out control characters, which could repaint a terminal, and lone surrogates."""
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)


def _html(text: str) -> str:
    return escape(printable(text))


def _words(text: str) -> str:
    """Return the course's own words, which have code between backticks, as HTML."""
    return re.sub(r"`([^`]+)`", rf'<span style="{_CODE}">\1</span>', _html(text))


def _mark(result: QuestionResult) -> str:
    return "✓" if result.passed else "✗" if result.attempted else "○"


def _score(points: float, max_points: float) -> str:
    return f"{points:g} of {max_points:g} point{'' if max_points == 1 else 's'}"


def _verdict(result: QuestionResult) -> str:
    if not result.form_only:
        return _score(result.points, result.max_points)
    return "the form is right (the answer is not checked)" if result.passed else "not ready"


def _groups(result: QuestionResult) -> list[str]:
    """List the groups of cases, when that says more than the score does."""
    if result.points in (0, result.max_points):
        return []
    return [f"{'✓' if group.passed else '✗'} {group.title}" for group in result.groups]


def as_text(result: QuestionResult) -> str:
    lines = []
    if why := result.diagnosis:
        lines += textwrap.wrap(f"{why.title}. {why.text}", 92)
        if why.reading.title:
            lines.append(f"Reread: {why.reading.title} {why.reading.url}".rstrip())
        for label, text in why.evidence.items():
            lines.append(f"{label + ':':<11}{text}".replace("\n", "\n" + " " * 11))
    lines += _groups(result) + result.notes + ([result.doubt] if result.doubt else [])
    heading = f"{_mark(result)} {result.name}: {_verdict(result)}"
    return printable("\n".join([heading, *(textwrap.indent(line, "    ") for line in lines)]))


def _box(color: str, content: str) -> str:
    style = f"border-left:4px solid {color};padding:.3em .8em;margin:.3em 0;line-height:1.5"
    # The class keeps MathJax from typesetting what lies between two $ in a student's text.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{content}</div>'


def _diagnosis_html(why: Diagnosis) -> str:
    parts = [f"<div><b>{_html(why.title)}.</b> {_words(why.text)}</div>"]
    if why.reading.title:
        place = _html(why.reading.title)
        if why.reading.url.startswith(("https://", "http://")):
            place = f'<a href="{_html(why.reading.url)}" target="_blank" rel="noopener">{place}</a>'
        parts.append(f"<div>Reread: {place}</div>")
    for label, line in why.evidence.items():
        parts.append(
            f'<div style="display:flex;gap:.5em;margin-top:.15em">'
            f'<span style="flex:0 0 5em">{_html(label)}</span>'
            f'<span style="{_CODE};{_WRAPPED}">{_html(line)}</span></div>'
        )
    return "".join(parts)


def as_html(result: QuestionResult) -> str:
    parts = [f"<div><b>{_mark(result)} {_html(result.name)}</b>: {_verdict(result)}</div>"]
    if result.diagnosis:
        parts.append(_diagnosis_html(result.diagnosis))
    if groups := _groups(result):
        parts.append(f'<div style="margin-top:.3em">{" &emsp;".join(map(_html, groups))}</div>')
    parts += [f"<div>{_html(note)}</div>" for note in result.notes]
    color = _PASSED if result.passed else _FAILED if result.attempted else _WAITING
    return _box(color, "".join(parts))


def closing_lines(results: Sequence[QuestionResult], written: Sequence[Written]) -> list[str]:
    """Give the total, and say what to do next."""
    if results:
        lines = [*_standing(results), *([on_written_part(written)] if written else [])]
    else:
        lines = ["Your instructor marks this set. Save the notebook before you hand it in."]
    if calls := [f'check.written("{each.name}")' for each in written if each.good_answer]:
        lines.append(f"To mark your own words, run {' and '.join(calls)} in the notebook.")
    return lines


def _standing(results: Sequence[QuestionResult]) -> list[str]:
    noun = "function" if all(each.kind == "function" for each in results) else "answer"
    waiting = [each for each in results if not each.passed]
    if results[0].form_only:
        ready = len(results) - len(waiting)
        total = f"{ready} of {len(results)} have the right form, which does not make them right."
        done = "Save the notebook before you hand it in."
    else:
        points = sum(each.points for each in results), sum(each.max_points for each in results)
        total = f"{noun.capitalize()}s: {_score(*points)}."
        done = f"Every {noun} passes. Save the notebook before you hand it in."
    if not waiting:
        return [total, done]
    step = f"Next: work on {waiting[0].name}, run its cell, and check it again."
    return [total, f"{step} {next_step(waiting[0])}".rstrip()]


def next_step(result: QuestionResult) -> str:
    """Say what help the notebook has for an answer that does not pass."""
    if result.form_only:
        return ""
    name = result.name if result.kind == "function" else f'"{result.name}"'
    words = f"Stuck? check.hint({name}) gives a next step"
    if result.attempted and result.kind == "function":
        words += f", and check.trace({name}) shows your variables line by line"
    return f"{words}."


def on_written_part(written: Sequence[Written]) -> str:
    worth = sum(each.points for each in written)
    return f"The written part is worth {worth:g} more, which your instructor awards."


def _summary_lines(results: Sequence[QuestionResult], written: Sequence[Written]) -> list[str]:
    return [
        f"{_mark(each)} {each.name}: "
        + (_verdict(each) if each.form_only else f"{each.points:g} of {each.max_points:g}")
        + (f" ({each.diagnosis.title})" if each.diagnosis else "")
        for each in results
    ] + closing_lines(results, written)


def summary_as_text(results: Sequence[QuestionResult], written: Sequence[Written]) -> str:
    return "\n".join(_summary_lines(results, written))


def summary_as_html(results: Sequence[QuestionResult], written: Sequence[Written]) -> str:
    lines = [_html(line) for line in _summary_lines(results, written)]
    lines[len(results)] = f"<b>{lines[len(results)]}</b>"
    color = _PASSED if all(each.passed for each in results) else _WAITING
    return _box(color, "<br>".join(lines))


def message_as_html(text: str) -> str:
    return _box(_WAITING, _html(text))
