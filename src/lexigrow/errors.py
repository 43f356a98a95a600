"""The errors that a user can put right. Every message ends with its remedy."""

import difflib
from collections.abc import Iterable


class LexigrowError(Exception):
    """A mistake in what lexigrow was given. The command prints it and exits with 2."""


class InputError(LexigrowError, ValueError):
    """A file that is missing, malformed or past a limit."""

    @classmethod
    def at(cls, file: object, line: int | None, message: str) -> "InputError":
        """The error for one place, such as ``lists.csv, line 7: ...``."""
        return cls(f"{file}: {message}" if line is None else f"{file}, line {line}: {message}")


class OutputError(LexigrowError):
    """A result that cannot be written, or that would replace an earlier one."""


class ParameterError(LexigrowError, ValueError):
    """A parameter outside its range."""


class UnknownWordError(LexigrowError, KeyError):
    """A look-up of a word that is not there."""

    __str__ = Exception.__str__  # KeyError would put the message in quotes


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """A sentence naming the closest known spellings, with a leading space; empty if none is close."""
    close = difflib.get_close_matches(typed, list(known), n=3, cutoff=0.7)
    return f" Did you mean {' or '.join(close)}?" if close else ""
