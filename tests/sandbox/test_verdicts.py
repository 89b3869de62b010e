"""Which releases are tried, and what may be said of them. 1.0.0 cannot lower this pooling."""

from dataclasses import replace

import pytest

from edgetriage.sandbox.runtimes.catalogue import named
from tests.sandbox.models import HEAD, LOWER
from tests.sandbox.needs import installed, require_model_libraries, require_old_release

require_model_libraries("1.0.0", "1.5.1")
pytestmark = pytest.mark.slow
BOTH = ("1.0.0", "1.5.1")
LOG = "IndexError: tuple index out of range"


def script(body="F.max_pool2d(x, 2)"):
    return f"""{HEAD}class Model(torch.nn.Module):
    def forward(self, x):
        return {body}
model, inputs = Model(), (torch.randn(1, 2, 8, 8),)
{LOWER}"""


@pytest.mark.parametrize(
    ("log", "version", "kind"),
    [(LOG, None, "fixed"), (LOG, "1.5.1", "older-release-only"), ("", None, "maybe-fixed")],
)
def test_an_older_release_is_tried_and_only_the_same_failure_is_called_fixed(
    rerun_on, log, version, kind
):
    result, text = rerun_on(script(), log, releases=BOTH, version=version)
    assert (result.outcome, result.verdict.kind) == ("reproduced", kind)
    assert (result.releases.first_bad, result.releases.fixed_in) == (None, "1.5.1")
    assert ("so this can be closed" in text) == (kind == "fixed")
    assert "Tester(model, inputs)" in result.test


def test_an_old_releases_other_failure_decides_nothing(rerun_on):
    result, text = rerun_on(script(), "KeyError: 'another_failure'", releases=BOTH)
    assert [run.outcome for run in result.runs] == ["different-failure", "not-reproduced"]
    assert (result.outcome, result.culprit, "fixed" in text) == ("not-reproduced", None, False)


def test_a_fault_is_not_fixed_where_only_its_operator_passes(rerun_on):
    result, text = rerun_on(
        script("F.layer_norm(F.max_pool2d(x, 2) + 3000, (4,))"), LOG, releases=BOTH
    )
    assert (result.culprit.operator, result.releases.fixed_in) == ("aten.max_pool2d.default", None)
    assert (result.verdict.kind, "fixed" in text) == ("undecided", False)


def test_a_newest_release_that_lacks_a_package_is_named_with_the_command_that_adds_it(rerun_on):
    require_old_release()
    without_models = replace(named(installed(), "0.6.0"), release="1.9.0")
    runtimes = [*(named(installed(), release) for release in BOTH), without_models]
    result, text = rerun_on(
        f"import timm\nprint(timm.__name__)\n{script()}", LOG, runtimes=runtimes
    )
    assert result.verdict.kind == "undecided"
    assert "did not run on 1.9.0, the newest release" in text
    assert "`edgetriage runtimes add 1.9.0 --models`" in text


def test_a_build_is_tried_and_stands_for_no_release(rerun_on):
    old, new = (named(installed(), release) for release in BOTH)
    result, text = rerun_on(script(), LOG, runtimes=[old, replace(new, build="my-fix")])
    assert (result.verdict.kind, result.releases.fixed_in) == ("still-fails", None)
    assert "It passes on `my-fix`." in text


@pytest.mark.parametrize(
    ("prose", "version", "kind"),
    [
        ("The output is wrong.", "0.6.0", "fixed"),
        ("The output is wrong.", None, "maybe-fixed"),
        ("The output is wrong on my Android phone.", "0.6.0", "maybe-fixed"),
        ("Its memory grows until it crashes.", None, "not-reproduced"),
    ],
)
def test_wrong_values_on_an_old_release_close_only_their_own_report(rerun_on, prose, version, kind):
    require_old_release()
    ignores_alpha = script("torch.add(x, x.sigmoid(), alpha=3)")
    result, _ = rerun_on(ignores_alpha, "", prose, ("0.6.0", "1.5.1"), version=version)
    assert result.verdict.kind == kind
