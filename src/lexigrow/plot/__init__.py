"""Figures of finished results. Each draws on the matplotlib axes `ax`, or on new ones, and returns them."""

from lexigrow.plot.foraging import irt_profile, list_scores, model_comparison
from lexigrow.plot.learning import acquisition_curves, learning_curves
from lexigrow.plot.networks import degree_distribution, network
from lexigrow.plot.studies import heat_map, parameter_curves, strategy_comparison

__all__ = [
    "acquisition_curves",
    "degree_distribution",
    "heat_map",
    "irt_profile",
    "learning_curves",
    "list_scores",
    "model_comparison",
    "network",
    "parameter_curves",
    "strategy_comparison",
]
