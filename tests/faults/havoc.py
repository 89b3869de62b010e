"""Plays a story while everything around the service fails."""

import random
import time
from collections import Counter
from contextlib import suppress

from edgetriage.store.base import now
from edgetriage.store.database import UNAVAILABLE
from edgetriage.store.tables.issues import RepositoryRow
from edgetriage.store.tables.work import DeliveryRow, JobRow, MarkRow
from tests.running_service import wait_for

GITHUB_FAULTS = {
    "502-before": 0.01,
    "502-after": 0.01,
    "timeout": 0.003,
    "timeout-after": 0.003,
    "disconnect": 0.005,
    "primary-403": 0.001,
    "primary-429": 0.001,
    "secondary-403": 0.001,
    "secondary-429": 0.001,
}
SETTINGS = {"github_timeout": 5, "recovery_interval": 6, "job_attempts": 20, "worker_timeout": 8}
WORKERS = 2
# The story waits for the service when this many jobs do, so that faults meet work in progress.
_LONGEST_QUEUE = 40


class Havoc:
    """`cluster` is the service's PostgreSQL, or None on SQLite."""

    def __init__(self, service, cluster, seed):
        self.service, self.hub, self.cluster = service, service.hub, cluster
        self.chance = random.Random(seed)
        self.done = Counter()
        # All start at once on the empty database.
        self.alive = {slot: self._spawn(slot) for slot in range(1 + WORKERS)}
        for process in self.alive.values():
            process.wait_until_up()
        self.hub.webhooks.url = f"{service.url}/webhook"

    def play(self, stage, story):
        self.hub.faults.stall = SETTINGS["github_timeout"] + 1
        self.hub.faults.randomly(GITHUB_FAULTS)
        self.hub.faults.inject("502-after", "POST", "/comments$")
        self.hub.faults.inject("primary-403", path="^/gists/", times=3 + len(story) // 50)
        self.flooded = stage.flood(len(story) // 12)
        self.hub.webhooks.disturb(repeat=0.1, drop=0.1, reorder=0.2)
        openings = [step for step in story if step.action == "open"]
        blows = ["kill a worker in a job"] * (2 + len(openings) // 100)
        blows += ["kill the web process", "restart the database"] * (1 + len(openings) // 250)
        blows += ["502-after", "timeout-after", "secondary-429"] * (1 + len(openings) // 50)
        due = dict(zip(self.chance.sample(openings, len(blows)), blows, strict=True))
        for step in story:
            wait_for(self._has_room, 600, self._last_words)
            if step.action in ("attach", "slow") and self.chance.random() < 0.3:
                self.hub.faults.inject(
                    self.chance.choice(["502-before", "disconnect", "403", "404"]),
                    path="^/objects/",
                )
            self._strike(due.get(step), stage, step)
        self._calm_down()

    def _strike(self, blow, stage, step):
        if blow == "kill a worker in a job":
            self._kill_in_job(stage, step)
        elif blow == "restart the database":
            self._restart_database(lambda: stage.play(step))
        else:
            if blow == "kill the web process":
                self.alive[0].kill()
            elif blow:
                self.hub.faults.inject(blow, "POST", "/comments$")
            stage.play(step)
        if blow:
            self.done[blow] += 1

    def _kill_in_job(self, stage, step):
        repo = stage.repo_of(step.issue)
        with self.hub.faults.holding("GET", f"{repo.full_name}/issues/{len(repo.issues) + 1}$"):
            stage.play(step)

            def victim():
                self._revive()
                return self.service.process_running(repo, stage.issues[step.issue])

            wait_for(victim, 600, self._last_words).kill()

    def _restart_database(self, meanwhile):
        if self.cluster:
            self.cluster.crash()
            meanwhile()
            time.sleep(2)
            self.cluster.start()
            return
        # SQLite has no server. Its like is a lock that lasts, and then every process dying.
        with self.service.database.write():
            meanwhile()
            time.sleep(2)
        for process in self.alive.values():
            process.kill()
        self.service.database.close()

    def _spawn(self, slot):
        arguments = ("worker",) if slot else ("serve", "--port", self.service.port)
        return self.service.spawn(*arguments)

    def _revive(self):
        for slot, process in self.alive.items():
            if process.popen.poll() is not None:
                assert process.popen.poll() < 0 or "cannot use the database" in process.log()
                self.alive[slot] = self._spawn(slot)

    def _has_room(self):
        self._revive()
        if "listening on" not in self.alive[0].log():
            time.sleep(0.2)  # so that a few events, and not the whole story, find nobody there
            return True
        self.hub.webhooks.flush()
        with suppress(*UNAVAILABLE):
            return len(self.service.rows(JobRow, kind="issue", state="waiting")) < _LONGEST_QUEUE
        return False

    def _calm_down(self):
        self.hub.faults.clear()
        self.hub.webhooks.disturb()

        def nothing_more_will_arrive():
            self._revive()
            time.sleep(0.5)
            sent = {delivery.guid for delivery in list(self.hub.webhooks.deliveries)}
            self.never_arrived = sent - {row.guid for row in self.service.rows(DeliveryRow)}
            # The service asks for an event three times, and then leaves it to the sweep.
            marks = {row.name for row in self.service.rows(MarkRow)}
            return all(f"redelivery requested {guid} 2" in marks for guid in self.never_arrived)

        wait_for(nothing_more_will_arrive, 300, self._last_words)
        calm_since = now()
        wait_for(lambda: self._is_swept_since(calm_since), 300, self._last_words)
        self.service.settle(900)

    def _is_swept_since(self, moment):
        return all(
            row.swept_at and row.swept_at > moment for row in self.service.rows(RepositoryRow)
        )

    def _last_words(self):
        return "\n".join(process.log()[-3000:] for process in self.alive.values())
