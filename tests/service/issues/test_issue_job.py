"""An issue's life, through the webhook."""

import gzip
from datetime import UTC, datetime, timedelta

from edgetriage.comment.marker import NO_LONGER_APPLIES, marked
from edgetriage.store.tables.findings import ConsideredRow, FactRow, FindingRow, SignatureRow
from edgetriage.store.tables.issues import ConversationRow, DiagnosisRow, ExcerptRow, RepositoryRow
from edgetriage.store.tables.work import JobRow
from tests.samples import BARE_STATUS, FEATURE_REQUEST, UNKNOWN_ERROR, missing_operator, resized

LAST_YEAR = datetime.now(UTC) - timedelta(days=365)


def filed(service, repo, body=None, **options):
    issue = repo.open_issue("It crashes", resized() if body is None else body, **options)
    service.settle()
    return issue


def silence(service, repo, issue):
    [row] = service.rows(ConversationRow, issue_id=service.stored(repo, issue).id)
    return row.silence


def outcomes(service, repo, issue):
    return {job.outcome for job in service.rows(JobRow, key=f"{repo.id}#{issue.number}")}


def test_a_new_issue_gets_one_comment_for_five_requests_and_is_recorded(service, repo):
    service.settle()
    before = len(service.hub.api_requests())
    issue = filed(service, repo, resized(27, 900))
    [comment] = issue.bot_comments
    assert "900" in comment.body
    assert len(service.hub.api_requests()) - before <= 5

    row = service.stored(repo, issue)
    assert (row.outcome, row.class_id) == ("diagnosed", "static-input-resized")
    assert row.answered_at >= row.created_at
    assert row.knowledge_digest
    [finding] = service.rows(FindingRow, issue_id=row.id)
    assert "new_size: 900" in finding.evidence[0]["text"]
    assert {"27", "900"} <= {fact.value for fact in service.rows(FactRow, issue_id=row.id)}
    assert service.rows(ConsideredRow, issue_id=row.id, class_id=row.class_id)
    assert service.rows(DiagnosisRow, issue_id=row.id)[0].comment in comment.body


def test_unknown_errors_and_requests_are_recorded_without_a_comment(service, repo):
    unknown, request = filed(service, repo, UNKNOWN_ERROR), filed(service, repo, FEATURE_REQUEST)
    assert unknown.comments == request.comments == []
    assert service.stored(repo, request).outcome == "nothing"
    row = service.stored(repo, unknown)
    assert row.outcome == "unknown"
    assert "flux table" in service.rows(SignatureRow, issue_id=row.id, explained=False)[0].text


def test_edits_change_the_comment_in_place_down_to_retracting_it(service, repo):
    issue = filed(service, repo)
    issue.edit(body=resized(16, 777))
    service.settle()
    [comment] = issue.bot_comments
    assert "777" in comment.body
    issue.edit(body="Never mind.")
    service.settle()
    assert comment.body.endswith(NO_LONGER_APPLIES)
    assert (issue.bot_comments, comment.edits) == ([comment], 2)


def test_a_question_then_a_diagnosis_then_a_new_failure(service, repo):
    issue = filed(service, repo, BARE_STATUS)
    issue.comment("Me too: " + missing_operator(), author="bystander")
    service.settle()
    assert len(issue.bot_comments) == 1
    for body in (resized(16, 333), "That worked, but now:\n" + missing_operator()):
        issue.comment(body, author="reporter")
        service.settle()
    question, diagnosis, later = issue.bot_comments
    assert "0x12" in question.body
    assert "333" in diagnosis.body
    assert "aten::rand.out" in later.body


def test_a_repeated_delivery_and_a_502_after_writing_make_no_second_comment(service, repo):
    service.hub.faults.inject("502-after", method="POST", path="/comments$")
    issue = filed(service, repo)
    for delivery in service.hub.webhooks.deliveries[-3:]:
        service.hub.webhooks.redeliver(delivery)
        service.post(delivery.event, delivery.payload)
    service.settle()
    assert len(issue.bot_comments) == 1
    assert [one.method for one in service.hub.writes() if repo.full_name in one.path] == ["POST"]
    assert service.stored(repo, issue).answered_at


def test_a_deleted_comment_is_not_posted_again_even_if_we_were_not_told(service, repo):
    issue = filed(service, repo)
    with service.hub.webhooks.dropped():
        issue.bot_comments[0].delete(by="maya")
    issue.edit(body=resized(16, 99))
    service.settle()
    assert issue.comments == []
    assert silence(service, repo, issue) == "a comment of ours was deleted"


def test_a_comment_deleted_before_we_knew_it_was_posted_stays_deleted(service, repo):
    service.settle()
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    issue = repo.open_issue("It crashes", resized(), created_at=tomorrow, deliver=False)
    comment = issue.comment(marked("answer", "a", "text"), author=service.hub.bot_login)
    comment.delete(by="maya")
    issue.edit(title="It still crashes")
    service.settle()
    assert issue.comments == []
    assert silence(service, repo, issue) == "a comment of ours was deleted"


def test_a_pasted_marker_is_not_taken_for_our_comment(service, repo):
    issue = filed(service, repo, "Logs follow.")
    pasted = issue.comment(marked("answer", "static-input-resized", "mine"), author="bystander")
    issue.edit(body=resized())
    service.settle()
    assert (len(issue.bot_comments), pasted.edits) == (1, 0)


def test_maintainers_are_left_to_it(service, repo):
    own = filed(service, repo, author="tri")
    with service.hub.faults.holding("GET", f"{repo.full_name}/issues/2$"):
        answered = repo.open_issue("It crashes", resized())
        answered.comment("Please export it again.", author="wren")
    service.settle()
    answered.edit(body=resized() + "I will try that.")
    service.settle()
    assert own.bot_comments == answered.bot_comments == []
    assert service.stored(repo, own).class_id == "static-input-resized"
    assert service.stored(repo, answered).maintainer_answered_at
    assert silence(service, repo, answered) == "a maintainer has already answered"


def test_a_maintainer_who_asked_for_the_log_has_not_answered_what_it_shows(service, repo):
    issue = filed(service, repo, BARE_STATUS)
    issue.comment("Can you share the log?", author="wren")
    service.settle()
    issue.edit(body=resized(16, 321))
    service.settle()
    _, diagnosis = issue.bot_comments
    assert "321" in diagnosis.body


def test_a_second_missing_operator_gets_a_comment_of_its_own(service, repo):
    issue = filed(service, repo, missing_operator("aten::sort.values"))
    issue.comment("I removed sort, now:\n" + missing_operator("aten::rand.out"), author="reporter")
    service.settle()
    first, second = issue.bot_comments
    assert ("aten::sort.values" in first.body, first.edits) == (True, 0)
    assert "aten::rand.out" in second.body


def test_the_backlog_is_recorded_but_never_answered(service, repo):
    issue = repo.open_issue("Old", resized(), created_at=LAST_YEAR, deliver=False)
    issue.comment("Any news?", author="reporter")
    service.settle()
    assert issue.bot_comments == []
    assert silence(service, repo, issue) == "the issue was filed before the bot was installed"


def test_a_closed_issue_is_answered_once_it_is_reopened(service, repo):
    issue = filed(service, repo, "Logs follow.")
    issue.close(by="reporter")
    issue.edit(body=resized())
    service.settle()
    assert issue.bot_comments == []
    assert service.stored(repo, issue).closed_at
    issue.reopen()
    service.settle()
    assert len(issue.bot_comments) == 1


def test_pull_requests_and_bots_are_ignored(service, repo):
    pull = repo.open_issue("A fix", resized(), pull_request=True)
    pull.comment(resized(), author="reporter")
    robot = filed(service, repo, author="flaky-tests[bot]")
    assert service.stored(repo, pull) is service.stored(repo, robot) is None
    assert not [one for one in service.hub.api_requests() if repo.full_name + "/" in one.path]


def test_an_attachment_is_read_and_a_passing_fault_retracts_nothing(service, repo):
    url = service.hub.attach("logcat.txt.gz", gzip.compress(resized(16, 4242).encode()))
    issue = filed(service, repo, f"See [logcat.txt.gz]({url})")
    [comment] = issue.bot_comments
    assert "4242" in comment.body
    assert "4242" in service.rows(ExcerptRow, issue_id=service.stored(repo, issue).id)[0].text
    service.hub.faults.inject("502-before", path="/user-attachments/", times=3)
    issue.comment("Thanks!", author="reporter")
    service.settle()
    assert (issue.bot_comments, comment.edits) == ([comment], 0)


def test_an_attachment_that_cannot_be_read_is_named_and_the_rest_diagnosed(start):
    service = start(job_attempts=3)
    repo = service.add_repository()
    url = service.hub.attach("private.log", b"unseen", private=True)
    [comment] = filed(service, repo, resized(16, 555) + f"[private.log]({url})").bot_comments
    assert "private.log" in comment.body
    assert "555" in comment.body


def test_secrets_reach_neither_the_store_nor_the_log_nor_the_comment(service, repo):
    token = "ghp_" + "a1B2" * 9
    body = resized().replace("48", f"48 {token} /home/carlotta/app \0")
    issue = repo.open_issue(f"Crash with {token}", body)
    issue.comment(f"Mine is {token}", author="bystander")
    service.settle()
    everything = service.everything_stored() + service.logs() + issue.bot_comments[0].body
    assert "Mine is" in everything
    for secret in (token, "carlotta", service.hub.webhook_secret):
        assert secret not in everything


def test_deleting_a_comment_or_an_issue_erases_its_text(service, repo):
    issue = filed(service, repo, "The okapi model fails.")
    comment = issue.comment(missing_operator("zebra::stripe.out"), author="reporter")
    service.settle()
    assert "zebra::stripe" in service.everything_stored()
    comment.delete(by="reporter")
    service.settle()
    assert "zebra::stripe" not in service.everything_stored()
    assert "okapi" in service.everything_stored()
    issue.delete()
    service.settle()
    assert "okapi" not in service.everything_stored()
    assert "deleted" in outcomes(service, repo, issue)


def test_uninstalling_erases_only_that_installations_issues(service, repo):
    leaving = service.add_repository(installation=77)
    filed(service, leaving, "The quokka model fails.")
    staying = filed(service, repo)
    assert "quokka" in service.everything_stored()
    service.hub.uninstall(77)
    service.settle()
    assert "quokka" not in service.everything_stored()
    assert service.stored(repo, staying)


def test_a_transferred_issue_keeps_its_one_comment_and_counts_once(service, repo):
    issue, other = filed(service, repo), service.add_repository()
    moved = issue.transfer(other)
    service.settle()
    assert len(moved.bot_comments) == 1
    assert service.stored(repo, issue) is None
    assert service.stored(other, moved).class_id == "static-input-resized"


def test_a_lock_a_deletion_or_a_rename_just_before_the_write_ends_cleanly(service, repo):
    def filed_during(change):
        with service.hub.faults.holding("POST", "/comments$") as gate:
            issue = repo.open_issue("It crashes", resized())
            assert gate.reached.wait(120)
            change(issue)
        service.settle()
        return issue

    assert outcomes(service, repo, filed_during(lambda issue: issue.lock())) == {"locked"}
    assert service.stored(repo, filed_during(lambda issue: issue.delete())) is None
    renamed = filed_during(lambda _: repo.rename("renamed/executorch"))
    assert len(renamed.bot_comments) == 1
    renamed.close()
    service.settle()
    assert service.rows(RepositoryRow, github_id=repo.id)[0].name == "renamed/executorch"
    assert service.rows(JobRow, state="parked") == []
