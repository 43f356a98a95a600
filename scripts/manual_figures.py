"""Draw the figures of docs/model.md and, with --study, that of docs/emnlp2014.md."""

import sys
from pathlib import Path

import matplotlib.pyplot as plt

import lexigrow as lg

IMAGES = Path(__file__).parents[1] / "docs/images"


def meaning() -> plt.Figure:
    corpus = lg.synthetic_corpus()
    lexicon, learner = lg.build_lexicon(corpus), lg.Learner()
    figure, panels = plt.subplots(1, 3, figsize=(10, 2.9), layout="constrained", sharex=True)
    due, hearings = dict(zip((1, 5, 50), panels, strict=True)), 0
    for words, features in lg.make_scenes(corpus, lexicon):
        learner.learn_one(words, features)
        hearings += "dog:N" in words
        if ax := due.pop(hearings, None):
            names, values = zip(*learner.meanings["dog"].top(12)[::-1], strict=True)
            ax.barh(
                names, values, color=["#0072b2" if name in lexicon["dog"] else "#bbbbbb" for name in names]
            )
            ax.set(title=f"hearing {hearings}", xlabel="p(feature | dog)")
            ax.tick_params(labelsize=8)
            ax.spines[["top", "right"]].set_visible(False)
        if not due:
            break
    figure.supxlabel("Blue features are in the gold meaning; grey ones belong to other words.", fontsize=9)
    return figure


def network() -> plt.Figure:
    figure, panels = plt.subplots(1, 2, figsize=(11, 5), layout="constrained")
    for ax, limit in zip(panels, (500, 20_000), strict=True):
        lg.plot.network(lg.run(limit=limit), labels=30, ax=ax).set_title(f"{limit:,} utterances")
    return figure


def recall() -> plt.Figure:
    budgets = lg.emnlp2014(runs=5, rejected=True, budgets=True).budgets
    figure, ax = plt.subplots(figsize=(7.5, 4.8), layout="constrained")
    lg.plot.parameter_curves(budgets, "budget", "edge_recall", by="strategy", ax=ax)
    return figure


if __name__ == "__main__":
    figures = {"model-meaning": meaning, "model-network": network}
    for name, draw in ({"recall-by-budget": recall} if "--study" in sys.argv else figures).items():
        draw().savefig(IMAGES / f"{name}.png", dpi=90)
