"""Finds secrets that their own form gives away: keys, tokens, and those that are part of a URL."""

import re

from edgetriage.report.masking.rule import Rule
from edgetriage.report.masking.values import has_generated_run, is_placeholder, looks_generated
from edgetriage.report.regex import regex

_GAP = r"""(?:[\s>"',+]|\\{1,2}[nr])*+"""
_PRIVATE_KEY = rf"""(?P<secret>-----\ ?BEGIN[ A-Z\d]{{0,30}}PRIVATE\ KEY(?:\ BLOCK)?\ ?-----
    (?: {_GAP} (?: [\w+/=]{{16,}}+ | [\w+/=]++(?={_GAP}-----END) | (?:Proc|DEK)-.* )
      # A logger puts its prefix before each line.
      | \r?\n.{{1,200}}[ \t](?: [A-Za-z\d+/=]{{40,}}+\r?$ | (?:Proc|DEK)-.* | \r?$
                               | [A-Za-z\d+/=]++(?=\r?\n.{{0,200}}-----END) ) )*+ )"""

# Most services start a token with a few letters of their own, so that it can be recognised.
_PREFIXED = r"""(?:(?<![A-Za-z\d])|(?<=\\[nt])|(?<=%3[AD])|(?<=%20))(?P<secret>
      gh[pousr]_[\w.-]{16,} | github_pat_\w{16,} | (?:hf|api_org)_[A-Za-z\d]{20,}
    | (?:AKIA|ASIA)[A-Z\d]{16} | LTAI[A-Za-z\d]{12,} | AKID[A-Za-z\d]{28,} | AIza[\w-]{30,}
    | (?:ya29\.|1//0|hv[sbr]\.|SG\.|dp\.[a-z]{2}\.|[ps]k\.eyJ|sl\.)[\w.-]{20,}
    | (?:xox[a-z]|xapp|gl[a-z]{2,5}|GOCSPX|AGE-SECRET-KEY)-[\w-]{16,}
    | (?<!-)sk-[\w-]{20,} | pypi-[\w-]{40,} | (?:npm|[sr]k_(?:live|test)|dckr_pat|KGAT)_[\w-]{20,}
    | (?:dapi|shp[a-z]{2}_|do[opr]_v1_|sq[upa]_|rubygems_|sntry[su]_|key-|SK|bkua_|PMAK-|pul-|ms-)
      [\da-f-]{32,}
    | eyJ[\w-]{8,2000}+\.[\w-]{8,}+\.[\w.-]* )"""
_PREFIXED_HINTS = (
    *("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "_pat_", "hf_", "api_org_", "akia", "asia", "ltai"),
    *("akid", "aiza", "ya29.", "1//0", "hvs.", "hvb.", "hvr.", "sg.", "dp.", "sl.", "xox", "xapp"),
    *("gl", "gocspx", "key-", "sk", "pypi-", "npm_", "rk_", "kgat_", "dapi", "shp", "_v1_", "sq"),
    *("rubygems_", "sntry", "bkua_", "pmak-", "pul-", "ms-", "eyj"),
)

# Any other token is a word of its own, in which capitals and small letters alternate at random.
_LONG_WORD = r"""(?<![^\s"'`=:,;(\[{<>|])(?P<secret>[\w+/-]{30,400}+(?:=+\w{0,12})?+)
    (?![\w+/\\(-]|\.\w)"""
# A checksum, a public key, data in a script and a C++ symbol look as random.
_NO_SECRET = regex(
    r"""(?i:(?:sha-?\d*|md5|hash|sum|digest|integrity|fingerprint|etag|base64|h1|decode|nonce
            |(?:\b|_)(?:u?u?id|request_?id)|ssh-\w+|nistp\d+|public.?key)\W{0,5}b?\W?$)
      | ://[^\s?]*$""",
    re.VERBOSE,
)
_NO_TOKEN = regex(
    r"_+Z|_R[NI]|sha\d+-|.*/[A-Z]?[a-z]{4,}/[A-Z]?[a-z]{4,}(?:/|$)|/\w+/[a-z]+/|--?[A-Za-z]+[-_/]|(?i:.*abcdefg)"
)
_LEAST_SHARE_OF_EACH_CASE = 0.12
_CONTEXT = 200

# A password may hold an @ or a slash, so it ends at the @ that the host follows.
_URL_ACCOUNT = r"""(?:://|(?i:proxy)[ =])(?P<secret>
      [^\s/:"'`]{0,200}:(?!\d{1,5}/(?!\S{0,100}[^/]@[\w.-]+\.[a-z]{2,}/))(?P<password>[^\s"`]{1,500}?)
    | [\w.~%+=-]{12,500} )@(?!\w{1,100}/[^\s@]{0,100}@[\w-]+\.[a-z][\w.-]*[:/])
    (?=[\w.$\[{<-][^\s/@"'`]{0,300}+(?!@))"""
_URL_PATH = r"""(?: hooks\.slack\.com/\w+/ | discord(?:app)?\.com/api/webhooks/ | /bot(?=\d+:)
    | webhook\.office\.com/ | /bot/v2/hook/ | hooks\.zapier\.com/hooks/
    | \.[a-z]{2,10}(?::\d+)?/t/(?=[\w-]{32}) | dl\.cloudsmith\.io/(?!public|basic) )
    (?P<secret>[\w/:@-]{12,})"""


def _is_generated(found: re.Match[str]) -> bool:
    return looks_generated(found["secret"])


def _has_a_random_body(found: re.Match[str]) -> bool:
    """A name can start as a token does, as `glibc-compatibility-check` and `hf_transfer` do."""
    token = found["secret"]
    if token[4:].islower():
        return has_generated_run(token) or re.search(r"[\da-f-]{32}", token) is not None
    return token.isupper() or re.search(r"\d", token[4:]) is not None or looks_generated(token[4:])


def _is_a_token(found: re.Match[str]) -> bool:
    word, start = found["secret"], found.start("secret")
    rarer_case = min(sum(map(str.isupper, word)), sum(map(str.islower, word)))
    return (
        rarer_case >= _LEAST_SHARE_OF_EACH_CASE * len(word)
        and has_generated_run(word)
        and not _NO_TOKEN.match(word)
        and not _NO_SECRET.search(found.string[max(0, start - _CONTEXT) : start])
    )


def _holds_a_secret(found: re.Match[str]) -> bool:
    return not is_placeholder(found["password"]) if found["password"] else _is_generated(found)


RULES = (
    Rule(("private key",), _PRIVATE_KEY),
    Rule(("@",), _URL_ACCOUNT, _holds_a_secret),
    Rule(("hook", "/bot", "/t/", "cloudsmith"), _URL_PATH, _is_generated),
    Rule(_PREFIXED_HINTS, _PREFIXED, _has_a_random_body),
)
# It comes after the rules that know where a secret ends.
RANDOM_WORDS = Rule(("",), _LONG_WORD, _is_a_token)
