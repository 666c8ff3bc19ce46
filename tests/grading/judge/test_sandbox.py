"""What the sandbox keeps from a student's code. Each probe is shown to succeed without it."""

import os
import secrets
import socket
import subprocess
import sys
import textwrap
import time
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from tests.grading.judge.judging import ALL, ALL_BUT_FIRST, grade, needs_bubblewrap, points
from tests.grading.submissions import COURSE, SMOOTH, answered, secret_suite
from textbook_lib.course import CourseError
from textbook_lib.grading.judge import Sandbox, judge
from textbook_lib.grading.judge._cures import when_refused
from textbook_lib.grading.judge._launch import PROCESSES, Plain


def succeeds(code, launcher):
    """Say whether `code` runs without an error. The other answers must pass either way."""
    first, *others = judge(answered(f"{code}\n{SMOOTH}"), secret_suite(), launcher).questions
    assert all(each.passed for each in others)
    return first.passed


def only_outside(code):
    return succeeds(code, Plain()) and not succeeds(code, Sandbox())


def processes_called(name):
    found = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            text = path.read_text()
        except OSError:
            continue
        if f"({name})" in text and f"({name}) Z" not in text:
            found.append(path)
    return found


def none_left(name):
    deadline = time.monotonic() + 20  # the kernel tears a namespace down in its own time
    while processes_called(name) and time.monotonic() < deadline:
        time.sleep(0.05)
    return not processes_called(name)


@needs_bubblewrap
def test_solutions_and_other_submissions_cannot_be_read(tmp_path, way):
    other = tmp_path / "other.ipynb"
    other.write_text("{}")
    for path in (COURSE.solutions / "07_smoothing.py", other):
        assert only_outside(f"open({str(path)!r}).read()")


@needs_bubblewrap
def test_a_course_inside_what_the_sandbox_shows_can_be_hidden():
    folder = Path(pytest.__file__).parent
    code = f"assert open({str(folder / '__init__.py')!r}).read()"
    assert succeeds(code, Sandbox())
    assert not succeeds(code, Sandbox(hide=[folder]))
    assert not succeeds(code, Sandbox(hide=[folder / "__init__.py"]))


@needs_bubblewrap
def test_the_environment_and_the_judge_are_out_of_sight(monkeypatch, way):
    monkeypatch.setenv("MADE_UP_TOKEN", "secret")
    assert not succeeds("import os; os.environ['MADE_UP_TOKEN']", Sandbox())
    own = Path("/proc/self/cmdline").read_bytes()
    assert only_outside(f"assert open('/proc/{os.getpid()}/cmdline', 'rb').read() == {own!r}")


@needs_bubblewrap
def test_nothing_but_the_scratch_folder_can_be_written(tmp_path, way):
    assert succeeds("open('notes.txt', 'w').write('x')", Sandbox())
    target = tmp_path / "escaped"
    assert not succeeds(f"open({str(target)!r}, 'w')", Sandbox())
    assert not target.exists()
    writable = "import os; assert any(os.access(p, os.W_OK) for p in {})"
    places = "['/', '/usr', '/dev', '/dev/shm', '/textbook/textbook_lib', np.__path__[0]]"
    assert not succeeds(writable.format(places), Sandbox())


@needs_bubblewrap
def test_the_disk_cannot_be_filled(way):
    options = subprocess.run(["bwrap", "--help"], capture_output=True).stdout
    if way == "started anew" and b"--size" not in options:
        pytest.skip("before bubblewrap 0.7 only the limit on memory bounds it")
    code = "for n in range(200): open(f'junk{n}', 'wb').write(bytes(2**20))"
    judgement = judge(answered(f"{code}\n{SMOOTH}"), secret_suite(), Sandbox())
    assert "No space left" in judgement.questions[0].diagnosis.evidence["Error"]
    assert judgement.points == judgement.max_points - 4


class Small:
    """Another launcher's workers, with 200 MB for each notebook."""

    def __init__(self, launcher):
        self.launcher = launcher

    @contextmanager
    def prepare(self, ipython):
        with self.launcher.prepare(ipython) as command:
            yield replace(command, memory=200 * 2**20)


def children(megabytes, leaving=""):
    return f"""
import os, time
for _ in range(4):
    if os.fork() == 0:
        {leaving}
        held = np.ones({megabytes} * 2**17)
        time.sleep(8)
        os._exit(0)
time.sleep(8)"""


HOARDS = {
    "children": children(80),
    "orphans": children(80, "os.setsid(); os.fork() and os._exit(0)"),
    "nameless files": "import ctypes, os, time\nmake = ctypes.CDLL(None).memfd_create\n"
    "for n in range(9): os.write(make(b'm', 0), bytes(30 * 2**20))\ntime.sleep(8)",
}


@needs_bubblewrap
@pytest.mark.parametrize("name", HOARDS)
@pytest.mark.parametrize("launcher", [Sandbox, pytest.param(Plain, marks=pytest.mark.slow)])
def test_memory_is_limited_in_total(name, launcher):
    judgement = grade(answered(HOARDS[name]), Small(launcher()))
    assert judgement.questions[0].diagnosis.title == "Out of memory"
    assert points(judgement) == ALL_BUT_FIRST


@needs_bubblewrap
@pytest.mark.parametrize("call", ["shmget(0, 4096, 0o600)", "semget(0, 9, 0o600)", "msgget(0, 0)"])
def test_no_memory_can_be_held_outside_the_processes(call):
    code = f"import ctypes; assert ctypes.CDLL(None).{call} >= 0"
    bare = ["bwrap", "--ro-bind", "/", "/", "--unshare-ipc", sys.executable, "-c", code]
    subprocess.run(bare, check=True)
    assert not succeeds(code, Sandbox())


@pytest.mark.slow
@needs_bubblewrap
def test_the_default_limit_stops_four_children_of_600_megabytes():
    assert grade(answered(children(600))).questions[0].diagnosis.title == "Out of memory"


@needs_bubblewrap
def test_memory_that_processes_share_counts_once():
    shares = "held = np.ones(100 * 2**17)\n" + children(0).replace("(8)", "(0.3)")
    judgement = grade(
        answered(before=[f"def f():{textwrap.indent(chr(10) + shares, ' ')}\nf()"]),
        Small(Sandbox()),
    )
    assert (points(judgement), judgement.notes) == (ALL, [])


@needs_bubblewrap
def test_a_bubblewrap_that_cannot_size_a_folder_still_bounds_it(way, before_bubblewrap):
    before_bubblewrap('case " $* " in *" --help "*) exit;; *" --size "*) exit 1;; esac')
    code = "for n in range(900): open(f'junk{n}', 'wb').write(bytes(2**20))"
    judgement = grade(answered(code), Small(Sandbox()))
    stop = {"from a template": "No space left", "started anew": "Out of memory"}[way]
    assert stop in str(judgement.questions[0].diagnosis)
    assert points(judgement) == ALL_BUT_FIRST


@needs_bubblewrap
def test_of_the_system_only_programs_and_libraries_are_shown():
    places = ["/usr/share", "/usr/src", "/usr/include", "/usr/lib/os-release", "/etc/passwd"]
    places += [f"{sys.base_prefix}/{part}" for part in ("include", "share", "lib/pkgconfig")]
    found = f"[p for p in {places} if os.path.isfile(p) or os.path.isdir(p) and os.listdir(p)]"
    assert only_outside(f"import os; assert {found}")
    assert succeeds("import ssl, sqlite3, os; assert os.system('ls') == 0", Sandbox())


@needs_bubblewrap
def test_a_loopback_server_cannot_be_reached(way):
    with socket.create_server(("127.0.0.1", 0), backlog=100) as server:
        assert only_outside(
            f"import socket; socket.create_connection({server.getsockname()}).close()"
        )


def forking(name):
    """Code that starts as many sleepers as it may, each in a session of its own."""
    return f"""
import os, time
for started in range(300):
    if os.fork() == 0:
        os.setsid()
        __import__('ctypes').CDLL(None).prctl(15, b'{name}')
        time.sleep(60)
        os._exit(0)"""


@needs_bubblewrap
@pytest.mark.parametrize("where", ["answer", "top level"])
def test_forking_fails_and_leaves_no_process_behind(where, way):
    name = secrets.token_hex(6)
    cells = answered(forking(name)) if where == "answer" else answered(after=[forking(name)])
    judgement = judge(cells, secret_suite(), Sandbox())
    assert "BlockingIOError" in str(judgement)
    assert judgement.points == judgement.max_points - 4 * (where == "answer")
    assert none_left(name)


@needs_bubblewrap
@pytest.mark.parametrize("where", ["answer", "top level"])
@pytest.mark.slow
def test_a_fork_bomb_harms_no_other_answer(where):
    count = "import resource; assert resource.getrlimit(resource.RLIMIT_NPROC)[1] == {}"
    assert succeeds(count.format(PROCESSES) + "; assert __import__('os').getuid()", Sandbox())
    bomb = "import os\nwhile True:\n    try: os.fork()\n    except OSError: pass"
    cells = answered(bomb) if where == "answer" else answered(after=[bomb])
    judgement = judge(cells, secret_suite(), Sandbox(), seconds=0.3)
    assert judgement.points == judgement.max_points - 4 * (where == "answer")


@needs_bubblewrap
def test_the_worker_dies_with_a_judge_that_is_killed(way):
    name = secrets.token_hex(6)
    sleeper = f"import ctypes, time; ctypes.CDLL(None).prctl(15, b'{name}'); time.sleep(100)"
    program = (
        "from tests.grading.judge.test_sandbox import *\n"
        f"judge(answered({sleeper!r}), secret_suite(), Sandbox(), seconds=50)"
    )
    with subprocess.Popen([sys.executable, "-c", program], cwd=COURSE.root) as process:
        while not processes_called(name) and process.poll() is None:
            time.sleep(0.05)
        assert process.poll() is None
        process.kill()
    assert none_left(name)


@pytest.mark.slow
@needs_bubblewrap
def test_all_of_this_holds_for_an_ordinary_user(tmp_path):
    if os.geteuid() != 0:  # then the tests above have shown it
        assert succeeds(f"assert __import__('os').getuid() == {os.getuid()}", Sandbox())
        return
    # Python and the course may lie under root's home, so show them to the user in a new view.
    view = ["bwrap", "--dev-bind", "/", "/", "--perms", "1777", "--tmpfs", "/tmp"]
    folders = [Path(each).resolve() for each in (sys.base_prefix, sys.prefix, COURSE.root)]
    closed = {p for each in folders for p in each.parents if not p.stat().st_mode & 0o001}
    for folder in sorted(closed):
        view += ["--perms", "0755", "--tmpfs", str(folder)]
    for folder in folders:
        view += [x for p in folder.parents[::-1][1:] for x in ("--perms", "0755", "--dir", str(p))]
        view += ["--ro-bind", str(folder), str(folder)]
    user = ["setpriv", "--reuid=19999", "--regid=19999", "--clear-groups"]
    tests = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__]
    tests += [str(Path(__file__).with_name("test_freshness.py")), "-m", "not slow"]
    environment = {**os.environ, "HOME": "/tmp", "USER": "nobody", "TMPDIR": "/tmp"}
    run = subprocess.run(
        [*view, *user, *tests], cwd=COURSE.root, env=environment, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert "skipped" not in run.stdout


def test_a_missing_bubblewrap_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CourseError, match=r"(?s)apt-get install bubblewrap.*--no-sandbox"):
        Sandbox()


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is for Linux")
def test_a_bubblewrap_that_is_not_allowed_says_why(monkeypatch, tmp_path):
    refusing = tmp_path / "bwrap"
    refusing.write_text("#!/bin/sh\necho 'bwrap: No permissions to create namespace' >&2\nexit 1\n")
    refusing.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CourseError, match=r"(?s)No permissions.*--no-sandbox"):
        Sandbox()


@pytest.mark.parametrize(
    ("file", "text", "cure"),
    [
        ("proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1", "bwrap-userns-restrict"),
        ("proc/sys/kernel/unprivileged_userns_clone", "0", "unprivileged_userns_clone=1"),
        ("proc/sys/user/max_user_namespaces", "0", "max_user_namespaces=10000"),
        (".dockerenv", "", "systempaths=unconfined"),
        ("run/.containerenv", "", "unmask=ALL"),
        ("proc/sys/user/max_user_namespaces", "500", "Ask an administrator"),
    ],
)
def test_the_cure_fits_the_system(file, text, cure, tmp_path):
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / file).write_text(f"{text}\n")
    message = when_refused("bwrap: setting up uid map: Permission denied", tmp_path)
    assert cure in message
    assert "sudo" not in message
