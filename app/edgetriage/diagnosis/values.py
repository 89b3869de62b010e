"""A diagnosis, with the reason why each class counted or did not."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from edgetriage.diagnosis.routing.values import Routing
from edgetriage.evidence.pte.program import Program
from edgetriage.evidence.values import Hit, Place, Problem

if TYPE_CHECKING:
    from edgetriage.evidence.rerun import Rerun

Standing = Literal[
    "stated",
    "superseded",
    "candidate",
    "outranked",
    "ruled-out",
    "silent",
    "withdrawn",
    "switched-off",
]
Basis = Literal["proved", "certain", "checked", "likely"]
"""How the bot knows what it says. docs/answers.md defines each."""
Doubt = Literal["analysis", "request", "other-complaint", "mention", "tried"]


@dataclass(frozen=True)
class ClassOverrides:
    """What people decided about classes, for one issue or its repository."""

    set_class: str | None = None
    """Leads the diagnosis, whether or not it matched."""
    set_in_post: int | None = None
    """The comment that set the class. A new failure after it leads again."""
    withdrawn: frozenset[str] = frozenset()
    """Class ids, or the id of a question, that a maintainer called wrong."""
    switched_off: frozenset[str] = frozenset()
    silent: frozenset[str] = frozenset()
    """Counted, but never stated."""
    area_labels: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    """The repository's own labels for the areas of a pack."""


@dataclass(frozen=True)
class Finding:
    """A cause that the evidence shows."""

    id: str
    pack: str
    title: str
    facts: Mapping[str, str]
    evidence: tuple[Hit, ...]
    every: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """All distinct values of each capture, where `facts` holds the first."""
    post: int = 0
    """The latest post that shows it."""
    first_post: int = 0
    names_since: int = 0
    """The first post that shows it with its present names, such as this very operator."""
    superseded: bool = False
    regression: bool = False
    """A bug that was fixed in a release no newer than the reporter's."""
    set_by_maintainer: bool = False
    clues: Mapping[str, str] = field(default_factory=dict)
    """What else the thread says that bears on the advice, by the names of the class's `clues`."""
    tried: frozenset[int] = frozenset()
    """The positions of the steps that the report shows were tried."""
    dropped: frozenset[int] = frozenset()
    """The positions of the steps that the reader left out."""
    basis: Basis = "likely"
    """What the report and the re-run give grounds for, before any doubt or verdict."""
    doubts: frozenset[Doubt] = frozenset()
    silence: Literal["class", "solved", "tried"] | None = None
    """Why it is only counted: its class is silent, it is solved, or each step was tried."""


@dataclass(frozen=True)
class Considered:
    """A class that matched some line, with whether it is stated and why."""

    id: str
    standing: Standing
    reason: str
    """Plain text of ours, with nothing of the reporter's in it."""
    evidence: tuple[Hit, ...] = ()


@dataclass(frozen=True)
class Question:
    """The one thing that would decide between the candidates."""

    id: str
    """`ask:logs`, `ask:paste`, or `ask:` and the id of the class that asks."""
    pack: str
    evidence: tuple[Hit, ...]
    post: int = 0
    facts: Mapping[str, str] = field(default_factory=dict)
    """The captures and clues of the class that asks."""
    decides_between: tuple[str, ...] = ()
    """The classes that the report's lines fit, of which the reply would single one out."""
    doubts: frozenset[Doubt] = frozenset()


class Status(NamedTuple):
    """A status code in the report, decoded."""

    code: int
    name: str
    meaning: str
    pack: str
    hit: Hit


@dataclass(frozen=True)
class Origin:
    """The source line that printed a message."""

    permalink: str
    path: str
    line: int
    release: str

    @property
    def module(self) -> str:
        """A routing hint, such as `backends/vulkan`."""
        return "/".join(self.path.split("/")[:-1][:2])


@dataclass(frozen=True)
class Signature:
    """An error of the report, in the form by which reports are grouped."""

    fingerprint: str
    text: str
    kind: str
    place: Place
    explained: bool = False
    """It belongs to a failure that a class accounts for, so it is no unknown."""
    origin: Origin | None = None
    specific: bool = False
    """Reports that share it are likely related, unlike with a bare signal or status code."""


@dataclass(frozen=True)
class RuntimeAge:
    """When the binary that wrote the log was built. Both bounds are exclusive release numbers."""

    after: str | None = None
    before: str | None = None
    older_than_exporter: bool = False
    evidence: tuple[Hit, ...] = ()


@dataclass(frozen=True)
class Owners:
    """Whose code the report shows: `reporter`, `project` or `library`. None if it does not show."""

    export: str | None = None
    call: str | None = None
    """The code that loads and runs the model."""
    build: str | None = None
    frame: str | None = None
    """The innermost frame of the traceback that is not a tool's, such as torch's."""
    last_frame: str | None = None
    """The innermost frame of all, which may also be a `tool`."""


@dataclass(frozen=True)
class EarlierIssue:
    """An issue of the same repository that shows the same specific error."""

    number: int
    url: str
    is_open: bool
    answer_id: int | None = None
    """The id of a maintainer's last answer in it."""
    fixed_by: int | None = None
    """The number of a merged pull request."""
    fixed_in: str | None = None
    """The tag of the first release that has that pull request."""


@dataclass(frozen=True)
class Diagnosis:
    """What a report shows, before it is decided whether to say so."""

    findings: tuple[Finding, ...] = ()
    """The causes to state, the current one first."""
    silent: tuple[Finding, ...] = ()
    """Causes that are counted but not stated."""
    candidates: tuple[str, ...] = ()
    questions: tuple[Question, ...] = ()
    considered: tuple[Considered, ...] = ()
    signatures: tuple[Signature, ...] = ()
    statuses: tuple[Status, ...] = ()
    runtime: RuntimeAge = RuntimeAge()
    environment: Mapping[str, str] = field(default_factory=dict)
    """`platform`, `backend`, `version` and whatever else the pack could read from the report."""
    owners: Owners = Owners()
    is_request: bool = False
    """It asks for a feature, rather than for help."""
    problems: tuple[Problem, ...] = ()
    programs: Mapping[str, Program] = field(default_factory=dict)
    """The attached .pte files, by name."""
    rerun: "Rerun | None" = None
    pack: str = ""
    """The pack that the report is about."""
    earlier: tuple[EarlierIssue, ...] = ()
    routing: Routing = field(default_factory=Routing)

    @property
    def counted(self) -> tuple[Finding, ...]:
        """Every cause that the report shows, stated or not."""
        return (*self.findings, *self.silent)

    @property
    def lead(self) -> Finding | None:
        """The failure that the reporter has now, if it is one to state."""
        return next((finding for finding in self.findings if not finding.superseded), None)
