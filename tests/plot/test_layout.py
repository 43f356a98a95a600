import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from lexigrow.graph.network import Network
from lexigrow.plot import kernels, layout
from tests.plot import plain


def grouped(groups, size, seed=0):
    """Cliques of strong edges, with weak ones at random between them."""
    random, count = np.random.default_rng(seed), groups * size
    sources, targets = np.triu_indices(count, 1)
    inside = sources % groups == targets % groups
    kept = inside | (random.random(len(sources)) < 0.05)
    weights = (random.random(len(sources)) * 0.3 + np.where(inside, 0.7, 0.4)).round(2)
    return Network(map(str, range(count)), sources[kept], targets[kept], weights[kept])


@pytest.fixture
def points():
    return np.random.default_rng(0).normal(size=(2, 50)).astype(np.float32)


@pytest.mark.parametrize("count", [1, 3, 40])
def test_strongest_neighbours_are_those_of_a_full_sort(count):
    network = grouped(4, 8)
    neighbors, strengths = layout.strongest_neighbors(network, count)
    found = [
        [pair for pair in zip(*rows, strict=True) if pair[0] >= 0]
        for rows in zip(neighbors, strengths, strict=True)
    ]
    expected = plain.strongest(network, count)
    assert found == expected
    pairs = {tuple(sorted((node, other))) for node, row in enumerate(expected) for other, _ in row}
    assert list(map(tuple, layout.strongest_edges(network, count))) == sorted(pairs)


def test_attraction(points):
    random = np.random.default_rng(1)
    weights = (random.random((50, 50)) * (random.random((50, 50)) < 0.1)).astype(np.float32)
    sources, targets = map(np.ascontiguousarray, np.nonzero(weights))
    pull = np.zeros_like(points)
    kernels.attract(points, sources, targets, weights[sources, targets], pull)
    assert pull == pytest.approx(plain.attraction(points, weights), abs=1e-5)


def test_repulsion(points):
    push, closeness, others = np.zeros_like(points), np.zeros(50, np.float32), np.arange(0, 50, 3)
    kernels.repel(points, others, push, closeness)
    expected_push, expected_closeness = plain.repulsion(points, others)
    assert push == pytest.approx(expected_push, abs=1e-5)
    assert closeness == pytest.approx(expected_closeness, abs=1e-5)


def test_separation(points):
    shift = np.zeros_like(points)
    kernels.separate(points, np.argsort(points[0]), 0.5, shift)
    assert shift.any()
    assert shift == pytest.approx(plain.separation(points, 0.5), abs=1e-5)


def test_linked_words_lie_together_without_overlapping():
    network = grouped(12, 40)
    places = layout.positions(network)
    distances = squareform(pdist(places)) + 9 * np.eye(len(places))
    assert np.mean(distances.argmin(axis=1) % 12 == np.arange(len(places)) % 12) > 0.98
    assert distances.min() > 0.3 / np.sqrt(len(places))
    assert np.array_equal(places, layout.positions(network))


@pytest.mark.parametrize("size", [0, 1, 2, 3, 300])
@pytest.mark.parametrize("shape", ["no edges", "star"])
def test_degenerate_networks_get_distinct_places_in_the_frame(size, shape):
    leaves = np.arange(1, size if shape == "star" else 0)
    places = layout.positions(Network(map(str, range(size)), leaves * 0, leaves, leaves * 0 + 0.5))
    assert places.shape == (size, 2)
    assert np.all((places >= 0) & (places <= [layout.ASPECT, 1]))
    assert np.all(pdist(places) > 0.01)
