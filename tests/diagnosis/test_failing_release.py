import pytest

from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.pipeline import diagnose
from tests.reports import thread

INSTALLED = "\n\n### Versions\n```\n[pip3] executorch=={}\n```"


def version_of(*posts, title="", pack="executorch"):
    knowledge = KNOWLEDGE[pack]
    return diagnose(thread(*posts, title=title), knowledge=knowledge).diagnosis.environment.get(
        "version"
    )


KNOWLEDGE = {pack: shipped_knowledge().only([pack]) for pack in ("executorch", "tvm")}


@pytest.mark.parametrize("installed", ["", INSTALLED.format("1.0.0")])
@pytest.mark.parametrize(
    "text",
    [
        "works in 1.0, fails in 1.1",
        "Works in ExecuTorch 1.0 and fails in ExecuTorch 1.1.",
        "It crashes on 1.1 but not on executorch 1.0.",
        "It ran fine with executorch 1.0 but not with 1.1.",
        "With executorch 1.0, it works. With 1.1, it does not work.",
        "executorch 1.0 works, 1.1 doesn't",
        "ExecuTorch 1.0 gave sensible logits, while 1.1 gives NaN.",
        "After upgrading from ExecuTorch 1.0 to 1.1 the model no longer loads.",
        "Downgrading from v1.1 to v1.0 fixes it.",
        "Regression between executorch 1.0 and 1.1",
        "ExecuTorch 1.0 -> 1.1: the output is empty",
        "Last good version: 1.0\nFirst bad version: 1.1",
        "| release | result |\n|---|---|\n| 1.0 | ✅ |\n| 1.1 | ❌ |",
        "- executorch==1.0.0: OK\n- executorch==1.1: segfault",
        "```\npip install executorch==1.0.0  # works\npip install executorch==1.1  # broken\n```",
        "Everything was fine until I moved from release/1.0 to release/1.1",
        "I see this on executorch 1.1; going back to executorch 1.0 makes it go away.",
        "```\nexecutorch==1.1\n```\nWith executorch==1.0.0 the output matches eager.",
        "It fails on 1.1 (executorch 1.0 is fine).",
        "The model that worked on executorch 1.0 stopped working on 1.1.",
        "No problems on ExecuTorch 0.7 or 1.0. Since 1.1 I get this:",
        "With torch 2.9 and executorch 1.0 it passes; with executorch 1.1 and torch 2.10 it aborts.",
    ],
)
def test_a_regression_counts_under_the_release_that_fails(text, installed):
    assert version_of(text + installed) == "1.1"


def test_a_title_a_comment_and_another_pack_are_read_too():
    assert (
        version_of(INSTALLED.format("1.0.0"), title="Works on 1.0.0, crashes on 1.0.1") == "1.0.1"
    )
    assert (
        version_of("It fails on executorch 1.1.", "I tried executorch 1.0\nand 1.0 is OK.") == "1.1"
    )
    assert version_of("TVM 0.20 compiles it correctly, 0.21 throws.", pack="tvm") == "0.21"


@pytest.mark.parametrize(
    "text",
    [
        "It works in 1.0 and fails in 1.1.",
        "It also fails on 1.0.",
        "Export works on executorch 1.1.0. I have not tried 1.2 yet.",
        "Will 1.2 have a fix for this problem?",
        "I am on executorch 1.1, and read that the bug in 1.0 was different.",
        "It works with temperature 1.1 but fails with 1.5.",
        "It works with react-native-executorch 1.1 and crashes with 1.2.",
        "On executorch 1.1 it works with XNNPACK. With Qwen 1.5 it crashes.",
        "Loading works in 1.1 s but inference fails after 1.4 s.",
        "It works on 1.1 with Python 3.11, and fails on 3.12.",
        "It works on 1.1 on Linux, but fails on 1.1 on Android, as it did on 1.0.",
    ],
)
def test_the_installed_release_stands_unless_it_is_the_one_that_worked(text):
    assert version_of(text + INSTALLED.format("1.1.0+cpu")) == "1.1.0+cpu"


@pytest.mark.parametrize("text", ["It works on executorch 1.0.", "A scale of 0.5 is wrong."])
def test_no_release_is_made_up(text):
    assert version_of(text) is None
