"""Fuzzes the reading of posts and logs, through the whole pipeline. Needs atheris.

python -m fuzz.logs -max_total_time=180 -timeout=10
"""

import json
import sys

import atheris

with atheris.instrument_imports(include=["edgetriage.report", "edgetriage.evidence"]):
    from edgetriage import limits
    from edgetriage.errors import InputError
    from edgetriage.evidence.learned import LearnedFiles
    from edgetriage.knowledge.load import shipped_knowledge
    from edgetriage.pipeline import diagnose
    from edgetriage.report.files import report_from
    from edgetriage.report.thread import Attachment, Comment, Thread

# Random bytes would never reach the matcher, so each input is spliced into a class's example.
EXAMPLES = [
    example.text.encode()
    for failure in shipped_knowledge().failures.values()
    for example in failure.examples.match
]


def check(data: bytes) -> None:
    example = EXAMPLES[int.from_bytes(data[:2]) % len(EXAMPLES)]
    cut = len(example) * int.from_bytes(data[2:3]) // 255
    spliced = example[:cut] + data[3:] + example[cut:]
    text = spliced.decode(errors="surrogateescape")
    reports = [(Thread(text[:80], text, "", (Comment("", text),)), [Attachment(text, spliced)])]
    try:
        reports.append(report_from("file", data[3:]))
    except InputError as error:
        assert "\n" not in str(error)
    for thread, attachments in reports:
        triage = diagnose(thread, attachments)
        json.dumps(triage.to_json(), ensure_ascii=False).encode()
        assert len(triage.text or "") < limits.COMMENT_CHARACTERS
        assert "\0" not in (triage.text or "")
        LearnedFiles(triage.excerpts).texts()


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
