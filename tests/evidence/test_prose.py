"""Examples for each heuristic about English. Add a row when one misjudges a report."""

import pytest

from edgetriage.evidence.prose import wording
from edgetriage.evidence.prose.dismissals import is_about_other_setup, is_dismissed
from edgetriage.evidence.prose.timeline import timeline_of


def around(text):
    """Split a text at its subject, which is written @."""
    return text.split("@")


# For each heuristic: the texts that it accepts, and those that it refuses.
EXAMPLES = {
    "prose": (
        lambda line: wording.is_prose(line, ()),
        ["I get this on my phone", "Does it load?", "### Steps to reproduce"],
        ["error: we need a file", "ValueError: use f instead", "E/App( 1): now loading", "Done"],
    ),
    "trouble in a post": (
        wording.tells_of_trouble,
        ["It crashes.", "See the log.", "It doesn't load."],
        ["Please add a Rust API.", "See my blog."],
    ),
    "unmarked error": (
        wording.reads_like_an_error,
        ["Could not find a version", "expected 3 inputs but got 2"],
        ["How do I debug a delegate?", "warning: x is not defined"],
    ),
    "error message": (
        wording.sounds_like_an_error,
        ["Could not open the file", "input 1 is none"],
        ["Model loaded.", "Another node was added"],
    ),
    "name of a log": (wording.names_a_log, ["logcat.zip", "out.txt"], ["api.zip"]),
    "dismissed": (
        lambda text: is_dismissed(*around(text)),
        ["I fixed `@` by linking.", "@ went away.", "~~@~~", "- [ ] @", "`@`, which is right"],
        ["After fixing the path I get @.", "I thought I fixed @ but it comes back."],
    ),
    "other setup": (
        lambda text: is_about_other_setup(*around(text), True),
        ["It works on @, but not here.", "// @", "# executorch==@"],
        ["It does not work on @.", "It works here, but on @ it crashes."],
    ),
    "something changed": (
        lambda line: bool(timeline_of(line, ()).change_markers),
        ["Now I get this:", "Earlier I had that, and now:", "EDIT: it gets further"],
        ["Before that I had this, which I fixed:", "Then I run it:"],
    ),
}


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (name, text, text in accepted)
        for name, (_, accepted, refused) in EXAMPLES.items()
        for text in [*accepted, *refused]
    ],
)
def test_example(name, text, expected):
    assert EXAMPLES[name][0](text) is expected
