import json

import pytest
from pydantic import ValidationError

from edgetriage.sandbox.events import ResultEvent, schema_with
from edgetriage.sandbox.pytorch.events import CutValue

EVENT = schema_with()
PROGRAM = {"event": "program", "operators": [], "delegates": [], "planned_bytes": 0, "inputs": []}


@pytest.mark.parametrize(
    "forged",
    [
        {"operators": ["`@everyone`"]},
        {"planned_bytes": -1},
        {"planned_bytes": "1"},
        {"verified": True},
        {"event": "fixed"},
    ],
)
def test_what_breaks_the_schema_is_refused(forged):
    assert EVENT.validate_json(json.dumps(PROGRAM)).planned_bytes == 0
    with pytest.raises(ValidationError):
        EVENT.validate_json(json.dumps(PROGRAM | forged))


@pytest.mark.parametrize(
    "literal", ["exit()", "'a' + b", "torch.load('x')", "1\nimport os", "'@me'"]
)
def test_a_recipe_can_bring_no_code_into_the_minimal_script(literal):
    assert CutValue(literal="1.7").literal == "1.7"
    with pytest.raises(ValidationError):
        CutValue(literal=literal)


@pytest.mark.parametrize(
    ("facts", "differs"),
    [
        ({"difference": 0.1}, False),
        ({"difference": 0.001, "wrong": 1}, True),
        ({"decibels": 25.0}, False),
        ({"decibels": 0.0}, True),
        ({"decibels": 0.0, "faint": True}, False),
    ],
)
def test_a_result_differs_by_its_elements_or_its_noise(facts, differs):
    assert ResultEvent(event="result", **facts).differs is differs
