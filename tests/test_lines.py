"""Small inputs that once got a wrong result, each standing for its kind."""

import pytest

from edgetriage import diagnose_text
from edgetriage.report.files import report_from
from edgetriage.report.masking import mask_post
from edgetriage.script.syntax import syntax_error

SECRET = "a1B2c3D4e5F6g7H8i9J0k1L2"


def operators(text):
    return [finding["facts"].get("operator") for finding in diagnose_text(text)["findings"]]


def test_an_error_that_is_absent_elsewhere_is_still_reported():
    text = "I never get `Missing operator: [0] aten::sort.values` on Linux, only on Android."
    assert operators(text) == ["aten::sort.values"]


def test_a_line_of_eighty_characters_is_not_joined_to_the_next():
    line = "E 00:00:00.004 executorch:method.cpp:530] Missing operator: [0] aten::add.out"
    line = line.replace("004", "004" + "0" * (80 - len(line)))
    assert operators(f"```\n{line}\nterminate called without an active exception\n```") == [
        "aten::add.out"
    ]


@pytest.mark.parametrize(
    "text", ["the ET12 header is wrong", '{"title": "my model", "size": 3}\nIt fails']
)
def test_text_that_starts_like_another_format_is_text(text):
    thread, attachments = report_from("x", text.encode())
    assert text == (thread.body or attachments[0].content.decode())


def test_one_packs_harmless_line_is_anothers_error():
    assert diagnose_text("```\nTVMError: Cache Miss in the kernel table\n```")["signatures"]


@pytest.mark.parametrize(
    "text",
    [
        f'os.environ["X_SECRET_KEY"] = "{SECRET}"',
        f"\x1b[31mhf_{SECRET}\x1b[0m",
        f"hf\\_{SECRET}",
        f"login --password {SECRET}",
        f"curl -u ana:{SECRET} https://example.com",
        f"http://ana:P@{SECRET}@example.com/simple",
        f"https://example.com/f?sig={SECRET}&se=1",
        f"mail {SECRET}@example.com",
        f"C:\\Users\\O'Neil {SECRET}\\et",
    ],
)
def test_a_secret_in_a_usual_form_is_masked(text):
    assert SECRET not in mask_post(text)


@pytest.mark.parametrize(
    "code", ["load(name, use_auth_token=False)", "load(name, token=args.token)"]
)
def test_code_that_only_names_a_secret_stays(code):
    assert mask_post(code) == code


def test_a_masked_secret_leaves_the_script_valid():
    assert syntax_error(mask_post(f'load("m", token="hf_{SECRET}", password="{SECRET}")')) is None


@pytest.mark.parametrize(
    "error",
    [
        "make[2]: *** No rule to make target 'libfoo.a', needed by 'app'.  Stop.",
        "/usr/bin/ld: cannot find -lwidget: No such file or directory",
        "TypeError: Cannot read property 'forward' of undefined",
        "Unhandled Exception: PlatformException(LOAD_FAILED, widget, null, null)",
        "  × No solution found when resolving dependencies:",
        "Execution failed for task ':app:mergeDebugNativeLibs'.",
        "Exception raised from add_tensor at /src/ComputeGraph.cpp:41: (is_widget) is false! Bad widget",
    ],
)
def test_the_usual_tools_errors_get_a_signature(error):
    assert diagnose_text(f"It fails:\n```\n{error}\n```")["signatures"]


def test_an_error_in_a_title_or_in_inline_code_gets_one_and_a_source_line_none():
    assert diagnose_text("See the title.", title="KeyError: 'widget_size' when lowering")[
        "signatures"
    ]
    assert diagnose_text("It ends with `RuntimeError: the widget is not ready` here.")["signatures"]
    assert not diagnose_text('```python\nraise RuntimeError("the widget is not ready")\n```')[
        "signatures"
    ]


@pytest.mark.parametrize(
    ("title", "body", "kind", "label"),
    [
        ("[QNN] Lowering fails", "It raises an error.", "bug", "module: qnn"),
        (
            "Lowering fails",
            'File "/x/executorch/backends/vulkan/op_registry.py", line 3\nKeyError: 1',
            "bug",
            "module: vulkan",
        ),
        (
            "Support Rust",
            "### 🚀 The feature, motivation and pitch\n\nIt would be nice.",
            "feature",
            None,
        ),
        ("How do I profile with Core ML?", "Is there a guide?", "question", "module: coreml"),
    ],
)
def test_every_issue_gets_a_type_and_its_likeliest_label(title, body, kind, label):
    answer = diagnose_text(body, title=title)
    assert (answer["triage"]["type"], next(iter(answer["triage"]["labels"]), None)) == (kind, label)
    assert kind == "bug" or answer["comment"] is None
