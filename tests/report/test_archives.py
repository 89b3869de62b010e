import gzip
import zipfile

import pytest

from edgetriage import limits
from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Attachment
from tests.reports import MISSING, RESIZE, ids, tarred, thread, zipped

LOG = f"start\n{MISSING}\n".encode()
FOUND = ["operator-not-registered"]


def read(data, name="logs"):
    triage = diagnose(thread(), [Attachment(name, data)])
    return ids(triage), [f"{one.source} {one.reason}" for one in triage.diagnosis.problems]


@pytest.mark.parametrize(
    ("data", "source"),
    [
        (gzip.compress(LOG), "logs"),
        (zipped({"a/run.log": LOG, "icon.png": bytes(99)}), "logs/a/run.log"),
        (tarred({"run.log": LOG}), "logs/run.log"),
        (zipped({"in.tgz": tarred({"run.log": LOG})}), "logs/in.tgz/run.log"),
        (tarred({"in.zip": zipped({"run.log": LOG})}), "logs/in.zip/run.log"),
    ],
    ids=["gz", "zip", "tgz", "tgz in zip", "zip in tgz"],
)
def test_a_log_is_found_inside_an_archive(data, source):
    diagnosis = diagnose(thread(), [Attachment("logs", data)]).diagnosis
    place = diagnosis.findings[0].evidence[0].place
    assert (place.source, place.line, diagnosis.problems) == (source, 2, ())


def test_a_third_level_is_refused_and_the_rest_is_read():
    data = zipped({"b.zip": zipped({"c.zip": zipped({"x.log": RESIZE})}), "run.log": LOG})
    assert read(data) == (FOUND, ["logs/b.zip/c.zip is nested deeper than the limit of 2 archives"])


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_the_member_limit_is_exact(pack):
    filler = {f"{n}.txt": b"x" for n in range(limits.ARCHIVE_MEMBERS - 1)}
    assert read(pack({**filler, "run.log": LOG})) == (FOUND, [])
    assert read(pack({"run.log": LOG, **filler, "more": b"x"})) == (
        FOUND,
        ["logs holds more than the limit of 500 files"],
    )


def test_the_attachment_count_limit_is_exact():
    filler = [Attachment(f"{n}.txt", b"x") for n in range(limits.ATTACHMENTS - 1)]
    assert ids(diagnose(thread(), [*filler, Attachment("run.log", LOG)])) == FOUND
    triage = diagnose(thread(RESIZE), [*filler, Attachment("a", b"x"), Attachment("run.log", LOG)])
    assert ids(triage) == ["static-input-resized"]
    assert "`run.log` is past the limit of 30 attachments" in triage.text


def test_an_encrypted_member_is_named():
    data = bytearray(zipped({"secret.log": LOG}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    assert read(bytes(data)) == ([], ["logs/secret.log is encrypted"])


def test_a_method_that_cannot_be_streamed_is_named():
    data = zipped({"run.log": LOG}, zipfile.ZIP_BZIP2)
    assert read(data) == ([], ["logs/run.log is not compressed with deflate"])


def test_what_comes_before_the_cut_of_an_archive_is_read():
    data = gzip.compress(LOG + b"".join(b"line %d\n" % n for n in range(50_000)))
    assert read(data[: len(data) // 2]) == (FOUND, ["logs is a damaged or cut archive"])


def test_a_cut_zip_is_named():
    assert read(zipped({"run.log": LOG})[:-30]) == ([], ["logs is a damaged or cut archive"])


def test_an_unreadable_attachment_is_named_and_asked_for_only_if_no_error_is_given():
    lost = Attachment("logcat.txt", problem="could not be downloaded (404)")
    for body, expected in ((MISSING, FOUND), ("See the log.", [])):
        triage = diagnose(thread(body), [lost])
        assert ids(triage) == expected
        assert "`logcat.txt` could not be downloaded (404)." in triage.text
        assert ("If it holds a log, please paste" in triage.text) == (not expected)


def test_a_file_of_weights_is_no_reason_to_comment():
    triage = diagnose(thread("My model."), [Attachment("w.zip", zipped({"w.bin": bytes(5000)}))])
    assert triage.text is None
    assert triage.diagnosis.problems[0].reason == "holds no text"
