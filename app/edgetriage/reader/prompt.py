"""What is sent to the model, and the only form in which its reply is taken."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from edgetriage.issue.reader_choice import ReaderChoice
from edgetriage.report.digest import digest_of

Reply = Mapping[str, str | int]

SURENESS = (1, 2, 3, 4, 5)
_LONGEST_REPLY = 10_000


@dataclass(frozen=True)
class Prompt:
    instructions: str
    """Ours alone, and the same for every report of a project."""
    material: str
    """The report, and what there is to judge or choose from."""
    fields: Mapping[str, Sequence[str | int]]
    """Each key of the reply, with all the values that it may have."""

    @property
    def digest(self) -> str:
        return digest_of(self.instructions, self.material, self.fields)

    @property
    def schema(self) -> dict[str, Any]:
        return {
            "type": "object",
            "properties": {
                name: {
                    "type": "integer" if isinstance(values[0], int) else "string",
                    "enum": list(values),
                }
                for name, values in self.fields.items()
            },
            "required": list(self.fields),
            "additionalProperties": False,
        }

    def reply_in(self, text: str) -> Reply | None:
        """The reply that a text holds. None unless it is a JSON object that fits the schema."""
        try:
            reply = json.loads(text) if len(text) <= _LONGEST_REPLY else None
        except (ValueError, RecursionError):
            return None
        fits = (
            isinstance(reply, dict)
            and reply.keys() == self.fields.keys()
            # To Python, true and 1.0 are equal to 1.
            and all(type(v) in (str, int) and v in self.fields[key] for key, v in reply.items())
        )
        return reply if fits else None


@dataclass(frozen=True)
class Request:
    prompt: Prompt
    choice_of: Callable[[Reply], ReaderChoice]
    """Turns a reply that fits the schema into the choice that it stands for."""


def instructions(name: str, project: str) -> str:
    text = (Path(__file__).with_name("prompts") / f"{name}.md").read_text(encoding="utf-8")
    return text.replace("PROJECT", project).strip()


def enclosed(name: str, text: str) -> str:
    """Puts a text between tags that it cannot close, since they hold its own digest."""
    tag = f"{name}-{digest_of(text)[:16]}"
    return f"<{tag}>\n{text}\n</{tag}>"
