"""Masks secrets and home-directory names before anything is stored or quoted."""

import re
from itertools import zip_longest

from edgetriage.report.normalising import normalise_post

MASK = "[masked]"

_TOKEN = re.compile(
    r"""(?<![A-Za-z0-9])(?:
        gh[pousr]_[\w.-]{16,} | github_pat_\w{16,} | glpat-[\w-]{16,} | hf_[A-Za-z0-9]{20,}
      | (?:AKIA|ASIA)[A-Z0-9]{16} | AIza[\w-]{30,} | xox[abeprs]-[\w-]{10,}
      | (?<!-)sk-[\w-]{20,}
      | pypi-[\w-]{40,} | npm_[A-Za-z0-9]{30,} | eyJ[\w-]{8,2000}+\.[\w-]{8,}+\.[\w-]*
    )""",
    re.VERBOSE | re.ASCII,
)
_PRIVATE_KEY = re.compile(
    r"""-----BEGIN[ A-Z]{0,20}PRIVATE[ ]KEY(?:[ ]BLOCK)?-----
        (?: (?:[\s>]|\\[nr])*+
            (?: [\w+/=]{16,}+ | [\w+/=]++(?=(?:[\s>]|\\[nr])*+-----END) | (?:Proc|DEK)-.* ) )*+
      # A key's line in an excerpt that lacks its first.
      | ^(?=.{0,63}[g-z])(?=.{0,63}[G-Z])(?=.{0,63}\d)[A-Za-z0-9+/]{64}(?:[A-Za-z0-9+/]{6})?\r?$""",
    re.VERBOSE | re.MULTILINE,
)
# A password may itself hold an @, so it ends at the last one before the host.
_URL_PASSWORD = re.compile(r"(?<=://)(?:[^\s/@:]{0,200}:[^\s/]{1,500}|\w{20,500})(?=@)")
_SECRET_OPTION = re.compile(
    r"""( (?<![\w-])--(?:[\w-]{0,20}[-_])?(?:password|passwd|token|secret|api[-_]?key)[ =]["']?
        | \bcurl\b[^\n]{0,500}?[ ](?:-u|--user)[ =]?["']? )
        (?![-$<{]|\[masked])[^\s"'`]+""",
    re.VERBOSE | re.IGNORECASE,
)
# The last label is limited, so that a matrix product such as `x@self.weight` stays.
_EMAIL = re.compile(
    r"""(?<![\w.+/@-])(?!git@)[\w.+-]{1,64}@(?!self\.)(?:[A-Za-z][\w-]{1,60}\.|\d{3}\.){1,4}
        (?:com|org|net|edu|gov|dev|info|(?!so|py|js|pt)[a-z]{2})(?![\w(:/@-]|\.\w)""",
    re.VERBOSE,
)
_AUTHORIZATION = re.compile(
    r"""(authorization["']?:[ \t]*["']?(?:basic|token|bearer)[ \t]+|bearer[ \t]+(?=[\w.-]{16}))
        [\w.~+/=-]{8,}""",
    re.VERBOSE | re.IGNORECASE,
)
_NAMED_SECRET = re.compile(
    r"""((?: secret(?:[_-]?key)? | password | passwd | (?:api|access|private)[_-]?key | credential
           | (?:api|auth|access)[_-]?token | [?&][\w-]{0,20}(?:signature|sig|token|jwt)(?==)
           # Language-model logs are full of harmless tokens, so these must look random.
           | (?:token|signature|[?&]sig|[?&]key)(?=["']?\]?[ \t]{0,4}[=: ][ \t]{0,4}["']?
               (?=[\w.+/%-]{0,40}\d)[\w.+/%-]{16})
         )(?:["']?\]?[ \t]{0,4}[=:][ \t]{0,4}|[ ](?=["']|[\w.+/%-]{16})))
        (?!["']?\[masked])
        (?: (")[^"\n]{1,200}" | (')[^'\n]{1,200}'
          # Code that only names a secret stays, or a pasted script would no longer run.
          | (?! (?-i:True|False|None|null|true|false)\b | \$ | [A-Za-z_][\w.]{0,60}[(\[]
              | (?:args|self|config|cfg|settings|os)\.
              | (?-i:[A-Z]+_[A-Z_]+|[a-z]+_[a-z_]+|token)[,)] )
            ["']?[^\s"'`,;&)]{4,} )""",
    re.VERBOSE | re.IGNORECASE,
)
_HOME = re.compile(
    r"""((?<![A-Za-z]:)/(?:home\d?|[Uu]sers)/ | /torchinductor_ | /pytest-of-)
        (?: [\w.@+'-]{1,60}(?:[ ][A-Z][\w.'-]{0,30}){0,2}(?=/) | [\w@+-][\w.@+-]* )
      | (\\(?:[Uu]sers|home)\\{1,2})(?: [\w.@+' -]{1,60}(?=\\) | [\w@+-][\w.@+-]* )
      | ((?<=[A-Za-z]:/)Users/)[\w.@+' -]{1,60}(?=/)
      # A shell's prompt.
      | (^(?:\([\w.-]{1,40}\)[ ])?\[?)[\w.-]{1,40}(?=@[\w.-]{1,60}[: ][^\n]{0,200}?[$%\#][ ])""",
    re.VERBOSE | re.MULTILINE,
)


def mask(text: str) -> str:
    """The text without tokens, keys, passwords and account names. Line numbers are kept."""
    text = _TOKEN.sub(MASK, text)
    text = _PRIVATE_KEY.sub(lambda key: MASK + "\n" * key[0].count("\n"), text)
    text = _URL_PASSWORD.sub(MASK, text)
    text = _AUTHORIZATION.sub(rf"\1{MASK}", text)
    text = _NAMED_SECRET.sub(rf"\1\2\3{MASK}\2\3", text)
    text = _SECRET_OPTION.sub(rf"\1{MASK}", text)
    text = _EMAIL.sub(MASK, text) if "@" in text else text
    return _HOME.sub(r"\1\2\3\4user", text)


def mask_post(text: str) -> str:
    """Masks a post and keeps its Markdown, except in lines where markup had hidden a secret."""
    text = mask(text)
    plain = normalise_post(text)
    if (masked := mask(plain)) == plain:
        return text
    lines, is_replaced = [], False
    for written, seen, safe in zip_longest(*(t.split("\n") for t in (text, plain, masked))):
        # The end of a line that a terminal had wrapped is now part of the line before.
        is_replaced = seen != safe or (is_replaced and not seen)
        lines.append((safe if is_replaced else written) or "")
    return "\n".join(lines)
