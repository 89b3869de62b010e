"""Reads the native frames that a crash handler or a debugger prints below its report."""

import re
from itertools import takewhile
from typing import NamedTuple

from edgetriage.report.regex import regex

_FRAME = regex(
    r"""\s*(?:File\ "(?P<path>[^"]*)",(?:\ line\ \d+,)?\ in\       # in Python's style
         | (?:\*\ )?frame\ \#\d+:\ 0x\w+\ [^`]*`                   # lldb
         | \#\d+\ +(?:0x\w+\ (?:in\ )?)?                           # gdb and LLVM
         | @\ +0x\w+\ +                                            # glog
         | \d+:\                                                   # a numbered list
    )(?P<function>\S.*)""",
    re.VERBOSE,
)
_MOST_LINES_BEFORE_FRAMES = 8
_MOST_LINES_BETWEEN_FRAMES = 2
_TEMPLATE_ARGUMENTS = regex(r"<[^<>]*>|\[abi:\w+\]|\(anonymous namespace\)::")
_MOST_NESTED_TEMPLATES = 12
_NAME = regex(r"(?:[\w:*&]+ )*?(?P<name>[A-Za-z_][\w:~]*)(?= ?\(| [+a]|\.|$)")
# Where a stack starts, and where the handler that printed it ends it.
_OUTERMOST = regex(r"^(?:_?Py[A-Z_]|__pyx_|(?:py)?main|_start$|start_thread)")
_INNERMOST = regex(r"(?i)sigaction|sigtramp|restore_rt|(?:trace|fault|signal)_?handler")
# Code that only passes a call on, and that one build inlines and another does not.
_PLUMBING = regex(
    r"^(?:_|std::|ffi_|operator$|(?:raise|abort|gsignal|pthread_kill|mem(?:cpy|move|set))$)"
    r"|::(?:ffi|details?)::|FFI|(?:Ptr|Ref)::|Packed(?:Func|Call)"
)
_FRAMES_NAMED = 2


class CrashSite(NamedTuple):
    """The words that name where a crash happened, and the lines below it that they come from."""

    text: str = ""
    lines: range = range(0)


def backtrace_site(following: str) -> CrashSite:
    """Name the innermost functions, without what differs between two builds of the same code."""
    frames, length = _frames(following)
    names = [_function_name(frame["function"]) for frame in frames]
    if _is_outermost_first(frames, names):
        names.reverse()
    native = takewhile(lambda name: not _OUTERMOST.match(name), names)
    own = (name for name in native if name and not _PLUMBING.search(name))
    top = [name for name in dict.fromkeys(own) if not _INNERMOST.search(name)][:_FRAMES_NAMED]
    return CrashSite(f" at {', called from '.join(top)}", range(length)) if top else CrashSite()


def frame_function(line: str) -> str:
    """Return the function of one frame. A Python frame gives none: its name alone says little."""
    frame = _FRAME.match(line)
    is_native = frame and not (frame["path"] or "").endswith(".py")
    return _function_name(frame["function"]) if frame and is_native else ""


def _frames(following: str) -> tuple[list[re.Match[str]], int]:
    """Return the first run of frames, and the number of lines up to its end."""
    frames: list[re.Match[str]] = []
    length = 0
    for number, line in enumerate(following.split("\n"), start=1):
        gap = _MOST_LINES_BETWEEN_FRAMES if frames else _MOST_LINES_BEFORE_FRAMES
        if number - length > gap + 1 or line.startswith("Traceback"):
            break
        if frame := _FRAME.match(line):
            frames.append(frame)
            length = number
    return frames, length


def _function_name(signature: str) -> str:
    """Drop the return type, the template arguments and the parameters."""
    for _ in range(_MOST_NESTED_TEMPLATES):
        signature = _TEMPLATE_ARGUMENTS.sub("", signature)
    found = _NAME.match(signature.rstrip())
    return found["name"].removesuffix("::operator") if found else ""


def _is_outermost_first(frames: list[re.Match[str]], names: list[str]) -> bool:
    """Frames in Python's style come in either order, so the ends of the stack must tell which."""
    if not frames or frames[0]["path"] is None or _INNERMOST.search(frames[0][0]):
        return False
    return bool(_OUTERMOST.match(names[0]) or _INNERMOST.search(frames[-1][0]))
