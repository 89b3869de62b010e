"""The entry point: finds a command, runs it, and turns errors into one line and an exit status."""

import gc
import importlib
import io
import pkgutil
import sys
from types import ModuleType
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from edgetriage.cli import commands
from edgetriage.errors import ExternalError, InputError

_ALLOCATIONS_PER_COLLECTION = 100_000


def _lazy_group(package: ModuleType) -> type[TyperGroup]:
    """A group that imports only the command that was asked for, to keep start-up short."""

    class LazyGroup(TyperGroup):
        def list_commands(self, ctx: Any) -> list[str]:
            return sorted(module.name for module in pkgutil.iter_modules(package.__path__))

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            if cmd_name not in self.list_commands(ctx):
                return None
            module = importlib.import_module(f"{package.__name__}.{cmd_name}")
            command = typer.main.get_command(
                _group(module) if hasattr(module, "__path__") else module.app
            )
            command.name = cmd_name
            return command

    return LazyGroup


def _group(package: ModuleType) -> typer.Typer:
    group = typer.Typer(cls=_lazy_group(package), help=package.__doc__, add_completion=False)
    group.callback()(lambda: None)
    return group


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"edgetriage {version('edgetriage')}")
        raise typer.Exit


app = typer.Typer(cls=_lazy_group(commands), add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def _root(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Diagnose ExecuTorch and TVM bug reports, in a terminal or as a GitHub bot."""


def run(arguments: list[str]) -> int:
    """Runs one command line and returns its exit status."""
    try:
        status = app(arguments or ["--help"], prog_name="edgetriage", standalone_mode=False)
    except InputError as error:
        return _fail(str(error), 2)
    except ExternalError as error:
        return _fail(str(error), 1)
    except ModuleNotFoundError as error:
        if error.name != "dbos":
            raise
        return _fail("this command needs DBOS, which has no build for Windows on Arm: use WSL", 1)
    except typer.Abort:
        return 130
    except Exception as error:
        # Typer does not export the base class of its usage errors.
        if hasattr(error, "format_message") and hasattr(error, "exit_code"):
            return _fail(error.format_message(), error.exit_code)
        raise
    return status if isinstance(status, int) else 0


def _fail(message: str, status: int) -> int:
    typer.echo(f"edgetriage: {' '.join(message.splitlines())}", err=True)
    return status


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A log can hold characters that the terminal's encoding lacks.
            stream.reconfigure(errors="replace")
    # Start-up makes many objects and no garbage, and at exit none is worth collecting.
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
