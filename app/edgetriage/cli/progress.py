"""Progress on stderr: a live line in a terminal, and a plain line now and then elsewhere."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

T = TypeVar("T")

_SECONDS_BETWEEN_LINES = 10


def notes() -> Console:
    return Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def with_progress(
    console: Console, steps: Iterable[T], total: int | None, describe: Callable[[int, T], str]
) -> Iterator[T]:
    """`describe` gets how many steps are done, and the last of them."""
    text = TextColumn("{task.description}", markup=False)
    columns = (BarColumn() if total else SpinnerColumn(), text, TimeElapsedColumn())
    last_line = time.monotonic()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Starting", total=total)
        for done, step in enumerate(steps, start=1):
            bar.update(task, completed=done, description=describe(done, step))
            if not console.is_terminal and time.monotonic() - last_line > _SECONDS_BETWEEN_LINES:
                console.print(describe(done, step))
                last_line = time.monotonic()
            yield step
