"""Says in words why a program's output differs, and which ways of using it were left out."""

from edgetriage.sandbox.attempt import Attempt
from edgetriage.sandbox.comparison import place_of
from edgetriage.sandbox.events import ResultEvent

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


def conclusion_of(result: ResultEvent) -> str:
    if not (result.wrong or result.skipped):
        return "The quantization loses the accuracy, and not the runtime."
    return _CONCLUSIONS.get(result.cause or "", "")


def why_it_differs(attempt: Attempt, result: ResultEvent) -> str:
    place = place_of(attempt, result)
    if not result.wrong:
        is_faithful = "" if result.skipped else _RUNTIME_IS_RIGHT
        return (
            f"{place}The signal-to-noise ratio is {result.decibels:.0f} dB. {is_faithful}The "
            "quantization lost the accuracy: calibrate on real inputs before `convert_pt2e`."
        )
    portable = attempt.fallback
    if result.cause:
        return place + _CAUSES[result.cause]
    if portable and not (portable.skipped or portable.wrong) and len(attempt.programs) == 1:
        return f"{place}With no delegate the output is right, which points at the delegate."
    if result.reference == "quantized":
        return f"{place}So the fault is in lowering or the runtime, and not in the quantization."
    return place.strip()


def what_was_not_tried(attempt: Attempt) -> tuple[str, ...]:
    """Phrases for the ways of using the program that the calls left out."""
    kinds = {result.call for result in attempt.results}
    inputs = attempt.program.inputs if attempt.program else ()
    can_grow = any(declared.upper_shape() != (declared.shape or ()) for declared in inputs)
    changes_an_input = any("input" in result.parts for result in attempt.results)
    phrases = {
        "whether a changed input reaches the caller's own tensor": changes_an_input,
        "any delegate, as the script does not lower the model": "lowered-here" in attempt.markers,
        "running the program": bool(attempt.not_run),
        "loading from a file": "from-memory" in attempt.markers,
        "the largest size that the export allows": can_grow and "largest" not in kinds,
        "a second call": all(r.place == 0 for r in attempt.results) and bool(attempt.results),
    }
    return tuple(phrase for phrase, applies in phrases.items() if applies)
