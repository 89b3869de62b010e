"""Compares the commands that a step prescribes with those that the report shows were run.

A reporter who is told to run the command that has just failed stops trusting the rest.
"""

import re
from collections.abc import Iterable, Iterator

from edgetriage.evidence.gather import Evidence
from edgetriage.evidence.opening import LONGEST_POST
from edgetriage.evidence.values import Hit, Place
from edgetriage.knowledge.templating import VALUE_END, VALUE_START

_CODE = re.compile(r"^```(?P<language>\w*)\n(?P<block>.*?)^```|`(?P<span>[^`\n]+)`", re.M | re.S)
_SHELLS = ("sh", "bash", "powershell", "bat")
_COMMAND = re.compile(
    r"(?:\w+=(?:\"[^\"]*\"|\S*) )*(?:\./\S+|\S+\.(?:sh|bat)\b|(?:sudo|bash|source|pip3?|python3?|uv"
    r"|conda|git|cmake|make|ninja|buck2|apt|apt-get|brew|npm|npx|yarn|pod|adb|ulimit) )"
)
_OPTION = re.compile(r"-|\w+=")
# These prepare for a command, and stand in nearly every recipe.
_PREPARES = re.compile(r"\s*(?:#|$|(?:cd|mkdir) )")
_SEPARATOR = re.compile(r"&&|[;`]")
_WORD = re.compile(r"""[^\s"'()]+""")
_SPELLINGS = {"python3": "python", "pip3": "pip", "sudo": "", "bash": "", "sh": ""}


def lines_with_commands(evidence: Evidence) -> Iterator[Hit]:
    """Yield the lines of the posts, apart from indented ones, which is how tools print advice."""
    for document, post in enumerate(evidence.posts, start=1):
        timeline = evidence.timelines[document]
        text = post.text[:LONGEST_POST]
        for number, line in enumerate(text.split("\n"), start=1):
            is_quoted_by_a_tool = "`" in line and number not in timeline.unfenced
            if line[:1].strip() and not is_quoted_by_a_tool:
                place = Place(post.number, document, number, "")
                yield Hit(place, line, in_prose=number in timeline.prose)


def commands_in(step: str) -> list[frozenset[str]]:
    """The words of each command and option in a rendered step. Empty if it has other code."""
    commands, options = [], []
    for code in _CODE.finditer(step.replace(VALUE_START, "").replace(VALUE_END, "")):
        if code["span"]:
            commands += [code["span"]] if _COMMAND.match(code["span"]) else []
            options += [code["span"]] if _OPTION.match(code["span"]) else []
        elif code["language"] in _SHELLS:
            lines = code["block"].replace("\\\n", " ").split("\n")
            commands += [part for line in lines for part in _SEPARATOR.split(line)]
        else:
            return []
    wanted = [_words(text) for text in commands if not _PREPARES.match(text)]
    return [*wanted, *map(_words, options)] if wanted else []


def were_all_run(commands: Iterable[frozenset[str]], lines: Iterable[Hit]) -> bool:
    shown = [_words(part) for line in lines for part in _SEPARATOR.split(line.text)]
    return all(any(command <= words for words in shown) for command in commands)


def _words(command: str) -> frozenset[str]:
    found = _WORD.findall(command.partition(" # ")[0])
    words = (word.removeprefix("./").rstrip(".,:") for word in found)
    return frozenset(filter(None, (_SPELLINGS.get(word, word) for word in words)))
