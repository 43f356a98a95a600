from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigrow.arrays import Ragged
from lexigrow.corpus.corpus import Corpus
from lexigrow.errors import InputError, ParameterError
from lexigrow.files.text import TextFile
from lexigrow.lexicon.building import build_lexicon
from lexigrow.lexicon.lexicon import Entry, Lexicon
from lexigrow.lexicon.reading import read_lexicon
from lexigrow.lexicon.scenes import make_scenes
from tests.lexicon.plain import plain_scenes

WORDS = ["look:V", "the:DET", "dog:N", "cat:N", "apple:N", "you:PRON", "dax:N", "big:ADJ"]
CORPUS = Corpus.from_tokens(np.random.default_rng(0).choice(WORDS, (200, 4)).tolist())
GIVEN = replace(
    Corpus.from_tokens([["you:N", "dog:N", "you:N"], ["run:V"], ["cat:N"]]),
    features=["a", "b", "c"],
    scenes=Ragged.from_rows([[0, 2], [1], []]),
)


def table(text, **options):
    return read_lexicon(TextFile("words.csv", f"word,feature,score\n{text}"), **options)


def nodes_of(scenes):
    return {word for word, is_node in zip(scenes.words, scenes.is_node, strict=True) if is_node}


@given(
    st.lists(st.lists(st.sampled_from([*WORDS, "lacking:V"]), max_size=6), max_size=12),
    st.sampled_from(["full", "sampled"]),
    st.integers(0, 3),
    st.integers(0, 9),
)
def test_equals_the_plain_version(utterances, mode, uncertainty, seed):
    corpus, lexicon = Corpus.from_tokens([["dog:N"], *utterances]), build_lexicon(CORPUS)
    scenes = make_scenes(corpus, lexicon, mode=mode, uncertainty=uncertainty, seed=seed)
    assert list(scenes) == plain_scenes(corpus, lexicon, mode, uncertainty, seed)


@pytest.mark.parametrize("mode", ["full", "sampled"])
def test_thousands_of_features_stay_in_order(mode):
    random = np.random.default_rng(1)
    scores = [{f"f{n}": random.random() for n in random.integers(20_000, size=1500)} for _ in WORDS]
    lexicon = Lexicon.from_entries({w: Entry(s, True, None, "N") for w, s in zip(WORDS, scores, strict=True)})
    scenes = make_scenes(CORPUS, lexicon, mode=mode, limit=10)
    assert list(scenes) == plain_scenes(CORPUS[:10], lexicon, mode)
    assert list(scenes.features) == sorted(scenes.features)
    assert all((np.diff(scenes.scenes.row(at)) > 0).all() for at in range(10))


@pytest.mark.parametrize("uncertainty", [0, 2])
def test_the_first_scenes_do_not_depend_on_what_follows(uncertainty):
    options = {"mode": "sampled", "uncertainty": uncertainty, "seed": 3}
    first = list(make_scenes(CORPUS, **options)[:50])
    assert list(make_scenes(CORPUS, limit=50, **options)) == first
    assert list(make_scenes(CORPUS[:50], **options)) == first


def test_a_feature_is_drawn_as_often_as_its_score_says():
    corpus, lexicon = Corpus.from_tokens([["dog:N"]] * 20_000), table("dog,a,10\ndog,b,3")
    scenes = make_scenes(corpus, lexicon, mode="sampled")
    assert np.bincount(scenes.scenes.values) / 20_000 == pytest.approx([1, 0.3], abs=0.015)
    assert list(make_scenes(corpus, lexicon, mode="sampled", seed=1, limit=99)) != list(scenes[:99])


def test_the_default_mode():
    assert make_scenes(CORPUS).mode == "full"
    scenes = make_scenes(GIVEN)
    assert (scenes.mode, scenes[0]) == ("given", (("you:N", "dog:N"), {"a", "c"}))
    assert nodes_of(scenes) == {"you:N", "dog:N", "cat:N"}


def test_given_scenes_take_their_nodes_from_the_lexicon():
    assert nodes_of(make_scenes(GIVEN, table("dog,furry,1"))) == {"dog:N"}


def test_given_scenes_with_uncertainty():
    assert [scene for _, scene in make_scenes(GIVEN, uncertainty=1)] == [{"a", "c"}, {"a", "b", "c"}, {"b"}]


def test_bare_words_serve_a_tagged_corpus():
    scenes = make_scenes(Corpus.from_tokens([["fish:N"], ["fish:V", "dax:N"]]), table("Fish,wet,1"))
    assert list(scenes) == [(("fish:N",), {"wet"}), (("fish:V", "dax:N"), {"wet", "dax:N"})]
    assert nodes_of(scenes) == {"fish:N"}


def test_another_language_needs_its_own_lexicon():
    spanish = replace(Corpus.from_tokens([["el:DET", "pan:N"]]), language="spa")
    assert nodes_of(make_scenes(spanish, table("pan,comida,1", language="spa"))) == {"pan:N"}
    with pytest.raises(InputError, match="language='spa'"):
        make_scenes(spanish, table("pan,comida,1"))
    with pytest.raises(InputError, match="WordNet is English"):
        make_scenes(spanish)


def test_a_lexicon_of_other_words_is_refused():
    with pytest.raises(InputError, match="has none of the words"):
        make_scenes(CORPUS, table("perro,animal,1"))


@pytest.mark.parametrize(
    "options",
    [
        {"mode": "given"},
        {"mode": "ful"},
        {"limit": 0},
        {"uncertainty": -1},
        {"uncertainty": 11},
        {"seed": 0.5},
    ],
)
def test_bad_parameters(options):
    with pytest.raises(ParameterError):
        make_scenes(CORPUS, **options)


def test_an_empty_corpus():
    assert len(make_scenes(Corpus.from_tokens([]), uncertainty=1)) == len(make_scenes(CORPUS[:0])) == 0
