"""`edgetriage knowledge show`."""

from typing import Annotated

import typer

app = typer.Typer(add_completion=False)


@app.command()
def show(class_id: Annotated[str, typer.Argument(metavar="ID", help="The class.")]) -> None:
    """Show a class: its cause, fix, an example and its sources."""
    from edgetriage.cli.packs import configured_knowledge
    from edgetriage.cli.terminal import show_markdown
    from edgetriage.comment.advice import advice_for
    from edgetriage.comment.quoting import fenced

    knowledge = configured_knowledge()
    failure = knowledge.failure(class_id)
    pack = knowledge.pack_of(class_id)
    advice = advice_for(class_id, knowledge)
    fixed = f", fixed in {failure.fixed_in}" if failure.fixed_in else ""
    parts = [
        f"**{failure.id}**: {failure.title} ({pack.name}, {failure.kind}{fixed})",
        f"**{advice.cause}** {advice.specifics}",
        f"**Fix:** {advice.fix}",
        advice.more,
        *(f"**For example**\n\n{fenced(one.text)}" for one in failure.examples.match[:1]),
        "**Sources**\n" + "\n".join(f"- {url}" for url in failure.sources),
    ]
    show_markdown("\n\n".join(parts))
    typer.echo(f"\nFile: {pack.files[class_id]}")
