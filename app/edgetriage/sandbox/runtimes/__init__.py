"""The ExecuTorch releases that snippets can run on."""

from edgetriage.sandbox.runtimes.catalogue import Runtime, added, choose, installed

__all__ = ["Runtime", "added", "choose", "installed"]
