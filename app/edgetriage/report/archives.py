"""Opens attachments and the archives inside them as streams, within the limits."""

import io
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

from edgetriage import limits
from edgetriage.limits import MB
from edgetriage.report.chunks import CHUNK_BYTES
from edgetriage.report.decoding import HEAD_BYTES
from edgetriage.report.file_types import archive_format, is_machine_data
from edgetriage.report.thread import Attachment

_ZIP_ENTRY = b"PK\x01\x02"
# zipfile holds an object for every entry, so a far longer directory is refused unread.
_MOST_ENTRIES = 20 * limits.ARCHIVE_MEMBERS
_TOO_MANY_MEMBERS = f"holds more than the limit of {limits.ARCHIVE_MEMBERS} files"
_DECOMPRESSORS = {"gzip": "gzip", "xz": "lzma", "bzip2": "bz2"}
_CORRUPT = "is a damaged or cut archive"
# What the standard library raises, besides its own error types, on a malformed archive.
_MALFORMED = (RuntimeError, ValueError, OverflowError, EOFError, OSError, IndexError, zlib.error)


class Unreadable(Exception):
    """Reading cannot go on. The message is a clause that follows the file's name."""


class File(NamedTuple):
    name: str
    head: bytes
    blocks: Iterator[bytes]
    """All of the file, head included. Raises Unreadable."""


class Skipped(NamedTuple):
    name: str
    reason: str


class UnpackingAllowance:
    """How many more bytes one issue, and how many more files one archive, may unpack."""

    def __init__(self) -> None:
        self.bytes = limits.UNPACKED_BYTES
        self.members = limits.ARCHIVE_MEMBERS


class _LimitedStream(io.RawIOBase):
    """A stream that counts its bytes against a budget, and raises only Unreadable."""

    def __init__(
        self, source: IO[bytes] | io.BufferedIOBase, budget: UnpackingAllowance | None
    ) -> None:
        self._source = cast(io.BufferedIOBase, source)
        self._budget = budget
        self._head = b""
        self._fault: Unreadable | None = None
        self.allowance: int | None = None

    def readable(self) -> bool:
        return True

    def head(self) -> bytes:
        self._head = self._head or self._fetch(HEAD_BYTES)
        return self._head

    def readinto(self, buffer: Any) -> int:
        data = self.read_block(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def read_block(self, size: int = CHUNK_BYTES) -> bytes:
        data, self._head = self._head[:size], self._head[size:]
        data = data or self._fetch(size)
        if self._budget is not None:
            self._budget.bytes -= len(data)
            if self._budget.bytes < 0:
                raise Unreadable(f"passes the limit of {limits.UNPACKED_BYTES // MB} MB unpacked")
        if self.allowance is not None:
            self.allowance -= len(data)
            if self.allowance < 0:
                raise Unreadable(_CORRUPT)
        return data

    def _fetch(self, size: int) -> bytes:
        if self._fault is not None:
            raise self._fault
        data = b""
        try:
            while len(data) < size and (more := self._source.read1(size - len(data))):
                data += more
        except Exception as error:
            # What came before the damage is still worth reading: a cut log has its errors too.
            self._fault = error if isinstance(error, Unreadable) else Unreadable(_CORRUPT)
            if not data:
                raise self._fault from error
        return data


def unpack(attachment: Attachment, budget: UnpackingAllowance) -> Iterator[File | Skipped]:
    """The files of an attachment. Each must be read before the next is asked for."""
    content = attachment.content
    with opened(content) as source:
        size = source.seek(0, io.SEEK_END)
        source.seek(0)
        is_archive = archive_format(source.read(16)) is not None
        source.seek(0)
        if size > limits.ATTACHMENT_BYTES and not attachment.name.endswith(".pte"):
            yield Skipped(
                attachment.name, f"is over the limit of {limits.ATTACHMENT_BYTES // MB} MB"
            )
            return
        budget.members = limits.ARCHIVE_MEMBERS
        stream = _LimitedStream(source, None if is_archive else budget)
        yield from _open(attachment.name, stream, budget, depth=0)


def opened(content: bytes | Path | IO[bytes]) -> AbstractContextManager[IO[bytes]]:
    if isinstance(content, Path):
        return content.open("rb")
    return io.BytesIO(content) if isinstance(content, bytes) else nullcontext(content)


def _open(
    name: str, stream: _LimitedStream, budget: UnpackingAllowance, depth: int
) -> Iterator[File | Skipped]:
    try:
        head = stream.head()
        if is_machine_data(head):
            return
        packing = archive_format(head)
        if packing is None:
            yield File(name, head, iter(stream.read_block, b""))
        elif packing not in _OPENERS:
            raise Unreadable(f"is a {packing} archive, which I cannot open")
        elif depth >= limits.ARCHIVE_DEPTH:
            raise Unreadable(f"is nested deeper than the limit of {limits.ARCHIVE_DEPTH} archives")
        else:
            yield from _OPENERS[packing](name, stream, budget, depth)
    except Unreadable as error:
        yield Skipped(name, str(error))


def _count_member(budget: UnpackingAllowance) -> None:
    budget.members -= 1
    if budget.members < 0:
        raise Unreadable(_TOO_MANY_MEMBERS)


def _open_compressed(
    name: str, stream: _LimitedStream, budget: UnpackingAllowance, depth: int
) -> Iterator[File | Skipped]:
    module = import_module(_DECOMPRESSORS[archive_format(stream.head()) or ""])
    inner = _LimitedStream(module.open(stream), budget)
    # A .tgz is one archive, not two.
    is_tar = archive_format(inner.head()) == "tar"
    yield from _open(name, inner, budget, depth if is_tar else depth + 1)


def _open_tar(
    name: str, stream: _LimitedStream, budget: UnpackingAllowance, depth: int
) -> Iterator[File | Skipped]:
    import tarfile

    # tarfile reads a long name or an extended header whole, however large it claims to be.
    stream.allowance = MB
    try:
        with tarfile.open(fileobj=stream, mode="r|") as archive:
            for entries, member in enumerate(archive):
                stream.allowance = member.size + MB
                if entries > _MOST_ENTRIES:
                    raise Unreadable(_TOO_MANY_MEMBERS)
                content = archive.extractfile(member) if member.isreg() else None
                if content is not None:
                    _count_member(budget)
                    # A sparse member grows beyond the bytes that the archive was charged for.
                    inner = _LimitedStream(content, budget if member.issparse() else None)
                    yield from _open(f"{name}/{member.name}", inner, budget, depth + 1)
    except (tarfile.TarError, *_MALFORMED) as error:
        raise Unreadable(_CORRUPT) from error


def _open_zip(
    name: str, stream: _LimitedStream, budget: UnpackingAllowance, depth: int
) -> Iterator[File | Skipped]:
    import tempfile
    import zipfile

    with tempfile.SpooledTemporaryFile(max_size=4 * MB) as copy:
        entries = 0
        while block := stream.read(MB):
            copy.write(block)
            entries += block.count(_ZIP_ENTRY)
        if entries > _MOST_ENTRIES:
            raise Unreadable(_TOO_MANY_MEMBERS)
        try:
            with zipfile.ZipFile(copy) as archive:
                for member in archive.infolist():
                    if member.is_dir() or member.filename.startswith("__MACOSX/"):
                        continue
                    _count_member(budget)
                    path = f"{name}/{member.filename}"
                    if member.flag_bits & 1:
                        yield Skipped(path, "is encrypted")
                    elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                        # zipfile expands the other methods without a bound on memory.
                        yield Skipped(path, "is not compressed with deflate")
                    else:
                        with archive.open(member) as content:
                            yield from _open(
                                path, _LimitedStream(content, budget), budget, depth + 1
                            )
        except (zipfile.BadZipFile, *_MALFORMED) as error:
            raise Unreadable(_CORRUPT) from error


_OPENERS = {"zip": _open_zip, "tar": _open_tar} | dict.fromkeys(_DECOMPRESSORS, _open_compressed)
