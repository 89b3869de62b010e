"""Finds the names in a failure's templates and expressions that can never have a value.

Jinja takes an unknown name for a fact that the report lacks, so a misspelling fails in silence:
the step that it guards is never shown.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import fields
from typing import get_args, get_type_hints

from jinja2 import meta, nodes

from edgetriage.diagnosis.releases import Kernel
from edgetriage.diagnosis.values import Origin, Owners, RuntimeAge
from edgetriage.evidence.calls import CODE_FACTS
from edgetriage.evidence.patterns import capture_names
from edgetriage.evidence.pte.program import Method
from edgetriage.knowledge.model import Failure, Pack
from edgetriage.knowledge.templating import SCOPE_NAMES, UNRESERVED_NAMES, new_environment
from edgetriage.knowledge.validation import templates_of

# For each attribute, the values that it can have. None stands for any.
Attributes = Mapping[str, Collection[str] | None]

_OWNERS = ("reporter", "project", "library", "tool")
_LOOKUPS = ("kernel", "origin")


def unknown_names(failure: Failure, pack: Pack) -> Iterator[str]:
    environment, known = new_environment(), _attributes(pack)
    known = {name: known[name] for name in known.keys() - failure.fact_names()}
    trees = {keys: environment.parse(source) for keys, source in templates_of(failure)}
    for keys, tree in trees.items():
        if keys[0] == "let":
            known |= _bound_to(str(keys[1]), next(tree.find_all(nodes.Output)).nodes[0], known)
    for keys, tree in trees.items():
        where = " ".join(str(key + 1) if isinstance(key, int) else key for key in keys)
        unseen = _free_names(tree) - _visible(keys, failure)
        faults = [f"uses `{name}`, which has no value there" for name in sorted(unseen)]
        faults += _attribute_faults(tree, known)
        for snippet in filter(None, meta.find_referenced_templates(tree)):
            faults += (f"includes {snippet}, which {f}" for f in snippet_faults(snippet, pack))
        yield from (f"`{where}` {fault}" for fault in faults)


def snippet_faults(name: str, pack: Pack) -> list[str]:
    """A snippet serves several failures, so it may use the facts of any."""
    tree = new_environment().parse(pack.snippets[name])
    facts = {fact for failure in pack.failures.values() for fact in failure.fact_names()}
    unknown = sorted(_free_names(tree) - facts - SCOPE_NAMES - UNRESERVED_NAMES)
    faults = [f"uses `{name}`, which no pattern captures" for name in unknown]
    return [*faults, *_attribute_faults(tree, _attributes(pack))]


def _free_names(tree: nodes.Template) -> set[str]:
    assigned = {use.name for use in tree.find_all(nodes.Name) if use.ctx != "load"}
    return meta.find_undeclared_variables(tree) - assigned


def _visible(keys: tuple[str | int, ...], failure: Failure) -> set[str]:
    """The names that have a value by the time that this part of a failure is evaluated."""
    common = {*SCOPE_NAMES, *UNRESERVED_NAMES}
    if keys[0] == "patterns":
        pattern = failure.patterns[int(keys[1])]
        captured = (name for text in pattern.expressions() for name in capture_names(text))
        return {*common, *pattern.facts, *captured}
    lets, derived = list(failure.let), list(failure.derive)
    captured = (name for text in failure.expressions() for name in capture_names(text))
    facts = {*captured, *(name for pattern in failure.patterns for name in pattern.facts)}
    facts |= common - {"line"}
    if keys[0] == "derive":
        return {*facts, *derived[: derived.index(str(keys[1]))]}
    if keys[0] == "let":
        return {*facts, *derived, *failure.clues, *lets[: lets.index(str(keys[1]))]}
    return {*facts, *derived, *failure.clues, *lets}


def _attributes(pack: Pack) -> dict[str, Attributes]:
    computed = [*CODE_FACTS, "version", "newest_failing"]
    report: dict[str, Collection[str] | None] = dict.fromkeys(computed)
    for name, readings in {"setting": (), **pack.settings.environment}.items():
        values = [reading.value or "" for reading in readings]
        report[name] = [*values, "unknown"] if all(values) else None
    answers = get_args(get_type_hints(Kernel)["answer"])
    return {
        "report": report,
        "owner": dict.fromkeys(_fields(Owners), _OWNERS),
        "runtime": _fields(RuntimeAge),
        "program": _fields(Method),
        "kernel": {**_fields(Kernel), "answer": answers},
        "origin": {**_fields(Origin), "module": None},
    }


def _fields(kind: type[Owners | RuntimeAge | Method | Kernel | Origin]) -> Attributes:
    return dict.fromkeys(field.name for field in fields(kind))


def _bound_to(
    name: str, value: nodes.Node, known: Mapping[str, Attributes]
) -> dict[str, Attributes]:
    """Follows a name that holds the result of a look-up, as in `found: kernel(operator)`."""
    holder = _holder(value) if isinstance(value, nodes.Call) else None
    return {name: known[holder]} if holder and holder in known else {}


def _holder(node: nodes.Node) -> str | None:
    if isinstance(node, nodes.Call) and getattr(node.node, "name", None) in _LOOKUPS:
        node = node.node
    return node.name if isinstance(node, nodes.Name) else None


def _attribute_faults(tree: nodes.Template, outer: Mapping[str, Attributes]) -> Iterator[str]:
    known = dict(outer)
    for assignment in tree.find_all(nodes.Assign):
        if isinstance(assignment.target, nodes.Name):
            known |= _bound_to(assignment.target.name, assignment.node, known)
    accesses = [(access.node, access.attr) for access in tree.find_all(nodes.Getattr)]
    accesses += [
        (item.node, key) for item in tree.find_all(nodes.Getitem) for key in _constants(item)
    ]
    for node, name in accesses:
        if (holder := _holder(node) or "") in known and name not in known[holder]:
            yield f"uses `{holder}.{name}`, which does not exist"
    for comparison in tree.find_all(nodes.Compare):
        left = comparison.expr
        if isinstance(left, nodes.Getattr) and (holder := _holder(left.node) or ""):
            possible = known.get(holder, {}).get(left.attr)
            for value in _constants(comparison.ops[0]):
                if possible and value not in possible:
                    yield f"expects `{holder}.{left.attr}` to be {value!r}, which it never is"


def _constants(operand: nodes.Node) -> Iterator[str]:
    for constant in operand.find_all(nodes.Const):
        values = constant.value if isinstance(constant.value, list | tuple) else [constant.value]
        yield from (value for value in values if isinstance(value, str))
