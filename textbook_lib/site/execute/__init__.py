"""Running the pages and preparing the exercise sets, where no earlier result still holds."""

from ._fingerprint import of_environment, of_files, of_library, of_parts
from ._pages import run_pages
from ._sets import student_notebooks

__all__ = ["of_environment", "of_files", "of_library", "of_parts", "run_pages", "student_notebooks"]
