"""Gives commands in a thread on the stand-in, and reads what came of them."""

from dataclasses import dataclass

from edgetriage.comment.marker import read_marker

RESIZED = "static-input-resized"
NO_KERNEL = "operator-not-registered"


def ours(issue, kind):
    """The text of our answers or replies, oldest first."""
    comments = (one for one in issue.bot_comments if read_marker(one.body).kind == kind)
    return [one.body.partition("\n")[2] for one in comments]


def answers(issue):
    return ours(issue, "answer")


def replies(issue):
    return ours(issue, "reply")


def reactions(comment):
    return [content for _, content in comment.reactions]


@dataclass
class Reception:
    reactions: list
    reply: str | None


def give(runner, issue, text, author="maya"):
    """`runner` is whatever has a `settle`: the service, or a workflow."""
    before = len(replies(issue))
    comment = issue.comment(text, author=author)
    runner.settle()
    new = replies(issue)[before:]
    assert len(new) <= 1
    return Reception(reactions(comment), new[0] if new else None)


def filed(runner, repo, body, title="It crashes", **options):
    issue = repo.open_issue(title, body, **options)
    runner.settle()
    return issue
