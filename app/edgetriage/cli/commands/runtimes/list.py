import typer

app = typer.Typer(add_completion=False)


@app.command()
def list_runtimes() -> None:
    """Show the releases that snippets can run on, oldest first."""
    from edgetriage.sandbox import why_unavailable
    from edgetriage.sandbox.runtimes.catalogue import added, installed, unusable

    for runtime in installed():
        line = f"executorch {runtime.name:<8} torch {runtime.torch:<12} {runtime.location}"
        libraries = ", ".join(runtime.model_libraries())
        line += f"  with {libraries}" if libraries else ""
        typer.echo(line if runtime in added() else f"{line}  (not used by the service)")
    for folder in unusable():
        typer.echo(f"{folder} is unfinished, damaged or moved: add that release again.", err=True)
    if reason := why_unavailable():
        typer.echo(f"Re-runs are unavailable. {reason}", err=True)
