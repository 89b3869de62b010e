"""The life of a `serve` or `worker` process: it runs until it is told to stop."""

import logging
import os
import signal
import threading

_LAST_MOMENTS_SECONDS = 3


def stop_signal() -> threading.Event:
    """Set by SIGTERM or Ctrl-C. A second one ends the process at once."""
    stop = threading.Event()

    def on_signal(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        stop.set()

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, on_signal)
    return stop


def leave_stragglers() -> None:
    """Python's exit waits for every thread. A job that outlasted the drain is a peer's by now."""

    def leave() -> None:
        logging.shutdown()
        os._exit(0)

    timer = threading.Timer(_LAST_MOMENTS_SECONDS, leave)
    timer.daemon = True
    timer.start()
