"""Every count that is a link is the length of the list that it leads to."""

import html
import re

import sqlalchemy as sa

from edgetriage.store.base import now
from edgetriage.store.tables.findings import SignatureRow
from edgetriage.store.tables.issues import IssueRow
from edgetriage.store.tables.reruns import RerunRow
from tests import samples
from tests.site import BEARER, listed
from tests.steering import RESIZED

COUNT_AS_LINK = re.compile(r'href="(/i(?:ssues|nbox)(?:\?[^"]*)?)"[^>]*>(?:\w+ <span class="hint">)?(\d+)<')  # fmt: skip
COUNT_BESIDE_LINK = re.compile(r'href="([^"]*)">.*</a>\s*<span class="count">(\d+)<')
LENGTH = re.compile(r'<h[12]>(?:Issues|Inbox) <span class="total">(\d+)<')


def test_counts_agree_with_their_lists(site):
    bodies = [samples.resized(), samples.resized(4, 48), samples.resized(), samples.UNKNOWN_ERROR]
    site.add(*(listed(f"On Android.\n{body}") for body in bodies), listed(samples.UNKNOWN_ERROR))
    with site.service.database.write() as session:
        issues = session.scalars(sa.select(IssueRow).order_by(IssueRow.id)).all()
        versions = ("1.1.2", "1.1.0a0+git", "1.1-dev", "1.10.0", "1.1b1")
        for issue, version, backend in zip(
            issues, versions, ("xnnpack", "vulkan") * 3, strict=False
        ):
            issue.version = version
            culprit = {"operator": "aten.add", "backend": backend, "module": None, "line": None}
            result = {"outcome": "reproduced", "version": "1.1.0", "culprit": culprit, "runs": []}
            run = {"script_digest": "", "state": "done", "outcome": "reproduced", "result": result}
            session.add(RerunRow(issue_id=issue.id, requested_at=now(), **run))
        # A class accounts for the error in one issue, and not in the other.
        errors = session.scalars(sa.select(SignatureRow).filter_by(issue_id=issues[-1].id))
        [error] = errors
        error.explained, fingerprint = True, error.fingerprint

    checked = 0
    pages = ("/", f"/classes/{RESIZED}", "/unknown", "/reruns", "/search?q=flux")
    for path in (*pages, f"/unknown/{fingerprint}", f"/signatures/{fingerprint}", f"{pages[1]}?version=1.1.2"):  # fmt: skip
        text = site.http.get(path, headers=BEARER).text
        for address, count in {*COUNT_AS_LINK.findall(text), *COUNT_BESIDE_LINK.findall(text)}:
            target = site.http.get(html.unescape(address), headers=BEARER).text
            assert LENGTH.search(target)[1] == count, (path, address)
            checked += 1
    assert checked > 25
