"""Checks TVMScript that was printed in the sandbox, before it is handed over as our script.

TVM evaluates it as Python, and a hostile script can forge it. So it may hold only a module that
calls TVMScript's own operators, and none that reaches code outside the module.
"""

import ast
import re

from edgetriage.script.syntax import dotted, parse

_ROOTS = ("I", "R", "T", "Module", "range", "TypeVar")
_GROUPS = ("nn", "axis", "image", "vision", "memory", "grad")
_REACHES_OUT = re.compile(
    r"extern|packed|py_func|llvm|import|asm|source|builtin|(?:^|\.)_", re.IGNORECASE
)
# The one assignment to a name that may be called.
_NAMES_THE_MODULE = re.compile(r"(?m)(?<=^ {8})cls = Module$")
_PLAIN_TEXT = re.compile(r"[\w.,:+*> -]{0,60}", re.ASCII)
_NODES = (
    *(ast.Module, ast.ClassDef, ast.FunctionDef, ast.arguments, ast.arg, ast.Return, ast.Expr),
    *(ast.Assign, ast.AnnAssign, ast.With, ast.withitem, ast.For, ast.If, ast.Call, ast.keyword),
    *(ast.Attribute, ast.Subscript, ast.Slice, ast.Name, ast.Constant),
    *(ast.Tuple, ast.List, ast.Dict),
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.While),
    *(ast.operator, ast.unaryop, ast.boolop, ast.cmpop, ast.expr_context),
)


def checked_tvmscript(text: str) -> str:
    tree = parse(_NAMES_THE_MODULE.sub("Module", text))
    if tree is None or "#" in text or not all(map(_is_allowed, ast.walk(tree))):
        raise ValueError("it is not plain TVMScript")
    return text.strip()


def _is_allowed(node: ast.AST) -> bool:
    match node:
        case ast.ClassDef():
            is_plain = node.name == "Module" and not (node.bases or node.keywords)
            return is_plain and [*map(dotted, node.decorator_list)] == ["I.ir_module"]
        case ast.FunctionDef():
            decorators = (getattr(one, "func", one) for one in node.decorator_list)
            is_tvms = [*map(dotted, decorators)] in (["R.function"], ["T.prim_func"])
            return is_tvms and node.name not in (*_ROOTS, "cls")
        case ast.Call():
            return dotted(node.func).partition(".")[0] in (*_ROOTS, "cls")
        case ast.Attribute():
            parts = dotted(node).split(".")
            is_shallow = len(parts) == 2 or (len(parts) == 3 and parts[1] in _GROUPS)
            return is_shallow and bool(parts[0]) and not _REACHES_OUT.search(dotted(node))
        case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
            return name not in (*_ROOTS, "cls")
        case ast.Constant(value=str(text)):
            return bool(_PLAIN_TEXT.fullmatch(text)) and not _REACHES_OUT.search(text)
    return isinstance(node, _NODES)
