"""Chooses the packs that apply to a repository."""

from functools import cache
from typing import Protocol

from edgetriage.config.settings import Settings
from edgetriage.knowledge.model import Knowledge


class PackChooser(Protocol):
    def __call__(self, *names: str) -> Knowledge:
        """Takes the names that one repository has had, its present name first."""


def pack_chooser(settings: Settings, knowledge: Knowledge) -> PackChooser:
    """Gives a repository the packs that its settings name, else the pack of its name, else all."""
    only = cache(knowledge.only)  # Each subset compiles its own patterns.

    def knowledge_for(*names: str) -> Knowledge:
        short = (name.rpartition("/")[2].casefold() for name in names)
        own = tuple(name for name in short if name in knowledge.packs)[:1]
        return only(settings.for_repository(*names).packs or own or tuple(knowledge.packs))

    return knowledge_for
