"""`/triage help`."""

from edgetriage.comment.overrides import IssueOverrides
from edgetriage.comment.render import render
from edgetriage.slash.context import CommandContext
from edgetriage.slash.values import Command, CommandRequest, Effect, Role

_WHO = {
    Role.ANYONE: "anyone",
    Role.REPORTER: "reporter, triage",
    Role.TRIAGE: "triage",
    Role.WRITE: "write",
}


def act(request: CommandRequest, overrides: IssueOverrides, context: CommandContext) -> Effect:
    from edgetriage.slash.commands import COMMANDS  # imports this module

    commands = [
        command for command in COMMANDS.values() if context.has_service or not command.needs_service
    ]
    return Effect(reply=render("commands/help.md", commands=commands, who=_WHO))


COMMAND = Command("help", "Lists the commands.", Role.ANYONE, act)
