"""Finds a script as a re-run of an ExecuTorch report does."""

from edgetriage import script
from edgetriage.sandbox.executorch.api import API
from edgetriage.script import torch_names

USUAL_MODULES = API.modules | torch_names.MODULES


def find_snippet(thread, release=None, **options):
    return script.find_snippet(thread, API, release, **options)
