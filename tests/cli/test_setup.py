import json
import re
import stat
import subprocess
import sys
from contextlib import contextmanager
from html import unescape
from pathlib import Path

import httpx
import pytest

from edgetriage.cli.registration import secret_files
from edgetriage.config.settings import load_settings
from edgetriage.github.manifest import manifest
from tests.fake import hub  # noqa: F401

URL = "https://triage.example.org"


@pytest.fixture(autouse=True)
def _in_an_empty_directory(hub, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("EDGETRIAGE_GITHUB_API_URL", hub.api_url)


@contextmanager
def running(*arguments):
    """Gives the process and the address that it asks to have opened."""
    command = [sys.executable, "-m", "edgetriage", "setup", "--url", f"{URL}/webhook", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        try:
            process.stdout.readline()
            yield process, process.stdout.readline().strip()
        finally:
            process.kill()


def submit(address):
    """Does what a browser does with the form. Gives its target, the manifest and the way back."""
    page = httpx.get(address, timeout=60).text
    action, sent = (unescape(re.search(f'{key}="(.*?)"', page)[1]) for key in ("action", "value"))
    back = httpx.post(action, data={"manifest": sent}, timeout=60).headers["location"]
    return action, json.loads(sent), back


def test_the_app_is_registered_and_its_secrets_work(hub, cli, monkeypatch):  # noqa: F811
    with running("--org", "acme") as (process, address):
        action, sent, back = submit(address)
        assert "edgetriage-acme is registered" in httpx.get(back, timeout=60).text
        assert process.wait(120) == 0
        printed = process.stdout.read()

    assert action.startswith(f"{hub.web_url}/organizations/acme/settings/apps/new?state=")
    assert sent["default_permissions"] == {
        "issues": "write",
        "metadata": "read",
        "contents": "read",
        "pull_requests": "read",
    }
    assert sent["default_events"] == ["issues", "issue_comment", "repository"]
    assert (sent["hook_attributes"]["url"], sent["public"]) == (f"{URL}/webhook", False)
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in Path().iterdir()}
    assert modes == {".env": 0o600, "edgetriage-app.pem": 0o600}
    assert "/apps/edgetriage-acme/installations/new" in printed
    assert hub.webhook_secret not in printed

    monkeypatch.delenv("EDGETRIAGE_GITHUB_API_URL")
    settings = load_settings()
    assert settings.github_api_url == hub.api_url
    assert settings.webhook_secret.get_secret_value() == hub.webhook_secret
    oauth = (settings.oauth_client_id, settings.oauth_client_secret.get_secret_value())
    assert (oauth, oauth[1] in printed) == ((hub.oauth.client_id, hub.oauth.client_secret), False)
    assert sent["callback_urls"] == [f"{URL}/login/github/callback"]
    assert "Signed in as the App edgetriage-acme" in cli("doctor", "github")[1]


def test_a_wrong_state_or_a_hiccup_does_not_end_the_flow(hub):  # noqa: F811
    with running() as (process, address):
        assert httpx.get(address.partition("?")[0], timeout=60).status_code == 403
        *_, back = submit(address)
        assert httpx.get(back + "x", timeout=60).status_code == 403
        assert hub.requests == []
        hub.faults.inject("502-before")
        failed = httpx.get(back, timeout=60)
        assert (failed.status_code, list(Path().iterdir())) == (502, [])
        assert httpx.URL(back).params["code"] not in failed.text
        assert httpx.get(back, timeout=60).status_code == 200
        assert process.wait(120) == 0


def test_secrets_that_cannot_be_saved_are_reported():
    with running() as (process, address):
        secret_files.KEY_FILE.mkdir()
        assert httpx.get(submit(address)[2], timeout=60).status_code == 500
        assert process.wait(120) == 1
        assert "could not be saved" in process.stdout.read()
    assert list(Path().iterdir()) == [secret_files.KEY_FILE]


def test_it_gives_up_when_github_would(cli, monkeypatch):
    monkeypatch.setattr("edgetriage.cli.registration.handshake.FLOW_SECONDS", 0)
    status, _, error = cli("setup", "--url", URL)
    assert (status, "run setup again" in error) == (1, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_existing_env_file_loses_nothing(encoding):
    old = "# café\r\nEDGETRIAGE_MODE=shadow\r\n\r\nexport EDGETRIAGE_WEBHOOK_SECRET=old\r\nOTHER=1"
    Path(".env").write_bytes(old.encode(encoding))
    secret_files.store("key", {"WEBHOOK_SECRET": "new"})
    assert Path(".env").read_text(encoding="utf-8").splitlines() == [
        "# café",
        "EDGETRIAGE_MODE=shadow",
        "",
        "# export EDGETRIAGE_WEBHOOK_SECRET=old",
        "OTHER=1",
        "EDGETRIAGE_WEBHOOK_SECRET='new'",
    ]


@pytest.mark.parametrize(
    ("arguments", "files", "cause"),
    [
        (["--url", "triage.example.org"], {}, "--url must be"),
        (["--url", URL, "--org", "acme/runtime"], {}, "--org takes"),
        (["--url", URL], {"edgetriage-app.pem": "old key"}, "exists already"),
        (["--url", URL], {".env": "EDGETRIAGE_APP_ID=7"}, "App 7 is set up"),
    ],
)
def test_it_refuses_before_anything_is_registered(cli, arguments, files, cause):
    for name, text in files.items():
        Path(name).write_text(text)
    status, _, error = cli("setup", *arguments)
    assert (status, cause in error) == (2, True)
    assert {path.name: path.read_text() for path in Path().iterdir()} == files


def test_the_manifest_in_deploy_is_the_one_that_is_sent():
    shipped = Path(__file__).parents[2] / "deploy" / "app-manifest.json"
    assert json.loads(shipped.read_text()) == manifest("edgetriage", URL)
