"""Chooses the packs that apply to a repository."""

from collections.abc import Callable
from functools import cache

from edgetriage.config.settings import Settings
from edgetriage.knowledge.model import Knowledge


def pack_chooser(settings: Settings, knowledge: Knowledge) -> Callable[[str], Knowledge]:
    """Gives a repository the packs that its settings name, else the pack of its name, else all."""
    only = cache(knowledge.only)  # Each subset compiles its own patterns.

    def knowledge_for(repository: str) -> Knowledge:
        own = repository.rpartition("/")[2].casefold()
        default = (own,) if own in knowledge.packs else tuple(knowledge.packs)
        return only(settings.for_repository(repository).packs or default)

    return knowledge_for
