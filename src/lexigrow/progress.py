"""How long steps tell a listener, such as the command line, how far they are. Silent by default."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

Advance = Callable[[int], None]


class Listener:
    """Hears of progress, and does nothing with it."""

    def step(self, label: str, total: int | None) -> AbstractContextManager[Advance]:
        return nullcontext(lambda done: None)

    def note(self, text: str) -> None:
        pass


_SILENT = Listener()
_listener = ContextVar("listener", default=_SILENT)


def step(label: str, total: int | None = None) -> AbstractContextManager[Advance]:
    """Announce a step: ``with step("Reading", len(files)) as advance: ... advance(1)``."""
    return _listener.get().step(label, total)


def note(text: str) -> None:
    """Say something that the user should know while waiting."""
    _listener.get().note(text)


@contextmanager
def reported_to(listener: Listener) -> Iterator[None]:
    """Send the progress made inside this block to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
