"""The corpus that benchmarks share at each size. It is generated, so they need no data."""

from dataclasses import replace
from functools import cache

import numpy as np

from lexigrow.arrays import Ragged
from lexigrow.corpus.corpus import Corpus, as_first_heard
from lexigrow.corpus.synthetic.generator import synthetic_corpus
from lexigrow.streams import stream
from lexigrow.vocabulary import NOUN, lemma_of, tag_of
from lexigrow.wordnet.index import wordnet

UTTERANCES = {"small": 20_000, "usual": 120_000, "large": 1_200_000}
LARGE_NOUNS = 10_000


@cache
def corpus(size: str) -> Corpus:
    """The built-in corpus; at the large size, with its nouns extended to 10,000 from WordNet."""
    speech = synthetic_corpus(UTTERANCES[size])
    return _with_more_nouns(speech) if size == "large" else speech


def _with_more_nouns(speech: Corpus) -> Corpus:
    """Give a third of the noun tokens to further nouns, whose frequencies carry on Zipf's law."""
    is_noun = np.array([tag_of(word) == NOUN for word in speech.words])
    known = int(is_noun.sum())
    added = _common_nouns({lemma_of(word) for word in speech.words})[: LARGE_NOUNS - known]
    random = stream(0, "benchmark nouns")

    tokens = speech.utterances.values.copy()
    is_first = np.zeros(len(tokens), bool)  # kept, so that no noun is lost
    is_first[np.unique(tokens, return_index=True)[1]] = True
    places = np.flatnonzero(is_noun[tokens] & ~is_first & (random.random(len(tokens)) < 1 / 3))
    weights = 1 / np.arange(known + 1, LARGE_NOUNS + 1)
    counts = 1 + random.multinomial(len(places) - len(added), weights / weights.sum())
    tokens[places] = len(speech.words) + random.permutation(np.repeat(np.arange(len(added)), counts))

    names = [*speech.words, *(f"{lemma}:{NOUN}" for lemma in added)]
    words, utterances = as_first_heard(names, Ragged(speech.utterances.offsets, tokens))
    return replace(speech, words=words, utterances=utterances)


def _common_nouns(taken: set[str]) -> list[str]:
    """WordNet's one-word common nouns, most often tagged first."""
    index = wordnet()
    nouns = (name.removesuffix(".n") for name in index._lemmas if name.endswith(".n"))
    lemmas = [lemma for lemma in nouns if lemma.isalpha() and len(lemma) > 2 and lemma not in taken]
    lemmas.sort(key=lambda lemma: (-index.frequency(lemma, "n"), len(lemma), lemma))
    return [
        lemma
        for lemma in lemmas[: 3 * LARGE_NOUNS]
        if not any(use.is_capitalised or use.sense.is_instance for use in index.uses(lemma, "n"))
    ]
