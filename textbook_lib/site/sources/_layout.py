"""What each cell of a student's notebook becomes on its set's page."""

import re
from typing import Any

from ...grading.cases import PACKED, Suite
from ...grading.notebook import HEADING, PLACEHOLDER

_CHECK = re.compile(r"check\(\s*[\"']?(\w+)[\"']?\s*[,)].*")


def layout(name: str, notebook: Any) -> dict[str, Any]:
    """Return a set's questions, and a slot for each cell that does more than show.

    A slot's `key` names its work in the browser's store, so it depends on the question alone.
    """
    cells = notebook.cells
    packed = next(found[1] for cell in cells if (found := PACKED.search(cell.source)))
    suite = Suite.unpack(packed)
    questions = {question.name: question for question in suite.questions}
    written = {question.name: question for question in suite.written}
    slots: list[dict[str, Any]] = []
    for index, cell in enumerate(cells):
        slot = {"index": index, "source": cell.source}
        heading, check = HEADING.search(cell.source), _CHECK.fullmatch(cell.source)
        if cell.cell_type != "code":
            if heading and heading[1] in written:
                good = bool(written[heading[1]].good_answer)
                key = f"written/{heading[1]}"
                slots.append(
                    slot | {"role": "written", "key": key, "name": heading[1], "good": good}
                )
        elif PACKED.search(cell.source):
            slots.append(slot | {"role": "setup", "source": ""})
        elif cell.source == "check.summary()":
            slots.append(slot | {"role": "score"})
        elif check and check[1] in questions:
            answer = next(each for each in reversed(slots) if each["role"] in ("given", "answer"))
            if answer["role"] == "given":
                answer.update(role="answer", key=f"answer/{check[1]}", questions=[])
            is_function = "def " in questions[check[1]].starter
            points = questions[check[1]].points
            answer["questions"].append({"name": check[1], "points": points, "traces": is_function})
            slots.append(slot | {"role": "check"})
        else:
            slots.append(slot | {"role": "given", "key": f"given/{index}"})
    return {
        "name": name,
        "title": suite.title or name,
        "exam": suite.exam,
        "heading": HEADING.pattern,
        "placeholder": PLACEHOLDER,
        "ids": [cell.id for cell in cells],
        "slots": slots,
    }
