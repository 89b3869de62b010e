"""Labelled cases: a report, the classes that it shows, and what its comment should say."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from edgetriage.errors import InputError
from edgetriage.report.decoding import text_of
from edgetriage.report.files import read_bounded
from edgetriage.report.thread import Comment, Thread

# A case needs one of these, or there is nothing to score.
_LABELS = {"expect", "says", "never", "quiet", "labels", "type", "error"}


class Case(BaseModel):
    """One report with its labels. docs/evaluate.md says what each field means."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    name: str = ""
    title: str = ""
    body: str = ""
    comments: list[str] = []
    project: str | None = None
    expect: list[str] | None = None
    allow: list[str] = []
    facts: list[str] = []
    says: list[re.Pattern[str]] = []
    never: list[re.Pattern[str]] = []
    quiet: bool | Literal["required", "allowed"] | None = None
    kind: str = ""
    type: str = ""
    labels: list[str] = []
    error: str = ""
    source: str = ""
    filed: str = ""
    same_as: int | str | None = None
    right: str = ""
    help: str = ""
    cause: str = ""
    fix: str = ""
    confirmed: str = "no"

    def thread(self) -> Thread:
        comments = tuple(Comment("reporter", body) for body in self.comments)
        return Thread(self.title, self.body, "reporter", comments)


def read_cases(path: Path, *, needs_labels: bool = True) -> dict[str, Case]:
    """Read a file of cases, or each one in a folder. A case is named by its `name` or its file."""
    if not path.exists():
        raise InputError(f"{path} does not exist")
    cases: dict[str, Case] = {}
    for file in sorted(path.glob("*.toml")) if path.is_dir() else [path]:
        for name, case in _cases_in(file, needs_labels):
            if name in cases:
                raise InputError(f"{file}: two cases are called {name}")
            cases[name] = case
    if not cases:
        raise InputError(f"{path} holds no .toml case")
    return cases


def _cases_in(file: Path, needs_labels: bool) -> Iterator[tuple[str, Case]]:
    data = _read_toml(file)
    if data.keys() != {"case"} or not isinstance(data["case"], list):
        yield file.stem, _validated(data, str(file), needs_labels)
        return
    for number, entry in enumerate(data["case"], start=1):
        if isinstance(entry, dict) and isinstance(entry.get("file"), str):
            entry = {**_read_toml(file.resolve().parents[1] / entry.pop("file")), **entry}
        case = _validated(entry, f"{file}: case {number}", needs_labels)
        yield case.name or f"{file.stem}-{number}", case


def _read_toml(path: Path) -> dict[str, Any]:
    text = text_of(read_bounded(path))
    if text is None:
        raise InputError(f"{path} is binary")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}") from error


def _validated(data: object, where: str, needs_labels: bool) -> Case:
    try:
        case = Case.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = (
            "is not a known key"
            if fault["type"] == "extra_forbidden"
            else f"is wrong: {fault['msg'].lower()}"
        )
        raise InputError(f"{where}: `{(*fault['loc'], 'case')[0]}` {cause}") from error
    if needs_labels and not case.model_fields_set & _LABELS:
        raise InputError(f"{where}: `expect` is missing")
    return case
