"""Renders a comment of ours as HTML. Raw HTML stays text, but for our own folds and small print."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markupsafe import Markup, escape

_FOLD = re.compile(r"<details><summary>([\w ,.'-]+)</summary>")
_SMALL_PRINT = re.compile(r"<sub>(.*)</sub>", re.DOTALL)
_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)


def is_web_address(url: str | None) -> bool:
    return bool(url and _WEB_ADDRESS.match(url))


def _own_markup(state: StateCore) -> None:
    """Renders our folds and small print: whole top-level paragraphs, which no reporter writes."""
    open_folds = 0
    tokens = state.tokens
    for at, token in enumerate(tokens):
        if token.type != "inline" or token.level != 1 or tokens[at - 1].type != "paragraph_open":
            continue
        if small := _SMALL_PRINT.fullmatch(token.content):
            token.content = small[1]
            tokens[at - 1].attrSet("class", "small-print")
            continue
        if fold := _FOLD.fullmatch(token.content):
            html, open_folds = f"<details><summary>{escape(fold[1])}</summary>", open_folds + 1
        elif token.content == "</details>" and open_folds:
            html, open_folds = "</details>", open_folds - 1
        else:
            continue
        tokens[at - 1].hidden = tokens[at + 1].hidden = True
        tokens[at] = Token("html_block", "", 0, content=html)
    tokens.append(Token("html_block", "", 0, content="</details>" * open_folds))


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return is_web_address(url)


_MARKDOWN = _Markdown("commonmark", {"html": False}).enable("table").disable("image")
_MARKDOWN.core.ruler.after("block", "own_markup", _own_markup)


def to_html(markdown: str) -> Markup:
    return Markup(_MARKDOWN.render(markdown))
