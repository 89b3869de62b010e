"""Requests as files and replies from files, so that any model can be scored with no network."""

import json
from pathlib import Path
from urllib.parse import quote

from edgetriage.errors import InputError
from edgetriage.reader.endpoint import GARBLED, CallResult
from edgetriage.reader.prompt import Prompt
from edgetriage.report.decoding import text_of
from edgetriage.report.files import read_bounded


def write_request(folder: Path, name: str, prompt: Prompt) -> None:
    request, reply = _files(folder, name)
    text = _request_text(prompt, reply)
    if reply.exists() and _text(request) != text:
        raise InputError(f"{reply} is the reply to another request: use an empty folder")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        request.write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise InputError(f"cannot write {request}: {error.strerror}") from None


def read_reply(folder: Path, name: str, prompt: Prompt) -> CallResult:
    request, file = _files(folder, name)
    if not file.exists():
        return CallResult(fault=f"there is no {file.name}")
    if _text(request) != _request_text(prompt, file):
        raise InputError(
            f"{request} is not what would be asked now: the case, the packs or the docs index "
            "have changed since `edgetriage reader requests`"
        )
    reply = prompt.reply_in(_text(file))
    return CallResult(reply, "" if reply else GARBLED)


def _files(folder: Path, name: str) -> tuple[Path, Path]:
    stem = quote(name, safe=" ")
    return folder / f"{stem}.request.md", folder / f"{stem}.reply.json"


def _text(file: Path) -> str:
    content = read_bounded(file) if file.is_file() and file.stat().st_size else b""
    return (text_of(content) or "").replace("\r\n", "\n")


def _request_text(prompt: Prompt, reply: Path) -> str:
    return (
        f"# Instructions\n\n{prompt.instructions}\n\n# Material\n\n{prompt.material}\n\n"
        f"# Reply\n\nThe reply belongs in {reply.name}, beside this file. It is one JSON object, "
        f"with no code fence, under this schema:\n\n{json.dumps(prompt.schema)}\n"
    )
