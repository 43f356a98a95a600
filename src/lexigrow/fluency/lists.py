"""People's fluency lists, read from the layouts of Hills et al., SNAFU and forager, or a two-column sheet."""

import os
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from lexigrow.arrays import Ints, Ragged
from lexigrow.checks import check_choice
from lexigrow.errors import InputError, ParameterError
from lexigrow.files.numbers import is_number
from lexigrow.files.tables import Table, read_table
from lexigrow.files.text import digest
from lexigrow.files.writing import PathLike
from lexigrow.fluency.schemes import key_of
from lexigrow.fluency.times import CUMULATIVE, EITHER, INTERVALS, TIMES, read_intervals

COLUMNS = {
    "participant": (
        *("participant", "participant id", "subject", "subject id"),
        *("sid", "id", "subj", "pid", "person"),
    ),
    "word": (
        "entry",
        "item",
        "word",
        "response",
        "answer",
        "exemplar",
        "animal",
        "items",
        "words",
        "responses",
    ),
    "time": (*INTERVALS, *EITHER, *CUMULATIVE),
    "list": ("listnum", "list", "list number", "list id", "timepoint", "session", "visit", "trial", "run"),
    "category": ("category", "domain", "task"),
    "group": ("group", "condition", "diagnosis", "cohort"),
    "position": (
        "position",
        "serial position",
        "catitem",
        "itemnum",
        "item number",
        "response number",
        "order",
    ),
}
LABELS = ("participant", "list", "category", "group")


@dataclass(frozen=True, eq=False, repr=False)
class Lists:
    """Fluency lists, with each word as it was written.

    `labels` has a row a list: ``participant``, ``list``, ``category`` and ``group``, empty where not given.
    `rows` has a row a word, list by list: ``owner`` (its list's row), ``word``, ``irt`` and ``line``.
    """

    name: str
    labels: pl.DataFrame
    rows: pl.DataFrame
    times: str | None = None  # how the file gave them: "intervals" or "cumulative"
    skipped: Mapping[str, int] = field(default_factory=dict)
    digests: Mapping[str, str] = field(default_factory=dict)  # of their file

    @classmethod
    def from_words(cls, lists: Iterable[Sequence[str]], name: str = "lists") -> "Lists":
        """Lists without times, each by a participant of its own."""
        listed = [words for words in lists if len(words)]
        if not listed or any(isinstance(words, str) for words in listed):
            raise ParameterError("There are no lists of words. Give some, as in [['dog', 'cat'], ['cow']].")
        labels = pl.DataFrame({"participant": [str(number + 1) for number in range(len(listed))]})
        rows = [(owner, word, np.nan, None) for owner, words in enumerate(listed) for word in words]
        schema = {"owner": pl.Int64, "word": pl.String, "irt": pl.Float64, "line": pl.Int64}
        blanks = (pl.lit("").alias(label) for label in LABELS[1:])
        return cls(name, labels.with_columns(blanks), pl.DataFrame(rows, schema, orient="row"))

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, index: int) -> list[str]:
        """The words of one list."""
        index = range(len(self))[index]
        return self.rows["word"][self.items.offsets[index] : self.items.offsets[index + 1]].to_list()

    @cached_property
    def words(self) -> list[str]:
        """The distinct words, each under the first of its spellings."""
        spellings: dict[str, str] = {}
        for word in self.rows["word"].unique(maintain_order=True):
            spellings.setdefault(key_of(word), word)
        return [spellings[key] for key in sorted(spellings)]

    @cached_property
    def items(self) -> Ragged:
        """Each list as places in `words`."""
        places = {key_of(word): place for place, word in enumerate(self.words)}
        written = self.rows["word"]
        values = written.replace_strict({word: places[key_of(word)] for word in written.unique()}).to_numpy()
        return Ragged.from_lengths(np.bincount(self.rows["owner"], minlength=len(self)), values)

    @property
    def participants(self) -> Ints:
        """The number of each list's participant."""
        return self.labels["participant"].rank("dense").to_numpy().astype(np.int64) - 1

    def __repr__(self) -> str:
        people = self.labels["participant"].n_unique()
        return f"<Lists {self.name}: {len(self):,} lists by {people:,} people, {len(self.rows):,} words>"


def read_lists(path: PathLike, *, times: str | None = None, encoding: str = "utf-8") -> Lists:
    """Read a table with a row a word.

    It needs columns for the participant and the word, and may have the others of `COLUMNS`.
    `times` is ``"intervals"`` or ``"cumulative"``, and is needed only where the file leaves that open.
    """
    if times is not None:
        check_choice("times", times, TIMES)
    table = read_table(path, COLUMNS, required=("participant", "word"), encoding=encoding)
    _check_layout(table)
    cells: dict[str, Any] = {
        name: table.series(name) if name in table else pl.lit("") for name in (*LABELS, "word")
    }
    rows = pl.select(**cells).with_row_index("row")
    is_empty = pl.col("word").is_in([word for word in rows["word"].unique() if not key_of(word)])
    rows = rows.filter(~is_empty)
    skipped = {**table.skipped, "rows without a word": len(table) - len(rows)}
    if rows.is_empty():
        raise InputError.at(table.name, None, "it lists no words. Give rows such as P1,dog.")
    if not rows["participant"][0]:
        raise table.error(
            rows["row"][0], "the word has no participant. Give one on the first row of each list."
        )

    rows = _number_lists(_with_labels_filled(rows, table), table)
    places, owners = rows["row"].to_numpy(), rows["owner"].to_numpy()
    intervals, times = read_intervals(table, places, owners, times)
    labels = rows.unique("owner", keep="first", maintain_order=True).select(LABELS)
    words = rows.select("owner", "word", irt=intervals, line=table.lines[places])
    skipped = {reason: count for reason, count in skipped.items() if count}
    return Lists(table.name, labels, words, times, skipped, {str(path): digest(path)})


def as_lists(lists: Lists | PathLike | Iterable[Sequence[str]]) -> Lists:
    """Lists that are already read, in a file, or plain lists of words."""
    if isinstance(lists, Lists):
        return lists
    return read_lists(lists) if isinstance(lists, str | os.PathLike) else Lists.from_words(lists)


def _check_layout(table: Table) -> None:
    if table.header is None and (table.width > 3 or all(map(is_number, table.texts("word")))):
        raise InputError.at(
            table.name,
            None,
            "its columns are not participant, word and time, and no header names them. "
            "Give a row a word, under a header such as id,listnum,item,rt.",
        )
    holds_list = table.series("word").str.contains(r"[,;\n].+[,;\n]")
    if 2 * holds_list.sum() > len(table):
        raise table.error(holds_list.arg_true()[0], "the cell holds a whole list. Give a row a word.")


def _with_labels_filled(rows: pl.DataFrame, table: Table) -> pl.DataFrame:
    """Sheets often label only a list's first row. A category or group goes by the first of its spellings."""
    filled = [pl.col(name).replace("", None).forward_fill() for name in LABELS]
    rows = rows.with_columns(filled[0])
    rows = rows.with_columns(label.over(pl.col("participant").rle_id()) for label in filled[1:])
    for name in LABELS[1:]:
        is_known_elsewhere = pl.col(name).is_not_null().any().over("participant")
        for row in rows.filter(pl.col(name).is_null() & is_known_elsewhere)["row"][:1]:
            raise table.error(
                row, f"the word has no {table.heading(name)}, as this participant's others do. Fill it in."
            )
    rows = rows.fill_null("")
    for name in ("category", "group"):
        spellings: dict[str, str] = {}
        usual = {
            label: spellings.setdefault(_label_key(label), label)
            for label in rows[name].unique(maintain_order=True)
        }
        rows = rows.with_columns(pl.col(name).replace(usual))
    return rows


def _label_key(label: str) -> str:
    """Unlike a word's key, this keeps the signs and points that tell groups such as 1.5 and 15 apart."""
    return unicodedata.normalize("NFKC", label).casefold().rstrip(".")


def _number_lists(rows: pl.DataFrame, table: Table) -> pl.DataFrame:
    """The rows list by list, with the number of each list as ``owner``."""
    if "list" in table and len(rows) > 1 and not rows.select(LABELS).is_duplicated().any():
        rows = rows.with_columns(list=pl.lit(""))  # a column such as "trial" that numbers the words
    rows = rows.with_columns(key=pl.col("row").min().over(LABELS), position=0.0)
    rows = rows.with_columns(block=pl.col("key").rle_id())
    if "position" in table:
        rows = rows.with_columns(position=table.numbers("position", missing=True)[rows["row"].to_numpy()])
    position = pl.col("position")
    if rows.select((position.n_unique().over("key") > 1).any() & position.is_finite().all()).item():
        starts_again = (position.diff() < 0).fill_null(False) & (position == position.min())
        rows = rows.with_columns(part=(starts_again & position.is_duplicated()).cum_sum().over("key"))
    else:
        rows = rows.with_columns(position=0, part=0 if "list" in table else _blocks(rows, table))
    is_split = pl.col("part").max().over("key") > 0
    renamed = pl.concat_str("list", pl.col("part") + 1, separator=".").str.strip_chars_start(".")
    rows = rows.with_columns(
        list=pl.when(is_split).then(renamed).otherwise("list"),
        owner=pl.col("row").min().over("key", "part").rank("dense").cast(pl.Int64) - 1,
    )
    return rows.sort("owner", "position", "row")


def _blocks(rows: pl.DataFrame, table: Table) -> pl.Expr:
    """Which of a participant's lists each row is in, going by other people's rows in between."""
    blocks = rows.group_by("block", maintain_order=True).agg(pl.first("key", "row"), pl.len())
    split = blocks.filter(pl.col("key").is_duplicated())
    if len(rows) < 2 * len(blocks):  # everyone's first word, then everyone's second
        return pl.lit(0)
    for row in split.filter(pl.col("len") < 3)["row"][-1:]:
        raise table.error(
            row,
            "this participant also has rows elsewhere, so these could be one list or two. "
            "Put the rows of a list together, or add a column headed list.",
        )
    return pl.col("block").rank("dense").over("key") - 1
