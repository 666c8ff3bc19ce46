"""How many wrong programs by real undergraduates are shown the faulty line.

The programs are those of Hu et al. (2019), in data.zip of github.com/githubhuyang/refactory. Each
task becomes a set with no listed mistakes, and every program runs in the sandbox.
"""

import argparse
import ast
import random
import sys
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from textbook_lib.grading.cases import (
    LOOK_AT,
    Case,
    Comparison,
    Group,
    Judgement,
    Question,
    Reading,
    Suite,
    encode,
    plain,
)
from textbook_lib.grading.diagnosis import as_text
from textbook_lib.grading.judge import Sandbox, judge
from textbook_lib.grading.notebook import Cell

TARGET = 0.4
COLUMNS = ["Programs", "Pass here", "Shown a line", "Proved by a mend", "Not where it raised"]


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""


def suite_of(task: Path) -> Suite:
    """Make a question of each function that the task's tests call. None of its code is run."""
    provided = read(task / "code" / "global.py")
    constants = {
        ast.unparse(each.targets[0]): each.value
        for each in ast.parse(provided).body
        if isinstance(each, ast.Assign)
    }
    reference = ast.parse(read(task / "code" / "reference" / "reference.py"))
    parameters = {
        each.name: [argument.arg for argument in each.args.args]
        for each in reference.body
        if isinstance(each, ast.FunctionDef)
    }
    cases = defaultdict(list)
    for path in sorted((task / "ans").glob("input_*.txt")):
        call: Any = ast.parse(read(path).strip(), mode="eval").body
        arguments = [ast.literal_eval(constants.get(ast.unparse(a), a)) for a in call.args]
        expected = ast.literal_eval(read(path.with_name(path.name.replace("in", "out"))).strip())
        cases[call.func.id].append(Case(0, encode(arguments), plain(expected)))
    rules = Reading(), Comparison(), [], [Group("all", 1)]
    questions = [
        Question(name, parameters[name], f"def {name}(): ...", *rules, its, [])
        for name, its in cases.items()
    ]
    return Suite(task.name, task.name, questions, [], [provided], [], [])


def tally(judgement: Judgement) -> Counter[str]:
    diagnoses = [each.diagnosis for each in judgement.questions if each.diagnosis]
    shown = [why for why in diagnoses if LOOK_AT in why.evidence]
    proofs = ("every case pass", "more than one change", "a change as well")
    proved = any(proof in why.text for why in shown for proof in proofs)
    elsewhere = any("Error" not in why.evidence or "Your line" in why.evidence for why in shown)
    counts = [1, not diagnoses, bool(shown), proved, elsewhere]
    return Counter(dict(zip(COLUMNS, counts, strict=True)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that holds question_1 and so on")
    parser.add_argument("--questions", nargs="+", default=["2", "4", "5"])
    parser.add_argument("--sample", type=int, help="try only so many programs, drawn with seed 0")
    parser.add_argument("--show", action="store_true", help="print each program's diagnosis")
    options = parser.parse_args()

    tasks = [options.folder / f"question_{number}" for number in options.questions]
    programs = [(task, path) for task in tasks for path in sorted(task.glob("code/wrong/*.py"))]
    if not programs:
        parser.error(f"{tasks[0]} has no code/wrong/*.py. Unpack data.zip, and give its `data`.")
    if options.sample:
        programs = sorted(random.Random(0).sample(programs, min(options.sample, len(programs))))
    suites, sandbox = {task: suite_of(task) for task in tasks}, Sandbox()

    def judged(program: tuple[Path, Path]) -> Judgement:
        cells = [Cell("code", read(program[1]))]
        return judge(cells, suites[program[0]], sandbox, seconds=0.3)

    rows: dict[str, Counter[str]] = defaultdict(Counter)
    with ThreadPoolExecutor(2) as pool:
        for (task, path), judgement in zip(programs, pool.map(judged, programs), strict=True):
            rows[task.name] += tally(judgement)
            if options.show:
                print(path.name, read(path), *map(as_text, judgement.questions), sep="\n")
    rows["All"] = total = sum(rows.values(), Counter())
    print(f"{'':12}", *(f"{column:>20}" for column in COLUMNS))
    for name, row in rows.items():
        print(f"{name:12}", *(f"{row[c]:>13} ({row[c] / row['Programs']:4.0%})" for c in COLUMNS))
    return int(total["Shown a line"] < TARGET * total["Programs"])


if __name__ == "__main__":
    sys.exit(main())
