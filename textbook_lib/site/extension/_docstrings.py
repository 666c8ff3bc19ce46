"""The library's docstrings, as autodoc needs them.

They are plain text, to be read in `help()`, so |x| and `weights_` must not be taken for reST.
"""

import re
import textwrap
from typing import Any

from sphinx.application import Sphinx
from sphinx.ext.napoleon import Config, GoogleDocstring

_LIBRARY = __name__.partition(".")[0]
_SECTIONS: Any = Config(
    napoleon_use_param=False, napoleon_custom_sections=[("Attributes", "params_style")]
)


def _inline(text: str) -> str:
    """Return one line of reST, in which shapes (N x K) and subscripts (z_k) are set properly."""
    pieces = re.split(r"`([^`]+)`", " ".join(text.split()))
    for i, piece in enumerate(pieces):
        if i % 2:  # an escaped space is invisible, and lets markup touch its neighbours
            pieces[i] = rf"\ ``{piece}``\ "
        else:
            piece = re.sub(r"(?<=\b[A-Z]) x (?=[A-Z\d]\b)", "\xa0×\xa0", piece)
            piece = re.sub(r"[\\*|_`]", r"\\\g<0>", piece)
            pieces[i] = re.sub(r"(?<=\S)\\_([a-z])(?![\w\\])", r"\\ :sub:`\1`\\ ", piece)
    # At either end it would join lines, and before a quotation mark it would turn that round.
    return re.sub(r"""^\\ |(?<=`)\\ (?=['"]|$)""", "", "".join(pieces))


def _block(block: str) -> str:
    heading, _, rest = block.partition("\n")
    if block.startswith(">>>"):
        return block
    if block.startswith(" "):
        return f".. code-block:: text\n\n{block}"
    if re.fullmatch(r"[A-Z]\w+:", heading) and rest.startswith(" "):
        items = re.findall(r"(?m)^([\w*, ]+: )?(\S.*(?:\n .*)*)", textwrap.dedent(rest))
        return "\n    ".join([heading, *(name + _inline(words) for name, words in items)])
    return "\n\n".join(map(_inline, re.split(r"\n(?=- |\d\. )", block)))


def _convert(app: Sphinx, what: str, name: str, value: Any, options: Any, lines: list[str]) -> None:
    if name.partition(".")[0] == _LIBRARY:
        blocks = re.split(r"\n\s*\n", "\n".join(lines).strip("\n"))
        # As an extension, napoleon would read a property's words before a colon as its type.
        text = "\n\n".join(map(_block, blocks))
        lines[:] = [*GoogleDocstring(text, _SECTIONS, what="function").lines(), ""]


def setup(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.autodoc")
    app.connect("autodoc-process-docstring", _convert)
