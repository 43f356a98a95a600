"""The Viterbi algorithm, over the readings of each utterance's words."""

import numpy as np

from lexigrow.arrays import Floats, Ints
from lexigrow.jit import kernel


@kernel
def cheapest_readings(
    offsets: Ints,
    pieces: Ints,
    firsts: Ints,
    roles: Ints,
    costs: Floats,
    steps: Floats,
    totals: Floats,
    earlier: Ints,
    chosen: Ints,
) -> None:
    """Fill `chosen` with a reading of each piece. Those of piece p start at ``firsts[p]``.

    Piece 0 is a pause, which also stands before and after each utterance. `totals` and `earlier` are room for
    the longest utterance and its two pauses x the most readings, and start as zeros.
    """
    for row in range(len(offsets) - 1):
        start, length = offsets[row], offsets[row + 1] - offsets[row]
        before = 0
        for place in range(length + 1):
            piece = pieces[start + place] if place < length else 0
            for reading in range(firsts[piece], firsts[piece + 1]):
                least, best = np.inf, 0
                for other in range(firsts[before + 1] - firsts[before]):
                    total = totals[place, other] + steps[roles[firsts[before] + other], roles[reading]]
                    if total < least:
                        least, best = total, other
                totals[place + 1, reading - firsts[piece]] = least + costs[reading]
                earlier[place + 1, reading - firsts[piece]] = best
            before = piece
        best = 0
        for place in range(length - 1, -1, -1):
            best = earlier[place + 2, best]
            chosen[start + place] = firsts[pieces[start + place]] + best
