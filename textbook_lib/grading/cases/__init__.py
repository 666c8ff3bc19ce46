"""What a question is made of: plain values, their comparison, calls, the suite and results."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
