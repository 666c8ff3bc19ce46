"""The `textbook` command."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from ..course import CourseError

# A command's module is imported only when it runs, so `check` does not wait for Sphinx.
_MODULES = {
    "build": "_site",
    "serve": "_site",
    "release": "_exercises",
    "check": "_exercises",
    "handout": "_problems",
    "quiz": "_problems",
    "grade": "_grade",
    "mark": "_mark",
    "merge": "_grade",
    "term": "_term",
    "gradescope": "_grade",
    "sample-class": "_grade",
}


class _CouldNotRun(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = import_module(f"{__name__}.{_MODULES[cmd_name]}")
        return getattr(module, cmd_name.replace("-", "_"))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CourseError as error:
            raise _CouldNotRun(str(error)) from None


@click.group(cls=_Commands)
@click.version_option(package_name="textbook-lib")
def main() -> None:
    """Build the book, release and check its exercises, and grade a class."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows, a pipe may not take α or every name
        sys.stdout.reconfigure(errors="replace")
