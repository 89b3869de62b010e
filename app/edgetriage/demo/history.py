"""Half a year of made-up issues, which a real back-fill reads from the stand-in."""

import random
import re
from contextlib import closing
from datetime import datetime, timedelta
from importlib.resources import files
from typing import Any

import yaml

from edgetriage.backfill.online import GitHubBackfill
from edgetriage.config.startup import checked_knowledge, credentials_of
from edgetriage.demo.fake import FakeIssue, FakeRepository
from edgetriage.demo.stage import MAINTAINER, Stage
from edgetriage.github.client import GitHub
from edgetriage.store.base import now
from edgetriage.store.queries.classes import class_counts, of_class
from edgetriage.store.queries.issues import issue_list
from edgetriage.store.queries.scope import Paging, Scope

_CHOICE = re.compile(r"\{([^{}]*)}")
_MODELS = ("MobileNetV3", "Whisper tiny", "YOLO", "DistilBERT", "ResNet-18", "a small ViT", "U-Net")
_PLATFORMS = ("Android 15", "Android 14", "iOS 18", "Ubuntu 24.04", "macOS 15", "a Cortex-M55", "")
_VERSIONS = {
    "executorch": ("0.6.0", "0.7.0", "1.0.1", "1.1.0", "1.4.1"),
    "tvm": ("0.20.0", "0.21.0", "0.22.0"),
}
_DAYS, _RECENT_DAYS = 180, 27
_REPORTERS = 110
# For the commonest classes in turn: how many issues a maintainer confirms, and withdraws.
_VERDICTS = ((5, 0), (3, 1), (2, 0), (0, 0), (2, 1))


def fill_history(stage: Stage) -> int:
    """Gives the number of issues."""
    dice = random.Random(6)
    stories = yaml.safe_load((files("edgetriage.demo") / "samples" / "history.yaml").read_bytes())
    knowledge, settings, count = checked_knowledge(stage.settings), stage.settings, 0
    with closing(GitHub(credentials_of(settings), settings.github_api_url)) as github:
        for pack, repository in stage.repositories.items():
            for days_ago, story in _timeline(stories[pack], dice):
                _follow_up(_file(repository, pack, story, days_ago, dice), dice)
            walk = GitHubBackfill(github, repository.full_name, settings, lambda _: None)
            count += sum(1 for _ in walk.run(stage.database, knowledge.only([pack]), None))
    return count


def give_verdicts(stage: Stage) -> None:
    repository = stage.repositories["executorch"]
    scope = Scope(with_private=True, repository=repository.full_name)
    with stage.database.read() as session:
        for one, (right, wrong) in zip(class_counts(session, scope), _VERDICTS, strict=False):
            commands = [f"/triage class {one.id}"] * right + [f"/triage wrong {one.id}"] * wrong
            issues = issue_list(session, scope, Paging(), of_class(one.id)).rows
            for issue, command in zip(issues[1:], commands, strict=False):
                repository.issues[issue.number - 1].comment(command, MAINTAINER)
    stage.settle()


def _timeline(
    stories: list[dict[str, Any]], dice: random.Random
) -> list[tuple[float, dict[str, Any]]]:
    """Each issue's age in days with its story, the oldest first."""
    dated = [
        (dice.uniform(0.2, days), story)
        for story in stories
        for days in [_DAYS] * story["times"] + [_RECENT_DAYS] * story.get("lately", 0)
    ]
    return sorted(dated, key=lambda entry: -entry[0])


def _file(
    repository: FakeRepository,
    pack: str,
    story: dict[str, Any],
    days_ago: float,
    dice: random.Random,
) -> FakeIssue:
    def told(text: str) -> str:
        chosen = _CHOICE.sub(lambda choice: dice.choice(choice[1].split("|")), text)
        return chosen.replace("$model", dice.choice(_MODELS))

    versions = _VERSIONS[pack]
    newest = int(len(versions) * (1 - days_ago / _DAYS))
    lines = [f"I use {pack}=={versions[max(newest - dice.choice((0, 0, 1)), 0)]}"]
    if platform := story.get("platform") or dice.choice(_PLATFORMS):
        lines.append(f"It runs on {platform}.")
    if "log" in story:
        if "Backend" not in story["log"] and dice.random() < 0.5:
            lines.append(told("I lower with {Xnnpack|Xnnpack|Xnnpack|Vulkan}Partitioner."))
        lines.append(f"\nThis is what I get:\n\n```\n{told(story['log'])}\n```")
    title = told(story["title"])
    return repository.open_issue(
        title[0].upper() + title[1:],
        "\n".join(lines),
        f"sample-reporter-{dice.randint(1, dice.randint(1, _REPORTERS))}",
        created_at=now().replace(microsecond=0) - timedelta(days=round(days_ago * 24) / 24),
        deliver=False,
    )


def _follow_up(issue: FakeIssue, dice: random.Random) -> None:
    """Most issues get a maintainer's answer within days, and are closed within weeks."""

    def after(moment: datetime, hours: float) -> datetime:
        return moment + timedelta(seconds=int(3600 * hours * dice.lognormvariate(0, 1)))

    answered_at = after(issue.created_at, 60)
    if answered_at > now() or dice.random() < 0.12:
        return
    issue.comment("Thanks, I will take a look.", MAINTAINER, created_at=answered_at, deliver=False)
    if (closed_at := after(answered_at, 300)) < now():
        issue.closed_at, issue.updated_at, issue.state_reason = closed_at, closed_at, "completed"
