"""Turns settings into a GitHub client and knowledge, or says which setting is wrong."""

import difflib
from collections.abc import Collection, Iterable

from edgetriage.config.settings import Settings
from edgetriage.errors import InputError
from edgetriage.github.auth import AppKey, Credentials, Token
from edgetriage.github.client import GitHub
from edgetriage.knowledge.load import load_knowledge
from edgetriage.knowledge.model import Knowledge
from edgetriage.report.decoding import text_of


def credentials_of(settings: Settings) -> Credentials | None:
    """The App's, if it is set up; else the token."""
    key_file = settings.app_private_key_file
    if settings.app_id is None and key_file is None:
        token = settings.github_token
        return Token(token.get_secret_value()) if token else None
    if settings.app_id is None or key_file is None:
        raise InputError("EDGETRIAGE_APP_ID and EDGETRIAGE_APP_PRIVATE_KEY_FILE go together")
    try:
        return AppKey(settings.app_id, text_of(key_file.read_bytes()) or "")
    except OSError as error:
        # The value is not shown: people paste the key itself there.
        raise InputError(
            f"cannot read the file that EDGETRIAGE_APP_PRIVATE_KEY_FILE names: {error.strerror}"
        ) from None


def github_of(settings: Settings) -> GitHub | None:
    credentials = credentials_of(settings)
    if credentials is None:
        return None
    return GitHub(credentials, settings.github_api_url, settings.github_timeout)


def checked_knowledge(settings: Settings) -> Knowledge:
    """All the packs, once every pack and class that the settings name is known to exist."""
    knowledge = load_knowledge(settings.knowledge_path)
    tables = {f'repository."{name}"': table for name, table in settings.repository.items()}
    for name, table in {"defaults": settings.defaults, **tables}.items():
        _require(table.packs or (), knowledge.packs, "pack", f"{name}.packs")
        areas = {area for pack in knowledge.packs.values() for area in pack.settings.areas}
        _require(table.area_labels, areas, "area", f"{name}.area_labels")
        for key in ("switched_off", "silent", "labels"):
            _require(getattr(table, key), knowledge.failures, "class", f"{name}.{key}")
    return knowledge


def _require(names: Iterable[str], known: Collection[str], noun: str, place: str) -> None:
    for name in sorted(set(names) - set(known)):
        nearest = difflib.get_close_matches(name, list(known), n=1)
        advice = f" (did you mean {nearest[0]}?)" if nearest else ""
        raise InputError(f"the setting {place} names the unknown {noun} {name!r}{advice}")
