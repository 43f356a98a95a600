import numpy as np
import pytest

from lexigrow.corpus.synthetic.generator import DAY, synthetic_corpus
from lexigrow.corpus.synthetic.grammar import Urns, grammar
from lexigrow.errors import ParameterError
from lexigrow.vocabulary import lemma_of, tag_of
from lexigrow.wordnet.index import wordnet
from scripts.corpus_statistics import statistics


def test_it_is_labelled_and_lists_words_as_first_heard():
    corpus = synthetic_corpus(500)
    assert corpus.synthetic
    assert len(corpus) == 500
    assert corpus.words == list(dict.fromkeys(word for utterance in corpus for word in utterance))


@pytest.mark.parametrize("length", [1, DAY, DAY + 1])
def test_a_shorter_corpus_starts_a_longer_one(length):
    assert list(synthetic_corpus(length, seed=2)) == list(synthetic_corpus(2 * DAY + 5, seed=2)[:length])


def test_seeds_and_days_differ():
    corpus = synthetic_corpus(2 * DAY)
    assert list(corpus[:50]) != list(corpus[DAY : DAY + 50])
    assert list(corpus[:50]) != list(synthetic_corpus(50, seed=1))


@pytest.mark.parametrize("length", [0, 2.5, 10**12])
def test_a_bad_length_is_refused(length):
    with pytest.raises(ParameterError, match="utterances"):
        synthetic_corpus(length)


def test_wordnet_knows_every_content_word():
    parts = {"N": "n", "V": "v", "ADJ": "a"}
    content = [word for word in grammar().words if tag_of(word) in parts]
    assert [word for word in content if not wordnet().has(lemma_of(word), parts[tag_of(word)])] == []


def test_urns_keep_their_own_items_and_probabilities():
    urns = Urns()
    first, second = urns.add([7, 8], np.array([0.9, 0.1])), urns.add([1, 2, 3], np.array([0.2, 0.3, 0.5]))
    drawn = urns.draw(np.tile([first, second], 20_000), np.random.default_rng(0))
    assert set(drawn[::2]) == {7, 8}
    np.testing.assert_allclose(
        np.bincount(drawn)[[7, 8, 1, 2, 3]] / 20_000, [0.9, 0.1, 0.2, 0.3, 0.5], atol=0.015
    )


@pytest.mark.parametrize("seed", [0, 1])
def test_it_is_shaped_like_speech_to_children(seed):
    found = statistics(synthetic_corpus(seed=seed))
    assert 3.7 < found["Words an utterance"] < 4.5
    assert 900 < found["Distinct nouns"] < 1200
    assert found["Abstract nouns, % of distinct nouns"] > 25
    assert found["Distinct animals"] >= 100
    assert found["Tokens of *animal*"] >= 100
    assert -1.3 < found["Zipf slope of nouns"] < -0.8
    assert found["Nouns heard in the 10 utterances before, %"] > 5 * found["The same, shuffled, %"]
