"""The release index: what each release of a project prints, and which kernels it has."""

from pathlib import Path

from edgetriage.knowledge.releases.index import ReleaseIndex

__all__ = ["INDEX_FILE", "RECIPE_FILE", "ReleaseIndex", "load_index"]

INDEX_FILE = "releases.jsonl"
RECIPE_FILE = "releases.yaml"


def load_index(pack_directory: Path) -> ReleaseIndex | None:
    """The pack's index, or None where it has none. The file is read when first needed."""
    path = pack_directory / INDEX_FILE
    return ReleaseIndex(path) if path.is_file() else None
