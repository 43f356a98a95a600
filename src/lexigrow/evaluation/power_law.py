"""The discrete power law, p(k) proportional to k ** -exponent from a least k on (Clauset et al. 2009)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lexigrow.arrays import Floats, Ints

LEAST_TAIL = 10  # fewer values than this fit almost any law
TERMS = 6  # of the zeta function that are summed one by one


@dataclass(frozen=True)
class PowerLaw:
    """A law fitted to the values from `start` on."""

    start: float
    exponent: float
    misfit: float  # the Kolmogorov-Smirnov distance from those values

    def log_probabilities(self, values: Floats) -> Floats:
        return -self.exponent * np.log(values / self.start) - np.log(scaled_zeta(self.exponent, self.start))

    def sample(self, size: int, random: np.random.Generator) -> Floats:
        """Exact draws: continuous ones rounded down, and thinned where that gives too many."""

        def excess(values: Floats | float) -> Floats:
            return -values * np.expm1((1 - self.exponent) * np.log1p(1 / values))

        kept = np.empty(0)
        while len(kept) < size:
            drawn = np.floor(self.start * (1 + random.pareto(self.exponent - 1, size)))
            kept = np.append(kept, drawn[random.random(size) * excess(drawn) <= excess(self.start)])
        return kept[:size]


def fit(values: Floats) -> PowerLaw | None:
    """Of the likeliest law for each start, the one closest to its tail; None with too few values."""
    distinct, counts = np.unique(values, return_counts=True)
    at_least = np.cumsum(counts[::-1])[::-1]
    starts = distinct[:-1][at_least[:-1] >= LEAST_TAIL]
    if not len(starts):
        return None
    sizes = at_least[: len(starts)]
    mean_logs = np.cumsum((counts * np.log(distinct))[::-1])[::-1][: len(starts)] / sizes - np.log(starts)
    exponents = _likeliest_exponents(starts, mean_logs)

    def misfits(laws: Ints, every: int = 1) -> Floats:
        """The distance of each of `laws` from its tail, or less if only some values are looked at."""
        exponent, start, size = (column[laws, None] for column in (exponents, starts, sizes))
        value, count, onwards = distinct[::every], counts[::every], at_least[::every]
        exactly = np.maximum(value / start, 1) ** -exponent / scaled_zeta(exponent, start)
        # The empirical distribution is a staircase, so it is furthest from the law on one side of a step.
        before = exactly * scaled_zeta(exponent, value) - onwards / size
        after = before - exactly + count / size
        return (np.maximum(np.abs(before), np.abs(after)) * (value >= start)).max(axis=1)

    # A glance at a few values rules out most starts.
    at_a_glance = misfits(np.arange(len(starts)), every=16)
    rivals = np.flatnonzero(at_a_glance <= misfits(at_a_glance.argsort()[::8][:4]).min() + 1e-12)
    exact = misfits(rivals)
    best = rivals[exact.argmin()]
    return PowerLaw(float(starts[best]), float(exponents[best]), float(exact.min()))


def scaled_zeta(exponent: ArrayLike, start: ArrayLike) -> Floats:
    """The sum of (k / start) ** -exponent over k = start, start + 1, ..., by Euler and Maclaurin's formula.

    Hurwitz's zeta function itself underflows at the steep exponents of a network that has no hubs.
    """
    s, q = np.asarray(exponent, np.float64), np.asarray(start, np.float64)
    *first, last = (np.exp(-s * np.log1p(step / q)) for step in range(1, TERMS + 1))
    end = q + TERMS
    rest = end / (s - 1) + 1 / 2 + s / 12 / end - s * (s + 1) * (s + 2) / 720 / end**3
    return 1 + sum(first) + last * rest


def _likeliest_exponents(starts: Floats, mean_logs: Floats) -> Floats:
    """Newton's method on the log-likelihood, which is concave, from Clauset et al.'s approximation."""
    exponents = 1 + 1 / (mean_logs + np.log(starts / (starts - 0.5)))
    for _ in range(50):  # about five are needed
        gap = 1e-4 * (exponents - 1)
        below, at, above = np.log(scaled_zeta(exponents + gap * np.array([[-1], [0], [1]]), starts))
        steps = gap * (gap * mean_logs + (above - below) / 2) / (above - 2 * at + below)
        exponents = np.maximum(exponents - steps, (1 + exponents) / 2)  # the law needs an exponent above 1
        if np.all(np.abs(steps) < 1e-4 * (exponents - 1)):
            break
    return exponents
