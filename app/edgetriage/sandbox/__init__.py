"""Runs a reporter's script in a sandbox, and verifies fixes on it."""

from edgetriage.sandbox.isolation.limits import Limits
from edgetriage.sandbox.rerunner import rerun, why_unavailable

__all__ = ["Limits", "rerun", "why_unavailable"]
