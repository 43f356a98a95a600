import json
from dataclasses import replace

import numpy as np
import pytest

from lexigrow.corpus.corpus import Corpus
from lexigrow.errors import UnknownWordError
from lexigrow.lexicon.lexicon import Entry, Lexicon

LEXICON = Lexicon.from_entries(
    {
        "dog:V": Entry({"move": 2}, False, None, "V"),
        "dog:N": Entry({"animal": 4, "barks": 2, "furry": 1}, True, "dog.n.01", "noun.animal"),
        "cat:N": Entry({"animal": 1, "furry": 1}, True, "cat.n.01", "noun.animal"),
        "anne:N": Entry({"person": 1}, True, "anne.n.01", "noun.person"),
        "you:N": Entry({"pronoun": 1}, False, None, "N"),
        "two:DET": Entry({"number": 1}, False, None, "DET"),
        "teddy_bear": Entry({"toy": 1, "furry": 0}, True, "teddy.n.01", "noun.artifact"),
    },
    digests={"a": "b"},
)


def test_look_up_as_a_user_types():
    assert list(LEXICON[" Dog"].items()) == [("animal", 1), ("barks", 0.5), ("furry", 0.25)]
    assert LEXICON["dog:v"] == {"move": 1}
    assert "Teddy bear" in LEXICON
    with pytest.raises(UnknownWordError, match="Did you mean dog"):
        LEXICON["dogg"]


@pytest.mark.parametrize(
    ("word", "entry"),
    [("you:PRON", "you:N"), ("anne:PROPN", "anne:N"), ("two:NUM", "two:DET"), ("teddy_bear:N", "teddy_bear")],
)
def test_an_entry_serves_other_taggings(word, entry):
    assert LEXICON.words[LEXICON.row(word)] == entry


def test_a_noun_does_not_serve_a_verb():
    assert LEXICON.row("cat:V") == -1


def test_for_corpus_and_coverage():
    tokens = [["anne:PROPN", "doggy:N", "dax:N"], ["wug:N", "wug:N", "teddy_bear:N"], ["cat:N", "fep:N"]]
    corpus = replace(Corpus.from_tokens(tokens), stems={"doggy:N": "dog"})[:2]
    served = LEXICON.for_corpus(corpus)
    assert list(served) == ["anne:PROPN", "doggy:N", "teddy_bear:N", "cat:N"]
    assert served.nodes == ["doggy:N", "teddy_bear:N", "cat:N"]
    assert served["doggy"] == LEXICON["dog"]
    coverage = LEXICON.coverage(corpus)
    assert list(coverage.missing.items()) == [("wug:N", 2), ("dax:N", 1)]
    assert (coverage.nodes, coverage.word_share, coverage.token_share) == (2, 0.6, 0.5)


def test_similarity_is_the_cosine():
    words = ["dog", "cat", "you", "dog", "teddy_bear"]
    vectors = np.array([[LEXICON[word].get(name, 0) for name in LEXICON.features] for word in words])
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    assert LEXICON.similarity(words) == pytest.approx(units @ units.T)
    assert LEXICON.similarity([]).shape == (0, 0)


def test_binary_counts_a_listed_feature_whatever_its_score():
    assert LEXICON.binary()["teddy_bear"] == {"furry": 1, "toy": 1}


def test_frame():
    assert LEXICON.to_frame().row(2) == ("dog:N", "barks", 0.5, "dog.n.01", "noun.animal", True)


def test_state_is_arrays_and_json():
    state = {
        key: value if isinstance(value, np.ndarray) else json.loads(json.dumps(value))
        for key, value in LEXICON.state().items()
    }
    loaded = Lexicon.from_state(state)
    assert loaded.to_frame().equals(LEXICON.to_frame())
    assert loaded.digests == LEXICON.digests
