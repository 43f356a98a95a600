"""Ranks and rank correlations of learned distances. Tied values always share their mean rank."""

import math

import numpy as np

from lexigrow.arrays import Floats, Ints
from lexigrow.evaluation import kernels
from lexigrow.evaluation.gold import Gold
from lexigrow.graph.paths import STEPS_PER_UNIT


def centred_ranks(values: Floats | Ints) -> Floats:
    """Ranks less their mean, so that Spearman's rho is the cosine of two such vectors."""
    _, groups, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts + len(values)) / 2)[groups]


def spearman(first: Floats, second: Floats) -> float:
    """Spearman's rho; NaN if either list is constant."""
    x, y = centred_ranks(first), centred_ranks(second)
    return _correlation(float((x * y).sum()), float((x * x).sum() * (y * y).sum()))


def gold_correlations(distances: Floats, nodes: Ints, gold: Gold) -> tuple[float, float]:
    """Spearman's rho of distance and gold similarity: over all pairs, and over the connected ones.

    Gold similarity takes few values, so both follow from one sort and a sum of ranks for each value.
    """
    pairs = int(gold.pairs.sum())
    keys = np.empty(pairs, np.int64)
    keys = keys[: kernels.pack_pairs(distances, STEPS_PER_UNIT, nodes, gold.levels, keys)]
    keys.sort()
    counts, sums = np.zeros((2, kernels.LEVELS), np.int64)
    spread = kernels.sum_ranks(keys, counts, sums)
    connected = len(keys)
    # The other pairs are one more run of ties, after all the rest.
    all_sums = sums + (gold.pairs - counts) * (connected + pairs + 1)
    all_spread = spread + connected * (pairs - connected) * pairs
    return _by_level(gold.pairs, all_sums, all_spread), _by_level(counts, sums, spread)


def target_ranks(distances: Floats, cues: Ints, targets: Ints, among: Ints) -> Floats:
    """The rank, from 1, of each of ``targets[i]`` by distance from ``cues[i]``; last if unreachable."""
    ranks = np.empty(targets.shape)
    kernels.rank_targets(distances, cues, targets, among, np.empty(len(among)), ranks)
    return ranks


def _by_level(counts: Ints, sums: Ints, spread: float) -> float:
    """Rho from what `kernels.sum_ranks` gives, in Python's integers, which cannot overflow."""
    total = int(counts.sum())
    before = covariance = gold_spread = 0
    for count, rank_sum in zip(counts[counts > 0].tolist(), sums[counts > 0].tolist(), strict=True):
        centred = 2 * before + count - total
        covariance += centred * rank_sum
        gold_spread += centred * centred * count
        before += count
    return _correlation(covariance, gold_spread * spread)


def _correlation(covariance: float, variances: float) -> float:
    return max(-1.0, min(1.0, covariance / math.sqrt(variances))) if variances else math.nan
