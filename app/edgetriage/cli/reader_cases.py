"""The reader's request for each case of a folder, for the commands that use files."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from edgetriage.cli.packs import configured_knowledge
from edgetriage.config.settings import load_settings
from edgetriage.curation.cases import read_cases
from edgetriage.errors import InputError
from edgetriage.issue.situation import Situation
from edgetriage.issue.triage import Triage
from edgetriage.knowledge.model import Knowledge
from edgetriage.pipeline import diagnose
from edgetriage.reader.endpoint import folder_of
from edgetriage.reader.prompt import Request
from edgetriage.reader.requests import request_for


@dataclass(frozen=True)
class AskedCase:
    name: str
    knowledge: Knowledge
    situation: Situation
    triage: Triage
    """Without the reader."""
    request: Request | None


def asked_cases(path: Path) -> Iterator[AskedCase]:
    every, folder = configured_knowledge(), folder_of(load_settings())
    by_project = {None: every} | {name: every.only([name]) for name in every.packs}
    for name, case in read_cases(path, needs_labels=False).items():
        if (knowledge := by_project.get(case.project)) is None:
            raise InputError(f"{path}: case {name}: no pack is called {case.project}")
        situation = Situation(case.thread())
        triage = diagnose(situation.thread, knowledge=knowledge)
        request = request_for(triage, situation, knowledge, folder)
        yield AskedCase(name, knowledge, situation, triage, request)
