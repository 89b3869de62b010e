"""The title and first post of an issue, which alone decide what kind of issue it is."""

from typing import NamedTuple

from edgetriage.evidence.prose.timeline import Timeline
from edgetriage.evidence.values import Place
from edgetriage.report.regex import regex

# GitHub's own limit for a post. A longer text is a log that was given as the report.
LONGEST_POST = 65_536
_LONGEST_TITLE = 256
_LONGEST_LINE = 2000
_HEADING = regex(r"#{1,6} ")
# A form's section that lists what is installed, whether or not it has to do with the issue.
_INVENTORY = regex(
    r"(?i)(?:#{1,6} +(?:versions?|environment|system info\w*)|versions"
    r"|collecting environment information)\W*$"
)


class Opening(NamedTuple):
    """Each text keeps the post's line numbers: a line that does not belong in it is blank."""

    title: str = ""
    text: str = ""
    """The post without its list of versions."""
    sentences: str = ""
    """What `text` has outside code blocks, logs and headings."""
    title_place: Place = Place(0, 0, 1, "title")

    @staticmethod
    def place(line: int) -> Place:
        return Place(0, 1, line, "body")


def opening_of(title: str, post: str, timeline: Timeline) -> Opening:
    text, sentences = [], []
    in_inventory = False
    for number, whole_line in enumerate(post[:LONGEST_POST].split("\n"), start=1):
        line = whole_line[:_LONGEST_LINE]
        if _INVENTORY.match(line):
            in_inventory = True
        elif number in timeline.unfenced and _HEADING.match(line):
            in_inventory = False
        text.append("" if in_inventory else line)
        sentences.append(text[-1] if number in timeline.unfenced and line[:1] != "#" else "")
    if title.strip():
        return Opening(title.strip()[:_LONGEST_TITLE], "\n".join(text), "\n".join(sentences))
    # A report that was saved as one text starts with its title, if it has one.
    first = text[0].lstrip("# ") if 1 in timeline.unfenced else ""
    return Opening(first[:_LONGEST_TITLE], "\n".join(text), "\n".join(sentences), Opening.place(1))
