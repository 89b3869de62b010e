"""What the bot learns from maintainers."""

import json

import pytest

from edgetriage.curation.cases import read_cases
from edgetriage.store.tables.issues import ConversationRow
from edgetriage.store.verdicts import field_records
from tests import samples
from tests.steering import NO_KERNEL, RESIZED, answers, filed, give

pytestmark = pytest.mark.slow


def judge(service, repo, command, body=None):
    issue = filed(service, repo, body or samples.resized())
    return issue, give(service, issue, f"/triage {command}")


def records(service, repo):
    repository_id = service.stored(repo, repo.issues[0]).repository_id
    with service.database.read() as session:
        return field_records(session, [repository_id])


def test_precision_counts_each_issues_last_word_on_what_the_bot_found(service, repo):
    issue, _ = judge(service, repo, "wrong")
    give(service, issue, f"/triage class {RESIZED}")
    give(service, issue, f"/triage class {RESIZED}", "tri")
    give(service, issue, "/triage wrong", "reporter")
    judge(service, repo, f"class {NO_KERNEL}")
    judge(service, repo, f"wrong {RESIZED}", samples.FEATURE_REQUEST)
    taken_back, _ = judge(service, repo, f"class {RESIZED}", samples.UNKNOWN_ERROR)
    give(service, taken_back, "/triage wrong")
    found = records(service, repo).values()
    assert [(it.class_id, it.confirmed, it.withdrawn, it.missed, it.precision) for it in found] == [
        (NO_KERNEL, 0, 0, 1, None),
        (RESIZED, 1, 1, 0, 0.5),
    ]


def test_a_class_that_keeps_being_withdrawn_goes_silent_in_that_repository(start, database_url):
    service = start(database_url=database_url)
    repo, other = service.add_repository(), service.add_repository()
    said = [judge(service, repo, "wrong")[1].reply for _ in range(3)]
    assert said[:2] == [None, None]
    assert "no longer comments" in said[2]
    quiet = filed(service, repo, samples.resized())
    assert (answers(quiet), service.stored(repo, quiet).outcome) == ([], "silent")
    assert len(answers(filed(service, other, samples.resized()))) == 1
    assert f"0.00  silenced in {repo.full_name}" in service.run("verdicts", "list")[1]

    assert service.run("verdicts", "resume", RESIZED)[0] == 0
    assert service.run("verdicts", "resume", RESIZED)[0] == 2
    judge(service, repo, "wrong")
    assert len(answers(filed(service, repo, samples.resized()))) == 1
    give(service, quiet, "Same here.", "stranger")
    assert answers(quiet) == []


def test_confirmations_give_a_silenced_class_its_voice_back(service, repo):
    for command, silenced in (("wrong", [repo.full_name]), (f"class {RESIZED}", [])):
        for _ in range(3):
            judge(service, repo, command)
        assert records(service, repo)[RESIZED].silenced_in == silenced
    assert len(answers(filed(service, repo, samples.resized()))) == 1


def test_a_likely_answer_is_a_draft_until_a_command_or_ten_verdicts_post_it(service, repo):
    def draft_of(issue):
        [row] = service.rows(ConversationRow, issue_id=service.stored(repo, issue).id)
        return row.draft

    for _ in range(9):
        judge(service, repo, f"class {RESIZED}", samples.LIKELY)
    issue = filed(service, repo, samples.LIKELY)
    draft = draft_of(issue)
    assert (answers(issue), "fixed input size" in draft) == ([], True)
    give(service, issue, "/triage diagnose")
    assert (answers(issue), draft_of(issue)) == ([draft], None)

    give(service, issue, f"/triage class {RESIZED}")
    assert answers(filed(service, service.add_repository(), samples.LIKELY)) == []
    trusted = filed(service, repo, samples.LIKELY)
    assert len(answers(trusted)) == 1
    give(service, trusted, "/triage wrong")
    assert answers(filed(service, repo, samples.LIKELY)) == []
    [record] = records(service, repo)[RESIZED].repositories
    assert (record.is_trusted, record.confirmations_to_go) == (False, 9)


def test_verdicts_export_as_cases_that_evaluate_reads(start):
    service = start()
    repo = service.add_repository("acme/executorch")
    url = service.hub.attach("log.txt", samples.missing_operator().encode())
    confirmed, _ = judge(service, repo, f"class {NO_KERNEL}", f"[log.txt]({url})")
    give(service, confirmed, samples.resized(), "reporter")
    judge(service, repo, "wrong", samples.resized() + '"""\r\n\x1b\\ HF_TOKEN=hf_' + "a1" * 15)
    judge(service, repo, f"class {RESIZED}", samples.UNKNOWN_ERROR)
    filed(service, repo, samples.resized())
    judge(service, service.add_repository("acme/secret", private=True), "wrong")

    status, output = service.run("verdicts", "export", "cases")
    assert (status, "without --private: 1" in output) == (0, True)
    cases = read_cases(service.directory / "cases")
    assert [one.expect for one in cases.values()] == [[NO_KERNEL], [], [RESIZED]]
    assert "hf_a1" not in str(cases)
    report = json.loads(service.run("evaluate", "cases", "--format", "json")[1])
    assert [(one["case"], one["wrong"], one["missed"]) for one in report["misses"]] == [
        ("acme.executorch-2", [RESIZED], []),
        ("acme.executorch-3", [], [RESIZED]),
    ]

    edited = service.directory / "cases" / "acme.executorch-1.toml"
    edited.write_text("expect = []")
    assert service.run("verdicts", "export", "cases", "--private")[0] == 0
    assert (edited.read_text(), len(list(edited.parent.iterdir()))) == ("expect = []", 4)
    assert service.run("verdicts", "export", "cases", "--overwrite")[0] == 0
    assert NO_KERNEL in edited.read_text()
