import json
from contextlib import closing

import pytest
import sqlalchemy as sa

from edgetriage.store.database import Database
from edgetriage.store.tables.issues import IssueRow, PostRow, RepositoryRow
from tests import samples
from tests.fake import hub  # noqa: F401
from tests.reports import failure
from tests.site import NAME, listed


@pytest.fixture
def backfill(cli, tmp_path, monkeypatch, hub):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("EDGETRIAGE_GITHUB_API_URL", hub.api_url)

    def run(content, *options, encoding="utf-8"):
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / "issues.json").write_text(text, encoding=encoding)
        return cli("backfill", NAME, "--file", "issues.json", *options)

    return run


def rows(table):
    with closing(Database("sqlite:///edgetriage.db")) as database, database.read() as session:
        return session.scalars(sa.select(table)).all()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_stored_once_however_often_it_is_read(backfill, encoding):
    entries = [
        listed(samples.resized(), answered_hours=3),
        listed(None, closedAt="0001-01-01T00:00:00Z") | {"author": None},
        listed(samples.resized(), url=f"https://github.com/{NAME}/pull/9"),
    ]
    for _ in range(2):
        status, output, _ = backfill(entries, encoding=encoding)
        assert (status, "would have answered 1 of 2 issues (50%)" in output) == (0, True)
    assert [(row.author, bool(row.maintainer_answered_at)) for row in rows(IssueRow)] == [
        ("ana", True),
        ("ghost", False),
    ]


def test_a_files_issues_are_private_unless_declared_public(backfill):
    backfill([listed("How?")])
    assert rows(RepositoryRow)[0].private
    backfill([listed("How?")], "--public")
    assert not rows(RepositoryRow)[0].private


def test_a_file_without_comments_does_not_lose_the_stored_ones(backfill):
    entry = listed("Why?", answered_hours=1, updatedAt="2030-01-01T00:00:00Z")
    entry["comments"][0]["url"] = f"https://github.com/{NAME}/issues/1#issuecomment-77"
    backfill([entry])
    backfill([entry | {"comments": None}])
    assert [post.comment_id for post in rows(PostRow)] == [None, 77]


def test_github_completes_what_came_from_a_file(start):
    service = start(serve=False)
    log = service.hub.attach("log.txt", samples.resized().encode())
    issue = service.add_repository(NAME).open_issue("It fails", f"[log.txt]({log})", deliver=False)
    entry = listed(issue.body, number=1, createdAt=issue.created_at.isoformat())
    (service.directory / "issues.json").write_text(json.dumps([entry]))
    assert "0 of 1" in service.run("backfill", NAME, "--file", "issues.json")[1]
    assert service.hub.requests == []
    assert "1 of 1" in service.run("backfill", NAME)[1]
    assert "1 of 1" in service.run("backfill", NAME, "--file", "issues.json")[1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is not valid JSON"),
        ("[" * 100_000, "is not valid JSON"),
        ({"body": "x"}, "is not a list of issues"),
        ([listed("x"), 7], "entry 2 should be an object"),
        (
            [{"number": 1, "title": "x", "author": None}],
            "entry 1 has no `body`; make it with: gh issue list",
        ),
        ([listed("x", createdAt="yesterday")], "entry 1: `createdAt` should be"),
        ([listed("x", createdAt="0001-01-01T00:00:00+01:00")], "entry 1: `createdAt` should be"),
        ([listed("x", number=2**70)], "entry 1: `number` should be"),
        ([listed("x", url="https://github.com/other/repo/issues/1")], "is of other/repo"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "json",
)
def test_a_bad_file_is_refused_whole(backfill, tmp_path, content, cause):
    status, _, error = backfill(content)
    assert (status, cause in error, error.count("\n")) == (2, True, 1), error
    assert not (tmp_path / "edgetriage.db").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["executorch"], "OWNER/REPO"),
        (["acme/.."], "OWNER/REPO"),
        ([NAME, "--since", "01/02/2025"], "2025-01-31"),
        ([NAME, "--public"], "goes with --file"),
        ([NAME, "--file", "missing.json"], "cannot read missing.json"),
    ],
)
def test_bad_usage_is_named(backfill, cli, arguments, cause):
    status, _, error = cli("backfill", *arguments)
    assert (status, cause in error) == (2, True)


def test_a_back_fill_without_a_taught_class_is_refused(backfill, tmp_path, monkeypatch):
    (folder := tmp_path / "own/executorch/failures").mkdir(parents=True)
    (folder / "flux.yaml").write_text(json.dumps(failure("flux", "the flux table is empty")))
    entry = listed("```\nValueError: the flux table is empty\n```")
    with monkeypatch.context() as taught:
        taught.setenv("EDGETRIAGE_KNOWLEDGE_PATH", "own")
        backfill([entry])
    status, _, error = backfill([entry | {"updatedAt": "2040-01-01T00:00:00Z"}])
    assert (status, "flux. Set EDGETRIAGE_KNOWLEDGE_PATH" in error) == (2, True)
    assert [row.class_id for row in rows(IssueRow)] == ["flux"]
