"""The gold standard for a network's words: their Wu-Palmer similarities and closest associates."""

from collections.abc import Iterable

import numpy as np

from lexigrow.arrays import Ints
from lexigrow.errors import ParameterError
from lexigrow.evaluation.kernels import LEVELS
from lexigrow.graph.network import Network
from lexigrow.graph.paths import check_size
from lexigrow.lexicon.lexicon import Lexicon
from lexigrow.lexicon.wu_palmer import wu_palmer_codes

ASSOCIATES = 5


class Gold:
    """What WordNet says of `words`. Build it once to evaluate many networks of those words, in any order.

    Attributes
    ----------
    words
        The words that `lexicon` gives a noun sense, in order of spelling. The others are not scored.
    levels
        The matrix of their Wu-Palmer similarities, as whole numbers in the same order.
    pairs
        How many pairs of words are at each level.
    associates
        For each word, the five most similar others, best first, with ties broken by spelling.
    """

    def __init__(self, words: Iterable[str], lexicon: Lexicon) -> None:
        self._given = frozenset(words)
        rows = {word: lexicon.row(word) for word in self._given}
        senses = {word: lexicon.senses[row] or "" for word, row in rows.items() if row >= 0}
        self.words = sorted(word for word, sense in senses.items() if ".n." in sense)
        size = len(self.words)
        check_size(size)
        self.levels: Ints = wu_palmer_codes([senses[word] for word in self.words])[0].view(np.int16)

        self.pairs: Ints = np.zeros(LEVELS, np.int64)
        for first, row in enumerate(self.levels):
            self.pairs += np.bincount(row[first + 1 :], minlength=LEVELS)

        self.associates: Ints = np.empty((size, max(0, min(ASSOCIATES, size - 1))), np.int64)
        left = self.levels.copy()
        np.fill_diagonal(left, -1)
        for choice in self.associates.T:
            choice[:] = left.argmax(axis=1)
            left[np.arange(size), choice] = -1

    def nodes_in(self, network: Network) -> Ints:
        """Where each scored word is in `network`."""
        if odd := network.words.ids.keys() ^ self._given:
            raise ParameterError(
                f"The gold standard and the network differ in their words, such as {min(odd)!r}. "
                "Build it with Gold(network.words, lexicon)."
            )
        return np.array([network.words.ids[word] for word in self.words], np.int64)

    def __repr__(self) -> str:
        return f"<Gold standard for {len(self.words):,} of {len(self._given):,} words>"
