"""Learn word meanings, grow a semantic network from them, and search it with random walks."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lexigrow.version import __version__

if TYPE_CHECKING:
    from lexigrow import fluency as fluency
    from lexigrow import plot as plot

# Each name is imported on first use, so that a command waits only for the libraries that it needs.
_MODULES = {
    "LexigrowError": "errors",
    "Corpus": "corpus.corpus",
    "read_corpus": "corpus.reading",
    "synthetic_corpus": "corpus.synthetic.generator",
    "Lexicon": "lexicon.lexicon",
    "build_lexicon": "lexicon.building",
    "read_lexicon": "lexicon.reading",
    "Scenes": "lexicon.pairs",
    "make_scenes": "lexicon.scenes",
    "Network": "graph.network",
    "Learning": "learning.parameters",
    "Learner": "learning.learner",
    "train_beagle": "learning.beagle",
    "Clustering": "clustering.parameters",
    "Growth": "growth.parameters",
    "Step": "growth.custom",
    "Model": "model.model",
    "evaluate": "evaluation.network",
    "run": "experiments.running",
    "export": "experiments.exporting",
    "sweep": "experiments.sweeping",
    "emnlp2014": "experiments.emnlp2014",
    "cogsci2016": "experiments.cogsci2016",
    "write_report": "report.writing",
}
__all__ = ["__version__", "fluency", "plot", *_MODULES]


def __getattr__(name: str) -> Any:
    if name in ("fluency", "plot"):
        return import_module(f"lexigrow.{name}")
    if name not in _MODULES:
        raise AttributeError(f"module 'lexigrow' has no attribute {name!r}")
    return getattr(import_module(f"lexigrow.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
