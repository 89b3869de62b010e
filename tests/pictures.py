"""Draws a log as a screenshot of a terminal."""

import io
import shutil
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.parts import require

FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf")


def require_tesseract():
    require(
        shutil.which("tesseract") and FONT.exists(), "apt install tesseract-ocr fonts-dejavu-core"
    )


def terminal_picture(text, *, is_dark=True, size=15):
    font, lines = ImageFont.truetype(FONT, size), text.split("\n")
    width = int(max(map(font.getlength, lines))) + 30
    picture = Image.new(
        "RGB", (width, 30 + 2 * size * len(lines)), "#1e1e1e" if is_dark else "white"
    )
    ImageDraw.Draw(picture).text((15, 15), text, "#dddddd" if is_dark else "black", font, spacing=6)
    picture.save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()
