"""Semantic fluency: simulate it with random walks, score people's lists, and fit walks to them."""

from importlib import import_module
from typing import Any

# Each name is imported on first use, so that a command waits only for the libraries that it needs.
_MODULES = {
    "Scheme": "schemes",
    "read_scheme": "schemes",
    "HUMAN_PROFILES": "profiles",
    "Profile": "profiles",
    "open_source": "sources",
    "Walks": "walks",
    "MissingCueError": "simulation",
    "Simulation": "simulation",
    "simulate": "simulation",
    "Lists": "lists",
    "read_lists": "lists",
    "read_spelling": "cleaning",
    "Scores": "scoring",
    "score": "scoring",
    "CensoredWalk": "likelihood",
    "Fit": "fitting",
    "Fitting": "fitting",
    "fit": "fitting",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
