"""`Scenes`: the learner's input, a sequence of utterances, each paired with the features in view."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import overload

import numpy as np

from lexigrow.arrays import Flags, Ragged
from lexigrow.errors import ParameterError
from lexigrow.vocabulary import NOUN, Vocabulary, tag_of


class Utterance(tuple[str, ...]):
    """Words taken from `Scenes`, which remember which of them the lexicon counts as nodes."""

    nodes: frozenset[str]


Pair = tuple[Sequence[str], Iterable[str]]


@dataclass(frozen=True, eq=False, repr=False)
class Scenes:
    """Utterance-scene pairs. Index or iterate for ``(words, features)``; slice for fewer pairs.

    Features are numbered alphabetically and each scene lists them in that order, so sums over a scene
    do not depend on how it was written.
    """

    words: Sequence[str]
    is_node: Flags  # for each word
    features: Sequence[str]  # sorted
    utterances: Ragged  # distinct words, in spoken order
    scenes: Ragged  # distinct features, ascending
    mode: str = "given"

    @classmethod
    def from_pairs(cls, pairs: Iterable[Pair]) -> "Scenes":
        """Scenes from ``(words, features)`` pairs, where the nodes are the words tagged ``:N``."""
        words, nodes = Vocabulary(), set[str]()
        utterances, scenes = [], []
        for utterance, scene in pairs:
            heard = _names("An utterance", utterance)
            utterances.append([words.add(word) for word in heard])
            scenes.append(sorted(_names("A scene", scene)))
            known = isinstance(utterance, Utterance)
            nodes.update(utterance.nodes if known else (w for w in heard if tag_of(w) == NOUN))  # type: ignore[attr-defined]
        features = Vocabulary(sorted(set().union(*scenes)))
        return cls(
            words.names,
            np.array([word in nodes for word in words], bool),
            features.names,
            Ragged.from_rows(utterances),
            Ragged.from_rows([features.ids[feature] for feature in scene] for scene in scenes),
        )

    def __len__(self) -> int:
        return len(self.utterances)

    @overload
    def __getitem__(self, index: int) -> tuple[Utterance, frozenset[str]]: ...
    @overload
    def __getitem__(self, index: slice) -> "Scenes": ...
    def __getitem__(self, index: int | slice) -> "tuple[Utterance, frozenset[str]] | Scenes":
        chosen = range(len(self))[index]
        if isinstance(chosen, range):
            if chosen.step != 1:
                raise ParameterError("Scenes are sliced without a step. Use scenes[start:stop].")
            span = chosen.start, chosen.start + len(chosen)
            return replace(self, utterances=self.utterances.between(*span), scenes=self.scenes.between(*span))
        heard = self.utterances.row(chosen).tolist()
        utterance = Utterance(self.words[word] for word in heard)
        utterance.nodes = frozenset(self.words[word] for word in heard if self.is_node[word])
        return utterance, frozenset(self.features[feature] for feature in self.scenes.row(chosen).tolist())

    def __iter__(self) -> Iterator[tuple[Utterance, frozenset[str]]]:
        return (self[index] for index in range(len(self)))

    def __repr__(self) -> str:
        return f"<Scenes: {len(self):,} pairs, {self.mode}>"


def as_scenes(pairs: Scenes | Iterable[Pair]) -> Scenes:
    return pairs if isinstance(pairs, Scenes) else Scenes.from_pairs(pairs)


def _names(what: str, names: Iterable[str]) -> list[str]:
    """The distinct names, in order."""
    distinct = list(dict.fromkeys(names))
    if isinstance(names, str) or not all(isinstance(name, str) for name in distinct):
        raise ParameterError(f"{what} is {names!r}. Give a collection of strings, such as ['dog:N'].")
    return distinct
