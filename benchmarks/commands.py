"""Each command as a whole process, with its peak memory; and how time scales with utterances and cores."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import inputs
from benchmarks.harness import DATA, Row
from lexigrow.corpus.corpus import Corpus
from lexigrow.corpus.synthetic.generator import synthetic_corpus

SWEEP = """
preset = "emnlp2014"
seeds = {seeds}
[grid]
"learning.decay" = [1.0, 0.5]
strategy = ["clusters+context", "spreading"]
"""


def rows(size: str) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        talk = _written(inputs.corpus(size), folder / "talk.txt")
        about, model = f"{inputs.UTTERANCES[size]:,} utterances", folder / "run/model.lexigrow"
        if size == "small":
            _command("run", "--out", folder / "compile")
            yield _timed("--help", "", "--help")
            yield _timed("run", "the built-in corpus", "run", "--out", folder / "built-in")
        run = _timed("run", about, "run", talk, "--out", model.parent)
        yield run
        yield _timed("corpus", about, "corpus", talk)
        yield _timed("show", about, "show", model, "dog")
        yield _timed("export", f"{about}, GraphML", "export", model, folder / "network.graphml")
        yield _timed("fluency simulate", about, "fluency", "simulate", model, "--out", folder / "walks")
        if size == "usual":
            longer = _written(synthetic_corpus(10 * inputs.UTTERANCES[size]), folder / "longer.txt")
            took, memory = _command("run", longer, "--out", folder / "longer")
            about = f"ten times the utterances, same words; {memory}"
            yield Row("lexigrow run", about, took, "12 times the shorter run", 12 * run.ours, target=1)
            yield from _sweeps(folder)
            if (DATA / "childes").is_dir():
                yield from _real_data(folder)


def _sweeps(folder: Path) -> Iterator[Row]:
    spec = folder / "spec.toml"
    for seeds in (16, 50):  # a trial, and a study with the paper's number of runs
        spec.write_text(SWEEP.format(seeds=seeds))
        (one, _), (two, memory) = (
            _command("sweep", spec, "--jobs", jobs, "--out", folder / f"sweep-{seeds}-{jobs}")
            for jobs in (1, 2)
        )
        yield Row("lexigrow sweep --jobs 2", f"{4 * seeds} runs; {memory}", two, "--jobs 1", one, target=1.7)


def _real_data(folder: Path) -> Iterator[Row]:
    manchester, lists = DATA / "childes/manchester-dev.zip", DATA / "fluency/hills2012.csv"
    yield _timed("corpus", "Manchester", "corpus", manchester)
    yield _timed("run", "Manchester", "run", manchester, "--out", folder / "manchester")
    yield _timed("fluency score", "141 lists", "fluency", "score", lists, "--out", folder / "scores")
    model = folder / "manchester/model.lexigrow"
    yield _timed("fluency fit", "141 lists", "fluency", "fit", lists, model, "--out", folder / "fit")
    for study in ("emnlp2014", "cogsci2016"):
        yield _timed(f"reproduce {study}", "the authors' data", "reproduce", study, "--out", folder / study)


def _timed(job: str, about: str, *arguments: object) -> Row:
    took, memory = _command(*arguments)
    return Row(f"lexigrow {job}", f"{about}; {memory}".lstrip("; "), took)


def _command(*arguments: object) -> tuple[float, str]:
    """The seconds that a command takes, and the peak memory of its largest process."""
    # A child starts with its parent's peak memory, so a small process starts the command.
    launcher = (
        "import resource, subprocess, sys, time; start = time.perf_counter(); "
        "subprocess.run(sys.argv[1:], check=True, capture_output=True); "
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", launcher, sys.executable, "-m", "lexigrow", *map(str, arguments)]
    took, peak = map(float, subprocess.check_output(command).split())
    return took, f"{peak / (2**20 if sys.platform == 'darwin' else 2**10):,.0f} MB"


def _written(corpus: Corpus, path: Path) -> Path:
    path.write_text("\n".join(map(" ".join, corpus)), encoding="utf-8")
    return path
