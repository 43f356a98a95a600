import numpy as np
import pytest

from lexigrow.clustering import clusterer as clusterer_module
from lexigrow.clustering.clusterer import Clusterer
from lexigrow.clustering.parameters import Clustering
from lexigrow.errors import ParameterError
from lexigrow.learning.learner import Learner
from tests.clustering.plain import PlainClusterer, assignments
from tests.learning.plain import PlainLearner, talk


@pytest.mark.parametrize(
    "parameters",
    [
        Clustering(),
        Clustering(density="textbook"),
        Clustering(assignment="sampled"),
        Clustering(concentration=2, prior_mean=0.05, mean_confidence=0.3, variance_confidence=7),
        Clustering(prior_mean=0.02, prior_deviation=0.01, density="textbook"),
        Clustering(prior_mean=1, prior_deviation=1e-7, mean_confidence=1e6),  # products near overflow
    ],
)
def test_posteriors_follow_the_equations(parameters):
    scenes = talk(250)
    learner, plain = PlainLearner(scenes), PlainClusterer(len(scenes.features), parameters)
    for word, (choice, ours) in zip(
        learner.node_tokens(scenes), assignments(scenes, parameters), strict=True
    ):
        meaning = learner.probabilities(word)
        posterior = plain.posterior(meaning, learner.seen)
        assert ours[: len(posterior)] == pytest.approx(posterior, abs=1e-7)
        assert choice == posterior.argmax() or (parameters.assignment == "sampled" and posterior[choice] > 0)
        plain.add(choice, meaning, learner.seen)


def test_sampled_clusters_are_drawn_from_the_posterior():
    drawn = assignments(talk(2000), Clustering(assignment="sampled", prior_deviation=0.3))
    best = np.array([posterior.max() for _, posterior in drawn])
    chose_best = sum(choice == posterior.argmax() for choice, posterior in drawn)
    assert best.sum() < len(drawn) - 30
    assert abs(chose_best - best.sum()) < 4 * np.sqrt(np.sum(best * (1 - best)))


def test_clusters_count_each_words_tokens():
    learner, clusterer = Learner(), Clusterer(Clustering())
    (tokens,) = learner.hear(talk(200), batch_words=10_000)
    choices = clusterer.assign(tokens, len(learner.nodes)).choices
    clusters, own = clusterer.clusters(learner.nodes), choices[tokens.heard["node"] == 0]
    assert clusters.of(learner.nodes[0]) == own[-1]
    assert (learner.nodes[0], np.sum(own == own[-1])) in clusters.members(int(own[-1]))
    assert clusters.to_frame()["tokens"].sum() == len(choices)


def test_runaway_clusters_are_refused(monkeypatch):
    monkeypatch.setattr(clusterer_module, "MAX_CLUSTERS", 20)
    with pytest.raises(ParameterError, match="over 20 clusters"):
        assignments(talk(), Clustering(concentration=1e9, prior_deviation=1, variance_confidence=1e4))
