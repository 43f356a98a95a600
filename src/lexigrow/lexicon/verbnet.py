"""The predicates that VerbNet gives to verbs, such as ``motion`` and ``cause``."""

import hashlib
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from lexigrow.errors import InputError
from lexigrow.files.text import check_size, read_bytes, reading
from lexigrow.files.writing import PathLike
from lexigrow.wordnet.index import Sense, wordnet

_REMEDY = "Give VerbNet's folder of class files, or a zip of it."


@dataclass(frozen=True)
class VerbNet:
    """Predicates by sense key (``eat%2:34:00``) and by lemma (``eat``), with a digest of the class files."""

    predicates: dict[str, set[str]]
    digest: str

    def of(self, lemma: str, sense: Sense | None) -> set[str]:
        """The predicates of the classes that list this sense of the verb, else of all that list the verb."""
        for use in wordnet().uses(lemma, "v"):
            key = f"{lemma}%2:{wordnet().categories.index(use.sense.category):02}:{use.lex_id:02}"
            if use.sense is sense and key in self.predicates:
                return self.predicates[key]
        return self.predicates.get(lemma, set())


def read_verbnet(path: PathLike) -> VerbNet:
    """Read VerbNet 3's XML files from a folder or a zip."""
    predicates: defaultdict[str, set[str]] = defaultdict(set)
    digest = hashlib.sha256()
    for name, content in _class_files(Path(path)):
        digest.update(content)
        try:
            root = ElementTree.fromstring(content)
        except ElementTree.ParseError as error:
            raise InputError.at(
                name, error.position[0], "this is not whole XML. Download it again."
            ) from None
        for member, names in _members(root, set()):
            keys = (key.strip("?").removesuffix("::") for key in member.get("wn", "").split())
            for key in (member.get("name", ""), *keys):
                predicates[key] |= names
    if not predicates:
        raise InputError.at(path, None, f"it holds no VerbNet classes. {_REMEDY}")
    return VerbNet(dict(predicates), digest.hexdigest())


def _members(
    group: ElementTree.Element, inherited: set[str]
) -> Iterator[tuple[ElementTree.Element, set[str]]]:
    """The verbs of a class and its subclasses, which inherit its predicates."""
    names = inherited | {found.get("value", "") for found in group.iterfind("FRAMES//PRED")}
    for member in group.iterfind("MEMBERS/MEMBER"):
        yield member, names
    for subclass in group.iterfind("SUBCLASSES/VNSUBCLASS"):
        yield from _members(subclass, names)


def _class_files(path: Path) -> Iterator[tuple[str, bytes]]:
    if path.is_dir():
        for file in sorted(filter(_is_class, path.rglob("*")), key=Path.as_posix):
            yield str(file), read_bytes(file)
        return
    with reading(path):
        try:
            with zipfile.ZipFile(path) as archive:
                check_size(path, sum(member.file_size for member in archive.infolist()))
                for name in sorted(name for name in archive.namelist() if _is_class(Path(name))):
                    yield f"{path}/{name}", archive.read(name)
        except (zipfile.BadZipFile, zlib.error, RuntimeError):  # the last, for a zip with a password
            raise InputError.at(path, None, f"this is not a zip that can be read. {_REMEDY}") from None


def _is_class(file: Path) -> bool:
    return file.suffix.lower() == ".xml" and not file.name.startswith(".")
