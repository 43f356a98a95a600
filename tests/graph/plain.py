"""Sample networks, and plain versions of the graph measures."""

import csv

import numpy as np
from hypothesis import strategies as st

from lexigrow.graph.network import Network


def named(size):
    return [f"w{number}:N" for number in range(size)]


def from_edges(size, edges, similarity=0.5):
    return Network(named(size), [a for a, _ in edges], [b for _, b in edges], [similarity] * len(edges))


def scattered(words, density, seed, levels=None):
    """A random network; with `levels`, similarities come from that list, so that distances tie."""
    random = np.random.default_rng(seed)
    sources, targets = np.nonzero(np.triu(random.random((len(words), len(words))) < density, 1))
    similarities = random.choice(levels, len(sources)) if levels else random.random(len(sources))
    return Network(words, sources, targets, similarities)


def networks(words=None):
    """Networks from empty to complete, on both sides of 64 nodes, with and without ties and zero lengths."""
    return st.builds(
        scattered,
        words if words is not None else st.sampled_from([*range(9), 20, 40, 63, 64, 65, 70]).map(named),
        st.sampled_from([0, 0.02, 0.04, 0.08, 0.2, 0.5, 1]),
        st.integers(0, 1000),
        st.sampled_from([None, None, [0.5], [1, 0.75, 0.5], [1.0000001, 1, -1, 0.25]]),
    )


def read_edges(path):
    with path.open(newline="") as file:
        rows = list(csv.reader(file))[1:]
    words = sorted({word for row in rows for word in row[:2]})
    numbers = {word: number for number, word in enumerate(words)}
    sources, targets, similarities = zip(*rows, strict=True)
    return Network(
        words, [*map(numbers.get, sources)], [*map(numbers.get, targets)], [*map(float, similarities)]
    )
