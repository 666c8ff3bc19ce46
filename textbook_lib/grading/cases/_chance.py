"""Making code that draws random numbers do the same each time."""

import random
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

_SEED_METHOD = random.Random.seed


def fix_chance(seed: int) -> None:
    """Seed the shared generators, and every new one that is made without a seed."""
    entropy = random.Random(seed).getrandbits

    def seed_method(self: random.Random, a: Any = None, version: int = 2) -> None:
        _SEED_METHOD(self, entropy(64) if a is None else a, version)

    random.seed(seed)
    np.random.seed(seed)  # noqa: NPY002
    _use(seed_method, entropy)


def _use(seed_method: Any, entropy: Any) -> None:
    random.Random.seed = seed_method  # type: ignore[method-assign]
    vars(np.random.bit_generator)["randbits"] = entropy


@contextmanager
def chance_fixed_by(*data: Any) -> Iterator[None]:
    """Fix chance by some plain data, and afterwards leave the generators as they were."""
    own, numpys = random.getstate(), np.random.get_state()  # noqa: NPY002
    sources = random.Random.seed, vars(np.random.bit_generator)["randbits"]
    try:
        fix_chance(zlib.crc32(ascii(data).encode()))
        yield
    finally:
        _use(*sources)
        random.setstate(own)
        np.random.set_state(numpys)  # noqa: NPY002
