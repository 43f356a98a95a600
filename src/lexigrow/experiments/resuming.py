"""Going on from a saved model: with which settings, and from where in a corpus."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from lexigrow.corpus.corpus import Corpus
from lexigrow.errors import ParameterError
from lexigrow.experiments.settings import Settings, flattened
from lexigrow.files.writing import PathLike
from lexigrow.lexicon.lexicon import Entry, Lexicon
from lexigrow.model.model import Model


def resumed(path: PathLike, changes: Mapping[str, Any]) -> tuple[Model, Settings]:
    """A saved model, and the settings of its run with `changes`, which may not touch the model's own."""
    strategy = Settings().changed(changes).growth.strategy
    model = Model.load(path, strategy=strategy if callable(strategy) else None)
    own: dict[str, Any] = {
        name: getattr(model, name) for name in ("learning", "clustering", "growth", "seed")
    }
    # The strategy comes from the model and never from these settings, so a file cannot name code to run.
    earlier = {key: value for key, value in model.provenance.get("settings", {}).items() if key not in own}
    limit = earlier.get("scenes", {}).get("limit")
    if limit is not None and model.provenance["corpora"][-1]["utterances"] >= limit:
        earlier["scenes"] = earlier["scenes"] | {"limit": None}  # it was reached, so go on past it
    saved = replace(Settings().changed(earlier), **own)
    settings = saved.changed(changes)

    before, after = (
        dict(flattened({name: each.to_dict()[name] for name in own})) for each in (saved, settings)
    )
    for key in before:
        if before[key] != after[key]:
            raise ParameterError(
                f"{path} was learned with {key} = {before[key]}, and cannot go on with {after[key]}. "
                "Leave that setting out, or start a new run."
            )
    return model, replace(settings, **own)


def check_corpus_is_named(model: Model, settings: Settings) -> None:
    """Never go on with synthetic speech merely because a model made in Python has no path to its corpus."""
    corpora = model.provenance.get("corpora")
    if not settings.inputs.corpus and not (corpora and corpora[-1]["synthetic"]):
        raise ParameterError(
            "The saved model does not say where its corpus is. Name the corpus to go on with."
        )


def already_heard(model: Model, corpus: Corpus) -> int:
    """How many utterances at the start of `corpus` the model has learned. Its words decide, not its name."""
    return max(
        (each["utterances"] for each in model.provenance.get("corpora", []) if _begins(corpus, each)),
        default=0,
    )


def note_heard(model: Model, corpus: Corpus, utterances: int, digests: Mapping[str, str]) -> None:
    """Record in the model that it has learned from the first `utterances` of `corpus`."""
    others = [each for each in model.provenance.get("corpora", []) if not _begins(corpus, each)]
    heard = {
        "name": corpus.name,
        "synthetic": corpus.synthetic,
        "digests": dict(digests),
        "utterances": utterances,
    }
    model.provenance["corpora"] = [*others, heard | {"fingerprint": _fingerprint(corpus[:utterances])}]


def with_earlier_words(lexicon: Lexicon | None, earlier: Lexicon | None) -> Lexicon | None:
    """`lexicon`, and the entries of `earlier` for the words that only an earlier corpus had."""
    if lexicon is None or earlier is None or all(word in lexicon.words for word in earlier):
        return lexicon or earlier
    entries = {
        word: Entry(each[word], bool(each.is_node[row]), each.senses[row], each.categories[row])
        for each in (earlier, lexicon)
        for row, word in enumerate(each)
    }
    return Lexicon.from_entries(
        entries,
        name=lexicon.name,
        language=lexicon.language,
        digests=lexicon.digests,
        skipped=lexicon.skipped,
    )


def _begins(corpus: Corpus, heard: Mapping[str, Any]) -> bool:
    return _fingerprint(corpus[: heard["utterances"]]) == heard["fingerprint"]


def _fingerprint(corpus: Corpus) -> str:
    """A digest of what is said. Words are numbered as first heard, so later utterances do not affect it."""
    spoken = corpus.utterances
    digest = hashlib.sha256("\n".join(corpus.words[: spoken.values.max(initial=-1) + 1]).encode())
    digest.update(spoken.offsets.astype("<i8").tobytes() + spoken.values.astype("<i4").tobytes())
    return digest.hexdigest()
