"""Shortest paths between all pairs of words, by edge length and by hops."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexigrow.arrays import Bits, Floats, Ints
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


def neighborhoods(network: Network) -> Bits:
    """A matrix of bits, 64 to an item, whose row for each word marks it and its neighbours."""
    size = len(network)
    check_size(size)
    near = np.zeros((size, -(-size // 64)), np.uint64)
    kernels.mark_neighbors(network.adjacency.offsets, network.adjacency.neighbors, near)
    return near


def within_hops(network: Network) -> Iterator[Ints]:
    """For 1, 2, ... hops, how many others each word reaches, until a further hop would add none.

    Each hop is taken only when asked for, so a median needs no search to the far ends of the network.
    """
    offsets, neighbors, _ = network.adjacency
    near, reached, before = neighborhoods(network), network.degrees, 0
    while (total := int(reached.sum())) > before:
        yield reached
        before, wider, reached = total, near.copy(), np.empty(len(network), np.int64)
        kernels.widen(offsets, neighbors, near, wider, reached)
        near = wider
