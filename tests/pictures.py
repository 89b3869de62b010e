"""Draws a log as a screenshot of a terminal."""

import io
import os
import shutil
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.parts import require

FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf")


def require_tesseract():
    require(
        shutil.which("tesseract") and FONT.exists(), "apt install tesseract-ocr fonts-dejavu-core"
    )


def make_tesseract_fail(monkeypatch, directory, times, how="exit 1"):
    """Puts a Tesseract on the path that fails so many times, and then is the real one."""
    require_tesseract()
    (script := directory / "tesseract").write_text(
        f'#!/bin/sh\necho >> "$0.runs"\n[ "$(wc -l < "$0.runs")" -le {times} ] && {how}\n'
        f'exec {shutil.which("tesseract")} "$@"\n'
    )
    script.chmod(0o755)
    monkeypatch.setenv("PATH", f"{directory}{os.pathsep}{os.environ['PATH']}")


def terminal_picture(text, *, is_dark=True, size=15):
    font, lines = ImageFont.truetype(FONT, size), text.split("\n")
    width = int(max(map(font.getlength, lines))) + 30
    picture = Image.new(
        "RGB", (width, 30 + 2 * size * len(lines)), "#1e1e1e" if is_dark else "white"
    )
    ImageDraw.Draw(picture).text((15, 15), text, "#dddddd" if is_dark else "black", font, spacing=6)
    picture.save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()
