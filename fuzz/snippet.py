"""Fuzzes the finding and repair of snippets, which are parsed and never run. Needs atheris.

python fuzz/snippet.py -max_total_time=180 -timeout=10 $(mktemp -d) tests/data/snippets
"""

import sys

import atheris

with atheris.instrument_imports(include=["edgetriage"]):
    from edgetriage.report.thread import Comment, Thread
    from edgetriage.sandbox.projects import PROJECTS
    from edgetriage.script import SnippetTooLarge, find_snippet

NEXT_POST = "\n----\n"


def check(data: bytes) -> None:
    body, *later = data.decode(errors="surrogateescape").split(NEXT_POST)
    thread = Thread(body=body, comments=tuple(Comment("", text) for text in later))
    try:
        api = [*PROJECTS.values()][len(data) % len(PROJECTS)].api
        oldest, newest = find_snippet(thread, api, "0.4.0"), find_snippet(thread, api)
    except SnippetTooLarge:
        return
    if oldest is None or newest is None:
        assert oldest is newest
        return
    assert oldest.digest == newest.digest
    for snippet in (oldest, newest):
        if snippet.missing.syntax is None:
            compile(snippet.code, "<snippet>", "exec")
        for sentence in (*snippet.repairs, *snippet.missing.items()):
            assert sentence.isprintable()
            assert sentence.count("`") % 2 == 0


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
