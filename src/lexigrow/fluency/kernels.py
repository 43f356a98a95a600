"""The loops over steps and words. Lists are rows of `items`: list i is ``items[offsets[i]:offsets[i + 1]]``."""

import numpy as np

from lexigrow.arrays import Bits, Flags, Floats, Ints
from lexigrow.jit import helper, kernel

ABREAST = 8  # walks taken side by side: each step waits for the last, so one walk alone idles the processor
EDGE = 3  # positions in a patch that are told apart, from either end


@helper
def _draw(seed: np.uint64, step: int) -> np.uint64:
    """64 random bits that depend on `seed` and `step` alone (SplitMix64: Steele, Lea and Flood 2014)."""
    bits = seed + np.uint64(step) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@kernel
def take_steps(
    offsets: Ints, targets: Ints, bounds: Floats, guide: Ints, jump: float, seeds: Bits, path: Ints
) -> None:
    """Fill each row of `path` from its first node, to which a walk returns by a jump or from a dead end.

    A draw u in [0, 1) takes the node's first link whose bound is above u. `guide` says where to start looking.
    """
    jumps_below = np.uint64(jump * 2.0**32)
    for first in range(0, len(path), ABREAST):
        for step in range(1, path.shape[1]):
            for walk in range(first, min(first + ABREAST, len(path))):
                node = np.uint64(path[walk, step - 1])
                degree = offsets[node + np.uint64(1)] - offsets[node]
                bits = _draw(seeds[walk], step)
                if degree == 0 or bits & np.uint64(0xFFFFFFFF) < jumps_below:
                    path[walk, step] = path[walk, 0]
                    continue
                high = np.int64(bits >> np.uint64(32))
                link = np.uint64(guide[np.uint64(offsets[node] + (high * degree >> 32))])
                while bounds[link] <= high * 2.0**-32:
                    link += np.uint64(1)
                path[walk, step] = targets[link]


@kernel
def first_visits(path: Ints, steps: int, latest: Ints, offsets: Ints, items: Ints, times: Floats) -> None:
    """List the nodes of each walk's first `steps` steps as they are first visited, with the steps between.

    `latest` holds -1 for a node that can be produced, and the number of walks for one that cannot.
    A start that is produced has no time. `items` and `times` need one place to spare.
    """
    count = np.uint64(0)
    for walk in range(len(path)):
        first = count
        for step in range(steps + 1):  # written without branches, since novelty is a coin toss
            node = np.uint64(path[walk, step])
            items[count], times[count] = node, step
            count += np.uint64(latest[node] < walk)
            latest[node] = max(latest[node], walk)
        before = 0.0
        for place in range(first, count):
            before, times[place] = times[place], (times[place] - before if times[place] else np.nan)
        offsets[walk + 1] = count


@kernel
def mark_patches(offsets: Ints, items: Ints, masks: Bits, static: bool, common: Bits, starts: Flags) -> None:
    """Flag each word that starts a patch. `common` is room for one row of `masks`."""
    for row in range(len(offsets) - 1):
        for part in range(len(common)):
            common[part] = 0
        for place in range(np.uint64(offsets[row]), np.uint64(offsets[row + 1])):
            word = np.uint64(items[place])
            shared = np.uint64(0)
            for part in range(len(common)):
                shared |= common[part] & masks[word, part]
            starts[place] = shared == 0
            forgotten = np.uint64(0) - np.uint64((shared == 0) | (not static))  # all ones, or none
            for part in range(len(common)):
                common[part] = (common[part] | forgotten) & masks[word, part]


@helper
def _add(tallies: Floats, row: int, side: int, distance: int, time: float) -> None:
    place = np.uint64(min(distance, EDGE))
    if not np.isnan(time):
        tallies[row, side, place, 0] += 1.0
        tallies[row, side, place, 1] += time
        tallies[row, side, place, 2] += time * time


@kernel
def tally_positions(offsets: Ints, starts: Flags, times: Floats, interior: bool, tallies: Floats) -> None:
    """Add up the count, sum and sum of squares of times by list, side of the patch and distance from it.

    Side 0 counts from a patch's start and side 1 from its end. Distances of `EDGE` or more share a place.
    """
    for row in range(len(offsets) - 1):
        first, stop = offsets[row] + interior, offsets[row + 1]
        distance = 0
        for place in range(first, stop):
            distance = (distance + 1) * (not starts[np.uint64(place)])
            _add(tallies, row, 0, distance, times[np.uint64(place)])
        distance = EDGE if interior else 0  # time ran out, so the last patch never ended
        for place in range(stop - 1, first - 1, -1):
            _add(tallies, row, 1, distance, times[np.uint64(place)])
            distance = (distance + 1) * (not starts[np.uint64(place)])


@kernel
def censor_walks(
    transitions: Floats, offsets: Ints, words: Ints, lengths: Ints, rows: Floats, out: Floats
) -> None:
    """Write next-word probabilities to `out`, for each word but the last of each list.

    A list's row of `words` holds its `lengths` named words in order, then any others whose probabilities
    are wanted. Each prediction has one place for each of those words. `rows` is room for the largest list.

    A walk that steps onto an earlier word carries on as it would have then, so each row of probabilities is
    the word's transitions plus a mix of the rows before it. That is Gaussian elimination, shared by all words.
    """
    written = 0
    for row in range(len(lengths)):
        first, width = offsets[row], offsets[row + 1] - offsets[row]
        for named in range(lengths[row] - 1):
            current = rows[named]
            elsewhere = 1.0
            for place in range(width):
                current[place] = transitions[np.uint64(words[first + named]), np.uint64(words[first + place])]
                elsewhere -= current[place]
            current[width] = max(elsewhere, 0.0)
            for earlier in range(named):
                share, onward = current[earlier], rows[earlier]
                for place in range(np.uint64(earlier + 1), np.uint64(width + 1)):
                    current[place] += share * onward[place]
            escape = 0.0
            for place in range(named + 1, width + 1):
                escape += current[place]
            scale = 1 / escape if escape > 0 else 0.0
            for place in range(width + 1):
                current[place] *= scale if place > named else 0.0
            for place in range(width):
                out[written + place] = current[place]
            written += width
