"""Drafts a failure file from an error line, for a person to finish."""

import json
import re

from edgetriage.curation.check import UNFINISHED
from edgetriage.evidence.log_lines import split_prefix
from edgetriage.evidence.signatures import signature_of
from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.report.masking import mask

_PLACEHOLDERS = {
    "<n>": (r"\d[\d., ]*\w*", "1"),
    "<path>": (r"\S+", "/data/model.bin"),
    "<url>": (r"\S+", "https://example.com/"),
    "<address>": (r"\w+", "0x7f000000"),
    "<time>": (r".+", "12:00:00"),
}
_PLACEHOLDER = re.compile(f"({'|'.join(_PLACEHOLDERS)})")
_SPECIAL = re.compile(r"[\\.^$*+?{}\[\]|()]")

_FILE = """\
id: {id}
title: {todo} a few plain words
kind: usage  # or limitation, or bug
area: runtime
patterns:
  # Keep the words that only this failure prints. (?P<name>...) captures a fact.
  - {pattern}
cause: |
  {todo} say in one sentence what went wrong.
steps:
  # A step may also have `when`, an expression, and `tried`, patterns that show it was done.
  - do: |
      {todo} say what to do, ready to paste.
sources:
  - {source}
examples:
  match:
    - {example}
  no_match:
    - {todo} a line that looks alike, but is something else
"""


def draft_failure(failure_id: str, line: str = "", source: str | None = None) -> str:
    """Draft a failure file from a log line, or from a signature's text with its placeholders."""
    line = " ".join(mask(line).split())
    if line:
        _, text = signature_of(
            split_prefix(line, shipped_knowledge().vocabulary.log_prefixes).message
        )
        parts = _PLACEHOLDER.split(text)
        pattern = "".join(
            _PLACEHOLDERS[part][0] if part in _PLACEHOLDERS else _SPECIAL.sub(r"\\\g<0>", part)
            for part in parts
        ).replace("0x", "0x:?")
        example = _PLACEHOLDER.sub(lambda found: _PLACEHOLDERS[found[0]][1], line)
    else:
        pattern = example = f"{UNFINISHED} the error message"
    return _FILE.format(
        id=failure_id,
        todo=UNFINISHED,
        pattern=_quoted(pattern),
        example=_quoted(example),
        source=json.dumps(source) if source else f"{UNFINISHED} a link to the code or docs",
    )


def _quoted(text: str) -> str:
    printable = "".join(character for character in text if character.isprintable())
    return "'" + printable.replace("'", "''") + "'"
