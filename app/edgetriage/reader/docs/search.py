"""Shortlists the sections of the docs that bear on a report, in the reporter's release."""

import logging
import re
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from packaging.version import Version

from edgetriage.diagnosis.values import Diagnosis
from edgetriage.issue.reader_choice import DocsLink
from edgetriage.knowledge.templating import as_version

_MOST_SECTIONS = 6
_MOST_OF_A_PAGE = 2
_MOST_WORDS = 60
_TITLE_WEIGHT = 3
_WORD = re.compile(r"[a-z][a-z0-9]{1,30}")
_NOT_PROSE = re.compile(r"^```.*?(?:^```|\Z)|^#+ [^\n]*|https?://\S+", re.DOTALL | re.MULTILINE)
# These say nothing, yet slow the search, and BM25 takes those that docs rarely use as telling.
_FILLER = re.compile(
    "a[mnst]|and|any|anyone|are|be|been|but|by|can|could|did|do|does|doesn|don|for|from|get|getting"
    "|got|had|has|have|hello|help|hi|how|i[fnst]|its|me|my|no|not|o[fnr]|our|please|so|still"
    "|thanks?|that|the|there|this|title|to|tried|trying|us|ve|was|we|were|what|when|where"
    "|which|why|with|would"
)
_SEARCH = """
    SELECT heading, page, url, text FROM sections CROSS JOIN links ON links.section = sections.rowid
    WHERE sections MATCH ? AND release = ? ORDER BY bm25(sections, 3, 5, 2, 1), url LIMIT 50
"""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class FoundSection:
    link: DocsLink
    text: str


def index_file(folder: Path, pack: str) -> Path:
    return folder / f"docs-{pack}.sqlite"


def sections_for(report: str, diagnosis: Diagnosis, folder: Path) -> list[FoundSection]:
    """The best sections for a report whose first line is its title. None without an index."""
    file, query = index_file(folder, diagnosis.pack), _query(report, diagnosis)
    if not (query and file.is_file()):
        return []
    try:
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as index:
            releases = [row[0] for row in index.execute("SELECT DISTINCT release FROM links")]
            release = nearest_release(releases, diagnosis.environment.get("version"))
            rows = index.execute(_SEARCH, (query, release)).fetchall()
    except sqlite3.Error as error:
        log.warning("%s cannot be read (%s): run `edgetriage reader index` again", file, error)
        return []
    found = (FoundSection(DocsLink(row[0], row[1], row[2], release), row[3]) for row in rows)
    return list(islice(_of_several_pages(found), _MOST_SECTIONS))


def nearest_release(releases: Sequence[str], version: str | None) -> str:
    """The reporter's release, else the last of its series, else the last before it.

    Without a version, or with one that is older than any release, it is the newest.
    """
    ordered = sorted(releases, key=Version)
    if (wanted := as_version(version)) is None:
        return ordered[-1]
    exact = [one for one in ordered if Version(one).release == wanted.release]
    earlier = [one for one in ordered if Version(one).release[:2] <= wanted.release[:2]]
    return (exact or earlier or ordered)[-1]


def _query(report: str, diagnosis: Diagnosis) -> str:
    """Any word of the title, the errors or the prose. FTS5 counts a repeated word again."""
    title, _, body = report.partition("\n")
    errors = " ".join(signature.text for signature in diagnosis.signatures[:2])
    words = _words(title) * _TITLE_WEIGHT + _words(f"{errors} {_NOT_PROSE.sub(' ', body)}")
    return " OR ".join(f'"{word}"' for word in words)


def _words(text: str) -> list[str]:
    distinct = dict.fromkeys(_WORD.findall(text.lower()))
    return [word for word in distinct if not _FILLER.fullmatch(word)][:_MOST_WORDS]


def _of_several_pages(sections: Iterator[FoundSection]) -> Iterator[FoundSection]:
    taken: Counter[str] = Counter()
    for section in sections:
        taken[page := section.link.url.partition("#")[0]] += 1
        if taken[page] <= _MOST_OF_A_PAGE:
            yield section
