import pytest

from edgetriage.report.links import Link, find_links
from edgetriage.report.thread import Comment, Thread

URL = "https://github.com/user-attachments/files/123/run_1_.log"
GIST = "0123456789abcdef0123456789abcdef"


def urls(body):
    return [link.url for link in find_links(Thread(body=body))]


@pytest.mark.parametrize(
    "body",
    [
        f"[run.log]({URL})",
        f'See [the log](<{URL}> "title").',
        f"[log][1]\n\n[1]: {URL}",
        f"<{URL}>",
        f"The log ({URL}).",
        f"**{URL}**, thanks",
        f"日志：{URL}。谢谢",
        f"\ufeff{URL}\r\nnext line",
        f"- item\n  - {URL}#L10",
        f"![shown]({URL})",
        f'<img src="{URL}">',
        f"|file|\n|-|\n|{URL}|",
        f'<a href="{URL}">log</a>',
        f"<details><summary>Log</summary>\n[run.log]({URL})\n</details>",
        f"> quoted\n\n```\ncode\n```\n{URL} and again [here]({URL})",
    ],
)
def test_ways_to_link_a_file(body):
    assert urls(body) == [URL]


@pytest.mark.parametrize(
    "body",
    [
        f"> [run.log]({URL})",
        f"- > > {URL}",
        f"```\n{URL}\n```",
        f"~~~\n{URL}",
        f"    {URL}",
        f"`{URL}`",
        f"<!-- {URL} -->",
        f"<!--\n\n{URL}",
        f"text <!-- {URL} --> text",
        f"<pre>\n{URL}\n</pre>",
        f"text <code>{URL}</code>",
        f"<blockquote>\n\n{URL}\n\n</blockquote>",
        "![badge](https://badges.example/build.png)",
        "https://github.com/user-attachments/files/1/paper.pdf",
        "https://github.com/acme/runtime/blob/main/CMakeLists.txt",
        "https://git.example/acme/runtime/archive/v1.zip",
        "https://github.com/acme/runtime/issues/4",
        "https://gist.github.com/ana",
        "http://[broken/a.log",
    ],
)
def test_what_is_no_attachment(body):
    assert urls(body) == []


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("https://github.com/acme/runtime/files/9/log%20(1).txt", "log (1).txt"),
        ("https://github.com/user-attachments/files/9/export.py", "export.py"),
        ("https://github.com/user-attachments/files/9/__init__.py", "__init__.py"),
        ("https://github.com/user-attachments/files/9/a%00%0Ab.log", "ab.log"),
        ("https://github.com/user-attachments/assets/0b1c2d3e-aaaa-bbbb", "video"),
        ("https://github.com/user-attachments/files/1/screen.PNG", "screen.PNG (picture)"),
        ("https://files.example/model.pte?v=2", "model.pte"),
        (f"https://gist.githubusercontent.com/ana/{GIST}/raw/{'f' * 40}/out", "out"),
    ],
)
def test_names(url, name):
    assert find_links(Thread(body=url)) == [Link(url, name, 0)]


@pytest.mark.parametrize(
    "page",
    [
        f"https://gist.github.com/ana/{GIST}",
        f"https://gist.github.com/{GIST}",
        f"https://git.example/gist/ana/{GIST}",
    ],
)
def test_a_gist_is_found_once(page):
    body = f"{page}/#file-a-log and {page}?permalink_comment_id=1"
    assert find_links(Thread(body=body)) == [Link(page, "gist 0123456", 0, GIST)]


def test_only_the_reporters_links_count():
    comments = (Comment("maya", f"{URL}.txt"), Comment("ana", URL), Comment("ana", URL))
    assert find_links(Thread(author="ana", comments=comments)) == [Link(URL, "run_1_.log", 2)]


@pytest.mark.parametrize("form", ["![shot]({})", '<img src="{}">', "See {} for the error."])
def test_a_pasted_address_is_a_picture_unless_it_stands_alone(form):
    url = "https://github.com/user-attachments/assets/0b1c2d3e-aaaa-bbbb"
    assert find_links(Thread(body=form.format(url))) == [Link(url, "image (picture)", 0)]
