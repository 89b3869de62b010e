# ruff: noqa: F811
from pathlib import Path

import pytest
import sqlalchemy as sa

from edgetriage.demo.fake.server import FakeResponse, Server
from edgetriage.store.database import Database
from edgetriage.store.migrate import open_database
from tests.fake import hub  # noqa: F401
from tests.postgres import database_url, postgres  # noqa: F401
from tests.running_service import free_port


@pytest.fixture
def webhook():
    server = Server(lambda request: FakeResponse(server.status))
    server.status = 202
    yield server
    server.stop()


@pytest.fixture(autouse=True)
def repo(hub, webhook, tmp_path, monkeypatch):
    """A deployment with no fault."""
    monkeypatch.chdir(tmp_path)
    for name, value in hub.environment(tmp_path).items():
        monkeypatch.setenv(name, value)
    hub.webhooks.url = f"{webhook.url}/webhook"
    repo = hub.add_repository("acme/runtime", roles={"helper": "write"})
    hub.webhooks.flush()
    return repo


@pytest.fixture
def faults(cli):
    """Runs doctor on one part, and gives each fault together with its remedy."""

    def run(part):
        status, output, _ = cli("doctor", part)
        lines = output.replace("\n" + " " * 9, " ").splitlines()
        found = [line for line in lines if line.startswith("  fault")]
        assert status == (1 if found else 0)
        return "\n".join(found)

    return run


def test_a_sound_deployment_passes_and_is_not_changed(hub, cli):
    status, output, _ = cli("doctor")
    assert status == 0, output
    for finding in ("as the App edgetriage", "Installed on acme/runtime", "arrived", "classes"):
        assert finding in output
    assert hub.webhook_secret not in output
    assert (hub.writes(), [path.name for path in Path().iterdir()]) == ([], ["app.pem"])


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("WEBHOOK_SECRET", "", "Set EDGETRIAGE_WEBHOOK_SECRET"),
        ("APP_ID", "1", "EDGETRIAGE_APP_ID and the key are one App's"),
        ("APP_ID", "", "go together"),
        ("APP_PRIVATE_KEY_FILE", "missing.pem", "cannot read the file"),
        ("APP_PRIVATE_KEY_FILE", __file__, "not an unencrypted RSA key"),
        ("REPOSITORIES", "ACME/runtime,acme/other", "acme/other is in EDGETRIAGE_REPOSITORIES"),
    ],
)
def test_a_wrong_setting(faults, monkeypatch, name, value, said):
    monkeypatch.setenv(f"EDGETRIAGE_{name}", value)
    [found] = faults("github").splitlines()
    assert said in found


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda hub: hub.accounts.permissions.update(issues="read"), "Grant Issues"),
        (lambda hub: hub.world.installations[1].permissions.clear(), "Accept the request"),
        (lambda hub: setattr(hub.world.installations[1], "suspended", True), "Unsuspend"),
        (lambda hub: hub.webhooks.events.remove("issue_comment"), "no issue_comment events"),
        (lambda hub: setattr(hub.webhooks, "url", None), "turn on Webhook"),
        (lambda hub: hub.uninstall(), "/installations/new"),
        (lambda hub: hub.faults.inject("disconnect"), "Check the network"),
        (lambda hub: hub.faults.inject("secondary-403"), "Wait"),
    ],
)
def test_a_fault_on_github(hub, faults, spoil, said):
    spoil(hub)
    [found] = faults("github").splitlines()
    assert said in found


@pytest.mark.parametrize(
    ("status", "said"), [(401, "same secret"), (404, "end in /webhook"), (503, "/readyz")]
)
def test_a_webhook_that_fails(hub, repo, webhook, faults, status, said):
    webhook.status = status
    repo.open_issue("Title")
    hub.webhooks.flush()
    assert said in faults("github")


def test_a_token(hub, faults, monkeypatch):
    monkeypatch.delenv("EDGETRIAGE_APP_ID")
    monkeypatch.delenv("EDGETRIAGE_APP_PRIVATE_KEY_FILE")
    assert "edgetriage setup" in faults("github")
    monkeypatch.setenv("EDGETRIAGE_REPOSITORIES", "acme/runtime")
    monkeypatch.setenv("EDGETRIAGE_GITHUB_TOKEN", "ghp_expired")
    assert "Put a current token" in faults("github")
    monkeypatch.setenv("EDGETRIAGE_GITHUB_TOKEN", hub.token("stranger"))
    assert "stranger has no role on acme/runtime" in faults("github")
    monkeypatch.setenv("EDGETRIAGE_GITHUB_TOKEN", hub.token("helper"))
    assert faults("github") == ""


def test_risks_are_noted(hub, cli):
    Path("app.pem").chmod(0o644)
    hub.accounts.permissions |= {"contents": "write", "actions": "read"}
    status, output, _ = cli("doctor", "github")
    assert (status, "chmod 600" in output, "never uses: actions, contents (write)" in output) == (
        0,
        True,
        True,
    )


def test_a_database_from_empty_to_newer_than_us(cli, faults, database_url, monkeypatch):
    monkeypatch.setenv("EDGETRIAGE_DATABASE_URL", database_url)
    assert faults("database") == ""
    database = Database(database_url)
    assert sa.inspect(database.engine).get_table_names() == []
    assert faults("database") == ""

    open_database(database_url).close()
    status, output, _ = cli("doctor", "database")
    assert (status, "is up to date" in output, "No worker" in output) == (0, True, True)

    with database.write() as session:
        session.execute(sa.text("INSERT INTO alembic_version VALUES ('future')"))
    database.close()
    assert "a newer edgetriage: upgrade" in faults("database")


@pytest.mark.parametrize(
    ("url", "said"),
    [
        ("sqlite:///no/folder/service.db", "may write in that folder"),
        ("sqlite:///app.pem", "not a database"),
        ("mysql://127.0.0.1/service", "must be sqlite"),
        ("postgresql://bot:hunter2@127.0.0.1:{port}/service", "Start the server"),
    ],
)
def test_a_database_that_cannot_be_used(faults, monkeypatch, url, said):
    monkeypatch.setenv("EDGETRIAGE_DATABASE_URL", url.format(port=free_port()))
    found = faults("database")
    assert said in found
    assert "hunter2" not in found


def test_a_postgresql_that_takes_no_writes(postgres, faults, monkeypatch):
    url = postgres.new_database() + "?options=-cdefault_transaction_read_only%3Don"
    monkeypatch.setenv("EDGETRIAGE_DATABASE_URL", url)
    assert "Tables cannot be made" in faults("database")


def test_an_unknown_class_in_the_settings(faults):
    Path("edgetriage.toml").write_text('[defaults]\nsilent = ["no-such-class"]')
    assert "no-such-class" in faults("knowledge")


def test_a_missing_sandbox_is_a_fault_only_when_asked_about(cli, faults, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "cannot be re-run" in faults("sandbox")
    status, output, _ = cli("doctor")
    assert (status, "cannot be re-run" in output) == (0, True)


def test_what_a_private_repository_needs_is_asked_for_and_never_called_unused(hub, repo, cli):
    repo.set_private(True)
    output = cli("doctor", "github")[1]
    assert not any(words in output for words in ("Revoke", "Let the App read", "Subscribe"))
    del hub.world.installations[1].permissions["pull_requests"]
    hub.webhooks.events.remove("repository")
    output = " ".join(cli("doctor", "github")[1].split())
    assert "Let the App read pull requests" in output
    assert "Subscribe to Repository" in output


def test_a_former_name_in_the_allow_list_is_no_fault(repo, faults, monkeypatch):
    monkeypatch.setenv("EDGETRIAGE_REPOSITORIES", "acme/runtime")
    repo.rename("acme/engine")
    assert faults("github") == ""
