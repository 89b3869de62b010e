"""Diagnoses a pasted report. Nothing is stored, downloaded or run."""

from fastapi import HTTPException

from edgetriage.errors import InputError
from edgetriage.issue.triage import Triage
from edgetriage.limits import KB
from edgetriage.pipeline import diagnose
from edgetriage.report.files import report_from
from edgetriage.web.viewer import Viewer

REPORT_BYTES = 1024 * KB
TOO_LONG = "use `edgetriage diagnose FILE` for a whole log"


def diagnose_pasted(viewer: Viewer, report: bytes, project: str | None) -> Triage:
    if len(report) > REPORT_BYTES:
        raise HTTPException(413, f"this is over the limit of {REPORT_BYTES // KB} KB: {TOO_LONG}")
    knowledge = viewer.service.knowledge
    try:
        with viewer.computing():
            thread, attachments = report_from("the report", report)
            packs = knowledge.only([project]) if project else knowledge
            return diagnose(thread, attachments, knowledge=packs)
    except InputError as error:
        raise HTTPException(422, str(error)) from None
