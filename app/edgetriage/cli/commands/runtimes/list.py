import typer

app = typer.Typer(add_completion=False)


@app.command()
def list_runtimes() -> None:
    """Show the releases that snippets can run on, oldest first."""
    from edgetriage.sandbox import why_unavailable
    from edgetriage.sandbox.runtimes.catalogue import installed, unusable

    for runtime in installed():
        typer.echo(f"executorch {runtime.release:<8} torch {runtime.torch:<12} {runtime.location}")
    for folder in unusable():
        typer.echo(f"{folder} is unfinished, damaged or moved: add that release again.", err=True)
    if reason := why_unavailable():
        typer.echo(f"Re-runs are unavailable. {reason}", err=True)
