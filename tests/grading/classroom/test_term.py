"""`textbook term`, on folders whose records are made directly, with no notebook to judge."""

import csv

import pytest
from click.testing import CliRunner

from textbook_lib.cli import main
from textbook_lib.grading.cases import Diagnosis, Judgement, QuestionResult
from textbook_lib.grading.classroom import write_term
from textbook_lib.grading.classroom._class_list import with_class_list
from textbook_lib.grading.lms import Person, Roster
from textbook_lib.grading.record import Graded, Item, new_attempt, start_folder, write_result


class Term:
    def __init__(self, root):
        self.root, self.out, self.folders = root, root / "term", []

    def add(self, points, layout="plain", people=(), mistakes=(), name=None, out_of=10):
        """Add a set. `points` is by student, or by "student:id". None awaits a mark."""
        folder = self.root / f"week{len(self.folders) + 1}"
        self.folders.append(folder)
        record = start_folder(folder, name or f"s{len(self.folders)}")
        attempts = []
        for who, earned in points.items():
            student, _, user = who.partition(":")
            why = Diagnosis(dict(mistakes)[who], "A hint.", True) if who in mistakes else None
            result = f"r{len(attempts)}"
            write_result(folder, result, Judgement([QuestionResult("f", [], why)], [], {}))
            by_question = {"f": 5} if earned is None else {"f": earned, "why": 0}
            key = f"{layout.lower()}:{user or student}"
            more = {"id": user, "layout": layout, "points": by_question, "result": result}
            attempts.append(new_attempt(key, student, "a" * 64, **more))
        attempts = with_class_list(record, attempts, Roster(people))[0]
        questions = [Item("f", out_of - 1), Item("why", 1, True)]
        record.set_graded(Graded("", layout, questions, attempts, {"gradebook": list(people)}), "")

    def run(self, *more, status=0):
        arguments = ["term", *self.folders, "--out", self.out, *more]
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    def rows(self, name="term.csv"):
        with (self.out / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def column(self, name):
        return [(row["student"], row[name]) for row in self.rows()]

    def answer(self, say):
        rows = [list(row.values()) for row in self.rows("same-student.csv")]
        lines = [f"{said or say(a, b)};{a};{b}\n" for said, a, b, _ in rows]
        text = "Same student? (yes or no);first;second\n" + "".join(lines)
        (self.out / "same-student.csv").write_text(text, encoding="cp1252")


@pytest.fixture
def term(tmp_path):
    return Term(tmp_path)


def test_the_lowest_share_is_dropped_and_a_missing_set_is_zero(term):
    term.add({"ada": 8, "bob": 4, "=cy": 9})
    term.add({"ada": 10, "bob": 15, "=cy": None}, out_of=20)
    term.add({"ada": 9, "=cy": 3})
    term.run("--drop-lowest", 1)
    assert [list(row.values())[:9] for row in term.rows()] == [
        ["'=cy", "90", "so far", "9", "", "3", "s3", "", "s2"],
        ["ada", "85", "final", "8", "10", "9", "s2", "", ""],
        ["bob", "57.5", "final", "4", "15", "0", "s3", "s3", ""],
    ]
    assert "less than the number of sets" in term.run("--drop-lowest", 3, status=2)


def test_an_excused_set_is_left_out(term):
    term.add({"ada:1": 8}, "Canvas")
    people = [Person("Ada", {"Canvas": "1"}, excused=True), Person("Bob", {"Canvas": "2"})]
    term.add({"bob:2": 5}, "Canvas", people)
    term.run()
    assert [percent for _, percent in term.column("average_percent")] == ["80", "25"]


def test_canvas_ids_join_across_a_new_name_and_part_namesakes(term):
    term.add({"byronada:1": 2, "liwei:2": 4}, "Canvas")
    term.add({"kingada:1": 6, "liwei:3": 8}, "Canvas")
    assert "one student or two" not in term.run()
    assert sorted(term.column("average_percent")) == [
        ("kingada", "40"),
        ("liwei", "20"),
        ("liwei", "40"),
    ]


def test_moodle_ids_join_nobody(term):
    term.add({"Ada King:1": 2, "Bob Low:2": 8}, "Moodle")
    term.add({"Ada King:2": 4, "Bob Low:1": 6}, "Moodle")
    term.run()
    assert term.column("average_percent") == [("Ada King", "30"), ("Bob Low", "70")]


def test_a_canvas_name_is_known_in_another_system(term):
    term.add({"kingada:1": 2}, "Canvas")
    term.add({"Ada King:2": 4}, "Moodle")
    term.run()
    assert term.column("average_percent") == [("Ada King", "30")]


def test_worksheets_tell_namesakes_apart_and_give_groups_their_members(term):
    def people(*ids, groups=()):
        pairs = zip(ids, "ab", strict=True)
        return [Person("Wei Li", {"Moodle": n, "email": f"{c}@x.org"}, groups) for n, c in pairs]

    term.add({"Wei Li (1):1": 2, "Wei Li (2):2": 8}, "Moodle", people("1", "2"))
    term.add({"Wei Li (3):3": 9, "Wei Li (4):4": 3}, "Moodle", people("4", "3"))
    term.add({"Owls:6": 4}, "Moodle", people("5", "6", groups=("Owls",)))
    term.run()
    found = {row["email"]: row["average_percent"] for row in term.rows()}
    assert found == {"a@x.org": "30", "b@x.org": "70"}


def test_namesakes_are_asked_about_once(term):
    term.add({"Zoë Li (1):1": 2, "Zoë Li (2):2": 8}, "Moodle")
    term.add({"Zoë Li:7": 4}, "Moodle")
    assert "s1: Zoë Li (1)  and  s2: Zoë Li" in term.run()
    assert {percent for _, percent in term.column("average_percent")} == {""}
    term.answer(lambda first, second: "YES" if "(2)" in first else "")
    for _ in range(2):
        assert "one student or two" not in term.run()
        assert sorted(percent for _, percent in term.column("average_percent")) == ["10", "60"]


def test_an_answer_that_cannot_be_is_refused(term):
    term.add({"Li (1):1": 2, "Li (2):2": 8}, "Moodle")
    term.add({"Li:7": 4}, "Moodle")
    term.run()
    before = (term.out / "same-student.csv").read_bytes()
    term.answer(lambda *_: "perhaps")
    assert "Cell A2" in term.run(status=2)
    (term.out / "same-student.csv").write_bytes(before)
    term.answer(lambda *_: "yes")
    assert "joins two rows of one set" in term.run(status=2)


@pytest.mark.parametrize(
    "other", ["Lovelace Ada", "ada.l", "alovelace", "Ada King", "Adá Lovelace"]
)
@pytest.mark.parametrize("same", [True, False])
def test_a_like_name_is_asked_about_and_the_answer_kept(term, other, same):
    term.add({"Ada Lovelace": 2, "Bob": 1})
    term.add({other: 4, "Zed": 1})
    asked = []

    def ask(*pair):
        asked.append(pair)
        return same

    for _ in range(2):
        assert len(write_term(term.folders, term.out, ask=ask).standings) == 4 - same
    assert asked == [("s1: Ada Lovelace", f"s2: {other}")]


def test_a_roster_joins_systems_and_adds_the_absent(term):
    term.add({"kingada:1": 2}, "Canvas")
    term.add({"ak17": 4, "eve": 1})
    roster = term.root / "roster.csv"
    roster.write_text("name,username\nAda King,ak17\nBob Low,bl3\n")
    assert "Not in the roster: eve" in term.run("--roster", roster)
    assert term.column("average_percent") == [("Ada King", "30"), ("Bob Low", "0"), ("eve", "5")]


def test_sections_share_a_column(term):
    term.add({"ada": 2, "cy": 1}, name="s1")
    term.add({"bob": 4, "cy": 9}, name="s1")
    assert "Graded twice in one set" in term.run()
    assert term.column("s1 (out of 10)") == [("ada", "2"), ("bob", "4"), ("cy", "")]


def test_who_is_falling_behind(term):
    weeks = {"fine": [9, 9, 8, 4], "too": [9, 9, 9, 4], "also": [9, 9, 9, 4]}
    weeks |= {"low": [5, 5, 4, 3], "fell": [9, 9, 5, 1], "gone": [9, 9, 9]}
    for week in range(4):
        term.add({who: points[week] for who, points in weeks.items() if points[week:]})
    term.run()
    assert {who: why for who, why in term.column("falling_behind") if why} == {
        "fell": "Fell from 90% to 30% in s3 and s4.",
        "gone": "Did not hand in s4.",
        "low": "Under 50%, and under the median, in s3 and s4.",
    }


def test_misconceptions_that_the_same_student_repeats(term):
    everyone = dict.fromkeys(["<ada>", "bob", "cy"], 1)
    term.add(everyone, mistakes={"<ada>": "No prior", "bob": "No log", "cy": "Wrong result"})
    term.add(everyone, mistakes={"<ada>": "No prior", "bob": "No prior", "cy": "Wrong result"})
    term.run()
    page = (term.out / "term.html").read_text("utf-8")
    section = page.split('id="persistent"')[1].split("<h2")[0]
    assert section.count("<h3>") == 1 and "No prior" in section and "1 in s1, 2 in s2" in section
    assert "&lt;ada&gt;" in section and "bob" not in section
    assert 'href="../week2/feedback/ada.html"' in section


def test_folders_that_are_not_for_it(term):
    term.add({"ada": 1})
    term.run()
    term.run(term.out)
    assert "holds no grades" in term.run(term.root, status=2)
    term.out = term.folders[0]
    assert "Give the term its own" in term.run(status=2)
