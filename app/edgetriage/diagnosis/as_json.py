"""The public JSON form of a diagnosis. Keys may be added, but never changed or removed."""

from dataclasses import asdict
from typing import Any

from edgetriage.diagnosis.routing.values import Routing, RoutingEvidence
from edgetriage.diagnosis.values import Diagnosis, Finding, Signature
from edgetriage.evidence.values import Hit


def diagnosis_json(diagnosis: Diagnosis) -> dict[str, Any]:
    age = diagnosis.runtime
    return {
        "project": diagnosis.pack,
        "findings": [_finding(finding) for finding in diagnosis.findings],
        "triage": routing_json(diagnosis.routing),
        "candidates": list(diagnosis.candidates),
        "questions": [question.id for question in diagnosis.questions],
        "signatures": [_signature(signature) for signature in diagnosis.signatures],
        "statuses": list(
            {
                s.code: {"code": hex(s.code), "name": s.name, "meaning": s.meaning}
                for s in diagnosis.statuses
            }.values()
        ),
        "runtime": {"after": age.after, "before": age.before},
        "runtime_older_than_exporter": age.older_than_exporter,
        "environment": dict(diagnosis.environment),
        "considered": [
            {"id": entry.id, "standing": entry.standing, "reason": entry.reason}
            for entry in diagnosis.considered
        ],
        "unread": [{"source": p.source, "reason": p.reason} for p in diagnosis.problems],
        "programs": {name: program.to_json() for name, program in diagnosis.programs.items()},
        "rerun": diagnosis.rerun.to_json() if diagnosis.rerun else None,
    }


def routing_json(routing: Routing) -> dict[str, Any]:
    return {
        "type": routing.type,
        "labels": list(routing.labels),
        "missing": list(routing.missing),
        "work_item": routing.is_work_item,
        "type_evidence": _routing_evidence(routing.type_evidence),
        "areas": [
            {
                "name": area.name,
                "labels": list(area.labels),
                "evidence": [_routing_evidence(evidence) for evidence in area.evidence],
            }
            for area in routing.areas
        ],
    }


def _routing_evidence(evidence: RoutingEvidence) -> dict[str, Any]:
    place = evidence.place
    return {
        "reason": evidence.reason,
        "text": evidence.text,
        "source": place and place.source,
        "line": place and place.line,
    }


def _finding(finding: Finding) -> dict[str, Any]:
    return {
        "id": finding.id,
        "title": finding.title,
        "facts": dict(finding.facts),
        "superseded": finding.superseded,
        "regression": finding.regression,
        "evidence": [_line(hit) for hit in finding.evidence],
    }


def _line(hit: Hit) -> dict[str, Any]:
    return {"source": hit.place.source, "line": hit.place.line, "text": hit.text}


def _signature(signature: Signature) -> dict[str, Any]:
    return {
        "fingerprint": signature.fingerprint,
        "text": signature.text,
        "kind": signature.kind,
        "source": signature.place.source,
        "line": signature.place.line,
        "specific": signature.specific,
        "explained": signature.explained,
        "origin": asdict(signature.origin) if signature.origin else None,
    }
