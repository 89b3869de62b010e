import pytest

from edgetriage.web.dashboard.markdown import to_html


def test_our_folds_and_small_print_are_kept():
    html = to_html(
        "<details><summary>Details</summary>\n\n*More*\n\n</details>\n\n<sub>By `us`</sub>"
    )
    assert "".join(html.split("\n")) == (
        "<details><summary>Details</summary><p><em>More</em></p></details>"
        '<p class="small-print">By <code>us</code></p>'
    )


@pytest.mark.parametrize(
    "markdown",
    [
        "<script>alert(1)</script>",
        "<details open ontoggle=alert(1)><summary>x</summary>",
        "<details><summary><img src=x></summary>",
        "<sub><img src=x></sub>",
        "```\n\n<details><summary>Details</summary>\n\n```",
        "`<details><summary>Details</summary>`",
        "- <details><summary>Details</summary>",
        "</details>",
        "[x](javascript:alert(1)) [y](/logout) <data:text/html,x>",
    ],
)
def test_any_other_markup_stays_text(markdown):
    html = to_html(markdown)
    assert not any(tag in html for tag in ("<script", "<details", "</details", "<img", "<a "))


def test_an_image_is_not_loaded_and_an_open_fold_is_closed():
    html = to_html("<details><summary>Details</summary>\n\n![x](https://example.com/x.png)")
    assert "<img" not in html
    assert html.endswith("</details>")
