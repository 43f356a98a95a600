"""Plain text, lines of ``word:TAG``, and lists of tokens."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from lexigrow.corpus.corpus import ENGLISH
from lexigrow.corpus.speakers import USUAL_ROLES, Speaker
from lexigrow.corpus.transcript import Request, Transcript, tagging_note
from lexigrow.corpus.words import english
from lexigrow.corpus.words.labels import TAGS, Words, label, lemmatise, spelling, tag_for
from lexigrow.corpus.words.languages import guess_language
from lexigrow.corpus.words.readings import is_common_word
from lexigrow.corpus.words.tagging import Token, words_of
from lexigrow.files.text import TextFile

COMMENTS = "comment lines"

_LETTER = r"[\w\u0300-\u1cff]"  # \w alone lacks the vowel signs of many scripts
_TOKEN = re.compile(rf"{_LETTER}+(?:(?:[-+'\u2019]|(?<=\d)[.,:]){_LETTER}+)*|[,;:]")
_SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bMs)(?<!\bDr)(?<!\bMrs)(?<!\bSt)[.?!][\"'\u201d\u2019)]?\s")
_TAGGED = re.compile(r"(\S+):([A-Za-z]+\$?)")
_ROLES = "|".join(
    [*USUAL_ROLES.values(), "Child", "Adult", "Parent", "Teacher", "Grandmother", "Grandfather"]
)
_SPEAKER = re.compile(rf"(?:([A-Z][A-Z0-9]{{2}})|((?i:{_ROLES}))):\s")


def read_lines(file: TextFile, request: Request) -> Iterator[Transcript]:
    """A line is an utterance, or several if it holds sentences. It may start with a speaker, as ``MOT:``."""
    lines = [line.strip() for line in file.text.split("\n")]
    spoken = [line for line in lines if line and not line.startswith("#")]
    transcript = Transcript(file.name, request.language or guess_language(spoken))
    transcript.skipped[COMMENTS] = sum(line.startswith("#") for line in lines)
    utterances = []
    for line in spoken:
        prefix = _SPEAKER.match(line)
        speaker = Speaker.of(*prefix.groups("")) if prefix else Speaker.of()
        text = line[prefix.end() :] if prefix else line
        if _is_tagged(text.split()):
            utterances.append((speaker, text.split()))
        else:
            sentences = filter(None, map(_TOKEN.findall, _SENTENCE_END.split(text)))
            utterances += [(speaker, tokens) for tokens in sentences] or [(speaker, [])]
    yield _filled(transcript, utterances, request)


def read_tokens(utterances: Sequence[Sequence[str]], request: Request) -> Transcript:
    """Lists of tokens, tagged or not."""
    transcript = Transcript("tokens", request.language or guess_language(map(" ".join, utterances)))
    return _filled(transcript, [(Speaker.of(), tokens) for tokens in utterances], request)


def written_tokens(text: str) -> list[str]:
    """The words and commas of a sentence."""
    return _TOKEN.findall(text)


def names_in(utterances: Iterable[Sequence[str]]) -> set[str]:
    """The words that have a capital where no sentence starts, and never lack one."""
    later = {token for tokens in utterances for token in tokens[1:]}
    return {host for token in later if (host := _host(token)).istitle() and host.lower() not in later}


def uncapitalised(tokens: Sequence[str], names: set[str]) -> list[str]:
    """`tokens` with capitals on names alone, and none for starting a sentence or for shouting."""
    return [
        token.lower() if (token.isupper() or place == 0) and not _is_name(token, names) else token
        for place, token in enumerate(tokens)
    ]


def _is_name(token: str, names: set[str]) -> bool:
    host = _host(token)
    return host in names or (host.istitle() and not is_common_word(token.lower().replace("\u2019", "'")))


def _host(token: str) -> str:
    return token.replace("\u2019", "'").partition("'")[0]


def _filled(
    transcript: Transcript, utterances: Sequence[tuple[Speaker, Sequence[str]]], request: Request
) -> Transcript:
    language = transcript.language
    names = names_in(tokens for _, tokens in utterances)
    chosen = {speaker for speaker in {speaker for speaker, _ in utterances} if speaker in request.speakers}
    for speaker, tokens in utterances:
        if speaker not in chosen:
            transcript.left_out[speaker] += 1
        elif _is_tagged(tokens):
            transcript.add(speaker, [word for token in tokens for word in _tagged_words(token, language)])
        else:
            heard = [Token(form) for form in uncapitalised(tokens, names) if form not in english.UNHEARD]
            transcript.add(speaker, words_of(heard, language), tagging_note(language))
    return transcript


def _is_tagged(tokens: Sequence[str]) -> bool:
    """Whether at least half of the words have tags, so that a stray ``time:now`` is not taken for one."""
    tagged = sum(1 for token in tokens if ":" in token and _TAGGED.fullmatch(token))
    return tagged > 0 and 2 * tagged >= sum(any(map(str.isalnum, token)) for token in tokens)


@lru_cache(maxsize=2**17)
def _tagged_words(token: str, language: str) -> Words:
    """With one of our tags, or an unknown one, a word is taken at its word. Other schemes are converted."""
    tagged = _TAGGED.fullmatch(token)
    if not tagged:
        return words_of([Token(token)], language)
    form, written = tagged[1], tagged[2].upper()
    tag = tag_for(written, unknown=written)
    if written in TAGS or tag == written:
        return (f"{spelling(form)}:{written}",) if spelling(form) else ()
    return label(lemmatise(form, tag) if language == ENGLISH else form, tag, language)
