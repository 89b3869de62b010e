"""Caches validated files and compiled templates, as making them is slower than a diagnosis.

The cache can be deleted at any time. Without a writable one, each start is only slower.
"""

import contextlib
import hashlib
import json
import marshal
import os
import sys
import threading
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
import platformdirs
from jinja2.bccache import Bucket


def digest(*parts: str | bytes) -> str:
    joined = b"\0".join(part.encode() if isinstance(part, str) else part for part in parts)
    return hashlib.sha256(joined).hexdigest()[:24]


@cache
def code_digest() -> str:
    """Hash the code that validates and compiles, so that a change to it invalidates the cache."""
    sources = (
        Path(__file__).with_name(f"{name}.py")
        for name in ("model", "pack_settings", "validation", "templating")
    )
    return digest(sys.version, jinja2.__version__, *(path.read_bytes() for path in sources))


def _cache_path(name: str) -> Path:
    return platformdirs.user_cache_path("edgetriage") / name


def _write(path: Path, data: bytes) -> None:
    with contextlib.suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
        draft.write_bytes(data)
        draft.replace(path)


class ValidatedFiles:
    """The data of one folder's valid files, keyed by a hash of all that validation depends on."""

    def __init__(self, directory: Path) -> None:
        self._path = _cache_path(f"pack-{digest(os.fsencode(directory.resolve()))}.json")
        self.used: dict[str, Any] = {}
        try:
            self.stored: dict[str, Any] = dict(json.loads(self._path.read_bytes()))
        except (OSError, ValueError, TypeError):
            self.stored = {}

    def save(self) -> None:
        if self.used.keys() != self.stored.keys():
            _write(self._path, json.dumps(self.used).encode())


class CompiledTemplates(jinja2.BytecodeCache):
    """Stores Jinja's bytecode with marshal, because Jinja's own file cache unpickles."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(OSError, EOFError, ValueError, TypeError):
            bucket.code = marshal.loads(self._path(bucket).read_bytes())

    def dump_bytecode(self, bucket: Bucket) -> None:
        _write(self._path(bucket), marshal.dumps(bucket.code))

    def _path(self, bucket: Bucket) -> Path:
        return _cache_path(f"template-{digest(code_digest(), bucket.key, bucket.checksum)}")
