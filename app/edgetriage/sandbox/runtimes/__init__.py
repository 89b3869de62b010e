"""The ExecuTorch releases that snippets can run on."""

from edgetriage.sandbox.runtimes.catalogue import Runtime, choose, installed

__all__ = ["Runtime", "choose", "installed"]
