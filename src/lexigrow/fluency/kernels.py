"""The loops over steps and words. List i is ``items[offsets[i]:offsets[i + 1]]``."""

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
def index_links(offsets: Ints, weights: Floats, bounds: Ints, guide: Ints) -> None:
    """Share out the 32-bit draws among each node's links, in proportion to their weights.

    A draw takes the first link whose bound is above it. The draws are also cut into one equal slice a link,
    and `guide` holds the first link that each slice can take.
    """
    for node in range(len(offsets) - 1):
        first, stop = offsets[node], offsets[node + 1]
        total = running = 0.0
        for link in range(first, stop):
            total += weights[link]
        for link in range(first, stop):
            running += weights[link]
            bounds[link] = np.ceil(running / total * 2.0**32)
        link = first
        for part in range(stop - first):
            while bounds[link] * (stop - first) <= (part << 32) + stop - first - 1:
                link += 1
            guide[first + part] = link


@kernel
def take_steps(
    offsets: Ints, targets: Ints, bounds: Ints, guide: Ints, jump: float, seeds: Bits, path: Ints
) -> None:
    """Fill each row of `path` from its first node, to which a walk returns by a jump or from a dead end."""
    jumps_below = np.uint64(jump * 2.0**32)
    for first in range(0, len(path), ABREAST):
        for step in range(np.uint64(1), np.uint64(path.shape[1])):
            for walk in range(np.uint64(first), np.uint64(min(first + ABREAST, len(path)))):
                node = np.uint64(path[walk, step - np.uint64(1)])
                degree = offsets[node + np.uint64(1)] - offsets[node]
                bits = _draw(seeds[walk], step)
                if degree == 0 or bits & np.uint64(0xFFFFFFFF) < jumps_below:
                    path[walk, step] = path[walk, 0]
                    continue
                draw = np.int64(bits >> np.uint64(32))
                link = np.uint64(guide[np.uint64(offsets[node] + (draw * degree >> 32))])
                while bounds[link] <= draw:
                    link += np.uint64(1)
                path[walk, step] = targets[link]


@kernel
def first_visits(
    path: Ints, steps: int, can_produce: Flags, earliest: Ints, offsets: Ints, items: Ints, times: Floats
) -> None:
    """List the nodes of each walk's first `steps` steps as they are first visited, with the steps between.

    A start that is produced has no time. `earliest` is room for a number a node, and `items` and `times`
    need one place to spare.
    """
    count = np.uint64(0)
    for walk in range(len(path)):
        nodes, first = path[walk], count
        # Three passes, none of which branches on novelty or reads what it has just written.
        for step in range(steps, -1, -1):
            earliest[np.uint32(nodes[np.uint64(step)])] = step
        for step in range(np.uint64(steps + 1)):
            node = np.uint32(nodes[step])
            items[count] = step
            count += np.uint64((earliest[node] == np.int32(step)) & can_produce[node])
        before = 0
        for place in range(first, count):
            visit = items[place]
            items[place], times[place], before = nodes[np.uint32(visit)], visit - before, visit
        if can_produce[nodes[0]]:
            times[first] = np.nan
        offsets[walk + 1] = count


@kernel
def mark_fluid_patches(offsets: Ints, items: Ints, masks: Bits, starts: Flags) -> None:
    """Clear the flag of each word that shares a subcategory with the word before it in its list."""
    for part in range(masks.shape[1]):
        before = np.uint64(0)
        for place in range(len(items)):
            own = masks[np.uint32(items[place]), part]
            starts[place] &= before & own == 0
            before = own
    for first in offsets:
        if first < len(items):
            starts[first] = True


@kernel
def mark_static_patches(offsets: Ints, items: Ints, masks: Bits, starts: Flags) -> None:
    """Clear the flag of each word that shares a subcategory with all of the patch so far."""
    common = np.empty(masks.shape[1], np.uint64)
    for row in range(len(offsets) - 1):
        common[:] = 0
        for place in range(offsets[row], offsets[row + 1]):
            own = masks[items[place]]
            for part in range(len(common)):
                starts[place] &= common[part] & own[part] == 0
            for part in range(len(common)):
                common[part] = own[part] if starts[place] else common[part] & own[part]


@helper
def _add(sums: Floats, side: int, distance: int, time: float) -> None:
    place = np.uint64(min(distance, EDGE))
    if not np.isnan(time):
        sums[side, place, 0] += 1.0
        sums[side, place, 1] += time
        sums[side, place, 2] += time * time


@kernel
def tally_positions(offsets: Ints, starts: Flags, times: Floats, interior: bool, tallies: Floats) -> None:
    """Write the count, sum and sum of squares of times over their list's mean, as 3 x positions x lists.

    The positions are -2, -1, 1, 2 and 3. A list that took no time has no ratios, and gets zeros.
    """
    sums = np.empty((2, EDGE + 1, 3))  # from a patch's start and from its end, by distance
    for row in range(len(offsets) - 1):
        sums[:] = 0
        first, stop = offsets[row] + interior, offsets[row + 1]
        # Time ran out, so under the interior rule the last patch never ended.
        from_start, from_end = 0, EDGE if interior else 0
        for place in range(first, stop):
            ahead, back = np.uint64(place), np.uint64(first + stop - 1 - place)
            from_start = (from_start + 1) * (not starts[ahead])
            _add(sums, 0, from_start, times[ahead])
            _add(sums, 1, from_end, times[back])
            from_end = (from_end + 1) * (not starts[back])
        count = total = 0.0
        for distance in range(EDGE + 1):
            count, total = count + sums[0, distance, 0], total + sums[0, distance, 1]
        scale = count / total if total > 0 else 0.0
        for position, (side, distance) in enumerate(((1, 1), (1, 0), (0, 0), (0, 1), (0, 2))):
            tallies[0, position, row] = sums[side, distance, 0] * (total > 0)
            tallies[1, position, row] = sums[side, distance, 1] * scale
            tallies[2, position, row] = sums[side, distance, 2] * scale * scale


@kernel
def censor_walks(
    transitions: Floats, offsets: Ints, words: Ints, lengths: Ints, rows: Floats, out: Floats
) -> None:
    """Write next-word probabilities to `out`, for each word but the last of each list.

    A list's row of `words` holds its `lengths` named words in order, then any others whose probabilities
    are wanted. Each prediction has one place for each of those words. `rows` is room for the largest list.

    A walk that steps onto an earlier word carries on as it would have then, so each row of probabilities is
    the word's transitions plus a mix of the rows before it. All words share this Gaussian elimination.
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
