"""The limits on reading, each in a process of its own whose memory and CPU time are capped."""

import gzip
import io
import json
import subprocess
import sys
import tarfile
import zipfile

import pytest
from PIL import Image

from edgetriage import limits
from edgetriage.limits import MB
from tests.parts import require
from tests.pictures import require_tesseract
from tests.reports import MISSING, RESIZE, zipped

require(sys.platform == "linux", "these caps need Linux")
pytestmark = pytest.mark.slow

CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (300 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (120,) * 2)
from edgetriage.cli.main import main
main()
"""
LAST_LINE = f"\n{MISSING}\n".encode()
FILLER = b"I/Other(  1): nothing to see in this line of exactly 64 bytes..\n"


def diagnose(tmp_path, *attachments, report=RESIZE):
    (tmp_path / "report").write_text(report)
    command = [sys.executable, "-c", CAPPED, "diagnose", "report", "--format", "json"]
    for number, content in enumerate(attachments):
        (tmp_path / f"file{number}").write_bytes(content)
        command += ["--attach", f"file{number}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)
    return {one["id"] for one in result["findings"]}, [one["reason"] for one in result["unread"]]


def gzipped_log(size, filler=FILLER):
    """One megabyte is compressed, and then repeated: a gzip file may have many members."""
    block = (filler * (MB // len(filler) + 1))[:MB]
    whole, rest = divmod(size - len(LAST_LINE), MB)
    return gzip.compress(block) * whole + gzip.compress(block[:rest] + LAST_LINE)


BOTH, REST = {"operator-not-registered", "static-input-resized"}, {"static-input-resized"}


def test_an_attachment_is_read_to_its_limit(tmp_path):
    log = gzip.decompress(gzipped_log(limits.ATTACHMENT_BYTES))
    assert diagnose(tmp_path, log) == (BOTH, [])
    assert diagnose(tmp_path, b"x" + log) == (REST, ["is over the limit of 25 MB"])


@pytest.mark.parametrize("filler", [FILLER, b"x"], ids=["lines", "one line"])
def test_a_thread_is_unpacked_to_its_limit(tmp_path, filler):
    assert diagnose(tmp_path, gzipped_log(limits.UNPACKED_BYTES, filler)) == (BOTH, [])


def test_one_byte_more_is_named_and_what_came_before_counts(tmp_path):
    half = gzipped_log(limits.UNPACKED_BYTES // 2)
    assert diagnose(tmp_path, half, half, b"x") == (BOTH, ["passes the limit of 256 MB unpacked"])


def test_an_archive_that_expands_hugely_stops_at_the_limit(tmp_path):
    bomb = zipped({f"{n}.gz": gzipped_log(1000 * MB, b"\n") for n in range(20)})
    assert diagnose(tmp_path, bomb) == (REST, ["passes the limit of 256 MB unpacked"])


def test_a_zip_with_a_huge_directory_is_refused_unread(tmp_path):
    crowded = zipped(dict.fromkeys(map(str, range(200_000)), b""), zipfile.ZIP_STORED)
    assert diagnose(tmp_path, crowded) == (REST, ["holds more than the limit of 500 files"])


def test_a_tar_header_that_claims_to_be_huge_is_refused(tmp_path):
    header = tarfile.TarInfo("name")
    header.type, header.size = tarfile.GNUTYPE_LONGNAME, 250 * MB
    bomb = gzip.compress(header.tobuf(tarfile.GNU_FORMAT)) + gzipped_log(250 * MB, b"a")
    assert diagnose(tmp_path, bomb) == (REST, ["is a damaged or cut archive"])


def test_a_thread_of_a_thousand_comments_is_read_to_its_end(tmp_path):
    log = FILLER.decode() * 30
    texts = [f"> Try {n - 1}\n\nTry {n}\n```\n{log}{RESIZE}\n```" for n in range(999)] + [MISSING]
    author = {"login": "ana"}
    comments = [{"author": author, "body": text} for text in texts]
    issue = json.dumps({"title": "", "body": "", "author": author, "comments": comments})
    assert diagnose(tmp_path, report=issue) == (BOTH, [])


@pytest.mark.parametrize(
    ("mode", "format", "size", "reason"),
    [
        ("RGB", "WEBP", (5000, 5000), "has more than 9 million pixels"),
        ("RGBA", "WEBP", (3000, 3000), "shows no error that I can read"),
        ("RGBA", "PNG", (5000, 5000), "shows no error that I can read"),
    ],
)
def test_a_picture_is_read_to_its_limit(tmp_path, mode, format, size, reason):
    require_tesseract()
    Image.new(mode, size, "white").save(picture := io.BytesIO(), format, method=0)
    assert diagnose(tmp_path, picture.getvalue()) == (REST, [reason])
