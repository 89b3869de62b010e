import pytest
from hypothesis import given
from hypothesis import strategies as st

from edgetriage.issue.commands.parse import MOST_IN_A_COMMENT, parse


def typed(body):
    return [str(one) for one in parse(body)]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("/triage mute", ["mute"]),
        ("  /TRIAGE \t Class   Missing-Inputs  ", ["class missing-inputs"]),
        ("/triage\u00a0mute", ["mute"]),
        ("/triage", ["help"]),
        ("Thanks.\r\n/triage wrong\r\n/triage ask logs\r\n", ["wrong", "ask logs"]),
        ("/triage mute\n/Triage  MUTE", ["mute"]),
        ("/triage mute, this is a tracking issue", ["mute"]),
        ("/triage class `missing-inputs`.", ["class missing-inputs"]),
        ("/triage rerun 1.0.1.", ["rerun 1.0.1"]),
        ("/triage wrong <!-- a note -->", ["wrong"]),
        ("/triage wrong, it is missing-inputs", ["wrong"]),
        ("/triage wrong missing-inputs as I said", ["wrong missing-inputs"]),
        ("/triage wrong inputs", ["wrong inputs"]),
        ("/triage ask the reporter for logs", ["ask logs"]),
        ("/triage explian it", ["explian"]),
        ("> Is it this?\n\n/triage wrong", ["wrong"]),
        ("- a list\n/triage wrong", ["wrong"]),
        ("/triage wrong\n---", ["wrong"]),
        ("```\n/triage mute\n```\n/triage help", ["help"]),
        ("<!-- x -->\n/triage help", ["help"]),
        ("<details>\n\n/triage help\n\n</details>", ["help"]),
        ("<div><![odd[ x ]]></div>\n\n/triage help", ["help"]),
    ],
)
def test_finds_commands(body, expected):
    assert typed(body) == expected


@pytest.mark.parametrize(
    "body",
    [
        "Try /triage mute",
        "/triaged",
        "/triage/mute",
        "`/triage mute`",
        "`a span\n/triage mute\nover lines`",
        "> /triage mute",
        "> a quote that goes on\n/triage mute",
        "```\n/triage mute\n```",
        "~~~\n/triage mute\n~~~",
        "```never closed\n\n/triage mute",
        "````\n```\n/triage mute\n```\n````",
        "- item\n\n  ```\n  /triage mute\n  ```",
        "    /triage mute",
        "\t/triage mute",
        "<!--\n/triage mute\n-->",
        "<!--\n\n/triage mute\n\n-->",
        "text <!--\n/triage mute\n-->",
        "<div><!--\n\n/triage mute\n\n--></div>",
        "<pre>\n\n/triage mute\n</pre>",
        "<code>\n/triage mute\n</code>",
        "<blockquote>\n\n/triage mute\n\n</blockquote>",
        '<a title="\n/triage mute\n">link</a>',
        '[link]: https://example.com "\n/triage mute\n"',
    ],
)
def test_ignores_what_is_not_the_authors_own_line(body):
    assert typed(body) == []


def test_takes_only_so_many_and_keeps_no_secret():
    assert len(typed("\n".join(f"/triage class c{n}" for n in range(500)))) == MOST_IN_A_COMMENT
    assert typed("/triage class ghp_" + "a1B2" * 9) == ["class masked"]


PIECES = ["/triage mute", "/triage ", "\n", "\r", "`", "```", "> ", "<!--", "-->", "<![", "<pre>", "\0", "\ud800", "&#"]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=20).map("".join))
def test_nothing_in_a_quote_is_a_command(text):
    assert len({one.key(1) for one in parse(text)}) <= MOST_IN_A_COMMENT
    lines = text.replace("\r", "\n").split("\n")
    assert parse("\n".join(f"> {line}" for line in lines)) == []
