"""Splitting a text file or a workbook into rows of cells."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from lexigrow.arrays import Flags, Ints
from lexigrow.errors import InputError
from lexigrow.files.text import TextFile, check_size

SPACES = " "
UNSPLIT = "\0"  # the separator of a single column, and of cells in transit: no text holds it
COMMENT = r"^#($|\D)"  # "#12" is somebody's id
# A spreadsheet runs a cell that starts with one of these as a formula, and a reader skips "#" as a comment.
ACTIVE = r"'*\s*[=+\-@#]"


@dataclass(frozen=True, eq=False)
class Grid:
    """The rows of a file that hold anything. Row i is ``values[starts[i]:starts[i] + widths[i]]``."""

    name: str
    separator: str  # empty for a workbook
    values: pl.Series  # without surrounding spaces
    starts: Ints
    widths: Ints  # up to each row's last filled cell
    lines: Ints  # from 1
    is_comment: Flags

    def __len__(self) -> int:
        return len(self.starts)

    def row(self, index: int) -> list[str]:
        return self.values.slice(int(self.starts[index]), int(self.widths[index])).to_list()

    def block(self, columns: Iterable[int]) -> pl.Series:
        """The cells in `columns`, row by row; empty where a row ends early."""
        wanted = np.fromiter(columns, np.int64)
        blank = len(self.values) - 1
        places = np.where(wanted < self.widths[:, None], self.starts[:, None] + wanted, blank)
        return self.values.gather(places.ravel())

    def keep(self, rows: slice | Flags) -> "Grid":
        return replace(
            self,
            starts=self.starts[rows],
            widths=self.widths[rows],
            lines=self.lines[rows],
            is_comment=self.is_comment[rows],
        )


def split_lines(lines: Iterable[str], separator: str, strict: bool = False) -> "csv._reader":  # type: ignore[name-defined]
    """A reader of the cells in `lines`, with quotes undone."""
    if separator == SPACES:
        lines = (line.replace("\t", " ") for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def split_text(file: TextFile, separator: str) -> Grid:
    """The cells of a text file."""
    # Strict, or an unclosed quote would swallow the rows after it.
    reader = split_lines(io.StringIO(file.text), separator, strict=True)
    rows: list[str] = []
    try:
        rows.extend(map(UNSPLIT.join, reader))
    except csv.Error:
        raise InputError.at(
            file.name,
            len(rows) + sum(row.count("\n") for row in rows) + 1,
            'a cell opens with a quote (") but does not end with one. Close the quote, or remove it.',
        ) from None
    joined = pl.Series(rows, dtype=pl.String)
    spans = joined.str.count_matches("\n", literal=True).to_numpy().astype(np.int64) + 1
    return _grid(file.name, separator, joined, np.cumsum(spans) - spans + 1)


def split_workbook(name: str, content: bytes) -> Iterator[Grid]:
    """The cells of each visible sheet of a workbook."""
    import fastexcel

    try:
        if zipfile.is_zipfile(io.BytesIO(content)):
            check_size(name, sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()))
        workbook = fastexcel.read_excel(content)
        for title in workbook.sheet_names:
            sheet = workbook.load_sheet(title, header_row=None, skip_rows=0, dtypes="string")
            if sheet.visible == "visible" and sheet.width:
                cells = pl.concat_str(pl.all().fill_null(""), separator=UNSPLIT).str.normalize("NFC")
                joined = sheet.to_polars().select(cells).to_series()
                yield _grid(name, "", joined, np.arange(1, len(joined) + 1))
    except (fastexcel.FastExcelError, zipfile.BadZipFile):
        raise InputError.at(name, None, "this is not a workbook that can be read. Save it as CSV.") from None


def _grid(name: str, separator: str, joined: pl.Series, lines: Ints) -> Grid:
    """A grid from rows whose cells are joined by `UNSPLIT`."""
    joined = joined.str.strip_chars_end(UNSPLIT + " \t\n\xa0")
    is_filled = joined != ""
    rows = joined.filter(is_filled).str.split(UNSPLIT)
    widths = rows.list.len().to_numpy().astype(np.int64)
    starts = np.cumsum(widths) - widths
    values = rows.explode().str.strip_chars().append(pl.Series([""]))
    is_comment = values.gather(starts).str.contains(COMMENT).to_numpy()
    if values.str.starts_with("'").any():
        values = values.str.replace(f"^'({ACTIVE})", "$1")
    return Grid(name, separator, values, starts, widths, lines[is_filled.to_numpy()], is_comment)


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+\u2212]?[.,]?\d[\d.,]*([eE][-+]?\d+)?", cell))
