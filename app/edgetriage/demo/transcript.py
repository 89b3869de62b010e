"""Shows the threads on the stand-in in a terminal, as they grow."""

import re
from io import TextIOWrapper

from rich.console import Console
from rich.markdown import Markdown
from rich.panel import Panel
from rich.text import Text

from edgetriage.demo.fake import FakeComment, FakeIssue

_WIDTH = 100
_HTML_COMMENT = re.compile(r"<!--.*?-->")


class Transcript:
    def __init__(self) -> None:
        self.console = Console(highlight=False, markup=False, emoji=False)
        self.console.width = min(self.console.width, _WIDTH)
        if isinstance(self.console.file, TextIOWrapper):  # An ASCII terminal has no bullets.
            self.console.file.reconfigure(errors="replace")
        self._shown: dict[int, str] = {}

    def say(self, text: str) -> None:
        self.console.print(text, style="italic")

    def show(self, issue: FakeIssue) -> None:
        """Prints what is new or changed in the issue since it was last shown."""
        if issue.id not in self._shown:
            name = f"{issue.repository.full_name}#{issue.number}"
            self.console.print()
            self.console.print(Text.assemble((name, "dim"), "  ", (issue.title, "bold")))
        self._post(issue, "")
        for comment in issue.comments:
            self._post(comment, " ".join(content for _, content in comment.reactions))
        if not issue.bot_comments:
            self.say("The bot keeps quiet.")

    def _post(self, post: FakeIssue | FakeComment, reactions: str) -> None:
        body = post.body or ""
        if self._shown.get(post.id) == body:
            return
        title = Text(post.author + (" (edited)" if post.id in self._shown else ""))
        self._shown[post.id] = body
        panel = Panel(
            Markdown(_HTML_COMMENT.sub("", body)),
            title=title,
            title_align="left",
            subtitle=Text(reactions) if reactions else None,
            subtitle_align="left",
            border_style="green" if post.author.endswith("[bot]") else "cyan",
        )
        self.console.print(panel)
