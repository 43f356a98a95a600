"""Whether a network's correlation with WordNet could be chance."""

import math

import numpy as np

from lexigrow import progress
from lexigrow.arrays import Floats, Ints
from lexigrow.checks import check_count
from lexigrow.evaluation import kernels
from lexigrow.evaluation.gold import Gold
from lexigrow.evaluation.ranks import centred_ranks
from lexigrow.graph.network import Network
from lexigrow.graph.paths import distances
from lexigrow.lexicon.lexicon import Lexicon
from lexigrow.streams import stream


def spearman_p_value(
    network: Network, gold: Lexicon | Gold, *, permutations: int = 999, seed: int = 0
) -> float:
    """The two-sided p-value of `Evaluation.spearman`, by shuffling which word is at which node.

    This is Mantel's test. Pairs that share a word are not independent, so the usual test of rho would find
    almost any network significant. The least possible value is 1 / (permutations + 1), and it is NaN where
    rho is undefined.
    """
    check_count("permutations", permutations, 1)
    if not isinstance(gold, Gold):
        gold = Gold(network.words, gold)
    nodes = gold.nodes_in(network)
    upper = ~np.tri(len(nodes), dtype=np.bool_)
    learned = centred_ranks(distances(network)[np.ix_(nodes, nodes)][upper])
    if not learned.any() or np.count_nonzero(gold.pairs) < 2:
        return math.nan
    level_ranks: Floats = np.cumsum(gold.pairs) - (gold.pairs + len(learned)) / 2
    levels = np.where(upper, gold.levels, gold.levels.T)  # Wu-Palmer is not quite symmetric

    def strength(order: Ints) -> float:
        return abs(kernels.shuffled_product(learned, levels, level_ranks, order))

    observed = strength(np.arange(len(nodes))) * (1 - 1e-9)  # so that rounding cannot break a tie
    random = stream(seed, "permutation test")
    as_strong = 0
    with progress.step("Shuffling words", permutations) as advance:
        for _ in range(permutations):
            as_strong += strength(random.permutation(len(nodes))) >= observed
            advance(1)
    return (1 + as_strong) / (1 + permutations)
