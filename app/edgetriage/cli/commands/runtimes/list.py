import typer

app = typer.Typer(add_completion=False)


@app.command()
def list_runtimes() -> None:
    """Show the releases that snippets can run on, oldest first."""
    from edgetriage.sandbox import why_unavailable
    from edgetriage.sandbox.projects import RUNTIME_KINDS
    from edgetriage.sandbox.runtimes.catalogue import added, installed, unusable

    for runtime in installed(*RUNTIME_KINDS):
        line = f"{runtime.kind.name:<10} {runtime.name:<8} torch {runtime.torch or 'none':<12} "
        line += str(runtime.location)
        libraries = ", ".join((*runtime.model_libraries(), *runtime.backends()))
        line += f"  with {libraries}" if libraries else ""
        typer.echo(line if runtime in added(runtime.kind) else f"{line}  (not used by the service)")
    for folder in unusable(*RUNTIME_KINDS):
        typer.echo(f"{folder} is unfinished, damaged or moved: add that release again.", err=True)
    if reason := why_unavailable():
        typer.echo(f"Re-runs are unavailable. {reason}", err=True)
