"""Builds a pack's docs index from a clone: a SQLite file, whose FTS5 ranks by BM25."""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing
from fnmatch import fnmatchcase
from pathlib import Path
from urllib.parse import quote

from edgetriage.errors import InputError
from edgetriage.knowledge.model import Pack
from edgetriage.knowledge.releases.build.clone import Clone, tag
from edgetriage.reader.docs.search import index_file
from edgetriage.reader.docs.sections import sections_of

# Most sections are the same in several releases, so each text is stored once.
_TABLES = """
    CREATE VIRTUAL TABLE sections USING fts5(page, heading, path, text, tokenize = 'porter');
    CREATE TABLE links (release, section, url, PRIMARY KEY (release, section)) WITHOUT ROWID;
"""


def build_index(clone: Clone, pack: Pack, folder: Path) -> tuple[Path, list[str], int]:
    """Returns the file, the releases in it, and the number of distinct sections."""
    if not (pack.settings.repository and pack.settings.docs):
        raise InputError(f"the pack {pack.name} has no `repository` and `docs` in its pack.yaml")
    if not (releases := clone.releases()):
        raise InputError(f"{clone.path} has no tag such as v1.0.0: run `git fetch --tags` in it")
    places = _places(clone, releases, pack.settings.docs)
    sections: dict[tuple[str, str, str, str], int] = {}
    links: dict[tuple[str, int], str] = {}
    for blob, source in clone.read(list(places)):
        for path, in_releases in places[blob].items():
            for section in sections_of(path, source or ""):
                row = (section.page, section.heading, path, section.text)
                number = sections.setdefault(row, len(sections))
                place = f"{quote(path)}#{quote(section.anchor)}"
                for release in in_releases:
                    links[release, number] = f"{pack.settings.repository}/blob/v{release}/{place}"
    if not sections:
        raise InputError(f"no release in {clone.path} has the docs of {pack.settings.title}")
    file = index_file(folder, pack.name)
    _write(file, list(sections), links)
    indexed = {release for release, _ in links}
    return file, [release for release in releases if release in indexed], len(sections)


def _places(
    clone: Clone, releases: Sequence[str], globs: Sequence[str]
) -> Mapping[str, Mapping[str, list[str]]]:
    """For each blob of the docs, its paths and the releases that have it there."""
    places: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for release in releases:
        for path, blob in clone.files(tag(release)).items():
            if any(fnmatchcase(path, glob) for glob in globs):
                places[blob][path].append(release)
    return places


def _write(
    file: Path, sections: list[tuple[str, str, str, str]], links: dict[tuple[str, int], str]
) -> None:
    """A running service may be reading the old file, so the new one replaces it whole."""
    draft = file.with_suffix(".new")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as index, index:
            index.executescript(_TABLES)
            index.executemany(
                "INSERT INTO sections (rowid, page, heading, path, text) VALUES (?, ?, ?, ?, ?)",
                ((number, *row) for number, row in enumerate(sections)),
            )
            rows = ((*key, url) for key, url in links.items())
            index.executemany("INSERT INTO links VALUES (?, ?, ?)", rows)
        draft.replace(file)
    except (OSError, sqlite3.Error) as error:
        raise InputError(f"cannot write {file}: {error}") from None
