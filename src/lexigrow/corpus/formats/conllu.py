"""CoNLL-U, with the comments on speaker, child and age that UD-CHILDES adds."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePath

from lexigrow.corpus.ages import parse_age, rounded
from lexigrow.corpus.corpus import ENGLISH
from lexigrow.corpus.speakers import Speaker
from lexigrow.corpus.transcript import DAMAGED, Request, Transcript, tagging_note
from lexigrow.corpus.words import english
from lexigrow.corpus.words.labels import SILENT, Words, label, lemmatise, tag_for
from lexigrow.corpus.words.languages import guess_language, language_code
from lexigrow.corpus.words.tagging import Token, words_of
from lexigrow.files.text import TextFile
from lexigrow.vocabulary import NOUN

REPEATS = "sentences that repeat one of another UD-CHILDES file"

_Sentence = tuple[dict[str, str], list[list[str]]]  # its comments, and the cells of its words


def read_conllu(file: TextFile, request: Request) -> Iterator[Transcript]:
    """A transcript for each child and age: UD-CHILDES shuffles its sentences."""
    forms = (" ".join(row[1] for row in rows if len(row) > 1) for _, rows in _sentences(file.text))
    usual_language = request.language or guess_language(forms)
    transcripts: dict[tuple[str, str, float | None, str], Transcript] = {}
    for comments, rows in _sentences(file.text):
        study = comments.get("corpus_name", "")
        language = language_code(comments.get("language", "")) or usual_language
        child = comments.get("child_name") or _child_in(file.name, study)
        age = _age(
            comments.get("child_age") or comments.get("speaker_age", "")
        )  # the child's, whoever speaks
        if (key := (language, child, age, study)) not in transcripts:
            transcripts[key] = Transcript(file.name, *key)
        transcript = transcripts[key]
        speaker = Speaker.of(
            comments.get("speaker_code", comments.get("speaker", "")), comments.get("speaker_role", "")
        )
        if _is_repeat(comments, request.seen):
            transcript.skipped[REPEATS] += 1
        elif speaker not in request.speakers:
            transcript.left_out[speaker] += 1
        elif any(len(row) < 4 or not row[0].isdecimal() for row in rows):
            transcript.skipped[DAMAGED] += 1
        elif all(row[3] == "_" for row in rows):
            words = words_of([Token(row[1].lower()) for row in rows], language)
            transcript.add(speaker, words, tagging_note(language))
        else:
            transcript.add(speaker, [word for row in rows for word in _words(*row[1:4], language)])
    yield from transcripts.values()


def _sentences(text: str) -> Iterator[_Sentence]:
    comments: dict[str, str] = {}
    rows: list[list[str]] = []
    for line in map(str.strip, text.split("\n")):
        if rows and (not line or line.startswith(("#", "1\t", "1-"))):
            yield comments, rows
            comments, rows = {}, []
        if line.startswith("#"):
            name, _, value = line[1:].partition("=")
            comments[name.strip().lower()] = value.strip()
        elif line and not re.match(r"\d+[-.]\d", line):  # a contraction, whose parts follow, or an empty node
            rows.append(line.split("\t" if "\t" in line else None, 4))
    if rows:
        yield comments, rows


@lru_cache(maxsize=2**17)
def _words(form: str, lemma: str, part_of_speech: str, language: str) -> Words:
    tag = "OTH" if part_of_speech.upper() == "PART" else tag_for(part_of_speech)
    if form in english.UNHEARD:
        return ()
    if language != ENGLISH:
        return label(form if lemma == "_" else lemma, tag, language)
    if part_of_speech.upper() == "PART":
        lemma = form if lemma == "_" else lemma
        tag = {"to": "INF", "'s": SILENT, "s": SILENT}.get(lemma.lower().replace("\u2019", "'"), tag)
    if tag in ("PRON", "DET") and form.lower() in english.PRONOUN_FORMS:  # UD's lemma of "us" is "we"
        lemma = form
    elif (tag, lemma) == ("PRON", "we") and form.lower() != "we":  # let's
        lemma = "us"
    is_unreduced = lemma == "_" or (tag == NOUN and lemma.lower() == form.lower())  # UD keeps "glasses"
    return label(lemmatise(form, tag) if is_unreduced else lemma, tag)


def _is_repeat(comments: dict[str, str], seen: set[tuple[str, str]]) -> bool:
    """The treebank's splits repeat sentences of the children's files, and give their numbers there."""
    number = comments.get("original_sent_id") or comments.get("sent_id")
    if not number or "childes_toks" not in comments:
        return False
    before = len(seen)
    seen.add((comments.get("corpus_name", ""), number))
    return len(seen) == before


def _child_in(name: str, study: str) -> str:
    """UD-CHILDES names its files as in ``Eve_Brown_eud_gold.conllu``."""
    child, found, _ = PurePath(name).name.partition(f"_{study}")
    return child if study and found else ""


def _age(text: str) -> float | None:
    return rounded(float(text)) if re.fullmatch(r"\d+(\.\d*)?", text) else parse_age(text)
