"""Files as bytes and as text. Every reader starts here, so all share the same messages and limits."""

import gzip
import hashlib
import io
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, cast

from lexigrow.errors import InputError, ParameterError, did_you_mean
from lexigrow.files.writing import PathLike

MAX_BYTES = 2**30  # of one file, unpacked
MAX_LINE = 1_000_000  # characters

_CHUNK = 4 * MAX_LINE + 1  # more bytes than any line within the limit has
_LONG_LINE = f"the line is longer than the limit of {MAX_LINE:,} characters. Break it into shorter lines."


@dataclass(frozen=True)
class TextFile:
    """A file's name, for messages, and its text: NFC, with ``\\n`` line ends and no byte-order mark."""

    name: str
    text: str = field(repr=False)


def read_text(path: PathLike, encoding: str = "utf-8") -> TextFile:
    """The text of a file, which is unpacked if its name ends in ``.gz``."""
    return decode(str(path), read_bytes(path, is_text=True), encoding)


def decode(name: str, content: bytes, encoding: str = "utf-8") -> TextFile:
    """The text in `content`, which came from the file or archive member called `name`."""
    remedy = "Save it as UTF-8 text, or name its encoding, as in --encoding cp1252 or --encoding utf-16."
    try:
        text = content.decode(encoding)
    except LookupError:
        raise ParameterError(
            f"--encoding is {encoding!r}. Give the name of an encoding, such as utf-8, cp1252 or utf-16."
        ) from None
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError.at(name, line, f"this is not {encoding} text. {remedy}") from None
    if "\0" in text:  # UTF-16 without a byte-order mark, or not text at all, can still decode
        raise InputError.at(name, None, f"this is not {encoding} text. {remedy}")
    text = text.replace("\ufeff", "")  # files joined end to end have a mark at each seam
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    _check_line_lengths(name, text)
    return TextFile(name, unicodedata.normalize("NFC", text))


def read_bytes(path: PathLike, *, is_text: bool = False) -> bytes:
    """The content of a file, which is unpacked if its name ends in ``.gz``."""
    with reading(path), Path(path).open("rb") as stream:
        return read_stream(str(path), stream, Path(path).stat().st_size, is_text=is_text)


def read_stream(name: str, stream: IO[bytes], size: int, *, is_text: bool) -> bytes:
    """The content of an open file of `size` bytes. One past a limit is refused before it fills the memory."""
    check_size(name, size)
    if name.lower().endswith(".gz"):
        stream = cast(IO[bytes], gzip.GzipFile(fileobj=io.BytesIO(stream.read())))
        check_size(name, stream.seek(MAX_BYTES + 1))  # seeking unpacks it, and keeps nothing
        stream.seek(0)
    chunks: list[bytes] = []
    while chunk := stream.read(_CHUNK):
        if is_text and len(chunk) == _CHUNK and b"\n" not in chunk and b"\r" not in chunk:
            raise InputError.at(name, sum(earlier.count(b"\n") for earlier in chunks) + 1, _LONG_LINE)
        chunks.append(chunk)
    return b"".join(chunks)


def digest(path: PathLike) -> str:
    """The SHA-256 of a file as it is on disk, in hexadecimal."""
    with reading(path), Path(path).open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def check_size(name: object, size: int) -> None:
    """Refuse a file that holds, or unpacks to, `size` bytes if that is past the limit."""
    if size > MAX_BYTES:
        raise InputError.at(
            name,
            None,
            f"it holds more than the limit of {MAX_BYTES >> 20:,} MB. Split it into smaller files.",
        )


@contextmanager
def reading(path: PathLike) -> Iterator[None]:
    """Turn a failure to read `path` inside this block into an `InputError`."""
    file = Path(path)
    try:
        yield
    except FileNotFoundError:
        hint = did_you_mean(file.name, (sibling.name for sibling in file.parent.glob("*")))
        raise InputError.at(path, None, f"there is no such file.{hint or ' Check the path.'}") from None
    except IsADirectoryError:
        raise InputError.at(path, None, "this is a folder. Name a file inside it.") from None
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError.at(path, None, "this is not a whole gzip file. Download or pack it again.") from None
    except OSError as error:
        raise InputError.at(
            path, None, f"it cannot be read ({error.strerror or error}). Check the path and its permissions."
        ) from None


def _check_line_lengths(name: str, text: str) -> None:
    start = 0
    while len(text) - start > MAX_LINE:
        end = text.rfind("\n", start, start + MAX_LINE + 1)
        if end < 0:
            raise InputError.at(name, text.count("\n", 0, start) + 1, _LONG_LINE)
        start = end + 1
