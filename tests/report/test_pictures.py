import io

import pytest
from PIL import Image

from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Attachment, Thread
from tests.pictures import require_tesseract, terminal_picture

RESIZE = "Attempted to resize a static tensor. Expected shape (27, 4), but received (14415, 4)."
REPORT = Thread("It fails", "My ExecuTorch app fails, see the picture: ![shot](shot.png)")


def comment_on(picture):
    return diagnose(REPORT, [Attachment("shot.png", picture)]).text


@pytest.mark.parametrize("is_dark", [True, False])
def test_a_picture_is_read_and_no_digit_of_it_goes_into_code(is_dark):
    require_tesseract()
    comment = comment_on(terminal_picture(f"opening /home/alice/m.pte\n{RESIZE}", is_dark=is_dark))
    assert ("static-input-resized" in comment, "from your picture" in comment) == (True, True)
    assert "14415" not in comment.partition("```python")[2].partition("```")[0]
    assert "alice" not in comment


def test_without_tesseract_the_text_is_asked_for(monkeypatch, tmp_path):
    require_tesseract()
    picture = terminal_picture(RESIZE)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "paste the error as text" in comment_on(picture)


def test_a_picture_of_too_many_pixels_or_a_damaged_one_is_named():
    require_tesseract()
    Image.new("1", (12_000, 12_000)).save(huge := io.BytesIO(), "PNG")
    for picture, words in ((huge.getvalue(), "million pixels"), (huge.getvalue()[:20], "damaged")):
        [problem] = diagnose(REPORT, [Attachment("shot.png", picture)]).diagnosis.problems
        assert words in problem.reason
