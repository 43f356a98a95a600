"""The inner loops of a layout. Points are 2 x nodes arrays."""

import math

import numpy as np
from numpy.typing import NDArray

from lexigrow.arrays import Floats, Ints
from lexigrow.jit import helper, kernel

Points = NDArray[np.float32]


@kernel
def keep_strongest(sources: Ints, targets: Ints, weights: Floats, neighbors: Ints, strengths: Floats) -> None:
    """Fill each node's row with its strongest edges, best first. `strengths` starts at minus infinity."""
    for edge in range(len(sources)):
        _insert(neighbors, strengths, sources[edge], targets[edge], weights[edge])
        _insert(neighbors, strengths, targets[edge], sources[edge], weights[edge])


@helper
def _insert(neighbors: Ints, strengths: Floats, node: int, other: int, weight: float) -> None:
    place = strengths.shape[1] - 1
    if weight <= strengths[node, place]:
        return
    while place and weight > strengths[node, place - 1]:
        neighbors[node, place] = neighbors[node, place - 1]
        strengths[node, place] = strengths[node, place - 1]
        place -= 1
    neighbors[node, place], strengths[node, place] = other, weight


@kernel
def attract(points: Points, sources: Ints, targets: Ints, weights: Points, pull: Points) -> None:
    """Add t-SNE's attraction along each edge to `pull`: weight x gap / (1 + distance^2)."""
    for edge in range(len(sources)):
        first, second = sources[edge], targets[edge]
        across, up = points[0, second] - points[0, first], points[1, second] - points[1, first]
        force = weights[edge] / (np.float32(1) + across * across + up * up)
        pull[0, first] += force * across
        pull[1, first] += force * up
        pull[0, second] -= force * across
        pull[1, second] -= force * up


@kernel
def repel(points: Points, others: Ints, push: Points, closeness: Points) -> None:
    """Add t-SNE's repulsion from `others` to `push`, and 1 / (1 + distance^2) of each to `closeness`."""
    xs, ys, push_x, push_y = points[0], points[1], push[0], push[1]
    for other in others:
        x, y = xs[other], ys[other]
        for node in range(len(xs)):  # nothing is summed across this loop, so it compiles to vector code
            across, up = xs[node] - x, ys[node] - y
            close = np.float32(1) / (np.float32(1) + across * across + up * up)
            closeness[node] += close
            push_x[node] += close * close * across
            push_y[node] += close * close * up


@kernel
def separate(points: Points, order: Ints, gap: float, shift: Points) -> None:
    """Add to `shift` half the overlap of each pair of points closer than `gap`. `order` sorts them by x."""
    for place in range(len(order)):
        first = order[place]
        for later in range(place + 1, len(order)):
            second = order[later]
            across, up = points[0, second] - points[0, first], points[1, second] - points[1, first]
            if across >= gap:
                break
            if 0 < across * across + up * up < gap * gap:
                share = (gap / math.sqrt(across * across + up * up) - 1) / 2
                shift[0, first] -= share * across
                shift[1, first] -= share * up
                shift[0, second] += share * across
                shift[1, second] += share * up
