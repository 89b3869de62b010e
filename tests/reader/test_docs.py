"""The docs index, from a clone to a link in a comment."""

import subprocess

import pytest

from edgetriage.reader.docs.search import nearest_release
from edgetriage.reader.docs.sections import sections_of

FILLER = "This sentence only makes the section long enough to be worth a link of its own. "
PAGE = f"# Building\n\n## On `Windows` (MSVC)\n\n{FILLER}Use ClangCL.\n\n## On Linux\n\n{FILLER}"
REPORT = "executorch=={}\nHow do I build for Windows? Is MSVC enough?"


@pytest.fixture
def clone(tmp_path):
    def git(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        subprocess.run(["git", "-C", folder, *identity, *arguments], check=True)

    (docs := (folder := tmp_path / "clone") / "docs" / "source").mkdir(parents=True)
    git("init", "--quiet")
    for release, name in (("1.0.0", "build.md"), ("1.1.0", "how to build.md")):
        for old in docs.iterdir():
            old.unlink()
        (docs / name).write_text(PAGE)
        (folder / "NOTES.md").write_text(f"# Windows MSVC build\n\n{FILLER}Not a part of the docs.")
        git("add", "--all")
        git("commit", "--quiet", "--message", release)
        git("tag", f"v{release}")
    return folder


@pytest.mark.parametrize(
    ("version", "page"),
    [("1.0.0", "v1.0.0/docs/source/build.md"), ("1.3.0", "v1.1.0/docs/source/how%20to%20build.md")],
)
def test_a_link_goes_to_the_reporters_release(reader, cli, clone, diagnosed, version, page):
    assert "in 2 releases" in cli("reader", "index", clone)[1]
    reader.says({"choice": "docs:1"})
    comment = diagnosed(REPORT.format(version))[0]["comment"]
    url = f"https://github.com/pytorch/executorch/blob/{page}#on-windows-msvc"
    assert (f"[On Windows (MSVC)]({url})" in comment, "ClangCL" in comment) == (True, False)
    material = reader.calls[0]["material"]
    assert ("ClangCL" in material, "Not a part" in material) == (True, False)


def test_without_a_usable_index_no_section_is_on_offer(reader, diagnosed, tmp_path):
    reader.says({"choice": "docs:1"})
    assert diagnosed(REPORT.format("1.0.0"))[0]["answer"] is None
    (tmp_path / "kept" / "docs-executorch.sqlite").write_text("no database " * 100)
    assert diagnosed(REPORT.format("1.0.0"))[0]["answer"] is None
    assert len(reader.calls) == 2


def test_the_wrong_clone_is_refused(reader, cli, clone):
    status, _, err = cli("reader", "index", clone, "--project", "tvm")
    assert (status, "has the docs of TVM" in err) == (2, True)
    subprocess.run(["git", "-C", clone, "tag", "-d", "v1.0.0", "v1.1.0"], check=True)
    assert "git fetch --tags" in cli("reader", "index", clone)[2]


@pytest.mark.parametrize(
    ("version", "release"),
    [("1.0.0", "1.0.0"), ("1.0.2", "1.0.1"), ("1.2.0a0+abc", "1.2.0"), ("1.1.0", "1.0.1"),
     ("0.3.0", "1.10.0"), (None, "1.10.0"), ("main", "1.10.0")],
)  # fmt: skip
def test_nearest_release(version, release):
    assert nearest_release(["1.10.0", "1.0.0", "1.0.1", "1.2.0"], version) == release


@pytest.mark.parametrize(
    ("path", "source", "anchors"),
    [
        ("a.md", f"# Run\n## Run\n{FILLER * 2}\n```sh\n# a comment\n{FILLER * 2}\n```", ["run-1"]),
        ("a.md", f"## [C++](x.md) & *Java*\r\n{FILLER * 2}", ["c--java"]),
        ("a.rst", f"Top\n===\n\nStep 1. Use ``pip``\n~~~~~\n{FILLER * 2}", ["step-1-use-pip"]),
        ("a.md", FILLER * 2, []),
    ],
)
def test_anchors(path, source, anchors):
    assert [section.anchor for section in sections_of(path, source)] == anchors
