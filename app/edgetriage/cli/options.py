"""Options that several commands take."""

from enum import StrEnum
from typing import Annotated

import typer

Queues = Annotated[
    list[str] | None,
    typer.Option(
        help="Work only on this queue: issues, reader, recovery, chores or reruns. Repeatable."
    ),
]


class Format(StrEnum):
    """Whether to print for a person or for a program."""

    text = "text"
    json = "json"
