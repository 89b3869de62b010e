import re

import cmarkgfm
import pytest

from edgetriage.comment.render import render
from edgetriage.evidence.rerun import Fix, Rerun, Run
from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Thread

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


RESIZE = "Attempted to resize a static tensor. Expected shape (27, 4), but received (90, 4)."
TOO_FEW = "Invalid number of inputs provided. Expected 4, but got 1"


def comment_on(error, fix):
    run = Run("1.5.1", "2.13.0", "reproduced", stage="execute", error=error)
    rerun = Rerun("reproduced", fix=fix, runs=(run,))
    return diagnose(Thread(body=f"E ExecuTorch: {error}"), rerun=rerun).text


@pytest.mark.parametrize(
    ("error", "fix", "has_general_fix"),
    [
        (RESIZE, Fix("dynamic-shapes", "+x", True), False),
        (RESIZE, Fix("dynamic-shapes", "+x", False, plans_too_much=True), False),
        (RESIZE, Fix("dynamic-shapes", "+x", False, reason="It was stopped."), True),
        (TOO_FEW, Fix("all-inputs", "+x", True, sketch=True), True),
    ],
)
def test_the_general_fix_gives_way_only_to_something_better(error, fix, has_general_fix):
    comment = comment_on(error, fix)
    assert ("**Fix:**" in comment.partition("<details>")[0]) == has_general_fix
    assert comment.count(error) == 1


@pytest.mark.parametrize(
    "error",
    [
        "[op_gelu.cpp:51] In function operator()(), assert failed (false): Unhandled dtype Half for gelu.out",
        "RuntimeError: Non-passthrough operation could not run on NPU",
        "RuntimeError: Node eye was not decomposed or delegated.",
    ],
)
def test_the_newest_release_is_not_advised_once_it_has_failed(error):
    def comment(release, outcome):
        rerun = Rerun(outcome, runs=(Run(release, "2.13.0", outcome, error=error),))
        return diagnose(Thread(body=error), rerun=rerun).text

    newest = shipped_knowledge().packs["executorch"].index.releases[-1]
    assert "Try the newest" in comment("1.0.0", "reproduced")
    assert "Try the newest" in comment(newest, "not-reproduced")
    assert "Try the newest" not in comment(newest, "reproduced")


def test_a_change_to_the_app_is_not_said_to_have_run_there():
    comment = comment_on(TOO_FEW, Fix("all-inputs", "+x", True, "1.5.1", sketch=True))
    assert "called like this from Python" in comment
    assert "the failure is gone" not in comment


def test_the_output_is_quoted_from_the_error_on():
    output = "\n".join(["noise", "Error: the cause", *["advice"] * 30])
    run = Run("1.5.1", "2.13.0", "reproduced", error="the cause", output=output)
    comment = render("rerun.md", rerun=Rerun("reproduced", output, runs=(run,)))
    assert "```\nError: the cause\nadvice" in comment
    assert "noise" not in comment


def test_wrong_numbers_that_eval_cures_are_explained():
    run = Run("1.5.1", "2.13.0", "output-mismatch", difference=0.7)
    fix = Fix("eval-mode", "+x", True, "1.5.1")
    assert "in training mode" in prose_of(Rerun("output-mismatch", fix=fix, runs=(run,)))


def test_what_a_library_printed_before_the_failure_leads_to_no_advice():
    noise = "ModuleNotFoundError: No module named 'fbgemm_gpu'\n"
    failure = 'Traceback (most recent call last):\n  File "snippet.py", line 3\nKeyError: 1'
    for outcome, output, evidence in (
        ("output-mismatch", noise, ""),
        ("different-failure", noise + failure, failure),
    ):
        run = Run("1.5.1", "2.13.0", outcome, stage="done", output=output)
        assert Rerun(outcome, output, runs=(run,)).evidence == evidence


def test_a_long_line_that_ends_in_the_cause_is_shown_whole():
    error = f"RuntimeError: while lowering {'node, ' * 150}the stride is missing"
    run = Run("1.5.1", "2.13.0", "reproduced", stage="lower", error=error, output=error)
    comment = render("rerun.md", rerun=Rerun("reproduced", error, runs=(run,)))
    assert comment.count("the stride is missing") == 2


def test_a_result_that_was_stored_with_no_verdict_is_not_called_fixed():
    stored = {
        "outcome": "reproduced",
        "runs": [{"release": "1.0.0", "torch": "2.9.1", "outcome": "reproduced"}],
        "culprit": {"operator": "aten.add.Tensor", "module": "", "line": 3, "backend": "xnnpack"},
        "releases": {
            "last_good": None,
            "first_bad": "1.0.0",
            "fixed_in": "1.5.1",
            "tried": ["1.0.0", "1.5.1"],
        },
    }
    prose = prose_of(Rerun.from_json(stored))
    assert ("minimal script passes on 1.5.1" in prose, "fixed" in prose) == (True, False)
