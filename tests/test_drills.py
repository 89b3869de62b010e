import pytest

from drills.drill import load_drills
from drills.paste import UnusableComment, faulty_project, mended_project
from edgetriage.knowledge.load import shipped_knowledge

PROJECT = {"script.py": "def f():\n    @fix\n    x = 1\n    @end\n"}


def test_the_classes_marked_as_drilled_are_those_that_have_a_drill():
    marked = {id for id, failure in shipped_knowledge().failures.items() if failure.drilled}
    assert marked == {drill.failure for drill in load_drills()}


def test_the_comments_code_takes_the_place_of_the_faulty_lines():
    assert faulty_project(PROJECT) == {"script.py": "def f():\n    x = 1\n"}
    comment = "**Fix:** Do this:\n\n```python\nx = <SIZE>\n```\n\nReplace `<SIZE>` with the size."
    mended = mended_project(PROJECT, comment, "", {"SIZE": "2"})
    assert mended == {"script.py": "def f():\n    x = 2\n"}


@pytest.mark.parametrize("comment", ["**Fix:** Try again.", "```python\nx = <SIZE>\n```"])
def test_a_comment_without_code_that_can_be_pasted_fails_its_drill(comment):
    with pytest.raises(UnusableComment):
        mended_project(PROJECT, comment, "", {})
