"""What the reader's choice does to a thread, and what it may never do."""

import pytest

from edgetriage.comment.marker import ERASED, WITHDRAWN
from edgetriage.issue.reader_choice import DOCS, DocsLink, Judgement, Pick
from edgetriage.report.digest import digest_of
from tests.issue.threads import MemoryIssue, log
from tests.reports import failure, toy_knowledge

STEPS = [{"do": "Oil it."}, {"do": "Kick it."}, {"do": "Sell it."}]
AGREES = {"reader_choice": Judgement("gear", 5, "reporter", dropped=frozenset({0}))}
OBJECTS = {"reader_choice": Judgement("gear", 5, "project", ("it would not help",))}
LINK = {
    "reader_choice": Pick(DOCS, 5, DocsLink("Gears @all", "Parts", "https://x.test/g", "1.0.0"))
}


@pytest.fixture
def thread(tmp_path):
    gear = failure("gear", r"gear (?P<name>\S+) slips", steps=STEPS)
    del gear["fix"]
    return MemoryIssue(toy_knowledge(tmp_path, gear), log("gear secret-one slips"))


def said(thread):
    (body,) = thread.bodies()
    return [word for word in ("Oil", "Kick", "Sell", "language model") if word in body]


def test_a_comment_that_it_let_through_needs_it_no_more(thread):
    thread.sync(facts=AGREES)
    assert said(thread) == ["Kick", "Sell", "language model"]
    for facts in ({}, OBJECTS, {"awaits_reader": True}, {"trusted": {"gear"}}):
        assert thread.sync(facts=facts).writes == ()
    thread.change(body=log("gear other-one slips"))
    thread.sync()
    assert said(thread) == ["Kick", "Sell", "language model"]
    assert "secret-one" not in thread.bodies()[0]


def test_a_maintainer_who_sets_the_class_gets_all_its_advice(thread):
    thread.sync(facts=AGREES)
    thread.sync(set_class="gear")
    assert said(thread) == ["Oil", "Kick", "Sell"]


@pytest.mark.parametrize("late", [AGREES, OBJECTS])
@pytest.mark.parametrize("mode", ["comment", "review"])
def test_a_late_reply_outdates_no_approval_and_edits_nothing(thread, late, mode):
    settings = {"mode": mode}
    draft = thread.sync(facts={"awaits_reader": True}, settings=settings)
    assert draft.triage.ruling.action == "draft"
    approved = {draft.situation.draft_digest(draft.triage.answer): None}
    thread.sync(facts=late, state={"approved": approved}, settings=settings)
    assert said(thread) == ["Oil", "Kick", "Sell"]
    assert thread.sync(facts=late, state={"approved": {}}, settings=settings).writes == ()


@pytest.mark.parametrize("late", [AGREES, OBJECTS])
def test_a_draft_keeps_its_text(thread, late):
    review = {"mode": "review"}
    assert thread.decide(facts=late, settings=review).triage.text == thread.decide().triage.text


def test_it_does_not_post_what_a_person_rejected(thread):
    rejected = {digest_of(thread.decide().triage.text)}
    assert thread.decide(facts=AGREES, state={"rejected": rejected}).writes == ()


def test_a_report_stays_new_while_the_reader_is_awaited(thread):
    thread.change(body="How do gears work?")
    thread.sync(facts={"awaits_reader": True})
    thread.sync(facts=LINK)
    assert "[`Gears @all`](https://x.test/g)" in thread.bodies()[0]


def test_what_it_picked_stands_until_it_is_withdrawn(thread):
    thread.change(body="How do gears work?")
    thread.sync(facts=LINK)
    assert thread.sync().writes == ()
    thread.sync(withdrawn=frozenset({DOCS}))
    assert thread.ours() == [WITHDRAWN]


def test_a_class_that_it_picked_and_a_person_posted_stands(thread):
    thread.change(body="It grinds.")
    facts = {"reader_choice": Pick("gear", 5)}
    draft = thread.sync(facts=facts)
    approved = {draft.situation.draft_digest(draft.triage.answer): None}
    thread.sync(facts=facts, state={"approved": approved})
    assert (thread.sync().writes, said(thread)) == ((), ["Oil", "Kick", "Sell", "language model"])


def test_a_line_that_its_pick_quotes_is_erased(filed):
    thread = filed(log("it acts up in secret-one"))
    thread.sync(
        facts={"reader_choice": Pick("vague", 5)}, withdrawn=frozenset({"ask:vague"}), asked=True
    )
    assert "secret-one" in thread.bodies()[0]
    thread.change(body="Never mind the log.")
    thread.sync()
    assert thread.ours() == [ERASED]
