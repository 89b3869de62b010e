"""TVM's importers, and how each one's arguments become a source."""

import importlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from edgetriage.sandbox.guest.progress import script_line

from .sources import Source

_Function = Callable[..., Any]
_MOST_FEEDS = 16


class Importers:
    """Only those that the script names, as each costs seconds to import."""

    def __init__(self, script: str) -> None:
        self._script = script
        self._lines: dict[str, int] = {}
        self._feeds: list[dict[str, Any]] = []

    def all(self) -> Iterator[tuple[Any, str, Callable[..., Source]]]:
        """Each one's module and name, and what makes a source of its arguments."""
        if "onnx" in self._script:
            self._watch_onnx()
            for module in _modules("onnx", "onnx.onnx_frontend"):
                yield module, "from_onnx", self._onnx
        if "torch" in self._script:
            for module in _modules("torch", "torch.exported_program_translator"):
                yield module, "from_exported_program", _exported
            for module in _modules("torch", "torch.fx_translator"):
                yield module, "from_fx", _traced

    def _onnx(self, importer: _Function, model: Any, **options: Any) -> Source:
        from .onnx_models import OnnxModel, copy_of

        return OnnxModel(copy_of(model), importer, options, dict(self._lines), self._feeds)

    def _watch_onnx(self) -> None:
        """Notes which line makes each node, and what the script feeds to onnxruntime."""
        from onnx import helper
        from onnxruntime import InferenceSession

        from .onnx_models import newest_opset, session_options

        make_node, make_model = helper.make_node, helper.make_model
        start, run = InferenceSession.__init__, InferenceSession.run

        def noting_line(*args: Any, **kwargs: Any) -> Any:
            node = make_node(*args, **kwargs)
            self._lines.update(dict.fromkeys(node.output[:1], script_line()))
            return node

        def with_an_opset(graph: Any, **options: Any) -> Any:
            if "opset_imports" not in options:
                options["opset_imports"] = [helper.make_opsetid("", newest_opset())]
            return make_model(graph, **options)

        def on_one_thread(
            session: Any, path_or_bytes: Any, sess_options: Any = None, *args: Any, **kwargs: Any
        ) -> None:
            start(session, path_or_bytes, session_options(sess_options), *args, **kwargs)

        def noting_feed(
            session: Any, output_names: Any, input_feed: Any, *args: Any, **kwargs: Any
        ) -> Any:
            if script_line() and len(self._feeds) < _MOST_FEEDS:
                self._feeds.append(dict(input_feed))
            return run(session, output_names, input_feed, *args, **kwargs)

        helper.make_node, helper.make_model = noting_line, with_an_opset
        InferenceSession.__init__, InferenceSession.run = on_one_thread, noting_feed


def _modules(*names: str) -> Iterator[Any]:
    for name in names:
        with suppress(ImportError):  # The script will meet the same error, and report it.
            yield importlib.import_module(f"tvm.relax.frontend.{name}")


def _exported(importer: _Function, exported_program: Any, **options: Any) -> Source:
    from edgetriage.sandbox.pytorch.guest.models import Export

    from .torch_models import ExportedModel

    return ExportedModel(Export(exported_program), importer, options)


def _traced(importer: _Function, model: Any, input_info: Any, **options: Any) -> Source:
    from .torch_models import TracedModel

    return TracedModel(model, importer, list(input_info), options)
