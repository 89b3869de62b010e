"""One way to find text that must be masked."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

MASK = "[masked]"

# A command's argument or a setting's value: a string in quotes, or else one word.
# Either may hold a quotation mark or a space that does not end it.
VALUE = r"""(?:(?:[rbf@L$]|\\{1,3})?(?P<quote>["'`])(?:\\{1,3}"|(?P=quote){2}(?=\w))?)?
    (?P<secret>(?(quote)(?:(?!\\{0,3}(?P=quote))[^\n]|(?:\\|(?P=quote))(?P=quote)(?=\w)){1,4000}+
                      |(?:\\\ (?=\w)|[^\s"'`]|(?<=\w)["'`](?=[A-Za-z\d])){1,4000}+))"""


@dataclass(frozen=True, eq=False)
class Rule:
    """How one form of secret is found and replaced."""

    hints: tuple[str, ...]
    """A text that holds none of these, in small letters, is not searched: most lines hold none."""
    pattern: str
    """A verbose regular expression. Its group `secret` is replaced."""
    confirm: Callable[[re.Match[str]], bool | int] = lambda _: True
    """Tells whether a match is a secret, or returns how many of its first characters are."""
    replacement: str = MASK

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, re.VERBOSE | re.MULTILINE)

    def apply(self, text: str) -> str:
        parts, copied, position = [], 0, 0
        while found := self._compiled.search(text, position):
            start, end = found.span("secret")
            if length := self.confirm(found):
                end = end if length is True else start + length
                parts += [text[copied:start], self.replacement, "\n" * text.count("\n", start, end)]
                copied = position = end
            else:
                # What was taken for a value may itself hold a name and its secret.
                position = start if start > found.start() else end
        return "".join([*parts, text[copied:]])
