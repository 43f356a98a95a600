import random
from importlib.resources import files

import numpy as np
import pytest

from lexigrow.wordnet.index import wordnet
from scripts.build_wordnet_index import build, read_files
from tests.wordnet.peer import nltk_wordnet


@pytest.mark.parametrize(
    ("form", "pos", "bases"),
    [
        ("dogs", "n", ["dog"]),
        ("geese", "n", ["goose"]),
        ("glasses", "n", ["glasses", "glass"]),
        ("babies", "n", ["baby"]),
        ("went", "v", ["go"]),
        ("saw", "v", ["saw", "see"]),
        ("hugging", "v", ["hug"]),
        ("nicest", "a", ["nice"]),
        ("daxes", "n", []),
        ("", "r", []),
    ],
)
def test_base_forms(form, pos, bases):
    assert wordnet().base_forms(form, pos) == bases


def test_a_sense_knows_its_place():
    dog = wordnet().senses("dog", "n")[0]
    assert (dog.name, dog.category, dog.synonyms[1]) == ("dog.n.01", "noun.animal", "domestic_dog")
    assert {sense.name for sense in dog.hypernyms} == {"canine.n.02", "domestic_animal.n.01"}
    assert dog.ancestors[wordnet().sense("animal.n.01")] == 2
    assert wordnet().sense("domestic_dog.n.1") is dog


@pytest.mark.parametrize("name", ["", "dog", "dog.n", "dog.n.0", "dog.n.99", "dog.n.-1", "dog.x.01"])
def test_a_name_of_no_sense(name):
    assert wordnet().sense(name) is None


def test_uses_mark_names_and_slang():
    (london, _) = wordnet().uses("london", "n")
    assert london.is_capitalised
    assert london.sense.is_instance
    assert wordnet().sense("entity.n.01") in london.sense.ancestors
    assert any("slang" in use.usages for use in wordnet().uses("pot", "n"))


def test_frequency():
    assert wordnet().frequency("dog", "n") > wordnet().frequency("dog", "v") > 0
    assert wordnet().frequency("dax", "n") == 0


def test_princetons_notice_ships_beside_the_index():
    assert "Princeton University" in (files("lexigrow.wordnet") / "LICENSE").read_text(encoding="utf-8")


@pytest.mark.parametrize("pos", "nv")
def test_agrees_with_nltk(data, pos):
    theirs = nltk_wordnet(data)
    for lemma in random.Random(0).sample(sorted(theirs.all_lemma_names(pos)), 300):
        synsets = [found.synset() for found in theirs.lemmas(lemma, pos)]
        ours = {sense.name: sense for sense in wordnet().senses(lemma, pos)}
        assert set(ours) == {synset.name() for synset in synsets}
        for synset in synsets:
            above = synset.hypernyms() + synset.instance_hypernyms()
            assert ours[synset.name()].category == synset.lexname()
            assert {sense.name for sense in ours[synset.name()].hypernyms} == {top.name() for top in above}


def test_the_script_makes_the_shipped_index(data):
    made = build(read_files(data / "lexical" / "wordnet-3.0.zip"))
    with np.load(files("lexigrow.wordnet") / "wordnet-3.0.npz") as shipped:
        assert list(shipped) == list(made)
        assert all(np.array_equal(shipped[name], made[name]) for name in made)
