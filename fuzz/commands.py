"""Fuzzes the finding of slash-commands. Needs atheris.

python -m fuzz.commands -max_total_time=180 -timeout=10
"""

import sys

import atheris

with atheris.instrument_imports(include=["edgetriage.issue.commands", "markdown_it", "html"]):
    from edgetriage.issue.commands.parse import MOST_IN_A_COMMENT, candidates, parse

# Bytes above ASCII stand for these, so that the fuzzer soon builds Markdown around a command.
PIECES = [
    "\n/triage ",
    "class ",
    "mute",
    "\n```\n",
    "\n> ",
    "<!--",
    "-->",
    "<pre>",
    "</pre>",
    "\n\n",
]


def check(data: bytes) -> None:
    body = "".join(chr(byte) if byte < 0x80 else PIECES[byte % len(PIECES)] for byte in data)
    found = parse(body)
    assert len(found) <= MOST_IN_A_COMMENT
    if body.casefold().count("/triage") <= MOST_IN_A_COMMENT:
        assert set(found) <= set(candidates(body))
    fence = "`" * (len(body) + 3)
    assert parse(f"{fence}\n{body}\n{fence}") == []


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
