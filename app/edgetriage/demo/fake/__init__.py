"""A stand-in for GitHub over real HTTP on loopback, for the demo and the tests."""

from edgetriage.demo.fake.hub import LocalGitHub
from edgetriage.demo.fake.world import FakeComment, FakeIssue, FakeRepository

__all__ = ["FakeComment", "FakeIssue", "FakeRepository", "LocalGitHub"]
