"""The one reader of tables, as people save them, and the one writer."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from lexigrow.arrays import Flags, Floats, Ints
from lexigrow.errors import InputError
from lexigrow.files.cells import ACTIVE, SPACES, Grid, split_text, split_workbook
from lexigrow.files.layout import SAMPLE, Columns, choose_separator, find_start, match_columns
from lexigrow.files.numbers import is_number, parse_numbers
from lexigrow.files.text import TextFile, read_bytes, read_text
from lexigrow.files.writing import PathLike, replacing

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """The rows of a table. A column is asked for by our name for it, or by its place from 0."""

    header: list[str] | None  # as written, one cell a column; None if the file has no header
    width: int
    places: dict[str, int]  # of the named columns that are present
    skipped: dict[str, int]  # what was left out, other than blank rows, by reason
    _grid: Grid

    @property
    def name(self) -> str:
        return self._grid.name

    @property
    def lines(self) -> Ints:
        """The line of the file, from 1, on which each row starts."""
        return self._grid.lines

    def __len__(self) -> int:
        return len(self._grid)

    def __contains__(self, column: object) -> bool:
        return column in self.places

    def heading(self, column: str | int) -> str:
        """What the file calls a column, such as ``RT (ms)``; ``column 3`` if it gives no name."""
        place = self._place(column)
        return (self.header and self.header[place]) or f"column {place + 1}"

    def series(self, column: str | int) -> pl.Series:
        """A column's cells as a polars series of strings, without surrounding spaces and never null."""
        return self._grid.block([self._place(column)]).alias(str(column))

    def texts(self, column: str | int) -> list[str]:
        """A column's cells. An empty cell is ``""``, and ``NA`` or ``null`` is a word like any other."""
        return self.series(column).to_list()

    def numbers(self, column: str | int, *, missing: bool = False) -> Floats:
        """A column's finite numbers. With `missing`, an empty cell or ``NA`` is NaN and infinities pass."""
        return self._numbers([self._place(column)], missing).ravel()

    def matrix(self, first_column: int = 0, *, missing: bool = False) -> Floats:
        """The numbers in all columns from `first_column` on, as rows x columns."""
        return self._numbers(range(first_column, self.width), missing)

    def cells(self, row: int) -> list[str]:
        """One row as written, up to its last filled cell."""
        return self._grid.row(row)

    def error(self, row: int, message: str) -> InputError:
        """The error for a row, which names the file and the line."""
        return InputError.at(self.name, int(self.lines[row]), message)

    def _place(self, column: str | int) -> int:
        return self.places[column] if isinstance(column, str) else column

    def _numbers(self, places: Sequence[int], missing: bool) -> Floats:
        cells = self._grid.block(places)

        def refuse(index: int, problem: str) -> InputError:
            row, column = divmod(index, len(places))
            cell = repr(cells[index][:40]) if cells[index] else "the empty cell"
            return self.error(row, f"{cell} under {self.heading(places[column])} {problem}")

        return parse_numbers(cells, self._grid.separator, missing, refuse).reshape(len(self), len(places))

    def __repr__(self) -> str:
        return f"<Table {self.name}: {len(self):,} rows, {self.width:,} columns>"


def read_table(
    source: PathLike | TextFile,
    columns: Columns | None = None,
    *,
    required: Collection[str] = (),
    encoding: str = "utf-8",
) -> Table:
    """Read a table from delimited text, which may be gzipped, or from a workbook.

    Parameters
    ----------
    source
        A path, or text that is already read.
    columns
        Our name for each column, with the headings that mean it, best first; our name itself comes last.
        Case, spaces, punctuation and a unit in brackets are ignored. A file without a header has these
        columns in this order. Without `columns`, the first row is the header unless it holds numbers,
        and columns go by their headings.
    required
        The names of the columns that must be there.
    encoding
        The encoding of a text file.
    """
    name, grids = _split(source, columns, required, encoding)
    grids = [grid for grid in grids if not grid.is_comment.all()]
    if not grids:
        raise InputError.at(name, None, "it holds no rows. Check that this is the right file.")
    grid = max(grids, key=lambda grid: max(len(match_columns(row, columns or {})) for row in _top(grid)))

    start, has_header = find_start(_top(grid), grid.is_comment[:SAMPLE].tolist(), columns)
    header = grid.row(start) if has_header else None
    body = grid.keep(slice(start + has_header, None))
    is_repeat = _repeats(body, header)
    skipped = {
        "title rows": int((~grid.is_comment[:start]).sum()),
        "comment lines": int(grid.is_comment[:start].sum() + (body.is_comment & ~is_repeat).sum()),
        "repeated headers": int(is_repeat.sum()),
        "other sheets": len(grids) - 1,
    }
    body = body.keep(~body.is_comment & ~is_repeat)

    if header and len(body) > 1 and _is_total(body.row(-1)):
        body, skipped["total rows"] = body.keep(slice(-1)), 1

    header = header and _aligned(header, body)
    width = _width(body, header, columns)
    skipped["columns without a heading"] = max(0, width - len(header or columns or range(width)))
    header = header and header + [""] * (width - len(header))
    places = _places(header, width, columns, required, name, int(grid.lines[start]))
    return Table(header, width, places, {reason: count for reason, count in skipped.items() if count}, body)


def write_table(path: PathLike, frame: pl.DataFrame) -> None:
    """Write `frame` as CSV, or with tabs if `path` ends in ``.tsv``, in place of any earlier file.

    Text that a spreadsheet would run as a formula gets a leading apostrophe, which `read_table` removes.
    """
    texts = [name for name, kind in frame.schema.items() if kind in (pl.String, pl.Categorical, pl.Enum)]
    inert = frame.with_columns(_inert(frame[name].cast(pl.String)) for name in texts)
    inert.columns = _inert(pl.Series(frame.columns, dtype=pl.String)).to_list()
    with replacing(path) as draft, draft.open("wb") as file:
        inert.write_csv(file, separator="\t" if draft.suffix.lower() == ".tsv" else ",")


def _inert(cells: pl.Series) -> pl.Series:
    is_active = cells.str.contains(f"^{ACTIVE}") & ~cells.str.contains(r"^-\d*\.?\d+([eE][-+]?\d+)?$")
    return cells.str.replace("^", "'").zip_with(is_active, cells) if is_active.any() else cells


def _split(
    source: PathLike | TextFile, columns: Columns | None, required: Collection[str], encoding: str
) -> tuple[str, list[Grid]]:
    if not isinstance(source, TextFile):
        if Path(source).suffix.lower() in WORKBOOKS:
            return str(source), list(split_workbook(str(source), read_bytes(source)))
        source = read_text(source, encoding)
    if source.text[:200].lstrip().lower().startswith(("<!doctype", "<html", "<?xml")):
        raise InputError.at(
            source.name, None, "this is a web page or XML, not a table. Save the table as CSV."
        )
    return source.name, [split_text(source, choose_separator(source.text, columns, required))]


def _top(grid: Grid) -> list[list[str]]:
    return [grid.row(index) for index in range(min(len(grid), SAMPLE))]


def _repeats(body: Grid, header: list[str] | None) -> Flags:
    """Which rows repeat the header, as they do in files joined end to end."""
    is_repeat = np.zeros(len(body), bool)
    if header and len(header) > 1:
        for row in (body.block([0]) == header[0]).arg_true():
            is_repeat[row] = body.row(row) == header
    return is_repeat


def _is_total(row: list[str]) -> bool:
    """Whether a last row sums the table. A row for the word "total" would have no gaps."""
    figures = [cell for cell in row[1:] if cell]
    return row[0].rstrip(":").lower() in ("total", "sum") and "" in row and all(map(is_number, figures))


def _aligned(header: list[str], body: Grid) -> list[str]:
    """The header with one cell for each column."""
    if body.separator == SPACES and header[0] == "#":  # NumPy writes it as a comment
        return header[1:]
    if body.separator and header[0] and len(body) > 1 and (body.widths == len(header) + 1).all():
        return ["", *header] if body.block([0]).is_unique().all() else header  # R's row names have no heading
    return header


def _width(body: Grid, header: list[str] | None, columns: Columns | None) -> int:
    """The number of columns. A longer row means a stray separator, which would shift its cells."""
    if header:
        width = len(header)
    elif columns is None:
        width = int(body.widths.max())
    else:  # a space may be inside a word, so only commas and the like can add an optional column
        width = max(int(body.widths.min()), 0 if body.separator == SPACES else len(columns))
    longer = np.flatnonzero(body.widths > width)
    if len(longer) and body.separator:
        separator = "a space" if body.separator == SPACES else repr(body.separator)
        raise InputError.at(
            body.name,
            int(body.lines[longer[0]]),
            f"the row has {body.widths[longer[0]]} cells, and the table has {width} columns. "
            f"Put quotes around a cell that holds {separator}, or give every column a heading.",
        )
    return max(int(body.widths.max(initial=0)), len(header or ()))


def _places(
    header: list[str] | None,
    width: int,
    columns: Columns | None,
    required: Collection[str],
    file: str,
    line: int,
) -> dict[str, int]:
    """Where each of our columns is."""
    if columns is None:
        found = {heading: [place] for place, heading in enumerate(header or ()) if heading}
    elif header is None:
        found = {name: [place] for place, name in enumerate(list(columns)[:width])}
    else:
        found = match_columns(header, columns)
    for name in required:
        if name in found:
            continue
        if header is None:
            problem = f"there is no column for {name}. Write each row as {','.join(required)}."
        else:
            spellings = " or ".join(dict.fromkeys((*(columns or {}).get(name, ()), name)))
            problem = f"the header ({', '.join(header[:12])}) has no column for {name}. Head one {spellings}."
        raise InputError.at(file, line, problem)
    for name, places in found.items():
        if len(places) > 1:
            numbers = " and ".join(str(place + 1) for place in places)
            raise InputError.at(file, line, f"columns {numbers} could each be {name}. Rename all but one.")
    return {name: places[0] for name, places in found.items()}
