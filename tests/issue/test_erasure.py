"""A comment is rewritten when a value that it quotes leaves the report, and only then."""

import re

import pytest

from edgetriage.comment.marker import ERASED, Quote, marked, read_marker, text_below_marker
from edgetriage.issue.quotes import ReportText
from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.report.thread import Attachment
from tests.issue.threads import MemoryIssue, log
from tests.samples import missing_operator, resized

ASKED = {"asked": True}
RELEASED_MARKER = re.compile(
    r"<!-- edgetriage (answer|reply) \S+ [0-9a-f]{12}(?: #\d{1,4})?(?: \w{4}=\w{6})* -->"
)


def with_two_answers(first):
    issue = MemoryIssue(shipped_knowledge(), first)
    issue.sync(**ASKED)
    issue.say("ana", resized())
    issue.sync(**ASKED)
    return issue


def as_released(issue):
    """Gives our comments the markers that earlier releases wrote."""
    for comment in issue.issue.comments:
        if comment.author == "bot":
            marker = read_marker(comment.body)
            body = marked(marker.kind, marker.subject, text_below_marker(comment.body), 0, None)
            issue.edit(comment.id, body.replace(" -->", " f01a=3c9e77 -->", 1))


def unopened(path):
    return log(f"[file_data_loader.cpp:93] Failed to open {path}: No such file or directory (2)")


@pytest.mark.parametrize("is_released", [False, True])
@pytest.mark.parametrize(
    ("report", "secret", "instead"),
    [
        (missing_operator, "meta::face_id.out", "my::op.out"),
        (unopened, "/mnt/10.0.0.12/model.pte", "/mnt/10.0.0.1/model.pte"),
        (unopened, "/data/a`b/model.pte", "/data/model.pte"),
    ],
)
def test_a_value_made_of_ordinary_words_leaves_every_answer(report, secret, instead, is_released):
    issue = with_two_answers(report(secret))
    assert all(secret in body for body in issue.bodies())
    if is_released:
        as_released(issue)
    issue.change(body=report(instead))
    issue.sync()
    first, second = issue.bodies()
    assert first == marked("answer", read_marker(first).subject, ERASED)
    assert (secret in second, instead in second, "fixed input size" in second) == (
        False,
        True,
        True,
    )


@pytest.mark.parametrize("is_released", [False, True])
def test_a_right_answer_stays_when_the_packs_no_longer_have_its_words(filed, is_released):
    issue = filed(log("ant broke in leg"))
    text = "**It is ant.** Call `zebra_mode()`.\n\n" + log("ant broke in leg")
    issue.say("bot", marked("answer", "ant", text, 0, [Quote("ant broke in leg")]))
    issue.say("ana", log("bee broke"))
    issue.sync()
    if is_released:
        as_released(issue)
    issue.change(body="Reworded.\n" + log("ant broke in leg"))
    assert issue.sync().writes == ()


def test_a_value_that_is_quoted_without_its_line_is_erased_too():
    build = "\n```cmake\ntarget_link_libraries({} PRIVATE executorch)\n```"
    line = missing_operator("aten::mul.out", code="")
    issue = with_two_answers(line + build.format("model_runner"))
    assert "model_runner" in issue.bodies()[0]
    issue.change(body=line + build.format("app"))
    issue.sync()
    assert "model_runner" not in "".join(issue.bodies())


def test_a_marker_gives_no_way_to_test_a_guess_and_older_workers_still_know_it():
    markers = [marked("answer", "a", f"{text} `pin`", 0, [Quote("pin")]) for text in "AB"]
    entries = [set(read_marker(body).entries.split()) for body in markers]
    assert entries[0] & entries[1] == {"form=quotes"}
    assert all(RELEASED_MARKER.match(body) for body in markers)
    assert read_marker(markers[0]).quotes_in("A `pin`") == [Quote("pin")]
    assert read_marker(markers[0]).quotes_in("`pin`") is None


def test_a_comment_that_a_maintainer_rewrote_loses_an_erased_log_line(filed):
    issue = filed(log("ant broke in leg"))
    issue.sync()
    issue.edit(1, issue.bodies()[0] + "\nSee the FAQ.")
    issue.change(body=log("ant broke in arm"))
    issue.sync(muted=True)
    assert "leg" not in issue.bodies()[0]


def test_in_review_mode_erased_text_goes_at_once_and_the_new_answer_waits(filed):
    issue = filed(log("ant broke in leg"))
    issue.sync()
    issue.change(body=log("ant broke in arm"))
    assert issue.sync(settings={"mode": "review"}).triage.ruling.action == "draft"
    assert issue.ours() == [ERASED]


def test_a_file_that_cannot_be_read_just_now_erases_nothing(filed):
    issue = filed("See the log.")
    issue.sync(facts={"attachments": [Attachment("a.log", b"ant broke in leg")]})
    issue.change(body="See my log.")
    failing = Attachment("a.log", problem="could not be downloaded (502)", is_incomplete=True)
    assert issue.sync(facts={"attachments": [failing], "unread": [failing]}).writes == ()
    issue.sync(muted=True)
    assert issue.ours() == [ERASED]


def test_a_files_name_is_a_quote_also_before_its_line_number():
    text = ReportText(files="alice.txt missing operator")
    assert text.quotes_among(["alice.txt:12"], "At `alice.txt:12`.") == [Quote("alice.txt", True)]


def test_the_name_of_a_source_that_an_answer_links_is_no_quote():
    issue = with_two_answers(unopened("/x/net.pte"))
    before = issue.bodies()
    issue.change(body=issue.issue.body.replace("[file_data_loader.cpp:93] ", ""))
    issue.sync()
    assert issue.bodies()[0] == before[0]
