"""Says in words what was compared, and how the outputs differ. No word here is the reporter's."""

from edgetriage.sandbox.attempt import Attempt
from edgetriage.sandbox.events import ResultEvent, StageEvent

_NOT_COMPARED = {
    "random": "Its output is random, so it could not be compared with eager PyTorch's.",
    "eager-failed": "The PyTorch model itself fails on these inputs, so nothing was compared.",
    "unlike-outputs": "Its outputs could not be paired with eager PyTorch's.",
    "unstable": "Rounding alone moves this model's output too far for a comparison to tell much.",
    "not-finite": "The PyTorch model itself gives only NaN or infinity, so nothing was compared.",
    "external-data": "Its weights are in a separate file, so it was not run.",
    "changed-interface": "A pass quantized its inputs or outputs, so only the script can call it.",
    "shared-state": "Its methods share state, so the script's calls were not compared.",
}
_CAUSES = {
    "export": "The exported graph already differs from the model in `eval()` mode, so the cause "
    "lies before ExecuTorch.",
    "state": "The program starts a buffer that the model changes from zero, and not from its "
    "value at export: a .pte does not store that value unless it is told to.",
    "layout": "The script passes a tensor that is laid out in memory unlike the export's example, "
    "and the runtime reads it as if it were not. In the example's layout the output is right, "
    "and `.contiguous()` on both gives them the same.",
}
_RUNTIME_IS_RIGHT = "The program agrees with the quantized graph, so the runtime is not at fault. "
_CONCLUSIONS = {
    "export": "The export does not compute what the model does in `eval()` mode.",
    "state": "The output is wrong because the .pte does not keep a buffer's first value.",
    "layout": "The output is wrong because of the input's layout in memory.",
}
_CALLERS = {
    "script": "the script's own call",
    "example": "the example inputs",
    "app": "the app's call",
}
_SIZES = {
    "smallest": "its smallest size",
    "small": "a small size",
    "odd": "an odd size",
    "large": "a larger size",
    "largest": "its largest size",
}
_ORDINALS = {1: "second", 2: "third"}
_CHANGED = {"input": "the inputs", "buffer": "the buffers"}
_REFERENCES = {
    "eager": "eager PyTorch",
    "exported": "the exported graph",
    "quantized": "the quantized graph",
}


def reference_of(result: ResultEvent) -> str:
    """What a result that differs was found to differ from."""
    return _REFERENCES[result.reference] if result.wrong else "the float model"


def conclusion_of(result: ResultEvent) -> str:
    if not (result.wrong or result.skipped):
        return "The quantization loses the accuracy, and not the runtime."
    return _CONCLUSIONS.get(result.cause or "", "")


def call_in_words(call: ResultEvent | StageEvent) -> str:
    if call.call == "again":
        return f"a {_ORDINALS.get(call.place, 'later')} call"
    if call.call in _SIZES:
        return f"{_SIZES[call.call]}, {list(call.shape or ())}"
    return _CALLERS[call.call]


def why_it_differs(attempt: Attempt, result: ResultEvent) -> str:
    where = []
    if len(attempt.programs) > 1 and result.program is not None:
        where.append(f"program {result.program + 1} of {len(attempt.programs)}")
    if result.call != "example" or where:
        where.append(call_in_words(result))
    place = f"That is on {', with '.join(where)}. " if where else ""
    same = (r for r in attempt.compared if (r.program, r.method) == (result.program, result.method))
    if any(r.call == "example" and not (r.differs and r.part == "output") for r in same):
        place += "The output for the example inputs is right. " * (result.part == "output")
    if not result.wrong:
        is_faithful = "" if result.skipped else _RUNTIME_IS_RIGHT
        return (
            f"{place}The signal-to-noise ratio is {result.decibels:.0f} dB. {is_faithful}The "
            "quantization lost the accuracy: calibrate on real inputs before `convert_pt2e`."
        )
    portable = attempt.portable
    if result.cause:
        return place + _CAUSES[result.cause]
    if portable and not (portable.skipped or portable.wrong) and len(attempt.programs) == 1:
        return f"{place}With no delegate the output is right, which points at the delegate."
    if result.reference == "quantized":
        return f"{place}So the fault is in lowering or the runtime, and not in the quantization."
    return place.strip()


def what_was_not_compared(attempt: Attempt) -> str:
    reasons = [_NOT_COMPARED[result.skipped] for result in attempt.results if result.skipped]
    if "unjudged" in attempt.markers:
        reasons.append("Some of the script's own calls could not be followed.")
    if attempt.tests and attempt.tests.skipped:
        reasons.append("Some of its tests were skipped.")
    if attempt.compared and reasons:
        reasons.insert(0, "Not all of it was compared.")
    return " ".join(dict.fromkeys(reasons))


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
        clause += f", as do {listed(changed)} that it changes"
    ratios = [r.decibels for r in results if r.decibels is not None and not r.faint]
    if ratios:
        return f"{clause} ({min(ratios):.0f} dB of signal to noise against the float model)"
    return clause + (
        " (it was not judged against the float model)" * ("the quantized graph" in references)
    )


def what_was_not_tried(attempt: Attempt) -> tuple[str, ...]:
    """Phrases for the ways of using the program that the calls left out."""
    kinds = {result.call for result in attempt.results}
    inputs = attempt.program.inputs if attempt.program else ()
    can_grow = any(declared.upper_shape() != (declared.shape or ()) for declared in inputs)
    phrases = {
        "the rest of the script": attempt.cut_short,
        "any delegate, as the script does not lower the model": "lowered-here" in attempt.markers,
        "other command lines": "add_argument" in attempt.source,
        "loading from a file": "from-memory" in attempt.markers,
        "the largest size that the export allows": can_grow and "largest" not in kinds,
        "a second call": all(r.place == 0 for r in attempt.results) and bool(attempt.results),
        "the real weights": bool(attempt.substitutes),
    }
    return tuple(phrase for phrase, applies in phrases.items() if applies)


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
