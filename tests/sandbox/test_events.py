import json

import pytest
from pydantic import ValidationError

from edgetriage.sandbox.events import EVENT, Distance, ResultEvent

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
    ("dtype", "difference", "quantized", "differs"),
    [
        ("float32", 1e-3, False, False),
        ("float32", 0.1, False, True),
        ("float32", 0.1, True, False),
        ("float16", 0.1, False, False),
        ("float32", None, False, True),
        ("int64", 1.0, False, True),
    ],
)
def test_the_tolerance_follows_the_precision(dtype, difference, quantized, differs):
    outputs = (Distance(dtype=dtype, difference=difference, scale=10.0),)
    assert ResultEvent(event="result", outputs=outputs, quantized=quantized).differs is differs
