"""One JSON object a line, with the delivery and job that it belongs to, and no secrets."""

import json
import logging
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime

from edgetriage.config.settings import Settings
from edgetriage.report.masking import mask

_URL_PASSWORD = re.compile(r"(://[^/:@\s]*:)[^@\s]+@")
# A shorter secret would blot out ordinary words, and so give itself away.
_SHORTEST_SECRET = 8

_context: ContextVar[Mapping[str, object] | None] = ContextVar("log_context", default=None)


@contextmanager
def log_context(**fields: object) -> Iterator[None]:
    token = _context.set({**(_context.get() or {}), **fields})
    try:
        yield
    finally:
        _context.reset(token)


def without_secrets(text: str, settings: Settings) -> str:
    for secret in (
        settings.webhook_secret,
        settings.github_token,
        settings.dashboard_token,
        settings.oauth_client_secret,
        settings.reader_api_key,
    ):
        if secret and len(secret) >= _SHORTEST_SECRET:
            text = text.replace(secret.get_secret_value(), "***")
    return mask(_URL_PASSWORD.sub(r"\1***@", text))


class JsonFormatter(logging.Formatter):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": without_secrets(record.getMessage(), self._settings),
            **{key: value for key, value in (_context.get() or {}).items() if value},
        }
        if record.exc_info:
            trace = self.formatException(record.exc_info)
            line["exception"] = without_secrets(trace, self._settings)
        return json.dumps(line, default=str)


def configure_logging(settings: Settings) -> None:
    """Logs JSON to stderr. Libraries log only warnings, as below that they print bodies."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonFormatter(settings))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.getLogger("edgetriage").setLevel(settings.log_level.upper())
    for name in ("dbos", "github"):  # each brings a handler of its own
        library = logging.getLogger(name)
        library.handlers, library.propagate = [handler], False
        library.setLevel(logging.WARNING)
