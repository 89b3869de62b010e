"""Writes a scan as an index. The same releases always give the same bytes."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from math import log2
from pathlib import Path

from edgetriage.errors import InputError
from edgetriage.knowledge.releases.build import history
from edgetriage.knowledge.releases.build.calls import Wording
from edgetriage.knowledge.releases.build.recipe import Recipe
from edgetriage.knowledge.releases.build.scan import Position, ReleaseScan
from edgetriage.knowledge.releases.index import FORMAT, ReleaseIndex, is_python
from edgetriage.knowledge.releases.wording import pair_fingerprints

_MIN_CORPUS = 4000
"""The least number of messages to compute rarity over. Among few, every word looks common."""
_CORE_BITS = 12
"""Rarity added to core messages. Every app runs the core, so they are pasted most often."""


def write_index(scan: ReleaseScan, recipe: Recipe, path: Path) -> None:
    """Replaces the file in one step, unless that would lose releases."""
    if lost := [release for release in _releases_in(path) if release not in scan.releases]:
        raise InputError(
            f"the clone has no tag for {', '.join(lost)}, which {path} covers: "
            "run `git fetch --tags`, give its wheel with --wheel, or write elsewhere with --output"
        )
    draft = path.parent / f".{path.name}.draft"
    try:
        draft.write_bytes(_index_text(scan, recipe).encode())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def _releases_in(path: Path) -> tuple[str, ...]:
    try:
        return ReleaseIndex(path).releases
    except InputError:
        return ()  # There is no index yet, or a damaged one that this run replaces.


def _index_text(scan: ReleaseScan, recipe: Recipe) -> str:
    paths = {path: _runs(releases) for path, releases in sorted(scan.files.items())}
    header = {
        "format": FORMAT,
        "repository": recipe.repository,
        "releases": scan.releases,
        "wheels": scan.wheels,
        "statuses": {f"{code:#x}": name for code, name in sorted(scan.statuses.items())},
        "log_tags": recipe.log_tags,
        "example_paths": recipe.example_paths,
        "messages": len(scan.positions),
    }
    lines = [header, paths, _kernels(scan, recipe), *_messages(scan, recipe, paths)]
    return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)


def _kernels(scan: ReleaseScan, recipe: Recipe) -> dict[str, dict[str, list[list[int]]]]:
    rank = {library.name: at for at, library in enumerate(recipe.kernels.libraries)}
    return {
        operator: {
            name: _runs(libraries[name])
            for name in sorted(libraries, key=lambda name: (rank.get(name, len(rank)), name))
        }
        for operator, libraries in sorted(scan.kernels.items())
    }


def _messages(scan: ReleaseScan, recipe: Recipe, paths: Iterable[str]) -> Iterable[list[object]]:
    rarest_pairs = _rarest_pairs(scan.positions)
    ordered = sorted(rarest_pairs, key=lambda wording: (rarest_pairs[wording], wording))
    ids = {wording: at for at, wording in enumerate(ordered)}
    path_ids = {path: at for at, path in enumerate(paths)}
    lifetimes = history.lifetimes(scan, rarest_pairs)
    successors = history.successors(scan)
    uses = Counter(word for wording in ordered for word in _vocabulary(wording))
    corpus = max(len(ordered), _MIN_CORPUS)
    for wording in ordered:
        positions, replacement = scan.positions[wording], successors.get(wording)
        files = {position.path for position in positions}
        # Neither Python code nor an example, which apps copy, is part of the runtime's binary.
        undated = any(is_python(path) or path.startswith(recipe.example_paths) for path in files)
        in_core = any(path.startswith(recipe.core_paths) for path in files)
        rarity = sum(log2(corpus / uses[word]) for word in _vocabulary(wording))
        yield [
            f"{rarest_pairs[wording]:08x}",
            history.phrases_of(wording),
            [int(wording.open_start), int(wording.open_end)],
            round(rarity) + (_CORE_BITS if in_core else 0),
            None if undated else [min(lifetimes[wording]), max(lifetimes[wording])],
            _sites(positions, path_ids),
            [ids[replacement], *history.changes(wording, replacement)] if replacement else None,
        ]


def _vocabulary(wording: Wording) -> list[str]:
    return sorted({word.lower() for word in wording.words})


def _rarest_pairs(wordings: Iterable[Wording]) -> dict[Wording, int]:
    pairs = {
        wording: {pair for phrase in wording.phrases for pair in pair_fingerprints(phrase)}
        for wording in wordings
    }
    uses = Counter(pair for own in pairs.values() for pair in own)
    return {wording: min(sorted(own), key=uses.__getitem__) for wording, own in pairs.items()}


def _sites(positions: Mapping[Position, set[int]], path_ids: Mapping[str, int]) -> list[object]:
    by_path: dict[int, list[list[int]]] = defaultdict(list)
    for (path, first_line, last_line), releases in positions.items():
        by_path[path_ids[path]] += [
            [*run, first_line, last_line - first_line] for run in _runs(releases)
        ]
    return [[path, *sorted(runs)] for path, runs in sorted(by_path.items())]


def _runs(releases: set[int]) -> list[list[int]]:
    """The first and last of each unbroken run."""
    firsts = sorted(at for at in releases if at - 1 not in releases)
    lasts = sorted(at for at in releases if at + 1 not in releases)
    return [list(run) for run in zip(firsts, lasts, strict=True)]
