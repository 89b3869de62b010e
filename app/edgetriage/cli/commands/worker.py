"""edgetriage worker"""

from contextlib import closing

import typer

from edgetriage.cli.options import Queues

app = typer.Typer(add_completion=False)


@app.command()
def worker(queue: Queues = None) -> None:
    """Run an additional worker on the service's database."""
    from edgetriage.config.logs import configure_logging
    from edgetriage.config.settings import load_settings
    from edgetriage.config.startup import credentials_of
    from edgetriage.service.context import open_service
    from edgetriage.service.process import leave_stragglers, stop_signal
    from edgetriage.service.queue.worker import choose_queues, working

    settings = load_settings()
    queues = choose_queues(queue or (), has_credentials=credentials_of(settings) is not None)
    configure_logging(settings)
    stop = stop_signal()
    with closing(open_service(settings)) as service, working(service, queues):
        stop.wait()
    leave_stragglers()
