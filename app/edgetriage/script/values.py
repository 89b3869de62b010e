"""A reporter's script: as it was pasted, as it was repaired, and what it still lacks."""

import hashlib
import shlex
from dataclasses import dataclass

from edgetriage.errors import InputError
from edgetriage.limits import KB, SNIPPET_BYTES

_LONGEST_QUOTE = 80


class SnippetTooLarge(InputError):
    def __init__(self, limit: str = f"{SNIPPET_BYTES // KB} KB") -> None:
        super().__init__(f"the snippet is larger than the limit of {limit}")


@dataclass(frozen=True)
class Missing:
    """What only the reporter can supply."""

    names: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    """Checkpoints, data and downloads."""
    modules: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    """Phrases for code that was left out, such as the export call itself."""
    syntax: str | None = None
    """Why the repaired code does not compile."""

    def items(self) -> tuple[str, ...]:
        return (
            *(f"a definition of {quoted(name)}" for name in self.names),
            *(f"the file {quoted(file)}" for file in self.files),
            *(f"the module {quoted(module)}" for module in self.modules),
            *self.steps,
            *([f"valid Python at {quoted(self.syntax)}"] if self.syntax else []),
        )

    def __bool__(self) -> bool:
        return bool(self.items())


@dataclass(frozen=True)
class Command:
    """How the script is started."""

    arguments: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()
    """Each like `NAME=value`."""
    post: int = 0

    def __str__(self) -> str:
        return shlex.join([*self.variables, *self.arguments])


@dataclass(frozen=True)
class Snippet:
    original: str
    code: str
    repairs: tuple[str, ...]
    missing: Missing
    posts: tuple[int, ...]
    commands: tuple[Command, ...] = ()

    @property
    def complete(self) -> bool:
        return not self.missing

    def line_as_pasted(self, line: int) -> tuple[int | None, str]:
        """The number and text that a line of the repaired code has in the pasted script."""
        lines = [text.strip() for text in self.code.split("\n")]
        text = "".join(lines[line - 1 : line])
        pasted = [n for n, old in enumerate(self.original.split("\n"), 1) if old.strip() == text]
        repeats = lines[: line - 1].count(text)
        return pasted[repeats] if repeats < len(pasted) else None, text

    @property
    def digest(self) -> str:
        """A hash of the pasted code and commands, which an edit of the prose does not change."""
        text = "\0".join([self.original, *map(str, self.commands)])
        return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def quoted(text: str) -> str:
    """A short code span that the text cannot close."""
    plain = "".join(letter if letter.isprintable() else " " for letter in text.replace("`", "'"))
    if len(plain) > _LONGEST_QUOTE:
        plain = plain[: _LONGEST_QUOTE - 3] + "..."
    return f"`{plain.strip() or '?'}`"
