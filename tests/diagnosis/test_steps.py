from dataclasses import replace
from pathlib import Path

import pytest

from edgetriage.diagnosis.values import ClassOverrides
from edgetriage.errors import InputError
from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Attachment, Comment, Thread
from tests.reports import failure, thread, toy_knowledge

STEPS = [
    {"when": 'report.setting == "app"', "do": "Update the app.", "last": True},
    {"do": "Reset it.", "tried": [r"reset\(\)"]},
    {"do": "Pray.", "folded": True, "tried": ["prayed"]},
    {"do": "Resize it: `resize({{ double or '<SIZE>' }})`", "tried": ["resized"]},
    {"do": "Replace it.", "tried": ["replaced"]},
]


def with_steps(id, pattern, steps, **more):
    file = failure(id, pattern, steps=steps, **more)
    del file["fix"]
    return file


@pytest.fixture(scope="module")
def knowledge(tmp_path_factory):
    return toy_knowledge(
        tmp_path_factory.mktemp("packs"),
        with_steps(
            "stuck",
            "widget stuck",
            STEPS,
            clues={"size": [r"(?P<value>\d+) wide"], "own": ["toy_runner"]},
            let={"factors": {"wide": 2}, "double": "size | int * factors.wide if size"},
            placeholders={"SIZE": "the widget's width"},
            project_fault="own",
        ),
        environment={"setting": [{"match": "my app", "value": "app"}]},
        analyses=["I have a patch"],
    )


def parts(knowledge, *posts, **options):
    comment = diagnose(thread(*posts), knowledge=knowledge, **options).text
    in_view, _, folded = comment.partition("<details>")
    return in_view, folded


def test_two_steps_are_in_view_and_the_rest_folded(knowledge):
    in_view, folded = parts(knowledge, "widget stuck")
    assert "**Fix:** Reset it.\n\n**If that does not do it:** Resize it" in in_view
    assert [word in folded for word in ("Pray", "Replace it", "Update")] == [True, True, False]


def test_a_last_step_ends_the_list(knowledge):
    in_view, folded = parts(knowledge, "In my app:\nwidget stuck")
    assert "**Fix:** Update the app." in in_view
    assert "Reset" not in in_view + folded


def test_a_tried_step_gives_way_unless_it_is_commented_out(knowledge):
    in_view, folded = parts(knowledge, "widget stuck", "I call reset() already")
    assert ("Reset" in in_view, "Replace it" in in_view) == (False, True)
    assert "**Already tried, it seems:** Reset it." in folded
    assert "Reset it" in parts(knowledge, "widget stuck\n```\n# reset()\n```")[0]


@pytest.mark.parametrize(("words", "doubts"), [("I call reset()", {"tried"}), ("I resized", set())])
def test_only_a_tried_first_step_makes_the_others_guesses(knowledge, words, doubts):
    report = thread(f"{words}.\n\n```\nwidget stuck\n```")
    assert diagnose(report, knowledge=knowledge).answer.doubts == doubts


def test_a_folded_step_is_shown_when_no_other_is_left(knowledge):
    assert (
        "**Fix:** Pray." in parts(knowledge, "widget stuck\nI have reset(), resized, replaced")[0]
    )


def test_a_value_comes_from_the_report_or_is_an_explained_placeholder(knowledge):
    in_view, _ = parts(knowledge, "It is 21 wide.\nwidget stuck")
    assert ("resize(42)" in in_view, "SIZE" in in_view) == (True, False)
    in_view, _ = parts(knowledge, "widget stuck")
    assert "`resize(<SIZE>)`\n\nReplace `<SIZE>` with the widget's width." in in_view


def test_the_projects_own_fault_gets_one_line_and_no_step(knowledge):
    in_view, folded = parts(knowledge, "toy_runner: widget stuck")
    assert "looks like a bug in Toy itself" in in_view
    assert not any(word in in_view + folded for word in ("Fix", "Reset", "Pray"))


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("I have a patch", "analysis"),
        ("I have reset(), prayed, resized, replaced", "was tried"),
    ],
)
def test_a_reporter_who_knows_more_gets_no_comment_unless_a_maintainer_asks(
    knowledge, words, reason
):
    triage = diagnose(thread(f"widget stuck\n{words}"), knowledge=knowledge)
    assert (triage.comment, triage.answer.subject) == (None, "stuck")
    assert reason in triage.ruling.reason
    chosen = ClassOverrides(set_class="stuck")
    assert "**Fix:** Reset it." in parts(knowledge, f"widget stuck\n{words}", choices=chosen)[0]


def test_an_analysis_does_not_silence_a_later_failure(knowledge):
    assert "Reset it" in parts(knowledge, "I have a patch", "widget stuck")[0]


def test_the_comment_links_to_the_post_that_shows_the_failure(knowledge):
    url = "https://github.com/o/r/issues/7"
    issue = Thread("", "Help", "ana", (Comment("ana", "widget stuck", 99),), url)
    assert f"[comment 1]({url}#issuecomment-99)" in diagnose(issue, knowledge=knowledge).text
    attached = diagnose(
        Thread(url=url), [Attachment("a.log", b"\nwidget stuck")], knowledge=knowledge
    )
    assert f"line 2 of `a.log`, attached to [the opening post]({url})" in attached.text
    odd = diagnose(replace(issue, url=f"{url}) @everyone"), knowledge=knowledge).text
    assert ("Found in comment 1," in odd, "everyone" in odd) == (True, False)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"fix": "mend it."}, "either `steps` or `fix`"),
        ({"steps": []}, "either `steps` or `fix`"),
        ({"steps": [{"do": "Go.", "when": "typo"}]}, "uses `typo`"),
        ({"steps": [{"do": "Go.", "tried": ["("]}]}, "bad pattern"),
        ({"steps": [{"do": "Go.", "if": "x"}]}, "`if` is not a known key"),
        ({"let": {"report": "1"}}, "reserved name"),
    ],
)
def test_a_broken_step_is_refused_with_its_cause(tmp_path, change, cause):
    with pytest.raises(InputError, match=cause):
        toy_knowledge(tmp_path, {**with_steps("a", "broke", [{"do": "Go."}]), **change})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It runs fine from adb shell, but my APK crashes.", {"setting": "android-app"}),
        ("adb shell ./qnn_executor_runner", {"setting": "adb-shell"}),
        ("./cmake-out/executor_runner --model_path m.pte", {"setting": "runner"}),
        (
            "target_link_libraries(app executorch)\n-DANDROID_ABI=arm64-v8a",
            {"setting": "cpp", "toolchain": "ndk"},
        ),
        ("./install_executorch.sh --editable", {"install": "editable"}),
        ("react-native-executorch 0.5.3 on Android", {"setting": "wrapper", "version": None}),
        ("React Native Executorch version: 0.4.8", {"setting": "wrapper", "version": None}),
        ("Successfully installed optimum-executorch-0.2.0", {"setting": None, "version": None}),
        ("optimum-executorch 0.1.0 with executorch 1.0.1", {"version": "1.0.1"}),
    ],
)
def test_the_setting_is_read_from_the_report(text, expected):
    environment = diagnose(thread(text)).diagnosis.environment
    assert {name: environment.get(name) for name in expected} == expected


def test_an_attached_program_proves_that_inputs_are_missing():
    program = Attachment("m.pte", Path(__file__).parents[1] / "data/programs/three_inputs.pte")
    report = thread("input 1 is none\n```java\nmodule.forward(EValue.from(x));\n```")
    answer = diagnose(report, [program]).answer
    assert (answer.basis, "what your program takes" in answer.text) == ("proved", True)
    assert diagnose(report).answer.basis == "certain"


@pytest.mark.parametrize(
    ("step", "words", "is_tried"),
    [
        ("Run `./setup.sh`.", "```\n$ bash setup.sh --fast\n```", True),
        ("Run `./setup.sh`.", "This is after ./setup.sh, on a clean clone.", True),
        ("Run `./setup.sh`.", "```\n# ./setup.sh\n    ./setup.sh\n```", False),
        ("Run `./setup.sh --clean`.", "I ran `./setup.sh`.", False),
        ("Run `./setup.sh` with `-DFAST=ON`.", "I ran `./setup.sh`.", False),
        ("Install:\n\n```sh\ncd x\npython -m pip install a\n```", "I did `python3 -m pip install a`.", True),
        ("Install:\n\n```sh\npip install a && pip install b\n```", "I did `pip install a`.", False),
        ("Run `python -m pip install a`.", "1. Install:\n   ```\n   pip3 install a\n   ```", True),
        ("Run `sudo apt install a`.", "```\n$ apt-get install -y a\n```", True),
        ("Run `sudo apt install a`.", "It fails. Should I run `sudo apt install a`?", False),
        ("Delete `lib.so`.", "I have `lib.so`.", False),
    ],
)  # fmt: skip
def test_a_command_that_the_report_shows_is_not_prescribed(tmp_path, step, words, is_tried):
    knowledge = toy_knowledge(tmp_path, failure("stuck", "widget stuck", fix=step))
    report = thread(f"{words}\n\nThen I get:\n```\nwidget stuck\n```")
    assert (diagnose(report, knowledge=knowledge).text is None) == is_tried


def test_a_command_that_the_error_itself_suggests_was_not_run(tmp_path):
    knowledge = toy_knowledge(tmp_path, failure("stuck", "widget stuck", fix="Run `./setup.sh`."))
    assert diagnose(thread("```\nwidget stuck\n./setup.sh\n```"), knowledge=knowledge).text


@pytest.mark.parametrize(
    ("value", "suspect"),
    [("torch.randn(3)", "aten::randn"), ("x.abs().topk(3)", "aten::topk"), ("x * np.random.rand()", None)],
)  # fmt: skip
def test_an_operator_that_forward_calls_and_the_release_lacks_is_the_suspect(value, suspect):
    code = f"```python\ndef forward(self, x):\n    return {value}\n```\nexecutorch==0.3.0\n"
    text = diagnose(thread(code + "Execution of method forward failed with status 0x14")).text
    assert f"The suspect is `{suspect}`" in text if suspect else "suspect" not in text


def test_a_phone_in_the_title_outranks_python_in_a_sentence():
    report = Thread(title="It stops on iPhone", body="It is fine with the Python bindings.")
    assert diagnose(report).diagnosis.environment["setting"] == "ios-app"


@pytest.mark.parametrize(
    ("ending", "is_found"), [("", True), ("Model executed successfully.", False)]
)
def test_a_title_does_not_revive_a_line_of_a_run_that_succeeded(ending, is_found):
    line = "Expected to find Float type, but tensor has type Half"
    body = f"```\nE executorch:tensor_util.h:481] {line}\n{ending}\n```"
    findings = diagnose(Thread(title=f'Why "{line}"?', body=body)).diagnosis.findings
    assert bool(findings) == is_found
