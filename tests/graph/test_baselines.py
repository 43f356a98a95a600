from collections import Counter

import numpy as np
import pytest

from lexigrow.errors import ParameterError
from lexigrow.graph.baselines import random_network, steyvers_tenenbaum
from lexigrow.graph.structure import measure_structure
from tests.graph.plain import named


@pytest.mark.parametrize(("size", "edges"), [(0, 0), (1, 0), (2, 1), (9, 36), (300, 1000)])
def test_a_random_network_has_the_size_asked_for(size, edges):
    network = random_network(named(size), edges)
    assert (len(network), network.edge_count) == (size, edges)


def test_every_pair_is_equally_likely():
    drawn = (random_network(named(5), 3, seed=seed) for seed in range(600))
    counts = Counter(edge for network in drawn for edge in zip(network.sources, network.targets, strict=True))
    assert [*counts.values()] == pytest.approx([180] * 10, abs=40)


@pytest.mark.parametrize("build", [random_network, steyvers_tenenbaum])
def test_the_seed_decides_the_network(build):
    first, again, other = (build(named(50), 5, seed=seed).edges() for seed in (1, 1, 2))
    assert first.equals(again)
    assert not first.equals(other)


def test_each_word_joins_part_of_one_earlier_neighbourhood():
    network = steyvers_tenenbaum(named(80), 4, seed=1)
    neighborhoods = [set(range(4)) for _ in range(4)]
    for word in range(4, 80):
        joined = set(network.sources[network.targets == word].tolist())
        assert len(joined) == 4
        assert any(joined <= neighborhood for neighborhood in neighborhoods)
        neighborhoods.append({word, *joined})
        for other in joined:
            neighborhoods[other].add(word)


def test_differentiation_gives_a_connected_small_world_with_hubs():
    network = steyvers_tenenbaum(named(1000), 5)
    structure = measure_structure(network)
    assert structure.largest_component == 1
    assert structure.small_worldness > 5
    assert network.degrees.max() > 8 * network.degrees.mean()


def test_frequent_words_gather_more_links():
    frequent = np.arange(400) % 2 == 1
    degrees = steyvers_tenenbaum(named(400), 4, frequencies=np.where(frequent, 1000, 1)).degrees
    assert degrees[frequent].mean() > 1.5 * degrees[~frequent].mean()


def test_impossible_sizes_are_refused():
    with pytest.raises(ParameterError, match="at most 3"):
        random_network(named(3), 4)
    with pytest.raises(ParameterError, match="links is 9"):
        steyvers_tenenbaum(named(3), 9)
    with pytest.raises(ParameterError, match="above 0"):
        steyvers_tenenbaum(named(3), 2, frequencies=[1, 0, 1])
