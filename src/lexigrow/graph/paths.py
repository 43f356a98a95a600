"""Shortest paths between all pairs of words, by edge length and by hops."""

from typing import NamedTuple

import numpy as np

from lexigrow.arrays import Flags, Floats, Ints
from lexigrow.errors import ParameterError
from lexigrow.graph import kernels
from lexigrow.graph.network import Network

MAX_WORDS = 30_000  # measures over all pairs need memory that grows with the square of this
STEPS_PER_UNIT = 2.0**36  # edge lengths are whole numbers of steps, so that sums of them are exact


def check_size(words: int) -> None:
    """Refuse a network too large for measures over all pairs."""
    if words > MAX_WORDS:
        raise ParameterError(
            f"The network has {words:,} words, and at most {MAX_WORDS:,} can be measured. "
            "Use fewer utterances, or measure a subnetwork."
        )


class Paths(NamedTuple):
    """Weighted shortest paths: from node i to node j is ``matrix[places[i], places[j]]``."""

    matrix: Floats
    places: Ints


def distances(network: Network) -> Floats:
    """The matrix of weighted shortest paths in the order of the words, infinite between components."""
    matrix, places = shortest_paths(network)
    return matrix[np.ix_(places, places)]


def shortest_paths(network: Network) -> Paths:
    """The same distances as they are computed, without the time and memory to put them in order.

    An edge's length is max(0, 1 - similarity), rounded to a multiple of 2**-36 (about 1e-11). Sums are then
    exact, so paths of equal length tie, whatever the machine or the order of the words.
    """
    size = len(network)
    check_size(size)
    if np.any(network.similarities < -1 - 1e-9):
        raise ParameterError("A similarity is below -1. Scale the similarities to lie from -1 to 1.")
    edges = np.rint(np.maximum(0, 1 - network.similarities) * STEPS_PER_UNIT) / STEPS_PER_UNIT
    lengths = np.full((size, size), np.inf)
    lengths[network.sources, network.targets] = lengths[network.targets, network.sources] = edges
    np.fill_diagonal(lengths, 0)
    order, ends = np.arange(size), np.empty(size, np.uint32)
    kernels.eliminate(lengths, network.degrees.astype(np.int64), order, ends)
    kernels.reinstate(lengths, ends)
    return Paths(lengths, np.argsort(order))


def hop_counts(network: Network, sources: Flags | None = None) -> Ints:
    """Entry h counts the ordered pairs of words that are h hops apart; entry 0 pairs each word with itself.

    With `sources`, only pairs that start at a flagged word are counted.
    """
    size = len(network)
    check_size(size)
    starts = np.arange(size) if sources is None else np.flatnonzero(sources)
    offsets, neighbors, _ = network.adjacency
    counts = np.zeros(size, np.int64)
    masks = np.zeros((3, size), np.uint64)
    kernels.count_hops(offsets, neighbors, starts, masks, np.empty(size, np.int64), counts)
    return counts
