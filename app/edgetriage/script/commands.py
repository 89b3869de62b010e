"""Finds the command lines with which the reporter runs the script."""

import ast
import re
import shlex
from collections.abc import Iterator

from edgetriage.report.thread import Thread
from edgetriage.script.lines import split_lines
from edgetriage.script.syntax import calls, last_name, string_value
from edgetriage.script.values import Command

_READS_ARGUMENTS = re.compile(r"\b(?:argv|argparse|ArgumentParser|click|typer|fire|tyro|absl)\b")
_PYTHON = re.compile(
    r"(?<![\w.-])((?:[A-Z_][A-Z0-9_]{0,60}=[^\s`]{0,200} ){0,8})"
    r"(?:(?:python[\d.]{0,5}|uv run)(?: -[uOB]){0,3} "
    r"(?:-m (?!pip|venv|pytest|unittest|torch)[\w.]{1,200}|\S{1,200}\.py)"
    r"|\./\S{1,200}\.py)(?!\w)(.*)"
)
_CODE_SPAN = re.compile(r"`([^`]{1,2000})`")
_SHELL = re.compile(r"\d?[|&;<>]|#")
_OPTION = re.compile(r"--?[A-Za-z]")
_MOST_COMMANDS = 3
_LONGEST_LINE = 2000


def find_commands(thread: Thread, tree: ast.Module, code: str) -> tuple[Command, ...]:
    """Those that this script can take, the latest first. One may be the case that works."""
    texts = {text for node in ast.walk(tree) if (text := string_value(node))}
    reads_arguments = bool(_READS_ARGUMENTS.search(code))
    declared = {text for text in texts if _OPTION.match(text)}
    adding = (call for call in calls(tree) if last_name(call.func) == "add_argument" and call.args)
    names = [string_value(call.args[0]) or "" for call in adding]
    names += ["command"] * ("add_subparsers" in code)
    found: dict[tuple[tuple[str, ...], ...], Command] = {}
    for post in reversed(thread.reporter_posts()):
        for assignments, rest in _candidates(post.text):
            variables = tuple(pair for pair in assignments if pair.partition("=")[0] in texts)
            arguments = _words(rest) if reads_arguments else ()
            options = [word.partition("=")[0] for word in arguments if _OPTION.match(word)]
            # An option that the script lacks shows that the command runs something else.
            has_positions = any(name[:1] != "-" for name in names)
            starts_well = has_positions or not arguments or bool(_OPTION.match(arguments[0]))
            fits = not names or (starts_well and declared.issuperset(options))
            if fits and (arguments or variables):
                found.setdefault((variables, arguments), Command(arguments, variables, post.number))
    return tuple(found.values())[:_MOST_COMMANDS]


def _candidates(text: str) -> Iterator[tuple[list[str], str]]:
    """The assignments before each command, and what follows the script's name."""
    for line in split_lines(re.sub(r"\\\r?\n", " ", text)):
        spans = _CODE_SPAN.findall(line[:_LONGEST_LINE])
        for part in spans or [line[:_LONGEST_LINE]]:
            if found := _PYTHON.search(part):
                is_prose = not spans and part[: found.start()].rstrip()[-1:].isalpha()
                yield found[1].split(), _options_only(found[2]) if is_prose else found[2]
            elif spans and part.startswith("--"):
                yield [], part


def _options_only(sentence: str) -> str:
    """In a sentence, the command ends after the last option's value."""
    found = re.match(r"(?: +--?[A-Za-z]\S*(?: +(?!--?[A-Za-z])\S+)?)*", sentence)
    return found[0].rstrip(".,:)") if found else ""


def _words(text: str) -> tuple[str, ...]:
    try:
        words = shlex.split(text)
    except ValueError:
        return ()
    end = next((place for place, word in enumerate(words) if _SHELL.match(word)), len(words))
    return tuple(word for word in words[:end] if "\0" not in word)
