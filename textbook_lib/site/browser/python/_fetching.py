"""Loading, on first use, what a first verdict does not need: corpora, and the rest of numpy."""

import gzip
import io
import json
import sys
import zipfile
from collections.abc import Callable
from functools import cache, partial
from importlib import invalidate_caches
from pathlib import Path
from typing import Any

PUBLISHED = ("movie_sentences", "addresses")  # those whose licences let a site carry them
Fetch = Callable[[str, str], bytes]  # from a group of the site's files, and a name in it


class NotHere(Exception):
    """Something that Jupyter has and this page lacks. The message is for the student."""


def use_published_corpora(fetch: Fetch) -> None:
    from .... import corpora

    @cache
    def fields(name: str) -> Any:
        return json.loads(gzip.decompress(fetch("corpora", f"{name}.bin")))

    def load(name: str) -> Any:
        if name not in PUBLISHED:
            raise NotHere(f"This site carries {' and '.join(PUBLISHED)}, but not {name}.")
        return corpora.Corpus(name, *fields(name))

    for name, loader in corpora._LOADERS.items():
        if not loader.__module__.endswith("_built_in"):
            corpora._LOADERS[name] = partial(load, name)


class RestOfNumpy:
    """An import hook, last in line, that fetches the parts of numpy that few answers use."""

    def __init__(self, fetch: Fetch) -> None:
        self._fetch = fetch

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        from importlib.machinery import PathFinder

        if name.removeprefix("numpy.") not in ("random", "fft", "polynomial", "ma", "testing"):
            return None
        data = gzip.decompress(self._fetch("python", "numpy-rest.bin"))
        zipfile.ZipFile(io.BytesIO(data)).extractall(Path(path[0]).parent)
        sys.meta_path.remove(self)
        invalidate_caches()
        return PathFinder.find_spec(name, path)
