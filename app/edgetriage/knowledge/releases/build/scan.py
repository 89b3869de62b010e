"""Reads each release, from its tag or its wheel, and collects what it prints and declares."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from packaging.version import Version

from edgetriage.errors import InputError
from edgetriage.knowledge.releases.build.calls import Wording, fixed_words
from edgetriage.knowledge.releases.build.clone import Clone, tag
from edgetriage.knowledge.releases.build.parser import Contents, SourceParser
from edgetriage.knowledge.releases.build.recipe import Recipe
from edgetriage.knowledge.releases.build.wheel import Wheel
from edgetriage.knowledge.releases.index import is_python

Progress = Callable[[list[str]], Iterable[str]]
"""Wraps the list of releases, to show how far the work is."""

_OPERATOR_NAME = re.compile(r"[a-z_]+::\w+(?:\.\w+)?")


class Position(NamedTuple):
    path: str
    first_line: int
    last_line: int


@dataclass
class ReleaseScan:
    """What all releases print and declare. A release is given by its position in `releases`."""

    releases: list[str]
    wheels: dict[str, str]
    """The revision of each release that was read from a wheel."""
    positions: dict[Wording, dict[Position, set[int]]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(set))
    )
    possible: dict[Wording, set[int]] = field(default_factory=lambda: defaultdict(set))
    """Wordings that a build may print, though no line of the release is known to: those of the
    main line when the release branched off, and those that a wheel holds only in compiled form."""
    files: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    kernels: dict[str, dict[str, set[int]]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(set))
    )
    statuses: dict[int, str] = field(default_factory=dict)
    absent: set[str] = field(default_factory=set)
    """Files that a release lists and the clone lacks."""

    def releases_with(self, wording: Wording) -> set[int]:
        return set().union(*self.positions[wording].values())


def scan_clone(
    clone: Clone, recipe: Recipe, wheels: Sequence[Wheel] = (), progress: Progress = iter
) -> ReleaseScan:
    """Reads every tagged release, and those of the wheels that have no tag."""
    tagged = clone.releases()
    if not tagged:
        raise InputError(f"{clone.path} has no release tag like v1.0.0: run `git fetch --tags`")
    untagged = {wheel.release: wheel for wheel in wheels if wheel.release not in tagged}
    releases = sorted([*tagged, *untagged], key=Version)
    scan = ReleaseScan(releases, {r: untagged[r].revision for r in releases if r in untagged})
    parser = SourceParser(recipe)
    later = dict(pairwise(_first_of_each_series(tagged)))
    compiled = _CompiledCode({})
    for at, release in enumerate(progress(releases)):
        if wheel := untagged.get(release):
            files = parser.read_wheel(wheel)
            compiled.advance(files, wheel.library_strings())
            _record_compiled(scan, recipe, at, compiled)
        else:
            files = parser.read_revision(clone, tag(release))
            compiled = _CompiledCode(files)
        for path, contents in files.items():
            _record(scan, recipe, at, path, contents)
        if release in later and (commit := clone.branch_point(release, later[release])):
            for contents in parser.read_revision(clone, commit, python=False).values():
                for call in contents.calls if contents else ():
                    scan.possible[call.wording].add(at)
    if not scan.statuses:
        raise InputError(
            f"{clone.path} is no clone of {recipe.repository}: "
            f"no release has status codes in {recipe.statuses.path}"
        )
    return scan


def _first_of_each_series(releases: list[str]) -> list[str]:
    firsts: dict[str, str] = {}
    for release in releases:
        firsts.setdefault(release.rpartition(".")[0], release)
    return list(firsts.values())


class _CompiledCode:
    """The last tag's files that the wheels after it lack, which are taken to be unchanged.

    A message is dropped only when one wheel's libraries hold it and a later wheel's do not. Its
    absence alone proves nothing, since a wheel is built for one platform, without debug logs.
    """

    def __init__(self, files: Mapping[str, Contents | None]) -> None:
        self.files = {path: found for path, found in files.items() if found and not is_python(path)}
        self.strings: Mapping[str, list[str]] = {}
        self.dropped: set[Wording] = set()
        self._seen: set[Wording] = set()

    @property
    def wordings(self) -> set[Wording]:
        return {call.wording for contents in self.files.values() for call in contents.calls}

    def advance(self, sources: Iterable[str], strings: Mapping[str, list[str]]) -> None:
        """Moves on to the next wheel, which has these source files and library strings."""
        for path in sources:
            self.files.pop(path, None)
        self.strings = strings
        sentences = {string for library in strings.values() for string in library if " " in string}
        text = "\n".join(" ".join(fixed_words(sentence)) for sentence in sentences)
        held = {
            wording
            for wording in self.wordings
            if all(" ".join(phrase) in text for phrase in wording.phrases)
        }
        self.dropped = self._seen - held
        self._seen |= held


def _record_compiled(scan: ReleaseScan, recipe: Recipe, at: int, compiled: _CompiledCode) -> None:
    for wording in compiled.wordings - compiled.dropped:
        scan.possible[wording].add(at)
    for path, contents in compiled.files.items():
        _record_kernels(scan, recipe, at, path, contents.operators)
    for library in recipe.kernels.libraries:
        for path, strings in compiled.strings.items():
            if library.compiled and library.compiled.search(path):
                for operator in filter(_OPERATOR_NAME.fullmatch, strings):
                    scan.kernels[operator][library.name].add(at)


def _record(scan: ReleaseScan, recipe: Recipe, at: int, path: str, found: Contents | None) -> None:
    if found is None:
        scan.absent.add(path)
        return
    if not path.endswith(".yaml"):
        scan.files[path].add(at)
    for call in found.calls:
        scan.positions[call.wording][Position(path, call.first_line, call.last_line)].add(at)
    scan.statuses.update(found.statuses)
    _record_kernels(scan, recipe, at, path, found.operators)


def _record_kernels(
    scan: ReleaseScan, recipe: Recipe, at: int, path: str, operators: Iterable[str]
) -> None:
    for operator in operators:
        if library := _library(recipe, path, operator):
            scan.kernels[operator][library].add(at)


def _library(recipe: Recipe, path: str, operator: str) -> str | None:
    for library in recipe.kernels.libraries:
        if library.paths.search(path):
            suits = library.namespaces is None or operator.partition("::")[0] in library.namespaces
            return library.name if suits else None
    return path.rpartition("/")[0]
