"""A stand-in for GitHub over real HTTP on loopback, for the demo and the tests."""

from edgetriage.demo.fake.hub import FakeGitHub
from edgetriage.demo.fake.world import FakeComment, FakeIssue, FakeRepository

__all__ = ["FakeComment", "FakeGitHub", "FakeIssue", "FakeRepository"]
