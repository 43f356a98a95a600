"""Where a command's results go: a folder with its tables, its summary, its report and its figures."""

from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

if TYPE_CHECKING:
    from lexigrow.files.results import Result

command_line: ContextVar[str] = ContextVar("command_line")  # as typed, for the report

Overwrite = Annotated[bool, Parameter(negative="", help="Replace earlier results in the folder.")]
Figures = Annotated[Literal["pdf", "png"] | None, Parameter(help="Also save each figure in this format.")]


@dataclass(frozen=True)
class Output:
    folder: Path
    overwrite: bool = False
    figures: str | None = None

    def check(self, kind: "type[Result]", replaceable: Path | None = None) -> None:
        """Stop before any work if the results would take the place of any file but `replaceable`."""
        from lexigrow.files.writing import refuse_existing

        spared = replaceable and replaceable.resolve()
        refuse_existing(
            [file for file in kind.files(self.folder) if file.resolve() != spared], self.overwrite
        )

    def write(self, result: "Result") -> None:
        result.save(self.folder, overwrite=True)
