"""Equations 3-12 as the paper writes them, from each cluster's sums."""

import numpy as np
from scipy.special import gammaln, softmax

from lexigrow.clustering.clusterer import Clusterer
from lexigrow.clustering.parameters import Clustering
from lexigrow.learning.learner import Learner


class PlainClusterer:
    def __init__(self, features, parameters=None):
        self.parameters = parameters or Clustering()
        self.sizes = np.zeros(1)  # the last row is the new cluster
        self.sums, self.squares = np.zeros((2, 1, features))

    def posterior(self, x, seen):
        p, n = self.parameters, self.sizes[:, None]
        sums, squares = self.sums[:, seen], self.squares[:, seen]
        mean = sums / np.maximum(n, 1)
        lam, a = p.mean_confidence + n, p.variance_confidence + n
        mu = (p.mean_confidence * p.prior_mean + sums) / lam
        shift = p.mean_confidence * n / lam * (p.prior_mean - mean) ** 2
        variance = (p.variance_confidence * p.prior_deviation**2 + (squares - sums * mean) + shift) / a
        scale = np.sqrt(variance * (1 + 1 / lam))
        peak = gammaln((a + 1) / 2) - gammaln(a / 2) - np.log(a * np.pi) / 2
        density = peak - (a + 1) / 2 * np.log1p(((x - mu) / scale) ** 2 / a)
        if p.density == "textbook":
            density -= np.log(scale)
        return softmax(np.log(np.where(self.sizes, self.sizes, p.concentration)) + density.sum(axis=1))

    def add(self, cluster, x, seen):
        if cluster == len(self.sizes) - 1:
            self.sizes = np.append(self.sizes, 0)
            self.sums, self.squares = (np.pad(table, [(0, 1), (0, 0)]) for table in (self.sums, self.squares))
        self.sizes[cluster] += 1
        self.sums[cluster, seen] += x
        self.squares[cluster, seen] += x**2


def assignments(scenes, parameters):
    """What lexigrow does with each node token: its cluster and its posterior."""
    learner, clusterer = Learner(), Clusterer(parameters)
    batches = (tokens for tokens in learner.hear(scenes, batch_words=100) if len(tokens.heard))
    return [
        row for tokens in batches for row in zip(*clusterer.assign(tokens, len(learner.nodes)), strict=True)
    ]
