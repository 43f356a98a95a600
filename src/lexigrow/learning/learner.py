"""`Learner`: cross-situational learning of word meanings, one utterance at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from lexigrow.arrays import Ints, Ragged, State, with_room
from lexigrow.learning import kernels
from lexigrow.learning.meanings import Meanings
from lexigrow.learning.parameters import Learning
from lexigrow.learning.tokens import CELL, STRONGEST, TOKEN, Tokens
from lexigrow.lexicon.pairs import Pair, Scenes, as_scenes
from lexigrow.vocabulary import Vocabulary

_SAVED_FIELDS = ("node", "count", "total", "smoothing", "features_seen")


class Learner:
    """The word learner alone. `Model` adds clustering and a network.

    >>> learner = Learner()
    >>> learner.learn_one(["the:DET", "dog:N"], {"definite", "canine"})
    >>> learner.learn_one(["a:DET", "dog:N"], {"indefinite", "canine"})
    >>> learner.meanings["dog"].top(1)[0][0]
    'canine'
    """

    def __init__(self, parameters: Learning | None = None) -> None:
        self.parameters = parameters = parameters or Learning()
        self.words, self.features, self.nodes = Vocabulary(), Vocabulary(), Vocabulary()
        self._learner = np.zeros(1, kernels.LEARNER)
        for name, value in vars(parameters).items():
            self._learner[name] = value or 0
        self._words = np.zeros(0, kernels.WORD)
        self._pool = np.empty(0, CELL)
        self._cells = np.empty(0, CELL)
        self._meanings: Meanings | None = None

    @property
    def utterances(self) -> int:
        """How many utterance-scene pairs have been learned from."""
        return int(self._learner["pairs"][0])

    def learn_one(self, words: Sequence[str], features: Iterable[str]) -> None:
        """Learn from one utterance and the features in view. Either may hold new names."""
        self.learn_many([(words, features)])

    def learn_many(self, scenes: Scenes | Iterable[Pair]) -> None:
        """Learn from each pair in turn, exactly as `learn_one` would."""
        for _ in self.hear(as_scenes(scenes), batch_words=1 << 15, describe=False):
            pass

    def hear(self, scenes: Scenes, batch_words: int, describe: bool = True) -> Iterator[Tokens]:
        """Learn about `batch_words` words at a time, and yield their node tokens, valid until the next."""
        word_numbers = _numbers(scenes.words, self.words)
        feature_numbers = _numbers(scenes.features, self.features)
        for batch in _batches(scenes, batch_words):
            self._meanings = None
            features, _ = _renumber(batch.scenes.values, feature_numbers, scenes.features, self.features)
            words, new_words = _renumber(batch.utterances.values, word_numbers, scenes.words, self.words)
            self._words = with_room(self._words, len(self.words))
            for word in new_words:
                node = self.nodes.add(scenes.words[word]) if scenes.is_node[word] else -1
                self._words["node"][word_numbers[word]] = node

            count = np.count_nonzero(self._words["node"][words] >= 0) if describe else 0
            tokens, strongest = np.empty(count, TOKEN), np.empty((count, STRONGEST), np.int32)
            self._pool, self._cells = kernels.learn(
                self._learner, self._words, self._pool,
                batch.utterances.offsets, words, batch.scenes.offsets, features,
                tokens, self._cells, strongest,
            )  # fmt: skip
            yield Tokens(tokens, self._cells, strongest)

    @property
    def meanings(self) -> Meanings:
        """The meanings as they are now. Later learning leaves them unchanged."""
        if self._meanings is None:
            words = self._words[: len(self.words)]
            rows = Ragged.from_lengths(words["size"], np.empty(words["size"].sum(), np.int32))
            associations = np.empty(len(rows.values))
            kernels.unpack(words, self._pool, len(self.features), rows.values, associations)
            self._meanings = Meanings(
                Vocabulary(self.words),
                Vocabulary(self.features),
                rows,
                associations,
                counts=words["count"].copy(),
                totals=words["total"].copy(),
                smoothing=words["smoothing"].copy(),
                dimensions=max(self.parameters.dimensions, len(self.features)),
            )
        return self._meanings

    def latest_tokens(self) -> Tokens:
        """One token for each node, in order, with the meaning that it has now."""
        meanings = self.meanings
        rows = np.flatnonzero(self._words["node"][: len(self.words)] >= 0)
        tokens, cells = np.empty(len(rows), TOKEN), np.empty(len(meanings.associations), CELL)
        for name in ("node", "total", "smoothing", "features_seen"):
            tokens[name] = self._words[name][rows]
        tokens["start"], tokens["stop"] = meanings.rows.offsets[rows], meanings.rows.offsets[rows + 1]
        tokens["dimensions"] = np.maximum(self.parameters.dimensions, tokens["features_seen"])
        cells["feature"], cells["changed"], cells["association"] = (
            meanings.rows.values,
            True,
            meanings.associations,
        )
        return Tokens(tokens, cells, np.empty((0, STRONGEST), np.int32))

    def state(self) -> State:
        meanings = self.meanings
        return {
            "utterances": self.utterances,
            "words": self.words.names,
            "features": self.features.names,
            "offsets": meanings.rows.offsets,
            "feature": meanings.rows.values,
            "association": meanings.associations,
            **{name: self._words[name][: len(self.words)] for name in _SAVED_FIELDS},
        }

    def restore(self, state: State) -> None:
        """Take up a saved `state`, in a learner that has heard nothing."""
        self.words, self.features = Vocabulary(state["words"]), Vocabulary(state["features"])
        self.nodes = Vocabulary(
            word for word, node in zip(self.words, state["node"], strict=True) if node >= 0
        )
        self._words = np.zeros(len(self.words), kernels.WORD)
        for name in _SAVED_FIELDS:
            self._words[name] = state[name]
        self._learner["pairs"], self._learner["features_seen"] = state["utterances"], len(self.features)
        self._pool, self._learner["pool_used"] = kernels.pack(
            self._words, self._pool, state["offsets"], state["feature"], state["association"]
        )
        self._meanings = None

    def __repr__(self) -> str:
        return f"<Learner: {len(self.words):,} words from {self.utterances:,} utterances>"


def _numbers(names: Sequence[str], vocabulary: Vocabulary) -> Ints:
    return np.array([vocabulary.ids.get(name, -1) for name in names], np.int32)


def _renumber(
    ids: Ints, numbers: Ints, names: Sequence[str], vocabulary: Vocabulary
) -> tuple[Ints, list[int]]:
    """`ids` in the learner's own numbering, which is by first appearance, and those that were new to it."""
    renumbered, newcomers = np.empty(len(ids), np.int32), np.empty(len(numbers), np.int32)
    new = newcomers[: kernels.renumber(ids, numbers, len(vocabulary), renumbered, newcomers)].tolist()
    for newcomer in new:
        vocabulary.add(names[newcomer])
    return renumbered, new


def _batches(scenes: Scenes, words: int) -> Iterable[Scenes]:
    offsets = scenes.utterances.offsets
    if offsets[-1] <= words:
        return [scenes]
    cuts = np.unique([0, *offsets.searchsorted(np.arange(words, offsets[-1], words)), len(scenes)])
    return (scenes[start:stop] for start, stop in pairwise(cuts.tolist()))
