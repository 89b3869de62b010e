"""The knowledge that the settings ask for."""

from edgetriage.cli.named_settings import settings_naming
from edgetriage.knowledge.load import load_knowledge
from edgetriage.knowledge.model import Knowledge


def configured_knowledge(project: str | None = None) -> Knowledge:
    settings = settings_naming("knowledge_path")
    knowledge = load_knowledge(settings.knowledge_path if settings else ())
    return knowledge.only([project]) if project else knowledge
