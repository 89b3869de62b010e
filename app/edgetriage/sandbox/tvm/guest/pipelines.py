"""All that a script did to a source, so that it can be done again to a part of it."""

from dataclasses import dataclass, field, replace
from typing import Any

from edgetriage.sandbox.guest.arrays import dtype_of
from edgetriage.sandbox.guest.compare import Outputs, compare, precision_for
from edgetriage.sandbox.guest.progress import summary_of

from .running import AppliedPass, Build
from .sources import Inputs, NotComparable, Source
from .written_modules import WrittenModule

_IN_EVERY_BUILD = {
    *("DispatchSampling", "DispatchSortScan", "LegalizeOps", "RewriteDataflowReshape"),
    *("ToNonDataflow", "RemovePurityChecking", "CallTIRRewrite", "StaticPlanBlockMemory"),
    *("LowerAllocTensor", "KillAfterLastUse", "LowerRuntimeBuiltin", "AttachGlobalSymbol"),
}


@dataclass(frozen=True)
class Pipeline:
    source: Source
    passes: tuple[AppliedPass, ...] = ()
    build: Build = field(default_factory=Build)
    inputs: Inputs | None = None
    """Those of the call in question, without attached weights. None if there was no call."""
    weights: tuple[Any, ...] = ()

    def then(self, passes: list[AppliedPass]) -> "Pipeline":
        return replace(self, passes=(*self.passes, *passes))

    def calling(self, function: str, inputs: Inputs | None) -> "Pipeline":
        source = self.source
        if isinstance(source, WrittenModule) and function != source.function:
            source = replace(source, function=function)
        return replace(self, source=source, inputs=inputs)

    @property
    def has_a_reference(self) -> bool:
        """A written module is compared with its plain build, which must differ from this one."""
        return (
            not isinstance(self.source, WrittenModule)
            or any(one.name not in _IN_EVERY_BUILD for one in self.passes)
            or self.build.options.get("relax_pipeline", "default") != "default"
        )

    def judge(self, inputs: Inputs, outputs: list[Any]) -> dict[str, Any]:
        """The facts of comparing what the compiled function gave with the source's outputs."""
        source, actual = self.source, _as_calls(outputs)
        dtypes = source.dtypes() | {dtype_of(value) for value in inputs}
        dtypes |= {"float16" for one in self.passes if one.name == "ToMixedPrecision"}
        precision = precision_for(dtypes, quantized="quantized" in dtypes)
        try:
            expected = source.expected(inputs)
            [facts] = compare(
                lambda rounding: _as_calls(
                    source.expected(inputs, rounding) if rounding else expected
                ),
                actual,
                precision,
            )
        except NotComparable as reason:
            return {"skipped": reason.args[0]}
        except Exception as error:
            return {"skipped": "eager-failed", "eager_error": summary_of(error)}
        facts.pop("key", None)
        if source.reference.startswith("onnx") and not (facts.get("wrong") or facts.get("skipped")):
            facts |= _other_dtype(expected, outputs)
        elif facts.get("wrong") and (other := source.second_opinion(inputs)):
            [second] = compare(lambda _: _as_calls(other), actual, precision)
            facts |= {} if second.get("wrong") or second.get("skipped") else {"cause": "references"}
        return {"reference": source.reference, **facts}


def _as_calls(outputs: list[Any]) -> Outputs:
    return [{("output", place): value for place, value in enumerate(outputs)}]


def _other_dtype(expected: list[Any], actual: list[Any]) -> dict[str, Any]:
    """ONNX fixes each output's type, so the right numbers in another one are wrong."""
    pairs = ([dtype_of(side) for side in pair] for pair in zip(expected, actual, strict=True))
    return next(({"wrong": 1, "worst": pair} for pair in pairs if pair[0] != pair[1]), {})
