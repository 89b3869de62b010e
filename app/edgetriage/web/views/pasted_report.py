"""Diagnoses a pasted report. Nothing is stored, downloaded or run."""

from dataclasses import replace

from fastapi import HTTPException

from edgetriage.diagnosis.values import ClassOverrides
from edgetriage.errors import InputError
from edgetriage.issue.triage import Triage
from edgetriage.limits import KB
from edgetriage.pipeline import diagnose
from edgetriage.report.files import report_from
from edgetriage.web.viewer import Viewer
from edgetriage.web.views.classes import hidden_classes

REPORT_BYTES = 1024 * KB
TOO_LONG = "use `edgetriage diagnose FILE` for a whole log"


def diagnose_pasted(viewer: Viewer, report: bytes, project: str | None) -> Triage:
    if len(report) > REPORT_BYTES:
        raise HTTPException(413, f"this is over the limit of {REPORT_BYTES // KB} KB: {TOO_LONG}")
    knowledge = viewer.service.knowledge
    try:
        with viewer.reading() as session:
            hidden = hidden_classes(session, viewer.scope(), knowledge)
        with viewer.computing():
            thread, attachments = report_from("the report", report)
            packs = knowledge.only([project]) if project else knowledge
            triage = diagnose(
                thread, attachments, knowledge=packs, choices=ClassOverrides(switched_off=hidden)
            )
    except InputError as error:
        raise HTTPException(422, str(error)) from None
    considered = tuple(one for one in triage.diagnosis.considered if one.id not in hidden)
    return replace(triage, diagnosis=replace(triage.diagnosis, considered=considered))
