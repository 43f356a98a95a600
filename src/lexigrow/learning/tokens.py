"""`Tokens`: what the learner hands on to clustering and growth."""

from typing import NamedTuple

import numpy as np

from lexigrow.arrays import Ints, Records

STRONGEST = 12  # how many of a meaning's best features are singled out

TOKEN = np.dtype(
    [
        ("node", np.int64),  # nodes are numbered in the order first heard
        ("start", np.int64),  # its associations are cells[start:stop]
        ("stop", np.int64),
        ("total", np.float64),  # their sum
        ("smoothing", np.float64),
        ("dimensions", np.float64),
        ("features_seen", np.int64),  # by the learner, with any word
    ]
)
CELL = np.dtype([("feature", np.int32), ("changed", np.bool_), ("association", np.float64)], align=True)


class Tokens(NamedTuple):
    """The meaning of each node token in a stretch of speech, just after its update.

    The order of a token's cells is arbitrary, and no result may depend on it.
    """

    heard: Records  # TOKEN
    cells: Records  # CELL
    strongest: Ints  # tokens x STRONGEST features, best first, padded with -1
