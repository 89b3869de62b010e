"""Recognises a native crash, and names the place where it happened."""

import re
from collections.abc import Iterator

from edgetriage.evidence.errors.backtraces import CrashSite, backtrace_site, frame_function
from edgetriage.report.regex import regex

# What the scan looks for (RE2).
CRASH_LINES = (
    r"(?m)AndroidRuntime.*(?:Error|Exception)|Fatal[ ](?:signal|Python)|Abort[ ]message|^e:[ ]"
    r"|[Ss]egmentation[ ]fault|[Bb]us[ ]error|[Ii]llegal[ ](?:hardware[ ])?instruction"
    r"|DEBUG[ ]*:[ ]signal[ ]\d"
    r"|\(core[ ]dumped\)|(?:^|\d[ ])(?:Killed|Aborted|Abort[ ]trap|Trace/BPT)|zsh:[ ][kat]"
    r"|![ ].*Segfault|\*[ ]SIG[A-Z]+[ ]|stop[ ]reason[ ]=|Windows[ ]fatal"
)

_SHELL_REPORT = r"(?:zsh: |.*: line \d+: +\d+ |\[\d+\] +\d+ )"
_CRASH = regex(
    # Android, also where the start of logcat's prefix was cut off.
    r"(?:F (?:DEBUG|libc) *: +)?(?:Fatal )?(?P<signal>signal \d+ \(SIG\w+\))"
    r"|Thread \d+: (?P<trap>EXC_\w+|signal SIG\w+)|Exception Type: +(?P<apple>EXC_.*)"
    r"|(?P<python>(?:Fatal Python error|Windows fatal exception): .*)"
    rf"|{_SHELL_REPORT}?(?P<fault>(?i:segmentation fault|bus error"
    r"|illegal (?:hardware )?instruction|floating point exception|aborted(?= +\(core)))"
    # These words also start sentences, so nothing but the command may follow them.
    rf"|{_SHELL_REPORT}?(?P<end>Killed|Aborted|Abort trap|Trace/BPT trap)(?:: \d+)?(?:  |$)"
    r"|zsh: (?P<zsh>killed|abort|trace trap)\b"
)
# Reports that the native frames follow: a crash handler's banner, glog's, gdb's and lldb's.
_CRASH_WITH_BACKTRACE = regex(
    r"!{3,} .{0,60}\b(?P<banner>Segfault)\b.{0,60} !{3,}"
    r"|\*{3} (?P<glog>SIG[A-Z]+) .*received"
    r"|(?:Program|Thread .{1,60}) (?:received|terminated with) signal (?P<gdb>SIG(?!INT)[A-Z]+),"
    r"|\* thread #\d+.* stop reason = (?:signal )?(?P<lldb>SIG(?!STOP|INT)[A-Z]+|EXC_BAD_\w+)"
)
_ZSH_WORDS = {"killed": "Killed", "abort": "Aborted", "trace trap": "Trace/BPT trap"}
_TOMBSTONE_FRAME = regex(
    r"#\d+ +pc +\w+ +(?:\S*[/!])?(?P<library>[^\s/!]+)"
    r"(?: +\(offset \w+\))?(?: +\((?!BuildId)(?P<symbol>[\w:~]+))?"
)
_CRASHED_THREAD = regex(r"^Thread \d+ Crashed.*\n((?:\d+ .*\n?)+)", re.MULTILINE)
# "3   App   0x1028 app::run(int) + 12". A frame without symbols has a second address instead.
_APPLE_FRAME = regex(
    r"^\d+\s+(?P<library>\S+)\s+0x\w+ (?!0x)(?P<symbol>[-+]\[[^\]]+\]|[\w:~.]+)", re.MULTILINE
)
_ABORTING_FRAME = regex(r"libc(?:\+\+\w*)?\.so|libart\.so|abort|__cxa|terminate")
_APPLE_SYSTEM_FRAME = regex(r"^lib(?:system_|c\+\+|objc|dispatch)|pthread_kill|__assert_rtn")
# The end of a crash's text, as `crashes_in` writes it.
_SITE = regex(
    r" in (?P<library>\S+) \((?P<symbol>\S+)\)$| in \S+\.so$"
    r"| (?:in|at) (?P<function>[-+]\[.*\]|\S+?)(?:, called from \S+)?$"
)


def crashes_in(message: str, following: str) -> Iterator[tuple[str, range]]:
    """Yield the text of the crash that a line reports, if any, and the lines below that it needs.

    Unrelated crashes share a signal, so the text also names the first frame outside the code that
    aborts, where the following lines show one.
    """
    if crash := _CRASH_WITH_BACKTRACE.match(message):
        site = backtrace_site(following)
        yield (
            ("SIGSEGV" if crash["banner"] else crash[crash.lastgroup or 0]) + site.text,
            site.lines,
        )
        return
    if (crash := _CRASH.match(message)) is None:
        return
    name = crash[crash.lastgroup or 0]
    name = name.capitalize() if crash["fault"] else _ZSH_WORDS.get(name, name)
    site = _tombstone_site(following)
    yield name + site.text, site.lines
    if crash["apple"] and (site := _apple_site(following)).text:
        yield name + site.text, site.lines


def telling_part(crash: str) -> str:
    """Return what one line of the log shows of a crash's text: its function, or else its signal."""
    if (site := _SITE.search(crash)) is None:
        return crash
    return " ".join(filter(None, site.groups())) or crash[: site.start()]


def function_in(line: str) -> str:
    """Return the native function that a line of any backtrace names, or nothing."""
    frame = _TOMBSTONE_FRAME.search(line) or _APPLE_FRAME.match(line)
    return (frame["symbol"] or "") if frame else frame_function(line)


def _tombstone_site(following: str) -> CrashSite:
    for frame in _TOMBSTONE_FRAME.finditer(following):
        if not _ABORTING_FRAME.search(f"{frame['library']} {frame['symbol']}"):
            symbol = f" ({frame['symbol']})" if frame["symbol"] else ""
            return CrashSite(f" in {frame['library']}{symbol}", _lines_of(frame))
    return CrashSite()


def _apple_site(following: str) -> CrashSite:
    """Name the function alone: Apple's libraries are linked statically, under each app's name."""
    if (thread := _CRASHED_THREAD.search(following)) is None:
        return CrashSite()
    for frame in _APPLE_FRAME.finditer(thread[1]):
        text = f"{frame['library']} {frame['symbol']}"
        if not (_ABORTING_FRAME.search(text) or _APPLE_SYSTEM_FRAME.search(text)):
            return CrashSite(f" in {frame['symbol']}", _lines_of(thread))
    return CrashSite()


def _lines_of(found: re.Match[str]) -> range:
    first = found.string.count("\n", 0, found.start())
    return range(first, first + found[0].rstrip().count("\n") + 1)
