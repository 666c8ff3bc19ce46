"""The process inside bubblewrap that makes a fresh sandbox for each worker, from a copy of itself.

    template     has imported what a worker needs, and never sees a notebook
      keeper     stays outside the new process ids, and tells the judge how the worker ended
        init     is process 1 of the new sandbox, so all else in it dies with this one
          worker

Any failure here raises before the worker exists, so no student's code runs half enclosed.
"""

import ctypes
import fcntl
import gc
import os
import signal
import socket
import struct
from contextlib import suppress
from pathlib import Path

from . import _worker

# From Linux's headers.
_NEW_MOUNTS, _NEW_HOST, _NEW_IPC = 0x20000, 0x4000000, 0x8000000
_NEW_USER, _NEW_PIDS, _NEW_NETWORK = 0x10000000, 0x20000000, 0x40000000
_NO_SETUID, _NO_DEVICES, _NO_PROGRAMS = 2, 4, 8
_BIND, _RECURSIVE, _PRIVATE = 0x1000, 0x4000, 0x40000
_SET_DUMPABLE, _DROP_FROM_BOUNDS = 4, 24
_SET_INTERFACE_FLAGS, _UP = 0x8914, 1
_CAPABILITIES_3, _SETGID_AND_SETUID = 0x20080522, 0b11000000

_LIBC = ctypes.CDLL(None, use_errno=True)


def main(scratch: str, size: int, ipython: bool) -> None:
    """Each `_be` function forks, and returns only in the child."""
    if ipython:
        with suppress(Exception):  # which the worker will meet too, and report
            from . import _shell  # noqa: F401
        gc.freeze()
    judge = _be_the_template()
    _be_the_keeper(judge)
    _mount_afresh(scratch, size)
    _bring_up_loopback()
    _drop_capabilities()
    _be_init()
    _worker.main()


def _be_the_template() -> socket.socket:
    """Make a copy for each request, which holds a line to the judge and three standard streams."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that the system clears the dead away
    with socket.socket(fileno=os.dup(0)) as requests:
        while received := socket.recv_fds(requests, 1, 4)[1]:
            if os.fork() == 0:
                break
            for descriptor in received:
                os.close(descriptor)
        else:  # the judge has gone. This is bubblewrap's process 1, so every copy goes too.
            os._exit(0)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    line, *streams = received
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    return socket.socket(fileno=line)


def _be_the_keeper(judge: socket.socket) -> None:
    os.setsid()
    _unshare()
    with judge:
        if init := os.fork():
            os.closerange(0, 3)
            judge.send(b".")  # to which the system adds this process's id
            judge.send(bytes([_exit_code(os.waitpid(init, 0)[1])]))
            judge.recv(1)  # so that the id goes to no other process while the judge may use it
            os._exit(0)


def _be_init() -> None:
    """Code in the sandbox can neither signal nor trace this process, which the judge kills."""
    interrupt = signal.signal(signal.SIGINT, signal.SIG_DFL)  # process 1 gets only what it handles
    _call("prctl", _SET_DUMPABLE, 0, 0, 0, 0)
    if worker := os.fork():
        while (ended := os.wait())[0] != worker:
            pass
        os._exit(_exit_code(ended[1]))
    os.setsid()  # or a signal to its process group would reach the keeper
    _call("prctl", _SET_DUMPABLE, 1, 0, 0, 0)
    signal.signal(signal.SIGINT, interrupt)


def _exit_code(status: int) -> int:
    code = os.waitstatus_to_exitcode(status)
    return 128 - code if code < 0 else code


def _unshare() -> None:
    """Root needs no user namespace: each of its workers changes to an id of its own."""
    uid, gid = os.getuid(), os.getgid()
    namespaces = _NEW_MOUNTS | _NEW_HOST | _NEW_IPC | _NEW_PIDS | _NEW_NETWORK
    _call("unshare", namespaces | (_NEW_USER if uid else 0))
    if uid:
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"{uid} {uid} 1")
        Path("/proc/self/gid_map").write_text(f"{gid} {gid} 1")


def _mount_afresh(scratch: str, size: int) -> None:
    """Cover all that is not read-only: the list of processes, the terminals and the folder."""
    _call("mount", None, b"/", None, _RECURSIVE | _PRIVATE, None)
    for kind, place, flags, options in [
        ("proc", "/proc", _NO_DEVICES | _NO_PROGRAMS, ""),
        ("devpts", "/dev/pts", _NO_PROGRAMS, "newinstance,ptmxmode=0666,mode=620"),
        ("tmpfs", scratch, _NO_DEVICES, f"mode=1777,size={size}"),
    ]:
        name = kind.encode()
        _call("mount", name, place.encode(), name, _NO_SETUID | flags, options.encode())
    if Path("/proc/keys").exists():  # which names the instructor's
        _call("mount", b"/dev/null", b"/proc/keys", None, _BIND, None)
    os.chdir(scratch)


def _bring_up_loopback() -> None:
    """A Jupyter kernel needs it."""
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, _SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", _UP))


def _drop_capabilities() -> None:
    kept = 0 if os.getuid() else _SETGID_AND_SETUID  # until the worker has changed its id
    for number in range(int(Path("/proc/sys/kernel/cap_last_cap").read_text()) + 1):
        if not kept >> number & 1:
            _call("prctl", _DROP_FROM_BOUNDS, number, 0, 0, 0)
    header = ctypes.create_string_buffer(struct.pack("Ii", _CAPABILITIES_3, 0))
    _call("capset", header, struct.pack("6I", kept, kept, 0, 0, 0, 0))


def _call(function: str, *arguments: object) -> None:
    widened = [ctypes.c_ulong(each) if isinstance(each, int) else each for each in arguments]
    if getattr(_LIBC, function)(*widened):
        raise OSError(number := ctypes.get_errno(), f"{function}: {os.strerror(number)}")
