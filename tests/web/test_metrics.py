from tests.samples import FEATURE_REQUEST, resized


def test_the_metrics_tell_what_the_service_did(service, repo):
    service.hub.limits.requests_per_hour = 5000
    service.settle()
    repo.open_issue("It crashes", resized())
    repo.open_issue("An idea", FEATURE_REQUEST)
    service.http.post("/webhook", content=b"{}")
    service.settle()
    metric = service.metric
    assert metric("deliveries_total", result="queued") == 2
    assert metric("deliveries_total", result="401") == 1
    assert metric("jobs_total", kind="issue", outcome="commented") == 1
    assert metric("jobs_total", kind="issue", outcome="quiet") == 1
    assert metric("time_to_comment_seconds_count") == 1
    assert metric("time_to_comment_seconds_sum") > 0
    assert metric("queue_age_seconds", queue="issues") == 0
    assert metric("database_up") == 1
    assert 4900 < metric("github_requests_remaining", installation="1") < 5000
    assert metric("github_writes_last_hour", installation="1") == 1
    assert service.http.get("/healthz").status_code == 200
    assert service.http.get("/readyz").status_code == 200
