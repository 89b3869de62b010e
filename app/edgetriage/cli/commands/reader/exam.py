"""`edgetriage reader exam`."""

from pathlib import Path
from typing import Annotated

import typer

from edgetriage.errors import ExternalError

app = typer.Typer(add_completion=False)


@app.command()
def exam(
    folder: Annotated[Path, typer.Argument(help="Where the requests and their replies belong.")],
) -> None:
    """Write the exam to files, and mark it once the replies lie beside them. Nothing is kept."""
    from edgetriage.reader.exam import exam_items, sit_exam
    from edgetriage.reader.files import read_reply, write_request

    # A digest for a name gives away neither the right reply nor the order of good and bad.
    prompts = [item.request.prompt for item in exam_items()]
    for prompt in prompts:
        write_request(folder, prompt.digest[:8], prompt)
    if not any(folder.glob("*.reply.json")):
        typer.echo(f"Wrote {len(prompts)} requests. Put each reply beside its own, and run again.")
        return
    result = sit_exam(lambda prompt: read_reply(folder, prompt.digest[:8], prompt))
    if not result.passed:
        raise ExternalError(f"the model fails the exam: {result.summary}")
    typer.echo(f"The model passes the exam: {result.summary}.")
