"""Recognises a native crash, and names the place where it happened."""

import re
from collections.abc import Iterator

# What the scan looks for (RE2).
CRASH_LINES = (
    r"(?m)AndroidRuntime.*(?:Error|Exception)|Fatal[ ](?:signal|Python)|Abort[ ]message|^e:[ ]"
    r"|[Ss]egmentation[ ]fault|[Bb]us[ ]error|[Ii]llegal[ ](?:hardware[ ])?instruction"
    r"|DEBUG[ ]*:[ ]signal[ ]\d"
    r"|\(core[ ]dumped\)|(?:^|\d[ ])(?:Killed|Aborted|Abort[ ]trap|Trace/BPT)|zsh:[ ][kat]"
)

_SHELL_REPORT = r"(?:zsh: |.*: line \d+: +\d+ |\[\d+\] +\d+ )"
_CRASH = re.compile(
    # Android, also where the start of logcat's prefix was cut off.
    r"(?:F (?:DEBUG|libc) *: +)?(?:Fatal )?(?P<signal>signal \d+ \(SIG\w+\))"
    r"|Thread \d+: (?P<trap>EXC_\w+|signal SIG\w+)|Exception Type: +(?P<apple>EXC_.*)"
    r"|(?P<python>Fatal Python error: .*)"
    rf"|{_SHELL_REPORT}?(?P<fault>(?i:segmentation fault|bus error"
    r"|illegal (?:hardware )?instruction|floating point exception|aborted(?= +\(core)))"
    # These words also start sentences, so nothing but the command may follow them.
    rf"|{_SHELL_REPORT}?(?P<end>Killed|Aborted|Abort trap|Trace/BPT trap)(?:: \d+)?(?:  |$)"
    r"|zsh: (?P<zsh>killed|abort|trace trap)\b"
)
_ZSH_WORDS = {"killed": "Killed", "abort": "Aborted", "trace trap": "Trace/BPT trap"}
_TOMBSTONE_FRAME = re.compile(
    r"#\d+ +pc +\w+ +(?:\S*[/!])?(?P<library>[^\s/!]+)"
    r"(?: +\(offset \w+\))?(?: +\((?!BuildId)(?P<symbol>[\w:~]+))?"
)
_CRASHED_THREAD = re.compile(r"^Thread \d+ Crashed.*\n((?:\d+ .*\n?)+)", re.MULTILINE)
# "3   App   0x1028 app::run(int) + 12". A frame without symbols has a second address instead.
_APPLE_FRAME = re.compile(
    r"^\d+\s+(?P<library>\S+)\s+0x\w+ (?!0x)(?P<symbol>[-+]\[[^\]]+\]|[\w:~.]+)", re.MULTILINE
)
_ABORTING_FRAME = re.compile(r"libc(?:\+\+\w*)?\.so|libart\.so|abort|__cxa|terminate")
_APPLE_SYSTEM_FRAME = re.compile(r"^lib(?:system_|c\+\+|objc|dispatch)|pthread_kill|__assert_rtn")


def crashes_in(message: str, following: str) -> Iterator[str]:
    """Yield the text of the crash that a line reports, if any.

    Unrelated crashes share a signal, so the text also names the first frame outside the code that
    aborts, where the following lines show one.
    """
    if (crash := _CRASH.match(message)) is None:
        return
    name = crash[crash.lastgroup or 0]
    name = name.capitalize() if crash["fault"] else _ZSH_WORDS.get(name, name)
    yield name + _tombstone_site(following)
    if crash["apple"] and (site := _apple_site(following)):
        yield f"{name} in {site}"


def _tombstone_site(following: str) -> str:
    for frame in _TOMBSTONE_FRAME.finditer(following):
        if not _ABORTING_FRAME.search(f"{frame['library']} {frame['symbol']}"):
            return f" in {frame['library']}" + (f" ({frame['symbol']})" if frame["symbol"] else "")
    return ""


def _apple_site(following: str) -> str:
    """Name the function alone: Apple's libraries are linked statically, under each app's name."""
    thread = _CRASHED_THREAD.search(following)
    for frame in _APPLE_FRAME.finditer(thread[1] if thread else ""):
        text = f"{frame['library']} {frame['symbol']}"
        if not (_ABORTING_FRAME.search(text) or _APPLE_SYSTEM_FRAME.search(text)):
            return frame["symbol"]
    return ""
