"""Settings, as they show in what the running service does."""

import pytest

from edgetriage.store.tables.issues import ConversationRow, DiagnosisRow
from tests.running_service import free_port
from tests.samples import missing_operator, resized

pytestmark = pytest.mark.slow

TOML = """
repositories = ["acme/labelled", "acme/quiet", "apache/tvm"]

[defaults]
skip_authors = ["Noisy"]

[repository."acme/labelled"]
labels = { static-input-resized = ["dynamic shapes"] }
silent = ["operator-not-registered"]

[repository."acme/quiet"]
mode = "shadow"
"""


def test_each_repository_gets_its_own_choices(start):
    service = start(toml=TOML)
    names = ("acme/labelled", "acme/quiet", "apache/tvm", "acme/unlisted")
    labelled, quiet, tvm, unlisted = map(service.add_repository, names)
    answered = labelled.open_issue("Crash", resized())
    counted = labelled.open_issue("Crash", missing_operator())
    skipped = labelled.open_issue("Crash", resized(), author="noisy")
    shadowed, foreign, ignored = (
        it.open_issue("Crash", resized()) for it in (quiet, tvm, unlisted)
    )
    service.settle()
    assert (len(answered.bot_comments), list(answered.labels)) == (1, ["dynamic shapes"])
    assert [one.comments for one in (counted, skipped, shadowed, foreign, ignored)] == [[]] * 5
    assert service.stored(labelled, counted).outcome == "silent"
    assert service.stored(quiet, shadowed).outcome == "diagnosed"
    assert service.stored(tvm, foreign).class_id is None
    assert service.stored(unlisted, ignored) is None


def test_shadow_mode_writes_nothing_and_leaving_it_wakes_no_old_issue(start):
    service = start(mode="shadow")
    repo = service.add_repository()
    issue = repo.open_issue("Crash", resized(16, 640))
    service.settle()
    assert "640" in service.rows(DiagnosisRow)[0].comment
    assert service.rows(ConversationRow)[0].silence == "shadow mode"
    assert service.server.stop() == 0
    service.serve(mode="comment")
    issue.comment("Same here.", author="bystander")
    service.settle()
    assert service.hub.writes() == []


def test_a_personal_token_and_a_plain_form_encoded_webhook_work(start):
    service = start(app=False)
    service.hub.webhooks.form_encoded = True
    issue = service.add_repository(installation=None).open_issue("Crash", resized())
    service.settle()
    issue.edit(body=resized(16, 81))
    service.settle()
    [comment] = issue.bot_comments
    assert "81" in comment.body


@pytest.mark.parametrize(
    ("command", "settings", "status", "expected"),
    [
        ("serve", {"webhook_secret": None}, 2, "EDGETRIAGE_WEBHOOK_SECRET is not set"),
        ("serve", {"webhook_secret": "  "}, 2, "EDGETRIAGE_WEBHOOK_SECRET is not set"),
        ("serve", {"app_id": None}, 2, "go together"),
        ("serve", {"app_private_key_file": "absent.pem"}, 2, "No such file"),
        ("worker", {"app_id": None, "app_private_key_file": None}, 2, "no GitHub credentials"),
        ("worker --queue issue", {}, 2, "no queue 'issue'"),
        ("worker", {"toml": "[defaults]\nsilent = ['static-input-resize']"}, 2, "did you mean static-input-resized?"),
        ("worker", {"database_url": "postgresql://me@127.0.0.1:{port}/x"}, 1, "cannot use the database"),
    ],
)  # fmt: skip
def test_a_wrong_setting_stops_the_start_with_one_line(start, command, settings, status, expected):
    filled = {key: value and value.format(port=free_port()) for key, value in settings.items()}
    actual, output = start(serve=False, **filled).run(*command.split())
    assert (actual, len(output.splitlines())) == (status, 1), output
    assert expected in output
