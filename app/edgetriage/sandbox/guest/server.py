"""Imports a project's libraries once, then runs each job in a fork, with no state of another's."""

import gc
import importlib
import os
import shutil
import signal
import sys
import tempfile
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from .channel import Channel
from .progress import Progress

Request = dict[str, Any]
Job = Callable[[Request, Progress], object]


def serve(load_job: Callable[[], Job]) -> NoReturn:
    """`load_job` does the project's imports. The command line names further ones to make."""
    channel = Channel()
    warnings.simplefilter("ignore")
    gc.disable()
    job = load_job()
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
            _run_and_exit(job, request, Progress(channel))
        _, status = os.waitpid(child, 0)
        with suppress(ProcessLookupError):
            os.killpg(child, signal.SIGKILL)
        shutil.rmtree(folder, ignore_errors=True)
        channel.send("ended", status=os.waitstatus_to_exitcode(status))


def answer_searches(progress: Progress, answer: Callable[[Request], object]) -> NoReturn:
    """Takes the search's requests until the host asks for the end. `idle` follows each answer."""
    while True:
        progress.channel.send("idle")
        request = progress.channel.receive()
        if "case" not in request:
            os._exit(0)
        with suppress(Exception):  # A model that cannot be cut gets no answer.
            answer(request)


def _run_and_exit(job: Job, request: Request, progress: Progress) -> NoReturn:
    try:
        job(request, progress)
    except BaseException as error:
        progress.report(error, fatal=True)
    finally:
        os._exit(0)
