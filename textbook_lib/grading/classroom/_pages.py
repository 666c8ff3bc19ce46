"""The feedback pages and the class report. Whatever a student wrote is escaped or sanitised."""

import re
import zipfile
from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache, lru_cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from ..._files import digest, replacing, write
from ..lms import reply, write_number
from ..record import Attempt, Record, Score
from . import _statistics
from ._markdown import safe_html
from ._similar import similar_work

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff]")
_REFERENCE = re.compile(
    r"\b(above|look at|results|tables?|figures?|plots?|output)\b", re.IGNORECASE
)


def file_stem(name: str) -> str:
    """Return a form of a student's name that is safe as a file's name on any system."""
    stem = re.sub(r"(?:[^\w.@\-\u0300-\u1fff]|^[.\-])+", "_", name).strip("_.-")
    stem = stem.encode()[:120].decode(errors="ignore") or "student"
    reserved = re.match(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", stem, re.IGNORECASE)
    return f"_{stem}" if reserved else stem


def page_names(attempts: Sequence[Attempt]) -> dict[str, str]:
    """Return a file name for each student's key. No two differ only in case."""
    stems = {attempt.key: file_stem(attempt.student) for attempt in attempts}
    uses = Counter(stem.casefold() for stem in stems.values())
    return {
        key: f"{stem}.html" if uses[stem.casefold()] == 1 else f"{stem}~{digest(key, 8)}.html"
        for key, stem in stems.items()
    }


def write_feedback(
    record: Record, scores: Sequence[Score], names: dict[str, str]
) -> tuple[int, list[str]]:
    """Write a page for each student, and a zip for the LMS.

    Return how many the zip holds, and who uploaded something and is not among them.
    """
    out, template = record.folder, page_environment().get_template("feedback.html")
    archive, uploads, left_out = None, 0, []
    with ExitStack() as stack:
        for score in scores:
            one = score.attempt
            judgement = score.read_judgement()
            page = template.render(title=record.graded.title, score=score, judgement=judgement)
            write(out / "feedback" / names[one.key], page)
            sent = one.sent or ".ipynb" * bool(one.result)  # version 1 did not keep the name
            if found := reply(one.layout, one.reply_prefix, sent, page):
                if not archive:
                    stream = stack.enter_context(replacing(out / "feedback.zip"))
                    archive = stack.enter_context(
                        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED)
                    )
                archive.writestr(*found)
                uploads += 1
            elif one.file or one.reply_prefix:
                left_out.append(score.student)
    if not uploads:
        (out / "feedback.zip").unlink(missing_ok=True)
    return uploads, left_out if uploads else []


def write_report(record: Record, scores: Sequence[Score], **more: Any) -> None:
    questions = record.graded.questions
    findings = _statistics.findings(scores)
    write_page(
        record.folder / "report.html",
        title=record.graded.title,
        policy=describe_policy(record),
        scores=scores,
        questions=questions,
        judged=[score for score in scores if score.judgement],
        statuses=Counter(score.status for score in scores),
        distribution=_statistics.distribution(scores),
        successes=[_statistics.success(scores, question) for question in questions],
        misconceptions=[finding for finding in findings if finding.diagnosis.known],
        slips=[each for each in findings if each.diagnosis.lines and not each.diagnosis.known],
        other_findings=[f for f in findings if not f.diagnosis.lines and not f.diagnosis.known],
        needing_a_look=needing_a_look(scores),
        similar=similar_work(scores, questions),
        **more,
    )


def write_page(path: Path, **values: Any) -> None:
    """Write an instructor's page from the template of its name. Only our own script may run."""
    script = (files(__package__) / "templates" / "sort.js").read_text(encoding="utf-8")
    allowed = b64encode(sha256(script.encode()).digest()).decode()
    template = page_environment().get_template(path.name)
    parts = template.generate(script=Markup(script), allowed=allowed, **values)
    with replacing(path) as stream:
        stream.writelines(part.encode() for part in parts)


def needing_a_look(scores: Sequence[Score]) -> list[tuple[Score, list[str]]]:
    """Return the submissions that the instructor should see, with the reasons, ungraded first."""
    found = [(score, score.looks) for score in scores if score.looks]
    return sorted(found, key=lambda each: each[0].total is not None)


def describe_policy(record: Record) -> str:
    """Say what the folder remembers for the whole class, if anything."""
    dropped = ", ".join(item.name for item in record.graded.questions if record.is_dropped(item))
    parts = [
        record.due and f"due {record.due:%Y-%m-%d %H:%M}",
        record.late_penalty and f"{write_number(record.late_penalty)}% off for each day late",
        dropped and f"dropped: {dropped}",
    ]
    return "; ".join(part for part in parts if part)


@cache
def page_environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_without_controls,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        number=write_number, prose=_prose, markdown=safe_html, shared=lru_cache(16)(safe_html)
    )
    environment.tests.update(referring=_REFERENCE.search)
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
