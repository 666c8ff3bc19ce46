"""Which files are text that can be read, and a note if their encoding was a guess."""

import re

from ..._tables import WESTERN, TextError, decode_as_found, with_line_feeds
from ._table import Notes

_OTHER_FORMATS = {
    b"PK\x03\x04": "a zip archive or an office document",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel or Word file",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF-": "a PDF",
    b"PAR1\x15": "a Parquet file",
    b"SQLite format 3": "a database",
    b"{\\rtf": "a rich text document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


def other_format(data: bytes) -> str | None:
    """Say what a file is, if it starts as a format that is not plain text."""
    return next((kind for start, kind in _OTHER_FORMATS.items() if data.startswith(start)), None)


def read_text(data: bytes, encoding: str | None, notes: Notes, file: str | None = None) -> str:
    """Decode a file. The note names `file`, if it is one of many."""
    try:
        text, found = decode_as_found(data, encoding)
    except TextError as error:
        raise ValueError(f"{error} Or give the right encoding=.") from None
    if not encoding and found in WESTERN:
        name = "Windows-1252" if found == "cp1252" else "Mac Roman"
        message = f"not UTF-8, so read as {name}; if accents look wrong, pass encoding="
        notes.add(message if file else f"The file is {message}", [file] if file else None)
    # Files that were joined each bring their mark, and the Windows copy command adds a Ctrl-Z.
    return with_line_feeds(text).replace("\n\ufeff", "\n").removesuffix("\x1a")


def refuse_markup(text: str) -> None:
    """Refuse text formats that would pass for a table, and be misread as one."""
    if text[:1000].lstrip().lower().startswith(("<!doctype", "<html", "<?xml")):
        raise ValueError("It is a web page or XML. Download or export the data itself, as CSV.")
    if re.match(r"(\s*%.*\n)*+\s*@relation\s.*\n(\s*%.*\n)*+\s*@attribute\s", text, re.IGNORECASE):
        raise ValueError(
            "It is an ARFF file, the format of Weka, which quotes texts in its own way. Load it "
            "with the liac-arff package, and save its texts and labels as CSV."
        )
