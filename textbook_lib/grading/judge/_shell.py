"""Real IPython, for use inside a worker."""

import sys
from types import ModuleType
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config


class Shell(InteractiveShell):
    """What a Jupyter kernel runs cells in, with no screen and no history on disk."""

    def enable_gui(self, gui: str | None = None) -> None:
        pass

    def showtraceback(self, *_: Any, **__: Any) -> None:
        pass

    def run(self, source: str) -> None:
        self.run_cell(source, store_history=True).raise_error()


def new_shell(notebook: ModuleType) -> Shell:
    # As in Jupyter, a module that the notebook writes comes after Python's own and before the rest.
    packages = (i for i, path in enumerate(sys.path) if path.endswith("-packages"))
    sys.path.insert(next(packages, len(sys.path)), "")
    return Shell.instance(config=Config(HistoryManager={"enabled": False}), user_module=notebook)


def translate(cell: str) -> str:
    """Return the Python that IPython would run for a cell."""
    return Shell.instance().transform_cell(cell)
