"""`/triage help`."""

from edgetriage.comment.render import render
from edgetriage.issue.commands.values import Command, CommandRequest, Effect, Role
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.state import IssueOverrides

_WHO = {
    Role.ANYONE: "anyone",
    Role.REPORTER: "reporter, triage",
    Role.TRIAGE: "triage",
    Role.WRITE: "write",
}


def act(request: CommandRequest, overrides: IssueOverrides, facts: IssueFacts) -> Effect:
    from edgetriage.issue.commands.handlers import COMMANDS  # imports this module

    commands = [
        command for command in COMMANDS.values() if facts.has_service or not command.needs_service
    ]
    return Effect(reply=render("commands/help.md", commands=commands, who=_WHO))


COMMAND = Command("help", "Lists the commands.", Role.ANYONE, act, reads_the_report=False)
