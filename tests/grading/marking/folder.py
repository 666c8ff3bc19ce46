"""A grading folder with written answers to mark, made without running any notebook."""

from textbook_lib._files import digest
from textbook_lib.grading.cases import Diagnosis, GroupResult, Judgement, QuestionResult
from textbook_lib.grading.record import (
    Graded,
    Item,
    new_attempt,
    start_folder,
    with_result,
    write_result,
)

QUESTIONS = [
    Item("mean", 4),
    Item("why", 2, True, "Why divide by $n$ in the table?", "To share it out.", above="`n 3`"),
    Item("when", 3, True, "When not?", "When $n = 0$."),
]


def graded_folder(path, students=6):
    """Student 0 left `why` blank, the grader has a doubt about student 1, and Pat sent a PDF."""
    path.mkdir(exist_ok=True)
    record, attempts = start_folder(path, "01_averages"), []
    for n in range(students):
        name = f"student{n}"
        result = QuestionResult("mean", [GroupResult("any", 4, True)], None, "def mean(v): ...")
        if n == 1:
            why = Diagnosis("Error", "It raised an error.")
            groups = [GroupResult("any", 4, False)]
            result = QuestionResult("mean", groups, why, "import pandas", doubt="No pandas here.")
        written = {"why": f"Reason {n}: $x_{n}$" if n else "", "when": f"Never, says {n}."}
        judgement = Judgement([result], [], written)
        write_result(path, name, judgement)
        attempt = new_attempt(name, name, digest(name), file=f"{name}.ipynb")
        attempts.append(with_result(attempt, name, judgement))
    notes = ["Only a PDF."]
    attempts.append(new_attempt("pat", "Pat", digest("pat"), problem="no notebook", notes=notes))
    record.set_graded(Graded("Exercises 1: Averages", "plain", QUESTIONS, attempts), "grade")
    return record
