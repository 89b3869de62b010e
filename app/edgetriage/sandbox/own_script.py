"""Runs a developer's own script, as it is and in its own folder, before any report exists."""

import os
import tokenize
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from packaging.version import Version

from edgetriage.errors import InputError
from edgetriage.evidence.rerun import Rerun
from edgetriage.knowledge.model import Knowledge
from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Thread
from edgetriage.sandbox.isolation.limits import Limits
from edgetriage.sandbox.project import Project
from edgetriage.sandbox.projects import PROJECTS, RUNTIME_KINDS
from edgetriage.sandbox.rerunner import combined, masked, why_unavailable
from edgetriage.sandbox.runtimes.catalogue import installed, named, newest, own_runtime
from edgetriage.sandbox.session import OwnFolder
from edgetriage.sandbox.trials import Trials
from edgetriage.script import Command, Missing, Snippet
from edgetriage.script.imports import full_name, required_imports
from edgetriage.script.syntax import parse_or_raise, syntax_error

# Each is one mount, and bubblewrap takes only so many arguments.
_MOST_ENTRIES = 900


def check_script(
    script: Path,
    arguments: Sequence[str],
    knowledge: Knowledge,
    *,
    on: str | None,
    mounts: Sequence[Path],
    limits: Limits,
    progress: Callable[[str], None],
) -> Rerun:
    """Runs it on the developer's release. If it fails there, the others date the fault."""
    code = _source_of(script)
    snippet = Snippet(code, code, (), Missing(), (), (Command(tuple(arguments)),))
    chosen = named(installed(*RUNTIME_KINDS), on) if on else None
    project = PROJECTS[chosen.kind.name] if chosen else _project_used_by(code)
    runtimes, knowledge = installed(project.runtime), knowledge.only([project.name])
    if reason := why_unavailable(runtimes, project.runtime):
        raise InputError(reason)
    first = chosen or own_runtime(project.runtime) or newest(runtimes)
    runtimes = [first if runtime.name == first.name else runtime for runtime in runtimes]
    empty = diagnose(Thread(), knowledge=knowledge).diagnosis
    classifier = project.classifier(Thread(), empty, knowledge)
    folder = _folder_of(script, mounts)
    trials = Trials(project, runtimes, lambda *_: snippet, classifier, limits, progress, folder)
    trials.run_chosen([first])
    if trials.is_reproduced and not first.build:
        for runtime in (newest(runtimes), *(one for one in runtimes if one.build)):
            trials.on(runtime, "run")
    return masked(replace(combined(trials, [first], Version(first.release)), before_filing=True))


def local_modules(script: Path) -> list[str]:
    """The modules that it imports from its own folder or the working directory."""
    places = (
        (name, folder / f"{name}{suffix}")
        for name in sorted(_imported_by(_source_of(script)))
        for folder in (script.parent, Path.cwd())
        for suffix in ("", ".py")
    )
    return list(dict.fromkeys(name for name, path in places if name and path.exists()))


def _imported_by(code: str) -> set[str]:
    imports = required_imports(parse_or_raise(code))
    return {full_name(node, alias).partition(".")[0] for node in imports for alias in node.names}


def _project_used_by(code: str) -> Project:
    """The first that it imports. A script that only exports with torch is taken for the first."""
    names = _imported_by(code)
    return max(PROJECTS.values(), key=lambda project: project.name in names)


def _source_of(script: Path) -> str:
    try:
        with tokenize.open(script) as file:
            code = file.read()
    except OSError as error:
        raise InputError(f"cannot read {script}: {error.strerror}") from None
    except (SyntaxError, UnicodeDecodeError):
        raise InputError(f"{script} is not Python source: it is not UTF-8 text") from None
    if problem := syntax_error(code):
        raise InputError(f"{script} is not valid Python: {problem}")
    return code


def _folder_of(script: Path, mounts: Sequence[Path]) -> OwnFolder:
    """The working directory if it holds the script, and else the script's own."""
    script, here = script.parent.resolve() / script.name, Path.cwd()
    folder = here if script.is_relative_to(here) and here != here.parent else script.parent
    # Hidden files hold secrets and history, and no model.
    entries = [path for path in folder.iterdir() if path.name[0] != "." and path.exists()]
    entries = [path for path in entries if path.is_file() or path.is_dir()]
    if folder == folder.parent or len(entries) > _MOST_ENTRIES:
        raise InputError(f"{folder} holds too much to mount: give the script a folder of its own")
    for path in mounts:
        if not path.exists():
            raise InputError(f"cannot mount {path}: there is no such file or folder")
    further = (Path(os.path.normpath(path.absolute())) for path in mounts)
    return OwnFolder(folder, script.relative_to(folder), (*entries, *further))
