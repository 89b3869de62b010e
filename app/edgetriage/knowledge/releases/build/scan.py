"""Reads the releases of a clone and collects what each prints and declares."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from edgetriage.errors import InputError
from edgetriage.knowledge.releases.build.calls import Call, Wording, find_calls, without_comments
from edgetriage.knowledge.releases.build.clone import Clone, tag
from edgetriage.knowledge.releases.build.declarations import (
    enum_values,
    operators_in_code,
    operators_in_yaml,
)
from edgetriage.knowledge.releases.build.recipe import Recipe

Progress = Callable[[list[str]], Iterable[str]]
"""Wraps the list of releases, to show how far the work is."""


class Position(NamedTuple):
    path: str
    first_line: int
    last_line: int


@dataclass
class ReleaseScan:
    """What all releases print and declare. A release is given by its position in `releases`."""

    releases: list[str]
    positions: dict[Wording, dict[Position, set[int]]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(set))
    )
    at_branch_point: dict[Wording, set[int]] = field(default_factory=lambda: defaultdict(set))
    """Wordings that the main line had when a release branched off, whether or not it shipped."""
    kernels: dict[str, dict[str, set[int]]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(set))
    )
    statuses: dict[int, str] = field(default_factory=dict)
    absent: set[str] = field(default_factory=set)
    """Files that a release lists and the clone lacks."""

    def releases_with(self, wording: Wording) -> set[int]:
        return set().union(*self.positions[wording].values())


class _Contents(NamedTuple):
    calls: list[Call]
    operators: list[str]
    statuses: dict[int, str]


def scan_clone(clone: Clone, recipe: Recipe, progress: Progress = iter) -> ReleaseScan:
    scan = ReleaseScan(clone.releases())
    if not scan.releases:
        raise InputError(f"{clone.path} has no release tag like v1.0.0: run `git fetch --tags`")
    reader = _SourceParser(clone, recipe)
    later = dict(pairwise(_first_of_each_series(scan.releases)))
    for at, release in enumerate(progress(scan.releases)):
        for path, contents in reader.read(tag(release)):
            _record(scan, recipe, at, path, contents)
        if release in later and (commit := clone.branch_point(release, later[release])):
            for _, contents in reader.read(commit):
                for call in contents.calls if contents else ():
                    scan.at_branch_point[call.wording].add(at)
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


def _record(scan: ReleaseScan, recipe: Recipe, at: int, path: str, found: _Contents | None) -> None:
    if found is None:
        scan.absent.add(path)
        return
    for call in found.calls:
        scan.positions[call.wording][Position(path, call.first_line, call.last_line)].add(at)
    scan.statuses.update(found.statuses)
    for operator in found.operators:
        if library := _library(recipe, path, operator):
            scan.kernels[operator][library].add(at)


def _library(recipe: Recipe, path: str, operator: str) -> str | None:
    for library in recipe.kernels.libraries:
        if library.paths.search(path):
            suits = library.namespaces is None or operator.partition("::")[0] in library.namespaces
            return library.name if suits else None
    return path.rpartition("/")[0]


class _SourceParser:
    """Parses each version of a file once, however many releases share it."""

    def __init__(self, clone: Clone, recipe: Recipe) -> None:
        self._clone = clone
        self._recipe = recipe
        self._parsed: dict[str, _Contents | None] = {}

    def read(self, revision: str) -> Iterator[tuple[str, _Contents | None]]:
        files = {
            path: blob
            for path, blob in self._clone.files(revision).items()
            if (path.endswith(".yaml") or self._recipe.sources.search(path))
            and not self._recipe.skip.search(path)
        }
        new = {blob: path for path, blob in files.items() if blob not in self._parsed}
        for blob, text in self._clone.read(list(new)):
            self._parsed[blob] = None if text is None else self._parse(new[blob], text)
        return ((path, self._parsed[blob]) for path, blob in files.items())

    def _parse(self, path: str, text: str) -> _Contents:
        recipe = self._recipe
        if path.endswith(".yaml"):
            return _Contents([], operators_in_yaml(text, recipe.kernels), {})
        code = without_comments(text.replace("\r\n", "\n"))
        return _Contents(
            list(find_calls(code, recipe.printers)),
            operators_in_code(code, recipe.kernels),
            enum_values(code, recipe.statuses.enum) if path == recipe.statuses.path else {},
        )
