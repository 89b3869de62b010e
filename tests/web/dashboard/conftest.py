import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.parts import require
from tests.running_service import PATIENCE, QUICK


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    require(chromium, "install Chromium (apt install chromium)")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, service):
    """Gives signed-in pages. None may break the policy, fail in its script or ask another host."""
    contexts, complaints = [], []

    def open_page(at=service, *, signed_in=True, **options):
        contexts.append(browser.new_context(base_url=at.url, **options))
        contexts[-1].set_default_timeout(PATIENCE * 1000)
        page = contexts[-1].new_page()
        page.on("pageerror", complaints.append)
        page.on(
            "console", lambda one: "Content Security" in one.text and complaints.append(one.text)
        )
        page.on("request", lambda one: one.url.startswith(at.url) or complaints.append(one.url))
        if signed_in:
            page.request.post("/login", form={"token": QUICK["dashboard_token"]}, max_redirects=0)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []
