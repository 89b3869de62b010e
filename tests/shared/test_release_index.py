"""The release index against logs that real releases wrote."""

import pytest
from packaging.version import Version

from edgetriage.pipeline import diagnose
from edgetriage.report.files import report_from

NEWER_PTE = "logs/newer-pte-missing-operator.0.6.0.log"


def triage(path, more=b""):
    return diagnose(*report_from(path.name, path.read_bytes() + more))


def stated(result):
    return [finding.id for finding in result.diagnosis.findings]


@pytest.mark.parametrize("release", ["0.4.0", "0.6.0", "1.0.1", "1.5.1"])
def test_no_bound_contradicts_the_release_that_wrote_the_log(shared, release):
    dated = 0
    for path in shared.glob(f"logs/*.{release}.log"):
        result = triage(path, f"\nexecutorch=={release}\n".encode())
        age = result.diagnosis.runtime
        assert age.after is None or Version(age.after) < Version(release), path.name
        assert age.before is None or Version(release) < Version(age.before), path.name
        assert "stale-native-library" not in stated(result), path.name
        dated += bool(age.after or age.before)
    assert dated >= 10


def test_a_newer_operator_alone_is_a_missing_kernel(shared):
    result = triage(shared / NEWER_PTE)
    assert stated(result) == ["operator-not-registered"]
    assert "from 1.0.0 on" in result.text


def test_beside_a_newer_exporter_it_is_a_stale_library(shared):
    assert stated(triage(shared / NEWER_PTE, b"\nexecutorch==1.5.1\n")) == ["stale-native-library"]


@pytest.mark.parametrize("log", ["static-resize.0.6.0.log", "missing-kernel.0.6.0.log"])
def test_an_age_that_explains_nothing_is_only_remarked_on(shared, log):
    result = triage(shared / "logs" / log, b"\nexecutorch==1.5.1\n")
    assert "stale-native-library" not in stated(result)
    assert "older than your exporter" in result.text


def test_an_error_links_to_the_line_that_its_prefix_names(shared):
    origins = [
        error.origin for error in triage(shared / NEWER_PTE).diagnosis.signatures if error.origin
    ]
    assert ("0.6.0", "runtime/executor/method.cpp", 726) in [
        (origin.release, origin.path, origin.line) for origin in origins
    ]
