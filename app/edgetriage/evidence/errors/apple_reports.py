"""Rewrites Apple's JSON crash reports (.ips) in the text form that Xcode and Console show."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from edgetriage.limits import MB
from edgetriage.report.regex import regex

# The first line of an .ips file is a JSON object that says what kind of report follows.
_HEADER = regex(rb'^[ \t]*\{[^\n]{0,2000}"bug_type"[^\n]{0,2000}\}\s*(?=\{)', re.MULTILINE)
_LARGEST_REPORT = 8 * MB
_MOST_FRAMES = 64


def is_apple_report(head: bytes) -> bool:
    return _HEADER.match(head) is not None


def with_crash_as_text(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Yield a report's crash as text, or the pieces as they are if they hold no whole report."""
    pieces, data = iter(pieces), b""
    while len(data) < _LARGEST_REPORT and (piece := next(pieces, b"")):
        data += piece
    found = crash_as_text(data)
    yield found[1].encode(errors="replace") if found else data
    yield from pieces


def crash_as_text(data: bytes) -> tuple[int, str] | None:
    """Find a crash report in a text. Return the number of its first line, and its text form."""
    if b'"bug_type"' not in data or (header := _HEADER.search(data)) is None:
        return None
    try:
        report, _ = json.JSONDecoder().raw_decode(data[header.end() :].decode(errors="replace"))
        return data.count(b"\n", 0, header.start()) + 1, "\n".join(_lines(report)) + "\n"
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None  # It is cut off, or is a report of another kind. It is read as any JSON.


def _lines(report: dict[str, Any]) -> Iterator[str]:
    exception, termination = report["exception"], report.get("termination", {})
    signal = f" ({exception['signal']})" if "signal" in exception else ""
    yield f"OS Version:  {report.get('osVersion', {}).get('train', '')}"
    yield f"Exception Type:  {exception['type']}{signal}"
    yield f"Exception Subtype:  {exception.get('subtype', '')}"
    yield f"Termination Reason:  {termination.get('indicator', '')}"
    yield from termination.get("reasons", ())
    for messages in report.get("asi", {}).values():  # What the app or the C library last said.
        yield from messages
    images = [image.get("name", "???") for image in report.get("usedImages", ())]
    for number, thread in enumerate(report.get("threads", ())):
        if thread.get("triggered"):
            yield f"Thread {number} Crashed:"
            for depth, frame in enumerate(thread["frames"][:_MOST_FRAMES]):
                image = images[frame["imageIndex"]] if images and "imageIndex" in frame else "???"
                address = f"{frame.get('imageOffset', 0):#x}"
                symbol = frame.get("symbol", address)
                yield f"{depth}  {image.replace(' ', '_')}  {address} {symbol}"
