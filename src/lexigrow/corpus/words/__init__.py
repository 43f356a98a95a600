"""From what a file says of a word, which may be nothing, to its one label, ``lemma:TAG``."""
