"""Runs the script that a reporter pasted, confined, and proves fixes on it."""

from edgetriage.sandbox.isolation.limits import Limits
from edgetriage.sandbox.rerunner import rerun, why_unavailable

__all__ = ["Limits", "rerun", "why_unavailable"]
