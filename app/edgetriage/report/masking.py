"""Masks secrets and home-directory names before anything is stored or quoted."""

import re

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
_URL_PASSWORD = re.compile(r"(?<=://)(?:[^\s/@:]{0,200}:[^\s/@]{1,500}|\w{20,500})(?=@)")
_AUTHORIZATION = re.compile(
    r"""(authorization["']?:[ \t]*["']?(?:basic|token|bearer)[ \t]+|bearer[ \t]+(?=[\w.-]{16}))
        [\w.~+/=-]{8,}""",
    re.VERBOSE | re.IGNORECASE,
)
_NAMED_SECRET = re.compile(
    r"""((?: secret(?:[_-]?key)? | password | passwd | (?:api|access|private)[_-]?key | credential
           | (?:api|auth|access)[_-]?token
           # Language-model logs are full of harmless tokens, so these must look random.
           | (?:token|signature|[?&]sig|[?&]key)(?=["']?[ \t]{0,4}[=: ][ \t]{0,4}["']?
               (?=[\w.+/%-]{0,40}\d)[\w.+/%-]{16})
         )(?:["']?[ \t]{0,4}[=:][ \t]{0,4}|[ ](?=["']|[\w.+/%-]{16})))
        (?!["']?\[masked])(?:"[^"\n]{1,200}"|'[^'\n]{1,200}'|["']?[^\s"'`,;&)]{4,})""",
    re.VERBOSE | re.IGNORECASE,
)
_HOME = re.compile(
    r"""(/(?:home\d?|[Uu]sers)/ | /torchinductor_ | /pytest-of-)
        (?: [\w.@+-]{1,60}(?:[ ][A-Z][\w.-]{0,30}){1,2}(?=/) | [\w@+-][\w.@+-]* )
      | (\\(?:[Uu]sers|home)\\{1,2})(?: [\w.@+ -]{1,60}(?=\\) | [\w@+-][\w.@+-]* )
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
    text = _NAMED_SECRET.sub(rf"\1{MASK}", text)
    return _HOME.sub(r"\1\2\3user", text)
