"""An issue held in memory, to which decisions are applied. There is no store and no GitHub."""

from dataclasses import replace
from datetime import UTC, datetime

from edgetriage.comment.marker import text_below_marker
from edgetriage.config.repository import RepositorySettings
from edgetriage.github.writes import AddLabels, Create, Delete, Edit
from edgetriage.issue.commands.respond import CommandResponse
from edgetriage.issue.decide import decide
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.state import IssueOverrides, IssueState
from edgetriage.report.issue import Issue, IssueComment, Repository
from tests.reports import failure, toy_knowledge

NOW = datetime(2026, 1, 1, tzinfo=UTC)
STATUS = "status 0x7"


def toy(directory):
    """Certain and likely classes, and a status code that two of them can end in."""
    certain = [
        failure(
            name,
            rf"{name} broke(?: in (?P<part>\S+))?(?: at (?P<size>\d+))?",
            basis="certain",
            cause=f"It is {name}.",
            statuses=[7] if name in ("ant", "bee") else [],
        )
        for name in ("ant", "bee", "cat", "dog")
    ]
    own = failure("own", "own broke", basis={"certain": "owner.call == 'reporter'"})
    vague = failure("vague", {"match": "acts up", "weak": True}, ask="Which part?")
    pack = directory / "toy" / "snippets"
    pack.mkdir(parents=True)
    (pack / "ask-logs.md").write_text("Paste what `adb logcat -d` prints.")
    return toy_knowledge(
        directory,
        *certain,
        failure("guess", r"guess broke(?: at \d+)?"),
        own,
        failure("tired", "tired broke", basis="certain", fix="Run `./mend.sh`."),
        vague,
        statuses=[{"code": 7, "name": "Seven", "meaning": "it broke"}],
        status_patterns=[r"status 0x(?P<hex>\d)"],
        analyses=["(?m)^Root cause$"],
        symptoms={"slow": ["is slow"]},
        owners={"call": [{"value": "reporter", "match": r"\.forward\("}]},
    )


def log(*lines):
    return "```\n" + "\n".join(lines) + "\n```"


class MemoryIssue:
    def __init__(self, knowledge, body="", title="It fails", author="ana"):
        self.knowledge, self.last_id, self.state = knowledge, 0, IssueState()
        self.issue = Issue(
            1, Repository(1, "o/r", False), 1, title, body, author, False, "", True, None, False,
            (), NOW, NOW, None, "", 0,
        )  # fmt: skip

    def change(self, **fields):
        self.issue = replace(self.issue, **fields)

    def say(self, author, body="text"):
        self.last_id += 1
        comment = IssueComment(self.last_id, author, "bot" in author, "", body, NOW, NOW, "")
        self.change(comments=(*self.issue.comments, comment))
        return comment.id

    def edit(self, comment_id, body):
        """None deletes the comment."""
        edited = (replace(c, body=body) if c.id == comment_id else c for c in self.issue.comments)
        self.change(comments=tuple(comment for comment in edited if comment.body is not None))

    def bodies(self):
        return [comment.body for comment in self.issue.comments if comment.author == "bot"]

    def ours(self):
        """The first sentence of each of our comments."""
        texts = map(text_below_marker, self.bodies())
        return [text.partition("\n")[0].strip("* ") for text in texts]

    def decide(self, replies=(), facts=None, state=None, settings=None, **overrides):
        settings = RepositorySettings(**settings or {})
        facts = IssueFacts(self.issue, "bot", settings, self.knowledge, **facts or {})
        state = replace(
            self.state,
            overrides=IssueOverrides(**overrides),
            maintainers=frozenset({"maya"}),
            **state or {},
        )
        return decide(state, facts, [CommandResponse(0, (), reply) for reply in replies])

    def sync(self, **options):
        """Decides and writes, and checks that deciding again would leave nothing to do."""
        decision = self.decide(**options)
        for write in decision.writes:
            self.apply(write)
        assert self.decide(**options).writes == ()
        self.state = decision.state
        return decision

    def apply(self, write):
        match write:
            case Create(body):
                self.say("bot", body)
            case Edit(comment_id, body):
                self.edit(comment_id, body)
            case Delete(comment_id):
                self.edit(comment_id, None)
            case AddLabels(names):
                self.change(labels=(*self.issue.labels, *names))
