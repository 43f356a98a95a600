"""Which language a file is in, so that other languages are never looked up in English WordNet."""

import re
from collections.abc import Iterable
from itertools import islice

from lexigrow.corpus.corpus import ENGLISH
from lexigrow.corpus.words.english import UNHEARD, table
from lexigrow.corpus.words.readings import CLOSED
from lexigrow.wordnet.index import wordnet

UNDETERMINED = "und"  # ISO 639's code; here, a text that does not look like English

_SAMPLE = 500  # words
_CODES = table(
    """en=eng english=eng es=spa spanish=spa fr=fra french=fra de=deu german=deu nl=nld dutch=nld it=ita
    italian=ita pt=por portuguese=por zh=zho chinese=zho ja=jpn japanese=jpn ru=rus russian=rus he=heb
    hebrew=heb"""
)


def language_code(name: str) -> str:
    """``eng`` for ``en``, ``English`` or ``en-GB``; of a list such as ``spa, eng``, the first."""
    first = re.split(r"[^a-z]", name.strip().lower(), maxsplit=1)[0]
    return _CODES.get(first, first)


def guess_language(texts: Iterable[str]) -> str:
    """English, unless under half of the first words are English. A mere handful counts as English."""
    found = (word for text in texts for word in re.findall(r"(?<![\w:'\u2019&])[^\W\d_]+", text[:5000]))
    words = [word.lower() for word in islice(found, _SAMPLE) if word not in UNHEARD]
    return ENGLISH if len(words) < 8 or 2 * sum(map(_is_english, words)) >= len(words) else UNDETERMINED


def _is_english(word: str) -> bool:
    """WordNet holds most strings of two or three letters as abbreviations, so short words must be in use."""
    return word in CLOSED or any(
        len(base) > 3 or (len(base) == 3 and wordnet().frequency(base, pos))
        for pos in "nvar"
        for base in wordnet().base_forms(word, pos)
    )
