"""A line that a stored issue shows is found again, and its drafted failure file matches it."""

import re

import pytest
import yaml

from edgetriage.evidence.rerun import Culprit, Releases, Rerun, Run
from edgetriage.store.base import now
from edgetriage.store.tables.reruns import RerunRow
from tests import samples
from tests.site import NAME, listed

# Each error as two issues show it.
LOGS = {
    "signal": "F/libc    ( 9): Fatal signal 11 (SIGSEGV), code 1 (SEGV_MAPERR), fault addr 0x{n}0 in tid 1{n} (Thread-2)",
    "frame": "F/DEBUG   (11): signal 6 (SIGABRT), code -1 (SI_QUEUE), fault addr --------\n"
    "F/DEBUG   (11):       #01 pc 0000000000b9559{n}  /data/app/x/base.apk!libapp.so (app::Cache::find(int)+8)",
    "cause": "E/AndroidRuntime( {n}): Caused by: java.io.IOException: widget {n} is gone",
    "shell": "zsh: segmentation fault  python run{n}.py",
    "terminate": "libc++abi: terminating due to uncaught exception of type std::bad_widget: size {n}",
    "abort": "F/DEBUG   (1{n}): Abort message: 'the widget table overflowed at row {n}'",
    "compiler": "/src/a{n}.cpp:{n}:17: error: no member named 'widget' in 'Gadget'",
    "two lines": "CMake Error at a/CMakeLists.txt:1{n} (message):\n  No widget was found.",
    "negative": "ValueError: the widget offset -{n} is out of range for width 1{n}",
    "utf": "ValueError: widget name is not valid UTF-8 at byte {n}",
    "node": "KeyError: 'aten_convolution_default_{n}'",
    "same start": "ValueError: widget name is not valid ASCII at byte {n}",
}


@pytest.fixture
def site(open_site):
    site = open_site()
    site.add(
        *(
            listed(f"It fails:\n```\n{log.format(n=n)}\n```", name)
            for name, log in LOGS.items()
            for n in (3, 7)
        )
    )
    return site


def test_a_pasted_line_finds_its_error_and_its_issue(site):
    for name, log in LOGS.items():
        for pasted in (log.format(n=5), "12:00:01 |worker| " + log.format(n=5).replace("\n", " ")):
            errors = site.api("/signatures", q=pasted)
            titles = {
                issue["title"]
                for e in errors
                for issue in site.api("/issues", signature=e["fingerprint"])
            }
            assert name in titles or (pasted.startswith("12") and name == "frame"), (name, pasted)
        line = log.format(n=3).rpartition("\n")[2]
        assert f">{name}</a>" in site.page("/search", q=line).text or len(line.split()) < 4, name
    assert site.api("/signatures", q="4711") == []


def test_every_draft_matches_the_lines_of_its_issues_and_has_its_own_id(site):
    errors = [site.api(f"/unknown/{error['fingerprint']}") for error in site.api("/unknown")]
    assert len({error["draft"]["file"] for error in errors}) == len(errors) >= len(LOGS)
    for error in errors:
        [pattern] = yaml.safe_load(error["draft"]["text"])["patterns"]
        for issue in site.api("/issues", unknown=error["fingerprint"]):
            assert re.search(pattern, LOGS[issue["title"]].format(n=9)), (pattern, issue["title"])
        assert not re.search(pattern, samples.resized())


def test_a_known_errors_address_leads_to_its_class(open_site):
    site = open_site()
    site.add(listed(samples.resized()))
    [error] = site.api("/signatures")
    page = site.page(f"/unknown/{error['fingerprint']}")
    assert page.headers["location"] == "/classes/static-input-resized"


def test_filters_take_any_letter_case_and_a_platform_label(open_site):
    site = open_site()
    site.add(entry := listed("OS: macOS 15\nIt fails.", labels=[{"name": "platform: Android"}]))
    assert len(site.api("/issues", platform="ANDROID")) == 1
    link = f"https://github.com/{NAME}/issues/{entry['number']}"
    assert link in site.page(f"/issues/{NAME}/{entry['number']}").text


def test_a_paste_that_is_too_long_comes_back_in_its_form(open_site):
    site = open_site(dashboard_public=True)
    page = site.http.post("/try", data={"report": "my paste " * 130_000})
    assert (page.status_code, "over the limit" in page.text, "my paste my" in page.text) == (
        413,
        True,
        True,
    )


def test_issues_that_a_release_fixes_and_faulty_operators_are_listed(open_site, database_url):
    site = open_site(database_url)
    site.add(*(listed("It fails.", title) for title in ("bisected", "rechecked", "still broken")))
    with site.service.database.write() as session:
        for issue_id, fixed_in, rechecks in (
            (1, "1.5.1", {}),
            (2, None, {"1.6.0": "not-reproduced"}),
            (3, None, {"1.6.0": "reproduced"}),
        ):
            result = Rerun(
                "reproduced",
                runs=(Run("1.0.0", "2.9", "reproduced"),),
                culprit=Culprit("aten.max_pool2d.default", "pool", 3, "xnnpack"),
                minimal="print('<minimal>')",
                releases=Releases(None, "1.0.0", fixed_in, ("1.0.0",)),
            ).to_json()
            session.add(
                RerunRow(
                    issue_id=issue_id,
                    script_digest="",
                    requested_at=now(),
                    state="done",
                    outcome="reproduced",
                    result=result,
                    rechecks=rechecks,
                )
            )
    assert "aten.max_pool2d.default" in [row["culprit"] for row in site.api("/inbox")]
    fixed = site.api("/reruns/fixed")
    assert [(row["title"], row["passes_on"]) for row in fixed] == [
        ("bisected", "1.5.1"),
        ("rechecked", "1.6.0"),
    ]
    assert site.api("/reruns/operators") == [
        {"operator": "aten.max_pool2d.default", "backend": "xnnpack", "issues": 3, "open": 3}
    ]
    assert len(site.api("/issues", operator="aten.max_pool2d.default")) == 3
    assert "Passes on 1.6.0" in site.page("/reruns").text
    assert "&lt;minimal&gt;" in site.page(f"/issues/{NAME}/{fixed[0]['number']}").text


def test_a_draft_takes_no_line_from_a_private_repository(open_site):
    site, line = open_site(), "```\nValueError: the zqwidget at /data/{}/a.bin has no header\n```"
    site.add(listed(line.format("zqhushed")), name="secret/executorch", public=False)

    def draft():
        [error] = site.api("/unknown")
        return site.api(f"/unknown/{error['fingerprint']}")["draft"]

    alone = yaml.safe_load(draft()["text"])
    [pattern] = alone.pop("patterns")
    assert pattern.startswith("TODO") and "zqhushed" not in pattern
    assert "zq" not in f"{alone}{draft()['file']}"
    site.add(listed(line.format("open")))
    assert ("/data/open/" in draft()["text"], "zqhushed" in draft()["text"]) == (True, False)


# Each crash as two machines show it, and the function that it happened in.
CRASHES = {
    "gdb": (
        "Program received signal SIGSEGV, Segmentation fault.\n"
        "#0  0x00007ffff7a{n}2428 in zq::Planner::place(int) () from /opt/v{n}/libzq.so\n"
        "#1  0x00007ffff7a{n}402a in zq::Run(zq::Graph&) () from /opt/v{n}/libzq.so",
        "zq::Planner::place",
    ),
    "handler": (
        "!!!!!!! Segfault encountered !!!!!!!\n"
        '  File "/w{n}/src/fold.cc", line 4{n}, in zq::Folder::Visit(zq::Node const*)\n'
        '  File "/w{n}/src/pass.cc", line 9{n}, in zq::Pass::Apply()',
        "zq::Folder::Visit",
    ),
    "tombstone": (
        "F/libc    ( {n}): Fatal signal 11 (SIGSEGV), code 1 (SEGV_MAPERR), fault addr 0x0 in tid {n}\n"
        "F/DEBUG   (1{n}):       #00 pc 00000000000{n}1f2c  /data/app/a{n}/lib/arm64/libzq.so (zq_pack_rows+{n}4)",
        "zq_pack_rows",
    ),
    "apple": (
        "Exception Type:  EXC_BAD_ACCESS (SIGSEGV)\nThread 0 Crashed:\n"
        "0   Demo   0x000000010{n}028 ZqFillCache + 1{n}",
        "ZqFillCache",
    ),
}


def crash_site(open_site):
    site = open_site()
    for name, (log, _) in CRASHES.items():
        site.add(*(listed(f"It dies:\n```\n{log.format(n=n)}\n```", name) for n in (3, 7)))
    return site


def test_a_crashs_draft_names_its_function_and_matches_no_other_crash(open_site):
    site, matched = crash_site(open_site), []
    for error in site.api("/unknown"):
        text = site.api(f"/unknown/{error['fingerprint']}")["draft"]["text"]
        [pattern] = yaml.safe_load(text)["patterns"]
        names = [name for name, (log, _) in CRASHES.items() if re.search(pattern, log.format(n=9))]
        if "Other failures print these words too" not in text:
            assert [CRASHES[name][1] in pattern for name in names] == [True], pattern
            matched += names
    assert sorted(matched) == sorted(CRASHES)


@pytest.mark.parametrize(
    ("pasted", "title"),
    [
        ("#5  0x00005555deadbeef in zq::Run(zq::Graph&) () from /usr/lib/libzq.so", "gdb"),
        ("frame #2: 0x0000000104f3 libzq.dylib`zq::Pass::Apply() + 88", "handler"),
        ('File "/home/bo/zq/src/pass.cc", line 12, in zq::Pass::Apply()', "handler"),
        ("10-02 09:00:01.123  81  81 F DEBUG   :  #04 pc 0000ab12  /data/b/libzq.so (zq_pack_rows+8)", "tombstone"),
        ("ZqFillCache", "apple"),
        ('File "/srv/venv/lib/zq/lowering.py", line 7, in fold_constants', "python"),
        ("at com.zq.Loader.open(Loader.java:12)", "python"),
    ],
)  # fmt: skip
def test_a_frame_from_another_machine_finds_the_stored_backtrace(open_site, pasted, title):
    site = crash_site(open_site)
    frames = '  File "/home/al/zq/lowering.py", line 90, in fold_constants\nat com.zq.Loader.open(Loader.java:48)'
    site.add(listed(f"```\n{frames}\n```", "python"))
    page = site.page("/search", q=pasted).text
    assert [name for name in (*CRASHES, "python") if f">{name}</a>" in page] == [title]


def test_a_pasted_line_finds_its_class_though_no_issue_has_it(open_site):
    line = "E 00:00:01.5 executorch:method.cpp:816] Missing operator: [3] aten::rand.out"
    assert "/classes/operator-not-registered" in open_site().page("/search", q=line).text
