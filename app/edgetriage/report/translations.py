"""Gives back their English wording to the errors that build tools print in the user's language.

The packs then need one pattern for a failure, and its reports share one signature.
"""

import re
from functools import cache

from edgetriage.report.regex import regex

# The English of ld, gcc, make, the shell and the C library, and the translations that they ship.
# `{}` stands for the same text in both. Quotation marks and colons have been made plain by now.
_MESSAGES = {
    "undefined reference to `{}'": (
        "对{}未定义的引用",
        "未定義的?參考到{}",
        "{} (?:に対する定義されていない|への未定義の)参照です",
        "неопределённая ссылка на {}",
        "référence indéfinie vers {}",
        "referência não definida para {}",
    ),
    "multiple definition of `{}'": ("{} ?的多重定[义義]", "{} が重複して定義されています"),
    "cannot find {}": ("找不到 {}", "{} が見つかりません"),
    "section `{}' will not fit in region `{}'": (
        "(?:节|區段) {} [将將][无無]法[适適]合[区區]域 {}",
        "セクション {} は領域 {} 内に入りません",
    ),
    "region `{}' overflowed by {} bytes": (
        "[区區]域 {} 溢[出位]了 {} (?:字节|位元組)",
        "領域 {} が {} バイト溢れました",
    ),
    "relocation truncated to fit": (
        "截[断斷]重[寻定]址至相符",
        "再配置がオーバーフローしないように切り詰められました",
    ),
    "file not recognized": (
        "无法识别文件",
        "文件无法辨识",
        "檔案無法辨識",
        "ファイルが認識できませんでした",
    ),
    "error adding symbols": ("无法添加符号", "無法加入符號"),
    "ld returned {} exit status": ("ld 返回 {}", "ld 回傳 {}", "ld はステータス {} で終了しました"),
    "fatal error": ("致命错误(?=:)", "嚴重錯誤(?=:)", "致命的エラー(?=:)"),
    "error": ("(?:错误|錯誤|エラー|오류)(?=:)",),
    "Error {}": (r"(?<=\] )(?:错误|錯誤|エラー|오류) {}",),
    "No rule to make target '{}'": (
        "[没沒]有[规規][则則]可[制製]作目[标標]{}",
        "ターゲット {} を make するルールがありません",
    ),
    "command not found": (
        "未找到命令",
        "指令找不到",
        "コマンドが見つかりません",
        "명령어를 찾을 수 없음",
    ),
    "cannot open shared object file": (
        "无法打开共享对象文件",
        "無法開啟共用物件",
        "共有オブジェクトファイルを開けません",
    ),
    "No such file or directory": (
        "没有那个文件或目录",
        "沒有此一檔案或目錄",
        "そのようなファイルやディレクトリはありません",
        "그런 파일이나 디렉터리가 없습니다",
    ),
    "Segmentation fault": ("段错误", "程式記憶體區段錯誤", "세그멘테이션 오류"),
    "Illegal instruction": ("非法指令", "無效指令"),
    "Killed": ("已杀死", "強制終了", "強制結束", "죽었음"),
}
# Microsoft's linker numbers its errors, so the wording is not needed: in another script than the
# Latin one, the arguments are all that is in ASCII or in quotation marks.
_NUMBERED_MESSAGES = {
    "LNK2019": "unresolved external symbol {} referenced in function {}",
    "LNK2001": "unresolved external symbol {}",
    "LNK1120": "{} unresolved externals",
    "LNK1104": "cannot open file '{}'",
    "LNK1181": "cannot open input file '{}'",
}
_NUMBERED = regex(r"\b(?P<number>LNK\d{4}): ?(?P<message>.*?)(?= \[[^][]*proj]$|$)")
_NUMBERED_ARGUMENT = regex(
    r""""[^"]*"(?: \([^\s()]+\))?|'[^']*'|[\w?@$][\w?@$.]*(?<!\.)""", re.ASCII
)
_FOREIGN_LINE = regex(r"(?m)^[\0-\t\x0b-\x7f]*+[^\0-\x7f].*")
# A message starts its line or follows a label, so that a person's sentence is left as it is.
_START = r"(?:^|(?<=:)|(?<=[:\]*] )|(?<=\.elf ))"
_END = r"(?:$|(?=:(?!:)|[,;(。]| \()) ?"
# An argument stands in quotation marks, or is one word, or is a C++ function with its parameters.
_QUOTED = r"""[`'"«「][^'"»」]{1,1000}+['"»」]"""
_NAME = r"[A-Za-z\d_.+~/-](?:[!-'*-9;-~]|::){0,500}+(?:\([ -~]{0,1000}\)(?: const)?)?"
_ARGUMENT = f" ?({_QUOTED}|{_NAME})"
_LONGEST_LINE = 2000


def in_english(text: str) -> str:
    return _FOREIGN_LINE.sub(_translated, text)


def _translated(found: re.Match[str]) -> str:
    line = found[0]
    if len(line) > _LONGEST_LINE:
        return line
    line = _NUMBERED.sub(_numbered_in_english, line)
    if not _any_translation().search(line):
        return line
    for english, translations in _MESSAGES.items():
        for translation in translations:
            pattern = _START + translation.replace("{}", _ARGUMENT) + _END
            if message := re.search(pattern, line):
                arguments = (argument.strip("`'\"«»「」 ") for argument in message.groups())
                before, after = line[: message.start()], line[message.end() :]
                before += " " if before.endswith(":") else ""
                after = re.sub(r"^:(?=\S)", ": ", after).replace("(", " (", after.startswith("("))
                line = before + english.format(*arguments) + after
    return line


def _numbered_in_english(found: re.Match[str]) -> str:
    english = _NUMBERED_MESSAGES.get(found["number"], "")
    arguments = _NUMBERED_ARGUMENT.findall(found["message"])
    if not arguments or len(arguments) != english.count("{}"):
        return found[0]
    if "'{}'" in english:
        arguments = [argument.strip("'\"") for argument in arguments]
    return f"{found['number']}: {english.format(*arguments)}"


@cache
def _any_translation() -> re.Pattern[str]:
    """Find the longest fixed part of any translation, which is quick where the whole is not."""
    patterns = (pattern for translations in _MESSAGES.values() for pattern in translations)
    return re.compile("|".join(max(pattern.split("{}"), key=len) for pattern in patterns))
