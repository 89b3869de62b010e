"""The policy as a table: what is posted, drafted or held, and why."""

import pytest

from edgetriage.comment.marker import marked
from edgetriage.diagnosis.values import EarlierIssue
from edgetriage.evidence.rerun import Rerun, Run
from edgetriage.issue.policy import RULES
from edgetriage.issue.reader_choice import DOCS, DocsLink, Judgement, Pick
from tests.issue.threads import STATUS, log

ANT, GUESS, OWN = log("ant broke"), log("guess broke"), log("own broke")
CALL = "\n```java\nmodule.forward(x);\n```"
EARLIER = {"facts": {"earlier": (EarlierIssue(3, "", True),)}}
UNKNOWN = log("RuntimeError: the flux table has no entry")
ACTION, SERVICE = "github-actions[bot]", {"facts": {"has_service": True}}
AN_ANSWER, A_REPLY = marked("answer", "ant", "It is ant."), marked("reply", "1", "Hello.")


def rerun(outcome, output=""):
    run = Run("1.0.0", "2.9.0", outcome, output=output)
    return {"facts": {"rerun": Rerun(outcome, output, runs=(run,))}}


def judged(subject, sureness, *objections):
    return {"facts": {"reader_choice": Judgement(subject, sureness, "reporter", objections)}}


def picked(subject, sureness):
    link = DocsLink("Ants", "Pests", "https://example.com", "1.0.0") if subject == DOCS else None
    return {"facts": {"reader_choice": Pick(subject, sureness, link)}}


def row(body, action, basis, reason=None, *, issue=None, comments=(), id=None, **options):
    values = (body, issue or {}, comments, options, action, basis, reason)
    return pytest.param(*values, id=id or reason)


# fmt: off
TABLE = [
    row(ANT, "post", "certain", id="a line with one cause"),
    row(OWN + CALL, "post", "certain", id="the reporter's own call"),
    row(OWN + "\nI call module.forward(x) there.", "draft", "likely", "nothing shows"),
    row(GUESS, "draft", "likely", "nothing shows"),
    row(GUESS, "draft", "likely", "nothing shows", settings={"mode": "shadow"}),
    row(GUESS, "post", "likely", id="post_from", settings={"post_from": "likely"}),
    row(GUESS, "post", "likely", id="on command", asked=True),
    row(GUESS, "post", "checked", id="earned", facts={"trusted": {"guess"}}),
    row(GUESS, "post", "checked", id="set by a maintainer", set_class="guess"),
    row(GUESS, "post", "proved", id="reproduced", **rerun("reproduced", "guess broke")),
    row(GUESS, "draft", "likely", "nothing shows", **rerun("not-reproduced")),
    row(GUESS, "post", "proved", id="the re-run outranks a guess", **rerun("output-mismatch")),
    row(UNKNOWN, "post", "certain", id="seen before", **EARLIER),
    row(GUESS, "draft", "likely", "nothing shows", **EARLIER),
    row(log(STATUS), "post", "certain", id="a question between two classes"),
    row(log("it acts up"), "draft", "likely", "would not decide"),
    row(log("it acts up"), "post", "certain", id="seen before outranks that", **EARLIER),
    row(ANT, "draft", "certain", "review mode", settings={"mode": "review"}),

    row(ANT + "\nRoot cause\nThe loop.", "draft", "likely", "analysis"),
    row(ANT + "\nlegs.py counts six, so the last is never read.", "draft", "likely", "analysis"),
    row(ANT + "\nI run export.py on main.cpp's model.", "post", "certain", id="one sign alone"),
    row(ANT + "\nIt is on main, since legs are new.", "draft", "likely", "analysis"),
    row(ANT + "\nI am on main, since my legs are new.", "post", "certain", id="a personal account"),
    row(ANT + "\nFrom `python legs.py`, on main.", "post", "certain", id="a script that is run"),
    row(ANT + "\nIt is in app/src/main/assets.", "post", "certain", id="main as a folder"),
    row(ANT + "\nThe test stops before main runs.", "post", "certain", id="main as a function"),
    row(ANT + "\nOn main, because I need legs.", "post", "certain", id="the writer's reason"),
    row(log("test legs.py: ant broke"), "post", "certain", id="a title that is the log's line",
        issue={"title": "test legs.py: ant broke"}),
    row(ANT + "\nDeleted Package.resolved, then the cache.", "post", "certain", id="a file's name"),
    row(log(STATUS) + "\nRoot cause\nThe loop.", "draft", "likely", "analysis"),
    row(GUESS + "\nRoot cause\n", "draft", "likely", "analysis", facts={"trusted": {"guess"}}),
    row(ANT + "\nRoot cause\n", "draft", "likely", "analysis", settings={"post_from": "likely"}),
    row(ANT, "draft", "likely", "a request", issue={"title": "[Feature] Ants"}),
    row(ANT, "draft", "likely", "something else", issue={"title": "My model is slow"}),
    row("It is not the usual `ant broke`.", "draft", "likely", "only mentioned"),
    row("I once saw `ant broke`.\n" + UNKNOWN, "draft", "likely", "only mentioned"),
    row(log(STATUS), "draft", "likely", "something else", issue={"title": "Logs on a phone"}),
    row(log(STATUS), "draft", "likely", "a request", issue={"title": "Attach the log on errors"}),
    row(ANT, "post", "certain", issue={"title": "Loading the model stops"}, id="not an order"),
    row(log(STATUS) + "\nI ran `adb logcat -d`.", "draft", "likely", "already tried"),
    row("I get `ant broke` and it does not start.", "post", "certain", id="a mention alone"),
    row("Posting the log in case it helps. The root cause is unclear.\n" + ANT, "post", "certain",
        id="innocent prose", issue={"title": "Flaky load failure"}),

    row(GUESS, "post", "checked", id="the reader is sure", **judged("guess", 4)),
    row(GUESS, "draft", "likely", "nothing shows", **judged("guess", 3)),
    row(GUESS, "draft", "likely", "nothing shows", **judged("ant", 5)),
    row(ANT + "\nRoot cause\n", "post", "checked", id="it lifts a doubt", **judged("ant", 5)),
    row(log("it acts up"), "post", "checked", id="and a question", **judged("ask:vague", 5)),
    row(ANT, "post", "certain", id="it agrees to a certain one", **judged("ant", 5)),
    row(ANT, "draft", "likely", "reader objects", **judged("ant", 3, "no")),
    row(ANT, "post", "certain", id="a guess is no objection", **judged("ant", 2, "no")),
    row(GUESS, "draft", "likely", "reader objects", settings={"post_from": "likely"},
        **judged("guess", 5, "no")),
    row(ANT, "post", "certain", id="a command outranks it", asked=True, **judged("ant", 5, "no")),
    row(ANT, "post", "checked", id="so does a set class", set_class="ant", **judged("ant", 5, "no")),
    row(GUESS, "hold", "checked", "closed", issue={"is_open": False}, **judged("guess", 5)),
    row(UNKNOWN, "post", "checked", id="a sure pick", **picked(DOCS, 4)),
    row(UNKNOWN, "draft", "likely", "is not sure", settings={"post_from": "likely"},
        **picked(DOCS, 3)),
    row(UNKNOWN, "draft", "likely", "no line of the report", asked=True, **picked("ant", 5)),
    row(UNKNOWN + "\n- [ ] Port it", "hold", "checked", "team wrote down", **picked(DOCS, 5)),
    row(ANT, "hold", "certain", "not replied yet", facts={"awaits_reader": True}),
    row(GUESS, "draft", "likely", "nothing shows", facts={"awaits_reader": True}),

    row(ANT, "hold", "certain", "locked", issue={"locked": True}, asked=True),
    row(ANT, "hold", "certain", "muted", muted=True),
    row(ANT, "hold", "certain", "not been read yet", facts={"is_downloading": True}, asked=True),
    row(UNKNOWN, "hold", "certain", "withdrew", withdrawn=frozenset({"ask:note"}), **EARLIER),
    row(ANT, "hold", "certain", "set not to comment", settings={"silent": ["ant"]}),
    row(ANT + "\nEDIT: figured it out.", "hold", "certain", "report says that it is solved"),
    row(ANT + "\nEDIT: Problem solved.", "post", "certain", id="solved, on command", asked=True),
    row(log("tired broke") + "\nI ran `./mend.sh`.", "hold", "certain", "steps was tried"),
    row(UNKNOWN, "hold", "certain", "volunteers nothing", withdrawn=frozenset({"ant"}), **EARLIER),
    row(UNKNOWN + "\n- [ ] Port it", "hold", "certain", "team wrote down", **EARLIER),
    row(ANT, "hold", "certain", "service answers", comments=[("triage[bot]", A_REPLY)], asked=True),
    row(ANT, "hold", "certain", "another installation", comments=[(ACTION, AN_ANSWER)], **SERVICE),
    row(ANT, "post", "certain", id="the Action's answer, on command", asked=True,
        comments=[(ACTION, AN_ANSWER)], **SERVICE),
    row(ANT, "post", "certain", id="a stranger's copy", comments=[("bo", AN_ANSWER)]),
    row(ANT, "hold", "certain", "was deleted", comment_deleted=True),
    row(ANT, "hold", "certain", "closed", issue={"is_open": False}),
    row(GUESS, "hold", "likely", "closed", issue={"is_open": False}),
    row(ANT, "post", "certain", id="closed, on command", issue={"is_open": False}, asked=True),
    row(ANT, "hold", "certain", "skip", settings={"skip_authors": ["Ana"]}),
    row(ANT, "hold", "certain", "before the bot was installed", state={"backlog": True}),
    row(ANT, "hold", "certain", "author is a maintainer", issue={"author": "maya"}),
    row(ANT, "post", "certain", id="answer_maintainers", issue={"author": "maya"},
        settings={"answer_maintainers": True}),
    row(ANT, "hold", "certain", "already answered", comments=[("maya", "Try a bee.")]),
    row(ANT, "post", "certain", id="a command or a bystander is no answer",
        comments=[("maya", "  /Triage unmute\n"), ("bo", "Same here.")]),
    row(ANT, "hold", "certain", "reporter says that it is solved",
        comments=[("ana", "Never mind, I figured it out.")]),
]
# fmt: on


@pytest.mark.parametrize("body, issue, comments, options, action, basis, reason", TABLE)
def test_ruling(filed, body, issue, comments, options, action, basis, reason):
    thread = filed(body)
    thread.change(**issue)
    for comment in comments:
        thread.say(*comment)
    decision = thread.decide(**options)
    ruling = decision.triage.ruling
    assert (ruling.action, decision.triage.answer.basis) == (action, basis)
    assert reason in ruling.reason if reason else ruling.reason is None
    assert len(decision.plan) == (action == "post")


def test_new_knowledge_alone_wakes_no_issue(filed):
    thread = filed(ANT)
    thread.sync(settings={"switched_off": ["ant"]})
    assert "nothing new" in thread.sync().silence


def test_after_three_answers_none_of_which_may_be_reused_there_is_no_fourth(filed):
    thread = filed(ANT)
    for name in ("bee", "cat", "dog"):
        thread.sync()
        thread.say("ana", log(f"{name} broke"))
    assert "all the answers" in thread.sync(withdrawn=frozenset({"cat"})).silence


def test_the_table_above_gives_every_reason():
    given = [case.values[-1] for case in TABLE if case.values[-1]]
    given += ["nothing new", "all the answers", "rejected this draft", "as they wrote it"]
    assert [rule.reason for rule in RULES if not any(part in rule.reason for part in given)] == []


def test_an_approval_is_for_that_text_on_that_report(filed):
    thread = filed(GUESS)
    draft = thread.sync()
    approved = {"approved": {draft.situation.draft_digest(draft.triage.answer): None}}
    assert thread.decide(state=approved).triage.ruling.action == "post"
    thread.change(body=GUESS + "\nMore.")
    assert thread.decide(state=approved).triage.ruling.action == "draft"


@pytest.mark.parametrize(
    ("reply", "is_over"),
    [
        ("Solved, I had forgotten the partitioner.", True),
        ("Thanks! That did the trick.", True),
        ("Sorry for the noise. I finally figured it out: a typo.", True),
        ("Issue resolved", True),
        ("It's working now.", True),
        ("Thanks @maya, that worked!", True),
        ("Figured it out, I was not linking the backend.", True),
        ("I haven't figured it out.", False),
        ("Is this solved?", False),
        ("How can this be fixed.", False),
        ("I fixed it as you said and the same error appears.", False),
        ("That worked, but the output is wrong.", False),
        ("Fixed shapes give the same error.", False),
        ("Thanks.", False),
    ],
)
def test_only_a_plain_solved_ends_the_matter(filed, reply, is_over):
    thread = filed(ANT)
    thread.say("ana", reply)
    assert thread.sync().triage.ruling.action == ("hold" if is_over else "post")


@pytest.mark.parametrize(
    "words",
    [
        "Never mind the warnings.",
        "I tried the desktop runner. That worked. On the phone it does this.",
        "Fixed: batch size. Dynamic: none.",
        "Gradle resolved the dependency.",
    ],
)
def test_what_worked_on_the_way_does_not_solve_an_opening_post(filed, words):
    assert filed(f"{ANT}\n{words}").decide().triage.ruling.action == "post"
