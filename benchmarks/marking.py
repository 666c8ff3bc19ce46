"""The marking page with 1,500 students, beside itself with 150.

    python benchmarks/marking.py

Prints a Markdown table, and exits with 1 if an answer takes over 1.25 times as long in the larger
class. Each class is a real `textbook mark` on set 7's questions, with all but the last 100 answers
already marked. The two take turns, so that a busy machine slows both.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, Request, build_opener

from textbook_lib._files import digest
from textbook_lib.course import Course
from textbook_lib.grading.authoring import ExerciseSet
from textbook_lib.grading.cases import Judgement
from textbook_lib.grading.record import (
    Graded,
    Item,
    new_attempt,
    start_folder,
    with_result,
    write_result,
)

SET, SIZES, TIMED, MOST = "07_smoothing", (150, 1500), 100, 1.25
OPENER = build_opener(ProxyHandler({}))


def write_class(folder: Path, items: list[Item], students: int) -> None:
    folder.mkdir()
    record, attempts = start_folder(folder, SET), []
    for name in (f"student{n}" for n in range(students)):
        written = {item.name: rf"{item.model_answer} So $P(x \mid y) > 0$." for item in items}
        write_result(folder, name, judgement := Judgement([], [], written))
        attempts.append(with_result(new_attempt(name, name, digest(name)), name, judgement))
    record.set_graded(Graded(SET, "plain", items, attempts), "grade")
    for item in items:
        [remark] = record.set_remark(item.name, "Ann", "Say why.", -0.5)
        for attempt in attempts[TIMED * (item is items[-1]) :]:
            record.mark(attempt.row, item.name, "Ann", item.points, [remark.name])


class Sitting:
    def __init__(self, folder: Path, question: str, stack: ExitStack) -> None:
        start = time.perf_counter()
        command = [sys.executable, "-m", "textbook_lib", "mark", "--out", str(folder)]
        process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(process.kill)
        process.stdout.readline()
        self.address, self.question = process.stdout.readline().strip(), question
        self.page = self.ask("")
        self.times = {"Starting, to the first answer": [time.perf_counter() - start]}

    def ask(self, path: str, sent: dict | None = None) -> str:
        data, headers = sent and json.dumps(sent).encode(), {"Content-Type": "application/json"}
        with OPENER.open(Request(self.address + path, data, headers)) as response:
            return response.read().decode()

    def mark_one(self) -> None:
        row = re.search(r'data-row="(.+?)"', self.page)[1]
        start = time.perf_counter()
        outcome = self.ask("mark", {"question": self.question, "row": row, "points": "1"})
        self.page = self.ask(json.loads(outcome)["go"])
        marked = time.perf_counter()
        self.ask("progress")
        for step, seconds in [
            ("Saving a mark and fetching the next answer", marked - start),
            ("Looking for others' marks, in the background", time.perf_counter() - marked),
        ]:
            self.times.setdefault(step, []).append(seconds)


def main() -> int:
    exercises = ExerciseSet.load(Course(Path(__file__).parents[1]), SET)
    suite = exercises.suite(1)
    asked = exercises.asked(suite)
    items = [Item(each.name, each.points, True, **vars(asked[each.name])) for each in suite.written]
    with tempfile.TemporaryDirectory() as root, ExitStack() as stack:
        for size in SIZES:
            write_class(Path(root, str(size)), items, size)
        small, large = (Sitting(Path(root, str(size)), items[-1].name, stack) for size in SIZES)
        for _ in range(TIMED):
            small.mark_one()
            large.mark_one()
    print("| Median time | 150 students | 1,500 | Ratio |\n|---|--:|--:|--:|")
    ratios = []
    for step in small.times:
        few, many = (1000 * median(each.times[step]) for each in (small, large))
        ratios.append(many / few)
        print(f"| {step} | {few:,.1f} ms | {many:,.1f} ms | {many / few:.2f} |")
    return int(ratios[1] > MOST)


if __name__ == "__main__":
    sys.exit(main())
