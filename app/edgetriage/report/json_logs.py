"""Reads logs that were saved as JSON, such as Android Studio's export, as a stream."""

import json
import re

from edgetriage.report.regex import regex

_STRING = rb'"(?:[^"\\\n]|\\.)*+"'
_HEADER = rb'"header":\s*(\{(?:[^{}]|\{[^{}]{0,200}\}){0,1000}+\})'
_MESSAGE = rb'"message":\s*(' + _STRING + rb")"
_LOGCAT_RECORD = regex(_HEADER + rb",\s*" + _MESSAGE + b"|" + _MESSAGE + rb",\s*" + _HEADER)
_LEVEL = regex(rb'"logLevel":\s*"([A-Z])')
_TAG = regex(rb'"tag":\s*"([^"\n]{0,100})"')
_ANY_STRING = regex(_STRING)
_NAME_OF_A_SECRET = regex(
    rb'(?i:authorization|cookie|pass(?:w(?:or)?d|phrase)?|pwd|secret|token|key)"\s*:[\s\[]*\Z'
)
# The command that printed it may have been copied too.
_START = regex(
    rb'(?:(?:\$|\w\S{0,200}[$#>]) .*\n)?(?:\s|//.*\n)*+(?:\{[\s\xc2\xa0]*"|\[[\s\xc2\xa0]*[{"])'
)
# A field that holds a message by its name, or any string that holds an error.
_MESSAGE_FIELD = regex(
    r""""(?i:@?m|msg|(?:event|error_?)?message|log|error|exception|stack_?(?:trace)?|traceback|stderr
        |text(?:payload)?)":\s*\[?\s*"[^"\n]*[ ]
      | (?i:error|exception):\ | Check\ failed | \\n[EF][\ /]""",
    re.VERBOSE,
)
_PASTED = regex(
    r"""^[ \t]*(?P<fence>`{3,}+|~{3,}+)[^`\n]*\n
        (?P<block>(?=\s*(?:\{\s*"|\[\s*[{"]))(?:(?![ \t]*(?P=fence)).*\n)*+)
      | ^(?P<line>\[?\{".*\}\]?,?[ \t]*$)""",
    re.VERBOSE | re.MULTILINE,
)
_PUNCTUATION_OR_FIELD = regex(r'[\s{}\[\],]*(?:$|"[^" ]*"(?::|,?$))')
# A crash report is read as a whole, and a prompt is no log.
_NO_LOG = regex(r'"(?:bug_type|role|prompt)"')


def is_json(head: bytes) -> bool:
    return _START.match(head) is not None


def as_log(piece: bytes) -> bytes:
    """The piece with logcat records as logcat lines, and each other message on lines of its own."""
    piece = piece.replace("\N{NO-BREAK SPACE}".encode(), b" ")
    parts, end = [], 0
    for record in _LOGCAT_RECORD.finditer(piece):
        parts.append(_ANY_STRING.sub(_message, piece[end : record.start()]))
        header, message = record[1] or record[4], record[2] or record[3]
        level, tag = _LEVEL.search(header), _TAG.search(header)
        prefix = b"\n%s/%s: " % (level[1], tag[1]) if level and tag else b"\n"
        parts += [prefix + line for line in _unquote(message).splitlines()]
        parts.append(b"\n")
        end = record.end()
    parts.append(_ANY_STRING.sub(_message, piece[end:]))
    return b"".join(parts)


def with_json_logs_as_text(post: str) -> str:
    """The post with each pasted JSON log as plain lines. Other JSON, such as settings, stays."""
    return _PASTED.sub(_pasted_as_log, post) if '":' in post else post


def _pasted_as_log(pasted: re.Match[str]) -> str:
    part = "block" if pasted["block"] else "line"
    text = pasted[part]
    if not text or not _MESSAGE_FIELD.search(text) or _NO_LOG.search(text):
        return pasted[0]
    lines = as_log(text.encode(errors="replace")).decode(errors="replace").split("\n")
    messages = [line for line in lines if not _PUNCTUATION_OR_FIELD.match(line)]
    # The lines below keep their numbers, unless the messages need more room than the JSON took.
    room = text.count("\n") - len(messages) + 1
    log = "\n".join(messages) + "\n" * max(room, text.endswith("\n"))
    return pasted.string[pasted.start() : pasted.start(part)] + log


def _message(string: re.Match[bytes]) -> bytes:
    """A secret stays beside its name, without which it would not be masked."""
    start = string.start()
    if b" " not in string[0] or _NAME_OF_A_SECRET.search(string.string, max(0, start - 40), start):
        return string[0]
    return b"\n" + _unquote(string[0]) + b"\n"


def _unquote(string: bytes) -> bytes:
    try:
        text: str = json.loads(string, strict=False)
    except ValueError:
        return string
    return text.replace("\r", "").encode(errors="replace")
