"""edgetriage demo"""

import signal

import typer

app = typer.Typer(add_completion=False)


@app.command()
def demo() -> None:
    """File sample issues on a local stand-in for GitHub, and show what the real service answers."""
    from edgetriage.demo.scenes import SCENES
    from edgetriage.demo.stage import open_stage
    from edgetriage.demo.transcript import Transcript

    # Like Ctrl-C, so that the temporary folder is removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    transcript = Transcript()
    transcript.say("Starting the service and a stand-in for GitHub. Nothing leaves this machine.")
    with open_stage() as stage:
        for scene in SCENES:
            scene(stage, transcript)
        transcript.console.print()
        transcript.say(
            f"The issues are samples. The service got {len(stage.hub.webhooks.deliveries)} signed "
            f"deliveries and made {len(stage.hub.api_requests())} API requests.\n"
            "Try a log of your own with `edgetriage diagnose FILE`, or go live with "
            "`edgetriage setup`."
        )
