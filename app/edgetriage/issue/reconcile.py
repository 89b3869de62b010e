"""The steps that make our comments match a thread. None of them needs a database."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache

from edgetriage.comment.overrides import IssueOverrides, PostingConditions
from edgetriage.comment.plan import AddLabels, Create, Delete, Edit, Plan, RemoveOwnLabels, Write
from edgetriage.config.repository import RepositorySettings
from edgetriage.diagnosis.values import ClassOverrides
from edgetriage.evidence.rerun import Rerun
from edgetriage.github.errors import Gone, Refused, Transient, Uninstalled
from edgetriage.github.issues import Issues
from edgetriage.knowledge.model import Knowledge
from edgetriage.pipeline import Triage, diagnose
from edgetriage.report.issue import Issue, IssueComment
from edgetriage.report.thread import MARKER_PREFIX, Attachment, Thread

_INSIDERS = {"OWNER", "MEMBER", "COLLABORATOR"}


def find_maintainers(api: Issues, issue: Issue, known: Mapping[str, bool]) -> frozenset[str]:
    """Who in the thread has triage rights, at one request for each person not in `known`.

    This is for manners and figures. A command must ask `api.rights` itself.
    """
    posts: list[Issue | IssueComment] = [issue, *issue.comments]
    people = {
        post.author: post.association
        for post in posts
        if not post.by_bot and (post is issue or not post.body.startswith(MARKER_PREFIX))
    }

    def is_maintainer(login: str) -> bool:
        try:
            return api.rights(issue.repository, login).can_triage
        except Uninstalled:
            raise
        except Refused:  # a token without push access may not ask
            return people[login] in _INSIDERS

    return frozenset(
        login for login in people if (known[login] if login in known else is_maintainer(login))
    )


def posting_conditions(
    issue: Issue, our_login: str, maintainers: frozenset[str], repo_settings: RepositorySettings
) -> PostingConditions:
    """The caller sets `backlog` and `unchanged`, which the thread cannot tell."""
    return PostingConditions(
        our_comments=frozenset(
            one.id for one in issue.comments if one.author.casefold() == our_login.casefold()
        ),
        maintainers=maintainers,
        is_open=issue.is_open,
        locked=issue.locked,
        skipped=repo_settings.skips(issue.author, issue.labels),
        answer_maintainers=repo_settings.answer_maintainers,
        answer_after_maintainer=repo_settings.answer_after_maintainer,
        labels=frozenset(issue.labels),
        labels_by_class=repo_settings.labels,
    )


def class_overrides_of(
    thread: Thread,
    overrides: IssueOverrides,
    repo_settings: RepositorySettings,
    silenced: frozenset[str] = frozenset(),
) -> ClassOverrides:
    # Ids ascend, so this finds the place even of a comment that has since been deleted.
    set_in = overrides.set_in_comment
    return ClassOverrides(
        set_class=overrides.set_class,
        set_in_post=set_in and sum(comment.id <= set_in for comment in thread.comments),
        withdrawn=overrides.withdrawn,
        switched_off=repo_settings.switched_off,
        silent=repo_settings.silent | silenced,
    )


def diagnoser(
    thread: Thread,
    attachments: Sequence[Attachment],
    knowledge: Knowledge,
    repo_settings: RepositorySettings,
    silenced: frozenset[str] = frozenset(),
    rerun: Rerun | None = None,
) -> Callable[[IssueOverrides], Triage]:
    """Diagnoses the thread under any controls, and only once for those that come to the same."""

    @cache
    def under(choices: ClassOverrides) -> Triage:
        return diagnose(thread, attachments, knowledge=knowledge, choices=choices, rerun=rerun)

    return lambda overrides: under(class_overrides_of(thread, overrides, repo_settings, silenced))


def apply_plan(
    api: Issues, issue: Issue, plan: Plan, before_write: Callable[[], None]
) -> Iterator[tuple[Write, IssueComment | None]]:
    """Makes each write in turn, and yields it with the comment that it left, if any.

    After an error, read the thread and plan again: the failed write may have happened.
    """
    for write in plan.writes:
        before_write()
        yield write, _apply(api, issue, write)


def _apply(api: Issues, issue: Issue, write: Write) -> IssueComment | None:
    match write:
        case Create(body):
            return api.create_comment(issue, body)
        case Edit(comment_id, body):
            try:
                return api.edit_comment(issue, comment_id, body)
            except Gone as error:
                raise Transient("our comment was deleted while we read the thread") from error
        case Delete(comment_id):
            api.delete_comment(issue, comment_id)
        case AddLabels(names):
            api.add_labels(issue, names)
        case RemoveOwnLabels(names):
            api.remove_own_labels(issue, names)
    return None
