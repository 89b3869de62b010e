"""The report as the model gets it: only the reporter's own words and files, masked and cut."""

import re
from collections.abc import Sequence

from edgetriage.evidence.values import Excerpt
from edgetriage.report.masking import mask
from edgetriage.report.normalising import normalise_post
from edgetriage.report.posts import own_posts
from edgetriage.report.thread import Thread

_TITLE_CHARACTERS = 300
_POSTS_CHARACTERS = 12_000
_FILES_CHARACTERS = 4_000
_LINE_CHARACTERS = 1_500
_MOST_COMMENTS = 6
_MOST_EXCERPTS = 8
_BLANK_LINES = re.compile(r"\n{3,}")


def report_text(thread: Thread, excerpts: Sequence[Excerpt]) -> str:
    opening, *comments = own_posts(thread)
    comments = [post for post in comments if post.text.strip()][-_MOST_COMMENTS:]
    posts = [opening.text, *(f"[The reporter adds:]\n{post.text}" for post in comments)]
    files = [
        f"[From the attached {excerpt.source}, line {excerpt.first_line}:]\n{excerpt.text}"
        for excerpt in excerpts[-_MOST_EXCERPTS:]
    ]
    title = cut(mask(normalise_post(thread.title)), _TITLE_CHARACTERS)
    parts = [*_sharing(posts, _POSTS_CHARACTERS), *_sharing(files, _FILES_CHARACTERS)]
    return "\n\n".join([f"Title: {title}", *parts]).encode(errors="replace").decode()


def cut(text: str, most: int) -> str:
    """Leaves out the middle of a long text: a complaint comes first, and a log's error last."""
    return text if len(text) <= most else f"{text[: most // 2]} [… cut …] {text[-most // 2 :]}"


def _sharing(texts: Sequence[str], room: int) -> list[str]:
    """Cuts texts to fit the room together. What a short one leaves goes to the longer ones."""
    lines = ([cut(line, _LINE_CHARACTERS) for line in text.split("\n")] for text in texts)
    fitted = [_BLANK_LINES.sub("\n\n", "\n".join(text)).strip() for text in lines]
    by_length = sorted(range(len(fitted)), key=lambda at: len(fitted[at]))
    for done, at in enumerate(by_length):
        fitted[at] = cut(fitted[at], room // (len(fitted) - done))
        room -= len(fitted[at])
    return fitted
