"""`textbook grade` beside nbgrader, on the same submissions of one real set.

    pip install -r benchmarks/requirements.txt
    python benchmarks/grading.py

Prints a Markdown table, and exits with 1 if a target is missed. Needs Linux and bubblewrap.

Both get the same students' answers and the same secret cases, and must award the same points.
nbgrader's notebooks leave out the demonstrations on real text, and only its `autograde` is timed,
while our time includes the feedback and the report. CPU time is the whole machine's, because the
kernel does not add a sandbox's time to its parent's: so run this on an idle machine.
"""

import argparse
import compileall
import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from textbook_lib.course import Course
from textbook_lib.grading.authoring import ExerciseSet
from textbook_lib.grading.cases import Question, Suite, encode
from textbook_lib.grading.classroom._sample import sample_students, write_sample_class
from textbook_lib.grading.notebook import statements
from textbook_lib.grading.record import open_folder

COURSE, SET = Course(Path(__file__).parents[1]), "07_smoothing"
WALL, CPU, GROWTH, MEGABYTES = 20, 9, 11, 300
WALL_WITH_SEARCH = 10

TEST_CELL = """\
from textbook_lib.grading.cases import Comparison, decode, plain
for arguments, expected in {cases!r}:
    assert {comparison!r}.accepts(decode(expected), plain({name}(*decode(arguments))))"""


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def mean(one: Cost, other: Cost) -> Cost:
    return Cost(*((a + b) / 2 for a, b in zip(one, other, strict=True)))


def busy_seconds() -> float:
    user, nice, system, _, _, hard, soft = map(int, Path("/proc/stat").read_text().split()[1:8])
    return (user + nice + system + hard + soft) / os.sysconf("SC_CLK_TCK")


def judges(pid: int) -> Iterator[str]:
    """Yield the command's process, and those that it has started to judge beside it."""
    yield str(pid)
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in children.read_text().split():
            if "_panel" in Path(f"/proc/{child}/cmdline").read_text():
                yield child


def measure(command: Sequence[str | Path], folder: Path) -> Cost:
    with (folder / "log.txt").open("w") as log:
        start, busy = time.perf_counter(), busy_seconds()
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
        peaks: dict[str, int] = {}
        while process.poll() is None:
            with suppress(OSError, IndexError):  # one has just ended
                for pid in judges(process.pid):
                    status = Path(f"/proc/{pid}/status").read_text()
                    peaks[pid] = int(status.partition("VmHWM:")[2].split()[0])
            time.sleep(0.02)
        cost = Cost(time.perf_counter() - start, busy_seconds() - busy, sum(peaks.values()) / 1024)
    if process.returncode:
        sys.exit(f"{command} failed:\n{(folder / 'log.txt').read_text()[-3000:]}")
    return cost


def rewrite(download: Path, change: Callable[[int, str], str]) -> None:
    """Change each cell of each notebook, given the student's number and the cell's source."""
    with zipfile.ZipFile(download) as archive:
        files = {name: archive.read(name) for name in sorted(archive.namelist())}
    with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED) as archive:
        for i, (name, data) in enumerate(files.items()):
            notebook = json.loads(data)
            for cell in notebook["cells"]:
                cell["source"] = change(i, "".join(cell["source"]))
            archive.writestr(name, json.dumps(notebook))


def with_magics(exercises: ExerciseSet, download: Path) -> None:
    """Put every answer of every fifth student under %%time, which only IPython can run."""

    def change(i: int, source: str) -> str:
        answer = any(f"def {question}(" in source for question in exercises.blanked.starters)
        return f"%%time\n{source}" if answer and i % 5 == 0 else source

    rewrite(download, change)


def with_slips(_: ExerciseSet, download: Path) -> None:
    """Replace every second answer by one that no listed mistake explains, so it is searched."""
    wrong = defaultdict(list)
    for each in statements((Path(__file__).parent / "slips.py.txt").read_text(encoding="utf-8")):
        wrong[min(each.defines)].append(each.source)

    def change(i: int, source: str) -> str:
        for question in list(wrong)[i % 2 :: 2]:
            if f"def {question}(" in source:
                return wrong[question][i // 2 % len(wrong[question])]
        return source

    rewrite(download, change)


def ours(
    exercises: ExerciseSet,
    students: int,
    folder: Path,
    change: Callable[[ExerciseSet, Path], None] | None = None,
) -> tuple[Cost, list[float]]:
    folder.mkdir()
    download, _ = write_sample_class(exercises, folder, students, mishaps=False)
    if change:
        change(exercises, download)
    for seed in list(folder.parent.glob("*/grades/run.json"))[:1]:  # the same cases for every class
        (folder / "grades").mkdir()
        shutil.copy(seed, folder / "grades")
    command = ["grade", SET, download, "--out", "grades", "--course", COURSE.root]
    cost = measure([sys.executable, "-m", "textbook_lib", *command], folder)
    with (folder / "grades" / "grades.csv").open(encoding="utf-8-sig") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: row["student"])
    return cost, [sum(float(row[name]) for name in exercises.blanked.starters) for row in rows]


def nbgrader_notebook(suite: Suite, answers: dict[str, str]) -> nbformat.NotebookNode:
    def cell(source: str, name: str, points: float | None = None) -> nbformat.NotebookNode:
        test = points is not None
        marks = {"grade": test, "locked": test, "solution": not test, "task": False}
        marks |= {"grade_id": name, "schema_version": 3, **({"points": points} if test else {})}
        return new_code_cell(source, metadata={"nbgrader": marks})

    def test(question: Question, group: int) -> str:
        cases = [(c.arguments, encode(c.expected)) for c in question.cases if c.group == group]
        return TEST_CELL.format(cases=cases, comparison=question.comparison, name=question.name)

    cells = [new_code_cell(suite.provided[0])]
    for question in suite.questions:
        cells.append(cell(answers.get(question.name, "raise NotImplementedError"), question.name))
        for number, group in enumerate(question.groups):
            cells.append(cell(test(question, number), f"{question.name}_{number}", group.points))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def theirs(
    nbgrader: str, exercises: ExerciseSet, suite: Suite, students: int, folder: Path
) -> tuple[Cost, list[float]]:
    def write(notebook: nbformat.NotebookNode, *parts: str) -> None:
        folder.joinpath(*parts, SET).mkdir(parents=True)
        nbformat.write(notebook, folder.joinpath(*parts, SET, "set.ipynb"))

    write(nbgrader_notebook(suite, {}), "source")
    (folder / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'benchmark'\n")
    measure([nbgrader, "generate_assignment", SET], folder)
    for student in sample_students(exercises, students):
        write(nbgrader_notebook(suite, student.code), "submitted", f"s{student.number:05}")
    cost = measure([nbgrader, "autograde", SET], folder)
    measure([nbgrader, "export"], folder)
    with (folder / "grades.csv").open() as file:
        rows = sorted(csv.DictReader(file), key=lambda row: row["student_id"])
    return cost, [float(row["score"]) for row in rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=100)
    students = parser.parse_args().students
    # nbgrader starts programs of its environment by name, so act as if that were activated.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    nbgrader = shutil.which("nbgrader")
    if not nbgrader:
        sys.exit("nbgrader is not installed. Run: pip install -r benchmarks/requirements.txt")

    compileall.compile_dir(COURSE.root / "textbook_lib", quiet=1)  # as pip did for nbgrader
    exercises = ExerciseSet.load(COURSE, SET)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        small, our_points = ours(exercises, students, folder / "small")
        magics, magic_points = ours(exercises, students, folder / "magics", with_magics)
        slips, _ = ours(exercises, students, folder / "slips", with_slips)
        suite = exercises.suite(open_folder(folder / "small" / "grades").seed)
        peer, their_points = theirs(nbgrader, exercises, suite, students, folder / "peer")
        # The machine's speed drifts, so ours is the mean of a run before the peer's and one after.
        small = mean(small, ours(exercises, students, folder / "small_again")[0])
        slips = mean(slips, ours(exercises, students, folder / "slips_again", with_slips)[0])
        large, _ = ours(exercises, 10 * students, folder / "large")
    if not our_points == magic_points == their_points:
        sys.exit(f"The graders disagree:\n{our_points}\n{magic_points}\n{their_points}")

    print("| Grader | Submissions | Wall time | CPU time | Judges' peak memory |")
    print("|---|---:|---:|---:|---:|")
    rows = [("nbgrader", 1, peer), ("`textbook grade`", 1, small), ("`textbook grade`", 10, large)]
    rows.append(("`textbook grade`, where a fifth need IPython", 1, magics))
    rows.append(("`textbook grade`, where half of the answers are searched", 1, slips))
    for name, scale, (wall, cpu, megabytes) in rows:
        print(
            f"| {name} | {scale * students:,} | {wall:.1f} s | {cpu:.1f} s | {megabytes:.0f} MB |"
        )
    faster, cheaper, growth = peer.wall / small.wall, peer.cpu / small.cpu, large.wall / small.wall
    print(f"\n{faster:.1f} times faster in wall time, and {cheaper:.1f} times in CPU time.")
    print(f"Ten times the class takes {growth:.1f} times as long. Cores: {os.cpu_count()}.")
    print(f"With the search, {peer.wall / slips.wall:.1f} times faster in wall time.")
    if peer.wall / slips.wall < WALL_WITH_SEARCH:
        sys.exit(f"Missed the target of {WALL_WITH_SEARCH} times with the search.")
    if faster < WALL or cheaper < CPU or growth > GROWTH or large.megabytes > MEGABYTES:
        sys.exit(f"Missed a target: {WALL} times, {CPU} times, {GROWTH} times or {MEGABYTES} MB.")


if __name__ == "__main__":
    main()
