"""Wu-Palmer similarity of noun senses, for all pairs at once and equal to NLTK's.

With c the deepest common ancestor of a and b, it is 2 depth(c) / (2 depth(c) + steps(a, c) + steps(b, c)).
NLTK picks c by its shortest path to the root, then prefers a itself, then the first name; but it measures
depth by the longest path. So the matrix is not quite symmetric, and its diagonal is not always 1.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexigrow.arrays import Floats
from lexigrow.errors import ParameterError
from lexigrow.wordnet.index import Sense, wordnet

_DEEPEST = 20  # senses on WordNet's longest path from a noun to the root


def wu_palmer(senses: Sequence[str]) -> Floats:
    """The matrix whose entry (i, j) is NLTK's ``senses[i].wup_similarity(senses[j])``.

    >>> float(wu_palmer(["dog.n.01", "cat.n.01"])[0, 1].round(3))
    0.857
    """
    return _fill(senses, _similarities())


def wu_palmer_codes(senses: Sequence[str]) -> tuple[NDArray[np.uint16], Floats]:
    """The same in a quarter of the memory: ``levels[codes]`` is the matrix, and `levels` ascend."""
    levels, codes = np.unique(_similarities(), return_inverse=True)
    return _fill(senses, codes.astype(np.uint16)), levels


def _similarities() -> Floats:
    """The similarity for each depth of the common ancestor, from 1, and each sum of steps to it."""
    doubled = 2.0 * np.arange(1, _DEEPEST + 1)[:, None]
    return doubled / (doubled + np.arange(2 * _DEEPEST))


def _fill(names: Sequence[str], table: NDArray[Any]) -> NDArray[Any]:
    """Each ancestor of a row's sense writes to the columns below it, and better ancestors write later."""
    paths = [_steps(_noun(name)) for name in names]
    below: defaultdict[Sense, list[tuple[int, int]]] = defaultdict(list)
    for row, path in enumerate(paths):
        for ancestor, steps in path.items():
            below[ancestor].append((row, steps))
    columns = {ancestor: np.array(members).T.copy() for ancestor, members in below.items()}

    @cache
    def entries(ancestor: Sense, steps: int) -> NDArray[Any]:
        return table[_depths(ancestor)[1], steps + columns[ancestor][1]]

    matrix = np.empty((len(paths), len(paths)), table.dtype)
    for row_entries, path in zip(matrix, paths, strict=True):
        for ancestor, steps in path.items():
            row_entries[columns[ancestor][0]] = entries(ancestor, steps)
    return matrix


def _steps(sense: Sense) -> dict[Sense, int]:
    """The shortest path to each ancestor, which may pass above it; the least preferred ancestor first."""
    up = sense.ancestors
    steps: dict[Sense, int] = {}
    for other in sorted(up, key=lambda other: _depths(other)[1]):  # each after its hypernyms
        steps[other] = min([up[other], *[steps[hypernym] + 1 for hypernym in other.hypernyms]])
    ranked = sorted(up, key=lambda other: (-_depths(other)[0], other is not sense, other.name), reverse=True)
    return {other: steps[other] for other in ranked}


@cache
def _depths(sense: Sense) -> tuple[int, int]:
    """The steps on the shortest and on the longest path to the root."""
    above = [_depths(hypernym) for hypernym in sense.hypernyms] or [(-1, -1)]
    return 1 + min(shortest for shortest, _ in above), 1 + max(longest for _, longest in above)


def _noun(name: str) -> Sense:
    sense = wordnet().sense(name) if isinstance(name, str) else None
    if sense is None or sense.pos != "n":
        raise ParameterError(f"{name!r} is not a noun sense of WordNet 3.0. Give a name such as dog.n.01.")
    return sense
