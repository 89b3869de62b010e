import os
import re

import httpx
import pytest

from tests.running_service import Process, wait_for


@pytest.mark.slow
def test_the_demo_keeps_a_full_dashboard_up_until_it_is_stopped(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    demo = Process(["demo", "--wait"], tmp_path, os.environ | {"TMPDIR": str(scratch)}, fresh=True)
    try:
        wait_for(lambda: "dashboard is at" in demo.log() or demo.popen.poll() is not None, 900)
        found = re.search(r"dashboard is at (\S+)", demo.log())
        assert found, demo.log()
        with httpx.Client(base_url=found[1], timeout=120, trust_env=False) as http:
            assert "Sample data" in http.get("/").text
            overview, classes = http.get("/api/overview").json(), http.get("/api/classes").json()
            unknown = http.get("/api/unknown").json()
            drafts = http.get("/api/inbox", params={"reason": "draft"}).json()
            [operator] = http.get("/api/reruns/operators").json()
        assert ([row["repository"] for row in drafts], operator["backend"]) == (
            ["sample/executorch-apps"],
            "xnnpack",
        )
        assert overview["outcomes"]["diagnosed"] > overview["issues"] / 2 > 100
        assert {rise["kind"] for rise in overview["rising"]} == {"class", "signature"}
        assert any(one["precision"] for one in classes)
        assert any(one["permalink"] for one in unknown)
        assert (demo.stop(), list(scratch.iterdir())) == (0, [])
    finally:
        demo.kill()
