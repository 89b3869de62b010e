"""Reads what stands around an exception: its frames, and the exceptions chained to it."""

import re

from edgetriage.evidence.values import Frame
from edgetriage.report.masking import mask
from edgetriage.report.regex import regex

_FRAME = regex(
    r'File "(?P<path>[^"\n]{1,400})", line (?P<line>\d{1,7})(?:, in (?P<function>\S+))?'  # Python
    r"|(?:^|File )(?P<short_path>\S{1,400}\.py):(?P<short_line>\d{1,7})"  # pytest and IPython
    r"[:,] in (?P<short_function>[\w<>.]+)",
    re.MULTILINE,
)
_NOTEBOOK_CELL = regex(r"^(?:Cell In ?\[\d+\], line |<ipython-input-\S+> in )", re.MULTILINE)
_MOST_FRAMES = 12
# A frame is followed by its source line and carets, or by some lines of context in a notebook.
_MOST_LINES_BELOW_FRAME = 12
_CAUGHT = regex(r"(?:.*\n){0,3}?.*During handling of the above exception")
_WRAPS_A_CAUSE = regex(r"(?:.*(?:\bat \S+\(.*|\.\.\. \d+ more.*)\n)*.*Caused by: ")


def frames_above(preceding: str) -> tuple[Frame, ...]:
    """Return the last frames of the Python traceback that ends a text, the outermost first."""
    traceback = preceding.rpartition("Traceback (most recent call last)")[2]
    if 'File "' not in traceback and ".py:" not in traceback:
        return ()
    found = list(_FRAME.finditer(traceback))[-_MOST_FRAMES:]
    if not found or traceback.count("\n", found[-1].end()) > _MOST_LINES_BELOW_FRAME:
        return ()
    return tuple(
        Frame(
            mask(frame["path"] or frame["short_path"]),
            int(frame["line"] or frame["short_line"]),
            mask(frame["function"] or frame["short_function"] or ""),
        )
        for frame in found
    )


def frame_paths(text: str) -> list[str]:
    """Return the path of each Python frame in a text, in order. A notebook's cell is `<stdin>`."""
    text = _NOTEBOOK_CELL.sub('File "<stdin>", line 1 ', text)
    return [frame["path"] or frame["short_path"] for frame in _FRAME.finditer(text)]


def is_followed_by_its_cause(following: str) -> bool:
    """Whether a later exception of the chain tells more: this one was caught, or only wraps it."""
    return bool(_CAUGHT.match(following) or _WRAPS_A_CAUSE.match(following))
