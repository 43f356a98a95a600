"""Random walks against igraph's, and the likelihood of lists against a linear solve for each word."""

from collections.abc import Iterator

import igraph
import numpy as np

from benchmarks.harness import DATA, Row, seconds
from lexigrow import fluency
from lexigrow.lexicon.reading import read_lexicon
from tests.fluency import plain

WALKS = {"small": 282, "usual": 10_000, "large": 100_000}
LISTS = {"small": 141, "usual": 1_410, "large": 14_100}
PEER_SAMPLE = {"walks": 10_000, "lists": 141}


def rows(size: str) -> Iterator[Row]:
    yield from walk_rows(WALKS[size])
    yield likelihood_row(LISTS[size])


def walk_rows(walks: int) -> Iterator[Row]:
    """Both start from a built network. Ours also lists the words, finds their patches and pools the profile."""
    lexicon = read_lexicon(DATA / "authors/all_catf_norm_prob_lexicon_cs.all").binary()
    scheme = fluency.read_scheme(DATA / "schemes/animals_troyer_hills_scheme.csv")
    animals = [word for word in lexicon.words if word in scheme and "animal#1" in lexicon[word]]
    gold = fluency.simulate(lexicon, scheme=scheme, words=animals, threshold=0.85)
    network, steps, sample = gold.network, gold.parameters.steps, min(walks, PEER_SAMPLE["walks"])
    peer = igraph.Graph(len(network), np.column_stack([network.sources, network.targets]).tolist())
    peer.es["weight"] = network.similarities.tolist()

    def row(weighted: bool) -> Row:
        weights = "weight" if weighted else None
        theirs = seconds(lambda: [peer.random_walk(gold.cue, steps, weights=weights) for _ in range(sample)])
        return Row(
            f"{'weighted' if weighted else 'unweighted'} walks, scored",
            f"{walks:,} walks of {steps} steps, {len(network)} words",
            seconds(lambda: gold.repeated(1, walks=walks, weighted=weighted).profile, repeats=10),
            "igraph random_walk, not scored",
            theirs * walks / sample,
            target=10,
        )

    return map(row, (False, True))


def likelihood_row(count: int) -> Row:
    edges = DATA / "usf/USF_animal_subset.snet"
    walk = fluency.CensoredWalk(edges)
    lists = fluency.simulate(edges, words=walk.words, cue=None, walks=count, steps=75).lists
    sample = [[walk.words.index(word) for word in words] for words in lists[: PEER_SAMPLE["lists"]]]
    theirs = seconds(lambda: [plain.log_likelihood(walk.transitions, named) for named in sample])
    words = sum(map(len, lists))
    return Row(
        "likelihood of lists",
        f"{count:,} lists, {words:,} words, a network of {len(walk.words)}",
        seconds(lambda: walk.log_likelihoods(lists)),
        "numpy.linalg.solve per word",
        theirs * words / sum(map(len, sample)),
        target=10,
    )
