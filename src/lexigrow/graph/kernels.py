"""Kernels for components, triangles, hop counts and weighted distances."""

import numpy as np

from lexigrow.arrays import Bits, Flags, Floats, Ints
from lexigrow.jit import helper, kernel

NONE = np.uint64(0)
ONE = np.uint64(1)


@helper
def count_bits(bits: np.uint64) -> np.int64:
    """The number of bits set. The compiler knows this idiom, and emits one instruction for it."""
    bits -= (bits >> ONE) & np.uint64(0x5555555555555555)
    bits = (bits & np.uint64(0x3333333333333333)) + ((bits >> np.uint64(2)) & np.uint64(0x3333333333333333))
    bits = (bits + (bits >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return np.int64((bits * np.uint64(0x0101010101010101)) >> np.uint64(56))


@kernel
def find_roots(offsets: Ints, neighbors: Ints, roots: Ints, queue: Ints) -> None:
    """Set `roots`, which start at -1, to the first node of each node's component."""
    head = tail = 0
    for root in range(len(roots)):
        if roots[root] < 0:
            roots[root] = queue[tail] = root
            tail += 1
        while head < tail:
            node = queue[head]
            head += 1
            for slot in range(offsets[node], offsets[node + 1]):
                other = neighbors[slot]
                if roots[other] < 0:
                    roots[other] = root
                    queue[tail] = other
                    tail += 1


@kernel
def count_shared(offsets: Ints, neighbors: Ints, rows: Bits, shared: Ints) -> None:
    """Add to `shared` twice the edges among each node's neighbours. `rows` is a blank bit matrix."""
    for node in range(len(shared)):
        for slot in range(offsets[node], offsets[node + 1]):
            other = neighbors[slot]
            rows[node, other >> 6] |= ONE << np.uint64(other & 63)
        for slot in range(offsets[node], offsets[node + 1]):
            other = neighbors[slot]
            if other > node:
                break
            common = np.int64(0)
            for word in range(rows.shape[1]):
                common += count_bits(rows[node, word] & rows[other, word])
            shared[node] += common
            shared[other] += common


@kernel
def count_hops(
    offsets: Ints, neighbors: Ints, sources: Ints, masks: Bits, frontier: Ints, counts: Ints
) -> None:
    """Add to ``counts[h]`` the nodes h hops from each source: 64 breadth-first searches at a time."""
    seen, fresh, arriving = masks[0], masks[1], masks[2]
    for start in range(0, len(sources), 64):
        for node in range(len(seen)):
            seen[node] = arriving[node] = NONE
        for search in range(start, min(start + 64, len(sources))):
            arriving[sources[search]] = ONE << np.uint64(search - start)
        for hops in range(len(counts)):
            size = reached = 0
            for node in range(len(seen)):
                new = arriving[node] & ~seen[node]
                arriving[node] = NONE
                seen[node] |= new
                fresh[size] = new
                frontier[size] = node
                size += new != NONE
                reached += int(count_bits(new))
            if size == 0:
                break
            counts[hops] += reached
            for place in range(size):
                node, new = frontier[place], fresh[place]
                # Unsigned indices spare the innermost loop a test for negative ones.
                for slot in range(np.uint64(offsets[node]), np.uint64(offsets[node + 1])):
                    arriving[np.uint32(neighbors[slot])] |= new


@helper
def sort_out_edges(lengths: Floats, node: int, present: Flags, ends: Ints) -> tuple[int, int]:
    """List in `ends` the present neighbours of `node`. Returns how many are needed, and how many there are.

    The needed ones come first. A neighbour is not needed if the way through a nearer one is no longer.
    """
    total = 0
    for other in range(len(present)):
        ends[total] = other
        total += present[other] & (lengths[node, other] < np.inf)
    needed, undecided = 0, total
    while needed < undecided:
        best = needed
        for place in range(needed + 1, undecided):
            if lengths[node, ends[place]] < lengths[node, ends[best]]:
                best = place
        nearest = ends[best]
        ends[best], ends[needed] = ends[needed], nearest
        needed += 1
        kept = needed
        for place in range(needed, undecided):
            other = ends[place]
            ends[place], ends[kept] = ends[kept], other
            kept += lengths[node, other] < lengths[node, nearest] + lengths[nearest, other]
        undecided = kept
    return needed, total


@kernel
def close_paths(lengths: Floats, degrees: Ints, present: Flags, order: Ints, ends: Ints) -> None:
    """Turn a symmetric matrix of edge lengths (infinite without an edge) into shortest distances, in place.

    Nodes are taken out one by one, fewest neighbours first, and shortcuts among their neighbours keep
    the distances of the rest. They then return in the opposite order, when a node's row is the
    least, over its neighbours, of the edge plus the neighbour's finished row.
    """
    size = len(order)
    for turn in range(size):
        node, fewest = 0, size
        for other in range(size):
            if present[other] & (degrees[other] < fewest):
                node, fewest = other, degrees[other]
        order[turn] = node
        present[node] = False
        needed, total = sort_out_edges(lengths, node, present, ends)
        for place in range(total):
            degrees[ends[place]] -= 1
        for place in range(needed):
            first = ends[place]
            for later in range(needed):
                second = ends[later]
                degrees[first] += lengths[first, second] == np.inf
                lengths[first, second] = min(
                    lengths[first, second], lengths[node, first] + lengths[node, second]
                )

    for turn in range(size - 1, -1, -1):
        node = order[turn]
        needed, total = sort_out_edges(lengths, node, present, ends)
        row = lengths[node]
        for place in range(needed):
            edge, finished = row[ends[place]], lengths[ends[place]]
            # Whole rows vectorise. A column of a node still absent is overwritten when that node returns.
            for other in range(size):
                through = edge + finished[other]
                row[other] = through if through < row[other] else row[other]
        if needed:
            for earlier in range(turn + 1, size):
                lengths[order[earlier], node] = row[order[earlier]]
        present[node] = True
