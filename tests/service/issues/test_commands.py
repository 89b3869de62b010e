"""Each slash-command, through the webhook."""

import cmarkgfm
import pytest

from edgetriage.comment.marker import WITHDRAWN
from edgetriage.issue.commands.handlers import COMMANDS
from edgetriage.store.tables.commands import CommandRow
from tests import samples
from tests.steering import NO_KERNEL, RESIZED, Reception, answers, filed, give, replies

pytestmark = pytest.mark.slow

MAINTAINERS = {"maya", "wren"}
TRIAGERS = {*MAINTAINERS, "tri"}
PEOPLE = ["maya", "tri", "reporter", "stranger"]
DONE, REFUSED = Reception(["+1"], None), Reception(["-1"], None)


@pytest.mark.parametrize("person", PEOPLE)
@pytest.mark.parametrize(
    ("command", "allowed", "shows"),
    [
        ("help", set(PEOPLE), "`/triage unmute` (reporter, triage)"),
        ("diagnose", TRIAGERS, "is up to date"),
        ("explain", TRIAGERS, f"**`{RESIZED}`** matched"),
        (f"class {NO_KERNEL}", TRIAGERS, "chosen by a maintainer"),
        ("wrong", TRIAGERS, WITHDRAWN),
        ("similar", TRIAGERS, "arlier issue"),
        ("ask versions", TRIAGERS, "pip show executorch"),
        ("rerun", MAINTAINERS, "could not re-run the script"),
    ],
)
def test_who_may_give_each_command(service, repo, command, allowed, shows, person):
    issue = filed(service, repo, samples.resized())
    before = answers(issue)
    reception = give(service, issue, f"/triage {command}", person)
    [row] = service.rows(CommandRow, issue_id=service.stored(repo, issue).id)
    assert (row.actor, row.command) == (person, command)
    if person in allowed:
        assert (reception.reactions[0], row.outcome) == ("+1", "done")
        assert any(shows in one.body for one in issue.bot_comments)
        return
    assert (reception.reactions, row.outcome, answers(issue)) == (["-1"], "refused", before)
    if person == "tri":
        assert "needs write access" in reception.reply
    else:
        assert reception.reply is None


@pytest.mark.parametrize("person", PEOPLE)
def test_mute_stops_the_bot_and_unmute_catches_up(service, repo, person):
    issue = filed(service, repo, samples.FEATURE_REQUEST)
    may = person != "stranger"
    assert give(service, issue, "/triage mute", person) == (DONE if may else REFUSED)
    give(service, issue, samples.resized(), "reporter")
    assert len(answers(issue)) == (0 if may else 1)
    assert give(service, issue, "/triage unmute", person) == (DONE if may else REFUSED)
    assert len(answers(issue)) == 1


def test_a_reporter_cannot_undo_a_maintainers_mute(service, repo):
    issue = filed(service, repo, samples.FEATURE_REQUEST)
    give(service, issue, "/triage mute", "tri")
    assert give(service, issue, "/triage mute", "reporter") == DONE
    assert give(service, issue, f"/triage unmute\n\n{samples.resized()}", "reporter") == REFUSED
    assert answers(issue) == []
    give(service, issue, "/triage unmute", "maya")
    assert len(answers(issue)) == 1


def test_help_lists_every_command(service, repo):
    reply = give(service, filed(service, repo, ""), "/triage help", "stranger").reply
    page = cmarkgfm.github_flavored_markdown_to_html(reply)
    assert page.count("<li>") == len(COMMANDS) == 10
    assert all(f"<code>{one.usage}</code>" in page for one in COMMANDS.values())


def test_diagnose_overrides_the_posting_policy_once(service, repo):
    issue = filed(service, repo, samples.resized(16, 48), author="wren")
    issue.close()
    give(service, issue, "/triage mute")
    assert answers(issue) == []
    assert give(service, issue, "/triage diagnose") == DONE
    issue.comment(samples.resized(16, 99))
    service.settle()
    [answer] = answers(issue)
    assert "48" in answer


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (samples.UNKNOWN_ERROR, ["None of the failures", "the flux table has no entry"]),
        ("See the screenshot.", ["no error or log"]),
    ],
)
def test_diagnose_says_what_it_saw_when_nothing_matches(service, repo, body, said):
    reply = give(service, filed(service, repo, body), "/triage diagnose").reply
    assert [text for text in said if text not in reply] == []


def test_explain_shows_lines_losers_age_and_permalinks(service, repo):
    issue = filed(service, repo, samples.resized() + samples.missing_operator())
    give(service, issue, f"/triage wrong {NO_KERNEL}")
    reply = give(service, issue, "/triage explain").reply
    said = ["old_size: 16 new_size: 48", "`body:4`", f"`{NO_KERNEL}`: a maintainer withdrew it", "was built before 0.", "https://github.com/pytorch/executorch/blob/v"]  # fmt: skip
    assert [text for text in said if text not in reply] == []


def test_a_reply_keeps_the_reporters_text_inert(service, repo):
    line = "RuntimeError: ``` @maya see #1 <img src=x> [a](https://example.com) ghp_" + "a1" * 18
    issue = filed(service, repo, f"````\n{line}\n/triage mute\n````")
    reply = give(service, issue, "/triage explain\n/triage class <img/src=@maya`x").reply
    page = cmarkgfm.github_flavored_markdown_to_html(reply)
    prose = "".join(part.rpartition("</code>")[2] for part in page.split("<code>"))
    assert "@maya" in page
    assert [text for text in ("@maya", "#1", "img", "example.com") if text in prose] == []
    assert "ghp_" not in reply


def test_class_is_a_saved_reply_with_no_captures(service, repo):
    issue = filed(service, repo, "It just does not work.")
    assert give(service, issue, f"/TRIAGE  Class  {RESIZED.upper()}", "tri") == DONE
    issue.edit(body="It really does not work.")
    service.settle()
    [answer] = answers(issue)
    assert "dynamic" in answer


def test_class_confirms_in_place_and_replaces_another_answer(service, repo):
    issue = filed(service, repo, samples.resized(16, 48))
    assert give(service, issue, f"/triage class {RESIZED}") == DONE
    [answer] = answers(issue)
    assert "chosen by a maintainer" in answer
    give(service, issue, f"/triage class {NO_KERNEL}")
    assert answers(issue)[0] == WITHDRAWN
    assert NO_KERNEL in answers(issue)[1]
    give(service, issue, "/triage wrong")
    assert answers(issue) == [WITHDRAWN, WITHDRAWN]
    give(service, issue, f"/triage class {RESIZED}")
    assert answers(issue) == [answer, WITHDRAWN]


def test_wrong_lasts_through_edits_and_leaves_a_new_failure_its_answer(service, repo):
    issue = filed(service, repo, samples.resized())
    give(service, issue, "/triage mute")
    assert give(service, issue, "/triage wrong") == DONE
    assert answers(issue) == [WITHDRAWN]
    give(service, issue, "/triage unmute")
    issue.edit(body=samples.resized(3, 700))
    give(service, issue, samples.resized(3, 800), "reporter")
    assert "a maintainer withdrew it" in give(service, issue, "/triage diagnose").reply
    assert answers(issue) == [WITHDRAWN]
    give(service, issue, samples.missing_operator(), "reporter")
    assert answers(issue)[0] == WITHDRAWN
    assert "aten::rand.out" in answers(issue)[1]


def test_wrong_withdraws_a_question_too(service, repo):
    issue = filed(service, repo, samples.BARE_STATUS)
    give(service, issue, "/triage wrong")
    issue.edit(body=samples.BARE_STATUS + "Any news?")
    service.settle()
    assert answers(issue) == [WITHDRAWN]


@pytest.mark.parametrize(
    ("body", "command", "said", "not_said"),
    [
        ("It crashes on Android.", "ask logs", "adb logcat -c", "Xcode"),
        ("It crashes on my iPhone.", "ask logs", "Xcode", "adb"),
        ("It crashes on Windows 11.", "ask pte", "Compress-Archive", "zip model"),
        ("It crashes.", "ask export", "one script", "collect_env"),
        (samples.resized() + "executorch==1.0.1", "ask", "one script", "collect_env"),
        ("It crashes.", "ask", "collect_env", ".pte"),
    ],
)
def test_ask_suits_the_report(service, repo, body, command, said, not_said):
    reply = give(service, filed(service, repo, body), f"/triage {command}").reply
    assert said in reply
    assert not_said not in reply


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("explian", "Did you mean `/triage explain`?"),
        ("zzzzzz", "`/triage help` lists them"),
        ("class static-input-resize", f"Did you mean `{RESIZED}`?"),
        ("wrong operator-not-registred", f"Did you mean `{NO_KERNEL}`?"),
        ("class", "Name the class"),
        ("wrong", "no diagnosis to withdraw"),
        ("ask log", "Did you mean `/triage ask logs`?"),
        ("rerun latest", "not a release number"),
    ],
)
def test_a_mistake_is_explained(service, repo, command, said):
    issue = filed(service, repo, samples.FEATURE_REQUEST)
    reception = give(service, issue, f"/triage {command}")
    assert reception.reactions == ["confused"]
    assert said in reception.reply
    assert answers(issue) == []


def test_nobody_can_flood_a_thread(service, repo):
    issue = filed(service, repo, samples.FEATURE_REQUEST)
    for number in range(12):
        issue.comment(f"/triage help\n/triage class x{number}", author=f"stranger{number}")
        issue.comment(f"/triage hlep{number}", author=f"stranger{number}")
    repeated = [issue.comment("/triage wrong", author="pest") for _ in range(25)]
    service.settle()
    assert len(replies(issue)) == 2
    assert sum(bool(one.reactions) for one in repeated) == 20
    for _ in range(5):
        issue.comment("/triage explain", author="tri")
    service.settle()
    assert len(replies(issue)) == 3
    for number in range(25):
        issue.comment(f"/triage class x{number}", author="tri")
    service.settle()
    assert len(replies(issue)) == 20
