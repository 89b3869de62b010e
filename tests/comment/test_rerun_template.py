import re

import cmarkgfm

from edgetriage.comment.render import render
from edgetriage.evidence.rerun import Fix, Rerun, Run

HOSTILE = "``` </details> @victim [link](https://example.com)\n\n# @victim"


def prose_of(rerun):
    html = cmarkgfm.github_flavored_markdown_to_html(render("rerun.md", rerun=rerun))
    return re.sub(r"<code[^>]*>.*?</code>", "", html, flags=re.DOTALL)


def test_whatever_the_script_printed_or_named_stays_in_code():
    many = (HOSTILE,)
    run = Run(
        "1.5.1",
        "2.13.0",
        "reproduced",
        "",
        "load",
        HOSTILE,
        HOSTILE,
        HOSTILE,
        many,
        many,
        many,
        1,
        HOSTILE,
    )
    fix = Fix("eval-mode", HOSTILE, False, "1.5.1", "It still fails.", HOSTILE)
    # Masking can take the closing backtick with it.
    phrases = ("the file `@victim [masked]",)
    prose = prose_of(Rerun("reproduced", HOSTILE, "", many, fix, phrases, phrases, HOSTILE, (run,)))
    assert "could not confirm" in prose
    assert "victim" not in prose
    assert "example.com" not in prose


def test_a_mismatch_gives_both_differences():
    run = Run(
        "1.5.1",
        "2.13.0",
        "output-mismatch",
        planned_bytes=2048,
        difference=1.4,
        portable_difference=0.0,
    )
    prose = prose_of(Rerun("output-mismatch", runs=(run,)))
    assert "by up to 1.4" in prose
    assert "With no delegate, it differs from eager by 0." in prose
