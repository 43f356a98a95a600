"""`Clusters`: where the tokens of each word have gone."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from lexigrow.arrays import Ints
from lexigrow.checks import check_count
from lexigrow.vocabulary import Vocabulary

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True, eq=False, repr=False)
class Clusters:
    """Clusters of word tokens, numbered from 0 as they arose. A word's tokens may lie in several."""

    words: Vocabulary
    counts: Ints  # tokens, clusters x words
    latest: Ints  # the cluster of each word's last token

    def __len__(self) -> int:
        return len(self.counts)

    def of(self, word: str) -> int:
        """The cluster that `word` joined when it was last heard."""
        return int(self.latest[self.words.find(word, "the network")])

    def members(self, cluster: int) -> list[tuple[str, int]]:
        """The words of a cluster with their token counts, commonest first."""
        check_count("cluster", cluster, 0, len(self) - 1)
        counts = self.counts[cluster]
        order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        return [(self.words[word], int(counts[word])) for word in order]

    def to_frame(self) -> "pl.DataFrame":
        """A ``cluster, word, tokens`` table."""
        import polars as pl

        clusters, words = self.counts.nonzero()
        names = pl.Series(self.words.names, dtype=pl.String).gather(words)
        return pl.DataFrame({"cluster": clusters, "word": names, "tokens": self.counts[clusters, words]})

    def __repr__(self) -> str:
        return f"<Clusters: {len(self):,} of {self.counts.sum():,} tokens>"
