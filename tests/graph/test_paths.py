import networkx as nx
import numpy as np
import pytest
from hypothesis import given

from lexigrow.errors import ParameterError
from lexigrow.graph.paths import MAX_WORDS, distances, neighborhoods, within_hops
from tests.graph.plain import from_edges, networks, read_edges


def dijkstra(network):
    matrix = np.full((len(network), len(network)), np.inf)
    for word, found in nx.all_pairs_dijkstra_path_length(network.to_networkx(), weight="distance"):
        matrix[network.words.ids[word], [network.words.ids[other] for other in found]] = [*found.values()]
    return matrix


@given(networks())
def test_distances_equal_networkx(network):
    np.testing.assert_allclose(distances(network), dijkstra(network), rtol=0, atol=1e-9)


def test_distances_equal_networkx_on_a_learned_network(expected):
    network = read_edges(expected / "edges_2000.csv")
    np.testing.assert_allclose(distances(network), dijkstra(network), rtol=0, atol=1e-9)


@given(networks())
def test_distances_do_not_depend_on_the_order_of_words(network):
    last = len(network) - 1
    backwards = type(network)(
        network.words.names[::-1], last - network.sources, last - network.targets, network.similarities
    )
    assert np.array_equal(distances(network), distances(backwards)[::-1, ::-1])


def test_an_edge_of_length_zero_still_connects():
    assert distances(from_edges(3, [(0, 1)], 1.0))[0].tolist() == [0, 0, np.inf]


@given(networks())
def test_hops_equal_networkx(network):
    rows = [row.values() for _, row in nx.all_pairs_shortest_path_length(network.to_networkx())]
    farthest = max(map(max, rows), default=0)
    expected = [[sum(0 < away <= hops for away in row) for row in rows] for hops in range(1, farthest + 1)]
    assert [reached.tolist() for reached in within_hops(network)] == expected


def test_hops_along_a_chain():
    chain = from_edges(200, [(node, node + 1) for node in range(199)])
    assert [reached[0] for reached in within_hops(chain)] == [*range(1, 200)]


@pytest.mark.parametrize("measure", [distances, neighborhoods])
def test_too_many_words_are_refused(measure):
    with pytest.raises(ParameterError, match="at most 30,000"):
        measure(from_edges(MAX_WORDS + 1, []))


def test_a_similarity_below_minus_one_is_refused():
    with pytest.raises(ParameterError, match="below -1"):
        distances(from_edges(2, [(0, 1)], -3))
