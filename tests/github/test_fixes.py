"""Which pull request is named as an issue's fix."""

import pytest

from edgetriage.github.errors import Refused
from edgetriage.github.manifest import manifest
from edgetriage.github.references import closed_by, fixes_after

HOME = "acme/runtime"


@pytest.mark.parametrize(
    ("description", "closes"),
    [
        ("Fixes #7", [7]),
        ("- closes: ACME/runtime#7, and **resolves** GH-8", [7, 8]),
        ("Fixed https://github.com/acme/runtime/issues/7.", [7]),
        ("Fixes [the crash](https://github.com/acme/runtime/issues/7)", [7]),
        ("<!-- Describe it. -->\nFixes #7", [7]),
        ("Fixes other/runtime#7", []),
        ("Fixes https://github.com/acme/other/issues/7", []),
        ("Fixes [#7](https://github.com/acme/other/issues/7)", []),
        ("<!-- For example:\n\nFixes #7\n-->", []),
        ("A change <!-- Fixes #7 --> of note", []),
        ("Write `Fixes #7` there.\n```\nFixes #7\n```", []),
        ("> Fixes #7", []),
        ("<details>\n<!-- For example:\n\nFixes #7\n\n-->\n</details>", []),
        ("<pre>\nFixes #7\n</pre>\n\n<code>Fixes #8</code> <del>Fixes #9</del>", []),
        ("<details>\nFixes #7\n</details>", [7]),
        ("Keeps a < b & c. ![](a.png)\nFixes #7", [7]),
        ("Prefixes #7, see #7", []),
    ],
)
def test_what_a_description_closes(description, closes):
    assert closed_by(description, HOME) == closes


@pytest.mark.parametrize(
    ("comment", "credited"),
    [
        ("It was not your fault. Fixed in #9. Can you try it?", [9]),
        ("Resolved by https://github.com/Acme/runtime/pull/9", [9]),
        ("Fixed in pytorch/pytorch#9", []),
        ("Fixed in https://github.com/pytorch/pytorch/pull/9", []),
        ("> Fixed in #9\n\nNo.", []),
        ("Is it fixed by #9?", []),
        ("It hasn't been fixed by #9.", []),
        ("Partially addressed in #9.", []),
        ("~~Fixed in #9~~ Fixed in #10", [10]),
        ("Fixed in #9, but the crash is back.", []),
        ("I thought it was fixed in #9.", []),
        ("Fixed in #9, which was reverted.", []),
        ("Fixed in #9. Edit: that was rolled back.", []),
        ("This cannot be fixed by #9.", []),
        ("This was supposed to be fixed in #9.", []),
        ("A similar crash was fixed in #9.", []),
        ("A look-alike was fixed in #9.", []),
        ("Fixed by #9 in torchao.", []),
        ("Thanks @ana, this should now be fixed by #9 in the nightly.", [9]),
        ("@ana this is fixed by #9", [9]),
        ("Closing as fixed in PR #9", [9]),
        ("Closing since it was fixed in #9", [9]),
        ("I found the cause and it's fixed on main via #9 (see the test).", [9]),
    ],
)
def test_what_a_comment_credits(comment, credited):
    assert fixes_after([comment], [], HOME) == credited


def test_a_revert_rules_out_the_fixes_that_were_named_before_it():
    comments = ["Fixed in #9.", "We had to revert that.", "Fixed in #11."]
    assert [fixes_after(comments[:n], [8], HOME) for n in (1, 2, 3)] == [[8, 9], [], [11]]


@pytest.fixture
def fix(api, home, filed):
    def look_up(*answers):
        pull = api.fixes(home).of_issue(api.without_comments(home, filed.number), answers)
        return pull and (pull.number, pull.release)

    return look_up


def test_a_release_is_named_only_if_its_tag_has_the_commit(repo, filed, fix):
    pull = repo.merge_pull("Fixes #1", closes=filed)
    filed.close()
    repo.release("v1.0.0")
    assert fix() == (pull.number, None)
    repo.release("v1.1.0", pull)
    assert fix() == (pull.number, "v1.1.0")


@pytest.mark.parametrize("reason", ["not_planned", "duplicate"])
def test_an_issue_that_was_not_completed_has_no_fix(repo, filed, fix, reason):
    repo.merge_pull("Fixes #1", closes=filed)
    filed.close(reason=reason)
    assert fix("Fixed in #2.") is None


def test_a_merge_into_another_branch_is_no_fix(repo, filed, fix):
    repo.merge_pull("Fixes #1", closes=filed, into="gh/ana/3/base")
    filed.close()
    assert fix("Fixed in #2.") is None


def test_another_repositorys_pull_request_is_not_taken_for_ours_of_that_number(
    hub, repo, filed, fix
):
    ours, other = repo.merge_pull("Mends a typo"), hub.add_repository("acme/other")
    other.open_issue("First", "It fails.")
    theirs = other.merge_pull(f"Fixes #1, and fixes {repo.full_name}#1", closes=filed)
    filed.close()
    assert (theirs.number, fix()) == (ours.number, None)


def test_a_merge_after_which_the_issue_was_reopened_is_no_fix(repo, filed, fix):
    repo.merge_pull("Fixes #1", closes=filed)
    filed.close()
    filed.reopen()
    filed.close()
    assert fix() is None


def test_a_private_repository_needs_the_permissions_of_the_manifest(hub, repo, filed, fix):
    pull = repo.merge_pull("Fixes #1", closes=filed)
    repo.release("v1.1.0", pull)
    filed.close()
    repo.set_private(True)
    granted = hub.world.installations[1].permissions
    granted.clear()
    granted.update(manifest("edgetriage", "https://triage.example.org")["default_permissions"])
    assert fix() == (pull.number, "v1.1.0")
    del granted["contents"]
    assert fix() == (pull.number, None)
    del granted["pull_requests"]
    with pytest.raises(Refused):
        fix()
