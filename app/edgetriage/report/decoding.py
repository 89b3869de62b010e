"""Turns bytes into UTF-8 with plain line feeds. charset-normalizer names any other encoding."""

import codecs
from collections.abc import Iterable, Iterator, Sequence

from edgetriage.limits import KB
from edgetriage.report.chunks import whole_lines
from edgetriage.report.regex import occurs

HEAD_BYTES = 16 * KB

_WIDE_ENCODINGS = ("utf_16", "utf_16_le", "utf_16_be", "utf_32")
# What consoles use in China, Taiwan, Japan and Korea, and in western Europe and Russia.
_LOCAL_ENCODINGS = (
    *("gb18030", "cp950", "cp932", "euc_jp", "cp949"),
    *("cp1252", "cp1251", "cp866", "latin_1"),
)
# The library weighs how common each character is in a language only in a text of some length.
_SHORTEST_SAMPLE = 200


def encoding_of(head: bytes) -> str | None:
    """The encoding of a file that starts with these bytes, or None if it is not text.

    `utf_8` stands for any encoding that keeps ASCII as it is. `decode` tells those apart.
    """
    head = head[:HEAD_BYTES]
    if b"\0" not in head and not head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf_8"
    # Cut beside a line feed, at a multiple of four bytes, so that no character is cut in two.
    if len(head) == HEAD_BYTES:
        head = head[: (head.rfind(b"\n") + 2) // 4 * 4] or head
    found = _likeliest(head, ("utf_8", *_WIDE_ENCODINGS, "latin_1"))
    return "utf_8" if found == "latin_1" else found


def _likeliest(sample: bytes, encodings: Sequence[str]) -> str | None:
    from charset_normalizer import from_bytes  # It is slow to import, and seldom needed.

    # Logs are messier than the prose that the default threshold expects.
    found = from_bytes(sample, threshold=1, cp_isolation=[*encodings], preemptive_behaviour=False)
    return best.encoding if (best := found.best()) is not None else None


def text_of(data: bytes) -> str | None:
    """The text of a whole file, or None if it is not text."""
    encoding = encoding_of(data)
    return encoding and b"".join(decode([data], encoding)).decode(errors="replace")


def decode(blocks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    """Converts a stream to UTF-8 with plain line feeds, in pieces of whole lines.

    A build log is ASCII for megabytes, and then has a few lines from a tool that speaks the local
    language. So their words alone are shown to the library, which the rest would only mislead.
    """
    if encoding != "utf_8":
        blocks = (text.encode() for text in codecs.iterdecode(blocks, encoding, "replace"))
    local = None
    for piece in whole_lines(_with_plain_line_feeds(blocks)):
        if piece.isascii() or b"\xef\xbf\xbd" not in piece.decode(errors="replace").encode():
            yield piece.removeprefix(codecs.BOM_UTF8)
            continue
        lines = piece.removeprefix(codecs.BOM_UTF8).split(b"\n")
        if others := [number for number, line in enumerate(lines) if not _is_utf_8(line)]:
            words = (word for number in others for word in lines[number].split())
            sample = b" ".join(word for word in words if not word.isascii()) + b" "
            sample *= 1 + _SHORTEST_SAMPLE // len(sample)
            local = local or _likeliest(sample, _LOCAL_ENCODINGS) or "latin_1"
            for number in others:
                lines[number] = lines[number].decode(local, "replace").encode()
        yield b"\n".join(lines)


def _is_utf_8(line: bytes) -> bool:
    """Whether most of what is not ASCII is well formed. A logger may cut a character in two."""
    text = line.decode(errors="surrogateescape")
    well_formed = len(text.encode(errors="ignore")) - len(text.encode("ascii", "ignore"))
    return 2 * well_formed >= len(line) - len(text.encode("ascii", "ignore"))


def _with_plain_line_feeds(blocks: Iterable[bytes]) -> Iterator[bytes]:
    held = b""
    for block in blocks:
        data = held + block
        # A CRLF may be cut between two blocks.
        held = b"\r" * (data[-2:].count(b"\r") if data.endswith(b"\r") else 0)
        yield plain_line_feeds(data[: len(data) - len(held)])
    yield plain_line_feeds(held)


def plain_line_feeds(data: bytes) -> bytes:
    if b"\r" not in data:
        return data
    # adb on Windows ends its lines with CR CR LF.
    if not occurs(rb"\r(?:[^\r\n]|\r\r|\z)", data):
        return data.replace(b"\r", b"")  # The same result, several times as fast.
    return data.replace(b"\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
