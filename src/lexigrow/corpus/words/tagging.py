"""Lemmas and tags for untagged English: the cheapest path through the readings of an utterance's words."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from lexigrow.corpus.corpus import ENGLISH
from lexigrow.corpus.words import english
from lexigrow.corpus.words.labels import Words, spelling
from lexigrow.corpus.words.readings import Reading, readings


class Token(NamedTuple):
    form: str  # as written; a capital makes it a name
    tag: str = ""  # if the file gives one


# How unusual it is for the role in a column to follow the role in a row, from 0 to 9. Model-labelled.
_GRAMMAR = """
           pau det adj nou nam sub obj  wh ver fin ing par mod  be hav  to not pre adv con cal own
pause        0   2   3   3   2   0   3   0   2   4   4   5   1   1   3   4   3   3   2   2   0   9
det          7   3   1   0   3   7   6   7   8   8   5   5   8   8   8   8   8   7   4   7   7   9
adj          1   4   2   0   3   4   4   5   6   6   5   6   4   4   5   2   5   2   2   3   4   9
noun         0   4   4   2   3   3   4   4   4   3   3   3   3   2   3   3   5   1   2   2   4   2
name         0   4   4   4   3   3   4   4   2   2   3   3   2   1   2   3   4   2   2   2   3   1
subject      2   3   3   5   5   5   5   5   0   1   2   2   1   0   2   4   3   4   2   5   5   9
object       0   2   3   4   3   3   3   3   4   5   3   4   4   4   5   2   4   1   1   3   3   9
wh           2   3   2   3   3   1   5   5   4   2   5   4   0   0   2   3   3   3   3   5   5   9
verb         2   0   3   2   2   3   0   2   4   6   3   4   5   4   5   1   5   1   1   3   4   9
finite       2   0   3   2   2   3   0   2   5   6   3   4   5   4   5   1   5   1   1   3   4   9
ing          1   1   3   2   2   4   1   3   5   6   5   5   5   5   5   1   6   1   1   3   4   9
participle   1   1   3   2   3   4   1   3   5   6   4   5   5   5   5   1   6   1   1   3   4   9
modal        3   3   7   6   2   0   6   6   0   6   7   7   7   1   3   5   0   6   2   5   5   9
be           2   0   1   3   2   1   2   3   7   7   1   2   6   4   6   4   1   2   1   4   4   9
have         4   4   7   6   3   1   6   7   7   6   7   0   7   3   7   6   1   6   2   6   6   9
to           3   8   8   8   8   8   8   8   0   8   8   8   8   1   4   8   5   8   4   7   8   9
not          1   2   2   4   3   1   2   4   0   5   1   2   6   2   4   3   6   2   2   4   4   9
prep         3   0   3   1   1   6   0   3   7   7   3   6   7   7   7   6   7   3   2   5   6   9
adverb       0   2   2   4   3   2   4   3   2   3   2   3   3   2   3   3   4   1   2   2   3   9
conj         3   1   3   2   2   0   3   2   2   3   3   4   3   3   4   4   4   3   2   4   4   9
call         0   2   3   4   2   1   4   1   2   4   4   5   2   2   3   5   3   3   2   2   1   9
owner        4   4   1   0   4   8   8   8   8   8   6   6   8   8   8   8   8   6   6   5   7   9
"""
_ROWS = [line.split() for line in _GRAMMAR.strip().splitlines()[1:]]
_ROLES = [row[0] for row in _ROWS]
_STEPS = {role: dict(zip(_ROLES, map(int, costs), strict=True)) for role, *costs in _ROWS}
_END = (Reading("pause", 0, ()),)
_CLITIC = re.compile(r"(?i)(?<=\w)(n't|'(?:s|m|re|ve|ll|d)\b|(?<=s)'$)")

_Path = tuple[float, dict[str, int], Words]  # its cost, the costs of the next step, and its words


def words_of(tokens: Sequence[Token], language: str) -> Words:
    """Labelled words for English. In other languages, the words as written, in lower case and with no tag."""
    if language == ENGLISH:
        return _cheapest(choices for token in tokens for choices in _pieces(token))
    return tuple(word for token in tokens if any(map(str.isalnum, word := spelling(token.form))))


def _cheapest(pieces: Iterable[tuple[Reading, ...]]) -> Words:
    """The Viterbi algorithm."""
    paths: list[_Path] = [(0, _STEPS["pause"], ())]
    for choices in (*pieces, _END):
        longer = []
        for role, cost, words in choices:
            least, best = 1e300, paths[0][2]
            for total, steps, earlier in paths:
                if total + steps[role] < least:
                    least, best = total + steps[role], earlier
            longer.append((least + cost, _STEPS[role], best + words))
        paths = longer
    return paths[0][2]


@lru_cache(maxsize=2**17)
def _pieces(token: Token) -> tuple[tuple[Reading, ...], ...]:
    """The readings of each word in a token: *doggy's* holds two. A given tag is the first word's."""
    form = token.form.replace("\u2019", "'")
    if spelling(form) in english.PHRASES:
        host, *clitics = english.CONTRACTIONS.get(spelling(form)) or spelling(form).split("_")
        return tuple(readings(word) for word in (host, *clitics))
    host, *clitics = english.CONTRACTIONS.get(form.lower()) or [*filter(None, _CLITIC.split(form))] or [""]
    return (readings(host, token.tag), *(readings("'s" if word == "'" else word.lower()) for word in clitics))
