"""edgetriage serve"""

from typing import Annotated

import typer

from edgetriage.cli.options import Queues

app = typer.Typer(add_completion=False)


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    queue: Queues = None,
) -> None:
    """Run the webhook, the dashboard and a worker in one process."""
    from edgetriage.config.logs import configure_logging
    from edgetriage.config.settings import load_settings
    from edgetriage.service.process import leave_stragglers, stop_signal
    from edgetriage.web.server import serving

    settings = load_settings()
    configure_logging(settings)
    stop = stop_signal()
    with serving(settings, host, port, queue or ()):
        stop.wait()
    leave_stragglers()
