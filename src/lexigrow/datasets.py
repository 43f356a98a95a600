"""Other people's data sets: where they are kept, and fetching them. ``datasets.toml`` lists them."""

import os
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath
from typing import BinaryIO

import platformdirs

from lexigrow.errors import InputError, ParameterError, did_you_mean
from lexigrow.files.text import digest
from lexigrow.files.writing import replacing
from lexigrow.progress import Advance, step


@dataclass(frozen=True)
class DataSet:
    """One file that can be downloaded."""

    name: str  # its path in the data folder
    url: str
    sha256: str
    size: int  # bytes
    about: str
    terms: str
    citation: str

    @property
    def path(self) -> Path:
        return data_folder() / self.name

    @property
    def state(self) -> str:
        """``absent``, ``present``, or ``differs`` if the file there is not the published one."""
        if not self.path.is_file():
            return "absent"
        return "present" if digest(self.path) == self.sha256 else "differs"

    @property
    def notice(self) -> str:
        """What a user should read before the download."""
        return (
            f"Fetching {self.name}: {self.about}\n"
            f"  Source: {self.url}\n  Terms:  {self.terms}\n  Cite:   {self.citation}"
        )


def data_folder() -> Path:
    """``LEXIGROW_DATA``, else a folder in the user's cache."""
    named = os.environ.get("LEXIGROW_DATA")
    return Path(named).expanduser() if named else platformdirs.user_cache_path("lexigrow") / "data"


@cache
def catalogue() -> tuple[DataSet, ...]:
    """Every data set that can be downloaded."""
    sources = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["sources"]
    return tuple(
        DataSet(name, **file, about=source["about"], terms=source["terms"], citation=source["citation"])
        for source in sources
        for name, file in source["files"].items()
    )


def select(name: str) -> list[DataSet]:
    """The data sets that `name` means: ``fluency/hills2012.csv``, ``hills2012`` or all of ``fluency``."""
    known: dict[str, list[DataSet]] = {}
    for dataset in catalogue():
        path = PurePosixPath(dataset.name.lower())
        for spelling in (str(path), path.name, path.stem, str(path.parent)):
            known.setdefault(spelling, []).append(dataset)
    typed = name.lower().replace("\\", "/").rstrip("/")
    if typed not in known:
        raise ParameterError(
            f"There is no data set {name!r}.{did_you_mean(typed, known)} `lexigrow data list` shows them all."
        )
    return known[typed]


def find(name: str) -> Path | None:
    """The path of a data set if a file is there. Nothing is fetched."""
    path = _one(name).path
    return path if path.is_file() else None


def locate(name: str, announce: Callable[[str], object] | None = None, *, overwrite: bool = False) -> Path:
    """The path of a data set, which is fetched if it is absent.

    `announce` is first given the source, terms and citation. A file that is there but is not the published
    one is refused, or with `overwrite` replaced.
    """
    dataset = _one(name)
    state = dataset.state
    if state == "differs" and not overwrite:
        raise InputError.at(
            dataset.path,
            None,
            "this is not the published file (its checksum differs). "
            f"Move it away, or run `lexigrow data get {dataset.name} --overwrite`.",
        )
    if state != "present":
        if announce:
            announce(dataset.notice)
        _fetch(dataset)
    return dataset.path


def _one(name: str) -> DataSet:
    first, *others = chosen = select(name)
    if others:
        raise ParameterError(f"{name!r} is a folder. Name one of {', '.join(each.name for each in chosen)}.")
    return first


def _fetch(dataset: DataSet) -> None:
    import pooch

    with replacing(dataset.path) as draft:
        with draft.open("wb") as file, step(f"Fetching {dataset.name}", dataset.size) as advance:
            try:
                pooch.HTTPDownloader(chunk_size=1 << 16)(dataset.url, _Receiver(dataset, file, advance), None)
            except OSError as error:
                if error.errno:  # the disk's fault, which `replacing` reports; HTTP errors have no number
                    raise
                response = getattr(error, "response", None)
                cause = (
                    "no connection, or a broken one" if response is None else f"HTTP {response.status_code}"
                )
                raise _failure(dataset, cause) from error
        if digest(draft) != dataset.sha256:
            raise _failure(dataset, "what arrived is not the published file")


@dataclass
class _Receiver:
    """The file that a download is written to, which reports progress and takes no more than is due."""

    dataset: DataSet
    file: BinaryIO
    advance: Advance

    def write(self, chunk: bytes) -> None:
        if not self.file.tell() and chunk.lstrip().lower().startswith((b"<!doctype", b"<html")):
            raise _failure(self.dataset, "a web page arrived in its place, perhaps the network's login page")
        if self.file.tell() + len(chunk) > self.dataset.size:
            raise _failure(self.dataset, "what arrived is larger than the published file")
        self.advance(self.file.write(chunk))

    def flush(self) -> None:
        self.file.flush()


def _failure(dataset: DataSet, cause: str) -> InputError:
    return InputError(
        f"{dataset.name} could not be fetched ({cause}). Try again, or download {dataset.url} yourself and "
        f"save it as {dataset.path}, or set LEXIGROW_DATA to a folder that holds {dataset.name}."
    )
