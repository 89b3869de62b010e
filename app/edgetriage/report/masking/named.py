"""Finds secrets by the name that they are given: in settings, options, URLs, code and sentences.

A name such as `password` marks any literal value. Logs of models and compilers are full of harmless
tokens, keys and passes, so after those names the value must also look generated. Code that only
refers to a secret stays, or a pasted script would no longer run.
"""

import re
from typing import Literal

from edgetriage.report.masking.rule import VALUE, Rule
from edgetriage.report.masking.values import (
    has_generated_run,
    is_made_of_words,
    is_path,
    is_placeholder,
    looks_generated,
    looks_like_a_password,
    words_in,
)
from edgetriage.report.regex import regex

_PASSWORD_ELSEWHERE = ("密码", "密碼", "密钥", "パスワード", "비밀번호", "пароль")
_HINTS = (
    *("pass", "pw", "psk", "secret", "token", "key", "auth", "cred", "sig", "session", "jwt"),
    *("_pat", "_pin", "cookie", *_PASSWORD_ELSEWHERE),
)
# A value that stands below its name has its line to itself.
_BELOW = r"""(?: (?: ["'*]{0,2}(?:\ is)?\ ?[:=]\*{0,2}(?:\ ?(?:[(\\]|[|>][+-]?))? | > )
                 [ \t]*\r?\n (?:\r?\n)? (?:```\w*\r?\n)? [ \t]{0,40}
               | ["']?\r?\n[ ]{0,40}(?P<item>-\ ) )  # a list of arguments
    (?=(?:"[^"\n]{1,4000}"|'[^'\n]{1,4000}'|\S{1,4000}+)[,;)]{0,2}[ \t\r]*$)"""
_NAMED = rf"""(?:(?<![A-Za-z\d_.-])(?=[\w.-]{{0,80}}?(?i:{"|".join(_HINTS)}))
       (?P<name>[A-Za-z\d_.-]{{2,100}}+) | (?i:{"|".join(_PASSWORD_ELSEWHERE)}))
    (?: (?P<below>{_BELOW})
      | [\\"'`\]*]{{0,4}}(?:\[\d*\])?
        (?: (?:\ ?:\ ?[A-Za-z&][\w\[\]]{{1,20}}\??(?=\ ?=\ ?["']))?   # a declared type
            [ \t]{{0,30}}(?P<equals>[:?]?=(?![=>])|%3D)[ \t]{{0,8}}
          | [ \t]{{0,30}}(?P<colon>:(?!:)|=>|\uff1a)[ \t]{{0,30}} )
      | (?P<markup> ["']?> | </key>\s{{0,40}}<string>
          | ["']?[\s,]{{1,40}}["']?(?:\w+:|Parameter)?[Vv]alue["']?(?:=|:\ ?) )
      | (?P<call>\(\s{{0,40}}(?=["']))
      | (?P<pair>["'](?:\)\ (?:\?:|or|\?\?)|,)\s{{0,40}}(?=["']))
      | (?P<space>(?:\ (?:is|was|to):?)?[ \t]{{1,30}}(?:\|\ +|\\\n\s{{0,30}})?) ){VALUE}"""

# Each is matched against the end of a name's words, joined without spaces.
_PASSWORD = regex(
    r"""(?:pass(?:w(?:or)?d|phrase|code|wort)|pwd|psk|secret
      | (?:store|key|ks|db|sql|pg|smtp|mail|proxy|user|admin|root|wifi|ssh|sudo|ftp|cert|p12|auth
          |signing|login|repo|registry|docker|nexus|maven|redis|vnc)(?:pass|pw|pin)
      | (?:api|access|secret|private|account|app|auth|client|license|master|signing|encryption
          |subscription|deploy|stream)key
      | (?:api|auth|access|refresh|session|security|secret|private|bearer|personal|bot|deploy
          |hf|hub|github|gitlab|gh|npm|pypi|ci|job|upload)token)\d*$""",
    re.VERBOSE,
)
_MAY_BE_SECRET = regex(
    r"(?:token|key|pass|auth|authorization|cred(?:ential)?s?|sig|signature|session(?:id)?|sessid"
    r"|cookie|jwt|pat|pw)\d*$"
)
_HARMLESS = regex(
    r"nopasswd$|(?:term|xdg)session|(?:cache|kernel|public|pub|hash|graph|op|sort|primary|host|gpg|recv|commit|type|unexpected"
    r"|missing)(?:key|signature)$|(?:id|file|path|dir|name|url|hash|sha\d*|type|digest)$(?<!sessionid)"
    r"(?<!sessid)"
)
_OF_A_MODEL = regex(
    r"(?:[be]os|eo[td]|pad|unk|sep|cls|mask|start|stop|end|image|special|prefill)token$"
)
_READS = frozenset(("get", "read", "load", "fetch", "find", "has", "ask", "prompt", "require"))

_CONSTANT = regex(
    r"""(?i:none|null|nil|undefined|true|false|yes|no|on|off|str(?:ing)?|bytes|any|\(null\)
      |required|optional|expired|missing|invalid|incorrect|wrong|empty|unset|unknown|denied|failed
      |disabled|enabled|ok|\d{1,3})\W*$""",
    re.VERBOSE,
)
_EXPRESSION = regex(r"[*&]?(?P<name>[A-Za-z_][\w.:?>-]*?)(?:\(|\[|<(?!/)|(?P<end>!{0,2}[,;:)}]*$))")
_VARIABLE_OF_A_SECRET = regex(
    r"^\w+(?:_(?:pass|password|pwd|key|token|secret)|Pass|Password|Pwd|Key|Token|Secret)$"
)
_SOURCE_OF_A_SECRET = regex(
    r"(?i)pass|pw|token|key|secret|env|arg|conf|cfg|settings|self\.|[(\[](?:$|\D)"
)
_NAME_IN_CODE = regex(r"[a-z\d_]+_[a-z\d_]+|\w+(?:\.\w+)+")
_SHA_256 = regex(r"[\da-f]{64}")
_GENERATED = regex(r"[\w+/=.~%:|*-]{16,}")
# A value without quotes ends at a tag or at punctuation, and in a list at the next parameter.
_ENDINGS = r"</|\\[nr\"]|[,;.:)}\]\\]*$"
_END, _END_IN_A_LIST = regex(_ENDINGS), regex(rf"[&;,](?=[\w.-]{{1,40}}[=:])|{_ENDINGS}")
_SETTING = regex(r"(?m)(?:^[\w.-]+=|[\w.-]+:(?: [|>][+-]?)?(?:\r?\n)? +)\S*[^\s,;]\r?$")
_NEXT_ENTRY = regex(r"[\w.-]+(?:=(?!=)|:$|@[\w.-]+:)|<")
_NEXT_WORD = regex(r" [A-Za-z'\"`]+(?![\w=:])")
_WORD_BEFORE = regex(r"([A-Za-z]+) $")
_JUDGED_CHARACTERS = 100

_Marks = Literal["any value", "a generated value"]


def _secret_length(found: re.Match[str]) -> int:
    if (marks := _what_name_marks(found)) is None or not _is_secret(found, marks):
        return 0
    return len(_value(found, found["secret"]))


def _value(found: re.Match[str], text: str) -> str:
    if found["quote"]:
        return text
    is_alone = _is_in_the_environment(found) or (found["colon"] and _is_a_setting(found))
    end = (_END if is_alone else _END_IN_A_LIST).search(text)
    return text[: end.start()] if end else text


def _is_secret(found: re.Match[str], marks: _Marks) -> bool:
    start = found["secret"][:_JUDGED_CHARACTERS]
    value = _value(found, start)
    if is_placeholder(start) or _CONSTANT.match(value):
        return False
    if found["item"] and not (found["name"] or "").startswith("-"):
        return False
    may_be_a_path = "/" in value or "\\" in value or not _is_in_the_environment(found)
    if may_be_a_path and is_path(value):
        return False
    if found["name"] in ("key", "Key") and _SHA_256.fullmatch(value) and not found["equals"]:
        return False  # A program's weights are kept under their digests.
    is_generated = has_generated_run if _NAME_IN_CODE.fullmatch(value) else looks_generated
    if _GENERATED.fullmatch(value) and is_generated(value):
        return True
    if found["below"] and not found["quote"]:
        return marks == "any value" and _is_a_value_below(found, value)
    return marks == "any value" and _is_literal(found, value)


def _what_name_marks(found: re.Match[str]) -> _Marks | None:
    if (name := found["name"]) is None:
        return "any value"
    words = words_in(name)
    # "API key" and "cache key" are names too.
    before = _WORD_BEFORE.search(found.string[max(0, found.start() - 20) : found.start()])
    joined = "".join([before[1].lower(), *words] if before and len(words) == 1 else words)
    if not words or _HARMLESS.search(joined):
        return None
    is_option = name.startswith("-") or found.string.endswith(" /", 0, found.start())
    is_variable = name.isupper() and "_" in name
    if _PASSWORD.search(joined) or (
        (is_variable and words[-1] in ("token", "pass", "pw", "pat"))
        or (is_option and words in (["token"], ["pass"], ["pw"]))
        or (name[:2] in ("X-", "x-") and words[-1] in ("token", "auth"))
    ):
        is_read = found["call"] and not _READS.isdisjoint(words)
        is_doubtful = is_read or _OF_A_MODEL.search(joined) or name == "--pass"
        return "a generated value" if is_doubtful else "any value"
    may_be_secret = any(
        _PASSWORD.search(start := "".join(words[:count])) or _MAY_BE_SECRET.search(start)
        for count in range(max(1, len(words) - 2), len(words) + 1)
    )
    return "a generated value" if may_be_secret else None


def _is_a_value_below(found: re.Match[str], value: str) -> bool:
    """After an empty setting or a prompt come other things too, such as the next setting."""
    is_empty = found["below"].rstrip().endswith("=")
    if is_empty or _NEXT_ENTRY.match(found["secret"]) or _is_code(found):
        return False
    return bool(found["item"]) or _is_a_setting(found) or looks_like_a_password(value)


def _is_literal(found: re.Match[str], value: str) -> bool:
    """Whether what follows a password's name is its value, and not code or the next word."""
    name = found["name"] or ""
    is_plain = re.fullmatch(r"[^\W\d]+(?:[-.' /][^\W\d]+)*\W?", value) and is_made_of_words(value)
    if not value or (value.isdecimal() and "token" in name.lower()):
        return False
    if name.startswith("-") and (found["space"] or found["pair"] or found["equals"]):
        is_sentence = is_plain and _NEXT_WORD.match(found.string, found.end()) and len(value) < 7
        return not (value.startswith("-") or (is_sentence and not found["quote"]))
    if found["pair"]:
        return not is_plain
    if found["quote"]:
        # In `input("Password: ")`, the quotation mark ends a string.
        line = found.string[max(0, found.start() - 200) : found.start("quote")].rpartition("\n")[2]
        is_talk = found["space"] and found["quote"] == "`" and is_plain
        return not is_talk and (line.count(found["quote"]) % 2 == 0 or value[:2].isalnum())
    if _is_code(found):
        return False
    if found["space"]:
        return not is_plain and len(value) >= 6 and re.search(r"[A-Za-z]", value) is not None
    return not (is_plain and found["colon"] and _NEXT_WORD.match(found.string, found.end()))


def _is_code(found: re.Match[str]) -> bool:
    """Whether a value without quotes is a call, an attribute or the name of a variable."""
    code = None if found["quote"] else _EXPRESSION.match(found["secret"][:_JUDGED_CHARACTERS])
    if code is None or not (len(code["name"]) < 4 or is_made_of_words(code["name"])):
        return False
    is_set = _is_in_the_environment(found) or _is_a_setting(found)
    if is_set and not _SOURCE_OF_A_SECRET.search(found["secret"]):
        return False
    if code["end"] is None:
        return True
    if re.search(r"\d$", code["name"]):
        return False
    is_statement = code["end"].endswith(";") and found.string[found.start("secret") - 1] == " "
    is_passed = is_statement or code["end"].strip("!;:") != ""
    is_variable = code["name"] == found["name"] or _VARIABLE_OF_A_SECRET.search(code["name"])
    return is_passed or bool(re.search(r"^_|\.|->", code["name"])) or bool(is_variable)


def _is_in_the_environment(found: re.Match[str]) -> bool:
    """Whether it is written `NAME=value`, as in a shell, and is no argument of a call."""
    name, before = found["name"] or "", found.string[max(0, found.start() - 2) : found.start()]
    is_tight = found.string[found.start() : found.start("secret")] == f"{name}="
    is_argument = before.rstrip().endswith(("(", ",")) or found["secret"].endswith(",")
    return name.isupper() and is_tight and not is_argument


def _is_a_setting(found: re.Match[str]) -> bool:
    """Whether the name and its value are a whole entry of a properties or YAML file."""
    before = found.string[max(0, found.start() - _JUDGED_CHARACTERS) : found.start()]
    starts_its_line = not before.rpartition("\n")[2].strip(" -")
    return starts_its_line and _SETTING.match(found.string, found.start()) is not None


RULES = (Rule(_HINTS, _NAMED, _secret_length),)
