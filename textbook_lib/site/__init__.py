"""Building the book into a static site. Use it through `textbook build` and `textbook serve`.

A build reads the pages (`sources`), runs their code (`execute`), has Sphinx turn the finished
sources into HTML (`extension`), and copies the result out. Each folder builds on those before it.

Names load on first use, since only `build_site` needs the 'book' extra.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
