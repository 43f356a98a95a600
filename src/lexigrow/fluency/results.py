"""What simulations, scores and fits share: a summary, tidy tables, and a folder to keep them in."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, ClassVar

from lexigrow.files.writing import PathLike, refuse_existing, to_json, write_text
from lexigrow.version import __version__


class Result(ABC):
    """A finished result. Each name in `TABLES` is an attribute that holds a polars frame."""

    TABLES: ClassVar[tuple[str, ...]]

    @abstractmethod
    def summary(self) -> dict[str, Any]:
        """The headline figures, with the parameters behind them."""

    @classmethod
    def files(cls, folder: PathLike) -> list[Path]:
        """What `save` writes."""
        return [Path(folder, name) for name in (*(f"{table}.csv" for table in cls.TABLES), "summary.json")]

    def save(self, folder: PathLike, *, overwrite: bool = False) -> None:
        """Write each table as CSV, and ``summary.json``."""
        from lexigrow.files.tables import write_table

        *tables, summary = self.files(folder)
        refuse_existing([*tables, summary], overwrite)
        for path in tables:
            write_table(path, getattr(self, path.stem))
        write_text(summary, to_json({**self.summary(), "version": __version__}) + "\n")
