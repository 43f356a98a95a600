"""Figures of finished results. Each draws on the matplotlib axes `ax`, or on new ones, and returns them."""

from importlib import import_module
from typing import Any

# Each name is imported on first use, so that a report waits only for the figures that it shows.
_MODULES = {
    "learning_curves": "learning",
    "acquisition_curves": "learning",
    "network": "networks",
    "degree_distribution": "networks",
    "irt_profile": "foraging",
    "list_scores": "foraging",
    "model_comparison": "foraging",
    "strategy_comparison": "studies",
    "parameter_curves": "studies",
    "heat_map": "studies",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
