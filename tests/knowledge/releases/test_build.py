import json

import pytest

from edgetriage.errors import InputError
from edgetriage.knowledge.releases import INDEX_FILE, load_index
from tests.knowledge.releases.project import commit, git, index_of, make_project


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return make_project(tmp_path_factory.mktemp("project"))


def test_indexes_releases_statuses_and_kernels(project, tmp_path):
    index = index_of(project, tmp_path)
    assert index.releases == ("0.1.0", "0.2.0", "0.2.1", "0.3.0", "0.10.0")
    assert index.statuses == {0: "Ok", 0x12: "Leak"}
    assert index.kernels("aten::rand.out") == {"portable": {3, 4}}
    assert index.kernels("llama::cache.out") == {"llm": {3, 4}}
    assert index.kernels("aten::sym_numel") == {"prim": {3, 4}}
    assert list(index.kernels("cadence::fir.out")) == ["cadence"]
    assert index.kernels("aten::dsp_only.out") == {}


def test_holds_no_message_text(project, tmp_path):
    text = index_of(project, tmp_path).path.read_text()
    assert "runtime/tank.cpp" in text
    assert not [word for word in ("brim", "stalled", "Sprinkler") if word in text]


def test_a_bare_clone_gives_the_same_bytes(project, tmp_path, cli):
    git(tmp_path, "clone", "--bare", project, "bare")
    output = tmp_path / "from-bare.jsonl"
    status, out, _ = cli("knowledge", "index", tmp_path / "bare", "--output", output)
    assert status == 0
    assert "5 releases (0.1.0 to 0.10.0)" in out
    assert output.read_bytes() == index_of(project, tmp_path).path.read_bytes()


def test_names_a_file_that_the_clone_lacks_and_indexes_the_rest(tmp_path, cli):
    clone = make_project(tmp_path)
    blob = git(clone, "rev-parse", "v0.1.0:backends/b/b.cpp")
    (clone / ".git/objects" / blob[:2] / blob[2:]).unlink()
    status, _, err = cli("knowledge", "index", clone, "--output", tmp_path / INDEX_FILE)
    assert status == 0
    assert "backends/b/b.cpp" in err
    assert len(load_index(tmp_path).releases) == 5


def test_refuses_to_lose_releases(project, tmp_path, cli):
    path = index_of(project, tmp_path).path
    before = path.read_bytes()
    git(tmp_path, "clone", "--bare", project, "bare")
    git(tmp_path / "bare", "tag", "--delete", "v0.2.1")
    status, _, err = cli("knowledge", "index", tmp_path / "bare", "--output", path)
    assert (status, path.read_bytes()) == (2, before)
    assert "no tag for 0.2.1" in err


def test_names_what_is_wrong_with_the_input(project, tmp_path, cli):
    def refusal(clone, *options):
        status, _, err = cli("knowledge", "index", clone, "--output", tmp_path / "out", *options)
        assert status == 2
        return err

    assert "is not a directory" in refusal(tmp_path / "nowhere")
    assert "is not a git clone" in refusal(tmp_path)
    git(tmp_path, "init")
    assert "no release tag" in refusal(tmp_path)
    commit(tmp_path, {"README": "Another project"}, "v1.0.0")
    assert "is no clone of" in refusal(tmp_path)
    assert "cannot write" in refusal(project, "--output", tmp_path / "nowhere/out")
    assert "releases.yaml cannot be read" in refusal(project, "--pack", tmp_path)
    (tmp_path / "releases.yaml").write_text("repository: [1]")
    assert "releases.yaml: repository" in refusal(project, "--pack", tmp_path)
    assert not (tmp_path / "out").exists()


def test_a_pack_may_have_no_index(tmp_path):
    assert load_index(tmp_path) is None


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "", "is damaged"),
        (lambda text: text[: text.rindex("\n", 0, -1)], "wrong number of lines"),
        (lambda text: json.dumps({"format": 99}), "has format 99"),
    ],
)
def test_a_damaged_index_is_refused_by_name(project, tmp_path, damage, cause):
    path = index_of(project, tmp_path).path
    path.write_text(damage(path.read_text()))
    with pytest.raises(InputError, match=f"{INDEX_FILE}.*{cause}"):
        load_index(tmp_path).kernels("aten::add.out")


def test_reads_an_index_that_was_checked_out_on_windows(project, tmp_path):
    path = index_of(project, tmp_path).path
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert load_index(tmp_path).message(0).sites
