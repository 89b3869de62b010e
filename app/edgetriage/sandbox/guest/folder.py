"""Lets a developer's script work in its own folder, which is mounted read-only."""

import os
import sys
from pathlib import Path
from typing import Any

_WRITING = os.O_WRONLY | os.O_RDWR


def enter(folder: str, script: str) -> str:
    """Fills the working directory with links to the folder, and returns the script's path there."""
    here = Path.cwd()
    _link_entries(Path(folder), here)

    def before_writing(event: str, arguments: tuple[Any, ...]) -> None:
        writes = event == "os.mkdir" or (event == "open" and arguments[2] & _WRITING)
        if writes and isinstance(arguments[0], str | Path):
            _make_writable(Path(os.path.normpath(Path.cwd() / arguments[0])), here, event)

    sys.addaudithook(before_writing)
    sys.path[:0] = [str((here / script).parent), str(here)]
    return str(here / script)


def _make_writable(path: Path, here: Path, event: str) -> None:
    """Turns each linked folder on the way into a real one, and drops a link to an old file."""
    for part in (*reversed(path.parents), path):
        if part.is_relative_to(here) and part.is_symlink():
            source = part.readlink()
            if source.is_dir() and part != path:
                part.unlink()
                part.mkdir()
                _link_entries(source, part)
            elif event == "open":
                part.unlink()


def _link_entries(source: Path, target: Path) -> None:
    for entry in source.iterdir():
        (target / entry.name).symlink_to(entry)
