"""Gradescope: the autograder's zip, and the program that it runs there.

The zip holds the cases and their results as data, and no solution or rubric.
"""

import json
import os
import secrets
import sys
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from ..._files import write, zipped
from ..authoring import ExerciseSet
from ..cases import EXPECTED, QuestionResult, Suite
from ..diagnosis import as_text, on_written_part, printable
from ..judge import Launcher, Plain, judge
from ..lms import PLAIN, Upload, list_folder
from ._intake import choose

# Of Gradescope's default 768 MB, the judge takes about 70, and a worker can overshoot before it is
# stopped.
_MEMORY = 512 * 1024**2


def write_autograder(exercises: ExerciseSet, wheel_name: str, wheel: bytes, path: Path) -> Suite:
    """Write the zip, with cases from a new secret seed, and return those cases."""
    suite = exercises.suite(secrets.randbits(63))
    contents = {"suite.txt": suite.pack().encode(), wheel_name: wheel}
    for script in ("setup.sh", "run_autograder"):  # read as text, for Unix line ends on Windows
        contents[script] = (files(__package__) / "templates" / script).read_text("utf-8").encode()
    write(path, zipped(contents))
    return suite


def results(root: Path, launcher: Launcher) -> dict[str, Any]:
    """Grade the submission under `root`, and return the contents of results.json."""
    suite = Suite.unpack((root / "source" / "suite.txt").read_text(encoding="ascii"))
    uploads = [Upload(PLAIN, "", "", entry) for entry in list_folder(root / "submission")]
    if not uploads:
        return {"score": 0, "output": "The submission is empty.", "output_format": "text"}
    work, cells = choose([uploads], suite)
    if work.problem:
        lines = ["Nothing was graded. Mend this and submit again:", *work.notes]
        return {"score": 0, "output": printable("\n".join(lines)), "output_format": "text"}

    judgement = judge(cells, suite, launcher)
    lines = work.notes + judgement.notes
    if suite.written:
        lines.append(on_written_part(suite.written))
    tests = [_test(number, each) for number, each in enumerate(judgement.questions, 1)]
    held = {}
    if suite.exam:  # Gradescope shows no total while a test is hidden
        held = {"visibility": "after_published"}
        if notes := printable("\n".join(judgement.notes)):
            tests.append({"name": "Notes", "output": notes, "output_format": "text"})
        lines = [*work.notes, "Your notebook was received. Feedback comes with the grades."]
    return {
        "score": judgement.points,
        "output": printable("\n".join(lines)),
        "output_format": "text",
        "tests": [test | held for test in tests],
        **held,
    }


def _test(number: int, result: QuestionResult) -> dict[str, Any]:
    if why := result.diagnosis:
        # Students can submit again and again, and so could collect the expected values.
        evidence = {label: text for label, text in why.evidence.items() if label != EXPECTED}
        result = replace(result, diagnosis=replace(why, evidence=evidence))
    return {
        "name": result.name,
        "number": str(number),
        "score": result.points,
        "max_score": result.max_points,
        "status": "passed" if result.passed else "failed",
        "output": as_text(result),
        "output_format": "text",
        "visibility": "visible",
    }


def main(root: str, user: str) -> None:
    """Run as `run_autograder` does. Students' code runs as `user`, if this process is root's."""
    launcher = Plain(user if user and os.geteuid() == 0 else None, _MEMORY)
    write(Path(root, "results", "results.json"), json.dumps(results(Path(root), launcher)))


if __name__ == "__main__":
    main(*sys.argv[1:])
