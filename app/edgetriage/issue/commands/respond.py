"""Responds to a comment's commands with a reaction, and a reply if there is something to read.

Nobody can fill a thread this way. Those without triage rights can draw the help and one hint, once
for the whole issue; a maintainer's replies never repeat a recent one, and have an hourly cap.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby

from edgetriage.comment.marker import LONGEST_MARKER, Quote, marked, text_below_marker
from edgetriage.github.values import Reaction
from edgetriage.issue.commands.values import CommandRequest, CommandResult, Outcome
from edgetriage.issue.facts import IssueFacts
from edgetriage.limits import COMMENT_CHARACTERS
from edgetriage.report.digest import short_digest
from edgetriage.report.issue import IssueComment
from edgetriage.report.posts import SIGN_OFF

_MOST_REACTIONS_FOR_AN_OUTSIDER = 20
_MOST_REPLIES_AN_HOUR = 20
_RECENT_COMMENTS = 10
_LONGEST_REPLY = COMMENT_CHARACTERS - LONGEST_MARKER - 500
_REACTIONS: dict[Outcome, Reaction] = {
    "done": "+1",
    "refused": "-1",
    "declined": "confused",
    "mistyped": "confused",
}


@dataclass(frozen=True)
class CommandResponse:
    comment_id: int
    reactions: tuple[Reaction, ...]
    reply: str | None = None
    """With its marker, whose subject is the key by which it is posted only once."""


def respond(
    results: Sequence[CommandResult],
    facts: IssueFacts,
    pending: Iterable[CommandResponse] = (),
) -> list[CommandResponse]:
    """One response for each comment. `pending` has earlier ones that are not posted yet."""
    responses, replies = [], [earlier.reply for earlier in pending if earlier.reply]
    for (comment, _), group in groupby(
        results, lambda result: (result.request.comment, result.request.role)
    ):
        of_comment = list(group)
        first = of_comment[0].request
        if is_past_the_limit(first, facts.issue.comments):
            continue
        reactions = [_REACTIONS[result.outcome] for result in of_comment]
        reply = (
            _to_maintainer(of_comment, facts) if first.by_maintainer else _to_outsider(of_comment)
        )
        if (
            reply
            and first.by_maintainer
            and _repeats_a_recent_reply(reply, comment, facts, replies)
        ):
            reply = None
        elif reply and _replies_this_hour(comment, facts) + len(replies) >= _MOST_REPLIES_AN_HOUR:
            reply, reactions = None, [*reactions, "confused"]
        if reply and reply not in replies:
            replies.append(reply)
        responses.append(CommandResponse(comment.id, tuple(dict.fromkeys(reactions)), reply))
    return responses


def is_past_the_limit(request: CommandRequest, comments: Sequence[IssueComment]) -> bool:
    """Whether an outsider has used up their reactions, which count against the rate limit."""
    earlier = (
        post for post in comments if post.author == request.actor and post.id < request.comment.id
    )
    return (
        not request.by_maintainer
        and sum("/triage" in post.body.casefold() for post in earlier)
        >= _MOST_REACTIONS_FOR_AN_OUTSIDER
    )


def reply_key(requests: Sequence[CommandRequest]) -> str:
    """Comes from a comment's commands, so that a second try finds the first one's reply."""
    return f"{requests[0].comment.id}:{short_digest(' '.join(r.key for r in requests))}"


def signed(key: str, texts: Sequence[str], quotes: Iterable[Quote] = ()) -> str:
    body = ""
    for text in texts:
        # A text that is cut could leave a code block open, so one that does not fit is left out.
        if len(body) + len(text) <= _LONGEST_REPLY:
            body += f"\n\n---\n\n{text}" if body else text
    return marked(
        "reply", key, f"{body}\n\n<sub>{SIGN_OFF} to a `/triage` command.</sub>", 0, quotes
    )


def _to_maintainer(results: Sequence[CommandResult], facts: IssueFacts) -> str | None:
    texts = list(
        dict.fromkeys(filter(None, (result.effect.reply or result.reason for result in results)))
    )
    if not texts:
        return None
    values = (value for result in results for value in result.quoted)
    quotes = facts.report_text.quotes_among(values, "\n".join(texts))
    return signed(reply_key([result.request for result in results]), texts, quotes)


def _to_outsider(results: Sequence[CommandResult]) -> str | None:
    for result in results:
        if result.effect.reply:
            return signed(result.request.invocation.name, [result.effect.reply])
    hints = [result.reason for result in results if result.outcome == "mistyped"]
    return signed("hint", hints[:1]) if hints else None


def _repeats_a_recent_reply(
    reply: str, comment: IssueComment, facts: IssueFacts, pending: Sequence[str]
) -> bool:
    start = facts.issue.comments.index(comment) - _RECENT_COMMENTS
    recent = [ours.text for ours in facts.ours if ours.post > start]
    return text_below_marker(reply) in (*recent, *map(text_below_marker, pending))


def _replies_this_hour(comment: IssueComment, facts: IssueFacts) -> int:
    since = comment.updated_at - timedelta(hours=1)
    replies = (reply for reply in facts.ours if reply.marker.kind == "reply")
    return sum(facts.issue.comments[reply.post - 1].created_at > since for reply in replies)
