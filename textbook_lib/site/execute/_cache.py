"""Results kept between builds, each under the digest of all that it depends on."""

import json
from pathlib import Path
from typing import Any

from ..._files import write

_VERSION = 1


def recall(path: Path, key: str) -> Any:
    """Return what was stored under this key, or None."""
    try:
        stored = json.loads(path.read_bytes())
        return stored["result"] if (stored["version"], stored["key"]) == (_VERSION, key) else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def remember(path: Path, key: str, result: Any) -> None:
    write(path, json.dumps({"version": _VERSION, "key": key, "result": result}), shared=True)
