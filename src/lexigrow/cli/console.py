"""What the commands show: tables on standard output, progress on standard error."""

import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from lexigrow.progress import Advance, Listener

_QUIET_SECONDS = 10  # between two lines about one step in a log


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print aligned columns, with numbers to the right. No cell is cut or read as markup."""
    cells = [[_cell(value) for value in row] for row in rows]
    lines = [list(header), *cells] if any(header) else cells
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    numeric = [
        all(not cell or cell[0] in "-+0123456789" for cell in column) for column in zip(*cells, strict=True)
    ]
    print(title)
    for line in lines:
        aligned = (
            cell.rjust(widths[column])
            if cells and any(header) and numeric[column]
            else cell.ljust(widths[column])
            for column, cell in enumerate(line)
        )
        print(f"  {'  '.join(aligned)}".rstrip())
    print()


def _cell(value: object) -> str:
    if value is None or value != value:  # NaN alone differs from itself
        return "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (
        f"{value:,}" if isinstance(value, int) else f"{value:.3f}" if isinstance(value, float) else str(value)
    )


class Log(Listener):
    """Progress as plain lines, for a pipe or a cluster's log."""

    def __init__(self) -> None:
        self._noted: set[str] = set()

    @contextmanager
    def step(self, label: str, total: int | None) -> Iterator[Advance]:
        done, shown = 0, time.monotonic()

        def advance(count: int) -> None:
            nonlocal done, shown
            done += count
            if time.monotonic() - shown > _QUIET_SECONDS:
                print(f"{label}: {done:,}{f' of {total:,}' if total else ''}", file=sys.stderr)
                shown = time.monotonic()

        print(f"{label}...", file=sys.stderr)
        yield advance

    def note(self, text: str) -> None:
        if text not in self._noted:
            self._noted.add(text)
            print(text, file=sys.stderr)


class Bars(Log):
    """Progress as a bar for each step under way, for a terminal."""

    def __init__(self) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

        super().__init__()
        columns = (
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            TimeElapsedColumn(),
        )
        self._bars = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)

    @contextmanager
    def step(self, label: str, total: int | None) -> Iterator[Advance]:
        task = self._bars.add_task(label, total=total)
        self._bars.start()
        try:
            yield lambda count: self._bars.advance(task, count)
        finally:
            self._bars.remove_task(task)
            if not self._bars.tasks:
                self._bars.stop()
