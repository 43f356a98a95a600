"""Where a network's words are drawn, and which of its edges.

All the edges of a semantic network make a hairball, so both follow each word's strongest few.
"""

import numpy as np

from lexigrow.arrays import Floats, Ints
from lexigrow.graph.network import Network
from lexigrow.plot import kernels
from lexigrow.streams import stream

ASPECT = 1.4  # width over height
_NEIGHBORS = 16  # that pull on each word
_SAMPLE = 192  # words that push on all others in one round, which keeps a round linear in the words
_ROUNDS = 500
_GRAVITY = 0.05  # keeps words without neighbours from drifting off


def strongest_neighbors(network: Network, count: int) -> tuple[Ints, Floats]:
    """Each word's `count` most similar neighbours and their similarities, best first. -1 pads a short row."""
    shape = len(network), count
    neighbors, strengths = np.full(shape, -1, np.int32), np.full(shape, -np.inf)
    kernels.keep_strongest(network.sources, network.targets, network.similarities, neighbors, strengths)
    return neighbors, strengths


def strongest_edges(network: Network, count: int) -> Ints:
    """The edges that are among the `count` strongest of either end, as edges x 2."""
    neighbors = strongest_neighbors(network, count)[0]
    nodes, ranks = np.nonzero(neighbors >= 0)
    return np.unique(np.sort(np.column_stack([nodes, neighbors[nodes, ranks]])), axis=0)


def positions(network: Network) -> Floats:
    """A place for each word, as words x 2 within 0 to `ASPECT` and 0 to 1. Strongly linked words lie close.

    This is t-SNE (van der Maaten and Hinton 2008) on the strongest edges, with overlaps then pushed apart.
    """
    size = len(network)
    if size < 2:
        return np.tile([ASPECT / 2, 0.5], (size, 1))
    random = stream(0, "layout")
    points = _filling_the_frame(_embedded(network, random))
    # Few words are spread more evenly, which leaves room to label them all.
    gap = np.clip(2.3 * size**-0.16, 0.68, 1.05) / np.sqrt(size)
    points += random.normal(0, gap / 8, points.shape)  # or words in a row could part only along it
    for _ in range(60):
        shift = np.zeros_like(points)
        kernels.separate(points, np.argsort(points[0], kind="stable"), gap, shift)
        points += 0.6 * shift
    return _filling_the_frame(points).T.astype(np.float64)


def _embedded(network: Network, random: np.random.Generator) -> kernels.Points:
    size = len(network)
    neighbors = strongest_neighbors(network, _NEIGHBORS)[0]
    sources, ranks = np.nonzero(neighbors >= 0)
    targets = neighbors[sources, ranks]
    by_rank = 1 / (ranks + 3)  # so that the scale of the similarities does not matter
    weights = (by_rank / np.bincount(sources, by_rank)[sources] / 2).astype(np.float32)
    mass = (0.5 + np.bincount(targets, weights, size)).astype(np.float32)

    points = random.normal(0, 0.01, (2, size)).astype(np.float32)
    speed, order = np.zeros_like(points), random.permutation(size)
    for turn, done in enumerate(np.linspace(0, 1, _ROUNDS, endpoint=False).tolist()):
        pull, push, closeness = np.zeros_like(points), np.zeros_like(points), np.zeros(size, np.float32)
        kernels.attract(points, sources, targets, weights, pull)
        others = order.take(np.arange(min(size, _SAMPLE)) + turn * _SAMPLE, mode="wrap")
        kernels.repel(points, others, push, closeness)
        exaggeration = 1 + 7 * max(0, 1 - done / 0.6) ** 2  # large groups form first, then their detail
        inward = _GRAVITY * points / (1 + points.std() ** 1.5)
        force = exaggeration * pull + push / closeness.mean() - inward
        speed = 0.85 * speed + force / mass * (min(1, 3 * (1 - done)) * 1.5 / exaggeration)
        points += speed
        points -= points.mean(axis=1, keepdims=True)
    return points


def _filling_the_frame(points: kernels.Points) -> kernels.Points:
    points = points - points.min(axis=1, keepdims=True)
    spans = np.maximum(points.max(axis=1, keepdims=True), 1e-12)
    return (points / spans * [[ASPECT], [1]]).astype(np.float32)
