import io
import os
import stat
import struct
import unicodedata
import zipfile
import zlib
from contextlib import ExitStack
from datetime import datetime

import pytest

from textbook_lib.course import CourseError
from textbook_lib.grading.lms import (
    TooLarge,
    Unreadable,
    _archive,
    look_inside,
    open_download,
    path_of,
)

SET = "07_smoothing"
NB = b'{"cells": []}'


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


@pytest.fixture
def as_zip(tmp_path):
    def make(files):
        path = tmp_path / "download.zip"
        path.write_bytes(files if isinstance(files, bytes) else zipped(files))
        return path

    return make


@pytest.fixture(params=["zip", "folder", "zipped folder"])
def download(request, tmp_path, as_zip):
    def make(files):
        files = files if isinstance(files, dict) else dict.fromkeys(files, NB)
        if request.param == "zip":
            return as_zip(files)
        if request.param == "zipped folder":
            wrapped = {f"Submissions 7/{name}": data for name, data in files.items()}
            return as_zip({**wrapped, "__MACOSX/Submissions 7/._x.ipynb": b"", ".DS_Store": b""})
        for name, data in files.items():
            path = tmp_path / "in" / name
            (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
            if not name.endswith("/"):
                path.write_bytes(data)
        return tmp_path / "in"

    return make


def read(path):
    """The layout, and each student's notebooks in their latest attempt."""
    with open_download(path, SET) as found, ExitStack() as stack:
        return found.layout, {
            one.student: [path_of(n) for n in look_inside(one.attempts[0], stack).notebooks]
            for one in found.submissions
        }


def test_plain_files_and_folders(download):
    files = ["ada.ipynb", "j.r.smith.IPYNB", "bob/work/final.ipynb", "cy.pdf", "di/", "marks.csv"]
    assert read(download(files)) == (
        "plain",
        {
            "ada": ["ada.ipynb"],
            "bob": ["work/final.ipynb"],
            "cy": [],
            "di": [],
            "j.r.smith": ["j.r.smith.IPYNB"],
        },
    )


def test_clutter_is_not_work_and_hides_nobody(download):
    files = [
        "ada/07_smoothing.ipynb",
        "ada/.ipynb_checkpoints/07_smoothing-checkpoint.ipynb",
        "ada/.venv/lib/demo.ipynb",
        "ada/._07_smoothing.ipynb",
        "bob/.DS_Store",
        ".ipynb_checkpoints/ada-checkpoint.ipynb",
        "Thumbs.db",
    ]
    assert read(download(files))[1] == {"ada": ["07_smoothing.ipynb"], "bob": []}


def test_a_class_of_one_folder_keeps_its_name(download):
    assert read(download(["ada/07_smoothing.ipynb", "ada/draft.ipynb"]))[1].keys() == {"ada"}


def test_a_zipped_folder_of_any_name_is_not_a_student(as_zip):
    files = dict.fromkeys(["week 7/ada.ipynb", "week 7/bob.ipynb", "README.txt"], NB)
    assert read(as_zip(files))[1].keys() == {"ada", "bob"}


def test_canvas(download):
    path = download(
        [
            "lovelaceada_LATE_4711_98765_07_smoothing-1.ipynb",
            "lovelaceada_4711_98001_07_smoothing.ipynb",
            "van_der_berg_12_500_10_20_work.ipynb",
            "王小明_13_501_作业.ipynb",
            "शर्माप्रिया_16_504_a.ipynb",
            "typer_late_14_text.html",
            "LATE_anon_Xy3k9_502_set.ipynb",
            "eve_15_503_Ada_1_assignsubmission_file_x.ipynb",
        ]
    )
    with open_download(path, SET) as found:
        seen = {s.student: (s.id, any(u.late for u in s.attempts[0])) for s in found.submissions}
    assert seen == {
        "lovelaceada": ("4711", True),
        "van_der_berg": ("12", False),
        "王小明": ("13", False),
        "शर्माप्रिया": ("16", False),
        "typer": ("14", True),
        "anon_Xy3k9": ("Xy3k9", True),
        "eve": ("15", False),
    }
    layout, notebooks = read(path)
    assert layout == "Canvas"
    assert notebooks["lovelaceada"] == ["07_smoothing-1.ipynb", "07_smoothing.ipynb"]


@pytest.mark.parametrize(
    "files",
    [
        ["ada_2026_1_work.ipynb", "bob_2026_1_work.ipynb"],
        ["set_7_2026_ada.ipynb", "set_7_2026_bob.ipynb"],
        ["ada/submissions.zip", "bob.ipynb"],
        ["ada/set_7_2_final.ipynb", "bob/set_7_2_final.ipynb"],
        ["ada/set_7_2_final.ipynb", "bob/work.ipynb"],
    ],
)
def test_names_that_resemble_canvas_do_not_merge_students(download, files):
    layout, notebooks = read(download(files))
    assert layout == "plain"
    assert len(notebooks) == 2


def test_a_file_put_beside_an_lms_download_is_a_student(download):
    assert read(download(["ada_1_10_a.ipynb", "emailed.ipynb"])) == (
        "Canvas",
        {"ada": ["a.ipynb"], "emailed": ["emailed.ipynb"]},
    )


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle(download, joint):
    files = [
        f"Ada Lovelace_314_assignsubmission_file{joint}my_work.ipynb",
        f"Ada Lovelace_314_assignsubmission_onlinetext{joint}onlinetext.html",
        f"Ada Lovelace_315_assignsubmission_file{joint}a_1_2_b.ipynb",
        f"Teilnehmer_in_9_assignsubmission_file{joint}a.pdf",
    ]
    assert read(download(files)) == (
        "Moodle",
        {
            "Ada Lovelace (314)": ["my_work.ipynb"],
            "Ada Lovelace (315)": ["a_1_2_b.ipynb"],
            "Teilnehmer_in": [],
        },
    )


def test_blackboard_attempts_and_underscores(download):
    files = {
        "Set_7_s_1_attempt_2026-03-09-12-05-00_old.ipynb": NB,
        "Set_7_s_1_attempt_2026-03-10-08-00-00_new_one.ipynb": NB,
        "Set_7_s_1_attempt_2026-03-10-08-00-00.txt": b"Name: Ada Lovelace (s_1)\n",
        "Set_7_s_2_attempt_2026-03-09-12-05-00.txt": b"Name: Bob (s_2)\n",
    }
    assert read(download(files)) == ("Blackboard", {"s_1": ["new_one.ipynb"], "s_2": []})


@pytest.mark.parametrize("joint", [" - ", "/"])
def test_brightspace_attempts_go_by_the_clock(download, joint):
    files = [
        f"11-77 - Ada Byron - King - Mar 9, 2026 1205 AM{joint}first.ipynb",
        f"11-77 - Ada Byron - King - Mar 9, 2026 105 PM{joint}last - really.ipynb",
        f"11-77 - Ada Byron - King - Mar 9, 2026 1205 PM{joint}second.ipynb",
        f"12-77 - Bob - Apr 1, 2026 900 AM{joint}april.ipynb",
        f"12-77 - Bob - Mar 30, 2026 900 AM{joint}march.ipynb",
        "index.html",
    ]
    assert read(download(files)) == (
        "Brightspace",
        {"Ada Byron - King": ["last - really.ipynb"], "Bob": ["april.ipynb"]},
    )


def known(path):
    with open_download(path, SET) as found:
        return {one.student: one.id for one in found.submissions}


@pytest.mark.parametrize(
    ("name", "student", "user"),
    [
        ("team_1_1001_50001_a.ipynb", "team_1", "1001"),
        ("lab_2_team_14_1001_50001_7_smoothing.ipynb", "lab_2_team_14", "1001"),
        ("team_1_2_1001_50001_a.ipynb", "team_1_2", "1001"),
        ("team_301_LATE_1001_50001_a.ipynb", "team_301", "1001"),
        ("team_1_1001_text.html", "team_1", "1001"),
        ("ada_1001_50001_20260309_a.ipynb", "ada", "1001"),
        ("ada_1001_50001_7_3_a.ipynb", "ada", "1001"),
        ("ada_1001_50001_text.html", "ada", "1001"),
    ],
)
def test_numbers_beside_canvas_ids(as_zip, name, student, user):
    assert known(as_zip({name: NB})) == {student: user}
    assert known(as_zip({name: NB, "zoe_1207_50320_b.ipynb": NB})) == {student: user, "zoe": "1207"}


def test_the_rest_of_a_canvas_download_tells_a_year_from_an_id(as_zip):
    names = ["owls_2026_1001_50001_a.ipynb", "larks_1002_50002_a.ipynb"]
    assert known(as_zip(dict.fromkeys(names, NB))) == {"owls_2026": "1001", "larks": "1002"}


def test_the_test_student_is_passed_over(as_zip):
    names = ["studenttest_9_50000_a.ipynb", "ada_1001_50001_a.ipynb"]
    assert known(as_zip(dict.fromkeys(names, NB))) == {"ada": "1001"}


def test_moodle_groups(download):
    names = ["Group A_3_assignsubmission_file/a.ipynb", "Default group_assignsubmission_file/b.pdf"]
    assert known(download(names)) == {"Group A": "3", "Default group": ""}


@pytest.mark.parametrize("word", ["poging", "Versuch", "tentative", "попытка", "尝试"])
def test_blackboard_in_other_languages(as_zip, word):
    names = [
        f"Set 7_ada_{word}_2026-03-09-10-00-00_a.ipynb",
        f"Set 7_ada_{word}_2026-03-09-10-00-00.txt",
        f"Set 7_ada_{word}_2026-03-10-10-00-00_b.ipynb",
    ]
    assert read(as_zip(dict.fromkeys(names, NB))) == ("Blackboard", {"ada": ["b.ipynb"]})


def test_names_that_resemble_blackboard_do_not_merge_students(as_zip):
    names = [f"set_7_{who}_2026-03-09-10-00-00_a.ipynb" for who in ("ada", "bob")]
    assert len(known(as_zip(dict.fromkeys(names, NB)))) == 2


@pytest.mark.parametrize(
    ("first", "last", "time"),
    [
        ("9 March, 2026 1105 AM", "9 March, 2026 105 PM", datetime(2026, 3, 9, 13, 5)),
        ("Mar 9, 2026 905", "Mar 9, 2026 1305", datetime(2026, 3, 9, 13, 5)),
        ("28 februari 2026 1305", "9 maart 2026 905", datetime(2026, 3, 9, 9, 5)),
        ("28-02-2026 1305", "09-03-2026 905", datetime(2026, 3, 9, 9, 5)),
        ("09-03-2026 1305", "10-03-2026 905", None),
    ],
)
def test_brightspace_in_other_locales(as_zip, first, last, time):
    path = as_zip(
        {f"111-900 - Ada X - {last}/a.ipynb": NB, f"111-900 - Ada X - {first}/b.ipynb": NB}
    )
    with open_download(path, SET) as found, ExitStack() as stack:
        (ada,) = found.submissions
        latest = look_inside(ada.attempts[0], stack).notebooks[0]
    assert (ada.student, path_of(latest), latest.time) == ("Ada X", "a.ipynb", time)


@pytest.mark.parametrize(
    "name",
    [
        "{who}_{n}_500{n}_a.ipynb",
        "{who}_{n}_assignsubmission_file/a.ipynb",
        "Set 7_{who}_attempt_2026-03-09-10-00-00_a.ipynb",
        "{n}-900 - {who} - Mar 9, 2026 105 PM/a.ipynb",
        "{who}.ipynb",
    ],
)
def test_a_class_in_several_zips(download, name):
    files = [name.format(who=who, n=n) for n, who in enumerate(["ada", "bob", "cy"], 11)]
    parts = {
        "submissions.zip": zipped(dict.fromkeys(files[:2], NB)),
        "submissions (1).zip": zipped({files[2]: NB, "index.html": b""}),
    }
    found = read(download(parts))[1]
    assert {who: len(notebooks) for who, notebooks in found.items()} == {
        "ada": 1,
        "bob": 1,
        "cy": 1,
    }


@pytest.mark.parametrize(("other", "students"), [("cy", 4), ("bob", 2), ("07_smoothing", 2)])
def test_plain_zips_of_any_name_are_classes_unless_they_look_like_students(
    download, other, students
):
    first, second = ({f"{n}.ipynb": NB for n in names} for names in (["ada", "bob"], [other, "di"]))
    assert len(known(download({"mon.zip": zipped(first), "tue.zip": zipped(second)}))) == students


def test_a_download_beside_its_unpacked_copy(download):
    files = dict.fromkeys(["ada_11_500_a.ipynb", "bob_12_501_a.ipynb"], NB)
    both = {"week7.zip": zipped(files)} | {f"week7/{name}": NB for name in files}
    assert read(download(both)) == ("Canvas", {"ada": ["a.ipynb"], "bob": ["a.ipynb"]})


def test_a_name_in_two_sections_is_asked_about(download):
    part = zipped({"ada.ipynb": NB, "bob.ipynb": NB})
    with pytest.raises(
        CourseError, match="Both section 1\\.zip and section 2\\.zip hold work by ada"
    ):
        read(download({"section 1.zip": part, "section 2.zip": part}))


def test_a_students_zip_cannot_speak_for_others(download):
    forged = zipped(dict.fromkeys(["ada_11_900_a.ipynb", "x_13_901_a.ipynb", "y_14_902_a"], NB))
    found = read(download({"ada_11_500_a.ipynb": NB, "eve_12_501_all.zip": forged}))[1]
    assert (found.keys(), found["ada"]) == ({"ada", "eve"}, ["a.ipynb"])


def test_nor_can_a_students_folder(download):
    forged = [f"Eve_2_assignsubmission_file/X_{n}_assignsubmission_file/a.ipynb" for n in (1, 5)]
    assert known(download(["Ada_1_assignsubmission_file/a.ipynb", *forged])) == {
        "Ada": "1",
        "Eve": "2",
    }


def test_students_own_zips_and_renamed_notebooks(download):
    inner = zipped({"set/work.ipynb": NB, "__MACOSX/set/._work.ipynb": b""})
    files = {
        "ada.zip": inner,
        "bob/outer.zip": zipped({"inner.zip": inner}),
        "cy.ipynb.txt": b"\xef\xbb\xbf" + NB,
        "di.json": NB,
        "ed.txt": b"Sorry, I was ill.",
        "flo.ipynb.pdf": b"%PDF-1.4",
    }
    assert read(download(files))[1] == {
        "ada": ["ada.zip/set/work.ipynb"],
        "bob": ["outer.zip/inner.zip/set/work.ipynb"],
        "cy": ["cy.ipynb.txt"],
        "di": ["di.json"],
        "ed": [],
        "flo": [],
    }


def test_zips_inside_zips_end(as_zip):
    data = zipped({"a.ipynb": NB})
    for _ in range(30):
        data = zipped({"again.zip": data})
    with open_download(as_zip({"ada.zip": data}), SET) as found, ExitStack() as stack:
        ((_, error),) = look_inside(found.submissions[0].attempts[0], stack).failures
    assert "limit is 5 zips" in str(error)


def test_composed_and_decomposed_names_are_one_student(as_zip):
    decomposed = unicodedata.normalize("NFD", "Zoë")
    assert read(as_zip({f"{decomposed}/a.ipynb": NB, "Zoë/b.pdf": b"", "x.pdf": b""}))[1] == {
        "x": [],
        "Zoë": ["a.ipynb"],
    }


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", ["Zoë", "王小明", "محمد"]),
        ("cp850", ["Zoë Müller", "João"]),
        ("cp866", ["Иванов Пётр", "Смирнова Анна"]),
        ("cp932", ["山田太郎", "さくら", "鈴木ひろし"]),
        ("gbk", ["王小明", "张伟", "刘国华", "陈大文"]),
    ],
)
def test_names_in_a_zip_that_does_not_state_its_encoding(as_zip, encoding, names):
    stand_ins = {
        chr(ord("Q") + i) * len(name.encode(encoding)): name for i, name in enumerate(names)
    }
    data = zipped({f"{stand_in}.ipynb": NB for stand_in in stand_ins})
    for stand_in, name in stand_ins.items():
        data = data.replace(f"{stand_in}.ipynb".encode(), f"{name}.ipynb".encode(encoding))
    assert read(as_zip(data))[1].keys() == set(names)


def test_a_unicode_name_in_the_extra_field(as_zip):
    member = zipfile.ZipInfo("__.ipynb")
    field = struct.pack("<BI", 1, zlib.crc32(b"__.ipynb")) + "李明.ipynb".encode()
    member.extra = struct.pack("<HH", 0x7075, len(field)) + field
    assert read(as_zip({member: NB}))[1].keys() == {"李明"}


def test_paths_that_climb_stay_text_and_replace_nobody(as_zip):
    names = ["ada.ipynb", "../ada.ipynb", "eve/../ada.ipynb", "/tmp.ipynb", "bob\\a.ipynb"]
    assert read(as_zip(dict.fromkeys(names, NB)))[1] == {
        "../ada": ["ada.ipynb"],
        "ada": ["ada.ipynb"],
        "bob": ["a.ipynb"],
        "eve": ["../ada.ipynb"],
        "tmp": ["tmp.ipynb"],
    }


def only_entry(path):
    with open_download(path, SET) as found:
        return found.submissions[0].attempts[0][0].entry.read()


def test_a_link_in_a_zip_is_not_followed(as_zip):
    link = zipfile.ZipInfo("eve.ipynb")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with pytest.raises(Unreadable, match="link"):
        only_entry(as_zip({link: "../solutions/07_smoothing.ipynb"}))


@pytest.mark.parametrize("kind", ["link", "pipe"])
def test_a_link_or_a_pipe_in_a_folder_is_not_opened(tmp_path, kind):
    (tmp_path / "in").mkdir()
    (tmp_path / "secret").write_bytes(NB)
    if kind == "link":
        (tmp_path / "in/eve.ipynb").symlink_to(tmp_path / "secret")
    else:
        os.mkfifo(tmp_path / "in/eve.ipynb")
    with pytest.raises(Unreadable, match="link"):
        only_entry(tmp_path / "in")


def claiming_size(data, size):
    """The zip, with its last entry said to unpack to `size` bytes."""
    at = data.rindex(b"PK\x01\x02") + 24
    return data[:at] + struct.pack("<I", size) + data[at + 4 :]


def test_a_notebook_over_the_limit_is_not_read(as_zip):
    with pytest.raises(TooLarge, match="50 MB"):
        only_entry(as_zip(claiming_size(zipped({"ada.ipynb": NB}), 50 * 2**20 + 1)))


def test_an_entry_cannot_unpack_to_more_than_it_claims(as_zip):
    with pytest.raises(Unreadable, match="damaged"):
        only_entry(as_zip(claiming_size(zipped({"ada.ipynb": bytes(10**6)}), 100)))


def test_a_method_with_unbounded_memory_is_refused(as_zip):
    with pytest.raises(Unreadable, match="unusual method"):
        only_entry(as_zip(zipped({"ada.ipynb": NB}, zipfile.ZIP_BZIP2)))


def test_an_archive_over_2_gb_is_refused(as_zip):
    with pytest.raises(CourseError, match="2 GB"):
        read(as_zip(claiming_size(zipped({"ada.ipynb": NB}), 2 * 2**30 + 1)))


def test_an_archive_of_too_many_entries_is_refused_even_if_it_lies(as_zip, monkeypatch):
    data = zipped({"a.ipynb": NB})
    start, end = data.index(b"PK\x01\x02"), data.index(b"PK\x05\x06")

    def with_entries(count):
        directory = data[start:end] * count
        size = struct.pack("<I", len(directory))
        return data[:start] + directory + data[end : end + 12] + size + data[end + 16 :]

    with pytest.raises(CourseError, match="50,000 entries"):
        read(as_zip(with_entries(50_001)))
    monkeypatch.setattr(_archive, "MAX_ENTRIES", 9)
    assert len(read(as_zip(with_entries(9)))[1]["a"]) == 9


def test_one_students_bomb_is_their_own_trouble(as_zip):
    bomb = claiming_size(zipped({"a.ipynb": NB}), 3 * 2**30)
    assert read(as_zip({"ada.ipynb": NB, "eve.zip": bomb}))[1] == {"ada": ["ada.ipynb"], "eve": []}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"<html>Please log in</html>", "not a zip"),
        (zipped({"ada.ipynb": NB})[:-30], "cut short"),
        (zipped({}), "no submissions"),
        (zipped({"submissions.zip": zipped({"a.ipynb": NB}), "b.ipynb": NB}), "whole class"),
    ],
    ids=["a web page", "cut short", "empty", "a download in a download"],
)
def test_a_bad_download_is_explained(as_zip, data, message):
    with pytest.raises(CourseError, match=message):
        read(as_zip(data))
