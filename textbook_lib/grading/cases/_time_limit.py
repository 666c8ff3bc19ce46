"""A limit on the time of a piece of code, in which its imports do not count."""

import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

SECONDS = 3.0  # of processor time, for one case or one top-level statement
WAITING = 4  # times as long on the clock, so that a busy machine changes no grade
IMPORTING = 10  # times as long again for imports
_TICK = 0.05


class TooSlow(BaseException):  # `except Exception` in an answer must not catch it
    pass


def _imports(frame: FrameType | None) -> int:
    """Count the frames of Python's import machinery at and below this one."""
    frames = traceback.walk_stack(frame) if frame else ()
    return sum(each.f_code.co_filename == "<frozen importlib._bootstrap>" for each, _ in frames)


class _Meter:
    """Charges the time since its last reading to whatever the code is doing now."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._last = seconds, (time.process_time(), time.monotonic())
        self._spent = {False: [0.0, 0.0], True: [0.0, 0.0]}
        self._outside = _imports(sys._getframe())  # the caller may itself be being imported

    def overdue(self, frame: FrameType | None) -> bool:
        before, self._last = self._last, (time.process_time(), time.monotonic())
        worked, waited = self._last[0] - before[0], self._last[1] - before[1]
        importing = _imports(frame) > self._outside
        spent, allowed = self._spent[importing], self._seconds
        spent[:] = spent[0] + worked, spent[1] + waited
        if importing:
            allowed *= IMPORTING
            _put_off_the_end(worked)
        return spent[0] > allowed or spent[1] > max(WAITING * allowed, 2)


def end_after(seconds: float) -> None:
    """Have the system end this process after so much work: it stops what no exception can."""
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGVTALRM, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)


def _put_off_the_end(seconds: float) -> None:
    if hasattr(signal, "setitimer") and (left := signal.getitimer(signal.ITIMER_VIRTUAL)[0]):
        signal.setitimer(signal.ITIMER_VIRTUAL, left + seconds)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise `TooSlow` in the code when its time is up, and again if it carries on."""
    meter = _Meter(seconds)
    if sys.platform == "emscripten":  # no timers and no threads: see _runtime/alarm.js
        import _alarm

        def ring(_: int, frame: FrameType | None) -> None:
            if meter.overdue(frame):
                _alarm.every(_TICK, 0.5)  # time to unwind
                raise TooSlow

        handler, interval = signal.signal(_alarm.SIGALRM, ring), _alarm.every(_TICK)
        try:
            yield
        finally:
            _alarm.every(interval)
            signal.signal(_alarm.SIGALRM, handler or signal.SIG_IGN)
    elif hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread():

        def tick(_: int, frame: FrameType | None) -> None:
            if meter.overdue(frame):
                signal.setitimer(signal.ITIMER_REAL, 0.5, _TICK)  # time to unwind
                raise TooSlow

        handler = signal.signal(signal.SIGALRM, tick)
        timer = signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, *timer)
            signal.signal(signal.SIGALRM, handler or signal.SIG_DFL)
    else:  # Windows, or a kernel that runs cells outside its main thread
        import ctypes

        thread, done = threading.get_ident(), threading.Event()

        def watch() -> None:
            while not done.wait(_TICK):
                if meter.overdue(sys._current_frames().get(thread)):
                    target = ctypes.c_ulong(thread), ctypes.py_object(TooSlow)
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(*target)
                    done.wait(0.5)

        threading.Thread(target=watch, daemon=True).start()
        try:
            yield
        finally:
            done.set()
