"""Solving a set on its page: the editors, and the Python that runs in the browser."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
