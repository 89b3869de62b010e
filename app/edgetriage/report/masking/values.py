"""Judges a value by its look: was it generated, or does it only stand for a secret?"""

import re

from edgetriage.report.regex import regex

_PART = regex(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
# Capitals are a word only where they stand by themselves.
_LETTERS = regex(r"[A-Z]?[a-z]{2,}|(?<![A-Za-z\d])[A-Z]{3,}(?![A-Za-z]|\d+[A-Za-z])")
_UNPRONOUNCEABLE = regex(
    r"(?i)^[^aeiouy]*$|[^aeiouy]{5}|^[a-f]+$|^.?.?$|.{21}|q[^u]|j[^aeiou]|[^aeioun]x|v[^aeiouy]"
    r"|[^aeiouz]z|z[^aeiouyz]|^(?![^aeiouy][hlrw]|s[cklmnptq]|tv)[^aeiouy]{2}"
)
_RUN = regex(r"[A-Za-z0-9]{8,}")
_LONG_RUN = regex(r"[A-Za-z\d+/]{16,}")
_LEAST_SHARE_OF_WORDS = 0.55
_SHORTEST_PASSWORD = 6
_PLACEHOLDER = regex(
    r"""\[masked] | \$[{(] | \{[{\w.\[\]'"]*(?:\}(?![A-Za-z\d])|$) | \{\{ | \\\(
      | %(?:s$|\(|\w+%) | <(?:[^>]*>|[\w ./:'-]*$)
      | (?:\w{1,8}[-_])?(?:[*.xX•…]{3,}|…)\W*$ | \W*$ | @string/ | \$env:
      | (?i:\[?(?:your|insert|redacted|hidden|removed)(?:\b|_))
      | (?:[A-Z]+_)*(?:TOKEN|KEY|SECRET|PASS(?:WORD)?)(?:_[A-Z]+)*\W*$""",
    re.VERBOSE,
)
_PATH = regex(r"(?:~|\.{0,2}|[A-Z]:)[/\\][\w.-]+(?:[/\\]|$)|[\w/-]+\.[a-z]\w{1,7}$")
_IN_A_SYSTEM_FOLDER = regex(r"/(?:usr|s?bin|opt|etc|var|run|tmp)/")
# Ports, times, versions, and names such as `llama_7b`, `build/arm64` and `run()`.
_NUMBER_OR_NAME = regex(
    r"[\d\W]*(?:tcp|udp|T[\d:.]+Z?)?$|[a-z\d]+(?:[_./-]+[a-z\d]+)+/?$|[\w.]+\(\)"
)
_VARIABLE = regex(r"\$([A-Z_][A-Z\d_]*|\d|[a-z_]+(?:[A-Z][a-z]{2,})*)(?:[\s,;:)/\\@&]|$)")


def words_in(name: str) -> list[str]:
    """Split a name in any style, such as `storePassword` or `X-Api-Key`, into small words."""
    return [part.lower() for part in _PART.findall(name)]


def is_made_of_words(text: str) -> bool:
    in_words = sum(len(run) for run in _LETTERS.findall(text) if not _UNPRONOUNCEABLE.search(run))
    return in_words >= _LEAST_SHARE_OF_WORDS * sum(map(len, _PART.findall(text)))


def looks_generated(text: str) -> bool:
    """Whether a text has a long run of letters and digits, and is no name made of words."""
    return not text.isdecimal() and _RUN.search(text) is not None and not is_made_of_words(text)


def has_generated_run(text: str) -> bool:
    """The stricter test, for a text that may be a name with parts such as `8da4w` and `conv2d`."""
    return any(map(looks_generated, _LONG_RUN.findall(text)))


def is_path(text: str) -> bool:
    return bool(_IN_A_SYSTEM_FOLDER.match(text) or (_PATH.match(text) and is_made_of_words(text)))


def looks_like_a_password(text: str) -> bool:
    """The test for a place that only may hold a password: no word, number, name or path passes."""
    is_word = text.rstrip(".:").isalpha() and is_made_of_words(text)
    is_other = is_word or is_path(text) or is_placeholder(text) or _NUMBER_OR_NAME.match(text)
    return len(text) >= _SHORTEST_PASSWORD and (not is_other or has_generated_run(text))


def is_placeholder(text: str) -> bool:
    """Whether a text stands in for a secret, as `$HF_TOKEN`, `<token>` and `****` do."""
    return bool(_PLACEHOLDER.match(text) or _VARIABLE.match(text))
