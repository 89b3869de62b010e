"""Turns bytes into text with plain line feeds. charset-normalizer chooses the encoding."""

import codecs
import re
from collections.abc import Iterable, Iterator

from charset_normalizer import from_bytes

from edgetriage.limits import KB

HEAD_BYTES = 16 * KB

_USUAL_ENCODINGS = [
    *("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"),
    *("gb18030", "cp1252", "cp1251", "latin_1"),
]
# Ends beside a line feed or a space, at a multiple of four bytes, so no character is cut in two.
_WHOLE_LINES = re.compile(rb"(?:.{4})+(?:(?=[\n ])|(?<=[\n ]))|.*", re.DOTALL)


def encoding_of(head: bytes) -> str | None:
    """The encoding of a file that starts with these bytes, or None if it is not text."""
    if len(head) >= HEAD_BYTES and (lines := _WHOLE_LINES.match(head, 0, HEAD_BYTES)):
        head = lines[0]
    # Logs are messier than the prose that the default threshold expects.
    found = from_bytes(head, threshold=1, cp_isolation=_USUAL_ENCODINGS, preemptive_behaviour=False)
    # The best comes first, but emoji and progress bars score better as Cyrillic than as UTF-8.
    match = max(found, key=lambda m: m.encoding == "utf_8" and m.multi_byte_usage > 0, default=None)
    return match.encoding.replace("utf_8", "utf_8_sig") if match else None


def text_of(data: bytes) -> str | None:
    """The text of a whole file, or None if it is not text."""
    encoding = encoding_of(data)
    return encoding and b"".join(decode([data], encoding)).decode()


def decode(blocks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    """Converts a stream to UTF-8 with plain line feeds."""
    held = b""
    for text in codecs.iterdecode(blocks, encoding, "replace"):
        data = held + text.encode()
        # A CRLF may be cut between two blocks.
        held = b"\r" * (data[-2:].count(b"\r") if data.endswith(b"\r") else 0)
        yield plain_line_feeds(data[: len(data) - len(held)])
    yield plain_line_feeds(held)


def plain_line_feeds(data: bytes) -> bytes:
    if b"\r" not in data:
        return data
    data = data.replace(b"\r\n", b"\n")
    # adb on Windows ends its lines with CR CR LF.
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data
