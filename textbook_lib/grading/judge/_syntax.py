"""Telling a later Python's syntax from an error. Parsing is done in C, so a worker does it."""

import ast
import sys


def is_newer_python(code: str) -> bool:
    """Say whether code is valid in the newest Python."""
    if sys.platform == "emscripten":  # which is the newest, and has no libcst
        parse, errors = ast.parse, (SyntaxError,)
    else:
        import libcst

        parse, errors = libcst.parse_module, (libcst.ParserSyntaxError, libcst.CSTValidationError)
    try:
        parse(code)
    except errors:
        return False
    return True
