"""The files in a folder or an archive, one at a time. An archive is never unpacked to disk."""

import glob
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from lexigrow.errors import InputError
from lexigrow.files.text import read_bytes, read_stream, reading
from lexigrow.files.writing import PathLike

MAX_UNPACKED = 4 * 2**30  # bytes in one archive
MAX_MEMBERS = 200_000  # files in one archive

_TARS = (".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
_BROKEN = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)


@dataclass(frozen=True)
class Member:
    """One file. Call `read` before asking for the next: an archive is closed after its last member."""

    name: str  # its whole path; in an archive, corpus.zip/folder/file.cha
    read: Callable[[], bytes]  # unpacked, if the name ends in .gz

    @property
    def path(self) -> PurePosixPath:
        """The name without ``.gz``."""
        return PurePosixPath(re.sub(r"(?i)\.gz$", "", self.name.replace("\\", "/")))


def matches(pattern: PathLike) -> list[Path]:
    """The paths that a pattern such as ``Brown/*/*.cha`` stands for. An existing path stands for itself."""
    path = os.path.expanduser(pattern)  # noqa: PTH111 (pathlib's raises for an unknown user)
    if not path:
        raise InputError("A path is empty. Name a file or a folder.")
    if os.path.lexists(path) or not re.search(r"[*?[]", path):
        return [Path(path)]
    found = sorted(glob.glob(path, recursive=True), key=natural_order)  # noqa: PTH207 (may be absolute)
    if not found:
        raise InputError.at(pattern, None, "no file matches this pattern. Check the path.")
    return [Path(match) for match in found]


def is_archive(path: PathLike) -> bool:
    return os.fspath(path).lower().endswith((".zip", *_TARS))


def members(path: Path) -> Iterator[Member]:
    """A file itself, or the files of a folder or an archive, less hidden ones.

    Archives inside a folder are opened too. The order is by name, but a tar file's is its own.
    """
    if os.path.isdir(path):  # noqa: PTH112 (pathlib's raises for a name that is too long)
        for file in _files_under(path):
            yield from members(file)
    elif is_archive(path):
        with reading(path), path.open("rb") as stream, _unpacking(path):
            yield from (_zip_members if path.suffix.lower() == ".zip" else _tar_members)(path, stream)
    else:
        yield Member(str(path), partial(read_bytes, path, is_text=True))


def natural_order(name: str) -> list[str]:
    """A sort key that puts ``day2`` before ``day10``."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold()), name]


def _files_under(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        with reading(error.filename):
            raise error

    files, visited = [], set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        visited.add(Path(parent).resolve())  # so that a link to a folder above does not loop
        folders[:] = [f for f in sorted(folders) if _is_shown(f) and Path(parent, f).resolve() not in visited]
        files += [file for name in names if _is_shown(name) and (file := Path(parent, name)).is_file()]
    return sorted(files, key=lambda file: natural_order(file.as_posix()))


def _zip_members(path: Path, stream: IO[bytes]) -> Iterator[Member]:
    if stream.read(500).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        raise InputError.at(
            path,
            None,
            "this is a web page, such as a login page, and not a zip file. "
            "Log in to the site in a browser and download the archive again.",
        )
    with zipfile.ZipFile(stream) as archive:
        entries = archive.infolist()
        _check_totals(path, len(entries), sum(entry.file_size for entry in entries))
        if any(entry.flag_bits & 1 for entry in entries):
            raise InputError.at(path, None, "the archive has a password. Unpack it and name its folder.")
        for entry in sorted(entries, key=lambda entry: natural_order(entry.filename)):
            if not entry.is_dir() and _is_shown(entry.filename):
                yield _member(path, entry.filename, entry.file_size, partial(archive.open, entry))


def _tar_members(path: Path, stream: IO[bytes]) -> Iterator[Member]:
    total = 0
    with tarfile.open(fileobj=stream) as archive:
        for count, entry in enumerate(archive, 1):
            total += entry.size
            _check_totals(path, count, total)
            if entry.isfile() and _is_shown(entry.name):
                yield _member(path, entry.name, entry.size, partial(archive.extractfile, entry))
        while archive.fileobj and archive.fileobj.read(2**20):
            pass  # the checksum comes last, and tarfile stops short of it


def _member(archive: Path, inner: str, size: int, opened: Callable[[], IO[bytes] | None]) -> Member:
    name = f"{archive}/{inner}"

    def read() -> bytes:
        with _unpacking(name), opened() or io.BytesIO() as stream:
            return read_stream(name, stream, size, is_text=True)

    return Member(name, read)


def _check_totals(path: Path, count: int, size: int) -> None:
    if count > MAX_MEMBERS or size > MAX_UNPACKED:
        limit = f"{MAX_MEMBERS:,} files" if count > MAX_MEMBERS else f"{MAX_UNPACKED >> 20:,} MB unpacked"
        raise InputError.at(
            path,
            None,
            f"it holds more than the limit of {limit}. Unpack the part you need and name its folder.",
        )


def _is_shown(name: str) -> bool:
    """False for what operating systems and editors add: ``.DS_Store``, ``__MACOSX``, ``~$book.xlsx``."""
    return not re.search(r"(?:^|[/\\])(?:\.[^./\\]|__MACOSX|~\$)", name)


@contextmanager
def _unpacking(name: object) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except NotImplementedError:
        raise InputError.at(
            name, None, "it is packed by a method that Python lacks. Unpack it and name its folder."
        ) from None
    except _BROKEN:
        raise InputError.at(name, None, "this is not a whole archive. Download or pack it again.") from None
