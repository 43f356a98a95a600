"""`Clusterer`: puts each node token in a cluster as it is heard."""

from typing import NamedTuple

import numpy as np

from lexigrow.arrays import Floats, Ints, State, with_room
from lexigrow.clustering import kernels
from lexigrow.clustering.clusters import Clusters
from lexigrow.clustering.parameters import Clustering
from lexigrow.errors import ParameterError
from lexigrow.learning.tokens import Tokens
from lexigrow.streams import stream
from lexigrow.vocabulary import Vocabulary

MAX_CLUSTERS = 2_000


class Assignments(NamedTuple):
    choices: Ints  # each token's cluster
    posteriors: Floats  # tokens x clusters, before the token was added


class Clusterer:
    """Anderson and Matessa's rational model of categorisation, over the features seen so far."""

    def __init__(self, parameters: Clustering, seed: int = 0) -> None:
        self.parameters = parameters
        self._random = stream(seed, "clustering")
        self._model = np.zeros(1, kernels.CLUSTERER)
        for name in vars(parameters).keys() & set(kernels.CLUSTERER.names or ()):
            self._model[name] = getattr(parameters, name)
        self._model["textbook"] = parameters.density == "textbook"
        self._clusters = np.zeros(16, kernels.CLUSTER)
        self._means, self._spreads = np.zeros((16, 0)), np.zeros((16, 0))
        self._counts = np.zeros((0, 0), np.int64)
        self._latest = np.zeros(0, np.int64)

    def __len__(self) -> int:
        return int(self._model["clusters"][0])

    def assign(self, tokens: Tokens, nodes: int) -> Assignments:
        """Add `tokens`, of which there is at least one, to their clusters."""
        count, features = len(tokens.heard), int(tokens.heard["features_seen"][-1])
        draws = self._random.random(count if self.parameters.assignment == "sampled" else 0)
        choices, posteriors = np.empty(count, np.int64), np.zeros((count, len(self._clusters)))
        done = 0
        while done < count:
            if len(self) > MAX_CLUSTERS:
                raise ParameterError(
                    f"The tokens have formed over {MAX_CLUSTERS:,} clusters, which is the limit. "
                    "Lower the clustering's concentration or raise its prior_deviation."
                )
            self._clusters = with_room(self._clusters, len(self) + 2)
            rows = len(self._clusters)
            self._means, self._spreads = (with_room(a, rows, features) for a in (self._means, self._spreads))
            posteriors = with_room(posteriors, count, rows)
            done += kernels.assign(
                self._model, self._clusters, self._means, self._spreads,
                tokens.heard[done:], tokens.cells, tokens.strongest[done:], draws[done:],
                choices[done:], posteriors[done:],
            )  # fmt: skip
        self._counts, self._latest = with_room(self._counts, len(self), nodes), with_room(self._latest, nodes)
        for node, choice in zip(tokens.heard["node"].tolist(), choices.tolist(), strict=True):
            self._counts[choice, node] += 1
            self._latest[node] = choice
        return Assignments(choices, posteriors)

    def clusters(self, nodes: Vocabulary) -> Clusters:
        counts = self._counts[: len(self), : len(nodes)]
        return Clusters(Vocabulary(nodes), counts.copy(), self._latest[: len(nodes)].copy())

    def state(self, nodes: int) -> State:
        rows, features = len(self) + 1, int(self._model["features"][0])
        return {
            "random": self._random.bit_generator.state,
            "means": self._means[:rows, :features],
            "spreads": self._spreads[:rows, :features],
            "counts": self._counts[: len(self), :nodes],
            "latest": self._latest[:nodes],
            **{name: self._clusters[name][:rows] for name in kernels.CLUSTER.names or ()},
        }

    def restore(self, state: State) -> None:
        self._random.bit_generator.state = state["random"]
        self._means, self._spreads = state["means"], state["spreads"]
        self._counts, self._latest = state["counts"], state["latest"]
        self._model["clusters"], self._model["features"] = len(self._counts), self._means.shape[1]
        self._clusters = np.zeros(len(self._means), kernels.CLUSTER)
        for name in kernels.CLUSTER.names or ():
            self._clusters[name] = state[name]
