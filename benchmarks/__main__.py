"""``python -m benchmarks [TOPIC ...] [SIZE ...]``: print Markdown tables, and fail if a ratio is missed."""

import sys
from importlib import import_module

from benchmarks.harness import SIZES, Row

TOPICS = ("reading", "lexicon", "model", "evaluation", "beagle", "fluency", "report", "commands")


def main(words: list[str]) -> int:
    if unknown := set(words) - {*TOPICS, *SIZES}:
        sys.exit(f"There is no {min(unknown)}. Choose from {', '.join(TOPICS + SIZES)}.")
    missed = 0
    for topic in [topic for topic in TOPICS if topic in words] or TOPICS:
        title = "BEAGLE" if topic == "beagle" else topic.capitalize()
        print(f"### {title}\n\n| Job | Input | lexigrow | Peer | Ratio |\n|---|---|--:|---|--:|")
        for size in [size for size in SIZES if size in words] or SIZES:
            for row in import_module(f"benchmarks.{topic}").rows(size):
                print(f"| {row.job} | {row.input} | {_duration(row.ours)} | {_against(row)} |", flush=True)
                missed += row.theirs is not None and row.theirs / row.ours < row.target
        print()
    return 1 if missed else 0


def _against(row: Row) -> str:
    if row.theirs is None:
        return " | "
    ratio = row.theirs / row.ours
    miss = f" (misses {row.target:g}x)" if ratio < row.target else ""
    return f"{row.peer}, {_duration(row.theirs)} | {ratio:,.{int(ratio < 10)}f}x{miss}"


def _duration(seconds: float) -> str:
    value, unit = (
        (seconds, "s")
        if seconds >= 1
        else (seconds * 1e3, "ms")
        if seconds >= 1e-3
        else (seconds * 1e6, "µs")
    )
    return f"{value:,.{int(value < 100)}f} {unit}"


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
