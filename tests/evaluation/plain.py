"""The measures of a network, done with scipy.sparse.csgraph and scipy.stats."""

import numpy as np
from scipy import sparse, stats
from scipy.sparse import csgraph

from lexigrow.graph.baselines import random_network


def lengths(network):
    """The edges as a sparse matrix, in which a stored zero is an edge."""
    rounded = np.rint(np.maximum(0, 1 - network.similarities) * 2**36) / 2**36
    ends = np.array([network.sources, network.targets])
    return sparse.csr_array((np.tile(rounded, 2), tuple(np.hstack([ends, ends[::-1]]))), (len(network),) * 2)


def associates(similarity):
    """Each word's five most similar others, for words in order of spelling."""
    others = np.where(np.eye(len(similarity), dtype=bool), -1, similarity)
    return np.argsort(-others, axis=1, kind="stable")[:, : min(5, len(similarity) - 1)]


def scores(network, words, similarity, closest):
    """Rho over all pairs, rho over connected pairs, and median ranks, of `words` in order of spelling."""
    nodes = [network.words.ids[word] for word in words]
    learned = csgraph.dijkstra(lengths(network), indices=nodes)[:, nodes]
    upper = np.triu_indices(len(words), 1)
    distances, gold = learned[upper], similarity[upper]
    connected = np.isfinite(distances)
    np.fill_diagonal(learned, -1)
    ranks = np.where(np.isfinite(learned), stats.rankdata(learned, axis=1), len(words)) - 1
    medians = np.median(np.take_along_axis(ranks, closest, axis=1), axis=0)
    return rho(distances, gold), rho(distances[connected], gold[connected]), medians


def rho(first, second):
    if not len(first) or (first == first[0]).all() or (second == second[0]).all():
        return np.nan
    return stats.spearmanr(first, second).statistic


def structure(network):
    """The largest component's share, and the small-worldness of the network and of that component."""
    links = lengths(network)
    links.data[:] = 1
    labels = csgraph.connected_components(links, directed=False)[1]
    largest = labels == np.bincount(labels).argmax()
    hops = csgraph.dijkstra(links, unweighted=True)
    part = np.ix_(largest, largest)
    return largest.mean(), sigma(links, hops), sigma(links[largest][:, largest], hops[part])


def sigma(links, hops):
    """Equation 14 against one random graph, so within sampling error of ours."""
    upper = np.triu_indices(len(hops), 1)
    median = np.median(hops[upper])
    if median == np.inf:
        return 0.0
    random = lengths(random_network(map(str, range(len(hops))), links.nnz // 2)) * 2
    random_median = np.median(csgraph.dijkstra(random, unweighted=True)[upper])
    return clustering(links) / clustering(random) * random_median / median


def clustering(links):
    degrees = links.sum(axis=1)
    return np.mean((links @ links * links).sum(axis=1) / np.maximum(1, degrees * (degrees - 1)))
