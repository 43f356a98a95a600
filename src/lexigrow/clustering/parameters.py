"""The clusterer's parameters."""

from dataclasses import dataclass

from lexigrow.checks import check_choice, check_number


@dataclass(frozen=True, kw_only=True)
class Clustering:
    """Parameters of the rational model of categorisation (equations 3-12 of the 2014 paper).

    Attributes
    ----------
    concentration
        alpha, how readily a token starts a new cluster.
    prior_mean, mean_confidence
        mu0 and lambda0: a feature's expected value, and how many tokens that belief is worth.
    prior_deviation, variance_confidence
        sigma0 and a0: the same for its standard deviation.
    density
        ``"standard"`` takes the standard t density at the standardised value, as the authors' code does.
        ``"textbook"`` divides it by the scale, and then one cluster swallows nearly every token.
    assignment
        ``"best"`` puts a token in its most probable cluster; ``"sampled"`` draws one (a single particle).
    """

    concentration: float = 49.0
    prior_mean: float = 0.0
    mean_confidence: float = 1.0
    prior_deviation: float = 0.05
    variance_confidence: float = 2.0
    density: str = "standard"
    assignment: str = "best"

    def __post_init__(self) -> None:
        check_number("prior_mean", self.prior_mean, 0, 1)
        for name in ("concentration", "mean_confidence", "prior_deviation", "variance_confidence"):
            check_number(name, getattr(self, name), 1e-9, 10**9)
        check_choice("density", self.density, ("standard", "textbook"))
        check_choice("assignment", self.assignment, ("best", "sampled"))
