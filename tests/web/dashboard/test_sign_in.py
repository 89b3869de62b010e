"""Signing in with GitHub, in Chromium, against the stand-in."""

import pytest
from playwright.sync_api import expect

from tests import samples
from tests.running_service import PATIENCE
from tests.steering import answers

pytestmark = pytest.mark.slow


def test_people_see_and_do_what_github_lets_them(start, browser):
    service = start(serve=False, mode="review", dashboard_token=None)
    service.allow_sign_in()
    service.serve()
    service.add_repository("acme/executorch", roles={}).open_issue("Open to all", samples.resized())
    issue = service.add_repository(private=True).open_issue("A hushed title", samples.resized())
    service.settle()
    with browser.new_context(base_url=service.url) as context:
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        post = page.get_by_role("button", name="Post", exact=True)

        def go_to_github(login, button):
            page.get_by_role("link", name="Sign in with GitHub").click()
            page.get_by_label("Username").fill(login)
            page.get_by_role("button", name=button).click()

        page.goto("/inbox")
        expect(page.get_by_label("Dashboard token")).to_have_count(0)
        go_to_github("sam", "Cancel")
        expect(page.get_by_role("alert")).to_contain_text("You declined")
        go_to_github("sam", "Authorize")
        expect(page).to_have_url("/inbox")
        expect(page.get_by_role("link", name="Open to all")).to_be_visible()
        assert ("hushed" in page.content(), post.count()) == (False, 0)
        page.get_by_role("button", name="Sign out sam").click()
        page.wait_for_url("/login")

        page.goto("/inbox")
        go_to_github("tri", "Authorize")
        expect(post).to_have_count(1)
        with page.expect_response(lambda response: response.request.method == "POST"):
            post.click()
        service.settle()
        assert len(answers(issue)) == 1
        page.goto("/queue")
        expect(page.locator("#commands").get_by_text("tri", exact=True)).to_be_visible()
