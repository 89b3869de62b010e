"""Regular expressions that are compiled when first used, since a run needs few of them."""

import re
from functools import cache
from typing import Any, AnyStr, cast

import re2


class _LazyPattern:
    def __init__(self, pattern: Any, flags: int) -> None:
        self._arguments = pattern, flags

    def __getattr__(self, name: str) -> Any:
        # Once it is set, the attribute is found without this method.
        setattr(self, name, value := getattr(re.compile(*self._arguments), name))
        return value


def regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """As `re.compile`. The result has a pattern's methods, but is no argument for `re.search`."""
    return cast("re.Pattern[AnyStr]", _LazyPattern(pattern, flags))


def occurs(pattern: bytes, data: bytes) -> bool:
    """Search with RE2, which leaps to a pattern's first byte where `re` walks to it."""
    return _for_re2(pattern).search(data) is not None


@cache
def _for_re2(pattern: bytes) -> Any:
    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1
    return re2.compile(pattern, options)
