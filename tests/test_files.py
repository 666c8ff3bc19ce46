"""Locks on folders."""

import errno
import fcntl
import threading

import pytest

from textbook_lib._files import locked
from textbook_lib.course import CourseError


def test_a_second_holder_is_told_and_waits_for_the_first(tmp_path):
    events, told = [], threading.Event()

    def second():
        with locked(tmp_path, told.set):
            events.append("second")

    thread = threading.Thread(target=second)
    with locked(tmp_path, pytest.fail):
        thread.start()
        assert told.wait(60)
        events.append("first")
    thread.join(60)
    assert events == ["first", "second"]


@pytest.mark.filterwarnings("ignore:flock not supported")
@pytest.mark.parametrize("number", [errno.ENOLCK, errno.EOPNOTSUPP, errno.ENOSYS])
def test_a_drive_without_locks_can_be_worked_in(tmp_path, monkeypatch, number):
    def refuse(*_):
        raise OSError(number, "no locks")

    monkeypatch.setattr(fcntl, "flock", refuse)
    with locked(tmp_path, pytest.fail):
        (tmp_path / "work").touch()
    assert (tmp_path / "work").exists()


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "f").touch()
    with (
        pytest.raises(CourseError, match="Cannot write in"),
        locked(tmp_path / "f" / "a", print),
    ):
        pass
