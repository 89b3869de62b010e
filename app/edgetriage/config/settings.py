"""Settings, from the environment, `.env` and `edgetriage.toml`, in that order of precedence."""

import difflib
import io
import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, get_args
from urllib.parse import urlsplit

from dotenv.parser import parse_stream
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_core import ErrorDetails
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from edgetriage.config.repository import Mode, RepositorySettings, most_cautious
from edgetriage.errors import InputError
from edgetriage.report.decoding import text_of

PREFIX = "EDGETRIAGE_"
SETTINGS_FILE = Path("edgetriage.toml")
ENV_FILE = Path(".env")

# Kubernetes sets these for any Service whose name starts with ours.
_SERVICE_LINK = re.compile(r"(^|_)(port(_\d+_\w+)?|service_(host|port\w*))$")
# The sandbox reads this one from the process environment by itself.
_RUNTIMES_PATH = f"{PREFIX}RUNTIMES_PATH"


def _split(value: object) -> object:
    if isinstance(value, str):
        return [part.strip() for part in value.split(",") if part.strip()]
    return value


def _split_paths(value: object) -> object:
    return _split(value.replace(os.pathsep, ",") if isinstance(value, str) else value)


def _web_address(value: str) -> str:
    parts = urlsplit(value)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("must be an address that starts with https:// or http://")
    return value.rstrip("/")


def _repository_name(value: str) -> str:
    if not re.fullmatch(r"[\w.-]+/[\w.-]+", value):
        raise ValueError(f"{value!r} is not of the form owner/name")
    return value.casefold()


WebAddress = Annotated[str, AfterValidator(_web_address)]
RepositoryName = Annotated[str, AfterValidator(_repository_name)]
Seconds = Annotated[float, Field(gt=0, le=7 * 86_400)]
_commas = BeforeValidator(_split)


class Settings(BaseSettings):
    """All settings. Each is optional here: a command checks for those that it needs."""

    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, extra="forbid", frozen=True
    )

    database_url: str = Field(default="sqlite:///edgetriage.db", repr=False)
    webhook_secret: SecretStr | None = None
    app_id: int | None = Field(default=None, gt=0)
    app_private_key_file: Path | None = None
    github_token: SecretStr | None = None
    github_api_url: WebAddress = "https://api.github.com"
    github_timeout: int = Field(default=15, ge=1, le=600)
    attachment_origins: Annotated[tuple[WebAddress, ...] | None, NoDecode, _commas] = None
    repositories: Annotated[tuple[RepositoryName, ...], NoDecode, _commas] = ()
    mode: Mode = "comment"
    dashboard_token: SecretStr | None = None
    oauth_client_id: str | None = None
    oauth_client_secret: SecretStr | None = None
    dashboard_public: bool = False
    dashboard_notice: str = Field(default="", max_length=200)
    knowledge_path: Annotated[tuple[Path, ...], NoDecode, BeforeValidator(_split_paths)] = ()

    reader_url: WebAddress | None = None
    reader_model: str | None = None
    reader_api_key: SecretStr | None = None
    reader_timeout: float = Field(default=60, gt=0, le=600)
    reader_calls_per_day: int = Field(default=200, ge=0)
    reader_exam: str | None = None
    reader_path: Path | None = None

    worker_slots: int = Field(default=4, ge=1, le=64)
    worker_timeout: Seconds = 30
    job_attempts: int = Field(default=8, ge=1)
    retry_delay: Seconds = 2
    writes_per_minute: int = Field(default=80, ge=1)
    writes_per_hour: int = Field(default=500, ge=1)
    recovery_interval: Seconds = 300
    retention_days: float = Field(default=7, gt=0, le=3650)
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    defaults: RepositorySettings = RepositorySettings()
    repository: dict[RepositoryName, RepositorySettings] = {}

    @field_validator("webhook_secret", "github_token", "dashboard_token", "oauth_client_secret")
    @classmethod
    def _blank_is_unset(cls, secret: SecretStr | None) -> SecretStr | None:
        return secret if secret and secret.get_secret_value().strip() else None

    @field_validator("reader_model")
    @classmethod
    def _goes_with_an_address(cls, model: str | None, others: ValidationInfo) -> str | None:
        if others.data.get("reader_url") and not (model and model.strip()):
            raise ValueError("must be set, since reader_url is")
        return model

    def allows(self, *names: str) -> bool:
        """Whether the allow-list has a repository under any of the names that it has had."""
        return not self.repositories or any(name.casefold() in self.repositories for name in names)

    def for_repository(self, *names: str) -> RepositorySettings:
        """The table of the first of a repository's names that has one, laid over `[defaults]`.

        A more cautious service-wide mode wins.
        """
        tables = (self.repository.get(name.casefold()) for name in names)
        own = next(filter(None, tables), RepositorySettings())
        changes = {key: getattr(own, key) for key in own.model_fields_set}
        changes["mode"] = most_cautious([self.mode, changes.get("mode", self.defaults.mode)])
        return self.defaults.model_copy(update=changes)


def load_settings(settings_file: Path = SETTINGS_FILE) -> Settings:
    """Reads all three sources. A fault is an InputError that names the key and its source."""
    sources: dict[str, Mapping[str, Any]] = {
        str(settings_file): _read_toml(settings_file),
        str(ENV_FILE): _prefixed(_read_env_file()),
        "the environment": _prefixed({**os.environ, _RUNTIMES_PATH: None}),
    }
    values = {key: value for source in sources.values() for key, value in source.items()}
    for key in values.keys() - Settings.model_fields.keys():
        raise InputError(_unknown(_place((key,), sources), key, Settings.model_fields))
    try:
        settings = Settings(**values)
    except ValidationError as error:
        raise InputError(_explain(error.errors()[0], sources)) from None
    # Whoever wrote `shadow` anywhere does not expect a comment.
    modes = [source["mode"] for source in sources.values() if source.get("mode") in get_args(Mode)]
    return settings.model_copy(update={"mode": most_cautious([settings.mode, *modes])})


def _read_text(path: Path) -> str:
    try:
        text = text_of(path.read_bytes())
    except (FileNotFoundError, IsADirectoryError):  # `.env` is also a name for virtualenvs
        return ""
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if text is None or "\0" in text:
        raise InputError(f"{path} is not UTF-8 text")
    return text


def _read_toml(path: Path) -> dict[str, Any]:
    if path.is_dir():
        raise InputError(f"{path} is a directory, not a settings file")
    try:
        # Text that was copied from a web page has these, and they cannot be seen.
        return tomllib.loads(_read_text(path).replace("\N{NO-BREAK SPACE}", " "))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}") from None


def _read_env_file() -> dict[str, str | None]:
    lines = list(parse_stream(io.StringIO(_read_text(ENV_FILE))))
    for line in lines:
        # Other programs share this file, so only a fault in a line of ours is refused.
        is_ours = PREFIX in line.original.string and (line.error or line.key)
        if is_ours and line.value is None:
            raise InputError(f"line {line.original.line} of .env is not of the form NAME=value")
    return {line.key: line.value for line in lines if line.key}


def _prefixed(variables: Mapping[str, str | None]) -> dict[str, str]:
    found = {
        name[len(PREFIX) :].lower(): value
        for name, value in variables.items()
        if name.upper().startswith(PREFIX) and value
    }
    for table in found.keys() & {"defaults", "repository"}:
        raise InputError(
            f"{PREFIX}{table.upper()} is not a setting: the allow-list is {PREFIX}REPOSITORIES, "
            f"and choices per repository go in {SETTINGS_FILE}"
        )
    return {key: value for key, value in found.items() if not _SERVICE_LINK.search(key)}


def _place(path: tuple[int | str, ...], sources: Mapping[str, Mapping[str, Any]]) -> str:
    """Names a key as it was written, in the source whose value won."""
    key = str(path[0])
    file, *_ = sources
    source = next((name for name in reversed(list(sources)) if key in sources[name]), file)
    if source != file:
        return f"{PREFIX}{key.upper()} in {source}"
    names = [part for part in path if isinstance(part, str) and part != "[key]"]
    return ".".join(f'"{name}"' if "/" in name else name for name in names) + f" in {source}"


def _unknown(place: str, key: str, known: Iterable[str]) -> str:
    nearest = difflib.get_close_matches(key, list(known), n=1)
    return f"unknown setting {place}" + (f" (did you mean {nearest[0]}?)" if nearest else "")


def _explain(error: ErrorDetails, sources: Mapping[str, Mapping[str, Any]]) -> str:
    """Says what is wrong without the value, which may be a secret."""
    place = _place(error["loc"], sources)
    if error["type"] == "extra_forbidden":
        return _unknown(place, str(error["loc"][-1]), RepositorySettings.model_fields)
    if error["type"] in ("tuple_type", "frozen_set_type"):
        return f'{place}: should be a list, such as ["one", "two"]'
    if error["type"] in ("model_type", "dict_type"):
        return f"{place}: should be a table"
    return f"{place}: {error['msg'].removeprefix('Value error, ').removeprefix('Input ')}"
