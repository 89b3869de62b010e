"""The releases that snippets can run on, each in an environment of its own."""

from edgetriage.sandbox.runtimes.catalogue import Runtime, RuntimeKind, added, choose, installed

__all__ = ["Runtime", "RuntimeKind", "added", "choose", "installed"]
