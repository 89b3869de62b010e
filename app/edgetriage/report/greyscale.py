"""Converts a picture to the upright, grey image that Tesseract reads best, within the limits."""

import io
import warnings

from PIL import Image, ImageOps, ImageStat

from edgetriage import limits
from edgetriage.report.archives import Unreadable

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
# Tesseract misses small print, so a picture up to this width is read at twice its size.
_SMALL_WIDTH = 1600
_LONGEST_SIDE = 32_767  # Tesseract's own limit
_MID_GREY = 128
# For each kind of WebP: the byte at which its width starts, a side's bits, and the height's shift.
_WEBP_SIDES = {b"VP8X": (24, 24, 24), b"VP8L": (21, 14, 14), b"VP8 ": (26, 14, 16)}


def dark_on_light(data: bytes) -> bytes:
    """Return a picture as a PGM file. Raises Unreadable."""
    try:
        grey = ImageOps.exif_transpose(_grey(_opened(data)))
    except MemoryError:
        raise Unreadable("is too large for the memory that I have") from None
    except (OSError, ValueError, SyntaxError):
        raise Unreadable("is a damaged picture") from None
    if ImageStat.Stat(grey).mean[0] < _MID_GREY:
        grey = ImageOps.invert(grey)
    width, height = 2 * grey.width, 2 * grey.height
    fits = height <= _LONGEST_SIDE and width * height <= limits.PICTURE_PIXELS
    if grey.width <= _SMALL_WIDTH and fits:
        grey = grey.resize((width, height), Image.Resampling.LANCZOS)
    grey.save(converted := io.BytesIO(), "PPM")
    return converted.getvalue()


def _opened(data: bytes) -> Image.Image:
    is_webp = data[8:12] == b"WEBP"
    most = limits.WEBP_PIXELS if is_webp else limits.PICTURE_PIXELS
    too_large = Unreadable(f"has more than {most // 10**6} million pixels")
    if is_webp and _pixels_in_webp(data) > most:
        raise too_large
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise too_large from None
    if picture.width * picture.height > most:
        raise too_large
    if max(picture.size) > _LONGEST_SIDE:
        raise Unreadable(f"is more than {_LONGEST_SIDE} pixels long")
    return picture


def _pixels_in_webp(data: bytes) -> int:
    """Read the size from the header, since Pillow allocates a WebP's canvases when it opens it."""
    kind = data[12:16]
    offset, bits, step = _WEBP_SIDES.get(kind, _WEBP_SIDES[b"VP8 "])
    sides = int.from_bytes(data[offset : offset + 6], "little")
    largest, smallest = (1 << bits) - 1, int(kind != b"VP8 ")
    return ((sides & largest) + smallest) * ((sides >> step & largest) + smallest)


def _grey(picture: Image.Image) -> Image.Image:
    picture.draft("L", picture.size)
    if picture.mode.startswith("I"):  # 16 bits, which `convert` would clip
        return picture.point(lambda level: level / 256).convert("L")
    if not picture.has_transparency_data:
        return picture.convert("L")
    picture = picture if picture.mode in ("RGBA", "LA") else picture.convert("RGBA")
    grey, alpha = picture.convert("L"), picture.getchannel("A")
    level = ImageStat.Stat(grey, alpha).median[0] if alpha.getbbox() else 0
    # What is opaque is either a window, whose colour goes on around it, or else the text itself.
    is_window = ImageStat.Stat(alpha).mean[0] >= _MID_GREY
    background = level if is_window else 255 * (level < _MID_GREY)
    grey.paste(background, mask=ImageOps.invert(alpha))
    return grey
