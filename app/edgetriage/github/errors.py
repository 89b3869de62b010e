"""What can go wrong at GitHub, sorted by what the caller should do about it."""

from typing import Self

from edgetriage.errors import ExternalError


class GitHubError(ExternalError):
    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class RateLimited(GitHubError):
    """Nothing was done. Send nothing for this installation until `wait` seconds have passed."""

    def __init__(self, message: str, status: int | None = None, wait: float = 60) -> None:
        super().__init__(message, status)
        self.wait = wait

    @classmethod
    def lasting(cls, seconds: float, status: int | None = None) -> Self:
        return cls(f"GitHub's rate limit is reached; try again in {seconds:.0f} s", status, seconds)


class Transient(GitHubError):
    """Worth another try. A write may have happened all the same, so read before repeating it."""


class Gone(GitHubError):
    """Deleted, never there, or hidden from these credentials."""

    def __init__(self, message: str, status: int | None = None, *, deleted: bool = False) -> None:
        super().__init__(message, status)
        self.deleted = deleted


class Transferred(GitHubError):
    """The issue now lives in another repository, which gets its own event."""


class Locked(GitHubError):
    """The issue takes no comments."""


class Refused(GitHubError):
    """Bad credentials, too few permissions or an invalid request. Another try will not help."""


class Uninstalled(Refused):
    """The App's installation was removed or suspended."""
