from prometheus_client.parser import text_string_to_metric_families

from tests.samples import FEATURE_REQUEST, resized


def test_the_metrics_tell_what_the_service_did(service, repo):
    service.hub.limits.requests_per_hour = 5000
    repo.open_issue("It crashes", resized())
    repo.open_issue("An idea", FEATURE_REQUEST)
    service.http.post("/webhook", content=b"{}")
    service.settle()
    families = text_string_to_metric_families(service.http.get("/metrics").text)
    value = {
        (sample.name.removeprefix("edgetriage_"), *sample.labels.values()): sample.value
        for family in families
        for sample in family.samples
    }
    assert value["deliveries_total", "queued"] == 2
    assert value["deliveries_total", "401"] == 1
    assert value["jobs_total", "issue", "commented"] == value["jobs_total", "issue", "quiet"] == 1
    assert value["time_to_comment_seconds_count",] == 1
    assert value["time_to_comment_seconds_sum",] > 0
    assert value["queue_age_seconds", "issues"] == 0
    assert value["queue_workers", "issues"] == value["database_up",] == 1
    assert 4900 < value["github_requests_remaining", "1"] < 5000
    assert value["github_writes_last_hour", "1"] == 1
    assert (
        service.http.get("/healthz").status_code == service.http.get("/readyz").status_code == 200
    )
