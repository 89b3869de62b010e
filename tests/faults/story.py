"""A seeded story of issues being filed, edited and steered, to play on any stand-in for GitHub."""

import random
import time
from dataclasses import dataclass, replace

from tests import samples
from tests.running_service import ROLES

INSTALLATIONS = 4
ERASED = "zqerased"
"""Some reports have this word at first, and lose it in an edit."""
COMMANDS = [
    ("/triage help", "stranger"),
    ("/triage mute", "stranger"),
    ("/triage mute", "reporter"),
    ("/triage unmute", "tri"),
    ("/triage explain", "tri"),
    ("/triage diagnose", "wren"),
    ("/triage ask logs", "maya"),
]


@dataclass(frozen=True)
class Step:
    issue: int
    action: str
    text: str = ""
    author: str = "reporter"


def write_story(seed, issues):
    """Each issue's steps keep their order, and mingle with those of its neighbours."""
    chance = random.Random(seed)
    timed = []
    for issue in range(issues):
        moment = issue
        for step in _life(chance, issue):
            timed.append((moment, step))
            moment += chance.choice([0.01, 1, 5, 20]) * (1 + chance.random())
    return [step for _, step in sorted(timed, key=lambda pair: pair[0])]


def _report(chance):
    return chance.choice(
        [
            samples.resized(chance.randint(2, 40), chance.randint(50, 9000)),
            samples.resized(chance.randint(2, 40), chance.randint(50, 9000)),
            samples.missing_operator(f"custom::op{chance.randint(1, 30)}.out"),
            samples.BARE_STATUS,
            samples.UNKNOWN_ERROR,
            samples.FEATURE_REQUEST,
        ]
    )


def _life(chance, issue):
    if issue % 5 == 4:
        yield Step(issue, "open", samples.missing_operator(f"custom::{ERASED}.out"))
        yield Step(issue, "command", *chance.choice(COMMANDS))
        yield Step(issue, "edit", _report(chance))
    else:
        yield Step(issue, "open", _report(chance))
    # A third withdrawal would silence a class for its repository, at a moment that timing decides.
    gets_a_verdict = issue < 2 * INSTALLATIONS
    for _ in range(chance.choice([0, 1, 1, 2, 3])):
        step = chance.choice(
            [
                Step(issue, "edit", _report(chance)),
                Step(issue, "edit", _report(chance)),
                Step(issue, "attach", _report(chance)),
                Step(issue, "gist", _report(chance)),
                Step(issue, "slow", _report(chance)),
                Step(issue, "comment", _report(chance)),
                Step(issue, "comment", "I see this too.", "bystander"),
                Step(issue, "command", *chance.choice(COMMANDS)),
                Step(issue, "command", *chance.choice(COMMANDS)),
            ]
        )
        # A verdict is on what the bot has said so far, which a late file would leave to timing too.
        is_file = step.action in ("attach", "gist", "slow")
        yield replace(step, action="comment") if is_file and gets_a_verdict else step
    if gets_a_verdict:
        verdict = chance.choice(["wrong", "class"])
        yield Step(issue, "command", f"/triage {verdict} static-input-resized", "maya")


class Stage:
    """Plays steps on one stand-in."""

    def __init__(self, hub):
        self.hub = hub
        self.repos = [
            hub.add_repository(f"owner{number}/executorch", roles=ROLES, installation=number)
            for number in range(1, INSTALLATIONS + 1)
        ]
        hub.webhooks.flush()  # the story begins once the App is installed
        self.issues, self.commands = {}, []

    def repo_of(self, issue):
        return self.repos[issue % INSTALLATIONS]

    def play(self, step):
        match step.action:
            case "open":
                self.issues[step.issue] = self.repo_of(step.issue).open_issue("It fails", step.text)
            case "edit":
                self.issues[step.issue].edit(body=step.text)
            case "comment":
                self.issues[step.issue].comment(step.text, author=step.author)
            case "command":
                self.commands.append(self.issues[step.issue].comment(step.text, author=step.author))
            case "attach" | "slow":
                content = step.text.encode() if step.action == "attach" else _slowly(step.text)
                url = self.hub.attach("log.txt", content)
                self.issues[step.issue].comment(f"[log.txt]({url})", author=step.author)
            case "gist":
                self.issues[step.issue].comment(self.hub.gist({"log.txt": step.text}))

    def flood(self, count):
        """A neighbour of its own installation files that many issues at once."""
        repo = self.hub.add_repository("flood/executorch", installation=INSTALLATIONS + 1)
        self.hub.webhooks.flush()
        return [repo.open_issue("It fails", samples.resized(16, 17 + n)) for n in range(count)]


def _slowly(text):
    def chunks():
        for line in text.splitlines(keepends=True):
            time.sleep(0.3)
            yield line.encode()

    return chunks
