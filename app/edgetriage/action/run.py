"""Makes our comments match a thread, as the service's job does. It can be repeated at any point."""

import time
from contextlib import suppress
from dataclasses import dataclass, replace

from edgetriage.action.requests import old_and_new
from edgetriage.action.trigger import Trigger
from edgetriage.comment.overrides import IssueOverrides
from edgetriage.comment.plan import Create, Plan, plan
from edgetriage.config.settings import Settings
from edgetriage.errors import InputError
from edgetriage.github.client import GitHub
from edgetriage.github.downloads import Downloader
from edgetriage.github.errors import Gone, RateLimited, Transient
from edgetriage.issue.reconcile import apply_plan, diagnoser, find_maintainers, posting_conditions
from edgetriage.knowledge.model import Knowledge
from edgetriage.pipeline import Triage
from edgetriage.report.issue import Issue
from edgetriage.slash.act import run_commands
from edgetriage.slash.context import CommandContext
from edgetriage.slash.missing import asking_for_missing
from edgetriage.slash.replay import replay
from edgetriage.slash.respond import CommandResponse, respond
from edgetriage.slash.values import CommandResult

_TRIES = 4
# The runner's minutes are the maintainer's, so a longer wait fails the run instead.
_LONGEST_WAIT_SECONDS = 120


@dataclass(frozen=True)
class Decision:
    issue: Issue
    triage: Triage
    results: list[CommandResult]
    responses: list[CommandResponse]
    plan: Plan
    in_shadow: bool


def handle(trigger: Trigger, github: GitHub, settings: Settings, knowledge: Knowledge) -> Decision:
    for attempt in range(1, _TRIES):
        try:
            return _handle(trigger, github, settings, knowledge, is_last_try=False)
        except Transient:
            time.sleep(settings.retry_delay * attempt)
        except RateLimited as error:
            if error.wait > _LONGEST_WAIT_SECONDS:
                raise
            time.sleep(error.wait)
    return _handle(trigger, github, settings, knowledge, is_last_try=True)


def _handle(
    trigger: Trigger, github: GitHub, settings: Settings, knowledge: Knowledge, *, is_last_try: bool
) -> Decision:
    api, login = github.issues(), github.login()
    issue = api.read(trigger.repository, trigger.number)
    name, thread = issue.repository.full_name, issue.thread()
    repo_settings = settings.for_repository(name)
    knowledge = knowledge.only(repo_settings.pack_names(name, knowledge.packs))
    conditions = posting_conditions(issue, login, find_maintainers(api, issue, {}), repo_settings)
    conditions = trigger.conditions(conditions, issue)
    old, new = old_and_new(api, issue, trigger.event)
    downloader = Downloader(settings.github_api_url, settings.attachment_origins)
    # To go on without a log that an answer rests on would retract that answer.
    insist = bool(conditions.our_comments) or not is_last_try
    with downloader.attachments(thread, raise_transient=insist) as attachments:
        command_context = CommandContext(
            issue,
            conditions,
            repo_settings,
            knowledge,
            diagnoser(thread, attachments, knowledge, repo_settings),
        )
        before = replay(
            old, IssueOverrides(comment_deleted=trigger.deleted_an_answer(login)), command_context
        )
        overrides, results = run_commands(new, before, command_context)
        triage = asking_for_missing(command_context.triage(overrides), overrides, command_context)
    if before.muted and not overrides.muted:
        conditions = replace(conditions, unchanged=False)
    responses = [] if issue.locked else respond(results, command_context)
    replies = [one.reply for one in responses if one.reply]
    writes = plan(thread, triage.diagnosis, triage.comment, overrides, conditions, replies)
    decision = Decision(issue, triage, results, responses, writes, repo_settings.mode == "shadow")
    if not decision.in_shadow:
        _carry_out(decision, github, gap=60 / settings.writes_per_minute)
    return decision


def _carry_out(decision: Decision, github: GitHub, gap: float) -> None:
    api, issue, login = github.issues(), decision.issue, github.login()
    for write, comment in apply_plan(api, issue, decision.plan, lambda: time.sleep(gap)):
        if isinstance(write, Create) and comment and comment.author.casefold() != login.casefold():
            raise InputError(
                f"the token writes as {comment.author}, and not as {login}: give that name as the "
                "input `login`, or the bot will not know its own comments"
            )
    # Last, because a reaction tells later runs that nothing is left to do for the command.
    for response in decision.responses:
        for reaction in response.reactions:
            time.sleep(gap)
            with suppress(Gone):
                api.react(issue, response.comment_id, reaction)
