"""Judging every submission that has no stored result, on all cores."""

import sys
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from pathlib import Path

from tqdm import tqdm

from ..._files import digest
from ..._machine import cores
from ...course import CourseError
from ..cases import Judgement, Suite
from ..judge import Launcher, panel
from ..lms import Submission
from ..notebook import Cell, outputs_above
from ..record import (
    GRADER_ERROR,
    installed,
    read_result,
    result_name,
    without_pictures,
    write_result,
)
from ._intake import Work, choose


@dataclass(frozen=True)
class Judged:
    work: Work
    judgement: Judgement | None  # without its pictures
    result: str = ""  # the name that it is stored under
    fresh: bool = False  # judged in this run


def judge_all(
    submissions: Sequence[Submission],
    suite: Suite,
    launcher: Launcher,
    out: Path,
    inputs: dict[str, str],
    jobs: int | None = None,
) -> list[Judged]:
    """Return a result for each submission, in order. Each is stored as soon as it is known.

    `inputs` names all that a result depends on, apart from the notebook. A result with a doubt
    depends on what is installed too, so that installing a missing package grades it again.
    """
    packages = installed()

    def name_of(key: str, work: Work, in_doubt: bool) -> str:
        more = {"installed": packages} if in_doubt else {}
        return result_name(key, {**inputs, "notebook": work.digest, **more})

    def stored(key: str, work: Work) -> Judged | None:
        for name in (name_of(key, work, False), name_of(key, work, True)):
            if judgement := read_result(out, name):
                return Judged(work, without_pictures(judgement), name)
        return None

    def run(key: str, work: Work, cells: list[Cell]) -> Judged:
        try:
            judgement = replace(judge(cells), above=outputs_above(cells, suite))
        except CourseError:
            raise
        except Exception as error:  # a fault of ours on one notebook must not stop the class
            return Judged(_failed(work, error), None)
        name = name_of(key, work, any(result.doubt for result in judgement.questions))
        write_result(out, name, judgement)
        return Judged(work, without_pictures(judgement), name, fresh=True)

    def collect(until: int) -> None:
        while len(running) > until:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                results[running.pop(future)] = future.result()
                progress.update()

    jobs = jobs or cores()
    results: dict[int, Judged] = {}
    running: dict[Future[Judged], int] = {}
    pace = 0.1 if sys.stderr.isatty() else 10  # seconds between updates
    with (
        tqdm(
            total=len(submissions), desc="Grading", unit=" students", mininterval=pace
        ) as progress,
        panel(suite, launcher, jobs, len(submissions)) as judge,
        ThreadPoolExecutor(jobs) as pool,
    ):
        try:
            for i, submission in enumerate(submissions):
                work, cells = _take_in(submission, suite)
                if known := Judged(work, None) if work.problem else stored(submission.key, work):
                    results[i] = known
                    progress.update()
                else:
                    running[pool.submit(run, submission.key, work, cells)] = i
                    collect(until=jobs)  # so that only a few notebooks are in memory
            collect(until=0)
        finally:
            pool.shutdown(cancel_futures=True)
    return [results[i] for i in range(len(submissions))]


def _take_in(submission: Submission, suite: Suite) -> tuple[Work, list[Cell]]:
    try:
        return choose(submission.attempts, suite)
    except Exception as error:  # nor must a fault of ours in reading one student's files
        files = [(upload.entry.parts, upload.entry.size) for upload in submission.attempts[0]]
        return _failed(Work(submission.attempts[0][0], digest(repr(files))), error), []


def _failed(work: Work, error: Exception) -> Work:
    note = f"The grader failed on this notebook ({type(error).__name__}). Mark it by hand."
    return replace(work, problem=GRADER_ERROR, notes=[*work.notes, note])
