import importlib
import os
import sys
from contextlib import suppress

from edgetriage.sandbox.guest.server import Job, serve

# XNNPACK traces these patterns on first use, which takes longer than lowering a small model.
_XNNPACK_PATTERNS = {"bilinear_2d": "get_graphs_dict", "sdpa": "get_graphs"}


def _load_job() -> Job:
    # Some releases call `flatc` by name.
    os.environ["PATH"] = os.pathsep.join(f"{site}/executorch/data/bin" for site in sys.path)
    from . import job

    if "executorch.backends.xnnpack" in sys.argv:
        for module, function in _XNNPACK_PATTERNS.items():
            with suppress(Exception):  # Only a saving: a release without them just runs slower.
                name = f"executorch.backends.xnnpack.partition.graphs.{module}"
                getattr(importlib.import_module(name), function)()
    return job.run


if __name__ == "__main__":
    serve(_load_job)
