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
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
import platformdirs
from jinja2.bccache import Bucket

from edgetriage.evidence import literals, patterns

_MOST_UNUSED_PATTERNS = 1500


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


def _read_object(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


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
        self.stored = _read_object(self._path)

    def save(self) -> None:
        if self.used.keys() != self.stored.keys():
            _write(self._path, json.dumps(self.used).encode())


def literals_of(expressions: Collection[str]) -> dict[str, list[str]]:
    """Each pattern's `required_literals`. One file holds those of all packs."""
    path, stored = _stored_literals()
    found = {one: stored.get(one) or literals.required_literals(one) for one in expressions}
    # Each start reads the whole file, so it must not fill up with the patterns of earlier edits.
    if len(stored.keys() - found.keys()) > _MOST_UNUSED_PATTERNS:
        stored.clear()
    if not found.keys() <= stored.keys():
        stored.update(found)
        _write(path, json.dumps(stored.copy()).encode())
    return found


@cache
def _stored_literals() -> tuple[Path, dict[str, list[str]]]:
    code = (Path(module.__file__ or "").read_bytes() for module in (literals, patterns))
    path = _cache_path(f"literals-{digest(*code)}.json")
    return path, _read_object(path)


class CompiledTemplates(jinja2.BytecodeCache):
    """Stores Jinja's bytecode with marshal, because Jinja's own file cache unpickles."""

    def __init__(self) -> None:
        self._folder = _cache_path("")

    def load_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(OSError, EOFError, ValueError, TypeError):
            bucket.code = marshal.loads(self._path(bucket).read_bytes())

    def dump_bytecode(self, bucket: Bucket) -> None:
        _write(self._path(bucket), marshal.dumps(bucket.code))

    def _path(self, bucket: Bucket) -> Path:
        return self._folder / f"template-{digest(code_digest(), bucket.key, bucket.checksum)}"
