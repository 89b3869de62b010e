"""Writes the App's key and settings so that only their owner can read them."""

import io
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path

from dotenv.parser import parse_stream

from edgetriage.config.settings import ENV_FILE, PREFIX
from edgetriage.errors import InputError
from edgetriage.report.decoding import text_of

KEY_FILE = Path("edgetriage-app.pem")


def check_room() -> None:
    """GitHub gives the secrets once, so whatever would stop us from saving them is found first."""
    if os.path.lexists(KEY_FILE):
        raise InputError(f"{KEY_FILE} exists already: move it away to register another App")
    if ENV_FILE.is_dir():
        raise InputError(f"{ENV_FILE} is a directory here: run setup in another one")
    try:
        for directory in {Path.cwd(), ENV_FILE.resolve().parent}:
            tempfile.TemporaryFile(dir=directory).close()
    except OSError as error:
        raise InputError(f"cannot write in {directory}: {error.strerror}") from None


def store(private_key: str, settings: Mapping[str, str]) -> None:
    """Other lines of `.env` are kept, and a line that is replaced stays as a comment."""
    _write_private(KEY_FILE, private_key)
    new = {PREFIX + name: value for name, value in settings.items()}
    text = (text_of(ENV_FILE.read_bytes()) or "") if ENV_FILE.exists() else ""
    lines = []
    for entry in parse_stream(io.StringIO(text)):
        prefix = "# " if (entry.key or "").upper() in new else ""
        lines += [line and prefix + line for line in entry.original.string.splitlines()]
    # Single quotes mean the same to edgetriage, Compose, systemd and a shell.
    lines += [f"{name}='{value}'" for name, value in new.items()]
    _write_private(ENV_FILE, "\n".join(lines) + "\n")


def _write_private(path: Path, text: str) -> None:
    target = path.resolve()
    # mkstemp makes the file with mode 0600, and the rename leaves none half written.
    descriptor, draft = tempfile.mkstemp(dir=target.parent, suffix=".pem")
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)
