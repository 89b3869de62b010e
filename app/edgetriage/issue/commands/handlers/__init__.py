"""One module for each command, with its help and the role that it needs."""

from edgetriage.issue.commands.handlers import (
    ask,
    diagnose,
    explain,
    help,
    mute,
    rerun,
    set_class,
    similar,
    unmute,
    wrong,
)

_MODULES = (help, mute, unmute, diagnose, explain, set_class, wrong, similar, ask, rerun)
COMMANDS = {module.COMMAND.name: module.COMMAND for module in _MODULES}
