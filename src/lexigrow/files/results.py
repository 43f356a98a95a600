"""What all finished results share: a summary, tidy tables, and a folder to keep them in."""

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
        return [Path(folder, name) for name in ("summary.json", *(f"{table}.csv" for table in cls.TABLES))]

    def save(self, folder: PathLike, *, overwrite: bool = False) -> None:
        """Write each table as CSV, and ``summary.json``."""
        from lexigrow.files.tables import write_table

        refuse_existing(self.files(folder), overwrite)
        for table in self.TABLES:
            write_table(Path(folder, f"{table}.csv"), getattr(self, table))
        write_text(Path(folder, "summary.json"), to_json({**self.summary(), "version": __version__}) + "\n")
