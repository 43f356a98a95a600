"""Upkeep of the dot products between all nodes.

Associations are rounded to 30 bits of their word's total, and the products are summed as integers. The
sums are therefore exact: they never drift, and a loaded model can rebuild them to the last bit.
"""

import math

import numpy as np

from lexigrow.arrays import Floats, Ints, Records
from lexigrow.jit import enlarged, helper, kernel

PRECISION = 30

# A feature's associations are entries[start : start + length]. A dense column has one for every node, so that
# the processor can add several at once. Any other lists its nodes, ascending, from entries[start + room].
DENSE_FROM = 8  # a column is dense once it has one node in this many
COLUMN = np.dtype([("start", np.int64), ("length", np.int64), ("room", np.int64), ("dense", np.int64)])
TABLE = np.dtype([("nodes", np.int64), ("tokens", np.int64), ("entries_used", np.int64)])

# Rows of the two arrays that have a column for each node. Values are in the node's own rounded units.
HEARD_AT, EXPONENT, SUM, SQUARES = range(4)
TOTAL, SQUARED_NORM, SMOOTHING, DIMENSIONS = range(4)


@kernel
def update(
    tables: Records,
    dots: Ints,
    integers: Ints,
    reals: Floats,
    columns: Records,
    entries: Ints,
    tokens: Records,
    cells: Records,
    cosines: Floats,
) -> Ints:
    """Take in each token's new meaning, and fill its row of `cosines`. Returns `entries`, which may move."""
    table = tables[0]
    for index in range(len(tokens)):
        token = tokens[index]
        node, row = token.node, dots[token.node]
        table.nodes = max(table.nodes, node + 1)
        table.tokens += 1
        _catch_up(dots, integers[HEARD_AT, : table.nodes], node)
        integers[HEARD_AT, node] = table.tokens

        exponent = PRECISION - math.frexp(token.total)[1]
        rescaled, unit = exponent != integers[EXPONENT, node], math.ldexp(1.0, exponent)
        integers[EXPONENT, node] = exponent
        for cell in cells[token.start : token.stop]:
            if cell.changed or rescaled:
                column = columns[cell.feature]
                if not _has_room(column, node):
                    if table.entries_used + 2 * table.nodes + 8 > len(entries):
                        entries = enlarged(entries, table.entries_used + 2 * table.nodes + 8)
                    _move_column(table, column, entries)
                _set(column, entries, node, int(cell.association * unit + 0.5), row, integers)

        reals[TOTAL, node], reals[SQUARED_NORM, node] = integers[SUM, node], integers[SQUARES, node]
        reals[SMOOTHING, node], reals[DIMENSIONS, node] = token.smoothing * unit, token.dimensions
        _fill_cosines(row, reals, node, cosines[index, : table.nodes])
    return entries


@kernel
def between(dots: Ints, integers: Ints, reals: Floats, sources: Ints, targets: Ints, cosines: Floats) -> None:
    """The cosine of each pair of nodes, as it was when one of the two was last heard."""
    for index in range(len(sources)):
        earlier, later = sources[index], targets[index]
        if integers[HEARD_AT, earlier] > integers[HEARD_AT, later]:
            earlier, later = later, earlier
        cosines[index] = _cosine(
            float(dots[later, earlier]), max(reals[DIMENSIONS, later], reals[DIMENSIONS, earlier]),
            reals[TOTAL, later], reals[SQUARED_NORM, later], reals[SMOOTHING, later],
            reals[TOTAL, earlier], reals[SQUARED_NORM, earlier], reals[SMOOTHING, earlier],
        )  # fmt: skip


@helper
def _catch_up(dots: Ints, heard_at: Ints, node: int) -> None:
    """A pair's dot product is kept in the row of whichever was heard last, which is about to be `node`."""
    last = heard_at[node]
    for other in range(len(heard_at)):
        if heard_at[other] > last > 0:
            dots[node, other] = dots[other, node]


@helper
def _has_room(column: np.record, node: int) -> bool:
    return (node if column.dense else column.length) < column.room


@helper
def _move_column(table: np.record, column: np.record, entries: Ints) -> None:
    """Move a column to the end of `entries`, with room to grow, in the form that suits how full it is."""
    count = 0
    for association in entries[column.start : column.start + column.length]:
        count += association != 0
    start, dense = table.entries_used, count * DENSE_FROM > table.nodes
    room = 2 * (table.nodes if dense else count + 2)
    table.entries_used += room if dense else 2 * room
    for place in range(start, table.entries_used):
        entries[place] = 0
    length = 0
    for place in range(column.length):
        association = entries[column.start + place]
        if association:
            other = place if column.dense else entries[column.start + column.room + place]
            length = other + 1 if dense else length + 1
            entries[start + length - 1] = association
            if not dense:
                entries[start + room + length - 1] = other
    column.start, column.length, column.room, column.dense = start, length, room, dense


@helper
def _place_of(column: np.record, associations: Ints, nodes: Ints, node: int) -> int:
    """Where `node` is in a column, to which it is added if need be."""
    if column.dense:
        column.length = max(column.length, node + 1)
        return node
    place, high = 0, column.length
    while place < high:
        middle = (place + high) >> 1
        place, high = (middle + 1, high) if nodes[middle] < node else (place, middle)
    if place == column.length or nodes[place] != node:
        for moved in range(column.length, place, -1):
            associations[moved], nodes[moved] = associations[moved - 1], nodes[moved - 1]
        associations[place], nodes[place] = 0, node
        column.length += 1
    return place


@helper
def _set(column: np.record, entries: Ints, node: int, association: int, row: Ints, integers: Ints) -> None:
    """Change one association of `node`, and with it the node's `row` of dot products."""
    associations, nodes = entries[column.start :], entries[column.start + column.room :]
    place = _place_of(column, associations, nodes, node)
    change = np.int32(association - associations[place])
    integers[SUM, node] += change
    integers[SQUARES, node] += change * (association + associations[place])
    associations[place] = association
    if column.dense:
        for other in range(column.length):
            row[other] += change * associations[other]
    else:
        for place in range(column.length):
            row[np.uint32(nodes[place])] += change * associations[place]


@helper
def _fill_cosines(dots: Ints, reals: Floats, node: int, cosines: Floats) -> None:
    totals, squares, smoothings = reals[TOTAL], reals[SQUARED_NORM], reals[SMOOTHING]
    dimensions, total, square, smoothing = (
        reals[DIMENSIONS, node],
        totals[node],
        squares[node],
        smoothings[node],
    )
    for other in range(len(cosines)):
        cosines[other] = _cosine(
            float(dots[other]),
            dimensions,
            total,
            square,
            smoothing,
            totals[other],
            squares[other],
            smoothings[other],
        )


@helper
def _cosine(
    dot: float,
    dimensions: float,
    total: float,
    square: float,
    smoothing: float,
    other_total: float,
    other_square: float,
    other_smoothing: float,
) -> float:
    """The cosine of two meanings, whose smoothing in every dimension enters in closed form.

    The brackets make it the same to the last bit with the two words swapped.
    """
    dot += (smoothing * other_total + other_smoothing * total) + dimensions * (smoothing * other_smoothing)
    square += 2 * smoothing * total + dimensions * (smoothing * smoothing)
    other_square += 2 * other_smoothing * other_total + dimensions * (other_smoothing * other_smoothing)
    cosine = dot / math.sqrt(square * other_square)
    return cosine if cosine < 1.0 else 1.0
