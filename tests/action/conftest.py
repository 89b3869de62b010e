"""A stand-in for the runner: it runs the action's own script for each event on the fake GitHub."""

import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
import yaml

from edgetriage.cli.main import run
from tests.fake import FakeGitHub
from tests.running_service import ROLES

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())


@dataclass
class Run:
    status: int
    log: str
    summary: str


class Workflow:
    def __init__(self, hub, directory, monkeypatch, capsys):
        self.hub, self.directory, self._patch, self._capsys = hub, directory, monkeypatch, capsys
        self.token, self.arguments, self.runs, self._handled = hub.actions_token(), [], [], 0
        self.repo = hub.add_repository("acme/executorch", roles=dict(ROLES), installation=None)
        monkeypatch.chdir(directory)

    def pending(self):
        """The events since the last call. The workflow's own writes start no workflow."""
        self.hub.webhooks.flush()
        new = self.hub.webhooks.deliveries[self._handled :]
        self._handled += len(new)
        return [one for one in new if one.payload["sender"]["login"] != "github-actions[bot]"]

    def settle(self):
        for delivery in self.pending():
            done = self.run(delivery.event, delivery.payload)
            assert done.status == 0, done.log

    def run(self, event, payload):
        """Runs the command in this process, which is much quicker than the script."""
        for name, value in {
            **self._environment(event, payload),
            "GITHUB_TOKEN": self.token,
        }.items():
            self._patch.setenv(name, value)
        status = run(["action", *self.arguments])
        return self._record(status, "".join(self._capsys.readouterr()))

    def run_script(self, event, payload, **given):
        """Runs the last step of action.yml, with this installation in place of the first two."""
        inputs = {name: one.get("default", "") for name, one in ACTION["inputs"].items()}
        inputs |= {"token": self.token, **given}
        step = ACTION["runs"]["steps"][-1]
        variables = {
            name: inputs[re.fullmatch(r"\$\{\{ inputs\.(\w+) }}", value)[1]]
            for name, value in step["env"].items()
        }
        if not (installed := self.directory / "edgetriage").exists():
            installed.symlink_to(os.environ.get("INSTALLED_ACTION", sys.prefix))
        done = subprocess.run(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
            env=os.environ | self._environment(event, payload) | variables,
            capture_output=True,
            text=True,
            timeout=600,
        )
        return self._record(done.returncode, done.stdout + done.stderr)

    def _environment(self, event, payload):
        content = payload if isinstance(payload, str) else json.dumps(payload)
        (self.directory / "event.json").write_text(content)
        (self.directory / "summary.md").write_text("")
        return {
            "GITHUB_EVENT_NAME": event,
            "GITHUB_EVENT_PATH": str(self.directory / "event.json"),
            "GITHUB_STEP_SUMMARY": str(self.directory / "summary.md"),
            "GITHUB_API_URL": self.hub.api_url,
            "RUNNER_TEMP": str(self.directory),
            "EDGETRIAGE_ATTACHMENT_ORIGINS": ",".join(self.hub.origins),
            "EDGETRIAGE_WRITES_PER_MINUTE": "100000",
            "EDGETRIAGE_RETRY_DELAY": "0.01",
        }

    def _record(self, status, log):
        self.runs.append(Run(status, log, (self.directory / "summary.md").read_text()))
        return self.runs[-1]


@pytest.fixture
def workflow(tmp_path, monkeypatch, capsys):
    with FakeGitHub() as hub:
        yield Workflow(hub, tmp_path, monkeypatch, capsys)


@pytest.fixture
def repo(workflow):
    return workflow.repo


@pytest.fixture
def definition():
    return ACTION
