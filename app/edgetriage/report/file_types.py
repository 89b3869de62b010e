"""Tells a file's type from its first bytes, because its name may be wrong or missing."""

import re

from edgetriage.report.regex import regex

# A program starts with a small 32-bit offset, so text such as "the ET12 ..." does not match.
_PROGRAM = regex(rb"...\x00ET\d\d", re.DOTALL)
_ARCHIVE = regex(
    rb"""(?P<zip>PK\x03\x04|PK\x05\x06) | (?P<tar>.{257}ustar[\0 ])
      | (?P<gzip>\x1f\x8b) | (?P<xz>\xfd7zXZ\0) | (?P<bzip2>BZh\d1AY&SY)
      # These are only named, as the standard library cannot read them.
      | (?P<_7z>7z\xbc\xaf\x27\x1c) | (?P<RAR>Rar!\x1a\x07) | (?P<Zstandard>\x28\xb5\x2f\xfd)""",
    re.DOTALL | re.VERBOSE,
)
_PICTURE = regex(rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0{4}", re.DOTALL)
_UNREAD = regex(
    rb"""(?P<picture>\0...ftyp(?:hei[cx]|m[is]f1|avi[fs])|II\*\0|MM\0\*) | (?P<document>%PDF-)
      | (?P<video>\0...(?:ftyp|moov|mdat)|\x1a\x45\xdf\xa3|RIFF....AVI)""",
    re.DOTALL | re.VERBOSE,
)
_WHY_UNREAD = {
    "picture": "is a picture in a format that I cannot open",
    "document": "is a PDF, which I cannot open",
    "video": "was not read, as I cannot watch a video",
}


def is_program(head: bytes) -> bool:
    """Whether the file claims to be an ExecuTorch program (.pte). Eight bytes are enough."""
    return _PROGRAM.match(head) is not None


def is_picture_data(head: bytes) -> bool:
    return _PICTURE.match(head) is not None


def is_video(head: bytes) -> bool:
    return why_unread(head) == _WHY_UNREAD["video"]


def why_unread(head: bytes) -> str | None:
    """For a video or another file that people attach and that is not read, a clause to say so."""
    found = _UNREAD.match(head)
    return _WHY_UNREAD[found.lastgroup] if found and found.lastgroup else None


def is_machine_data(head: bytes) -> bool:
    """Whether it is an executable, or starts with a run of zeros, as weights and images may."""
    return head.startswith((b"\x7fELF", bytes(64)))


def archive_format(head: bytes) -> str | None:
    found = _ARCHIVE.match(head)
    return found.lastgroup.lstrip("_") if found and found.lastgroup else None
