"""The book's Sphinx extension: its directives, downloads, live figures and styles."""

from ._setup import STATIC, setup

__all__ = ["STATIC", "setup"]
