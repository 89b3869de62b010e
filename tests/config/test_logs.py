import json
import logging

from edgetriage.config.logs import JsonFormatter, log_context
from edgetriage.config.settings import Settings


def test_a_record_is_one_line_with_its_delivery_and_without_secrets():
    token = "ghs_" + "x9Y8" * 9
    text = f"two\nlines: our-webhook-secret {token} postgresql://me:hunter2@db/x"
    error = ValueError(text)
    record = logging.LogRecord("name", logging.ERROR, "", 0, text, (), (ValueError, error, None))
    with log_context(delivery="abc-123"):
        line = JsonFormatter(Settings(webhook_secret="our-webhook-secret")).format(record)
    fields = json.loads(line)
    assert (fields["delivery"], fields["level"]) == ("abc-123", "error")
    assert fields["exception"].startswith("ValueError: two")
    for unwanted in ("\n", "our-webhook-secret", token, "hunter2"):
        assert unwanted not in line
