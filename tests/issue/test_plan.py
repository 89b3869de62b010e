"""How our comments follow a thread as it changes."""

import pytest

from edgetriage.comment.marker import NO_LONGER_APPLIES, WITHDRAWN, marked, read_marker
from edgetriage.github.writes import Delete
from tests.issue.threads import STATUS, log

ANT, BEE, GUESS, QUESTION = log("ant broke"), log("bee broke"), log("guess broke"), log(STATUS)
ASKS = "This status code has several causes, and the report does not show which."
WITHOUT_ANT = frozenset({"ant"})


def test_nothing_found_means_nothing_said(filed):
    assert filed("Hello").sync().writes == ()


def test_a_locked_issue_gets_no_write_at_all(filed):
    issue = filed(ANT)
    issue.change(locked=True)
    assert issue.sync(replies=[marked("reply", "1", "hi")], asked=True).writes == ()


def test_a_maintainers_answer_covers_only_the_failures_before_it(filed):
    issue = filed(ANT)
    issue.say("maya")
    issue.sync()
    issue.say("ana", BEE)
    issue.sync()
    assert issue.ours() == ["It is bee."]


def test_a_question_that_becomes_a_diagnosis_notifies_even_after_an_edit(filed):
    issue = filed(QUESTION)
    issue.sync()
    issue.change(body=f"{QUESTION}\n{ANT}")
    issue.sync()
    assert issue.ours() == [ASKS, "It is ant."]


def test_new_failures_get_new_comments_up_to_three(filed):
    issue = filed("Hello")
    for name in ("ant", "bee", "cat", "dog"):
        issue.say("ana", log(f"{name} broke"))
        issue.sync()
    assert issue.ours() == ["It is ant.", "It is bee.", "It is dog."]


def test_a_new_failure_notifies_even_if_it_came_just_before_our_answer(filed):
    issue = filed(ANT)
    [write] = issue.decide().writes
    issue.say("ana", BEE)
    issue.apply(write)
    issue.sync()
    assert issue.ours() == ["It is ant.", "It is bee."]


def test_another_name_in_a_later_comment_is_a_new_failure_of_the_same_class(filed):
    issue = filed(log("ant broke in sort"))
    issue.sync()
    issue.change(body=log("ant broke in topk"))
    issue.sync()
    for line in ("ant broke in rand", "ant broke in rand at 5"):
        issue.say("ana", log(line))
        issue.sync()
    first, second = issue.bodies()
    assert ("in topk" in first, "in rand at 5" in second) == (True, True)
    issue.sync(withdrawn=WITHOUT_ANT)
    assert issue.ours() == [WITHDRAWN] * 2


def test_other_numbers_in_a_later_comment_are_the_same_failure(filed):
    issue = filed(log("ant broke at 27"))
    issue.sync()
    issue.say("ana", log("ant broke at 48"))
    issue.sync()
    [body] = issue.bodies()
    assert "at 48" in body


def test_an_answer_stays_when_the_thread_moves_on_to_an_unknown_error(filed):
    issue = filed(ANT)
    issue.sync()
    issue.say("ana", "Now I get:\n" + log("RuntimeError: the flux table has no entry"))
    assert issue.sync().writes == ()


def test_an_outdated_question_is_edited_even_where_no_new_comment_may_be_made(filed):
    issue = filed(QUESTION)
    issue.sync()
    issue.say("ana", ANT)
    issue.say("maya")
    issue.sync(comment_deleted=True)
    assert issue.ours() == [ASKS]
    issue.sync(settings={"labels": {"ant": ["pages someone"]}})
    assert (issue.ours(), issue.issue.labels) == (["It is ant."], ())


def test_an_edit_to_another_failure_is_answered_in_place(filed):
    issue = filed(ANT)
    issue.sync()
    issue.change(body=BEE)
    issue.sync()
    assert issue.ours() == ["It is bee."]


def test_a_guess_does_not_take_the_place_of_an_answer_unasked(filed):
    issue = filed(ANT)
    issue.sync()
    issue.change(body=GUESS)
    assert issue.sync().triage.ruling.action == "draft"
    assert issue.ours() == [NO_LONGER_APPLIES]


def test_a_comment_follows_the_report_though_its_basis_is_now_lower(filed):
    issue = filed(log("guess broke at 1"))
    issue.sync(settings={"post_from": "likely"})
    assert issue.sync().writes == ()
    issue.change(body=log("guess broke at 2") + "\nRoot cause\n")
    issue.sync()
    [body] = issue.bodies()
    assert "guess broke at 2" in body


def test_a_likely_cause_beside_a_certain_one_is_folded(filed):
    text = filed(log("ant broke", "guess broke", "bee broke")).sync().triage.text
    in_view = text.partition("<details><summary>Details")[0]
    assert ("It is bee" in in_view, "guess" in in_view, "It is guess" in text) == (
        True,
        False,
        True,
    )


@pytest.mark.parametrize("body", [ANT, QUESTION])
def test_an_answer_goes_and_comes_with_its_evidence(filed, body):
    issue = filed(body)
    issue.sync()
    first = issue.bodies()
    issue.change(body="Hello")
    issue.sync()
    assert issue.ours() == [NO_LONGER_APPLIES]
    issue.change(body=body)
    issue.sync()
    assert issue.bodies() == first


def test_a_withdrawn_answer_says_so_and_a_set_class_gets_its_own_comment(filed):
    issue = filed(ANT)
    issue.sync()
    issue.sync(withdrawn=WITHOUT_ANT)
    assert issue.ours() == [WITHDRAWN]
    issue.sync(withdrawn=WITHOUT_ANT, set_class="bee", asked=True)
    assert issue.ours() == [WITHDRAWN, "It is bee."]


def test_a_class_that_falls_silent_leaves_its_old_answers_alone(filed):
    issue = filed(ANT)
    issue.sync()
    assert issue.sync(settings={"silent": ["ant"]}).writes == ()


def test_a_maintainers_edit_of_our_comment_stands(filed):
    issue = filed(ANT)
    issue.sync()
    issue.edit(1, issue.bodies()[0] + "\nAlso see `the FAQ`.")
    issue.change(body=ANT + "\nThanks.")
    assert issue.sync().writes == ()


def test_doubles_are_removed_even_when_muted_and_a_pasted_marker_is_not_ours(filed):
    issue = filed(ANT)
    for author in ("ana", "bot", "bot"):
        issue.say(author, marked("answer", "ant", "It is ant."))
    assert issue.sync(muted=True).writes == (Delete(3),)


def test_a_reply_is_posted_once_and_is_no_answer(filed):
    issue = filed("Hello")
    issue.sync(replies=[marked("reply", "7 -->help", "the commands")])
    issue.change(body=ANT)
    issue.sync(replies=[marked("reply", "7 -->help", "the commands, changed")])
    assert issue.ours() == ["the commands", "It is ant."]
    assert read_marker(issue.bodies()[0]).subject == "7 -->help"
    assert issue.bodies()[0].count("-->") == 1


def test_a_label_that_a_person_removed_stays_off(filed):
    issue, settings = filed(ANT), {"labels": {"ant": ["module: android"]}}
    issue.sync(settings=settings)
    assert issue.issue.labels == ("module: android",)
    issue.change(labels=(), body=log("ant broke at 3"))
    issue.sync(settings=settings)
    assert issue.issue.labels == ()
