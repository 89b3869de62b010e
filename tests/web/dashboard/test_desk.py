"""The inbox, as the person on duty works it in Chromium."""

import pytest
from playwright.sync_api import expect

from edgetriage.store.tables.commands import VerdictRow
from tests import samples
from tests.steering import RESIZED, answers, filed
from tests.web.dashboard.test_browser import BEARER, FAINTEST_TEXT, MARKUP

pytestmark = pytest.mark.slow

PHONE = {"width": 360, "height": 700}


def open_inbox(visit, repo, query="", **options):
    page = visit(**options)
    page.goto(f"/inbox?repository={repo.full_name}{query}")
    return page


def row_of(page, issue):
    return page.locator(f'[id="{issue.repository.full_name}/{issue.number}"]')


def press(page, keys):
    for key in keys:
        page.keyboard.press(key)


def edit_by_keyboard(page, row, greeting):
    press(page, "e")
    page.keyboard.press("Control+Home")
    page.keyboard.type(f"*{greeting}*\n\n")
    expect(row.locator(".prose em")).to_have_text(greeting)
    page.keyboard.press("Control+Enter")


def test_twenty_drafts_are_decided_by_keyboard_while_issues_and_replies_arrive(start, visit):
    def file(number):
        return repo.open_issue(f"Crash {number}", samples.resized(16, 100 + number, code=""))

    service = start(toml="[defaults]\nlink_earlier_issues = false")
    repo = service.add_repository()
    issues = [file(number) for number in range(16)]
    service.settle()
    page, chosen = open_inbox(visit, repo, "&reason=draft", at=service), {}
    for at, key in enumerate("pe2ppexppe2ppepppe1p"):
        issues += [file(16 + at)] if at < 4 else []
        issue, greeting = issues[at], f"Hello, reporter {at}"
        row = row_of(page, issue)
        press(page, "j")
        expect(page.locator(":focus")).to_have_text(issue.title)
        expect(row.locator(".post")).to_contain_text(f"new_size: {100 + at}")
        expect(row.locator(".passage")).to_contain_text("old_size: 16")
        expect(row.locator(".why")).to_contain_text("nothing shows that this advice fits")
        draft = row.locator("textarea").input_value()
        is_outdated = at in (5, 7)  # by a reply that the page has not shown yet
        if is_outdated:
            issue.comment("It is the same on iOS.", deliver=at == 5)
            service.settle()
        elif at % 3 == 1:
            issues[at - 1].comment("Thanks. Any news?")

        edit_by_keyboard(page, row, greeting) if key == "e" else press(page, key)
        chosen[issue] = {"e": [f"*{greeting}*\n\n{draft}"], "p": [draft]}.get(key, [])
        if is_outdated:
            expect(row.get_by_role("alert")).to_contain_text("The thread has changed")
            expect(row.locator(".unseen")).to_contain_text("It is the same on iOS.")
            assert answers(issue) == []
            expect(row.and_(page.locator("[data-queued], [data-updating]"))).to_have_count(0)
            press(page, ["r", "Control+Enter"] if key == "e" else "p")
        expect(row.locator(".choices")).to_contain_text("Posted" if chosen[issue] else "Rejected")
        expect(row.and_(page.locator("[data-queued], [data-updating]"))).to_have_count(0)
        if at == 8:  # A slip is taken back.
            press(page, "u")
            expect(row.locator(".draft")).to_be_visible()
            press(page, "4")
            expect(row.locator(".choices")).to_contain_text("Rejected the draft: not needed.")
            chosen[issue] = []
        expect(page.locator(":focus")).to_have_text(issue.title)

    expect(page.locator(".draft, [data-queued]")).to_have_count(0)
    service.settle()
    assert {issue: answers(issue) for issue in issues} == chosen
    assert sum(len(issue.bot_comments) for issue in issues) == 15
    page.goto(f"/classes/{RESIZED}?repository={repo.full_name}")
    expect(page.locator(".figures")).to_contain_text("10 confirmed, 5 withdrawn, 5 edited")
    expect(page.locator("#edits ins").first).to_have_text("*Hello, reporter 17*")
    expect(page.locator("#verdicts")).to_contain_text("Advice does not fit")
    assert len(service.rows(VerdictRow, reason="needless")) == 1


def test_what_is_typed_after_a_click_on_a_field_is_never_taken_for_keys(service, repo, visit):
    issue = filed(service, repo, samples.LIKELY)
    page = open_inbox(visit, repo)
    row = row_of(page, issue)
    for control, field in [
        (".other summary", ".other input[list]"),
        (".editor summary", "textarea"),
        (".editor [type=reset]", "textarea"),
    ]:
        row.locator(control).click()
        page.keyboard.type("ppx1")
        assert row.locator(field).input_value().count("ppx1") == 1
    row.locator(".editor summary").click()
    expect(row.locator("textarea")).to_be_hidden()
    service.settle()
    assert answers(issue) == []


def test_a_key_reaches_only_the_issue_in_focus_however_the_list_changes(service, repo, visit):
    first, second, third = (filed(service, repo, samples.LIKELY, title) for title in "ABC")
    page = open_inbox(visit, repo)
    first.close()
    service.settle()
    press(page, "jjpdddd")
    expect(row_of(page, second)).to_contain_text("Marked as done.")
    expect(page.locator(":focus")).to_have_text("B")
    expect(page.locator("h1 .total")).to_have_text("1")
    press(page, "u")
    expect(row_of(page, second).locator(".badge")).to_have_text("Untriaged")
    second.comment("Any news?")
    service.settle()
    press(page, "d")
    expect(row_of(page, second).get_by_role("alert")).to_contain_text("since the page was loaded")
    expect(row_of(page, second).locator(".unseen")).to_contain_text("Any news?")
    assert [service.stored(repo, it).done_at for it in (first, second, third)] == [None] * 3
    assert [len(answers(it)) for it in (first, second, third)] == [0, 1, 0]


def test_labels_are_changed_by_keyboard_and_a_refusal_shows_in_the_row(service, repo, visit):
    repo.labels.append("module: build")
    issue = filed(service, repo, "Very odd.", "[Vulkan] It is odd")
    page = open_inbox(visit, repo)
    row = row_of(page, issue)
    press(page, "jn")
    expect(row).to_contain_text("Dismissed module: vulkan.")
    press(page, "u")
    expect(row.get_by_role("button", name="+ module: vulkan")).to_be_visible()
    press(page, "l")
    expect(row.get_by_role("alert")).to_contain_text("The repository has no such label.")
    press(page, "o")
    page.keyboard.type("module: build\n")
    expect(row).to_contain_text("Added module: build.")
    expect(row.locator(".suggested, [role=alert]")).to_have_count(0)
    assert issue.labels == ["module: build"]


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_what_a_person_types_stays_text_and_legible(service, repo, visit, width, scheme):
    def check():
        assert page.locator("#planted, [href^=javascript]").count() == 0
        assert page.evaluate("() => document.documentElement.scrollWidth") <= width
        contrast, element = page.evaluate(FAINTEST_TEXT)
        assert contrast >= 4.5, element

    issue = filed(service, repo, f"{MARKUP}\n{samples.LIKELY}")
    options = {"viewport": {"width": width, "height": 800}, "color_scheme": scheme}
    page = open_inbox(visit, repo, permissions=["clipboard-read", "clipboard-write"], **options)
    edit = f"See {MARKUP} [this](javascript:0) {'W' * 200}"
    page.get_by_text("Edit", exact=True).click()
    page.get_by_label("The comment").fill(edit)
    expect(page.locator(".prose")).to_have_text(edit)
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("() => navigator.clipboard.readText()") == edit
    check()
    service.hub.faults.inject("403", "POST", "/comments$")
    page.get_by_role("button", name="Post the edit").click()
    expect(page.get_by_role("alert")).to_contain_text("The draft was not posted.")
    check()
    page.goto(f"/issues/{repo.full_name}/{issue.number}")
    page.get_by_role("button", name="Put it in the editor").click()
    page.get_by_role("button", name="Post the edit").click()
    expect(page.get_by_text("Edited by a person, then posted")).to_be_visible()
    check()
    page.goto(f"/classes/{RESIZED}?repository={repo.full_name}")
    expect(page.locator("#edits ins")).to_contain_text("javascript:0")
    check()
    assert answers(issue) == [edit]


def test_on_a_phone_without_a_script_the_first_row_is_near_the_top_and_can_be_decided(
    service, repo, visit
):
    issue = filed(service, repo, samples.LIKELY)
    page = open_inbox(visit, repo, viewport=PHONE, java_script_enabled=False)
    assert row_of(page, issue).bounding_box()["y"] < PHONE["height"] / 3
    page.locator("summary", has_text="Sort").click()
    page.locator(".menu").get_by_text("Newest").click()
    page.get_by_text("Edit", exact=True).click()
    page.get_by_label("The comment").fill("Use a dynamic size.\nIt helps.")
    for button in ("Post", "Done"):
        page.get_by_role("button", name=button, exact=True).click()
    expect(page.get_by_role("button", name="Undo Done")).to_be_visible()
    service.settle()
    assert answers(issue) == ["Use a dynamic size.\nIt helps."]
    page.goto(f"/inbox?repository={repo.full_name}")
    expect(page.locator(".inbox > li")).to_have_count(0)


def test_all_failed_jobs_are_retried_at_once(service, repo, visit):
    service.hub.faults.inject("403", "POST", "/comments$", times=2)
    issues = [filed(service, repo, samples.resized()) for _ in "12"]
    page = visit()
    page.goto("/queue")
    assert [answers(issue) for issue in issues] == [[], []]
    page.get_by_role("button", name="Retry all").click()
    service.settle()
    assert [len(answers(issue)) for issue in issues] == [1, 1]
    assert service.http.get("/api/queue/failed", headers=BEARER).json() == []
