"""The commands, each with its help and the role that it needs, in the order of the help."""

from edgetriage.issue.commands.handlers import (
    ask,
    diagnose,
    explain,
    help,
    mute,
    rerun,
    set_class,
    similar,
    wrong,
)

_OTHERS = (module.COMMAND for module in (diagnose, explain, set_class, wrong, similar, ask, rerun))
COMMANDS = {command.name: command for command in (help.COMMAND, mute.MUTE, mute.UNMUTE, *_OTHERS)}
