"""Parses the files of a release that the recipe selects, each by its language."""

from typing import NamedTuple

from edgetriage.knowledge.releases.build.calls import Call, find_calls, without_comments
from edgetriage.knowledge.releases.build.clone import Clone
from edgetriage.knowledge.releases.build.declarations import (
    enum_values,
    operators_in_code,
    operators_in_yaml,
)
from edgetriage.knowledge.releases.build.python_calls import find_python_calls
from edgetriage.knowledge.releases.build.recipe import Recipe
from edgetriage.knowledge.releases.build.wheel import Wheel
from edgetriage.knowledge.releases.index import is_python


class Contents(NamedTuple):
    calls: list[Call]
    operators: list[str]
    statuses: dict[int, str]


class SourceParser:
    """Parses each version of a file once, however many releases share it."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._by_blob: dict[str, Contents | None] = {}

    def read_revision(
        self, clone: Clone, revision: str, python: bool = True
    ) -> dict[str, Contents | None]:
        """The contents of each file, or None where the clone lacks it."""
        blobs = {
            path: blob
            for path, blob in clone.files(revision).items()
            if self._selects(path) and (python or not is_python(path))
        }
        new = {blob: path for path, blob in blobs.items() if blob not in self._by_blob}
        for blob, text in clone.read(list(new)):
            self._by_blob[blob] = None if text is None else self._parse(new[blob], text)
        return {path: self._by_blob[blob] for path, blob in blobs.items()}

    def read_wheel(self, wheel: Wheel) -> dict[str, Contents | None]:
        paths = filter(self._selects, wheel.paths)
        return {path: self._parse(path, wheel.text(path)) for path in paths}

    def _selects(self, path: str) -> bool:
        recipe = self._recipe
        wanted = path.endswith(".yaml") or recipe.sources.search(path)
        return bool(wanted) and not recipe.skip.search(path)

    def _parse(self, path: str, text: str) -> Contents:
        recipe = self._recipe
        if path.endswith(".yaml"):
            return Contents([], operators_in_yaml(text, recipe.kernels), {})
        if is_python(path):
            return Contents(list(find_python_calls(text, recipe.python_printers)), [], {})
        code = without_comments(text.replace("\r\n", "\n"))
        return Contents(
            list(find_calls(code, recipe.printers)),
            operators_in_code(code, recipe.kernels),
            enum_values(code, recipe.statuses.enum) if path == recipe.statuses.path else {},
        )
