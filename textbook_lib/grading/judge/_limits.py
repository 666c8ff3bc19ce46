"""The limits that a worker puts on itself, for good, before any student's code runs."""

import ctypes
import errno
import os
import struct
import sys
from contextlib import suppress

_ADDRESS_SPACE = 1536 * 1024**2  # for each process
_LARGEST_FILE = 32 * 1024**2

# From Linux's headers.
_SET_SECCOMP, _SET_CHILD_SUBREAPER, _SET_NO_NEW_PRIVILEGES, _FILTER = 22, 36, 38, 2
_LOAD, _JUMP_IF_EQUAL, _RETURN, _ALLOW, _FAIL = 0x20, 0x15, 0x06, 0x7FFF0000, 0x50000
_CALL_AT, _ARCHITECTURE_AT, _X32 = 0, 4, 0x40000000
_REFUSED = {  # shmget, semget and msgget; then add_key, request_key and keyctl
    0xC000003E: [abi + call for abi in (0, _X32) for call in (29, 64, 68, 248, 249, 250)],  # x86-64
    0x40000003: [395, 393, 399, 286, 287, 288, 117],  # x86, with an older call for System V
    0xC00000B7: [194, 190, 186, 217, 218, 219],  # 64-bit Arm
}


def confine(uid: int | None, processes: int | None) -> None:
    if sys.platform in ("win32", "emscripten"):
        return
    import resource

    with suppress(OSError), open("/proc/self/oom_score_adj", "w") as file:  # noqa: PTH123
        file.write("1000")  # if the machine runs out of memory, this process goes first
    if sys.platform == "linux":
        _prctl(_SET_CHILD_SUBREAPER, 1)  # adopt what children leave behind, so its memory counts
        _refuse_calls()
    limits = {
        resource.RLIMIT_AS: _ADDRESS_SPACE,
        resource.RLIMIT_FSIZE: _LARGEST_FILE,
        resource.RLIMIT_NOFILE: 128,
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_CPU: 300,  # ends a process whose judge was killed
        resource.RLIMIT_NPROC: processes,
    }
    for kind, limit in limits.items():
        if limit is not None:
            with suppress(ValueError, OSError):  # lower already, or macOS does not have it
                resource.setrlimit(kind, (limit, limit))
    if uid is not None:  # the limit on processes does not bind root
        os.setgroups([])
        os.setgid(uid)
        os.setuid(uid)


def _refuse_calls() -> None:
    """Refuse System V, whose memory no process counts, and keyrings, which no namespace parts."""
    steps = []  # each is an operation, the steps to skip if true and if false, and a constant
    for architecture, calls in _REFUSED.items():
        steps += [(_LOAD, 0, 0, _ARCHITECTURE_AT)]
        steps += [(_JUMP_IF_EQUAL, 0, 1 + 2 * len(calls), architecture), (_LOAD, 0, 0, _CALL_AT)]
        for call in calls:
            steps += [(_JUMP_IF_EQUAL, 0, 1, call), (_RETURN, 0, 0, _FAIL | errno.ENOSYS)]
    steps.append((_RETURN, 0, 0, _ALLOW))
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *each) for each in steps))
    program = ctypes.create_string_buffer(struct.pack("HP", len(steps), ctypes.addressof(code)))
    _prctl(_SET_NO_NEW_PRIVILEGES, 1)
    _prctl(_SET_SECCOMP, _FILTER, ctypes.addressof(program))


def _prctl(option: int, first: int, second: int = 0) -> None:
    ctypes.CDLL(None).prctl(option, *map(ctypes.c_ulong, (first, second, 0, 0)))
