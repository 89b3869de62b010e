import json

import pytest

from edgetriage.errors import InputError
from edgetriage.knowledge import cache
from edgetriage.knowledge.load import load_knowledge, shipped_knowledge, with_failure_file
from edgetriage.pipeline import diagnose
from tests.reports import failure, ids, thread, toy_knowledge, write_pack

GOOD = r"""id: toy-broke
title: It broke
kind: usage
patterns:
  - 'toy broke at (?P<size>\d+)'
cause: It broke.
fix: |
  mend it,
  at {{ size }}.
sources: [https://example.com]
examples: {match: [toy broke at 3], no_match: [toy works]}
"""


def load(tmp_path, text, pack="toy"):
    path = tmp_path / pack / "failures" / "toy-broke.yaml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return load_knowledge([tmp_path])


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("title: It broke", "title: It: broke", 2, "bad YAML"),
        ("  - 'toy", "\t- 'toy", 5, "indent with spaces, not tabs"),
        ("kind:", "knid:", 3, "`knid` is not a known key"),
        ("kind: usage", "kind: misuse", 3, "`kind` should be 'usage', 'limitation' or 'bug'"),
        ("cause: It broke.\n", "", 1, "`cause` is missing"),
        ("cause:", "title: again\ncause:", 6, "`title` is given twice"),
        (r"\d+)", r"\d+", 5, "bad pattern: missing \\)"),
        ("toy broke at (", "(?=toy)(", 5, "bad pattern"),
        (r"'toy broke at (?P<size>\d+)'", "'(?P<size>x*)'", 5, "it matches anything"),
        ("  - 'toy", "  - {match: a, wehn: b}\n  - 'toy", 5, "`wehn` is not a known key"),
        ("  - 'toy", "  - {match: a, when: sise}\n  - 'toy", 5, "uses `sise`"),
        ("{{ size }}", "{{ sise }}", 9, "uses `sise`, which no pattern captures"),
        ("{{ size }}", "{{ every.sise }}", 9, "uses `sise`"),
        ("{{ size }}", "{{ size | shout }}", 9, "bad template"),
        ("{{ size }}", "{% if size %}", 9, "bad template"),
        ("{{ size }}", '{% include "no.md" %}', 9, "no snippet `no.md`"),
        ("id: toy-broke", "id: Toy_Broke", 1, "lower-case words"),
        ("id: toy-broke", "id: missing-inputs", 1, "duplicate id missing-inputs, also in"),
    ],
)
def test_a_broken_file_is_refused_with_its_line_and_cause(tmp_path, old, new, line, cause):
    load(tmp_path, GOOD)
    with pytest.raises(InputError, match=rf"toy-broke\.yaml:{line}: .*{cause}"):
        load(tmp_path, GOOD.replace(old, new))


@pytest.mark.parametrize("spaced", ["'toy broke at", "title: It", "  mend it"])
def test_non_breaking_spaces_from_a_web_page_are_spaces(tmp_path, spaced):
    pasted = GOOD.replace(spaced, spaced.replace(" ", "\N{NO-BREAK SPACE}"))
    assert load(tmp_path, pasted).failures == load(tmp_path, GOOD).failures


def test_a_file_whose_extension_is_in_capitals_is_loaded(tmp_path):
    (write_pack(tmp_path) / "failures" / "toy-broke.YAML").write_text(GOOD)
    assert "toy-broke" in load_knowledge([tmp_path]).failures


def test_a_remembered_pack_is_the_same_pack_and_an_edit_is_seen(tmp_path):
    first, second = load(tmp_path, GOOD), load(tmp_path, GOOD)
    assert (first.failures, first.digest) == (second.failures, second.digest)
    edited = load(tmp_path, GOOD.replace("It broke", "It fell"))
    assert edited.failures["toy-broke"].title == "It fell"
    assert edited.digest != first.digest


def test_a_folder_named_like_a_pack_adds_to_it(tmp_path):
    knowledge = load(tmp_path, GOOD, pack="executorch").only(["executorch"])
    assert ids(diagnose(thread("toy broke at 3"), knowledge=knowledge)) == ["toy-broke"]
    assert "missing-inputs" in knowledge.failures


def test_a_file_can_be_tried_beside_the_packs(tmp_path):
    (tmp_path / "draft.yaml").write_text(GOOD)
    knowledge, id = with_failure_file(shipped_knowledge(), tmp_path / "draft.yaml")
    assert (id, knowledge.pack_of(id).name) == ("toy-broke", "executorch")
    assert id not in shipped_knowledge().failures


def test_a_template_cannot_leave_the_sandbox(tmp_path):
    knowledge = toy_knowledge(
        tmp_path, failure("a", "aaa", fix="{{ ''.__class__.__subclasses__() }}")
    )
    with pytest.raises(InputError, match="unsafe"):
        diagnose(thread("aaa"), knowledge=knowledge)


def test_a_bad_path_or_pack_is_named(tmp_path):
    with pytest.raises(InputError, match="holds no pack"):
        load_knowledge([tmp_path])
    with pytest.raises(InputError, match="is not a folder"):
        load_knowledge([tmp_path / "absent"])
    with pytest.raises(InputError, match=r"pack\.yaml:\d+: bad pattern"):
        load_knowledge([write_pack(tmp_path, harmless=["("])])


def test_the_cache_forgets_the_words_of_patterns_that_are_no_longer_used(tmp_path, monkeypatch):
    path, stored = tmp_path / "literals.json", {}
    monkeypatch.setattr(cache, "_stored_literals", lambda: (path, stored))
    cache.literals_of([f"error {number}" for number in range(2000)])
    assert (
        cache.literals_of(["error 7"]) == json.loads(path.read_text()) == {"error 7": ["error 7"]}
    )
