"""Parses the ways in which people name an issue: its URL, or `owner/repo#N`."""

import re
from typing import NamedTuple

from edgetriage.report.regex import regex

_REFERENCE = regex(
    r"""(?: (?: https?:// | (?=(?:www\.)?github\.com/) ) (?:www\.)? (?P<host>[\w.:-]+) / )?
        (?P<repository> [a-z0-9][\w-]* / (?!\.\.?[/\#]) [\w.-]+ )
        (?(host) /(?P<kind>issues|pull)/ | \# )
        (?P<number> \d{1,9} )
        (?(host) (?:[/?\#].*)? )    # a URL may go on, for example to a comment""",
    re.VERBOSE | re.ASCII | re.IGNORECASE,
)


class IssueReference(NamedTuple):
    host: str | None
    repository: str
    number: int
    is_pull_request: bool = False

    def __str__(self) -> str:
        return f"{self.repository}#{self.number}"


def parse_issue_reference(text: str) -> IssueReference | None:
    found = _REFERENCE.fullmatch(text.strip())
    if found is None:
        return None
    host = found["host"] and found["host"].lower()
    return IssueReference(host, found["repository"], int(found["number"]), found["kind"] == "pull")
