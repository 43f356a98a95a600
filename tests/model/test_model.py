import os
import signal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigrow.clustering.parameters import Clustering
from lexigrow.errors import ParameterError, UnknownWordError
from lexigrow.growth.parameters import STRATEGIES, Growth
from lexigrow.learning.parameters import Learning
from lexigrow.model import model as module
from lexigrow.model.model import Model
from tests.growth.plain import edges_of, grown
from tests.learning.plain import pair_lists, talk


def any_two(step):
    return step.random.choice(step.words, 2)


def saved(model, path):
    model.save(path)
    return path.read_bytes()


@pytest.mark.parametrize("strategy", [*STRATEGIES, any_two])
def test_saving_and_going_on_equals_an_unbroken_run(strategy, tmp_path):
    scenes, path = talk(900, nouns=200), tmp_path / "model.lexigrow"
    parameters = {
        "growth": Growth(strategy=strategy),
        "clustering": Clustering(assignment="sampled"),
        "seed": 3,
    }
    unbroken, broken = Model(**parameters), Model(**parameters)
    unbroken.learn_many(scenes)
    for start, stop in [(0, 0), (0, 1), (1, 130), (130, 131), (131, 900)]:
        broken.learn_many(scenes[start:stop])
        broken.save(path)
        broken = Model.load(path, strategy=strategy if callable(strategy) else None)
    assert unbroken.network.edge_count > 20
    assert saved(broken, path) == saved(unbroken, path)


@given(pairs=pair_lists, cut=st.integers(0, 25), dimensions=st.sampled_from([5, 10_000]))
def test_odd_inputs_give_one_model_however_they_are_split(pairs, cut, dimensions, tmp_path):
    path = tmp_path / "model.lexigrow"
    whole, split = (Model(learning=Learning(dimensions=dimensions), growth=Growth(budget=0.5)) for _ in "ab")
    whole.learn_many(pairs)
    split.learn_many(pairs[:cut])
    split.save(path)
    split = Model.load(path)
    for words, features in pairs[cut:]:
        split.learn_one(words, features)
    assert saved(split, path) == saved(whole, path)


def test_checkpoints_pause_without_changing_the_result(tmp_path):
    model, path = Model(), tmp_path / "model.lexigrow"
    seen = [(each.utterances, each.network) for each in model.checkpoints(talk(), every=250)]
    assert [utterances for utterances, _ in seen] == [250, 500, 600]
    assert edges_of(seen[0][1]) == edges_of(grown(talk()[:250]).network)
    assert saved(model, path) == saved(grown(talk()), path)


def test_checkpoints_at_chosen_counts():
    assert [model.utterances for model in Model().checkpoints(talk(), at=[100, 10])] == [10, 100, 600]
    with pytest.raises(ParameterError, match="at most 600"):
        next(Model().checkpoints(talk(), at=[601]))


def test_variants_equal_models_of_their_own():
    variants = [(Growth(strategy=name, threshold=0.5), seed) for name in STRATEGIES for seed in (0, 1)]
    results = Model().grow_variants(talk(), variants)
    for growth, seed in variants:
        (network, comparisons), alone = results[growth, seed](), grown(talk(), seed, **vars(growth))
        assert (edges_of(network), comparisons) == (edges_of(alone.network), alone.comparisons)


def test_seeds_differ():
    first, second = (edges_of(grown(talk(), seed, strategy="random").network) for seed in (1, 2))
    assert first != second


@pytest.mark.skipif(os.name == "nt", reason="there, os.kill cannot send Ctrl-C")
def test_ctrl_c_stops_between_utterances():
    def interrupting(step):
        if step.word == "noun5:N" and step.count(step.word) == 3:
            os.kill(os.getpid(), signal.SIGINT)
        return step.recent[: step.allowance]

    scenes, model = talk(3000), Model(growth=Growth(strategy=interrupting))
    with pytest.raises(KeyboardInterrupt):
        model.learn_many(scenes)
    assert 0 < model.utterances < len(scenes)
    model.learn_many(scenes[model.utterances :])
    assert edges_of(model.network) == edges_of(grown(scenes, strategy="context").network)


def test_too_many_nodes_are_refused_before_learning():
    model = Model()
    with pytest.raises(ParameterError, match="the limit is 20,000"):
        model.learn_many(([f"noun{i}:N"], ["thing"]) for i in range(module.MAX_NODES + 1))
    assert model.utterances == 0


def test_a_mistyped_word_gets_a_suggestion():
    model = grown([(["giraffe:N", "zebra:N"], {"animal"})])
    for look_up in (model.meanings.__getitem__, model.network.neighbors, model.clusters.of):
        with pytest.raises(UnknownWordError, match="Did you mean giraffe"):
            look_up("girafe")


def test_the_notebook_display_keeps_words_as_text():
    model = grown([(["<b>x:N", "y:N"], {"thing"})], strategy="all")
    assert "<td>2</td>" in model._repr_html_()
    assert "&lt;b&gt;x" in model.network._repr_html_()
