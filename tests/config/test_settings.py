from pathlib import Path

import pytest

from edgetriage.config.packs import pack_chooser
from edgetriage.config.settings import load_settings
from edgetriage.errors import InputError
from edgetriage.knowledge.load import shipped_knowledge


@pytest.fixture(autouse=True)
def _own_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_toml(text):
    Path("edgetriage.toml").write_text(text)


def refusal():
    with pytest.raises(InputError) as caught:
        load_settings()
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_knowledge_path_needs_no_other_setting(monkeypatch):
    monkeypatch.setenv("EDGETRIAGE_KNOWLEDGE_PATH", "packs, /srv/more:last")
    assert load_settings().knowledge_path == (Path("packs"), Path("/srv/more"), Path("last"))


def test_the_environment_beats_dotenv_which_beats_the_file(monkeypatch):
    write_toml("worker_slots = 1\njob_attempts = 1\napp_id = 1\n")
    Path(".env").write_text("EDGETRIAGE_WORKER_SLOTS=2\nEDGETRIAGE_JOB_ATTEMPTS=2\nOTHERS=1\n")
    monkeypatch.setenv("EDGETRIAGE_WORKER_SLOTS", "3")
    monkeypatch.setenv("EDGETRIAGE_APP_ID", "")
    settings = load_settings()
    assert (settings.worker_slots, settings.job_attempts, settings.app_id) == (3, 2, 1)


def test_non_breaking_spaces_from_a_web_page_are_spaces():
    pasted = 'defaults.skip_labels = ["help wanted"]'.replace(" ", "\N{NO-BREAK SPACE}")
    Path("edgetriage.toml").write_text(pasted, "utf-8")
    assert list(load_settings().defaults.skip_labels) == ["help wanted"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_saved_another_way_read_the_same(encoding, newline):
    Path("edgetriage.toml").write_text('mode = "shadow"\napp_id = 7\n', encoding, newline=newline)
    Path(".env").write_text("EDGETRIAGE_WEBHOOK_SECRET='a${b}é'\n", encoding, newline=newline)
    settings = load_settings()
    assert (settings.mode, settings.app_id) == ("shadow", 7)
    assert settings.webhook_secret.get_secret_value() == "a${b}é"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("mod = 'shadow'", "unknown setting mod in edgetriage.toml (did you mean mode?)"),
        ("[repository.'a/b']\npack = []", 'repository."a/b".pack in edgetriage.toml (did you mean packs?)'),
        ("[defaults]\nrerun = 'always'", "defaults.rerun in edgetriage.toml: should be 'off', 'command' or"),
        ("[defaults]\nsilent = 'x'", "defaults.silent in edgetriage.toml: should be a list"),
        ("[defaults.labels]\nx = ['Triaged']", "'triaged' is for people to add"),
        ("[repository.executorch]", "'executorch' is not of the form owner/name"),
        ("repository = 'a/b'", "repository in edgetriage.toml: should be a table"),
        ("worker_slots = 0", "worker_slots in edgetriage.toml: should be greater than or equal to 1"),
        ("github_api_url = 'api.github.com'", "starts with https://"),
        ("mode = ", "edgetriage.toml is not valid TOML"),
        ("\0\0", "edgetriage.toml is not UTF-8 text"),
    ],
)  # fmt: skip
def test_a_fault_in_the_file_is_named(text, expected):
    write_toml(text)
    assert expected in refusal()


def test_a_misspelt_variable_is_refused(monkeypatch):
    monkeypatch.setenv("EDGETRIAGE_MOD", "shadow")
    assert refusal() == "unknown setting EDGETRIAGE_MOD in the environment (did you mean mode?)"


def test_a_line_of_dotenv_that_cannot_be_read_is_refused():
    Path(".env").write_text("# modes\nEDGETRIAGE_MODE='shadow\n")
    assert refusal() == "line 2 of .env is not of the form NAME=value"


def test_variables_that_kubernetes_and_the_sandbox_own_are_let_be(monkeypatch):
    for name in ("PORT", "SERVICE_HOST", "DB_PORT_5432_TCP_ADDR", "RUNTIMES_PATH"):
        monkeypatch.setenv(f"EDGETRIAGE_{name}", "1")
    assert load_settings().mode == "comment"


def test_secrets_show_neither_in_errors_nor_in_the_settings(monkeypatch):
    monkeypatch.setenv("EDGETRIAGE_WEBHOOK_SECRET", "hunter2")
    monkeypatch.setenv("EDGETRIAGE_DATABASE_URL", "postgresql://me:hunter2@db/x")
    assert "hunter2" not in repr(load_settings())
    monkeypatch.setenv("EDGETRIAGE_APP_ID", "hunter2")
    assert "EDGETRIAGE_APP_ID" in refusal()
    assert "hunter2" not in refusal()


def test_a_repository_inherits_the_defaults_and_shadow_mode_always_wins(monkeypatch):
    write_toml("""
        [defaults]
        mode = "shadow"
        skip_labels = ["RFC"]
        [repository."Apache/TVM"]
        mode = "comment"
    """)
    tvm = load_settings().for_repository("apache/tvm")
    assert tvm.mode == "comment"
    assert tvm.skips("someone", ["rfc"])
    assert not tvm.skips("someone", ["bug"])
    assert load_settings().for_repository("other/one").mode == "shadow"
    monkeypatch.setenv("EDGETRIAGE_MODE", "shadow")
    assert load_settings().for_repository("apache/tvm").mode == "shadow"


def test_a_repository_gets_the_pack_of_its_own_name_else_all():
    write_toml("[repository.'a/tvm']\npacks = ['executorch']")
    knowledge_for = pack_chooser(load_settings(), shipped_knowledge())

    def names(repository):
        return tuple(knowledge_for(repository).packs)

    assert names("apache/TVM") == ("tvm",)
    assert names("me/app") == ("executorch", "tvm")
    assert names("a/tvm") == ("executorch",)
