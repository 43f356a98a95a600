"""`Model`: a child who learns meanings, clusters them and grows a network, one utterance at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from lexigrow.arrays import State
from lexigrow.checks import check_count
from lexigrow.clustering.clusterer import Clusterer
from lexigrow.clustering.clusters import Clusters
from lexigrow.clustering.parameters import Clustering
from lexigrow.errors import LexigrowError, ParameterError
from lexigrow.files.writing import PathLike
from lexigrow.graph.network import Network
from lexigrow.growth.grower import Comparisons, Grower
from lexigrow.growth.kernels import Heard
from lexigrow.growth.parameters import Growth, Strategy
from lexigrow.growth.similarities import Similarities
from lexigrow.learning.learner import Learner
from lexigrow.learning.meanings import Meanings
from lexigrow.learning.parameters import Learning
from lexigrow.lexicon.lexicon import Lexicon
from lexigrow.lexicon.pairs import Pair, Scenes, as_scenes
from lexigrow.model.archive import damaged, read_archive, write_archive
from lexigrow.model.interrupts import deferred_interrupt

MODEL_FILE = "model.lexigrow"  # its name in a run's folder
MAX_NODES = 20_000  # their dot products take 3.2 GB
_BATCH_WORDS = 1024  # few enough for their meanings and cosines to stay in the processor's cache


class Model:
    """Word learning, clustering and network growth together.

    The same pairs and seed give the same model to the last bit, however they are split between calls and
    whether or not the model is saved and loaded on the way.

    >>> model = Model(growth=Growth(strategy="all"))
    >>> model.learn_one(["dog:N"], {"animal", "furry", "barks"})
    >>> model.learn_one(["cat:N"], {"animal", "furry", "purrs"})
    >>> [word for word, similarity in model.network.neighbors("dog")]
    ['cat:N']

    Attributes
    ----------
    lexicon
        Gold meanings to save with the model, for scoring it later. Learning never reads them.
    provenance
        JSON values to save with the model. `run` records its settings and input digests here.
    """

    def __init__(
        self,
        *,
        learning: Learning | None = None,
        clustering: Clustering | None = None,
        growth: Growth | None = None,
        seed: int = 0,
        lexicon: Lexicon | None = None,
    ) -> None:
        self.learning, self.clustering = learning or Learning(), clustering or Clustering()
        self.growth, self.seed, self.lexicon = growth or Growth(), seed, lexicon
        self.provenance: dict[str, Any] = {}
        self._learner = Learner(self.learning)
        self._clusterer = Clusterer(self.clustering, seed)
        self._grower = Grower(self.growth, seed)
        self._similarities: Similarities | None = Similarities()
        self._network: Network | None = None
        self._in_step = True  # whether all three parts have heard the same utterances

    def learn_one(self, words: Sequence[str], features: Iterable[str]) -> None:
        """Learn from one utterance and the features in view. Words tagged ``:N`` become nodes."""
        self.learn_many([(words, features)])

    def learn_many(self, scenes: Scenes | Iterable[Pair]) -> None:
        """Learn from each pair in turn. After Ctrl-C the model is whole, as of `utterances` pairs."""
        self._learn(as_scenes(scenes), [self._grower])

    def checkpoints(
        self, scenes: Scenes | Iterable[Pair], every: int = 1000, *, at: Iterable[int] | None = None
    ) -> Iterator["Model"]:
        """Learn from `scenes`, and yield this model after each `every` pairs, or else `at` these counts.

        The last checkpoint is always the end.
        """
        check_count("every", every, 1)
        scenes = as_scenes(scenes)
        stops = {0, len(scenes), *(range(0, len(scenes), every) if at is None else at)}
        for stop in stops:
            check_count("A checkpoint", stop, 0, len(scenes))
        self._make_room(scenes)
        for start, stop in pairwise(sorted(stops)):
            self.learn_many(scenes[start:stop])
            yield self

    def grow_variants(
        self, scenes: Scenes, variants: Iterable[tuple[Growth, int]]
    ) -> dict[tuple[Growth, int], Callable[[], tuple[Network, Comparisons]]]:
        """Learn `scenes` in a new model, and grow a network for each ``(growth, seed)`` as it does.

        Meanings and clusters do not depend on the network, so one pass serves any number of them.
        Each is given as a function, so that they need not all be in memory at once.
        """
        if self.utterances:
            raise ParameterError("Variants grow from the first utterance. Use a new Model.")
        growers = {variant: Grower(*variant) for variant in variants} | {
            (self.growth, self.seed): self._grower
        }
        similarities = self._learn(scenes, list(growers.values()))

        def result(grower: Grower) -> tuple[Network, Comparisons]:
            return grower.network(self._learner.nodes, similarities), grower.comparisons

        return {variant: partial(result, grower) for variant, grower in growers.items()}

    @property
    def utterances(self) -> int:
        """How many utterance-scene pairs have been learned from."""
        return self._learner.utterances

    @property
    def synthetic(self) -> bool:
        """Whether a run has recorded that the model heard the built-in corpus."""
        return any(corpus["synthetic"] for corpus in self.provenance.get("corpora", []))

    @property
    def meanings(self) -> Meanings:
        """The meanings as they are now. Later learning changes neither them nor an earlier `network`."""
        return self._learner.meanings

    @property
    def clusters(self) -> Clusters:
        self._check_in_step()
        return self._clusterer.clusters(self._learner.nodes)

    @property
    def network(self) -> Network:
        self._check_in_step()
        if self._network is None:
            self._network = self._grower.network(self._learner.nodes, self._current_similarities())
        return self._network

    @property
    def comparisons(self) -> Comparisons:
        return self._grower.comparisons

    def compact(self) -> None:
        """Free the table of dot products, the bulk of a large model. Further learning rebuilds it."""
        self._network, self._similarities = self.network, None

    def save(self, path: PathLike) -> None:
        """Write the model to one file. If that fails, any earlier file at `path` is left whole."""
        network = self.network
        parts = {
            "model": {
                "learning": asdict(self.learning),
                "clustering": asdict(self.clustering),
                "growth": vars(self.growth) | {"strategy": self.growth.strategy_name},
                "own_strategy": callable(self.growth.strategy),
                "seed": self.seed,
                "provenance": self.provenance,
            },
            "learner": self._learner.state(),
            "clusterer": self._clusterer.state(len(network)),
            "grower": self._grower.state(),
            "network": {name: getattr(network, name) for name in ("sources", "targets", "similarities")},
        }
        write_archive(path, parts if self.lexicon is None else parts | {"lexicon": self.lexicon.state()})

    @classmethod
    def load(cls, path: PathLike, *, strategy: Strategy | None = None) -> "Model":
        """Read a saved model, or the one in a run's folder.

        A file holds no code, so to go on with a strategy of your own, pass it again.
        """
        parts = read_archive(Path(path, MODEL_FILE) if Path(path).is_dir() else path)
        try:
            return cls._from_parts(parts, strategy)
        except (LookupError, TypeError) as error:
            raise damaged(path, error) from error

    @classmethod
    def _from_parts(cls, parts: dict[str, State], strategy: Strategy | None) -> "Model":
        saved, growth = parts["model"], parts["model"]["growth"]
        if saved["own_strategy"]:
            growth["strategy"] = strategy or _AbsentStrategy(growth["strategy"])
        elif strategy is not None:
            raise ParameterError(f"The model was grown by {growth['strategy']}. Load it without a strategy.")
        model = cls(
            learning=Learning(**saved["learning"]),
            clustering=Clustering(**saved["clustering"]),
            growth=Growth(**growth),
            seed=saved["seed"],
            lexicon=Lexicon.from_state(parts["lexicon"]) if "lexicon" in parts else None,
        )
        model.provenance = saved["provenance"]
        model._learner.restore(parts["learner"])
        model._clusterer.restore(parts["clusterer"])
        model._network, model._similarities = Network(model._learner.nodes, **parts["network"]), None
        model._grower.restore(parts["grower"], model._network)
        return model

    def __repr__(self) -> str:
        return f"<Model: {', '.join(f'{value} {name}' for name, value in self._facts().items())}>"

    def _repr_html_(self) -> str:
        rows = "".join(
            f"<tr><th>{name}</th><td>{escape(value)}</td></tr>" for name, value in self._facts().items()
        )
        return f"<table><caption>lexigrow model</caption>{rows}</table>"

    def _facts(self) -> dict[str, str]:
        return {
            "utterances": f"{self.utterances:,}",
            "words": f"{len(self._learner.words):,}",
            "nodes": f"{len(self._learner.nodes):,}",
            "clusters": f"{len(self._clusterer):,}",
            "growth": self.growth.strategy_name,
        }

    def _learn(self, scenes: Scenes, growers: list[Grower]) -> Similarities:
        self._check_in_step()
        if isinstance(self.growth.strategy, _AbsentStrategy):
            self.growth.strategy()
        learner, similarities = self._learner, self._make_room(scenes)
        self._network, self._in_step = None, False
        with deferred_interrupt() as interrupted:
            for tokens in learner.hear(scenes, _BATCH_WORDS):
                if len(tokens.heard):
                    nodes, features = learner.nodes, len(learner.features)
                    cosines = similarities.update(tokens, len(nodes), features)
                    assigned = self._clusterer.assign(tokens, len(nodes))
                    heard = Heard(tokens.heard["node"].copy(), cosines, tokens.strongest, *assigned)
                    for grower in growers:
                        grower.grow(heard, nodes, features)
                if interrupted:
                    break
            self._in_step = True
        return similarities

    def _make_room(self, scenes: Scenes) -> Similarities:
        heard = np.zeros(len(scenes.words), bool)
        heard[scenes.utterances.values] = True
        candidates = (heard & scenes.is_node).nonzero()[0].tolist()
        nodes = len(self._learner.nodes) + sum(
            scenes.words[word] not in self._learner.words for word in candidates
        )
        if nodes > MAX_NODES:
            raise ParameterError(
                f"The network would have {nodes:,} nodes, and the limit is {MAX_NODES:,}. "
                "Use fewer utterances, or a Learner, which grows no network."
            )
        similarities = self._current_similarities()
        similarities.reserve(nodes)
        return similarities

    def _current_similarities(self) -> Similarities:
        """The table of dot products, which is not saved: a loaded model rebuilds it when it learns again."""
        if self._similarities is None:
            self._similarities = Similarities.of(self._learner)
        return self._similarities

    def _check_in_step(self) -> None:
        if not self._in_step:
            raise LexigrowError(
                "An error stopped this model inside an utterance. Start again, or load a saved one."
            )


class _AbsentStrategy:
    """Stands for a user's function in a model loaded without it."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __call__(self, step: object = None) -> NoReturn:
        raise ParameterError(
            f"This model was grown by your own strategy, {self.__name__}. To go on learning, give it again: "
            f"--strategy FILE.py:{self.__name__}, or Model.load(path, strategy={self.__name__})."
        )
