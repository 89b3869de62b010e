import pytest
import yaml

from edgetriage.curation import check
from edgetriage.curation.check import check_failure
from edgetriage.knowledge.load import shipped_knowledge, with_failure_file
from tests.reports import failure, toy_knowledge

EXAMPLES = {
    "match": [{"text": "broke at 3", "facts": {"n": 3}, "says": ["mend"]}],
    "no_match": ["works"],
}


def faults_of(id, knowledge):
    return check_failure(id, knowledge).faults


def warnings_of(id, knowledge):
    return check_failure(id, knowledge).warnings


@pytest.mark.slow
@pytest.mark.parametrize("id", shipped_knowledge().failures)
def test_each_shipped_class_passes_its_check(id):
    assert faults_of(id, shipped_knowledge()) == []


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({}, None),
        ({"patterns": ["fell at (?P<n>3)"]}, "no pattern matches it"),
        ({"patterns": ["broke at (?P<n>3)|works"]}, "no_match example 1: it matches"),
        ({"patterns": ["(?P<n>broke)"]}, "`n` is 'broke', not '3'"),
        ({"fix": "wait."}, "does not say 'mend'"),
        ({"fix": "mend {{ n }}."}, "prints a missing fact with no facts"),
        ({"fix": "mend it, as in #12."}, "would notify or link #12"),
        ({"cause": "It broke\nin two."}, "one whole sentence"),
        ({"outranks": ["nothing"]}, "which is no class"),
        (
            {"examples": {**EXAMPLES, "match": [{"text": "broke at 3", "never": ["mend"]}]}},
            "says 'mend'",
        ),
        ({"statuses": [7]}, "the pack has no status 0x7"),
    ],
)
def test_a_fault_is_reported(tmp_path, change, fault):
    one = {**failure("a", r"broke at (?P<n>\d)", examples=EXAMPLES), **change}
    faults = faults_of("a", toy_knowledge(tmp_path, one))
    assert any(fault in text for text in faults) if fault else faults == []


def test_an_example_runs_against_the_whole_pack(tmp_path):
    weaker = failure("a", r"broke at (?P<n>\d)", examples=EXAMPLES)
    knowledge = toy_knowledge(tmp_path, weaker, failure("b", "broke", outranks=["a"]))
    assert faults_of("a", knowledge) == ["match example 1: b explains it"]


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        ({"do": "mend <THING>."}, "`placeholders` lacks <THING>"),
        ({"do": "mend it.", "when": "n"}, "no step applies with no facts"),
    ],
)
def test_a_faulty_step_is_reported(tmp_path, step, fault):
    file = failure("a", r"broke at (?P<n>\d)", examples=EXAMPLES, steps=[step])
    del file["fix"]
    assert faults_of("a", toy_knowledge(tmp_path, file)) == [fault]


def test_a_pattern_without_an_example_is_a_fault_only_in_a_shipped_pack(tmp_path, monkeypatch):
    file = failure("a", r"broke at (?P<n>\d)", "fell over", examples=EXAMPLES)
    knowledge = toy_knowledge(tmp_path, file)
    lack = ["pattern 2 has no example: fell over"]
    assert (faults_of("a", knowledge), warnings_of("a", knowledge)) == ([], lack)
    monkeypatch.setattr(check, "SHIPPED", tmp_path)
    assert (faults_of("a", knowledge), warnings_of("a", knowledge)) == (lack, [])


@pytest.mark.parametrize("pattern", ["in", "SIGSEGV", r"signal \d+ .*in tid", "executorch"])
def test_a_pattern_that_unrelated_reports_match_is_a_fault(tmp_path, pattern):
    examples = {"match": ["executorch: signal 11 (SIGSEGV) in tid 4"], "no_match": ["works"]}

    def broad(entry):
        path = tmp_path / "crash.yaml"
        path.write_text(yaml.safe_dump(failure("crash", entry, examples=examples)))
        knowledge, _ = with_failure_file(shipped_knowledge(), path)
        return [fault for fault in faults_of("crash", knowledge) if "is too broad" in fault]

    assert broad(pattern)
    assert not broad({"match": pattern, "with": ["zq_pack_rows"]})


def checked(tmp_path, **keys):
    file = failure("a", r"broke at (?P<n>\d)", examples=EXAMPLES) | keys
    if "steps" in keys:
        del file["fix"]
    settings = {"environment": {"setting": [{"match": "app", "value": "app"}]}}
    return check_failure("a", toy_knowledge(tmp_path, file, **settings))


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"steps": [{"do": "mend.", "when": "not report.seting"}]}, "`report.seting`"),
        ({"steps": [{"do": "mend.", "when": "report.setting not in ['ap']"}]}, "to be 'ap'"),
        ({"basis": {"certain": "owner.cal == 'reporter'"}}, "`owner.cal`"),
        ({"basis": {"certain": "owner.call == 'user'"}}, "to be 'user'"),
        ({"let": {"early": "late", "late": "n"}}, "`let early` uses `late`"),
        ({"let": {"found": "kernel(n)"}, "more": "{% if found.sinse %}x{% endif %}"}, "`found.sinse`"),
        ({"derive": {"twice": "hint"}, "clues": {"hint": ["x"]}}, "`derive twice` uses `hint`"),
    ],
)  # fmt: skip
def test_a_name_that_can_have_no_value_is_a_fault(tmp_path, keys, fault):
    assert [fault in text for text in checked(tmp_path, **keys).faults] == [True]


def test_what_no_example_reaches_is_named(tmp_path):
    steps = [{"do": "mend.", "tried": ["mended"]}, {"do": "wait.", "when": "n == '9'"}]
    result = checked(tmp_path, steps=steps, ask="Which?", basis={"certain": "n"})
    assert result.warnings == [
        "no example has tried step 1",
        "no example reaches step 2",
        "no example expects its question",
        "its `basis` needs an example that expects `certain`, and one that expects `likely`",
    ]


def test_an_example_can_expect_a_question_and_a_basis(tmp_path):
    patterns = [r"broke at (?P<n>\d)", {"match": "creaks", "weak": True}]
    examples = {
        "match": [{"text": "broke at 3", "basis": "certain"}],
        "ask": [{"text": "it creaks", "says": ["Where?"]}, "broke at 4"],
        "no_match": ["works"],
    }
    assert checked(tmp_path, patterns=patterns, ask="Where?", examples=examples).faults == [
        "match example 1: its basis is likely, not certain",
        "ask example 2: it gets a, and not this question",
    ]


def test_a_change_of_wording_differs_from_the_snapshot(tmp_path):
    knowledge = toy_knowledge(tmp_path, failure("a", r"broke at (?P<n>\d)", examples=EXAMPLES))
    assert check_failure("a", knowledge, update_snapshot=True).faults == []
    assert "**Fix:** mend a." in (tmp_path / "toy/snapshots/a.md").read_text()
    [fault] = checked(tmp_path, fix="mend it.").faults
    assert "differ from snapshots/a.md" in fault
