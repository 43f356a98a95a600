"""Networks that know nothing of meaning, to set a learned network's structure against."""

from collections.abc import Iterable
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from lexigrow.checks import check_count
from lexigrow.errors import ParameterError
from lexigrow.graph.network import Network
from lexigrow.streams import stream

SIMILARITY = 0.5  # of every edge, so that distances follow hops and weighted walks are uniform


def random_network(words: Iterable[str], edges: int, *, seed: int = 0) -> Network:
    """Erdős and Rényi's random graph: every set of `edges` pairs of words is equally likely."""
    names = list(words)
    pairs = len(names) * (len(names) - 1) // 2
    check_count("edges", edges, 0, pairs)
    chosen = np.sort(stream(seed, "random network").choice(pairs, edges, replace=False, shuffle=False))
    # Pairs are numbered row by row through the upper triangle.
    row_ends = np.cumsum(np.arange(len(names) - 1, 0, -1))
    sources = np.searchsorted(row_ends, chosen, side="right")
    return Network(names, sources, len(names) - (row_ends[sources] - chosen), np.full(edges, SIMILARITY))


def steyvers_tenenbaum(
    words: Iterable[str], links: int, *, frequencies: ArrayLike | None = None, seed: int = 0
) -> Network:
    """Steyvers and Tenenbaum's (2005) undirected model of growth by differentiation.

    The first `links` words (M) are all joined. Each later word picks an earlier one in proportion to its
    degree, and joins `links` words of its neighbourhood, which includes the word picked. They are drawn
    uniformly or, given each word's frequency, in proportion to log(1 + frequency).
    The mean degree is close to twice `links`.
    """
    names = list(words)
    check_count("links", links, 2, len(names))
    counts = np.ones(len(names)) if frequencies is None else np.asarray(frequencies, np.float64)
    if counts.shape != (len(names),) or not np.all(np.isfinite(counts) & (counts > 0)):
        raise ParameterError("frequencies do not fit the words. Give one number above 0 for each word.")
    utilities = np.log1p(counts)
    random = stream(seed, "differentiation")
    neighborhoods = [list(range(links)) for _ in range(links)]
    ends = [end for edge in combinations(range(links), 2) for end in edge]  # a word appears once an edge
    for word in range(links, len(names)):
        around = np.array(neighborhoods[ends[random.integers(len(ends))]])
        # The first to finish an exponential race are a weighted sample without replacement.
        times = random.exponential(size=len(around)) / utilities[around]
        joined = around[np.argsort(times)[:links]].tolist()
        neighborhoods.append([word, *joined])
        for other in joined:
            neighborhoods[other].append(word)
            ends += (other, word)
    return Network(names, ends[::2], ends[1::2], np.full(len(ends) // 2, SIMILARITY))
