"""Lists what a script lacks that no repair can supply."""

import ast
from collections.abc import Collection, Iterator

from edgetriage.script.api import Api
from edgetriage.script.editor import Script
from edgetriage.script.files import missing_files
from edgetriage.script.imports import (
    absent_module,
    full_name,
    required_imports,
    undefined_names,
)
from edgetriage.script.syntax import calls, dotted, last_name, names_read, string_value
from edgetriage.script.torch_names import EXPORT
from edgetriage.script.values import Missing, quoted


def call_entry_point(script: Script, api: Api) -> None:
    """Calls the one function that exports, if nothing does and it takes no arguments."""
    uncalled = _uncalled_exporters(script.tree, api)
    if len(uncalled) == 1 and not _required_parameters(uncalled[0]):
        call = f"{uncalled[0].name}()"
        script.rewrite(f"{script.code}\n{call}\n", [f"Added the call {quoted(call)}."])


def wrap_test_methods(script: Script) -> None:
    """Puts tests that were pasted without their class, and the methods beside them, into one."""
    methods = [
        node
        for node in script.tree.body
        if isinstance(node, ast.FunctionDef) and _required_parameters(node)[:1] == ["self"]
    ]
    if not any(map(_is_a_test, methods)):
        return
    lines = script.code.split("\n")
    body: list[str] = []
    for node in reversed(methods):
        span = slice(
            min([node.lineno, *(part.lineno for part in node.decorator_list)]) - 1, node.end_lineno
        )
        body[:0] = [*(f"    {line}".rstrip() for line in lines[span]), ""]
        del lines[span]
    code = "\n".join(lines).rstrip() + "\n\n\nclass TestReported(unittest.TestCase):\n"
    script.rewrite(code.lstrip() + "\n".join(body), ["Put the test into a `unittest.TestCase`."])


def instantiate_lone_model(script: Script) -> None:
    """Defines the model that is exported, if one class alone can be it and takes no arguments."""
    undefined, used = {name for name, _ in undefined_names(script)}, names_read(script.tree)
    models = {
        name
        for call in calls(script.tree)
        if EXPORT.search(f"{dotted(call.func)}(") and call.args
        for name in names_read(call.args[0]) & undefined
    }
    classes = [
        node
        for node in script.tree.body
        if isinstance(node, ast.ClassDef) and node.name not in used
        if any(last_name(base) == "Module" for base in node.bases)
    ]
    # A name with a capital is another class, which the reporter has left out.
    if len(models) != 1 or len(classes) != 1 or not (name := models.pop())[0].islower():
        return
    methods = (node for node in classes[0].body if isinstance(node, ast.FunctionDef))
    if not any(node.name == "__init__" and _required_parameters(node)[1:] for node in methods):
        lines, line = script.code.split("\n"), f"{name} = {classes[0].name}().eval()"
        lines.insert(classes[0].end_lineno or 0, f"\n{line}")
        script.rewrite("\n".join(lines), [f"Added {quoted(line)}, for the only model class."])


def find_missing(
    script: Script, api: Api, installed: Collection[str], *, has_command: bool
) -> Missing:
    uncalled = _uncalled_exporters(script.tree, api)
    unused = [node for node in _unused_functions(script.tree) if node not in uncalled]
    unreached = {line for node in unused for line in range(node.lineno, (node.end_lineno or 0) + 1)}
    live = ast.Module([node for node in script.tree.body if node not in unused], [])
    names = dict.fromkeys(name for name, line in undefined_names(script) if line not in unreached)
    modules = (
        absent_module(full_name(node, alias), installed)
        for node in required_imports(live)
        for alias in node.names
    )
    return Missing(
        names=tuple(names),
        files=tuple(dict.fromkeys(missing_files(live, names))),
        modules=tuple(dict.fromkeys(module for module in modules if module)),
        steps=tuple(dict.fromkeys(_missing_steps(live, api, uncalled, has_command))),
    )


def _exports(tree: ast.AST, api: Api) -> bool:
    names = (f"{dotted(call.func)}(" for call in calls(tree))
    return any(api.export.search(name) or api.lowering.search(name) for name in names)


def _is_a_test(node: ast.stmt) -> bool:
    """The sandbox runs these, as pytest would."""
    if isinstance(node, ast.ClassDef):
        return any(map(_is_a_test, node.body))
    return isinstance(node, ast.FunctionDef) and node.name.startswith("test")


def _unused_functions(tree: ast.Module) -> list[ast.FunctionDef]:
    used = names_read(tree)
    return [
        node
        for node in tree.body
        if isinstance(node, ast.FunctionDef) and node.name not in used and not node.decorator_list
        if not _is_a_test(node)
    ]


def _uncalled_exporters(tree: ast.Module, api: Api) -> list[ast.FunctionDef]:
    """The functions that nothing calls and that lead to an export, when no other code does."""
    definitions = {
        node.name: node for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)
    }
    reads = {name: names_read(node) for name, node in definitions.items()}
    leading = {name for name, node in definitions.items() if _exports(node, api)}
    while callers := {name for name in reads.keys() - leading if reads[name] & leading}:
        leading |= callers
    for node in tree.body:
        defines = isinstance(node, ast.FunctionDef | ast.ClassDef) and not _is_a_test(node)
        if not defines and (_exports(node, api) or names_read(node) & leading):
            return []
    return [node for node in _unused_functions(tree) if node.name in leading]


def _required_parameters(function: ast.FunctionDef) -> list[str]:
    parameters = function.args
    positional = [*parameters.posonlyargs, *parameters.args]
    by_keyword = zip(parameters.kwonlyargs, parameters.kw_defaults, strict=True)
    required = positional[: len(positional) - len(parameters.defaults)]
    required += [parameter for parameter, default in by_keyword if default is None]
    return [parameter.arg for parameter in required]


def _missing_steps(
    tree: ast.Module, api: Api, uncalled: list[ast.FunctionDef], has_command: bool
) -> Iterator[str]:
    for function in uncalled:
        parameters = ", ".join(_required_parameters(function))
        yield "a call of " + quoted(f"{function.name}({parameters})")
    if not _exports(tree, api):
        yield api.export_in_words
    if any(_is_elided(node) for node in ast.walk(tree)):
        yield "the code that `...` stands for"
    for call in () if has_command else calls(tree):
        if last_name(call.func) == "add_argument" and (flag := _required_flag(call)):
            yield f"a value for the command-line argument {quoted(flag)}"


def _is_elided(node: ast.AST) -> bool:
    parts: list[ast.expr]
    match node:
        case ast.Call(args=arguments, keywords=keywords):
            parts = [*arguments, *(keyword.value for keyword in keywords)]
        case ast.Assign(value=ast.Tuple(elts=parts) | ast.List(elts=parts)):
            pass
        case ast.Assign(value=value) | ast.Return(value=ast.expr() as value):
            parts = [value]
        case ast.FunctionDef(name="forward" | "__init__", body=body) | ast.ClassDef(body=body):
            parts = [statement.value for statement in body if isinstance(statement, ast.Expr)]
        case _:
            return False
    return any(isinstance(part, ast.Constant) and part.value is ... for part in parts)


def _required_flag(call: ast.Call) -> str | None:
    flag = string_value(call.args[-1]) if call.args else None
    options = {keyword.arg: keyword.value for keyword in call.keywords}
    if flag and flag.startswith("-"):
        return flag if getattr(options.get("required"), "value", None) is True else None
    return None if string_value(options.get("nargs")) in ("?", "*") else flag
