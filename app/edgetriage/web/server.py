"""The whole service in one process: the routes on uvicorn, and a worker."""

import logging
import socket
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

import uvicorn

from edgetriage.config.settings import Settings
from edgetriage.config.startup import credentials_of
from edgetriage.errors import ExternalError, InputError
from edgetriage.service.context import NO_CREDENTIALS, open_service
from edgetriage.service.queue.kinds import QUEUES
from edgetriage.service.queue.worker import choose_queues, working
from edgetriage.web.app import create_app

_OPEN_REQUESTS_SECONDS = 10
# After each round trip to the database, the thread that stores deliveries waits this long for a
# busy job to give up the interpreter. Python's default is 25 times as long.
_THREAD_SWITCH_SECONDS = 0.0002

log = logging.getLogger(__name__)


@contextmanager
def serving(
    settings: Settings, host: str, port: int, queue_names: Sequence[str] = ()
) -> Iterator[str]:
    """Serves until the block ends, and gives the address. Port 0 takes any free one."""
    if settings.webhook_secret is None:
        raise InputError(
            "EDGETRIAGE_WEBHOOK_SECRET is not set: without it anyone could send us events"
        )
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    has_credentials = credentials_of(settings) is not None
    if not has_credentials and not queue_names:
        log.warning("%s. Deliveries are stored, and wait for a worker with some", NO_CREDENTIALS)
        queue_names = [queue.name for queue in QUEUES if not queue.needs_github]
    queues = choose_queues(queue_names, has_credentials=has_credentials)
    with (
        _bind(host, port) as listener,
        closing(open_service(settings)) as service,
        working(service, queues),
    ):
        config = uvicorn.Config(
            create_app(service),
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=_OPEN_REQUESTS_SECONDS,
        )
        with _running(uvicorn.Server(config), listener):
            shown = f"[{host}]" if ":" in host else host
            address = f"http://{shown}:{listener.getsockname()[1]}"
            log.info("listening on %s", address)
            yield address


def _bind(host: str, port: int) -> socket.socket:
    """Binds first, so that a port in use is reported before anything has started."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # asyncio turns Nagle's delay off only where the protocol is named.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        raise ExternalError(f"cannot listen on {host}:{port}: {error.strerror}") from None
    return listener


@contextmanager
def _running(server: uvicorn.Server, listener: socket.socket) -> Iterator[None]:
    thread = threading.Thread(target=server.run, args=([listener],), name="http", daemon=True)
    thread.start()
    while not server.started:
        thread.join(0.01)
        if not thread.is_alive():
            raise ExternalError("the web server did not start")
    try:
        yield
    finally:
        server.should_exit = True
        thread.join()
