"""Runs a pack's templates and expressions in Jinja's sandbox."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from jinja2 import ChainableUndefined, DictLoader, TemplateError, Undefined
from jinja2.environment import Template, TemplateExpression
from jinja2.sandbox import ImmutableSandboxedEnvironment
from packaging.version import InvalidVersion, Version

from edgetriage.evidence.patterns import matches
from edgetriage.knowledge.cache import CompiledTemplates, digest

# These marks enclose each value that a template prints, so that `comment.quoting` can quote it.
VALUE_START, VALUE_END = "\x02", "\x03"
UNDEFINED = f"{VALUE_START}{VALUE_END}"

# What every template sees besides its own facts.
SCOPE_NAMES = frozenset({"every", "report", "runtime", "kernel", "program", "finding", "line"})

# Every template sees these too, unless its own class has a fact of that name.
UNRESERVED_NAMES = frozenset({"origin", "owner", "kernels_added_later"})
# What a valid template can raise when a fact is absent or has an unexpected form.
TEMPLATE_ERRORS = (TemplateError, ArithmeticError, LookupError, TypeError, ValueError)

_RELEASE = re.compile(r"\d+\.\d+\.\d+", re.ASCII)
_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class SafeMarkdown(str):
    """Markdown that needs no further quoting. String operations on it give a plain `str`."""


def as_version(text: object) -> Version | None:
    try:
        return Version(text) if isinstance(text, str) else None
    except InvalidVersion:
        return None


def is_before(version: object, release: str) -> bool:
    parsed = as_version(version)
    return parsed is not None and parsed < Version(release)


def is_since(version: object, release: str) -> bool:
    return as_version(version) is not None and not is_before(version, release)


def _is_release(version: object) -> bool:
    """Whether a version is a plain published number, which a package manager can be asked for."""
    return isinstance(version, str) and _RELEASE.fullmatch(version) is not None


def _numbers(text: object) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,18}", str(text))]


def _differences(left: list[int], right: list[int]) -> list[int]:
    return [at for at, (a, b) in enumerate(zip(left, right, strict=False)) if a != b]


def _first_difference(left: list[int], right: list[int]) -> int | None:
    return next(iter(_differences(left, right)), None)


def _in_words(number: object) -> object:
    text = str(number)
    return SafeMarkdown(_WORDS[int(text)]) if text in map(str, range(len(_WORDS))) else number


def _mark(value: object) -> str:
    if isinstance(value, SafeMarkdown):
        return str(value)
    if value is None or isinstance(value, Undefined):
        return UNDEFINED
    text = str(value).replace(VALUE_START, "").replace(VALUE_END, "")
    return VALUE_START + " ".join(text.split()) + VALUE_END


def new_environment(**options: Any) -> ImmutableSandboxedEnvironment:
    environment = ImmutableSandboxedEnvironment(
        undefined=ChainableUndefined,
        finalize=_mark,
        bytecode_cache=CompiledTemplates(),
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        **options,
    )
    environment.tests.update(
        before=is_before,
        since=is_since,
        release=_is_release,
        matching=lambda text, pattern: matches(pattern, str(text)),
    )
    environment.filters["in_words"] = _in_words
    environment.globals.update(
        numbers=_numbers, differences=_differences, first_difference=_first_difference
    )
    return environment


class Templates:
    """Renders a pack's templates and expressions, compiling each when it is first needed."""

    def __init__(self, snippets: Mapping[str, str]) -> None:
        self._sources = dict(snippets)
        self._environment = new_environment(loader=DictLoader(self._sources), cache_size=-1)
        self._expression = cache(self._compile_expression)

    def render(self, source: str, scope: Mapping[str, Any]) -> str:
        return self._template(source).render(scope).strip()

    def _template(self, source: str) -> Template:
        # Jinja caches only what it loads by name.
        name = digest(source)
        self._sources[name] = source
        return self._environment.get_template(name)

    def _compile_expression(self, expression: str) -> TemplateExpression:
        """As Jinja's `compile_expression`, which passes the cache by."""
        template = self._template(f"{{% set result = ({expression}) %}}")
        return TemplateExpression(template, undefined_to_none=True)

    def evaluate(self, expression: str, scope: Mapping[str, Any]) -> Any:
        """Return an expression's value, or None if it fails, as when a fact is absent."""
        try:
            return self._expression(expression)(**scope)
        except TEMPLATE_ERRORS:
            return None
