import io

import pytest
from PIL import Image, ImageOps

from edgetriage import limits
from edgetriage.errors import InputError
from edgetriage.pipeline import diagnose
from edgetriage.report.files import report_from
from edgetriage.report.pictures import with_pictures_read
from edgetriage.report.thread import Attachment, Thread
from tests.pictures import make_tesseract_fail, require_tesseract, terminal_picture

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


def saved(picture, format="PNG", **options):
    picture.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def turned(picture, format):
    exif = Image.Exif()
    exif[0x0112] = 6  # To be shown a quarter turn clockwise.
    return saved(picture.rotate(90, expand=True), format, exif=exif, quality=95)


def text_alone(picture, level):
    """Only the text is opaque, and what is transparent has the text's own colour."""
    text = Image.new("L", picture.size, level)
    text.putalpha(ImageOps.autocontrast(picture.convert("L")))
    return text.convert("RGBA")


WAYS = {
    "turned photo": lambda picture: turned(picture, "JPEG"),
    "turned png": lambda picture: turned(picture, "PNG"),
    "black on nothing": lambda picture: saved(text_alone(picture, 0)),
    "white on nothing": lambda picture: saved(text_alone(picture, 255)),
    "palette with transparency": lambda picture: saved(text_alone(picture, 0).quantize(16)),
    "window with a margin": lambda picture: saved(ImageOps.expand(picture.convert("RGBA"), 12, 0)),
    "16 bits": lambda p: saved(p.convert("I").point(lambda level: level * 257).convert("I;16")),
    "cmyk": lambda picture: saved(picture.convert("CMYK"), "JPEG", quality=95),
    "webp": lambda picture: saved(picture, "WEBP", lossless=True),
    "bmp": lambda picture: saved(picture, "BMP"),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_picture_is_read_however_it_was_saved(way):
    require_tesseract()
    data = WAYS[way](Image.open(io.BytesIO(terminal_picture(RESIZE))))
    [finding] = diagnose(REPORT, [Attachment("shot", data)]).diagnosis.findings
    assert finding.id == "static-input-resized"


@pytest.mark.parametrize(
    ("mode", "options"), [("RGB", {}), ("RGB", {"lossless": True}), ("RGBA", {})]
)
def test_a_large_webp_is_refused_before_it_is_opened(mode, options, monkeypatch):
    require_tesseract()
    data = saved(Image.new(mode, (4100, 2200)), "WEBP", method=0, **options)
    monkeypatch.setattr(Image, "open", None)
    [problem] = diagnose(REPORT, [Attachment("shot", data)]).diagnosis.problems
    assert problem.reason == "has more than 9 million pixels"


@pytest.mark.parametrize("how", ["exit 1", "kill -9 $$", "exec sleep 60"])
def test_a_fault_of_tesseract_may_pass_and_a_damaged_picture_does_not(monkeypatch, tmp_path, how):
    make_tesseract_fail(monkeypatch, tmp_path, 1, how)
    monkeypatch.setattr(limits, "PICTURE_SECONDS", 1)
    picture = terminal_picture(RESIZE)
    read = with_pictures_read([Attachment("a", picture), Attachment("b", picture[:40])])
    assert [(bool(one.problem), one.is_incomplete) for one in read] == [(True, True), (True, False)]


MP4 = b"\0\0\0\x20ftypisom" + bytes(range(256))


@pytest.mark.parametrize(
    "attachment",
    [
        Attachment("image (picture)", MP4),
        Attachment("video", b"\x1a\x45\xdf\xa3" + MP4),
        Attachment("video", problem="is over the limit of 25 MB"),
    ],
)
def test_a_video_is_not_called_a_picture_or_taken_for_a_log(attachment):
    [problem] = diagnose(REPORT, [attachment]).diagnosis.problems
    assert (problem.source, problem.may_hold_a_log) == ("video", False)


def test_a_video_in_a_pictures_markup_is_no_picture():
    assert (
        diagnose(Thread(body="It fails: ![demo](https://a.example/a.mp4)")).diagnosis.problems == ()
    )


@pytest.mark.parametrize(
    ("data", "words"),
    [(MP4, "video"), (b"\0\0\0\x18ftypheic", "picture in a format"), (b"%PDF-1.7\n", "PDF")],
)
def test_a_file_of_a_kind_that_is_not_read_is_named_as_what_it_is(data, words):
    with pytest.raises(InputError, match=words):
        report_from("x", data)
