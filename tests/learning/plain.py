"""The learner's equations in NumPy, one utterance a step, and small inputs to try them on."""

import numpy as np
from hypothesis import strategies as st

from lexigrow.learning.parameters import Learning
from lexigrow.lexicon.pairs import Scenes

WORDS = [f"noun{i}:N" for i in range(7)] + ["the:DET", "see:V"]
pair_lists = st.lists(
    st.tuples(
        st.lists(st.sampled_from(WORDS), max_size=5),
        st.sets(st.sampled_from([f"f{i}" for i in range(25)]), max_size=12),
    ),
    min_size=1,
    max_size=25,
)


def talk(utterances=600, nouns=90, seed=0):
    """Scenes about nouns in six categories, with Zipfian frequencies."""
    random = np.random.default_rng(seed)
    gold = {f"noun{i}:N": {f"own{i}", f"kind{i % 6}", f"sort{i % 6}", f"genus{i % 18}"} for i in range(nouns)}
    others = {f"word{i}:V": {f"verb{i}", "action"} for i in range(12)}
    weights = 1 / np.arange(2, nouns + 2)
    pairs = []
    for _ in range(utterances):
        words = random.choice(list(gold), random.integers(0, 3), p=weights / weights.sum()).tolist()
        words += random.choice(list(others), random.integers(1, 3)).tolist()
        pairs.append((words, set().union(*((gold | others)[word] for word in words))))
    return Scenes.from_pairs(pairs)


class PlainLearner:
    """Dense words x features, numbered as in the `Scenes` given."""

    def __init__(self, scenes, parameters=None):
        self.parameters = parameters or Learning()
        self.associations = np.zeros((len(scenes.words), len(scenes.features)))
        self.totals, self.smoothing = np.zeros(len(scenes.words)), np.ones(len(scenes.words))
        self.seen = np.zeros(len(scenes.features), bool)
        self.time, self.dimensions = 0, self.parameters.dimensions

    def align(self, words, features):
        self.time += 1
        self.seen[features] = True
        self.dimensions = max(self.parameters.dimensions, np.count_nonzero(self.seen))
        smoothing = self.smoothing[words, None]
        sums = self.totals[words, None] + self.dimensions * smoothing
        p = (self.associations[words[:, None], features] + smoothing) / sums
        epsilon, alpha = self.parameters.alignment_smoothing, self.parameters.alignment_words
        return (p + epsilon) / (p.sum(axis=0) + alpha * epsilon)

    def update(self, words, features, alignments):
        self.associations[words[:, None], features] += alignments
        self.totals[words] += alignments.sum(axis=1)
        self.smoothing[words] = self.parameters.smoothing or 1 / (1 + self.time**self.parameters.decay)

    def learn(self, scenes):
        for pair in range(len(scenes)):
            words, features = scenes.utterances.row(pair), scenes.scenes.row(pair)
            self.update(words, features, self.align(words, features))
        return self

    def node_tokens(self, scenes):
        """Learn word by word, yielding each node just after its own update."""
        for pair in range(len(scenes)):
            words, features = scenes.utterances.row(pair), scenes.scenes.row(pair)
            for position, alignments in enumerate(self.align(words, features)):
                self.update(words[position : position + 1], features, alignments[None])
                if scenes.is_node[words[position]]:
                    yield int(words[position])

    def probabilities(self, words):
        """Over the features seen so far."""
        smoothing = self.smoothing[words, None]
        sums = self.totals[words, None] + self.dimensions * smoothing
        return (self.associations[words].compress(self.seen, axis=-1) + smoothing) / sums

    def cosines(self, word, others):
        """Over all dimensions: those that no scene has shown hold each word's floor."""
        rows = np.array([word, *others], int)
        vectors, floors = self.associations[rows] + self.smoothing[rows, None], self.smoothing[rows]
        unseen = self.dimensions - vectors.shape[1]
        norms = np.sqrt(np.einsum("ij,ij->i", vectors, vectors) + unseen * floors**2)
        return (vectors[1:] @ vectors[0] + unseen * floors[1:] * floors[0]) / (norms[1:] * norms[0])
