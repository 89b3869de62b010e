"""Makes our comments match a thread, as the service's job does. It can be repeated at any point."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from edgetriage.action.requests import old_and_new
from edgetriage.action.trigger import Trigger
from edgetriage.config.packs import pack_chooser
from edgetriage.config.settings import Settings
from edgetriage.errors import InputError
from edgetriage.github.client import GitHub
from edgetriage.github.downloads import Downloader
from edgetriage.github.errors import GitHubError, RateLimited, Transient
from edgetriage.github.permissions import Permissions
from edgetriage.github.retry import TRIES, with_retries
from edgetriage.github.values import Reaction
from edgetriage.github.writes import Create, Write, send_reaction, send_writes
from edgetriage.issue.commands.apply import apply_commands
from edgetriage.issue.commands.respond import CommandResponse, respond
from edgetriage.issue.commands.values import CommandResult
from edgetriage.issue.decide import Decision, decide
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.plan import doubles
from edgetriage.knowledge.model import Knowledge
from edgetriage.report.issue import Issue, IssueComment
from edgetriage.report.links import find_links

# The runner's minutes are the maintainer's, so a longer wait fails the run instead.
_LONGEST_WAIT_SECONDS = 120
# With no store, this reaction to the issue tells later runs that an answer of ours was deleted.
_DELETED: Reaction = "eyes"


@dataclass(frozen=True)
class ActionRun:
    facts: IssueFacts
    results: list[CommandResult]
    responses: list[CommandResponse]
    decision: Decision
    saw_a_deletion: bool
    reader_fault: str
    """Why the reader, if one is set, had no say."""
    left_out: Sequence[tuple[Write, GitHubError]] = ()
    """The changes of labels that failed."""

    @property
    def issue(self) -> Issue:
        return self.facts.issue


def handle(trigger: Trigger, github: GitHub, settings: Settings, knowledge: Knowledge) -> ActionRun:
    tries = count(1)

    def attempt() -> ActionRun:
        run = _decide(trigger, github, settings, knowledge, is_last_try=next(tries) >= TRIES)
        return _write(run, github, gap=60 / settings.writes_per_minute)

    def wait_out(error: RateLimited) -> None:
        if error.wait > _LONGEST_WAIT_SECONDS:
            raise error
        time.sleep(error.wait)

    return with_retries(attempt, settings.retry_delay, wait_out)


def _decide(
    trigger: Trigger, github: GitHub, settings: Settings, knowledge: Knowledge, *, is_last_try: bool
) -> ActionRun:
    api = github.issues()
    issue = api.read(trigger.repository, trigger.number)
    names = (issue.repository.full_name, trigger.repository.full_name, *trigger.former_names)
    permissions = Permissions(partial(api.rights, issue.repository))
    packs = pack_chooser(settings, knowledge)(*names)
    facts = IssueFacts(issue, github.login(), settings.for_repository(*names), packs)
    old, new = old_and_new(api, permissions, issue, trigger.event)
    if facts.yields_to_the_service:  # The service replies to them.
        old, new = [*old, *new], []
    downloader = Downloader(settings.github_api_url, settings.attachment_origins)
    # A first answer waits for a file whose host has a fault. An existing one is left as it is,
    # until an edit or a command calls for a change: then it waits as long, and goes without.
    insist = not (facts.answers or is_last_try)
    with downloader.attachments(find_links(issue.thread()), raise_transient=insist) as files:
        unread = [file for file in files if file.is_incomplete]
        facts = replace(facts, attachments=files, unread=unread)
        state, results = apply_commands(trigger.state(facts), facts, old, new)
        responses = [] if issue.locked else respond(results, facts)
        decision = decide(state, facts, responses)
        if decision.situation.lacks_evidence and (
            trigger.changed_the_report or state.overrides.asked
        ):
            if not is_last_try:
                raise Transient("a file that an answer rests on could not be downloaded")
            facts = replace(facts, has_given_up=True)
            decision = decide(state, facts, responses)
        # These cost requests, and can only keep a new answer from being posted.
        if decision.triage.ruling.action in ("post", "draft") or settings.reader_url:
            was_deleted = state.overrides.comment_deleted or _DELETED in api.own_reactions(issue)
            state = replace(
                state,
                overrides=replace(state.overrides, comment_deleted=was_deleted),
                maintainers=permissions.maintainers([issue, *issue.comments]),
            )
            decision = decide(state, facts, responses)
        reader_fault = ""
        if settings.reader_url:
            from edgetriage.action.reading import readers_choice

            choice, reader_fault = readers_choice(trigger, decision, facts, settings)
            if choice:
                decision = decide(state, replace(facts, reader_choice=choice), responses)
    saw_a_deletion = trigger.deleted_an_answer(github.login())
    return ActionRun(facts, results, responses, decision, saw_a_deletion, reader_fault)


def _write(run: ActionRun, github: GitHub, gap: float) -> ActionRun:
    api, login, wait = github.issues(), github.login(), partial(time.sleep, gap)

    def check_login(write: Write, comment: IssueComment) -> None:
        if isinstance(write, Create) and comment.author.casefold() != login.casefold():
            raise InputError(
                f"the token writes as {comment.author}, and not as {login}: give that name as the "
                "input `login`, or the bot will not know its own comments"
            )

    left_out = send_writes(api, run.issue, run.decision.writes, wait, check_login)
    if run.saw_a_deletion and not (run.decision.in_shadow or run.issue.locked):
        api.react_to_issue(run.issue, _DELETED)
    # A reaction tells later runs that nothing is left to do for the command.
    for response in () if run.decision.in_shadow else run.responses:
        for reaction in response.reactions:
            wait()
            send_reaction(api, run.issue, response.comment_id, reaction)
    if any(isinstance(write, Create) for write in run.decision.writes):
        # The service may have said the same at the same moment.
        now = replace(run.facts, issue=api.read(run.issue.repository, run.issue.number))
        send_writes(api, now.issue, doubles(now), wait, check_login)
    plan = tuple(write for write in run.decision.plan if write not in dict(left_out))
    return replace(run, decision=replace(run.decision, plan=plan), left_out=left_out)
