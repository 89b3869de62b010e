"""Uses the release index to date a runtime, find a line's source and look up kernels."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from packaging.version import Version

from edgetriage.diagnosis.values import Origin, RuntimeAge
from edgetriage.evidence.prose.wording import sounds_like_an_error
from edgetriage.evidence.values import Hit, LogLine, RuntimeLine
from edgetriage.knowledge.releases import ReleaseIndex
from edgetriage.knowledge.releases.index import CallSite
from edgetriage.knowledge.releases.lookup import RecognisedMessage, recognise
from edgetriage.knowledge.templating import as_version

_MAX_LINES = 2000
_MAX_EVIDENCE = 3
_LIBRARY_DEPTH = 2  # As in runtime/executor and backends/xnnpack.


class _AgeConstraint(NamedTuple):
    """A range of releases, and the log lines that only builds in or near it can print."""

    releases: range
    lines: Sequence[RuntimeLine]


_Recognised = tuple[RuntimeLine, RecognisedMessage]


def runtime_age(
    index: ReleaseIndex, lines: Sequence[RuntimeLine], exporter: str | None
) -> RuntimeAge:
    """Date the binary that printed the lines. Contradictory lines give no bounds.

    A process may load libraries of several builds. The library that reports the failure is dated,
    and the lines of another count only if they agree with it.
    """
    distinct = list({line.log: line for line in lines}.values())[-_MAX_LINES:]
    recognised = [(line, found) for line in distinct if (found := recognise(index, line.log))]
    counted: list[_Recognised] = []
    for library in _by_library(recognised):
        together = sorted([*counted, *library], key=lambda pair: pair[0].place)
        if not counted or _agree(index, counted, together):
            counted = together
    constraints = _constraints(index, counted)
    if not constraints or _contradict(index, constraints):
        return RuntimeAge()
    lower = max(constraints, key=lambda constraint: constraint.releases[0])
    upper = min(constraints, key=lambda constraint: constraint.releases[-1])
    first = lower.releases[0]
    after = index.releases[first - 1] if first else None
    before = _next_series(index, upper.releases[-1])
    decisive = [*(upper.lines if before else ()), *(lower.lines if after else ())]
    exported_by = as_version(exporter)
    return RuntimeAge(
        after,
        before,
        older_than_exporter=bool(before and exported_by and Version(before) <= exported_by),
        evidence=tuple(
            Hit(line.place, line.log.message)
            for line in list(dict.fromkeys(decisive))[:_MAX_EVIDENCE]
        ),
    )


def _by_library(recognised: Sequence[_Recognised]) -> list[list[_Recognised]]:
    """Group lines by their source's folder, those with the last error first.

    A harmless line is left out unless it comes with others from the same source file.
    """
    telling = {found.file for line, found in recognised if not line.is_harmless}
    libraries: dict[tuple[str, ...], list[_Recognised]] = {}
    errors_last = sorted(recognised, key=lambda pair: _is_an_error(pair[0]))
    for line, found in reversed(errors_last):
        if found.sites and (not line.is_harmless or (found.file and found.file in telling)):
            folder = tuple(found.sites[-1].path.split("/")[:-1][:_LIBRARY_DEPTH])
            libraries.setdefault(folder, []).append((line, found))
    return list(libraries.values())


def _is_an_error(line: RuntimeLine) -> bool:
    level = line.log.level
    return not line.is_harmless and (level in ("E", "F") or sounds_like_an_error(line.log.message))


def _agree(index: ReleaseIndex, some: Sequence[_Recognised], more: Sequence[_Recognised]) -> bool:
    """Whether further lines leave standing what the first ones show."""
    if _line_number_constraints(index, some) and not _line_number_constraints(index, more):
        return False
    return not _contradict(index, _constraints(index, more))


def _constraints(index: ReleaseIndex, recognised: Sequence[_Recognised]) -> list[_AgeConstraint]:
    by_wording = [
        _AgeConstraint(span, [line]) for line, found in recognised if (span := _lifetime(found))
    ]
    return by_wording + _line_number_constraints(index, recognised)


def _contradict(index: ReleaseIndex, constraints: Sequence[_AgeConstraint]) -> bool:
    if not constraints:
        return False
    first = max(constraint.releases[0] for constraint in constraints)
    before = _next_series(index, min(constraint.releases[-1] for constraint in constraints))
    return before is not None and Version(index.releases[first]) >= Version(before)


def _lifetime(found: RecognisedMessage) -> range | None:
    # From another file, the same words are another program's, or have moved since the index.
    if not found.sites:
        return None
    spans = [message.lifetime for message in (found.message, *found.alternatives)]
    if not all(spans):
        return None
    return _enclosing_range([at for span in spans if span for at in span])


def _line_number_constraints(
    index: ReleaseIndex, recognised: Sequence[_Recognised]
) -> list[_AgeConstraint]:
    """The releases that agree with all line numbers. Two are needed, as one can fit by chance."""
    numbered = {
        (found.file, found.file_line): (line, found)
        for line, found in recognised
        if found.file_line and any(not index.is_example(site) for site in found.sites)
    }
    if len(numbered) < 2:
        return []
    agreed = set.intersection(*(_releases(found.sites_at_line) for _, found in numbered.values()))
    # A wheel has no C++ sources, so its line numbers may well be those of the tag before it.
    for at in range(len(index.releases)):
        if at - 1 in agreed and index.is_from_wheel(at):
            agreed.add(at)
    # The last lines of a log are the failure's own, so they are the ones to quote.
    lines = [line for line, _ in reversed(numbered.values())]
    return [_AgeConstraint(_enclosing_range(agreed), lines)] if agreed else []


def _next_series(index: ReleaseIndex, release: int) -> str | None:
    """The next release that is not a patch. The main branch may keep what a patch removed."""
    series = index.releases[release].rpartition(".")[0]
    return next((r for r in index.releases[release:] if r.rpartition(".")[0] != series), None)


def origin_of(
    index: ReleaseIndex, log: LogLine, age: RuntimeAge, version: str | None
) -> Origin | None:
    """The call that printed the line, in the likeliest release. None if several files do."""
    found = recognise(index, log)
    if found is None:
        return None
    own = found.message.sites
    # A message that is part of a macro is logged under the file that uses the macro.
    sites = found.sites_at_line or found.sites or list(own)
    sites = [site for site in sites if not index.is_example(site)] or sites
    sites = [site for site in sites if site in own] or sites
    releases = _releases(sites)
    for likely in (_releases_within(index, age), _releases_near(index, version)):
        releases = (releases & likely) or releases
    release = max(releases)
    sites = [site for site in sites if release in site.releases]
    if len({site.path for site in sites}) > 1:
        return None
    site = min(sites, key=lambda site: abs(site.first_line - (found.file_line or 0)))
    return Origin(
        index.permalink(site, release), site.path, site.first_line, index.releases[release]
    )


@dataclass(frozen=True)
class Kernel:
    """What templates get from `kernel(operator)`."""

    answer: Literal["link", "upgrade", "unsure", "none", "unknown"]
    """`link`: the runtime's release has a kernel. `upgrade`: only later ones do. `unsure`: it
    depends on a release that the report does not show. `none`: no release has one. `unknown`: none
    that is indexed has one, and the runtime is newer."""
    newest: str
    """The newest indexed release."""
    release: str
    """The newest indexed release that the runtime may be, to choose names of options by."""
    library: str | None = None
    since: str | None = None
    """The first release with a kernel."""
    until: str | None = None
    """The last release with one, if the newest has none."""


def kernel_lookup(
    index: ReleaseIndex, age: RuntimeAge, environment: Mapping[str, str]
) -> Callable[[object], Kernel]:
    def kernel(operator: object) -> Kernel:
        newest = len(index.releases) - 1
        possible = _possible_releases(index, age, environment)
        release = index.releases[max(possible)]
        name = str(operator or "")
        libraries = index.kernels(name) or index.kernels(name.removesuffix(".default"))
        if not libraries:
            named = as_version(environment.get("version"))
            is_newer = named and Version(named.public) > Version(index.releases[newest])
            return Kernel("unknown" if is_newer else "none", index.releases[newest], release)
        having = frozenset().union(*libraries.values())
        relevant = max(possible & having or having)
        return Kernel(
            _answer(possible, having, newest),
            index.releases[newest],
            release,
            library=next(name for name, releases in libraries.items() if relevant in releases),
            since=index.releases[min(having)],
            until=None if newest in having else index.releases[max(having)],
        )

    return kernel


def later_kernels_lookup(
    index: ReleaseIndex, kernel: Callable[[object], Kernel]
) -> Callable[[object], list[str]]:
    def kernels_added_later(functions: object) -> list[str]:
        """Of torch's functions, those that got their first kernel after this runtime, by its name.

        One that never had a kernel is left out, since export rewrites it with other operators.
        """
        added = []
        for function in str(functions or "").split(", "):
            found = {name: kernel(name) for name in index.overloads(f"aten::{function}")}
            if found and all(one.answer == "upgrade" for one in found.values()):
                added.append(min((Version(k.since or "0"), name) for name, k in found.items())[1])
        return added

    return kernels_added_later


def _answer(
    possible: set[int], having: frozenset[int], newest: int
) -> Literal["link", "upgrade", "unsure", "none"]:
    if possible <= having:
        return "link"
    if newest not in having:
        return "none"
    return "unsure" if possible & having else "upgrade"


def _possible_releases(
    index: ReleaseIndex, age: RuntimeAge, environment: Mapping[str, str]
) -> set[int]:
    """The releases that the runtime may be. The log overrides a version that the report names."""
    dated = _releases_within(index, age)
    named = environment.get("runtime") or environment.get("version") or environment.get("exporter")
    return (dated & _releases_near(index, named)) or dated


def _releases_within(index: ReleaseIndex, age: RuntimeAge) -> set[int]:
    first = index.releases.index(age.after) + 1 if age.after else 0
    end = index.releases.index(age.before) if age.before else len(index.releases)
    return set(range(first, end))


def _releases_near(index: ReleaseIndex, version: str | None) -> set[int]:
    """The release of that number, or those on either side of a build that is not one."""
    wanted = as_version(version)
    if wanted is None:
        return set()
    wanted = Version(wanted.public)
    older = sum(Version(release) < wanted for release in index.releases)
    if older < len(index.releases) and Version(index.releases[older]) == wanted:
        return {older}
    return {at for at in (older - 1, older) if 0 <= at < len(index.releases)}


def _releases(sites: Sequence[CallSite]) -> set[int]:
    return {release for site in sites for release in site.releases}


def _enclosing_range(releases: Collection[int]) -> range:
    return range(min(releases), max(releases) + 1)
