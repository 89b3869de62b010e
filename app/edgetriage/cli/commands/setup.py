"""edgetriage setup"""

import os
import re
import secrets
import sys
import webbrowser
from typing import Annotated
from urllib.parse import urlsplit

import typer

from edgetriage.errors import InputError
from edgetriage.github.hosts import DEFAULT_API_URL, origin

app = typer.Typer(add_completion=False)

_LONGEST_APP_NAME = 34


@app.command()
def setup(
    url: Annotated[
        str,
        typer.Option(
            prompt="The address at which GitHub will reach the service",
            help="The service's public address, such as https://triage.example.org.",
        ),
    ],
    org: Annotated[
        str | None,
        typer.Option(help="The organization that owns the repositories. Default: your account."),
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="For the page on 127.0.0.1. 0 takes any.")
    ] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page, when in a terminal.")] = True,
) -> None:
    """Register the GitHub App, and save its key and settings in this directory."""
    from edgetriage.cli.registration import secret_files
    from edgetriage.cli.registration.handshake import Handshake, install_url
    from edgetriage.config.settings import ENV_FILE, PREFIX, load_settings
    from edgetriage.github.manifest import Registration, manifest

    service_url = _service_url(url)
    if org is not None and not re.fullmatch(r"[A-Za-z0-9][\w-]*", org, re.ASCII):
        raise InputError("--org takes an organization's login, such as pytorch")
    settings = load_settings()
    if settings.app_id is not None:
        raise InputError(f"App {settings.app_id} is set up: remove {PREFIX}APP_ID to start again")
    for name in (
        "WEBHOOK_SECRET",
        "APP_PRIVATE_KEY_FILE",
        "OAUTH_CLIENT_ID",
        "OAUTH_CLIENT_SECRET",
    ):
        if os.environ.get(PREFIX + name):
            raise InputError(f"unset {PREFIX}{name} first: it would override the new App's")
    secret_files.check_room()

    def save(registration: Registration) -> None:
        values = {
            "APP_ID": str(registration.app.id),
            "APP_PRIVATE_KEY_FILE": str(secret_files.KEY_FILE),
            "WEBHOOK_SECRET": registration.webhook_secret,
            "OAUTH_CLIENT_ID": registration.client_id,
            "OAUTH_CLIENT_SECRET": registration.client_secret,
        }
        if settings.github_api_url != DEFAULT_API_URL:
            values["GITHUB_API_URL"] = settings.github_api_url
        if settings.dashboard_token is None:
            values["DASHBOARD_TOKEN"] = secrets.token_urlsafe(32)
        secret_files.store(registration.private_key, values)

    def invite(address: str) -> None:
        typer.echo(f"Open this page to register the App:\n  {address}")
        if browser and sys.stdout.isatty():
            webbrowser.open(address)

    # App names are unique across GitHub, whose page lets the owner choose another.
    name = f"edgetriage-{org or secrets.token_hex(3)}"[:_LONGEST_APP_NAME]
    handshake = Handshake(settings.github_api_url, org, manifest(name, service_url), save)
    registered = handshake.run(port, invite)
    typer.echo(
        f"Registered {registered.slug}. Its key is in {secret_files.KEY_FILE} and its settings "
        f"in {ENV_FILE}; only you can read them.\n"
        f"Next, start `edgetriage serve` here, install the App at\n  {install_url(registered)}\n"
        "and run `edgetriage doctor`."
    )


def _service_url(url: str) -> str:
    url = url.strip()
    if origin(url) is None or re.search(r"[\s?#]", url):
        raise InputError("--url must be the service's address, such as https://triage.example.org")
    if re.fullmatch(
        r"(?:.+\.)?localhost|127(?:\.\d+){3}|::1|0\.0\.0\.0", urlsplit(url).hostname or ""
    ):
        raise InputError(
            "GitHub cannot reach this computer at that --url: give a public address or a tunnel's"
        )
    return url.rstrip("/").removesuffix("/webhook")
