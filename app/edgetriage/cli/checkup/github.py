"""Checks the GitHub credentials, their permissions, and the delivery of webhooks."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import UTC, datetime, timedelta

from edgetriage.cli.checkup.result import CheckResult, fault, note, ok
from edgetriage.config.settings import Settings
from edgetriage.config.startup import github_of
from edgetriage.errors import InputError
from edgetriage.github.client import GitHub
from edgetriage.github.downloads import Downloader
from edgetriage.github.errors import GitHubError, Gone, RateLimited, Refused, Transient, Uninstalled
from edgetriage.github.issues import Issues
from edgetriage.github.manifest import FIX_PERMISSIONS, ISSUE_EVENTS, PERMISSIONS
from edgetriage.github.values import Delivery, Installation

_SETUP = (
    "Run `edgetriage setup`, or set EDGETRIAGE_APP_ID and EDGETRIAGE_APP_PRIVATE_KEY_FILE, "
    "or EDGETRIAGE_GITHUB_TOKEN."
)
_API_URL = "EDGETRIAGE_GITHUB_API_URL (Enterprise Server: https://HOST/api/v3)"
_DELIVERIES_KEPT = timedelta(days=3)


def check_github(settings: Settings) -> Iterator[CheckResult]:
    if settings.webhook_secret is None:
        remedy = "Set EDGETRIAGE_WEBHOOK_SECRET to the secret in the webhook's settings on GitHub."
        yield fault("There is no webhook secret, so `serve` will not start.", remedy)
    try:
        Downloader(settings.github_api_url, settings.attachment_origins)
        github = github_of(settings)
    except InputError as error:
        yield fault(str(error), "Correct that setting. The App's page on GitHub makes new keys.")
        return
    if github is None:
        yield fault("There are no credentials.", _SETUP)
        return
    with closing(github):
        try:
            yield from (_check_app if github.is_app else _check_token)(github, settings)
        except GitHubError as error:
            yield fault(str(error), _remedy(error, github.is_app))


def _remedy(error: GitHubError, is_app: bool) -> str:
    if isinstance(error, RateLimited):
        return "Wait, then run this again."
    if isinstance(error, Transient):
        return f"Check the network, any proxy, and {_API_URL}."
    if is_app:
        return f"Check that EDGETRIAGE_APP_ID and the key are one App's, the clock, and {_API_URL}."
    return f"Put a current token in EDGETRIAGE_GITHUB_TOKEN, and check {_API_URL}."


def _check_app(github: GitHub, settings: Settings) -> Iterator[CheckResult]:
    app = github.app.describe()
    yield ok(f"Signed in as the App {app.slug}.")
    key_file = settings.app_private_key_file
    if key_file and key_file.stat().st_mode & 0o007:
        yield note("Every user of this machine can read the App's key.", f"chmod 600 {key_file}")
    place = "in the App's settings, under Permissions & events"
    can_write = app.permissions.get("issues") == "write"
    if not can_write:
        yield fault("The App may not write to issues.", f"Grant Issues: read and write {place}.")
    extra = [
        f"{name} ({level})" if name in PERMISSIONS else name
        for name, level in sorted(app.permissions.items())
        if name not in PERMISSIONS or level not in ("read", PERMISSIONS[name])
    ]
    if extra:
        yield note(f"The App has permissions it never uses: {', '.join(extra)}.", "Revoke them.")
    yield from _check_events(app.events, place)
    yield _check_webhook(github)

    install = f"Install it at {app.url}/installations/new"
    installations = github.app.installations()
    if not installations:
        yield fault("The App is not installed anywhere.", install)
        return
    installed_on: set[str] = set()
    for installation in installations:
        yield from _check_installation(github, installation, can_write, installed_on)
    for name in settings.repositories:
        if name not in installed_on:
            yield _check_former_name(github, name, install)


def _check_events(events: Sequence[str], place: str) -> Iterator[CheckResult]:
    if missing := [event for event in ISSUE_EVENTS if event not in events]:
        yield fault(f"The App gets no {' or '.join(missing)} events.", f"Subscribe {place}.")
    if "repository" not in events:
        yield note(
            "The App gets no repository events, so it learns late that one was made private.",
            f"Subscribe to Repository {place}.",
        )


def _check_former_name(github: GitHub, name: str, remedy: str) -> CheckResult:
    try:
        renamed = github.issues_of(name).repository(name).full_name
    except (Gone, Uninstalled):
        return fault(f"{name} is in EDGETRIAGE_REPOSITORIES, but the App is not on it.", remedy)
    return ok(f"{name} is followed under its new name, {renamed}.")


def _check_installation(
    github: GitHub, installation: Installation, app_can_write: bool, installed_on: set[str]
) -> Iterator[CheckResult]:
    account = installation.account
    place = f"in the settings of {account}, under GitHub Apps"
    if installation.suspended:
        yield fault(f"The installation on {account} is suspended.", f"Unsuspend it {place}.")
        return
    if app_can_write and installation.permissions.get("issues") != "write":
        yield fault(f"{account} has not granted writing to issues.", f"Accept the request {place}.")
    issues = github.issues(installation.id)
    repositories = issues.repositories()
    names = [repository.full_name for repository in repositories]
    lacking = sorted(FIX_PERMISSIONS.keys() - installation.permissions.keys())
    if lacking and any(repository.private for repository in repositories):
        yield note(
            f"In private repositories of {account}, an earlier issue's fix cannot be looked up.",
            f"Let the App read {' and '.join(lacking).replace('_', ' ')}, and accept that {place}.",
        )
    installed_on.update(name.casefold() for name in names)
    more = f" and {len(names) - 5} more" if len(names) > 5 else ""
    if names:
        yield ok(f"Installed on {', '.join(names[:5])}{more}.")
    else:
        yield fault(f"The installation on {account} has no repository.", f"Choose some {place}.")
    yield from _check_rate_limit(issues, account)


def _check_webhook(github: GitHub) -> CheckResult:
    url = github.app.webhook_url()
    if not url:
        remedy = "In the App's settings, turn on Webhook with the URL https://YOUR-HOST/webhook."
        return fault("The App has no webhook.", remedy)
    latest = next(github.app.deliveries(datetime.now(UTC) - _DELIVERIES_KEPT), None)
    if latest is None:
        return note(f"Nothing was sent to {url} in three days.", "Open an issue to try it.")
    if latest.ok:
        return ok(f"The last delivery to {url} arrived.")
    answer = f"was answered with {latest.status_code}" if latest.status_code else "got no answer"
    return fault(f"The last delivery to {url} {answer}.", _delivery_remedy(latest))


def _delivery_remedy(delivery: Delivery) -> str:
    if delivery.status_code == 401:
        return "Give EDGETRIAGE_WEBHOOK_SECRET and the App's webhook the same secret."
    if 300 <= delivery.status_code < 500:
        return "The URL must end in /webhook, and lead to `serve` with no redirect or login."
    return "Start `edgetriage serve`, and check that GitHub can reach it and that /readyz is 200."


def _check_token(github: GitHub, settings: Settings) -> Iterator[CheckResult]:
    login = github.login()
    issues = github.issues()
    yield ok(f"Signed in as {login}.")
    yield from _check_rate_limit(issues, login)
    if not settings.repositories:
        yield note("The token's rights were not checked.", "Set EDGETRIAGE_REPOSITORIES.")
    for name in settings.repositories:
        remedy = (
            f"Give {login} the write role on {name}, and the token Issues: read and write. "
            "If it is private, let the token read Contents and Pull requests too."
        )
        try:
            rights = issues.rights(issues.repository(name), login)
        except Gone:
            yield fault(f"{name} does not exist, or the token cannot see it.", remedy)
        except Refused:
            yield fault(f"The token may not look up people's rights on {name}.", remedy)
        else:
            if rights.can_triage:
                yield ok(f"{login} has the {rights.role_name} role on {name}.")
            else:
                yield fault(f"{login} has no role on {name}.", remedy)


def _check_rate_limit(issues: Issues, owner: str) -> Iterator[CheckResult]:
    budget = issues.budget()
    if budget and budget.remaining < budget.limit / 10:
        yield note(
            f"{owner} has {budget.remaining} of {budget.limit} requests left.",
            f"Once they are used, jobs wait until {budget.resets_at:%H:%M} UTC.",
        )
