from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Comment, Thread
from tests.reports import MISSING, RESIZE, ids, thread


def test_other_peoples_comments_are_no_evidence():
    assert ids(diagnose(thread("It fails.", ("bo", MISSING)))) == []


def test_a_quote_of_an_earlier_comment_is_no_evidence():
    advice = f"Do you see `{MISSING}`, or **something else**?"
    quote = f"> Do you see {MISSING}, or something else?\n\nNo."
    assert ids(diagnose(thread("It fails.", ("bo", advice), quote))) == []


def test_a_quote_of_part_of_a_line_is_no_evidence():
    assert (
        ids(diagnose(thread("It fails.", ("bo", f"Look for {MISSING} there"), f"> {MISSING}")))
        == []
    )


def test_a_new_log_in_a_block_quote_is_evidence():
    report = thread("Loading model", f"> Loading model\n> {MISSING}")
    assert ids(diagnose(report)) == ["operator-not-registered"]


def test_quoting_the_first_failure_does_not_bring_it_back():
    report = thread(MISSING, RESIZE, f"> {MISSING}\n\nThat one is solved.")
    assert ids(diagnose(report)) == ["static-input-resized", "operator-not-registered*"]


def test_our_own_text_is_no_evidence():
    ours = "<!-- edgetriage answer x 0 -->\n" + diagnose(thread(MISSING)).text
    quoted = "".join(f"> {line}\n" for line in ours.splitlines()[1:])
    assert ids(diagnose(thread(f"Copied from elsewhere:\n{ours}"))) == []
    assert ids(diagnose(thread("It fails.", quoted))) == []
    assert ids(diagnose(Thread("", "", "ana", (Comment("ana", MISSING, by_bot=True),)))) == []
    assert ids(diagnose(thread(f"{ours}\n{RESIZE}"))) == ["static-input-resized"]


def test_a_templates_hidden_sample_is_no_evidence():
    triage = diagnose(thread(f"<!-- For example:\n{MISSING}\n-->\n{RESIZE}"))
    assert ids(triage) == ["static-input-resized"]
    assert triage.diagnosis.findings[0].evidence[0].place.line == 4
