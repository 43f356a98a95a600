"""Make the WordNet index that lexigrow ships: ``python scripts/build_wordnet_index.py wordnet-3.0.zip``.

The zip holds WordNet 3.0's database files, as described in its manual pages wndb(5) and senseidx(5).
The index keeps their facts and drops the glosses. `lexigrow.wordnet.index` describes its arrays.
"""

import sys
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

FOLDER = Path(__file__).parents[1] / "src" / "lexigrow" / "wordnet"
FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
KEY_TYPES = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}  # 5 is a satellite adjective

Address = tuple[str, str]  # part of speech, and byte offset in its data file


class Synset(NamedTuple):
    category: int
    members: list[str]
    pointers: list[tuple[str, Address, str]]  # symbol, target, and which members it joins

    def targets(self, *symbols: str) -> list[Address]:
        return [target for symbol, target, _ in self.pointers if symbol in symbols]

    def usages(self, lemma: str) -> list[Address]:
        """The usage domains, such as slang, of the whole synset or of this member."""
        applies = {0, *(n for n, member in enumerate(self.members, 1) if member.lower() == lemma)}
        return [to for symbol, to, ends in self.pointers if symbol == ";u" and int(ends[:2], 16) in applies]


def read_files(archive: Path) -> dict[str, str]:
    with zipfile.ZipFile(archive) as files:
        return {Path(name).name: files.read(name).decode() for name in files.namelist()}


def records(text: str) -> Iterator[list[str]]:
    """The fields of each line; the licence at the top of a file is indented."""
    return (line.partition("|")[0].split() for line in text.splitlines() if not line.startswith(" "))


def read_synsets(files: dict[str, str]) -> dict[Address, Synset]:
    synsets = {}
    for pos, name in FILES.items():
        for offset, category, _, size, *rest in records(files[f"data.{name}"]):
            end = 2 * int(size, 16)
            members = [member.partition("(")[0] for member in rest[:end:2]]
            starts = range(end + 1, end + 1 + 4 * int(rest[end]), 4)
            pointers = [(rest[i], (rest[i + 2], rest[i + 1]), rest[i + 3]) for i in starts]
            synsets[pos, offset] = Synset(int(category), members, pointers)
    return synsets


def text(lines: Iterable[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def ragged(name: str, rows: Iterable[list[int]]) -> dict[str, np.ndarray]:
    listed = list(rows)
    values = np.array([value for row in listed for value in row], "<i4")
    return {name: values, f"{name}_lengths": np.array([len(row) for row in listed], np.uint8)}


def build(files: dict[str, str]) -> dict[str, np.ndarray]:
    synsets = read_synsets(files)
    number = {address: n for n, address in enumerate(synsets)}
    lemmas = {
        (fields[0], pos): [(pos, offset) for offset in fields[-int(fields[2]) :]]
        for pos, name in FILES.items()
        for fields in records(files[f"index.{name}"])
    }
    lemma_number = {key: n for n, key in enumerate(lemmas)}
    uses = [(lemma, address) for (lemma, _), addresses in lemmas.items() for address in addresses]

    counts, lex_ids = dict.fromkeys(uses, 0), {}
    for key, offset, _, count in records(files["index.sense"]):
        lemma, _, place = key.partition("%")
        use = lemma, (KEY_TYPES[place[0]], offset)
        counts[use] += int(count)
        lex_ids[use] = int(place.split(":")[2])

    return {
        "categories": text(fields[1] for fields in records(files["lexnames"])),
        "lemmas": text(f"{lemma}.{pos}" for lemma, pos in lemmas),
        "irregular": text(
            " ".join([f"{form}.{pos}", *bases])
            for pos, name in FILES.items()
            for form, *bases in records(files[f"{name}.exc"])
        ),
        **ragged("senses", ([number[address] for address in row] for row in lemmas.values())),
        "count": np.array([counts[use] for use in uses], "<u2"),
        "lex_id": np.array([lex_ids[use] for use in uses], np.uint8),
        "capitalised": np.array([lemma not in synsets[address].members for lemma, address in uses]),
        **ragged("usages", ([number[to] for to in synsets[at].usages(lemma)] for lemma, at in uses)),
        "category": np.array([synset.category for synset in synsets.values()], np.uint8),
        "instance": np.array([bool(synset.targets("@i")) for synset in synsets.values()]),
        **ragged("hypernyms", ([number[to] for to in s.targets("@", "@i")] for s in synsets.values())),
        **ragged(
            "members",
            (
                list(dict.fromkeys(lemma_number[member.lower(), pos] for member in synset.members))
                for (pos, _), synset in synsets.items()
            ),
        ),
    }


if __name__ == "__main__":
    database = read_files(Path(sys.argv[1]))
    np.savez_compressed(FOLDER / "wordnet-3.0.npz", **build(database))
    (FOLDER / "LICENSE").write_text(database["LICENSE"], encoding="utf-8", newline="\n")
