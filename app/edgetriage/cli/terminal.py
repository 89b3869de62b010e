"""Shows a comment's Markdown in a terminal, with code left whole so that it can be copied."""

import re
import shutil
import textwrap

import typer

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_FENCE = re.compile(r" *(`{3,})[^`]*$")
_INLINE = re.compile(
    r"(`+) ?(?P<code>.+?) ?\1(?!`)|\[(?P<label>[^]]*)]\((?P<url>[^)]*)\)"
    r"|(?P<bold>\*\*)|</?(?:details|summary|sub)>"
)
_LIST_ITEM = re.compile(r" *(?:[-*]|\d+\.) ")
_WIDEST = 100


def printable(text: str) -> str:
    """A reporter's text must not drive the terminal."""
    return _CONTROL.sub(" ", text)


def show_markdown(markdown: str) -> None:
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    fence, paragraph, shown = "", "", []
    for line in [*printable(markdown).split("\n"), ""]:
        mark = _FENCE.match(line)
        if paragraph and (mark or not line.strip() or _LIST_ITEM.match(line)):
            shown.append(_styled(paragraph, width))
            paragraph = ""
        if mark and len(mark[1]) >= len(fence):
            fence = "" if fence else mark[1]
        elif fence:
            shown.append(line and "    " + typer.style(line, fg="cyan"))
        elif line.strip():
            paragraph = f"{paragraph} {line.strip()}".strip()
        else:
            shown.append("")
    typer.echo(re.sub(r"\n{3,}", "\n\n", "\n".join(shown)).strip("\n"))


def _styled(paragraph: str, width: int) -> str:
    def plain(found: re.Match[str]) -> str:
        if found["url"]:
            return found["url"] if "`" in found["label"] else f"{found['label']} ({found['url']})"
        if found["code"]:
            return "`" + found["code"].replace(" ", "\0") + "`"
        return "\1" if found["bold"] else ""

    text = textwrap.fill(
        _INLINE.sub(plain, paragraph),
        width,
        subsequent_indent="  " if _LIST_ITEM.match(paragraph) else "",
        break_long_words=False,
        break_on_hyphens=False,
    )
    parts = text.replace("\0", " ").split("\1")
    return "".join(typer.style(part, bold=True) if n % 2 else part for n, part in enumerate(parts))
