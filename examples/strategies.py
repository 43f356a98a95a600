"""A strategy of one's own: lexigrow run --strategy examples/strategies.py:friends_of_friends"""


def friends_of_friends(step):
    """Try the words heard lately, and after each that proves similar, its neighbours."""
    for word in step.recent:
        yield word
        if word in step.neighbors(step.word):
            yield from step.neighbors(word)
