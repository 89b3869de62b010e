"""What a project's maintainers choose for one repository."""

from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator

Mode = Literal["comment", "review", "shadow"]
# The modes from the one that writes most to the one that writes least.
_BY_CAUTION: tuple[Mode, ...] = get_args(Mode)
Label = Annotated[str, StringConstraints(min_length=1, max_length=50)]

TRIAGED, UNTRIAGED = "triaged", "needs-triage"


class RepositorySettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    packs: tuple[str, ...] | None = Field(default=None, min_length=1)
    mode: Mode = "comment"
    post_from: Literal["certain", "likely"] = "certain"
    reader: Literal["off", "if-public", "always"] = "if-public"
    rerun: Literal["off", "command", "automatic"] = "command"
    reruns_per_day: int = Field(default=20, ge=0)
    switched_off: frozenset[str] = frozenset()
    silent: frozenset[str] = frozenset()
    labels: dict[str, tuple[Label, ...]] = {}
    area_labels: dict[str, tuple[Label, ...]] = {}
    apply_labels: bool = False
    waiting_label: Label | None = None
    triaged_label: Label | None = None
    untriaged_label: Label | None = None
    link_earlier_issues: bool = True
    skip_authors: frozenset[str] = frozenset()
    skip_labels: frozenset[str] = frozenset()
    ask_for_missing: bool = False
    answer_maintainers: bool = False
    answer_after_maintainer: bool = False

    @field_validator("labels", "area_labels")
    @classmethod
    def _never_triaged(cls, labels: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        if TRIAGED in _folded(label for names in labels.values() for label in names):
            raise ValueError("the label 'triaged' is for people to add")
        return labels

    def allows_the_reader(self, *, is_private: bool) -> bool:
        return self.reader == "always" or (self.reader == "if-public" and not is_private)

    def is_triaged_by(self, labels: Iterable[str]) -> bool | None:
        """What these labels say of an issue's triage. None if they have no triage label."""
        present = _folded(labels)
        if (self.untriaged_label or UNTRIAGED).casefold() in present:
            return False
        return (self.triaged_label or TRIAGED).casefold() in present or None

    def skips(self, author: str, labels: Iterable[str]) -> bool:
        return author.casefold() in _folded(self.skip_authors) or bool(
            _folded(labels) & _folded(self.skip_labels)
        )


def most_cautious(modes: Iterable[Mode]) -> Mode:
    return max(modes, key=_BY_CAUTION.index)


def _folded(names: Iterable[str]) -> set[str]:
    return {name.casefold() for name in names}
