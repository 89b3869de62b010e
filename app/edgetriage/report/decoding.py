"""Turns bytes in any usual encoding into UTF-8 with plain line feeds, as a stream."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import chain

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TEXT_BYTES = bytes([*b"\a\b\t\n\v\f\r\x1b", *range(0x20, 0x100)])
_SAMPLE_BYTES = 4096
_AS_WINDOWS_1252 = "edgetriage.windows-1252"


def _read_as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_AS_WINDOWS_1252, _read_as_windows_1252)


def encoding_of(head: bytes) -> str | None:
    """The encoding of a file that starts like this, or None when it is not text."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    sample = head[:_SAMPLE_BYTES]
    even, odd = sample[0::2], sample[1::2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) > 0.8 * len(high) and _is_text(low):
            return encoding
    return "utf-8-sig" if _is_text(sample) else None


def _is_text(sample: bytes) -> bool:
    # A log from a serial port or a crashed writer has a few stray control bytes.
    return len(sample.translate(None, _TEXT_BYTES)) <= 0.03 * len(sample)


def decode(blocks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    """The blocks as UTF-8. Bytes that are not valid UTF-8 are read as Windows-1252."""
    is_utf8 = encoding == "utf-8-sig"
    decoder = codecs.getincrementaldecoder(encoding)(_AS_WINDOWS_1252 if is_utf8 else "replace")
    held = b""
    for block in chain(blocks, [b""]):
        if is_utf8 and block.isascii() and not decoder.getstate()[0]:
            data = held + block
        else:
            data = held + decoder.decode(block, final=not block).encode()
        # A CRLF may be cut between two blocks.
        held = b"\r" * (data[-2:].count(b"\r") if block and data.endswith(b"\r") else 0)
        yield plain_line_feeds(data[: len(data) - len(held)])


def plain_line_feeds(data: bytes) -> bytes:
    if b"\r" not in data:
        return data
    data = data.replace(b"\r\n", b"\n")
    # adb on Windows ends its lines with CR CR LF.
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data
