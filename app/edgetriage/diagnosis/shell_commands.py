"""Compares the commands that a step prescribes with those that the report shows were run.

A reporter who is told to run the command that has just failed stops trusting the rest.
"""

import re
from collections.abc import Iterator

from edgetriage.evidence.gather import Evidence
from edgetriage.evidence.opening import LONGEST_POST
from edgetriage.evidence.values import Hit, Place
from edgetriage.knowledge.templating import VALUE_END, VALUE_START
from edgetriage.report.markdown import FENCE
from edgetriage.report.regex import regex

_CODE = regex(r"^```(?P<language>\w*)\n(?P<block>.*?)^```|`(?P<span>[^`\n]+)`", re.M | re.S)
_SHELLS = ("sh", "bash", "powershell", "bat")
_COMMAND = regex(
    r"(?:\w+=(?:\"[^\"]*\"|\S*) )*(?:\./\S+|\S+\.(?:sh|bat)\b|(?:sudo|bash|source|pip3?|python3?|uv"
    r"|conda|git|cmake|make|ninja|buck2|apt|apt-get|brew|npm|npx|yarn|pod|adb|ulimit) )"
)
_OPTION = regex(r"-|\w+=")
# These prepare for a command, and stand in nearly every recipe.
_PREPARES = regex(r"\s*(?:#|$|(?:cd|mkdir) )")
_SEPARATOR = regex(r"&&|[;`]")
_QUESTION = regex(r"(?:^|(?<=[.!] ))(?:(?![.!] ).){1,500}?\?(?= |$)")
_WORD = regex(r"""[^\s"'()]+""")
_SPELLINGS = {"pip3": "pip", "apt-get": "apt"}
# A command is the same with or without these.
_OPTIONAL = {"", "sudo", "bash", "sh", "python", "python3", "-m", "-y"}


def commands_in(evidence: Evidence) -> list[tuple[frozenset[str], Hit]]:
    """The words of whatever in the posts may be a command that was run, each with its line."""
    lines = _lines_with_commands(evidence)
    return [(_words(part), line) for line in lines for part in _SEPARATOR.split(line.text)]


def _lines_with_commands(evidence: Evidence) -> Iterator[Hit]:
    """Yield the lines of the posts, apart from questions and from what tools print as advice.

    A tool indents such advice within its output, or puts it between backticks.
    """
    for document, post in enumerate(evidence.posts, start=1):
        timeline, margin = evidence.timelines[document], 0
        for number, line in enumerate(post.text[:LONGEST_POST].split("\n"), start=1):
            indentation = len(line) - len(line.lstrip())
            margin = indentation if FENCE.match(line) else margin
            place = Place(post.number, document, number, "")
            if number in timeline.unfenced:
                yield Hit(place, _QUESTION.sub("", line), in_prose=number in timeline.prose)
            elif indentation <= margin and "`" not in line:
                yield Hit(place, line)


def prescribed_in(step: str) -> list[frozenset[str]]:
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


def _words(command: str) -> frozenset[str]:
    found = _WORD.findall(command.partition(" # ")[0])
    words = (word.removeprefix("./").rstrip(".,:") for word in found)
    return frozenset(_SPELLINGS.get(word, word) for word in words) - _OPTIONAL
