"""Takes the code out of a comment and pastes it into a project, as the comment's reader would."""

import re
import textwrap
from collections.abc import Mapping
from pathlib import PurePath

from markdown_it import MarkdownIt

LANGUAGES = {".py": "python", ".cpp": "cpp", ".txt": "cmake", ".sh": "sh", ".json": "json"}
# The lines between `@fix` and `@end` are the faulty ones. There are none where code is only added.
MARKED = re.compile(r"^(?P<indent> *)@fix\n(?P<faulty>(?:.*\n)*?) *@end\n", re.MULTILINE)
# A C++ template argument, as in `vector<T>`, follows a name directly.
PLACEHOLDER = re.compile(r"(?<!\w)<[A-Z][A-Z0-9_]*>")
INCLUDE = re.compile(r"^#include .*\n", re.MULTILINE)


class UnusableComment(Exception):
    """The comment has no code for the marked place, or its code cannot be completed."""


def language_of(name: str) -> str:
    return LANGUAGES[PurePath(name).suffix]


def faulty_project(project: Mapping[str, str]) -> dict[str, str]:
    return {name: MARKED.sub(r"\g<faulty>", text) for name, text in project.items()}


def mended_project(
    project: Mapping[str, str], comment: str, step: str, fill: Mapping[str, str]
) -> dict[str, str]:
    """The project with each marked place replaced by the next code block in its language."""
    blocks = _code_blocks(comment, step)
    mended = {}
    for name, text in project.items():
        while place := MARKED.search(text):
            block = next((block for block in blocks if block[0] == language_of(name)), None)
            if block is None:
                raise UnusableComment(f"the comment has no {language_of(name)} code for {name}")
            blocks.remove(block)
            code = _filled(block[1], fill)
            pasted = textwrap.indent(INCLUDE.sub("", code), place["indent"])
            includes = "".join(INCLUDE.findall(code))
            text = includes + text[: place.start()] + pasted + text[place.end() :]
        mended[name] = text
    return mended


def _code_blocks(comment: str, step: str) -> list[tuple[str, str]]:
    """The language and code of the blocks outside the folds, or of those after the words `step`."""
    if step and step not in comment:
        raise UnusableComment(f"the comment does not say {step!r}")
    text = comment.partition(step)[2] if step else comment.partition("<details")[0]
    tokens = MarkdownIt().parse(text)
    return [(token.info, token.content) for token in tokens if token.type == "fence"]


def _filled(code: str, fill: Mapping[str, str]) -> str:
    def value(placeholder: re.Match[str]) -> str:
        name = placeholder[0].strip("<>")
        if name not in fill:
            raise UnusableComment(f"the drill has no value for {placeholder[0]}")
        return fill[name]

    return PLACEHOLDER.sub(value, code)
