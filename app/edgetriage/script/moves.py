"""A Python name that has moved between two releases of a project."""

from dataclasses import dataclass

from packaging.version import InvalidVersion, Version

from edgetriage.errors import InputError

Release = tuple[int, int]
_NEWEST: Release = (9999, 0)


@dataclass(frozen=True)
class Move:
    old: str
    new: str
    old_ends: Release
    """The first release on which the old name is gone, or no longer fits the rest."""
    new_starts: Release = (0, 0)

    def applied_to(self, name: str, release: Release) -> str | None:
        """The name on that release, or None if this move is not about it."""
        if f"{name}.".startswith(f"{self.old}."):
            return self.new + name.removeprefix(self.old) if release >= self.old_ends else name
        if f"{name}.".startswith(f"{self.new}.") and release < self.new_starts:
            return self.old + name.removeprefix(self.new)
        return None


def parse_release(release: str | None) -> Release:
    try:
        version = Version(release) if release is not None else None
    except InvalidVersion:
        raise InputError(f"{release!r} is not a release number") from None
    return (version.major, version.minor) if version else _NEWEST
