"""edgetriage demo"""

import os
import signal
import sys
import time
import webbrowser
from contextlib import suppress
from typing import Annotated

import typer

app = typer.Typer(add_completion=False)


@app.command()
def demo(
    wait: Annotated[
        bool | None,
        typer.Option(
            "--wait/--no-wait",
            help="Keep the dashboard up until Ctrl-C. By default, only in a terminal.",
            show_default=False,
        ),
    ] = None,
) -> None:
    """Run the real service on sample issues, against a local stand-in for GitHub."""
    from edgetriage.demo.deployment import start_demo
    from edgetriage.demo.history import fill_history, give_verdicts
    from edgetriage.demo.scenarios import SCENARIOS
    from edgetriage.demo.transcript import Transcript

    # Treat SIGTERM like Ctrl-C, so that the temporary folder is removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    in_a_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    shows_dashboard = in_a_terminal if wait is None else wait
    transcript = Transcript()
    transcript.say("Starting the service and a stand-in for GitHub. Nothing leaves this machine.")
    with start_demo() as deployment:
        if shows_dashboard:
            transcript.say("Back-filling half a year of sample issues for the dashboard.")
            fill_history(deployment)
        for scenario in SCENARIOS:
            scenario(deployment, transcript)
        if shows_dashboard:
            give_verdicts(deployment)
        transcript.console.print()
        transcript.say(
            "The issues are samples. The service got "
            f"{len(deployment.hub.webhooks.deliveries)} signed deliveries.\n"
            "Try a log of your own with `edgetriage diagnose FILE`, or go live with "
            "`edgetriage setup`."
        )
        if shows_dashboard:
            if token := deployment.settings.dashboard_token:
                transcript.say(f"To work the inbox, sign in with {token.get_secret_value()}")
            _show_dashboard(deployment.url, in_a_browser=in_a_terminal)
        else:
            transcript.say("To look at the dashboard, run `edgetriage demo --wait`.")


def _show_dashboard(url: str, *, in_a_browser: bool) -> None:
    # Without a display, `webbrowser` would take the terminal over with a text browser.
    has_display = sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ))
    with suppress(KeyboardInterrupt):
        typer.secho(f"\nThe dashboard is at {url} until you press Ctrl-C.", bold=True)
        if in_a_browser and has_display:
            webbrowser.open(url)
        while True:
            time.sleep(1)
