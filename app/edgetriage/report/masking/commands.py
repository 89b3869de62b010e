"""Finds secrets by their place in a command, a prompt, a header or a call."""

import re

from edgetriage.report.masking.rule import VALUE, Rule
from edgetriage.report.masking.values import (
    has_generated_run,
    is_made_of_words,
    is_placeholder,
    looks_like_a_password,
)

# They end where a sentence goes on to another command that has such an option.
_ARGUMENTS = r"(?:\ (?:(?!\b(?:mkdir|cp|ssh|scp|cmake)\ -)[^\n|;&]|\\\n){0,400}?)?[ \t]"
# A program's name, and what stands between it and the secret.
_PROGRAMS = {
    "curl": rf"{_ARGUMENTS}(?:-[a-zA-Z]{{0,4}}[uU]\ ?|--(?:proxy-)?user[ =])(?=\S*:)",
    "login": rf"{_ARGUMENTS}-p[ =]",
    "twine": rf"{_ARGUMENTS}-p\ ",
    "sshpass": r"\ +-p\ ?",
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
    "openssl": rf"\ (?:enc|aes\S+){_ARGUMENTS}-[kK]\ ",
    "wpa_passphrase": r"""\ (?:"[^"\n]{1,40}"|[\w.-]+)\ (?=\S{8}|["'])""",
    "convertto-securestring": r"""\ (?:-\w+\ )*(?=["'])""",
    "secret set": rf"{_ARGUMENTS}(?:-b|--body)\ ",
    "machine": r"\ \S+\s+login\ \S+\s+password\ +",
    "connect-network": r"\ .{1,40}?\ wpa\d\ ",
    "identified by": r"""\ (?=["'])""",
}
# Whatever the program, a password follows its account: `-u ana -p ...`, or `-u ana:...`.
_AFTER_AN_ACCOUNT = rf"""
    \ (?: -[uU]\ | --(?:user(?:name)?|auth|creds)[ =] | (?P<no_option>/(?i:u|user):|--login\ ) )
    (?!\S*\.py\b)[\w.@\\-]{{1,60}}+
    (?: \ (?:-[pPw]\ |/[pP][: ]) | :(?![:/\\]) | [,%] | (?(no_option)\ (?!/)|(?!)) ){VALUE}"""
_ACCOUNT_OPTIONS = (" -u ", " --user", " --auth", " --creds", " /u:", " /user:", " --login ")
_REPLY_TO_A_PROMPT = r"""(?: [Pp]ass(?:word|\ ?phrase)\ (?:for\ .{1,100}?|\([\w ]{1,60}\))
      | pass\ phrase | your\ token\ \([\w ]{1,60}\) ):\ (?P<secret>\S{1,400}+)[ \r]*$"""
_LOGIN_TOKEN = r"\blogin\ (?:--[\w-]+\ ){0,3}(?P<secret>(?:\w{1,5}\.)?[\w-]{16,400}+)(?!\S)"
_HERE_STRING = rf"(?:sudo\ -\w*S|-stdin|--with-token|chpasswd)[^\n|<]{{0,200}}<<<\ ?{VALUE}"
_PIPED = rf"""\b(?:echo|printf)\ (?:-n\ |["']?%s(?:\\n)?["']?\ )?{VALUE}(?P=quote)?\ ?\|
    [^\n|]{{0,200}}?(?:sudo\ -\w*S|-stdin|--with-token|chpasswd)"""
_OPENSSL = r"""(?<![\w-])-[\w-]{0,20}pass\w{0,4}[ =]["']?pass:(?P<secret>[^\s"'`]+)"""
_ACCOUNT_AND_PASSWORD = rf"""
    (?i:auth\w{{0,10}}(?:\ ?=\ ?)?|credentials?(?:\.basic)?|login|wifi\.begin)
    \(\ ?(?:"[^"\n]{{1,100}}"|'[^'\n]{{1,100}}'|\w{{1,40}}),\ ?(?=["']){VALUE}"""
_AUTHORIZATION = r"""(?: (?i:authorization)[\\"'\]]{0,3}\ ?[:=,][ \t]{0,4}[\\"'\[]{0,3}
        (?:(?i:basic|token|bearer|digest|negotiate|ntlm|api-?key|key|bot|oauth)|[A-Z][\w-]{1,30})
      | \b(?i:bearer)(?!\ \w+=) )[ \t]+
    (?P<secret> (?:\w{1,40}=(?:"[^"\n]{0,2000}"|[^\s"'`,=]++)(?:,\ ?(?=\w+=))?)++
              | [\w.~+/=|:-][^\s"'`\\,;)\]}<]{7,} )"""
# A header of any name that a command sends. Those of a response are full of harmless digests.
_SENT_HEADER = r"""(?:-H\ |--header[ =])["'][\w-]{1,60}(?<!-[Ii][Dd]):\ ?
    (?P<secret>[\w+/=.~-]{16,4000}+)["']"""
_SWIFT_HEADER = r"""Value\("(?P<secret>[^"\n]{1,2000})",\ ?forHTTPHeaderField:\ ?
    "[\w-]{0,40}(?i:key|token|secret)\b"""
_COOKIES = r"""(?i:\bcookie["']?[:,]\ ?|--cookie\ |\bcurl\b.{0,400}?\ -b\ )["']?
    (?P<secret>[\w.-]{1,100}=(?:(?<==)"[^\s"]{1,2000}"|[^\n"'`])+)"""


def _is_literal(found: re.Match[str]) -> bool:
    return not (is_placeholder(found["secret"]) or found["secret"].startswith("-"))


def _is_no_word(found: re.Match[str]) -> bool:
    value = found["secret"]
    is_word = re.fullmatch(r"[A-Za-z_.:-]+", value) and is_made_of_words(value)
    return _is_literal(found) and not is_word


def _is_a_password(found: re.Match[str]) -> bool:
    return _is_literal(found) and looks_like_a_password(found["secret"])


def _is_generated(found: re.Match[str]) -> bool:
    return has_generated_run(found["secret"].replace("-", ""))


RULES = (
    *(
        Rule((name,), rf"\b(?i:{re.escape(name)}){place}{VALUE}", _is_literal)
        for name, place in _PROGRAMS.items()
    ),
    Rule(_ACCOUNT_OPTIONS, _AFTER_AN_ACCOUNT, _is_a_password),
    Rule(("password ", "phrase", "your token"), _REPLY_TO_A_PROMPT, _is_a_password),
    Rule(("login ",), _LOGIN_TOKEN, _is_generated),
    Rule(("sudo -", "-stdin", "--with-token", "chpasswd"), _PIPED, _is_literal),
    Rule(("<<<",), _HERE_STRING, _is_literal),
    Rule(("pass:",), _OPENSSL, _is_literal),
    Rule(("auth", "credential", "login", "wifi.begin"), _ACCOUNT_AND_PASSWORD, _is_literal),
    Rule(("authorization", "bearer"), _AUTHORIZATION, _is_no_word),
    Rule(("-h ", "--header"), _SENT_HEADER, _is_generated),
    Rule(("forhttpheaderfield",), _SWIFT_HEADER, _is_literal),
    Rule(("cookie", " -b "), _COOKIES),
)
