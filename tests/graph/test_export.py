import igraph
import networkx as nx
import numpy as np
import pytest

from lexigrow.errors import OutputError, ParameterError
from lexigrow.files.tables import read_table
from lexigrow.graph.export import write_graph
from lexigrow.graph.network import Network

WORDS = [
    "dog:N",
    "</node><b>x",
    "a&b &amp; \"c\" 'd'",
    "niño,狗🐕",
    "=1+1",
    "two\nlines\tand a tab",
    "007",
    "alone",
]
NETWORK = Network(WORDS, [0, 0, 1, 3, 5], [1, 2, 4, 4, 6], [0.1 + 0.2, 1.0, 1e-7, 2 / 3, 0.0])
EDGES = {frozenset(row[:2]): row[2] for row in NETWORK.edges().rows()}
ATTRIBUTES = {
    "sense <&>": ["a<b", *WORDS[1:]],
    "cluster": np.arange(8),
    "score": [0.1, 1, np.nan, None, 2 / 3, 0.5, 0.5, 0.5],
    "learned": np.arange(8) % 2 == 0,
}


@pytest.mark.parametrize(("name", "read"), [("a.graphml", nx.read_graphml), ("a.GEXF", nx.read_gexf)])
def test_networkx_reads_it_back(tmp_path, name, read):
    write_graph(NETWORK, tmp_path / name, ATTRIBUTES)
    graph = read(tmp_path / name)
    assert not graph.is_directed()
    assert list(graph) == WORDS
    for key in ("weight", "similarity"):
        assert {frozenset(ends): value for *ends, value in graph.edges(data=key)} == EDGES
    for key, values in {**ATTRIBUTES, "label": WORDS}.items():
        expected = [value if value == value else None for value in values]
        assert [value for _, value in graph.nodes(data=key)] == expected
    assert [type(graph.nodes["dog:N"][key]) for key in ATTRIBUTES] == [str, int, float, bool]


def test_igraph_reads_it_back(tmp_path):
    write_graph(NETWORK, tmp_path / "a.graphml", ATTRIBUTES)
    graph = igraph.Graph.Read_GraphML(str(tmp_path / "a.graphml"))
    assert graph.vs["name"] == WORDS
    assert {frozenset(graph.vs[edge.tuple]["name"]): edge["similarity"] for edge in graph.es} == EDGES
    assert graph.vs["learned"] == ATTRIBUTES["learned"].tolist()
    np.testing.assert_equal(graph.vs["score"], np.array(ATTRIBUTES["score"], float))


def test_csv_holds_the_edges(tmp_path):
    write_graph(NETWORK, tmp_path / "a.csv", ATTRIBUTES)
    table = read_table(tmp_path / "a.csv")
    rows = zip(table.texts("source"), table.texts("target"), table.numbers("similarity"), strict=True)
    assert list(rows) == NETWORK.edges().rows()


@pytest.mark.parametrize(("name", "read"), [("a.graphml", nx.read_graphml), ("a.gexf", nx.read_gexf)])
def test_an_empty_network(tmp_path, name, read):
    write_graph(Network([], [], [], []), tmp_path / name)
    assert len(read(tmp_path / name)) == 0


@pytest.mark.parametrize(
    ("name", "attributes", "error", "message"),
    [
        ("a.xyz", {}, OutputError, "Use .graphml"),
        ("a.gexf", {"cluster": [1]}, ParameterError, "Give 8"),
        ("a.gexf", {"label": WORDS}, ParameterError, "another name"),
        ("a.graphml", {"note": ["\x07"] * 8}, OutputError, "control character"),
    ],
)
def test_a_refusal_leaves_the_earlier_file(tmp_path, name, attributes, error, message):
    (tmp_path / name).write_text("earlier")
    with pytest.raises(error, match=message):
        write_graph(NETWORK, tmp_path / name, attributes)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]
