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
    r"(?:Fatal )?(?P<signal>signal \d+ \(SIG\w+\))|Thread \d+: (?P<trap>EXC_\w+|signal SIG\w+)"
    r"|Exception Type: +(?P<kind>EXC_.*)|(?P<python>Fatal Python error: .*)"
    r"|(?:zsh: |.*: line \d+: +\d+ |\[\d+\] +\d+ )?(?P<fault>(?i:segmentation fault|bus error"
    r"|illegal (?:hardware )?instruction|floating point exception|aborted(?= +\(core)))"
)
_ABORT = re.compile(
    r"(?:Abort message: '|libc\+\+abi\S*: )?(?P<text>terminat(?:ing (?:with|due)|e called).*?)'?$"
    r"|Abort message: '(?P<message>.*?)'?$"
)
_WRAPPERS = re.compile(r"^(?:[\w.$]+(?:Error|Exception): (?=[\w.$]+(?:Error|Exception)\b))+")
_BUILD = re.compile(
    r"(?:.*?: )?(?:(?:fatal |Fatal )?error(?: [A-Z]+\d+)? ?: |undefined (?:reference to|symbol))"
    r"|ERROR: |e: |ld: (?!warning)|Undefined symbol"
)
_BUILD_PLACE = re.compile(
    r"^\S.*?(?::\d+|\(\d+(?:,\d+)?\)|:\(\S+\)) ?: (?=(?:fatal )?error|undefined)"
)
_CONTINUES = re.compile(r"CMake Error.*:$|Undefined symbols for .*:$|\* What went wrong:$")
_SUMMARY = re.compile(
    r"error: (?:subprocess-exited|command '|linker command failed)|ERROR: Failed building"
    r"|ld: symbol\(s\) not found|ld returned \d"
    r"|FATAL EXCEPTION|^Process: |^at \S+\(|^\.\.\. \d+ more"
    r"|^Tombstone written"
)
_FRAME = re.compile(
    r"#\d+ +pc +\w+ +(?:\S*[/!])?(?P<library>[^\s/!]+)"
    r"(?: +\(offset \w+\))?(?: +\((?!BuildId)(?P<symbol>[\w:~]+))?"
)
_ABORTING_FRAME = re.compile(r"libc(?:\+\+\w*)?\.so|libart\.so|abort|__cxa|terminate")
_VARIABLE = [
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
        text = _WRAPPERS.sub("", exception["error"])
        return "exception", f"{text} {_next_message(following, prefixes)}" if text.endswith(
            ":"
        ) else text
    if from_runtime:
        is_error = log.level in ("E", "F") or (log.level != "W" and sounds_like_an_error(message))
        return ("runtime", message) if is_error else None
    if _CONTINUES.match(message):
        return "build", f"{message} {_next_message(following, prefixes)}"
    if message.startswith(("CMake Error", "Check failed", "Error Domain=")) or (
        log.tag is None and _BUILD.match(message)
    ):
        return "build", _BUILD_PLACE.sub("", message)
    # A tombstone is logged at level F from its first line to its last.
    return ("log", message) if log.level in ("E", "F") and log.tag != "DEBUG" else None


def _next_message(following: str, prefixes: Sequence[LogPrefix]) -> str:
    messages = (split_prefix(line, prefixes).message for line in following.split("\n", 4)[:4])
    return next((message for message in messages if message.strip("`")), "")


def _crash_site(following: str) -> str:
    """Name the first frame outside the abort code, since unrelated crashes share a signal."""
    for frame in _FRAME.finditer(following):
        if not _ABORTING_FRAME.search(f"{frame['library']} {frame['symbol']}"):
            return f" in {frame['library']}" + (f" ({frame['symbol']})" if frame["symbol"] else "")
    return ""


def signature_of(message: str) -> tuple[str, str]:
    """Return the fingerprint and text of a message without addresses, paths, times and sizes."""
    text = message[: 4 * _LONGEST]
    for pattern, replacement in _VARIABLE:
        text = pattern.sub(replacement, text)
    text = text.strip(" .:`")[:_LONGEST]
    digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()
    return f"v{FINGERPRINT_VERSION}-{digest[:16]}", text
