"""A pack's releases.yaml: where its project keeps messages, status codes and kernels."""

import re
from pathlib import Path

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from edgetriage.errors import InputError


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Printer(_Section):
    """A macro or function that prints. Arguments are counted from 0."""

    message: int | None = Field(None, ge=0)
    joins: bool = False
    """The message is all arguments from `message` on, joined, rather than a printf format."""
    condition: int = Field(0, ge=0)
    bare: str | None = None
    """What it prints when given no message, with `{condition}` for that argument's source."""


class Statuses(_Section):
    path: str
    enum: str


class Library(_Section):
    name: str
    paths: re.Pattern[str]
    namespaces: list[str] | None = None
    """Limits a library for special hardware to the operators of these namespaces."""
    compiled: re.Pattern[str] | None = None
    """The file of a wheel that holds the names of its operators, where no source does."""


class Kernels(_Section):
    default_namespace: str
    registrations: list[re.Pattern[str]]
    libraries: list[Library]


class WheelLayout(_Section):
    name: str
    roots: tuple[str, ...]
    """The folders that stand for the repository's root. The first that fits a file counts."""
    commit_file: str = ""
    """A file that names the commit from which the wheel was built."""


class Recipe(_Section):
    repository: str
    sources: re.Pattern[str]
    skip: re.Pattern[str]
    core_paths: tuple[str, ...]
    example_paths: tuple[str, ...]
    log_tags: list[str]
    printers: dict[str, Printer] = Field(min_length=1)
    python_printers: frozenset[str] = frozenset()
    wheel: WheelLayout | None = None
    statuses: Statuses
    kernels: Kernels


def load_recipe(path: Path) -> Recipe:
    try:
        return Recipe.model_validate(yaml.safe_load(path.read_bytes()))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}") from error
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from error
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(str(part) for part in first["loc"]) or "the file"
        raise InputError(f"{path}: {key}: {first['msg']}") from error
