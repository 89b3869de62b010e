"""Finds what names a person: an e-mail address, and the account in a home directory or a prompt."""

import re

from edgetriage.report.masking.rule import Rule
from edgetriage.report.regex import regex

_ADDRESS = r"""(?<![\w.+/@%-])(?!git@)(?P<secret>[\w.+-]{1,64}+(?:@|%40)(?!self\.)
    (?:[A-Za-z][\w-]{0,60}\.|\d+[a-z]{2}[\w-]{0,60}\.|\d{3,}\.){1,5}(?P<ending>[a-z]{2,20}|COM))
    (?![\w(\[@-]|\.\w)"""
# `query@keys.cu` is a matrix product, and `this@Main.assets` a label. So a rare ending, or any in
# an expression, needs a sign that an address is meant.
_SURE_ENDINGS = frozenset(("com", "org", "edu", "gov", "COM"))
_USUAL_ENDING = regex(
    r"(?!so|py|js|ts|kt|cu|mm|sh|md)[a-z]{2}|net|dev|info|biz|mil|app|tech|xyz|cloud|online|site"
    r"|email|systems|ventures|company|group|network|software|engineering|agency|live|name|space"
    r"|solutions|digital|studio|team|pro|top|example|local|internal|corp"
)
_SIGN_OF_AN_ADDRESS = regex(r"(?i)(?:mail|author|-by|contact|account|from|\bto\b|user).{0,40}$|<$")
_IN_AN_EXPRESSION = regex(r"(?:\w = |\breturn |[-+*] |\w\()\(*$")

_NAME = (
    r"""(?P<secret>[\w.@+'-]{1,60}(?:\ [A-Z][\w.'-]{0,30}){0,2}(?=\\?/)|[\w@+-][\w.@+-]{0,60})"""
)
_HOME = rf"/(?:home\w{{0,2}}|[Uu]sers|run/media)\\?/{_NAME}"
_WINDOWS_HOME = r"""(?:\\|(?<=[A-Za-z]:)/)(?i:users|home)(?:\\{1,4}|/)
    (?P<secret>[\w.@+'~ -]{1,60}(?=[\\/])|[\w@+-][\w.@+-]{0,60})"""
# What may stand before a home directory: nothing, or a short way from the root to a disk.
_WAY_TO_A_HOME = regex(
    r"""(?: (?:^|[^\w./\\~)}-]|\\[nt]|(?<![\w-])-[A-Za-z]{1,9}|file:/{0,2}|\.{3})(?!//)
            (?:[/\\]{1,4}(?!(?:src|apps?|lib|ui|api|java|pages|screens|features|components)\b)
               [\w$.-]+){0,3}
          | \.dir(?:/__)* | (?:\.\./){2}\.\. )\\{0,3}$""",
    re.VERBOSE,
)
_NO_PERSON = regex(
    r"(?:Shared|Public|Default|All Users|runner|linuxbrew|\d{1,3}|\.\w*"
    r"|.*\.(?:kt|java|py|[jt]sx?|dart|swift|xml|html|cpp|h|json|md))$"
)
_OTHER_FOLDER = r"(?:/torchinductor_|/pytest-of-|/_bazel_|/xcuserdata/)(?P<secret>[\w@+-][\w.@+-]*)"
_PROMPT = r"""^(?:\([\w.-]{1,40}\)\ )?\[?(?P<secret>[\w.-]{1,40})
    (?=@[\w.-]{1,60}[: ][^\n]{0,200}?[$%\#]\ )"""
_CONTEXT = 200


def _before(found: re.Match[str]) -> str:
    return found.string[max(0, found.start() - _CONTEXT) : found.start()].rpartition("\n")[2]


def _is_an_address(found: re.Match[str]) -> bool:
    before = _before(found)
    if found["ending"] in _SURE_ENDINGS:
        return True
    if _IN_AN_EXPRESSION.search(before):
        return "mail" in before.lower()
    return bool(_USUAL_ENDING.fullmatch(found["ending"]) or _SIGN_OF_AN_ADDRESS.search(before))


def _is_a_home(found: re.Match[str]) -> bool:
    """A folder of a project, or of a web site, may be called `home` or `users` as well."""
    before = _before(found)
    is_route = before.endswith(("GET ", "POST ", "PUT ", "DELETE "))
    return not (is_route or _NO_PERSON.match(found["secret"])) and bool(
        _WAY_TO_A_HOME.search(before)
    )


RULES = (
    Rule(("@", "%40"), _ADDRESS, _is_an_address),
    Rule(("\\users", "\\home", ":/users"), _WINDOWS_HOME, _is_a_home, "user"),
    Rule(("/home", "/users", "/run/media"), _HOME, _is_a_home, "user"),
    Rule(
        ("torchinductor_", "pytest-of-", "_bazel_", "xcuserdata"), _OTHER_FOLDER, replacement="user"
    ),
    Rule(("@",), _PROMPT, replacement="user"),
)
