"""Tells a file's type from its first bytes, because its name may be wrong or missing."""

import re

# A program starts with a small 32-bit offset, so text such as "the ET12 ..." does not match.
_PROGRAM = re.compile(rb"...\x00ET\d\d", re.DOTALL)
_ARCHIVE = re.compile(
    rb"(?P<zip>PK\x03\x04|PK\x05\x06)|(?P<gzip>\x1f\x8b)|(?P<tar>.{257}ustar[\0 ])", re.DOTALL
)


def is_program(head: bytes) -> bool:
    """Whether the file claims to be an ExecuTorch program (.pte). Eight bytes are enough."""
    return _PROGRAM.match(head) is not None


def is_machine_data(head: bytes) -> bool:
    """Whether it is an executable, or starts with a run of zeros, as weights and images may."""
    return head.startswith((b"\x7fELF", bytes(64)))


def archive_format(head: bytes) -> str | None:
    found = _ARCHIVE.match(head)
    return found.lastgroup if found else None
