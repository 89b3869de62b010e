"""Finds secrets by their place in a command, a header or a call, where no name marks them."""

import re

from edgetriage.report.masking.rule import VALUE, Rule
from edgetriage.report.masking.values import is_made_of_words, is_placeholder

# They end where a sentence goes on to another command that has such an option.
_ARGUMENTS = r"(?:\ (?:(?!\b(?:mkdir|cp|ssh|scp|cmake)\ -)[^\n|;&]|\\\n){0,400}?)?[ \t]"
# A program's name, and what stands between it and the secret.
_PROGRAMS = {
    "curl": rf"{_ARGUMENTS}(?:-[a-zA-Z]{{0,4}}[uU]\ ?|--(?:proxy-)?user[ =])(?=\S*:)",
    "login": rf"{_ARGUMENTS}-p[ =]",
    "twine": rf"{_ARGUMENTS}-p\ ",
    "sshpass": r"\ +-p\ ?",
    "plink": rf"(?:\.exe)?{_ARGUMENTS}-pw\ ",
    "adb pair": r"\ \S+\ (?=\d{6})",
    "mysql": rf"\w*{_ARGUMENTS}-p",
    "mongo": rf"\w*{_ARGUMENTS}-p\ ",
    "redis-cli": rf"{_ARGUMENTS}-a\ ",
    "security": rf"\ (?!find-id)[a-z-]+{_ARGUMENTS}-(?:[pPw]|k(?!\ \S*keychain))\ ",
    "altool": rf"{_ARGUMENTS}-p\ ",
    "signtool": rf"(?:\.exe)?{_ARGUMENTS}/p\ ",
    "ssh-keygen": rf"{_ARGUMENTS}-[NP]\ ",
    "zip": rf"{_ARGUMENTS}-P\ ",
    "unzip": rf"{_ARGUMENTS}-P\ ",
    "7z": rf"a?{_ARGUMENTS}-p",
    "smbclient": rf"{_ARGUMENTS}-U\ ?[^\s%]+%",
    "htpasswd": r"\ -\w*b\w*\ \S+\ \S+\ ",
    "wandb": r"\ login\ (?:--\S+\ )*(?=\S{20})",
    "secret set": rf"{_ARGUMENTS}(?:-b|--body)\ ",
    "machine": r"\ \S+\s+login\ \S+\s+password\ +",
    "connect-network": r"\ .{1,40}?\ wpa\d\ ",
    "identified by": r"""\ (?=["'])""",
}
_PIPED = rf"""\b(?:echo|printf)\ (?:-n\ )?{VALUE}(?P=quote)?\ ?\|
    [^\n|]{{0,200}}?(?:sudo\ -\w*S|-stdin|--with-token|chpasswd)"""
_OPENSSL = r"""(?<![\w-])-[\w-]{0,20}pass\w{0,4}[ =]["']?pass:(?P<secret>[^\s"'`]+)"""
_ACCOUNT_AND_PASSWORD = rf"""
    (?i:auth\w{{0,10}}(?:\ ?=\ ?)?|credentials?(?:\.basic)?|login|wifi\.begin)
    \(\ ?(?:"[^"\n]{{1,100}}"|'[^'\n]{{1,100}}'|\w{{1,40}}),\ ?(?=["']){VALUE}"""
_AUTHORIZATION = r"""(?i:authorization[\\"'\]]{0,3}\ ?[:=,][ \t]{0,4}[\\"']{0,3}
      (?:basic|token|bearer|digest|negotiate|ntlm|api-?key|key|bot|oauth)[ \t]+ | \bbearer[ \t]+)
    (?P<secret>[\w.~+/=|:-]{8,})"""
_SWIFT_HEADER = r"""Value\("(?P<secret>[^"\n]{1,2000})",\ ?forHTTPHeaderField:\ ?
    "[\w-]{0,40}(?i:key|token|secret)\b"""
_COOKIES = r"""(?i:\bcookie["']?[:,]\ ?|--cookie\ |\bcurl\b.{0,400}?\ -b\ )["']?
    (?P<secret>[\w.-]{1,100}=[^\n"'`]+)"""


def _is_literal(found: re.Match[str]) -> bool:
    return not (is_placeholder(found["secret"]) or found["secret"].startswith("-"))


def _is_no_word(found: re.Match[str]) -> bool:
    value = found["secret"]
    is_word = re.fullmatch(r"[A-Za-z_.:-]+", value) and is_made_of_words(value)
    return _is_literal(found) and not is_word


RULES = (
    *(
        Rule((name,), rf"\b(?i:{re.escape(name)}){place}{VALUE}", _is_literal)
        for name, place in _PROGRAMS.items()
    ),
    Rule(("sudo -", "-stdin", "--with-token", "chpasswd"), _PIPED, _is_literal),
    Rule(("pass:",), _OPENSSL, _is_literal),
    Rule(("auth", "credential", "login", "wifi.begin"), _ACCOUNT_AND_PASSWORD, _is_literal),
    Rule(("authorization", "bearer"), _AUTHORIZATION, _is_no_word),
    Rule(("forhttpheaderfield",), _SWIFT_HEADER, _is_literal),
    Rule(("cookie", " -b "), _COOKIES),
)
