"""Recognises an error by the form in which a language, a logger or a build tool prints it.

An error's text decides its fingerprint, so a line keeps the text that it has always had. A cause
that stands below a line is an error of its own.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from edgetriage.evidence.errors.crashes import crashes_in
from edgetriage.evidence.errors.measurements import is_measurement
from edgetriage.evidence.log_lines import EXCEPTION, split_prefix
from edgetriage.evidence.patterns import any_of, compiled, matches, text_of
from edgetriage.evidence.prose.wording import reads_like_an_error, sounds_like_an_error
from edgetriage.evidence.values import ErrorKind, LogLine
from edgetriage.evidence.vocabulary import LogPrefix, Vocabulary
from edgetriage.report.regex import regex


class FoundError(NamedTuple):
    kind: ErrorKind
    text: str
    lines_below: int = 0
    frame_lines: range = range(0)
    """Those of the following lines, counted from 0, from which the text names a frame."""


class _Form(NamedTuple):
    """How a tool starts an error. Both are patterns as in a pack; the text starts after `lead`."""

    kind: ErrorKind
    start: str
    lead: str = ""


_ANY_WORDS = r"(?:.*[ ])?"
_ANY_PREFIX = r"(?:.*:[ ])?"
_LINKER = r"(?:\S*[/\\-])?ld(?:\.\w+)?:"
_GRADLE_MARKS = r"[>* ]*(?:\d+ )?"
_ABORT_MARKS = r"[* ]*(?:Message from debugger: )?"
_SCRIPT_MARKS = (
    r"(?:ERROR +|Uncaught (?:\(in promise[^)]*\) )?"  # React Native and browsers
    r"|flutter: |.*Unhandled Exception: |\S+\.dart:\d+:\d+: )?\[?"  # Flutter and Dart's compiler
)
_FORMS = (
    # GNU ld, and Apple's
    _Form("build", r"multiple definition of|relocation truncated to fit", _ANY_WORDS),
    _Form(
        "build", r"section \S+ will not fit|region \S+ overflowed|duplicate symbol '", _ANY_WORDS
    ),
    _Form("build", rf"{_LINKER}[ ](?:cannot|can't|unrecognized|unknown|final link)"),
    _Form("build", rf"{_LINKER}[ ]\S+: (?:file|error adding|relocation)"),
    # Its "cannot" in other languages, some of which put it last.
    _Form("build", rf"{_LINKER} ?(?:无法|無法|不能|невозможно|[^:]*(?:ません|없습니다))"),
    # make and ninja
    _Form("build", r"make(?:\[\d+\])?: \*\*\* [^W]", r"g?|mingw32-"),
    _Form("build", r"\*\*\* .*\. Stop\.", r"\S+:\d+: "),
    _Form("build", r"ninja: build stopped|FAILED:[ ]\S"),
    # Gradle and Android's build
    _Form("build", r"Execution failed for task|FAILURE: Build|BUILD FAILED", _GRADLE_MARKS),
    _Form("build", r"Could not (?:determine the dependencies|resolve all)", _GRADLE_MARKS),
    _Form("build", r"Could not (?:(?:find|resolve) [\w.-]+:[\w.-]+:|get unknown)", _GRADLE_MARKS),
    _Form("build", r"Duplicate class \S+ found|files found with path", _GRADLE_MARKS),
    _Form("build", r"Manifest merger failed", _GRADLE_MARKS),
    # Xcode, SwiftPM, CocoaPods and xcpretty
    _Form("build", r"Command \w+ failed with a nonzero|No such module '|Missing package product"),
    _Form("build", r"Multiple commands produce|(?:Library|Framework) '\S+' not found"),
    _Form("build", r"checksum of downloaded artifact|❌[ ]+\S+:\d+"),
    _Form("build", r"\[!\] (?:CocoaPods could not|Unable to|Invalid|No podspec)"),
    # uv and pip; npm, cargo, git and plain loggers
    _Form("build", "\N{MULTIPLICATION SIGN}[ ][A-Za-z]"),
    _Form("build", r"npm (?:ERR!|error) \w|error\[E\d+\]:|fatal:[ ]\w"),
    _Form("build", r"\[(?:ERROR|FATAL|error)\]:? \w"),
    # The shell and the dynamic loaders
    _Form("build", r"[\w.+-]+: command not found|command not found: ", _ANY_PREFIX),
    _Form("crash", r"error while loading shared libraries|symbol lookup error", _ANY_PREFIX),
    _Form("crash", r"CANNOT LINK EXECUTABLE|version `[\w.]+' not found", _ANY_PREFIX),
    _Form("crash", r"Library not loaded:|Symbol not found:", r"(?:dyld\S*: )?"),
    # Assertions, the allocator, sanitizers, Objective-C, LLVM and Rust
    _Form("crash", r"failed assertion [`']|Assertion (?:[`'].*' failed|failed:)", _ANY_WORDS),
    _Form("crash", r"double free or corruption|corrupted (?:size|double-linked)"),
    _Form("crash", r"(?:free|malloc|realloc|munmap_chunk)\(\): \w|stack smashing", _ABORT_MARKS),
    _Form("crash", r"\w+Sanitizer: [\w-]+", r"==\d+== ?ERROR: "),
    _Form("crash", r"Terminating app due to|Terminated due to (?:memory|signal)", _ABORT_MARKS),
    _Form("crash", r"LLVM ERROR:|thread '[^']*' panicked at"),
    # JavaScript and Dart
    _Form("exception", r"Error:[ ]\S|Invariant Violation:|Null check operator used", _SCRIPT_MARKS),
    _Form(
        "exception", r"(?:Invalid argument\(s\)|Bad state|Unsupported operation):", _SCRIPT_MARKS
    ),
    _Form("exception", r"[A-Z]\w+Exception[ ]?\((?:\w+, |[A-Z]\w+ [a-z])", _SCRIPT_MARKS),
)

# What the scan looks for (RE2). `errors_in` then decides from the line's message.
ERROR_LINES = (
    r"(?m)(?:Error|Exception)(?::|$)|\w\.\w+\.[A-Z]\w*:[ ]"
    r"|\berror(?:\.\w+|[ ][A-Z]+\d+)?[ ]?:[ ]|ERROR"
    r"|CMake[ ]Error|undefined[ ](?:reference|symbol)|Undefined[ ]symbol|\bld:[ ]|Check[ ]failed"
    r"|Fatal[ ]signal|signal[ ]\d+[ ]\(SIG|Abort[ ]message|terminat(?:ing|e[ ]called)"
    r"|Segmentation[ ]fault|EXC_BAD_|Type:[ ]+EXC_|What[ ]went[ ]wrong|Error[ ]Domain="
    r"|[ ]signal[ ]SIG"
)
TOOL_ERROR_LINES = any_of(form.start for form in _FORMS)
LOGCAT_ERROR_LINES = (
    r"(?m)(?:^|[ ])[EFA]/\S|\d[ ][EF][ ]\S|[ ][EA][ ][ ]\S|^[EF][ ]\S+:|^[EF]\d{4}[ ]"
)

# An uncaught C++ exception, or the message that Android saves from an abort.
_ABORT = regex(
    r"(?:Abort message: '|libc\+\+abi\S*: )?(?P<text>terminat(?:ing (?:with|due)|e called).*?)'?$"
    r"|Abort message: '(?P<message>.*?)'?$"
)
# Java repeats the cause in the message of the exception that wraps it.
_WRAPPING_EXCEPTIONS = regex(r"^(?:[\w.$]+(?:Error|Exception): (?=[\w.$]+(?:Error|Exception)\b))+")
# An exception with its message, behind words or a prefix of no known form.
_EXCEPTION_INSIDE = regex(
    r"(?<![\w.$])(?<!except )(?:[\w$]{1,60}\.){0,8}[A-Z][\w$]{0,60}(?:Error|Exception): +\S+ ?.*"
)
_COMPILER_ERROR = regex(
    r"(?:.*?: )?(?:(?:fatal |Fatal )?error(?: [A-Z]+\d+)? ?: |undefined (?:reference to|symbol))"
    r"|ERROR: |e: |ld: (?!warning)|Undefined symbol"
)
_FILE_POSITION = regex(
    r"^\S.*?(?::\d+|\(\d+(?:,\d+)?\)|:\(\S+\)) ?: (?=(?:fatal )?error|undefined)"
)
_HEADING_OF_NEXT_LINE = regex(r"CMake Error.*:$|Undefined symbols for .*:$|\* What went wrong:$")
PART_OF_A_TRACE = regex(
    r"FATAL EXCEPTION|^Process: |^at \S+\(|^\.\.\. \d+ more|^Tombstone written"
    r"|#\d+ +pc +[0-9a-f]{8}"
)
# Headings under which Gradle, Xcode and uv print a chain of causes, the root last.
_HEADING_OF_CAUSES = regex(r"\* What went wrong:$|xcodebuild: error: .*:$|× ")  # noqa: RUF001
_END_OF_CAUSES = regex(r"$|```|\* Try|Required by|Searched in|h(?:int|elp):|\[std|\[\d+ lines")
_UV_ARROW = regex(r"[├╰]─▶ +")
# Loggers through which an app's own uncaught errors pass.
_APP_TAGS = (None, "AndroidRuntime", "flutter", "ReactNativeJS")
_MOST_LINES_BELOW = 12


class _LinesBelow(NamedTuple):
    text: str
    prefixes: Sequence[LogPrefix]

    def messages(self, most: int = _MOST_LINES_BELOW) -> Iterator[str]:
        lines = self.text.split("\n", most)[:most]
        return (split_prefix(line, self.prefixes).message for line in lines)

    def first(self) -> str:
        return next((message for message in self.messages(4) if message.strip("`")), "")


def errors_in(
    line: str, log: LogLine, following: str, vocabulary: Vocabulary
) -> Iterator[FoundError]:
    """Yield the error that a line reports, if any. `log` is the line split from its prefix."""
    message = log.message.strip("`")
    if not message or PART_OF_A_TRACE.search(message):
        return
    if crashes := list(crashes_in(message, following)):
        yield from (FoundError("crash", text, frame_lines=lines) for text, lines in crashes)
        return
    if log.level not in ("E", "F") and is_measurement(message):
        return
    below = _LinesBelow(following, vocabulary.log_prefixes)
    is_own = log.tag in _APP_TAGS or matches(vocabulary.mentions, line + following[:500])
    if error := _native_or_exception(message, below):
        # Android's libraries log many exceptions that they have caught.
        yield error if is_own or error.kind == "crash" else FoundError("log", error.text)
    elif matches(vocabulary.runtime_lines, line):
        if log.level in ("E", "F") or (log.level != "W" and sounds_like_an_error(message)):
            yield FoundError("runtime", message)
    elif error := _build_error(message, log, below) or _other_error(log, is_own, vocabulary):
        yield error
    if _HEADING_OF_CAUSES.match(message) and (cause := _root_cause(below)):
        yield cause


def _native_or_exception(message: str, below: _LinesBelow) -> FoundError | None:
    if abort := _ABORT.match(message):
        text, what = abort["text"] or abort["message"] or message, below.first()
        return FoundError("crash", f"{text}' {what}" if what.startswith("what():") else text)
    if exception := EXCEPTION.match(message):
        text = _WRAPPING_EXCEPTIONS.sub("", exception["error"])
        return FoundError("exception", f"{text} {below.first()}" if text[-1] == ":" else text)
    return None


def _build_error(message: str, log: LogLine, below: _LinesBelow) -> FoundError | None:
    if _HEADING_OF_NEXT_LINE.match(message):
        return FoundError("build", f"{message} {below.first()}")
    if message.startswith(("CMake Error", "Check failed", "Error Domain=")) or (
        log.tag is None and _COMPILER_ERROR.match(message)
    ):
        return FoundError("build", _FILE_POSITION.sub("", message))
    return None


def _other_error(log: LogLine, is_own: bool, vocabulary: Vocabulary) -> FoundError | None:
    message = log.message.strip("`")
    error = _tool_error(message, vocabulary) if is_own and log.level != "W" else None
    if log.level not in ("E", "F"):
        return error
    # A tombstone is logged at level F from its first line to its last.
    if log.tag == "DEBUG":
        return None
    return FoundError(error.kind if error and log.tag else "log", message)


def _tool_error(message: str, vocabulary: Vocabulary) -> FoundError | None:
    """Try the packs' own forms, the table of forms, and last an exception inside the line."""
    data = message.encode(errors="replace")
    if found := compiled(vocabulary.error_lines).search(data):
        return FoundError("runtime", text_of(data[found.start() :]))
    if compiled(TOOL_ERROR_LINES).search(data):
        for form in _FORMS:
            if found := compiled(f"(?:{form.lead})({form.start})").match(data):
                return FoundError(
                    form.kind, _without_stray_bracket(text_of(data[found.start(1) :]))
                )
    if inside := _EXCEPTION_INSIDE.search(message):
        text = _WRAPPING_EXCEPTIONS.sub("", inside[0].partition("`")[0])
        return FoundError("exception", _without_stray_bracket(text))
    return None


def _without_stray_bracket(text: str) -> str:
    """Drop the end of the brackets that React Native puts around an error."""
    return text[:-1] if text.endswith("]") and text.count("]") > text.count("[") else text


def _root_cause(below: _LinesBelow) -> FoundError | None:
    """Return the last of a chain of causes. uv wraps a cause at the terminal's width."""
    lines = list(takewhile(lambda text: not _END_OF_CAUSES.match(text), below.messages()))
    arrows = [number for number, text in enumerate(lines) if _UV_ARROW.match(text)]
    if arrows:
        return FoundError("build", _UV_ARROW.sub("", " ".join(lines[arrows[-1] :])), arrows[-1] + 1)
    for number, text in reversed(list(enumerate(lines, start=1))):
        if text.startswith("> ") or reads_like_an_error(text):
            return FoundError("build", text.removeprefix("> "), number)
    return None
