import pytest

from edgetriage.diagnosis.values import ClassOverrides
from edgetriage.evidence.rerun import Rerun
from edgetriage.pipeline import diagnose
from tests.reports import MISSING, failure, ids, thread, toy_knowledge


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    knowledge = toy_knowledge(
        tmp_path_factory.mktemp("packs"),
        failure(
            "root", r"root broke(?: at (?P<size>\d+))?", outranks=["symptom"], unless=["recovered"]
        ),
        failure("symptom", "symptom shows"),
        failure("other", "other broke", kind="limitation"),
        failure(
            "big",
            {
                "match": r"size (?P<size>\d+)",
                "when": "size | int > 9",
                "with": ["on (?P<chip>SM\\d+)"],
            },
        ),
        failure("vague", {"match": "it hangs", "weak": True}, ask="Which device is it?"),
        failure("old-bug", "old bug", kind="bug", fixed_in="1.2.0"),
        failure("counted", "merely counted", silent=True),
        requests=["Feature request"],
        harmless=["is fine"],
        environment={"version": [r"toy (?P<value>[\d.a]+)"]},
    )
    return lambda *posts, title="", **more: diagnose(
        thread(*posts, title=title), knowledge=knowledge, **more
    )


def standings(triage):
    return {one.id: one.standing for one in triage.diagnosis.considered}


def test_a_root_cause_outranks_its_symptom(toy):
    triage = toy("root broke\nThen I get:\nsymptom shows")
    assert standings(triage) == {"root": "stated", "symptom": "outranked"}
    assert ids(toy("symptom shows", "root broke")) == ["root"]


def test_a_symptom_that_goes_on_alone_is_a_new_failure(toy):
    assert ids(toy("root broke", "symptom shows")) == ["symptom", "root*"]


@pytest.mark.parametrize(
    ("posts", "expected"),
    [
        (["root broke", "other broke"], ["other", "root*"]),
        (["root broke", "other broke", "root broke"], ["root", "other*"]),
        (["root broke\nI mended that, and now:\nother broke"], ["other", "root*"]),
        (["```\nroot broke\n```\nSecond try\n```\nother broke\n```"], ["other", "root*"]),
        (["root broke\nother broke"], ["root", "other"]),
        (["root broke\nWithout the flag I get:\nother broke"], ["root", "other"]),
        (["root broke\nBefore that I had this, which I fixed:\nother broke"], ["root", "other"]),
        (["root broke", "other broke\nI no longer get root broke."], ["other", "root*"]),
        (["root broke\nI wonder if other broke too."], ["root", "other"]),
        (["root broke", "Now I get other broke instead."], ["other", "root*"]),
    ],
)
def test_the_newest_failure_leads(toy, posts, expected):
    assert ids(toy(*posts)) == expected


def test_the_title_is_evidence_and_is_not_superseded_by_its_body(toy):
    assert ids(toy("", title="root broke")) == ["root"]
    assert "root" in ids(toy("root broke\nI tried a workaround:\nother broke", title="root broke"))


def test_moving_on_to_an_unknown_error_silences_the_old_answer(toy):
    triage = toy("root broke", "I mended that, and now:\nValueError: something new")
    assert (ids(triage), triage.text) == (["root*"], None)
    assert [one.explained for one in triage.diagnosis.signatures] == [True, False]


def test_repeating_the_same_exception_is_not_moving_on(toy):
    assert ids(toy("root broke\nValueError: so", "Still:\nValueError: so")) == ["root"]


def test_facts_come_from_the_latest_showing(toy):
    (finding,) = toy("root broke at 1", "root broke at 2\nroot broke at 3").diagnosis.findings
    assert (finding.facts, finding.every["size"]) == ({"size": "2"}, ("2", "3"))
    assert (finding.first_post, finding.post) == (0, 1)


def test_unless_and_harmless_rule_out(toy):
    assert standings(toy("root broke\nrecovered")) == {"root": "ruled-out"}
    assert ids(toy("root broke\nrecovered", "root broke")) == ["root"]
    assert ids(toy("root broke, which is fine")) == []


def test_with_and_when_must_hold(toy):
    assert toy("size 10", title="on SM8550").diagnosis.findings[0].facts == {
        "size": "10",
        "chip": "SM8550",
    }
    assert ids(toy("size 10")) == ids(toy("size 9 on SM8550")) == []


def test_a_weak_match_asks_and_names_nothing(toy):
    triage = toy("it hangs")
    assert (ids(triage), triage.diagnosis.candidates) == ([], ("vague",))
    assert "Which device is it?" in triage.text
    assert "Which device" not in toy("it hangs\nroot broke").text


def test_a_request_keeps_its_findings_and_raises_a_doubt(toy):
    triage = toy("root broke\nit hangs", title="Feature request")
    assert (ids(triage), triage.answer.doubts) == (["root"], {"request"})


@pytest.mark.parametrize(
    ("version", "regression"), [("1.1.0", False), ("1.2.0a0", False), ("1.2.0", True), ("", False)]
)
def test_a_fixed_bug_means_upgrade_or_regression(toy, version, regression):
    comment = toy(f"old bug in toy {version}").text
    assert ("regression" in comment) == regression
    assert ("upgrade to 1.2.0" in comment) == ("mend old-bug" in comment) == (not regression)


def test_a_silent_class_is_counted_without_a_comment(toy):
    for triage in (
        toy("merely counted"),
        toy("root broke", choices=ClassOverrides(silent=frozenset({"root"}))),
    ):
        assert (triage.text, len(triage.diagnosis.silent)) == (None, 1)


def test_withdrawing_a_cause_does_not_bring_out_its_symptom(toy):
    triage = toy("root broke\nsymptom shows", choices=ClassOverrides(withdrawn=frozenset({"root"})))
    assert standings(triage) == {"root": "withdrawn", "symptom": "outranked"}
    assert triage.text is None


@pytest.mark.parametrize(
    "report",
    ["RuntimeError: root broke", "root broke", "root broke\nRuntimeError: symptom shows"],
)
def test_a_withdrawn_class_leaves_its_errors_unexplained(toy, report):
    def errors(*withdrawn):
        triage = toy(report, choices=ClassOverrides(withdrawn=frozenset(withdrawn)))
        return {(one.text, one.explained) for one in triage.diagnosis.signatures}

    assert {explained for _, explained in errors()} == {True}
    assert errors("root") == {(text, False) for text, _ in errors()}
    assert errors("other") == errors()


def test_a_maintainers_class_leads_until_a_new_failure(toy):
    choices = ClassOverrides(set_class="symptom", set_in_post=1)
    assert ids(toy("root broke", ("bo", "/triage class symptom"), choices=choices)) == ["symptom"]
    assert ids(toy("", ("bo", "/triage class symptom"), "other broke", choices=choices)) == [
        "other",
        "symptom*",
    ]


def test_a_rerun_adds_facts_but_supersedes_nothing(toy):
    triage = toy("root broke", rerun=Rerun("reproduced", "root broke at 7\nother broke"))
    assert ids(triage) == ["root", "other"]
    assert triage.diagnosis.findings[0].facts == {"size": "7"}
    assert ids(toy("", rerun=Rerun("cannot-run-here", "root broke"))) == []


def test_a_bare_status_names_no_cause_and_asks_for_the_log():
    triage = diagnose(thread("Execution of method forward failed with status 0x12"))
    assert ids(triage) == []
    assert {"missing-inputs", "static-input-resized"} <= set(triage.diagnosis.candidates)
    assert "`0x12` is `InvalidArgument`" in triage.text
    assert "paste the runtime's own log" in triage.text


def test_a_log_that_is_already_there_is_not_asked_for():
    log = "[op_odd.cpp:9] Check failed (x): never seen\nRuntimeError: method->execute() failed with error 0x12"
    assert diagnose(thread(log)).text is None


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Failed to load method forward, error: 0x:20", "NotFound"),
        ("load_method gives me error code 32.", "NotFound"),
        ("[ExecuTorch Error 0x12] Invalid argument", "InvalidArgument"),
        ('Error Domain=org.pytorch.executorch.error Code=35 "x"', "InvalidProgram"),
        ("Model load failure: 34", "AccessFailed"),
        ("module.forward() returns Error::NotSupported", "NotSupported"),
        ("make[2]: *** [executorch] Error 20", None),
        ("pip failed with error code 18", None),
    ],
)
def test_status_codes_are_decoded_however_they_are_written(text, name):
    assert [one.name for one in diagnose(thread(text)).diagnosis.statuses][:1] == (
        [name] if name else []
    )


def test_a_report_on_one_project_gets_no_advice_from_another():
    assert ids(diagnose(thread(f"import tvm\n{MISSING}"))) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('At first I had "root broke", which I fixed by linking. Now other broke.', ["other"]),
        ("I solved root broke, but now other broke.", ["other"]),
        ("After fixing `root broke` I am stuck.", []),
        ("The root broke error is gone.", []),
        ("- [ ] root broke", []),
        ("[ RUN      ] A.B\nroot broke\n[       OK ] A.B (0 ms)", []),
        ("[ RUN      ] A.B\nroot broke\n[  FAILED  ] A.B\n[       OK ] A.C", ["root"]),
        ("~~root broke~~ solved", []),
        ("After fixing the path I get `root broke`.", ["root"]),
        ("I don't get why `root broke` shows up.", ["root"]),
        ("I thought `root broke` was fixed, what is wrong?", ["root"]),
        ("Unlike the demo app mine prints `root broke`.", ["root"]),
        ("I get `root broke` although the issue about it was resolved.", ["root"]),
        ("I fixed the path and get root broke.", ["root"]),
        ("I thought I fixed root broke but it comes back.", ["root"]),
        ("I get root broke, and if I drop a layer it is gone.", ["root"]),
        ("I get root broke. The warning is gone.", ["root"]),
    ],
)
def test_an_error_that_is_not_the_trouble_is_not_stated(toy, text, expected):
    assert ids(toy(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "People get `root broke`, but I do not get that error.",
        "It is not the usual `root broke` problem.",
        "If you see `root broke`, rebuild.",
        "This is not the same as #13, which had `root broke`.",
    ],
)
def test_an_error_that_may_be_denied_raises_a_doubt(toy, text):
    assert toy(text).answer.doubts == {"mention"}


def test_a_wish_for_a_better_message_raises_a_doubt():
    assert "request" in diagnose(thread(MISSING, title="Better error message")).answer.doubts


def test_a_discussion_of_an_error_gets_no_comment():
    title = "[RFC] Register kernels"
    assert diagnose(thread(MISSING, title=title)).text is None
    assert diagnose(thread(f"{title}\n{MISSING}")).text is None
    assert diagnose(thread(f"{title}\n{MISSING}", title="It fails")).text is not None
