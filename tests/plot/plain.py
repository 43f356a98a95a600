"""The layout's equations in plain NumPy."""

import numpy as np


def strongest(network, count):
    """Each word's best neighbours by number; of equal ones, the lower number comes first."""
    rows = [[] for _ in range(len(network))]
    for one, other, weight in zip(network.sources, network.targets, network.similarities, strict=True):
        rows[one].append((-weight, other))
        rows[other].append((-weight, one))
    return [[(other, -weight) for weight, other in sorted(row)[:count]] for row in rows]


def gaps(points):
    """``gaps[:, i, j]`` leads from j to i, with the squared distances."""
    between = points[:, :, None] - points[:, None, :]
    return between, (between**2).sum(axis=0)


def attraction(points, weights):
    between, squares = gaps(points)
    return -((weights + weights.T) * between / (1 + squares)).sum(axis=2)


def repulsion(points, others):
    between, squares = gaps(points)
    return (between / (1 + squares) ** 2)[:, :, others].sum(axis=2), (1 / (1 + squares))[:, others].sum(
        axis=1
    )


def separation(points, gap):
    between, squares = gaps(points)
    distances = np.sqrt(squares) + np.eye(points.shape[1])
    return (between / distances * np.maximum(gap - distances, 0) / 2).sum(axis=2)
