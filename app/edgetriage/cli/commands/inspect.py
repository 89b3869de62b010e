"""`edgetriage inspect`: shows what a .pte file declares."""

import json
import mmap
import os
from pathlib import Path
from typing import Annotated

import typer

from edgetriage.cli.options import Format
from edgetriage.errors import InputError
from edgetriage.evidence.pte.program import Method, Program, read_program
from edgetriage.limits import MB, UNPACKED_BYTES

app = typer.Typer(add_completion=False)


@app.command()
def inspect(
    file: Annotated[Path, typer.Argument(metavar="FILE.pte", help="The program, or its head.")],
    form: Annotated[Format, typer.Option("--format", help="How to print it.")] = Format.text,
) -> None:
    """Show a program's methods, inputs, operators, delegates and planned memory."""
    try:
        program = _read(file)
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{file} {error}") from None
    if form is Format.json:
        typer.echo(json.dumps(program.to_json(), indent=2))
    else:
        typer.echo("\n\n".join(_describe(method) for method in program.methods))
    if program.problem:
        raise InputError(f"{file} {program.problem}")


def _read(file: Path) -> Program:
    with file.open("rb") as stream:
        if os.fstat(stream.fileno()).st_size:
            # Mapped, so that gigabytes of weights are never read.
            with mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
                return read_program(data)
        # A pipe has no size, and neither has an empty file.
        piped = stream.read(UNPACKED_BYTES + 1)
    if len(piped) > UNPACKED_BYTES:
        raise InputError(f"gives more than {UNPACKED_BYTES // MB} MB: name a file, not a pipe")
    return read_program(piped)


def _describe(method: Method) -> str:
    sections = {
        "inputs": [f"{index}: {value}" for index, value in enumerate(method.inputs)],
        "outputs": [f"{index}: {value}" for index, value in enumerate(method.outputs)],
        "operators": list(method.operators),
        "delegates": list(method.delegates),
        "planned memory": [_format_size(method.planned_bytes)],
    }
    lines = [f"method {method.name}"]
    for heading, entries in sections.items():
        for index, entry in enumerate(entries or ["none"]):
            lines.append(f"  {'' if index else heading:<16}{entry}")
    return "\n".join(lines)


def _format_size(size: int) -> str:
    return f"{size:,} bytes" + (f" ({size / MB:,.1f} MB)" if size >= MB else "")
