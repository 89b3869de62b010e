"""Small reports and a small pack, for tests of the core that must not depend on the real packs."""

import gzip
import io
import tarfile
import zipfile

import yaml

from edgetriage.knowledge.load import load_knowledge
from edgetriage.report.thread import Comment, Thread

RESIZE = (
    "Attempted to resize a static tensor to a new shape at dimension 1 old_size: 16 new_size: 40"
)
MISSING = "Missing operator: [2] aten::sort.values"


def thread(body="", *comments, title=""):
    """Each comment is the reporter's text, or a pair of author and text."""
    pairs = [("ana", one) if isinstance(one, str) else one for one in comments]
    return Thread(title, body, "ana", tuple(Comment(author, text) for author, text in pairs))


def ids(triage):
    return [one.id + ("*" if one.superseded else "") for one in triage.diagnosis.findings]


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return gzip.compress(buffer.getvalue())


def failure(id, *patterns, **more):
    return {
        "id": id,
        "title": id,
        "kind": "usage",
        "patterns": list(patterns),
        "cause": f"It is {id}.",
        "fix": f"mend {id}.",
        "sources": ["https://example.com/source"],
        "examples": {"match": [], "no_match": []},
        **more,
    }


def write_pack(directory, *failures, **settings):
    pack = directory / "toy"
    (pack / "failures").mkdir(parents=True, exist_ok=True)
    (pack / "pack.yaml").write_text(yaml.safe_dump({"title": "Toy", **settings}))
    for one in failures:
        (pack / "failures" / f"{one['id']}.yaml").write_text(yaml.safe_dump(one, sort_keys=False))
    return pack


def toy_knowledge(directory, *failures, **settings):
    return load_knowledge([write_pack(directory, *failures, **settings)]).only(["toy"])
