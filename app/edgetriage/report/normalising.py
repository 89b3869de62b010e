"""Undoes what terminals, editors and Markdown do to a log. Line numbers are kept.

Each step first looks for one byte, which costs next to nothing in a log that does not need it.
"""

import html
import re

from edgetriage.report.chunks import CHUNK_BYTES
from edgetriage.report.regex import occurs, regex
from edgetriage.report.translations import in_english

# By far the commonest code, which is found faster by itself.
_COLOUR = regex(rb"\x1b\[[0-9;]*+m")
_ANSI = regex(
    rb"""\x1b(?: \[[0-9;?]*+[ -/]*+[@-~]                   # colours and cursor moves
               | \][^\x07\x1b\n]{0,500}(?:\x07|\x1b\\)    # window titles and links
               | \(B )?""",
    re.VERBOSE,
)
# The same codes after a paste that lost or replaced the escape character.
_PASTED_ANSI = regex(r"(?:\ufffd|\u241b|\^\[|\\x1b|\\033|\\u001b)?\[\d{1,2}(?:;\d{1,3}){0,5}m")
_LOOKALIKES = {
    **dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000\u0085\u2028\u2029", " "),
    **dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad", ""),
    **dict.fromkeys("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069", ""),
    **dict.fromkeys("\u2018\u2019\u201a", "'"),
    **dict.fromkeys("\u201c\u201d\u201e", '"'),
    **dict.fromkeys("\u2010\u2011\u2013\u2212", "-"),
    "\uff1a": ":",
    "\uff0c": ",",
    "\uff08": "(",
    "\uff09": ")",
}
_LOOKALIKE = regex(f"[{''.join(_LOOKALIKES)}]")
_ENTITY = regex(rb"&(?:amp;)?(?:[a-z]{2,6}|#\d{2,6}|#[xX][0-9a-fA-F]{2,5});")
_QUOTE_MARKS = regex(rb"\n {0,3}(?:> ?)++")
_BOLD = regex(rb"\*\*(?<![\w*]\*\*)((?:[^*]|\*(?!\*)){1,2000}+)\*\*(?![\w*])")
_ESCAPE = regex(rb"""\\([][_*()<>#|~`{}!+:='"-])""")
_ESCAPED_TO_LINE_END = regex(rb"""\\[][_*()<>#|~`{}!+:='"-].*""")
_WINDOWS_PATH = regex(rb"[\w:.]\\[A-Za-z]")
_TAG = regex(r"</?(?:b|strong|em|i|code|pre|tt|br ?/?|p|details|summary|blockquote)>")
_ITALIC_LINE = regex(r"^( *)[_*](?=[A-Z\[])(.*[^_*\s])[_*] *$", re.MULTILINE)
_BLOCK = regex(r"(?:^(?!```).+\n)+", re.MULTILINE)
# What follows the cut must not be the start of a log line.
_CUT_WORD = regex(r"\w(?!\d\d[-:]|\d{4}-|at |\w+: )[a-z0-9_]")
# One line may be as wide as a terminal by chance, so what follows it must not stand by itself.
_STARTS_A_MESSAGE = regex(r"[a-z][\w+-]*(?::|(?: [\w'-]+){3})")
_NARROWEST_TERMINAL, _USUAL_TERMINAL = 72, 80


def normalise_log(data: bytes) -> bytes:
    """Plain text from whole lines of a file's UTF-8."""
    data = _without_codes(data)
    # A long log was saved by a program, and not copied from a terminal.
    if len(data) < CHUNK_BYTES // 2:
        return _BLOCK.sub(_unwrap, data.decode(errors="replace")).encode()
    return data


def normalise_post(text: str) -> str:
    """As for a log, and also what Markdown and a browser do to pasted text."""
    data = _without_codes(text.encode(errors="replace"))
    data = _BOLD.sub(rb"\1", _ESCAPED_TO_LINE_END.sub(_unescape_markdown, data))
    text = _QUOTE_MARKS.sub(b"\n", b"\n" + data)[1:].decode(errors="replace")
    text = _TAG.sub("", _PASTED_ANSI.sub("", text))
    return _BLOCK.sub(_unwrap, _ITALIC_LINE.sub(r"\1\2", text))


def _without_codes(data: bytes) -> bytes:
    if b"\x1b" in data:
        data = b"".join(_COLOUR.split(data))
    if b"\x1b" in data:
        data = _ANSI.sub(b"", data)
    if b"\0" in data:
        data = data.replace(b"\0", b"")
    if b"&" in data and occurs(_ENTITY.pattern, data):
        data = _ENTITY.sub(_unescape_entity, data)
    if not data.isascii():
        text = data.decode(errors="replace")
        data = in_english(_LOOKALIKE.sub(lambda found: _LOOKALIKES[found[0]], text)).encode()
    return data


def _unwrap(block: re.Match[str]) -> str:
    """Mends words that a terminal cut at its edge, which shows as different lines of one width."""
    lines = block[0].split("\n")
    width = max(map(len, lines))
    is_certain = len({line for line in lines if len(line) == width}) > 1
    if width < _NARROWEST_TERMINAL or not (is_certain or width == _USUAL_TERMINAL):
        return block[0]
    for number in range(len(lines) - 2, -1, -1):
        line, below = lines[number], lines[number + 1]
        is_cut = len(line) == width and _CUT_WORD.match(line[-1] + below[:12])
        if is_cut and (is_certain or not _STARTS_A_MESSAGE.match(below)):
            lines[number : number + 2] = line + below, ""
    return "\n".join(lines)


def _unescape_entity(entity: re.Match[bytes]) -> bytes:
    text = html.unescape(html.unescape(entity[0].decode()))
    return text.replace("\n", " ").replace("\r", " ").encode(errors="replace")


def _unescape_markdown(rest_of_line: re.Match[bytes]) -> bytes:
    start = rest_of_line.start()
    before = rest_of_line.string[max(0, start - 200) : start].rpartition(b" ")[2]
    if _WINDOWS_PATH.search(before.rpartition(b"\n")[2]):
        return rest_of_line[0]
    return _ESCAPE.sub(rb"\1", rest_of_line[0])
