import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigrow.errors import ParameterError, UnknownWordError
from lexigrow.learning.learner import Learner
from lexigrow.learning.parameters import Learning
from lexigrow.lexicon.pairs import Scenes
from tests.learning.plain import PlainLearner, pair_lists, talk

SETTINGS = [Learning(), Learning(smoothing=1e-5), Learning(decay=0.25), Learning(dimensions=6)]


def learned(scenes, parameters=None):
    learner = Learner(parameters)
    learner.learn_many(scenes)
    return learner.meanings


@given(pair_lists, st.sampled_from(SETTINGS))
def test_meanings_and_cosines_follow_the_equations(pairs, parameters):
    scenes = Scenes.from_pairs(pairs)
    meanings, plain = learned(scenes, parameters), PlainLearner(scenes, parameters).learn(scenes)
    cosines = meanings.similarity(scenes.words)
    for number, word in enumerate(scenes.words):
        ours = [meanings[word][feature] for feature in scenes.features]
        assert ours == pytest.approx(plain.probabilities(number), rel=1e-11)
        assert cosines[number] == pytest.approx(plain.cosines(number, range(len(scenes.words))), rel=1e-9)


def test_more_features_than_dimensions_still_give_distributions():
    meanings = learned(talk(), Learning(dimensions=10))
    assert meanings.dimensions == len(meanings.features) > 10
    assert meanings.vectors(list(meanings)).sum(axis=1) == pytest.approx(1)


def test_one_at_a_time_equals_all_at_once():
    scenes, learner = talk(), Learner()
    for words, features in scenes:
        learner.learn_one(words, features)
    assert learner.meanings.to_frame(top=None).equals(learned(scenes).to_frame(top=None))


def test_only_pairs_that_met_are_stored():
    scenes = talk()
    met = {(word, feature) for words, features in scenes for word in words for feature in features}
    assert len(learned(scenes).associations) == len(met)


def test_meanings_taken_earlier_do_not_change():
    learner = Learner()
    learner.learn_one(["dog:N"], {"furry"})
    earlier = learner.meanings
    learner.learn_one(["dog:N", "dax:N"], {"loud"})
    assert (list(earlier), list(earlier["dog"])) == (["dog:N"], ["furry"])
    assert "dax" in learner.meanings


def test_the_table_holds_each_words_best_features():
    meanings = learned(talk())
    rows = [(word, *best) for word in meanings for best in meanings[word].top(3)]
    assert meanings.to_frame(top=3).rows() == rows


def test_a_mistyped_word_gets_suggestions():
    with pytest.raises(UnknownWordError, match="Did you mean rabbit"):
        learned([(["rabbit:N"], {"furry"})])["rabit"]


def test_a_sentence_given_as_one_string_is_refused():
    with pytest.raises(ParameterError, match="collection of strings"):
        Learner().learn_one("the dog", {"furry"})


@pytest.mark.parametrize("wrong", [{"smoothing": 0}, {"decay": np.nan}, {"dimensions": 2.5}])
def test_bad_parameters_are_refused(wrong):
    with pytest.raises(ParameterError, match=next(iter(wrong))):
        Learning(**wrong)
