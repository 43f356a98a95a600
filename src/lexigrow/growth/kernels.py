"""Algorithm 1: for each token, check its neighbours, then compare it with what the strategy proposes."""

from typing import NamedTuple

import numpy as np

from lexigrow.arrays import Floats, Ints
from lexigrow.growth import strategy_kernels as strategies
from lexigrow.growth.edge_kernels import Web, allowance, begin_step, compare
from lexigrow.growth.spreading_kernels import Index, spread
from lexigrow.growth.strategy_kernels import Memory
from lexigrow.jit import helper, kernel

SOURCES = (
    "all",
    "random",
    "context",
    "clusters",
    "best-cluster",
    "degree",
    "frequency",
    "neighbors",
    "spreading",
)
ALL, RANDOM, CONTEXT, CLUSTERS, BEST_CLUSTER, DEGREE, FREQUENCY, NEIGHBORS, SPREADING = range(len(SOURCES))


class Heard(NamedTuple):
    """All that growth needs to know of a stretch of node tokens, whatever the strategy. A row a token."""

    nodes: Ints
    cosines: Floats  # with each node
    strongest: Ints  # features
    clusters: Ints
    posteriors: Floats  # of each cluster


@kernel
def grow(
    web: Web, memory: Memory, index: Index, heard: Heard, sources: Ints, random: np.random.Generator
) -> None:
    """Take a step for each token, with its allowance shared equally between `sources` of candidates."""
    scratch = np.empty(len(web.nodes) + heard.strongest.shape[1], np.int64)
    for token in range(len(heard.nodes)):
        cosines, cluster = heard.cosines[token], heard.clusters[token]
        begin_step(web, heard.nodes[token], cosines)
        nodes, left = web.ledgers[0].nodes, allowance(web)
        for turn in range(len(sources)):
            source, quota = sources[turn], left // (len(sources) - turn)
            left -= quota
            if source == ALL:
                for other in range(nodes):
                    compare(web, other, cosines)
            elif source == RANDOM:
                strategies.from_pool(web, memory.shuffled[:nodes], quota, cosines, random)
            elif source == CONTEXT:
                strategies.from_context(web, memory, quota, cosines)
            elif source == CLUSTERS:
                strategies.from_clusters(web, memory, quota, heard.posteriors[token], cosines, random)
            elif source == BEST_CLUSTER:
                strategies.from_pool(
                    web, memory.members[cluster, : memory.sizes[cluster]], quota, cosines, random
                )
            elif source == NEIGHBORS:
                strategies.through_neighbors(web, memory, quota, cosines, random)
            elif source == SPREADING:
                spread(web, memory, index, heard.strongest[token], scratch, cosines, random)
            else:
                strategies.by_weight(web, source == DEGREE, quota, scratch, cosines, random)
        _end_step(web, memory, cluster)


@helper
def _end_step(web: Web, memory: Memory, cluster: int) -> None:
    ledger = web.ledgers[0]
    ledger.largest_step = max(ledger.largest_step, ledger.step)
    strategies.remember(web, memory, cluster)


# The same step in three parts, for a strategy written in Python. The first two return the allowance.


@kernel
def begin(web: Web, node: int, cosines: Floats) -> int:
    begin_step(web, node, cosines)
    return allowance(web)


@kernel
def propose(web: Web, candidates: Ints, cosines: Floats) -> int:
    for other in candidates:
        if allowance(web):
            compare(web, other, cosines)
    return allowance(web)


@kernel
def end(web: Web, memory: Memory, cluster: int) -> None:
    _end_step(web, memory, cluster)
