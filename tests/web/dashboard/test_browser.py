"""The real service, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from edgetriage.store.tables.work import JobRow
from tests import samples
from tests.running_service import QUICK

pytestmark = pytest.mark.slow

TOKEN = QUICK["dashboard_token"]
BEARER = {"Authorization": f"Bearer {TOKEN}"}
MARKUP = '</title></textarea></svg><img id="planted" src=x><script id="planted">0</script>'
RESIZED = "static-input-resized"

# The least contrast of any text against what lies behind it, by WCAG's formula.
FAINTEST_TEXT = """() => {
  const pen = document.createElement("canvas").getContext("2d", {willReadFrequently: true});
  const luminance = (colours) => {
    for (const colour of colours) { pen.fillStyle = colour; pen.fillRect(0, 0, 1, 1); }
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((v) => v / 255)
      .map((v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (it) => (it ? [...behind(it.parentElement), getComputedStyle(it).backgroundColor] : []);
  const page = getComputedStyle(document.documentElement).getPropertyValue("--page");
  return [...document.body.querySelectorAll(":not(svg *)")]
    .filter((it) => it.checkVisibility() && [...it.childNodes].some((n) => n.data?.trim()))
    .map((it) => {
      const ratio = luminance([getComputedStyle(it).color]) / luminance([page, ...behind(it)]);
      return [Math.max(ratio, 1 / ratio), it.outerHTML.slice(0, 80)];
    }).sort((a, b) => a[0] - b[0])[0];
}"""


@pytest.fixture(scope="module")
def filled(service):
    repo = service.add_repository("acme/executorch")
    edited = repo.open_issue("Longer clips crash", "On Android.\n" + samples.resized(), "ana")
    judged = repo.open_issue("Resizing fails", samples.resized(4, 8), "bo")
    wrong = repo.open_issue("A false alarm", samples.resized(5, 6), "cy")
    repo.open_issue("No kernel", samples.missing_operator(), "ana")
    repo.open_issue(
        MARKUP + "W" * 150, f"{MARKUP}\n```\nRuntimeError: flux {MARKUP}{'W' * 300}\n```"
    )
    repo.open_issue("Markup in a log", samples.resized().replace("48", f"48 ``` {MARKUP}"), "di")
    service.settle()
    for size in (50, 60):
        edited.edit("On Android.\n" + samples.resized(16, size))
    edited.comment(samples.resized(16, 70))
    judged.comment(f"/triage class {RESIZED}", "maya")
    wrong.comment("/triage wrong", "maya")
    for delivery in list(service.hub.webhooks.deliveries):
        service.hub.webhooks.redeliver(delivery)
    service.settle()
    fingerprint = service.http.get("/api/unknown", headers=BEARER).json()[0]["fingerprint"]
    return [
        *("/", f"/classes/{RESIZED}", "/unknown", f"/unknown/{fingerprint}", "/issues", "/try"),
        *("/inbox", "/reruns"),
        *(f"/issues/acme/executorch/{number}" for number in (2, 5, 6)),
        *("/search?q=planted", f"/search?q={MARKUP}", f"/?platform={MARKUP}", "/queue", "/login"),
    ]


def test_counts_are_of_issues_and_agree_with_the_api(service, filled, visit):
    page = visit()
    page.goto("/")
    rows = page.locator("tr[data-class]").all()
    shown = {
        row.get_attribute("data-class"): int(row.locator("td.strong").inner_text()) for row in rows
    }
    classes = service.http.get("/api/classes", headers=BEARER).json()
    assert (
        shown
        == {one["id"]: one["issues"] for one in classes}
        == {RESIZED: 3, "operator-not-registered": 1}
    )
    expect(page.locator(".figures .value").first).to_have_text("6")
    expect(page.locator(".figures")).to_contain_text("median of 5 issues")
    expect(rows[0]).to_contain_text("50%")
    rows[0].locator("a.name").click()
    expect(page.locator("#page tbody tr")).to_have_count(3)
    assert sorted(page.locator("#verdicts .badge").all_inner_texts()) == ["Confirmed", "Withdrawn"]
    page.locator("#verdicts").get_by_text("A false alarm").click()
    expect(page.get_by_text("a maintainer withdrew it")).to_be_visible()
    expect(page.get_by_text("/triage wrong", exact=True)).to_be_visible()
    page.goto("/unknown")
    # One withdrawal does not make unknown an error that other issues have a class for.
    expect(page.locator("td.strong")).to_have_text(["1"])


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("width", [360, 1280])
def test_every_page_fits_is_legible_and_keeps_markup_as_text(filled, visit, width, scheme):
    page = visit(viewport={"width": width, "height": 800}, color_scheme=scheme)
    for path in filled:
        assert page.goto(path).status == 200, path
        assert page.locator("#planted").count() == 0, path
        assert page.evaluate("() => document.documentElement.scrollWidth") <= width, path
        contrast, element = page.evaluate(FAINTEST_TEXT)
        assert contrast >= 4.5, (path, element)
    page.goto("/issues/acme/executorch/5")
    expect(page.locator("h1")).to_contain_text(MARKUP)


def test_a_phone_shows_the_two_releases_without_scrolling(start, visit):
    service = start()
    repo = service.add_repository("acme/executorch")
    for version in ("0.7.0", "1.0.0"):
        repo.open_issue("Resizing fails", f"executorch=={version}\n{samples.resized()}", "ana")
    service.settle()
    page = visit(service, viewport={"width": 360, "height": 800})
    page.goto("/releases")
    for name in ("From", "To"):
        menu = page.locator(".filters summary", has=page.get_by_text(name, exact=True))
        expect(menu).to_be_in_viewport(ratio=1)


def test_it_all_works_by_keyboard(filled, visit):
    page = visit(signed_in=False)
    focused = page.locator(":focus")

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    def enter(address):
        press("Enter")
        page.wait_for_url(re.compile(address))

    page.goto("/?period=4w")
    expect(focused).to_have_id("token")
    page.keyboard.type(TOKEN)
    enter(r"/\?period=4w$")
    press("Tab")
    expect(focused).to_have_text("Skip to the content")
    press("Enter", "Tab", "Tab", "Tab", "Tab")
    expect(focused).to_contain_text("Platform")
    expect(focused).to_have_css("outline-style", "solid")
    press("Enter", "Escape")
    expect(page.locator(".menu[open]")).to_have_count(0)
    press("Enter", "ArrowDown", "ArrowDown")
    enter(r"period=4w&platform=android$")
    expect(page.locator("td.strong")).to_have_text(["1"])
    press("j")
    enter(rf"/classes/{RESIZED}\?period=4w&platform=android$")
    press("/")
    page.keyboard.type("clips")
    enter(r"/search\?q=clips")
    press("j")
    enter(r"/issues/acme/executorch/1")
    expect(page.get_by_text("Posted", exact=True)).to_be_visible()
    page.get_by_role("button", name="Sign out").press("Enter")
    expect(page.locator("h1")).to_have_text("Sign in")


def test_try_it_shows_the_comment_and_stores_nothing(service, visit):
    page = visit()
    page.goto("/try")
    report = f"{MARKUP}\n" + samples.resized(31337, 42424)
    page.get_by_label("Report").fill(report)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".prose")).to_contain_text("42424")
    expect(page.get_by_label("Report")).to_have_value(report)
    page.locator(".prose summary").press("Enter")
    expect(page.get_by_text("Found in")).to_be_visible()
    assert "old_size: 31337" not in service.everything_stored()


def test_filters_need_no_script(filled, visit):
    page = visit(java_script_enabled=False)
    page.goto("/issues")
    page.locator("summary", has_text="Outcome").click()
    page.locator(".menu").get_by_text("Diagnosed").click()
    expect(page.locator("tbody tr")).to_have_count(4)


def test_the_draft_can_be_copied(filled, visit):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    page.goto(filled[3])
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("() => navigator.clipboard.readText()").startswith("id: flux")


def test_a_failed_job_is_retried_and_shadow_mode_shows_its_comment(start, visit):
    service = start(mode="shadow", job_attempts=1)
    repo = service.add_repository("acme/executorch")
    service.settle()
    service.hub.faults.inject("502-before", path="/issues/1$", times=99)
    repo.open_issue("It crashes", samples.resized())
    service.settle()
    service.hub.faults.clear()
    page = visit(service)
    page.goto("/queue")
    expect(page.locator(".rows")).to_contain_text("acme/executorch#1")
    page.get_by_role("button", name="Retry job").click()
    expect(page.get_by_text("No failed jobs")).to_be_visible()
    service.settle()
    assert service.rows(JobRow, state="parked") == []
    page.goto("/issues/acme/executorch/1")
    expect(page.get_by_text("The comment it would have posted")).to_be_visible()
    expect(page.get_by_text("Not posted: shadow mode")).to_be_visible()
