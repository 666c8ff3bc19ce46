"""Judges in processes of their own, since threads would take turns at one core."""

import os
import pickle
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from queue import LifoQueue

from ...course import CourseError
from ..cases import Judgement, Suite
from ..notebook import Cell
from ._judge import judge
from ._launch import ONE_THREAD, Launcher, Process, Program, own_paths

Judge = Callable[[Sequence[Cell]], Judgement]
_WORTH_A_PROCESS = 20  # notebooks


@contextmanager
def panel(suite: Suite, launcher: Launcher, size: int, notebooks: int) -> Iterator[Judge]:
    """Give a function that `size` threads may call at once, for about so many notebooks in all."""
    apart = min(size - 1, notebooks // _WORTH_A_PROCESS)
    free: LifoQueue[Judge] = LifoQueue()  # so that a lone notebook is judged here

    def by_any(cells: Sequence[Cell]) -> Judgement:
        one = free.get()
        try:
            return one(cells)
        finally:
            free.put(one)

    with ExitStack() as stack:
        for _ in range(apart):
            free.put(stack.enter_context(_Apart(suite, launcher)).judge)
        for _ in range(size - apart):
            free.put(lambda cells: judge(cells, suite, launcher))
        yield by_any


class _Apart(ExitStack):
    """Our end of one such process, which starts with its first notebook."""

    def __init__(self, suite: Suite, launcher: Launcher) -> None:
        super().__init__()
        self._task = suite, launcher
        self._process: Process | None = None

    def judge(self, cells: Sequence[Cell]) -> Judgement:
        message = pickle.dumps(cells)
        if self._process is None:
            message = pickle.dumps(self._task) + message
            self._process = _another_judge().start(stderr=None)
            self.callback(self._end, self._process)
        try:
            self._process.stdin.write(message)
            self._process.stdin.flush()
            reply: Judgement | Exception = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise CourseError(
                "One of the grader's processes was ended. No student is blamed for it. Run the "
                "command again, with --jobs 1 if memory is short."
            ) from None
        if isinstance(reply, Exception):
            raise reply
        return reply

    @staticmethod
    def _end(process: Process) -> None:
        with suppress(OSError):
            process.stdin.close()
        process.stdout.close()
        process.wait()


def _another_judge() -> Program:
    """Not `multiprocessing`: that imports from the current folder, which may hold students' files.

    Unlike a worker it runs `site`, as this process did: a diagnosis can depend on the builtins.
    """
    start = f"import sys; sys.path[:] = {own_paths()!a}; from {__name__} import main; main()"
    return Program([sys.executable, "-P", "-c", start], os.environ | ONE_THREAD, ".")


def main() -> None:
    """Judge in a thread, so that the end of the input is noticed even in a long notebook."""
    replies, sys.stdout = sys.stdout.buffer, sys.stderr

    def answer(cells: Sequence[Cell]) -> None:
        try:
            reply = pickle.dumps(judge(cells, suite, launcher))
        except Exception as error:
            reply = pickle.dumps(error)
        replies.write(reply)
        replies.flush()

    threading.excepthook = lambda _: os._exit(1)  # or the reply would be awaited for ever
    with suppress(EOFError, pickle.UnpicklingError, KeyboardInterrupt):  # Windows sends that here
        suite, launcher = pickle.load(sys.stdin.buffer)
        while True:
            threading.Thread(target=answer, args=[pickle.load(sys.stdin.buffer)]).start()
    os._exit(0)
