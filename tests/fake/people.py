"""What people do to repositories and issues in the tests, besides filing and commenting."""

from datetime import timedelta
from functools import wraps

from edgetriage.demo.fake import shapes
from edgetriage.demo.fake.world import FakeComment, FakeIssue, FakeRepository, now


def atomic(method):
    @wraps(method)
    def locked(self, *arguments, **options):
        with self.world.lock:
            return method(self, *arguments, **options)

    return locked


class EditableRepository(FakeRepository):
    has_issues = True
    refuses_permission_checks = False
    triage_roles = ("triage",)
    """The roles that are built on triage."""
    releases = ()

    @atomic
    def merge_pull(
        self, body: str, closes: FakeIssue | None = None, into: str = "main"
    ) -> FakeIssue:
        pull = self.open_issue("A change", body, "maintainer", pull_request=True)
        pull.closed_at, pull.base = now() - timedelta(days=9), into
        if closes:
            source = {"issue": shapes.issue(pull)}
            closes.events.append({"event": "cross-referenced", "source": source})
        return pull

    def release(self, tag: str, *pulls: FakeIssue) -> None:
        """Publishes a release that has the commits of those pull requests."""
        self.releases = (*self.releases, (tag, {f"sha{pull.number}" for pull in pulls}))

    @atomic
    def rename(self, full_name: str, by: str = "maintainer") -> None:
        changes = {"repository": {"name": {"from": self.full_name.partition("/")[2]}}}
        self.former_names.add(self.full_name.casefold())
        self.full_name = full_name
        self.send("repository", "renamed", by, changes=changes)

    @atomic
    def set_private(self, private: bool, by: str = "maintainer") -> None:
        self.private = private
        self.send("repository", "privatized" if private else "publicized", by)


class DeletableComment(FakeComment):
    @atomic
    def delete(self, by: str | None = None) -> None:
        self.issue.comments.remove(self)
        self.issue.updated_at = now()
        del self.world.comments[self.id]
        self.announce("deleted", by or self.author)

    @atomic
    def hide(self) -> None:
        """GitHub sends no event for this."""
        self.hidden = True


class EditableIssue(FakeIssue):
    base = "main"
    """The branch that a pull request goes into."""

    @atomic
    def edit(
        self, body: str | None = None, title: str | None = None, by: str | None = None
    ) -> None:
        changes = {}
        for name, value in (("body", body), ("title", title)):
            if value is not None:
                changes[name] = {"from": getattr(self, name) or ""}
                setattr(self, name, value)
        self.changed("edited", by or self.author, changes=changes)

    @atomic
    def close(self, by: str | None = None, reason: str = "completed") -> None:
        self.closed_at, self.state_reason = now(), reason
        self.changed("closed", by or self.author)

    @atomic
    def reopen(self, by: str | None = None) -> None:
        self.closed_at, self.state_reason = None, "reopened"
        self.events.append({"event": "reopened", "created_at": shapes.time(now())})
        self.changed("reopened", by or self.author)

    @atomic
    def lock(self, by: str = "maintainer") -> None:
        self.locked = True
        self.changed("locked", by)

    @atomic
    def unlock(self, by: str = "maintainer") -> None:
        self.locked = False
        self.changed("unlocked", by)

    @atomic
    def delete(self, by: str = "maintainer") -> None:
        self.deleted = True
        self.changed("deleted", by)

    @atomic
    def transfer(self, target: FakeRepository, by: str = "maintainer") -> "FakeIssue":
        """The comments move along, and they and the issue get new ids."""
        moved = self.moved_to = target.open_issue(
            self.title, self.body, self.author, created_at=self.created_at, deliver=False
        )
        moved.updated_at, moved.closed_at = now(), self.closed_at
        for old in self.comments:
            new = moved.comment(old.body, old.author, created_at=old.created_at, deliver=False)
            new.through_api, new.reactions = old.through_api, list(old.reactions)
            del self.world.comments[old.id]
        there = {"new_issue": shapes.issue(moved), "new_repository": shapes.repository(target)}
        here = {
            "old_issue": shapes.issue(self),
            "old_repository": shapes.repository(self.repository),
        }
        self.announce("transferred", by, changes=there)
        moved.announce("opened", by, changes=here)
        return moved
