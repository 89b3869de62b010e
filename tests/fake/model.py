"""A stand-in for a language model behind an OpenAI-compatible address, over real HTTP."""

import json
import threading
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from edgetriage.reader.exam import exam_items

HOLD = {"decision": "hold", "is_the_complaint": "no"}


@cache
def exam():
    return {item.request.prompt.material: item for item in exam_items()}


def reply_to(schema, **changes):
    """The first value of each field, which agrees to a draft and picks nothing, and is sure."""
    fields = schema["properties"]
    reply = {name: field["enum"][0] for name, field in fields.items()} | {"sureness": 5}
    return reply | {name: value for name, value in changes.items() if name in fields}


def sensibly(item):
    return {} if item.is_good else HOLD


class FakeModel:
    """`in_exam(item)` and `on_report(material)` say what it does.

    Each gives changes to `reply_to`, the text of a message, an HTTP status, the bytes of a whole
    body, or `TRICKLE`.
    """

    TRICKLE = object()

    def __init__(self):
        self.calls, self.exam_calls, self.released = [], 0, threading.Event()
        self.in_exam, self.on_report = sensibly, lambda material: {}
        exam()
        model = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                with suppress(ConnectionError):
                    model._answer(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def says(self, behaviour):
        self.on_report = lambda material: behaviour

    def stop(self):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, http):
        assert http.path == "/v1/chat/completions"
        request = json.loads(http.rfile.read(int(http.headers["Content-Length"])))
        material = request["messages"][1]["content"]
        if item := exam().get(material):
            self.exam_calls += 1
            behaviour = self.in_exam(item)
        else:
            self.calls.append(request | {"material": material, "headers": http.headers})
            behaviour = self.on_report(material)
        if isinstance(behaviour, dict):
            schema = request["response_format"]["json_schema"]["schema"]
            behaviour = json.dumps(reply_to(schema, **behaviour))
        if isinstance(behaviour, str):
            message = {"role": "assistant", "content": behaviour}
            usage = {"prompt_tokens": 900, "completion_tokens": 40, "total_tokens": 940}
            behaviour = json.dumps({"choices": [{"message": message}], "usage": usage}).encode()
        http.send_response(behaviour if isinstance(behaviour, int) else 200)
        http.send_header("Content-Type", "application/json")
        http.end_headers()
        if isinstance(behaviour, bytes):
            http.wfile.write(behaviour)
        while behaviour is self.TRICKLE and not self.released.wait(0.05):
            http.wfile.write(b" ")


@pytest.fixture
def model():
    running = FakeModel()
    yield running
    running.stop()
