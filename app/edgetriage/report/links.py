"""Finds the files and gists that a reporter linked. Whether to fetch them is not decided here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import PurePosixPath
from urllib.parse import SplitResult, unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

from edgetriage.report.digest import digest_of
from edgetriage.report.pictures import PASTED_VIDEO, picture_name
from edgetriage.report.thread import Thread

# The two ranges are CJK punctuation, which follows a URL with no space between.
_BARE_URL = re.compile(r"https?://[^\s<>\"`\u3000-\u303f\uff00-\uff65]{1,2000}", re.IGNORECASE)
_HTML_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*+)([^<>]*)>")
_HTML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_HREF = re.compile(r"""\b(?:href|src)\s*=\s*["']?([^\s"']+)""", re.IGNORECASE)
_INERT_TAGS = {"blockquote", "code", "pre"}

_UPLOAD = re.compile(r"/(?:user-attachments|[^/]+/[^/]+)/files/\d+/[^/]+")
_GIST = re.compile(
    r"""(?:/[\w-]+)? / (?P<id>[0-9a-f]{20,40})                # the owner is optional
        (?: (?P<raw>/raw(?:/.*)?) | /[0-9a-f]{40} | /revisions )? /?""",
    re.VERBOSE,
)
_REPOSITORY_PAGE = re.compile(r"/[^/]+/[^/]+/(?:archive|blame|blob|commits|raw|releases|tree)/")
_LOG_SUFFIXES = {".gz", ".json", ".log", ".pte", ".tgz", ".txt", ".xz", ".zip"}
_PICTURE_SUFFIXES = {".bmp", ".gif", ".jpeg", ".jpg", ".png", ".webp"}
_PASTED_PICTURE = re.compile(r"/user-attachments/assets/[\w-]+|/[^/]+/[^/]+/assets/\d+/[\w-]+")
_MEDIA_SUFFIX = re.compile(
    r"\.(?:bmp|gif|heic|jpe?g|png|svg|tiff?|webp|mov|mp3|mp4|wav|webm"
    r"|docx?|f?od[fgpst]|pdf|pptx?|xls[mx]?)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Link:
    url: str
    name: str
    post: int
    gist_id: str | None = None
    """Set for a gist's page, which stands for all its files."""

    @property
    def key(self) -> str:
        """Stands for the address where that may not be stored: a signed one is a secret."""
        return digest_of(self.url)


def find_links(thread: Thread) -> list[Link]:
    """Each file once, under the first of the reporter's posts that links it."""
    links: dict[str, Link] = {}
    for post in thread.reporter_posts():
        if "://" not in post.text:
            continue
        for url in _urls(post.text):
            if link := _link(url, post.number, post.text):
                links.setdefault(link.gist_id or link.url, link)
    return list(links.values())


@cache
def _markdown() -> MarkdownIt:
    # Emphasis would cut a bare URL at its underscores.
    return MarkdownIt("commonmark").disable("emphasis")


def _urls(text: str) -> Iterator[str]:
    # Blocks first: a long pasted log without a URL is then never parsed as prose.
    blocks: list[Token] = []
    found: dict[str, object] = {}
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    _markdown().block.parse(text, _markdown(), found, blocks)
    quotes = open_tags = 0
    for block in blocks:
        if block.tag == "blockquote":
            quotes += block.nesting
        if quotes or block.type not in {"inline", "html_block"}:
            continue
        is_html = block.type == "html_block"
        content = _HTML_COMMENT.sub("", block.content) if is_html else block.content
        if "://" in content or ("references" in found and "]" in content):
            [inline] = _markdown().parseInline(content, found)
            yield from _inline_urls(inline.children or [], open_tags)
        if is_html:
            open_tags = max(0, open_tags + sum(map(_nesting, _HTML_TAG.finditer(content))))


def _nesting(tag: re.Match[str]) -> int:
    if tag[2].lower() not in _INERT_TAGS:
        return 0
    return -1 if tag[1] else 1


def _inline_urls(tokens: list[Token], open_tags: int) -> Iterator[str]:
    in_link = False
    for token in tokens:
        if token.type == "html_inline" and (tag := _HTML_TAG.fullmatch(token.content)):
            open_tags = max(0, open_tags + _nesting(tag))
            if not open_tags and tag[2].lower() in ("a", "img"):
                yield from _HREF.findall(tag[3])
        elif token.type == "image" and not open_tags:
            yield str(token.attrs["src"])
        elif token.tag == "a":
            in_link = token.nesting > 0
            if in_link and not open_tags:
                yield str(token.attrs["href"])
        elif token.type == "text" and not open_tags and not in_link:
            yield from map(_without_punctuation, _BARE_URL.findall(token.content))


def _without_punctuation(url: str) -> str:
    unopened = url.count(")") - url.count("(")
    while url[-1] in ".,:;!?*_~'|]" or (url[-1] == ")" and unopened > 0):
        unopened -= url[-1] == ")"
        url = url[:-1]
    return url


def _link(url: str, post: int, text: str) -> Link | None:
    try:
        parts = urlsplit(url)._replace(fragment="")
    except ValueError:
        return None
    if parts.scheme not in {"http", "https"} or not parts.hostname:
        return None
    # Percent escapes can hide a NUL or a line break in the name.
    file = PurePosixPath("".join(filter(str.isprintable, unquote(parts.path))))
    is_upload = "user-images." in parts.hostname or _UPLOAD.fullmatch(parts.path)
    if _PASTED_PICTURE.fullmatch(parts.path):
        # GitHub puts a picture's address into a tag, and a video's on a line of its own.
        is_video = re.search(rf"(?m)^[ \t]*{re.escape(url)}\s*$", text)
        return Link(parts.geturl(), PASTED_VIDEO if is_video else picture_name("image"), post)
    if is_upload and file.suffix.lower() in _PICTURE_SUFFIXES:
        return Link(parts.geturl(), picture_name(file.name), post)
    if _MEDIA_SUFFIX.fullmatch(file.suffix):
        return None
    if gist := _gist(parts):
        if gist["raw"]:
            return Link(parts.geturl(), file.name if file.name != "raw" else "gist", post)
        page = parts._replace(path=parts.path.partition(gist["id"])[0] + gist["id"], query="")
        return Link(page.geturl(), f"gist {gist['id'][:7]}", post, gist["id"])
    if _UPLOAD.fullmatch(parts.path) or (
        file.suffix.lower() in _LOG_SUFFIXES and not _is_github_page(parts)
    ):
        return Link(parts.geturl(), file.name, post)
    return None


def _gist(parts: SplitResult) -> re.Match[str] | None:
    if (parts.hostname or "").startswith("gist."):
        return _GIST.fullmatch(parts.path)
    if parts.path.startswith("/gist/"):  # Enterprise Server
        return _GIST.fullmatch(parts.path.removeprefix("/gist"))
    return None


def _is_github_page(parts: SplitResult) -> bool:
    """Whether it shows a project's own file, such as CMakeLists.txt, which is never a log."""
    on_github = parts.hostname in {"github.com", "www.github.com", "api.github.com"}
    return on_github or bool(_REPOSITORY_PAGE.match(parts.path))
