"""The book's pages and exercise sets, and the folder of finished sources that Sphinx reads."""

from ._myst import escape, replace_roles
from ._pages import SUFFIXES, Page, all_pages, book_files, read_toc, toc_names, toc_of
from ._sets import BUNDLE, SETS_FOLDER, chosen_sets
from ._stage import Contents, stage

__all__ = [
    "BUNDLE",
    "SETS_FOLDER",
    "SUFFIXES",
    "Contents",
    "Page",
    "all_pages",
    "book_files",
    "chosen_sets",
    "escape",
    "read_toc",
    "replace_roles",
    "stage",
    "toc_names",
    "toc_of",
]
