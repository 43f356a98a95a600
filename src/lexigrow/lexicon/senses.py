"""Choosing a word's WordNet sense: the one a child hears, or the one that the authors' lexicons use."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from lexigrow.errors import ParameterError, UnknownWordError
from lexigrow.lexicon.lexicon import usual_spelling
from lexigrow.vocabulary import NOUN, lemma_of, tag_of
from lexigrow.wordnet.index import Sense, Use, wordnet

if TYPE_CHECKING:
    import polars as pl

WORDNET_POS = {NOUN: "n", "V": "v"}  # the tags whose words have senses

# WordNet counted its senses in prose for adults. Talk to children is about what can be pointed at, so a
# sense in one of these categories is taken to be this many times as likely as its count says.
_CONCRETENESS = {
    "noun.animal": 6.0,
    "noun.food": 4.0,
    "noun.artifact": 3.0,
    "noun.body": 3.0,
    "noun.object": 2.0,
    "noun.plant": 2.0,
    "noun.substance": 2.0,
}
_NOT_FOR_CHILDREN = {"archaism", "disparagement", "ethnic_slur", "obscenity", "slang"}


def child_sense(lemma: str, pos: str, stem: str | None = None) -> Sense | None:
    """The sense that a child most likely hears: from our table of exceptions, else by `ruled_sense`.

    A word that the table lacks takes the sense of its `stem`, as *doggy* takes that of *dog*.
    """
    listed = _table()[pos].get(lemma.replace("-", "_"))
    if listed is not None:
        return wordnet().sense(listed)
    return (child_sense(stem, pos) if stem and stem != lemma else None) or ruled_sense(lemma, pos)


def ruled_sense(lemma: str, pos: str) -> Sense | None:
    """The likeliest sense that is not a name, by its tagged count, its rank and its concreteness."""
    uses = [use for use in _uses(lemma, pos) if not (use.is_capitalised and use.sense.is_instance)]

    def likelihood(rank: int) -> tuple[bool, bool, float]:
        use = uses[rank]
        weight = (use.times + 1 / (rank + 1)) * _CONCRETENESS.get(use.sense.category, 1.0)
        is_common = not use.is_capitalised or use.sense.category == "noun.animal"  # breeds have capitals
        return is_common, _NOT_FOR_CHILDREN.isdisjoint(use.usages), weight

    return (_letter(lemma, pos) or uses[max(range(len(uses)), key=likelihood)].sense) if uses else None


def authors_sense(lemma: str) -> Sense | None:
    """A noun's first sense, except that a letter is a letter and an edible plant is a food."""
    senses = [use.sense for use in _uses(lemma, "n")]
    foods = [sense for sense in senses if sense.category == "noun.food"]
    if foods and any(sense.category == "noun.plant" for sense in senses):
        return foods[0]
    return _letter(lemma, "n") or next(iter(senses), None)


def named_sense(word: str, name: str) -> Sense | None:
    """The sense that a user names for `word`. It may belong to another lemma; ``none`` means no sense."""
    pos = WORDNET_POS.get(tag_of(word) or NOUN)
    if pos is None:
        raise ParameterError(f"{word} cannot be given a sense. Give senses to nouns (:N) and verbs (:V).")
    typed = "_".join(name.lower().split())
    sense = wordnet().sense(typed)
    if typed == "none" or (sense and sense.pos == pos):
        return sense
    own = [f"{use.sense.name} ({use.sense.category})" for use in _uses(lemma_of(word), pos)]
    raise ParameterError(
        f"{name!r}, given for {word}, is not a {'noun' if pos == 'n' else 'verb'} sense of WordNet 3.0. "
        + (f"Choose from {', '.join(own[:8])}" if own else "Give a sense such as dog.n.01")
        + ", or write none."
    )


def candidate_senses(word: str) -> "pl.DataFrame":
    """The senses that WordNet has for a noun or verb, marking the one that `build_lexicon` takes by default.

    The columns are `sense`, `default`, `category`, `synonyms`, `hypernym` and `count` (times tagged).
    """
    import polars as pl

    usual = usual_spelling(word)
    lemma, pos = lemma_of(usual), WORDNET_POS.get(tag_of(usual) or NOUN, "")
    counts = {use.sense: use.times for use in _uses(lemma, pos)} if pos else {}
    default = child_sense(lemma, pos) if pos else None
    if default:
        counts.setdefault(default, 0)
    if not counts:
        raise UnknownWordError(
            f"WordNet has no sense for {word!r}. Give a noun or a verb, as in dog or run:V."
        )
    return pl.DataFrame(
        {
            "sense": sense.name,
            "default": sense is default,
            "category": sense.category,
            "synonyms": ", ".join(sense.synonyms),
            "hypernym": ", ".join(hypernym.synonyms[0] for hypernym in sense.hypernyms),
            "count": count,
        }
        for sense, count in counts.items()
    )


def _uses(lemma: str, pos: str) -> list[Use]:
    """The senses of the first spelling that WordNet has: open, hyphenated or closed, and then uninflected."""
    parts = lemma.replace("-", "_").split("_")
    spellings = list(dict.fromkeys([lemma, *(joint.join(parts) for joint in ("_", "-", ""))]))
    spellings += [base for spelling in spellings for base in wordnet().base_forms(spelling, pos)]
    return next(filter(None, (wordnet().uses(spelling, pos) for spelling in spellings)), [])


def _letter(lemma: str, pos: str) -> Sense | None:
    senses = wordnet().senses(lemma, pos) if len(lemma) == 1 else []
    return next((sense for sense in senses if wordnet().sense("letter.n.02") in sense.hypernyms), None)


@cache
def _table() -> dict[str, dict[str, str]]:
    return tomllib.loads((files("lexigrow.lexicon") / "senses.toml").read_text(encoding="utf-8"))
