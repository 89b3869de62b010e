"""Reads logs that were saved as JSON, such as Android Studio's export, as a stream."""

import json
import re

_STRING = rb'"(?:[^"\\\n]|\\.)*+"'
_LOGCAT_RECORD = re.compile(
    rb'"logLevel":\s*"(?P<level>[A-Z])\w*".{0,400}?"tag":\s*"(?P<tag>[^"\n]{0,100})"'
    rb'.{0,400}?"message":\s*(?P<message>' + _STRING + rb")",
    re.DOTALL,
)
_ANY_STRING = re.compile(_STRING)
_START = re.compile(rb'\s*(?:\{\s*"|\[\s*[{"])')


def is_json(head: bytes) -> bool:
    return _START.match(head) is not None


def as_log(piece: bytes) -> bytes:
    """The piece with logcat records as logcat lines, and each other message on lines of its own."""
    parts, end = [], 0
    for record in _LOGCAT_RECORD.finditer(piece):
        parts.append(_ANY_STRING.sub(_message, piece[end : record.start()]))
        prefix = b"\n%s/%s: " % (record["level"], record["tag"])
        parts += [prefix + line for line in _unquote(record["message"]).splitlines()]
        parts.append(b"\n")
        end = record.end()
    parts.append(_ANY_STRING.sub(_message, piece[end:]))
    return b"".join(parts)


def _message(string: re.Match[bytes]) -> bytes:
    return b"\n" + _unquote(string[0]) + b"\n" if b" " in string[0] else string[0]


def _unquote(string: bytes) -> bytes:
    try:
        text: str = json.loads(string, strict=False)
    except ValueError:
        return string
    return text.replace("\r", "").encode(errors="replace")
