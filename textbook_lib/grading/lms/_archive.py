"""Listing the files of a folder or a zip. No name in a zip is ever used as a path."""

import io
import os
import re
import shutil
import stat
import struct
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO, Literal

from ..._tables import TextError, find_encoding
from ..notebook import LARGEST_NOTEBOOK

MAX_UNPACKED = 2 * 2**30
MAX_ENTRIES = 50_000
_MAX_DIRECTORY = 32 * 2**20  # of a zip's list of entries, in bytes
_MAX_INNER_ZIP = 500 * 2**20
_NAME_PAGES = ("cp850", "cp866", "cp932", "gbk", "cp949", "cp950")  # of Windows, by region

_CLUTTER = re.compile(
    r"__macosx|\.ds_store|thumbs\.db|desktop\.ini|\.ipynb_checkpoints|\.virtual_documents"
    r"|__pycache__|\.(git|idea|vscode|jupyter|pytest_cache|trash.*)|\.?venv|site-packages"
    r"|(\._(?!\d+_assignsubmission_)|~\$|\.~).*",
    re.IGNORECASE,
)
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    NotImplementedError,
    ValueError,
    OverflowError,
)


class Unreadable(Exception):
    """A file cannot be read. The message goes after the file's name."""


class TooLarge(Unreadable):
    """A file is over one of the limits."""


@dataclass(frozen=True)
class Entry:
    """A file, a folder or a link. `parts` is its path, and is only ever used as text."""

    parts: tuple[str, ...]
    kind: Literal["file", "folder", "link"]
    size: int = 0
    modified: tuple[int, ...] = ()  # to the minute, since unpacking takes a few seconds
    opener: Callable[[], IO[bytes]] = io.BytesIO

    @property
    def name(self) -> str:
        return self.parts[-1]

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        if self.kind == "link":
            raise Unreadable("is a link, and links are not followed")
        try:
            with self.opener() as stream:
                yield stream
        except _DAMAGE:
            raise Unreadable("is damaged") from None
        except OSError as error:
            raise Unreadable(f"cannot be read ({error.strerror})") from None

    def head(self, size: int) -> bytes:
        """Return the first bytes, or none if the file cannot be read."""
        try:
            with self.open() as stream:
                return stream.read(size)
        except Unreadable:
            return b""

    def read(self) -> bytes:
        if self.size > LARGEST_NOTEBOOK:
            raise TooLarge(
                "is over the limit of 50 MB for a notebook: clear its outputs and save it again"
            )
        with self.open() as stream:
            return stream.read(self.size)


def list_file(path: Path, parts: tuple[str, ...]) -> Entry:
    """Describe one thing on disk, without following it if it is a link."""
    status = path.lstat()
    if stat.S_ISDIR(status.st_mode):
        return Entry(parts, "folder")
    if not stat.S_ISREG(status.st_mode):  # pipes and devices are left alone like links
        return Entry(parts, "link")
    modified = datetime.fromtimestamp(status.st_mtime).timetuple()[:5]
    return Entry(parts, "file", status.st_size, modified, lambda: path.open("rb"))


def list_folder(root: Path, skip: Collection[Path] = ()) -> list[Entry]:
    """List everything under `root` except clutter and the paths in `skip`."""
    entries = []
    pending: list[tuple[Path, tuple[str, ...]]] = [(root, ())]
    while pending:
        folder, above = pending.pop()
        for path in sorted(folder.iterdir()):
            if path in skip or _CLUTTER.fullmatch(path.name):
                continue
            (name,) = _decoded([os.fsencode(path.name)])
            entry = list_file(path, (*above, _tidy(name)))
            entries.append(entry)
            if entry.kind == "folder":
                pending.append((path, entry.parts))
    return entries


def list_zip(entry: Entry, stack: ExitStack) -> list[Entry]:
    """List a zip, without its clutter. Its files can be read until `stack` is closed."""
    with ExitStack() as opened:
        stream = opened.enter_context(entry.open())
        if isinstance(stream, zipfile.ZipExtFile):  # each seek would unpack it from its start
            if entry.size > _MAX_INNER_ZIP:
                raise TooLarge("is over the limit of 500 MB for a zip inside a zip")
            copy = opened.enter_context(tempfile.SpooledTemporaryFile(16 * 2**20))
            shutil.copyfileobj(stream, copy)
            stream = copy
        _check_entry_count(stream)
        archive = opened.enter_context(zipfile.ZipFile(stream))
        members = archive.infolist()
        if sum(member.file_size for member in members) > MAX_UNPACKED:
            raise TooLarge("is over the limit of 2 GB unpacked for an archive")
        stack.callback(opened.pop_all().close)

    entries = []
    for member, name in zip(members, _decoded(map(_stated_name, members)), strict=True):
        parts = tuple(_tidy(part) for part in re.split(r"[/\\]", name) if part not in ("", "."))
        clean = next((i for i, part in enumerate(parts) if _CLUTTER.fullmatch(part)), len(parts))
        if not clean:
            continue
        if clean < len(parts) or name.endswith(("/", "\\")):
            entries.append(Entry(parts[:clean], "folder"))  # it may be all that a student has
        elif stat.S_ISLNK(member.external_attr >> 16):
            entries.append(Entry(parts, "link"))
        else:
            opener = partial(_open_member, archive, member)
            entries.append(Entry(parts, "file", member.file_size, member.date_time[:5], opener))
    return entries


def _check_entry_count(stream: IO[bytes]) -> None:
    """Count a zip's entries before `ZipFile` makes an object of each. Its own count may lie."""
    end = zipfile._EndRecData(stream)  # type: ignore[attr-defined]
    if not end:
        raise Unreadable("is not a zip, or is cut short")
    size, location = end[5], end[9]
    if size <= _MAX_DIRECTORY:
        start = max(0, location - size - 76)  # 76 bytes of zip64 records may lie in between
        stream.seek(start)
        if stream.read(location - start).count(b"PK\x01\x02") <= MAX_ENTRIES:
            return
    raise TooLarge("is over the limit of 50,000 entries for an archive")


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise Unreadable("is protected by a password")
    # Python cannot bound the memory that the other methods take to unpack.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("is compressed by an unusual method: zip it again with 'deflate'")
    return archive.open(member)


def _decoded(raw: Iterable[str | bytes]) -> list[str]:
    """Return names as text. Many zip programs do not say which encoding they used."""
    names = list(raw)
    legacy = b"\n".join(name for name in names if isinstance(name, bytes))
    encoding = _NAME_PAGES[0]
    with suppress(TextError):  # a garbled name is better than a student left out
        encoding = "ascii" if legacy.isascii() else find_encoding(legacy, _NAME_PAGES)
    return [name if isinstance(name, str) else name.decode(encoding, "replace") for name in names]


def _stated_name(member: zipfile.ZipInfo) -> str | bytes:
    if member.flag_bits & 0x800:
        return member.orig_filename
    extra = member.extra
    while len(extra) >= 4:
        tag, length = struct.unpack("<HH", extra[:4])
        if tag == 0x7075 and length > 5:  # Info-ZIP's Unicode name, after a version and a sum
            return extra[9 : 4 + length].decode(errors="replace")
        extra = extra[4 + length :]
    raw = member.orig_filename.encode("cp437")
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw


def _tidy(name: str) -> str:
    """Compose accents, which macOS stores apart, and disarm what would control a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e]", " ", unicodedata.normalize("NFC", name))
