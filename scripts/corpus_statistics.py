"""Set the built-in corpus beside the mothers' speech in some transcripts, as a Markdown table.

Usage: python scripts/corpus_statistics.py TRANSCRIPTS
"""

import sys

import numpy as np

from lexigrow.corpus.corpus import Corpus
from lexigrow.corpus.synthetic.generator import synthetic_corpus
from lexigrow.vocabulary import NOUN, lemma_of, tag_of
from lexigrow.wordnet.index import wordnet


def statistics(corpus: Corpus) -> dict[str, float]:
    counts, lengths = corpus.counts, corpus.utterances.lengths
    is_noun = np.array([tag_of(word) == NOUN for word in corpus.words]) & (counts > 0)
    lemmas = [corpus.stems.get(word, lemma_of(word)) for word in corpus.words]
    is_animal = is_noun & _is_kind_of("animal.n.01", lemmas, 2)  # WordNet's first tiger is a person
    commonest = np.sort(counts[is_noun])[::-1][:500]

    is_noun_token = is_noun[corpus.utterances.values]
    nouns, times = corpus.utterances.values[is_noun_token], corpus.utterances.owners[is_noun_token]
    shuffled_times = np.random.default_rng(0).permutation(len(corpus))[times]
    return {
        "Words an utterance": lengths.mean(),
        "One-word utterances, %": 100 * np.mean(lengths == 1),
        "Utterances of 8 words or more, %": 100 * np.mean(lengths >= 8),
        "Nouns an utterance": len(nouns) / len(corpus),
        "Distinct words": np.count_nonzero(counts),
        "Distinct nouns": is_noun.sum(),
        "Nouns heard 10 times or more": np.sum(counts[is_noun] >= 10),
        "Nouns heard once, % of distinct nouns": 100 * np.mean(counts[is_noun] == 1),
        "Abstract nouns, % of distinct nouns": 100
        * _is_kind_of("abstraction.n.06", lemmas, 1)[is_noun].mean(),
        "Zipf slope of nouns": np.polyfit(np.log(np.arange(len(commonest)) + 1), np.log(commonest), 1)[0],
        "Distinct animals": is_animal.sum(),
        "Animals among noun tokens, %": 100 * counts[is_animal].sum() / len(nouns),
        "Tokens of *animal*": counts[corpus.words.index("animal:N")],
        "Nouns heard in the 10 utterances before, %": 100 * _recent_share(nouns, times, 10),
        "The same, shuffled, %": 100 * _recent_share(nouns, shuffled_times, 10),
        "Nouns heard in the 100 utterances before, %": 100 * _recent_share(nouns, times, 100),
    }


def _is_kind_of(name: str, lemmas: list[str], senses: int) -> np.ndarray:
    """For each lemma, whether one of its first noun `senses` lies under the sense called `name`."""
    kind = wordnet().sense(name)
    return np.array(
        [any(kind in sense.ancestors for sense in wordnet().senses(lemma, "n")[:senses]) for lemma in lemmas]
    )


def _recent_share(nouns: np.ndarray, times: np.ndarray, span: int) -> float:
    """The share of tokens whose noun was last heard at most `span` utterances earlier."""
    order = np.lexsort((times, nouns))
    return np.mean((np.diff(nouns[order]) == 0) & (np.diff(times[order]) <= span))


if __name__ == "__main__":
    from lexigrow.corpus.reading import read_corpus

    built_in = synthetic_corpus()
    real = statistics(read_corpus(sys.argv[1], speakers=["MOT"])[: len(built_in)])
    print(f"| In {len(built_in):,} utterances | Built in | Mothers |\n|---|--:|--:|")
    for name, value in statistics(built_in).items():
        style = ",d" if isinstance(value, int | np.integer) else ".1f" if "%" in name else ".2f"
        print(f"| {name} | {value:{style}} | {real[name]:{style}} |")
