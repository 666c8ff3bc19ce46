"""A class's download, as one submission for each student."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from ...course import CourseError
from ._archive import Entry, TooLarge, Unreadable, list_file, list_folder, list_zip
from ._layouts import recognise
from ._parts import joined
from ._uploads import Upload


@dataclass(frozen=True)
class Submission:
    """Everything that one student sent. No two submissions have the same `key` or `student`."""

    key: str
    student: str
    id: str
    layout: str
    attempts: tuple[tuple[Upload, ...], ...]  # the latest first

    @property
    def name(self) -> str:
        """The name in the download, without what `student` adds to tell namesakes apart."""
        return self.student.removesuffix(f" ({self.id or self.layout})")


@dataclass(frozen=True)
class Download:
    layout: str
    submissions: list[Submission]
    other_files: list[str]


@contextmanager
def open_download(path: Path, set_name: str, skip: Collection[Path] = ()) -> Iterator[Download]:
    """Sort a folder or a zip by student. Its files can be read inside the `with` block.

    `skip` has paths in a folder that are not students' work, such as the grades' own folder.
    """
    with ExitStack() as stack:
        entries = joined(_list(path, skip, stack), set_name, stack)
        layout, uploads, others = recognise(entries, set_name)
        if not uploads:
            raise CourseError(
                f"There are no submissions in {path}. Name the LMS's download, or a folder or zip "
                "with <student>.ipynb or <student>/ for each student."
            )
        for upload in uploads:
            if upload.key.lower() == "plain:submissions" and upload.entry.name.endswith(".zip"):
                raise CourseError(
                    f"{path} holds {upload.entry.name}, which looks like a whole class's download. "
                    "Name that file in the command, or move it away."
                )
        yield Download(layout, _by_student(uploads), others)


def _list(path: Path, skip: Collection[Path], stack: ExitStack) -> list[Entry]:
    real = path.resolve()
    try:
        if real.is_dir():
            return list_folder(real, {other.resolve() for other in skip})
        entry = list_file(real, (path.name,))
        return [entry] if path.suffix.lower() == ".ipynb" else list_zip(entry, stack)
    except OSError as error:
        raise CourseError(f"Cannot read {error.filename}: {error.strerror}.") from None
    except TooLarge as error:
        raise CourseError(
            f"{path} {error}. If you trust it, unpack it and name the folder."
        ) from None
    except Unreadable as error:
        raise CourseError(
            f"{path} {error}. Download it again, or unpack it and name the folder."
        ) from None


def _by_student(uploads: list[Upload]) -> list[Submission]:
    owned = defaultdict(list)
    for upload in uploads:
        owned[upload.key].append(upload)

    submissions = []
    for key, own in owned.items():
        times = sorted({upload.time for upload in own if upload.time}, reverse=True)
        attempts = [tuple(upload for upload in own if upload.time == time) for time in times]
        if not all(upload.time for upload in own):
            attempts = [tuple(own)]
        last = attempts[0][0]
        submissions.append(Submission(key, last.student, last.id, last.layout, tuple(attempts)))

    namesakes = Counter(submission.student for submission in submissions)
    named = [
        replace(one, student=f"{one.student} ({one.id or one.layout})")
        if namesakes[one.student] > 1
        else one
        for one in submissions
    ]
    return sorted(named, key=lambda one: (one.student.casefold(), one.key))
