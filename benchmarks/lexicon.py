"""Wu-Palmer for all pairs against NLTK, and making scenes against Python's sets."""

import random
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from benchmarks.harness import DATA, Row, seconds
from lexigrow.arrays import Ragged
from lexigrow.corpus.corpus import Corpus
from lexigrow.corpus.reading import read_corpus
from lexigrow.lexicon.lexicon import Lexicon
from lexigrow.lexicon.reading import read_lexicon
from lexigrow.lexicon.scenes import make_scenes
from lexigrow.lexicon.wu_palmer import wu_palmer
from tests.lexicon.plain import plain_scenes
from tests.wordnet.peer import nltk_wordnet

UTTERANCES = {"small": 20_000, "usual": 120_000, "large": 1_200_000}
PEER_PAIRS = 5_000
PEER_UTTERANCES = 20_000


def rows(size: str) -> Iterator[Row]:
    corpus = read_corpus(DATA / "authors" / "data_lexicon.tgz")
    lexicon = read_lexicon(DATA / "authors" / "all_catf_norm_prob_lexicon_cs.all")
    yield _wu_palmer(_senses(size, corpus, lexicon))
    for mode in ("full", "sampled"):
        yield _scenes(_repeated(corpus, UTTERANCES[size]), lexicon, mode)


def _senses(size: str, corpus: Corpus, lexicon: Lexicon) -> list[str]:
    """Those of the 1,074 nodes in the first 20,000 utterances, 300 of them, or 10,000 from all of WordNet."""
    if size == "large":
        names = sorted(synset.name() for synset in nltk_wordnet(DATA).all_synsets("n"))
        return random.Random(0).sample(names, 10_000)
    heard = (
        lexicon.row(word) for word, count in zip(corpus.words, corpus[:20_000].counts, strict=True) if count
    )
    return [sense for row in heard if (sense := lexicon.senses[row])][: 300 if size == "small" else None]


def _wu_palmer(senses: list[str]) -> Row:
    draws = random.Random(0)
    pairs = [list(map(nltk_wordnet(DATA).synset, draws.sample(senses, 2))) for _ in range(PEER_PAIRS)]
    per_pair = seconds(lambda: [a.wup_similarity(b) for a, b in pairs]) / PEER_PAIRS
    theirs = per_pair * len(senses) * (len(senses) - 1) / 2  # each pair once, though we fill in both orders
    ours = seconds(lambda: wu_palmer(senses))
    return Row("Wu-Palmer, all pairs", f"{len(senses):,} nouns", ours, "NLTK", theirs, target=500)


def _repeated(corpus: Corpus, count: int) -> Corpus:
    """The corpus's utterances, over and over until there are `count`."""
    lengths = np.resize(corpus.utterances.lengths, count)
    utterances = Ragged.from_lengths(lengths, np.resize(corpus.utterances.values, lengths.sum()))
    return replace(corpus, utterances=utterances, scenes=None, voice_ids=None)


def _scenes(corpus: Corpus, lexicon: Lexicon, mode: str) -> Row:
    sample = corpus[:PEER_UTTERANCES]
    theirs = seconds(lambda: plain_scenes(sample, lexicon, mode), repeats=1) * len(corpus) / len(sample)
    ours = seconds(lambda: make_scenes(corpus, lexicon, mode=mode))
    return Row(f"Making {mode} scenes", f"{len(corpus):,} utterances", ours, "Python sets", theirs)
