"""Search and Try it, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests import samples

pytestmark = pytest.mark.slow

BACKTRACE = """Program received signal SIGSEGV, Segmentation fault.
#0  0x00007ffff7a32428 in zq::Planner::place(int) () from /opt/libzq.so
#1  0x00007ffff7a3402a in zq::Run(zq::Graph&) () from /opt/libzq.so
#2  0x00007ffff7a35110 in ZqInvoke () from /opt/libzq.so"""


def test_search_finds_a_frame_and_a_pasted_lines_class(service, repo, visit):
    repo.open_issue("It dies at once", f"```\n{BACKTRACE}\n```")
    service.settle()
    page = visit()
    page.goto("/")
    for pasted, found in (
        ("#7  0x0000555555551234 in ZqInvoke () from /usr/lib/libzq.so.1", "It dies at once"),
        ("E ExecuTorch: Missing operator: [3] aten::rand.out", "operator-not-registered"),
    ):
        page.get_by_role("searchbox").fill(pasted)
        page.keyboard.press("Enter")
        expect(page.locator("main").get_by_text(found, exact=True)).to_be_visible()


def test_back_returns_to_the_paste_and_its_answer(visit):
    page = visit()
    page.goto("/try")
    page.get_by_label("Report").fill(samples.resized())
    page.get_by_role("button", name="Diagnose").click()
    page.locator("#answer a[href^='/classes/']").first.click()
    page.wait_for_url("**/classes/*")
    page.go_back()
    expect(page.get_by_label("Report")).to_have_value(samples.resized())
    expect(page.get_by_text("Classes considered")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Report")).to_have_value(samples.resized())
