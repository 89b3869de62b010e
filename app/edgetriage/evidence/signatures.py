"""Recognises error lines, and gives each a signature that is the same in every report."""

import hashlib
import re
from collections.abc import Sequence

from edgetriage.evidence.log_lines import EXCEPTION, split_prefix
from edgetriage.evidence.prose.wording import sounds_like_an_error
from edgetriage.evidence.values import LogLine
from edgetriage.evidence.vocabulary import LogPrefix

# Raise this when a change gives old errors new fingerprints.
FINGERPRINT_VERSION = 1

# What the scan looks for (RE2). `error_in` then decides from the line's message.
ERROR_LINES = (
    r"(?m)(?:Error|Exception)(?::|$)|\w\.\w+\.[A-Z]\w*:[ ]"
    r"|\berror(?:\.\w+|[ ][A-Z]+\d+)?[ ]?:[ ]|ERROR"
    r"|CMake[ ]Error|undefined[ ](?:reference|symbol)|Undefined[ ]symbol|\bld:[ ]|Check[ ]failed"
    r"|Fatal[ ]signal|signal[ ]\d+[ ]\(SIG|Abort[ ]message|terminat(?:ing|e[ ]called)"
    r"|Segmentation[ ]fault|EXC_BAD_|What[ ]went[ ]wrong|Error[ ]Domain=|[ ]signal[ ]SIG"
)
FATAL_LINES = (
    r"(?m)AndroidRuntime.*(?:Error|Exception)|Fatal[ ](?:signal|Python)|Abort[ ]message|^e:[ ]"
    r"|[Ss]egmentation[ ]fault|[Bb]us[ ]error|[Ii]llegal[ ](?:hardware[ ])?instruction"
    r"|\(core[ ]dumped\)"
)
LOGCAT_ERROR_LINES = (
    r"(?m)(?:^|[ ])[EFA]/\S|\d[ ][EF][ ]\S|[ ][EA][ ][ ]\S|^[EF][ ]\S+:|^[EF]\d{4}[ ]"
)

_CRASH = re.compile(
    r"(?:Fatal )?(?P<signal>signal \d+ \(SIG\w+\))"  # Android
    r"|Thread \d+: (?P<trap>EXC_\w+|signal SIG\w+)|Exception Type: +(?P<kind>EXC_.*)"  # Apple
    r"|(?P<python>Fatal Python error: .*)"
    r"|(?:zsh: |.*: line \d+: +\d+ |\[\d+\] +\d+ )?"  # a shell's report of its child's end
    r"(?P<fault>(?i:segmentation fault|bus error"
    r"|illegal (?:hardware )?instruction|floating point exception|aborted(?= +\(core)))"
)
# An uncaught C++ exception, or the message that Android saves from an abort.
_ABORT = re.compile(
    r"(?:Abort message: '|libc\+\+abi\S*: )?(?P<text>terminat(?:ing (?:with|due)|e called).*?)'?$"
    r"|Abort message: '(?P<message>.*?)'?$"
)
# Java repeats the cause in the message of the exception that wraps it.
_WRAPPING_EXCEPTIONS = re.compile(
    r"^(?:[\w.$]+(?:Error|Exception): (?=[\w.$]+(?:Error|Exception)\b))+"
)
_BUILD_ERROR = re.compile(
    r"(?:.*?: )?(?:(?:fatal |Fatal )?error(?: [A-Z]+\d+)? ?: |undefined (?:reference to|symbol))"
    r"|ERROR: |e: |ld: (?!warning)|Undefined symbol"
)
_FILE_POSITION = re.compile(
    r"^\S.*?(?::\d+|\(\d+(?:,\d+)?\)|:\(\S+\)) ?: (?=(?:fatal )?error|undefined)"
)
_HEADING_OF_NEXT_LINE = re.compile(
    r"CMake Error.*:$|Undefined symbols for .*:$|\* What went wrong:$"
)
# Lines that only repeat that something failed, or continue a stack trace.
_SUMMARY = re.compile(
    r"error: (?:subprocess-exited|command '|linker command failed)|ERROR: Failed building"
    r"|ld: symbol\(s\) not found|ld returned \d"
    r"|FATAL EXCEPTION|^Process: |^at \S+\(|^\.\.\. \d+ more"
    r"|^Tombstone written"
)
_TOMBSTONE_FRAME = re.compile(
    r"#\d+ +pc +\w+ +(?:\S*[/!])?(?P<library>[^\s/!]+)"
    r"(?: +\(offset \w+\))?(?: +\((?!BuildId)(?P<symbol>[\w:~]+))?"
)
_ABORTING_FRAME = re.compile(r"libc(?:\+\+\w*)?\.so|libart\.so|abort|__cxa|terminate")
# What differs between two runs with the same error. These define the fingerprints.
_VARYING_PARTS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\w+://\S+", "<url>"),
        (r"(?<![\w>])(?:[A-Za-z]:[\\/]|~?/|\.{1,2}/)[^\s'\"`,:;()\[\]]+", "<path>"),
        (r"(?<![\w<])[\w.-]+(?:[\\/][\w.-]+)+\.\w{1,5}\b|\b[\w.-]+\.pt[edh]?\b", "<path>"),
        (r"(?:\d{4}-\d\d-\d\d[ T])?\d\d:\d\d:\d\d(?:\.\d+)?", "<time>"),
        (r"0x:", "0x"),
        (r"\b0x[0-9a-fA-F]{5,}\b|(?<=@)[0-9a-f]{5,}\b|\b(?=[a-f]*\d)[0-9a-f]{12,}\b", "<address>"),
        # A number after one of these words is a status code, and is kept.
        (
            r"(?<![\w.])(?<!\b[Ee]rror )(?<!\b[Ee]rror: )(?<!code )(?<!code: )(?<!ode=)(?<!status )"
            r"(?<!signal )(?<!Errno )(?<!code=-)(?!0x)\d+(?:\.\d+)*(?:[KMG]?B|[kmn]?s)?\b",
            "<n>",
        ),
        (r"(?<=_default)_\d+|-(?=<n>)", ""),
        (r"<n>(?:, ?<n>)+,?", "<n>"),
        (r"\s+", " "),
    )
]
_LONGEST = 240


def error_in(
    log: LogLine, following: str, from_runtime: bool, prefixes: Sequence[LogPrefix]
) -> tuple[str, str] | None:
    """Return the kind and the text of the error that a line reports, if any."""
    message = log.message.strip("`")
    if not message or _SUMMARY.search(message):
        return None
    if crash := _CRASH.match(message):
        name = crash[crash.lastgroup or 0]
        return "crash", (name.capitalize() if crash["fault"] else name) + _crash_site(following)
    if abort := _ABORT.match(message):
        text = abort["text"] or abort["message"] or message
        what = _next_message(following, prefixes)
        return "crash", f"{text}' {what}" if what.startswith("what():") else text
    if exception := EXCEPTION.match(message):
        text = _WRAPPING_EXCEPTIONS.sub("", exception["error"])
        return "exception", f"{text} {_next_message(following, prefixes)}" if text.endswith(
            ":"
        ) else text
    if from_runtime:
        is_error = log.level in ("E", "F") or (log.level != "W" and sounds_like_an_error(message))
        return ("runtime", message) if is_error else None
    if _HEADING_OF_NEXT_LINE.match(message):
        return "build", f"{message} {_next_message(following, prefixes)}"
    if message.startswith(("CMake Error", "Check failed", "Error Domain=")) or (
        log.tag is None and _BUILD_ERROR.match(message)
    ):
        return "build", _FILE_POSITION.sub("", message)
    # A tombstone is logged at level F from its first line to its last.
    return ("log", message) if log.level in ("E", "F") and log.tag != "DEBUG" else None


def _next_message(following: str, prefixes: Sequence[LogPrefix]) -> str:
    messages = (split_prefix(line, prefixes).message for line in following.split("\n", 4)[:4])
    return next((message for message in messages if message.strip("`")), "")


def _crash_site(following: str) -> str:
    """Name the first frame outside the abort code, since unrelated crashes share a signal."""
    for frame in _TOMBSTONE_FRAME.finditer(following):
        if not _ABORTING_FRAME.search(f"{frame['library']} {frame['symbol']}"):
            return f" in {frame['library']}" + (f" ({frame['symbol']})" if frame["symbol"] else "")
    return ""


def signature_of(message: str) -> tuple[str, str]:
    """Return the fingerprint and text of a message without addresses, paths, times and sizes."""
    text = message[: 4 * _LONGEST]
    for pattern, replacement in _VARYING_PARTS:
        text = pattern.sub(replacement, text)
    text = text.strip(" .:`")[:_LONGEST]
    digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()
    return f"v{FINGERPRINT_VERSION}-{digest[:16]}", text
