"""Reads the text in a screenshot with Tesseract, where that is installed."""

import os
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import replace

from edgetriage import limits
from edgetriage.report.archives import Unreadable, opened
from edgetriage.report.file_types import is_picture_data, is_video
from edgetriage.report.regex import regex
from edgetriage.report.thread import Attachment

NO_TESSERACT = "was not read, as Tesseract is not installed"
# The name of a video that was pasted into a post. Its address does not tell it from a picture.
PASTED_VIDEO = "video"
# Ends the name of a picture wherever it is shown or stored.
_NAME_SUFFIX = " (picture)"
_EMBEDDED = regex(r"!\[[^\]\n]{0,200}\]\((?![^)\s]{0,2000}\.(?i:mp4|mov|webm)\))|<img\s")
_HEAD_BYTES = 64


class TesseractFault(Unreadable):
    """Tesseract failed or ran out of time, as on a busy machine. Another try may do better."""


def picture_name(name: str) -> str:
    return name if is_picture(name) else name + _NAME_SUFFIX


def is_picture(name: str) -> bool:
    return name.endswith(_NAME_SUFFIX)


def has_a_picture(post: str) -> bool:
    return _EMBEDDED.search(post) is not None


def find_tesseract() -> str | None:
    return shutil.which("tesseract")


def with_pictures_read(attachments: Iterable[Attachment]) -> Iterator[Attachment]:
    """Put each picture's text in its place, and name pictures and videos by what they hold."""
    pictures = 0
    for attachment in attachments:
        with opened(attachment.content) as file:
            file.seek(0)
            data = file.read(_HEAD_BYTES)
            if is_picture_data(data):
                data += file.read(limits.PICTURE_BYTES)
            file.seek(0)
        if is_picture_data(data):
            pictures += 1
            yield _as_text(attachment, data, pictures)
        elif is_video(data) and is_picture(attachment.name):
            yield replace(attachment, name=PASTED_VIDEO)
        else:
            yield attachment


def _as_text(picture: Attachment, data: bytes, number: int) -> Attachment:
    name = picture_name("image" if picture.name == PASTED_VIDEO else picture.name)
    try:
        if number > limits.PICTURES:
            raise Unreadable(f"is past the limit of {limits.PICTURES} pictures")
        return replace(picture, name=name, content=_text_in(data))
    except Unreadable as error:
        may_pass = isinstance(error, TesseractFault)
        return replace(picture, name=name, content=b"", problem=str(error), is_incomplete=may_pass)


def _text_in(data: bytes) -> bytes:
    # These are slow to import, and most reports have no picture.
    import subprocess

    from edgetriage.report.greyscale import dark_on_light

    if (tesseract := find_tesseract()) is None:
        raise Unreadable(NO_TESSERACT)
    if len(data) > limits.PICTURE_BYTES:
        raise Unreadable(f"is over the limit of {limits.PICTURE_BYTES // limits.MB} MB")
    try:
        return subprocess.run(
            [tesseract, "stdin", "stdout", "--psm", "6"],  # 6: one block of text
            input=dark_on_light(data),
            capture_output=True,
            timeout=limits.PICTURE_SECONDS,
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
            check=True,
        ).stdout
    except subprocess.TimeoutExpired:
        raise TesseractFault("took too long to read") from None
    except (subprocess.CalledProcessError, OSError):
        raise TesseractFault("could not be read by Tesseract") from None
