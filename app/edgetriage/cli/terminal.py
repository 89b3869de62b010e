"""Shows a comment's Markdown in a terminal, with code left whole so that it can be copied."""

import re
import shutil
import textwrap
from collections.abc import Iterator

import typer
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_FOLDING_TAG = re.compile(r"</?(?:details|summary|sub)>")
_WIDEST = 100
# Placeholders that survive wrapping. `printable` has taken both out of the text.
_UNBREAKABLE_SPACE, _BOLD = "\0", "\1"


def printable(text: str) -> str:
    """The text without control characters, so that a reporter cannot drive the terminal."""
    return _CONTROL.sub(" ", text)


def show_markdown(markdown: str) -> None:
    tokens = MarkdownIt("commonmark", {"html": False}).parse(printable(markdown))
    typer.echo("\n\n".join(filter(None, _blocks(SyntaxTreeNode(tokens)))))


def _blocks(parent: SyntaxTreeNode, bullet: str = "") -> Iterator[str]:
    for node in parent.children:
        if node.type in {"fence", "code_block"}:
            lines = node.content.splitlines()
            yield "\n".join(line and "    " + typer.style(line, fg="cyan") for line in lines)
        elif node.type == "inline":
            yield _wrapped(_inline(node), bullet)
        elif node.type.endswith("_list"):
            items = (_blocks(item, f"{item.info}{item.markup} ") for item in node.children)
            yield "\n".join(block for item in items for block in item)
        else:
            yield from _blocks(node, bullet)
        bullet = " " * len(bullet)


def _inline(node: SyntaxTreeNode) -> str:
    if node.type == "code_inline":
        return f"`{node.content.replace(' ', _UNBREAKABLE_SPACE)}`"
    if not node.children:
        return " " if node.type.endswith("break") else _FOLDING_TAG.sub("", node.content)
    text = "".join(map(_inline, node.children))
    if node.type == "link":
        url = str(node.attrs["href"])
        return url if "`" in text or text == url else f"{text} ({url})"
    return f"{_BOLD}{text}{_BOLD}" if node.type == "strong" else text


def _wrapped(paragraph: str, bullet: str) -> str:
    text = textwrap.fill(
        paragraph,
        min(shutil.get_terminal_size().columns, _WIDEST),
        initial_indent=bullet,
        subsequent_indent=" " * len(bullet),
        break_long_words=False,
        break_on_hyphens=False,
    )
    parts = text.replace(_UNBREAKABLE_SPACE, " ").split(_BOLD)
    return "".join(typer.style(part, bold=True) if n % 2 else part for n, part in enumerate(parts))
