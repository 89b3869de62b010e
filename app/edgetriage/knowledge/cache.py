"""Remembers the files that passed their checks, which take longer than a diagnosis does."""

import contextlib
import hashlib
import json
import os
from pathlib import Path
from typing import Any

import platformdirs


class CheckedFiles:
    """The checked data of one folder's files, by a digest of all that the check depended on."""

    def __init__(self, directory: Path) -> None:
        name = hashlib.sha256(os.fsencode(directory.resolve())).hexdigest()[:16]
        self._path = platformdirs.user_cache_path("edgetriage") / f"pack-{name}.json"
        self.used: dict[str, Any] = {}
        try:
            self.stored: dict[str, Any] = dict(json.loads(self._path.read_bytes()))
        except (OSError, ValueError, TypeError):
            self.stored = {}

    def save(self) -> None:
        if self.used.keys() == self.stored.keys():
            return
        # A read-only home only makes the next start slower.
        with contextlib.suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            draft = self._path.with_suffix(f".{os.getpid()}")
            draft.write_text(json.dumps(self.used))
            draft.replace(self._path)
