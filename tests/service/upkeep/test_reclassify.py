"""Teaching the bot a failure: first the backtest, then a restart with the new file."""

import json
from datetime import timedelta

import pytest

from edgetriage.store.base import now
from edgetriage.store.tables.issues import IssueRow
from tests import samples
from tests.site import NAME, listed

pytestmark = pytest.mark.slow

FLUX = """\
id: flux-table
title: The flux table lacks a layout
kind: usage
patterns: ['the flux table has no entry']
cause: The flux table lacks this layout.
fix: add it.
sources: [https://example.com/flux]
examples:
  match: ['RuntimeError: the flux table has no entry for this layout']
  no_match: [The flux table is fine]
"""


def write_flux(service, more=""):
    path = service.directory / "packs" / "executorch" / "failures" / "flux-table.yaml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(FLUX + more)
    return path


def test_new_knowledge_reclassifies_old_issues_and_none_gets_a_comment(start, database_url):
    service = start(database_url=database_url)
    repo = service.add_repository(NAME)
    log = service.hub.attach("log.txt", b"fine\n" * 30_000 + samples.UNKNOWN_ERROR.encode())
    live = repo.open_issue("It fails", f"[log.txt]({log})")
    old = now() - timedelta(days=9)
    repo.open_issue("It failed", samples.UNKNOWN_ERROR, created_at=old, deliver=False)
    withdrawn = repo.open_issue("Not that", samples.resized())
    service.settle()
    withdrawn.comment("/triage wrong", "maya")
    service.settle()
    service.run("backfill", NAME)
    assert [row.class_id for row in service.rows(IssueRow)] == [None] * 3
    writes = len(service.hub.writes())

    service.server.stop()
    service.serve(knowledge_path=write_flux(service).parents[2])
    service.settle()
    classes = {row.number: row.class_id for row in service.rows(IssueRow)}
    assert classes == {1: "flux-table", 2: "flux-table", 3: None}
    live.comment("Any news?", "bystander")
    service.settle()
    assert len(service.hub.writes()) == writes


def test_more_issues_than_one_batch_are_reclassified(start):
    service = start(serve=False)
    entries = [listed(samples.UNKNOWN_ERROR) for _ in range(205)]
    (service.directory / "issues.json").write_text(json.dumps(entries))
    service.run("backfill", NAME, "--file", "issues.json")
    service.serve(knowledge_path=write_flux(service).parents[2])
    service.settle()
    assert len(service.rows(IssueRow, class_id="flux-table")) == 205


def test_a_backtest_lists_gains_and_losses_and_changes_nothing(start):
    service = start(serve=False)
    status, output = service.run("knowledge", "backtest")
    assert (status, "there is no database" in output) == (2, True)
    entries = [
        listed(samples.UNKNOWN_ERROR, "Gained \x1b[31m", number=1),
        listed(samples.UNKNOWN_ERROR + samples.resized(), "Taken over", number=2),
        listed(samples.resized(), "Untouched", number=3),
    ]
    (service.directory / "issues.json").write_text(json.dumps(entries))
    service.run("backfill", NAME, "--file", "issues.json")
    stored = service.everything_stored()
    assert "0 of 3 stored issues would change" in service.run("knowledge", "backtest")[1]

    path = write_flux(service, "outranks: [static-input-resized]\n")
    status, output = service.run("knowledge", "backtest", path)
    assert status == 0, output
    for text in (
        "flux-table: gains 2, loses 0, keeps 0",
        f"+ {NAME}#1  Gained",
        "static-input-resized: gains 0, loses 1, keeps 1",
        f"- {NAME}#2  Taken over\n      flux-table explains it",
        "2 of 3 stored issues would change",
    ):
        assert text in output
    assert not any(text in output for text in ("Untouched", "\x1b"))
    in_the_pack = service.run("knowledge", "backtest", knowledge_path=path.parents[2])[1]
    assert "flux-table: gains 2" in in_the_pack
    assert service.everything_stored() == stored
