"""Grading a whole class: from a download to grades, feedback pages and a report."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
