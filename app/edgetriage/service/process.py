"""The life of a `serve` or `worker` process: it runs until it is told to stop."""

import logging
import os
import signal
import threading

_EXIT_DELAY_SECONDS = 3


def stop_signal() -> threading.Event:
    """An event that SIGTERM or Ctrl-C sets. A second signal ends the process at once."""
    stop = threading.Event()

    def on_signal(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        stop.set()

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, on_signal)
    return stop


def leave_stragglers() -> None:
    """Ends the process shortly, even if a job still runs: a peer takes that job over."""

    def leave() -> None:
        logging.shutdown()
        os._exit(0)

    timer = threading.Timer(_EXIT_DELAY_SECONDS, leave)
    timer.daemon = True
    timer.start()
