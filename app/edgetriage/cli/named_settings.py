"""Loads the settings only if they name a key, since importing them takes as long as a diagnosis."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from edgetriage.config.settings import Settings


def settings_naming(key: str) -> "Settings | None":
    in_files = any(_names(Path(name), key) for name in (".env", "edgetriage.toml"))
    if not (in_files or any(name.lower() == f"edgetriage_{key}" for name in os.environ)):
        return None
    from edgetriage.config.settings import load_settings

    return load_settings()


def _names(settings_file: Path, key: str) -> bool:
    try:
        return key.encode() in settings_file.read_bytes().replace(b"\0", b"").lower()
    except OSError:
        return False
