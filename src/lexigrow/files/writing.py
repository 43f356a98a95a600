"""Writing results so that an earlier one is never lost."""

import json
import math
import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from lexigrow.errors import OutputError

PathLike = str | os.PathLike[str]


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """A temporary path to write to, which takes the place of `path` once it is whole and on disk."""
    target = Path(path)
    draft = target.with_name(f".{uuid.uuid4().hex[:8]}-{target.name}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    except OSError as error:
        raise OutputError(
            f"{target}: cannot be written ({error.strerror or error}). "
            "Free some space or choose another place."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def refuse_existing(paths: Iterable[Path], overwrite: bool) -> None:
    """Stop, before any work is done, if results cannot go to `paths` or would replace earlier ones."""
    for path in paths:
        folder = next(parent for parent in path.absolute().parents if parent.exists())
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            raise OutputError(f"{folder} is not a folder that can be written to. Choose another place.")
        if path.exists() and not overwrite:
            raise OutputError(f"{path} already exists. Choose another place, or pass --overwrite.")


def to_json(value: Any, indent: int | None = 2) -> str:
    """Valid JSON, with ``null`` for what is undefined."""
    return json.dumps(_plain(value), indent=indent, ensure_ascii=False, allow_nan=False)


def write_text(path: PathLike, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):  # NumPy's arrays and scalars
        return _plain(value.tolist())
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return str(value) if isinstance(value, Path) else value
