"""A file saved another way gives the same finding, on the same line."""

import codecs
import html
import json
import re
from itertools import product

import pytest

from edgetriage import limits
from edgetriage.errors import InputError
from edgetriage.pipeline import diagnose
from edgetriage.report.decoding import plain_line_feeds, text_of
from edgetriage.report.files import report_from
from edgetriage.report.json_logs import as_log, with_json_logs_as_text
from edgetriage.report.masking import mask
from edgetriage.report.normalising import normalise_post
from edgetriage.report.thread import Attachment, Thread
from tests.reports import ids

LINE = "E/ExecuTorch( 41): kernel 'aten::max_pool2d_backward.grad_input' not found."
TEXT = f"Démarrage – start\nsecond line\n{LINE}\nlast line\n"
SAVED = {
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "adb on windows": TEXT.replace("\n", "\r\r\n").encode(),
    "bom": codecs.BOM_UTF8 + TEXT.encode(),
    "powershell": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": TEXT.encode("utf-16-le"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "windows-1252": TEXT.replace("'aten", "‘aten").replace("' not", "’\xa0not").encode("cp1252"),
    "colours": TEXT.replace("kernel", "\x1b[1;31mkernel\x1b[0m\x1b[K").encode(),
    "non-breaking spaces": TEXT.replace(" ", "\xa0").encode(),
    "block quote": "".join(f"> {line}\n" for line in TEXT.splitlines()).encode(),
    "bold": TEXT.replace("kernel", "**kernel**").encode(),
    "entities": html.escape(TEXT).replace(" ", "&nbsp;").encode(),
    "markdown escapes": TEXT.replace("_", r"\_").encode(),
    "wrapped": TEXT.replace("' not", "'\n    not").encode(),
}


# An attached log is not Markdown, so its stars and backslashes are its own.
ONLY_IN_POSTS = ("bold", "markdown escapes")


@pytest.mark.parametrize(
    ("way", "attached"),
    [(way, False) for way in SAVED] + [(way, True) for way in SAVED if way not in ONLY_IN_POSTS],
)
def test_the_finding_is_the_same(way, attached):
    data = SAVED[way]
    report = (Thread(), [Attachment("x.log", data)]) if attached else report_from("x.log", data)
    (finding,) = diagnose(*report).diagnosis.findings
    assert finding.facts["operator"] == "aten::max_pool2d_backward.grad_input"
    assert finding.evidence[0].place.line == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_long_file_is_streamed_and_keeps_its_line_numbers(encoding):
    data = ("I/Other(  1): nothing to see é\r\n" * 30_000 + LINE).encode(encoding)
    (finding,) = diagnose(*report_from("x.log", data)).diagnosis.findings
    assert (finding.evidence[0].place.source, finding.evidence[0].place.line) == ("body", 30_001)


def test_only_the_reporter_counts_in_gh_json():
    issue = {"title": "t", "body": None, "author": {"login": "ana"}, "comments": []}
    for login, expected in (("bo", []), ("ana", ["operator-not-registered"])):
        issue["comments"] = [{"author": {"login": login}, "body": LINE}]
        assert ids(diagnose(*report_from("i.json", json.dumps(issue).encode()))) == expected


def test_android_studios_export_is_read_as_a_logcat():
    header = {"logLevel": "ERROR", "pid": 4, "tag": "ExecuTorch", "timestamp": {"seconds": 1}}
    record = {
        "header": header,
        "message": "Some new 'thing' failed\nkernel 'aten::a.out' not found.",
    }
    data = json.dumps({"logcatMessages": [record]}, indent=2).replace("'", "\\u0027").encode()
    diagnosis = diagnose(*report_from("x.logcat", data)).diagnosis
    assert diagnosis.findings[0].facts["operator"] == "aten::a.out"
    assert diagnosis.signatures[1].text == "Some new 'thing' failed"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (codecs.BOM_UTF8 + b" \r\n", "is empty"),
        (b"\x7fELF\x02\x01\x01" + bytes(100), "is binary"),
        (b"\x1c\0\0\0ET12" + bytes(50), "is a program"),
        (b'{"title": "t", "body": "cut', "not valid JSON"),
        (b'{"body": 3}', "`body` must be text"),
        (b'{"body": "", "comments": [{"body": "x"}]}', "`author` is needed"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        report_from("x", data)


def test_the_size_limit_is_exact():
    data = b"line\n" * (limits.ATTACHMENT_BYTES // 5)
    assert report_from("x", data)[1][0].content == data
    with pytest.raises(InputError, match="limit of 25 MB"):
        report_from("x", data + b"!")


@pytest.mark.parametrize("text", ['label = "Moro 👨\u200d🔧 ✅"\n', "ok ✅✅✅ ━━━━━━━━ ⚠️\n"])
def test_utf_8_with_many_symbols_is_read_as_utf_8(text):
    assert text_of(text.encode()) == text


@pytest.mark.parametrize("lines_before", [0, 40, 4000])
@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("big5", "系統找不到指定的路徑。"),
        ("gbk", "系统找不到指定的路径。"),
        ("cp932", "指定されたパスが見つかりません。"),
        ("euc_jp", "指定されたパスが見つかりません。"),
        ("cp949", "지정된 경로를 찾을 수 없습니다."),
        ("cp866", "Системе не удается найти указанный путь."),
        ("cp1251", "Системе не удается найти указанный путь."),
    ],
)
def test_a_few_lines_in_a_consoles_encoding_are_read_wherever_they_stand(
    encoding, words, lines_before
):
    before = "[ 10%] Building CXX object kernels/op_add.cpp.o ✓\n" * lines_before
    line = f"OSError: [WinError 3] {words}\n"
    assert text_of(before.encode() + line.encode(encoding)) == before + line


def test_any_mix_of_line_endings_gives_one_line_feed_for_each():
    for parts in product([b"\r", b"\n", b"\xff"], repeat=6):
        data = b"".join(parts)
        assert plain_line_feeds(data) == re.sub(rb"\r{0,2}\n|\r", b"\n", data)


def test_a_character_that_a_logger_cut_spoils_no_other():
    assert text_of("模型 加载".encode()[:-1] + "\n模型\n".encode()) == "模型 加\ufffd\n模型\n"


SYMBOL = "executorch::extension::Module::load(int, char const*)"
MSVC_SYMBOL = '"void __cdecl executorch::runtime::runtime_init(void)" (?runtime_init@runtime@executorch@@YAXXZ)'


def seen(text, encoding=None):
    report = (
        report_from("x", text.encode())
        if encoding is None
        else (Thread(), [Attachment("x", text.encode(encoding))])
    )
    diagnosis = diagnose(*report).diagnosis
    found = [(one.id, one.facts) for one in diagnosis.findings]
    return found, [(one.text, one.place.line) for one in diagnosis.signatures]


@pytest.mark.parametrize(
    ("english", "translations"),
    [
        (
            f"main.cpp:(.text+0x5c): undefined reference to `{SYMBOL}'",
            [
                f"main.cpp:(.text+0x5c)：对‘{SYMBOL}’未定义的引用",
                f"main.cpp:(.text+0x5c): 未定義參考到「{SYMBOL}」",
                f"main.cpp:(.text+0x5c): 未定義參考到 {SYMBOL}",
                f"main.cpp:(.text+0x5c): `{SYMBOL}' に対する定義されていない参照です",
                f"main.cpp:(.text+0x5c): неопределённая ссылка на «{SYMBOL}»",
                f"main.cpp:(.text+0x5c): référence indéfinie vers « {SYMBOL} »",
            ],
        ),
        (
            "/usr/bin/ld: cannot find -lexecutorch: No such file or directory",
            [
                "/usr/bin/ld: 找不到 -lexecutorch: 没有那个文件或目录",
                "/usr/bin/ld: -lexecutorch が見つかりません: そのようなファイルやディレクトリはありません",
            ],
        ),
        (
            "a.cpp:(.text+0x0): multiple definition of `run()'",
            [
                "a.cpp:(.text+0x0): run() 的多重定义",
                "a.cpp:(.text+0x0): `run()' が重複して定義されています",
            ],
        ),
        (
            "ld: region `ITCM' overflowed by 512 bytes",
            ["ld: 区域 ITCM 溢出了 512 字节", "ld: 領域 `ITCM' が 512 バイト溢れました"],
        ),
        (
            "a.cpp:1:10: fatal error: executorch/runtime/core/error.h: No such file or directory",
            ["a.cpp:1:10: 致命错误：executorch/runtime/core/error.h：没有那个文件或目录"],
        ),
        ("make: *** [Makefile:9: all] Error 2", ["make: *** [Makefile:9: all] 错误 2"]),
        (
            f"main.obj : error LNK2019: unresolved external symbol {MSVC_SYMBOL} referenced in function main [C:\\a.vcxproj]",
            [
                f"main.obj : error LNK2019: {message} [C:\\a.vcxproj]"
                for message in (
                    f"无法解析的外部符号 {MSVC_SYMBOL}，函数 main 中引用了该符号",
                    f"无法解析的外部符号 {MSVC_SYMBOL}，该符号在函数 main 中被引用",
                    f"無法解析的外部符號 {MSVC_SYMBOL} 在函式 main 中被參考",
                    f"未解決の外部シンボル {MSVC_SYMBOL} が関数 main で参照されました",
                    f"{MSVC_SYMBOL}main 함수에서 참조되는 확인할 수 없는 외부 기호",
                    f"ссылка на неразрешенный внешний символ {MSVC_SYMBOL} в функции main.",
                )
            ],
        ),
        (
            "a.obj : error LNK2001: unresolved external symbol __imp_et_pal_init",
            ["a.obj : error LNK2001: 无法解析的外部符号 __imp_et_pal_init"],
        ),
        (
            "LINK : fatal error LNK1181: cannot open input file 'executorch.lib'",
            ["LINK : fatal error LNK1181: 无法打开输入文件“executorch.lib”"],
        ),
        (
            "a.exe : fatal error LNK1120: 2 unresolved externals",
            ["a.exe : fatal error LNK1120: 2 个无法解析的外部命令"],
        ),
        ("bash: flatc: command not found", ["bash: flatc: コマンドが見つかりません"]),
        ("Segmentation fault (core dumped)", ["段错误 (核心已转储)", "段错误（核心已转储）"]),
    ],
)
def test_a_tools_error_in_another_language_is_the_same_error(english, translations):
    assert seen(english)[1]
    assert [seen(text) for text in translations] == [seen(english)] * len(translations)


def test_a_linkers_errors_at_the_end_of_a_long_log_in_gbk_are_read():
    log = "[ 10%] Building CXX object kernels/op_add.cpp.o\n" * 4000
    log += f"main.cpp:(.text+0x5c)：对‘{SYMBOL}’未定义的引用\ncollect2: 错误：ld 返回 1\n"
    [(class_id, facts)] = seen(log, "gbk")[0]
    assert (class_id, facts["target"]) == ("cpp-library-not-linked", "extension_module")


@pytest.mark.parametrize(
    ("message", "is_an_error"),
    [
        ("：无法打开输出文件 runner：权限不够", True),
        (": 出力ファイル runner が開けません: 許可がありません", True),
        (": 警告: エントリシンボル _start が見つかりません", False),
        (": 当搜索用于 -lm 时跳过不兼容的 libm.so", False),
    ],
)
def test_what_the_linker_cannot_do_is_an_error_without_a_translation(message, is_an_error):
    assert bool(seen(f"```\n/usr/bin/ld{message}\n```")[1]) == is_an_error


def test_a_persons_sentence_is_not_translated():
    sentence = "我找不到 model.pte 文件, 运行时出现段错误的问题。"
    assert normalise_post(sentence) == sentence


RECORD = {"header": {"logLevel": "ERROR", "tag": "ExecuTorch"}, "message": LINE.partition(": ")[2]}


@pytest.mark.parametrize(
    "log",
    [
        json.dumps({"logcatMessages": [RECORD]}, indent=2).replace("'", "\\u0027"),
        json.dumps({"level": "error", "message": f'loading "m.pte"\n{LINE}\n'}),
        json.dumps({"msg": "starting up"}) + "\n" + json.dumps({"msg": f'a "b"\n{LINE}'}),
        json.dumps([{"stderr": [f"{LINE}\n"]}], indent=1),
    ],
)
@pytest.mark.parametrize("fence", ["```json", "```"])
def test_a_json_log_in_a_fence_is_read_as_it_is_in_a_file(log, fence):
    found, signatures = seen(f"It fails:\n{fence}\n{log}\n```\nThanks")
    assert found == seen(LINE)[0]
    assert [text for text, _ in signatures] == [seen(LINE)[1][0][0]]


@pytest.mark.parametrize("field", ["stdout", "exc_info", "event"])
@pytest.mark.parametrize("form", ["It fails:\n```json\n{}\n```", "ana@box:~$ docker logs app\n{}"])
def test_an_error_is_read_from_any_field_of_a_json_log(field, form):
    error = "ValueError: the flux table has no entry"
    log = json.dumps({"message": "failed", field: f"{error}\n"})
    assert [text for text, _ in seen(form.format(log))[1]] == [error]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "field",
    [{"Authorization": "Basic YW5hOmhvcnNl"}, {"Cookie": "a=YW5h; b=c"}, {"password": "YW5h 42"}],
)
def test_a_secret_in_a_json_log_stays_beside_the_name_that_has_it_masked(field, indent):
    log = json.dumps({"msg": LINE, **field}, indent=indent)
    for text in (with_json_logs_as_text(f"```\n{log}\n```"), as_log(log.encode()).decode()):
        assert f"\n{LINE}\n" in text
        assert "YW5h" not in mask(text)


def test_other_json_and_the_lines_below_a_json_log_stay_where_they_are():
    settings = '```json\n{\n  "name": "my app",\n  "react-native-executorch": "0.4.8"\n}\n```'
    post = f"```\n{json.dumps(RECORD, indent=2)}\n```\n{settings}"
    read = with_json_logs_as_text(post)
    assert (read.endswith(settings), read.count("\n")) == (True, post.count("\n"))


@pytest.mark.parametrize("form", ["```json\n{}\n```\n", "// saved today\n{}"])
@pytest.mark.parametrize("content", [{"title": "t", "body": f"Hi\n{LINE}"}, [RECORD]])
def test_json_that_was_copied_from_a_page_is_read_as_the_json_alone(form, content):
    text = json.dumps(content, indent=2)
    found, signatures = seen(form.format(text))
    assert (found, [one[0] for one in signatures]) == (seen(LINE)[0], [seen(LINE)[1][0][0]])


def test_a_logcat_record_is_read_with_its_keys_in_any_order_and_any_spaces():
    record = {
        "message": "Some new thing broke",
        "header": {"tag": "ExecuTorch", "logLevel": "ERROR"},
    }
    for text in (json.dumps([record]), json.dumps([record]).replace(" ", "\xa0")):
        assert [one[0] for one in seen(text)[1]] == ["Some new thing broke"]
