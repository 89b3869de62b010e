"""A fault of Tesseract changes no answer of the Action."""

import pytest

from tests import samples
from tests.pictures import make_tesseract_fail, terminal_picture
from tests.steering import RESIZED, answers, filed, give

pytestmark = pytest.mark.slow

LINE = "Attempted to resize a static tensor. Expected shape (27, 4), but received (14, 4)."


def test_a_first_answer_waits_for_the_picture_and_then_stays(workflow, repo, monkeypatch, tmp_path):
    make_tesseract_fail(monkeypatch, tmp_path, 1)
    url = workflow.hub.files.paste_picture(terminal_picture(LINE))
    issue = filed(workflow, repo, f"{samples.BARE_STATUS}{samples.OWN_CALL}\n![a]({url})")
    [answer] = answers(issue)
    assert "from your picture" in answer and RESIZED in answer
    (tmp_path / "tesseract.runs").unlink()
    give(workflow, issue, "+1", "stranger")
    assert answers(issue) == [answer]
