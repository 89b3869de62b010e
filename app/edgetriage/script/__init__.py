"""Finds the reporter's script in a thread and repairs it. It parses code, and runs none."""

from collections.abc import Collection, Iterator, Sequence

from edgetriage.limits import SNIPPET_BYTES
from edgetriage.report.thread import Thread
from edgetriage.script import torch_names
from edgetriage.script.api import Api
from edgetriage.script.assembly import assemble
from edgetriage.script.blocks import Block, Unit, find_blocks
from edgetriage.script.commands import find_commands
from edgetriage.script.editor import Script
from edgetriage.script.files import define_output_paths, redirect_saves
from edgetriage.script.imports import (
    add_usual_imports,
    repair_imports,
    undefined_names,
)
from edgetriage.script.lines import split_lines
from edgetriage.script.missing import (
    call_entry_point,
    find_missing,
    instantiate_lone_model,
    wrap_test_methods,
)
from edgetriage.script.moves import Release, parse_release
from edgetriage.script.syntax import syntax_error
from edgetriage.script.updates import update_apis
from edgetriage.script.values import Command, Missing, Snippet, SnippetTooLarge

__all__ = [
    "Api",
    "Command",
    "Missing",
    "Snippet",
    "SnippetTooLarge",
    "find_snippet",
]


def find_snippet(
    thread: Thread,
    api: Api,
    release: str | None = None,
    *,
    installed: Collection[str] | None = None,
    keep_apis: bool = False,
) -> Snippet | None:
    """The reporter's newest script, repaired for a release of the project (by default the newest).

    `installed` names the top-level modules that the runtime has besides the standard library.
    `keep_apis` leaves moved and removed names as written, for a report that is about them.
    None means that the reporter wrote no Python that defines, exports or lowers a model.
    """
    target = parse_release(release)
    installed = api.modules | torch_names.MODULES if installed is None else installed
    units = assemble(list(_blocks(thread, api)), api.usual_names)
    if not units:
        return None
    as_written = sorted(units, key=lambda unit: unit.place)
    original = "\n".join(unit.original for unit in as_written).strip("\n")
    if len(original.encode(errors="replace")) > SNIPPET_BYTES:
        raise SnippetTooLarge
    code = "\n".join(unit.code for unit in units if unit.code).strip("\n") + "\n"
    repairs = [*_joining_repairs(units), *(repair for unit in units for repair in unit.repairs)]
    commands: tuple[Command, ...] = ()
    if error := syntax_error(code):
        missing = Missing(syntax=error)
    else:
        script = _repaired(code, api, target, installed, keep_apis)
        commands = find_commands(thread, script.tree, script.code)
        code, missing = (
            script.code,
            find_missing(script, api, installed, has_command=bool(commands)),
        )
        repairs += script.repairs
    posts = tuple(sorted({unit.post for unit in units} | {command.post for command in commands}))
    return Snippet(original, code, tuple(dict.fromkeys(repairs)), missing, posts, commands)


def _blocks(thread: Thread, api: Api) -> Iterator[Block]:
    posts = {post.number: post for post in thread.reporter_posts()}
    patterns = (api.export, api.lowering, api.model)
    if not any(pattern.search(post.text) for post in posts.values() for pattern in patterns):
        return
    earlier_lines: set[str] = set()
    for number, text in enumerate([thread.body, *(comment.body for comment in thread.comments)]):
        if number in posts:
            yield from find_blocks(posts[number], api, earlier_lines)
        earlier_lines.update(line.strip() for line in split_lines(text))


def _joining_repairs(units: Sequence[Unit]) -> list[str]:
    blocks = {unit.place[:2] for unit in units}
    posts = {unit.post for unit in units}
    if len(posts) > 1:
        return [f"Put the script together from {len(posts)} posts, newer code replacing older."]
    return [f"Joined {len(blocks)} pieces of code."] if len(blocks) > 1 else []


def _repaired(
    code: str, api: Api, release: Release, installed: Collection[str], keep_apis: bool
) -> Script:
    script = Script(code)
    if not keep_apis:
        update_apis(script, api, release)
    wrap_test_methods(script)
    redirect_saves(script)
    define_output_paths(script, {name for name, _ in undefined_names(script)})
    call_entry_point(script, api)
    repair_imports(script, api, None if keep_apis else release, installed)
    add_usual_imports(script, api, release)
    instantiate_lone_model(script)
    return script
