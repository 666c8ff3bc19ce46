from ._build import build_site
from ._serve import open_server
from ._wheel import build_wheel

__all__ = ["build_site", "build_wheel", "open_server"]
