"""The word lists and sentences of the synthetic corpus, as weighted choices among numbers."""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from lexigrow.arrays import Floats, Ints, Ragged
from lexigrow.vocabulary import Vocabulary

# The share of utterances that each list of sentences gives; "own" is the topic's list.
SHARES = {"replies": 0.24, "remarks": 0.42, "naming": 0.17, "own": 0.17}
TOPIC_SLOTS = ("{it}", "{other}", "{verb}", "{quality}")


def zipf(count: int, exponent: float, cutoff: float = 0) -> Floats:
    """Probabilities that fall with rank r = 1, 2, ... as (r + 1) ** -exponent.

    A `cutoff` makes the end of a short list as rare as the long tail of real speech.
    """
    ranks = np.arange(1, count + 1)
    weights = (ranks + 1) ** -float(exponent) * np.exp(-cutoff * (ranks / count) ** 3)
    return weights / weights.sum()


class Urns:
    """Numbered weighted choices, which can all be drawn from in one call."""

    def __init__(self) -> None:
        self._items: list[int] = []
        self._bounds: list[float] = []  # urn u divides the span from u to u + 1 among its items
        self._count = 0

    def add(self, items: Sequence[int], probabilities: Floats) -> int:
        self._items += items
        self._bounds += (self._count + np.cumsum(probabilities) - probabilities).tolist()
        self._bounds[-len(items)] = self._count
        self._count += 1
        return self._count - 1

    def draw(self, urns: Ints, random: np.random.Generator) -> Ints:
        """One item from each of `urns`."""
        points = urns + random.random(len(urns), np.float32).astype(np.float64)  # never rounds up to u + 1
        return np.array(self._items)[np.searchsorted(self._bounds, points, "right") - 1]


class Grammar:
    """A day's urn holds scenes, a scene's holds topics, and a topic has urns of sentences and of words."""

    def __init__(self, world: dict[str, Any], talk: dict[str, Any]) -> None:
        self.words = Vocabulary()
        self.urns = Urns()
        tags = {lemma: tag for tag, lemmas in talk["tags"].items() for lemma in lemmas.split()}
        topics = list(world["topics"].values())

        # A sentence is a row of symbols: the topic's slots, then shared slots and single words.
        symbols = Vocabulary(TOPIC_SLOTS)
        rows: list[list[int]] = []
        spans = {}
        for name, sentences in talk["sentences"].items():
            spans[name] = range(len(rows), len(rows) + len(sentences))
            rows += [[symbols.add(symbol) for symbol in sentence.split()] for sentence in sentences]
        self.sentences = Ragged.from_rows(rows)

        slots = {f"{{{name}}}": lemmas for name, lemmas in (talk["slots"] | talk["asides"]).items()}
        tags |= {f"{{{name}}}": "N" for name in talk["asides"]}
        shared = [
            self._word_urn(slots.get(symbol, symbol), tags.get(symbol, "V"))
            for symbol in symbols.names[len(TOPIC_SLOTS) :]
        ]
        self.word_urns = np.array([self._topic_urns(topic) + shared for topic in topics])  # topics x symbols
        self.sentence_urns = np.array(
            [self._sentence_urn({**spans, "own": spans[topic["sentences"]]}) for topic in topics]
        )
        numbers = Vocabulary(world["topics"]).ids
        scenes = [
            self._urn([numbers[topic] for topic in scene.split()]) for scene in world["scenes"].values()
        ]
        self.day = self._urn(scenes)

    def _urn(self, items: list[int]) -> int:
        return self.urns.add(items, zipf(len(items), 1))

    def _word_urn(self, lemmas: str, tag: str) -> int:
        words = [lemma if ":" in lemma else f"{lemma}:{tag}" for lemma in lemmas.split()]
        return self.urns.add([self.words.add(word) for word in words], zipf(len(words), 1.2, cutoff=3))

    def _topic_urns(self, topic: dict[str, str]) -> list[int]:
        nouns = self._word_urn(topic["nouns"], "N")
        return [nouns, nouns, self._word_urn(topic["verbs"], "V"), self._word_urn(topic["qualities"], "ADJ")]

    def _sentence_urn(self, spans: dict[str, range]) -> int:
        return self.urns.add(
            [sentence for name in SHARES for sentence in spans[name]],
            np.concatenate([share * zipf(len(spans[name]), 0.15) for name, share in SHARES.items()]),
        )


@cache
def grammar() -> Grammar:
    """The grammar that ships with lexigrow, loaded on the first call."""
    folder = files("lexigrow.corpus.synthetic")
    world, talk = ((folder / name).read_text("utf-8") for name in ("topics.toml", "sentences.toml"))
    return Grammar(tomllib.loads(world), tomllib.loads(talk))
