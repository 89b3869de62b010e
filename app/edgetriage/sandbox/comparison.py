"""Says in words what was compared, and how the outputs differ. No word here is the reporter's."""

from edgetriage.sandbox.attempt import Attempt
from edgetriage.sandbox.events import ResultEvent

_NOT_COMPARED = {
    "random": "Its output is random, so it could not be compared with eager PyTorch's.",
    "eager-failed": "The PyTorch model itself fails on these inputs, so nothing was compared.",
    "unlike-outputs": "Its outputs could not be paired with eager PyTorch's.",
    "unstable": "Rounding alone moves this model's output too far for a comparison to tell much.",
    "not-finite": "The PyTorch model itself gives only NaN or infinity, so nothing was compared.",
    "external-data": "Its weights are in a separate file, so it was not run.",
    "changed-interface": "A pass quantized its inputs or outputs, so they were not compared.",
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


def why_it_differs(attempt: Attempt, result: ResultEvent) -> str:
    where = []
    if len(attempt.programs) > 1 and result.program is not None:
        where.append(f"program {result.program + 1} of {len(attempt.programs)}")
    if result.call != "example" or where:
        where.append(_CALLERS[result.call])
    place = f"That is on {', with '.join(where)}. " if where else ""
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
        else _CALLERS[result.call]: None
        for result in results
    }
    methods = {(result.program, result.method) for result in results}
    programs = len({program for program, _ in methods})
    subject = "its output matches"
    if len(methods) > 1:
        counted = f"{programs} programs" if programs == len(methods) else f"{len(methods)} methods"
        subject = f"{counted} match"
    references = dict.fromkeys(_REFERENCES[result.reference] for result in results)
    clause = f"{subject} {' and '.join(references)} on {' and '.join(calls)}"
    ratios = [r.decibels for r in results if r.decibels is not None and not r.faint]
    if ratios:
        return f"{clause} ({min(ratios):.0f} dB of signal to noise against the float model)"
    return clause + (
        " (it was not judged against the float model)" * ("the quantized graph" in references)
    )
