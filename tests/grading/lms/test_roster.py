import pytest

from textbook_lib.course import CourseError
from textbook_lib.grading.lms import Person, Roster, Submission, read_roster


@pytest.fixture
def people(tmp_path):
    def read(text):
        (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
        return read_roster(tmp_path / "roster.csv").people

    return read


@pytest.mark.parametrize(
    ("text", "person"),
    [
        ("name\nLovelace, Ada\n\n", Person("Lovelace, Ada")),
        ("E-mail\nada@x.org\n", Person("ada@x.org", {"email": "ada@x.org"})),
        ("Class of 2026\n\nName;ID\nAda;17\nTotal;1\n", Person("Ada", {"student number": "17"})),
        ("Student,ID\nAda,17\n", Person("Ada", {"student number": "17"})),
        ("Name;Vorname\nKing;Ada\n", Person("King, Ada")),
        (
            "Username,Name,Section,Notes\ns1234,Ada,A,\n",
            Person("Ada", {"login": "s1234"}),
        ),
        (
            'First name,Surname,Role,Groups\nAda,King,Student,"A, B"\nTom,Tutor,Teacher,\n',
            Person("King, Ada", groups=("A, B", "A", "B")),
        ),
        (
            "name,canvas_user_id,group_name,canvas_group_id\nAda,7,Owls,3\nAda,7,Larks,4\n",
            Person("Ada", {"Canvas": "7"}, ("Owls", "Larks")),
        ),
        (
            'Student,ID,Section\n  Points Possible,,\nAda,7,A\n"Student, Test",8,A\n',
            Person("Ada", {"Canvas": "7"}),
        ),
    ],
)
def test_forms_of_a_class_list(people, text, person):
    assert people(text) == [person]


def test_namesakes_stay_two_people(people):
    assert len(people("name,email\nWei Li,a@x.org\nWei Li,b@x.org\n")) == 2


@pytest.mark.parametrize("text", ["", "Ada\nBob\n", "name,email\n"])
def test_a_list_of_nobody_is_explained(people, text):
    with pytest.raises(CourseError, match="first row has a title"):
        people(text)


@pytest.mark.parametrize(
    ("present", "key"),
    [
        (Submission("canvas:1", "ada", "1", "Canvas", ()), "canvas:2"),
        (Submission("blackboard:Set 7_ada", "ada", "", "Blackboard", ()), "blackboard:Set 7_bob"),
        (Submission("plain:ada", "ada", "", "plain", ()), "roster:bob"),
    ],
)
def test_an_absent_student_has_the_key_that_their_work_would(present, key):
    roster = Roster(
        Person(name.title(), {"Canvas": user, "login": name})
        for user, name in [("1", "ada"), ("2", "bob")]
    )
    assert [one.key for one in roster.absent([present])] == [key]


def test_an_absent_participant_is_not_the_group_with_their_id():
    roster = Roster([Person("Ada", {"Moodle": "1"}, ("A",)), Person("Cy", {"Moodle": "3"}, ("B",))])
    (cy,) = roster.absent([Submission("moodle:3", "A", "3", "Moodle", ())])
    assert (cy.student, cy.key) == ("Cy", "roster:3")


def test_neither_namesake_is_called_absent():
    roster = Roster([Person("Wei Li", {"login": "a"}), Person("Wei Li", {"login": "b"})])
    assert roster.absent([Submission("brightspace:1-2", "Wei Li", "1", "Brightspace", ())]) == []
