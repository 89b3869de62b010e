"""Pydantic field types for JSON that comes from GitHub, through its API or the `gh` command."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from edgetriage.report.thread import GHOST

_CAUSES = {
    "model_type": "should be an object",
    "string_type": "must be text",
    "list_type": "must be a list",
}


def _storable(value: object) -> object:
    """Null becomes empty. JSON can hold NULs and lone surrogates, which databases refuse."""
    if not isinstance(value, str):
        return "" if value is None else value
    return value.encode(errors="replace").decode().replace("\0", "\N{REPLACEMENT CHARACTER}")


def _in_utc(moment: datetime) -> datetime:
    try:
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except OverflowError:
        raise ValueError("should be a real date") from None


def _as_account(value: object) -> object:
    return {"login": value} if value is None or isinstance(value, str) else value


def _label_name(label: object) -> object:
    return label.get("name") if isinstance(label, dict) else label


Id = Annotated[int, Field(strict=True, ge=0, lt=2**63)]
Text = Annotated[str, BeforeValidator(_storable)]
Time = Annotated[datetime, AfterValidator(_in_utc)]
Label = Annotated[Text, BeforeValidator(_label_name)]


class _Account(BaseModel, frozen=True):
    login: Annotated[Text, AfterValidator(lambda login: login or GHOST)] = GHOST
    type: Text = ""
    is_bot: bool = False

    @property
    def is_automated(self) -> bool:
        return self.is_bot or self.type == "Bot" or self.login.endswith("[bot]")


Account = Annotated[_Account, BeforeValidator(_as_account)]
"""A user or a bot. Null stands for a deleted account."""
NO_ACCOUNT = _Account()


def describe_fault(place: str, error: ValidationError, advice: str = "") -> str:
    """A sentence on the first bad field of the JSON at `place`. A missing one gets `advice`."""
    fault = error.errors()[0]
    cause = fault["msg"].removeprefix("Input ").removeprefix("Value error, ")
    path = ".".join(map(str, fault["loc"]))
    if fault["type"] == "missing":
        return f"{place} has no `{path}`{advice}"
    return f"{place}{path and f': `{path}`'} {_CAUSES.get(fault['type'], cause)}"
