"""The `spreading` strategy."""

from typing import NamedTuple

import numpy as np

from lexigrow.arrays import Floats, Ints
from lexigrow.growth.edge_kernels import Web, allowance, compare, compare_neighbors
from lexigrow.growth.strategy_kernels import Memory, draw, from_context
from lexigrow.jit import helper

KEYS = 12
NONE = -1
FEATURE, NEXT, PREVIOUS = range(3)
TUNE = np.zeros(12)


class Index(NamedTuple):
    """Words filed under their strongest features: a linked list a feature, latest first."""

    first: Ints  # the first card of each feature
    cards: Ints  # KEYS cards a node, each with its FEATURE and the NEXT and PREVIOUS card
    tune: Floats


@helper
def spread(
    web: Web,
    memory: Memory,
    index: Index,
    strongest: Ints,
    heap: Ints,
    cosines: Floats,
    random: np.random.Generator,
) -> None:
    ledger, T = web.ledgers[0], index.tune
    count = web.nodes[ledger.node].count
    saved = int(ledger.budget * ledger.possible) - ledger.made
    quota = max(
        0,
        min(
            allowance(web), int(T[0] * ledger.budget * ledger.nodes) + 1, int(saved / (T[1] * count ** T[2]))
        ),
    )
    limit = ledger.step + quota
    keys = int(T[3])
    from_context(web, memory, min(int(T[5] * quota), int(T[8])), cosines)
    _from_index(
        web,
        index,
        strongest[:keys],
        heap,
        cosines,
        min(limit, ledger.step + int(T[4] * quota + 0.999)),
        ledger.lookups + int(T[6] * quota),
    )
    _from_best(web, heap, cosines, limit, ledger.lookups + int(T[6] * quota), T[7], T[9])
    _from_index(web, index, strongest[:keys], heap, cosines, limit, ledger.lookups + int(T[6] * quota))
    pool = memory.shuffled[: ledger.nodes]
    for drawn in range(len(pool)):
        if ledger.step >= limit:
            break
        compare(web, draw(pool, drawn, random), cosines)
    _refile(index, ledger.node, strongest[:keys])


@helper
def _from_index(
    web: Web, index: Index, features: Ints, cursors: Ints, cosines: Floats, limit: int, most_lookups: int
) -> None:
    ledger = web.ledgers[0]
    for key in range(len(features)):
        cursors[key] = index.first[features[key]] if features[key] != NONE else NONE
    reading = True
    while reading:
        reading = False
        for key in range(len(features)):
            if cursors[key] != NONE and ledger.step < limit and ledger.lookups < most_lookups:
                compare(web, cursors[key] // KEYS, cosines)
                cursors[key] = index.cards[cursors[key], NEXT]
                ledger.lookups += 1
                reading = True


@helper
def _from_best(
    web: Web, heap: Ints, cosines: Floats, limit: int, most_lookups: int, floor: float, skip: float
) -> None:
    ledger = web.ledgers[0]
    size = queued = 0
    if skip and web.nodes[ledger.node].count > 1:
        pass
    while ledger.step < limit and ledger.lookups < most_lookups:
        for other in web.compared[queued : ledger.step]:
            if cosines[other] >= floor * ledger.threshold:
                place = size
                while place and cosines[heap[(place - 1) >> 1]] < cosines[other]:
                    heap[place] = heap[(place - 1) >> 1]
                    place = (place - 1) >> 1
                heap[place] = other
                size += 1
        queued = ledger.step
        if not size:
            break
        best, last, place = heap[0], heap[size - 1], 0
        size -= 1
        while 2 * place + 1 < size:
            child = 2 * place + 1
            child += child + 1 < size and cosines[heap[child + 1]] > cosines[heap[child]]
            if cosines[heap[child]] <= cosines[last]:
                break
            heap[place], place = heap[child], child
        heap[place] = last
        ledger.lookups += compare_neighbors(web, best, cosines, limit)


@helper
def _refile(index: Index, node: int, features: Ints) -> None:
    cards = index.cards
    for key in range(len(features)):
        card = node * KEYS + key
        feature, after, before = cards[card, FEATURE], cards[card, NEXT], cards[card, PREVIOUS]
        if feature != NONE:
            if before == NONE:
                index.first[feature] = after
            else:
                cards[before, NEXT] = after
            if after != NONE:
                cards[after, PREVIOUS] = before
        feature = cards[card, FEATURE] = features[key]
        if feature != NONE:
            after = index.first[feature]
            cards[card, NEXT], cards[card, PREVIOUS], index.first[feature] = after, NONE, card
            if after != NONE:
                cards[after, PREVIOUS] = card
