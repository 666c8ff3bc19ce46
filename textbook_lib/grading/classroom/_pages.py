"""The feedback pages and the class report. Whatever a student wrote is escaped, as text."""

import re
import zipfile
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from ..._files import digest, replacing, write
from ..cases import QuestionResult, Suite
from ..judge import MAY_BE_THE_GRADERS, undefined
from ..lms import write_number
from . import _statistics
from ._marks import SheetQuestion
from ._scores import Score

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff]")


def file_stem(name: str) -> str:
    """Return a form of a student's name that is safe as a file's name on any system."""
    stem = re.sub(r"(?:[^\w.@\-\u0300-\u1fff]|^[.\-])+", "_", name).strip("_.-")
    stem = stem.encode()[:120].decode(errors="ignore") or "student"
    reserved = re.match(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", stem, re.IGNORECASE)
    return f"_{stem}" if reserved else stem


def page_names(scores: Sequence[Score]) -> dict[str, str]:
    """Return a file name for each student's key. No two differ only in case."""
    stems = {score.submission.key: file_stem(score.student) for score in scores}
    uses = Counter(stem.casefold() for stem in stems.values())
    return {
        key: f"{stem}.html" if uses[stem.casefold()] == 1 else f"{stem}~{digest(key, 8)}.html"
        for key, stem in stems.items()
    }


def write_feedback(out: Path, suite: Suite, scores: Sequence[Score], names: dict[str, str]) -> int:
    """Write a page for each student, and a zip for the LMS. Return how many the zip holds."""
    template = _environment().get_template("feedback.html")
    uploads = sum(bool(score.work.upload.reply_prefix) for score in scores)
    with ExitStack() as stack:
        if uploads:
            stream = stack.enter_context(replacing(out / "feedback.zip"))
            archive = stack.enter_context(zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED))
        else:
            (out / "feedback.zip").unlink(missing_ok=True)
        for score in scores:
            page = template.render(suite=suite, score=score)
            write(out / "feedback" / names[score.submission.key], page)
            if prefix := score.work.upload.reply_prefix:
                archive.writestr(f"{prefix}feedback.html", page)
    return uploads


def write_report(
    out: Path,
    suite: Suite,
    scores: Sequence[Score],
    questions: Sequence[SheetQuestion],
    **more: Any,
) -> None:
    findings = _statistics.findings(scores)
    parts = (
        _environment()
        .get_template("report.html")
        .generate(
            suite=suite,
            scores=scores,
            questions=questions,
            judged=[score for score in scores if score.judgement],
            statuses=Counter(score.status for score in scores),
            distribution=_statistics.distribution(scores, questions),
            successes=[_statistics.success(scores, question) for question in questions],
            misconceptions=[finding for finding in findings if finding.diagnosis.known],
            other_findings=[finding for finding in findings if not finding.diagnosis.known],
            needing_a_look=needing_a_look(scores),
            **more,
        )
    )
    with replacing(out / "report.html") as stream:
        stream.writelines(part.encode() for part in parts)


def needing_a_look(scores: Sequence[Score]) -> list[tuple[Score, list[str]]]:
    """Return the submissions that the instructor should see, with the reasons, ungraded first."""
    found = []
    for score in scores:
        reasons = score.notes
        if judgement := score.judgement:
            if not any(result.attempted for result in judgement.questions):
                reasons.append("No function was attempted. It may be the blank notebook.")
            reasons += filter(None, map(_doubt, judgement.questions))
            reasons += judgement.notes[:3]
        if reasons:
            found.append((score, reasons))
    return sorted(found, key=lambda each: each[0].total is not None)


def _doubt(result: QuestionResult) -> str:
    """Say why a person might give this answer more than the grader did, if there is a reason."""
    if (why := result.diagnosis) is None:
        return ""
    if why.title in MAY_BE_THE_GRADERS:
        return f"{result.name}: {why.title}."
    if not result.attempted and result.code:
        return f"{result.name}: Changed, but it still raises NotImplementedError."
    if why == undefined(result.name):
        return f"{result.name}: Missing. It may have been renamed, or put in a text cell."
    return ""


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_without_controls,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(number=write_number, prose=_prose)
    return environment


def _without_controls(value: object) -> object:
    return type(value)(_CONTROLS.sub("\ufffd", value)) if isinstance(value, str) else value


def _prose(text: str) -> Markup:
    """Show the course's own words, with their code and emphasis and without their headings."""
    html = str(escape(re.sub(r"^#+ .*", "", text, flags=re.MULTILINE).strip()))

    def tag(match: re.Match[str]) -> str:
        name = {"`": "code", "**": "strong", "*": "em", "$": "var"}[match[1]]
        return f"<{name}>{match[2]}</{name}>"

    return Markup(re.sub(r"(`|\*\*|\*|\$)(\S(?:.*?\S)??)\1", tag, html))
