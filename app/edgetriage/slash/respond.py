"""Responds to a comment's commands with a reaction, and a reply if there is something to read.

Nobody can fill a thread this way. Those without triage rights can draw the help and one hint, once
for the whole issue; a maintainer's replies never repeat a recent one, and have an hourly cap.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby

from edgetriage.comment.overrides import Reply
from edgetriage.github.values import Reaction
from edgetriage.limits import COMMENT_CHARACTERS
from edgetriage.report.digest import short_digest
from edgetriage.report.issue import IssueComment
from edgetriage.report.posts import SIGN_OFF
from edgetriage.slash.context import CommandContext
from edgetriage.slash.values import CommandRequest, CommandResult, Outcome

_MOST_REACTIONS_FOR_AN_OUTSIDER = 20
_MOST_REPLIES_AN_HOUR = 20
_RECENT_COMMENTS = 10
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
    results: Sequence[CommandResult],
    context: CommandContext,
    pending: Iterable[CommandResponse] = (),
) -> list[CommandResponse]:
    """One response for each comment. `pending` has earlier ones that are not posted yet."""
    responses, replies = [], [earlier.reply for earlier in pending if earlier.reply]
    for (comment, _), group in groupby(
        results, lambda result: (result.request.comment, result.request.role)
    ):
        of_comment = list(group)
        first = of_comment[0].request
        if is_past_the_limit(first, context.issue.comments):
            continue
        reactions = [_REACTIONS[result.outcome] for result in of_comment]
        reply = (_to_maintainer if first.by_maintainer else _to_outsider)(of_comment)
        if (
            reply
            and first.by_maintainer
            and _repeats_a_recent_reply(reply, comment, context, replies)
        ):
            reply = None
        elif reply and _replies_this_hour(comment, context) + len(replies) >= _MOST_REPLIES_AN_HOUR:
            reply, reactions = None, [*reactions, "confused"]
        if reply and reply.key not in {other.key for other in replies}:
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


def signed(key: str, texts: Sequence[str]) -> Reply:
    body = ""
    for text in texts:
        # A text that is cut could leave a code block open, so one that does not fit is left out.
        if len(body) + len(text) <= _LONGEST_REPLY:
            body += f"\n\n---\n\n{text}" if body else text
    return Reply(key, f"{body}\n\n<sub>{SIGN_OFF} to a `/triage` command.</sub>")


def _to_maintainer(results: Sequence[CommandResult]) -> Reply | None:
    texts = list(
        dict.fromkeys(filter(None, (result.effect.reply or result.reason for result in results)))
    )
    if not texts:
        return None
    # The key comes from the commands, so that a second try finds the first one's reply.
    commands = short_digest(" ".join(result.request.key for result in results))
    return signed(f"{results[0].request.comment.id}:{commands}", texts)


def _to_outsider(results: Sequence[CommandResult]) -> Reply | None:
    for result in results:
        if result.effect.reply:
            return signed(result.request.invocation.name, [result.effect.reply])
    hints = [result.reason for result in results if result.outcome == "mistyped"]
    return signed("hint", hints[:1]) if hints else None


def _repeats_a_recent_reply(
    reply: Reply, comment: IssueComment, context: CommandContext, pending: Sequence[Reply]
) -> bool:
    comments = context.issue.comments
    start = max(comments.index(comment) - _RECENT_COMMENTS, 0)
    ours = (post for post in comments[start:] if post.id in context.our_comment_ids)
    return reply.text in {
        *(post.body.partition("\n")[2] for post in ours),
        *(other.text for other in pending),
    }


def _replies_this_hour(comment: IssueComment, context: CommandContext) -> int:
    since = comment.updated_at - timedelta(hours=1)
    replies = (reply for reply in context.ours if reply.marker.kind == "reply")
    return sum(context.issue.comments[reply.post - 1].created_at > since for reply in replies)
