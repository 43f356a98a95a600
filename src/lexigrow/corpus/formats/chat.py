"""CHAT, the format of CHILDES. An utterance's words come from ``%mor``, or else from its main tier."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path

from lexigrow.corpus.ages import parse_age
from lexigrow.corpus.formats.main_tier import spoken_tokens
from lexigrow.corpus.formats.mor import DamagedTierError, mor_reader
from lexigrow.corpus.speakers import Speaker
from lexigrow.corpus.transcript import DAMAGED, Request, Transcript, tagging_note
from lexigrow.corpus.words.languages import guess_language, language_code
from lexigrow.corpus.words.tagging import heard
from lexigrow.files.text import TextFile

REREAD = "utterances read from the main tier, because their %mor is damaged"

_INDENT = re.compile(r"\n[ \t]+(?=([*%@])?)")
_HEADER = re.compile(r"\n@(id|participants|languages?) *:(.*)", re.IGNORECASE)
# Each line that is no header or dependent tier: its speaker (none if it is damaged), its text and its %mor.
_UTTERANCE = re.compile(
    r"\n(?![%@\n])(?:\*([^\s:]++) *+:|(?=.))(.*+)(?:(?:\n++[%@].*+)*?\n++%[xu]?(?:mor|MOR) *+:(.*+))?"
)
_PRECODE = re.compile(r"\[- (\w+)\]")


@dataclass
class _Header:
    speakers: dict[str, Speaker]  # by code
    language: str = ""
    child: str = ""
    age: float | None = None
    study: str = ""


def read_chat(file: TextFile, request: Request) -> Iterator[Transcript]:
    """A transcript for each language of each ``@Begin`` in the file."""
    text = _INDENT.sub(
        lambda indent: "\n" if indent[1] else " ", f"\n{file.text}"
    )  # an indent continues a tier
    for session in text.split("\n@Begin"):
        start = session.find("\n*")
        if start >= 0:
            yield from _read_session(file.name, _header(session[:start]), session[start:], request)


def _read_session(name: str, header: _Header, body: str, request: Request) -> list[Transcript]:
    def transcript_in(language: str) -> Transcript:
        folder = str(Path(name).absolute().parent)
        new = Transcript(name, language, header.child, header.age, header.study, folder)
        return by_language.setdefault(language, new)

    utterances = _UTTERANCE.findall(body)
    by_language: dict[str, Transcript] = {}
    usual = transcript_in(
        header.language or request.language or guess_language(main for _, main, _ in utterances)
    )
    chosen = {}
    for code, count in Counter(map(itemgetter(0), utterances)).items():
        speaker = header.speakers.get(code.upper()) or Speaker.of(code)
        if not code:
            usual.skipped[DAMAGED] += count
        elif speaker in request.speakers:
            chosen[code] = speaker
        else:
            usual.left_out[speaker] += count
    for code, main, mor in utterances:
        if code not in chosen:
            continue
        precode = _PRECODE.search(main) if "[- " in main else None
        transcript = transcript_in(language_code(precode[1])) if precode else usual
        try:
            words, note = mor_reader(transcript.language).words(mor), ""
        except DamagedTierError:
            words, note = (), REREAD
        if words:
            transcript.add(chosen[code], words)
        else:
            _add_main_tier(transcript, chosen[code], main, note)
    return list(by_language.values())


def _add_main_tier(transcript: Transcript, speaker: Speaker, main: str, note: str) -> None:
    try:
        words = heard(spoken_tokens(main), transcript.language)
    except DamagedTierError:
        transcript.skipped[DAMAGED] += 1
    else:
        transcript.add(speaker, words, note or tagging_note(transcript.language))


def _header(text: str) -> _Header:
    header, names = _Header({}), {}
    lines = [(kind.lower(), value.strip()) for kind, value in _HEADER.findall(text)]
    for kind, value in sorted(lines, reverse=True, key=lambda line: line[0]):  # @ID last: it says the most
        if kind == "participants":
            for code, *rest in filter(None, map(str.split, value.split(","))):
                header.speakers[code.upper()] = Speaker.of(code, "".join(rest[-1:]))
                names[code.upper()] = " ".join(rest[:-1])
        elif kind == "id":
            language, study, code, age, _, _, _, role = (value.split("|") + [""] * 8)[:8]
            code = code.strip().upper()
            role = role.strip() or header.speakers.get(code, Speaker()).role
            header.speakers[code] = Speaker.of(code, role, parse_age(age))
            header.language = header.language or language_code(language)
            header.study = study.strip()
        else:
            header.language = language_code(value)
    targets = [speaker for speaker in header.speakers.values() if speaker.role.casefold() == "target_child"]
    if child := next(iter(targets), header.speakers.get("CHI")):
        name = names.get(child.code, "")
        header.child, header.age = "" if name.upper() in ("CHI", "CHILD") else name, child.age
    return header
