"""Imports torch once, then runs each job in a fork, so that no job sees another's state."""

import gc
import importlib
import os
import shutil
import signal
import sys
import tempfile
import warnings
from contextlib import suppress

from .channel import Channel

# XNNPACK traces these patterns on first use, which takes longer than lowering a small model.
_XNNPACK_PATTERNS = {"bilinear_2d": "get_graphs_dict", "sdpa": "get_graphs"}


def _warm_xnnpack() -> None:
    for module, function in _XNNPACK_PATTERNS.items():
        with suppress(Exception):  # Only a saving: a release without them just runs slower.
            name = f"executorch.backends.xnnpack.partition.graphs.{module}"
            getattr(importlib.import_module(name), function)()


def main() -> None:
    channel = Channel()
    warnings.simplefilter("ignore")
    gc.disable()
    from . import job

    if "xnnpack" in sys.argv:
        sys.argv.remove("xnnpack")
        _warm_xnnpack()
    for library in sys.argv[1:]:
        with suppress(Exception):  # The script will meet the same error, and report it.
            importlib.import_module(library)
    gc.freeze()
    gc.enable()
    channel.send("started")
    while True:
        request = channel.receive()
        if "source" not in request:  # An answer for a job that died before reading it.
            continue
        folder = tempfile.mkdtemp()
        child = os.fork()
        if child == 0:
            os.setpgid(0, 0)
            os.chdir(folder)
            job.run_and_exit(request, channel)
        _, status = os.waitpid(child, 0)
        with suppress(ProcessLookupError):
            os.killpg(child, signal.SIGKILL)
        shutil.rmtree(folder, ignore_errors=True)
        channel.send("ended", status=os.waitstatus_to_exitcode(status))


if __name__ == "__main__":
    main()
