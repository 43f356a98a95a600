"""Scenes as the model defines them, one utterance at a time."""

from lexigrow.streams import stream


def plain_scenes(corpus, lexicon, mode, uncertainty=0, seed=0):
    random = stream(seed, "scenes")
    meanings = {
        word: sorted(lexicon[word].items()) if word in lexicon else [(word, 1)] for word in corpus.words
    }
    utterances = [tuple(dict.fromkeys(utterance)) for utterance in corpus]
    scenes = [
        {
            name
            for word in words
            for name, score in meanings[word]
            if mode == "full" or random.random() < score
        }
        for words in utterances
    ]
    return [
        (words, set().union(*scenes[max(at - uncertainty, 0) : at + 1]))
        for at, words in enumerate(utterances)
    ]
