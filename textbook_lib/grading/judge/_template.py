"""The judge's end of a template, the process that `_enclosure.py` describes."""

import os
import signal
import socket
import struct
import threading
import weakref
from contextlib import suppress
from subprocess import DEVNULL, TimeoutExpired

from ...course import CourseError
from ._launch import SECONDS_TO_START, Process, Program

_CREDENTIALS = struct.Struct("iII")  # a sender's process, user and group
_GONE = (
    "The sandbox was ended from outside, or the system has no room for another. No student is "
    "blamed for it. Close other programs if memory is short, and run the command again."
)


def _line() -> tuple[socket.socket, socket.socket]:
    return socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)


class Template:
    """It starts when first needed. It ends with this object or this process, as do its copies."""

    def __init__(self, program: Program) -> None:
        self._program, self._lock = program, threading.Lock()
        self._requests: socket.socket | None = None

    def __reduce__(self) -> tuple[type["Template"], tuple[Program]]:
        return Template, (self._program,)  # another process starts its own

    def _running(self) -> socket.socket:
        with self._lock:
            if self._requests is None:
                requests, theirs = _line()
                with theirs:
                    process = self._program.start(theirs.fileno(), DEVNULL, DEVNULL)
                weakref.finalize(self, _end, requests, process)
                self._requests = requests
            return self._requests

    def start(self) -> "Copy":
        """Return a new worker, or raise `CourseError`. Several threads may call this at once."""
        requests, (keeper, line) = self._running(), _line()
        keeper.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 1)
        keeper.settimeout(SECONDS_TO_START)
        (their_in, our_in), (our_out, their_out), (our_err, their_err) = (os.pipe() for _ in "ioe")
        theirs = [line.detach(), their_in, their_out, their_err]
        with suppress(OSError):
            socket.send_fds(requests, [b"."], theirs)
        for descriptor in theirs:
            os.close(descriptor)
        with suppress(OSError):
            greeting, senders, *_ = keeper.recvmsg(1, socket.CMSG_SPACE(_CREDENTIALS.size))
            if greeting:
                pid, *_ = _CREDENTIALS.unpack(senders[0][2])
                return Copy(keeper, pid, our_in, our_out, our_err)
        complaint = []
        with suppress(BlockingIOError):
            os.set_blocking(our_err, False)
            complaint = os.read(our_err, 2**16).decode(errors="replace").splitlines()[-1:]
        for descriptor in (keeper.detach(), our_in, our_out, our_err):
            os.close(descriptor)
        raise CourseError("\n".join([_GONE, *complaint]))


def _end(requests: socket.socket, process: Process) -> None:
    requests.close()
    process.wait()


class Copy:
    """A worker in a sandbox of its own, with as much of `Popen` as the judge uses.

    Attributes:
        pid: The keeper's, which leads a process group. Killing that ends all of the sandbox.
    """

    def __init__(self, keeper: socket.socket, pid: int, *streams: int) -> None:
        self._keeper, self.pid, self._killed = keeper, pid, False
        self.stdin, self.stdout, self.stderr = map(os.fdopen, streams, ["wb", "rb", "rb"])

    def wait(self, timeout: float | None = None) -> int:
        if self._killed:
            return -signal.SIGKILL
        self._keeper.settimeout(timeout)
        try:
            return self._keeper.recv(1)[0]
        except TimeoutError:
            raise TimeoutExpired("worker", timeout or 0) from None
        except (OSError, IndexError):  # no code in the sandbox can reach the keeper
            raise CourseError(_GONE) from None

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGKILL)
        self._keeper.close()
        self._killed = True
