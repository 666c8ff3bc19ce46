"""Real IPython, for use inside a worker."""

import sys
from types import ModuleType
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

# The magics that a kernel adds. They speak only to the front end, but must not end their cell.
_FOR_THE_SCREEN = "autosave clear cls connect_info edit less man more qtconsole subshell"


class Shell(InteractiveShell):
    """What a Jupyter kernel runs cells in, with no screen and no history on disk."""

    def init_magics(self) -> None:
        super().init_magics()
        for name in _FOR_THE_SCREEN.split():
            self.register_magic_function(lambda line: None, "line", name)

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
