"""Reads a local file as a report: text, a log, an archive, or the JSON of `gh issue view`."""

import json
from pathlib import Path
from typing import Any

from edgetriage import limits
from edgetriage.errors import InputError
from edgetriage.limits import KB, MB
from edgetriage.report.decoding import decode, encoding_of
from edgetriage.report.json_logs import is_json
from edgetriage.report.thread import Attachment, Comment, Thread

# GitHub holds no longer post than this. A longer file is a log, and is read as a stream.
_POST_BYTES = 256 * KB
_PACKED = (b"PK\x03\x04", b"PK\x05\x06", b"\x1f\x8b")


def read_bounded(path: Path) -> bytes:
    """The file, or just enough of it to show that it is over the limit."""
    try:
        with path.open("rb") as file:
            return file.read(limits.ATTACHMENT_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def report_from(name: str, data: bytes) -> tuple[Thread, list[Attachment]]:
    if data[4:6] == b"ET" and data[6:8].isdigit():
        raise InputError(
            f"{name} is a program, not a report: use `edgetriage inspect`, or --attach"
        )
    if len(data) > limits.ATTACHMENT_BYTES:
        raise InputError(
            f"{name} is over the limit of {limits.ATTACHMENT_BYTES // MB} MB: compress it with gzip"
        )
    if data.startswith(_PACKED) or data[257:262] == b"ustar":
        return Thread(), [Attachment(Path(name).name, data)]
    encoding = encoding_of(data)
    if encoding is None:
        raise InputError(f"{name} is binary: give text, a log, or a .zip, .gz or .tgz of logs")
    head = b"".join(decode([data[: 4 * _POST_BYTES + 4]], encoding))
    if is_json(head):
        thread = _gh_thread(name, head, data, encoding)
        return (thread, []) if thread else (Thread(), [Attachment("body", data)])
    if len(head) > _POST_BYTES:
        return Thread(), [Attachment("body", data)]
    if not head.strip():
        raise InputError(f"{name} is empty")
    return Thread(body=head.decode()), []


def _gh_thread(name: str, head: bytes, data: bytes, encoding: str) -> Thread | None:
    if not (b'"body"' in head or b'"title"' in head) or not head.lstrip().startswith(b"{"):
        return None
    try:
        issue = json.loads(b"".join(decode([data], encoding)))
    except (ValueError, RecursionError) as error:
        if b'"title"' in head or b'"author"' in head:
            raise InputError(
                f"{name} looks like an issue, but is not valid JSON: {error}"
            ) from error
        return None
    if not issue.keys() & {"title", "body", "comments"}:
        return None
    try:
        return thread_from_gh(issue)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def thread_from_gh(issue: dict[str, Any]) -> Thread:
    """An issue as the `gh` command prints it."""
    comments = issue.get("comments") or []
    if isinstance(comments, int):  # The REST API gives only their number.
        comments = []
    if not isinstance(comments, list) or not all(isinstance(entry, dict) for entry in comments):
        raise InputError("`comments` must be a list of objects")
    if comments and "author" not in issue:
        raise InputError("`author` is needed to tell the reporter's comments from the others")
    return Thread(
        _text(issue, "title"),
        _text(issue, "body"),
        _login(issue),
        tuple(Comment(_login(entry), _text(entry, "body")) for entry in comments),
    )


def _text(entry: dict[str, Any], key: str) -> str:
    value = entry.get(key) or ""
    if not isinstance(value, str):
        raise InputError(f"`{key}` must be text")
    return value


def _login(entry: dict[str, Any]) -> str:
    author = entry.get("author")
    return _text(author, "login") if isinstance(author, dict) else _text(entry, "author")
