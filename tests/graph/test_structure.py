import math
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given

from lexigrow.graph.baselines import random_network
from lexigrow.graph.structure import clustering_coefficients, components, measure_structure, small_worldness
from tests.graph.plain import from_edges, named, networks, read_edges


def median_hops(graph):
    hops = dict(nx.all_pairs_shortest_path_length(graph))
    pairs = [hops[a].get(b, math.inf) for a, b in combinations(graph, 2)]
    return np.median(pairs) if pairs else math.nan


def check_against_networkx(network):
    graph = network.to_networkx()
    labels = components(network)
    ours = [{network.words[node] for node in np.flatnonzero(labels == label)} for label in np.unique(labels)]
    assert ours == sorted(nx.connected_components(graph), key=len, reverse=True)
    assert clustering_coefficients(network).tolist() == pytest.approx([*nx.clustering(graph).values()])
    np.testing.assert_equal(measure_structure(network).median_hops, median_hops(graph))


@given(networks())
def test_components_clustering_and_hops_equal_networkx(network):
    check_against_networkx(network)


def test_a_learned_network_equals_networkx(expected):
    check_against_networkx(read_edges(expected / "edges_2000.csv"))


@given(networks())
def test_measuring_together_equals_measuring_apart(network):
    structure = measure_structure(network, seed=3)
    largest = network.subnetwork(components(network) == 0)
    np.testing.assert_equal(structure.small_worldness, small_worldness(network, seed=3))
    np.testing.assert_equal(structure.small_worldness_largest, small_worldness(largest, seed=3))
    if len(network):
        assert structure.largest_component == len(largest) / len(network)


@pytest.mark.parametrize("edges", [5, 6, 8, 10])
def test_sigma_is_equation_14_with_the_mean_over_all_random_graphs(edges):
    pairs = list(combinations(range(5), 2))
    graphs = [from_edges(5, chosen).to_networkx() for chosen in combinations(pairs, edges)]
    clustering = nx.average_clustering(graphs[0]) / np.mean([*map(nx.average_clustering, graphs)])
    hops = median_hops(graphs[0]) / median_hops(random_network(named(5), edges, seed=2).to_networkx())
    assert small_worldness(from_edges(5, pairs[:edges]), seed=2) == pytest.approx(clustering / hops)


def test_a_rewired_ring_is_a_small_world_and_a_random_graph_is_not():
    assert small_worldness(from_edges(300, nx.watts_strogatz_graph(300, 10, 0.1, seed=1).edges)) > 8
    assert small_worldness(random_network(named(300), 3000, seed=5)) == pytest.approx(1, abs=0.1)


def test_sigma_falls_to_zero_when_under_half_of_the_pairs_are_connected():
    assert small_worldness(from_edges(100, list(combinations(range(71), 2)))) > 0
    below = measure_structure(from_edges(100, list(combinations(range(70), 2))))
    assert (below.median_hops, below.small_worldness) == (math.inf, 0)
    assert below.small_worldness_largest == pytest.approx(1)


@pytest.mark.parametrize(("size", "edges"), [(0, []), (1, []), (2, [(0, 1)]), (3, [(0, 1), (1, 2)])])
def test_sigma_of_a_tiny_network_is_undefined(size, edges):
    assert math.isnan(small_worldness(from_edges(size, edges)))
