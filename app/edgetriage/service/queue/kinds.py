"""The queues and the kinds of job. Their names are stored, so they outlive a release."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Queue:
    name: str
    needs_github: bool
    slots: int | None = None
    """Jobs at once in each worker. None leaves it to the setting `worker_slots`."""
    poll_seconds: float = 0.5


@dataclass(frozen=True)
class JobKind:
    name: str
    queue: Queue


ISSUES = Queue("issues", needs_github=True, poll_seconds=0.1)
# A slow host holds a slot for minutes, so downloads have many, and none of the issues' own.
DOWNLOADS = Queue("downloads", needs_github=True, slots=16, poll_seconds=0.1)
READER = Queue("reader", needs_github=False, slots=4, poll_seconds=0.2)
RECOVERY = Queue("recovery", needs_github=True, slots=2)
CHORES = Queue("chores", needs_github=False, slots=1)
RERUNS = Queue("reruns", needs_github=False, slots=1)
QUEUES = (ISSUES, DOWNLOADS, READER, RECOVERY, CHORES, RERUNS)

ISSUE = JobKind("issue", ISSUES)
CONFIRM = JobKind("confirm-repository", ISSUES)
DOWNLOAD = JobKind("download", DOWNLOADS)
READ = JobKind("read", READER)
EXAM = JobKind("exam", READER)
REDELIVER = JobKind("redeliver", RECOVERY)
DISCOVER = JobKind("discover", RECOVERY)
SWEEP = JobKind("sweep", RECOVERY)
START_SWEEPS = JobKind("start-sweeps", RECOVERY)
RERUN = JobKind("rerun", RERUNS)
ERASE = JobKind("erase", CHORES)
PRUNE = JobKind("prune", CHORES)
RECLASSIFY = JobKind("reclassify", CHORES)
