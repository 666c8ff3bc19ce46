"""Checking one's own work: in the notebook, from a terminal and under pytest."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
