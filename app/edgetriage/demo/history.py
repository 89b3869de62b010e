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
from edgetriage.demo.deployment import MAINTAINER, DemoDeployment
from edgetriage.demo.fake import FakeIssue, FakeRepository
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


def fill_history(deployment: DemoDeployment) -> None:
    """Files the sample issues, and back-fills them."""
    rng = random.Random(6)
    samples = yaml.safe_load((files("edgetriage.demo") / "samples" / "history.yaml").read_bytes())
    knowledge, settings = checked_knowledge(deployment.settings), deployment.settings
    with closing(GitHub(credentials_of(settings), settings.github_api_url)) as github:
        for pack, repository in deployment.repositories.items():
            for days_ago, sample in _dated_samples(samples[pack], rng):
                _follow_up(_file_issue(repository, pack, sample, days_ago, rng), rng)
            backfill = GitHubBackfill(github, repository.full_name, settings, lambda _: None)
            list(backfill.run(deployment.database, knowledge, None))


def give_verdicts(deployment: DemoDeployment) -> None:
    """Lets the maintainer confirm and withdraw some answers, so that precision has data."""
    repository = deployment.repositories["executorch"]
    scope = Scope(with_private=True, repository=repository.full_name)
    with deployment.database.read() as session:
        for counted, (right, wrong) in zip(class_counts(session, scope), _VERDICTS, strict=False):
            commands = [f"/triage class {counted.id}"] * right
            commands += [f"/triage wrong {counted.id}"] * wrong
            issues = issue_list(session, scope, Paging(), of_class(counted.id)).rows
            for issue, command in zip(issues[1:], commands, strict=False):
                repository.issues[issue.number - 1].comment(command, MAINTAINER)
    deployment.wait_until_idle()


def _dated_samples(
    samples: list[dict[str, Any]], rng: random.Random
) -> list[tuple[float, dict[str, Any]]]:
    """Each issue's age in days with its sample, the oldest first."""
    dated = [
        (rng.uniform(0.2, days), sample)
        for sample in samples
        for days in [_DAYS] * sample["times"] + [_RECENT_DAYS] * sample.get("lately", 0)
    ]
    return sorted(dated, key=lambda entry: -entry[0])


def _file_issue(
    repository: FakeRepository,
    pack: str,
    sample: dict[str, Any],
    days_ago: float,
    rng: random.Random,
) -> FakeIssue:
    def filled(text: str) -> str:
        chosen = _CHOICE.sub(lambda choice: rng.choice(choice[1].split("|")), text)
        return chosen.replace("$model", rng.choice(_MODELS))

    versions = _VERSIONS[pack]
    newest = int(len(versions) * (1 - days_ago / _DAYS))
    lines = [f"I use {pack}=={versions[max(newest - rng.choice((0, 0, 1)), 0)]}"]
    if platform := sample.get("platform") or rng.choice(_PLATFORMS):
        lines.append(f"It runs on {platform}.")
    if "log" in sample:
        if "Backend" not in sample["log"] and rng.random() < 0.5:
            lines.append(filled("I lower with {Xnnpack|Xnnpack|Xnnpack|Vulkan}Partitioner."))
        lines.append(f"\nThis is what I get:\n\n```\n{filled(sample['log'])}\n```")
    title = filled(sample["title"])
    return repository.open_issue(
        title[0].upper() + title[1:],
        "\n".join(lines),
        f"sample-reporter-{rng.randint(1, rng.randint(1, _REPORTERS))}",
        created_at=now().replace(microsecond=0) - timedelta(days=round(days_ago * 24) / 24),
        deliver=False,
    )


def _follow_up(issue: FakeIssue, rng: random.Random) -> None:
    """Most issues get a maintainer's answer within days, and are closed within weeks."""

    def after(moment: datetime, hours: float) -> datetime:
        return moment + timedelta(seconds=int(3600 * hours * rng.lognormvariate(0, 1)))

    answered_at = after(issue.created_at, 60)
    if answered_at > now() or rng.random() < 0.12:
        return
    issue.comment("Thanks, I will take a look.", MAINTAINER, created_at=answered_at, deliver=False)
    if (closed_at := after(answered_at, 300)) < now():
        issue.closed_at, issue.updated_at, issue.state_reason = closed_at, closed_at, "completed"
