"""The marking page: a grading folder's record, in a browser on the marker's own computer."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
