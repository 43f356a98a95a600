"""Published corpora, unedited. These give the figures in docs/corpora.md."""

from collections import Counter

import pytest

from lexigrow.corpus.reading import read_corpus
from scripts.tagging_accuracy import noun_accuracy


@pytest.mark.parametrize(
    ("name", "choices", "utterances"),
    [
        ("childes/manchester-dev.zip", {"speakers": "MOT"}, 157_101),
        ("childes/providence-untagged.zip", {}, 9_048),
        ("childes/chat-samples.zip", {"language": "spa"}, 1_024),
        ("ud-childes", {}, 16_619),
        ("authors/data_lexicon.tgz", {}, 120_836),
    ],
)
def test_published_corpora_load_with_nothing_damaged(data, name, choices, utterances):
    corpus = read_corpus(data / name, **choices)
    assert len(corpus) == pytest.approx(utterances, rel=0.002)
    assert "damaged utterances" not in corpus.skipped


def test_sachs_has_the_same_nouns_as_chat_and_as_an_export(data):
    def commonest(name):
        nouns = Counter(word for words in read_corpus(data / name) for word in words if word.endswith(":N"))
        return {noun for noun, _ in nouns.most_common(300)}

    shared = len(commonest("childes/sachs.zip") & commonest("childes-db/Sachs.csv"))
    print(f"{shared} of the 300 commonest nouns are shared.")
    assert shared >= 270


def test_tagging_finds_the_nouns_of_held_out_children(data):
    recall, precision, tokens = noun_accuracy(data / "childes/manchester-dev.zip")
    assert min(recall, precision) > 0.9
    assert tokens > 40_000
