"""Kernels that rank learned distances against gold similarities."""

import numpy as np

from lexigrow.arrays import Floats, Ints
from lexigrow.jit import kernel

LEVEL_BITS = 10  # Wu-Palmer similarity takes fewer than 800 values
LEVELS = 1 << LEVEL_BITS


@kernel
def pack_pairs(distances: Floats, scale: float, nodes: Ints, levels: Ints, keys: Ints) -> int:
    """Write a key for each connected pair: its whole-number distance above its gold level. Returns how many.

    Sorting the keys then ranks the distances and carries the levels along.
    """
    count = 0
    for first in range(len(nodes)):
        row = distances[nodes[first]]
        for second in range(first + 1, len(nodes)):
            distance = row[nodes[second]]
            connected = distance < np.inf
            keys[count] = np.int64(distance * scale if connected else 0.0) * LEVELS + levels[first, second]
            count += connected
    return count


@kernel
def sum_ranks(keys: Ints, counts: Ints, sums: Ints) -> float:
    """For each gold level, count the sorted `keys` and sum twice their mean ranks, from 1, by distance.

    Returns four times the sum of squared deviations of those ranks.
    """
    spread = 0.0
    start = 0
    for stop in range(1, len(keys) + 1):
        if stop == len(keys) or keys[stop] >> LEVEL_BITS != keys[start] >> LEVEL_BITS:
            for place in range(start, stop):
                level = keys[place] & (LEVELS - 1)
                counts[level] += 1
                sums[level] += start + stop + 1
            spread += float(start) * float(stop - start) * float(stop)
            start = stop
    return spread


@kernel
def rank_targets(
    distances: Floats, cues: Ints, targets: Ints, among: Ints, row: Floats, ranks: Floats
) -> None:
    """Rank each cue's targets by distance among the other nodes of `among`, which holds cues and targets."""
    for cue in range(len(cues)):
        for place in range(len(among)):
            row[place] = distances[cues[cue], np.uint64(among[place])]
        for choice in range(targets.shape[1]):
            distance = distances[cues[cue], targets[cue, choice]]
            nearer = within = 0
            for place in range(len(among)):
                nearer += row[place] < distance
                within += row[place] <= distance
            # The cue has counted itself, at distance 0.
            mean_rank = (max(nearer - 1, 0) + within) / 2
            ranks[cue, choice] = mean_rank if distance < np.inf else len(among) - 1


@kernel
def shuffled_product(learned: Floats, levels: Ints, level_ranks: Floats, order: Ints) -> float:
    """The sum over pairs of learned rank times gold rank, with word ``order[i]`` put at node i."""
    total = 0.0
    pair = 0
    for first in range(len(order)):
        row = levels[order[first]]
        for second in range(first + 1, len(order)):
            total += learned[pair] * level_ranks[row[order[second]]]
            pair += 1
    return total
