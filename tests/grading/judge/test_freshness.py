"""Each worker has a sandbox of its own, whichever way it is made."""

import ast
import ctypes
import gc
import platform
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.grading.judge.judging import NO_NESTING, needs_bubblewrap
from textbook_lib.course import CourseError
from textbook_lib.grading.judge import Sandbox
from textbook_lib.grading.judge._launch import WorkerLost, started

pytestmark = needs_bubblewrap
IMPORTS = "import builtins, ctypes, os, socket, time, numpy; libc = ctypes.CDLL(None)"


def error_of(worker, code):
    [outcome] = worker.ask("run", 60, source=f"{IMPORTS}\n{code}", seconds=30)["outcomes"]
    return outcome.get("error", ""), outcome.get("message", "")


def value_of(worker, expression):
    error, message = error_of(worker, f"raise Exception(repr({expression}))")
    assert error == "Exception", message
    return ast.literal_eval(message)


# What one student leaves, and how another would find it.
TRACES = {
    "file": ("open('left', 'w').close()", "os.stat('/scratch/left')"),
    "variable": ("builtins.left = numpy.left = 1", "numpy.left, left"),
    "environment": ("os.environ['LEFT'] = '1'", "os.environ['LEFT']"),
    "terminal": ("terminal = os.openpty()", "os.stat('/dev/pts/0')"),
    "message queue": (
        "ctypes.CDLL('librt.so.1').mq_open(b'/left', os.O_CREAT, 0o666, None)",
        "assert ctypes.CDLL('librt.so.1').mq_open(b'/left', 0) >= 0",
    ),
    "port": (
        "port = socket.create_server(('127.0.0.1', 7777))",
        "socket.create_connection(('127.0.0.1', 7777))",
    ),
    "named socket": (
        "named = socket.socket(socket.AF_UNIX); named.bind('\\0left'); named.listen()",
        "socket.socket(socket.AF_UNIX).connect('\\0left')",
    ),
    "process": (
        "libc.prctl(15, b'left')",
        "assert any(open(f'/proc/{n}/comm').read() == 'left\\n' "
        "for n in os.listdir('/proc') if n.isdigit())",
    ),
}


def traces_seen(worker):
    return [name for name, (_, find) in TRACES.items() if not error_of(worker, find)[0]]


@pytest.mark.parametrize("ipython", [False, True])
def test_nothing_that_one_student_leaves_reaches_another(way, ipython):
    sandbox = Sandbox()
    with started(sandbox, ipython=ipython) as before, started(sandbox, ipython=ipython) as one:
        for leave, _ in TRACES.values():
            assert error_of(one, leave) == ("", "")
        assert traces_seen(one) == list(TRACES)
        with started(sandbox, ipython=ipython) as beside:
            assert traces_seen(before) == traces_seen(beside) == []
    with started(sandbox, ipython=ipython) as after:
        assert traces_seen(after) == []


def test_two_workers_share_no_namespace_and_no_user(way):
    marks = "[os.readlink(f'/proc/self/ns/{n}') for n in 'mnt pid net ipc uts'.split()]"
    marks += " + [(os.readlink('/proc/self/ns/user'), os.getuid())]"
    sandbox = Sandbox()
    with started(sandbox) as one, started(sandbox) as other:
        assert not set(value_of(one, marks)) & set(value_of(other, marks))


def test_a_worker_has_no_power_and_no_line_but_its_own(way):
    status = "dict(line.split(':') for line in open('/proc/self/status'))"
    powers = f"[int({status}[n], 16) for n in ('CapPrm', 'CapEff', 'CapAmb', 'NoNewPrivs')]"
    files = "[f'/proc/self/fd/{n}' for n in range(128)]"
    kinds = f"[os.readlink(f).split(':')[0] for f in {files} if os.path.exists(f)]"
    with started(Sandbox()) as worker:
        assert value_of(worker, powers) == [0, 0, 0, 1]
        assert value_of(worker, "[libc.umount2(p, 2) for p in (b'/proc', b'/scratch')]") == [-1, -1]
        found = value_of(worker, kinds)
    assert (set(found), found.count("pipe")) == ({"/dev/null", "pipe"}, 2)


@pytest.mark.parametrize("whom", [0, -1, 1])
def test_a_signal_reaches_no_other_student(way, whom):
    sandbox = Sandbox()
    with started(sandbox) as bystander, started(sandbox) as one:
        with suppress(WorkerLost):
            error_of(one, f"for number in (2, 15, 9): libc.kill({whom}, number)")
        with started(sandbox) as after:
            assert value_of(bystander, "1") == value_of(after, "1") == 1


def test_the_keyring_of_the_login_is_out_of_reach(way):
    """No namespace parts it: every process inherits it, with such things as Kerberos tickets."""
    add_key, keyctl = {"x86_64": (248, 250), "aarch64": (217, 219)}[platform.machine()]
    libc = ctypes.CDLL(None)

    def with_a_made_up_keyring():  # which belongs to this thread alone
        assert libc.syscall(keyctl, 1, None) > 0
        add = f"libc.syscall({add_key}, b'user', b'made-up', b'hush', 4, -3)"
        read = f"libc.syscall({keyctl}, 11, {eval(add, {'libc': libc})}, None, 0)"
        assert eval(read, {"libc": libc}) == len("hush")
        assert "made-up" in Path("/proc/keys").read_text()
        with started(Sandbox()) as worker:
            assert value_of(worker, f"[{read}, {add}]") == [-1, -1]
            assert error_of(worker, "assert 'made-up' in open('/proc/keys').read()")[0]

    with ThreadPoolExecutor(1) as thread:
        thread.submit(with_a_made_up_keyring).result()


def test_init_cannot_be_traced():
    """Or it could be made to leave the process group that the judge kills."""
    with started(Sandbox()) as worker:
        assert error_of(worker, "open('/proc/1/mem', 'rb')")[0] == "PermissionError"


def test_bubblewrap_starts_once_where_it_may(way, before_bubblewrap, tmp_path):
    starts = tmp_path / "starts"
    before_bubblewrap(f"echo >> '{starts}'")
    sandbox = Sandbox()
    starts.write_text("")
    for _ in range(3):
        with started(sandbox):
            pass
    assert len(starts.read_text()) == {"from a template": 0, "started anew": 3}[way]


def sandbox_and_its_template():
    before = set(psutil.Process().children())
    sandbox = Sandbox()
    [bubblewrap] = set(psutil.Process().children()) - before
    [template] = bubblewrap.children()
    return sandbox, template


def test_no_student_is_blamed_when_the_template_is_killed():
    sandbox, template = sandbox_and_its_template()
    with started(sandbox) as worker:
        template.kill()
        with pytest.raises(CourseError, match="No student is blamed"):
            error_of(worker, "time.sleep(20)")
    with pytest.raises(CourseError, match="run the command again"), started(sandbox):
        pass


def test_a_template_that_is_refused_gives_no_worker_and_says_why(before_bubblewrap, monkeypatch):
    before_bubblewrap(NO_NESTING)
    monkeypatch.setattr(Sandbox, "_why_not", lambda _: "")  # as if it had been allowed at first
    with pytest.raises(CourseError, match="Operation not permitted"), started(Sandbox()):
        pass


def test_the_template_ends_with_its_sandbox():
    sandbox, template = sandbox_and_its_template()
    del sandbox
    gc.collect()
    assert not template.is_running()
