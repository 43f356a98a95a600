"""How long steps tell a listener, such as the command line, how far they are. Silent by default."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

Advance = Callable[[int], None]
Listener = Callable[[str, int | None], AbstractContextManager[Advance]]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def step(label: str, total: int | None = None) -> AbstractContextManager[Advance]:
    """Announce a step: ``with step("Reading", len(files)) as advance: ... advance(1)``."""
    listener = _listener.get()
    return listener(label, total) if listener else nullcontext(lambda done: None)


@contextmanager
def reported_to(listener: Listener | None) -> Iterator[None]:
    """Send the steps taken inside this block to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
