"""A draft acts only on a comment of its own, and an edited one stays as the person wrote it."""

from dataclasses import replace

import pytest

from edgetriage.comment.marker import WITHDRAWN, text_below_marker
from edgetriage.diagnosis.values import EarlierIssue
from edgetriage.issue.edited import carried_over
from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.report.digest import digest_of
from tests.issue.threads import MemoryIssue, log
from tests.samples import missing_operator

REVIEW = {"settings": {"mode": "review"}}


def post(issue, text=None, **options):
    draft = issue.sync(**options)
    assert draft.triage.ruling.action == "draft"
    approved = {draft.situation.draft_digest(draft.triage.answer): text}
    issue.sync(state={"approved": approved}, **options)
    issue.state = replace(issue.state, approved={})


def texts(issue):
    return [text_below_marker(body) for body in issue.bodies()]


@pytest.mark.parametrize("text", [None, "Try the other leg."])
@pytest.mark.parametrize("later", ["ant broke at 2", "ant broke in arm", "bee broke"])
def test_a_follow_up_is_a_new_comment_and_is_not_offered_again(filed, later, text):
    issue = filed(log("ant broke in leg at 1"))
    post(issue, **REVIEW)
    [first] = issue.bodies()
    issue.say("ana", log(later))
    post(issue, text, **REVIEW)
    assert (len(issue.bodies()), issue.bodies()[0]) == (2, first)
    issue.say("ana", "Thanks.")
    decision = issue.sync(**REVIEW)
    assert (decision.writes, decision.triage.ruling.action != "draft") == ((), True)


def test_a_rejected_follow_up_leaves_the_answer_and_does_not_come_back(filed):
    issue = filed(log("ant broke at 1"))
    post(issue, **REVIEW)
    issue.say("ana", log("ant broke at 2"))
    rejected = {"rejected": {digest_of(issue.sync(**REVIEW).triage.text)}}
    issue.say("ana", "Any news?")
    decision = issue.sync(state=rejected, **REVIEW)
    assert (decision.writes, decision.silence) == ((), "a maintainer rejected this draft")


@pytest.mark.parametrize("options", [{}, {"asked": True}, REVIEW])
@pytest.mark.parametrize("on_github", [False, True])
def test_what_a_person_wrote_stays_whatever_the_reporter_adds(filed, on_github, options):
    issue = filed(log("guess broke at 1"))
    post(issue, None if on_github else "Mend it *so*.")
    if on_github:
        issue.edit(1, issue.bodies()[0].partition("\n")[0] + "\nMend it *so*.")
    issue.say("ana", log("guess broke at 2"))
    assert "as they wrote it" in issue.sync(**options).silence
    issue.say("ana", log("ant broke"))
    issue.sync(**options)
    assert texts(issue)[0] == "Mend it *so*."


def test_an_edited_draft_outlasts_its_evidence_but_can_be_withdrawn(filed):
    issue = filed(log("guess broke"))
    post(issue, "Mend it.")
    issue.change(body=log("ant broke"))
    issue.sync()
    assert issue.ours() == ["Mend it.", "It is ant."]
    issue.sync(withdrawn=frozenset({"guess"}))
    assert issue.ours() == [WITHDRAWN, "It is ant."]


def test_an_edited_draft_loses_each_erased_value_and_nothing_else():
    def report(operator, path):
        return f"The app fails with {path} on my phone.\n" + missing_operator(operator, code="")

    issue = MemoryIssue(shipped_knowledge(), report("meta::face_id.out", "/srv/acme/m.pte"))
    added = "Hello! The app fails as meta::face_id.out is not in /srv/acme/m.pte, on my phone too."
    edit = f"{added}\n\n{issue.decide(**REVIEW).triage.text}"
    post(issue, edit, **REVIEW)
    assert texts(issue) == [edit]
    issue.change(body=report("meta::face_id.out", "a model").replace("on my phone", "here"))
    issue.sync(**REVIEW)
    assert texts(issue) == [edit.replace("/srv/acme/m.pte", "[removed]")]
    issue.change(body=report("my::op.out", "a model"))
    issue.sync(**REVIEW)
    [text] = texts(issue)
    assert "face_id" not in text
    assert text.startswith("Hello! The app fails as [removed] is not in [removed], on my phone")
    assert text.endswith(edit[-200:])


@pytest.mark.parametrize("line", ["guess broke", "RuntimeError: the flux table has no entry"])
def test_an_approval_outlasts_a_change_to_a_linked_issue(filed, line):
    def linking(is_open):
        return {"earlier": (EarlierIssue(7, "", is_open, None, None, None),)}

    issue = filed(log(line))
    draft = issue.sync(facts=linking(True), **REVIEW)
    approved = {draft.situation.draft_digest(draft.triage.answer): None}
    issue.sync(facts=linking(False), state={"approved": approved}, **REVIEW)
    assert "Issue 7 is closed" in issue.bodies()[0]


def test_an_unsent_edit_loses_what_its_draft_has_lost():
    old, new = ("Open `/srv/acme.pte` with `load()`.", "Open `x.pte` with `load()`.")
    edit = "Hi. Open /srv/acme.pte with `load()` or `mmap()`."
    assert carried_over(edit, old, new) == "Hi. Open [removed] with `load()` or `mmap()`."
