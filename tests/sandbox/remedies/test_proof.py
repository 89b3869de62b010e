import pytest
from packaging.version import Version

from edgetriage.evidence.rerun import Run
from edgetriage.sandbox.remedies.proof import newer_release

OLD = Run("0.6.0", "2.7.1", "reproduced")
NEW = Run("1.5.1", "2.13.0", "not-reproduced", difference=0.0)


@pytest.mark.parametrize(
    ("theirs", "verified"), [(None, True), ("0.4.0", True), ("0.6.1", True), ("1.0.1", False)]
)
def test_an_upgrade_is_verified_only_for_a_reporter_who_is_that_far_behind(theirs, verified):
    assert (
        newer_release("executorch", OLD, NEW, "", theirs and Version(theirs)).verified == verified
    )


def test_an_upgrade_shows_what_the_script_needed_for_it():
    diff = newer_release("executorch", OLD, NEW, "-old()\n+new()", None).diff
    assert diff == "-executorch==0.6.0\n+executorch==1.5.1\n-old()\n+new()"
