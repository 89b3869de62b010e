"""One module per command, each with a Typer `app`; a package is a group of commands."""
