import pytest

from edgetriage.comment.quoting import code_span, fenced, plain, quote_values, without_backlinks
from edgetriage.knowledge.templating import Templates


def fill(template, value):
    return quote_values(Templates({}).render(template, {"x": value}))


@pytest.mark.parametrize(
    ("template", "value", "expected"),
    [
        ("It is {{ x }}.", "@bo #1", "It is `@bo #1`."),
        ("It is {{ x }}.", "27", "It is 27."),
        ("Frame #{{ x }}", "27", "Frame #`27`"),
        ("Run `pip install {{ x }}`.", "a` @bo `", "Run `pip install a' @bo '`."),
        ("```\nf({{ x }})\n```", "\n```\n@bo", "```\nf(''' @bo)\n```"),
        ("`a`{{ x }}{{ x }}", "@bo", "`a` `@bo` `@bo`"),
        ("`{{ y }}` or {{ x }}", "@bo", "`…` or `@bo`"),
        ("<summary>{{ x }}</summary>", "<img>", "<summary><code>&lt;img&gt;</code></summary>"),
        ("| {{ x }} |", "a|@bo", "| `a¦@bo` |"),
        ("{{ x | upper ~ '!' }}", "{{ 7*7 }}", "`{{ 7*7 }}!`"),
        ("{{ x | safe }}", "<b>", "`<b>`"),
        ("{{ x | in_words }}", "4", "four"),
    ],
)
def test_a_value_stays_text_wherever_it_is_printed(template, value, expected):
    assert fill(template, value) == expected


def test_code_is_closed_by_a_longer_run_than_any_inside():
    assert fenced("a\n````\nb") == "`````\na\n````\nb\n`````"
    assert code_span("a ` b\n") == "`` a ` b ``"


def test_a_sentence_with_anything_but_words_becomes_code():
    assert (
        plain("is cut short: it has 852 of 1,704 bytes")
        == "is cut short: it has 852 of 1,704 bytes"
    )
    assert [plain(text)[0] for text in ("see GH-1", "see www.a.com", "ask @bo")] == ["`"] * 3


def test_links_to_issues_leave_no_backlink():
    assert (
        without_backlinks("https://github.com/a/b/issues/3")
        == "https://redirect.github.com/a/b/issues/3"
    )
    assert without_backlinks("https://github.com/a/b/blob/x") == "https://github.com/a/b/blob/x"


def test_a_run_of_backticks_stays_within_what_github_can_count():
    assert fenced("`" * 300) == f"{'`' * 21}\n{'`' * 20}…\n{'`' * 21}"
    assert "`" * 22 not in code_span("`" * 90)
