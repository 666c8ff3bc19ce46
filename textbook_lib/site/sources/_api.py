"""The `{api-reference}`: each name in the `__all__` of each public module, with its docstring.

Docstrings are plain text with `code` and indented sections, which autodoc would misread as reST.
"""

import inspect
import pkgutil
import re
import textwrap
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from ._myst import escape

_ROOT = __name__.partition(".")[0]
# What these list in `__all__` is for the rest of the package, and not for its users.
_INTERNAL = re.compile(rf"{_ROOT}\.(cli|site|grading\..+)")


def public_modules(name: str = _ROOT) -> Iterator[ModuleType]:
    """Yield a package and the public modules in it, each package before its contents."""
    module = import_module(name)
    yield module
    children = pkgutil.iter_modules(getattr(module, "__path__", []))
    for child in sorted(children, key=lambda child: (child.ispkg, child.name)):
        dotted = f"{name}.{child.name}"
        if not (child.name.startswith("_") or _INTERNAL.fullmatch(dotted)):
            yield from public_modules(dotted)


@cache
def _entries() -> dict[tuple[str, int], tuple[ModuleType, str]]:
    """For each public object, the module whose section holds it and its shortest import path."""
    entries: dict[tuple[str, int], tuple[ModuleType, str]] = {}
    for module in public_modules():
        for name in getattr(module, "__all__", []):
            key = name, id(getattr(module, name))
            entries[key] = module, entries[key][1] if key in entries else module.__name__
    return entries


def documented_name(dotted: str) -> str | None:
    """Return the name under which the reference lists a function, class or method, if it does."""
    parts = dotted.split(".")
    for end in (len(parts), len(parts) - 1):
        try:
            key = parts[end - 1], id(pkgutil.resolve_name(".".join(parts[:end])))
        except (ImportError, AttributeError, ValueError):
            return None
        if key in _entries():
            return ".".join([_entries()[key][1], *parts[end - 1 :]])
    return None


def api_reference() -> str:
    parts = []
    for module in public_modules():
        names = [(name, home) for (name, _), (at, home) in _entries().items() if at is module]
        if names:
            title = module.__name__.removeprefix(f"{_ROOT}.")
            parts += [f"## `{title}`", _docstring(inspect.getdoc(module))]
            parts += [_describe(name, getattr(module, name), home) for name, home in names]
    return "\n\n".join(parts) + "\n"


def _describe(name: str, value: Any, module: str) -> str:
    if inspect.isclass(value):
        body = "\n\n".join([_docstring(inspect.getdoc(value)), *_members(value)])
        return _directive("class", name + _signature(value), body, module)
    if inspect.isroutine(value):
        body = _docstring(inspect.getdoc(value))
        return _directive("function", name + _signature(value), body, module)
    return _directive("data", name, f"`{value!r}`", module)


def _members(cls: type) -> Iterator[str]:
    ours = [base for base in cls.__mro__ if base.__module__.startswith(_ROOT)]
    names = dict.fromkeys(name for base in ours for name in vars(base))
    for name in sorted(names, key=lambda name: {"fit": 0, "predict": 1}.get(name, 2)):
        member = getattr(cls, name, None)
        if name.startswith("_"):
            continue
        if isinstance(member, property):
            yield _directive("property", name, _docstring(inspect.getdoc(member)))
        elif inspect.isroutine(member):
            body = _docstring(inspect.getdoc(member))
            yield _directive("method", name + _signature(member), body)


def _directive(kind: str, signature: str, body: str, module: str = "") -> str:
    fence, option = (":::::", f":module: {module}\n") if module else ("::::", "")
    return f"{fence}{{py:{kind}}} {signature}\n{option}\n{body}\n{fence}"


class _Named(str):
    def __repr__(self) -> str:
        return str(self)


def _signature(function: Any) -> str:
    """Return the parameters and defaults, without annotations, which name private aliases."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # a built-in, such as an exception's constructor
        return ""
    shown = []
    for parameter in parameters:
        default = parameter.default
        if default is not parameter.empty and "<" in repr(default) and not isinstance(default, str):
            default = _Named(getattr(default, "__name__", "..."))
        if parameter.name != "self":
            shown.append(parameter.replace(annotation=parameter.empty, default=default))
    return str(inspect.Signature(shown))


def _docstring(text: str | None) -> str:
    blocks = []
    for block in re.split(r"\n\s*\n", text or ""):
        heading, _, rest = block.partition("\n")
        if block.startswith(">>>"):
            blocks.append(f"```pycon\n{block}\n```")
        elif block.startswith(" "):
            blocks.append(f"```text\n{textwrap.dedent(block)}\n```")
        elif re.fullmatch(r"[A-Z]\w+:", heading) and rest.startswith(" "):
            items = map(_section_item, re.split(r"\n(?=\S)", textwrap.dedent(rest)))
            blocks.append(
                f"**{heading[:-1].replace('Args', 'Parameters')}**\n\n" + "\n".join(items)
            )
        else:
            blocks.append("\n".join(map(_inline, re.split(r"\n(?=- |\d\. )", block))))
    return "\n\n".join(blocks)


def _section_item(item: str) -> str:
    return "- " + _inline(re.sub(r"^([\w*, ]+):", r"`\1`:", item))


def _typeset(words: str) -> str:
    """Escape plain words, and set shapes such as N x K and subscripts such as z_k properly."""
    words = re.sub(r"(?<=\b[A-Z]) x (?=[A-Z\d]\b)", "\xa0×\xa0", words)
    return re.sub(r"(?<=\S)\\_([a-z])(?![\w\\])", r"{sub}`\1`", escape(words))


def _inline(text: str) -> str:
    pieces = re.split(r"(`[^`]+`)", " ".join(text.split()))
    return "".join(piece if i % 2 else _typeset(piece) for i, piece in enumerate(pieces))
