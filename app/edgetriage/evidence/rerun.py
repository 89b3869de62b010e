"""What happened when the reporter's snippet ran in the sandbox."""

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Rerun:
    outcome: str
    output: str = ""
    """What the run printed. It is evidence, and as untrusted as the reporter's text."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)
