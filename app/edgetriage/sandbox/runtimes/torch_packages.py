"""Installs a CPU build of torch, and the model libraries that go with it."""

from collections.abc import Callable, Iterator

from packaging.version import Version

from edgetriage.errors import ExternalError
from edgetriage.sandbox.runtimes.environment import Environment
from edgetriage.sandbox.runtimes.installers import Pip

_MODELS_CHECK = "import timm, torchvision; from transformers import BertModel"
_OLDER_SERIES_TO_TRY = 2


def install_torch(environment: Environment, wanted: str, finish: Callable[[], None]) -> None:
    """Installs the series, or else an older one. `finish` raises if it does not work."""
    failures = []
    for series, command in _choices(wanted, environment.tool):
        try:
            environment.run(f"Installing torch {series}", command)
            finish()
        except ExternalError as failure:
            failures.append(failure)
        else:
            if series != wanted:
                note = f"No torch {wanted} could be used, and {series} passes the check"
                environment.progress(note)
            return
    raise failures[0]


def install_model_libraries(environment: Environment, torch: Version) -> None:
    torchvision = environment.tool.install_torchvision(f"{torch.major}.{torch.minor}")
    environment.run("Installing torchvision", torchvision)
    # Without its requirements, which could replace the CPU torch.
    environment.install("timm", "--no-deps", "timm")
    requirements = map(str, environment.needs_of(["torchvision", "timm"]))
    environment.install("transformers", "transformers", *requirements)
    environment.check(_MODELS_CHECK, "the model libraries")


def _choices(wanted: str, tool: Pip) -> Iterator[tuple[str, list[str]]]:
    """Each source of the right series, and then the series before it, for want of a CPU build."""
    yield from ((wanted, command) for command in tool.torch_sources(wanted))
    series = Version(wanted)
    for back in range(1, _OLDER_SERIES_TO_TRY + 1):
        older = f"{series.major}.{series.minor - back}"
        yield older, tool.torch_sources(older)[0]
