"""What must be known of a project to find its scripts in a thread, and to repair them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from edgetriage.script import torch_names
from edgetriage.script.editor import Script
from edgetriage.script.moves import Move, Release


@dataclass(frozen=True, eq=False)
class Api:
    """The names by which scripts use one project. PyTorch's are known besides."""

    export: re.Pattern[str]
    """The calls that hand a model to the project, without which there is nothing to run."""
    lowering: re.Pattern[str]
    """The calls that take it further."""
    model: re.Pattern[str]
    """The code that defines a model."""
    export_in_words: str
    modules: frozenset[str]
    """The top-level modules that its runtimes usually have."""
    changing: tuple[str, ...]
    """How the names start that differ between its releases."""
    module_imports: Mapping[str, str]
    """The import of each module that reporters use without importing it."""
    member_modules: Mapping[str, str]
    """The module of each such class or function, in the newest release."""
    moves: tuple[Move, ...]
    """The first match wins, so a module stands before its package."""
    update: Callable[[Script, Release], None]
    """Rewrites whatever else the release does not have."""

    @property
    def usual_names(self) -> set[str]:
        pytorchs = {*torch_names.MODULE_IMPORTS, *torch_names.MEMBER_MODULES}
        return {*pytorchs, *self.module_imports, *self.member_modules}

    def import_of(self, module: str) -> str | None:
        return self.module_imports.get(module) or torch_names.MODULE_IMPORTS.get(module)

    def home_of(self, name: str) -> str | None:
        """The module that a bare name is usually imported from."""
        return self.member_modules.get(name) or torch_names.home_of(name)

    def name_on(self, release: Release, name: str) -> str:
        """The full dotted name that a module, class or function has on this release."""
        renamed = (move.applied_to(name, release) for move in self.moves)
        return next(filter(None, renamed), name)
