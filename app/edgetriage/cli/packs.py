"""The knowledge that the settings ask for."""

import os
from pathlib import Path

from edgetriage.knowledge.load import load_knowledge
from edgetriage.knowledge.model import Knowledge


def configured_knowledge(project: str | None = None) -> Knowledge:
    extra: tuple[Path, ...] = ()
    # Importing the settings takes as long as a diagnosis, so it waits until there are some.
    in_files = any(_names_a_path(Path(name)) for name in (".env", "edgetriage.toml"))
    if in_files or any(name.upper() == "EDGETRIAGE_KNOWLEDGE_PATH" for name in os.environ):
        from edgetriage.config.settings import load_settings

        extra = load_settings().knowledge_path
    knowledge = load_knowledge(extra)
    return knowledge.only([project]) if project else knowledge


def _names_a_path(settings_file: Path) -> bool:
    try:
        return b"knowledge_path" in settings_file.read_bytes().replace(b"\0", b"").lower()
    except OSError:
        return False
