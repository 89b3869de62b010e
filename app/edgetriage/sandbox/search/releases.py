"""Finds the releases that have a fault, by bisection over those that are installed."""

from collections.abc import Callable, Sequence

from edgetriage.evidence.rerun import Releases


def bisect_releases(
    releases: Sequence[str], bad: str, has_fault: Callable[[str], bool | None]
) -> Releases:
    """`releases` are in order. `has_fault` gives None for one on which it cannot tell."""
    tried = {bad}

    def boundary(outwards: list[str]) -> tuple[str, str | None]:
        """The last bad release on the way out from `bad`, and the good one after it."""
        last_bad, good = bad, None
        while outwards:
            # The furthest goes first: a fault that it has too is likely to be in all between.
            middle = len(outwards) // 2 if good else len(outwards) - 1
            release = outwards.pop(middle)
            if (is_bad := has_fault(release)) is None:
                continue
            tried.add(release)
            if is_bad:
                last_bad, outwards = release, outwards[middle:]
            else:
                good, outwards = release, outwards[:middle]
        return last_bad, good

    at = releases.index(bad)
    _, fixed_in = boundary(list(releases[at + 1 :]))
    first_bad, last_good = boundary(list(reversed(releases[:at])))
    return Releases(
        last_good,
        first_bad if last_good else None,
        fixed_in if releases[-1] in tried else None,
        tuple(release for release in releases if release in tried),
    )
