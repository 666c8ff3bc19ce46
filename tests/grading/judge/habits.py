"""Students' habits, each of which leaves an answer as right or as wrong as it was in Jupyter."""

import textwrap
from dataclasses import dataclass, field

from tests.grading.submissions import blank
from textbook_lib.grading.notebook import Cell

# For each question of set 7: its parameters, and a right, a partly right and a wrong result.
ANSWERS = {
    "smooth_counts": (
        "counts, alpha",
        "(counts + alpha) / (counts + alpha).sum(axis=1, keepdims=True)",
        "(counts + alpha) / (counts + alpha).sum(axis=1, keepdims=True) * (alpha != 1)",
        "counts + alpha",
    ),
    "make_folds": (
        "n, n_folds",
        "[list(range(k, n, n_folds)) for k in range(max(n_folds, 1))]",
        "[list(range(k, n - n % n_folds, n_folds)) for k in range(n_folds)]",
        "[list(range(n))] * n_folds",
    ),
    "choose_alpha": (
        "alphas, losses, fold_sizes",
        "alphas[int(np.argmin(losses @ fold_sizes))]",
        "alphas[int(np.argmin(losses.mean(axis=1)))]",
        "alphas[undefined_name]",
    ),
}
KINDS = ("right", "partly", "wrong")


@dataclass
class Answer:
    """An answer and the cells around it. In any text, NAME stands for its name."""

    name: str
    parameters: str
    result: str
    first: list[str] = field(default_factory=list)  # lines of the body
    decorators: str = ""
    above: str = ""  # in the same cell
    below: str = ""
    wrap: object = str  # changes the whole cell
    top: list[str] = field(default_factory=list)  # cells at the notebook's start
    before: list[str] = field(default_factory=list)
    between: list[str] = field(default_factory=list)  # before the check
    worked: str = ""  # added to the worked cell
    end: list[str] = field(default_factory=list)
    checked: bool = True

    def cell(self):
        body = "".join(f"    {line}\n" for line in [*self.first, f"return {self.result}"])
        function = f"{self.decorators}def {self.name}({self.parameters}):\n{body}"
        return self.wrap(f"{self.above}{function}{self.below}")


def habit(needs="", **parts):
    """`needs` is a line for the answer's body, which fails unless the habit has taken effect."""

    def apply(answer):
        answer.first += needs.split("\n") if needs else []
        for part, value in parts.items():
            adds = isinstance(value, str | list)
            setattr(answer, part, getattr(answer, part) + value if adds else value)

    return apply


def prompts(cell):
    lines = cell.rstrip("\n").split("\n")
    return "\n".join(("... " if line.startswith(" ") else ">>> ") + line for line in lines)


def annotated(answer):
    answer.top.append("from __future__ import annotations")
    answer.parameters = answer.parameters.replace(",", ": NDArray,", 1)


SCRATCH = "def NAME(*arguments):\n    return 0"
HABITS = {
    "a future import": annotated,
    "pasted prompts": habit(wrap=prompts),
    "a pasted In prompt": habit(wrap=lambda cell: "In [3]: " + cell.replace("\n", "\n   ...: ")),
    "an indented cell": habit(wrap=lambda cell: textwrap.indent(cell, "  ")),
    "%%time": habit(wrap=lambda cell: f"%%time\n{cell}"),
    "%%capture": habit(wrap=lambda cell: f"%%capture out\n{cell}"),
    "%%prun": habit(wrap=lambda cell: f"%%prun -q\n{cell}"),
    "a continued shell line": habit("AXIS", above="!echo one \\\n  two\nAXIS = 1\n"),
    "a shell line's output": habit("assert said == ['3']", before=["said = !echo {1 + 2}"]),
    "a magic in the body": habit("ONE = %time 1\nassert ONE == 1"),
    "%time's value": habit("TWO", before=["TWO = %time 1 + 1"]),
    "%env": habit("__import__('os').environ['SET']", before=["%env SET=7"]),
    "%pylab": habit("array([1])", before=["%pylab inline\nfrom builtins import max"]),
    "%%writefile": habit(
        "same(1)",
        before=["%%writefile NAME_help.py\ndef same(x): return x", "from NAME_help import same"],
    ),
    "%run": habit("RAN", before=["%%writefile NAME_run.py\nRAN = 1", "%run NAME_run.py"]),
    "a kernel's own magic": habit(above="%autosave 60\n", end=["NAME = None"]),
    "a string beside a magic": habit(
        "assert TEXT == '\\n!not a command\\n'",
        before=['%precision 3\nTEXT = """\n!not a command\n"""'],
    ),
    "await": habit("WAITED", above="import asyncio\nWAITED = await asyncio.sleep(0, 1)\n"),
    "the last output": habit("assert LAST == 42", before=["6 * 7", "LAST = _"]),
    "display": habit("assert display(1) is None"),
    "a global that check sets": habit("global CALLS\nCALLS = 1"),
    "a thread pool": habit(
        "POOL.submit(int).result()",
        before=[
            "from concurrent.futures import ThreadPoolExecutor\n"
            "POOL = ThreadPoolExecutor(1)\nPOOL.submit(int).result()"
        ],
    ),
    "an edited guard": habit("math.e", before=["if check.ready():\n    import math"]),
    "an edited worked cell": habit(worked="    import fractions", end=["fractions"]),
    "a helper below the check": habit("NAME_late()", end=["def NAME_late(): pass"]),
    "a scratch under %%timeit": habit(between=[f"%%timeit -n1 -r1\n{SCRATCH}"]),
    "a scratch with a syntax error": habit(between=[f"{SCRATCH}\nprint(("]),
    "a scratch after an error": habit(between=[f"1 / 0\n{SCRATCH}"]),
    "a scratch under if False": habit(between=[f"if False:\n{textwrap.indent(SCRATCH, '  ')}"]),
    "a scratch at the end": habit(end=[SCRATCH]),
    "a later star import": habit("max(2, 1)", end=["from numpy import *\nfrom numpy import max"]),
    "a later import of its name": habit(end=["from json import decoder as NAME"]),
    "a later change": habit(
        "assert not NAME_options", above="NAME_options = {}\n", end=["NAME_options['extra'] = 10"]
    ),
    "a later value for a helper": habit(
        "NAME_norm()", below="def NAME_norm(): pass\n", end=["NAME_norm = 5.0"]
    ),
    "a later patch": habit("os.getcwd()", above="import os\n", end=["os.getcwd = lambda: 1 / 0"]),
    "a later del": habit(end=["del NAME"]),
    "a later %xdel": habit(end=["%xdel NAME"]),
    "a deleted check": habit(checked=False),
    "a decorator": habit(
        above="import functools\n",
        decorators="@(lambda f: functools.wraps(f)(lambda *a: f(*a)))\n",
    ),
    "a cell that fails": habit(before=["import google.colab"]),
    "printing": habit("print('here')", between=["print(NAME.__name__)"]),
}
WRAPS = [name for name in HABITS if name.startswith(("pasted", "a pasted", "an indented"))]
WRAPS += ["%%time", "%%capture", "%%prun"]


def notebook(choices):
    """Set 7 down to its real reviews, given the kind and the habits of some of its answers."""
    answers = {}
    for name, (kind, habits) in choices.items():
        answers[name] = Answer(name, ANSWERS[name][0], ANSWERS[name][1 + KINDS.index(kind)])
        for each in habits:
            HABITS[each](answers[name])

    def code(answer, *sources):
        return [Cell("code", source.replace("NAME", answer.name)) for source in sources]

    cells = [cell for answer in answers.values() for cell in code(answer, *answer.top)]
    for cell in blank():
        if cell.source.startswith("## Your functions on real"):
            break
        found = [a for a in answers.values() if a.name in cell.source.partition("\n")[0]]
        if cell.kind != "code" or len(found) != 1 or "interpolate" in cell.source:
            cells.append(cell)
        elif cell.source.startswith("def "):
            cells += code(found[0], *found[0].before, found[0].cell(), *found[0].between)
        elif cell.source.startswith("if "):
            cells += code(found[0], f"{cell.source}\n{found[0].worked}".strip())
        elif found[0].checked:
            cells.append(cell)
    cells += [cell for answer in answers.values() for cell in code(answer, *answer.end)]
    return [*cells, Cell("code", "check.summary()")]
