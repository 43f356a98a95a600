"""The word learner's parameters."""

from dataclasses import dataclass

from lexigrow.checks import check_count, check_number
from lexigrow.errors import ParameterError


@dataclass(frozen=True, kw_only=True)
class Learning:
    """Parameters of the cross-situational learner (Fazly et al. 2010; equations 1 and 2 of the 2014 paper).

    Attributes
    ----------
    smoothing
        A constant lambda, added to each association. By default lambda is 1 / (1 + t ** decay) at pair t.
    decay
        c, how fast lambda falls. A smaller value models a late talker.
    dimensions
        beta, the length of a meaning. It grows if more features than this are seen.
    alignment_smoothing
        epsilon, added to each probability when words compete for a feature.
    alignment_words
        alpha, the number of words that epsilon is spread over.
    """

    smoothing: float | None = None
    decay: float = 1.0
    dimensions: int = 10_000
    alignment_smoothing: float = 0.01
    alignment_words: float = 20.0

    def __post_init__(self) -> None:
        if self.smoothing is not None:
            check_number("smoothing", self.smoothing, 1e-100, 1e6)
        check_number("decay", self.decay, 0, 10)
        if self.smoothing is not None and self.decay != 1:
            raise ParameterError(
                "decay has no effect with a constant smoothing, such as the cogsci2016 preset has. "
                "Set smoothing to none, or leave decay out."
            )
        check_count("dimensions", self.dimensions, 1, 10**9)
        check_number("alignment_smoothing", self.alignment_smoothing, 0, 1)
        check_number("alignment_words", self.alignment_words, 1, 1e6)
