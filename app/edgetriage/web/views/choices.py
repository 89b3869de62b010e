"""What a signed-in person can decide about an issue: its draft, its label, and that it is done."""

from dataclasses import dataclass

from edgetriage.store.tables.issues import ConversationRow


@dataclass(frozen=True)
class DraftAnswer:
    subject: str
    text: str
    """In Markdown."""
    digest: str
    """Names this very text on this very report, so that a later change outdates a click."""
    reason: str
    """Why it was not posted."""


def draft_of(conversation: ConversationRow | None) -> DraftAnswer | None:
    if conversation is None or not (conversation.draft and conversation.draft_digest):
        return None
    return DraftAnswer(
        conversation.draft_subject or "",
        conversation.draft,
        conversation.draft_digest,
        conversation.silence or "",
    )
