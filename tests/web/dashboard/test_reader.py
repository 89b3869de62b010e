"""What the dashboard shows of the reader."""

import sqlalchemy as sa

from edgetriage.store.base import now
from edgetriage.store.tables.commands import VerdictRow
from edgetriage.store.tables.issues import IssueRow
from edgetriage.store.tables.reader import ReaderCallRow
from tests import samples
from tests.site import NAME, listed
from tests.steering import RESIZED


def test_choices_tokens_and_agreement(site):
    entries = [listed(samples.LIKELY) for _ in range(5)]
    site.add(*entries)
    assert site.api("/overview")["reader"] is None
    histories = [
        ([False, True], "confirmed"),  # Only its last choice counts.
        ([True], "withdrawn"),
        ([False], "withdrawn"),
        ([True], None),
        ([None], "confirmed"),
    ]
    with site.service.database.write() as session:
        issues = session.scalars(sa.select(IssueRow).order_by(IssueRow.number)).all()
        for issue, (choices, verdict) in zip(issues, histories, strict=True):
            for number, choice in enumerate(choices):
                row = ReaderCallRow(issue_id=issue.id, digest=str(number), state="done")
                row.holds_a_post, row.asked_at = False, now()
                if choice is None:
                    row.fault = "it could not be reached"
                else:
                    row.subject, row.is_for_posting, row.in_words = RESIZED, choice, "Its view."
                    row.tokens_in, row.tokens_out = 900, 40
                session.add(row)
            if verdict:
                given = {"verdict": verdict, "actor": "maya", "comment_id": 0, "given_at": now()}
                session.add(VerdictRow(issue_id=issue.id, class_id=RESIZED, **given))
    assert site.api("/overview")["reader"] == {
        "requests": 6,
        "unanswered": 1,
        "for_posting": 3,
        "against_posting": 2,
        "tokens_in": 4500,
        "tokens_out": 200,
        "compared": 3,
        "agreed": 2,
    }
    assert site.api("/overview", repository="another/one")["reader"] is None

    def page(path):
        return site.page(path).text

    assert "2 of 3 verdicts" in page("/")
    first, *_, last = (page(f"/issues/{NAME}/{entry['number']}") for entry in entries)
    assert (first.count("Its view."), "940 tokens" in first) == (2, True)
    assert "had no say: it could not be reached" in last
    assert page("/inbox").count("had no say: it could not be reached") == 1
