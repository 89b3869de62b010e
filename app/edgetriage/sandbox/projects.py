"""The projects whose scripts can be re-run."""

from edgetriage.knowledge.model import Pack
from edgetriage.sandbox.executorch.project import EXECUTORCH
from edgetriage.sandbox.project import Project
from edgetriage.sandbox.tvm.project import TVM

PROJECTS = {project.name: project for project in (EXECUTORCH, TVM)}
RUNTIME_KINDS = tuple(project.runtime for project in PROJECTS.values())


def project_of(pack: Pack) -> Project | None:
    """The one that the pack asks for. A plain `true` asks for ExecuTorch."""
    asked = pack.settings.reruns
    return PROJECTS[asked] if isinstance(asked, str) else EXECUTORCH if asked else None
