"""Reads a pack's files, and refuses a broken one with its file, line and cause."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

import yaml
from jinja2 import TemplateSyntaxError, meta, nodes
from pydantic import TypeAdapter, ValidationError

from edgetriage.errors import InputError
from edgetriage.evidence.patterns import BadPattern, capture_names, compiled
from edgetriage.knowledge.model import UNFINISHED, Failure, failure_from
from edgetriage.knowledge.pack_settings import PackSettings, Pattern, settings_from
from edgetriage.knowledge.templating import (
    SCOPE_NAMES,
    UNRESERVED_NAMES,
    as_version,
    new_environment,
)

_Key = str | int
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
CLASS_ID = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
_SHORT_BASES = {"certain": {"certain": "true"}, "likely": {}}
_CAUSES = {
    "unexpected_keyword_argument": "is not a known key",
    "string_type": "should be text: put it in quotes",
    "missing": "is missing",
    "dataclass_type": "should be a mapping of keys to values",
}


class _YamlFile:
    def __init__(self, path: Path, content: bytes) -> None:
        self.path = path
        if b"\0" not in content:  # It is UTF-8, and not UTF-16.
            # Text that was copied from a web page has these, and no normalised log does.
            content = content.replace("\N{NO-BREAK SPACE}".encode(), b" ")
        try:
            self.root = yaml.compose(content, _LOADER)
            self.data = yaml.load(content, _LOADER)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            has_a_tab = re.match(rb" *\t", b"".join(content.splitlines()[line - 1 : line]))
            problem = "indent with spaces, not tabs" if has_a_tab else error.problem
            raise InputError(f"{path}:{line}: bad YAML: {problem}") from error
        except yaml.YAMLError as error:
            raise InputError(f"{path}:1: bad YAML: save the file as UTF-8 text") from error
        if not isinstance(self.data, dict):
            self.refuse((), "the file should be a mapping of keys to values")
        self._refuse_repeated_keys(self.root)

    def _refuse_repeated_keys(self, node: yaml.Node | None) -> None:
        if isinstance(node, yaml.SequenceNode):
            for item in node.value:
                self._refuse_repeated_keys(item)
        elif isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if key.value in seen:
                    raise InputError(
                        f"{self.path}:{key.start_mark.line + 1}: `{key.value}` is given twice"
                    )
                seen.add(key.value)
                self._refuse_repeated_keys(value)

    def refuse(self, keys: Sequence[_Key], cause: str, line_in_value: int = 0) -> NoReturn:
        node, line = self.root, 0
        for key in keys:
            if isinstance(node, yaml.SequenceNode) and isinstance(key, int):
                node = node.value[key]
                line = node.start_mark.line
            elif isinstance(node, yaml.MappingNode):
                for name, value in node.value:
                    if name.value == str(key).rstrip("_"):
                        node, line = value, name.start_mark.line
        in_block = isinstance(node, yaml.ScalarNode) and node.style in ("|", ">")
        raise InputError(f"{self.path}:{line + 1 + (line_in_value if in_block else 0)}: {cause}")

    def check_shape(self, kind: type) -> None:
        try:
            _adapter(kind).validate_json(json.dumps(self.data, default=lambda _: None))
        except TypeError:
            self.refuse((), "every key should be a word")
        except ValidationError as error:
            # A misspelt key also makes the right one go missing; the misspelling is the cause.
            fault = min(error.errors(), key=lambda found: found["type"] == "missing")
            name = next(str(key) for key in reversed(fault["loc"]) if isinstance(key, str))
            cause = _CAUSES.get(fault["type"]) or fault["msg"].removeprefix("Input ")
            self.refuse(fault["loc"], f"`{name.rstrip('_')}` {cause}")

    def check_patterns(self, keys: Sequence[_Key], patterns: Sequence[str]) -> None:
        for number, pattern in enumerate(patterns):
            try:
                if compiled(pattern).search(b""):
                    self.refuse((*keys, number), "bad pattern: it matches anything")
            except BadPattern as error:
                self.refuse((*keys, number), f"bad pattern: {error}")
            if taken := SCOPE_NAMES.intersection(capture_names(pattern)):
                self.refuse((*keys, number), f"the capture `{min(taken)}` has a reserved name")

    def check_entries(self, key: str, entries: Sequence[Pattern]) -> None:
        for number, entry in enumerate(entries):
            if (entry.match is None and entry.symptom is None) == (entry.status is None):
                self.refuse((key, number), "a pattern needs either `match` or `status`")
            self.check_patterns(
                (key, number, "match"), [] if entry.match is None else [entry.match]
            )
            self.check_patterns((key, number, "with"), entry.with_)
            self.check_patterns((key, number, "unless"), entry.unless)


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _in_long_form(entries: Any, key: str) -> Any:
    """Turn each entry that is a bare string into a mapping with that string under `key`."""
    if not isinstance(entries, list):
        return entries
    entries = [{key: entry} if isinstance(entry, str) else entry for entry in entries]
    for entry in entries:
        if isinstance(entry, dict) and "with" in entry:
            entry["with_"] = entry.pop("with")
        if isinstance(entry, dict) and isinstance(entry.get("facts"), dict):
            entry["facts"] = {name: str(value) for name, value in entry["facts"].items()}
    return entries


def read_settings(path: Path, content: bytes) -> dict[str, Any]:
    file = _YamlFile(path, content)
    data: dict[str, Any] = file.data
    if "status_patterns" in data:
        data["status_patterns"] = _in_long_form(data["status_patterns"], "match")
    if isinstance(data.get("environment"), dict):
        data["environment"] = {k: _in_long_form(v, "match") for k, v in data["environment"].items()}
    file.check_shape(PackSettings)
    settings = settings_from(data)
    for keys, patterns in settings.pattern_lists():
        file.check_patterns(keys, patterns)
    file.check_entries("status_patterns", settings.status_patterns)
    return data


def read_failure(
    path: Path, content: bytes, snippets: Collection[str], *, may_be_draft: bool = False
) -> dict[str, Any]:
    file = _YamlFile(path, content)
    data: dict[str, Any] = file.data
    if "patterns" in data:
        data["patterns"] = _in_long_form(data["patterns"], "match")
    if isinstance(data.get("examples"), dict):
        data["examples"] = {k: _in_long_form(v, "text") for k, v in data["examples"].items()}
    if isinstance(basis := data.get("basis"), str):
        if basis not in _SHORT_BASES:
            file.refuse(("basis",), "`basis` should be `certain`, `likely` or a mapping")
        data["basis"] = _SHORT_BASES[basis]
    file.check_shape(Failure)
    failure = failure_from(data)
    if not CLASS_ID.fullmatch(failure.id):
        file.refuse(("id",), "the id should be lower-case words joined by hyphens")
    if not failure.patterns:
        file.refuse(("patterns",), "`patterns` is empty")
    if failure.fixed_in is not None and as_version(failure.fixed_in) is None:
        file.refuse(("fixed_in",), "`fixed_in` should be a release number")
    file.check_entries("patterns", failure.patterns)
    file.check_patterns(("details",), failure.details)
    file.check_patterns(("unless",), failure.unless)
    _check_advice(file, failure, snippets)
    if not may_be_draft:
        _refuse_unfinished(file, failure)
    return data


def _refuse_unfinished(file: _YamlFile, failure: Failure) -> None:
    """Keep a draft's blanks out of comments. Examples are left alone: no reporter sees them."""
    texts: list[tuple[tuple[_Key, ...], str]] = [
        (("title",), failure.title),
        *((("patterns", n), pattern.match or "") for n, pattern in enumerate(failure.patterns)),
        *templates_of(failure),
        *((("sources", n), source) for n, source in enumerate(failure.sources)),
    ]
    for keys, text in texts:
        if re.search(rf"(?m)^{UNFINISHED}(?: |$)", text):
            file.refuse(keys, f"a {UNFINISHED} is left: finish the file, or take it from the pack")


def _check_advice(file: _YamlFile, failure: Failure, snippets: Collection[str]) -> None:
    if ("fix" in file.data) == bool(failure.steps):
        file.refuse(("fix",), "a failure needs either `steps` or `fix`")
    for number, step in enumerate(failure.steps):
        file.check_patterns(("steps", number, "tried"), step.tried)
    for name, patterns in failure.clues.items():
        file.check_patterns(("clues", name), patterns)
    for key in ("let", "clues"):
        for name in SCOPE_NAMES.intersection(getattr(failure, key)):
            file.refuse((key, name), f"`{name}` is a reserved name")
    for keys, source in templates_of(failure):
        if fault := _template_fault(source, failure.fact_names(), snippets):
            file.refuse(keys, fault[1], line_in_value=fault[0])


def check_snippet(path: Path, source: str, snippets: Collection[str]) -> None:
    if fault := _template_fault(source, None, snippets):
        raise InputError(f"{path}:{fault[0]}: {fault[1]}")
    if path.name.startswith("question-") and not source.startswith("{# "):
        raise InputError(f"{path}:1: a fixed question starts with {{# when it fits #}}")


def line_of_id(path: Path) -> int:
    lines = path.read_text(errors="replace").splitlines()
    return next((n for n, line in enumerate(lines, start=1) if line.startswith("id:")), 1)


def templates_of(failure: Failure) -> Iterator[tuple[tuple[_Key, ...], str]]:
    """Yield each template, and each expression as one, with the keys that lead to it."""
    for key in ("cause", "fix", "more", "ask"):
        yield (key,), getattr(failure, key)
    yield from ((("steps", n, "do"), step.do) for n, step in enumerate(failure.steps))
    yield from ((("placeholders", name), text) for name, text in failure.placeholders.items())
    expressions: Mapping[tuple[_Key, ...], str | None] = {
        **{("derive", name): expression for name, expression in failure.derive.items()},
        **{("let", name): value for name, value in failure.let.items() if isinstance(value, str)},
        **{("steps", n, "when"): step.when for n, step in enumerate(failure.steps)},
        **{("basis", name): expression for name, expression in vars(failure.basis).items()},
        ("project_fault",): failure.project_fault,
        **{("patterns", n, "when"): pattern.when for n, pattern in enumerate(failure.patterns)},
    }
    yield from ((keys, "{{ " + text + " }}") for keys, text in expressions.items() if text)


def _template_fault(
    source: str, facts: set[str] | None, snippets: Collection[str]
) -> tuple[int, str] | None:
    """Return the line and cause of a template's first fault. `facts=None` allows any name."""
    environment = new_environment()
    try:
        tree = environment.parse(source)
        unknown = meta.find_undeclared_variables(tree) - SCOPE_NAMES - UNRESERVED_NAMES
    except TemplateSyntaxError as error:
        return error.lineno, f"bad template: {error.message}"
    for kind, known in ((nodes.Filter, environment.filters), (nodes.Test, environment.tests)):
        for use in tree.find_all(kind):
            if isinstance(use, nodes.Filter | nodes.Test) and use.name not in known:
                return use.lineno, f"bad template: no filter or test is called `{use.name}`"
    for include in tree.find_all(nodes.Include):
        if isinstance(include.template, nodes.Const) and include.template.value not in snippets:
            return include.lineno, f"the pack has no snippet `{include.template.value}`"
    if facts is None:
        return None
    assigned = {name.name for name in tree.find_all(nodes.Name) if name.ctx != "load"}
    used = [(n.lineno, n.name) for n in tree.find_all(nodes.Name) if n.name in unknown - assigned]
    used += [
        (access.lineno, access.attr)
        for access in tree.find_all(nodes.Getattr)
        if isinstance(access.node, nodes.Name) and access.node.name == "every"
    ]
    return next(
        (
            (line, f"the template uses `{name}`, which no pattern captures")
            for line, name in used
            if name not in facts
        ),
        None,
    )
