"""Treats a script that was attached, or linked as a gist, as if it had been pasted."""

from collections.abc import Iterable
from dataclasses import replace

from edgetriage.evidence.values import Excerpt
from edgetriage.report.thread import Thread


def with_linked_scripts(thread: Thread, excerpts: Iterable[Excerpt]) -> Thread:
    """Adds each such file to the end of its post. A small file's excerpt is all of it."""
    posts = [thread.body, *(comment.body for comment in thread.comments)]
    for excerpt in excerpts:
        is_script = excerpt.source.endswith(".py") or excerpt.source.startswith("gist")
        if is_script and excerpt.first_line == 1 and excerpt.post < len(posts):
            posts[excerpt.post] += f"\n\n~~~~~~python\n{excerpt.text}\n~~~~~~\n"
    comments = (replace(old, body=new) for old, new in zip(thread.comments, posts[1:], strict=True))
    return replace(thread, body=posts[0], comments=tuple(comments))
