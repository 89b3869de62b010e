from dataclasses import replace

import pytest
from edgetriage.comment.overrides import IssueOverrides, Reply
from edgetriage.comment.plan import (
    NO_LONGER_APPLIES,
    AddLabels,
    Create,
    Delete,
    Edit,
    plan,
)
from edgetriage.comment.posting_policy import PostingConditions

from edgetriage.comment.marker import WITHDRAWN, marked, read_marker
from edgetriage.diagnosis.values import Diagnosis, Finding, Question
from edgetriage.report.thread import Comment, Thread


def finding(name, post=0, superseded=False):
    return Finding(name, "pack", name, {}, (), post=post, first_post=post, superseded=superseded)


def found(*findings):
    return Diagnosis(findings=findings)


A, B = found(finding("a")), found(finding("b"))
QUESTION = Diagnosis(questions=(Question("ask:logs", "pack", ()),))
NOTHING = Diagnosis()


class Issue:
    """A thread to which plans are applied. Each is checked to leave nothing more to do."""

    def __init__(self, author="reporter"):
        self.author, self.comments, self.labels, self.last_id = author, {}, set(), 0

    def say(self, author, body="text"):
        self.last_id += 1
        self.comments[self.last_id] = Comment(author, body, self.last_id)
        return len(self.comments)

    def ours(self):
        return [
            one.body.partition("\n")[2] for one in self.comments.values() if one.author == "bot"
        ]

    def sync(self, diagnosis, text=None, replies=(), overrides=None, **conditions):
        def make():
            thread = Thread("title", "body", self.author, tuple(self.comments.values()))
            ours = frozenset(one.id for one in thread.comments if one.author == "bot")
            now = PostingConditions(
                ours, frozenset({"maya"}), labels=frozenset(self.labels), **conditions
            )
            leading = (*diagnosis.findings, *diagnosis.questions)
            comment = text or (leading[0].id if leading else None)
            return plan(thread, diagnosis, comment, overrides or IssueOverrides(), now, replies)

        made = make()
        for write in made.writes:
            self.apply(write)
        assert make().writes == ()
        return made

    def apply(self, write):
        match write:
            case Create(body):
                self.say("bot", body)
            case Edit(number, body):
                self.comments[number] = replace(self.comments[number], body=body)
            case Delete(number):
                del self.comments[number]
            case AddLabels(names):
                self.labels |= set(names)


@pytest.fixture
def issue():
    return Issue()


def test_the_same_failure_is_edited_in_place(issue):
    issue.sync(A)
    issue.say("reporter")
    issue.sync(A, "more detail")
    assert issue.ours() == ["more detail"]


def test_nothing_found_means_nothing_said(issue):
    assert issue.sync(NOTHING).writes == ()


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"is_open": False}, "closed"),
        ({"backlog": True}, "before the bot was installed"),
        ({"skipped": True}, "skip"),
        ({"unchanged": True}, "nothing new"),
        ({"overrides": IssueOverrides(muted=True)}, "muted"),
        ({"overrides": IssueOverrides(comment_deleted=True)}, "deleted"),
    ],
)
def test_manners_hold_a_first_comment_back_unless_a_command_asks(issue, options, reason):
    assert reason in issue.sync(A, **options).silence
    assert issue.ours() == []
    asked = replace(options.get("overrides", IssueOverrides()), asked=True)
    issue.sync(A, **options | {"overrides": asked})
    assert issue.ours() == ["a"]


def test_a_locked_issue_gets_no_write_at_all(issue):
    made = issue.sync(
        A, replies=[Reply("1", "hi")], overrides=IssueOverrides(asked=True), locked=True
    )
    assert made.writes == ()


def test_a_maintainers_own_issue_is_answered_only_by_choice():
    issue = Issue(author="maya")
    assert issue.sync(A).silence == "the author is a maintainer"
    issue.sync(A, answer_maintainers=True)
    assert issue.ours() == ["a"]


def test_a_maintainers_answer_covers_only_the_failures_before_it(issue):
    issue.say("maya")
    assert issue.sync(A).silence == "a maintainer has already answered"
    issue.sync(found(finding("b", issue.say("reporter")), finding("a", superseded=True)))
    assert issue.ours() == ["b"]


@pytest.mark.parametrize(
    ("reply", "is_over"),
    [
        ("Solved, I had forgotten the partitioner.", True),
        ("Thanks! That did the trick.", True),
        ("That worked, but the output is wrong.", False),
        ("Fixed shapes give the same error.", False),
        ("Thanks.", False),
    ],
)
def test_a_reporter_who_has_solved_it_gets_no_new_comment(issue, reply, is_over):
    issue.say("reporter", reply)
    issue.sync(A)
    assert issue.ours() == ([] if is_over else ["a"])


def test_a_command_or_a_bystander_is_no_answer(issue):
    issue.say("maya", "  /Triage unmute\n")
    issue.say("bystander")
    issue.sync(A)
    assert issue.ours() == ["a"]


def test_a_question_that_becomes_a_diagnosis_notifies_even_after_an_edit(issue):
    issue.sync(QUESTION)
    issue.sync(A)
    assert issue.ours() == ["ask:logs", "a"]


def test_new_failures_get_new_comments_up_to_three(issue):
    findings = []
    for name in "abcd":
        earlier = [replace(one, superseded=True) for one in findings]
        findings = [finding(name, issue.say("reporter")), *earlier]
        issue.sync(found(*findings))
    assert issue.ours() == ["a", "b", "d"]


def test_a_new_failure_notifies_even_if_it_came_just_before_our_answer(issue):
    post = issue.say("reporter")
    issue.sync(A)
    issue.sync(found(finding("b", post), finding("a", superseded=True)))
    assert issue.ours() == ["a", "b"]


def showing(post, **facts):
    every = {name: (value,) for name, value in facts.items()}
    return found(Finding("a", "pack", "a", facts, (), every, post=post, first_post=0))


def test_another_name_in_a_later_comment_is_a_new_failure_of_the_same_class(issue):
    issue.sync(showing(0, operator="sort"), "sort")
    issue.sync(showing(0, operator="topk"), "topk, by an edit")
    post = issue.say("reporter")
    issue.sync(showing(post, operator="rand"), "rand")
    issue.sync(showing(post, operator="rand", method="forward"), "rand in forward")
    assert issue.ours() == ["topk, by an edit", "rand in forward"]
    issue.sync(NOTHING, overrides=IssueOverrides(withdrawn=frozenset({"a"})))
    assert issue.ours() == [WITHDRAWN] * 2


def test_other_numbers_in_a_later_comment_are_the_same_failure(issue):
    issue.sync(showing(0, given="27", shape="(1, 3)", code="0x1f"), "first")
    issue.sync(showing(issue.say("reporter"), given="48", shape="(2, 3)", code="0xa"), "second")
    assert issue.ours() == ["second"]


def test_an_answer_stays_when_the_thread_moves_on_to_an_unknown_error(issue):
    issue.sync(A)
    thread = Thread(comments=tuple(issue.comments.values()))
    moved_on = found(finding("a", superseded=True))
    assert (
        plan(thread, moved_on, None, IssueOverrides(), PostingConditions(frozenset({1}))).writes
        == ()
    )


def test_an_outdated_question_is_edited_even_where_no_new_comment_may_be_made(issue):
    issue.sync(QUESTION)
    issue.say("maya")
    issue.sync(A, overrides=IssueOverrides(comment_deleted=True))
    assert issue.ours() == ["ask:logs"]
    issue.sync(A, labels_by_class={"a": ("pages someone",)})
    assert (issue.ours(), issue.labels) == (["a"], set())


def test_an_edit_to_another_failure_is_answered_in_place(issue):
    issue.sync(A)
    issue.sync(B)
    assert issue.ours() == ["b"]


@pytest.mark.parametrize("diagnosis", [A, QUESTION])
def test_an_answer_goes_and_comes_with_its_evidence(issue, diagnosis):
    issue.sync(diagnosis, "answer")
    issue.sync(NOTHING)
    assert issue.ours() == [NO_LONGER_APPLIES]
    issue.sync(diagnosis, "answer")
    assert issue.ours() == ["answer"]


def test_a_withdrawn_answer_says_so_and_a_set_class_gets_its_own_comment(issue):
    issue.sync(A)
    withdrawn = IssueOverrides(withdrawn=frozenset({"a"}))
    issue.sync(NOTHING, overrides=withdrawn)
    assert issue.ours() == [WITHDRAWN]
    issue.sync(B, overrides=withdrawn, unchanged=True)
    assert issue.ours() == [WITHDRAWN]
    issue.sync(B, overrides=replace(withdrawn, set_class="b", asked=True))
    assert issue.ours() == [WITHDRAWN, "b"]


def test_a_class_that_falls_silent_leaves_its_old_answers_alone(issue):
    issue.sync(A)
    assert issue.sync(Diagnosis(silent=A.findings)).writes == ()


def test_a_maintainers_edit_of_our_comment_stands(issue):
    issue.sync(A)
    issue.apply(Edit(1, issue.comments[1].body + "\nAlso see the FAQ."))
    assert issue.sync(A).writes == ()


def test_doubles_are_removed_even_when_muted_and_a_pasted_marker_is_not_ours(issue):
    for author in ("reporter", "bot", "bot"):
        issue.say(author, marked("answer", "a", "a"))
    assert issue.sync(A, overrides=IssueOverrides(muted=True)).writes == (Delete(3),)


def test_a_reply_is_posted_once_and_is_no_answer(issue):
    issue.sync(NOTHING, replies=[Reply("7 -->help", "the commands")])
    issue.sync(A, replies=[Reply("7 -->help", "the commands, changed")])
    assert issue.ours() == ["the commands", "a"]
    assert read_marker(issue.comments[1].body).subject == "7 -->help"
    assert issue.comments[1].body.count("-->") == 1


def test_a_label_that_a_person_removed_stays_off(issue):
    issue.sync(A, labels_by_class={"a": ("module: android",)})
    assert issue.labels == {"module: android"}
    issue.labels.clear()
    issue.sync(A, "more detail", labels_by_class={"a": ("module: android",)})
    assert issue.labels == set()
