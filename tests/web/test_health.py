"""What the service says of itself on a bad day."""

import sqlalchemy as sa

from tests import samples
from tests.running_service import QUICK, wait_for

BEARER = {"Authorization": f"Bearer {QUICK['dashboard_token']}"}


def test_a_database_that_reads_but_takes_no_writes_is_not_ready(open_site):
    site = open_site()
    with site.service.database.write() as session:
        session.execute(
            sa.text(
                "CREATE TRIGGER full BEFORE INSERT ON deliveries BEGIN SELECT RAISE(FAIL, 'disk is full'); END"
            )
        )
    assert (site.http.get("/readyz").status_code, site.http.get("/healthz").status_code) == (
        503,
        200,
    )
    assert "edgetriage_database_up 0" in site.http.get("/metrics").text
    with site.service.database.write() as session:
        session.execute(sa.text("DROP TRIGGER full"))
    assert site.http.get("/readyz").status_code == 200


def test_the_queue_page_shows_failures_and_limits_before_any_job_is_parked(start):
    service = start(retry_delay=600)
    repo = service.add_repository()
    service.settle()

    def row():
        page = service.http.get("/queue", headers=BEARER).text
        return page.partition('<span class="name">issues</span>')[2].partition("</tr>")[0], page

    service.hub.faults.inject("502-before", path="/issues/1$")
    issue = repo.open_issue("It crashes", samples.resized())
    wait_for(lambda: "Failures" in row()[0] and "next try <time" in row()[1])
    [job] = service.http.get("/api/queue/failed", headers=BEARER).json()
    service.http.post(f"/queue/{job['id']}/retry", headers=BEARER)
    wait_for(lambda: issue.bot_comments)
    service.hub.faults.retry_after = 600
    service.hub.faults.inject("primary-403", path="/issues/2$")
    repo.open_issue("It crashes too", samples.resized())
    wait_for(lambda: "Rate limit" in row()[0])
