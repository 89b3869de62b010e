"""Whole reports against the shipped packs. Add a case when a kind of report is misjudged."""

from pathlib import Path

from typer.testing import CliRunner

from edgetriage.cli.commands.evaluate import app

REPORTS = Path(__file__).parents[1] / "data" / "reports.toml"


def test_each_report_gets_its_comment_type_and_label():
    gates = ["--min-type=1", "--min-labelled=1", "--min-first-label=1"]
    result = CliRunner().invoke(app, [str(REPORTS), *gates])
    assert result.exit_code == 0, result.output
