"""How well clusters of word tokens follow WordNet's categories."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lexigrow.errors import ParameterError


@dataclass(frozen=True)
class ClusterQuality:
    """Unweighted means over the clusters that hold a token; NaN if none does."""

    clusters: int
    precision: float  # the share of a cluster's tokens that are of its label
    recall: float  # the share of its label's tokens that are in the cluster
    f_score: float  # the mean of the clusters' own F-scores
    labels: tuple[str | None, ...]  # each cluster's commonest category; None for an empty cluster


def cluster_quality(counts: ArrayLike, categories: Sequence[str | None]) -> ClusterQuality:
    """Label each cluster with its tokens' commonest category, the first by spelling in a tie, and score it.

    Parameters
    ----------
    counts
        Clusters x words: how many tokens of each word each cluster holds.
    categories
        Each word's category, such as its lexicographer file. Words with None are left out.
    """
    tokens = np.asarray(counts)
    if tokens.ndim != 2 or tokens.shape[1] != len(categories) or not np.all(tokens >= 0):
        raise ParameterError(
            f"counts has shape {tokens.shape}, and there are {len(categories):,} categories. "
            "Give a row of token counts for each cluster, and a category for each column."
        )
    names = sorted({category for category in categories if category is not None})
    of_word = np.array(categories, object)
    table = np.zeros((len(tokens), len(names)))
    for column, name in enumerate(names):
        table[:, column] = tokens[:, of_word == name].sum(axis=1)
    filled = table[table.any(axis=1)]
    labels = tuple(names[row.argmax()] if row.any() else None for row in table)
    if not len(filled):
        return ClusterQuality(0, math.nan, math.nan, math.nan, labels)
    hits = filled.max(axis=1)
    precision = hits / filled.sum(axis=1)
    recall = hits / filled.sum(axis=0)[filled.argmax(axis=1)]
    f_score = 2 * precision * recall / (precision + recall)
    return ClusterQuality(
        len(filled), float(precision.mean()), float(recall.mean()), float(f_score.mean()), labels
    )
