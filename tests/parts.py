"""Optional parts that some tests need."""

import os

import pytest


def require(found, advice):
    """Skips on a user's machine when a part is missing. In CI that is a failure."""
    if found:
        return
    if os.environ.get("CI"):
        pytest.fail(f"CI lacks a part: {advice}")
    pytest.skip(advice, allow_module_level=True)
