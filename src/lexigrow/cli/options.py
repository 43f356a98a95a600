"""Flags that several commands share."""

import tomllib
from typing import Annotated, Any

from cyclopts import Parameter

from lexigrow.errors import ParameterError

Flag = Annotated[bool, Parameter(negative="")]
Jobs = Annotated[int | None, Parameter(help="How many processes to use; by default one a core.")]
Scheduler = Annotated[str | None, Parameter(help="The address of a Dask scheduler to use in their place.")]
Assignments = Annotated[
    list[str] | None,
    Parameter(name="--set", help="Any other setting, such as learning.decay=0.5. Repeat for several."),
]


def assigned(assignments: list[str] | None) -> dict[str, Any]:
    """The settings that ``--set NAME=VALUE`` gives. A value is read as TOML, or else as text."""
    settings = {}
    for assignment in assignments or []:
        key, equals, value = (part.strip() for part in assignment.partition("="))
        if not equals:
            raise ParameterError(
                f"--set is {assignment!r}. Write NAME=VALUE, such as --set fluency.steps=80."
            )
        try:
            settings[key] = tomllib.loads(f"value = {value}")["value"]
        except tomllib.TOMLDecodeError:
            settings[key] = value
    return settings
