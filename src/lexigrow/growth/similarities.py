"""`Similarities`: the cosine of a heard word with every node, kept up as meanings change."""

import numpy as np

from lexigrow.arrays import Floats, Ints, with_room
from lexigrow.growth import similarity_kernels as kernels
from lexigrow.learning.learner import Learner
from lexigrow.learning.tokens import Tokens


class Similarities:
    """A table of dot products that makes each comparison a look-up.

    It belongs to the simulation and not to the modelled child, who is charged for each cosine used.
    """

    def __init__(self) -> None:
        self._table = np.zeros(1, kernels.TABLE)
        self._dots = np.zeros((0, 0), np.int64)
        self._integers, self._reals = np.zeros((4, 0), np.int64), np.zeros((4, 0))
        self._columns, self._entries = np.zeros(0, kernels.COLUMN), np.empty(0, np.int32)

    @classmethod
    def of(cls, learner: Learner) -> "Similarities":
        """The table that following `learner` from its first utterance would have made."""
        similarities, tokens = cls(), learner.latest_tokens()
        for start in range(0, len(tokens.heard), 256):
            some = tokens._replace(heard=tokens.heard[start : start + 256])
            similarities.update(some, len(learner.nodes), len(learner.features))
        return similarities

    def reserve(self, nodes: int) -> None:
        """Make room for `nodes` at once, which spares copying the table as it grows."""
        if nodes > len(self._dots):
            self._dots = with_room(self._dots, nodes, nodes)
            self._integers, self._reals = (
                with_room(a, 4, len(self._dots)) for a in (self._integers, self._reals)
            )

    def update(self, tokens: Tokens, nodes: int, features: int) -> Floats:
        """Take in `tokens`, and return for each its cosines with the nodes that there were by then."""
        self.reserve(nodes)
        self._columns = with_room(self._columns, features)
        cosines = np.empty((len(tokens.heard), nodes))
        self._entries = kernels.update(
            self._table, self._dots, self._integers, self._reals, self._columns, self._entries,
            tokens.heard, tokens.cells, cosines,
        )  # fmt: skip
        return cosines

    def between(self, sources: Ints, targets: Ints) -> Floats:
        cosines = np.empty(len(sources))
        kernels.between(self._dots, self._integers, self._reals, sources, targets, cosines)
        return cosines
