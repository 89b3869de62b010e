"""Shapes that real threads and whole logcats have, with the shipped packs."""

import pytest

from edgetriage.evidence.rerun import Fix, Rerun
from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Attachment
from tests.reports import MISSING, RESIZE, ids, thread

BACKEND = "Backend XnnpackBackend is not registered."
UNKNOWN = "E 00:00:00.1 executorch:op_odd.cpp:88] Check failed (x): never seen before"
WRAPPER = "java.lang.Exception: Execution of method forward failed with status 0x12"
UNLINKED = ["backend-not-registered"]


def block(*lines):
    return "\n```\n" + "\n".join(lines) + "\n```\n"


def test_another_process_status_code_is_not_ours():
    foreign = "03-04 09:00:00.1   999   999 E bt_btm: Authentication failed with status 0x14"
    ours = "03-04 09:00:00.2  1234  1234 E ExecuTorch: input 1 is none"
    assert ids(diagnose(thread(f"{foreign}\n{ours}"))) == ["missing-inputs"]
    assert diagnose(thread(foreign.replace("0x14", "0x12"))).text is None
    wrapped = "W/System.err( 4): " + WRAPPER.replace("0x12", "0x14")
    assert ids(diagnose(thread(wrapped))) == ["operator-not-registered"]


@pytest.mark.parametrize(
    ("posts", "moved_on"),
    [
        ([f"I had{block(BACKEND)}I linked it. Now I get:{block(UNKNOWN)}"], True),
        (
            [
                f"03-04 09:00:00.1 E/ExecuTorch( 1): {BACKEND}\n03-05 09:00:00.1 E/ExecuTorch( 2): {UNKNOWN}"
            ],
            True,
        ),
        ([block(BACKEND, WRAPPER), block(UNKNOWN, WRAPPER)], True),
        ([block(BACKEND, UNKNOWN)], False),
        ([f"{block(BACKEND)}Then the app dies with:{block('Fatal signal 6 (SIGABRT)')}"], False),
        ([block(BACKEND), "My install log:" + block("ERROR: pip's resolver is unhappy")], False),
        (
            [
                block(BACKEND),
                "Now with all of it:" + block("W/System.err( 9): java.io.IOException: x"),
            ],
            False,
        ),
    ],
)
def test_only_a_really_new_error_supersedes(posts, moved_on):
    triage = diagnose(thread(*posts))
    assert ids(triage) == [UNLINKED[0] + "*" * moved_on]
    assert (triage.text is None) == moved_on


def test_a_status_code_does_not_supersede_the_native_log_beside_it():
    report = f"logcat:{block(BACKEND)}Java:{block(WRAPPER.replace('0x12', '0x14'))}"
    assert ids(diagnose(thread(report)))[0] == UNLINKED[0]


@pytest.mark.parametrize(
    "reply",
    [
        f"Not my case.\n\n> @bo wrote:\n> {BACKEND}",
        f"Not my case.\n\n> Same here: {BACKEND}\n> Reply to this email directly, view it on GitHub",
    ],
)
def test_someone_elses_log_stays_theirs_when_quoted(reply):
    assert ids(diagnose(thread(MISSING, ("bo", block(BACKEND)), reply))) == [
        "operator-not-registered"
    ]


def test_a_pasted_copy_of_our_markdown_is_no_evidence():
    ours = diagnose(thread(BACKEND)).text
    assert ids(diagnose(thread(f"{MISSING}\n\n{ours}\nThanks"))) == ["operator-not-registered"]


@pytest.mark.parametrize(
    "code",
    [
        f'if "{BACKEND}" in str(e):',
        f'$ adb logcat -d | grep -i "{BACKEND}"',
        f'    100     "{BACKEND}"',
    ],
)
def test_code_that_looks_for_a_message_is_no_evidence(code):
    assert ids(diagnose(thread(block(code)))) == []


@pytest.mark.parametrize(
    ("posts", "name", "value"),
    [
        (["It works fine on iOS but on Android I get this."], "platform", "android"),
        (["It works with executorch-android:1.0.0. On my iPhone I get this."], "platform", "ios"),
        (["I use Ubuntu. (Later I want iOS.)"], "platform", "linux"),
        (["It does not work on Android for me."], "platform", "android"),
        (["On my Pixel 8.\nOS: macOS 15"], "platform", "android"),
        (["In Python _load_for_executorch works. In my C++ app it fails."], "api", "cpp"),
        (["executorch-android:0.6.0", "I upgraded to ExecuTorch 1.0.0."], "version", "1.0.0"),
        ([block("executorch-android:1.0.0", "// executorch-android:0.6.0")], "version", "1.0.0"),
        ([block("export(m, (a,), {'b': b})")], "export_inputs", None),
        ([block("a.forward(from(x), from(y))", "b.forward(from(z))")], "call_inputs", None),
    ],
)
def test_the_environment_is_the_failing_one(posts, name, value):
    assert diagnose(thread(*posts)).diagnosis.environment.get(name) == value


def test_a_word_cut_at_the_terminals_edge_is_mended():
    line = "E 00:00:00.012345 executorch:method.cpp:540] Missing operator: [3] aten::native_layer_norm.out"
    (finding,) = diagnose(thread(block(line[:80], line[80:]))).diagnosis.findings
    assert finding.facts["operator"] == "aten::native_layer_norm.out"


def test_each_further_missing_operator_gets_its_own_answer():
    log = block(
        "Missing operator: [0] aten::add.out",
        MISSING,
        "Missing operator: [3] llama::update_cache.out",
    )
    comment = diagnose(thread(log)).text
    assert "`aten::sort.values` (no kernel known)" in comment
    assert "`llm` kernels" in comment


def test_the_apps_crash_is_not_crowded_out_by_other_apps_exceptions():
    noise = "".join(
        f"W/System.err( 7): java.io.IOException: no {chr(97 + n % 26) * (n // 26 + 1)}\n"
        for n in range(500)
    )
    crash = "E/AndroidRuntime( 9): java.lang.IllegalStateException: destroyed\n"
    diagnosis = diagnose(thread(), [Attachment("x.log", (noise + crash).encode())]).diagnosis
    assert diagnosis.signatures[0].text == "java.lang.IllegalStateException: destroyed"


def test_an_unread_file_is_asked_for_only_where_there_is_trouble():
    lost = [Attachment("api.zip", problem="could not be downloaded (404)")]
    assert diagnose(thread("Please add a Rust API. A sketch is attached."), lost).text is None
    assert "api.zip" in diagnose(thread("It crashes, see the attachment."), lost).text


def test_a_sentence_gives_only_its_message_as_the_signature():
    (signature,) = diagnose(thread(f"My phone says {RESIZE} and I am lost.")).diagnosis.signatures
    assert "phone" not in signature.text


def test_a_verified_diff_takes_the_place_of_the_general_fix():
    fix = Fix("dynamic-shapes", "+ the change", verified=True, release="1.0.1")
    comment = diagnose(thread(RESIZE), rerun=Rerun("reproduced", fix=fix)).text
    in_view, _, folded = comment.partition("<details>")
    assert ("+ the change" in in_view, "**Fix:**" in in_view, "**Fix:**" in folded) == (
        True,
        False,
        True,
    )
    assert "\n`…`\n" not in comment
