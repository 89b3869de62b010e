"""Reads a whole report once, and gathers what it shows."""

import sys
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, product
from typing import TypeVar

from edgetriage import limits
from edgetriage.errors import InputError
from edgetriage.evidence.calls import code_facts
from edgetriage.evidence.document import DocumentScan
from edgetriage.evidence.errors.apple_reports import is_apple_report, with_crash_as_text
from edgetriage.evidence.excerpts import Excerpts
from edgetriage.evidence.hits import Hits
from edgetriage.evidence.learned import LearnedFiles
from edgetriage.evidence.opening import Opening, opening_of
from edgetriage.evidence.prose.timeline import Timeline, timeline_of
from edgetriage.evidence.prose.wording import tells_of_trouble
from edgetriage.evidence.pte.program import Program, read_program
from edgetriage.evidence.values import (
    RERUN_POST,
    RERUN_SOURCE,
    Place,
    Problem,
    ReportedError,
    RuntimeLine,
)
from edgetriage.evidence.vocabulary import Vocabulary
from edgetriage.report import json_logs
from edgetriage.report.archives import File, Skipped, UnpackingAllowance, Unreadable, unpack
from edgetriage.report.chunks import overlapping, whole_lines
from edgetriage.report.decoding import decode, encoding_of
from edgetriage.report.file_types import is_picture_data, is_program, is_video, why_unread
from edgetriage.report.masking import mask
from edgetriage.report.normalising import normalise_log, normalise_post
from edgetriage.report.pictures import (
    PASTED_VIDEO,
    has_a_picture,
    is_picture,
    picture_name,
    with_pictures_read,
)
from edgetriage.report.posts import own_posts
from edgetriage.report.thread import Attachment, Post, Thread

_MOST_HITS = 400
_MOST_ERRORS = 2000
_PROGRAM_HEAD_BYTES = 32 * limits.MB
_LONGEST_NAME = 200


@dataclass(eq=False)
class Evidence:
    """All that the scan found in a report, before any failure file is applied to it."""

    vocabulary: Vocabulary
    hits: Hits
    packs: list[str] = field(default_factory=list)
    """The packs that apply to the report."""
    has_title: bool = False
    opening: Opening = field(default_factory=Opening)
    posts: list[Post] = field(default_factory=list)
    """What the reporter wrote, normalised and masked."""
    tells_of_trouble: bool = False
    errors: list[ReportedError] = field(default_factory=list)
    runtime_lines: list[RuntimeLine] = field(default_factory=list)
    code_facts: dict[str, str] = field(default_factory=dict)
    programs: dict[str, Program] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    excerpts: list[Excerpts] = field(default_factory=list)
    timelines: list[Timeline] = field(default_factory=list)
    """One for each document."""
    change_markers: list[Place] = field(default_factory=list)

    def log_number(self, place: Place) -> int:
        return self.timelines[place.document].log_number(place.line)

    def attempt_number(self, place: Place) -> int:
        return self.timelines[place.document].attempt_number(place.line)

    def says_changed_between(self, since: Place, until: Place) -> bool:
        """Whether the reporter says, between two places, that something changed."""
        return bisect_right(self.change_markers, until) > bisect_right(self.change_markers, since)


def gather(
    thread: Thread,
    attachments: Sequence[Attachment | LearnedFiles],
    rerun_output: str,
    vocabulary: Vocabulary,
) -> Evidence:
    collector = _EvidenceCollector(vocabulary)
    collector.evidence.has_title = bool(thread.title.strip())
    title = mask(normalise_post(thread.title))
    collector.read_text(0, "title", title, Timeline(prose={1}))
    posts = list(own_posts(thread))
    for post in posts:
        source = f"comment {post.number}" if post.number else "body"
        collector.read_text(
            post.number, source, post.text, timeline_of(post.text, vocabulary.log_prefixes)
        )
    files = with_pictures_read(file for file in attachments if isinstance(file, Attachment))
    for number, given in enumerate(attachments):
        if isinstance(given, LearnedFiles):
            collector.recall(given)
            continue
        attachment = next(files)
        if number >= limits.ATTACHMENTS:
            collector.skip(
                attachment.name,
                attachment.post,
                f"is past the limit of {limits.ATTACHMENTS} attachments",
            )
        elif attachment.problem is not None:
            may_hold_a_log = attachment.name != PASTED_VIDEO
            collector.skip(attachment.name, attachment.post, attachment.problem, may_hold_a_log)
        else:
            collector.read_attachment(attachment)
    # A picture may be linked in a way that cannot be fetched, or the report may be a saved copy.
    sent = {file.post for file in collector.evidence.problems}
    sent |= {file.post for file in collector.evidence.excerpts}
    for post in posts:
        if post.number not in sent and has_a_picture(post.text):
            collector.skip(picture_name("image"), post.number, "was not fetched")
    if rerun_output:
        collector.read_text(
            RERUN_POST, RERUN_SOURCE, mask(normalise_post(rerun_output)), Timeline()
        )
    evidence = collector.evidence
    evidence.posts = posts
    evidence.opening = opening_of(title, posts[0].text, evidence.timelines[1])
    evidence.packs = _relevant_packs(evidence, vocabulary)
    evidence.errors = [e for e in evidence.errors if e.harmless_in.isdisjoint(evidence.packs)]
    for post, name in product(posts, evidence.packs):
        evidence.code_facts |= code_facts(post.text, vocabulary.packs[name].calls)
    return evidence


def learn(attachments: Sequence[Attachment], vocabulary: Vocabulary) -> LearnedFiles:
    """Read attachments by themselves, so that they need not be kept or read again."""
    evidence = gather(Thread(), attachments, "", vocabulary)
    excerpts = tuple(excerpt for kept in evidence.excerpts for excerpt in kept.result())
    return LearnedFiles(excerpts, tuple(evidence.problems), evidence.programs)


def _relevant_packs(evidence: Evidence, vocabulary: Vocabulary) -> list[str]:
    """Name the packs that the report mentions and those that always apply; all if it names none."""
    packs = vocabulary.packs
    mentioned = [
        name for name in packs if any(one in evidence.hits for one in packs[name].mentions)
    ]
    general = [name for name in packs if not packs[name].mentions]
    return [*mentioned, *general] if mentioned else list(packs)


class _EvidenceCollector:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.evidence = Evidence(vocabulary, Hits(vocabulary))
        self._vocabulary = vocabulary
        self._allowance = UnpackingAllowance()

    def read_text(self, post: int, source: str, text: str, timeline: Timeline) -> None:
        start = Place(post, len(self.evidence.timelines), 0, source)
        scan = DocumentScan(self._vocabulary, start, timeline)
        self._scan(scan, whole_lines([text.encode()]), text)
        _add_keeping_ends(self.evidence.runtime_lines, scan.bare_lines(text), _MOST_ERRORS)
        self.evidence.change_markers += [
            replace(start, line=line) for line in timeline.change_markers
        ]
        self.evidence.tells_of_trouble |= tells_of_trouble(text)

    def read_attachment(self, attachment: Attachment) -> None:
        outcomes = []
        for file in unpack(attachment, self._allowance):
            try:
                if isinstance(file, Skipped):
                    raise Unreadable(file.reason)
                in_archive = file.name != attachment.name
                outcomes.append(self._read_file(file, attachment.post, in_archive))
            except Unreadable as error:
                outcomes.append(True)
                self.skip(file.name, attachment.post, str(error))
            if self._allowance.bytes < 0:
                break
        if not any(outcomes):
            self.skip(attachment.name, attachment.post, "holds no text", may_hold_a_log=False)

    def recall(self, learned: LearnedFiles) -> None:
        for (post, name), text in learned.texts().items():
            self._read_log(name, post, whole_lines([text.encode(errors="replace")]))
        self.evidence.problems += learned.problems
        self.evidence.programs |= learned.programs

    def skip(self, name: str, post: int, reason: str, may_hold_a_log: bool = True) -> None:
        problem = Problem(_shown_name(name), post, reason, may_hold_a_log)
        if problem not in self.evidence.problems:
            self.evidence.problems.append(problem)

    def _read_file(self, file: File, post: int, in_archive: bool) -> bool:
        """Read a program, a log or a picture's text, and return False for any other file."""
        if is_program(file.head):
            self._read_program(file, post)
            return True
        if reason := why_unread(file.head):
            if not in_archive:
                self.skip(file.name, post, reason, may_hold_a_log=not is_video(file.head))
            return not in_archive
        encoding = None if is_picture_data(file.head) else encoding_of(file.head)
        if encoding is None or not (file.head or is_picture(file.name)):
            return False
        pieces = decode(self._until_unreadable(file.blocks, file.name, post), encoding)
        first = next(pieces, b"")
        pieces = chain([first], pieces)
        if is_apple_report(first):
            pieces = with_crash_as_text(pieces)
        if json_logs.is_json(first):
            pieces = map(json_logs.as_log, pieces)
        if not self._read_log(file.name, post, pieces, in_archive).errors and is_picture(file.name):
            self.skip(file.name, post, "shows no error that I can read")
        return True

    def _read_log(
        self, name: str, post: int, pieces: Iterable[bytes], in_archive: bool = False
    ) -> DocumentScan:
        start = Place(post, len(self.evidence.timelines), 0, _shown_name(name))
        scan = DocumentScan(self._vocabulary, start, Timeline(), in_archive=in_archive)
        self._scan(scan, map(normalise_log, pieces))
        self.evidence.excerpts.append(scan.excerpts)
        return scan

    def _until_unreadable(self, blocks: Iterator[bytes], name: str, post: int) -> Iterator[bytes]:
        try:
            yield from blocks
        except Unreadable as error:
            self.skip(name, post, str(error))

    def _read_program(self, file: File, post: int) -> None:
        head = bytearray()
        for block in file.blocks:
            head += block
            if len(head) >= _PROGRAM_HEAD_BYTES:
                break
        whole = len(head) < _PROGRAM_HEAD_BYTES
        try:
            program = read_program(bytes(head), None if whole else sys.maxsize)
        except InputError as error:
            self.skip(file.name, post, str(error), may_hold_a_log=False)
            return
        self.evidence.programs[_shown_name(file.name)] = program
        if program.problem:
            self.skip(file.name, post, program.problem, may_hold_a_log=False)

    def _scan(self, scan: DocumentScan, pieces: Iterable[bytes], post: str = "") -> None:
        scan.read(overlapping(pieces))
        if post:
            scan.read_post(post)
        self.evidence.timelines.append(scan.timeline)
        for pattern, hits in scan.hits.items():
            _add_keeping_ends(self.evidence.hits.raw[pattern], hits, _MOST_HITS)
        _add_keeping_ends(self.evidence.errors, scan.errors, _MOST_ERRORS)
        _add_keeping_ends(self.evidence.runtime_lines, scan.runtime_lines, _MOST_ERRORS)


_Item = TypeVar("_Item")


def _add_keeping_ends(items: list[_Item], more: Iterable[_Item], most: int) -> None:
    """Extend a list, and drop its middle if it grows too long: both ends matter most."""
    items.extend(more)
    if len(items) > most:
        del items[most // 2 : -most // 2]


def _shown_name(name: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in name[-1000:])
    return mask(printable)[-_LONGEST_NAME:]
