"""BEAGLE against gensim's word2vec, the usual way to get word vectors from a corpus."""

import os
from collections.abc import Iterator

from gensim.models import Word2Vec

from benchmarks.harness import Row, seconds
from benchmarks.inputs import corpus
from lexigrow.learning.beagle import Beagle, train_beagle


def rows(size: str) -> Iterator[Row]:
    speech = corpus(size)
    sentences = list(speech)

    def word2vec() -> Word2Vec:
        """Its defaults (CBOW, five passes), with the same words, dimensions and cores."""
        return Word2Vec(sentences, vector_size=Beagle().dimensions, min_count=1, workers=os.cpu_count())

    yield Row(
        "BEAGLE vectors for every word",
        f"{len(speech):,} utterances, {len(speech.words):,} words",
        seconds(lambda: train_beagle(speech)),
        "gensim word2vec",
        seconds(word2vec, repeats=1, warm=False),
    )
