import math

import pytest
from scipy.stats import spearmanr

from lexigrow.errors import InputError
from lexigrow.evaluation.ratings import read_ratings, score_ratings
from lexigrow.graph.network import Network

WORDS = ["dog:N", "cat:N", "lion:N", "ice_cream:N", "cake:N", "drink:N"]
NETWORK = Network(WORDS, [0, 1, 3], [1, 2, 4], [0.9, 0.7, 0.8])


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "people.csv").write_text(text, encoding=encoding)
        return read_ratings(tmp_path / "people.csv", encoding=encoding)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "dog\tcat\t8.5\ncake\tlion\t1\n",
        "dog cat 8.5\ncake lion 1\n",
        "Word 1,Word 2,Human (mean)\ndog,cat,8.5\n\ncake,lion,1\n",
        "My study\nRating;Word1;Word2\n8,5;dog;cat\n1;cake;lion\n",
        "cue,target,normed,fsg\ndog,cat,YES,8.5\ncake,lion,NO,1\n",
    ],
)
def test_layouts(read, text):
    ratings = read(text)
    assert (ratings.pairs, ratings.values.tolist()) == ([("dog", "cat"), ("cake", "lion")], [8.5, 1])
    assert ratings.associations == text.startswith("cue")


def test_another_encoding(read):
    assert read("niño,niña,9\n", "cp1252").pairs == [("niño", "niña")]


def test_scores_and_coverage(read):
    rows = (
        "DOG,cat,9\ndog,lion,4\ncat,lion:N,7\nIce Cream,cake,6\ndog,cake,1\ndrink,cat,2\ndog,wolf,8\na,b,1\n"
    )
    score = score_ratings(NETWORK, read(rows))
    assert (score.name, score.pairs, score.covered, score.coverage, score.connected) == (
        "people",
        8,
        6,
        0.75,
        4,
    )
    learned, rated = [0.1, 0.4, 0.3, 0.2, 99, 99], [9, 4, 7, 6, 1, 2]
    assert score.spearman == pytest.approx(spearmanr(learned, rated).statistic)
    assert score.spearman_connected == pytest.approx(spearmanr(learned[:4], rated[:4]).statistic)
    assert math.isnan(score.median_rank)


def test_a_rating_of_verbs_is_not_matched_to_nouns(read):
    ratings = read("word1\tword2\tPOS\tSimLex999\ndog\tcat\tN\t5\ndrink\tdog\tV\t2\n")
    assert score_ratings(NETWORK, ratings).covered == 1
    assert score_ratings(Network(["dog", "cat", "drink"], [], [], []), ratings).covered == 2


def test_associations_rank_each_cues_strongest_response(read):
    rows = "cue,response,strength\ndog,bone,0.6\ndog,lion,0.3\ndog,cat,0.1\ncake,dog,0.2\n"
    assert score_ratings(NETWORK, read(rows)).median_rank == (2 + 5) / 2


def test_nothing_covered(read):
    score = score_ratings(NETWORK, read("cue,target,fsg\nup,down,1\n"))
    assert score.coverage == 0
    assert math.isnan(score.spearman)


def test_what_is_skipped_is_counted(read):
    ratings = read("word1,word2,rating\ndog,Dog,10\ndog,cat,NA\ncat,lion,\ndog,lion,3\n")
    assert ratings.skipped == {"pairs of a word with itself": 1, "pairs without a rating": 2}
    assert "skipped pairs without a rating: 2" in repr(ratings)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("word1,word2,rating\ndog,cat,high\n", "line 2"),
        ("word1,word2,rating\ndog,cat,1\ndog,,2\n", "line 3: a word is missing"),
        ("word1,word2\ndog,cat\n", "no column for rating"),
        ("word1,word2,rating\n", "rates no pair"),
    ],
)
def test_bad_files(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("file", "pairs"),
    [
        ("wordsim/EN-SIMLEX-999.txt", 999),
        ("wordsim/EN-WS-353-SIM.txt", 203),
        ("usf/usf_cue_target.csv", 72176),
    ],
)
def test_published_sets(data, file, pairs):
    ratings = read_ratings(data / file)
    assert len(ratings.pairs) + sum(ratings.skipped.values()) == pairs
    assert score_ratings(NETWORK, ratings).pairs > 0.99 * pairs
