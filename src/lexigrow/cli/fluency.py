"""``lexigrow fluency``: simulate lists with random walks, score people's lists, and fit walks to them."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from cyclopts import App, Parameter

from lexigrow.cli.fluency_tables import show_fit, show_scores, show_simulation
from lexigrow.cli.options import Flag
from lexigrow.cli.output import Figures, Output, Overwrite
from lexigrow.errors import ParameterError
from lexigrow.files.writing import to_json

if TYPE_CHECKING:
    from lexigrow.files.results import Result
    from lexigrow.fluency.lists import Lists

app = App(name="fluency", help="Simulate semantic fluency, score people's lists, and fit walks to them.")

Rule = Literal["interior", "all-words"]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Common:
    scheme: Path | None = None
    """A category,item file. By default, the built-in animals."""
    seed: int = 0
    """The seed of every random draw."""
    encoding: str = "utf-8"
    """The encoding of text files."""
    out: Path | None = None
    """A folder for the tables, summary.json and report.html."""
    figures: Figures = None
    json: Flag = False
    """Print the summary as JSON."""
    overwrite: Overwrite = False

    @property
    def output(self) -> Output | None:
        return Output(self.out, self.overwrite, self.figures) if self.out else None

    def check(self, kind: "type[Result]") -> None:
        if self.output:
            self.output.check(kind)
        elif self.figures:
            raise ParameterError("--figures has nowhere to save them. Name a folder with --out.")

    def deliver(self, result: "Result", show: Callable[[Any], None]) -> None:
        if self.output:
            self.output.write(result)
        if self.json:
            print(to_json(result.summary()))
            return
        show(result)
        if skipped := result.summary()["skipped"]:
            print(f"Left out: {'; '.join(f'{reason}, {count:,}' for reason, count in skipped.items())}.")
        if self.out:
            print(f"Results are in {self.out}.")


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class People:
    category: str | None = None
    """Which of the file's categories to use. By default, the one that the scheme knows best."""
    spelling: Path | None = None
    """A correct,incorrect file to apply. Every change is logged."""
    times: Literal["intervals", "cumulative"] | None = None
    """What the time column holds, where the file leaves that open."""

    def read(self, file: Path, common: Common) -> "tuple[Lists, dict[str, Any]]":
        """The lists, and the arguments that `score` and `fit` share."""
        from lexigrow.fluency import read_lists, read_scheme, read_spelling

        scheme = read_scheme(common.scheme, encoding=common.encoding) if common.scheme else None
        return read_lists(file, times=self.times, encoding=common.encoding), {
            "scheme": scheme,
            "spelling": self.spelling and read_spelling(self.spelling, scheme, encoding=common.encoding),
            "category": self.category,
            "seed": common.seed,
        }


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Opening:
    use: Literal["meanings", "network"] = "meanings"
    """Which part of a saved model to walk."""
    labels: Path | None = None
    """A file with one word a line, for a matrix that has no labels."""
    directed: Flag = False
    """Read each line of an edge list as leading one way."""


@app.command
def simulate(
    source: Path,
    /,
    *,
    threshold: float | None = None,
    cue: str = "animal",
    no_cue: Flag = False,
    cue_threshold: float | None = None,
    steps: int | None = None,
    walks: int = 282,
    weighted: Annotated[bool | None, Parameter(negative="--unweighted")] = None,
    jump: float | None = None,
    wander: bool | None = None,
    rule: Rule = "interior",
    cue_listed: Flag = False,
    opening: Opening = Opening(),
    common: Common = Common(),
) -> None:
    """Search a source with random walks, and set their response times beside people's.

    Parameters
    ----------
    source
        A saved model, word vectors as text, a similarity matrix, an edge list, GraphML or association norms.
    threshold
        Link words whose similarity is above this. Default: 0.8; a network keeps all its links.
    cue
        The word at which walks start.
    no_cue
        Start each walk at a random word instead.
    cue_threshold
        The threshold for the cue's own links. Default: 0.4; a network keeps all its links.
    steps
        The length of a walk. Default: 95, or 2,000 for association norms.
    walks
        How many walks to take.
    weighted
        Follow links in proportion to their weights. Default: only on a network or norms.
    jump
        The probability of jumping back to the cue at each step. Default: 0, or 0.05 for association norms.
    wander
        Pass silently through a network's words that are outside the scheme. On by default.
    rule
        Which words count in the profile.
    cue_listed
        List the cue as the first word, as the 2016 study's code does.
    """
    from lexigrow import fluency

    common.check(fluency.Simulation)
    optional = {"threshold": threshold, "cue_threshold": cue_threshold, "steps": steps}
    optional |= {"weighted": weighted, "jump": jump, "wander": wander}
    given: dict[str, Any] = {name: value for name, value in optional.items() if value is not None}
    scheme = fluency.read_scheme(common.scheme, encoding=common.encoding)
    graph = fluency.open_source(source, [*scheme.words, cue], encoding=common.encoding, **vars(opening))
    given |= {"cue": None if no_cue else cue, "walks": walks, "rule": rule, "cue_listed": cue_listed}
    common.deliver(fluency.simulate(graph, scheme=scheme, seed=common.seed, **given), show_simulation)


@app.command
def score(
    file: Path,
    /,
    *,
    drop_unknown: Flag = False,
    drop_repeats: Flag = False,
    rule: Rule = "interior",
    shuffles: int = 100,
    people: People = People(),
    common: Common = Common(),
) -> None:
    """Score people's lists: words, switches, cluster sizes, errors and the profile of response times.

    Parameters
    ----------
    file
        A table with a row a word: participant and word, and optionally time, list, category and group.
    drop_unknown
        Leave words outside the scheme out of patches, as SNAFU does. By default each is a patch of its own.
    drop_repeats
        Leave repeated words out of patches.
    rule
        Which words count in the profile.
    shuffles
        How often each list is shuffled for the control.
    """
    from lexigrow import fluency

    common.check(fluency.Scores)
    lists, shared = people.read(file, common)
    scores = fluency.score(
        lists, drop_unknown=drop_unknown, drop_repeats=drop_repeats, rule=rule, shuffles=shuffles, **shared
    )
    common.deliver(scores, show_scores)


@app.command
def fit(
    file: Path,
    /,
    *sources: Path,
    folds: int = 5,
    threshold: float | None = None,
    jump: float | None = None,
    jumps: Literal["frequency", "uniform"] = "frequency",
    weighted: Annotated[bool, Parameter(negative="--unweighted")] = True,
    people: People = People(),
    opening: Opening = Opening(),
    common: Common = Common(),
) -> None:
    """Compare sources by how well walks on them predict the next word of people they were not fitted to.

    Parameters
    ----------
    file
        People's lists, as for `fluency score`.
    sources
        One or more sources, as for `fluency simulate`.
    folds
        Into how many groups participants are split.
    threshold
        Keep the links above this weight. By default it is fitted.
    jump
        The probability of a jump at each step. By default it is fitted.
    jumps
        Where jumps land.
    weighted
        Follow links in proportion to their weights.
    """
    from lexigrow import fluency

    if not sources:
        raise ParameterError(
            "There is nothing to fit. Name a source after the lists, such as model.lexigrow."
        )
    common.check(fluency.Fit)
    lists, shared = people.read(file, common)
    shared |= {"folds": folds, "threshold": threshold, "jump": jump, "jumps": jumps, "weighted": weighted}
    opened = {"encoding": common.encoding, **vars(opening)}
    common.deliver(fluency.fit(lists, sources, opening=opened, **shared), show_fit)
