"""Checks that the packs load, and that this machine can re-run a snippet."""

from collections.abc import Iterator

from edgetriage.cli.checkup.result import CheckResult, fault, note, ok
from edgetriage.config.settings import Settings
from edgetriage.config.startup import checked_knowledge
from edgetriage.report.pictures import find_tesseract
from edgetriage.sandbox import why_unavailable
from edgetriage.sandbox.projects import RUNTIME_KINDS
from edgetriage.sandbox.runtimes.catalogue import added, newest


def check_knowledge(settings: Settings) -> Iterator[CheckResult]:
    knowledge = checked_knowledge(settings)
    yield ok(f"{len(knowledge.failures)} failure classes, in {', '.join(knowledge.packs)}.")
    if settings.mode == "shadow":
        yield note(
            "In shadow mode nothing is posted.", "To go live, set the mode to review or comment."
        )


def check_pictures() -> Iterator[CheckResult]:
    if find_tesseract():
        yield ok("Errors in screenshots can be read.")
    else:
        yield note(
            "Screenshots are not read: the bot asks for the text.",
            "Run `apt install tesseract-ocr`.",
        )


def check_sandbox(*, required: bool) -> Iterator[CheckResult]:
    """A missing sandbox is only a note unless `required`: another machine may do the re-runs."""
    if reason := why_unavailable(added(*RUNTIME_KINDS)):
        yield (fault if required else note)("Snippets cannot be re-run on this machine.", reason)
        return
    for kind in RUNTIME_KINDS:
        runtimes = added(kind)
        if not runtimes:
            yield note(f"Reports about {kind.title} cannot be re-run.", kind.none_added)
            continue
        releases = ", ".join(runtime.name for runtime in runtimes)
        yield ok(f"Snippets can be re-run on {kind.title} {releases}.")
        latest = newest(runtimes)
        if lacking := ",".join(name for name in kind.backends if name not in latest.backends()):
            adding = f"Run `edgetriage runtimes add {latest.full_name} --backends {lacking}`."
            yield note(f"{kind.title} {latest.name} lacks some backends.", adding)
