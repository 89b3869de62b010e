"""The real protocol, against llama.cpp's server with a tiny model, cut smaller still."""

import shutil
import subprocess
from contextlib import suppress

import httpx
import pytest

from edgetriage import diagnose_text
from edgetriage.reader.endpoint import Endpoint
from tests import samples
from tests.fake.model import exam
from tests.parts import require
from tests.running_service import free_port, wait_for

require(shutil.which("llama-server"), "needs llama-server: install llama.cpp from conda-forge")

pytestmark = pytest.mark.slow

KEY = "key-for-tests"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    from tests.reader.tiny_model import write_gguf

    folder, port = tmp_path_factory.mktemp("llama"), free_port()
    write_gguf(weights := folder / "tiny.gguf", layers=2)
    options = f"--host 127.0.0.1 --port {port} --api-key {KEY} --temp 0 -c 4096 -np 1 -t 1"

    def is_up():
        assert server.poll() is None, (folder / "log").read_text()
        with suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success

    with (folder / "log").open("wb") as log:
        command = ["llama-server", "--model", weights, *options.split()]
        server = subprocess.Popen(command, stdout=log, stderr=log)
    try:
        wait_for(is_up)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()
        weights.unlink()


def test_the_server_holds_the_model_to_the_schema(url):
    prompt = next(iter(exam().values())).request.prompt
    result = Endpoint(url, "tiny", KEY, 600).call(prompt)
    assert (result.fault, list(result.reply)) == ("", list(prompt.fields))
    assert (result.tokens_in > 500, result.tokens_out > 20) == (True, True)
    assert Endpoint(url, "tiny", "wrong", 600).call(prompt).fault.endswith("401")


def test_a_tiny_model_fails_the_exam_and_changes_nothing(
    url, cli, diagnosed, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    settings = {"URL": url, "MODEL": "tiny", "API_KEY": KEY, "TIMEOUT": 600, "PATH": tmp_path}
    for name, value in settings.items():
        monkeypatch.setenv(f"EDGETRIAGE_READER_{name}", str(value))
    status, out, _ = cli("doctor", "reader")
    assert (status, "tiny failed the exam" in out, "no usable reply" in out) == (1, True, False), (
        out
    )
    assert diagnosed(samples.LIKELY)[0] == diagnose_text(samples.LIKELY)
