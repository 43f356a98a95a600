"""`Meanings`: what a learner knows at one moment, as a probability distribution for each word."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from lexigrow.arrays import Floats, Ints, Ragged
from lexigrow.checks import check_count
from lexigrow.vocabulary import Vocabulary

if TYPE_CHECKING:
    import polars as pl
    from scipy.sparse import csr_array

    from lexigrow.lexicon.lexicon import Lexicon

LEARNED = 0.7  # the acquisition score at which a word counts as learned


class Meaning(dict[str, float]):
    """p(feature | word) for the features seen with a word, best first. Any other has the `floor` value."""

    def __init__(self, word: str, probabilities: Mapping[str, float], floor: float) -> None:
        super().__init__(sorted(probabilities.items(), key=lambda item: (-item[1], item[0])))
        self.word, self.floor = word, floor

    def __missing__(self, feature: str) -> float:
        return self.floor

    def top(self, count: int = 10) -> list[tuple[str, float]]:
        """The most probable features."""
        check_count("count", count)
        return list(self.items())[:count]

    def __repr__(self) -> str:
        best = ", ".join(f"{feature} {probability:.3f}" for feature, probability in self.top(5))
        return f"<Meaning of {self.word}: {best}{', ...' if len(self) > 5 else ''}>"


@dataclass(frozen=True, eq=False, repr=False)
class Meanings(Mapping[str, Meaning]):
    """Each heard word's meaning, looked up as ``meanings["dog:N"]`` or ``meanings["dog"]``.

    Only associations are stored: p(f|w) = (association + smoothing) / (total + dimensions * smoothing).
    """

    words: Vocabulary
    features: Vocabulary
    rows: Ragged  # the features seen with each word, ascending
    associations: Floats  # parallel to rows.values
    counts: Ints  # times that each word was heard
    totals: Floats
    smoothing: Floats
    dimensions: int

    def __getitem__(self, word: str) -> Meaning:
        row = self._find(word)
        cells = slice(*self.rows.offsets[row : row + 2])
        names = [self.features[feature] for feature in self.rows.values[cells].tolist()]
        probabilities = (self.associations[cells] + self.smoothing[row]) / self._sums[row]
        floor = float(self.smoothing[row] / self._sums[row])
        return Meaning(self.words[row], dict(zip(names, probabilities.tolist(), strict=True)), floor)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)

    def similarity(self, words: Sequence[str]) -> Floats:
        """The matrix of cosines between the meanings of `words`, over all dimensions."""
        rows = np.array([self._find(word) for word in words], np.int64)
        associations, smoothing = self._matrix[rows], self.smoothing[rows]
        cross = np.outer(smoothing, self.totals[rows] + self.dimensions * smoothing / 2)
        dots = (associations @ associations.T).toarray() + (cross + cross.T)
        return np.minimum(dots / np.sqrt(np.outer(dots.diagonal(), dots.diagonal())), 1.0)

    def vectors(self, words: Sequence[str]) -> Floats:
        """The probabilities of `words` (rows) for every feature seen so far (columns, as in `features`)."""
        rows = np.array([self._find(word) for word in words], np.int64)
        return (self._matrix[rows].toarray() + self.smoothing[rows, None]) / self._sums[rows, None]

    def acquisition(self, lexicon: "Lexicon") -> dict[str, float]:
        """The cosine of each word's learned and gold meanings, for the words that `lexicon` has."""
        entry_of = {row: entry for row, word in enumerate(self.words) if (entry := lexicon.row(word)) >= 0}
        rows, entries = np.array(list(entry_of), np.int64), np.array(list(entry_of.values()), np.int64)
        lengths = lexicon.entries.lengths[entries]
        owner = np.repeat(np.arange(len(rows)), lengths)
        cells = np.arange(len(owner)) + (lexicon.entries.offsets[entries] - lengths.cumsum() + lengths)[owner]
        columns = np.array([self.features.ids.get(name, -1) for name in lexicon.features], np.int64)

        gold = lexicon.scores[cells]
        learned = (
            self._look_up(rows[owner], columns[lexicon.entries.values[cells]]) + self.smoothing[rows[owner]]
        )
        dots, gold_squares = (np.bincount(owner, gold * other, len(rows)) for other in (learned, gold))
        floors = self.smoothing * (2 * self.totals + self.dimensions * self.smoothing)
        squares = floors + np.bincount(self.rows.owners, self.associations**2, len(self))
        scores = np.divide(
            dots, np.sqrt(gold_squares * squares[rows]), out=np.zeros(len(rows)), where=dots > 0
        )
        return dict(zip((self.words[row] for row in entry_of), scores.tolist(), strict=True))

    def to_frame(self, top: int | None = 10) -> "pl.DataFrame":
        """A ``word, feature, probability`` table of each word's `top` best features, or of all."""
        import polars as pl

        rows = self.rows.owners
        frame = pl.DataFrame({"row": rows, "column": self.rows.values, "association": self.associations})
        if top is not None:
            check_count("top", top)
            frame = frame.filter(pl.col("association").rank("min", descending=True).over("row") <= top)
        rows = frame["row"].to_numpy()
        frame = frame.select(
            "row",
            word=pl.Series(self.words.names, dtype=pl.String).gather(rows),
            feature=pl.Series(self.features.names, dtype=pl.String).gather(frame["column"]),
            probability=(frame["association"] + self.smoothing[rows]) / self._sums[rows],
        ).sort("row", -pl.col("probability"), "feature")
        if top is not None:
            frame = frame.filter(pl.int_range(pl.len()).over("row") < top)
        return frame.drop("row")

    def __repr__(self) -> str:
        return f"<Meanings of {len(self):,} words over {len(self.features):,} features>"

    def _find(self, word: str) -> int:
        return self.words.find(word, "the words heard")

    def _look_up(self, rows: Ints, columns: Ints) -> Floats:
        """The associations of word-feature pairs; 0 where they never met, as for a column of -1."""
        width = len(self.features) + 1
        keys = np.append(self.rows.owners * width + self.rows.values, len(self) * width)
        wanted = rows * width + columns
        places = keys.searchsorted(wanted)
        return np.where(keys[places] == wanted, np.append(self.associations, 0.0)[places], 0.0)

    @cached_property
    def _sums(self) -> Floats:
        return self.totals + self.dimensions * self.smoothing

    @cached_property
    def _matrix(self) -> "csr_array":
        from scipy.sparse import csr_array

        return csr_array(
            (self.associations, self.rows.values, self.rows.offsets), (len(self), len(self.features))
        )
