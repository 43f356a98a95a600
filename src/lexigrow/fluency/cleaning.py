"""What is done to lists before they are scored or fitted: choosing a category, and correcting spellings."""

import difflib
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import polars as pl

from lexigrow.arrays import Flags, Ragged
from lexigrow.checks import check_choice
from lexigrow.errors import ParameterError
from lexigrow.files.tables import read_table
from lexigrow.files.writing import PathLike
from lexigrow.fluency.lists import Lists
from lexigrow.fluency.schemes import Scheme, key_of

Spelling = Mapping[str, str] | PathLike

COLUMNS = {
    "correct": ("correct", "correction", "right", "to"),
    "incorrect": ("incorrect", "wrong", "typo", "from"),
}


def read_spelling(source: Spelling, *, encoding: str = "utf-8") -> Mapping[str, str]:
    """The right spelling of each wrong one, from a ``correct,incorrect`` table. A later row overrides an earlier."""
    if isinstance(source, Mapping):
        return source
    table = read_table(source, COLUMNS, required=COLUMNS, encoding=encoding)
    for row, word in enumerate(table.texts("correct")):
        if not key_of(word):
            raise table.error(row, "the row has no correct spelling. Give one, as in cheetah,cheeta.")
    return dict(zip(table.texts("incorrect"), table.texts("correct"), strict=True))


def choose_category(lists: Lists, scheme: Scheme, category: str | None) -> tuple[str, Flags]:
    """The category asked for, or else the one whose words the scheme knows best, and which lists are of it."""
    categories = lists.labels["category"]
    if category is None:
        known = np.array([word in scheme for word in lists.words])[lists.items.values]
        shares = pl.DataFrame({"category": categories.gather(lists.items.owners), "known": known})
        category = str(shares.group_by("category").mean().sort(-pl.col("known"), "category")["category"][0])
    elif not any(categories):
        raise ParameterError(f"{lists.name} has no column headed category. Add one, or leave out --category.")
    else:
        category = {key_of(name): name for name in categories}.get(key_of(category), category)
        check_choice("category", category, categories.unique().sort().to_list())
    return category, (categories == category).to_numpy()


def correct(lists: Lists, spelling: Spelling | None, chosen: Flags) -> tuple[Lists, pl.DataFrame]:
    """The lists with `spelling` applied to the `chosen` ones, and a row for each word that it changed."""
    right = {key_of(wrong): word for wrong, word in read_spelling(spelling or {}).items()}
    written = lists.rows["word"]
    changes = {
        word: right[key]
        for word in written.unique()
        if (key := key_of(word)) in right and key_of(right[key]) != key
    }
    is_changed = written.is_in(list(changes)) & pl.Series(chosen[lists.items.owners])
    corrected = written.replace(changes).zip_with(is_changed, written)
    log = lists.labels[lists.rows["owner"]].with_columns(
        line=lists.rows["line"], written=written, corrected=corrected
    )
    return replace(lists, rows=lists.rows.with_columns(word=corrected)), log.filter(is_changed)


def unknown_words(words: pl.Series, scheme: Scheme) -> pl.DataFrame:
    """A row for each of `words` outside the scheme, commonest first: ``word``, ``count``, ``suggestions``."""
    spellings = {key_of(word): word for word in scheme.words}
    rows = [
        (
            word,
            count,
            "; ".join(
                map(spellings.__getitem__, difflib.get_close_matches(key_of(word), spellings, 3, 0.75))
            ),
        )
        for word, count in words.value_counts().iter_rows()
        if word not in scheme
    ]
    schema = {"word": pl.String, "count": pl.Int64, "suggestions": pl.String}
    return pl.DataFrame(rows, schema, orient="row").sort(-pl.col("count"), "word")


def repeats(items: Ragged) -> Flags:
    """Which words were said earlier in their list."""
    pairs = items.owners * (int(items.values.max(initial=0)) + 1) + items.values
    return ~pl.Series(pairs).is_first_distinct().to_numpy()
