"""Problems to work by hand, drawn afresh for the site, for paper and for an LMS.

docs/writing-problems.md shows how to define one. Names load on first use.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
