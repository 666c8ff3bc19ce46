"""Writing files so that neither a killed command nor a second one leaves any half written."""

import errno
import hashlib
import io
import os
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from .course import CourseError

_DRIVE_HAS_NO_LOCKS = (errno.ENOLCK, errno.EOPNOTSUPP)  # on a network, and it can still be used


def digest(data: str | bytes, length: int = 64) -> str:
    """Return the start of the SHA-256 sum. Grading folders store these, so it must stay."""
    raw = data if isinstance(data, bytes) else data.encode(errors="surrogatepass")
    return hashlib.sha256(raw).hexdigest()[:length]


def files_under(folder: Path) -> list[Path]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path for path in files if "__pycache__" not in path.parts)


@contextmanager
def replacing(path: Path, *, shared: bool = False) -> Iterator[IO[bytes]]:
    """Yield a stream whose contents become `path`, all at once, if the block ends well.

    `shared` is for a file that another process may be writing too. Without it, the draft that a
    killed command left is used again, so none piles up.
    """
    draft = path.with_name(f".{path.name}{f'.{os.getpid()}' if shared else ''}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        with draft.open("xb") as stream:
            yield stream
        draft.replace(path)
    except OSError as error:
        raise CourseError(
            f"Cannot write {path}: {error.strerror}. If it is open in another program, close it. "
            "Then run the command again: nothing is lost."
        ) from None


def write(path: Path, data: str | bytes, *, durable: bool = False, shared: bool = False) -> None:
    """Replace a file. `durable` is for what cannot be made again after a power cut."""
    with replacing(path, shared=shared) as stream:
        stream.write(data if isinstance(data, bytes) else data.encode(errors="replace"))
        if durable:
            stream.flush()
            os.fsync(stream.fileno())
    if durable and os.name == "posix":  # the new name must reach the disk too
        with suppress(OSError), ExitStack() as stack:  # which not every drive can promise
            stack.callback(os.close, folder := os.open(path.parent, os.O_RDONLY))
            os.fsync(folder)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Return a zip that holds no dates, so that the same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the permissions count
            entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


@contextmanager
def locked(folder: Path, if_busy: Callable[[], None]) -> Iterator[None]:
    """Keep other commands out of `folder`. The system drops the lock however this process ends.

    If another holds the lock, call `if_busy` once, and wait unless it raises.
    """
    from filelock import FileLock, Timeout

    with ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            lock = FileLock(folder / ".lock")
            held.enter_context(lock.acquire(blocking=False))
        except Timeout:
            if_busy()
            held.enter_context(lock)
        except OSError as error:
            if error.errno not in _DRIVE_HAS_NO_LOCKS:
                raise CourseError(
                    f"Cannot write in {folder}: {error.strerror}. "
                    "Use a folder that you may write in."
                ) from None
        yield
