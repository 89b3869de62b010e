"""A module that the script has built itself, as a source. Unchanged, it is its own reference.

It is cut as TVMScript, whose text changes far less between releases than the classes behind it.
"""

import ast
import copy
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import tvm
from tvm.script import ir, relax, tirx

from edgetriage.sandbox.guest.compare import Rounding

from .running import Build, call
from .sources import Inputs, Source, array_facts, rounded, seeded

_CONSTANT = re.compile(r'metadata\["[\w.]*Const\w*"\]\[(\d+)\]')
_SYMBOLIC_SIZE = 4
_Binding = ast.Assign | ast.AnnAssign


@dataclass
class WrittenModule(Source):
    module: Any
    function: str = "main"
    reference: str = "unchanged"

    def load(self) -> Any:
        return self.module.clone()

    def example(self) -> Inputs:
        parameters = self._definition.args.args
        return [_seeded(one.annotation, seed) for seed, one in enumerate(parameters)]

    def expected(self, inputs: Inputs, rounding: Rounding | None = None) -> list[Any]:
        return call(self._built, self.module, self.function, rounded(inputs, rounding))

    @property
    def signature(self) -> list[str]:
        return [ast.unparse(one.annotation or one) for one in self._definition.args.args]

    def dtypes(self) -> set[str]:
        return set(re.findall(r"b?float16", self._text))

    def operators(self) -> list[dict[str, Any]]:
        return [{"operator": _operator(one), "module": "", "line": None} for one in self._calls]

    def cut(self, inputs: Inputs, request: dict[str, Any]) -> tuple[Source, Inputs]:
        chosen = {_name(self._calls[index]) for index in request["operators"]}
        for one in self._bindings:  # The parts of a tuple belong to the call that gives it.
            if isinstance(one.value, ast.Subscript) and _reads(one) <= chosen:
                chosen.add(_name(one))
        for one in self._bindings[::-1]:  # A tuple of arguments belongs to the call that takes it.
            is_read = any(_name(one) in _reads(n) for n in self._bindings if _name(n) in chosen)
            if is_read and isinstance(one.value, ast.Tuple | ast.Name):
                chosen.add(_name(one))
        kept = [one for one in self._bindings if _name(one) in chosen]
        read = {name for one in kept for name in _reads(one)}
        given = [name for name in self._types if name in read - chosen]
        later = {name for one in self._bindings if one not in kept for name in _reads(one)}
        outputs = [name for name in map(_name, kept) if name in later or name not in read]
        part = self._with(kept, given, outputs)
        if not request["exact"]:
            return part, part.example()
        own = [parameter.arg for parameter in self._definition.args.args]
        return part, self._with(self._bindings, own, given).expected(inputs) if given else []

    def recipe(self, inputs: Inputs) -> dict[str, Any]:
        return {
            "kind": "tvmscript",
            "text": "\n".join(line for line in self._text.split("\n") if line.lstrip()[:1] != "#"),
            "function": self.function,
            "is_relax": isinstance(self.module[self.function], tvm.relax.Function),
            "inputs": [array_facts(value) for value in inputs],
            "weights": [array_facts(value) for value in self._constants],
        }

    @cached_property
    def _built(self) -> Any:
        return Build().of(self.load())

    @cached_property
    def _text(self) -> str:
        # Older releases print this default in a form that newer ones refuse.
        text = self.module.script().replace(', out_dtype="void"', "")
        return _CONSTANT.sub(r"R.const(weight\1)", text)

    @cached_property
    def _constants(self) -> list[Any]:
        """The tensors that the text leaves out, in the order in which it numbers them."""
        found: dict[Any, Any] = {}

        def visit(node: Any) -> None:
            if "Const" in type(node).__name__:
                tensor = node.data if type(node).__name__ == "Constant" else node.value
                if hasattr(tensor, "numpy") and len(tensor.shape):
                    found.setdefault(node, tensor.numpy())

        for definition in self._class.body:
            function = (
                self.module[definition.name] if isinstance(definition, ast.FunctionDef) else None
            )
            if isinstance(function, tvm.relax.Function):
                tvm.relax.analysis.post_order_visit(function, visit)
        return list(found.values())

    @cached_property
    def _tree(self) -> ast.Module:
        return ast.parse(self._text)

    @property
    def _class(self) -> ast.ClassDef:
        return next(node for node in self._tree.body if isinstance(node, ast.ClassDef))

    @property
    def _definition(self) -> ast.FunctionDef:
        functions = (node for node in self._class.body if isinstance(node, ast.FunctionDef))
        return next(node for node in functions if node.name == self.function)

    @cached_property
    def _bindings(self) -> list[_Binding]:
        """None, unless it is a Relax function that runs straight through."""
        statements = list(_statements(self._definition.body))
        is_relax = isinstance(self.module[self.function], tvm.relax.Function)
        if not is_relax or any(isinstance(one, ast.If | ast.FunctionDef) for one in statements):
            return []
        return [one for one in statements if isinstance(one, _Binding) and not _declares(one)]

    @property
    def _calls(self) -> list[_Binding]:
        return [one for one in self._bindings if isinstance(one.value, ast.Call)]

    @cached_property
    def _types(self) -> dict[str, Any]:
        types: dict[str, Any] = {one.arg: one.annotation for one in self._definition.args.args}
        for one in self._bindings:
            keywords = one.value.keywords if isinstance(one.value, ast.Call) else ()
            stated = (k.value for k in keywords if (k.arg or "").startswith("out_"))
            types[_name(one)] = getattr(one, "annotation", None) or next(stated, None)
        return types

    def _with(
        self, bindings: Sequence[_Binding], given: Sequence[str], outputs: Sequence[str]
    ) -> "WrittenModule":
        """The module with another body for its function, and only the functions that this calls."""
        statements = list(_statements(self._definition.body))
        declarations = [one for one in statements if isinstance(one, _Binding) and _declares(one)]
        sizes = {_name(one) for one in declarations}
        lines = [ast.unparse(one) for one in bindings]
        if (result := ", ".join(outputs)) not in map(_name, bindings):
            lines.append(f"result = {result}")
            result = "result"
        if any(isinstance(one, ast.With) for one in self._definition.body):
            lines = [
                "with R.dataflow():",
                *(f"    {line}" for line in (*lines, f"R.output({result})")),
            ]
        parameters = ", ".join(
            f"{name}: {_in_a_signature(self._types[name], sizes)}" for name in given
        )
        body = [*map(ast.unparse, declarations), *lines, f"return {result}"]
        header = [f"@{ast.unparse(one)}" for one in self._definition.decorator_list]
        text = "\n".join(
            [*header, f"def {self.function}({parameters}):", *(f"    {x}" for x in body)]
        )
        tree = copy.deepcopy(self._tree)
        holder = next(node for node in tree.body if isinstance(node, ast.ClassDef))
        holder.body = _needed(ast.parse(text).body[0], holder.body)
        names = {"I": ir, "R": relax, "T": tirx, "TypeVar": TypeVar}
        names |= {f"weight{at}": value for at, value in enumerate(self._constants)}
        for statement in tree.body[: tree.body.index(holder)]:  # It declares a symbolic size.
            exec(ast.unparse(statement), names)
        return WrittenModule(tvm.script.from_source(ast.unparse(holder), names), self.function)


def _statements(body: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in body:
        yield from _statements(statement.body) if isinstance(statement, ast.With) else [statement]


def _declares(binding: _Binding) -> bool:
    """Whether it only names the module, or a symbolic size."""
    return binding.value is None or ast.unparse(binding.value).startswith(("Module", "T."))


def _name(binding: _Binding) -> str:
    return ast.unparse(binding.target if isinstance(binding, ast.AnnAssign) else binding.targets[0])


def _reads(binding: _Binding) -> set[str]:
    return {node.id for node in ast.walk(binding.value or binding) if isinstance(node, ast.Name)}


def _operator(binding: _Binding) -> str:
    assert isinstance(binding.value, ast.Call)
    name = ast.unparse(binding.value.func)
    if name.startswith("R.call_tir"):
        name = ast.unparse(binding.value.args[0])
    return re.sub(r"^R\.", "relax.", name).removeprefix("cls.")


def _in_a_signature(annotation: ast.expr, sizes: set[str]) -> str:
    """A size that the body declares can only be named in quotes there."""
    return re.sub(
        r"(?<![\w\'.])\w+",
        lambda word: repr(word[0]) if word[0] in sizes else word[0],
        ast.unparse(annotation),
    )


def _needed(function: ast.stmt, members: Sequence[ast.stmt]) -> list[ast.stmt]:
    others = {m.name: m for m in members if isinstance(m, ast.FunctionDef)}
    others.pop(getattr(function, "name", ""))
    kept = [function]
    for member in kept:
        called = (node.attr for node in ast.walk(member) if isinstance(node, ast.Attribute))
        kept += [others.pop(name) for name in dict.fromkeys(called) if name in others]
    return kept[::-1]


def _seeded(annotation: Any, seed: int) -> Any:
    """A value for `R.Tensor((2, n), dtype="float32")`, or for such a `T.Buffer`."""
    shape, *rest = list(annotation.args) + [keyword.value for keyword in annotation.keywords]
    sizes = [re.fullmatch(r"(?:T\.int64\()?(\d+)\)?", ast.unparse(size)) for size in shape.elts]
    dtype = rest[0].value if rest else "float32"
    return seeded([int(size[1]) if size else _SYMBOLIC_SIZE for size in sizes], dtype, seed)
