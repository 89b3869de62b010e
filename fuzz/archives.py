"""Fuzzes the opening of archives, by changing bytes of sound ones. Needs atheris.

python -m fuzz.archives -max_total_time=180 -timeout=10
"""

import contextlib
import gzip
import sys

import atheris

with atheris.instrument_imports(include=["edgetriage.report", "zipfile", "tarfile", "gzip"]):
    from edgetriage.report.archives import File, UnpackingAllowance, Unreadable, unpack
    from edgetriage.report.thread import Attachment
    from tests.reports import tarred, zipped

FILES = {"a.log": b"one\ntwo\n" * 20, "long/" * 30 + "b.txt": b"three"}
SOUND = [
    zipped(FILES),
    gzip.compress(FILES["a.log"]),
    gzip.decompress(tarred(FILES))[:4096],
    zipped({"in.zip": zipped(FILES), "in.tgz": tarred(FILES)}, compression=0),
]


def check(data: bytes) -> None:
    archive = bytearray(SOUND[int.from_bytes(data[:1]) % len(SOUND)])
    for at in range(1, len(data) - 2, 3):
        archive[int.from_bytes(data[at : at + 2]) % len(archive)] = data[at + 2]
    for content in (bytes(archive), gzip.compress(archive), data):
        for file in unpack(Attachment("x", content), UnpackingAllowance()):
            if isinstance(file, File):
                with contextlib.suppress(Unreadable):
                    assert b"".join(file.blocks).startswith(file.head)


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
