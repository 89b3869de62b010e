"""Splits a log line from its prefixes: those of logcat, Xcode and CI, and those of the packs."""

import re
from collections.abc import Sequence

from edgetriage.evidence.patterns import compiled, pattern_set, text_of
from edgetriage.evidence.values import LogLine
from edgetriage.evidence.vocabulary import LogPrefix
from edgetriage.report.regex import regex

EXCEPTION = regex(
    r"""(?:Caused\ by:\ |Exception\ in\ thread\ "[^"]*"\ |Unhandled\ Exception:\ )?
    (?P<error>(?:
        (?:[\w$]+\.)*[A-Z][\w$]*(?:Error|Exception) | Exception  # ValueError
      | (?:[A-Za-z_]\w*\.){2,}[A-Z]\w*(?=:\ )                    # torch._dynamo.exc.Unsupported
      | (?:[a-z_]\w*\.)+error(?:\.\w+)?(?=:\ )                   # struct.error
    )(?::.*|$))""",
    re.VERBOSE,
)

_DATE = r"(?:\d{4}-)?\d\d-\d\d[ T]+"
_TIME = r"\d\d:\d\d:\d\d(?:[.,]\d+)?"
_STAMP = rf"(?:{_DATE})?{_TIME}(?: ?[+-]\d{{4}})?"
_LEVEL = r"(?P<level>[VDIWEFA])"
_LEVEL_WORD = r"(?P<level>DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL|CRITICAL)"
_SOURCE = r"(?:\S*[/\\])?(?P<file>[\w.+-]+\.(?:cpp|cc|cu|c|hpp|h|mm|m|py)):(?P<file_line>\d{1,6})"
_PREFIXES = [
    regex(prefix)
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
        # glog and Python's logging
        rf"{_LEVEL}\d{{4}} [\d:.]+ +\d+ {_SOURCE}\] ?",
        rf"{_LEVEL_WORD}:(?P<tag>[\w.]+):",
        # pytest, torchrun, docker build, and a logcat with only its level column
        rf"{_LEVEL} {{2,}}|\[rank\d+\]: ?|#\d+ \d+\.\d+ |##\[error\]",
    )
]
_CLOCK = regex(r"\s*(?:\d{4}-)?(\d\d)-(\d\d)[ T]+(\d\d):(\d\d):(\d\d)")
_MOST_PREFIXES = 4
_FATAL_ALIASES = {"A": "F", "C": "F"}  # Android's assert and Python's critical


def split_prefix(line: str, prefixes: Sequence[LogPrefix] = ()) -> LogLine:
    """Split off the common prefixes and the given ones. Of nested prefixes the innermost counts."""
    message = line.strip()
    fields: dict[str, str] = {}
    for _ in range(_MOST_PREFIXES):
        if (prefix := _first_prefix(message, prefixes)) is None:
            break
        fields.update({name: value for name, value in prefix[0].items() if value})
        message = prefix[1].lstrip()
    level = fields.get("level", "")[:1].upper()
    return LogLine(
        message,
        _FATAL_ALIASES.get(level, level) or None,
        fields.get("tag"),
        fields.get("file"),
        int(fields["file_line"][:9]) if fields.get("file_line", "").isdecimal() else None,
    )


def _first_prefix(line: str, prefixes: Sequence[LogPrefix]) -> tuple[dict[str, str], str] | None:
    """Return what the line's outermost prefix captures, and the rest of the line."""
    data = line.encode(errors="replace")
    patterns = tuple(prefix.match for prefix in prefixes)
    starting = patterns and pattern_set(patterns, at_start=True).found_in(data)
    for prefix in prefixes if starting else ():
        if prefix.match == starting[0] and (found := compiled(prefix.match).match(data)):
            fields = {text_of(name): text_of(raw or b"") for name, raw in found.groupdict().items()}
            if fields.get("level", "") in prefix.error_levels:
                fields["level"] = "E"
            elif fields.get("level", "") in prefix.harmless_levels:
                fields["level"] = "W"
            return fields, text_of(data[found.end() :])
    common = next(filter(None, (form.match(line) for form in _PREFIXES)), None)
    return common and (common.groupdict(), line[common.end() :])


def wall_clock(line: str) -> int | None:
    """Return a dated line's time in seconds, which only serves to compare two lines."""
    stamp = _CLOCK.match(line)
    if stamp is None:
        return None
    month, day, hour, minute, second = map(int, stamp.groups())
    return (((month * 31 + day) * 24 + hour) * 60 + minute) * 60 + second
