"""Finds out who has which rights in one repository, with one request for each person."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache

from edgetriage.github.errors import Refused, Uninstalled
from edgetriage.github.values import INSIDERS, Rights
from edgetriage.report.issue import Issue, IssueComment
from edgetriage.report.thread import MARKER_PREFIX

_MOST_REQUESTS = 10


class Permissions:
    """`ask` requests a login's rights from GitHub. It is None where there are no credentials."""

    def __init__(self, ask: Callable[[str], Rights] | None = None) -> None:
        self._ask = cache(ask) if ask else None
        self._may_ask = ask is not None

    def rights(self, login: str) -> Rights | None:
        """The rights that GitHub reports, or None if it refuses to tell."""
        try:
            return self._ask(login) if self._ask else None
        except Uninstalled:
            raise
        except Refused:  # A token without push access may not ask.
            self._may_ask = False
            return None

    def maintainers(
        self, posts: Iterable[Issue | IssueComment], known: Mapping[str, bool] = {}
    ) -> frozenset[str]:
        """The posts' authors who have triage rights. It may guess, so it authorises nothing."""
        associations = {
            post.author: post.association
            for post in posts
            if not post.by_bot
            and (isinstance(post, Issue) or not post.body.startswith(MARKER_PREFIX))
        }

        # A long thread must not cost a request for each bystander. The author comes first.
        unknown = [login for login in associations if login not in known]
        likeliest = sorted(unknown[1:], key=lambda login: associations[login] == "NONE")
        asked = [*unknown[:1], *likeliest][:_MOST_REQUESTS]

        def is_maintainer(login: str) -> bool:
            if login in known:
                return known[login]
            rights = self.rights(login) if self._may_ask and login in asked else None
            return rights.can_triage if rights else associations[login] in INSIDERS

        return frozenset(filter(is_maintainer, associations))
