"""Reads a release from its wheel, for a release that the clone has no tag for."""

import re
import zlib
from email import message_from_bytes
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from edgetriage.errors import InputError
from edgetriage.knowledge.releases.build.recipe import WheelLayout

_RELEASE = re.compile(r"(\d+\.\d+\.\d+)(?:\+.*)?")
_COMMIT = re.compile(r"\b[0-9a-f]{40}\b")
_LIBRARY = re.compile(r"\.(?:so|dylib|dll|pyd)$")
_C_STRING = re.compile(rb"[\t\n -~]{8,}")


class Wheel:
    """A wheel has the Python sources and some headers and YAML files. The rest is compiled."""

    def __init__(self, path: Path, layout: WheelLayout) -> None:
        try:
            with ZipFile(path) as archive:
                members = {name: archive.read(name) for name in archive.namelist()}
        except OSError as error:
            raise InputError(f"{path} cannot be read: {error.strerror}") from error
        except (BadZipFile, zlib.error) as error:
            raise InputError(f"{path} is not a whole wheel: {error}") from error
        found = (data for name, data in members.items() if name.endswith("-info/METADATA"))
        metadata = message_from_bytes(next(found, b""))
        if metadata["Name"] != layout.name:
            raise InputError(f"{path} is not a wheel of {layout.name}")
        number = _RELEASE.fullmatch(metadata.get("Version", ""))
        if number is None:
            raise InputError(f"{path} is version {metadata['Version']}, not a release like 1.0.0")
        self.release: str = number[1]
        self._files = {
            name.removeprefix(root): data
            for name, data in members.items()
            if (root := next(filter(name.startswith, layout.roots), None))
        }
        commit = _COMMIT.search(self.text(layout.commit_file))
        self.revision: str = commit[0] if commit else f"v{self.release}"
        """What permalinks name: the commit that the wheel says it was built from."""

    @property
    def paths(self) -> list[str]:
        """The wheel's files, by their paths in the repository."""
        return list(self._files)

    def text(self, path: str) -> str:
        return self._files.get(path, b"").decode(errors="replace")

    def library_strings(self) -> dict[str, list[str]]:
        """The C strings in each compiled library, by the library's path."""
        return {
            path: [found.decode() for found in _C_STRING.findall(data)]
            for path, data in self._files.items()
            if _LIBRARY.search(path)
        }
