"""Redirects a script's saves to its working directory, and lists the files that it lacks."""

import ast
import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from edgetriage.script.editor import Edit, Script
from edgetriage.script.syntax import argument, calls, dotted, last_name, source, string_value
from edgetriage.script.values import quoted

_PROGRAM_READERS = {"_load_for_executorch", "load_program"}
_READERS = _PROGRAM_READERS | {
    "from_pretrained", "hf_hub_download", "ImageFolder", "imread", "load_checkpoint",
    "load_dataset", "load_file", "load_from_checkpoint", "load_library", "loadtxt", "read_csv",
    "load_state_dict_from_url", "read_image", "safe_open", "snapshot_download", "urlopen",
    "urlretrieve", "fromfile",
}  # fmt: skip
_LOADS = re.compile(
    r"(?:torch(?:\.jit|\.export|\.hub|audio)?|np|numpy|exir|onnx)\.load|Image\.open"
)
_LOADS_WEIGHTS = re.compile(r"torch\.load|(?:[\w.]+\.)?(?:load_file|load_state_dict_from_url)")
_SAVES_SECOND = re.compile(r"(?:torch(?:\.jit|\.export)?|exir)\.save|save_file")
_PATH_KEYWORDS = ("f", "file", "path", "filename", "pretrained_model_name_or_path", "repo_id")
_LONGEST_PATH = 300
_UNKNOWN = "\0"


class _Paths:
    """Works out paths from literals, and from variables that are assigned once."""

    def __init__(self, tree: ast.AST) -> None:
        self._values: dict[str, list[ast.expr]] = defaultdict(list)
        self._known: dict[str, str] = {}
        for node in ast.walk(tree):
            if isinstance(node, ast.Assign):
                for name in {dotted(target) for target in node.targets}:
                    self._values[name].append(node.value)
            elif isinstance(node, ast.withitem) and node.optional_vars:
                self._values[dotted(node.optional_vars)].append(node.context_expr)

    def is_stream(self, node: ast.expr) -> bool:
        return any(
            isinstance(value, ast.Call) and last_name(value.func) in ("open", "BytesIO")
            for value in [node, *self._values.get(dotted(node) or _UNKNOWN, [])]
        )

    def value(self, node: ast.expr, depth: int = 0) -> str:
        """The path, with a NUL for each part that only running the code would tell."""
        parts: list[ast.expr]
        match node:
            case ast.Constant(value=str(text)):
                return text[-_LONGEST_PATH:]
            case ast.Name(id=name):
                return self._variable(name, depth)
            case ast.JoinedStr(values=parts):
                separator = ""
            case ast.FormattedValue(value=inner):
                parts, separator = [inner], ""
            case ast.BinOp(left=left, op=ast.Add() | ast.Div() as operator, right=right):
                parts, separator = [left, right], "/" if isinstance(operator, ast.Div) else ""
            case ast.Call(args=parts) if last_name(node.func) in (
                "Path",
                "str",
                "join",
                "expanduser",
            ):
                separator = "/"
            case _:
                return _UNKNOWN
        return separator.join(self.value(part, depth + 1) for part in parts)[-_LONGEST_PATH:]

    def _variable(self, name: str, depth: int) -> str:
        if name not in self._known:
            self._known[name] = _UNKNOWN
            if len(self._values[name]) == 1 and depth < 20:
                self._known[name] = self.value(self._values[name][0], depth + 1)
        return self._known[name]


def _written_path(call: ast.Call) -> ast.expr | None:
    name = dotted(call.func)
    if name == "open":
        mode = string_value(argument(call, 1, "mode")) or "r"
        return argument(call, 0, "file") if set(mode) & set("wax") else None
    if _SAVES_SECOND.fullmatch(name):
        return argument(call, 1, *_PATH_KEYWORDS)
    if last_name(call.func) in ("save", "tofile", "generate_etrecord"):
        return argument(call, 0, *_PATH_KEYWORDS)
    if isinstance(call.func, ast.Attribute) and call.func.attr in ("write_bytes", "write_text"):
        return call.func.value
    return None


def _read_path(call: ast.Call) -> ast.expr | None:
    name = dotted(call.func)
    opens = name == "open" and _written_path(call) is None
    if opens or _LOADS.fullmatch(name) or last_name(call.func) in _READERS:
        return argument(call, 0, *_PATH_KEYWORDS)
    if isinstance(call.func, ast.Attribute) and call.func.attr in ("read_bytes", "read_text"):
        return call.func.value
    return None


def _base_name(path: str) -> str:
    return re.split(r"[/\\]", path)[-1]


def redirect_saves(script: Script) -> None:
    paths = _Paths(script.tree)
    written = [path for call in calls(script.tree) if (path := _written_path(call))]
    targets = {paths.value(path) for path in written if not paths.is_stream(path)}
    literals = [node for node in ast.walk(script.tree) if isinstance(node, ast.Constant)]
    if _UNKNOWN in targets:
        # The path reaches the write through a parameter.
        targets |= {
            text for node in literals if (text := string_value(node) or "").endswith(".pte")
        }
    targets = {path for path in targets if _base_name(path) not in ("", path)}
    in_f_strings = {
        part
        for node in ast.walk(script.tree)
        if isinstance(node, ast.JoinedStr)
        for part in ast.walk(node)
    }
    edits: list[Edit] = [
        (node, json.dumps(_base_name(text), ensure_ascii=False))
        for node in literals
        if (text := string_value(node) or "") in targets and node not in in_f_strings
    ]
    repair = "Saved into the working directory, because the script's own folders are not here."
    script.edit(edits, [repair])
    script.edit(_computed_paths(script, targets), [repair])
    if repair in script.repairs:
        folders = [
            script.removal(node)
            for node in ast.walk(script.tree)
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
            if last_name(node.value.func) in ("makedirs", "mkdir")
        ]
        script.edit(folders)


def _computed_paths(script: Script, targets: Collection[str]) -> Iterator[Edit]:
    paths = _Paths(script.tree)
    for call in calls(script.tree):
        path = _written_path(call) or _read_path(call)
        if path and paths.value(path) in targets:
            name = f"os.path.basename({source(path)})"
            is_receiver = isinstance(call.func, ast.Attribute) and call.func.value is path
            yield path, f"Path({name})" if is_receiver else name


def define_output_paths(script: Script, undefined: Collection[str]) -> None:
    """Defines each undefined variable that is used only as a path to save to."""
    opened = {
        path
        for call in calls(script.tree)
        if dotted(call.func) == "open" and (path := _written_path(call))
    }
    variables = [node for node in ast.walk(script.tree) if isinstance(node, ast.Name)]
    elsewhere = {node.id for node in variables if node not in opened}
    names = sorted({node.id for node in variables if node.id in undefined} - elsewhere)
    if names:
        script.prepend(
            "\n".join(f'{name} = "{name}.pte"' for name in names),
            [f"Chose a file name for {quoted(name)}, which was not defined." for name in names],
        )


def missing_files(tree: ast.AST, undefined: Collection[str]) -> Iterator[str]:
    """The files that the script reads or downloads, and does not write itself."""
    paths = _Paths(tree)
    written = [path for call in calls(tree) if (path := _written_path(call))]
    made = {source(path) for path in written} | {paths.value(path) for path in written} - {_UNKNOWN}
    loads_weights = any(last_name(call.func) == "load_state_dict" for call in calls(tree))
    for call in sorted(calls(tree), key=lambda call: (call.lineno, call.col_offset)):
        path = _read_path(call)
        if path is None or paths.is_stream(path) or dotted(path) in undefined:
            continue
        value = paths.value(path)
        if value in made or source(path) in made or _has_a_stand_in(call, value, loads_weights):
            continue
        if last_name(call.func) in _PROGRAM_READERS:
            # A program loader also accepts bytes, or a path that was saved to under another name.
            if _UNKNOWN not in value and not any(
                _UNKNOWN in paths.value(target) for target in written
            ):
                yield value
        else:
            yield source(path) if _UNKNOWN in value else value


def _has_a_stand_in(call: ast.Call, path: str, loads_weights: bool) -> bool:
    """Whether the sandbox may do without it: weights for a model, or a model of the hub's."""
    if last_name(call.func) == "from_pretrained":
        return not path.startswith((".", "/", "~"))
    return loads_weights and _LOADS_WEIGHTS.fullmatch(dotted(call.func)) is not None
