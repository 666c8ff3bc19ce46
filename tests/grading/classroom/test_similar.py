import random
from types import SimpleNamespace

import pytest

from textbook_lib.grading.cases import Diagnosis, Judgement, QuestionResult
from textbook_lib.grading.classroom._similar import similar_work
from textbook_lib.grading.record import Item


def prose(seed, count=40):
    rng = random.Random(seed)
    return " ".join(f"w{rng.randrange(500)}" for _ in range(count))


def program(seed, lines=25, name="a"):
    rng = random.Random(seed)
    body = (f"    {name} = {name} {rng.choice('+-*/')} {rng.randrange(99)}\n" for _ in range(lines))
    return f"def f({name}):\n{''.join(body)}"


STARTER, PROMPT, MODEL = program("given", 40), prose("prompt"), prose("model")
QUESTIONS = [Item("f", 1, starter=STARTER), Item("g", 1), Item("h", 1)]
QUESTIONS.append(Item("why", 1, True, PROMPT, MODEL))


def student(name, code="def f(a):\n    return a", why="", wrong="", known=False, file=None):
    """`wrong` has a letter for each question's wrong results, or a space if it is right."""
    results = [
        QuestionResult(
            question,
            [],
            Diagnosis("Wrong", "", known) if letter != " " else None,
            code if question == "f" else "",
            wrong_results=letter.strip(),
        )
        for question, letter in zip("fgh", wrong.ljust(3), strict=True)
    ]
    judgement, attempt = Judgement(results, [], {"why": why}), SimpleNamespace(digest=file or name)
    return SimpleNamespace(student=name, judgement=judgement, attempt=attempt)


def alike(*students):
    others = [student(str(i), program(i, 5), prose(i)) for i in range(20)]
    found = similar_work([*students, *others], QUESTIONS)
    return {"".join(score.student for score in each.scores): each for each in found}


def test_identical_notebooks_are_one_group_and_listed_once():
    found = alike(*(student(name, why=prose("x"), wrong="ab", file="1") for name in "ABC"))
    assert list(found) == ["ABC"]
    assert (found["ABC"].identical, found["ABC"].passages) == ("The same file, byte for byte", [])
    saved_again = alike(*(student(name, why=prose("x")) for name in "AB"))
    assert saved_again["AB"].identical == "Every answer is the same"


def test_a_passage_is_found_among_other_words_and_small_changes():
    copied = prose("x", 60).split()
    edited = [word if i % 20 else "so" for i, word in enumerate(copied)]
    first = student("A", why=f"{prose('a')} {' '.join(copied)}")
    (passage,) = alike(first, student("B", why=" ".join(edited).upper()))["AB"].passages
    assert (passage.question, passage.size) == ("why", 57)
    assert [text.split()[0] for _, text in passage.excerpts] == [copied[1], "SO"]


def test_long_code_is_found_under_other_names():
    first, second = student("A", program("x")), student("B", program("x", name="total"))
    (passage,) = alike(first, second)["AB"].passages
    assert passage.is_code and "total" in passage.excerpts[1][1]


@pytest.mark.parametrize(
    "same",
    [
        {"file": "1"},
        {"code": program("x", 15)},
        {"why": prose("x", 15)},
        {"why": f"{PROMPT} {MODEL}"},
        {"why": f"![](data:image/png;base64,{'/'.join(prose('x').split())})"},
        {"code": STARTER, "wrong": "a", "file": "1"},
        {"code": STARTER.replace("= a +", "= 1 +", 3)},
        {"wrong": "a"},
        {"wrong": "ab", "known": True},
    ],
)
def test_what_is_alike_by_nature_is_not_listed(same):
    assert alike(student("A", **same), student("B", **same)) == {}


def test_what_many_share_is_not_listed():
    students = [student(n, program("x"), f"{prose('x')} {n}", "ab") for n in "ABCDEF"]
    assert alike(*students) == {}


def test_the_same_rare_wrong_results():
    found = alike(
        *(student(n, wrong=w) for n, w in zip("ABCD", ["ab", "ab", "abc", "ax"], strict=True))
    )
    assert list(found) == ["ABC"]
    assert [(result.name, count) for result, count in found["ABC"].results] == [("f", 4), ("g", 3)]
    assert "AB" in alike(*(student(name, wrong="abc", known=True) for name in "AB"))


def test_the_report_shows_wrong_results_that_different_code_shares(room):
    def notebook(mean, spread):
        return room.notebook(mean).replace("sorted(v)[-1] - min(v)", spread)

    room.hand_in(
        {
            "ada.ipynb": notebook("sum(v) / 7 + v[0]", "v[1] * 3"),
            "bob.ipynb": notebook("v[0] + sum(x / 7 for x in v)", "v[1] + 2 * v[1]"),
            "cy.ipynb": notebook("sum(v) / 7 + v[0]", "v[2] * 3"),
        }
    )
    room.grade()
    section = room.read("report.html").split('id="similar"')[1].split("<h2")[0]
    assert "ada</bdi>, <bdi>bob</bdi></strong>" in section and "cy" not in section
    assert "wrong results on 2 questions" in section
