"""Reads a local file as a report: text, a log, an archive, or the JSON of `gh issue view`."""

import re
from pathlib import Path

from edgetriage import limits
from edgetriage.errors import InputError
from edgetriage.limits import KB, MB
from edgetriage.report.decoding import text_of
from edgetriage.report.file_types import (
    archive_format,
    is_machine_data,
    is_picture_data,
    is_program,
    why_unread,
)
from edgetriage.report.json_logs import is_json
from edgetriage.report.regex import regex
from edgetriage.report.thread import Attachment, Thread

# The longest post that GitHub accepts. A longer file is a log, and is read as a stream.
_POST_BYTES = 256 * KB
_MAY_BE_AN_ISSUE = regex(r'\s*\{\s*(?=").*?"(?:title|body)"', re.DOTALL)
# JSON that was copied from a page has its fence around it, or a comment above it.
_WRAPPING = regex(r"\s*(?:```\w*\n|//.*\n)++(?P<json>(?s:\{.*\}))\s*(?:```\s*)?")


def read_bounded(path: Path) -> bytes:
    """The file, or just enough of it to show that it is over the limit."""
    try:
        with path.open("rb") as file:
            return file.read(limits.ATTACHMENT_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def report_from(name: str, data: bytes) -> tuple[Thread, list[Attachment]]:
    if is_program(data):
        raise InputError(
            f"{name} is a program, not a report: use `edgetriage inspect`, or --attach"
        )
    if reason := why_unread(data):
        raise InputError(f"{name} {reason}")
    if len(data) > limits.ATTACHMENT_BYTES:
        raise InputError(
            f"{name} is over the limit of {limits.ATTACHMENT_BYTES // MB} MB: compress it with gzip"
        )
    if archive_format(data) or is_picture_data(data):
        return Thread(), [Attachment(Path(name).name, data)]
    # No encoding takes more than four bytes for a character.
    head = text_of(data[: 4 * _POST_BYTES + 4])
    if head is None or is_machine_data(data):
        raise InputError(f"{name} is binary: give text, a log, or a .zip, .gz or .tgz of logs")
    if not head.strip():
        raise InputError(f"{name} is empty")
    if _MAY_BE_AN_ISSUE.match(_unwrapped(head)):
        from edgetriage.report.gh_json import read_gh_view  # pydantic is slow to import

        if thread := read_gh_view(name, _unwrapped(text_of(data) or "")):
            return thread, []
    if is_json(encoded := head.encode()) or len(encoded) > _POST_BYTES:
        return Thread(), [Attachment("body", data)]
    return Thread(body=head), []


def _unwrapped(text: str) -> str:
    wrapped = _WRAPPING.fullmatch(text)
    return wrapped["json"] if wrapped and "\n```" not in wrapped["json"] else text
