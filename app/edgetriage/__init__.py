"""Diagnoses ExecuTorch and TVM bug reports.

`diagnose_text` and `InputError` are the whole public Python interface. Modules below are internal.
"""

from collections.abc import Mapping
from typing import Any

from edgetriage.errors import InputError

__all__ = ["InputError", "diagnose_text"]


def diagnose_text(
    body: str,
    *,
    title: str = "",
    attachments: Mapping[str, bytes] | None = None,
    project: str | None = None,
) -> dict[str, Any]:
    """Diagnoses a report with the shipped packs, as `edgetriage diagnose --format json` does."""
    # Imported late, because every command imports this package.
    from edgetriage.knowledge.load import shipped_knowledge
    from edgetriage.pipeline import diagnose
    from edgetriage.report.thread import Attachment, Thread

    knowledge = shipped_knowledge()
    return diagnose(
        Thread(title, body),
        [Attachment(name, content) for name, content in (attachments or {}).items()],
        knowledge=knowledge.only([project]) if project else knowledge,
    ).to_json()
