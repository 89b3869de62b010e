"""The page that compares releases, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.web.dashboard.test_browser import FAINTEST_TEXT
from tests.web.test_releases import two_releases

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", autouse=True)
def _filled(service):
    repo = service.add_repository()
    for entry in two_releases():
        repo.open_issue(entry["title"], entry["body"])
    service.settle()


def test_from_a_release_on_the_overview_to_the_issues_that_are_new_in_it(visit):
    page = visit()
    page.goto("/?version=1.1")
    expect(page.get_by_text("Nothing has become clearly more frequent")).to_be_visible()
    page.get_by_role("link", name="Compare 1.1 with the release before").click()
    expect(page.locator(".figures .value")).to_have_text(["6", "12", "2", "1"])
    expect(page.locator("#classes tbody tr").first).to_contain_text("More common 17% (1) 33% (4)")
    page.locator("summary", has_text="Change").click()
    page.get_by_role("link", name="New (1)").click()
    expect(page.locator("tbody a.name")).to_have_text(["ValueError: the fresh table has no entry"])
    page.get_by_role("link", name="17% (2)").click()
    expect(page.locator("tbody tr")).to_have_count(2)
    page.get_by_role("link", name="Releases").click()
    page.locator("summary", has_text="From").click()
    page.get_by_role("link", name="0.7", exact=True).click()
    expect(page.get_by_role("note")).to_contain_text("0.7 has only 1 issue")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("width", [360, 1280])
def test_it_fits_and_can_be_read(visit, scheme, width):
    page = visit(color_scheme=scheme, viewport={"width": width, "height": 800})
    page.goto("/releases")
    expect(page.locator(".badge:visible")).to_have_count(4)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate(FAINTEST_TEXT)[0] >= 4.5
