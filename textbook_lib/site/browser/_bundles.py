"""The files that a set's page loads on first use: the editor, Python, the library and corpora.

They are compressed here and unpacked by the page, so their size depends on no server's settings.
Their names end in .bin, since some servers would unpack a .gz themselves.
"""

import gzip
import io
import json
import re
import shutil
import zipfile
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from ... import _runtime
from ..._files import files_under
from ..._machine import PACKAGE
from ...corpora import load_corpus
from .python._fetching import PUBLISHED

_EDITOR = Path(__file__).with_name("editor")
_RARE_NUMPY = re.compile(r"numpy/(random|fft|polynomial|ma|testing)/")  # it loads them lazily
# Parts of Python's library for networks, processes, terminals and old encodings. None is loaded
# at the start, since those that are have become .pyc files.
_OF_NO_USE = re.compile(
    r"((xml|xmlrpc|wsgiref|http|multiprocessing|sqlite3|zoneinfo)/.*|_pyrepl/(?!__init__|pager).*"
    r"|encodings/(cp(?!437|1252)|iso|mac_(?!roman)|koi|euc|shift).*"
    r"|logging/(config|handlers)|urllib/(request|robotparser)|(imap|smtp|ftp|pop|plist)lib|unittest/mock"
    r"|mailbox|socketserver|webbrowser|optparse|pickletools|pdb|bdb|doctest|wave|mimetypes)\.py"
)
_NOT_IN_THE_PAGE = re.compile(
    r"(cli|_runtime|plots|problems|grading/(judge|lms|record|classroom|marking))/"
    r"|grading/authoring/(?!__init__|_frequencies|_lopsided|_unchecked)"  # a test may call those
    r"|site/(?!__init__|browser/(__init__|python/))"
)


def bundles() -> dict[str, dict[str, bytes]]:
    """Return the files in groups that change together, so that a new edition costs little."""
    return {
        "page": {**_contents(_editor()), "alarm.js": _runtime.ALARM.read_bytes()},
        "python": _contents(_python()),
        "corpora": _contents(_corpora()),
        "library": {"library.bin": _library()},
    }


def _contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in files_under(folder)}


def _packed(data: bytes) -> bytes:
    return gzip.compress(data, 7, mtime=0)


def _archive(files: Mapping[str, bytes]) -> bytes:
    """Compress files as a whole, which beats a zip's compressing them one by one."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return _packed(buffer.getvalue())


def _editor() -> Path:
    def make(scratch: Path, out: Path) -> None:
        _runtime.install_packages(_EDITOR, scratch)
        shutil.copy(_EDITOR / "libraries.js", scratch)
        options = ["--platform", "browser", "--minify", "--output", str(out / "libraries.js")]
        _runtime.run_deno(["bundle", *options, "libraries.js"], scratch)
        licences = (scratch / "node_modules" / ".deno").glob("*/node_modules/**/LICENSE*")
        notices = sorted({path.read_text(encoding="utf-8") for path in licences})
        (out / "libraries-licences.txt").write_text("\n\n".join(notices), encoding="utf-8")

    return _runtime.cached("editor", files_under(_EDITOR), make)


def _python() -> Path:
    home, precompiled = _runtime.pyodide(), _runtime.precompiled()

    def make(scratch: Path, out: Path) -> None:
        with zipfile.ZipFile(precompiled / "numpy.zip") as archive:
            numpy = {name: archive.read(name) for name in archive.namelist()}
        with zipfile.ZipFile(precompiled / "stdlib.zip") as archive:
            stdlib = {n: archive.read(n) for n in archive.namelist() if not _OF_NO_USE.fullmatch(n)}
        rare = {name: numpy.pop(name) for name in list(numpy) if _RARE_NUMPY.match(name)}
        files = {
            "pyodide.js": (home / "pyodide.mjs").read_bytes(),
            "loader.bin": _packed((home / "pyodide.asm.mjs").read_bytes()),
            "wasm.bin": _packed((home / "pyodide.asm.wasm").read_bytes()),
            "stdlib.bin": _archive(stdlib),
            "numpy.bin": _archive(numpy),
            "numpy-rest.bin": _archive(rare),
        }
        lock = json.loads((home / "pyodide-lock.json").read_bytes()) | {"packages": {}}
        sizes = {name: len(content) for name, content in files.items()}
        files["about.json"] = json.dumps({"lock": lock, "sizes": sizes}).encode()
        for name, content in files.items():
            (out / name).write_bytes(content)

    return _runtime.cached("page-python", [*files_under(precompiled), Path(__file__)], make)


def _corpora() -> Path:
    def make(scratch: Path, out: Path) -> None:
        for name in PUBLISHED:
            corpus = load_corpus(name)
            fields = [corpus.texts, list(corpus.labels), corpus.groups, corpus.credit]
            (out / f"{name}.bin").write_bytes(_packed(json.dumps(fields).encode()))

    sources = [PACKAGE / "corpora" / "_packaged.py", Path(__file__).parent / "python/_fetching.py"]
    return _runtime.cached("page-corpora", [*sources, Path(__file__)], make)


def _library() -> bytes:
    files = {
        f"{PACKAGE.name}/{name}": path.read_bytes()
        for path in files_under(PACKAGE)
        if path.suffix in (".py", ".pyi")
        and not _NOT_IN_THE_PAGE.match(name := path.relative_to(PACKAGE).as_posix())
    }
    spec = find_spec("lazy_loader")
    assert spec and spec.origin
    return _archive({**files, "lazy_loader/__init__.py": Path(spec.origin).read_bytes()})
