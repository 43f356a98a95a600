"""Tables of utterances, as childes-db exports them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from lexigrow.corpus.ages import DAYS_A_MONTH, parse_age, rounded
from lexigrow.corpus.corpus import ENGLISH
from lexigrow.corpus.formats.lines import names_in, uncapitalised, written_tokens
from lexigrow.corpus.speakers import Speaker
from lexigrow.corpus.transcript import Request, Transcript, tagging_note
from lexigrow.corpus.words import english
from lexigrow.corpus.words.labels import Words, label, tag_for
from lexigrow.corpus.words.languages import guess_language, language_code
from lexigrow.corpus.words.tagging import Token, words_of
from lexigrow.files.text import TextFile
from lexigrow.files.writing import PathLike

if TYPE_CHECKING:
    from lexigrow.files.tables import Table

COLUMNS = {
    "gloss": ("gloss", "utterance", "sentence", "text"),
    "stem": (),
    "part_of_speech": ("part_of_speech", "pos"),
    "speaker_code": ("speaker_code", "speaker"),
    "speaker_role": ("speaker_role", "role"),
    "target_child_name": ("target_child_name", "child_name", "child"),
    "target_child_id": (),
    "target_child_age": ("target_child_age", "child_age", "age"),
    "corpus_name": ("corpus_name", "corpus_id"),
    "transcript_id": (),
    "utterance_order": (),
    "token_order": (),
    "language": (),
}
OLDEST_IN_MONTHS = 240  # the database holds days and childesr gives months, under the same heading
IN_DAYS = f"tables whose ages were taken as days, since some are above {OLDEST_IN_MONTHS}"


def read_export(source: TextFile | PathLike, request: Request) -> Iterator[Transcript]:
    """A transcript for each of the table's, in the order of ``utterance_order``."""
    from lexigrow.files.tables import read_table  # polars is slow to import

    table = read_table(source, COLUMNS, required=["gloss"], encoding=request.encoding)
    if table.header is None and table.width > 1:
        raise table.error(0, "the table has no header. Head the column of utterances with gloss.")
    if "token_order" in table:
        raise table.error(0, "this is a table of tokens. Export utterances instead, with get_utterances().")
    glosses, stems, tags = (_cells(table, name, "") for name in ("gloss", "stem", "part_of_speech"))
    speakers = list(map(Speaker.of, _cells(table, "speaker_code"), _cells(table, "speaker_role")))
    chosen = {speaker for speaker in set(speakers) if speaker in request.speakers}
    ages, in_days = _ages(table)
    stated = _cells(table, "language")
    unstated = "" if all(stated) else request.language or guess_language(glosses)
    codes = {name: language_code(name) or unstated for name in set(stated)}
    children = map(_either, _cells(table, "target_child_name"), _cells(table, "target_child_id"))
    keys = list(
        zip(
            map(codes.__getitem__, stated),
            children,
            ages,
            _cells(table, "corpus_name"),
            _cells(table, "transcript_id"),
            strict=True,
        )
    )
    transcripts = {key: Transcript(table.name, *key[:4]) for key in dict.fromkeys(keys)}
    tokens = [written_tokens(gloss) for gloss in glosses]
    names = names_in(tokens)
    for row in _order(table):
        transcript, speaker = transcripts[keys[row]], speakers[row]
        if speaker in chosen:
            forms = [form for form in uncapitalised(tokens[row], names) if form not in english.UNHEARD]
            transcript.add(
                speaker, *_words(forms, stems[row].split(), tags[row].split(), transcript.language)
            )
        else:
            transcript.left_out[speaker] += 1
    for first in list(transcripts.values())[:1]:
        first.skipped.update(table.skipped)
        first.notes[IN_DAYS] = in_days
    yield from transcripts.values()


def _words(
    forms: list[str], stems: list[str], parts_of_speech: list[str], language: str
) -> tuple[Words, str]:
    """The stems lack clitics, compounds and suffixes, so English lemmas come from the gloss and its tags."""
    tags = [tag_for(name) for name in parts_of_speech if name != "NA"]
    if language != ENGLISH and tags and len(stems) == len(tags):
        return tuple(word for pair in zip(stems, tags, strict=True) for word in label(*pair, language)), ""
    if len(tags) == sum("+" not in form for form in forms) < len(forms):
        given = iter(tags)
        tags = ["" if "+" in form else next(given) for form in forms]
    if len(tags) != len(forms):
        return words_of([Token(form) for form in forms], language), tagging_note(language)
    # MOR calls a possessive such as baby's an adjective.
    tokens = [
        Token(form, "" if tag == "ADJ" and "'" in form else tag)
        for form, tag in zip(forms, tags, strict=True)
    ]
    return words_of(tokens, language), ""


def _cells(table: "Table", column: str, missing: str = "NA") -> list[str]:
    if column not in table:
        return [""] * len(table)
    return ["" if cell == missing else cell for cell in table.texts(column)]


def _either(name: str, number: str) -> str:
    return name or number


def _ages(table: "Table") -> tuple[list[float | None], bool]:
    """Each row's age in months, and whether the table gave them in days."""
    cells = _cells(table, "target_child_age")
    if not any(cells) or any(";" in cell for cell in cells):
        return [parse_age(cell) for cell in cells], False
    numbers = table.numbers("target_child_age", missing=True)
    in_days = bool((numbers > OLDEST_IN_MONTHS).any())
    return [rounded(age) for age in (numbers / DAYS_A_MONTH if in_days else numbers).tolist()], in_days


def _order(table: "Table") -> list[int]:
    if "utterance_order" not in table or "transcript_id" not in table:
        return list(range(len(table)))
    return np.argsort(table.numbers("utterance_order", missing=True), kind="stable").tolist()
