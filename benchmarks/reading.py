"""Reading corpora, beside pylangacq and plain Python; and how well untagged English is tagged."""

import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import DATA, Row, seconds
from lexigrow.corpus.corpus import Corpus
from lexigrow.corpus.formats.main_tier import spoken_tokens
from lexigrow.corpus.formats.mor import mor_reader
from lexigrow.corpus.reading import read_corpus
from lexigrow.corpus.words.labels import label
from lexigrow.corpus.words.tagging import words_of

MANCHESTER = DATA / "childes/manchester-dev.zip"
HELD_OUT = ("nic", "ruth", "warr")  # the tagger was developed on joel, john and liz


def rows(size: str) -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        archive = Path(folder, "manchester.zip")
        _repack(archive, step=10 if size == "small" else 1, copies=8 if size == "large" else 1)
        repeats = 1 if size == "large" else 3
        yield Row(
            "Read CHAT with %mor",
            f"Manchester, {len(_ours(archive)):,} utterances by mothers",
            seconds(lambda: _ours(archive), repeats, warm=False),
            "pylangacq",
            seconds(lambda: _pylangacq(archive), repeats, warm=False),
        )
    pairs = DATA / "authors/data_lexicon.tgz"
    yield Row("Read given scenes", "the authors' archive, 120,836 pairs", seconds(lambda: read_corpus(pairs)))


def _ours(archive: Path) -> Corpus:
    """With nothing remembered of the words of an earlier call."""
    mor_reader.cache_clear()
    label.cache_clear()
    return read_corpus(archive, speakers="MOT")


def _pylangacq(archive: Path) -> list[list[str]]:
    """Its fastest way that loses no file: one at a time, unaligned, with stems cut from the raw tier."""
    import pylangacq

    stem = re.compile(r"\|([^-&~=|+ ]+)")
    utterances = []
    with zipfile.ZipFile(archive) as files:
        for name in files.namelist():
            chat = pylangacq.CHAT.from_strs(
                [files.read(name).decode()], strict=False, mor_tier=None, gra_tier=None
            )
            tiers = (each.tiers.get("%mor") for each in chat.utterances() if each.participant == "MOT")
            utterances += [stem.findall(tier) for tier in tiers if tier]
    return utterances


def _repack(archive: Path, step: int, copies: int) -> None:
    with zipfile.ZipFile(MANCHESTER) as source, zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as target:
        for name in sorted(name for name in source.namelist() if name.endswith(".cha"))[::step]:
            for copy in range(copies):
                target.writestr(f"{copy}/{name}", source.read(name))


def noun_accuracy(archive: Path = MANCHESTER, step: int = 1) -> tuple[float, float, int]:
    """Recall and precision of common-noun tokens against %mor, and their number, for the held-out mothers."""
    pair = re.compile(r"^\*MOT:(.*)\n%mor:(.*)", re.MULTILINE)
    true = found = agreed = 0
    with zipfile.ZipFile(archive) as files:
        names = sorted(name for name in files.namelist() if name.endswith(".cha"))
        for name in [name for name in names if Path(name).parent.name in HELD_OUT][::step]:
            for main, mor in pair.findall(files.read(name).decode().replace("\n\t", " ")):
                gold, ours = (
                    Counter(word for word in words if word.endswith(":N"))
                    for words in (mor_reader("eng").words(mor), words_of(spoken_tokens(main), "eng"))
                )
                true, found, agreed = (
                    true + gold.total(),
                    found + ours.total(),
                    agreed + (gold & ours).total(),
                )
    return agreed / true, agreed / found, true


if __name__ == "__main__":
    print("Recall {:.1%} and precision {:.1%}, of {:,} noun tokens.".format(*noun_accuracy()))
