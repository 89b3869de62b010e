"""Says in words what was compared, and how the outputs differ. No word here is the reporter's."""

from edgetriage.sandbox.attempt import Attempt
from edgetriage.sandbox.events import ResultEvent, StageEvent

_NOT_COMPARED = {
    "random": "Its output is random, so it could not be compared.",
    "eager-failed": "The model itself fails on these inputs, so nothing was compared.",
    "unlike-outputs": "Its outputs could not be paired with the model's.",
    "unstable": "Rounding or a tie can move this model's output too far to compare it.",
    "not-finite": "The model itself gives only NaN or infinity, so nothing was compared.",
    "external-data": "Its weights are in a separate file, so it was not run.",
    "changed-interface": "A pass quantized its inputs or outputs, so only the script can call it.",
    "shared-state": "Its methods share state, so the script's calls were not compared.",
    "no-reference": "I have no reference for a module that the script writes and only builds.",
    "not-built": "The script does not run the module, and I could not, so no output was compared.",
}
_CALLERS = {
    "script": "the script's own call",
    "example": "the example inputs",
    "app": "the app's call",
    "seeded": "inputs that I chose",
}
_SIZES = {
    "smallest": "its smallest size",
    "small": "a small size",
    "odd": "an odd size",
    "large": "a larger size",
    "largest": "its largest size",
}
_ORDINALS = {1: "second", 2: "third"}
_CHANGED = {
    "input": "the new values that it returns for its inputs",
    "buffer": "the buffers that it changes",
}
_REFERENCES = {
    "eager": "eager PyTorch",
    "exported": "the exported graph",
    "quantized": "the quantized graph",
    "onnxruntime": "onnxruntime",
    "onnx": "ONNX's reference evaluator",
    "unchanged": "the original module",
}


def reference_of(result: ResultEvent) -> str:
    """What a result was found to differ from, or to match."""
    return (
        "the float model" if result.differs and not result.wrong else _REFERENCES[result.reference]
    )


def call_in_words(call: ResultEvent | StageEvent) -> str:
    if call.call == "again":
        return f"a {_ORDINALS.get(call.place, 'later')} call"
    if call.call in _SIZES:
        return f"{_SIZES[call.call]}, {list(call.shape or ())}"
    return _CALLERS[call.call]


def place_of(attempt: Attempt, result: ResultEvent) -> str:
    """Sentences on which call gives the wrong result, where that is not plain."""
    where = []
    if len(attempt.programs) > 1 and result.program is not None:
        where.append(f"program {result.program + 1} of {len(attempt.programs)}")
    is_the_only_call = result.call == "script" and len(attempt.results) == 1
    if where or not (result.call == "example" or is_the_only_call):
        where.append(call_in_words(result))
    place = f"That is on {', with '.join(where)}. " if where else ""
    same = (r for r in attempt.compared if (r.program, r.method) == (result.program, result.method))
    if any(r.call == "example" and not (r.differs and r.part == "output") for r in same):
        place += "The output for the example inputs is right. " * (result.part == "output")
    return place


def what_was_not_compared(attempt: Attempt) -> str:
    reasons = [_NOT_COMPARED[result.skipped] for result in attempt.results if result.skipped]
    if "unjudged" in attempt.markers:
        reasons.append("Some of the script's own calls could not be followed.")
    if attempt.tests and attempt.tests.skipped:
        reasons.append("Some of its tests were skipped.")
    if attempt.compared and reasons:
        reasons.insert(0, "Not all of it was compared.")
    if is_compared_with_itself(attempt):
        reasons.append("Both sides use the same kernels, so a wrong kernel would not show.")
    return " ".join(dict.fromkeys(reasons))


def is_compared_with_itself(attempt: Attempt) -> bool:
    return any(result.reference == "unchanged" for result in attempt.compared)


def what_matches(attempt: Attempt) -> str:
    """A clause that claims no more than was compared, or nothing if nothing was."""
    if not (results := attempt.compared) or attempt.mismatch:
        return ""
    own = sum(result.call == "script" for result in results)
    calls = {
        f"the script's own {own} calls"
        if result.call == "script" and own > 1
        else call_in_words(result): None
        for result in results
        if result.call not in _SIZES
    }
    if shapes := sorted({result.shape or () for result in results if result.call in _SIZES}):
        calls[f"the shape{'s' * (len(shapes) > 1)} {listed([str([*s]) for s in shapes[:6]])}"] = (
            None
        )
    methods = {(result.program, result.method) for result in results}
    programs = len({program for program, _ in methods})
    subject = "its output matches"
    if len(methods) > 1:
        counted = f"{programs} programs" if programs == len(methods) else f"{len(methods)} methods"
        subject = f"{counted} match"
    references = dict.fromkeys(_REFERENCES[result.reference] for result in results)
    clause = f"{subject} {' and '.join(references)} on {listed([*calls])}"
    if changed := [
        name for part, name in _CHANGED.items() if any(part in r.parts for r in results)
    ]:
        clause += f", as do {listed(changed)}"
    ratios = [r.decibels for r in results if r.decibels is not None and not r.faint]
    if ratios:
        return f"{clause} ({min(ratios):.0f} dB of signal to noise against the float model)"
    return clause + (
        " (it was not judged against the float model)" * ("the quantized graph" in references)
    )


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
