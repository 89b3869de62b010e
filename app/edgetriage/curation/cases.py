"""Labelled cases: a report, and the classes that a right diagnosis names."""

import tomllib
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from edgetriage.errors import InputError
from edgetriage.report.decoding import text_of
from edgetriage.report.files import read_bounded
from edgetriage.report.thread import Comment, Thread


class Case(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    title: str = ""
    body: str = ""
    comments: list[str] = []
    project: str | None = None
    expect: list[str]
    allow: list[str] = []
    facts: list[str] = []
    source: str = ""
    cause: str = ""
    fix: str = ""
    confirmed: str = "no"

    def thread(self) -> Thread:
        comments = tuple(Comment("reporter", body) for body in self.comments)
        return Thread(self.title, self.body, "reporter", comments)


def read_cases(directory: Path) -> dict[str, Case]:
    """The folder's cases, by the names of their files."""
    if not directory.is_dir():
        raise InputError(f"{directory} is not a folder")
    cases = {path.stem: _read_case(path) for path in sorted(directory.glob("*.toml"))}
    if not cases:
        raise InputError(f"{directory} holds no .toml case")
    return cases


def _read_case(path: Path) -> Case:
    text = text_of(read_bounded(path))
    if text is None:
        raise InputError(f"{path} is binary")
    try:
        return Case.model_validate(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}") from error
    except ValidationError as error:
        fault = min(error.errors(), key=lambda found: found["type"] == "missing")
        cause = (
            "is not a known key"
            if fault["type"] == "extra_forbidden"
            else f"is wrong: {fault['msg'].lower()}"
        )
        raise InputError(f"{path}: `{fault['loc'][0]}` {cause}") from error
