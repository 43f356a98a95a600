"""Random streams: one for each purpose, so that a change in one step never shifts another's draws."""

import zlib

import numpy as np

from lexigrow.checks import check_count


def stream(seed: int, purpose: str) -> np.random.Generator:
    """The generator that `seed` gives for `purpose`, such as ``"scenes"`` or ``"walks"``."""
    check_count("seed", seed)
    return np.random.default_rng([zlib.crc32(purpose.encode()), seed])
