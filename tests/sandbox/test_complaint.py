import pytest

from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.pipeline import diagnose
from edgetriage.sandbox.complaint import Complaint
from tests.sandbox.scripts import RESIZE_LOG, STATIC_LINEAR, report


@pytest.mark.parametrize(
    ("prose", "log", "shows_error", "kinds"),
    [
        ("ExecuTorch is very slow.", "", False, {"speed"}),
        ("The output is wrong.", "", False, {"values"}),
        ("See below.", "AssertionError: Tensor-likes are not close!", False, {"values"}),
        ("See below.", "AssertionError: Invalid node in the partition", True, set()),
        ("It fails.", RESIZE_LOG, True, {"failure"}),
        ("It leaks. The output is not wrong, and there is no error.", "", False, {"memory"}),
        ("See below.", "Mismatched elements: 1 / 10 (10%)", False, {"values"}),
        ("See below.", "pool MISMATCH (6,) vs (6, 1)", False, {"values"}),
        ("See below.", "RuntimeError: MISMATCH of sizes in pool", True, set()),
        ("It takes 3 GB of RAM.", "", False, {"memory"}),
    ],
)
def test_what_a_report_complains_of(prose, log, shows_error, kinds):
    thread = report(f"{STATIC_LINEAR}print('MISMATCH')  # slow, wrong, fails", log, prose)
    complaint = Complaint.of(thread, diagnose(thread).diagnosis, shipped_knowledge())
    assert (complaint.shows_error, complaint.kinds) == (shows_error, kinds)
