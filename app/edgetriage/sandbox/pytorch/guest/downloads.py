"""Lets a script run without its checkpoints and downloads, on the weights a model starts with.

Those are random, and seeded. No architecture is made up: a hub model is built only if the library
itself has its configuration.
"""

import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import torch

from edgetriage.sandbox.guest.channel import Channel
from edgetriage.sandbox.guest.progress import DownloadNeeded

_Report = Callable[[str, object], None]
# The checkpoint that a configuration's defaults describe, in transformers 5 and in 4.
_DEFAULT_CHECKPOINT = re.compile(
    r'checkpoint="([\w./-]+)"|similar\s+configuration[^(]{1,200}\(https://huggingface.co/([\w./-]+)'
)
# These say how to fetch or hold the weights, and nothing about the model.
_LOADING_OPTIONS = {
    *("cache_dir", "device_map", "force_download", "ignore_mismatched_sizes", "local_files_only"),
    *("low_cpu_mem_usage", "revision", "token", "trust_remote_code", "use_auth_token"),
    "use_safetensors",
}


class _AbsentWeights(dict[str, Any]):
    """Stands for a checkpoint. Any use but unwrapping and loading it needs the real file."""

    def __init__(self, name: object) -> None:
        self.file = str(name)

    def __missing__(self, key: object) -> "_AbsentWeights":
        return self

    def get(self, key: object, default: object = None) -> "_AbsentWeights":
        return self

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        raise FileNotFoundError(2, "No such file or directory", self.file)


class _AbsentDownload:
    """Stands for a tokenizer or the like, which many scripts load and never use for the export."""

    def __init__(self, name: object, *args: Any, **kwargs: Any) -> None:
        self._name = name

    def __call__(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise DownloadNeeded(self._name)

    def __getattr__(self, name: str) -> NoReturn:
        raise DownloadNeeded(self._name)


def replace(channel: Channel) -> None:
    """Patches torch and whichever model libraries are imported."""

    def report(kind: str, name: object) -> None:
        channel.send("substitute", kind=kind, name=str(name)[:200])

    _replace_checkpoints(report)
    if "torchvision" in sys.modules:
        _replace_torchvision()
    if "timm" in sys.modules:
        _replace_timm(report)
    if "transformers" in sys.modules:
        _replace_transformers(report)


def _replace_checkpoints(report: _Report) -> None:
    load_weights, absent = torch.nn.Module.load_state_dict, []

    def or_absent(load: Callable[..., Any]) -> Callable[..., Any]:
        def patched(*args: Any, **kwargs: Any) -> Any:
            file = next(iter((*args, *kwargs.values())), None)
            if isinstance(file, str | Path) and not Path(file).exists():
                absent.append(file)
                return _AbsentWeights(file)
            return load(*args, **kwargs)

        return patched

    def load_state_dict(module: Any, state_dict: Any, *args: Any, **kwargs: Any) -> Any:
        # A script that renames the keys of an absent checkpoint is left with an empty dictionary.
        if isinstance(state_dict, _AbsentWeights) or (absent and not state_dict):
            report("weights", getattr(state_dict, "file", None) or absent[-1])
            return torch.nn.modules.module._IncompatibleKeys([], [])
        return load_weights(module, state_dict, *args, **kwargs)

    torch.load = or_absent(torch.load)
    torch.hub.load_state_dict_from_url = or_absent(torch.hub.load_state_dict_from_url)
    torch.nn.Module.load_state_dict = load_state_dict
    if safetensors := sys.modules.get("safetensors.torch"):
        vars(safetensors)["load_file"] = or_absent(safetensors.load_file)


def _replace_torchvision() -> None:
    models = sys.modules["torchvision"].models
    models.WeightsEnum.get_state_dict = lambda weights, *_, **__: _AbsentWeights(weights)


def _replace_timm(report: _Report) -> None:
    models = sys.modules["timm"].models

    def refuse(name: str, *args: Any, **kwargs: Any) -> NoReturn:
        raise DownloadNeeded(name)

    def skip(model: Any, *args: Any, **kwargs: Any) -> None:
        report("weights", getattr(model, "pretrained_cfg", {}).get("architecture", "timm"))

    models._builder.load_pretrained = models._factory.load_checkpoint = skip
    models._factory.load_model_config_from_hf = refuse


def _replace_transformers(report: _Report) -> None:
    import transformers
    from transformers.models.auto.auto_factory import _BaseAutoModelClass

    def config_for(_: Any, name: object, *args: Any, **options: Any) -> Any:
        config = _default_config(str(name), Path(transformers.__file__).parent)
        report("config", name)
        for key in options.keys() - _LOADING_OPTIONS:
            setattr(config, key, options[key])
        return config

    def model_for(kind: Any, /, pretrained_model_name_or_path: object, **options: Any) -> Any:
        name, config = pretrained_model_name_or_path, options.pop("config", None)
        dtype = options.pop("dtype", options.pop("torch_dtype", None))
        building = {key: options.pop(key) for key in {"attn_implementation"} & options.keys()}
        build = getattr(kind, "from_config", None) or kind._from_config
        model = build(config or config_for(kind, name, **options), **building)
        report("weights", name)
        return (model.to(dtype) if isinstance(dtype, torch.dtype) else model).eval()

    # Each Auto class copies the method when it is first imported, which may have happened already.
    for owner in (_BaseAutoModelClass, *_BaseAutoModelClass.__subclasses__()):
        _unless_local(owner, model_for)
    _unless_local(transformers.PreTrainedModel, model_for)
    for owner in (transformers.AutoConfig, transformers.PretrainedConfig):
        _unless_local(owner, config_for)
    for owner in (transformers.AutoTokenizer, transformers.PreTrainedTokenizerBase):
        _unless_local(owner, lambda _, name, **__: _AbsentDownload(name))


def _unless_local(owner: Any, stand_in: Callable[..., Any]) -> None:
    real = owner.from_pretrained.__func__

    def from_pretrained(kind: Any, /, pretrained_model_name_or_path: Any, **options: Any) -> Any:
        name = pretrained_model_name_or_path
        return (real if Path(str(name)).exists() else stand_in)(kind, name, **options)

    owner.from_pretrained = classmethod(from_pretrained)


def _default_config(name: str, package: Path) -> Any:
    """The configuration whose defaults the library documents as that checkpoint's."""
    from transformers import CONFIG_MAPPING

    for file in package.glob("models/*/configuration_*.py"):
        found = _DEFAULT_CHECKPOINT.search(file.read_text(errors="replace"))
        checkpoint = (found[1] or found[2]).rpartition("/")[2] if found else ""
        # A derived architecture may name its ancestor's checkpoint, so the family must fit too.
        family, wanted = (re.sub(r"[\W_]", "", text.lower()) for text in (file.parent.name, name))
        if checkpoint.lower() == name.rpartition("/")[2].lower() and family in wanted:
            for key in (file.parent.name, file.parent.name.replace("_", "-")):
                if key in CONFIG_MAPPING:
                    return CONFIG_MAPPING[key]()
    raise DownloadNeeded(name)
