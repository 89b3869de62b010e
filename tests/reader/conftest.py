import json

import pytest

from edgetriage.config.settings import load_settings
from edgetriage.reader.endpoint import endpoint_of
from tests.fake.model import model  # noqa: F401


@pytest.fixture
def unexamined(model, tmp_path, monkeypatch):  # noqa: F811
    """The stand-in, set as the reader."""
    monkeypatch.chdir(tmp_path)
    for name, value in {"URL": model.url, "MODEL": "stand-in", "PATH": tmp_path / "kept"}.items():
        monkeypatch.setenv(f"EDGETRIAGE_READER_{name}", str(value))
    return model


@pytest.fixture
def reader(unexamined, monkeypatch):
    monkeypatch.setenv("EDGETRIAGE_READER_EXAM", endpoint_of(load_settings()).id)
    return unexamined


@pytest.fixture
def diagnosed(cli, tmp_path):
    """Gives the JSON of `diagnose` for a report, and what it wrote to stderr."""

    def diagnose(report, *options):
        (file := tmp_path / "report.md").write_text(report)
        status, out, err = cli("diagnose", file, "--format", "json", *options)
        assert status == 0, err
        return json.loads(out), err

    return diagnose
