"""Evaluating a network, against the same measures in SciPy; and export, against networkx."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import networkx as nx
from scipy.sparse import csgraph

from benchmarks import inputs
from benchmarks.harness import DATA, Row, seconds
from lexigrow.corpus.reading import read_corpus
from lexigrow.evaluation.gold import Gold
from lexigrow.evaluation.network import evaluate
from lexigrow.graph.export import write_graph
from lexigrow.graph.network import Network
from lexigrow.graph.paths import shortest_paths
from lexigrow.growth.parameters import Growth
from lexigrow.lexicon.building import build_lexicon
from lexigrow.lexicon.lexicon import Lexicon
from lexigrow.lexicon.reading import read_lexicon
from lexigrow.lexicon.scenes import make_scenes
from lexigrow.lexicon.wu_palmer import wu_palmer
from lexigrow.model.model import Model
from tests.evaluation import plain

PEER_SOURCES = 200  # SciPy's searches are timed from about this many words, and scaled up


def rows(size: str) -> Iterator[Row]:
    if size == "small" and (DATA / "authors").is_dir():
        corpus = read_corpus(DATA / "authors" / "data_lexicon.tgz")
        lexicon = read_lexicon(DATA / "authors" / "all_catf_norm_prob_lexicon_cs.all")
        for strategy in ("clusters+context", "all"):
            model = Model(growth=Growth(strategy=strategy, threshold=0.6))
            model.learn_many(make_scenes(corpus, lexicon, mode="sampled", limit=20_000))
            yield _evaluation(model.network, lexicon, f"the authors' data, {strategy}", with_peer=True)

    lexicon = build_lexicon(inputs.corpus(size))
    model = Model()
    model.learn_many(make_scenes(inputs.corpus(size), lexicon))
    network = model.network
    del model
    yield _evaluation(network, lexicon, "built-in corpus", with_peer=size != "large")
    yield _paths(network)
    yield _export(network)


def _evaluation(network: Network, lexicon: Lexicon, source: str, with_peer: bool) -> Row:
    """Both sides have the gold standard ready, as they would for a table of many networks."""
    gold = Gold(network.words, lexicon)
    edges = network.words, network.sources, network.targets, network.similarities
    ours = seconds(lambda: evaluate(Network(*edges), gold=gold), repeats=3 if with_peer else 1)
    label = f"{source}: {_size(network)}"
    if not with_peer:  # its matrices of ranks would take several gigabytes
        return Row("evaluate a network", label, ours)
    similarity = wu_palmer([lexicon.senses[lexicon.row(word)] for word in gold.words])
    closest = plain.associates(similarity)
    theirs = seconds(
        lambda: (plain.scores(network, gold.words, similarity, closest), plain.structure(network)), 1
    )
    return Row("evaluate a network", label, ours, "scipy.sparse.csgraph and scipy.stats", theirs, target=5)


def _paths(network: Network) -> Row:
    lengths, sources = plain.lengths(network), range(0, len(network), 1 + len(network) // PEER_SOURCES)
    theirs = seconds(lambda: csgraph.dijkstra(lengths, indices=sources), 1) * len(network) / len(sources)
    ours = seconds(lambda: shortest_paths(network), 1)
    return Row("weighted shortest paths", _size(network), ours, "scipy.sparse.csgraph", theirs)


def _export(network: Network) -> Row:
    graph = network.to_networkx()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "network.graphml")
        ours = seconds(lambda: write_graph(network, path), 1)
        theirs = seconds(lambda: nx.write_graphml(graph, path), 1, warm=False)
    return Row("write GraphML", _size(network), ours, "networkx", theirs)


def _size(network: Network) -> str:
    return f"{len(network):,} nodes, {network.edge_count:,} edges"
