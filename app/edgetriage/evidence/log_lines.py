"""Splits a log line from its prefixes: logcat, Xcode, CI, and native loggers."""

import re

from edgetriage.evidence.values import LogLine

_DATE = r"(?:\d{4}-)?\d\d-\d\d[ T]+"
_TIME = r"\d\d:\d\d:\d\d(?:[.,]\d+)?"
_STAMP = rf"(?:{_DATE})?{_TIME}(?: ?[+-]\d{{4}})?"
_LEVEL = r"(?P<level>[VDIWEFA])"
_LEVEL_WORD = r"(?P<level>DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL|CRITICAL)"
_SOURCE = r"(?:\S*[/\\])?(?P<file>[\w.+-]+\.(?:cpp|cc|cu|c|hpp|h|mm|m|py)):(?P<line>\d{1,6})"
_PREFIXES = [
    re.compile(prefix)
    for prefix in (
        # GitHub Actions, with the job and step that `gh run view --log` adds.
        rf"(?:[^\t]{{1,200}}\t[^\t]{{1,200}}\t)?{_DATE}{_TIME}Z ?(?:##\[error\])?",
        # logcat -v threadtime
        rf"{_STAMP} +(?:\w+ +)?\d+ +\d+ {_LEVEL} (?P<tag>[^:]{{0,80}}?) *:(?: |$)",
        # logcat -v time, brief and tag; Eclipse; Android Studio before 2022
        rf"(?:{_STAMP}:? +)?(?:\d+-\d+/\S+ +)?{_LEVEL}/"
        r"(?!O\b)(?P<tag>[^:(]{1,80}?) *(?:\( *\d+\))?:(?: |$)",
        # Android Studio since 2022, whose columns can be hidden
        rf"(?:{_STAMP} +)?\d+-\d+ +(?P<tag>\S.{{0,40}}?) +(?:\S+ +)?{_LEVEL}(?:  |$)",
        rf"(?:{_STAMP} +)?(?P<tag>\S.{{0,30}}?) +(?:\w+\.[\w.:]+|pid-\d+) +{_LEVEL}(?:  |$)",
        rf"{_STAMP} +(?:(?P<tag>\S+) +)?{_LEVEL}  ",
        # Xcode's console
        rf"{_STAMP} +[^\[]{{1,60}}\[\d+:\w+\] (?:\[(?P<tag>[\w .]+)\] )?",
        # `E 00:00:00.1 library:file.cpp:12]`, glog and Python's logging
        rf"{_LEVEL} (?:{_TIME} )?(?P<tag>\w+):{_SOURCE}(?: \S+)?\] ?",
        rf"{_LEVEL}\d{{4}} [\d:.]+ +\d+ {_SOURCE}\] ?",
        rf"\[(?:{_LEVEL_WORD} {_STAMP} |(?P<tag>\w+):)?{_SOURCE}(?: \S+)?\] ?",
        rf"\[{_TIME}\] (?:{_SOURCE}: ?)?",
        rf"\[{_LEVEL_WORD}\]:? +\[(?P<tag>[\w ]+)\]: ?",
        rf"{_LEVEL_WORD}:(?P<tag>[\w.]+):",
        # pytest, torchrun, docker build, and a logcat with only its level column
        rf"{_LEVEL} {{2,}}|\[rank\d+\]: ?|#\d+ \d+\.\d+ |##\[error\]",
    )
]
_CLOCK = re.compile(r"\s*(?:\d{4}-)?(\d\d)-(\d\d)[ T]+(\d\d):(\d\d):(\d\d)")
_MOST_PREFIXES = 4
_LEVELS = {"A": "F", "C": "F"}


def split_prefix(line: str) -> LogLine:
    """The line's message and what its prefixes say. The innermost prefix counts."""
    message = line.strip()
    fields: dict[str, str] = {}
    for _ in range(_MOST_PREFIXES):
        prefix = next(filter(None, (form.match(message) for form in _PREFIXES)), None)
        if prefix is None:
            break
        fields.update({name: value for name, value in prefix.groupdict().items() if value})
        message = message[prefix.end() :].lstrip()
    level = fields.get("level", "")[:1]
    return LogLine(
        message,
        _LEVELS.get(level, level) or None,
        fields.get("tag"),
        fields.get("file"),
        int(fields["line"]) if "line" in fields else None,
    )


def wall_clock(line: str) -> int | None:
    """A dated line's time in seconds, good only for telling how far apart two lines are."""
    stamp = _CLOCK.match(line)
    if stamp is None:
        return None
    month, day, hour, minute, second = map(int, stamp.groups())
    return (((month * 31 + day) * 24 + hour) * 60 + minute) * 60 + second
