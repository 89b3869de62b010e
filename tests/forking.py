"""Starts `edgetriage` commands as forks of a process that has imported the service.

Importing takes most of a service's start, and the tests start some two hundred.
"""

import multiprocessing
import os
import sys

_CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
_context = multiprocessing.get_context("forkserver" if _CAN_FORK else "spawn")
multiprocessing.set_forkserver_preload(["edgetriage.cli.main", "edgetriage.web.server"])


class ForkedCommand:
    """Has those parts of `subprocess.Popen` that the tests use."""

    def __init__(self, arguments, directory, environment, log_file):
        self.args = arguments
        self._process = _context.Process(
            target=_run, args=(arguments, directory, dict(environment), log_file), daemon=True
        )
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        assert self.poll() is not None, f"{self.args} still runs after {timeout} s"
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self._process.kill()


def _run(arguments, directory, environment, log_file):
    from edgetriage.cli.main import main

    os.chdir(directory)
    os.environ.clear()
    os.environ.update(environment)
    with log_file.open("ab") as log:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(log.fileno(), stream.fileno())
    sys.argv[1:] = arguments
    main()
