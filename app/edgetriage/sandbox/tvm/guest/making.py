"""Remembers the call that made each of TVM's own passes, so that a script can repeat it."""

import functools
import importlib
import inspect
from collections.abc import Callable
from typing import Any

import tvm

_NAMESPACES = ("relax.transform", "tirx.transform", "s_tir.transform")
_PIPELINES = ("get_pipeline", "get_default_pipeline")
_CALLS: dict[Any, dict[str, Any]] = {}


def watch() -> None:
    for namespace in _NAMESPACES:
        module = importlib.import_module(f"tvm.{namespace}")
        for name, member in list(vars(module).items()):
            if name[0].isupper() and inspect.isfunction(member):
                setattr(module, name, _remembering(f"{namespace}.{name}", member))
            elif inspect.isclass(member) and member.__module__.startswith(f"tvm.{namespace}."):
                _watch_class(f"{namespace}.{name}", member)
    for name in _PIPELINES:
        setattr(tvm.relax, name, _remembering(f"relax.{name}", getattr(tvm.relax, name)))


def of(transform: Any) -> dict[str, Any] | None:
    return _CALLS.get(transform)


def argument(value: Any) -> dict[str, Any]:
    """An argument as plain facts. The host refuses the text of one that is no short literal."""
    if isinstance(value, dict):
        return {"entries": {repr(key): argument(item) for key, item in value.items()}}
    if isinstance(value, list | tuple):
        return {"items": [repr(item) for item in value]}
    return (
        {"is_target": True}
        if isinstance(value, tvm.target.Target)
        else {"literal": repr(value)[:100]}
    )


def _note(made: Any, name: str, args: Any, kwargs: Any) -> None:
    if isinstance(made, tvm.transform.Pass):
        named = {key: argument(value) for key, value in kwargs.items()}
        _CALLS[made] = {"function": name, "args": [*map(argument, args)], "kwargs": named}


def _remembering(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def make(*args: Any, **kwargs: Any) -> Any:
        _note(made := function(*args, **kwargs), name, args, kwargs)
        return made

    return make


def _watch_class(name: str, kind: Any) -> None:
    if issubclass(kind, tvm.transform.Pass) and "__init__" in vars(kind):
        start = kind.__init__

        def make(made: Any, *args: Any, **kwargs: Any) -> None:
            start(made, *args, **kwargs)
            _note(made, name, args, kwargs)

        kind.__init__ = make
