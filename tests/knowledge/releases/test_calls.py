import pytest

from edgetriage.knowledge.releases.build.calls import find_calls, without_comments
from tests.knowledge.releases.project import RECIPE


def calls(source):
    return list(find_calls(without_comments(source), RECIPE.printers))


def spelled(wording):
    phrases = [" ".join(phrase) for phrase in wording.phrases]
    return " * ".join([""] * wording.open_start + phrases + [""] * wording.open_end).strip()


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('ET_LOG(Error, "pump %zu is dry", n);', "pump # is dry"),
        ('ET_LOG(Error, "pump %" PRIu32 " is "\n "dry: 0x%" PRIx32, n, e);', "pump # is dry #"),
        ('ET_LOG(Error, "pump %" ET_PRIsize_t " is dry");', "pump # is dry"),
        ("ET_LOG(Error, \"pump '%.4s' is dry, %s\", a, b);", "pump * is dry *"),
        ('ET_LOG(Error, "is dry at %x", a);', "is dry at *"),
        ('ET_LOG(Error, "pump_%d is 100%% dry\\n");', "* is # dry"),
        ('ET_LOG(Error, "see http://pump (now, \\"really\\")");', "see http pump now really"),
        ('ET_LOG(Error, "pump is \\\n    dry");', "pump is dry"),
        (
            "ET_CHECK_OR_RETURN_ERROR(f(a, ',') > g[1, 2], Dry, /* why, */ \"pump is dry\");",
            "pump is dry",
        ),
        ("ET_KERNEL_CHECK(ctx, is_wet(pump), Dry, out);", "Check failed is_wet pump"),
        ('ET_CHECK_OR_RETURN_FALSE(is_wet(pump), "%s", why);', "Check failed is_wet pump *"),
        ('VK_CHECK_COND(ok, "no pump named ", name("x"), " here");', "no pump named * here"),
        ('throw std::runtime_error("no pump " + std::to_string(n));', "no pump *"),
        ('ETCoreMLLogError(error, "pump %@ is dry", name);', "pump * is dry"),
        ('#define DRY(n) \\\n  ET_LOG(Error, "pump %d is dry", n)', "pump # is dry"),
    ],
)
def test_reads_the_fixed_words(source, expected):
    assert [spelled(call.wording) for call in calls(source)] == [expected]


@pytest.mark.parametrize(
    "source",
    [
        '// ET_LOG(Error, "pump is dry");',
        '/* ET_LOG(Error,\n "pump is dry"); */',
        'MY_ET_LOG(Error, "pump is dry");',
        'ET_LOG(Error, "%s", text);',
        'ET_LOG(Error, "pump is dry"',
        "ET_CHECK_OK_OR_RETURN_ERROR(status);",
        "#define ET_CHECK(condition) abort()",
        '#define DRY(text) \\\n  ET_LOG(Error, "pump is dry: " text)',
    ],
)
def test_ignores_what_prints_no_message_of_its_own(source):
    assert calls(source) == []


def test_gives_the_first_and_last_line_of_each_call():
    source = '/* one\ntwo */\nET_LOG(\n  Error, // three\n  "pump is dry");\nET_LOG(Info, "pump is wet");'
    assert [(call.first_line, call.last_line) for call in calls(source)] == [(3, 5), (6, 6)]
