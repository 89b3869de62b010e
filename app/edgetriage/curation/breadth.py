"""Finds a pattern that is too broad to stand for one failure."""

from edgetriage.evidence.patterns import matches
from edgetriage.knowledge.model import Knowledge

# A root cause and its consequences share a log, so a pattern may match a few others' examples.
_MOST_OTHER_CLASSES = 5
_LINES_OF_ANY_FAILURE = (
    "Segmentation fault (core dumped)",
    "zsh: segmentation fault  python run.py",
    "Aborted (core dumped)",
    "Fatal Python error: Segmentation fault",
    "Fatal signal 11 (SIGSEGV), code 1 (SEGV_MAPERR), fault addr 0x0 in tid 71 (main), pid 71 (a)",
    "Fatal signal 6 (SIGABRT), code -1 (SI_QUEUE) in tid 71 (main), pid 71 (a)",
    "signal 6 (SIGABRT), code -1 (SI_QUEUE), fault addr --------",
    "Thread 1: EXC_BAD_ACCESS (code=1, address=0x0)",
    "Exception Type:  EXC_BAD_ACCESS (SIGSEGV)",
    "Exception Type:  EXC_CRASH (SIGABRT)",
    "Program received signal SIGSEGV, Segmentation fault.",
    "!!!!!!! Segfault encountered !!!!!!!",
    "terminate called after throwing an instance of 'std::runtime_error'",
    "Traceback (most recent call last):",
    "error: subprocess-exited-with-error",
    "ninja: build stopped: subcommand failed.",
)


def why_too_broad(expression: str, class_id: str, knowledge: Knowledge) -> str | None:
    """Say which unrelated text a pattern matches, trying it on every other class's examples too."""
    for line in _LINES_OF_ANY_FAILURE:
        if matches(expression, line):
            return f"it matches {line!r}, which unrelated failures print"
    others = [
        other.id
        for other in knowledge.failures.values()
        if other.id != class_id
        if any(matches(expression, example.text) for example in other.examples.match)
    ]
    if len(others) > _MOST_OTHER_CLASSES:
        return f"it matches examples of {len(others)} other classes, such as {others[0]}"
    return None
