"""The bot's answers as they stand on GitHub, which may differ from what it would say now."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from edgetriage.comment.marker import (
    ERASED,
    NO_LONGER_APPLIES,
    WITHDRAWN,
    Marker,
    read_marker,
    text_below_marker,
)
from edgetriage.report.masking import mask_post
from edgetriage.store.tables.issues import ConversationRow, PostRow

AnswerState = Literal[
    "current", "earlier", "edited", "rewritten", "retracted", "withdrawn", "hidden"
]
CommentState = Literal["posted", "draft", "differs", "held", "back-filled", "none"]


@dataclass(frozen=True)
class PostedAnswer:
    url: str
    author: str
    posted_at: datetime | None
    subject: str
    """The id of its class or question."""
    text: str
    """In Markdown, as the thread was last read."""
    state: AnswerState
    """`current` is the comment of the present diagnosis, and `earlier` any other text of ours."""
    by_service: bool
    """False if the Action or another installation wrote it."""


def posted_answers(
    issue_url: str,
    posts: Sequence[PostRow],
    comment: str | None,
    conversation: ConversationRow | None,
) -> list[PostedAnswer]:
    ours = conversation.answers if conversation else {}
    answers = []
    for post in posts:
        by_service = str(post.comment_id) in ours
        marker = read_marker(post.text) if by_service or post.by_bot else None
        if marker and marker.kind == "answer":
            text = text_below_marker(post.text)
            answers.append(
                PostedAnswer(
                    url=f"{issue_url}#issuecomment-{post.comment_id}",
                    author=post.author,
                    posted_at=post.created_at,
                    subject=marker.subject,
                    text=text,
                    state="hidden" if post.is_hidden else _state(marker, text, comment),
                    by_service=by_service,
                )
            )
    return answers


def _state(marker: Marker, text: str, comment: str | None) -> AnswerState:
    """Compares the text with the digest in its marker, which a person's edit leaves behind."""
    if marker.is_edited_draft and marker.is_of(text):
        return "edited"
    known: dict[str | None, AnswerState] = {
        comment: "current",
        WITHDRAWN: "withdrawn",
        NO_LONGER_APPLIES: "retracted",
        ERASED: "retracted",
    }
    for written, state in known.items():
        if written and marker.is_of(written):
            return state if mask_post(written).split() == mask_post(text).split() else "rewritten"
    return "earlier" if marker.is_of(text) or marker.is_of(text + "\n") else "rewritten"


def comment_state(
    comment: str | None, answers: Sequence[PostedAnswer], conversation: ConversationRow | None
) -> CommentState:
    """Where the comment of the present diagnosis is. `posted` means this very text."""
    if comment is None:
        return "none"
    if any(answer.state == "current" for answer in answers):
        return "posted"
    if conversation is None:
        return "back-filled"
    if conversation.draft:
        return "draft"
    is_answered = any(answer.state in ("earlier", "edited", "rewritten") for answer in answers)
    return "differs" if is_answered else "held"
