"""NLTK's reader of WordNet's own files, which our index and Wu-Palmer must agree with."""

import warnings
from functools import cache


@cache
def nltk_wordnet(data):
    import nltk.data
    from nltk.corpus.reader import WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        def map_wn(self, version="wordnet"):
            """The base class would look for a second, installed WordNet to map this one to."""

    nltk.data.path.append(str(data / "lexical"))
    with warnings.catch_warnings(action="ignore"):  # that there is no multilingual data
        return Reader(nltk.data.find("wordnet-3.0.zip/wordnet/"), None)
