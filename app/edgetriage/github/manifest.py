"""Registers a GitHub App from a manifest."""

from contextlib import closing
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, urlencode

from edgetriage.github.errors import GitHubError, Gone
from edgetriage.github.hosts import web_url
from edgetriage.github.transport import Transport
from edgetriage.github.values import App
from edgetriage.report.json_fields import Text

# In a private repository, these show which pull request fixed an issue, and which release has it.
FIX_PERMISSIONS = {"contents": "read", "pull_requests": "read"}
PERMISSIONS = {"issues": "write", "metadata": "read", **FIX_PERMISSIONS}
ISSUE_EVENTS = ("issues", "issue_comment")
EVENTS = (*ISSUE_EVENTS, "repository")
CALLBACK_PATH = "/login/github/callback"


@dataclass(frozen=True)
class Registration:
    app: App
    private_key: str = field(repr=False)
    webhook_secret: str = field(repr=False)
    client_id: str
    client_secret: str = field(repr=False)


def manifest(name: str, service_url: str) -> dict[str, Any]:
    return {
        "name": name,
        "url": service_url,
        "description": "Diagnoses bug reports from their logs.",
        "public": False,
        "hook_attributes": {"url": f"{service_url}/webhook", "active": True},
        "callback_urls": [service_url + CALLBACK_PATH],
        "default_permissions": PERMISSIONS,
        "default_events": list(EVENTS),
    }


def registration_url(api_url: str, organization: str | None, state: str) -> str:
    """Where a browser posts the manifest."""
    owner = f"/organizations/{quote(organization, safe='')}" if organization else ""
    return f"{web_url(api_url)}{owner}/settings/apps/new?{urlencode({'state': state})}"


def convert(api_url: str, code: str) -> Registration:
    """Trades the code that GitHub's redirect brought for the App's secrets. It works once."""
    code = quote(code, safe="")
    try:
        with closing(Transport(api_url, timeout=30)) as transport:
            reply = transport.send("POST", f"/app-manifests/{code}/conversions", None).checked()
        secrets = (
            reply.read(Text, key) for key in ("webhook_secret", "client_id", "client_secret")
        )
        return Registration(reply.read(App), reply.read(str, "pem"), *secrets)
    except Gone:
        raise Gone("GitHub does not know the code: it works once, and for an hour", 404) from None
    except GitHubError as error:
        # An unused code can be traded for the App's key, so it stays out of messages.
        raise GitHubError(str(error).replace(code, "CODE"), error.status) from None
