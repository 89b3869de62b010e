"""What a comment's commands get in return: a reaction, and a reply if there is something to read.

Nobody can fill a thread this way. Those without triage rights can draw the help and one hint, once
for the whole issue; a maintainer's replies are not repeated within sight, and have an hourly cap.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby

from edgetriage.comment.overrides import Reply
from edgetriage.github.values import Reaction
from edgetriage.limits import COMMENT_CHARACTERS
from edgetriage.report.issue import IssueComment
from edgetriage.report.posts import SIGN_OFF
from edgetriage.slash.context import CommandContext
from edgetriage.slash.values import CommandRequest, CommandResult, Outcome

_MOST_REACTIONS_FOR_AN_OUTSIDER = 20
_MOST_REPLIES_AN_HOUR = 20
_COMMENTS_IN_SIGHT = 10
_LONGEST_REPLY = COMMENT_CHARACTERS - 1000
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
    reply: Reply | None = None


def respond(
    results: Sequence[CommandResult], context: CommandContext, owed: Sequence[Reply] = ()
) -> list[CommandResponse]:
    """`owed` holds the replies that earlier commands have earned and that are not posted yet."""
    responses, replies = [], list(owed)
    for (comment, _), group in groupby(
        results, lambda one: (one.request.comment, one.request.role)
    ):
        of_comment = list(group)
        first = of_comment[0].request
        if is_past_the_limit(first, context.issue.comments):
            continue
        reactions = [_REACTIONS[one.outcome] for one in of_comment]
        reply = (_to_maintainer if first.by_maintainer else _to_outsider)(of_comment)
        if reply and first.by_maintainer and _is_in_sight(reply, comment, context, replies):
            reply = None
        elif reply and _replies_this_hour(comment, context) + len(replies) >= _MOST_REPLIES_AN_HOUR:
            reply, reactions = None, [*reactions, "confused"]
        if reply and reply.key not in {one.key for one in replies}:
            replies.append(reply)
        responses.append(CommandResponse(comment.id, tuple(dict.fromkeys(reactions)), reply))
    return responses


def is_past_the_limit(request: CommandRequest, comments: Sequence[IssueComment]) -> bool:
    """Even reactions count against GitHub's rate limits, so an outsider gets only so many."""
    earlier = (
        one for one in comments if one.author == request.actor and one.id < request.comment.id
    )
    return (
        not request.by_maintainer
        and sum("/triage" in one.body.casefold() for one in earlier)
        >= _MOST_REACTIONS_FOR_AN_OUTSIDER
    )


def signed(key: str, texts: Sequence[str]) -> Reply:
    body = ""
    for text in texts:
        # A text that is cut could leave a code block open, so one that does not fit is left out.
        if len(body) + len(text) <= _LONGEST_REPLY:
            body += f"\n\n---\n\n{text}" if body else text
    return Reply(key, f"{body}\n\n<sub>{SIGN_OFF} to a `/triage` command.</sub>")


def _to_maintainer(results: Sequence[CommandResult]) -> Reply | None:
    texts = list(dict.fromkeys(filter(None, (one.effect.reply or one.reason for one in results))))
    if not texts:
        return None
    # The key comes from the commands, so that a second try finds the first one's reply.
    commands = _digest([one.request.key for one in results])
    return signed(f"{results[0].request.comment.id}:{commands}", texts)


def _to_outsider(results: Sequence[CommandResult]) -> Reply | None:
    for one in results:
        if one.effect.reply:
            return signed(one.request.invocation.name, [one.effect.reply])
    hints = [one.reason for one in results if one.outcome == "mistyped"]
    return signed("hint", hints[:1]) if hints else None


def _is_in_sight(
    reply: Reply, comment: IssueComment, context: CommandContext, owed: Sequence[Reply]
) -> bool:
    comments = context.issue.comments
    start = max(comments.index(comment) - _COMMENTS_IN_SIGHT, 0)
    ours = (one for one in comments[start:] if one.id in context.conditions.our_comments)
    return reply.text in {*(one.body.partition("\n")[2] for one in ours), *(o.text for o in owed)}


def _replies_this_hour(comment: IssueComment, context: CommandContext) -> int:
    since = comment.updated_at - timedelta(hours=1)
    replies = (one for one in context.ours if one.marker.kind == "reply")
    return sum(context.issue.comments[one.post - 1].created_at > since for one in replies)


def _digest(keys: Sequence[str]) -> str:
    return hashlib.sha256(" ".join(keys).encode()).hexdigest()[:12]
