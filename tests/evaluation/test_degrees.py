import math

import networkx as nx
import numpy as np
import pytest
from scipy import optimize, special, stats

from lexigrow.evaluation import power_law
from lexigrow.evaluation.degrees import degree_distribution, fit_degrees
from lexigrow.graph.baselines import random_network, steyvers_tenenbaum
from tests.graph.plain import from_edges, named


def plain_fit(values):
    laws = []
    for start in np.unique(values)[:-1]:
        tail = values[values >= start]
        if len(tail) >= power_law.LEAST_TAIL:
            exponent = optimize.minimize_scalar(
                lambda s, q, tail: s * np.log(tail).mean() + np.log(special.zeta(s, q)),
                bounds=(1.01, 60),
                args=(start, tail),
                options={"xatol": 1e-9},
            ).x
            grid = np.arange(start, tail.max() + 2)
            law = special.zeta(exponent, grid) / special.zeta(exponent, start)
            laws.append((np.abs(law - (tail >= grid[:, None]).mean(axis=1)).max(), start, exponent))
    return min(laws)


@pytest.mark.parametrize("exponent", [1.1, 2, 3.5, 20, 60])
@pytest.mark.parametrize("start", [1, 4, 30, 900])
def test_scaled_zeta_equals_scipy(exponent, start):
    expected = special.zeta(exponent, start) * float(start) ** exponent
    assert power_law.scaled_zeta(exponent, start) == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_the_fit_equals_the_plain_version(seed):
    random = np.random.default_rng(seed)
    wide = np.ceil(random.lognormal(3, 1, 400))  # many starts, of which the fit looks closely at few
    for values in (random.zipf(2.3, 400), random.geometric(0.2, 400), 1 + random.poisson(8, 400), wide):
        law = power_law.fit(values.astype(float))
        assert (law.misfit, law.start, law.exponent) == pytest.approx(plain_fit(values), rel=1e-4)


@pytest.mark.parametrize(("start", "exponent"), [(1, 2.0), (5, 3.0), (200, 150.0)])
def test_samples_follow_the_law_and_give_its_exponent_back(start, exponent):
    law = power_law.PowerLaw(start, exponent, 0)
    values = law.sample(5000, np.random.default_rng(0))
    first = start + np.arange(4.0)
    observed = [*(values == first[:, None]).sum(axis=1), (values > first[-1]).sum()]
    shares = np.exp(law.log_probabilities(first))
    assert stats.chisquare(observed, 5000 * np.append(shares, 1 - shares.sum())).pvalue > 0.001
    assert power_law.fit(values).exponent == pytest.approx(exponent, rel=0.08)


def test_a_network_with_power_law_degrees_is_scale_free():
    degrees = power_law.PowerLaw(2, 2.8, 0).sample(2000, np.random.default_rng(0)).astype(int)
    graph = nx.Graph(nx.configuration_model([*degrees, degrees.sum() % 2], seed=0))
    fit = fit_degrees(from_edges(2001, [(a, b) for a, b in graph.edges if a != b]), resamples=40)
    assert fit.exponent == pytest.approx(2.8, abs=0.2)
    assert fit.scale_free
    for name in ("exponential", "Poisson"):
        assert fit.alternatives[name].log_likelihood_ratio > 0


def test_a_random_graph_is_not_scale_free():
    fit = fit_degrees(random_network(named(1500), 15000), resamples=20)
    assert fit.exponent > 6
    assert not fit.scale_free
    assert "the tail spans less than a factor of ten" in fit.objections


def test_the_alternatives_equal_scipy():
    network = steyvers_tenenbaum(named(400), 3)
    fit = fit_degrees(network, resamples=1)
    start, tail = fit.min_degree, network.degrees[network.degrees >= fit.min_degree]
    ours = -fit.exponent * np.log(tail) - np.log(special.zeta(fit.exponent, start))

    def log_normal(x):
        above = stats.lognorm.sf(
            [tail - 0.5, tail + 0.5, np.full(len(tail), start - 0.5)], x[0], 0, np.exp(x[1])
        )
        return np.log((above[0] - above[1]) / above[2])

    others = {
        "exponential": (lambda x: stats.geom.logpmf(tail - start + 1, x[0]), [(0.01, 0.99)]),
        "Poisson": (
            lambda x: stats.poisson.logpmf(tail, x[0]) - stats.poisson.logsf(start - 1, x[0]),
            [(1, 50)],
        ),
        "log-normal": (log_normal, [(0.5, 5), (-20, 3)]),
    }
    for name, (other, bounds) in others.items():
        best = optimize.minimize(
            lambda x, f=other: -f(x).sum(), np.mean(bounds, axis=1), bounds=bounds, method="Nelder-Mead"
        )
        ratios = ours - other(best.x)
        p_value = 2 * stats.norm.sf(abs(ratios.mean()) / stats.sem(ratios, ddof=0))
        assert fit.alternatives[name] == pytest.approx((ratios.sum(), p_value), abs=0.01)


@pytest.mark.parametrize(("size", "edges"), [(0, 0), (30, 0), (4, 3), (20, 190)])
def test_too_few_degrees_give_no_fit(size, edges):
    fit = fit_degrees(random_network(named(size), edges))
    assert math.isnan(fit.exponent)
    assert fit.objections == ["too few degrees to fit"]


def test_the_distribution_of_a_star():
    table = degree_distribution(from_edges(5, [(0, 1), (0, 2), (0, 3)]))
    assert table.rows() == [(0, 1, 0.2, 1.0), (1, 3, 0.6, 0.8), (3, 1, 0.2, 0.2)]
    assert degree_distribution(from_edges(0, [])).is_empty()
