"""A file saved another way gives the same finding, on the same line."""

import codecs
import html
import json

import pytest

from edgetriage import limits
from edgetriage.errors import InputError
from edgetriage.pipeline import diagnose
from edgetriage.report.decoding import text_of
from edgetriage.report.files import report_from
from edgetriage.report.thread import Attachment, Thread
from tests.reports import ids

LINE = "E/ExecuTorch( 41): kernel 'aten::max_pool2d_backward.grad_input' not found."
TEXT = f"Démarrage – start\nsecond line\n{LINE}\nlast line\n"
SAVED = {
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "adb on windows": TEXT.replace("\n", "\r\r\n").encode(),
    "bom": codecs.BOM_UTF8 + TEXT.encode(),
    "powershell": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": TEXT.encode("utf-16-le"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "windows-1252": TEXT.replace("'aten", "‘aten").replace("' not", "’\xa0not").encode("cp1252"),
    "colours": TEXT.replace("kernel", "\x1b[1;31mkernel\x1b[0m\x1b[K").encode(),
    "non-breaking spaces": TEXT.replace(" ", "\xa0").encode(),
    "block quote": "".join(f"> {line}\n" for line in TEXT.splitlines()).encode(),
    "bold": TEXT.replace("kernel", "**kernel**").encode(),
    "entities": html.escape(TEXT).replace(" ", "&nbsp;").encode(),
    "markdown escapes": TEXT.replace("_", r"\_").encode(),
    "wrapped": TEXT.replace("' not", "'\n    not").encode(),
}


# An attached log is not Markdown, so its stars and backslashes are its own.
ONLY_IN_POSTS = ("bold", "markdown escapes")


@pytest.mark.parametrize(
    ("way", "attached"),
    [(way, False) for way in SAVED] + [(way, True) for way in SAVED if way not in ONLY_IN_POSTS],
)
def test_the_finding_is_the_same(way, attached):
    data = SAVED[way]
    report = (Thread(), [Attachment("x.log", data)]) if attached else report_from("x.log", data)
    (finding,) = diagnose(*report).diagnosis.findings
    assert finding.facts["operator"] == "aten::max_pool2d_backward.grad_input"
    assert finding.evidence[0].place.line == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_long_file_is_streamed_and_keeps_its_line_numbers(encoding):
    data = ("I/Other(  1): nothing to see é\r\n" * 30_000 + LINE).encode(encoding)
    (finding,) = diagnose(*report_from("x.log", data)).diagnosis.findings
    assert (finding.evidence[0].place.source, finding.evidence[0].place.line) == ("body", 30_001)


def test_only_the_reporter_counts_in_gh_json():
    issue = {"title": "t", "body": None, "author": {"login": "ana"}, "comments": []}
    for login, expected in (("bo", []), ("ana", ["operator-not-registered"])):
        issue["comments"] = [{"author": {"login": login}, "body": LINE}]
        assert ids(diagnose(*report_from("i.json", json.dumps(issue).encode()))) == expected


def test_android_studios_export_is_read_as_a_logcat():
    header = {"logLevel": "ERROR", "pid": 4, "tag": "ExecuTorch", "timestamp": {"seconds": 1}}
    record = {
        "header": header,
        "message": "Some new 'thing' failed\nkernel 'aten::a.out' not found.",
    }
    data = json.dumps({"logcatMessages": [record]}, indent=2).replace("'", "\\u0027").encode()
    diagnosis = diagnose(*report_from("x.logcat", data)).diagnosis
    assert diagnosis.findings[0].facts["operator"] == "aten::a.out"
    assert diagnosis.signatures[1].text == "Some new 'thing' failed"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (codecs.BOM_UTF8 + b" \r\n", "is empty"),
        (b"\x7fELF\x02\x01\x01" + bytes(100), "is binary"),
        (b"\x1c\0\0\0ET12" + bytes(50), "is a program"),
        (b'{"title": "t", "body": "cut', "not valid JSON"),
        (b'{"body": 3}', "`body` must be text"),
        (b'{"body": "", "comments": [{"body": "x"}]}', "`author` is needed"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        report_from("x", data)


def test_the_size_limit_is_exact():
    data = b"line\n" * (limits.ATTACHMENT_BYTES // 5)
    assert report_from("x", data)[1][0].content == data
    with pytest.raises(InputError, match="limit of 25 MB"):
        report_from("x", data + b"!")


@pytest.mark.parametrize("text", ['label = "Moro 👨\u200d🔧 ✅"\n', "ok ✅✅✅ ━━━━━━━━ ⚠️\n"])
def test_utf_8_with_many_symbols_is_read_as_utf_8(text):
    assert text_of(text.encode()) == text
