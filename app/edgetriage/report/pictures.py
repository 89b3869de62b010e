"""Reads the text in a screenshot with Tesseract, where that is installed."""

import io
import os
import re
import shutil
import subprocess
import warnings

from edgetriage import limits
from edgetriage.report.archives import Unreadable

NO_TESSERACT = "was not read, as Tesseract is not installed"
# Ends the name of a picture wherever it is shown or stored.
_NAME_SUFFIX = " (picture)"
_EMBEDDED = re.compile(r"!\[[^\]\n]{0,200}\]\(|<img\s")
# Tesseract misses small print, so a picture up to this width is read at twice its size.
_SMALL_WIDTH = 1600
_MID_GREY = 128


def picture_name(name: str) -> str:
    return name if is_picture(name) else name + _NAME_SUFFIX


def is_picture(name: str) -> bool:
    return name.endswith(_NAME_SUFFIX)


def has_a_picture(post: str) -> bool:
    return _EMBEDDED.search(post) is not None


def find_tesseract() -> str | None:
    return shutil.which("tesseract")


def text_in_picture(data: bytes) -> bytes:
    """Return the picture's text as UTF-8. Raises Unreadable."""
    if (tesseract := find_tesseract()) is None:
        raise Unreadable(NO_TESSERACT)
    if len(data) > limits.PICTURE_BYTES:
        raise Unreadable(f"is over the limit of {limits.PICTURE_BYTES // limits.MB} MB")
    try:
        return subprocess.run(
            [tesseract, "stdin", "stdout", "--psm", "6"],  # 6: one block of text
            input=_dark_on_light(data),
            capture_output=True,
            timeout=limits.PICTURE_SECONDS,
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
            check=True,
        ).stdout
    except subprocess.TimeoutExpired:
        raise Unreadable("took too long to read") from None
    except subprocess.CalledProcessError:
        raise Unreadable("could not be read by Tesseract") from None


def _dark_on_light(data: bytes) -> bytes:
    """Convert a picture to the grey image that Tesseract reads best."""
    from PIL import Image, ImageOps, ImageStat

    too_large = Unreadable(f"has more than {limits.PICTURE_PIXELS // 10**6} million pixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP"))
        if picture.width * picture.height > limits.PICTURE_PIXELS:
            raise too_large
        grey = picture.convert("L")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Unreadable("is a damaged picture") from None
    if ImageStat.Stat(grey).mean[0] < _MID_GREY:
        grey = ImageOps.invert(grey)
    if grey.width <= _SMALL_WIDTH and 4 * grey.width * grey.height <= limits.PICTURE_PIXELS:
        grey = grey.resize((2 * grey.width, 2 * grey.height), Image.Resampling.LANCZOS)
    grey.save(converted := io.BytesIO(), "PPM")
    return converted.getvalue()
